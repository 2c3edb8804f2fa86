//! What the explorer does when a panel or a key asks.

use super::Explorer;
use super::check_run::CheckRun;
use super::export_job::ExportJob;
use super::governor::QualityGovernor;
use super::switch_world::NewWorld;
use crate::app::platform::Background;
use crate::base::job::Progress;
use crate::camera::Mode;
use crate::chart::{Basemap, ChartViewport};
use crate::edit::Edit;
use crate::export::ExportOrder;
use crate::generate;
use crate::recipe::Recipe;
use crate::ui::{
    Action, MODE_ACTIONS, PhotoSettings, RecipePreview, Request, THUMBNAIL_SIZE_PT, TimeRequest,
};
use crate::world::{Command, Save, World};
use anyhow::Context;

/// A thumbnail shows this much around what is built.
const THUMBNAIL_MARGIN_M: f32 = 200.0;
const THUMBNAIL_PIXELS_PER_POINT: f32 = 2.0;

impl Explorer {
    /// Does what a panel, a key or a button asks. Long work is started in the background.
    pub fn handle_request(&mut self, request: Request) {
        let controller = &mut self.camera_controller;
        match request {
            Request::Command(command) => self.apply_command(command),
            Request::Act(action) => self.perform_keeping_photo_mode(action),
            Request::GoTo(place) => controller.go_to_place(&mut self.world, place),
            Request::GoToSpot(spot) => controller.go_to_spot(&mut self.world, spot),
            Request::Follow(target) => {
                controller.set_tracked(&mut self.world, target);
                if let Some(subject) = target.and_then(|id| self.world.subject(id)) {
                    self.picker.selected = Some(subject);
                }
            }
            Request::Time(request) => self.handle_time_request(request),
            Request::Saves(request) => self.handle_save_request(request),
            Request::SetQuality(None) => self.governor = Some(QualityGovernor::default()),
            Request::SetQuality(Some(quality)) => self.fix_quality(quality),
            Request::Build(recipe) => self.start_building(recipe, false),
            Request::Mayor(request) => self.handle_mayor_request(request),
            Request::Thumbnail(_) if self.thumbnail_job.is_running() => {}
            Request::Thumbnail(recipe) => {
                self.thumbnail_job = Background::start(|progress| draw_thumbnail(recipe, progress))
            }
            Request::RunChecks => {
                self.check_run =
                    CheckRun::start(self.world.shared_city().clone(), self.world.game().cloned())
            }
            Request::SetLayer(layer) => self.set_overlay(layer),
            Request::SetPhotoSettings(settings) => {
                if let Some(photo) = &mut controller.photo_mode {
                    photo.settings = settings;
                }
            }
            Request::SetPixelZoom(zoom) => {
                controller.set_pixel_zoom(self.world.city(), zoom, controller.rig.focus)
            }
            Request::Photograph(long_side_px) => self.schedule_photo(long_side_px),
            Request::StartExport(order) => self.start_export(order),
            Request::CancelExport => {
                if let Some(export_job) = self.export_job.take() {
                    export_job.cancel();
                }
            }
            Request::Dismiss if self.workbench.step_back() => {}
            Request::Dismiss => {
                self.picker.clear_selection();
                controller.tracked = None;
            }
            // The window handles these, since it has the clipboard.
            Request::CopyLink | Request::CopyLinkTo(_) => {}
        }
    }

    /// Applies a command to the world, and notes whether there is then something new to save.
    fn apply_command(&mut self, command: Command) {
        if command.changes_the_city() {
            self.saves.visit.note_change();
        }
        self.world.apply(command);
    }

    /// Builds another city in the background, to start at the present one's time and weather.
    pub(super) fn start_building(&mut self, mut recipe: Recipe, starts_game: bool) {
        recipe.start = self.world.simulation().moment();
        self.world_job = Background::start(|progress| async move {
            let world = World::build(&recipe, progress)
                .await
                .context("That city cannot be built")?;
            Ok(NewWorld {
                world,
                save: None,
                starts_game,
            })
        });
    }

    /// Starts an export from a save of the present world.
    fn start_export(&mut self, order: ExportOrder) {
        let view_link = if order.needs_view() {
            self.link()
        } else {
            String::new()
        };
        self.export_job = Some(ExportJob::start(
            order,
            Save::capture(&self.world, view_link),
        ));
    }

