//! The explorer on a page, and what passes between the two.

use super::explorer_window::ExplorerWindow;
use super::mouse::PointerState;
use super::reload::StoredVisit;
use super::{Application, PlatformRequest, Startup};
use crate::app::commands::{info, simulate};
use crate::app::platform::page;
use crate::base::job::Job;
use crate::checks::audit::Audit;
use crate::city::City;
use crate::ui::{Request, SaveRequest};
use crate::world::World;
use anyhow::{Error, Result};
use egui::{Event, Key, Modifiers};
use std::cell::RefCell;
use std::sync::Arc;
use wasm_bindgen::JsError;
use wasm_bindgen::closure::Closure;
use winit::event_loop::EventLoop;
use winit::platform::web::EventLoopExtWebSys;

thread_local! {
    /// The city that is being explored, which `window.isolario` answers about.
    static CURRENT_CITY: RefCell<Option<Arc<City>>> = RefCell::default();
}

/// Something that has happened outside the canvas, of which winit knows nothing.
enum PageEvent {
    ContextLost,
    ContextRestored,
    PointerLocked,
    PointerUnlocked,
    PointerLockRefused,
    /// The user has dropped or chosen the file of this name.
    FileGiven(String),
    Paste(String),
}

impl PageEvent {
    /// Reads an event as `page.js` sends it: its name, and a text that only some events use.
    fn parse(name: &str, text: String) -> Option<Self> {
        Some(match name {
            "context lost" => Self::ContextLost,
            "context restored" => Self::ContextRestored,
            "pointer taken" => Self::PointerLocked,
            "pointer freed" => Self::PointerUnlocked,
            "pointer refused" => Self::PointerLockRefused,
            "file" => Self::FileGiven(text),
            "paste" => Self::Paste(text),
            _ => return None,
        })
    }
}

/// Connects the explorer to the page and starts its event loop, which goes on after this returns.
pub fn run_explorer(startup: Startup) -> Result<()> {
    let event_loop = EventLoop::<PlatformRequest>::with_user_event().build()?;
    let proxy = event_loop.create_proxy();
    let send_event = Closure::<dyn Fn(String, String)>::new(move |name: String, text: String| {
        if let Some(event) = PageEvent::parse(&name, text) {
            let request: PlatformRequest = Box::new(|window| window.handle_page_event(event));
            proxy.send_event(request).ok();
        }
    });
    let answer = Closure::<dyn Fn(Option<String>, Option<String>) -> Result<String, JsError>>::new(
        |seconds: Option<String>, script: Option<String>| {
            answer_query(seconds.as_deref(), script.as_deref())
                .map_err(|error| JsError::new(&format!("{error:#}")))
        },
    );
    CURRENT_CITY.set(Some(startup.world.shared_city().clone()));
    page::connect(answer.into_js_value(), send_event.into_js_value());
    let show_error = |error: Error| page::show_fatal_error(&format!("{error:#}"));
    event_loop.spawn_app(Application::new(startup, show_error));
    Ok(())
}

/// Answers `window.isolario` about a fresh world in the current city: as `simulate --json` does for
/// so many seconds, or with none as `info --json` does. A `script` is as for `--commands`.
fn answer_query(seconds: Option<&str>, script: Option<&str>) -> Result<String> {
    let ticks = seconds.map(simulate::parse_seconds_as_ticks).transpose()?;
    let city = CURRENT_CITY
        .with_borrow(Clone::clone)
        .expect("it is set before the page can ask");
    // Lots belong to a game, which a fresh world does not have.
    let mut world = if city.has_lots() {
        World::new(city.recipe())?
    } else {
        Job::new(|progress| World::populate(city, progress)).run_to_end()?
    };
    if let Some(script) = script {
        world.schedule(script)?;
    }
    let answer = match ticks {
        Some(ticks) => simulate::simulate(&mut world, ticks, Some(Audit::default()), |_| Ok(()))?,
        None => info::city_info(&world),
    };
    Ok(answer.to_string())
}

