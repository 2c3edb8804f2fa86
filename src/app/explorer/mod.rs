//! One running explorer: its world, its camera and its background work.

pub mod camera_controller;
mod check_run;
mod export_job;
pub mod governor;
pub mod input;
mod overlay;
pub mod photo;
pub mod picker;
pub mod pixel_view;
mod requests;
pub mod saves;
mod saving;
mod switch_world;
mod timeline;
mod update;
mod workbench;

use self::workbench::Workbench;
use super::options::ViewOptions;
use super::platform::Background;
use crate::audio::Soundscape;
use crate::camera::{Camera, Rig};
use crate::mesh::figure::Figure;
use crate::recipe::excerpt;
use crate::render::Quality;
use crate::ui::{Action, ExplorerStatus, RecipePreview, Selection, Settings};
use crate::world::World;
use anyhow::Result;
use camera_controller::CameraController;
use check_run::CheckRun;
use export_job::ExportJob;
use governor::QualityGovernor;
use input::Input;
use overlay::CachedTints;
use photo::PendingPhoto;
use picker::Picker;
use saves::SaveManager;
use std::sync::Arc;
use switch_world::NewWorld;
use timeline::Timeline;

pub use export_job::ExportActivity;

/// A frame that takes longer than this moves the camera only as far as one of this length.
pub const MAX_CAMERA_STEP_S: f64 = 0.25;

/// The state of the interactive program, apart from its window and what is on the graphics card.
pub struct Explorer {
    pub world: World,
    pub camera_controller: CameraController,
    pub picker: Picker,
    pub workbench: Workbench,
    pub input: Input,
    /// Messages that have not been shown to the user yet.
    pub notices: Vec<String>,
    /// Whether a finger was used more recently than a key.
    pub uses_touch: bool,
    pub figure: Arc<Figure>,
    pub quality: Quality,
    /// None once the user has chosen a quality.
    pub governor: Option<QualityGovernor>,
    /// The data overlay, if one is switched on.
    overlay: Option<CachedTints>,
    pub check_run: CheckRun,
    pub pending_photo: Option<PendingPhoto>,
    timeline: Timeline,
    saves: SaveManager,
    /// The latest preview of a recipe that is being edited.
    thumbnail: Option<RecipePreview>,
    /// Builds a city or opens a save.
    world_job: Background<Result<NewWorld>>,
    /// Gives the name of the file that the user picks, or None if they cancel.
    file_dialog: Background<Result<Option<String>>>,
    thumbnail_job: Background<RecipePreview>,
    /// Encodes and writes a photo, and gives the notice that says where it went.
    photo_job: Background<String>,
    export_job: Option<ExportJob>,
}

impl Explorer {
    /// `save_name` names the save that the world is from. `default_quality` is the one to start
    /// with if the view leaves the quality automatic.
    pub fn new(
        world: World,
        rig: Rig,
        view: &ViewOptions,
        save_name: Option<String>,
        default_quality: Quality,
    ) -> Self {
        let mut saves = SaveManager::default();
        saves.visit.begin(&world, save_name);
        let timeline = Timeline::starting_at(&world);
        let fixed_quality = view.fixed_quality();
        let mut explorer = Self {
            world,
            camera_controller: CameraController::new(rig),
            picker: Picker::default(),
            workbench: Workbench::default(),
            input: Input::default(),
            notices: Vec::new(),
            uses_touch: false,
            figure: view.figure(),
            quality: fixed_quality.unwrap_or(default_quality),
            governor: fixed_quality.is_none().then(QualityGovernor::default),
            overlay: None,
            check_run: CheckRun::default(),
            pending_photo: None,
            timeline,
            saves,
            thumbnail: None,
            world_job: Background::default(),
            file_dialog: Background::default(),
            thumbnail_job: Background::default(),
            photo_job: Background::default(),
            export_job: None,
        };
        explorer.set_overlay(view.overlay);
        explorer.resume_any_game();
        explorer
    }

    pub fn window_title(&self) -> String {
        window_title(&self.world)
    }

    /// How far the picture is behind the world's state, in steps (0 to 1), for interpolation.
    pub fn step_lag(&self) -> f32 {
        self.timeline.pacer.step_lag()
    }

    /// The camera to draw this frame with.
    pub fn camera(&self) -> Camera {
        self.camera_controller.camera(&self.world, self.step_lag())
    }

    /// The link that reopens the present city, moment and view.
    pub fn link(&self) -> String {
        self.camera_controller
            .link(&self.world, self.step_lag(), self.overlay_layer())
    }

    fn is_fast_forwarding(&self) -> bool {
        self.timeline.is_fast_forwarding(&self.world)
    }

