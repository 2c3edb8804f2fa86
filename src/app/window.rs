//! The desktop window: its events, its pointer and its frame loop.

use super::arguments::ViewOptions;
use super::explorer::Explorer;
use super::graphics::{Graphics, plainest};
use super::input::Input;
use super::viewpoint;
use crate::camera::{Mode, Rig};
use crate::recipe::{Recipe, excerpt};

use crate::ui::{MODES, Overlay, Request};
use crate::world::World;
use anyhow::{Result, anyhow};
use egui_glow::EguiGlow;
use glam::{UVec2, Vec2};
use std::io::Write;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{DeviceEvent, DeviceId, ElementState, KeyEvent, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{CursorGrabMode, Window, WindowId};

const NO_DISPLAY: &str =
    "there is no display to open the explorer on. To draw a picture without one, run: isolario shot -o city.png";
const MODE_KEYS: [KeyCode; MODES.len()] =
    [KeyCode::Digit1, KeyCode::Digit2, KeyCode::Digit3, KeyCode::Digit4, KeyCode::Digit5];

struct Application<'a> {
    view: &'a ViewOptions,
    reports: bool,
    /// Until the window opens.
    waiting: Option<(World, Rig)>,
    running: Option<Running>,
    outcome: Result<()>,
}

/// Fields are dropped in order, so the context outlives everything made with it.
struct Running {
    explorer: Explorer,
    overlay: Overlay,
    egui: EguiGlow,
    pointer: Pointer,
    cursor: Option<Vec2>,
    /// Some if a button has gone down since the last frame, and then any releases that must wait for the next.
    held_back: Option<Vec<WindowEvent>>,
    last_frame: Instant,
    graphics: Graphics,
}

#[derive(Clone, Copy, PartialEq)]
enum Pointer {
    Free,
    /// A button is down on the city, and dragging moves the view.
    Dragging,
    /// Hidden, with all its motion turning the view.
    Captured,
}

pub fn explore(recipe: &Recipe, view: &ViewOptions, reports: bool) -> Result<()> {
    let mut world = World::new(recipe)?;
    let rig = viewpoint::start(&mut world, view)?;
    let event_loop = EventLoop::new().map_err(|_| anyhow!(NO_DISPLAY))?;
    let mut application = Application { view, reports, waiting: Some((world, rig)), running: None, outcome: Ok(()) };
    event_loop.run_app(&mut application)?;
    application.outcome
}

fn title(world: &World) -> String {
    format!("Isolario: {}", excerpt(world.city().recipe().seed()))
}

impl Application<'_> {
    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Application<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some((world, rig)) = self.waiting.take() {
            let opened = Running::open(event_loop, self.view, world, rig).map(|running| self.running = Some(running));
            self.end_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = &mut self.running else { return };
        let result = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::RedrawRequested => running.frame(self.reports),
            event => running.handle(&event),
        };
        self.end_on_error(event_loop, result);
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(running), DeviceEvent::MouseMotion { delta }) = (&mut self.running, event)
            && running.pointer == Pointer::Captured
        {
            running.explorer.input.motion += Vec2::new(delta.0 as f32, delta.1 as f32);
        }
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        self.running
            .iter()
            .filter(|running| running.size().min_element() > 0)
            .for_each(|running| running.graphics.window().request_redraw());
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running.take().into_iter().for_each(|mut running| running.egui.destroy());
    }
}

