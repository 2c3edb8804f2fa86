//! The trees and furniture of parks, squares and gardens, and the woods behind the far banks.
//!
//! `tree_density` is the recipe's dial for trees throughout, which is 1 for the usual number.

use super::{jittered_grid, lamp_or_bench, prop_on_ground, shrubs};
use crate::base::math::smoothstep;
use crate::base::noise::FractalNoise;
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::distance_to_segment;
use crate::base::random::Rng;
use crate::city::{
    Block, BlockUse, Building, BuildingFamily, City, EntranceEdge, Mainland, Park, Prop,
    PropFooting, PropKind,
};
use crate::derive::CityContext;
use crate::generate::props::tree_on_ground;
use crate::generate::sides::ShoreSide;
use crate::recipe::Pattern;
use glam::Vec2;
use rayon::prelude::*;
use std::f32::consts::TAU;

/// Further inland than this beyond the towns, woods are only a colour on the hills.
const WOODS_DEPTH_M: f32 = 450.0;
const WOODS_SPACING_M: f32 = 27.0;
const GARDEN_TREE_SCALE: f32 = 1.15;
const PARK_TREE_SCALE: f32 = 1.65;
const WOODS_TREE_SCALE: f32 = 2.7;

/// Adds the props of the parks, the squares, the gardens and the woods, in that order.
pub fn plant_open_ground(context: &CityContext, city: &City, props: &mut Vec<Prop>) {
    let tree_density = context.parameters.trees;
    let lawns = city
        .blocks
        .iter()
        .filter(|block| block.usage == BlockUse::Park);
    for (index, (park, block)) in city.parks.iter().zip(lawns).enumerate() {
        let rng = &mut context.stream("planting").rng(index as u64);
        add_park_trees(park, &block.interior, tree_density, rng, props);
        add_park_furniture(park, props);
        shrubs::plant_park(park, &block.interior, tree_density, rng, props);
    }
    for (index, block) in city.blocks.iter().enumerate() {
        if block.usage == BlockUse::Square {
            let rng = &mut context.stream("squares").rng(index as u64);
            add_square_trees(block, tree_density, rng, props);
            add_fountain_and_benches(block, props);
            shrubs::plant_square(block, tree_density, rng, props);
        } else if block.usage == BlockUse::Market {
            add_market(
                block,
                &mut context.stream("squares").rng(index as u64),
                props,
            );
        }
    }
    let gardens = context.stream("gardens");
    let is_old_town = context.recipe.choices.pattern == Pattern::Organic;
    let has_garden = |building: &&Building| {
        is_old_town
            || matches!(
                building.family,
                BuildingFamily::House | BuildingFamily::RowHouse
            )
    };
    let buildings: Vec<&Building> = city.buildings.slots().collect();
    let houses = buildings.par_iter().copied().filter(has_garden);
    props.par_extend(houses.filter_map(|house| {
        random_garden_tree(house, tree_density, &mut gardens.rng(house.id.0.into()))
    }));
    let shrubberies = context.stream("shrubs");
    let villas = buildings.par_iter();
    let villas = villas.filter(|building| building.family == BuildingFamily::House);
    props.par_extend(villas.flat_map_iter(|house| {
        shrubs::plant_garden(house, tree_density, &mut shrubberies.rng(house.id.0.into()))
    }));

    if context.recipe.choices.pattern == Pattern::Blank
        || context.mainland.surrounded_plain.is_some()
    {
        add_copses(context, city, props);
    }
    if context.mainland.surrounded_plain.is_some() {
        return;
    }
    let length_m = context.mainland.north_y - context.mainland.south_y;
    let bands = (0..(length_m / WOODS_SPACING_M) as u32).into_par_iter();
    props.par_extend(bands.flat_map_iter(|band| woods_in_band(context, city, band)));
}

/// Turns a tree into a conifer with some probability.
fn maybe_conifer(mut tree: Prop, probability: f32, rng: &mut Rng) -> Prop {
    if rng.chance(probability) {
        tree.kind = PropKind::Conifer;
    }
    tree
}

/// Whether a point is well clear of a park's straight paths, and further than `circuit_margin_m`
/// from the middle of its two circuits.
pub fn is_clear_of_paths(park: &Park, point: Vec2, circuit_margin_m: f32) -> bool {
    const APPROACH_MARGIN_M: f32 = 4.5;
    park.approach_paths
        .iter()
        .all(|&[from, to]| distance_to_segment(point, from, to) > APPROACH_MARGIN_M)
        && park
            .loop_paths()
            .into_iter()
            .all(|circuit| circuit.distance_to_outline(point) > circuit_margin_m)
}

