use super::*;
use crate::base::job::Job;
use crate::fixtures::small_recipe;
use std::cell::Cell;

fn survey(seed: u32) -> Survey {
    Survey::new(Arc::new(City::generate(&small_recipe(seed))))
}

#[test]
fn labels_never_touch_and_soundings_tell_the_depth() {
    for seed in 0..3 {
        let survey = survey(seed);
        for scale in [0.08, 0.2, 0.5, 1.5] {
            let centre = survey.city.terrain.harbour.start;
            let window = Window {
                centre,
                size: Vec2::new(1200.0, 900.0),
                scale: 1.3 * scale,
            };
            let labels = Names::new(&survey.city, scale).within(&survey, &window, &[]);
            let boxes: Vec<Vec<Rect>> = labels.iter().map(Label::boxes).collect();
            let touch = |a: &Rect, b: &Rect| a.min.cmplt(b.max).all() && b.min.cmplt(a.max).all();
            for (index, own) in boxes.iter().enumerate() {
                assert!(
                    !boxes[..index]
                        .iter()
                        .flatten()
                        .any(|other| own.iter().any(|own| touch(own, other)))
                );
            }
            let soundings: Vec<_> = labels
                .iter()
                .filter(|label| label.style.color == marks::WATER_INK)
                .filter_map(|label| {
                    Some((window.ground(label.centre), label.text.parse::<f32>().ok()?))
                })
                .collect();
            assert!(
                soundings.len() > 10 && labels.len() > soundings.len() + 3,
                "seed {seed} at {scale}"
            );
            for (spot, depth) in soundings {
                let terrain = &survey.city.terrain;
                assert!(terrain.land_at(spot).is_none());
                assert!(
                    (terrain.bed(spot, terrain.island().coast.distance_to_outline(spot)) + depth)
                        .abs()
                        < 0.51
                );
            }
        }
    }
}

#[test]
fn contours_lie_at_round_heights_and_are_finer_close_up() {
    let survey = survey(0);
    let hill = survey
        .city
        .places
        .iter()
        .find(|place| place.name.ends_with(" Hill"))
        .unwrap()
        .position
        .truncate();
    let heights = |scale: f32| {
        let window = Window {
            centre: hill,
            size: Vec2::splat(400.0),
            scale,
        };
        let marks = Job::new(|progress| async {
            let progress = progress;
            relief::country(&survey, &window, 1.0, &progress).await
        })
        .finish();
        let lines = marks.iter().filter_map(|mark| match mark {
            Mark::Line(path, color, _) if color[..3] == marks::CONTOUR_INK[..3] => {
                Some(path.points()[path.points().len() / 2])
            }
            _ => None,
        });
        lines
            .map(|point| survey.height(window.ground(Vec2::new(point.x, point.y))))
            .collect::<Vec<f32>>()
    };
    for (scale, interval) in [(0.2, 10.0), (1.0, 2.0)] {
        let heights = heights(scale);
        assert!(
            heights.len() > 3
                && heights
                    .windows(2)
                    .all(|pair| (pair[1] - pair[0] - interval).abs() < 0.1 * interval),
            "{heights:?}"
        );
        assert!(
            heights
                .iter()
                .all(|height| (height / interval - (height / interval).round()).abs() < 0.1),
            "{heights:?}"
        );
    }
}

#[test]
fn tiles_keep_to_their_budget_and_a_coarser_one_stands_in() {
    let mut tiles = Tiles::new(Arc::new(survey(0)), None, 1.0);
    let far = Window {
        centre: Vec2::splat(300.0),
        size: Vec2::splat(100.0),
        scale: 0.25,
    };
    assert!(tiles.cover(&far).is_empty());
    assert!(tiles.work(&|| false, |_| panic!("one slice cannot make a tile")));
    let made = Cell::new(0);
    let mut finish = |window: &Window| {
        let before: Vec<f32> = tiles
            .cover(window)
            .iter()
            .map(|(area, ())| area.size().x)
            .collect();
        tiles.work(&|| true, |_| made.set(made.get() + 1));
        (
            before,
            tiles
                .cover(window)
                .iter()
                .map(|(area, ())| area.size().x)
                .collect::<Vec<f32>>(),
        )
    };
    assert_eq!(finish(&far).1, [1024.0]);
    assert_eq!(
        finish(&Window {
            scale: 2.0,
            centre: Vec2::splat(320.0),
            ..far
        }),
        (vec![1024.0], vec![128.0])
    );
    let count = made.get();
    assert_eq!((finish(&far).0, made.get()), (vec![1024.0], count));
}

#[test]
fn routes_keep_to_their_ways_and_are_no_shorter_than_the_straight_line() {
    let city = &survey(1).city;
    let mut rng = city.recipe.root_seed().stream("test").rng(0);
    for _ in 0..40 {
        let [from, to] =
            [(); 2].map(|()| city.streets.roads[rng.below(city.streets.roads.len())].middle());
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
                route
                    .points
                    .windows(2)
                    .all(|pair| !city.is_built(pair[0].midpoint(pair[1]).extend(4.0), 0.0))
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
    let [early, late] = [25.0, 45.0].map(|along_m| avenue.point(along_m, 0.0));
    let drive = |from, to| Directions::new(city, from, to).driving.unwrap().length_m;
    assert!(
        (drive(early, late) - 20.0).abs() < 0.1 && drive(late, early) > 150.0,
        "a one-way road is driven one way"
    );
}