    /// Changes the world's speed, moves it through time, or ends a replay.
    fn handle_time_request(&mut self, request: TimeRequest) {
        match request {
            TimeRequest::Speed(speed) => self.timeline.pacer.set_speed(speed),
            TimeRequest::FastForward { second } => {
                self.timeline.fast_forward_to(&self.world, second)
            }
            TimeRequest::SeekToStep(step) => self.seek_to_step(step),
            TimeRequest::Halt => self.timeline.stop_fast_forward(&self.world),
            TimeRequest::TakeOver => {
                // Any command from the user ends a replay.
                let gaze = self.camera_controller.rig.gaze();
                self.world.apply(Command::Look(gaze));
            }
        }
    }

    /// Rewinds or fast-forwards to a recorded step, and looks as the player did.
    fn seek_to_step(&mut self, step: u64) {
        if step <= self.timeline.pace(&self.world).earliest_step {
            self.notices.push(
                "Back at the moment when this was opened, which is as far as a rewind goes.".into(),
            );
        }
        if self.world.has_city_changes() {
            self.saves.visit.note_change();
        }
        self.timeline.seek_to_step(&mut self.world, step);
        self.camera_controller.match_recorded_view(&self.world);
    }

    /// Performs an action. If that ends photo mode as a side effect, as a change of mode does,
    /// photo mode begins again at the new view with the same exposure.
    fn perform_keeping_photo_mode(&mut self, action: Action) {
        let photo_before = self.camera_controller.photo_mode;
        self.perform_action(action);

        let step_lag = self.step_lag();
        let controller = &mut self.camera_controller;
        let is_off_unasked = controller.photo_mode.is_none() && action != Action::Photo;
        if is_off_unasked && let Some(before) = photo_before {
            controller.flight = None;
            controller.toggle_photo_mode(&self.world, step_lag);
            if let Some(photo) = &mut controller.photo_mode {
                photo.settings = PhotoSettings {
                    fov_deg: photo.settings.fov_deg,
                    ..before.settings
                };
            }
        }
    }

    /// Does what an action's key does once when it is pressed. Movement is read from the input.
    fn perform_action(&mut self, action: Action) {
        let step_lag = self.step_lag();
        let controller = &mut self.camera_controller;
        let world = &mut self.world;
        let is_reversed = self.input.is_held(Action::Hurry);
        match action {
            Action::Pixel => controller.toggle_pixel_style(world),
            Action::Camera if controller.rig.mode == Mode::Iso => controller.rig.cuts_away ^= true,
            Action::Camera => controller
                .rig
                .set_first_person_view(!controller.rig.is_first_person_view()),
            Action::Tour => controller.start_tour(world),
            Action::Recover if controller.rig.mode == Mode::Iso => {
                let quarter_turns = if is_reversed { 3 } else { 1 };
                controller.rotate_iso_view(world, quarter_turns)
            }
            Action::Recover if controller.follows_player() => controller.recover_player(world),
            Action::Overlay => self.cycle_overlay(),
            Action::Next => self.picker.pending_tab_steps += if is_reversed { -1 } else { 1 },
            Action::Open if self.workbench.has_tool() => {
                self.input.tool.is_pressed = true;
                self.input.tool.is_released = true;
            }
            Action::Build => self.toggle_workbench(),
            Action::PreviousTool if self.workbench.is_open => self.workbench.cycle_tool(-1),
            Action::NextTool if self.workbench.is_open => self.workbench.cycle_tool(1),
            Action::Undo | Action::Redo if self.workbench.is_open => {
                self.workbench.end_stroke();
                self.make_edit(if action == Action::Undo {
                    Edit::Undo
                } else {
                    Edit::Redo
                });
            }
            Action::Open => self.picker.is_dossier_open = !self.picker.is_dossier_open,
            Action::Photo => controller.toggle_photo_mode(world, step_lag),
            Action::Pause => self.timeline.is_paused = !self.timeline.is_paused,
            _ => {
                for (mode_action, mode) in MODE_ACTIONS {
                    if mode_action == action {
                        controller.change_mode(world, mode);
                    }
                }
            }
        }
    }
}

/// Generates a sketch of a recipe's city and draws a small chart of it, which is returned with the
/// recipe.
async fn draw_thumbnail(recipe: Recipe, progress: Progress) -> RecipePreview {
    let sketch = generate::generate_preview(&recipe, progress.clone()).await;
    let chart = Basemap::new(sketch.into());
    let area = chart.city.terrain.built_bounds.grown(THUMBNAIL_MARGIN_M);
    let viewport = ChartViewport::fitting(area, THUMBNAIL_SIZE_PT * THUMBNAIL_PIXELS_PER_POINT);
    let picture = chart.render(&viewport, 1.0, None, &progress).await;
    RecipePreview { recipe, picture }
}
