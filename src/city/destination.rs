//! What going to a place means: the view that is wanted, and what must show in it. A place's own
//! views are only proposals, since they know nothing of trees, traffic or how the visitor travels.

use super::{
    Building, Candidate, City, Place, PlaceKind, Pose, Raycaster, ViewScorer, ViewTarget,
    cheapest_choice,
};
use crate::base::math::wrap_angle;
use glam::{Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};

/// A place on the ground is looked at this far above it.
const AIM_HEIGHT_M: f32 = 2.0;
/// A station is looked at this far above the street.
const STATION_AIM_HEIGHT_M: f32 = 9.0;
/// A centre stands for the tallest building this near to it.
const CENTRE_RADIUS_M: f32 = 150.0;
/// A place this near to a road's centre line can be driven to.
const ROADSIDE_M: f32 = 20.0;
/// The views from the air that are tried are turned about the target, and steepened, by these
/// angles.
const TURNS_RAD: [f32; 12] = [
    0.0, 0.15, -0.15, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3, 2.1, -2.1, PI,
];
const DIVES_RAD: [f32; 6] = [0.0, 0.12, 0.25, 0.45, 0.7, 1.0];
const MIN_PITCH_RAD: f32 = -1.35;
const TURN_COST_PER_RAD: f32 = 0.1;
const DIVE_COST_PER_RAD: f32 = 0.7;
/// The cost of any departure from the view that is wanted.
const DEPARTURE_COST: f32 = 0.15;
/// A view with no target is turned about the point this far ahead.
const DEFAULT_PIVOT_DISTANCE_M: f32 = 200.0;
/// A camera in the air keeps this far from everything, or else costs `OBSTRUCTED_COST`.
const AIR_CLEARANCE_M: f32 = 3.0;
const OBSTRUCTED_COST: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    /// The view that is wanted.
    pub view: Pose,
    /// What must show, as [`ViewTarget::at`] takes it. With none, the view need only be open.
    pub target_point: Option<Vec3>,
}

impl Destination {
    /// A place as the destination of someone who walks or cycles.
    pub fn on_foot(city: &City, place: &Place) -> Self {
        let position = place.position.truncate();
        let mut view = if place.is_aerial {
            place.view_from_ground
        } else {
            place.view
        };
        // A small city's one centre answers to both names.
        let is_centre = place.kind == PlaceKind::Centre || place.name == "downtown";
        // Where no approach was chosen for it, a place is approached at its own position, which may
        // be on the water.
        let has_approach = place.view_from_ground.position.truncate() != position;
        let is_in_park = city.park_at(position).is_some();
        let is_ashore = city.ground_height_m(position) > 0.0;

        let target = match place.kind {
            _ if city.building_of_place(place).is_some() => Some(place.position),
            _ if is_centre && has_approach => None,
            _ if is_centre => tallest_building_near(city, position)
                .map(|tower| ViewTarget::Building(tower).centre()),
            PlaceKind::Viewpoint if !has_approach && place.is_aerial => {
                view = place.view;
                skyline_point(city)
            }
            PlaceKind::Landmark if is_in_park => skyline_point(city),
            PlaceKind::Landmark if !is_ashore => Some(aim_point(city, place)),
            PlaceKind::Water if !has_approach => Some(aim_point(city, place)),
            PlaceKind::Square | PlaceKind::Station => Some(aim_point(city, place)),
            _ => None,
        };
        Self {
            view,
            target_point: target,
        }
    }

    /// A place as the destination of a driver. One who cannot get to it looks at it from the road.
    pub fn by_car(city: &City, place: &Place) -> Self {
        let mut destination = Self::on_foot(city, place);
        let standpoint = destination.view.position.truncate();
        let is_roadside = city
            .nearest_road_within(standpoint, ROADSIDE_M)
            .is_some_and(|road| {
                city.streets.roads[road].distance_to_centre_line_m(standpoint) < ROADSIDE_M
            });
        if destination.target_point.is_none() && !is_roadside {
            destination.target_point = Some(aim_point(city, place));
        }
        destination
    }

    /// A place as the destination of someone who flies. One that has no view from the air is looked
    /// down on at `pitch`, from `distance_m`.
    pub fn from_the_air(city: &City, place: &Place, pitch: f32, distance_m: f32) -> Self {
        if !place.is_aerial {
            let aim = Pose {
                pitch,
                ..place.view
            };
            return Self::looking_down_on(aim_point(city, place), aim, distance_m);
        }
        let target = match place.kind {
            _ if city.building_of_place(place).is_some() => Some(place.position),
            PlaceKind::Water | PlaceKind::Station | PlaceKind::Pier => Some(aim_point(city, place)),
            _ => None,
        };
        Self {
            view: place.view,
            target_point: target,
        }
    }

