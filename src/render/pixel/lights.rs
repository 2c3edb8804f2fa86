//! Lit windows, lamps and the pools of light under them.

use super::banks::Bank;
use super::grid::{ArtGrid, Dot, DotEffect};
use super::ink::{Ink, MID, Ramp, dithered_level};
use super::scenery::Scenery;
use super::space::{ArtRect, ArtSpace, Flattening, ROWS_PER_M, point_at};
use crate::base::id::{Thing, ThingId};
use crate::camera::ART_PIXELS_PER_M;
use crate::mesh::Class;
use crate::mesh::instances::Instance;
use crate::mesh::models::{BodyStyle, Model};
use crate::render::Environment;
use crate::render::scene::building_lights::{light_level, unserved_buildings};
use crate::world::World;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

const LAMPS_ON_FROM_BRIGHTNESS: f32 = 0.5;
/// A pool has so many rings, each a tone lighter than the last.
const POOL_RINGS: f32 = 3.0;
const STREET_POOL_RADIUS_M: f32 = 8.5;
const PARK_POOL_RADIUS_M: f32 = 5.5;
/// A vehicle's beam is some pools in a row. Each is so far ahead of its nose, with its radius.
const BEAM_POOLS_M: [(f32, f32); 3] = [(1.2, 1.5), (2.6, 1.9), (4.2, 2.1)];
const BEAM_RINGS: f32 = 2.3;

/// A ball of light around a point on the ground.
struct LightPool {
    centre: Vec3,
    radius_m: f32,
    rings: f32,
}

/// Lights the windows, lamps and streets of a picture, as far as the hour calls for it.
pub fn light_up(
    dots: &mut ArtGrid<Dot>,
    scenery: &Scenery,
    world: &World,
    environment: &Environment,
    movers: &[Instance],
) {
    if !environment.has_artificial_light() {
        return;
    }
    let are_lamps_on = environment.lamp_brightness() > LAMPS_ON_FROM_BRIGHTNESS;
    if are_lamps_on {
        let pools = lamp_pools(scenery, world, dots.rect).chain(movers.iter().flat_map(beam_pools));
        shine(
            dots,
            scenery.space,
            Bank::for_environment(environment),
            pools,
        );
    }
    let unserved = unserved_buildings(world).map(|index| (ThingId::building(index), 0));
    let mut levels: BTreeMap<ThingId, u8> = unserved.collect();
    let mut last = (ThingId::NOTHING, 0);
    let brightness = environment.window_brightness();
    for (pixel, dot) in dots.rect.pixels().zip(&mut dots.values) {
        if matches!(dot.effect, DotEffect::None | DotEffect::Water) {
            continue;
        }
        let level = match dot.thing.decode() {
            Thing::Building(_) if dot.thing == last.0 => last.1,
            // A stale tile may show a building that has gone.
            Thing::Building(index) if world.city().buildings.get(index).is_none() => 0,
            Thing::Building(index) => {
                let level = levels
                    .entry(dot.thing)
                    .or_insert_with(|| light_level(world, index));
                last = (dot.thing, *level);
                *level
            }
            Thing::Vehicle => u8::MAX,
            _ => {
                let spot = scenery.space.to_grid(point_at(pixel, dot.height)).xy();
                u8::from(world.simulation().utilities.has_power_at(spot))
            }
        };
        let is_lit = |rank: u8| f32::from(rank) < f32::from(level) * brightness;
        let is_on = are_lamps_on && level > 0;
        dot.ink = match dot.effect {
            DotEffect::Pane(rank) if is_lit(rank) => pane_light(rank),
            DotEffect::Silhouette(rank) if is_lit(rank) => Ramp::Lamplit.at(MID),
            DotEffect::Lamp if is_on => Ink::BRIGHT_LIGHT,
            DotEffect::Neon if is_on => neon_light(dot.ink.ramp),
            _ => dot.ink,
        };
    }
}

fn pane_light(rank: u8) -> Ink {
    match rank % 8 {
        0..4 => Ink::AMBER_LIGHT,
        4 | 5 => Ink::BRIGHT_LIGHT,
        6 => Ink::DIM_LIGHT,
        _ => Ink::COOL_LIGHT,
    }
}

