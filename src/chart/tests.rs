use super::*;
use crate::base::job::Job;
use crate::fixtures::small_recipe;

fn basemap(seed: u32) -> Basemap {
    Basemap::new(Arc::new(City::generate(&small_recipe(seed))))
}

pub(super) fn annotations(basemap: &Basemap, viewport: &ChartViewport) -> Vec<AnchoredLabel> {
    Job::new(|progress| async move { basemap.annotations(viewport, &progress).await }).run_to_end()
}

fn assert_no_labels_touch(labels: &[Label]) {
    let touch = |a: &Rect, b: &Rect| a.min.cmplt(b.max).all() && b.min.cmplt(a.max).all();
    let mut earlier: Vec<Rect> = Vec::new();
    for label in labels {
        let boxes = label.bounding_boxes();
        for rect in &boxes {
            assert!(!earlier.iter().any(|other| touch(rect, other)), "{label:?}");
        }
        earlier.extend(boxes);
    }
}

/// The ground under each sounding, and the depth that it gives.
fn soundings(labels: &[Label], viewport: &ChartViewport) -> Vec<(Vec2, f32)> {
    let on_water = labels
        .iter()
        .filter(|label| label.style.color == marks::WATER_INK);
    on_water
        .filter_map(|label| {
            let depth_m = label.text.parse().ok()?;
            Some((viewport.unproject(label.centre).as_vec2(), depth_m))
        })
        .collect()
}

#[test]
fn labels_never_touch_and_soundings_tell_the_depth() {
    for seed in 0..3 {
        let basemap = basemap(seed);
        let terrain = &basemap.city.terrain;
        for scale in [0.08, 0.2, 0.5, 1.5] {
            let viewport = ChartViewport {
                centre: terrain.harbour.as_ref().unwrap().start.into(),
                size: Vec2::new(1200.0, 900.0),
                scale: 1.3 * scale,
            };
            let annotations = annotations(&basemap, &viewport);
            let labels =
                NameLayout::new(&basemap.city, scale).labels_in(&viewport, &annotations, &[]);
            assert_no_labels_touch(&labels);

            let soundings = soundings(&labels, &viewport);
            assert!(soundings.len() > 10, "seed {seed} at {scale}");
            assert!(labels.len() > soundings.len() + 3, "seed {seed} at {scale}");
            for (spot, depth_m) in soundings {
                let bed_m =
                    terrain.bed_height_m(spot, terrain.island().coast.distance_to_outline(spot));
                assert!(terrain.land_at(spot).is_none());
                assert!((bed_m + depth_m).abs() < 0.51);
            }
        }
    }
}

/// The true elevation under the middle vertex of each contour on land.
pub(super) fn contour_elevations_m(basemap: &Basemap, viewport: &ChartViewport) -> Vec<f32> {
    let marks = Job::new(|progress| async move {
        relief::countryside_marks(basemap, viewport, 1.0, &progress).await
    })
    .run_to_end();
    let middles = marks.iter().filter_map(|mark| match mark {
        Mark::Stroke { path, color, .. } if color[..3] == marks::CONTOUR_INK[..3] => {
            Some(path.points()[path.points().len() / 2])
        }
        _ => None,
    });
    middles
        .map(|point| basemap.elevation_m(viewport.unproject(Vec2::new(point.x, point.y)), 0.0))
        .collect()
}

#[test]
fn contours_lie_at_round_heights_and_are_finer_close_up() {
    let basemap = basemap(0);
    let mut places = basemap.city.places.iter();
    let hill = places.find(|place| place.name.ends_with(" Hill")).unwrap();
    for (scale, interval_m) in [(0.2, 10.0), (1.0, 2.0)] {
        let viewport = ChartViewport {
            centre: hill.position.truncate().into(),
            size: Vec2::splat(400.0),
            scale,
        };
        let heights = contour_elevations_m(&basemap, &viewport);
        assert!(heights.len() > 3, "{heights:?}");
        for pair in heights.windows(2) {
            let rise_m = pair[1] - pair[0];
            assert!(
                (rise_m - interval_m).abs() < 0.1 * interval_m,
                "{heights:?}"
            );
        }
        for height_m in &heights {
            let intervals = height_m / interval_m;
            assert!((intervals - intervals.round()).abs() < 0.1, "{heights:?}");
        }
    }
}

#[test]
fn routes_keep_to_their_ways_and_are_no_shorter_than_the_straight_line() {
    let city = &basemap(1).city;
    let mut rng = city.recipe.root_seed().stream("test").rng(0);
    for _ in 0..40 {
        let [from, to] = [(); 2].map(|()| {
            city.streets.roads[rng.index_below(city.streets.roads.slot_count())].midpoint()
        });
        let Directions {
            straight,
            walking: Some(walking),
            driving: Some(driving),
        } = Directions::new(city, from, to)
        else {
            panic!("no way from {from} to {to}")
        };
        for route in [&walking, &driving] {
            assert!(
                route.points[0].distance(from) < 20.0
                    && route.points.last().unwrap().distance(to) < 20.0
            );
            assert!(
                route.length_m > straight.length_m - 40.0
                    && route.length_m < 3.0 * straight.length_m + 3000.0
            );
            assert!(
                route.points.windows(2).all(
                    |pair| !city.is_inside_building(pair[0].midpoint(pair[1]).extend(4.0), 0.0)
                )
            );
        }
        assert!(
            (walking.length_m / walking.seconds - 5.0 / 3.6).abs() < 1e-3
                && driving.length_m / driving.seconds < 15.01
        );
    }
    let avenue = city
        .streets
        .roads
        .iter()
        .find(|road| road.class == crate::city::RoadClass::Avenue && road.length_m > 60.0)
        .unwrap();
    let [early, late] = [25.0, 45.0].map(|along_m| avenue.point_at(along_m, 0.0));
    let drive = |from, to| Directions::new(city, from, to).driving.unwrap().length_m;
    assert!(
        (drive(early, late) - 20.0).abs() < 0.1 && drive(late, early) > 150.0,
        "a one-way road is driven one way"
    );
}

#[test]
fn a_park_on_a_hill_has_a_shore_only_round_its_lake() {
    for seed in ["quince", "1", "2"] {
        let keys = [("seed", seed), ("scale", "0.4"), ("land.relief_m", "90")];
        let city = &City::generate(&crate::fixtures::recipe(&keys));
        let park = &city.parks[0];
        let viewport = &ChartViewport {
            centre: park.bounds.centre().into(),
            size: Vec2::splat(900.0),
            scale: 0.5,
        };
        let marks = Job::new(|progress| async move {
            relief::park_marks(city, park, viewport, 1.0, &progress).await
        })
        .run_to_end();
        let shores = marks.iter().filter_map(|mark| match mark {
            Mark::Stroke { path, color, .. } if *color == marks::WATER_INK => Some(path.points()),
            _ => None,
        });
        let distances: Vec<f32> = shores
            .flatten()
            .map(|point| {
                park.relative_lake_distance(
                    viewport.unproject(Vec2::new(point.x, point.y)).as_vec2(),
                )
            })
            .collect();
        assert!(
            !distances.is_empty() && distances.iter().all(|&distance| distance < 1.4),
            "seed {seed}"
        );
    }
}
