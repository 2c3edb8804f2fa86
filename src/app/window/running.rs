//! An open window, and its frame.

use super::Opening;
use super::events::Pointer;
use super::panels::{Painter, Panels};
use super::renderer::WindowRenderer;
use super::report;
use super::settings_file::SettingsFile;
use super::touch::Fingers;
use crate::app::explorer;
use crate::app::explorer::{Explorer, LONGEST_MOVE_S};
use crate::app::options::link::Link;
use crate::app::platform;
use crate::app::platform::{Background, Graphics, Speaker, disk};
use crate::render::automatic_quality;
use crate::ui::{Overlay, Request};
use anyhow::Result;
use glam::{UVec2, Vec2};
use std::collections::VecDeque;
use web_time::{Duration, Instant};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;

/// Frames drawn after the last change, in which panels and shadows settle.
const SETTLING_FRAMES: u8 = 8;
/// The time a frame may spend on chart tiles, behind the minimap and behind the map.
const TILE_BUDGETS: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(10)];
/// Mouse travel that piled up during a longer frame than this is dropped.
const STALL_S: f64 = 1.5;

/// Fields are dropped in order, so the context outlives everything made with it.
pub struct Running {
    pub explorer: Explorer,
    pub overlay: Overlay,
    pub panels: Panels,
    /// None while the graphics context is lost.
    pub screen: Option<(WindowRenderer, Painter)>,
    pub events: VecDeque<WindowEvent>,
    pub pointer: Pointer,
    /// In the picture's pixels.
    pub cursor: Option<Vec2>,
    pub modifiers: ModifiersState,
    pub fingers: Fingers,
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    pub gamepads: super::gamepads::Gamepads,
    pub settings_file: SettingsFile,
    pub last_frame: Instant,
    pub is_covered: bool,
    speaker: Option<Speaker>,
    /// Ends in what the system says that each key types.
    layout_query: Background<Vec<(String, String)>>,
    frames_to_settle: u8,
    reports: bool,
    pub graphics: Graphics,
}

impl Running {
    pub fn open(event_loop: &ActiveEventLoop, opening: Opening) -> Result<Self> {
        let Opening {
            world,
            rig,
            mut view,
            save,
            reports,
            notices,
        } = opening;
        let graphics = Graphics::in_window(event_loop, &explorer::title(&world), view.size())?;
        let panels = Panels::new(graphics.window());
        let (settings_file, unread) = SettingsFile::open();
        let speaker = Speaker::open();
        let overlay = Overlay::new(&panels.context, &world, settings_file.stored.clone());
        view.quality.get_or_insert(overlay.settings.quality);
        let mut explorer = Explorer::new(
            world,
            rig,
            &view,
            save,
            automatic_quality(&graphics.context),
        );
        let silent = speaker
            .as_ref()
            .err()
            .map(|error| format!("No sound device was found, so the city is silent ({error})."));
        let warnings = notices.into_iter().chain(unread).chain(silent);
        explorer
            .notices
            .extend(warnings.inspect(|warning| eprintln!("warning: {warning}")));
        let mut running = Self {
            explorer,
            overlay,
            panels,
            screen: None,
            events: VecDeque::new(),
            pointer: Pointer::Free,
            cursor: None,
            modifiers: ModifiersState::empty(),
            fingers: Fingers::default(),
            #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
            gamepads: Default::default(),
            settings_file,
            last_frame: Instant::now(),
            is_covered: false,
            speaker: speaker.ok(),
            layout_query: Background::start(|_| async { platform::keyboard_layout() }),
            frames_to_settle: SETTLING_FRAMES,
            reports,
            graphics,
        };
        running.fill_graphics().map(|()| running)
    }

    /// Gives a new graphics context all that it needs.
    pub fn fill_graphics(&mut self) -> Result<()> {
        let context = &self.graphics.context;
        self.screen = Some((
            WindowRenderer::new(context, &self.explorer)?,
            self.panels.painter(context)?,
        ));
        self.overlay.forget_pictures(&self.explorer.world);
        self.last_frame = Instant::now();
        Ok(())
    }

    /// Of the picture, in pixels.
    pub fn size(&self) -> UVec2 {
        self.graphics.measure(self.explorer.quality).0
    }

    pub fn is_seen(&self) -> bool {
        !self.is_covered && self.screen.is_some() && self.size().min_element() > 0
    }

    pub fn is_asleep(&self) -> bool {
        self.frames_to_settle == 0
    }

    /// The time spent asleep belongs to no frame.
    pub fn wake(&mut self) {
        if self.is_asleep() {
            self.last_frame = Instant::now();
        }
        self.frames_to_settle = SETTLING_FRAMES;
    }

    /// Wakes for one frame, unless that finds more to do.
    pub fn glance(&mut self) {
        self.wake();
        self.frames_to_settle = 1;
    }

    /// Falls silent and asleep, while nothing can be seen.
    pub fn hush(&mut self) {
        self.speaker
            .iter_mut()
            .for_each(|speaker| speaker.play(&Default::default(), &self.overlay.settings.sound));
        self.frames_to_settle = 0;
    }

