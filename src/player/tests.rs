//! The walker, steered through buildings as a user would steer it.

use super::*;
use crate::interior::tests::{cities, sample_of, telling_storeys};
use crate::interior::{DoorKind, FloorPlan, Interior, RoomKind};

/// A walker with no traffic about.
struct Visitor<'a> {
    city: &'a City,
    interior: &'a Interior,
    player: Player,
}

type Walked = Result<(), String>;

impl<'a> Visitor<'a> {
    /// Puts a walker on the sidewalk before a building, or else before its door.
    fn outside(city: &'a City, interior: &'a Interior) -> Self {
        let door = interior.doors[0];
        let before_door = door.threshold.truncate() + door.outward * 2.4;
        let start = city
            .walks
            .doors
            .get(interior.index)
            .map(|door| door.way_in[0]);
        let foot = start.unwrap_or(before_door.extend(city.ground_height_m(before_door)));
        let player = Player::new(
            city,
            Avatar::at_rest(Travel::Walk, foot + Vec3::Z * 0.05, 0.0),
        );
        Self {
            city,
            interior,
            player,
        }
    }

    fn step(&mut self, controls: Controls) {
        self.player.step_walker(self.city, controls, WALKING_MPS);
    }

    fn foot(&self) -> Vec3 {
        self.player.current.position
    }

    /// Walks straight to a point of the plan.
    fn walk_to(&mut self, point: Vec2) -> Walked {
        let goal = self.interior.frame.to_grid(point);
        let distance_m = goal.distance(self.foot().truncate());
        for _ in 0..40 + (3.0 * distance_m / WALKING_MPS / STEP_S) as u32 {
            let to_goal = goal - self.foot().truncate();
            if to_goal.length() < 0.08 {
                return Ok(());
            }
            self.step(Controls {
                forward: (127.0 * (0.2 + 2.0 * to_goal.length())) as i8,
                yaw: Controls::quantise_yaw(to_goal.to_angle()),
                ..Controls::default()
            });
        }
        let here = self.interior.frame.to_plan(self.foot().truncate());
        Err(format!(
            "stuck at {here} at {:.2} m, on the way to {point}",
            self.foot().z - self.interior.storeys[0].level_m
        ))
    }

    fn walk_through(&mut self, points: impl IntoIterator<Item = Vec2>) -> Walked {
        points.into_iter().try_for_each(|point| self.walk_to(point))
    }

    fn expect_storey(&self, number: usize) -> Walked {
        let error_m = self.foot().z - self.interior.storeys[number].level_m;
        (error_m.abs() < 0.2)
            .then_some(())
            .ok_or(format!("{error_m} m off storey {number}"))
    }

    /// Walks from a room's hub to that of every room beyond it, and back.
    fn tour(&mut self, plan: &FloorPlan, room: usize, from: Option<usize>) -> Walked {
        self.expect_storey(plan.storey.number)?;
        for border in plan
            .borders_of(room)
            .filter(|border| border.approaches.is_some())
        {
            let next = border.other_than(room);
            if Some(next) != from {
                let way = way_between(plan, room, next);
                self.walk_through(way.clone())
                    .map_err(|fault| format!("{fault} in {:?}", plan.rooms[next].kind))?;
                self.tour(plan, next, Some(room))?;
                self.walk_through(way.into_iter().rev())?;
            }
        }
        Ok(())
    }

    /// Walks from a room's hub to the hub of the room of a kind. Returns that room.
    fn go_to(
        &mut self,
        plan: &FloorPlan,
        from: usize,
        is_goal: impl Fn(usize) -> bool,
    ) -> Result<usize, String> {
        let neighbours = |&room: &usize| -> Vec<usize> {
            let ways = plan
                .borders_of(room)
                .filter(|border| border.approaches.is_some());
            ways.map(|border| border.other_than(room)).collect()
        };
        let rooms =
            pathfinding::prelude::bfs(&from, neighbours, |&room| is_goal(room)).ok_or("no way")?;
        for pair in rooms.windows(2) {
            self.walk_through(way_between(plan, pair[0], pair[1]))?;
        }
        Ok(rooms[rooms.len() - 1])
    }

    /// Takes the stairs from one landing to another.
    fn climb(&mut self, from: usize, to: usize) -> Walked {
        let stairs = self.interior.core.unwrap().stairs;
        let landing_y = |end: Vec3| stairs.landing(end.y > stairs.landing_m + 0.1).centre().y;
        let ends = stairs.flights().flatten();
        let mut way: Vec<Vec2> = ends.map(|end| Vec2::new(end.x, landing_y(end))).collect();
        if to < from {
            way.reverse();
        }
        for _ in 0..from.abs_diff(to) {
            self.walk_through(way.clone())?;
        }
        self.expect_storey(to)
    }

    /// Holds the lift's button until the wanted storey is the next stop, and waits for the doors.
    fn ride_lift(&mut self, from: usize, to: usize) -> Walked {
        self.walk_to(self.interior.core.unwrap().lift.unwrap().centre())?;
        let up = if to > from { 127 } else { -127 };
        for _ in 0..from.abs_diff(to) {
            self.step(Controls {
                up,
                ..Controls::default()
            });
            self.step(Controls::default());
        }
        for _ in 0..60 * STEPS_PER_SECOND {
            if self.player.lift_openness() == 1.0 {
                break;
            }
            self.step(Controls::default());
        }
        self.expect_storey(to)
    }

