//! An open window: the explorer with its panels, its input devices and its graphics context.

use super::Startup;
use super::egui_layer::{EguiLayer, EguiPainter};
use super::mouse::PointerState;
use super::renderer::WindowRenderer;
use super::settings_file::SettingsFile;
use super::touch::Fingers;
use crate::app::explorer::{self, Explorer};
use crate::app::options::link::Link;
use crate::app::platform::{self, Background, Graphics, KeyLegend, Speaker, SurfaceSize};
use crate::audio::Soundscape;
use crate::render::automatic_quality;
use crate::ui::{Action, GuiOverlay, Request};
use anyhow::Result;
use glam::Vec2;
use std::collections::VecDeque;
use web_time::Instant;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::ModifiersState;

/// So many frames are drawn after the last change, in which panels and shadows settle.
pub const SETTLING_FRAMES: u8 = 8;

/// Fields are dropped in order, so the context outlives everything made with it.
pub struct ExplorerWindow {
    pub explorer: Explorer,
    pub ui: GuiOverlay,
    pub egui: EguiLayer,
    /// None while the graphics context is lost.
    pub gpu: Option<WindowGpuState>,
    pub queued_events: VecDeque<WindowEvent>,
    pub pointer: PointerState,
    /// In the picture's pixels. None while the cursor is outside the window.
    pub cursor_px: Option<Vec2>,
    pub modifiers: ModifiersState,
    pub fingers: Fingers,
    #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
    pub gamepads: super::gamepads::Gamepads,
    pub settings_file: SettingsFile,
    pub last_frame_start: Instant,
    is_occluded: bool,
    pub speaker: Option<Speaker>,
    /// Asks the system what each key types.
    pub keyboard_layout_job: Background<Vec<KeyLegend>>,
    /// The window sleeps, and draws nothing, while this is 0.
    pub frames_until_sleep: u8,
    pub reports_frames: bool,
    pub graphics: Graphics,
}

/// All that the window keeps on the graphics card.
pub struct WindowGpuState {
    pub renderer: WindowRenderer,
    pub egui_painter: EguiPainter,
}

impl ExplorerWindow {
    /// Opens the window, reads the settings, opens the sound device and starts the explorer. What
    /// fails without stopping it becomes a notice and a warning.
    pub fn open(event_loop: &ActiveEventLoop, startup: Startup) -> Result<Self> {
        let Startup {
            world,
            rig,
            mut view,
            save_name,
            reports_frames,
            notices: mut warnings,
        } = startup;
        let title = explorer::window_title(&world);
        let graphics = Graphics::in_window(event_loop, &title, view.size())?;
        let egui = EguiLayer::new(graphics.window());
        let settings_file = SettingsFile::read(&mut warnings);
        let speaker = open_speaker(&mut warnings);
        let ui = GuiOverlay::new(&egui.context, &world, settings_file.stored.clone());

        view.quality.get_or_insert(ui.settings.quality);
        let default_quality = automatic_quality(&graphics.context);
        let mut explorer = Explorer::new(world, rig, &view, save_name, default_quality);
        for warning in warnings {
            eprintln!("warning: {warning}");
            explorer.notices.push(warning);
        }

        let mut window = Self {
            explorer,
            ui,
            egui,
            gpu: None,
            queued_events: VecDeque::new(),
            pointer: PointerState::Free,
            cursor_px: None,
            modifiers: ModifiersState::empty(),
            fingers: Fingers::default(),
            #[cfg(any(feature = "gamepad", not(target_os = "linux")))]
            gamepads: Default::default(),
            settings_file,
            last_frame_start: Instant::now(),
            is_occluded: false,
            speaker,
            keyboard_layout_job: Background::start(|_| async { platform::keyboard_layout() }),
            frames_until_sleep: SETTLING_FRAMES,
            reports_frames,
            graphics,
        };
        window.create_gpu_state()?;
        Ok(window)
    }

    /// Makes all that a new or restored graphics context needs.
    pub fn create_gpu_state(&mut self) -> Result<()> {
        let context = &self.graphics.context;
        self.gpu = Some(WindowGpuState {
            renderer: WindowRenderer::new(context, &self.explorer)?,
            egui_painter: self.egui.create_painter(context)?,
        });
        self.ui.drop_textures(&self.explorer.world);
        self.last_frame_start = Instant::now();
        Ok(())
    }

