//! The contracts of `docs/pixel.md`, on the grid, on hills and in the old town.

use super::banks::Bank;
use super::ink::{Ink, Ramp, dither};
use super::raster::ArtFace;
use super::recent::RecentCache;
use super::space::{ArtRect, ArtSpace, Flattening};
use super::surfaces::Covering;
use super::{ArtViewport, PixelArtist, PixelPicture, PixelStill};
use crate::base::id::Thing;
use crate::base::random::Seed;
use crate::camera::Camera;
use crate::fixtures::recipe;
use crate::world::World;
use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, BTreeSet};

const SIZE: UVec2 = UVec2::new(421, 283);
const NO_HURRY: &dyn Fn() -> bool = &|| true;

/// Small cities of each kind, each with the bank that its moment calls for.
fn scenes() -> impl Iterator<Item = (World, Bank)> {
    let scenes: [(&[(&str, &str)], Bank); 5] = [
        (&[("seed", "a"), ("time", "12:00")], Bank::Day),
        (
            &[("seed", "b"), ("time", "23:00"), ("weather", "rain")],
            Bank::Night,
        ),
        (
            &[("seed", "c"), ("weather", "snow"), ("land.relief_m", "60")],
            Bank::Snow,
        ),
        (
            &[
                ("seed", "d"),
                ("date", "2026-03-21"),
                ("time", "17:50"),
                ("plan.pattern", "organic"),
            ],
            Bank::Dusk,
        ),
        (
            &[("seed", "e"), ("weather", "fog"), ("time", "12:00")],
            Bank::Snow,
        ),
    ];
    scenes.into_iter().map(|(settings, bank)| {
        let small = [("scale", "0.05"), ("cars", "300"), ("people", "1500")];
        (
            World::new(&recipe(&[&small, settings].concat())).unwrap(),
            bank,
        )
    })
}

fn street(world: &World) -> Vec3 {
    world.city().find_place("street").unwrap().position
}

fn still_of(world: &World, focus: Vec3, azimuth: u8, block_px: u32) -> PixelStill<'_> {
    PixelStill {
        world,
        step_lag: 0.0,
        viewport: ArtViewport::new(&Camera::iso(focus, azimuth, 100.0), SIZE, block_px),
        cutaway: None,
    }
}

fn fresh_picture(still: PixelStill) -> PixelPicture {
    PixelArtist::default().draw(still, NO_HURRY)
}

/// Counts the art pixels of both pictures whose dots differ.
fn differences(one: &PixelPicture, other: &PixelPicture) -> usize {
    let shared = one.dots.rect.intersection(other.dots.rect);
    assert!(shared.size().min_element() > 50);
    shared
        .pixels()
        .filter(|&pixel| one.dots[pixel] != other.dots[pixel])
        .count()
}

#[test]
fn a_picture_is_exact_blocks_of_one_banks_colours_and_is_opaque_or_clear() {
    for (world, bank) in scenes() {
        let mut artist = PixelArtist::default();
        for block_px in [1, 2, 3, 6] {
            let picture = artist.draw_still(still_of(&world, street(&world), 0, block_px), false);
            assert_eq!(UVec2::from(picture.dimensions()), SIZE);
            for (x, y, color) in picture.enumerate_pixels() {
                assert_eq!(color, &picture[(x - x % block_px, y - y % block_px)]);
            }
            let colors = BTreeSet::from_iter(picture.pixels().map(|color| color.0));
            assert!(colors.is_subset(&bank.colors().into()), "{bank:?}");
            assert!(
                block_px > 1 || colors.len() > 24,
                "{bank:?}: {}",
                colors.len()
            );
        }
        let shore = world.city().terrain.island().coast.vertices[0].extend(0.0);
        let cut_out = artist.draw_still(still_of(&world, shore, 0, 1), true);
        let alphas = BTreeSet::from_iter(cut_out.pixels().map(|color| color.0[3]));
        assert_eq!(alphas, [0, 255].into());
    }
}

