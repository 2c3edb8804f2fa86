//! Replacing the explorer's world with a new city or with an opened save.

use super::Explorer;
use super::camera_controller::CameraController;
use super::check_run::CheckRun;
use super::picker::Picker;
use super::timeline::Timeline;
use crate::app::options::link::Link;
use crate::app::options::{ViewOptions, viewpoint};
use crate::camera::{Mode, Rig};
use crate::ui::Settings;
use crate::world::World;

/// A world that has been built or opened in the background.
pub struct NewWorld {
    pub world: World,
    /// None for a newly built city.
    pub save: Option<OpenedSave>,
    /// Whether the user is to be its mayor at once.
    pub starts_game: bool,
}

pub struct OpenedSave {
    pub name: String,
    /// The link to what was being looked at when it was saved.
    pub view_link: String,
}

/// The view that a save was left in.
fn saved_view(save: &OpenedSave) -> ViewOptions {
    let mut view = ViewOptions {
        keeps_existing_player: true,
        ..ViewOptions::default()
    };
    // A view that cannot be read is no reason to refuse the save.
    let (link, _errors) = Link::parse_leniently(&save.view_link);
    view.fill_from_save(&link);
    view
}

/// The first view of a new city, with the mode and the field of view of the old one's rig.
fn first_view_like(old_rig: &Rig) -> ViewOptions {
    ViewOptions {
        fov: Some(old_rig.fov.to_degrees()),
        mode: Some(old_rig.mode),
        at: (old_rig.mode == Mode::Orbit).then(|| "overview".into()),
        ..ViewOptions::default()
    }
}

impl Explorer {
    /// Ends the visit to the present world and begins one to the new world. If the new one's view
    /// cannot be set up, it only adds a notice.
    pub(super) fn switch_world(&mut self, new_world: NewWorld, settings: &Settings) {
        let NewWorld {
            mut world,
            save,
            starts_game,
        } = new_world;
        let old_rig = self.camera_controller.rig;
        let view = match &save {
            Some(save) => saved_view(save),
            None => first_view_like(&old_rig),
        };
        let mut rig = match viewpoint::set_up_view(&mut world, &view) {
            Ok(rig) => rig,
            Err(error) => {
                self.notices
                    .push(format!("Its view cannot be found: {error}."));
                return;
            }
        };
        let layer = if let Some(save) = &save {
            self.saves.protect_from_autosave(&save.name);
            view.overlay
        } else {
            rig.first_person_by_travel = old_rig.first_person_by_travel;
            rig.pixel_zoom = old_rig.pixel_zoom;
            self.overlay_layer()
        };

        self.save_before_leaving(settings);
        self.saves.visit.begin(&world, save.map(|save| save.name));
        self.world = world;
        self.camera_controller = CameraController::new(rig);
        self.picker = Picker::default();
        self.check_run = CheckRun::default();
        let was_paused = self.timeline.is_paused;
        self.timeline = Timeline::starting_at(&self.world);
        self.timeline.is_paused = was_paused;
        self.set_overlay(layer);
        self.workbench = self.workbench.for_another_world();
        if starts_game {
            self.take_office(self.world.city().recipe().choices.difficulty);
        }
        self.resume_any_game();
    }
}
