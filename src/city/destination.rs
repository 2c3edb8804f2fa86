//! What going to a place means: the view that is wished for, and what must show in it. A place's own views are only
//! proposals, since they know nothing of trees, traffic or how the visitor travels.

use super::{
    Building, Candidate, City, Place, PlaceKind, Pose, SIDEWALK_LEVEL_M, Sight, Target, Vantage,
    cheapest,
};
use crate::base::math::wrap_angle;
use glam::Vec3;
use std::f32::consts::{FRAC_PI_2, PI};

/// A spot on the ground is looked at this far above it.
const SPOT_HEIGHT_M: f32 = 2.0;
/// A station is looked at this far above the street.
const STATION_HEIGHT_M: f32 = 9.0;
/// A centre stands for the tallest building this near to it.
const CENTRE_RADIUS_M: f32 = 150.0;
/// A place this near to a road's centre line can be driven to.
const ROADSIDE_M: f32 = 20.0;
/// The views from the air that are tried: turned about the target, and steepened, by these radians.
const TURNS: [f32; 12] = [
    0.0, 0.15, -0.15, 0.4, -0.4, 0.8, -0.8, 1.3, -1.3, 2.1, -2.1, PI,
];
const DIVES: [f32; 6] = [0.0, 0.12, 0.25, 0.45, 0.7, 1.0];
const STEEPEST_DIVE: f32 = -1.35;
/// For a radian of each, and for any departure from the view that is wished for.
const TURN_COST: f32 = 0.1;
const DIVE_COST: f32 = 0.7;
const DEPARTURE_COST: f32 = 0.15;
/// A view with no target is turned about the point this far ahead.
const OUTLOOK_M: f32 = 200.0;
/// A camera in the air keeps this far from everything.
const AIR_ROOM_M: f32 = 3.0;
const OBSTRUCTED_COST: f32 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    pub view: Pose,
    /// What must show, as [`Target::at`] takes it. With none, the view need only be open.
    pub target: Option<Vec3>,
}

impl Destination {
    /// For someone who walks or cycles.
    pub fn on_foot(city: &City, place: &Place) -> Self {
        let view = if place.aerial {
            place.approach
        } else {
            place.view
        };
        let is_in_park = city.park_at(place.position.truncate()).is_some();
        // A small city's one centre answers to both names.
        let is_centre = place.kind == PlaceKind::Centre || place.name == "downtown";
        // Where no approach was chosen for it, a place is approached at its own position, which may be on the water.
        let has_approach = place.approach.position.truncate() != place.position.truncate();
        let is_ashore = city.ground_height(place.position.truncate()) > 0.0;
        match place.kind {
            _ if city.building_of(place).is_some() => Self {
                view,
                target: Some(place.position),
            },
            _ if is_centre => {
                let nearby = city.buildings_near(place.position.truncate(), CENTRE_RADIUS_M);
                Self {
                    view,
                    target: tallest(nearby).map(|tower| Target::Building(tower).middle()),
                }
            }
            PlaceKind::Viewpoint if !has_approach && place.aerial => Self {
                view: place.view,
                target: skyline(city),
            },
            PlaceKind::Landmark if is_in_park => Self {
                view,
                target: skyline(city),
            },
            PlaceKind::Landmark if !is_ashore => Self {
                view,
                target: Some(spot(city, place)),
            },
            PlaceKind::Water if !has_approach => Self {
                view,
                target: Some(spot(city, place)),
            },
            PlaceKind::Square | PlaceKind::Station => Self {
                view,
                target: Some(spot(city, place)),
            },
            _ => Self { view, target: None },
        }
    }

    /// A driver who cannot get to a place looks at it from the road.
    pub fn by_car(city: &City, place: &Place) -> Self {
        let Self { view, target } = Self::on_foot(city, place);
        let stand = view.position.truncate();
        let road = city
            .road_near(stand, ROADSIDE_M)
            .map(|road| &city.streets.roads[road]);
        let is_roadside = road.is_some_and(|road| road.distance_m(stand) < ROADSIDE_M);
        Self {
            view,
            target: target.or((!is_roadside).then(|| spot(city, place))),
        }
    }

