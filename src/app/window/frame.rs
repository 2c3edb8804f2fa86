//! One frame of the window, from its input to its picture.

use super::explorer_window::{ExplorerWindow, SETTLING_FRAMES};
use super::mouse::PointerState;
use super::report::frame_report;
use crate::app::explorer::MAX_CAMERA_STEP_S;
use crate::app::explorer::input::Input;
use crate::app::platform::{SurfaceSize, disk};
use anyhow::Result;
use glam::{UVec2, Vec2};
use web_time::{Duration, Instant};

/// The time that a frame may spend on chart tiles, for the minimap and for the open map.
const MINIMAP_TILE_BUDGET: Duration = Duration::from_millis(2);
const MAP_TILE_BUDGET: Duration = Duration::from_millis(10);
/// Mouse travel that piled up during a longer frame than this is dropped.
const STALL_S: f64 = 1.5;
/// The width of the outline around what is hovered or selected.
const OUTLINE_POINTS: f32 = 2.0;

impl ExplorerWindow {
    /// Takes in the input, lays out the panels, runs the world on, and draws and shows the picture.
    /// It does nothing while there is nothing to draw on.
    pub fn run_frame(&mut self) -> Result<()> {
        let surface = self.surface_size();
        let start = Instant::now();
        let frame_s = (start - self.last_frame_start).as_secs_f64();
        self.last_frame_start = start;
        if self.gpu.is_none() || !self.graphics.begin_frame(surface.pixels) {
            return Ok(());
        }

        let step_s = frame_s.min(MAX_CAMERA_STEP_S) as f32;
        self.process_queued_events();
        self.read_gamepad_sticks(step_s);
        let new_notices = self.update_ui_state(frame_s);
        self.run_panels(surface);
        let is_stick_pushed = self.explorer.input.stick != Vec2::ZERO;
        if frame_s > STALL_S {
            self.explorer.input.turn = Vec2::ZERO;
        }

        let map_input = self.divert_input_to_map(step_s);
        self.update_explorer(frame_s, surface.pixels);
        self.draw(surface.pixels, map_input);
        self.graphics.present()?;

        let cost = self.frame_cost(frame_s, start);
        if !self.is_map_open() {
            self.explorer.adapt_quality(cost.as_secs_f64());
        }
        let has_ui_work_left = self.make_chart_tiles(cost);
        if has_ui_work_left || is_stick_pushed || self.needs_another_frame() {
            self.frames_until_sleep = SETTLING_FRAMES;
        } else {
            self.frames_until_sleep = self.frames_until_sleep.saturating_sub(1);
        }
        if self.reports_frames {
            disk::print_line(&frame_report(self, &new_notices).to_string())?;
        }
        Ok(())
    }

    /// Gives the panels the keyboard's layout, the frame's time and the explorer's notices. Returns
    /// the notices that are new in this frame.
    fn update_ui_state(&mut self, frame_s: f64) -> Vec<String> {
        for legend in self.keyboard_layout_job.poll().unwrap_or_default() {
            self.ui.keyboard_layout.learn(&legend.code, &legend.text);
        }
        self.ui.record_frame_time(frame_s);
        for notice in self.explorer.notices.drain(..) {
            self.ui.notices.add(notice);
        }
        self.ui.notices.take_new()
    }

    /// Lays out the panels, does what they ask, and writes the settings if they have changed.
    fn run_panels(&mut self, surface: SurfaceSize) {
        let status = self.explorer.status();
        let is_captured = self.pointer == PointerState::Captured;
        let mut requests = Vec::new();
        self.egui.lay_out(self.graphics.window(), surface, |ui| {
            requests.extend(self.ui.show(ui, &status, is_captured))
        });
        for request in requests {
            self.handle_request(request);
        }
        // A slider that is being dragged would otherwise have them written in every frame.
        if !self.egui.context.egui_is_using_pointer()
            && let Err(error) = self.settings_file.write_if_changed(&self.ui.settings)
        {
            let notice = format!("The settings were not saved: {error:#}.");
            self.explorer.notices.push(notice);
        }
    }

    /// While the map is open, moves it by the keys and takes the input away from the explorer.
    /// Returns that input, to be given back once the explorer has been updated.
    fn divert_input_to_map(&mut self, step_s: f32) -> Option<Input> {
        let map = self.ui.map.as_mut()?;
        map.pan_and_zoom(self.explorer.input.movement_axes(), step_s);
        Some(std::mem::take(&mut self.explorer.input))
    }

    /// Runs the explorer on by a frame, and plays what is then heard.
    fn update_explorer(&mut self, frame_s: f64, size_px: UVec2) {
        let settings = &self.ui.settings;
        let size_points = size_px.as_vec2() / self.egui.context.pixels_per_point();
        self.explorer.update(frame_s, size_points, settings);
        if let Some(speaker) = &mut self.speaker {
            speaker.play(&self.explorer.soundscape(), &settings.sound);
        }
    }

    /// Draws the city and the panels, and ends the frame's input. With `map_input` the map covers
    /// the city, which is then not drawn, and the explorer gets that input back.
    fn draw(&mut self, size_px: UVec2, map_input: Option<Input>) {
        let scale_factor = self.graphics.window().scale_factor() as f32;
        let Some(gpu) = &mut self.gpu else {
            return;
        };
        gpu.renderer
            .prepare_frame(&mut self.explorer, size_px, scale_factor);
        if let Some(input) = map_input {
            self.explorer.input = input;
        } else {
            let outline_px = (OUTLINE_POINTS * self.egui.context.pixels_per_point()).round() as i32;
            let outline_px = (!self.ui.is_hidden).then_some(outline_px);
            gpu.renderer.draw(&mut self.explorer, size_px, outline_px);
        }
        self.explorer.input.end_frame();
        self.egui.paint(&mut gpu.egui_painter, size_px);
    }

    /// How long the frame that began at `start` took. A browser or Wayland draws after the frame
    /// has returned, so there only the time between frames tells, unless the user has capped that.
    fn frame_cost(&self, frame_s: f64, start: Instant) -> Duration {
        let is_uncapped = self.ui.settings.frame_cap == 0;
        if self.graphics.presents_asynchronously() && is_uncapped {
            Duration::from_secs_f64(frame_s.min(STALL_S))
        } else {
            start.elapsed()
        }
    }

    /// Makes chart tiles for a while, and returns whether the panels have more to do.
    fn make_chart_tiles(&mut self, frame_cost: Duration) -> bool {
        let budget = if self.is_map_open() {
            MAP_TILE_BUDGET
        } else {
            MINIMAP_TILE_BUDGET
        };
        // Where frames are slow anyway, tiles get a share of them.
        let deadline = Instant::now() + budget.max(frame_cost / 4);
        let has_time = || Instant::now() < deadline;
        self.ui.do_background_work(&self.egui.context, &has_time)
    }

    /// Whether the renderer, the explorer, an event or egui has something for the next frame.
    fn needs_another_frame(&self) -> bool {
        let is_renderer_busy = self.gpu.as_ref().is_some_and(|gpu| gpu.renderer.is_busy);
        is_renderer_busy
            || !self.explorer.is_idle(&self.ui.settings)
            || !self.queued_events.is_empty()
            || self.egui.context.has_requested_repaint()
    }
}
