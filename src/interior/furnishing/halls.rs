//! The great rooms, which are laid out about the line from their door.

use super::placer::Placer;
use crate::base::polygon::Rect;
use crate::interior::FloorPlan;
use crate::interior::Furnishing::{self, *};
use glam::Vec2;

/// The lines on which a nave's piers stand, and so on which its vaults meet.
pub struct Arcade {
    /// Across the nave: its left wall, the two rows of piers and its right wall.
    pub xs: [f32; 4],
    /// Along it, from wall to wall. The piers stand between the windows.
    pub ys: Vec<f32>,
}

impl Arcade {
    pub fn of(plan: &FloorPlan) -> Self {
        const AISLE_SHARE: f32 = 0.24;
        let bounds = plan.outline.bounds();
        let aisle_m = AISLE_SHARE * bounds.size().x;
        let side = plan.walls.iter().find(|wall| wall.inward().x > 0.9);
        let mut windows_y: Vec<f32> = side
            .into_iter()
            .flat_map(|wall| {
                wall.holes
                    .iter()
                    .map(|hole| wall.point_at(hole.span_m.middle_m(), 0.0).y)
            })
            .collect();
        windows_y.sort_by(f32::total_cmp);
        windows_y.dedup_by(|a, b| (*a - *b).abs() < 0.1);
        let mut ys = vec![bounds.min.y];
        ys.extend(windows_y.windows(2).map(|pair| pair[0].midpoint(pair[1])));
        ys.push(bounds.max.y);
        Self {
            xs: [
                bounds.min.x,
                bounds.min.x + aisle_m,
                bounds.max.x - aisle_m,
                bounds.max.x,
            ],
            ys,
        }
    }
}

/// The parts of an area to the left and to the right of an aisle up its middle.
fn beside_aisle(area: Rect, aisle_m: f32) -> [Rect; 2] {
    let middle_x = area.centre().x;
    [
        Rect::from_corners(area.min, area.max.with_x(middle_x - aisle_m / 2.0)),
        Rect::from_corners(area.min.with_x(middle_x + aisle_m / 2.0), area.max),
    ]
}

pub fn furnish_nave(placer: &mut Placer, arcade: Arcade) {
    const PORCH_M: f32 = 7.0;
    const CHANCEL_M: f32 = 12.0;
    let bounds = placer.bounds;
    for &y in &arcade.ys[1..arcade.ys.len() - 1] {
        for x in [arcade.xs[1], arcade.xs[2]] {
            placer.put(Pier, Vec2::new(x, y), Vec2::Y);
        }
    }
    let altar = Vec2::new(bounds.centre().x, bounds.max.y - 4.0);
    placer.put(Altar, altar, Vec2::NEG_Y);
    let seating = Rect::from_corners(
        Vec2::new(arcade.xs[1] + 0.8, bounds.min.y + PORCH_M),
        Vec2::new(arcade.xs[2] - 0.8, bounds.max.y - CHANCEL_M),
    );
    for side in beside_aisle(seating, 1.6) {
        placer.in_rows_over(side, Pew, Vec2::new(0.62, 0.0), Vec2::Y);
    }
    for side in [-1.0, 1.0] {
        placer.put(Candles, altar + Vec2::new(side * 3.2, -5.0), Vec2::NEG_Y);
    }
    placer.in_corners(Statue, 4);
    placer.along_walls(Candles, 4);
}

/// The ground floor of a museum shows nature, and the others art.
pub fn furnish_gallery(placer: &mut Placer, storey: usize) {
    if storey == 0 {
        placer.in_middle(Skeleton);
    }
    placer.along_walls(Painting, usize::MAX);
    placer.in_rows(Column, Vec2::splat(10.0), 3.0);
    let (large, small) = if storey == 0 {
        (Showcase, Statue)
    } else {
        (Statue, Bench)
    };
    placer.in_rows(large, Vec2::splat(4.2), 3.2);
    placer.in_rows(small, Vec2::splat(6.1), 1.8);
    placer.in_corners(PotPlant, 2);
}

/// Rows of stalls face each other across aisles that run in from the door.
pub fn furnish_market(placer: &mut Placer) {
    const AISLE_M: f32 = 3.6;
    let area = placer.bounds.grown(-1.5);
    let depth_m = Stall.size_m().x;
    let pair_m = 2.0 * depth_m + AISLE_M + 0.1;
    let pairs_aside = ((area.size().x / pair_m - 1.0) / 2.0) as i32;
    for pair in -pairs_aside..=pairs_aside {
        for side in [-1.0, 1.0] {
            let x = area.centre().x + pair as f32 * pair_m + side * (AISLE_M + depth_m) / 2.0;
            let row = Rect::from_centre(
                area.centre().with_x(x),
                area.size().with_x(depth_m + 0.01) / 2.0,
            );
            placer.in_rows_over(row, Stall, Vec2::new(0.0, 0.5), Vec2::NEG_X * side);
        }
    }
    placer.in_rows(CafeTable, Vec2::splat(1.6), 1.0);
    placer.in_corners(Crates, 6);
}

pub fn furnish_great_hall(placer: &mut Placer) {
    let bounds = placer.bounds;
    placer.in_middle(Fountain);
    for side in [-1.0, 1.0] {
        let x = bounds.centre().x + side * (0.2 * bounds.size().x).max(3.5);
        let row = Rect::from_centre(
            bounds.centre().with_x(x),
            Vec2::new(1.0, bounds.size().y / 2.0 - 2.0),
        );
        placer.in_rows_over(row, Column, Vec2::splat(3.6), Vec2::Y);
    }
    placer.along_walls(Counter, 3);
    placer.along_walls(Painting, 10);
    placer.in_corners(Statue, 4);
    placer.in_rows(Bench, Vec2::splat(5.0), 3.0);
    placer.along_walls(PotPlant, 8);
}

/// Rows of `seating` face a dais across the room, which the way from the stairs passes behind.
pub fn furnish_chamber(placer: &mut Placer, seating: Furnishing) {
    let bounds = placer.bounds;
    let dais = Vec2::new(bounds.centre().x, bounds.min.y + 2.4);
    placer.put(Dais, dais, Vec2::Y);
    placer.keep_free(dais + Vec2::Y * 3.0, dais.with_y(bounds.max.y), 0.7);
    let half_width_m = (bounds.size().x / 2.0 - 1.5).min(10.0);
    let rows = Rect::from_corners(
        dais + Vec2::new(-half_width_m, 4.5),
        Vec2::new(
            dais.x + half_width_m,
            (dais.y + 20.0).min(bounds.max.y - 2.0),
        ),
    );
    for side in beside_aisle(rows, 1.8) {
        placer.in_rows_over(side, seating, Vec2::new(0.7, 0.5), Vec2::NEG_Y);
    }
    placer.in_rows(Column, Vec2::new(4.0, 2.0 * half_width_m + 1.0), 2.0);
    placer.along_walls(Painting, 12);
    placer.in_corners(Statue, 4);
    placer.along_walls(PotPlant, 6);
}

pub fn furnish_deck(placer: &mut Placer) {
    placer.at_windows(Telescope, 2);
    placer.in_rows(Bench, Vec2::splat(3.0), 2.2);
    placer.in_corners(PotPlant, 2);
    placer.along_walls(Picture, 3);
}