    /// A place that has no view from the air is looked down on at `pitch`, from `distance_m`.
    pub fn from_the_air(city: &City, place: &Place, pitch: f32, distance_m: f32) -> Self {
        if !place.aerial {
            return Self::looking_down_on(
                spot(city, place),
                Pose {
                    pitch,
                    ..place.view
                },
                distance_m,
            );
        }
        let target = match place.kind {
            _ if city.building_of(place).is_some() => Some(place.position),
            PlaceKind::Water | PlaceKind::Station | PlaceKind::Pier => Some(spot(city, place)),
            _ => None,
        };
        Self {
            view: place.view,
            target,
        }
    }

    /// In the direction of `aim`, from `distance_m`.
    pub fn looking_down_on(point: Vec3, aim: Pose, distance_m: f32) -> Self {
        Self {
            view: Pose {
                position: point - aim.forward() * distance_m,
                ..aim
            },
            target: Some(point),
        }
    }

    pub fn target<'a>(&self, city: &'a City) -> Option<Target<'a>> {
        self.target.map(|point| Target::at(city, point))
    }

    /// The view that is wished for, and others from the same distance all round what it looks at.
    pub fn aerial_views(&self, city: &City) -> Vec<Candidate<Pose>> {
        let ahead = self.view.position + self.view.forward() * OUTLOOK_M;
        let pivot = self.target(city).map_or(ahead, |target| target.middle());
        let own = Pose::looking_at(self.view.position, pivot);
        let distance_m = self.view.position.distance(pivot);
        // Along the streets and the avenues one sees furthest down between the buildings.
        let along_grid = (0..4).map(|quarter| wrap_angle(quarter as f32 * FRAC_PI_2 - own.yaw));
        let mut views = vec![Candidate {
            choice: self.view,
            cost: 0.0,
        }];
        for turn in TURNS.into_iter().chain(along_grid) {
            for dive in DIVES {
                let aim = Pose {
                    yaw: own.yaw + turn,
                    pitch: (own.pitch - dive).max(STEEPEST_DIVE),
                    ..own
                };
                views.push(Candidate {
                    choice: Pose {
                        position: pivot - aim.forward() * distance_m,
                        ..aim
                    },
                    cost: DEPARTURE_COST + TURN_COST * turn.abs() + DIVE_COST * dive,
                });
            }
        }
        views
    }

    /// The best of those for a camera that flies free.
    pub fn clearest_aerial_view(&self, city: &City) -> Pose {
        let sight = Sight::new(city, &[]);
        let vantage = Vantage {
            sight,
            target: self.target(city),
            is_aloft: true,
        };
        let cost = |view: &Pose, enough: f32| {
            let is_obstructed = Sight {
                margin_m: AIR_ROOM_M,
                ..sight
            }
            .is_obstructed(view.position)
                || view.position.z < city.ground_height(view.position.truncate()) + AIR_ROOM_M;
            if is_obstructed {
                OBSTRUCTED_COST
            } else {
                vantage.cost(*view, enough)
            }
        };
        cheapest(self.aerial_views(city), cost).unwrap_or(self.view)
    }
}

impl City {
    /// The building that a place is, if it is one.
    pub(crate) fn building_of(&self, place: &Place) -> Option<&Building> {
        let may_be_one = matches!(place.kind, PlaceKind::Building | PlaceKind::Landmark);
        self.building_at(place.position.truncate())
            .filter(|_| may_be_one)
    }
}

/// The point to look at, of a place that is no building.
fn spot(city: &City, place: &Place) -> Vec3 {
    let height_m = if place.kind == PlaceKind::Station {
        STATION_HEIGHT_M
    } else {
        SPOT_HEIGHT_M
    };
    place.position.with_z(
        place
            .position
            .z
            .max(city.ground_height(place.position.truncate()))
            + height_m,
    )
}

fn tallest<'a>(buildings: impl Iterator<Item = &'a Building>) -> Option<&'a Building> {
    buildings.max_by(|a, b| a.peak_m().total_cmp(&b.peak_m()))
}

/// The point just over the tallest tower of the first centre.
fn skyline(city: &City) -> Option<Vec3> {
    let tower = tallest(city.buildings_near(city.centres[0].position, CENTRE_RADIUS_M))?;
    Some(
        tower
            .lot
            .centroid()
            .extend(SIDEWALK_LEVEL_M + tower.peak_m() + SPOT_HEIGHT_M),
    )
}