    /// Whether the world's time passes. A fast-forward overrides a pause, but not photo mode.
    fn is_world_running(&self) -> bool {
        let is_held_by_pause = self.timeline.is_paused && !self.is_fast_forwarding();
        !is_held_by_pause && self.camera_controller.photo_mode.is_none()
    }

    /// Whether the next frame would be the same as the last, so that none need be drawn.
    pub fn is_idle(&self, settings: &Settings) -> bool {
        let is_moving = self.is_world_running()
            || !self.input.is_nothing_held()
            || self.camera_controller.flight.is_some();
        let awaits_autosave = settings.autosave && self.visit().quick_autosave_in_s().is_some();
        let has_work_due =
            awaits_autosave || self.pending_photo.is_some() || !self.notices.is_empty();
        !is_moving && !has_work_due && !self.has_background_work()
    }

    /// Whether some job is under way that needs frames to go on or to show its progress.
    fn has_background_work(&self) -> bool {
        let is_preparing_export = self
            .export_job
            .as_ref()
            .is_some_and(ExportJob::is_preparing);
        is_preparing_export
            || self.saves.is_busy()
            || self.check_run.fraction_done().is_some()
            || self.world_job.is_running()
            || self.file_dialog.is_running()
            || self.thumbnail_job.is_running()
            || self.photo_job.is_running()
    }

    /// Looks at the export that is under way, and adds a notice if it has ended.
    pub fn poll_export(&mut self) -> ExportActivity {
        let Some(export_job) = &mut self.export_job else {
            return ExportActivity::NoExport;
        };
        let fraction_before = export_job.fraction_done();
        match export_job.poll() {
            Some(notice) => {
                self.notices.push(notice);
                self.export_job = None;
                ExportActivity::Changed
            }
            None if export_job.fraction_done() != fraction_before => ExportActivity::Changed,
            None => ExportActivity::Unchanged,
        }
    }

    /// What is heard at the camera. That is only the tools, unless the world runs at its set speed.
    pub fn soundscape(&self) -> Soundscape {
        let is_honking =
            self.camera_controller.follows_player() && self.input.is_active(Action::Horn);
        let of_world = if self.is_world_running() && !self.is_fast_forwarding() {
            Soundscape::heard_from(&self.world, &self.camera(), is_honking)
        } else {
            Soundscape::default()
        };
        Soundscape {
            cue: if self.workbench.is_open {
                self.workbench.cue
            } else {
                of_world.cue
            },
            ..of_world
        }
    }

    /// The read-only view of the explorer that the panels are drawn from.
    pub fn status(&self) -> ExplorerStatus<'_> {
        let controller = &self.camera_controller;
        let picker = &self.picker;
        let focus = controller.focus(&self.world);
        let selected = picker.selected.as_ref();
        ExplorerStatus {
            world: &self.world,
            rig: &controller.rig,
            camera: self.camera(),
            focus,
            clicked_point: picker.clicked_point.unwrap_or(focus),
            quality: self.quality,
            is_quality_automatic: self.governor.is_some(),
            is_paused: self.timeline.is_paused,
            uses_touch: self.uses_touch,
            pace: self.timeline.pace(&self.world),
            save_list: &self.saves.list,
            photo_settings: controller.photo_mode.map(|photo| photo.settings),
            checks: &self.check_run.results,
            checks_progress: self.check_run.fraction_done(),
            build_progress: self.world_job.fraction_done(),
            export_progress: self.export_job.as_ref().map(ExportJob::fraction_done),
            thumbnail: self.thumbnail.as_ref(),
            tints: self.overlay_tints(),
            selection: selected.map(|subject| Selection {
                subject,
                is_dossier_open: picker.is_dossier_open,
            }),
            followed: controller.tracked,
            building: self.build_status(),
        }
    }

    /// Sets the quality, and stops adapting it to the frame rate.
    pub fn fix_quality(&mut self, quality: Quality) {
        self.quality = quality;
        self.governor = None;
    }

    /// Changes the quality if it is automatic and frames that take `frame_s` call for it.
    pub fn adapt_quality(&mut self, frame_s: f64) {
        // A world that is sped up takes time that the picture is not to blame for.
        let is_sped_up = self.timeline.pacer.speed() > 1.0 || self.is_fast_forwarding();
        // The pixel picture is the same at every quality.
        if !is_sped_up
            && self.camera_controller.pixel_block_px().is_none()
            && let Some(governor) = &mut self.governor
            && let Some(quality) = governor.record_frame(self.quality, frame_s)
        {
            self.quality = quality;
        }
    }
}

pub fn window_title(world: &World) -> String {
    format!("Isolario: {}", excerpt(world.city().recipe().seed()))
}

impl Drop for Explorer {
    /// Waits for a photo that is being saved, so that closing the window does not lose it.
    fn drop(&mut self) {
        if let Some(notice) = self.photo_job.wait() {
            eprintln!("{notice}");
        }
    }
}