/// Scatters trees over a park, thickly in its woods and thinly on its lawns.
fn add_park_trees(
    park: &Park,
    lawn: &Polygon,
    tree_density: f32,
    rng: &mut Rng,
    props: &mut Vec<Prop>,
) {
    const PATH_MARGIN_M: f32 = 4.0;
    // A density above 1 packs the trees closer, and one below 1 leaves some out.
    let spacing_m = 12.5 / tree_density.max(1.0).sqrt();
    for point in jittered_grid(lawn.bounds().grown(-3.0), spacing_m, rng) {
        let probability = (0.025 + 0.8 * park.tree_cover(point)) * tree_density.min(1.0);
        let is_dry = park.relative_lake_distance(point) > 1.15;
        let is_on_lawn = || lawn.contains(point) && lawn.distance_to_outline(point) > 2.5;
        if is_dry
            && rng.chance(probability)
            && is_on_lawn()
            && is_clear_of_paths(park, point, PATH_MARGIN_M)
        {
            let tree = tree_on_ground(point, PARK_TREE_SCALE, rng);
            // Conifers keep to the high ground.
            let conifer_probability = (park.rise_at(point) - 3.0) / 10.0;
            props.push(maybe_conifer(tree, conifer_probability, rng));
        }
    }
}

/// Adds lamps and benches in turn beside every third step of a park's circuits.
fn add_park_furniture(park: &Park, props: &mut Vec<Prop>) {
    for circuit in park.loop_paths() {
        for (step, (from, to)) in circuit.edges().enumerate().step_by(3) {
            let outward = (from - to).normalize().perp();
            let point = from.midpoint(to) + outward * (Park::PATH_HALF_WIDTH_M + 0.6);
            if is_clear_of_paths(park, point, Park::PATH_HALF_WIDTH_M + 0.4) {
                let kind = lamp_or_bench(step % 6 == 0);
                props.push(prop_on_ground(kind, point, -outward));
            }
        }
    }
}

/// Scatters trees over a square's beds. A square with no fountain may have one in its middle too.
fn add_square_trees(square: &Block, tree_density: f32, rng: &mut Rng, props: &mut Vec<Prop>) {
    const SPACING_M: f32 = 10.0;
    for bed in square.lawn_beds() {
        let inner = bed.inset(1.0);
        let mut points = jittered_grid(bed.bounds(), SPACING_M, rng);
        points.retain(|&point| inner.contains(point));
        if square.fountain_position().is_none() {
            points.push(bed.centroid());
        }
        for point in points {
            if rng.chance(0.7 * tree_density) {
                props.push(tree_on_ground(point, GARDEN_TREE_SCALE, rng));
            }
        }
    }
}

/// Adds a large square's fountain, four benches around it, and lamps and benches along both sides
/// of the path that runs east and west from it.
fn add_fountain_and_benches(square: &Block, props: &mut Vec<Prop>) {
    const BENCH_OFFSET_M: f32 = 7.5;
    const ROW_START_M: f32 = 16.0;
    const ROW_SPACING_M: f32 = 9.0;
    const PATH_EDGE_M: f32 = 2.1;
    let Some(centre) = square.fountain_position() else {
        return;
    };
    props.push(prop_on_ground(PropKind::Fountain, centre, Vec2::X));
    let furnished_area = square.interior.inset(2.0);
    for quarter in Block::QUADRANTS {
        let seat = centre + quarter * BENCH_OFFSET_M;
        if square.interior.contains(seat) {
            props.push(prop_on_ground(PropKind::Bench, seat, -quarter.normalize()));
        }
        for step in 0..4 {
            let point = centre
                + quarter * Vec2::new(ROW_START_M + ROW_SPACING_M * step as f32, PATH_EDGE_M);
            if furnished_area.contains(point) {
                let to_path = -quarter * Vec2::Y;
                props.push(prop_on_ground(lamp_or_bench(step % 2 == 0), point, to_path));
            }
        }
    }
}

/// Adds a fountain in the middle of a market, and rows of stalls around it.
fn add_market(market: &Block, rng: &mut Rng, props: &mut Vec<Prop>) {
    const PITCH_M: Vec2 = Vec2::new(8.0, 4.4);
    const REACH: i32 = 8;
    const FOUNTAIN_CLEARANCE_M: f32 = 11.0;
    const EDGE_CLEARANCE_M: f32 = 7.0;
    let paving = &market.interior;
    let centre = paving.centroid();
    let facing = Vec2::from_angle(rng.between(0.0, TAU));
    props.push(prop_on_ground(PropKind::Fountain, centre, facing));
    for row in -REACH..=REACH {
        for place in -REACH..=REACH {
            let point = centre + facing.rotate(Vec2::new(row as f32, place as f32) * PITCH_M);
            let has_room = point.distance(centre) > FOUNTAIN_CLEARANCE_M
                && paving.contains(point)
                && paving.distance_to_outline(point) > EDGE_CLEARANCE_M;
            if has_room && rng.chance(0.62) {
                // Each two rows face one another across an aisle.
                props.push(prop_on_ground(
                    PropKind::Stall,
                    point,
                    if row % 2 == 0 { facing } else { -facing },
                ));
            }
        }
    }
}

/// Scatters small woods over an island or the whole of a plain, wherever there are no streets.
fn add_copses(context: &CityContext, city: &City, props: &mut Vec<Prop>) {
    let stream = context.stream("copses");
    let woods = FractalNoise::new(&stream, 380.0, 2);
    let rng = &mut stream.rng(1);
    let land_count = if city.terrain.is_island() {
        1
    } else {
        city.terrain.lands.len()
    };
    for coast in city.terrain.lands[..land_count]
        .iter()
        .map(|land| &land.coast)
    {
        add_copses_within(context, city, coast, &woods, rng, props);
    }
}

