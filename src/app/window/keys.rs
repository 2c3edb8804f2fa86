//! Who a key press is for: the system, a panel, the map's search or the city.

use super::events::NextEvent;
use super::explorer_window::ExplorerWindow;
use super::mouse::PointerState;
use crate::app::explorer::input::InputSource;
use crate::ui::{Action, Request};
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};

/// A key's name on the web, such as `KeyW`, which is how the settings know it.
fn key_name(key: KeyCode) -> String {
    format!("{key:?}")
}

fn is_arrow(key: KeyCode) -> bool {
    matches!(
        key,
        KeyCode::ArrowUp | KeyCode::ArrowDown | KeyCode::ArrowLeft | KeyCode::ArrowRight
    )
}

fn activates_buttons(key: KeyCode) -> bool {
    matches!(key, KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space)
}

fn leaves_text_field(key: KeyCode) -> bool {
    matches!(
        key,
        KeyCode::Tab | KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Escape
    )
}

/// Whether a press types anything but a space or an ASCII control character.
fn types_visible_text(key_event: &KeyEvent) -> bool {
    let text = key_event.text.as_deref().unwrap_or_default();
    text.chars()
        .any(|character| character != ' ' && !character.is_ascii_control())
}

impl ExplorerWindow {
    /// Notes which modifiers are down, and passes them on to egui.
    pub fn handle_modifiers(&mut self, modifiers: ModifiersState, event: &WindowEvent) {
        self.modifiers = modifiers;
        if modifiers.super_key() {
            // macOS reports no release of a key while Cmd is down.
            self.explorer.input.release_all_keys();
        }
        self.forward_to_egui(event);
        // egui goes by the system that it was built for, which in a browser is never macOS.
        self.egui.winit_state.egui_input_mut().modifiers.command |= modifiers.super_key();
    }

    /// Handles a key's press or release. egui sees every release, and every key that has no code.
    pub fn handle_key(
        &mut self,
        key_event: &KeyEvent,
        is_synthetic: bool,
        event: &WindowEvent,
    ) -> NextEvent {
        if let PhysicalKey::Code(key) = key_event.physical_key {
            match key_event.state {
                // A key that is down when the window gains focus is reported once more.
                ElementState::Pressed if is_synthetic => return NextEvent::ThisFrame,
                ElementState::Pressed => return self.handle_key_press(key, key_event, event),
                ElementState::Released => self.explorer.input.release(InputSource::Key(key)),
            }
        }
        self.forward_to_egui(event);
        NextEvent::ThisFrame
    }

    /// Gives a press to the first that wants it: a binding that is being changed, the map, the
    /// map's search, a panel, or the city.
    fn handle_key_press(
        &mut self,
        key: KeyCode,
        key_event: &KeyEvent,
        event: &WindowEvent,
    ) -> NextEvent {
        self.learn_key_legend(key, key_event);
        // A key that has been held since before a field took the keyboard, as the one that opens
        // the map is, must not type into that field.
        if key_event.repeat && self.explorer.input.is_source_down(InputSource::Key(key)) {
            return NextEvent::ThisFrame;
        }
        if self.ui.rebinding.is_some() && !key_event.repeat {
            let new_key = (key != KeyCode::Escape).then(|| key_name(key));
            self.ui.rebind(new_key.as_deref());
            return NextEvent::NextFrame;
        }
        let is_shortcut = self.is_system_shortcut();
        if !is_shortcut && let Some(action) = self.map_movement(key, key_event) {
            self.explorer.input.press(InputSource::Key(key), action);
            return NextEvent::ThisFrame;
        }
        let is_typing = !is_shortcut && types_visible_text(key_event);
        if is_typing && self.ui.focus_map_search(&self.egui.context) {
            self.forward_to_egui(event);
            return NextEvent::NextFrame;
        }
        if self.is_for_panel(key) {
            return self.press_in_panel(key, key_event.repeat, event);
        }
        if is_shortcut && let Some(action) = self.undo_shortcut(key_event) {
            self.handle_request(Request::Act(action));
            return NextEvent::NextFrame;
        }
        if key_event.repeat || is_shortcut {
            return NextEvent::ThisFrame;
        }
        self.press_in_city(key)
    }

