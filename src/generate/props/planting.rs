//! Parks, squares, gardens and the woods behind the far banks.

use super::{scatter, standing, tree};
use crate::base::path::distance_to_segment;
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{
    Block, BlockUse, Building, City, Family, Park, Prop, PropKind, SIDEWALK_LEVEL_M,
};
use crate::generate::Site;
use crate::generate::outline::SIDES;
use glam::Vec2;
use rayon::prelude::*;

/// Further inland than this beyond the towns, woods are only a colour on the hills.
const WOODS_M: f32 = 450.0;
const WOODS_SPACING_M: f32 = 27.0;

pub fn plant(site: &Site, city: &City, props: &mut Vec<Prop>) {
    let trees = site.parameters.trees;
    for (index, park) in city.parks.iter().enumerate() {
        in_park(
            park,
            trees,
            &mut site.stream("planting").rng(index as u64),
            props,
        );
    }
    for (index, block) in city
        .blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| block.usage == BlockUse::Square)
    {
        in_square(
            block,
            trees,
            &mut site.stream("squares").rng(index as u64),
            props,
        );
    }
    let gardens = site.stream("gardens");
    let housing = city
        .buildings
        .par_iter()
        .filter(|building| matches!(building.family, Family::House | Family::RowHouse));
    let garden_tree =
        |building: &Building| in_garden(building, trees, &mut gardens.rng(building.id.0.into()));
    props.par_extend(housing.filter_map(garden_tree));
    let [south, north] = site.mainland.span;
    let bands = 0..((north - south) / WOODS_SPACING_M) as u32;
    props.par_extend(
        bands
            .into_par_iter()
            .flat_map_iter(|band| in_woods(site, city, band)),
    );
}

fn sometimes_conifer(tree: Prop, odds: f32, rng: &mut Rng) -> Prop {
    if rng.chance(odds) {
        Prop {
            kind: PropKind::Conifer,
            ..tree
        }
    } else {
        tree
    }
}

fn in_park(park: &Park, trees: f32, rng: &mut Rng, props: &mut Vec<Prop>) {
    let off_circuits = |point: Vec2, margin_m: f32| {
        park.circuits
            .iter()
            .all(|circuit| circuit.distance_to_outline(point) > margin_m)
    };
    let off_approaches = |point: Vec2| {
        park.approaches
            .iter()
            .all(|&[a, b]| distance_to_segment(point, a, b) > 4.5)
    };
    for point in scatter(park.bounds.grown(-3.0), 12.5 / trees.max(1.0).sqrt(), rng) {
        let odds = (0.025 + 0.8 * park.woodedness(point)) * trees.min(1.0);
        if park.lake_distance(point) > 1.15
            && rng.chance(odds)
            && off_approaches(point)
            && off_circuits(point, 4.0)
        {
            // Conifers keep to the high ground.
            let level = park.height(point);
            props.push(sometimes_conifer(
                tree(point, level - 0.1, 1.65, rng),
                (level - 6.0) / 10.0,
                rng,
            ));
        }
    }
    for (step, (a, b)) in park
        .circuits
        .iter()
        .flat_map(|circuit| circuit.edges().enumerate().step_by(3))
    {
        let outward = (a - b).normalize().perp();
        let point = a.midpoint(b) + outward * (Park::PATH_HALF_WIDTH_M + 0.6);
        if off_approaches(point) && off_circuits(point, Park::PATH_HALF_WIDTH_M + 0.4) {
            let kind = if step % 6 == 0 {
                PropKind::ParkLamp
            } else {
                PropKind::Bench
            };
            props.push(standing(kind, point, park.height(point), -outward));
        }
    }
}

fn in_square(block: &Block, trees: f32, rng: &mut Rng, props: &mut Vec<Prop>) {
    for bed in block.beds() {
        let inner = bed.inset(1.0);
        let spots = scatter(bed.bounds(), 10.0, rng)
            .into_iter()
            .filter(|&spot| inner.contains(spot));
        for spot in spots.chain(block.fountain().is_none().then(|| bed.centroid())) {
            props.extend(
                rng.chance(0.7 * trees)
                    .then(|| tree(spot, SIDEWALK_LEVEL_M, 1.15, rng)),
            );
        }
    }
    let Some(centre) = block.fountain() else {
        return;
    };
    props.push(standing(
        PropKind::Fountain,
        centre,
        SIDEWALK_LEVEL_M,
        Vec2::X,
    ));
    let furnished = block.interior.inset(2.0);
    for way in Block::QUARTERS {
        props.push(standing(
            PropKind::Bench,
            centre + way * 7.5,
            SIDEWALK_LEVEL_M,
            -way.normalize(),
        ));
        for step in 0..4 {
            let spot = centre + way * Vec2::new(16.0 + 9.0 * step as f32, 2.1);
            let kind = if step % 2 == 0 {
                PropKind::ParkLamp
            } else {
                PropKind::Bench
            };
            if furnished.contains(spot) {
                props.push(standing(kind, spot, SIDEWALK_LEVEL_M, -way * Vec2::Y));
            }
        }
    }
}

/// A tree behind the house.
fn in_garden(building: &Building, trees: f32, rng: &mut Rng) -> Option<Prop> {
    let house = &building.tiers[0].outline;
    let (a, b) = building.entrance_edge().1;
    let inward = (b - a).normalize().perp();
    let spot = a.lerp(b, rng.unit()) + inward * (house.reach(a, inward) + rng.between(4.5, 8.0));
    let odds = trees
        * if building.family == Family::House {
            0.8
        } else {
            0.35
        };
    (rng.chance(odds) && building.lot.contains(spot))
        .then(|| sometimes_conifer(tree(spot, SIDEWALK_LEVEL_M, 1.15, rng), 0.15, rng))
}

/// The trees of one east-west band, on both banks.
fn in_woods(site: &Site, city: &City, band: u32) -> Vec<Prop> {
    let mainland = &site.mainland;
    let rng = &mut site.stream("woods on the banks").rng(band.into());
    let y = mainland.span[0] + band as f32 * WOODS_SPACING_M;
    let mut props = Vec::new();
    for (side, bank) in mainland.banks_at(y).into_iter().enumerate() {
        let town = &city.terrain.lands[1 + side].coast;
        let built = [y - 15.0, y + WOODS_SPACING_M + 15.0]
            .into_iter()
            .flat_map(|y| town.crossings(y))
            .map(|x| SIDES[side] * (x - bank));
        let near_m = built.fold(0.0, f32::max) + 45.0;
        let far_m = mainland.plain_m + WOODS_M;
        let strip = Rect::between(
            Vec2::new(bank + SIDES[side] * near_m, y),
            Vec2::new(bank + SIDES[side] * far_m, y + WOODS_SPACING_M),
        );
        for point in scatter(strip, WOODS_SPACING_M, rng) {
            // They thin out inland, where the ground's own colour takes over.
            let thinning = ((far_m - (point.x - bank).abs()) / 500.0).min(1.0);
            if rng.chance(0.02 * mainland.trees + 0.9 * mainland.woodedness(point) * thinning) {
                props.push(sometimes_conifer(
                    tree(point, mainland.height(point) - 1.0, 2.7, rng),
                    0.25,
                    rng,
                ));
            }
        }
    }
    props
}
