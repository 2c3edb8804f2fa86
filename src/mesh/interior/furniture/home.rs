//! The furniture of homes and hotels.

use super::Maker;
use super::parts::{BRIGHT_COLORS, SEAT_M, TABLE_M};
use crate::mesh::interior::decor::{BLACK_METAL, CHINA, Lining, STEEL};
use crate::mesh::{Paint, SQUARE, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::PI;

const LINEN: Paint = Lining::Cloth.colored([228, 224, 214]);

impl Maker<'_> {
    /// Adds an armchair or a sofa, with so many cushions side by side.
    pub(super) fn add_upholstered_seat(&mut self, half_width_m: f32, cushion_count: u8) {
        const ARM_M: f32 = 0.16;
        let cloth = self.upholstery();
        self.add_across(
            [-0.4, 0.38],
            half_width_m - 0.04,
            [0.06, 0.3],
            cloth.shaded(0.8),
        );
        self.mesh.add_rounded_box(
            [-0.34, 0.0, 0.5],
            [0.1, half_width_m - 0.02, 0.34],
            0.07,
            cloth,
        );
        for side in [-1.0, 1.0] {
            let centre = [0.0, side * (half_width_m - ARM_M / 2.0), 0.35];
            self.mesh
                .add_rounded_box(centre, [0.43, ARM_M / 2.0, 0.28], 0.06, cloth);
        }
        let half_m = (half_width_m - ARM_M) / f32::from(cushion_count);
        for cushion in 0..cushion_count {
            let y = half_m * f32::from(2 * cushion + 1) - half_width_m + ARM_M;
            self.mesh.add_rounded_box(
                [0.08, y, SEAT_M - 0.08],
                [0.34, half_m, 0.08],
                0.05,
                cloth.shaded(1.1),
            );
        }
        let pillow = Lining::Cloth.colored(self.pick(1, &BRIGHT_COLORS));
        self.mesh.add_ellipsoid(
            [-0.17, half_width_m - 0.38, 0.62],
            [0.09, 0.2, 0.19],
            Sides(8),
            pillow,
        );
    }

    pub(super) fn add_sofa(&mut self) {
        let rug =
            SQUARE.map(|corner| (corner * Vec2::new(0.7, 1.04) + Vec2::X * 0.35).extend(0.008));
        self.add_image(rug, Lining::Rug.colored(self.pick(2, &BRIGHT_COLORS)));
        self.at([-0.5, 0.0, 0.0], 0.0, |maker| {
            maker.add_upholstered_seat(1.04, 2)
        });
        self.at([0.66, 0.0, 0.0], 0.0, |maker| {
            maker.add_table(Vec3::new(0.26, 0.52, 0.4), maker.wood(), BLACK_METAL);
            maker.add_cup(Vec3::new(0.05, 0.25, 0.4));
            let book = Lining::Gloss.colored(maker.pick(0, &BRIGHT_COLORS));
            maker
                .mesh
                .add_box([-0.12, -0.35, 0.4], [0.1, -0.05, 0.43], book);
        });
    }

    pub(super) fn add_bookcase(&mut self, half: Vec3) {
        for (z, shelf) in self
            .add_open_case(half, 5, self.wood())
            .into_iter()
            .zip(0..)
        {
            let end_y = half.y * (1.0 - 1.1 * self.draw(shelf)) - 0.04;
            self.add_books(Vec3::new(0.0, 0.04 - half.y, z), end_y);
            if end_y < half.y - 0.3 {
                self.add_vase(
                    Vec3::new(0.0, half.y - 0.18, z),
                    0.22,
                    self.pick(10 + shelf, &BRIGHT_COLORS),
                );
            }
        }
    }

    pub(super) fn add_television(&mut self) {
        self.add_cupboard(Vec3::new(0.22, 0.75, 0.45), 3, self.wood());
        self.at([0.0, 0.0, 0.45], 0.0, |maker| {
            maker.add_monitor(Vec2::new(1.1, 0.62))
        });
    }

    pub(super) fn add_sideboard(&mut self, half: Vec3) {
        self.add_cupboard(half, 3, self.wood());
        self.add_shaded_lamp(Vec3::new(0.0, 0.4, half.z), 0.26);
        self.add_vase(
            Vec3::new(0.0, -0.35, half.z),
            0.3,
            self.pick(0, &BRIGHT_COLORS),
        );
    }

    pub(super) fn add_dining_table(&mut self) {
        self.add_table(Vec3::new(0.43, 0.74, TABLE_M), self.wood(), self.wood());
        self.add_plant(Vec3::Z * TABLE_M, 0.3);
        for corner in SQUARE {
            let turn_rad = if corner.x > 0.0 { PI } else { 0.0 };
            self.at(
                (corner * Vec2::new(0.62, 0.35)).extend(0.0),
                turn_rad,
                |maker| {
                    maker.add_chair();
                    let plate = [[0.07, 0.0], [0.12, 0.015], [0.0, 0.008]];
                    maker
                        .mesh
                        .add_lathe([0.36, 0.0, TABLE_M], &plate, Sides(10), CHINA);
                },
            );
        }
    }

    pub(super) fn add_bed(&mut self, half_width_m: f32) {
        let wood = self.wood();
        self.add_across([-1.02, -0.96], half_width_m + 0.02, [0.0, 0.9], wood);
        self.add_across([-0.96, 1.0], half_width_m, [0.1, 0.28], wood);
        self.mesh.add_rounded_box(
            [0.02, 0.0, 0.38],
            [0.98, half_width_m - 0.01, 0.11],
            0.06,
            LINEN,
        );
        let quilt = Lining::Cloth.colored(self.pick(0, &BRIGHT_COLORS));
        self.mesh.add_rounded_box(
            [0.33, 0.0, 0.4],
            [0.69, half_width_m + 0.02, 0.15],
            0.08,
            quilt,
        );
        let pillows: &[f32] = if half_width_m > 0.6 {
            &[-0.36, 0.36]
        } else {
            &[0.0]
        };
        for &y in pillows {
            self.mesh
                .add_ellipsoid([-0.72, y, 0.52], [0.21, 0.32, 0.08], Sides(10), LINEN);
        }
    }

    pub(super) fn add_double_bed(&mut self) {
        self.add_bed(0.76);
        for y in [-1.0, 1.0] {
            self.at([-0.83, y, 0.0], 0.0, |maker| {
                maker.add_cupboard(Vec3::new(0.19, 0.19, 0.5), 1, maker.wood());
                maker.add_shaded_lamp(Vec3::Z * 0.5, 0.2);
            });
        }
    }

    pub(super) fn add_kitchen_units(&mut self) {
        const WORKTOP_M: f32 = 0.9;
        let doors =
            Lining::Gloss.colored(self.pick(0, &[[224, 222, 212], [112, 134, 124], [66, 84, 108]]));
        self.add_cupboard(Vec3::new(0.3, 1.2, WORKTOP_M - 0.04), 4, doors);
        self.add_across(
            [-0.31, 0.31],
            1.21,
            [WORKTOP_M - 0.035, WORKTOP_M],
            self.wood(),
        );
        self.add_across(
            [-0.32, -0.3],
            1.2,
            [WORKTOP_M, 1.5],
            Lining::Tiles.colored([226, 226, 218]),
        );
        self.at([-0.14, 0.0, 1.5], 0.0, |maker| {
            maker.add_cupboard(Vec3::new(0.17, 1.2, 0.65), 4, doors)
        });
        self.mesh.add_box(
            [-0.2, -0.95, WORKTOP_M],
            [0.22, -0.35, WORKTOP_M + 0.006],
            STEEL,
        );
        self.add_tap(Vec3::new(-0.24, -0.65, WORKTOP_M));
        self.mesh.add_box(
            [-0.22, 0.3, WORKTOP_M],
            [0.24, 0.9, WORKTOP_M + 0.01],
            BLACK_METAL,
        );
        let pan = [[0.1, 0.0], [0.11, 0.13], [0.02, 0.15], [0.0, 0.18]];
        self.mesh
            .add_lathe([0.05, 0.48, WORKTOP_M], &pan, Sides(10), STEEL);
        self.add_vase(
            Vec3::new(-0.15, 0.05, WORKTOP_M),
            0.22,
            self.pick(1, &BRIGHT_COLORS),
        );
    }

    fn add_tap(&mut self, foot: Vec3) {
        let spout = [[0.0, 0.0], [0.0, 0.2], [0.06, 0.26], [0.14, 0.21]];
        self.mesh.add_sweep(
            &spout.map(|[x, z]| (foot + Vec3::new(x, 0.0, z), 0.012)),
            Sides(5),
            STEEL,
        );
    }

    pub(super) fn add_bath(&mut self, half: Vec3) {
        const RIM_M: f32 = 0.07;
        self.add_across(
            [-half.x, half.x],
            half.y - RIM_M,
            [0.0, 0.2],
            CHINA.shaded(0.9),
        );
        for side in [-1.0, 1.0] {
            self.add_across(
                [side * half.x, side * (half.x - RIM_M)],
                half.y - RIM_M,
                [0.2, half.z],
                CHINA,
            );
            self.mesh.add_box(
                [-half.x, side * half.y, 0.0],
                [half.x, side * (half.y - RIM_M), half.z],
                CHINA,
            );
        }
        self.add_tap(Vec3::new(RIM_M / 2.0 - half.x, 0.0, half.z));
    }

    pub(super) fn add_basin(&mut self) {
        self.add_cupboard(Vec3::new(0.22, 0.34, 0.76), 2, self.wood());
        let bowl = [[0.1, 0.0], [0.19, 0.12], [0.17, 0.12], [0.0, 0.03]];
        self.mesh
            .add_lathe([0.02, 0.0, 0.76], &bowl, Sides(12), CHINA);
        self.add_tap(Vec3::new(-0.19, 0.0, 0.76));
        self.add_across(
            [-0.24, -0.22],
            0.3,
            [1.15, 1.8],
            Lining::Gloss.colored([150, 168, 176]),
        );
    }

    pub(super) fn add_lavatory(&mut self) {
        self.mesh
            .add_rounded_box([-0.24, 0.0, 0.58], [0.09, 0.2, 0.2], 0.03, CHINA);
        let pan = [
            [0.13, 0.0],
            [0.12, 0.18],
            [0.21, 0.38],
            [0.21, 0.42],
            [0.0, 0.43],
        ];
        self.mesh
            .add_lathe([0.07, 0.0, 0.0], &pan, Sides(12), CHINA);
    }
}
