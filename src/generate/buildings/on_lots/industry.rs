//! Factories: a shed on the road, and a yard of tanks, silos and chimneys behind and beside it.

use super::LotDesigner;
use crate::base::polygon::Rect;
use crate::city::{BuildingFamily, BuildingUse, Installation, PropKind, Roof, TOWER_LEVEL};
use crate::generate::buildings::style::{CONCRETE, RED_BRICK, WallPalette, random_wall_color};
use glam::Vec2;

const PAINTED_SHEETING: WallPalette = &[
    [150, 164, 170],
    [120, 140, 152],
    [176, 178, 168],
    [128, 146, 128],
    [190, 180, 156],
];
/// A yard is shared out in squares of this side, each with one thing in it.
const PLOT_M: f32 = 6.8;

impl LotDesigner<'_> {
    pub(super) fn design_factory(&mut self) {
        let level = self.lot.level.max(1);
        let (floors, floor_m) = match level {
            1 => (1, 5.2),
            2 => (1 + self.rng.index_below(2) as u32, 5.6),
            _ => (u32::from(level) - 1, 4.8),
        };
        let width_share = if level >= TOWER_LEVEL {
            self.rng.between(0.6, 0.75)
        } else {
            1.0
        };
        let depth_share = if level >= TOWER_LEVEL {
            0.74
        } else {
            0.38 + 0.11 * f32::from(level)
        };
        let far_corner = Vec2::new(width_share, depth_share) * self.size_m - Vec2::X * 0.6;
        let (roof, rise_m) = self.rng.pick(&[
            (Roof::Sawtooth, 2.6),
            (Roof::Sawtooth, 2.6),
            (Roof::Gable, 3.0),
            (Roof::Flat, 2.6),
        ]);
        let massing = self.hall(
            Rect::from_corners(Vec2::new(0.6, 1.5), far_corner),
            floors,
            roof,
            rise_m,
        );
        let is_sheeted = self.rng.chance(0.45);
        let palette = if is_sheeted {
            PAINTED_SHEETING
        } else {
            self.rng.pick(&[RED_BRICK, RED_BRICK, CONCRETE])
        };
        let wall_color = random_wall_color(palette, &mut self.rng);
        let shed = self.build(BuildingFamily::Warehouse, floor_m, massing);
        shed.usage = BuildingUse::Factory;
        shed.wall_color = wall_color;
        shed.is_stuccoed = is_sheeted;
        self.fill_yard(level);
    }

    /// Puts something on most plots that the shed leaves free, from the back of the lot forwards.
    fn fill_yard(&mut self, level: u8) {
        let mut chimneys_left = match level {
            1 => 0,
            2 | 3 => u32::from(self.rng.chance(0.15 * f32::from(level) - 0.1)),
            _ => u32::from(level) / 3,
        };
        let plots = (self.size_m / PLOT_M).floor().max(Vec2::ONE);
        for row in (0..plots.y as u32).rev() {
            for column in 0..plots.x as u32 {
                let centre = (Vec2::new(column as f32, row as f32) + 0.5) / plots * self.size_m;
                if !self.has_room(centre, 0.44 * PLOT_M) {
                    continue;
                }
                if chimneys_left > 0 {
                    chimneys_left -= 1;
                    self.install(Installation::Chimney, centre).scale =
                        0.5 + 0.17 * f32::from(level);
                } else {
                    self.stock_plot(centre, level);
                }
            }
        }
    }

    fn stock_plot(&mut self, centre: Vec2, level: u8) {
        use Installation::*;
        let stock: &[Option<(Installation, f32)>] = match level {
            1 => &[
                Some((Pallets, 1.0)),
                Some((Pallets, 1.0)),
                Some((Tank, 0.4)),
                Some((CoalHeap, 0.4)),
                None,
            ],
            2 | 3 => &[
                Some((Pallets, 1.0)),
                Some((Tank, 0.7)),
                Some((Silo, 0.8)),
                Some((Transformer, 0.8)),
            ],
            _ => &[
                Some((Tank, 0.85)),
                Some((Tank, 0.85)),
                Some((Silo, 1.4)),
                Some((GasSphere, 0.5)),
                None,
            ],
        };
        if let Some((kind, scale)) = self.rng.pick(stock) {
            self.add(PropKind::Installation(kind), centre).scale = scale;
        }
    }
}
