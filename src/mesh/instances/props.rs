//! Instances of what stands still: props, barriers, stalls and a lighthouse's beam.

use super::Instance;
use super::state::{DeciduousTreeState, PropLightState};
use crate::base::id::ThingId;
use crate::base::math::lerp;
use crate::base::random::hashed_fraction;
use crate::city::{Building, Prop, PropKind};
use crate::mesh::looks;
use crate::mesh::models::{BodyStyle, Model, TREE_SHAPES};
use crate::recipe::TrafficSide;
use crate::world::World;
use glam::Vec2;
use std::f32::consts::TAU;

impl Instance {
    /// Returns the instance of a prop. `index` is its place in the city's list, which picks its
    /// shape and colour.
    pub fn from_prop(prop: &Prop, index: u32) -> Self {
        let model = prop_model(prop.kind, index);
        let mut instance = Self::upright(model, prop.position, prop.facing)
            .with_scale(prop.scale)
            .with_color(prop_color(prop.kind, index));
        match prop.kind {
            PropKind::Tree => instance.state = tree_state(prop, index).pack(),
            PropKind::Parked(_) => {
                instance.thing = ThingId::prop(index as usize);
                instance = instance.on_grade(prop.grade);
            }
            _ => {}
        }
        instance
    }

    /// Returns a prop's instance with its lights as they are in the world: the right lens of a
    /// signal is lit, and a lamp or a poster that has no power is out.
    pub fn with_current_lights(mut self, prop: &Prop, world: &World) -> Self {
        let simulation = world.simulation();
        if let PropKind::Signal {
            junction, phase, ..
        } = prop.kind
        {
            let network = &world.city().network;
            let aspect = simulation
                .signals
                .aspect(network, junction, phase, simulation.raw_tick);
            self.state = PropLightState::SignalAspect(aspect as u8).pack();
        } else if self.model.draws_power()
            && !simulation.utilities.has_power_at(prop.position.truncate())
        {
            self.state = PropLightState::Unpowered.pack();
        }
        self
    }

    /// Returns the barriers that stand across closed roads.
    pub(super) fn road_barriers(world: &World) -> impl Iterator<Item = Self> {
        let simulation = world.simulation();
        let barriers = simulation.closures.barriers(world.city(), |lane| {
            simulation.traffic.is_lane_start_clear(lane)
        });
        barriers
            .into_iter()
            .map(|barrier| Self::upright(Model::Barrier, barrier.foot, barrier.facing))
    }

    /// Returns the stalls that are up, if there is a market.
    pub(super) fn market_stalls(world: &World) -> impl Iterator<Item = Self> {
        let market = world.simulation().market.iter();
        let numbered_stalls = market.flat_map(|market| &market.stalls).zip(0..);
        numbered_stalls
            .filter(|(stall, _)| stall.is_up)
            .map(|(stall, number)| {
                Self::upright(Model::Stall, stall.position, stall.facing())
                    .with_color(looks::canvas_tint(number))
            })
    }

    /// Returns the light that sweeps clockwise from a lighthouse, at a time in the world.
    pub fn lighthouse_beam(lighthouse: &Building, seconds: f64) -> Self {
        const PERIOD_S: f64 = 18.0;
        const START_ANGLE_RAD: f32 = 1.25;
        const LAMP_BELOW_PEAK_M: f32 = 3.8;
        let lamp_z = lighthouse.eaves_level_m() + lighthouse.roof_rise_m - LAMP_BELOW_PEAK_M;
        let lamp = lighthouse.lot.centroid().extend(lamp_z);
        let turns = (seconds / PERIOD_S).fract() as f32;
        let facing = Vec2::from_angle(START_ANGLE_RAD - turns * TAU);
        Self::upright(Model::Beam, lamp, facing)
    }
}

/// Returns the model that a kind of prop is drawn with. `index` picks a tree's shape.
fn prop_model(kind: PropKind, index: u32) -> Model {
    match kind {
        PropKind::StreetLamp => Model::StreetLamp,
        PropKind::ParkLamp => Model::ParkLamp,
        PropKind::Signal {
            side: TrafficSide::Right,
            ..
        } => Model::Signal,
        PropKind::Signal {
            side: TrafficSide::Left,
            ..
        } => Model::LeftSignal,
        PropKind::TrafficSign(kind) => Model::TrafficSign(kind),
        PropKind::Stall => Model::Stall,
        PropKind::Installation(kind) => Model::Installation(kind),
        PropKind::Tree => Model::Tree(index % TREE_SHAPES),
        PropKind::BannerLamp(_) => Model::BannerLamp,
        PropKind::SignPost(_) => Model::SignPost,
        PropKind::Conifer => Model::Conifer,
        PropKind::Garden(kind) => Model::Garden(kind),
        PropKind::BusStop => Model::BusStop,
        PropKind::Fountain => Model::Fountain,
        PropKind::Parasol => Model::Parasol,
        PropKind::Trestle => Model::Trestle,
        PropKind::Stairs => Model::Stairs,
        PropKind::BigWheel => Model::BigWheel,
        PropKind::Bollard => Model::Bollard,
        PropKind::Container => Model::Container,
        PropKind::Crane => Model::Crane,
        PropKind::Ship => Model::Ship,
        PropKind::GarageDoor => Model::GarageDoor,
        PropKind::Highway => Model::Highway,
        PropKind::Yacht => Model::Yacht,
        PropKind::Launch => Model::Launch,
        PropKind::Bench => Model::Bench,
        PropKind::Hydrant => Model::Hydrant,
        PropKind::Bin => Model::Bin,
        PropKind::Furniture(kind) => Model::Furniture(kind),
        // Only cars and vans park, and they are alike on either side of the road.
        PropKind::Parked(kind) => Model::Vehicle(BodyStyle::pick(kind, index, TrafficSide::Right)),
    }
}

/// Returns the sRGB colour of a prop's tinted surfaces, or black if it has none. `index` picks
/// among the colours of its kind.
fn prop_color(kind: PropKind, index: u32) -> [u8; 3] {
    match kind {
        PropKind::Tree | PropKind::Garden(_) => looks::leaf_tint(index),
        PropKind::Conifer => looks::needle_tint(index),
        PropKind::BannerLamp(character) => character.sign_color(),
        PropKind::Parasol | PropKind::Stall => looks::canvas_tint(index),
        PropKind::Furniture(_) => looks::awning_tint(index),
        PropKind::Container => looks::container_tint(index),
        PropKind::Ship => [255; 3],
        PropKind::Yacht | PropKind::Launch => looks::hull_tint(index),
        PropKind::Parked(kind) => looks::vehicle_tint(kind, index),
        _ => [0; 3],
    }
}

/// Picks how a tree changes through the year. The great trees of the woods never blossom.
fn tree_state(tree: &Prop, index: u32) -> DeciduousTreeState {
    const WOODLAND_SCALE: f32 = 2.0;
    const MIN_VARIATION_WITHOUT_BLOSSOM: f32 = 0.14;
    let min_variation = if tree.scale > WOODLAND_SCALE {
        MIN_VARIATION_WITHOUT_BLOSSOM
    } else {
        0.0
    };
    DeciduousTreeState {
        variation: lerp(min_variation, 1.0, hashed_fraction(index, 1)),
    }
}
