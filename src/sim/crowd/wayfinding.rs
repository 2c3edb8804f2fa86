//! Route choice on foot: which way a person goes at a node. From afar they take any way that leads
//! towards their goal, by its appeal. Only near the goal, or where no way leads towards it, do they
//! search for the shortest.

use super::CrowdContext;
use super::itinerary::ON_WALK;
use super::person::{Person, Purpose};
use crate::base::math::square;
use crate::base::random::Rng;
use crate::city::{WalkId, WalkNetwork, WalkNodeId};
use glam::{Vec2, Vec3};
use pathfinding::prelude::astar;
use serde::Serialize;

/// The odds of turning back at a node, against going on; it matters only at a dead end.
const TURNING_BACK_ODDS: f32 = 1e-4;
const SEARCH_WITHIN_M: f32 = 170.0;
/// A walk leads towards a goal if it gains more than this share of its length.
const MIN_PROGRESS: f32 = 0.2;
/// What the wait at a crossing is worth in distance.
const CROSSING_PENALTY_M: f32 = 12.0;

/// A packed route gives each node's exit this many bits, the next node's lowest.
const EXIT_BITS: u32 = 3;
const MAX_ROUTE_EXITS: usize = (u64::BITS / EXIT_BITS) as usize;
/// The packed route of someone who has not had to search.
pub(super) const NO_ROUTE: u64 = 0;
/// A packed route with no exits left under its leading 1.
const EMPTY_ROUTE: u64 = 1;

/// The point that someone is making for, and the walk that it lies on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WalkGoal {
    pub walk: WalkId,
    pub position: Vec3,
}

impl Person {
    /// Their waypoint, or the front of their stall or door. Someone who is roaming, or whom any door
    /// will do, has no goal.
    pub(super) fn goal(&self, context: &CrowdContext) -> Option<WalkGoal> {
        if let Purpose::Travelling(waypoint) = self.purpose {
            return Some(waypoint);
        }
        if let Some(number) = self.stall() {
            let stall = context.stalls.get(number)?;
            return Some(WalkGoal {
                walk: stall.walk,
                position: stall.front,
            });
        }
        if self.is_roaming {
            return None;
        }
        let door = &context.city.walks.doors[self.destination_door? as usize];
        Some(WalkGoal {
            walk: door.walk,
            position: door.way_in[usize::from(ON_WALK)],
        })
    }

    /// A walk, or its reverse if it leads away from their goal.
    pub(super) fn orient_towards_goal(&self, context: &CrowdContext, walk: WalkId) -> WalkId {
        let (from, to) = context
            .city
            .walks
            .end_positions(&context.city.walks.walks[walk]);
        let leads_away = self
            .goal(context)
            .is_some_and(|goal| (to - from).dot(goal.position - self.position) < 0.0);
        if leads_away { walk.reversed() } else { walk }
    }

    /// Chooses an exit of the node at the end of their walk: towards their goal, or at random by
    /// appeal. Someone whom closures have cut off from their goal gives it up.
    pub(super) fn choose_next_walk(&mut self, context: &CrowdContext, rng: &mut Rng) -> WalkId {
        let walks = &context.city.walks;
        let way_back = self.walk.reversed();
        let exits = walks.nodes[walks.walks[self.walk].to].exits.iter().copied();
        // Whoever is on a bridge when it closes walks on off it.
        let is_trapped = !exits
            .clone()
            .any(|exit| context.closures.is_walk_open(exit));
        let usable_exits = exits.filter(|&exit| is_trapped || context.closures.is_walk_open(exit));
        if !is_trapped && let Some(goal) = self.goal(context) {
            if let Some(exit) = self.choose_exit_towards(context, goal, usable_exits.clone(), rng) {
                return exit;
            }
            self.purpose = Purpose::CutOff;
            self.destination_door = None;
        }
        let with_weight = |exit: WalkId| {
            let odds = if exit == way_back {
                TURNING_BACK_ODDS
            } else {
                1.0
            };
            (exit, walks.walks[exit].attractiveness * odds)
        };
        rng.pick_weighted(usable_exits.map(with_weight))
            .unwrap_or(way_back)
    }

