//! Small things that stand in the street.

use super::berths::HIGHWAY_LENGTH_M;
use super::districts::DistrictCharacter;
use super::vehicles::VehicleKind;
use super::{FurnitureKind, GardenKind, JunctionId, RoadId};
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::Installation;
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};
use serde::Serialize;
use std::f32::consts::TAU;

/// How far a street lamp's lantern hangs out from its post.
pub const LAMP_REACH_M: f32 = 2.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum PropKind {
    StreetLamp,
    /// A street lamp with a banner in its district's colour.
    BannerLamp(DistrictCharacter),
    ParkLamp,
    /// Its arm reaches over the road from the kerb on this side of the drivers.
    Signal {
        junction: JunctionId,
        phase: u8,
        side: TrafficSide,
    },
    /// It carries the names of the two roads.
    SignPost([RoadId; 2]),
    Tree,
    Conifer,
    Bench,
    Hydrant,
    Bin,
    BusStop,
    Fountain,
    Parasol,
    /// One leg of the elevated railway, with half of a cross beam.
    Trestle,
    /// Up to a station's platform; it climbs the way it faces.
    Stairs,
    BigWheel,
    Bollard,
    Container,
    Crane,
    Ship,
    Yacht,
    Launch,
    Parked(VehicleKind),
    /// It stands on the wall and faces the street.
    GarageDoor,
    /// A road from the back of a sidewalk into a tunnel.
    Highway,
    /// It faces the drivers whom it is for.
    TrafficSign(SignKind),
    /// A market's stall, which stays up.
    Stall,
    /// It faces the sidewalk, with its back to the kerb.
    Furniture(FurnitureKind),
    Garden(GardenKind),
    Installation(Installation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum SignKind {
    GiveWay,
    Stop,
    /// Its arrows run the way that traffic on this side circles.
    Roundabout(TrafficSide),
    DeadEnd,
}

impl SignKind {
    pub const ALL: [Self; 5] = [
        Self::GiveWay,
        Self::Stop,
        Self::Roundabout(TrafficSide::Right),
        Self::Roundabout(TrafficSide::Left),
        Self::DeadEnd,
    ];
}

/// What decides that a prop is there, and how high it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum PropFooting {
    /// It is derived from a road or a junction.
    Derived,
    /// It is in the plan, and rises and falls with the ground.
    Ground,
    /// It is in the plan, at a height of its own: afloat, stacked, or out in the country.
    Fixed,
}

/// A shipping container's length, width and height.
pub const CONTAINER_SIZE_M: Vec3 = Vec3::new(12.2, 2.44, 2.6);
/// The length, seen from above, of the stairs up to a station.
pub const STAIRS_RUN_M: f32 = 13.0;
/// How far from the kerb street furniture stands.
pub const FURNITURE_LINE_M: f32 = 0.65;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Prop {
    pub kind: PropKind,
    pub position: Vec3,
    /// The unit vector that it faces.
    pub facing: Vec2,
    pub scale: f32,
    /// The rise over the run, the way that it faces. Only a parked vehicle leans.
    pub grade: f32,
    pub footing: PropFooting,
}

/// A box that nobody can pass through, in a prop's own frame, where x is the way it faces.
#[derive(Clone, Copy, Debug)]
pub struct CollisionBox {
    /// The middle of its underside.
    pub base: Vec3,
    pub size: Vec3,
}

impl Prop {
    /// An upright prop of the usual size, which looks along the unit vector `facing`.
    pub fn new(kind: PropKind, position: Vec3, facing: Vec2, footing: PropFooting) -> Self {
        Self {
            kind,
            position,
            facing,
            scale: 1.0,
            grade: 0.0,
            footing,
        }
    }

    /// A broadleaf tree that faces any way, within a fifth of `mean_scale` in size.
    pub fn random_tree(
        position: Vec3,
        mean_scale: f32,
        footing: PropFooting,
        rng: &mut Rng,
    ) -> Self {
        let facing = Vec2::from_angle(rng.between(0.0, TAU));
        Self {
            scale: mean_scale * rng.between(0.8, 1.2),
            ..Self::new(PropKind::Tree, position, facing, footing)
        }
    }

    /// The boxes that nobody can pass through.
    pub fn collision_boxes(&self) -> Vec<CollisionBox> {
        let size = match self.kind {
            PropKind::GarageDoor => return Vec::new(),
            PropKind::Highway => return highway_boxes(),
            PropKind::Crane => return crane_leg_boxes(),
            PropKind::Parked(kind) => kind.size(),
            PropKind::StreetLamp | PropKind::BannerLamp(_) | PropKind::Signal { .. } => {
                Vec3::new(0.22, 0.22, 6.0)
            }
            PropKind::Stall => Vec3::new(1.4, 2.6, 2.2),
            PropKind::ParkLamp
            | PropKind::SignPost(_)
            | PropKind::TrafficSign(_)
            | PropKind::Parasol => Vec3::new(0.14, 0.14, 3.0),
            PropKind::Tree | PropKind::Conifer => Vec3::new(0.34, 0.34, 5.0),
            PropKind::Bench => Vec3::new(0.55, 1.8, 0.8),
            PropKind::Hydrant | PropKind::Bollard => Vec3::new(0.3, 0.3, 0.7),
            PropKind::Furniture(kind) => kind.size(),
            PropKind::Garden(kind) => kind.size(),
            PropKind::Installation(kind) => match kind.size() {
                Some(size) => size,
                None => return Vec::new(),
            },
            PropKind::Bin => Vec3::new(0.5, 0.5, 0.95),
            PropKind::BusStop => Vec3::new(0.9, 4.0, 2.5),
            PropKind::Fountain => Vec3::new(4.0, 4.0, 0.7),
            PropKind::Trestle => Vec3::new(0.5, 0.5, 7.0),
            PropKind::Stairs => Vec3::new(STAIRS_RUN_M, 1.0, 2.0),
            PropKind::BigWheel => Vec3::new(14.0, 4.0, 30.0),
            PropKind::Container => CONTAINER_SIZE_M,
            PropKind::Ship => Vec3::new(110.0, 18.0, 7.0),
            PropKind::Yacht | PropKind::Launch => Vec3::new(9.0, 3.0, 1.0),
        };
        vec![CollisionBox {
            base: Vec3::ZERO,
            size: size * self.scale,
        }]
    }

    /// Whether someone of this radius, standing at `foot`, would touch one of its collision boxes.
    pub fn obstructs(&self, foot: Vec3, radius_m: f32) -> bool {
        /// Someone whose feet are further below the prop than this passes under it.
        const HEADROOM_M: f32 = 2.0;
        let offset = foot - self.position;
        let local = Vec2::new(
            self.facing.dot(offset.truncate()),
            self.facing.perp_dot(offset.truncate()),
        );
        self.collision_boxes()
            .into_iter()
            .any(|CollisionBox { base, size }| {
                let beyond_sides = (local - base.truncate()).abs() - size.truncate() / 2.0;
                let distance_m = beyond_sides.max(Vec2::ZERO).length();
                let is_at_its_height = (-HEADROOM_M..base.z + size.z).contains(&offset.z);
                distance_m < radius_m && is_at_its_height
            })
    }

    /// Its box in the city's spatial index. It holds every solid part, except those of a moored
    /// boat.
    pub(super) fn bounds(&self) -> Rect {
        let half_side_m = match self.kind {
            PropKind::Ship => 60.0,
            PropKind::Highway => HIGHWAY_LENGTH_M + 30.0,
            PropKind::Crane | PropKind::BigWheel | PropKind::Container | PropKind::Stairs => 12.0,
            PropKind::Parked(_) | PropKind::BusStop | PropKind::Fountain | PropKind::Stall => 3.0,
            PropKind::Furniture(_) => 1.5,
            PropKind::Garden(kind) => self.scale * kind.radius_m(),
            PropKind::Installation(kind) => self.scale * kind.radius_m(),
            _ => 1.0,
        };
        Rect::from_centre(self.position.truncate(), Vec2::splat(half_side_m))
    }

    /// Where its light comes from, seen from above, if it is a lamp.
    pub fn lantern_position(&self) -> Option<Vec2> {
        match self.kind {
            PropKind::StreetLamp | PropKind::BannerLamp(_) => {
                Some(self.position.truncate() + self.facing * LAMP_REACH_M)
            }
            PropKind::ParkLamp => Some(self.position.truncate()),
            _ => None,
        }
    }
}

/// The collision boxes of a road off the map: its bed, and the tunnel at its end.
fn highway_boxes() -> Vec<CollisionBox> {
    const BED_DEPTH_M: f32 = 3.0;
    const BED_SIZE_M: Vec3 = Vec3::new(HIGHWAY_LENGTH_M, 10.0, BED_DEPTH_M);
    const TUNNEL_SIZE_M: Vec3 = Vec3::new(24.0, 30.0, 11.0);
    let bed_base = Vec3::new(HIGHWAY_LENGTH_M / 2.0, 0.0, -BED_DEPTH_M);
    let tunnel_base = Vec3::new(HIGHWAY_LENGTH_M + TUNNEL_SIZE_M.x / 2.0, 0.0, -BED_DEPTH_M);
    vec![
        CollisionBox {
            base: bed_base,
            size: BED_SIZE_M,
        },
        CollisionBox {
            base: tunnel_base,
            size: TUNNEL_SIZE_M,
        },
    ]
}

/// The collision boxes of a crane's four legs.
fn crane_leg_boxes() -> Vec<CollisionBox> {
    const LEG_POSITIONS: [[f32; 2]; 4] = [[-7.0, -8.0], [-7.0, 8.0], [7.0, -8.0], [7.0, 8.0]];
    const LEG_SIZE_M: Vec3 = Vec3::new(1.3, 1.3, 30.0);
    LEG_POSITIONS
        .map(|[x, y]| CollisionBox {
            base: Vec3::new(x, y, 0.0),
            size: LEG_SIZE_M,
        })
        .to_vec()
}
