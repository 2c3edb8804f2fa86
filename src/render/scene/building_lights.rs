//! Which buildings have power, and how many of each one's windows are lit.

use crate::city::{RoadId, Service};
use crate::render::gl::gpu::{self, Sampling};
use crate::sim::utilities::Utility;
use crate::world::World;
use three_d::{Context, Program, Texture2D};

/// The texture's width, which the shaders must know.
pub const BUILDINGS_PER_ROW: usize = 1024;
/// People are counted again after this many ticks, or when the clock has jumped.
const RECOUNT_PERIOD_TICKS: u64 = 10;
/// A building's texel is this if it has no power.
const NO_POWER: u8 = 0;
/// Otherwise its texel runs from this, for no lit windows, up to [`ALL_LIT`].
const NONE_LIT: u8 = 1;
const ALL_LIT: u8 = 255;

#[derive(Default)]
pub struct BuildingLights {
    /// A texel for each building, by id. Without it, the shaders light windows by the hour alone.
    texture: Option<Texture2D>,
    counted_at: Option<CountTime>,
    /// The roads at which the power was cut, at the last count.
    power_cuts: Vec<RoadId>,
}

/// When people were counted, rounded so that the count holds for as long as this stays the same.
#[derive(Clone, Copy, PartialEq)]
struct CountTime {
    period: u64,
    clock_minute: u16,
}

impl BuildingLights {
    /// Makes the next frame count afresh.
    pub fn invalidate(&mut self) {
        self.counted_at = None;
    }

    /// Counts the lit windows again if the last count is stale. Returns whether the power has come
    /// or gone anywhere since the last call.
    pub fn update(&mut self, context: &Context, world: &World) -> bool {
        let power_cuts = roads_with_power_cut(world);
        let has_power_changed = power_cuts != self.power_cuts;
        let now = CountTime {
            period: world.tick() / RECOUNT_PERIOD_TICKS,
            clock_minute: world.simulation().clock.time_of_week().minute,
        };
        if has_power_changed || self.counted_at != Some(now) {
            *self = Self {
                texture: Some(upload_light_levels(context, world)),
                counted_at: Some(now),
                power_cuts,
            };
        }
        has_power_changed
    }

    /// Gives a program the light levels, and how many there are. A sampler needs a texture even
    /// when nothing has been counted, so `placeholder` is then bound, and is never read.
    pub fn set_uniforms(&self, program: &Program, placeholder: &Texture2D) {
        let (texture, texel_count) = match &self.texture {
            Some(texture) => (texture, (texture.width() * texture.height()) as i32),
            None => (placeholder, 0),
        };
        gpu::set_uniforms(
            program,
            &[
                ("u_buildings", texture),
                ("u_counted_buildings", &texel_count),
            ],
        );
    }
}

fn roads_with_power_cut(world: &World) -> Vec<RoadId> {
    let cuts = world.simulation().utilities.cuts().iter();
    cuts.filter(|cut| cut.utility == Utility::Power)
        .map(|cut| cut.road)
        .collect()
}

/// Makes the texture that holds each building's light level at its id.
fn upload_light_levels(context: &Context, world: &World) -> Texture2D {
    // Buildings' ids start at 1.
    let mut texels = vec![ALL_LIT];
    let building_indices = 0..world.city().buildings.slot_count();
    texels.extend(building_indices.map(|index| light_level(world, index)));
    for index in unserved_buildings(world) {
        texels[1 + index] = NO_POWER;
    }
    texels.resize(texels.len().next_multiple_of(BUILDINGS_PER_ROW), ALL_LIT);
    gpu::upload_texture(
        context,
        BUILDINGS_PER_ROW as u32,
        &texels,
        Sampling::Nearest,
    )
}

/// Returns the index of each of a mayor's buildings that no power plant serves.
pub fn unserved_buildings(world: &World) -> impl Iterator<Item = usize> {
    let lots = world
        .game()
        .into_iter()
        .flat_map(|game| game.lots_of(world.city()));
    lots.filter(|(_, lot, life)| life.reading.cover(Service::Power) == 0.0 && lot.road.is_some())
        .filter_map(|(_, lot, _)| lot.building)
}

/// Encodes whether a building has power, and the share of its windows that are lit, as one byte.
pub fn light_level(world: &World, building_index: usize) -> u8 {
    let simulation = world.simulation();
    if simulation
        .utilities
        .cut_upstream_of_building(Utility::Power, building_index)
        .is_some()
    {
        return NO_POWER;
    }
    let hour = simulation.clock.hour();
    let lit_share = simulation
        .residents
        .lit_share(world.city(), building_index, hour);
    NONE_LIT + (f32::from(ALL_LIT - NONE_LIT) * lit_share).ceil() as u8
}