    /// A view of a point from `distance_m` away, with the yaw and the pitch of `aim`.
    pub fn looking_down_on(point: Vec3, aim: Pose, distance_m: f32) -> Self {
        Self {
            view: orbit_pose(point, aim, distance_m),
            target_point: Some(point),
        }
    }

    /// The building or the point that must show, if anything must.
    pub fn target<'a>(&self, city: &'a City) -> Option<ViewTarget<'a>> {
        self.target_point.map(|point| ViewTarget::at(city, point))
    }

    /// The view that is wanted, and others from the same distance all round what it looks at. Each
    /// costs more the further it departs from the first.
    pub fn aerial_views(&self, city: &City) -> Vec<Candidate<Pose>> {
        let pivot = match self.target(city) {
            Some(target) => target.centre(),
            None => self.view.position + self.view.forward() * DEFAULT_PIVOT_DISTANCE_M,
        };
        let direct_aim = Pose::looking_at(self.view.position, pivot);
        let distance_m = self.view.position.distance(pivot);
        // Along the streets and the avenues one sees furthest down between the buildings.
        let turns_to_grid_rad =
            (0..4).map(|quarter| wrap_angle(quarter as f32 * FRAC_PI_2 - direct_aim.yaw));

        let mut views = vec![Candidate {
            choice: self.view,
            cost: 0.0,
        }];
        for turn_rad in TURNS_RAD.into_iter().chain(turns_to_grid_rad) {
            for dive_rad in DIVES_RAD {
                let aim = Pose {
                    yaw: direct_aim.yaw + turn_rad,
                    pitch: (direct_aim.pitch - dive_rad).max(MIN_PITCH_RAD),
                    ..direct_aim
                };
                let turn_cost = TURN_COST_PER_RAD * turn_rad.abs();
                let dive_cost = DIVE_COST_PER_RAD * dive_rad;
                views.push(Candidate {
                    choice: orbit_pose(pivot, aim, distance_m),
                    cost: DEPARTURE_COST + turn_cost + dive_cost,
                });
            }
        }
        views
    }

    /// The best of [`Destination::aerial_views`] for a camera that flies free.
    pub fn clearest_aerial_view(&self, city: &City) -> Pose {
        let scorer = ViewScorer {
            raycaster: Raycaster::new(city, &[]),
            target: self.target(city),
            is_airborne: true,
        };
        let view_cost = |view: &Pose, cutoff: f32| {
            if lacks_air_clearance(city, view.position) {
                OBSTRUCTED_COST
            } else {
                scorer.cost(*view, cutoff)
            }
        };
        cheapest_choice(self.aerial_views(city), view_cost).unwrap_or(self.view)
    }
}

impl City {
    /// The building that a place is, if it is one.
    pub(crate) fn building_of_place(&self, place: &Place) -> Option<&Building> {
        match place.kind {
            PlaceKind::Building | PlaceKind::Landmark => {
                self.building_at(place.position.truncate())
            }
            _ => None,
        }
    }
}

/// The pose that looks at `pivot` from `distance_m` away, with the yaw and the pitch of `aim`.
fn orbit_pose(pivot: Vec3, aim: Pose, distance_m: f32) -> Pose {
    Pose {
        position: pivot - aim.forward() * distance_m,
        ..aim
    }
}

/// Whether a camera in the air would be too near to the ground or to anything that stands on it.
fn lacks_air_clearance(city: &City, position: Vec3) -> bool {
    let raycaster = Raycaster {
        margin_m: AIR_CLEARANCE_M,
        ..Raycaster::new(city, &[])
    };
    raycaster.is_obstructed(position)
        || position.z < city.ground_height_m(position.truncate()) + AIR_CLEARANCE_M
}

/// The point to look at, for a place that is no building. It lies a little above the ground.
fn aim_point(city: &City, place: &Place) -> Vec3 {
    let height_m = if place.kind == PlaceKind::Station {
        STATION_AIM_HEIGHT_M
    } else {
        AIM_HEIGHT_M
    };
    let ground_m = city.ground_height_m(place.position.truncate());
    let base_m = place.position.z.max(ground_m);
    place.position.with_z(base_m + height_m)
}

/// The tallest building within `CENTRE_RADIUS_M` of a centre's position.
fn tallest_building_near(city: &City, centre: Vec2) -> Option<&Building> {
    city.buildings_near(centre, CENTRE_RADIUS_M)
        .max_by(|a, b| a.peak_height_m().total_cmp(&b.peak_height_m()))
}

/// The point just above the tallest tower of the first centre.
fn skyline_point(city: &City) -> Option<Vec3> {
    let tower = tallest_building_near(city, city.midtown().position)?;
    let level_m = tower.peak_level_m() + AIM_HEIGHT_M;
    Some(tower.lot.centroid().extend(level_m))
}