impl Running {
    fn open(event_loop: &ActiveEventLoop, view: &ViewOptions, world: World, rig: Rig) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(title(&world))
            .with_inner_size(LogicalSize::new(view.size.x, view.size.y));
        let graphics =
            Graphics::in_window(attributes, |builder, template| builder.build(event_loop, template, plainest))?;
        let context = &graphics.context;
        let egui =
            EguiGlow::new(event_loop, (**context).clone(), None, Some(graphics.window().scale_factor() as f32), false);
        let overlay = Overlay::new(&egui.egui_ctx, &world);
        let explorer = Explorer::new(context, world, rig, view.quality(), view.figure())?;
        Ok(Self {
            explorer,
            overlay,
            egui,
            pointer: Pointer::Free,
            cursor: None,
            held_back: None,
            last_frame: Instant::now(),
            graphics,
        })
    }

    fn size(&self) -> UVec2 {
        <[u32; 2]>::from(self.graphics.window().inner_size()).into()
    }

    fn set_pointer(&mut self, wanted: Pointer) {
        let window = self.graphics.window();
        // X11 only confines and macOS only locks. Where neither is granted, dragging still turns the view.
        let grab = || {
            window.set_cursor_grab(CursorGrabMode::Locked).or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined))
        };
        self.pointer = if wanted == Pointer::Captured && grab().is_err() { Pointer::Dragging } else { wanted };
        if self.pointer != Pointer::Captured {
            window.set_cursor_grab(CursorGrabMode::None).ok();
        }
        window.set_cursor_visible(self.pointer != Pointer::Captured);
    }

    fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        // egui's sliders miss a click that begins and ends within one slow frame.
        match (event, &mut self.held_back) {
            (WindowEvent::MouseInput { state: ElementState::Pressed, .. }, None) => self.held_back = Some(Vec::new()),
            (WindowEvent::MouseInput { state: ElementState::Released, .. }, Some(releases)) => {
                releases.push(event.clone());
                return Ok(());
            }
            _ => {}
        }
        let is_pointing = matches!(
            event,
            WindowEvent::CursorMoved { .. } | WindowEvent::MouseInput { .. } | WindowEvent::MouseWheel { .. }
        );
        // Asked before egui sees the event, since Escape or Enter ends the typing.
        let is_typing = self.egui.egui_ctx.text_edit_focused();
        let is_taken = !(is_pointing && self.pointer != Pointer::Free)
            && self.egui.on_window_event(self.graphics.window(), event).consumed;
        match *event {
            WindowEvent::Resized(_) => self.graphics.fit_to_window(),
            WindowEvent::Focused(false) => {
                self.explorer.input = Input::default();
                self.set_pointer(Pointer::Free);
            }
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic,
                ..
            } => {
                self.explorer.input.set(key, state.is_pressed() && !is_typing);
                // A key that is down when the window gains focus is reported once more, as a made-up press.
                if state.is_pressed() && !is_typing && !is_synthetic {
                    return self.press(key);
                }
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } if !is_taken => {
                self.set_pointer(if self.explorer.rig.mode.travel().is_some() {
                    Pointer::Captured
                } else {
                    Pointer::Dragging
                })
            }
            WindowEvent::MouseInput { state: ElementState::Released, .. } if self.pointer != Pointer::Free => {
                // egui saw the press, and would otherwise think the button still down.
                let _ = self.egui.on_window_event(self.graphics.window(), event);
                if self.pointer == Pointer::Dragging {
                    self.set_pointer(Pointer::Free);
                }
            }
            WindowEvent::CursorMoved { position: PhysicalPosition { x, y }, .. } => {
                let now = Vec2::new(x as f32, y as f32);
                if let (Some(before), Pointer::Dragging) = (self.cursor.replace(now), self.pointer) {
                    self.explorer.input.motion += now - before;
                }
            }
            WindowEvent::MouseWheel { delta, .. } if !is_taken => {
                self.explorer.input.wheel += match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 50.0,
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode) -> Result<()> {
        match (key, MODE_KEYS.iter().position(|&own| own == key)) {
            (_, Some(index)) => return self.grant(Request::Mode(MODES[index].0)),
            (KeyCode::KeyR, _) if self.explorer.rig.mode == Mode::Iso => {
                return self.grant(Request::TurnIso(if self.explorer.input.is_shifted() { 3 } else { 1 }));
            }
            (KeyCode::Escape, _) => self.set_pointer(Pointer::Free),
            (KeyCode::KeyK, _) => {
                self.overlay.shows_checks ^= true;
                self.set_pointer(Pointer::Free);
            }
            (KeyCode::KeyH, _) => self.overlay.is_hidden ^= true,
            _ => {}
        }
        Ok(())
    }

    fn grant(&mut self, request: Request) -> Result<()> {
        if matches!(request, Request::Mode(mode) if mode.travel().is_none()) {
            self.set_pointer(Pointer::Free);
        }
        self.explorer.grant(request)
    }

    fn frame(&mut self, reports: bool) -> Result<()> {
        let (size, seconds) =
            (self.size(), std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64());
        if size.min_element() == 0 {
            return Ok(());
        }
        let (mut requests, status, is_captured) =
            (Vec::new(), self.explorer.status(), self.pointer == Pointer::Captured);
        self.overlay.count_frame(seconds);
        self.egui.run(self.graphics.window(), |ui| requests = self.overlay.show(ui, &status, is_captured));
        requests.into_iter().try_for_each(|request| self.grant(request))?;
        self.held_back.take().into_iter().flatten().try_for_each(|release| self.handle(&release))?;
        let seed_before = title(&self.explorer.world);
        self.explorer.advance(seconds, size);
        if title(&self.explorer.world) != seed_before {
            self.graphics.window().set_title(&title(&self.explorer.world));
        }
        self.explorer.govern(seconds)?;
        self.explorer.draw(size);
        self.egui.paint(self.graphics.window());
        self.graphics.show()?;
        if reports { self.report(size) } else { Ok(()) }
    }

    /// Positions are in the grid frame, and angles in radians.
    fn report(&self, size: UVec2) -> Result<()> {
        let (Explorer { world, rig, .. }, pose) = (&self.explorer, self.explorer.camera().pose);
        let beside_wall = |avatar: crate::player::Avatar| world.city().is_built(avatar.position + glam::Vec3::Z, 0.6);
        let line = serde_json::json!({
            "seconds": world.seconds(0.0),
            "seed": world.city().recipe().seed(),
            "hour": world.simulation().clock.hour(),
            "size": size,
            "quality": self.explorer.status().quality,
            "weather": world.simulation().conditions,
            "mode": rig.mode,
            "azimuth": rig.azimuth,
            "camera": pose,
            "player": world.avatar(0.0),
            "at_wall": world.avatar(0.0).is_some_and(beside_wall),
            "in_building": world.city().is_built(pose.position, 0.0),
            "captured": self.pointer == Pointer::Captured,
            "driving": world.simulation().traffic.driving(),

            "checks": self.explorer.status().checks.len(),
        });
        Ok(writeln!(std::io::stdout(), "{line}")?)
    }
}
