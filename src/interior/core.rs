//! Where a building's stairs and lift stand, and the housing that they end in on a flat roof.

use super::geometry::{MIN_AREA_M2, PlanFrame, clearance_m, common_part, convex_parts, inward_of};
use super::shell::OUTER_WALL_M;
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::nearest_on_segment;
use crate::city::{Building, BuildingUse, Roof};
use glam::{Vec2, Vec3};

/// A lift's shaft is a square of this side.
const LIFT_M: f32 = 2.2;
/// A building of this many floors has a lift if there is room for one.
const MIN_LIFT_FLOORS: u32 = 5;
/// A lift would take much of a smaller floor than this, so there it needs more floors.
const SLIM_FLOOR_M2: f32 = 100.0;
const MIN_SLIM_LIFT_FLOORS: u32 = 8;
/// Two flights climb at most this far. A taller storey has four, or more.
const MAX_TURN_M: f32 = 5.0;
/// A narrower building has its core against one side.
const MIN_CENTRED_WIDTH_M: f32 = 12.0;
/// Less than this beside the core is no way past it, and less than this behind it is no room.
const MIN_PASSAGE_M: f32 = 1.5;
const MIN_REAR_M: f32 = 2.5;

/// The plan frame's origin is at the front left corner of the stairs. The lift stands to their
/// right, and a corridor runs along the front of both.
#[derive(Clone, Copy, Debug)]
pub struct Core {
    pub frame: PlanFrame,
    pub stairs: Stairs,
    pub lift: Option<Rect>,
    pub corridor_m: f32,
}

/// Dog-leg stairs. From the landing at the front, a flight climbs away on the left, and from a
/// half landing another comes back on the right.
#[derive(Clone, Copy, Debug)]
pub struct Stairs {
    pub width_m: f32,
    /// The depth of each landing, and the length of a flight in plan.
    pub landing_m: f32,
    pub run_m: f32,
    /// How many pairs of flights climb one storey.
    pub turn_count: u32,
    /// How far one flight climbs.
    pub rise_m: f32,
}

impl Stairs {
    fn new(storey_m: f32, width_m: f32, landing_m: f32, slope: f32) -> Self {
        let turn_count = (storey_m / MAX_TURN_M).ceil();
        let rise_m = storey_m / (2.0 * turn_count);
        Self {
            width_m,
            landing_m,
            run_m: rise_m / slope,
            turn_count: turn_count as u32,
            rise_m,
        }
    }

    pub fn area(&self) -> Rect {
        let depth_m = 2.0 * self.landing_m + self.run_m;
        Rect::from_corners(Vec2::ZERO, Vec2::new(self.width_m, depth_m))
    }

    /// The landing at the front, or the half landing at the back.
    pub fn landing(&self, is_half: bool) -> Rect {
        let start_m = f32::from(is_half) * (self.landing_m + self.run_m);
        Rect::from_corners(
            Vec2::Y * start_m,
            Vec2::new(self.width_m, start_m + self.landing_m),
        )
    }

    /// The middles of the foot and of the head of each flight of a storey, from the lowest.
    pub fn flights(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let ends_y = [self.landing_m, self.landing_m + self.run_m];
        (0..2 * self.turn_count).map(move |flight| {
            let side = flight as usize % 2;
            let x = self.width_m * [0.25, 0.75][side];
            let foot_m = flight as f32 * self.rise_m;
            [
                Vec3::new(x, ends_y[side], foot_m),
                Vec3::new(x, ends_y[1 - side], foot_m + self.rise_m),
            ]
        })
    }
}

impl Core {
    /// The roomiest core that fits within every floor of a building, if it needs one.
    pub fn of(building: &Building) -> Option<Self> {
        if building.floor_count() < 2 || building.usage == BuildingUse::Church {
            return None;
        }
        let storey_m = building.floor_height_m();
        let roomy = Stairs::new(storey_m, 2.3, 1.15, 0.72);
        let cramped = Stairs::new(storey_m, 1.8, 0.9, 0.98);
        let is_slim = building.top_tier().outline.area() < SLIM_FLOOR_M2;
        let wants_lift = building.floor_count()
            >= if is_slim {
                MIN_SLIM_LIFT_FLOORS
            } else {
                MIN_LIFT_FLOORS
            };
        let entrance = PlanFrame::at_entrance(building);
        let designs = [
            (roomy, wants_lift, 1.8),
            (roomy, false, 1.5),
            (cramped, false, 1.05),
        ];
        designs
            .into_iter()
            .find_map(|(stairs, has_lift, corridor_m)| {
                let lift = has_lift.then(|| {
                    let corner = Vec2::X * stairs.width_m;
                    Rect::from_corners(corner, corner + LIFT_M)
                });
                [Vec2::X, Vec2::Y, Vec2::NEG_Y]
                    .into_iter()
                    .find_map(|turn| {
                        let frame = PlanFrame {
                            x_axis: entrance.x_axis.rotate(turn),
                            ..entrance
                        };
                        Self {
                            frame,
                            stairs,
                            lift,
                            corridor_m,
                        }
                        .placed_in(building)
                    })
            })
    }

    /// The stairs, the lift and the shaft behind that.
    pub fn area(&self) -> Rect {
        self.lift
            .into_iter()
            .fold(self.stairs.area(), |area, lift| area.union(lift))
    }

