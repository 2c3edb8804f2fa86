//! Setting a rig up so that it shows what was asked for.

use super::rig::LEVEL_ORBIT_M;
use super::{Camera, Mode, Rig};
use crate::city::{Candidate, City, Destination, Place, PlaceKind, Pose, Sight, Target, cheapest};
use crate::world::World;
use glam::Vec3;

/// The iso view turns only if that uncovers about a third of a building, or what little can be seen of it.
const QUARTER_TURN_COST: f32 = 0.6;
/// An orbit draws back from a building to at least so many times its height.
const LEAST_HEIGHTS_AWAY: f32 = 1.5;
/// A place on the ground is circled at this distance.
const OVER_A_STREET_M: f32 = 220.0;
/// The iso view's lines of sight are followed from this far off, which is over every roof.
const ISO_DISTANCE_M: f32 = 1500.0;
/// A link rounds positions to the centimetre.
const SAME_SPOT_M: f32 = 0.1;
/// How often the pitch is corrected for a chase camera's own tip, which depends on it.
const PITCH_ROUNDS: u32 = 6;

impl Rig {
    /// Circling a place, from its own viewpoint unless something hides it from there.
    pub fn orbit_place(&mut self, city: &City, place: &Place) {
        let destination = Destination::from_the_air(
            city,
            place,
            Self::resting_pitch(Mode::Orbit),
            OVER_A_STREET_M,
        );
        let view = destination.clearest_aerial_view(city);
        let middle = destination
            .target(city)
            .map_or(place.position, |target| target.middle());
        self.span_m = place.span_m;
        self.orbit_from(view, view.position.distance(middle));
    }

    /// Turns an orbit or makes it steeper, if its focus is hidden.
    pub fn uncover_focus(&mut self, city: &City) {
        if let Target::Building(building) = Target::at(city, self.focus) {
            self.distance_m = self.distance_m.max(LEAST_HEIGHTS_AWAY * building.peak_m());
        }
        let destination = Destination::looking_down_on(self.focus, self.aim(), self.distance_m);
        let view = destination.clearest_aerial_view(city);
        if view != destination.view {
            let middle = destination
                .target(city)
                .map_or(self.focus, |target| target.middle());
            self.orbit_from(view, view.position.distance(middle));
        }
    }

    fn orbit_from(&mut self, view: Pose, distance_m: f32) {
        self.yaw = view.yaw;
        self.pitch = view.pitch;
        self.distance_m = distance_m;
        self.focus = view.position + view.forward() * distance_m;
    }

    /// Turns the iso view, if a place is a building, a station or a square that towers hide from this side.
    pub fn turn_iso_to(&mut self, city: &City, place: &Place) {
        let spot = matches!(place.kind, PlaceKind::Station | PlaceKind::Square)
            .then_some(Target::Spot(place.position));
        let Some(target) = city.building_of(place).map(Target::Building).or(spot) else {
            return;
        };
        let sides = (0..4).map(|quarters: u8| Candidate {
            choice: (self.azimuth + quarters) % 4,
            cost: if quarters == 0 {
                0.0
            } else {
                QUARTER_TURN_COST
            },
        });
        let hidden_cost = |&azimuth: &u8, enough: f32| {
            let aim = Camera::iso(target.middle(), azimuth, self.span_m).pose;
            let from_afar = Pose {
                position: aim.position - aim.forward() * ISO_DISTANCE_M,
                ..aim
            };
            target.hidden_cost(&Sight::new(city, &[]), from_afar, enough)
        };
        self.azimuth = cheapest(sides, hidden_cost).unwrap_or(self.azimuth);
    }

    /// Brings the camera back to the pose that a link recorded, with `focus` as what an orbit circled.
    pub fn reproduce(&mut self, world: &World, pose: Pose, focus: Vec3) {
        match self.mode {
            Mode::Iso => self.focus = focus,
            Mode::Orbit => self.reproduce_orbit(world, pose, focus),
            _ => {
                for _ in 0..PITCH_ROUNDS {
                    self.pitch += pose.pitch - self.camera(world, 0.0).pose.pitch;
                }
            }
        }
    }

    fn reproduce_orbit(&mut self, world: &World, pose: Pose, focus: Vec3) {
        let straight_m = focus.distance(pose.position).max(1.0);
        // A camera that was lifted over a roof has kept only its distance over the ground.
        let lifted_m = (focus - pose.position).truncate().length()
            / pose.forward().truncate().length().max(0.01);
        let on_focus = [straight_m, lifted_m].map(|distance_m| Self {
            focus,
            distance_m,
            ..*self
        });
        // A photo's focus is made up, and may lie under the sea or behind a wall.
        let on_line = [straight_m, LEVEL_ORBIT_M].map(|distance_m| Self {
            focus: pose.position + pose.forward() * distance_m,
            distance_m,
            ..*self
        });
        let is_same =
            |rig: &Self| rig.camera(world, 0.0).pose.position.distance(pose.position) < SAME_SPOT_M;
        *self = on_focus
            .into_iter()
            .chain(on_line)
            .find(is_same)
            .unwrap_or(on_line[1]);
    }
}
