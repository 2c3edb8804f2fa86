//! The window's event loop, which decides when a frame is due.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod egui_layer;
mod events;
mod explorer_window;
mod frame;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepads;
mod keys;
mod mouse;
#[cfg(target_arch = "wasm32")]
pub mod reload;
mod renderer;
mod report;
mod settings_file;
mod touch;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
use desktop::Host;
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run_explorer;
#[cfg(target_arch = "wasm32")]
use web::Host;
#[cfg(target_arch = "wasm32")]
pub use web::run_explorer;

use super::explorer::ExportActivity;
use super::options::{ViewOptions, viewpoint};
use crate::camera::Rig;
use crate::recipe::InputError;
use crate::world::World;
use anyhow::{Error, Result};
use explorer_window::ExplorerWindow;
use glam::Vec2;
use mouse::PointerState;
use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

/// Gamepads and exports send no events, so a window that is asleep polls them this often.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Something that the platform asks of the explorer from outside the window.
type PlatformRequest = Box<dyn FnOnce(&mut ExplorerWindow) -> Result<()>>;

/// What the explorer opens with.
pub struct Startup {
    pub world: World,
    pub rig: Rig,
    pub view: ViewOptions,
    /// The save that the world is from.
    pub save_name: Option<String>,
    /// Whether a line of JSON is printed about each frame, for the tests.
    pub reports_frames: bool,
    pub notices: Vec<String>,
}

/// The handler of winit's events.
struct Application<F> {
    /// It is kept until the event loop is ready to open a window.
    startup: Option<Startup>,
    window: Option<ExplorerWindow>,
    host: Host,
    /// Is given the error that ends the loop.
    on_failure: F,
}

impl Startup {
    /// Puts the player where the view says. There is no save, report or notice.
    pub fn new(mut world: World, view: &ViewOptions) -> Result<Self, InputError> {
        let rig = viewpoint::set_up_view(&mut world, view)?;
        Ok(Self {
            world,
            rig,
            view: view.clone(),
            save_name: None,
            reports_frames: false,
            notices: Vec::new(),
        })
    }
}

impl<F: FnMut(Error)> Application<F> {
    fn new(startup: Startup, on_failure: F) -> Self {
        Self {
            startup: Some(startup),
            window: None,
            host: Host::default(),
            on_failure,
        }
    }

    fn exit_with_error(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        (self.on_failure)(error);
        event_loop.exit();
    }
}

impl<F: FnMut(Error)> ApplicationHandler<PlatformRequest> for Application<F> {
    /// Opens the window, the first time that it is called.
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(startup) = self.startup.take() else {
            return;
        };
        match ExplorerWindow::open(event_loop, startup) {
            Ok(window) => self.window = Some(window),
            Err(error) => self.exit_with_error(event_loop, error),
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: PlatformRequest) {
        let Some(window) = &mut self.window else {
            return;
        };
        window.wake();
        if let Err(error) = request(window) {
            self.exit_with_error(event_loop, error);
        }
    }

    /// Closes or redraws at once, and queues any other event for the next frame.
    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else {
            return;
        };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => match window.run_frame() {
                Ok(()) => self.host.after_frame(window),
                Err(error) => self.exit_with_error(event_loop, error),
            },
            event => window.queue_event(event),
        }
    }

    /// Turns the view by the mouse's raw motion, while the pointer is captured.
    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(window) = &mut self.window
            && let DeviceEvent::MouseMotion { delta: (x, y) } = event
            && window.pointer == PointerState::Captured
        {
            window.wake();
            window.explorer.input.turn += Vec2::new(x as f32, y as f32);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let control_flow = match &mut self.window {
            Some(window) => schedule_next_frame(window),
            None => ControlFlow::Wait,
        };
        event_loop.set_control_flow(control_flow);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(window) = self.window.take() {
            Host::close(window);
        }
    }
}

/// Requests a redraw if a frame is due, and returns how long the event loop may sleep.
fn schedule_next_frame(window: &mut ExplorerWindow) -> ControlFlow {
    if !window.is_visible() {
        window.mute_and_sleep();
        return ControlFlow::Wait;
    }
    let frame_cap_hz = window.ui.settings.frame_cap;
    let has_gamepad = window.poll_gamepad_buttons();
    let has_export = window.is_asleep() && poll_export(window);
    if window.is_asleep() {
        return if has_gamepad || has_export {
            ControlFlow::WaitUntil(Instant::now() + POLL_INTERVAL)
        } else {
            ControlFlow::Wait
        };
    }
    // A cap of 0 stands for none.
    let min_interval = Duration::from_secs(1).checked_div(frame_cap_hz.into());
    let due = window.last_frame_start + min_interval.unwrap_or_default();
    if Instant::now() < due {
        return ControlFlow::WaitUntil(due);
    }
    window.graphics.window().request_redraw();
    ControlFlow::Wait
}

/// Wakes a sleeping window for one frame if its export has moved on, and returns whether there was
/// an export. An export shares the GPU, and would wait behind every frame that only redrew its bar.
fn poll_export(window: &mut ExplorerWindow) -> bool {
    let activity = window.explorer.poll_export();
    if activity == ExportActivity::Changed {
        window.wake_for_one_frame();
    }
    activity != ExportActivity::NoExport
}