    /// The same, with the corridor before it.
    fn area_with_corridor(&self) -> Rect {
        Rect::from_corners(Vec2::NEG_Y * self.corridor_m, self.area().max)
    }

    /// Moves the frame's origin to the best place at which the core fits, if there is any.
    fn placed_in(self, building: &Building) -> Option<Self> {
        const WAY_IN_M: f32 = 0.9;
        let inside = |outline: &Polygon| {
            self.frame
                .polygon_to_plan(outline)
                .mitred_offset(OUTER_WALL_M)
        };
        let top = inside(&building.top_tier().outline);
        let outlines = building.tiers.iter().map(|tier| &tier.outline);
        // An outline with courts or notches holds every one above it.
        let limits: Vec<Polygon> = outlines
            .filter(|outline| outline.is_convex())
            .map(inside)
            .collect();
        let wanted = self.wanted_origin(building, top.bounds());
        let door = building.door();
        let doorstep = self.frame.to_plan(door.threshold - door.outward * WAY_IN_M);
        let origin = convex_parts(&top)
            .into_iter()
            .map(|part| {
                limits
                    .iter()
                    .fold(part, |part, limit| common_part(&part, limit))
            })
            .filter_map(|part| self.nearest_origin_within(&part, wanted))
            // The door must neither open into the core, nor be shut in behind it.
            .filter(|&origin| self.area().distance_outside(doorstep - origin) > WAY_IN_M / 2.0)
            .filter(|&origin| (doorstep - origin).y < self.area().max.y - WAY_IN_M)
            .min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)))?;
        let frame = PlanFrame {
            origin: self.frame.to_grid(origin),
            ..self.frame
        };
        Some(Self { frame, ..self })
    }

    /// Where the origin should be in a top floor of these bounds: in the middle of a wide one, at
    /// the side of a narrow one, and at the back of one that it would cut in two or spoil.
    fn wanted_origin(&self, building: &Building, floor: Rect) -> Vec2 {
        let size = self.area().size();
        let is_grand = matches!(
            building.usage,
            BuildingUse::Museum | BuildingUse::Theatre | BuildingUse::PowerPlant
        ) || building.roof == Roof::Dome
            && building.usage == BuildingUse::Government;
        let x = if floor.size().x < MIN_CENTRED_WIDTH_M || is_grand {
            floor.min.x
        } else {
            floor.centre().x - size.x / 2.0
        };
        let middle_y = floor.centre().y
            - if floor.size().y > 24.0 {
                size.y / 2.0
            } else {
                0.0
            };
        let leaves_rear =
            floor.max.y - middle_y - size.y > MIN_REAR_M && floor.size().x - size.x > MIN_PASSAGE_M;
        let y = if leaves_rear && !is_grand {
            middle_y
        } else {
            floor.max.y - size.y
        };
        Vec2::new(x, y)
    }

    /// The origin nearest to `wanted` with which it lies in a convex floor, corridor and all.
    fn nearest_origin_within(&self, floor: &Polygon, wanted: Vec2) -> Option<Vec2> {
        let corners = self.area_with_corridor().to_polygon();
        if floor.area() < MIN_AREA_M2 {
            return None;
        }
        let origins = floor.edges().fold(floor.clone(), |origins, (start, end)| {
            let inward = inward_of(start, end);
            let overhang_m = corners.extent_along(Vec2::ZERO, -inward);
            origins.clipped_to_half_plane(start + inward * overhang_m, inward)
        });
        if origins.vertices.is_empty() {
            return None;
        }
        if clearance_m(&origins, wanted) >= 0.0 {
            return Some(wanted);
        }
        origins
            .edges()
            .map(|(start, end)| nearest_on_segment(wanted, start, end))
            .min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted)))
    }
}

/// The outline in the grid frame of the housing on a flat roof, which is empty if there is none. A
/// low one holds the head of the stairs alone, and a tall one the machinery as well.
pub fn bulkhead_outline(building: &Building, core: Option<&Core>) -> Polygon {
    const TALL_SCALE: f32 = 0.55;
    let roof = &building.top_tier().outline;
    let plant_room = building
        .has_tall_bulkhead()
        .then(|| roof.scaled_about(roof.centroid(), TALL_SCALE));
    let Some(core) = core else {
        return plant_room.unwrap_or_default();
    };
    let walled = |area: Rect| {
        core.frame
            .polygon_to_grid(&area.grown(OUTER_WALL_M).to_polygon())
    };
    let Some(plant_room) = plant_room else {
        return walled(core.stairs.area());
    };
    let head = walled(core.area_with_corridor());
    if plant_room.is_convex()
        && head
            .vertices
            .iter()
            .all(|&corner| plant_room.contains(corner))
    {
        return plant_room;
    }
    let bounds = core.frame.polygon_to_plan(&plant_room).bounds();
    let around_both = walled(bounds.grown(-OUTER_WALL_M).union(core.area_with_corridor()));
    let corners_in = |outer: &Polygon, inner: &Polygon| {
        inner
            .vertices
            .iter()
            .filter(|&&corner| outer.contains(corner))
            .count()
    };
    // A court may reach in between its corners.
    if corners_in(roof, &around_both) == 4 && corners_in(&around_both, roof) == 0 {
        around_both
    } else {
        head
    }
}