    /// Which of the open exits at the end of their walk to take for a goal; none if there is no
    /// way.
    fn choose_exit_towards(
        &mut self,
        context: &CrowdContext,
        goal: WalkGoal,
        open_exits: impl Iterator<Item = WalkId> + Clone,
        rng: &mut Rng,
    ) -> Option<WalkId> {
        let walks = &context.city.walks;
        let node = walks.walks[self.walk].to;
        if !context.closures.can_reach(walks, node, goal.walk) {
            return None;
        }
        if let Some(exit) = open_exits
            .clone()
            .find(|exit| exit.shares_stretch(goal.walk))
        {
            return Some(exit);
        }
        let here = node_position(walks, node);
        let target = goal.position.truncate();
        let goes_by_bearing =
            self.packed_route == NO_ROUTE && here.distance(target) > SEARCH_WITHIN_M;
        if goes_by_bearing {
            let with_weight =
                |exit: WalkId| Some((exit, weight_towards(walks, here, exit, target)?));
            if let Some(exit) = rng.pick_weighted(open_exits.filter_map(with_weight)) {
                return Some(exit);
            }
        }
        self.take_exit_from_route(context, node, goal.walk)
    }

    /// Takes the next exit off their packed route. They search for a new route first if theirs has
    /// run out, or leads on to a closed walk.
    fn take_exit_from_route(
        &mut self,
        context: &CrowdContext,
        node: WalkNodeId,
        goal: WalkId,
    ) -> Option<WalkId> {
        let walks = &context.city.walks;
        let is_route_usable = next_exit(walks, node, self.packed_route)
            .is_some_and(|exit| context.closures.is_walk_open(exit));
        if !is_route_usable {
            self.packed_route = shortest_route(context, node, goal)?;
        }
        let exit = next_exit(walks, node, self.packed_route);
        self.packed_route >>= EXIT_BITS;
        exit
    }
}

fn node_position(walks: &WalkNetwork, node: WalkNodeId) -> Vec2 {
    walks.nodes[node].position.truncate()
}

/// An exit's attractiveness, times the square of the share of its length by which it brings someone
/// nearer to `target`. It has no weight if that share is too small.
fn weight_towards(walks: &WalkNetwork, here: Vec2, exit: WalkId, target: Vec2) -> Option<f32> {
    let walk = &walks.walks[exit];
    let there = node_position(walks, walk.to);
    let progress = (here.distance(target) - there.distance(target)) / here.distance(there);
    (progress > MIN_PROGRESS).then(|| walk.attractiveness * square(progress))
}

/// The exit of a node that a packed route names next, if it has any left.
fn next_exit(walks: &WalkNetwork, node: WalkNodeId, packed_route: u64) -> Option<WalkId> {
    if packed_route <= EMPTY_ROUTE {
        return None;
    }
    let index = packed_route % (1 << EXIT_BITS);
    walks.nodes[node].exits.get(index as usize).copied()
}

/// The search's costs are whole decimetres.
fn decimetres(metres: f32) -> u32 {
    (10.0 * metres) as u32
}

/// The A* search for the shortest open way to either end of the `goal` walk, as a packed route.
fn shortest_route(context: &CrowdContext, from: WalkNodeId, goal: WalkId) -> Option<u64> {
    let walks = &context.city.walks;
    let ends = [walks.walks[goal].from, walks.walks[goal].to];
    let successors = |&node: &WalkNodeId| {
        let exits = walks.nodes[node].exits.iter();
        exits
            .filter(|&&exit| context.closures.is_walk_open(exit))
            .map(move |&exit| {
                let walk = &walks.walks[exit];
                let length_m = node_position(walks, node).distance(node_position(walks, walk.to));
                let penalty_m = CROSSING_PENALTY_M * f32::from(walk.crossing.is_some());
                (walk.to, decimetres(length_m + penalty_m) + 1)
            })
    };
    let straight_line_to_goal = |&node: &WalkNodeId| {
        let distances_m =
            ends.map(|end| node_position(walks, node).distance(node_position(walks, end)));
        decimetres(distances_m.into_iter().fold(f32::MAX, f32::min))
    };
    let (nodes, _) = astar(&from, successors, straight_line_to_goal, |node| {
        ends.contains(node)
    })?;
    Some(pack_route(context, &nodes))
}

/// Packs the open exits that lead from node to node, as many from the start as fit.
fn pack_route(context: &CrowdContext, nodes: &[WalkNodeId]) -> u64 {
    let walks = &context.city.walks;
    let mut packed_route = EMPTY_ROUTE;
    for pair in nodes.windows(2).take(MAX_ROUTE_EXITS).rev() {
        let leads_on =
            |&exit: &WalkId| walks.walks[exit].to == pair[1] && context.closures.is_walk_open(exit);
        if let Some(index) = walks.nodes[pair[0]].exits.iter().position(leads_on) {
            packed_route = packed_route << EXIT_BITS | index as u64;
        }
    }
    packed_route
}
