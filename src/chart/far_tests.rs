//! The far land, its names and its territories, and the flight over them.

use super::extremes::Extreme;
use super::minor_names::{Landform, LandformKind, MAX_MEMO_SQUARES, landforms};
use super::territories::{DOMINANCE_M, TerritoryKind};
use super::tests::{annotations, contour_elevations_m};
use super::*;
use crate::base::job::Job;
use crate::fixtures::{recipe, seeds};
use std::collections::BTreeSet;
use std::f32::consts::TAU;

const SHAPES: [&str; 6] = ["island", "river", "coast", "lake", "archipelago", "plain"];
/// An `f32` cannot tell two points 30 km apart here.
const VERY_FAR: DVec2 = DVec2::new(-8e11, 6e11);

/// A tiny city. Each seed has the next of the shapes.
pub(super) fn tiny_basemap(seed: u32) -> Basemap {
    let shape = SHAPES[seed as usize % SHAPES.len()];
    let keys = [
        ("seed", &*seed.to_string()),
        ("scale", "0.05"),
        ("land.shape", shape),
    ];
    Basemap::new(Arc::new(City::generate(&recipe(&keys))))
}

fn square_view(centre: DVec2, side_pt: f32, scale: f32) -> ChartViewport {
    ChartViewport {
        centre,
        size: Vec2::splat(side_pt),
        scale,
    }
}

fn territories(basemap: &Basemap) -> Vec<Territory> {
    Job::new(|progress| find_territories(basemap, progress)).run_to_end()
}

fn landforms_in(basemap: &Basemap, viewport: &ChartViewport) -> Vec<Landform> {
    Job::new(|progress| async move { landforms(basemap, viewport, &progress).await }).run_to_end()
}

/// So many unit vectors, evenly spread.
fn bearings(count: u16) -> impl Iterator<Item = DVec2> {
    (0..count).map(move |index| {
        Vec2::from_angle(TAU * f32::from(index) / f32::from(count) + 0.1).as_dvec2()
    })
}

/// The change in height that is left after halving a stretch twelve times, towards its steeper half.
fn sharpest_step_m(basemap: &Basemap, ends: [DVec2; 2]) -> f32 {
    let with_height = |ground: DVec2| (ground, basemap.elevation_m(ground, 0.0));
    let [mut from, mut to] = ends.map(with_height);
    for _ in 0..12 {
        let middle = with_height(from.0.midpoint(to.0));
        if (middle.1 - from.1).abs() > (to.1 - middle.1).abs() {
            to = middle;
        } else {
            from = middle;
        }
    }
    (to.1 - from.1).abs()
}

#[test]
fn the_home_country_is_that_of_the_3d_view_and_the_far_land_joins_it_without_a_step() {
    const STRIDE_M: f64 = 250.0;
    for seed in seeds(6) {
        let basemap = tiny_basemap(seed);
        let terrain = &basemap.city.terrain;
        for bearing in bearings(7) {
            for stride in 12..820 {
                let ends =
                    [stride, stride + 1].map(|stride| bearing * STRIDE_M * f64::from(stride));
                let near = ends[0].as_vec2();
                let nearest_built = near.clamp(terrain.built_bounds.min, terrain.built_bounds.max);
                if (SHOAL_WIDTH_M..HOME_REACH_M).contains(&near.distance(nearest_built)) {
                    let error_m =
                        basemap.elevation_m(ends[0], 0.0) - terrain.mainland.height_at(near);
                    assert!(error_m.abs() < 1e-4, "seed {seed} at {near}");
                }
                let step_m = sharpest_step_m(&basemap, ends);
                assert!(step_m < 0.3, "seed {seed}: {step_m} m in 6 cm near {near}");
            }
        }
    }
}

#[test]
fn there_are_oceans_and_ranges_however_far_one_goes_and_each_seed_has_its_own() {
    let mut seen = BTreeSet::new();
    for seed in 0..2 {
        let basemap = tiny_basemap(6 * seed);
        for centre in [DVec2::ZERO, DVec2::new(3e7, 0.0), VERY_FAR] {
            let squares = square_view(centre, 60.0, 1.0 / 50_000.0).grid_squares(50_000.0);
            let mut heights_m: Vec<i32> = squares
                .map(|square| basemap.elevation_m(square.as_dvec2() * 50_000.0, 0.0) as i32)
                .collect();
            heights_m.sort_unstable();
            let land_share = 1.0
                - heights_m.partition_point(|&height_m| height_m < 0) as f32
                    / heights_m.len() as f32;
            assert!((0.25..0.8).contains(&land_share), "{land_share}");
            assert!(heights_m[0] < -3000 && heights_m[heights_m.len() - 1] > 1800);
            assert!(seen.insert(heights_m));
        }
    }
}

