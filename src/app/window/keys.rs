//! Who a key press is for: the system, a panel, the map's search or the city.

use super::events::Pointer;
use super::running::Running;
use crate::app::explorer::input::InputSource;
use crate::ui::{Action, Request};
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{KeyCode, ModifiersState};

fn is_arrow(key: KeyCode) -> bool {
    matches!(
        key,
        KeyCode::ArrowUp | KeyCode::ArrowDown | KeyCode::ArrowLeft | KeyCode::ArrowRight
    )
}

fn presses_buttons(key: KeyCode) -> bool {
    matches!(key, KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space)
}

impl Running {
    pub(crate) fn change_modifiers(&mut self, modifiers: ModifiersState, event: &WindowEvent) {
        self.modifiers = modifiers;
        if modifiers.super_key() {
            // macOS reports no release of a key while Cmd is down.
            self.explorer.input.release_keys();
        }
        self.tell_panels(event);
        // egui goes by the system that it was built for, which in a browser is never macOS.
        self.panels.state.egui_input_mut().modifiers.command |= modifiers.super_key();
    }

    /// Returns whether a frame must pass before the next event.
    pub(crate) fn press(&mut self, key: KeyCode, stroke: &KeyEvent, event: &WindowEvent) -> bool {
        let name = format!("{key:?}");
        if let Some(typed) = stroke
            .logical_key
            .to_text()
            .filter(|_| self.modifiers.is_empty())
        {
            self.overlay.layout.learn(&name, typed);
        }
        // A key that is held from before a field took the keyboard, as the map's own is, must not type into it.
        if stroke.repeat && self.explorer.input.is_holding(InputSource::Key(key)) {
            return false;
        }
        if self.overlay.rebinding.is_some() && !stroke.repeat {
            self.overlay
                .rebind(Some(name.as_str()).filter(|_| key != KeyCode::Escape));
            return true;
        }
        let is_shortcut = self.is_system_shortcut();
        if !is_shortcut && let Some(action) = self.map_movement(key, stroke) {
            self.explorer.input.press(InputSource::Key(key), action);
            return false;
        }
        let types = stroke.text.as_ref().is_some_and(|text| {
            text.chars()
                .any(|letter| letter > ' ' && letter != '\u{7f}')
        });
        if types && !is_shortcut && self.overlay.focus_map_search(&self.panels.context) {
            self.tell_panels(event);
            return true;
        }
        if self.is_for_panel(key) {
            return self.press_in_panel(key, stroke.repeat, event);
        }
        !stroke.repeat && !is_shortcut && self.press_in_city(key, &name)
    }

    /// Ctrl and Alt make a shortcut unless they have been bound to an action.
    fn is_system_shortcut(&self) -> bool {
        let is_free = |keys: [&str; 2]| {
            keys.iter()
                .all(|key| self.overlay.settings.keys.action(key).is_none())
        };
        self.modifiers.super_key()
            || (self.modifiers.control_key() && is_free(["ControlLeft", "ControlRight"]))
            || (self.modifiers.alt_key() && is_free(["AltLeft", "AltRight"]))
    }

    /// Until something is typed into the map's search, the keys that would edit it slide and zoom the map.
    fn map_movement(&self, key: KeyCode, stroke: &KeyEvent) -> Option<Action> {
        self.overlay.map.as_ref().filter(|map| !map.has_search())?;
        match (key, stroke.text.as_deref()) {
            (KeyCode::ArrowUp, _) => Some(Action::Forward),
            (KeyCode::ArrowDown, _) => Some(Action::Back),
            (KeyCode::ArrowLeft, _) => Some(Action::Left),
            (KeyCode::ArrowRight, _) => Some(Action::Right),
            (_, Some("+" | "=")) => Some(Action::Down),
            (_, Some("-")) => Some(Action::Up),
            _ => None,
        }
    }

    fn is_for_panel(&self, key: KeyCode) -> bool {
        use KeyCode::*;
        let context = &self.panels.context;
        let has_focus = context.memory(|memory| memory.focused().is_some());
        match key {
            F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12 => false,
            Escape if self.overlay.map.is_some() => false,
            Tab | PageUp | PageDown => {
                has_focus || self.overlay.has_widgets(&self.explorer.status())
            }
            _ if is_arrow(key) || presses_buttons(key) => has_focus,
            _ => context.text_edit_focused(),
        }
    }

    fn press_in_panel(&mut self, key: KeyCode, is_repeat: bool, event: &WindowEvent) -> bool {
        let is_typing = self.panels.context.text_edit_focused();
        if is_repeat && !is_typing && presses_buttons(key) {
            // Held down, it would press a button over and over.
            return false;
        }
        self.tell_panels(event);
        !is_typing
            || matches!(
                key,
                KeyCode::Tab | KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Escape
            )
    }

    fn press_in_city(&mut self, key: KeyCode, name: &str) -> bool {
        if key == KeyCode::Escape && self.pointer == Pointer::Captured {
            self.set_pointer(Pointer::Free);
        } else if key == KeyCode::Escape {
            if let Some(request) = self.overlay.back(&self.explorer.status()) {
                self.grant(request);
            }
        } else if let Some(action) = self.overlay.settings.keys.action(name) {
            self.explorer.is_touched = false;
            self.explorer.input.press(InputSource::Key(key), action);
            self.grant(Request::Act(action));
            return !action.is_travel();
        }
        true
    }
}