    pub fn grant(&mut self, request: Request) {
        let opened = |overlay: &Overlay| (overlay.panel, overlay.map.is_some());
        let before = opened(&self.overlay);
        match request {
            Request::Act(action) => self
                .overlay
                .act(action, &self.explorer.status())
                .into_iter()
                .for_each(|request| self.explorer.grant(request)),
            Request::CopyLink => {
                let mut notice = platform::share(&self.panels.context, self.explorer.link());
                if self.explorer.visit().is_city_changed() {
                    notice += " A link holds none of your changes to the city; a save does.";
                }
                self.explorer.notices.push(notice);
            }
            Request::CopyLinkTo(recipe) => self.explorer.notices.push(platform::share(
                &self.panels.context,
                Link::to_city(&recipe),
            )),
            request => self.explorer.grant(request),
        }
        let has_opened = opened(&self.overlay) != before && opened(&self.overlay) != (None, false);
        if self.pointer == Pointer::Captured && (has_opened || !self.explorer.director.is_riding())
        {
            self.set_pointer(Pointer::Free);
        }
    }

    pub fn frame(&mut self) -> Result<()> {
        let measure = self.graphics.measure(self.explorer.quality);
        let start = Instant::now();
        let size = measure.0;
        let seconds = (start - std::mem::replace(&mut self.last_frame, start)).as_secs_f64();
        if self.screen.is_none() || !self.graphics.begin_frame(size) {
            return Ok(());
        }
        self.take_events();
        self.take_gamepad_sticks(seconds.min(LONGEST_MOVE_S) as f32);
        let notices = self.show_panels(measure, seconds);
        let is_pushed = self.explorer.input.stick != Vec2::ZERO;
        if seconds > STALL_S {
            self.explorer.input.turn = Vec2::ZERO;
        }
        // While the map is open the keys are its own.
        let held_for_map = self.overlay.map.as_mut().map(|map| {
            map.steer(
                self.explorer.input.axes(),
                seconds.min(LONGEST_MOVE_S) as f32,
            );
            std::mem::take(&mut self.explorer.input)
        });
        let explorer = &mut self.explorer;
        let pixels_per_point = self.panels.context.pixels_per_point();
        explorer.advance(
            seconds,
            size.as_vec2() / pixels_per_point,
            &self.overlay.settings,
        );
        self.speaker
            .iter_mut()
            .for_each(|speaker| speaker.play(&explorer.soundscape(), &self.overlay.settings.sound));

        let Some((window_renderer, painter)) = &mut self.screen else {
            return Ok(());
        };
        window_renderer.follow(explorer, size)?;
        match held_for_map {
            Some(input) => explorer.input = input,
            None => window_renderer.draw(
                explorer,
                size,
                (!self.overlay.is_hidden).then_some((2.0 * pixels_per_point).round() as i32),
            ),
        }
        explorer.input.end_frame();
        self.panels.paint(painter, size);
        self.graphics.show()?;
        // A browser or Wayland draws after the frame has returned, so only the time between frames tells its cost.
        let is_unseen = self.graphics.draws_later() && self.overlay.settings.frame_cap == 0;
        let cost = if is_unseen {
            Duration::from_secs_f64(seconds.min(STALL_S))
        } else {
            start.elapsed()
        };
        if self.overlay.map.is_none() {
            explorer.govern(cost.as_secs_f64());
        }

        // Where frames are slow anyway, tiles get a share of them.
        let deadline =
            Instant::now() + TILE_BUDGETS[usize::from(self.overlay.map.is_some())].max(cost / 4);
        let is_busy = self
            .overlay
            .work(&self.panels.context, &|| Instant::now() < deadline)
            || window_renderer.is_busy;
        let is_still = !is_busy
            && !is_pushed
            && explorer.is_still(&self.overlay.settings)
            && self.events.is_empty()
            && !self.panels.context.has_requested_repaint();
        self.frames_to_settle = if is_still {
            self.frames_to_settle.saturating_sub(1)
        } else {
            SETTLING_FRAMES
        };
        if self.reports {
            Ok(disk::print(&report::line(self, &notices).to_string())?)
        } else {
            Ok(())
        }
    }

    /// Returns the notices that are new.
    fn show_panels(&mut self, measure: (UVec2, f32), seconds: f64) -> Vec<String> {
        for (key, typed) in self.layout_query.collect().unwrap_or_default() {
            self.overlay.layout.learn(&key, &typed);
        }
        self.overlay.count_frame(seconds);
        self.explorer
            .notices
            .drain(..)
            .for_each(|notice| self.overlay.notices.add(notice));
        let notices = self.overlay.notices.take_new();
        let mut requests = Vec::new();
        let status = self.explorer.status();
        let is_captured = self.pointer == Pointer::Captured;
        self.panels.run(self.graphics.window(), measure, |ui| {
            requests.extend(self.overlay.show(ui, &status, is_captured))
        });
        requests.into_iter().for_each(|request| self.grant(request));
        if !self.panels.context.egui_is_using_pointer() {
            let failure = self.settings_file.keep(&self.overlay.settings).err();
            self.explorer
                .notices
                .extend(failure.map(|error| format!("The settings were not saved: {error:#}.")));
        }
        notices
    }
}

/// Without the `gamepad` feature, Linux has none.
#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
impl Running {
    pub fn take_gamepad_buttons(&mut self) -> bool {
        false
    }

    fn take_gamepad_sticks(&mut self, _seconds: f32) {}
}
