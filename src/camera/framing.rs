//! Setting a rig up so that it shows what was asked for.

use super::rig::LEVEL_VIEW_FOCUS_M;
use super::{Camera, Mode, Rig};
use crate::city::{
    Candidate, City, Destination, Place, PlaceKind, Pose, Raycaster, ViewTarget, cheapest_choice,
};
use crate::world::World;
use glam::Vec3;

/// The iso view turns only if that uncovers about a third of a building, or what little can be
/// seen of it.
const ISO_TURN_COST: f32 = 0.6;
/// An orbit draws back from a building to at least this many times its height.
const MIN_DISTANCE_PER_HEIGHT: f32 = 1.5;
/// A place on the ground is circled at this distance.
const STREET_ORBIT_DISTANCE_M: f32 = 220.0;
/// The iso view's lines of sight are followed from this far off, which is over every roof.
const ISO_SIGHT_DISTANCE_M: f32 = 1500.0;
/// Cameras that are nearer than this count as the same, since a link rounds positions to the
/// centimetre.
const SAME_POSITION_M: f32 = 0.1;
/// How often the pitch is corrected for a chase camera's own tilt, which depends on it.
const PITCH_ITERATIONS: u32 = 6;

impl Rig {
    /// Makes the orbit circle a place, from its own viewpoint unless something hides it from there.
    pub fn orbit_place(&mut self, city: &City, place: &Place) {
        let pitch = Self::resting_pitch(Mode::Orbit);
        let destination = Destination::from_the_air(city, place, pitch, STREET_ORBIT_DISTANCE_M);
        let view = destination.clearest_aerial_view(city);
        let target = destination.target(city);
        let middle = target.map_or(place.position, |target| target.centre());
        self.span_m = place.span_m;
        self.set_orbit(view, view.position.distance(middle));
    }

    /// Draws the orbit back from a building at its focus, and turns it or makes it steeper if the
    /// focus is hidden.
    pub fn uncover_focus(&mut self, city: &City) {
        if let ViewTarget::Building(building) = ViewTarget::at(city, self.focus) {
            self.distance_m = self
                .distance_m
                .max(MIN_DISTANCE_PER_HEIGHT * building.peak_height_m());
        }
        let destination = Destination::looking_down_on(self.focus, self.aim(), self.distance_m);
        let view = destination.clearest_aerial_view(city);
        if view != destination.view {
            let target = destination.target(city);
            let middle = target.map_or(self.focus, |target| target.centre());
            self.set_orbit(view, view.position.distance(middle));
        }
    }

    /// Puts the orbit's camera at `view`, circling the point `distance_m` ahead of it.
    fn set_orbit(&mut self, view: Pose, distance_m: f32) {
        self.yaw = view.yaw;
        self.pitch = view.pitch;
        self.distance_m = distance_m;
        self.focus = view.position + view.forward() * distance_m;
    }

    /// Turns the iso view to another side, if a place is a building, a station or a square that
    /// towers hide from this one. The pixel picture shows so little that it does so for any place.
    pub fn turn_iso_to_reveal(&mut self, city: &City, place: &Place) {
        const SURROUNDINGS_M: f32 = 25.0;
        let targets = match (city.building_of_place(place), place.kind) {
            (Some(building), _) => vec![ViewTarget::Building(building)],
            (None, _) if self.pixel_zoom.is_some() => {
                [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y]
                    .map(|offset| ViewTarget::Point(place.position + offset * SURROUNDINGS_M))
                    .into()
            }
            (None, PlaceKind::Station | PlaceKind::Square) => {
                vec![ViewTarget::Point(place.position)]
            }
            (None, _) => return,
        };
        let azimuths = (0..4).map(|quarter_turns: u8| Candidate {
            choice: (self.azimuth + quarter_turns) % 4,
            cost: if quarter_turns == 0 {
                0.0
            } else {
                ISO_TURN_COST
            },
        });
        let occlusion_cost = |&azimuth: &u8, cost_limit: f32| {
            let costs = targets.iter().map(|target| {
                let aim = Camera::iso(target.centre(), azimuth, self.span_m).pose;
                let from_afar = Pose {
                    position: aim.position - aim.forward() * ISO_SIGHT_DISTANCE_M,
                    ..aim
                };
                target.visibility_cost(
                    &Raycaster::new(city, &[]),
                    from_afar,
                    cost_limit * targets.len() as f32,
                )
            });
            costs.sum::<f32>() / targets.len() as f32
        };
        self.azimuth = cheapest_choice(azimuths, occlusion_cost).unwrap_or(self.azimuth);
    }

    /// Brings the camera back to the pose that a link recorded. `focus` is what the orbit or the
    /// iso view looked at.
    pub fn restore_view(&mut self, world: &World, pose: Pose, focus: Vec3) {
        match self.mode {
            Mode::Iso => self.focus = focus,
            Mode::Orbit => self.restore_orbit(world, pose, focus),
            Mode::Walk | Mode::Drive | Mode::Bike | Mode::Heli => {
                for _ in 0..PITCH_ITERATIONS {
                    self.pitch += pose.pitch - self.camera(world, 0.0).pose.pitch;
                }
            }
        }
    }

    /// Tries some foci and distances, and keeps the first that puts the camera at `pose`.
    fn restore_orbit(&mut self, world: &World, pose: Pose, focus: Vec3) {
        let around_focus = |distance_m: f32| Self {
            focus,
            distance_m,
            ..*self
        };
        let around_point_ahead = |distance_m: f32| Self {
            focus: pose.position + pose.forward() * distance_m,
            distance_m,
            ..*self
        };
        let direct_m = focus.distance(pose.position).max(1.0);
        // A camera that was lifted over a roof has kept only its distance over the ground.
        let over_ground_m = (focus - pose.position).truncate().length();
        let before_lift_m = over_ground_m / pose.forward().truncate().length().max(0.01);
        let fallback = around_point_ahead(LEVEL_VIEW_FOCUS_M);
        let candidates = [
            around_focus(direct_m),
            around_focus(before_lift_m),
            // A photo's focus is made up, and may lie under the sea or behind a wall.
            around_point_ahead(direct_m),
        ];
        let reaches_pose = |rig: &Self| {
            let position = rig.camera(world, 0.0).pose.position;
            position.distance(pose.position) < SAME_POSITION_M
        };
        *self = candidates
            .into_iter()
            .find(reaches_pose)
            .unwrap_or(fallback);
    }
}