/// The highest of the fells that are named near a point.
fn fell_near(basemap: &Basemap, ground: DVec2) -> DVec2 {
    let found = landforms_in(basemap, &square_view(ground, 1000.0, 1.0 / 2048.0));
    let highest = found
        .iter()
        .max_by(|a, b| a.spot.elevation_m.total_cmp(&b.spot.elevation_m));
    highest.unwrap().spot.ground
}

#[test]
fn very_far_out_contours_are_still_true_and_finer_close_up() {
    let basemap = tiny_basemap(0);
    let fell = fell_near(&basemap, VERY_FAR);
    for (scale, interval_m) in [(0.25, 10.0), (1.0, 2.0), (2.0, 1.0)] {
        let side_pt = f32::max(512.0, 500.0 * scale);
        let heights_m = contour_elevations_m(&basemap, &square_view(fell, side_pt, scale));
        assert!(heights_m.len() > 3, "{heights_m:?}");
        for pair in heights_m.windows(2) {
            assert!(
                (pair[1] - pair[0] - interval_m).abs() < 0.25 * interval_m,
                "{heights_m:?}"
            );
        }
    }
}

#[test]
fn very_far_out_two_tiles_side_by_side_are_one_picture() {
    let basemap = &tiny_basemap(0);
    let fell = fell_near(basemap, VERY_FAR);
    let render = |viewport: ChartViewport| {
        Job::new(|progress| async move { basemap.render(&viewport, 1.0, None, &progress).await })
            .run_to_end()
    };
    for scale in [1.0 / 1024.0, 1.0 / 16.0, 8.0] {
        let side_m = f64::from(256.0 / scale);
        let centre = ((fell / side_m).floor() + 0.5) * side_m;
        let right = render(square_view(centre, 256.0, scale));
        let both = render(ChartViewport {
            centre: centre - DVec2::X * side_m / 2.0,
            size: Vec2::new(512.0, 256.0),
            scale,
        });
        let differs = |&(x, y): &(u32, u32)| {
            right
                .pixel(x, y)
                .unwrap()
                .green()
                .abs_diff(both.pixel(x + 256, y).unwrap().green())
                > 24
        };
        let along_join = (0..256).flat_map(|y| (0..4).map(move |x| (x, y)));
        let count = along_join.filter(differs).count();
        assert!(count < 10, "{count} pixels at {scale}");
    }
}

#[test]
fn names_and_soundings_are_the_same_on_every_visit_and_names_stay_as_one_descends() {
    let [first, second] = [(); 2].map(|()| tiny_basemap(0));
    let texts = |basemap: &Basemap, viewport: &ChartViewport| -> BTreeSet<String> {
        let describe = |name: &AnchoredLabel| format!("{} at {}", name.label.text, name.anchor);
        annotations(basemap, viewport)
            .iter()
            .map(describe)
            .collect()
    };
    for centre in [DVec2::ZERO, VERY_FAR] {
        let wide = square_view(centre, 1500.0, 1.0 / 1024.0);
        let found = landforms_in(&first, &wide);
        assert!(found.len() > 30, "{}", found.len());
        for landform in found.iter().step_by(9) {
            for scale in [0.002, 0.03, 0.4, 8.0] {
                let close = square_view(landform.spot.ground, 200.0, scale);
                assert!(
                    landforms_in(&second, &close).contains(landform),
                    "{landform:?}"
                );
            }
        }
        // The other basemap has come by another way, and looks through a shifted window.
        let shifted = square_view(centre + 77_777.0, 2000.0, wide.scale);
        let seen_first = texts(&first, &wide);
        assert!(seen_first.len() > found.len() + 10);
        assert!(seen_first.is_subset(&texts(&second, &shifted)));
    }
}