    /// Tells the panels what a key types, if it was pressed with no modifier.
    fn learn_key_legend(&mut self, key: KeyCode, key_event: &KeyEvent) {
        if self.modifiers.is_empty()
            && let Some(text) = key_event.logical_key.to_text()
        {
            self.ui.keyboard_layout.learn(&key_name(key), text);
        }
    }

    /// Whether the modifiers that are down make any key a shortcut of the system's. Super always
    /// does, and Ctrl and Alt do unless they have been bound to an action.
    fn is_system_shortcut(&self) -> bool {
        let is_unbound = |key: KeyCode| {
            self.ui
                .settings
                .keys
                .action_for_key(&key_name(key))
                .is_none()
        };
        let is_control_shortcut = self.modifiers.control_key()
            && is_unbound(KeyCode::ControlLeft)
            && is_unbound(KeyCode::ControlRight);
        let is_alt_shortcut = self.modifiers.alt_key()
            && is_unbound(KeyCode::AltLeft)
            && is_unbound(KeyCode::AltRight);
        self.modifiers.super_key() || is_control_shortcut || is_alt_shortcut
    }

    /// The action of the usual shortcuts for undo and redo, which go by the letter and not its
    /// place.
    fn undo_shortcut(&self, key_event: &KeyEvent) -> Option<Action> {
        match key_event.logical_key.to_text()? {
            "z" | "Z" if !self.modifiers.shift_key() => Some(Action::Undo),
            "z" | "Z" | "y" | "Y" => Some(Action::Redo),
            _ => None,
        }
    }

    /// The action by which a key pans or zooms the open map. These keys do so only until something
    /// is typed into the map's search, which they would then edit.
    fn map_movement(&self, key: KeyCode, key_event: &KeyEvent) -> Option<Action> {
        if self.ui.map.as_ref()?.has_search_text() {
            return None;
        }
        match (key, key_event.text.as_deref()) {
            (KeyCode::ArrowUp, _) => Some(Action::Forward),
            (KeyCode::ArrowDown, _) => Some(Action::Back),
            (KeyCode::ArrowLeft, _) => Some(Action::Left),
            (KeyCode::ArrowRight, _) => Some(Action::Right),
            (_, Some("+" | "=")) => Some(Action::Down),
            (_, Some("-")) => Some(Action::Up),
            _ => None,
        }
    }

    /// Whether a key is for the panels, given what is open and what has the keyboard's focus.
    fn is_for_panel(&self, key: KeyCode) -> bool {
        use KeyCode::*;
        let context = &self.egui.context;
        let has_focus = context.memory(|memory| memory.focused().is_some());
        match key {
            F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12 => false,
            Escape if self.is_map_open() => false,
            Tab | PageUp | PageDown => {
                has_focus || self.ui.has_focusable_widgets(&self.explorer.status())
            }
            _ if is_arrow(key) || activates_buttons(key) => has_focus,
            _ => context.text_edit_focused(),
        }
    }

    /// Passes a press on to egui. Only typing within one text field goes on in the same frame.
    fn press_in_panel(&mut self, key: KeyCode, is_repeat: bool, event: &WindowEvent) -> NextEvent {
        let is_in_text_field = self.egui.context.text_edit_focused();
        // A key that is held down would otherwise press a button over and over.
        let would_repeat_button = is_repeat && !is_in_text_field && activates_buttons(key);
        if would_repeat_button {
            return NextEvent::ThisFrame;
        }
        self.forward_to_egui(event);
        if is_in_text_field && !leaves_text_field(key) {
            NextEvent::ThisFrame
        } else {
            NextEvent::NextFrame
        }
    }

    /// Performs the action that is bound to a key, and holds it until the key is released.
    fn press_in_city(&mut self, key: KeyCode) -> NextEvent {
        if key == KeyCode::Escape {
            self.press_escape();
        } else if let Some(action) = self.ui.settings.keys.action_for_key(&key_name(key)) {
            self.explorer.uses_touch = false;
            self.explorer.input.press(InputSource::Key(key), action);
            self.handle_request(Request::Act(action));
            // Such an action opens nothing that could want the next key.
            if action.is_travel() {
                return NextEvent::ThisFrame;
            }
        }
        NextEvent::NextFrame
    }

    /// Frees a captured pointer, or else closes the topmost thing that is open.
    fn press_escape(&mut self) {
        if self.pointer == PointerState::Captured {
            self.free_pointer();
        } else if let Some(request) = self.ui.close_topmost(&self.explorer.status()) {
            self.handle_request(request);
        }
    }
}