#[test]
fn a_pan_of_any_length_moves_whole_pixels_and_changes_none() {
    for ((world, _), azimuth) in scenes().zip([0, 1, 2, 3, 0]) {
        let mut rng = Seed::from_text("pan").stream("steps").rng(azimuth.into());
        let mut focus = street(&world);
        let mut artist = PixelArtist::default();
        let mut last = artist.draw(still_of(&world, focus, azimuth, 1), NO_HURRY);
        for reach_m in [0.02, 0.1, 0.4, 3.0, 20.0, 20.0] {
            focus += reach_m * Vec2::from_angle(rng.between(0.0, 6.3)).extend(0.0);
            let still = still_of(&world, focus, azimuth, 1);
            let next = artist.draw(still, &|| false);
            assert_eq!(differences(&last, &next), 0, "after {reach_m} m");
            assert!(reach_m < 1.0 || next.dots.rect != last.dots.rect);
            last = next;
        }
        assert_eq!(
            differences(&last, &fresh_picture(still_of(&world, focus, azimuth, 1))),
            0
        );
    }
}

#[test]
fn each_pixel_picks_a_thing_that_is_really_there() {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for ((world, _), azimuth) in scenes().zip([3, 2, 1, 0, 1]) {
        let walker = world.simulation().crowd.people()[0].position;
        let still = PixelStill {
            cutaway: Some(walker),
            ..still_of(&world, walker, azimuth, 1)
        };
        for picture in [still, still_of(&world, street(&world), azimuth, 3)].map(fresh_picture) {
            let camera = picture.viewport.camera();
            for pixel in ArtRect::new(IVec2::ZERO, SIZE.as_ivec2()).pixels() {
                let hit = picture.hit_at(pixel);
                let point = hit.point.unwrap();
                let ndc = camera
                    .project_to_ndc(point, SIZE.x as f32 / SIZE.y as f32)
                    .unwrap();
                let seen_at = (ndc * Vec2::new(0.5, -0.5) + 0.5) * SIZE.as_vec2();
                let error_px = (seen_at - pixel.as_vec2() - 0.5).abs().max_element();
                assert!(
                    error_px < picture.viewport.block_px as f32 / 2.0,
                    "{error_px}"
                );

                let from_mover_m = || {
                    world
                        .pose_of(hit.thing, 0.0)
                        .unwrap()
                        .position
                        .distance(point)
                };
                let (kind, distance_m, limit_m) = match hit.thing.decode() {
                    Thing::Building(index) => {
                        let lot = &world.city().buildings[index].lot;
                        ("building", lot.distance_outside(point.xy()), 3.0)
                    }
                    Thing::Person => ("person", from_mover_m(), 4.0),
                    Thing::Vehicle => ("vehicle", from_mover_m(), 24.0),
                    _ => continue,
                };
                assert!(distance_m < limit_m, "a {kind} is {distance_m} m away");
                *counts.entry(kind).or_default() += 1;
            }
        }
    }
    assert!(
        counts.len() == 3 && counts.values().all(|&count| count > 100),
        "{counts:?}"
    );
}

#[test]
fn an_edge_along_the_grid_is_clean_stairs_and_two_triangles_share_no_pixel() {
    let mut rng = Seed::from_text("stairs").stream("squares").rng(0);
    for case in 0..400 {
        let space = ArtSpace {
            azimuth: case as u8 % 4,
        };
        let mut draw = |limit_m: f32| rng.between(-limit_m, limit_m);
        let corner = Vec3::new(draw(9000.0), draw(9000.0), draw(300.0));
        let [east, north] = [Vec3::X, Vec3::Y].map(|axis| axis * (20.0 + draw(5.0)));
        let far = corner + east + north;
        let mut covered = BTreeSet::new();
        for corners in [[corner, corner + east, far], [corner, far, corner + north]] {
            let face = ArtFace::new(space, corners, [Vec2::ZERO; 3], Covering::Water);
            assert!(face.values.is_some());
            face.rasterise(Flattening::Picture, face.rect, |pixel, _| {
                assert!(covered.insert([pixel.y, pixel.x]));
            });
        }
        let pixels = Vec::from_iter(covered);
        let rows = Vec::from_iter(pixels.chunk_by(|a, b| a[0] == b[0]));
        let ends = |row: &[[i32; 2]]| [row[0][1], row[row.len() - 1][1]];
        assert!(
            rows.iter()
                .all(|row| ends(row)[1] - ends(row)[0] + 1 == row.len() as i32)
        );
        for side in 0..2 {
            let steps = rows
                .windows(2)
                .map(|pair| (ends(pair[1])[side] - ends(pair[0])[side]).abs());
            // Only the step round the corner may differ.
            assert!(steps.filter(|&step| step != 2).count() <= 1, "case {case}");
        }
    }
}

