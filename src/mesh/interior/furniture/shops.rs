//! The fittings of shops, cafés, pubs and markets.

use super::Maker;
use super::parts::{BRIGHT_COLORS, SEAT_M, TABLE_M};
use crate::city::ShopInterior;
use crate::mesh::interior::decor::{
    BLACK_METAL, BRASS, CHINA, Lining, STEEL, WARM_LAMP, WHITE_PAINT,
};
use crate::mesh::{Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::PI;

const MARBLE: Paint = Lining::Marble.colored([226, 222, 214]);
const COUNTER_M: f32 = 1.05;

impl Maker<'_> {
    /// Adds a panelled counter with a stone top, between two distances from the piece's middle.
    fn add_counter_front(&mut self, [back_x, front_x]: [f32; 2], half_width_m: f32) {
        let panels = Lining::Panelling.colored(self.decor.timber);
        self.add_across(
            [back_x, front_x - 0.08],
            half_width_m - 0.04,
            [0.0, COUNTER_M - 0.04],
            panels,
        );
        self.add_across(
            [back_x, front_x - 0.07],
            half_width_m - 0.03,
            [0.0, 0.1],
            BLACK_METAL,
        );
        self.add_across(
            [back_x - 0.02, front_x],
            half_width_m,
            [COUNTER_M - 0.04, COUNTER_M],
            MARBLE,
        );
    }

    pub(super) fn add_counter(&mut self) {
        self.add_counter_front([0.2, 0.8], 1.2);
        self.at([0.45, 0.6, COUNTER_M], PI, |maker| {
            maker.add_monitor(Vec2::new(0.36, 0.24))
        });
        self.add_plant(Vec3::new(0.5, -0.9, COUNTER_M), 0.4);
    }

    /// Adds a round table on one leg, and whatever has been ordered.
    fn add_round_table(&mut self, radius_m: f32) {
        let leg = [
            [0.2, 0.0],
            [0.19, 0.02],
            [0.03, 0.06],
            [0.025, TABLE_M - 0.03],
        ];
        self.mesh
            .add_lathe(Vec3::ZERO, &leg, Sides(10), BLACK_METAL);
        let top = [[0.0, -0.03], [radius_m, -0.03], [radius_m, 0.0], [0.0, 0.0]];
        let paint = if self.decor.floor.style == Lining::Floorboards as u8 {
            MARBLE
        } else {
            self.wood()
        };
        self.mesh
            .add_lathe(Vec3::Z * TABLE_M, &top, Sides(20), paint);
        for (x, choice) in [(-0.19, 0), (0.19, 1)] {
            if self.draw(choice) < 0.7 {
                self.add_cup(Vec3::new(x, 0.2 * self.draw(2 + choice) - 0.1, TABLE_M));
            }
        }
        self.add_vase(
            Vec3::new(0.0, 0.18, TABLE_M),
            0.12,
            self.pick(5, &BRIGHT_COLORS),
        );
    }

    pub(super) fn add_cafe_table(&mut self) {
        self.add_round_table(0.37);
        self.at(
            [-0.58, 0.0, 0.0],
            0.3 * (self.draw(6) - 0.5),
            Self::add_chair,
        );
        self.at(
            [0.58, 0.0, 0.0],
            PI + 0.3 * (self.draw(7) - 0.5),
            Self::add_chair,
        );
    }

    pub(super) fn add_banquette(&mut self) {
        let leather = Lining::Gloss.colored(self.decor.accent).shaded(0.9);
        self.add_across(
            [-0.9, -0.38],
            0.7,
            [0.0, SEAT_M - 0.1],
            self.wood().shaded(0.6),
        );
        self.mesh
            .add_rounded_box([-0.6, 0.0, SEAT_M - 0.06], [0.27, 0.7, 0.06], 0.04, leather);
        self.add_across(
            [-0.9, -0.86],
            0.7,
            [SEAT_M - 0.1, 0.96],
            self.wood().shaded(0.6),
        );
        self.add_across([-0.9, -0.8], 0.7, [0.96, 0.99], self.wood().shaded(0.8));
        self.add_row(Vec3::new(-0.83, 0.0, 0.7), 0.7, 0.2, |maker| {
            maker
                .mesh
                .add_rounded_box(Vec3::ZERO, [0.045, 0.1, 0.255], 0.04, leather);
        });
        self.at([0.05, 0.0, 0.0], 0.0, |maker| maker.add_round_table(0.34));
        self.at([0.62, 0.0, 0.0], PI, Self::add_chair);
    }

    /// Adds an espresso machine with two spouts towards +x, and the grinder beside it.
    fn add_coffee_machine(&mut self) {
        let enamel =
            Lining::Gloss.colored(self.pick(8, &[[150, 30, 28], [30, 70, 60], [226, 214, 186]]));
        self.add_across([-0.2, 0.2], 0.34, [0.0, 0.05], BLACK_METAL);
        self.mesh
            .add_rounded_box([-0.08, 0.0, 0.2], [0.12, 0.34, 0.16], 0.03, enamel);
        self.mesh
            .add_rounded_box([-0.02, 0.0, 0.33], [0.19, 0.35, 0.055], 0.03, STEEL);
        for y in [-0.14, 0.14] {
            self.mesh
                .add_tube([0.11, y, 0.28], [0.11, y, 0.19], 0.04, Sides(10), STEEL);
            self.mesh.add_tube(
                [0.13, y, 0.21],
                [0.3, y, 0.19],
                0.013,
                Sides(5),
                BLACK_METAL,
            );
            self.add_cup(Vec3::new(0.11, y, 0.05));
        }
        self.mesh
            .add_tube([0.12, 0.3, 0.3], [0.2, 0.37, 0.1], 0.007, Sides(4), STEEL);
        self.add_row(Vec3::Z * 0.385, 0.3, 0.15, |maker| {
            maker.add_cup(Vec3::ZERO)
        });
        let grinder = Vec3::new(0.0, -0.52, 0.0);
        self.mesh.add_lathe(
            grinder,
            &[[0.09, 0.0], [0.07, 0.26], [0.03, 0.29]],
            Sides(12),
            BLACK_METAL,
        );
        let beans = Lining::Gloss.colored([70, 42, 26]);
        self.mesh.add_lathe(
            grinder,
            &[[0.03, 0.29], [0.09, 0.38], [0.09, 0.44], [0.0, 0.45]],
            Sides(12),
            beans,
        );
    }

    /// Adds a layer cake on its stand, with a ring of fruit on its icing.
    fn add_cake(&mut self) {
        const RADIUS_M: f32 = 0.12;
        const LAYER_M: f32 = 0.022;
        const ROUND: Sides = Sides(20);
        let stand = [
            [0.08, 0.0],
            [0.02, 0.03],
            [0.02, 0.09],
            [0.16, 0.1],
            [0.0, 0.1],
        ];
        self.mesh.add_lathe(Vec3::ZERO, &stand, ROUND, CHINA);
        let sponge =
            Lining::Cloth.colored(self.pick(0, &[[92, 56, 38], [226, 184, 110], [150, 52, 48]]));
        let cream = Lining::Plaster.colored([244, 232, 210]);
        let mut foot = Vec3::Z * 0.1;
        for paint in [sponge, cream, sponge, cream] {
            let layer = [[RADIUS_M, 0.0], [RADIUS_M, LAYER_M], [0.0, LAYER_M]];
            self.mesh.add_lathe(foot, &layer, ROUND, paint);
            foot.z += LAYER_M;
        }
        let fruit = Lining::Gloss.colored(self.pick(1, &[[176, 24, 36], [52, 36, 92]]));
        for berry in 0..8_u8 {
            let offset = Vec2::from_angle(PI / 4.0 * f32::from(berry)) * 0.75 * RADIUS_M;
            self.mesh
                .add_sphere(foot + offset.extend(0.01), 0.016, Sides(6), fruit);
        }
    }

    /// Adds the shelves and the name on the wall, the counter with its machine, and the stools.
    pub(super) fn add_bar(&mut self) {
        let wood = self.wood();
        self.at([-0.95, 0.0, 0.0], 0.0, |maker| {
            maker.add_cupboard(Vec3::new(0.2, 1.6, 0.9), 6, wood)
        });
        self.add_across(
            [-1.16, -1.14],
            1.6,
            [0.9, 2.05],
            Lining::Tiles.colored(self.decor.accent),
        );
        for z in [1.3, 1.7] {
            self.add_across([-1.15, -0.92], 1.55, [z - 0.03, z], wood);
            self.add_across([-1.12, -1.08], 1.5, [z - 0.04, z - 0.03], WARM_LAMP);
            self.add_bottles(Vec3::new(-1.03, 0.0, z), 1.5);
        }
        self.add_row(Vec3::new(-0.95, 0.7, 0.9), 0.7, 0.16, |maker| {
            maker.add_cup(Vec3::ZERO)
        });
        self.add_across([-1.16, -1.1], 1.6, [2.05, 2.42], BLACK_METAL);
        if let Some(shop) = self.shop {
            self.add_lettering(
                &shop.name,
                Vec3::new(-1.095, 0.0, 2.24),
                Vec2::new(2.8, 0.2),
                WARM_LAMP.shaded(0.8),
            );
        }
        self.add_counter_front([0.0, 0.62], 1.6);
        self.mesh
            .add_tube([0.66, -1.55, 0.2], [0.66, 1.55, 0.2], 0.02, Sides(6), BRASS);
        self.at([0.24, -1.1, COUNTER_M], PI, Self::add_coffee_machine);
        self.add_row(Vec3::new(0.3, 0.9, COUNTER_M), 0.5, 0.4, Self::add_cake);
        self.add_row(Vec3::X * 0.92, 1.4, 0.7, |maker| {
            let leg = [[0.18, 0.0], [0.025, 0.04], [0.025, 0.7]];
            maker
                .mesh
                .add_lathe(Vec3::ZERO, &leg, Sides(8), BLACK_METAL);
            maker.mesh.add_ellipsoid(
                [0.0, 0.0, 0.73],
                [0.18, 0.18, 0.05],
                Sides(10),
                maker.upholstery(),
            );
        });
    }

    fn shop_fitting_paint(&self) -> Paint {
        match self.trade() {
            ShopInterior::Shelves | ShopInterior::Counter | ShopInterior::Spectacles => WHITE_PAINT,
            _ => self.wood(),
        }
    }

    pub(super) fn add_shelves(&mut self, half: Vec3) {
        let shelf_count = (half.z / 0.4) as u8;
        for z in self.add_open_case(half, shelf_count, self.shop_fitting_paint()) {
            self.add_goods(self.trade(), Vec3::new(0.03, 0.0, z), half.y - 0.05);
        }
    }

    pub(super) fn add_gondola(&mut self, half: Vec3) {
        let side = half.with_x(half.x / 2.0);
        for (x, turn_rad) in [(side.x, 0.0), (-side.x, PI)] {
            self.at([x, 0.0, 0.0], turn_rad, |maker| maker.add_shelves(side));
        }
    }

    pub(super) fn add_display_table(&mut self, half: Vec3) {
        let paint = self.shop_fitting_paint();
        self.add_table(half.with_z(0.7), paint, paint);
        self.add_across(
            [-0.05 - half.x / 2.0, 0.0],
            half.y - 0.02,
            [0.7, 0.85],
            paint,
        );
        self.add_goods(self.trade(), Vec3::new(0.22, 0.0, 0.7), half.y - 0.04);
        self.add_goods(self.trade(), Vec3::new(-0.16, 0.0, 0.85), half.y - 0.04);
    }

    pub(super) fn add_clothes_rail(&mut self) {
        let frame = [
            [-0.72, 0.0],
            [-0.72, 1.5],
            [-0.66, 1.56],
            [0.66, 1.56],
            [0.72, 1.5],
            [0.72, 0.0],
        ];
        self.mesh.add_sweep(
            &frame.map(|[y, z]| (Vec3::new(0.0, y, z), 0.015)),
            Sides(5),
            BLACK_METAL,
        );
        self.add_row(Vec3::ZERO, 0.62, 0.1, |maker| {
            let cloth = Lining::Cloth.colored(maker.pick(0, &BRIGHT_COLORS));
            let hem_m = 0.45 + 0.4 * maker.draw(1);
            maker.add_across([-0.23, 0.23], 0.022, [hem_m, 1.4], cloth);
            maker
                .mesh
                .add_ellipsoid([0.0, 0.0, 1.4], [0.24, 0.028, 0.09], Sides(6), cloth);
        });
    }

    /// Adds a counter of goods under a striped awning, with shelves behind.
    pub(super) fn add_stall(&mut self) {
        const STRIPES: u8 = 10;
        let trades = [
            ShopInterior::Fresh,
            ShopInterior::Fresh,
            ShopInterior::Flowers,
            ShopInterior::Display,
            ShopInterior::Tables,
        ];
        let trade = self.pick(0, &trades);
        let wood = self.wood().shaded(1.3);
        for (x, z) in [(0.98, 0.7), (0.6, 0.85), (0.24, 1.0)] {
            self.add_across(
                [x - 0.19, x + 0.19],
                1.45,
                [0.0, z],
                Lining::Panelling.colored(wood.color),
            );
            self.add_goods(trade, Vec3::new(x, 0.0, z), 1.4);
        }
        self.at([-1.0, 0.0, 0.0], 0.0, |maker| {
            for z in maker
                .add_open_case(Vec3::new(0.2, 1.45, 1.9), 3, wood)
                .into_iter()
                .skip(1)
            {
                maker.add_goods(trade, Vec3::Z * z, 1.35);
            }
        });
        let canvas = [
            Lining::Cloth.colored(self.pick(1, &BRIGHT_COLORS[..4])),
            Lining::Cloth.colored([230, 224, 208]),
        ];
        for stripe in 0..STRIPES {
            let [left, right] =
                [stripe, stripe + 1].map(|edge| 3.0 * f32::from(edge) / f32::from(STRIPES) - 1.5);
            for [[from_x, from_z], [to_x, to_z]] in
                [[[-1.2, 2.65], [1.2, 2.3]], [[1.2, 2.3], [1.2, 2.1]]]
            {
                let corners = [
                    [from_x, left, from_z],
                    [to_x, left, to_z],
                    [to_x, right, to_z],
                    [from_x, right, from_z],
                ]
                .map(Vec3::from);
                self.mesh
                    .add_face(&corners, canvas[usize::from(stripe % 2)]);
                self.mesh
                    .add_back_face(&corners, canvas[usize::from(stripe % 2)]);
            }
        }
        for corner in crate::mesh::SQUARE {
            let foot = (corner * Vec2::new(1.17, 1.47)).extend(0.0);
            self.mesh.add_tube(
                foot,
                foot.with_z(2.47 - 0.17 * corner.x),
                0.025,
                Sides(5),
                BLACK_METAL,
            );
        }
        self.mesh
            .add_sphere([0.5, 0.0, 2.2], 0.07, Sides(8), WARM_LAMP);
    }
}
