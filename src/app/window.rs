//! The desktop window and its frame loop.

use super::arguments::ViewOptions;
use super::events::Pointer;
use super::explorer::Explorer;
use super::graphics::{Graphics, plainest};
use super::settings_file::SettingsFile;
use super::speaker::Speaker;
use super::{report, viewpoint};
use crate::camera::Rig;
use crate::recipe::{Recipe, excerpt};
use crate::ui::{Overlay, Request};
use crate::world::World;
use anyhow::{Result, anyhow};
use egui_glow::EguiGlow;
use glam::{UVec2, Vec2};
use std::collections::VecDeque;
use std::io::Write;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

const NO_DISPLAY: &str =
    "there is no display to open the explorer on. To draw a picture without one, run: isolario shot -o city.png";
/// Frames drawn after the last change, in which panels and shadows settle.
const SETTLING_FRAMES: u8 = 8;
/// The time a frame may spend on chart tiles, behind the minimap and behind the map.
const TILE_BUDGETS: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(10)];
/// Mouse travel that piled up during a longer frame than this is dropped.
const STALL_S: f64 = 1.5;

struct Application<'a> {
    view: &'a ViewOptions,
    reports: bool,
    /// Until the window opens.
    waiting: Option<(World, Rig)>,
    running: Option<Running>,
    outcome: Result<()>,
}

/// Fields are dropped in order, so the context outlives everything made with it.
pub(super) struct Running {
    pub explorer: Explorer,
    pub overlay: Overlay,
    pub egui: EguiGlow,
    pub events: VecDeque<WindowEvent>,
    pub pointer: Pointer,
    /// In pixels.
    pub cursor: Option<Vec2>,
    speaker: Option<Speaker>,
    settings_file: SettingsFile,
    title: String,
    last_frame: Instant,
    frames_to_settle: u8,
    is_covered: bool,
    pub graphics: Graphics,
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
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let result = running.frame(self.reports);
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
        let Some(running) = &mut self.running else { return };
        let cap = running.overlay.settings.frame_cap;
        let due = running.last_frame + Duration::from_secs(1).checked_div(cap.into()).unwrap_or_default();
        match () {
            _ if running.is_covered || running.size().min_element() == 0 => running.hush(),
            _ if running.is_asleep() => {}
            _ if Instant::now() < due => event_loop.set_control_flow(ControlFlow::WaitUntil(due)),
            _ => running.graphics.window().request_redraw(),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running.take().into_iter().for_each(|mut running| running.egui.destroy());
    }
}

impl Running {
    fn open(event_loop: &ActiveEventLoop, view: &ViewOptions, world: World, rig: Rig) -> Result<Self> {
        let title = title(&world);
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(LogicalSize::new(view.size().x, view.size().y));
        let graphics =
            Graphics::in_window(attributes, |builder, template| builder.build(event_loop, template, plainest))?;
        let context = &graphics.context;
        let egui =
            EguiGlow::new(event_loop, (**context).clone(), None, Some(graphics.window().scale_factor() as f32), false);
        let ((settings_file, unread), speaker) = (SettingsFile::open(), Speaker::open());
        let overlay = Overlay::new(&egui.egui_ctx, &world, settings_file.stored.clone());
        let mut explorer = Explorer::new(context, world, rig, view.quality(), view.figure())?;
        let silent =
            speaker.as_ref().err().map(|error| format!("No sound device was found, so the city is silent ({error})."));
        explorer.notices.extend(unread.into_iter().chain(silent).inspect(|warning| eprintln!("warning: {warning}")));
        Ok(Self {
            explorer,
            overlay,
            egui,
            events: VecDeque::new(),
            pointer: Pointer::Free,
            cursor: None,
            speaker: speaker.ok(),
            settings_file,
            title,
            last_frame: Instant::now(),
            frames_to_settle: SETTLING_FRAMES,
            is_covered: false,
            graphics,
        })
    }

    pub fn size(&self) -> UVec2 {
        <[u32; 2]>::from(self.graphics.window().inner_size()).into()
    }

    pub fn is_asleep(&self) -> bool {
        self.frames_to_settle == 0
    }

    /// The time spent asleep belongs to no frame.
    fn wake(&mut self) {
        if self.is_asleep() {
            self.last_frame = Instant::now();
        }
        self.frames_to_settle = SETTLING_FRAMES;
    }