#[test]
fn dither_is_ordered() {
    let square = ArtRect::new(IVec2::splat(-8), IVec2::splat(16));
    for quarters in 0..=4 {
        let share = quarters as f32 / 4.0;
        assert_eq!(
            square
                .pixels()
                .filter(|&pixel| dither(pixel, share))
                .count(),
            64 * quarters
        );
        for pixel in square.pixels().filter(|&pixel| dither(pixel, share)) {
            assert!(dither(pixel, share + 0.25));
            assert!(dither(pixel + 4 * IVec2::X, share) && dither(pixel + 4 * IVec2::Y, share));
        }
    }
}

#[test]
fn a_picture_that_has_followed_growth_and_edits_equals_a_new_one() {
    const SCRIPT: &str = "
        0 road street 0,-120 0,120
        0 road street -120,0 120,0
        0 build wind_turbine 20,110
        0 build water_tower -20,110
        0 zone industry 40,-40 120,40
        0 zone homes -120,-120 40,90
        0 days 300
        31 remove road 60,0
        32 raise 6 40 30,-30
    ";
    let mut world = World::new(&recipe(&[
        ("plan.pattern", "blank"),
        ("cars", "0"),
        ("people", "0"),
    ]))
    .unwrap();
    let mut artist = PixelArtist::default();
    let mut last = artist.draw(still_of(&world, Vec3::ZERO, 0, 1), NO_HURRY);
    world.schedule(SCRIPT).unwrap();
    let mut has_lagged = false;
    for ticks in [1, 100, 200, 14, 10] {
        for _ in 0..ticks {
            world.run_ticks(1);
            artist.draw(still_of(&world, Vec3::ZERO, 0, 1), &|| false);
            has_lagged |= artist.is_busy;
        }
        let still = still_of(&world, Vec3::ZERO, 0, 1);
        let followed = artist.draw(still, NO_HURRY);
        assert!(!artist.is_busy);
        assert_eq!(
            differences(&followed, &fresh_picture(still)),
            0,
            "at tick {}",
            world.tick()
        );
        assert!(
            differences(&followed, &last) > 500,
            "at tick {}",
            world.tick()
        );
        last = followed;
    }
    assert!(has_lagged);
}

#[test]
fn a_power_cut_puts_out_the_windows_and_the_lamps() {
    let settings = [
        ("scale", "0.05"),
        ("time", "21:30"),
        ("cars", "0"),
        ("people", "0"),
    ];
    let mut world = World::new(&recipe(&settings)).unwrap();
    let mut artist = PixelArtist::default();
    let mut lit_counts = |world: &World| {
        let picture = artist.draw(still_of(world, street(world), 0, 1), NO_HURRY);
        [Ink::AMBER_LIGHT, Ramp::Lamplit.at(2)].map(|ink| {
            picture
                .dots
                .values
                .iter()
                .filter(|dot| dot.ink == ink)
                .count()
        })
    };
    let before = lit_counts(&world);
    world.schedule("0 cut power street").unwrap();
    world.run_ticks(2);
    let after = lit_counts(&world);
    assert!(
        after[0] < before[0] && after[1] < before[1],
        "{before:?} {after:?}"
    );
}

#[test]
fn a_cache_stays_within_its_capacity_and_keeps_what_is_in_use() {
    let mut cache = RecentCache::new(16);
    cache.insert(0, 0);
    for key in 1..200 {
        cache.insert(key, key);
        assert!(cache.get(0).is_some() && cache.values().count() <= 16);
    }
}