fn neon_light(ramp: Ramp) -> Ink {
    match ramp {
        Ramp::Red | Ramp::Rose => Ink::RED_LIGHT,
        Ramp::Leaf | Ramp::Teal => Ink::GREEN_LIGHT,
        Ramp::Blue | Ramp::Navy | Ramp::Sky => Ink::COOL_LIGHT,
        _ => Ink::AMBER_LIGHT,
    }
}

fn lamp_pools(scenery: &Scenery, world: &World, rect: ArtRect) -> impl Iterator<Item = LightPool> {
    let reach = rect.grown((STREET_POOL_RADIUS_M * ART_PIXELS_PER_M) as i32);
    scenery
        .props_in(reach, Flattening::Picture)
        .filter_map(|found| {
            let prop = &scenery.city.props[found.index];
            let centre = prop.lantern_position()?.extend(prop.position.z);
            let has_power = world
                .simulation()
                .utilities
                .has_power_at(prop.position.xy());
            has_power.then_some(LightPool {
                centre,
                radius_m: match found.instance.model {
                    Model::ParkLamp => PARK_POOL_RADIUS_M,
                    _ => STREET_POOL_RADIUS_M,
                },
                rings: POOL_RINGS,
            })
        })
}

fn beam_pools(mover: &Instance) -> impl Iterator<Item = LightPool> {
    let nose_m = match mover.model {
        Model::Vehicle(style) if style != BodyStyle::Cyclist && mover.light_state() > 0 => {
            Some(style.kind().size().x * mover.scale / 2.0)
        }
        _ => None,
    };
    nose_m.into_iter().flat_map(move |nose_m| {
        BEAM_POOLS_M.map(|(ahead_m, radius_m)| LightPool {
            centre: mover.position + mover.rotation * Vec3::X * (nose_m + ahead_m),
            radius_m,
            rings: BEAM_RINGS,
        })
    })
}

/// Redraws whatever is in a pool in the lamplight's ramp, by how light its own colour is by day.
/// Green stands for lightness, and nothing is made darker.
fn shine(
    dots: &mut ArtGrid<Dot>,
    space: ArtSpace,
    bank: Bank,
    pools: impl Iterator<Item = LightPool>,
) {
    /// From art space to pixels that are as long each way.
    const UNSQUASH: Vec3 = Vec3::new(1.0, 2.0, ART_PIXELS_PER_M / ROWS_PER_M);
    const GREEN_PER_TONE: u8 = 88;
    let mut rings = ArtGrid::filled(dots.rect, 0_u8);
    for pool in pools {
        // A pool keeps its shape as it moves.
        let centre = space.to_art(pool.centre);
        let centre = point_at(Flattening::Picture.pixel_of(centre), centre.z);
        let radius = pool.radius_m * ART_PIXELS_PER_M;
        let middle = Flattening::Picture.apply(centre);
        let reach = ArtRect::around([middle - radius, middle + Vec2::new(radius, 0.7 * radius)]);
        for pixel in reach.intersection(dots.rect).pixels() {
            let offset = (point_at(pixel, dots[pixel].height) - centre) * UNSQUASH;
            let nearness = 1.0 - offset.length() / radius;
            if nearness > 0.0 {
                let ring = dithered_level(pixel, (1.15 * nearness).min(1.0) * pool.rings, 0.55);
                rings[pixel] = rings[pixel].max(ring as u8);
            }
        }
    }
    let [by_day, now] = [Bank::Day, bank].map(|bank| bank.colors().map(|[_, green, ..]| green));
    for (dot, &ring) in dots.values.iter_mut().zip(&rings.values) {
        if ring == 0 || dot.ink.ramp == Ramp::Glow {
            continue;
        }
        let place = dot.ink.place_in_bank();
        let lit = Ramp::Lamplit.at(i32::from(ring + by_day[place] / GREEN_PER_TONE) - 1);
        dot.ink = match dot.class {
            Class::Vegetation | Class::Person => dot.ink.shifted(1),
            _ if now[lit.place_in_bank()] > now[place] => lit,
            _ => dot.ink,
        };
    }
}