    /// Goes from a room's hub to another storey, by the lift if that helps. Returns the room that
    /// it ends in.
    fn change_storey(
        &mut self,
        mut plan: FloorPlan,
        mut room: usize,
        to: usize,
    ) -> Result<(FloorPlan, usize), String> {
        let find = |plan: &FloorPlan, kind| {
            plan.rooms
                .iter()
                .position(|room| room.kind == kind)
                .unwrap()
        };
        let stop_count = self.interior.lift_stops().len();
        while plan.storey.number != to {
            let from = plan.storey.number;
            let stop = to.min(stop_count.saturating_sub(1));
            let takes_lift = from < stop_count && from.abs_diff(stop) > 1;
            let kind = if takes_lift {
                RoomKind::Lift
            } else {
                RoomKind::Stairs
            };
            self.go_to(&plan, room, |room| plan.rooms[room].kind == kind)?;
            let next = if takes_lift {
                self.ride_lift(from, stop)?;
                stop
            } else {
                let next = if to > from { from + 1 } else { from - 1 };
                self.climb(from, next)?;
                next
            };
            plan = self.interior.plan(next);
            room = find(&plan, kind);
            self.walk_to(plan.rooms[room].hub)?;
        }
        Ok((plan, room))
    }

    /// Goes from a room's hub out of a door.
    fn leave_by(
        &mut self,
        plan: &FloorPlan,
        room: usize,
        kind: DoorKind,
    ) -> Result<Vec<Vec2>, String> {
        let entry = plan
            .entries
            .iter()
            .find(|entry| entry.kind == kind)
            .ok_or("no door")?;
        self.go_to(plan, room, |room| room == entry.room)?;
        let mut way = route_from(plan, entry.room, entry.approach).to_vec();
        way.reverse();
        way.push(entry.threshold.truncate() - entry.inward * 0.35);
        self.walk_through(way.clone())?;
        (!self.player.is_indoors())
            .then_some(way)
            .ok_or("still indoors".into())
    }

    /// Goes in, into every room of some storeys and out on to any roof, and back to the street.
    fn visit(&mut self, storeys: &[usize]) -> Walked {
        let start = self.interior.frame.to_plan(self.foot().truncate());
        let mut plan = self.interior.plan(0);
        let entry = *plan.entries.first().ok_or("no door")?;
        let threshold = entry.threshold.truncate();
        self.walk_through([threshold - entry.inward * 0.5, threshold])?;
        self.walk_through(route_from(&plan, entry.room, entry.approach))?;
        let mut room = entry.room;
        for &number in storeys {
            (plan, room) = self.change_storey(plan, room, number)?;
            self.tour(&plan, room, None)
                .map_err(|fault| format!("{fault} on storey {number}"))?;
            if let Some(door) = plan
                .entries
                .iter()
                .find(|entry| entry.kind == DoorKind::Roof)
            {
                let way = self
                    .leave_by(&plan, room, DoorKind::Roof)
                    .map_err(|fault| format!("{fault} to the roof"))?;
                self.expect_storey(number)?;
                self.walk_through(way.into_iter().rev())?;
                room = door.room;
            }
        }
        (plan, room) = self.change_storey(plan, room, 0)?;
        self.leave_by(&plan, room, DoorKind::Main)?;
        self.walk_to(start)
    }
}

const WALKING_MPS: f32 = 3.0;

fn route_from(plan: &FloorPlan, room: usize, approach: Vec2) -> [Vec2; 3] {
    *plan.rooms[room]
        .routes
        .iter()
        .find(|route| route[0] == approach)
        .unwrap()
}

/// The points from one room's hub to its neighbour's.
fn way_between(plan: &FloorPlan, from: usize, to: usize) -> Vec<Vec2> {
    let border = plan
        .borders_of(from)
        .find(|border| border.approaches.is_some() && border.other_than(from) == to)
        .unwrap();
    let route_in = |room: usize| {
        route_from(
            plan,
            room,
            border.approaches.unwrap()[usize::from(border.rooms[1] == room)],
        )
    };
    route_in(from)
        .into_iter()
        .rev()
        .chain(route_in(to))
        .collect()
}

/// `BUILDINGS=1000` makes it the whole sweep, in which every storey of a low building is visited.
#[test]
fn the_walker_gets_from_the_sidewalk_to_every_room_and_back() {
    use rayon::prelude::*;
    let sweep = std::env::var("BUILDINGS")
        .ok()
        .map(|count| count.parse::<usize>().unwrap());
    let cities = cities();
    let mut faults: Vec<String> = Vec::new();
    for city in &cities {
        let mut interiors: Vec<Interior> =
            sample_of(city, sweep.unwrap_or(45).div_ceil(cities.len())).collect();
        if sweep.is_none() && city.recipe.seed() != cities[0].recipe.seed() {
            interiors.retain(|interior| interior.building.name.is_none());
        }
        faults.par_extend(interiors.par_iter().filter_map(|interior| {
            let mut storeys = telling_storeys(interior);
            if sweep.is_some() && interior.storeys.len() <= 8 {
                storeys = (0..interior.storeys.len()).collect();
            }
            let fault = Visitor::outside(city, interior).visit(&storeys).err()?;
            Some(format!(
                "{:?} {} of {}: {fault}",
                interior.building.family,
                interior.index,
                city.recipe.seed()
            ))
        }));
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}