impl ExplorerWindow {
    /// Acts on an event from the page. It fails only if a restored context cannot be set up.
    fn handle_page_event(&mut self, event: PageEvent) -> Result<()> {
        let is_captured = self.pointer == PointerState::Captured;
        match event {
            PageEvent::ContextLost => self.gpu = None,
            PageEvent::ContextRestored => {
                self.graphics.restore_context()?;
                self.create_gpu_state()?;
            }
            PageEvent::PointerLocked => self.accept_pointer_lock(),
            PageEvent::PointerUnlocked if is_captured => self.pointer = PointerState::Free,
            PageEvent::PointerLockRefused if is_captured => {
                self.pointer = PointerState::Free;
                let notice = "The mouse was not captured. Click again, or drag to look around.";
                self.explorer.notices.push(notice.into());
            }
            PageEvent::PointerUnlocked | PageEvent::PointerLockRefused => {}
            PageEvent::FileGiven(name) => {
                self.handle_request(Request::Saves(SaveRequest::Open(name)))
            }
            PageEvent::Paste(text) => self.send_to_egui([Event::Paste(text)]),
        }
        Ok(())
    }

    /// Notes that the browser has locked the pointer, as it may even when it was expected to
    /// refuse. A lock that is no longer wanted is given up at once.
    fn accept_pointer_lock(&mut self) {
        self.pointer = PointerState::Captured;
        if !self.explorer.camera_controller.follows_player() || self.is_map_open() {
            self.free_pointer();
        }
    }

    fn send_to_egui(&mut self, events: impl IntoIterator<Item = Event>) {
        self.egui.winit_state.egui_input_mut().events.extend(events);
    }

    /// Takes up the browser's kind of pointer and its wish for reduced motion.
    fn adopt_browser_preferences(&mut self) {
        self.explorer.uses_touch = page::matches_media("(pointer: coarse)");
        if page::matches_media("(prefers-reduced-motion: reduce)") {
            // It is set in both, so that it is not written as the user's own choice.
            self.ui.settings.reduced_motion = true;
            self.settings_file.stored.reduced_motion = true;
        }
    }

    /// Replaces the text of the focused field with what is typed into the browser's own dialog.
    /// That brings up a keyboard on a phone, which a canvas does not.
    fn type_through_dialog(&mut self) {
        if let Some(text) = page::prompt_for_text() {
            let select_all = keystroke(Key::A, Modifiers::COMMAND);
            self.send_to_egui(select_all);
            self.send_to_egui([Event::Text(text)]);
            self.send_to_egui(keystroke(Key::Enter, Modifiers::NONE));
        } else {
            let context = &self.egui.context;
            context.memory_mut(|memory| memory.stop_text_input());
        }
        self.wake();
    }
}

/// The press and the release of a key, as egui takes them.
fn keystroke(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}

/// What surrounds the picture, which on a page is the title, the address and the tab's storage.
#[derive(Default)]
pub struct Host {
    has_drawn_frame: bool,
    was_in_text_field: bool,
    stored_visit: StoredVisit,
}

impl Host {
    /// Leaks the explorer as the page goes. Dropping it would wait for storage, which cannot answer
    /// meanwhile.
    pub fn close(window: ExplorerWindow) {
        std::mem::forget(window);
    }

    /// Brings the page up to date, and asks for text if a finger has just entered a text field.
    pub fn after_frame(&mut self, window: &mut ExplorerWindow) {
        if !self.has_drawn_frame {
            self.has_drawn_frame = true;
            window.adopt_browser_preferences();
        }
        let explorer = &window.explorer;
        CURRENT_CITY.set(Some(explorer.world.shared_city().clone()));
        page::show_title_and_link(&explorer.window_title(), &explorer.link());
        self.stored_visit.update(explorer);

        let is_in_text_field = window.egui.context.text_edit_focused();
        let has_entered_text_field = is_in_text_field && !self.was_in_text_field;
        self.was_in_text_field = is_in_text_field;
        if has_entered_text_field && explorer.uses_touch {
            window.type_through_dialog();
        }
    }
}