    /// The size of the picture at the present quality.
    pub fn surface_size(&self) -> SurfaceSize {
        let surface = self.graphics.surface_size(self.explorer.quality);
        let density = self.graphics.window().scale_factor() as f32;
        if surface.density == density || self.explorer.camera_controller.pixel_block_px().is_none()
        {
            return surface;
        }
        // A page would stretch a smaller picture, and so blur the edges of the art pixels.
        let logical_size = (surface.pixels.as_vec2() / surface.density).round();
        SurfaceSize {
            pixels: (logical_size * density).round().as_uvec2(),
            density,
        }
    }

    /// Whether a frame could be drawn and would be seen.
    pub fn is_visible(&self) -> bool {
        let can_draw = self.gpu.is_some() && !self.is_occluded;
        can_draw && self.surface_size().pixels.min_element() > 0
    }

    pub fn is_asleep(&self) -> bool {
        self.frames_until_sleep == 0
    }

    /// Has frames drawn until the picture has settled. The time spent asleep belongs to no frame.
    pub fn wake(&mut self) {
        if self.is_asleep() {
            self.last_frame_start = Instant::now();
        }
        self.frames_until_sleep = SETTLING_FRAMES;
    }

    /// Wakes for one frame, unless that finds more to do.
    pub fn wake_for_one_frame(&mut self) {
        self.wake();
        self.frames_until_sleep = 1;
    }

    pub fn mute_and_sleep(&mut self) {
        if let Some(speaker) = &mut self.speaker {
            speaker.play(&Soundscape::default(), &self.ui.settings.sound);
        }
        self.frames_until_sleep = 0;
    }

    /// Keeps an event for the next frame. A change of size or visibility also takes effect at once.
    pub fn queue_event(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::Resized(_) => self.graphics.resize_surface(),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            _ => {}
        }
        self.wake();
        self.queued_events.push_back(event);
    }

    /// Does what a key, a button or a panel asks. It frees a captured pointer if that opens
    /// something to click on, or takes the camera away from the player.
    pub fn handle_request(&mut self, request: Request) {
        let panel_before = self.ui.open_panel;
        let was_map_open = self.is_map_open();
        match request {
            Request::Act(action) => self.perform_action(action),
            Request::CopyLink => self.copy_link_to_view(),
            Request::CopyLinkTo(recipe) => {
                let notice = platform::copy_link(&self.egui.context, Link::to_city(&recipe));
                self.explorer.notices.push(notice);
            }
            request => self.explorer.handle_request(request),
        }

        let has_changed = self.ui.open_panel != panel_before || self.is_map_open() != was_map_open;
        let has_opened_something =
            has_changed && (self.ui.open_panel.is_some() || self.is_map_open());
        let needs_cursor =
            has_opened_something || !self.explorer.camera_controller.follows_player();
        if needs_cursor && self.pointer == PointerState::Captured {
            self.free_pointer();
        }
    }

    pub fn is_map_open(&self) -> bool {
        self.ui.map.is_some()
    }

    /// Offers an action to the panels, which either do it or say what to ask of the explorer.
    fn perform_action(&mut self, action: Action) {
        if let Some(request) = self.ui.handle_action(action, &self.explorer.status()) {
            self.explorer.handle_request(request);
        }
    }

    fn copy_link_to_view(&mut self) {
        let mut notice = platform::copy_link(&self.egui.context, self.explorer.link());
        if self.explorer.visit().is_city_changed() {
            notice += " A link holds none of your changes to the city; a save does.";
        }
        self.explorer.notices.push(notice);
    }
}

/// Opens the sound device, or adds a warning that there is none.
fn open_speaker(warnings: &mut Vec<String>) -> Option<Speaker> {
    match Speaker::open() {
        Ok(speaker) => Some(speaker),
        Err(error) => {
            warnings.push(format!(
                "No sound device was found, so the city is silent ({error})."
            ));
            None
        }
    }
}

/// Without the `gamepad` feature, Linux has no gamepads.
#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
impl ExplorerWindow {
    /// Returns false, since no gamepad is connected.
    pub fn poll_gamepad_buttons(&mut self) -> bool {
        false
    }

    pub fn read_gamepad_sticks(&mut self, _step_s: f32) {}
}
