//! What the explorer does in each frame, before it is drawn.

use super::camera_controller::SteeringFrame;
use super::{Explorer, MAX_CAMERA_STEP_S};
use crate::base::id::ThingId;
use crate::player::Controls;
use crate::ui::Settings;
use crate::world::Command;
use glam::{Vec2, Vec3};

impl Explorer {
    /// Applies the input of a frame of `frame_s` to the camera and the world, and runs the world
    /// on. `window_size` is in points.
    pub fn update(&mut self, frame_s: f64, window_size: Vec2, settings: &Settings) {
        self.poll_background_work(settings);

        let camera_step_s = frame_s.min(MAX_CAMERA_STEP_S) as f32;
        let frame = SteeringFrame {
            input: &self.input,
            settings,
            window_size,
            point_under_cursor: self.picker.hit.point,
            step_s: camera_step_s,
        };
        let controls = self.camera_controller.steer(self.world.city(), &frame);
        if self.is_world_running() {
            self.run_world(controls, frame_s);
        }
        self.update_workbench(window_size.x / window_size.y, settings);
        self.autosave_if_due(frame_s, settings);

        let followed_player = self
            .world
            .avatar(self.step_lag())
            .filter(|_| self.camera_controller.follows_player());
        let is_live = self.is_world_running() && !self.world.is_replaying();
        if is_live && let Some(avatar) = &followed_player {
            let carrier_yaw = self
                .world
                .player()
                .and_then(|player| player.carrier_heading_rad(self.step_lag()));
            self.camera_controller
                .rig
                .follow_vehicle_heading(avatar, carrier_yaw, camera_step_s);
        }
        let step_lag = self.step_lag();
        if let Some(vanished) = self.camera_controller.track(&self.world, step_lag) {
            self.select_building_entered_by(vanished);
        }

        let player_position = followed_player.map(|avatar| avatar.position);
        self.picker.track_cursor_rest(&self.input, frame_s);
        self.picker.refresh_selection(&self.world, player_position);
        self.refresh_overlay();
    }

    /// Takes in the results of the background jobs that have ended.
    fn poll_background_work(&mut self, settings: &Settings) {
        if let Some(thumbnail) = self.thumbnail_job.poll() {
            self.thumbnail = Some(thumbnail);
        }
        self.notices.extend(self.photo_job.poll());
        self.notices.extend(self.saves.poll());
        self.poll_export();
        self.poll_file_dialog();
        match self.world_job.poll() {
            Some(Ok(new_world)) => self.switch_world(new_world, settings),
            Some(Err(error)) => self.notices.push(format!("{error:#}.")),
            None => {}
        }
    }

    /// Whether the user is steering the player, which ends a replay's or a script's control.
    fn is_user_steering(&self) -> bool {
        let is_moving = self.input.movement_axes() != Vec3::ZERO;
        let interrupts_script =
            self.world.is_controlled_by_script() && self.input.turn != Vec2::ZERO;
        let can_steer = self.camera_controller.follows_player() && !self.is_fast_forwarding();
        can_steer && (is_moving || interrupts_script)
    }

    /// Gives the user's controls to the player, unless a replay or a script has them, and runs the
    /// world on by a frame.
    fn run_world(&mut self, controls: Controls, frame_s: f64) {
        let is_user_steering = self.is_user_steering();
        let is_automated = self.world.is_replaying() || self.world.is_controlled_by_script();
        if is_user_steering || !is_automated {
            self.world.apply(Command::Steer(controls));
            if self.camera_controller.follows_player() {
                let gaze = self.camera_controller.rig.gaze();
                self.world.apply(Command::Look(gaze));
            }
        }
        let was_replaying = self.world.is_replaying();
        self.timeline.run_frame(&mut self.world, frame_s);
        if was_replaying {
            self.camera_controller.match_recorded_view(&self.world);
        }
        if is_user_steering {
            self.saves.visit.note_movement();
        }
    }

    /// Opens the dossier of the building that a tracked person has gone into, if there is one.
    fn select_building_entered_by(&mut self, person: ThingId) {
        let building_id = self.world.building_containing(person);
        if let Some(building) = building_id.and_then(|id| self.world.subject(id)) {
            self.notices
                .push(format!("They have gone into {}.", building.title));
            self.picker.selected = Some(building);
            self.picker.is_dossier_open = true;
        }
    }
}