    fn hush(&mut self) {
        self.speaker.iter_mut().for_each(|speaker| speaker.play(&Default::default(), &self.overlay.settings.sound));
    }

    pub fn grant(&mut self, request: Request) -> Result<()> {
        let opened = |overlay: &Overlay| (overlay.panel, overlay.map.is_some());
        let before = opened(&self.overlay);
        match request {
            Request::Act(action) => self
                .overlay
                .act(action, &self.explorer.status())
                .map_or(Ok(()), |request| self.explorer.grant(request))?,
            Request::CopyLink => {
                self.egui.egui_ctx.copy_text(self.explorer.link());
                self.explorer.notices.push(format!("Copied. Reopen it with --link \"{}\"", self.explorer.link()));
            }
            request => self.explorer.grant(request)?,
        }
        let has_opened = opened(&self.overlay) != before && opened(&self.overlay) != (None, false);
        if self.pointer == Pointer::Captured && (has_opened || !self.explorer.director.is_riding()) {
            self.set_pointer(Pointer::Free);
        }
        Ok(())
    }

    fn frame(&mut self, reports: bool) -> Result<()> {
        let (size, start) = (self.size(), Instant::now());
        let seconds = (start - std::mem::replace(&mut self.last_frame, start)).as_secs_f64();
        if size.min_element() == 0 {
            return Ok(());
        }
        self.take_events()?;
        let notices = self.show_panels(seconds)?;
        if seconds > STALL_S {
            self.explorer.input.turn = Vec2::ZERO;
        }
        // While the map is open the keys are its own.
        let held_for_map = self.overlay.map.as_mut().map(|map| {
            map.steer(self.explorer.input.axes(), seconds.min(0.25) as f32);
            std::mem::take(&mut self.explorer.input)
        });
        let pixels_per_point = self.egui.egui_ctx.pixels_per_point();
        self.explorer.advance(seconds, size.as_vec2() / pixels_per_point, &self.overlay.settings);
        self.speaker
            .iter_mut()
            .for_each(|speaker| speaker.play(&self.explorer.soundscape(), &self.overlay.settings.sound));
        match held_for_map {
            Some(input) => self.explorer.input = input,
            None => self
                .explorer
                .draw(size, (!self.overlay.is_hidden).then_some((2.0 * pixels_per_point).round() as i32))?,
        }
        self.explorer.input.end_frame();
        self.egui.paint(self.graphics.window());
        self.graphics.show()?;
        if self.overlay.map.is_none() {
            self.explorer.govern(start.elapsed().as_secs_f64())?;
        }

        // Where frames are slow anyway, tiles get a share of them.
        let deadline = Instant::now() + TILE_BUDGETS[usize::from(self.overlay.map.is_some())].max(start.elapsed() / 4);
        let is_busy = self.overlay.work(&self.egui.egui_ctx, &|| Instant::now() < deadline);
        let is_still = !is_busy
            && self.explorer.is_still()
            && self.events.is_empty()
            && !self.egui.egui_ctx.has_requested_repaint();
        self.frames_to_settle = if is_still { self.frames_to_settle.saturating_sub(1) } else { SETTLING_FRAMES };
        if self.title != title(&self.explorer.world) {
            self.title = title(&self.explorer.world);
            self.graphics.window().set_title(&self.title);
        }
        if reports { Ok(writeln!(std::io::stdout(), "{}", report::line(self, &notices))?) } else { Ok(()) }
    }

    /// Returns the notices that are new.
    fn show_panels(&mut self, seconds: f64) -> Result<Vec<String>> {
        let notices = std::mem::take(&mut self.explorer.notices);
        self.overlay.count_frame(seconds);
        notices.iter().for_each(|notice| self.overlay.notify(notice.clone()));
        let (mut requests, status, is_captured) =
            (Vec::new(), self.explorer.status(), self.pointer == Pointer::Captured);
        self.egui.run(self.graphics.window(), |ui| requests.extend(self.overlay.show(ui, &status, is_captured)));
        requests.into_iter().try_for_each(|request| self.grant(request))?;
        if !self.egui.egui_ctx.egui_is_using_pointer() {
            let failure = self.settings_file.keep(&self.overlay.settings).err();
            self.explorer.notices.extend(failure.map(|error| format!("The settings were not saved: {error:#}.")));
        }
        Ok(notices)
    }
}
