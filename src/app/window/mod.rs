//! The window's event loop, which decides when a frame is due.

#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
pub mod events;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
pub mod gamepads;
pub mod keys;
pub mod panels;
#[cfg(target_arch = "wasm32")]
pub mod reload;
pub mod renderer;
pub mod report;
pub mod running;
pub mod settings_file;
pub mod touch;
#[cfg(target_arch = "wasm32")]
pub mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Host, explore};
#[cfg(target_arch = "wasm32")]
pub use web::{Host, explore};

use super::options::ViewOptions;
use super::options::viewpoint;
use crate::camera::Rig;
use crate::recipe::InputError;
use crate::world::World;
use anyhow::{Error, Result};
use events::Pointer;
use glam::Vec2;
use running::Running;
use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

/// Gamepads and exports send no events, so an explorer that is asleep looks at them this often.
const POLL: Duration = Duration::from_millis(100);

/// What the platform may ask of the explorer from outside the window.
pub type PlatformRequest = Box<dyn FnOnce(&mut Running) -> Result<()>>;

/// What the explorer opens with.
pub struct Opening {
    pub world: World,
    pub rig: Rig,
    pub view: ViewOptions,
    /// The save that the world is from.
    pub save: Option<String>,
    pub reports: bool,
    pub notices: Vec<String>,
}

pub struct Application<F> {
    opening: Option<Opening>,
    running: Option<Running>,
    host: Host,
    /// Is given the error that ends the loop.
    on_failure: F,
}

impl Opening {
    pub fn new(mut world: World, view: &ViewOptions, reports: bool) -> Result<Self, InputError> {
        let rig = viewpoint::start(&mut world, view)?;
        Ok(Self {
            world,
            rig,
            view: view.clone(),
            save: None,
            reports,
            notices: Vec::new(),
        })
    }
}

impl<F: FnMut(Error)> Application<F> {
    pub fn new(opening: Opening, on_failure: F) -> Self {
        Self {
            opening: Some(opening),
            running: None,
            host: Host::default(),
            on_failure,
        }
    }

    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            (self.on_failure)(error);
            event_loop.exit();
        }
    }
}

impl<F: FnMut(Error)> ApplicationHandler<PlatformRequest> for Application<F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(opening) = self.opening.take() {
            let opened =
                Running::open(event_loop, opening).map(|running| self.running = Some(running));
            self.end_on_error(event_loop, opened);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: PlatformRequest) {
        let Some(running) = &mut self.running else {
            return;
        };
        running.wake();
        let result = request(running);
        self.end_on_error(event_loop, result);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = &mut self.running else {
            return;
        };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let result = running.frame().map(|()| self.host.attend(running));
                return self.end_on_error(event_loop, result);
            }
            WindowEvent::Resized(_) => running.graphics.fit_to_window(),
            WindowEvent::Occluded(is_covered) => running.is_covered = is_covered,
            _ => {}
        }
        running.wake();
        running.events.push_back(event);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(running), DeviceEvent::MouseMotion { delta }) = (&mut self.running, event)
            && running.pointer == Pointer::Captured
        {
            running.wake();
            running.explorer.input.turn += Vec2::new(delta.0 as f32, delta.1 as f32);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(ControlFlow::Wait);
        let Some(running) = &mut self.running else {
            return;
        };
        if !running.is_seen() {
            return running.hush();
        }
        let cap = running.overlay.settings.frame_cap;
        let has_gamepad = running.take_gamepad_buttons();
        // An export shares the GPU, and would wait behind every frame that only redrew its bar.
        let export_news = if running.is_asleep() {
            running.explorer.attend_export()
        } else {
            None
        };
        if export_news == Some(true) {
            running.glance();
        }
        let due = running.last_frame
            + Duration::from_secs(1)
                .checked_div(cap.into())
                .unwrap_or_default();
        match running.is_asleep() {
            true if has_gamepad || export_news.is_some() => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(Instant::now() + POLL))
            }
            true => {}
            false if Instant::now() < due => {
                event_loop.set_control_flow(ControlFlow::WaitUntil(due))
            }
            false => running.graphics.window().request_redraw(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running.take().into_iter().for_each(Host::part);
    }
}
