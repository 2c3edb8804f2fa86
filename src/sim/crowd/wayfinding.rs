//! Which way a person goes at a node. From afar they take any way that leads towards their goal, by its appeal;
//! only near the goal, or where no way does, do they search for the shortest.

use super::CrowdContext;
use super::person::{Person, Purpose};
use crate::base::math::square;
use crate::base::random::Rng;
use crate::city::{WalkId, WalkNodeId, Walks};
use glam::{Vec2, Vec3};
use pathfinding::prelude::astar;

/// The odds of turning back at a node, against going on; it matters only at a dead end.
const TURNING_BACK_ODDS: f32 = 1e-4;
const SEARCH_WITHIN_M: f32 = 170.0;
/// A way leads towards a goal if it gains this share of its length.
const LEAST_GAIN: f32 = 0.2;
/// What the wait at a crossing is worth in distance.
const CROSSING_M: f32 = 12.0;
const EXIT_BITS: u32 = 3;
/// A route with no exits left in it.
const SPENT: u64 = 1;

impl Person {
    /// The number of the stall that they are making for, or are at.
    pub fn stall(&self) -> Option<usize> {
        if let Purpose::Vending(stall) | Purpose::Browsing(stall) = self.purpose {
            Some(stall.into())
        } else {
            None
        }
    }

    /// The walk that they must reach, and the point on it.
    pub(super) fn goal(&self, context: &CrowdContext) -> Option<(WalkId, Vec3)> {
        match self.stall() {
            Some(stall) => context
                .stalls
                .get(stall)
                .map(|stall| (stall.walk, stall.front)),
            None => {
                let door =
                    &context.city.walks.doors[self.door.filter(|_| !self.is_roaming)? as usize];
                Some((door.walk, door.way_in[0]))
            }
        }
    }

    /// A walk or its reverse, whichever leads towards their goal.
    pub(super) fn way_along(&self, context: &CrowdContext, walk: WalkId) -> WalkId {
        let (from, to) = context.city.walks.ends(&context.city.walks.walks[walk]);
        let is_backwards = self
            .goal(context)
            .is_some_and(|(_, point)| (to - from).dot(point - self.position) < 0.0);
        if is_backwards { walk.reversed() } else { walk }
    }

    pub(super) fn next_walk(&mut self, context: &CrowdContext, rng: &mut Rng) -> WalkId {
        let walks = &context.city.walks;
        let back = self.walk.reversed();
        let node = walks.walks[self.walk].to;
        let exits = walks.nodes[node].exits.iter().copied();
        // Whoever is on a bridge when it closes walks on off it.
        let is_trapped = exits
            .clone()
            .all(|exit| context.closures.barring(exit).is_some());
        let open = exits.filter(|&exit| is_trapped || context.closures.barring(exit).is_none());
        if let Some(goal) = self.goal(context).filter(|_| !is_trapped) {
            match self.towards(context, goal, open.clone(), rng) {
                Some(exit) => return exit,
                None => (self.purpose, self.door) = (Purpose::Thwarted, None),
            }
        }
        let weigh = |exit: WalkId| {
            (
                exit,
                walks.walks[exit].appeal * if exit == back { TURNING_BACK_ODDS } else { 1.0 },
            )
        };
        rng.weighted(open.map(weigh)).unwrap_or(back)
    }

    /// None if there is no way.
    fn towards(
        &mut self,
        context: &CrowdContext,
        (goal, point): (WalkId, Vec3),
        open: impl Iterator<Item = WalkId> + Clone,
        rng: &mut Rng,
    ) -> Option<WalkId> {
        let walks = &context.city.walks;
        let node = walks.walks[self.walk].to;
        let point = point.truncate();
        if !context.closures.connects(walks, node, goal) {
            return None;
        }
        if let Some(exit) = open.clone().find(|exit| exit.shares_stretch(goal)) {
            return Some(exit);
        }
        let here = place(walks, node);
        let weigh = |exit: WalkId| {
            let there = place(walks, walks.walks[exit].to);
            let gain = (here.distance(point) - there.distance(point)) / here.distance(there);
            (gain > LEAST_GAIN).then(|| (exit, walks.walks[exit].appeal * square(gain)))
        };
        if self.route == 0
            && here.distance(point) > SEARCH_WITHIN_M
            && let Some(exit) = rng.weighted(open.clone().filter_map(weigh))
        {
            return Some(exit);
        }
        let planned = |route: u64| {
            walks.nodes[node]
                .exits
                .get((route % (1 << EXIT_BITS)) as usize)
                .copied()
                .filter(|_| route > SPENT)
        };
        if planned(self.route).is_none_or(|exit| context.closures.barring(exit).is_some()) {
            self.route = search(context, node, goal)?;
        }
        let exit = planned(self.route);
        self.route >>= EXIT_BITS;
        exit
    }
}

fn place(walks: &Walks, node: WalkNodeId) -> Vec2 {
    walks.nodes[node].position.truncate()
}

/// As much of the shortest way to either end of a walk as a route holds.
fn search(context: &CrowdContext, from: WalkNodeId, goal: WalkId) -> Option<u64> {
    let walks = &context.city.walks;
    let ends = [walks.walks[goal].from, walks.walks[goal].to];
    let decimetres = |metres: f32| (10.0 * metres) as u32;
    let is_open = |exit: WalkId| context.closures.barring(exit).is_none();
    let onward = |&node: &WalkNodeId| {
        walks.nodes[node]
            .exits
            .iter()
            .filter(|&&exit| is_open(exit))
            .map(move |&exit| {
                let walk = &walks.walks[exit];
                let length_m = place(walks, node).distance(place(walks, walk.to))
                    + CROSSING_M * f32::from(walk.crossing.is_some());
                (walk.to, decimetres(length_m) + 1)
            })
    };
    let left = |&node: &WalkNodeId| {
        decimetres(
            ends.iter()
                .map(|&end| place(walks, node).distance(place(walks, end)))
                .fold(f32::MAX, f32::min),
        )
    };
    let (nodes, _) = astar(&from, onward, left, |node| ends.contains(node))?;
    let exit = |pair: &[WalkNodeId]| {
        walks.nodes[pair[0]]
            .exits
            .iter()
            .position(|&exit| walks.walks[exit].to == pair[1] && is_open(exit))
    };
    let exits = nodes
        .windows(2)
        .take((u64::BITS / EXIT_BITS) as usize)
        .rev()
        .filter_map(exit);
    Some(exits.fold(SPENT, |route, exit| route << EXIT_BITS | exit as u64))
}