#[test]
fn minor_names_are_on_true_summits_and_deeps_and_their_memo_is_bounded() {
    let basemap = tiny_basemap(0);
    let mut kinds = BTreeSet::new();
    let mut most_squares = 0;
    for territory in territories(&basemap) {
        for scale in [1.0 / 128.0, 1.0 / 16.0] {
            for Landform { kind, spot, .. } in
                landforms_in(&basemap, &square_view(territory.spot.ground, 2400.0, scale))
            {
                let (goal, is_dry) = match kind {
                    LandformKind::Fell | LandformKind::Isle => (Extreme::Summit, true),
                    LandformKind::Bank => (Extreme::Summit, false),
                    _ => (Extreme::Deep, false),
                };
                assert_eq!(basemap.elevation_m(spot.ground, 0.0), spot.elevation_m);
                assert_eq!(spot.elevation_m > 0.0, is_dry, "{kind:?}");
                for bearing in bearings(5) {
                    let beside_m = basemap.elevation_m(spot.ground + bearing, 0.0);
                    assert!(
                        goal.merit(beside_m - spot.elevation_m) < 0.25,
                        "{kind:?} {spot:?}"
                    );
                }
                kinds.insert(kind as u8);
            }
            most_squares = most_squares.max(basemap.landform_memo.square_count());
        }
    }
    assert_eq!(kinds.len(), 6, "every kind of landform is found: {kinds:?}");
    assert!(
        most_squares <= MAX_MEMO_SQUARES && basemap.landform_memo.square_count() < most_squares
    );
}

#[test]
fn six_territories_lie_apart_each_true_to_its_kind_and_on_its_summit_or_deep() {
    for seed in seeds(12) {
        let basemap = tiny_basemap(seed);
        let found = territories(&basemap);
        assert_eq!(
            Vec::from_iter(found.iter().map(|territory| territory.kind)),
            TerritoryKind::ALL
        );
        let mut earlier = vec![DVec2::ZERO];
        for Territory { kind, spot, .. } in found {
            let context = format!("seed {seed}: {kind:?} {spot:?}");
            assert!(
                earlier
                    .iter()
                    .all(|other| other.distance(spot.ground) > 80_000.0),
                "{context}"
            );
            earlier.push(spot.ground);

            let mut rng = basemap.city.recipe.root_seed().stream("test").rng(0);
            let mut sample_within = |reach_m: f64| {
                let offset = Vec2::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0));
                basemap.elevation_m(spot.ground + reach_m * offset.as_dvec2(), 0.0)
            };
            let goal = kind.extreme();
            assert!(goal.merit(spot.elevation_m) > 0.0, "{context}");
            for reach_m in [100.0, 1000.0, DOMINANCE_M] {
                for _ in 0..1000 {
                    let excess_m = goal.merit(sample_within(reach_m) - spot.elevation_m);
                    assert!(
                        excess_m < 0.5,
                        "{context}: beaten by {excess_m} m within {reach_m} m"
                    );
                }
            }
            let land_share =
                (0..500).filter(|_| sample_within(60_000.0) > 0.0).count() as f32 / 500.0;
            let is_true_to_kind = match kind {
                TerritoryKind::Range => spot.elevation_m > 1800.0,
                TerritoryKind::Fjords => spot.elevation_m > 600.0 && land_share < 0.97,
                TerritoryKind::Isles => land_share < 0.5,
                TerritoryKind::Lakeland => land_share > 0.5,
                TerritoryKind::Sea => land_share < 0.7,
                TerritoryKind::Abyss => spot.elevation_m < -3000.0,
            };
            assert!(is_true_to_kind, "{context}: {land_share} is land");
        }
    }
}

#[test]
fn a_flight_rises_and_descends_never_turns_back_and_lands_exactly() {
    let from = square_view(DVec2::new(100.0, -50.0), 800.0, 0.25);
    for (centre, scale) in [
        (DVec2::new(4e5, 3e5), 0.008),
        (from.centre, 2.0),
        (from.centre + 90.0, 0.25),
        (VERY_FAR, 1.0),
    ] {
        let to = square_view(centre, 800.0, scale);
        let mut flight = ChartFlight::new(from, to);
        let mut path = vec![from];
        while !flight.has_landed() {
            path.push(flight.advance(1.0 / 60.0));
        }
        assert!((25..300).contains(&path.len()));
        assert_eq!(path.last(), Some(&to));
        for pair in path.windows(2) {
            let gain_m = pair[0].centre.distance(centre) - pair[1].centre.distance(centre);
            assert!(gain_m > -0.01, "{pair:?}");
            assert!(
                (0.75..1.33).contains(&(pair[1].scale / pair[0].scale)),
                "{pair:?}"
            );
        }
        let highest = path.iter().map(|view| view.scale).fold(f32::MAX, f32::min);
        let shows_both_ends = 800.0 / highest >= from.centre.distance(centre) as f32;
        assert!(shows_both_ends || highest == MIN_SCALE);
    }
}
