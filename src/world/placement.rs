//! The commands that put the player somewhere.

use super::{Command, MRAD_PER_RAD, World};
use crate::city::{City, Destination, EYE_HEIGHT_M, Place, Pose};
use crate::player::{Arrival, Avatar, Controls, Player, Travel};
use glam::{Vec2, Vec3};

/// A helicopter looks down on a place on the ground at this pitch, and from this far.
const HOVER_PITCH_RAD: f32 = -0.3;
const HOVER_DISTANCE_M: f32 = 100.0;
/// Someone who takes to their feet this near to their car or bicycle has got off it.
const MAX_DISMOUNT_M: f32 = 25.0;

impl Command {
    /// Returns the command that takes the player to see a place.
    pub fn visit(city: &City, place: &Place, travel: Travel) -> Self {
        let Destination {
            view,
            target_point: target,
        } = match travel {
            Travel::Walk | Travel::Cycle => Destination::on_foot(city, place),
            Travel::Drive => Destination::by_car(city, place),
            Travel::Fly => {
                Destination::from_the_air(city, place, HOVER_PITCH_RAD, HOVER_DISTANCE_M)
            }
        };
        Self::Visit {
            travel,
            view,
            target,
        }
    }

    /// Returns how the player travels afterwards, if the command puts them somewhere.
    pub(super) fn travel(&self) -> Option<Travel> {
        match *self {
            Self::Enter { travel, .. }
            | Self::Visit { travel, .. }
            | Self::PlaceExactly { travel, .. } => Some(travel),
            Self::Tour { .. } => Some(Travel::Fly),
            _ => None,
        }
    }

    /// Whether the command puts the player somewhere, and creates them if there is none.
    pub(super) fn places_player(&self) -> bool {
        self.travel().is_some()
    }
}

impl World {
    /// Puts the player at the safe spot nearest to an eye position.
    pub(super) fn place_player_near(&mut self, travel: Travel, mut eye: Pose) {
        let ridden = self.current_avatar().filter(|avatar| {
            travel == Travel::Walk
                && matches!(avatar.travel, Travel::Drive | Travel::Cycle)
                && avatar.position.distance(eye.position) < MAX_DISMOUNT_M
        });
        let left = ridden.map(|ridden| self.leave_vehicle(ridden));
        if let Some(left) = left {
            eye.position = left.position + Vec3::Z * EYE_HEIGHT_M;
        }
        let mut player = match &self.player {
            Some(player) => player.with_travel(&self.city, &self.simulation, travel, eye),
            None => {
                let arrival = Arrival::near_eye(&self.city, &self.simulation, travel, eye);
                Player::from_arrival(&self.city, arrival)
            }
        };
        player.left_vehicles.extend(left);
        self.set_player_looking_ahead(player);
    }

    /// Puts the player's car or bicycle where it is in nobody's way, and returns it there: a car in
    /// a free place at the kerb, and a bicycle by the sidewalk. Off the roads, they stay put.
    fn leave_vehicle(&mut self, ridden: Avatar) -> Avatar {
        let city = &self.city;
        let is_in_road = city.is_roadway(ridden.position);
        let place = match ridden.travel {
            Travel::Drive => {
                let traffic = &mut self.simulation.traffic;
                traffic.free_players_place();
                let parked = is_in_road
                    .then(|| traffic.park_players_car(city, ridden.position.truncate()))
                    .flatten();
                parked
                    .map(|parked| parked.pose(&city.network))
                    .map(|pose| (pose.position, pose.heading))
            }
            _ => city
                .walk_like(ridden.position, Vec2::ZERO, false, MAX_DISMOUNT_M)
                .filter(|_| is_in_road)
                .map(|(walk, on_walk)| {
                    let walk = &city.walks.walks[walk];
                    let (from, to) = city.walks.end_positions(walk);
                    let at_edge = on_walk
                        .move_towards(ridden.position.with_z(on_walk.z), city.walks.room_m(walk));
                    (at_edge, (to - from).truncate())
                }),
        };
        let (position, yaw_rad) = place
            .map_or((ridden.position, ridden.yaw()), |(position, heading)| {
                (position, heading.to_angle())
            });
        Avatar::at_rest(ridden.travel, position, yaw_rad)
    }

    /// Puts the player at a safe spot from which they see a destination.
    pub(super) fn place_player_in_view_of(&mut self, travel: Travel, destination: Destination) {
        let arrival = Arrival::at_destination(&self.city, &self.simulation, travel, destination);
        let player = Player::from_arrival(&self.city, arrival);
        self.set_player(player, arrival.eye_pose());
    }

    /// Puts the player right under an eye position, or at the nearest safe spot if their body does
    /// not fit there.
    pub(super) fn place_player_exactly(&mut self, travel: Travel, eye: Pose, heading_rad: f32) {
        if travel == Travel::Walk
            && let Some(passenger) =
                Player::try_aboard(&self.city, &self.simulation, eye.position, heading_rad)
        {
            return self.set_player(passenger, eye);
        }
        let Some(player) = Player::try_under_eye(&self.city, travel, eye.position, heading_rad)
        else {
            self.place_player_near(travel, eye);
            return;
        };
        // The streets were filled without the player, so vehicles may be where they or their chase
        // camera are.
        for area in [player.footprint(), player.boom_footprint(eye)] {
            self.simulation.traffic.make_room(&self.city, &area);
        }
        self.set_player(player, eye);
    }

    /// Puts the player in the helicopter, which joins the tour near a point.
    pub(super) fn place_player_on_tour(&mut self, near: Vec3) {
        self.set_player_looking_ahead(Player::on_tour(&self.city, near));
    }

    /// Sets the player, if there is one, upright on the nearest sidewalk or lane.
    pub(super) fn recover_player(&mut self) {
        if let Some(player) = &self.player {
            let recovered = player.recovered(&self.city, &self.simulation);
            self.set_player_looking_ahead(recovered);
        }
    }

    /// Replaces the player, and points the view the way that their body faces.
    fn set_player_looking_ahead(&mut self, player: Player) {
        let avatar = player.avatar(0.0);
        let view = Pose {
            position: avatar.eye_position(self.city.network.side),
            yaw: avatar.yaw(),
            pitch: avatar.travel.camera_boom().resting_pitch_rad,
        };
        self.set_player(player, view);
    }

    /// Replaces the player, and takes the yaw and the pitch of their view from `view`.
    fn set_player(&mut self, mut player: Player, view: Pose) {
        // They have one vehicle of each kind, so the one that they ride is left nowhere.
        let travel = player.avatar(0.0).travel;
        for earlier in self.player.iter().flat_map(|former| &former.left_vehicles) {
            if earlier.travel != travel
                && player
                    .left_vehicles
                    .iter()
                    .all(|left| left.travel != earlier.travel)
            {
                player.left_vehicles.push(*earlier);
            }
        }
        // In a jam there is no gap to be found for a car, so one is made.
        if travel == Travel::Drive {
            self.simulation.traffic.free_players_place();
            let area = player.footprint();
            self.simulation.traffic.make_room(&self.city, &area);
        }
        // Controls that are being held keep their heading.
        if self.controls.is_idle() {
            self.controls.yaw = Controls::quantise_yaw(view.yaw);
        }
        self.gaze.pitch_mrad = (MRAD_PER_RAD * view.pitch).round() as i16;
        self.player = Some(player);
    }
}
