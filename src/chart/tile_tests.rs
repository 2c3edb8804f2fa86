//! The order in which tiles come, what stands in for them, and how many are kept.

use super::far_tests::tiny_basemap;
use super::tiles::MAX_IDLE_TILES;
use super::*;
use crate::fixtures::recipe;
use crate::world::World;
use std::cell::Cell;

/// Its pictures are `Arc`s, so that a test can count those that are alive.
fn cache() -> TileCache<Arc<()>> {
    TileCache::new(Arc::new(tiny_basemap(0)), None, 0.25)
}

/// The bounds of the pictures that a frame shows.
fn show(tiles: &mut TileCache<Arc<()>>, viewport: &ChartViewport) -> Vec<Rect> {
    let shown = tiles.visible_tiles(viewport, |_| Arc::default());
    shown.into_iter().map(|(bounds, _)| bounds).collect()
}

/// Ends a frame that has time for one tile. Returns whether there was one to render.
fn render_one(tiles: &mut TileCache<Arc<()>>) -> bool {
    let has_time = Cell::new(true);
    tiles.render_requested(&|| has_time.get(), |_| {
        has_time.set(false);
        Arc::default()
    })
}

fn is_full_size(bounds: &Rect) -> bool {
    bounds.size().x < 300.0
}

const FAR_VIEW: ChartViewport = ChartViewport {
    centre: DVec2::new(3.21e9, -7.7e8),
    size: Vec2::new(900.0, 600.0),
    scale: 1.0 / 64.0,
};

#[test]
fn with_no_time_for_tiles_no_frame_has_a_blank_spot_and_memory_is_bounded() {
    let mut tiles = cache();
    let alive = Arc::new(());
    let mut rng = crate::base::random::Seed::from_text("tiles")
        .stream("test")
        .rng(0);
    let mut most_alive = 0;
    for _ in 0..200 {
        let viewport = ChartViewport {
            centre: DVec2::new(rng.normal().into(), rng.normal().into())
                * rng.pick(&[1e3, 1e6, 1e11]),
            scale: MIN_SCALE * crate::base::math::pow(MAX_SCALE / MIN_SCALE, rng.fraction()),
            ..FAR_VIEW
        };
        let shown = tiles.visible_tiles(&viewport, |picture| {
            assert!(picture.pixels().iter().all(|pixel| pixel.is_opaque()));
            alive.clone()
        });
        for _ in 0..100 {
            let point = viewport.size * Vec2::new(rng.fraction(), rng.fraction());
            assert!(
                shown
                    .iter()
                    .any(|(bounds, _)| bounds.distance_inside(point) >= 0.0)
            );
        }
        let shown_count = shown.len();
        assert!(tiles.render_requested(&|| false, |_| panic!("one slice cannot make a tile")));
        let alive_count = Arc::strong_count(&alive) - 1;
        assert!(alive_count <= shown_count + MAX_IDLE_TILES);
        most_alive = most_alive.max(alive_count);
    }
    assert!(most_alive > MAX_IDLE_TILES, "the limit was never reached");
}

#[test]
fn coarse_tiles_come_first_then_the_rest_from_the_centre_and_then_all_is_idle() {
    let mut tiles = cache();
    let mut arrived: Vec<Rect> = Vec::new();
    loop {
        let mut shown = show(&mut tiles, &FAR_VIEW);
        shown.retain(|bounds| is_full_size(bounds) && !arrived.contains(bounds));
        if arrived.is_empty() && !shown.is_empty() {
            assert!(tiles.finished_count() > 1, "no coarser tile came first");
        }
        arrived.extend(shown);
        if !render_one(&mut tiles) {
            break;
        }
    }
    assert!(arrived.len() >= 12);
    assert!(
        arrived.is_sorted_by_key(|bounds| bounds.centre().distance(FAR_VIEW.size / 2.0) as u32)
    );

    let shown = tiles.visible_tiles(&FAR_VIEW, |_| panic!("nothing is left to sketch"));
    assert_eq!(shown.len(), arrived.len());
    assert!(!tiles.render_requested(&|| panic!("an idle chart asks for no time"), |_| panic!()));

    // Lower down, the tiles that there are stand in. Higher up, they lie over a coarser one.
    let mut show_at = |factor: f32| {
        let viewport = ChartViewport {
            scale: factor * FAR_VIEW.scale,
            ..FAR_VIEW
        };
        Vec::from_iter(
            show(&mut tiles, &viewport)
                .iter()
                .map(|bounds| bounds.size().x.round()),
        )
    };
    assert!(show_at(2.0).iter().all(|&side_pt| side_pt == 512.0));
    assert_eq!(
        show_at(0.5)
            .iter()
            .filter(|&&side_pt| side_pt == 128.0)
            .count(),
        arrived.len()
    );
}

#[test]
fn after_an_edit_only_the_tiles_that_it_touches_are_rendered_again_and_they_stay_on_show() {
    let mut world = World::new(&recipe(&[
        ("scale", "0.05"),
        ("cars", "0"),
        ("people", "0"),
    ]))
    .unwrap();
    let basemap = Arc::new(Basemap::new(world.shared_city().clone()));
    let mut tiles = TileCache::new(basemap.clone(), None, 0.25);
    let edited = ChartViewport {
        centre: world
            .city()
            .find_place("midtown")
            .unwrap()
            .position
            .truncate()
            .into(),
        size: Vec2::splat(100.0),
        scale: 0.25,
    };
    let elsewhere = ChartViewport {
        centre: edited.centre + 2500.0,
        ..edited
    };
    for viewport in [elsewhere, edited] {
        show(&mut tiles, &viewport);
        tiles.render_requested(&|| true, |_| Arc::default());
    }
    world.schedule("0 remove building midtown").unwrap();
    tiles.set_basemap(Arc::new(basemap.revised(world.shared_city().clone())));
    for (viewport, is_stale) in [(elsewhere, false), (edited, true)] {
        assert!(show(&mut tiles, &viewport).iter().all(is_full_size));
        assert_eq!(render_one(&mut tiles), is_stale);
    }
}
