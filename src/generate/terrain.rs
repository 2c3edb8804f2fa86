//! The island's coast, the banks across the rivers, and the towns that stand on them.

use super::coast::{Shoreline, enclose, rounded_cap, square_cap};
use super::outline::{Outline, SIDES};
use super::piers;
use super::waterfront::{Claims, Waterfront};
use crate::base::math::{pow, smoothstep, square};
use crate::base::noise::Field;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{Edge, Harbour, Land, Mainland, PROMENADE_M, Pier, PierKind, RoadClass, Terrain};
use crate::recipe::Recipe;
use glam::Vec2;

/// From the shore drive's centre line to the quay.
const HARBOUR_DEPTH_M: f32 = 100.0;
/// Gentler than the shore drive needs, so that the back of a town can always follow its front.
const BANK_SLANT: f32 = 0.6;

/// The lands have no roads yet. Returns the outlines of the two towns too.
pub fn shape(
    recipe: &Recipe,
    island: &Outline,
    waterfront: &Waterfront,
) -> (Terrain, [Outline; 2]) {
    let noise = Field::new(&recipe.root_seed().stream("foreshore"), 420.0, 4);
    let margin_m = |drive: Vec2| 110.0 * pow(smoothstep(-0.6, 0.9, noise.at(drive)), 1.5);
    let mut shores = [0, 1].map(|side| Shoreline::new(island, side, Edge::SeaWall, margin_m));
    let harbour = harbour(
        &mut shores[waterfront.harbour.side],
        waterfront.harbour.rows,
        island.pitch.y,
    );
    let mut piers = piers::of_harbour(&harbour);
    for bridge in &waterfront.bridges {
        shores[bridge.side].add_bridgehead(bridge.rows[0]);
    }
    for &(kind, stretch) in &waterfront.piers {
        piers.push(piers::from_opening(
            kind,
            &mut shores[stretch.side],
            stretch.rows[0],
        ));
    }
    let beach = waterfront
        .beach
        .map(|stretch| shores[stretch.side].add_beach(stretch))
        .unwrap_or_default();
    let mut lands = vec![enclose(
        shores,
        |from, to| rounded_cap(&noise, from, to),
        Edge::SeaWall,
    )];

    let mainland = mainland(recipe, island, &lands[0].coast);
    let towns = [0, 1].map(|side| {
        let rng = &mut recipe.root_seed().stream("town extent").rng(side as u64);
        let mut beyond = || (rng.between(0.25, 0.6) * island.last_row as f32) as i32 + 2;
        let rows = waterfront.bridges_on(side).map(|bridge| bridge.rows[0]);
        let first = (rows.clone().min().unwrap_or_default() - beyond()).max(island.first_row);
        let last = (rows.max().unwrap_or_default() + beyond()).min(island.last_row);
        let town = Outline::town(recipe, &mainland, island.pitch, side, first..=last);
        lands.push(town_land(&town, side, waterfront, &mut piers));
        town
    });
    let bounds = lands[0].coast.bounds();
    let built_bounds = lands
        .iter()
        .fold(bounds, |all, land| all.union(land.coast.bounds()));
    (
        Terrain {
            lands,
            bounds,
            built_bounds,
            mainland,
            beach,
            piers,
            harbour,
        },
        towns,
    )
}

fn harbour(shore: &mut Shoreline, rows: [i32; 2], street_pitch_m: f32) -> Harbour {
    /// The paving stops short of the bends in the sidewalk and the promenade at either end.
    const END_MARGIN_M: f32 = 8.0;
    let start = shore.add_quay(rows, HARBOUR_DEPTH_M);
    let length_m = (rows[1] - rows[0]) as f32 * street_pitch_m;
    let quay = Harbour {
        start,
        length_m,
        seaward: shore.seaward(),
        apron: Polygon::default(),
    };
    let back_m = HARBOUR_DEPTH_M - RoadClass::Shore.building_line_m();
    Harbour {
        apron: Rect::between(
            quay.point(END_MARGIN_M, PROMENADE_M),
            quay.point(length_m - END_MARGIN_M, back_m),
        )
        .polygon(),
        ..quay
    }
}

/// `side` is the river that the town stands on, so its own waterfront is on its other side.
fn town_land(town: &Outline, side: usize, waterfront: &Waterfront, piers: &mut Vec<Pier>) -> Land {
    let mut shores = [0, 1].map(|own| {
        Shoreline::new(
            town,
            own,
            if own == side {
                Edge::Verge
            } else {
                Edge::SeaWall
            },
            |_| 0.0,
        )
    });
    let mut claims = Claims {
        outline: town,
        taken: waterfront.bridges_on(side).collect(),
    };
    for bridge in &claims.taken {
        shores[1 - side].add_bridgehead(bridge.rows[0]);
    }
    if let Some(landing) = claims.claim(side, 0.0, 0.0) {
        piers.push(piers::from_opening(
            PierKind::Ferry,
            &mut shores[1 - side],
            landing.rows[0],
        ));
    }
    enclose(shores, square_cap, Edge::Verge)
}

fn mainland(recipe: &Recipe, island: &Outline, coast: &Polygon) -> Mainland {
    let seed = recipe.root_seed();
    let parameters = &recipe.parameters;
    let river_width_m = parameters.river_width_m;
    let bends = Field::new(&seed.stream("banks"), 1500.0, 3);
    let beyond =
        (coast.bounds().size().y / 2.0 / island.pitch.y).ceil() as i32 - island.last_row + 2;
    let rows = island.first_row - beyond..=island.last_row + beyond;
    let bank = |side: usize| {
        // Clear of the coast in every direction, so that a river is wide across its flow and not only along x.
        let reach = |row: i32| {
            let y = row as f32 * island.pitch.y;
            let clear_of = |point: &Vec2| {
                SIDES[side] * point.x + (square(river_width_m) - square(point.y - y)).sqrt()
            };
            let near = coast
                .0
                .iter()
                .filter(|point| (point.y - y).abs() < river_width_m);
            let bend_m = river_width_m
                * 0.3
                * parameters.water
                * (0.5 + bends.at(Vec2::new(SIDES[side] * 5000.0, y))).max(0.0);
            near.map(clear_of).fold(f32::MIN, f32::max) + bend_m
        };
        let mut reaches: Vec<f32> = rows.clone().map(reach).collect();
        for _ in 0..2 {
            for row in 1..reaches.len() {
                reaches[row] = reaches[row].max(reaches[row - 1] - BANK_SLANT * island.pitch.y);
            }
            reaches.reverse();
        }
        reaches
    };
    Mainland {
        banks: bank(0)
            .into_iter()
            .zip(bank(1))
            .map(|(west, east)| [-west, east])
            .collect(),
        span: [*rows.start(), *rows.end()].map(|row| row as f32 * island.pitch.y),
        river_width_m,
        plain_m: Outline::deepest_town_m(recipe) + 260.0,
        hills: parameters.hills,
        trees: parameters.trees,
        shore_noise: Field::new(&seed.stream("far shore"), 1700.0, 4),
        hill_noise: Field::new(&seed.stream("hills"), 3600.0, 4),
        wood_noise: Field::new(&seed.stream("far woods"), 900.0, 3),
    }
}