fn add_copses_within(
    context: &CityContext,
    city: &City,
    coast: &Polygon,
    woods: &FractalNoise,
    rng: &mut Rng,
    props: &mut Vec<Prop>,
) {
    const SPACING_M: f32 = 24.0;
    const CLEARANCE_M: f32 = 25.0;
    for point in jittered_grid(coast.bounds().grown(-CLEARANCE_M), SPACING_M, rng) {
        let cover = 0.006 + 0.8 * smoothstep(0.28, 0.4, woods.sample(point));
        let is_open = || {
            let is_built = city.roads_near(point, CLEARANCE_M).next().is_some()
                || !city
                    .blocks_in(Rect::from_centre(point, Vec2::ZERO))
                    .is_empty();
            let is_by_harbour = city
                .terrain
                .harbour
                .iter()
                .any(|harbour| harbour.apron.distance_outside(point) < CLEARANCE_M);
            !is_built
                && !is_by_harbour
                && coast.contains(point)
                && coast.distance_to_outline(point) > CLEARANCE_M
        };
        if rng.chance(cover * context.parameters.trees) && is_open() {
            let tree = tree_on_ground(point, PARK_TREE_SCALE, rng);
            props.push(maybe_conifer(tree, 0.2, rng));
        }
    }
}

/// Returns, by chance and if its lot is deep enough, a tree behind a house.
fn random_garden_tree(house: &Building, tree_density: f32, rng: &mut Rng) -> Option<Prop> {
    const CONIFER_SHARE: f32 = 0.15;
    let EntranceEdge { start, end, .. } = house.entrance_edge();
    let inward = (end - start).normalize().perp();
    let house_depth_m = house.tiers[0].outline.extent_along(start, inward);
    let on_front = start.lerp(end, rng.fraction());
    let point = on_front + inward * (house_depth_m + rng.between(4.5, 8.0));
    let usual_probability = if house.family == BuildingFamily::House {
        0.8
    } else {
        0.35
    };
    if !rng.chance(tree_density * usual_probability)
        || !house.lot.contains(point)
        || house.lot.distance_to_outline(point) < 1.0
    {
        return None;
    }
    let tree = tree_on_ground(point, GARDEN_TREE_SCALE, rng);
    Some(maybe_conifer(tree, CONIFER_SHARE, rng))
}

/// Returns the trees of one east-west band of the mainland, on both banks and behind the towns.
fn woods_in_band(context: &CityContext, city: &City, band: u32) -> Vec<Prop> {
    /// The town is looked for this far beyond the band's edges, and trees keep this far behind it.
    const PROBE_MARGIN_M: f32 = 15.0;
    const TOWN_CLEARANCE_M: f32 = 45.0;
    /// Over this distance the woods thin out inland, where the ground's own colour takes over.
    const FADE_M: f32 = 500.0;
    let mainland = &context.mainland;
    let rng = &mut context.stream("woods on the banks").rng(band.into());
    let south_y = mainland.south_y + band as f32 * WOODS_SPACING_M;
    let north_y = south_y + WOODS_SPACING_M;
    let far_m = mainland.plain_width_m + WOODS_DEPTH_M;
    let mut trees = Vec::new();
    for (side, bank_x) in ShoreSide::BOTH
        .into_iter()
        .zip(mainland.bank_xs_at(south_y).both())
    {
        let town = &city.terrain.lands[1 + side.index()].coast;
        let town_edges_x = town
            .crossings_at_y(south_y - PROBE_MARGIN_M)
            .chain(town.crossings_at_y(north_y + PROBE_MARGIN_M));
        let town_depth_m = town_edges_x
            .map(|x| side.sign() * (x - bank_x))
            .fold(0.0, f32::max);
        let near_m = town_depth_m + TOWN_CLEARANCE_M;
        let area = Rect::from_corners(
            Vec2::new(bank_x + side.sign() * near_m, south_y),
            Vec2::new(bank_x + side.sign() * far_m, north_y),
        );
        for point in jittered_grid(area, WOODS_SPACING_M, rng) {
            let fade = ((far_m - (point.x - bank_x).abs()) / FADE_M).min(1.0);
            trees.extend(random_mainland_tree(mainland, point, fade, rng));
        }
    }
    trees
}

/// Returns a tree at a point by chance: seldom in the fields, and mostly in the woods, whose
/// thickness is scaled by `fade`.
fn random_mainland_tree(
    mainland: &Mainland,
    point: Vec2,
    fade: f32,
    rng: &mut Rng,
) -> Option<Prop> {
    const CONIFER_SHARE: f32 = 0.25;
    if !rng.chance(0.02 * mainland.tree_scale + 0.9 * mainland.tree_cover(point) * fade) {
        return None;
    }
    let tree = Prop::random_tree(
        point.extend(mainland.height_at(point) - 1.0),
        WOODS_TREE_SCALE,
        PropFooting::Fixed,
        rng,
    );
    Some(maybe_conifer(tree, CONIFER_SHARE, rng))
}
