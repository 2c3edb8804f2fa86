//! The explorer on a page, and what passes between the two.

use super::events::Pointer;
use super::reload::Bookmark;
use super::running::Running;
use crate::app::commands::{figures, simulate};
use crate::app::platform::page;
use crate::app::window::{Application, Opening, PlatformRequest};
use crate::base::job::Job;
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
    /// The one that is being explored, for `window.isolario`.
    static CITY: RefCell<Option<Arc<City>>> = RefCell::default();
}

pub fn explore(opening: Opening) -> Result<()> {
    let event_loop = EventLoop::<PlatformRequest>::with_user_event().build()?;
    let proxy = event_loop.create_proxy();
    let tell = Closure::<dyn Fn(String, String)>::new(move |news: String, text: String| {
        proxy
            .send_event(Box::new(move |running| hear(running, &news, text)))
            .ok();
    });
    let ask = Closure::<dyn Fn(Option<String>) -> Result<String, JsError>>::new(
        |seconds: Option<String>| {
            answer(seconds).map_err(|error| JsError::new(&format!("{error:#}")))
        },
    );
    CITY.set(Some(opening.world.shared_city().clone()));
    page::ready(ask.into_js_value(), tell.into_js_value());
    event_loop.spawn_app(Application::new(opening, |error: Error| {
        page::fail(&format!("{error:#}"))
    }));
    Ok(())
}

/// As `simulate --json` for so many seconds, or as `info --json`, each of a fresh world.
fn answer(seconds: Option<String>) -> Result<String> {
    let ticks = seconds.as_deref().map(simulate::tick_count).transpose()?;
    let city = CITY
        .with_borrow(Clone::clone)
        .expect("it is set before the page can ask");
    let mut world = Job::new(|progress| World::populate(city, progress)).finish()?;
    Ok(match ticks {
        Some(ticks) => simulate::run_on(&mut world, ticks, true, |_| Ok(()))?,
        None => figures::figures(&world),
    }
    .to_string())
}

fn hear(running: &mut Running, news: &str, text: String) -> Result<()> {
    match news {
        "context lost" => running.screen = None,
        "context restored" => {
            return running
                .graphics
                .renew()
                .and_then(|()| running.fill_graphics());
        }
        "pointer freed" if running.pointer == Pointer::Captured => running.pointer = Pointer::Free,
        "pointer taken" => running.accept_pointer(),
        "pointer refused" => running.note_refused_pointer(),
        "file" => running.grant(Request::File(SaveRequest::Open(text))),
        "paste" => running
            .panels
            .state
            .egui_input_mut()
            .events
            .push(Event::Paste(text)),
        _ => {}
    }
    Ok(())
}

impl Running {
    /// The browser has granted a request that it was expected to refuse, or one that is no longer wanted.
    fn accept_pointer(&mut self) {
        self.pointer = Pointer::Captured;
        if !self.explorer.director.is_riding() || self.overlay.map.is_some() {
            self.set_pointer(Pointer::Free);
        }
    }

    fn note_refused_pointer(&mut self) {
        if self.pointer == Pointer::Captured {
            self.pointer = Pointer::Free;
            self.explorer
                .notices
                .push("The mouse was not captured. Click again, or drag to look around.".into());
        }
    }
}

/// What surrounds the picture, and is brought up to date after each frame.
#[derive(Default)]
pub struct Host {
    has_begun: bool,
    was_typing: bool,
    bookmark: Bookmark,
}

impl Host {
    /// The page is going. Dropping the explorer would wait for storage, which cannot answer meanwhile.
    pub fn part(running: Running) {
        std::mem::forget(running);
    }

    pub fn attend(&mut self, running: &mut Running) {
        if !std::mem::replace(&mut self.has_begun, true) {
            running.explorer.is_touched = page::prefers("(pointer: coarse)");
            // In both, so that it is not stored as the user's own choice.
            for settings in [
                &mut running.overlay.settings,
                &mut running.settings_file.stored,
            ] {
                settings.reduced_motion |= page::prefers("(prefers-reduced-motion: reduce)");
            }
        }
        CITY.set(Some(running.explorer.world.shared_city().clone()));
        page::follow(&running.explorer.title(), &running.explorer.link());
        self.bookmark.follow(&running.explorer);
        let is_typing = running.panels.context.text_edit_focused();
        if !std::mem::replace(&mut self.was_typing, is_typing)
            && is_typing
            && running.explorer.is_touched
        {
            type_by_dialog(running);
        }
    }
}

/// A canvas brings up no keyboard on a phone, but the browser's own dialog does.
fn type_by_dialog(running: &mut Running) {
    let stroke = |key: Key, modifiers: Modifiers| {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        })
    };
    let events = &mut running.panels.state.egui_input_mut().events;
    match page::prompt() {
        Some(text) => {
            events.extend(stroke(Key::A, Modifiers::COMMAND));
            events.push(Event::Text(text));
            events.extend(stroke(Key::Enter, Modifiers::NONE));
        }
        None => running
            .panels
            .context
            .memory_mut(|memory| memory.stop_text_input()),
    }
    running.wake();
}
