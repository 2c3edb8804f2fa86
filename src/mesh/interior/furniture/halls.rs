//! What stands in a cathedral, a museum, a city hall and on an observation deck.

use super::Maker;
use super::parts::{BRIGHT_COLORS, SEAT_M};
use crate::base::math::{lerp, sin};
use crate::mesh::interior::decor::{BLACK_METAL, BRASS, CHINA, LIMESTONE, Lining, STEEL};
use crate::mesh::interior::vault::SPRINGING_SHARE;
use crate::mesh::{Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

const WHITE_MARBLE: Paint = Lining::Marble.colored([228, 224, 214]);
const BONE: Paint = Lining::Plaster.colored([214, 198, 164]);

impl Maker<'_> {
    /// Adds a long wooden seat with carved ends, so far ahead of the piece's middle.
    pub(super) fn add_pew(&mut self, x: f32) {
        let wood = self.wood();
        self.add_across(
            [x - 0.2, x + 0.26],
            1.74,
            [SEAT_M - 0.05, SEAT_M - 0.01],
            wood,
        );
        self.add_across(
            [x - 0.27, x - 0.23],
            1.74,
            [0.3, 0.86],
            Lining::Panelling.colored(wood.color),
        );
        self.add_across([x - 0.31, x - 0.2], 1.74, [0.86, 0.9], wood.shaded(1.15));
        for y in [-1.77, 1.77] {
            self.mesh.add_box(
                [x - 0.3, y - 0.03, 0.0],
                [x + 0.28, y + 0.03, 0.62],
                wood.shaded(0.85),
            );
            self.mesh.add_box(
                [x - 0.3, y - 0.03, 0.62],
                [x - 0.1, y + 0.03, 0.95],
                wood.shaded(0.85),
            );
            self.mesh
                .add_sphere([x - 0.2, y, 1.0], 0.06, Sides(6), wood);
        }
    }

    pub(super) fn add_council_bench(&mut self) {
        self.add_pew(-0.35);
        self.add_across(
            [0.55, 0.6],
            1.76,
            [0.0, 0.78],
            Lining::Panelling.colored(self.decor.timber),
        );
        self.add_across([0.2, 0.65], 1.8, [0.78, 0.82], self.wood());
        self.add_row(Vec3::new(0.5, 0.0, 0.82), 1.65, 1.1, |maker| {
            maker.add_shaded_lamp(Vec3::ZERO, 0.16)
        });
    }

    /// Adds a cluster of shafts, from a moulded base to the springing of the vaults.
    pub(super) fn add_pier(&mut self) {
        const SHAFTS: u8 = 8;
        let top_m = SPRINGING_SHARE * self.ceiling_m;
        let base = [
            [0.68, 0.0],
            [0.68, 0.7],
            [0.58, 0.85],
            [0.6, 1.0],
            [0.4, 1.1],
            [0.4, top_m],
        ];
        self.mesh
            .add_lathe(Vec3::ZERO, &base, Sides(8), LIMESTONE.shaded(0.9));
        let capital = [
            [0.55, -0.9],
            [0.6, -0.8],
            [0.55, -0.7],
            [0.78, -0.1],
            [0.78, 0.1],
            [0.3, 0.4],
        ];
        self.mesh
            .add_lathe(Vec3::Z * top_m, &capital, Sides(12), LIMESTONE.shaded(0.9));
        for shaft in 0..SHAFTS {
            let foot =
                (Vec2::from_angle(TAU * f32::from(shaft) / f32::from(SHAFTS)) * 0.42).extend(0.9);
            let radius_m = if shaft % 2 == 0 { 0.16 } else { 0.1 };
            self.mesh
                .add_tube(foot, foot.with_z(top_m), radius_m, Sides(8), LIMESTONE);
        }
    }

    fn add_candle(&mut self, foot: Vec3, height_m: f32) {
        let top = foot + Vec3::Z * height_m;
        self.mesh
            .add_tube(foot, top, 0.012 + 0.03 * height_m, Sides(5), CHINA);
        self.mesh.add_ellipsoid(
            top + Vec3::Z * 0.035,
            [0.016, 0.016, 0.04],
            Sides(4),
            Lining::Flame.colored([255, 196, 110]),
        );
    }

    pub(super) fn add_candle_stand(&mut self) {
        self.add_table(Vec3::new(0.24, 0.54, 0.8), BLACK_METAL, BLACK_METAL);
        for x in [-0.15, 0.0, 0.15] {
            self.add_row(Vec3::new(x, 0.0, 0.8), 0.5, 0.12, |maker| {
                maker.add_candle(Vec3::ZERO, 0.16 - 0.6 * x + 0.08 * maker.draw(0))
            });
        }
    }

    fn add_platform(&mut self, half: Vec2, step_count: u8, paint: Paint) -> f32 {
        const RISER_M: f32 = 0.16;
        for step in (0..step_count).map(f32::from) {
            let z = [RISER_M * step, RISER_M * (step + 1.0)];
            self.add_across(
                [-half.x, half.x - 0.4 * step],
                half.y - 0.4 * step,
                z,
                paint,
            );
        }
        RISER_M * f32::from(step_count)
    }

    /// Adds the steps, the table with its candles, and a gilt screen of five painted panels.
    pub(super) fn add_altar(&mut self) {
        let floor_m = self.add_platform(Vec2::new(2.5, 4.0), 4, WHITE_MARBLE);
        let table_m = floor_m + 1.0;
        self.add_across(
            [-0.9, 0.1],
            1.4,
            [floor_m, table_m - 0.06],
            self.upholstery(),
        );
        self.add_across([-0.95, 0.15], 1.5, [table_m - 0.06, table_m], CHINA);
        self.add_row(Vec3::new(-0.7, 0.0, table_m), 1.4, 0.46, |maker| {
            maker.mesh.add_lathe(
                Vec3::ZERO,
                &[[0.09, 0.0], [0.02, 0.08], [0.05, 0.45]],
                Sides(6),
                BRASS,
            );
            maker.add_candle(Vec3::Z * 0.45, 0.45);
        });
        for panel in [-2.0_f32, -1.0, 0.0, 1.0, 2.0] {
            let top_m = 7.6 - 1.3 * panel.abs();
            self.at([-2.1, 1.3 * panel, 0.0], 0.0, |maker| {
                maker.add_across([-0.2, 0.0], 0.65, [floor_m, top_m], BRASS);
                let size_m = Vec2::new(1.0, top_m - 2.7);
                maker.add_upright_image(
                    Vec3::new(0.01, 0.0, top_m / 2.0 + 1.05),
                    size_m,
                    Lining::StainedGlass.colored([110; 3]),
                );
                maker.mesh.add_lathe(
                    [-0.1, 0.0, top_m],
                    &[[0.6, 0.0], [0.14, 0.8], [0.0, 2.2]],
                    Sides(4),
                    BRASS,
                );
            });
        }
        self.mesh.add_box(
            [-0.55, -0.035, table_m],
            [-0.5, 0.035, table_m + 1.5],
            BRASS,
        );
        self.add_across(
            [-0.56, -0.49],
            0.36,
            [table_m + 1.05, table_m + 1.12],
            BRASS,
        );
    }

    /// Adds a robed figure on a plinth, or an urn.
    pub(super) fn add_statue(&mut self, foot: Vec3) {
        let stone = self.pick(
            0,
            &[
                WHITE_MARBLE,
                WHITE_MARBLE,
                Lining::Metal.colored([84, 110, 96]),
            ],
        );
        let raised_m = 0.6 * self.draw(1);
        let is_urn = self.draw(2) < 0.3;
        self.at(foot, 0.0, |maker| {
            maker.add_across([-0.48, 0.48], 0.48, [0.0, 0.15], LIMESTONE);
            maker.add_across([-0.4, 0.4], 0.4, [0.15, 0.95], LIMESTONE);
            maker.add_across([-0.46, 0.46], 0.46, [0.95, 1.05], LIMESTONE);
            if is_urn {
                return maker.add_vase(Vec3::Z * 1.05, 1.2, [166, 92, 56]);
            }
            for fold in 0..9_u8 {
                let out = Vec2::from_angle(TAU * f32::from(fold) / 9.0) * Vec2::new(0.75, 1.0);
                let robe = [
                    (0.22, 1.05, 0.1),
                    (0.16, 1.6, 0.09),
                    (0.09, 2.1, 0.08),
                    (0.14, 2.45, 0.09),
                    (0.03, 2.62, 0.03),
                ];
                let knots = robe.map(|(out_m, z, radius_m)| {
                    (
                        (out * out_m + Vec2::Y * 0.04 * sin(3.0 * z)).extend(z),
                        radius_m,
                    )
                });
                maker.mesh.add_sweep(&knots, Sides(6), stone);
            }
            maker
                .mesh
                .add_ellipsoid([0.02, 0.03, 2.76], [0.115, 0.1, 0.14], Sides(10), stone);
            for (side, hand_m) in [(-1.0, 2.0), (1.0, 2.25 + raised_m)] {
                let arm = [
                    ([0.0, 0.22, 2.5], 0.07),
                    ([0.06, 0.31, 2.2], 0.06),
                    ([0.3, 0.24, hand_m], 0.03),
                ];
                let knots = arm.map(|([x, y, z], radius_m)| (Vec3::new(x, side * y, z), radius_m));
                maker.mesh.add_sweep(&knots, Sides(6), stone);
            }
        });
    }

    pub(super) fn add_showcase(&mut self, half: Vec3) {
        self.add_cupboard(half.with_z(0.85), 3, self.wood());
        self.add_across(
            [0.04 - half.x, half.x - 0.04],
            half.y - 0.04,
            [0.85, 0.865],
            self.upholstery(),
        );
        self.at(Vec3::Z * 0.85, 0.0, |maker| {
            // Its glass is too clear to see, but for the frame.
            let heads =
                crate::mesh::SQUARE.map(|corner| (corner * (half.truncate() - 0.02)).extend(0.7));
            for (index, &head) in heads.iter().enumerate() {
                for end in [head.with_z(0.0), heads[(index + 1) % heads.len()]] {
                    maker
                        .mesh
                        .add_tapered_tube(head, end, [0.01; 2], Sides(4), BRASS);
                }
            }
        });
        self.add_row(Vec3::Z * 0.86, half.y - 0.1, 0.4, |maker| {
            maker.add_vase(
                Vec3::ZERO,
                0.25 + 0.3 * maker.draw(0),
                maker.pick(1, &BRIGHT_COLORS),
            );
        });
    }

    /// Adds the bones of a long-necked dinosaur, with its head towards +y.
    pub(super) fn add_skeleton(&mut self) {
        const VERTEBRAE: u8 = 56;
        /// The height of the spine at even steps from the tail's tip to the head.
        const SPINE_M: [f32; 8] = [1.5, 2.0, 2.9, 3.3, 3.1, 3.4, 4.6, 5.4];
        let scale = (self.ceiling_m / 6.4).min(1.0);
        self.add_across(
            [-1.6, 1.6],
            6.0,
            [0.0, 0.3],
            Lining::Marble.colored([70, 68, 66]),
        );
        let on_spine = |share: f32| {
            let place = share * 6.999;
            let z = lerp(
                SPINE_M[place as usize],
                SPINE_M[place as usize + 1],
                place.fract(),
            );
            Vec3::new(
                0.5 * sin(7.0 * share) * (2.0 * share - 1.0).abs(),
                11.0 * share - 5.8,
                z * scale,
            )
        };
        for share in (0..=VERTEBRAE).map(|bone| f32::from(bone) / f32::from(VERTEBRAE)) {
            let centre = on_spine(share);
            let size_m = 0.05 + 0.13 * sin(PI * (0.85 * share));
            self.mesh
                .add_ellipsoid(centre, [size_m, 0.12, size_m], Sides(6), BONE);
            self.mesh.add_tapered_tube(
                centre,
                centre + Vec3::Z * 2.4 * size_m,
                [0.06, 0.015],
                Sides(4),
                BONE,
            );
            let rib_m = 1.5 * scale * sin(PI * (share - 0.36) / 0.36);
            for side in [-1.0, 1.0]
                .into_iter()
                .filter(|_| (0.42..0.68).contains(&share))
            {
                let rib = [[0.0, 0.0], [0.4, -0.12], [0.58, -0.5], [0.4, -1.0]];
                let knots = rib.map(|[out, down]| {
                    (
                        centre + Vec3::new(side * out, 0.0, down) * rib_m,
                        0.055 + 0.03 * down,
                    )
                });
                self.mesh.add_sweep(&knots, Sides(4), BONE);
            }
        }
        for (share, side) in [(0.38, -1.0), (0.38, 1.0), (0.68, -1.0), (0.68, 1.0)] {
            let hip = on_spine(share) + Vec3::new(0.4 * side, 0.0, -0.3);
            let knee = Vec3::new(0.65 * side, hip.y + 0.3 * side, hip.z / 2.0 + 0.1);
            let foot = Vec3::new(0.65 * side, hip.y + 0.2 * side - 0.2, 0.38);
            self.mesh
                .add_ellipsoid(hip, [0.14, 0.45, 0.4], Sides(8), BONE);
            self.mesh
                .add_ellipsoid(foot, [0.24, 0.34, 0.1], Sides(8), BONE);
            for (from, to) in [(hip, knee), (knee, foot)] {
                self.mesh.add_sweep(
                    &[(from, 0.18), (from.midpoint(to), 0.09), (to, 0.16)],
                    Sides(6),
                    BONE,
                );
            }
        }
        let skull = on_spine(1.0) + Vec3::Y * 0.3;
        self.mesh
            .add_ellipsoid(skull, [0.2, 0.42, 0.2], Sides(8), BONE);
        self.mesh.add_ellipsoid(
            skull + Vec3::new(0.0, 0.08, -0.24),
            [0.15, 0.34, 0.05],
            Sides(8),
            BONE,
        );
    }

    pub(super) fn add_dais(&mut self) {
        let floor_m = self.add_platform(Vec2::new(1.7, 3.5), 3, self.wood());
        let panels = Lining::Panelling.colored(self.decor.timber);
        self.add_across([0.2, 0.7], 2.4, [floor_m, floor_m + 0.85], panels);
        self.add_across(
            [-1.7, -1.55],
            2.6,
            [floor_m, (self.ceiling_m - 0.6).min(4.2)],
            panels,
        );
        let emblem = [[0.7, 0.0], [0.7, 0.08], [0.55, 0.05], [0.0, 0.12]];
        self.mesh.add_lathe_about(
            Vec3::new(-1.55, 0.0, 3.0),
            Vec3::X,
            &emblem,
            Sides(20),
            BRASS,
        );
        self.add_row(Vec3::new(-0.4, 0.0, floor_m), 2.2, 1.1, |maker| {
            maker.add_upholstered_seat(0.42, 1)
        });
    }

    pub(super) fn add_fountain(&mut self) {
        let basin = [
            [1.75, 0.0],
            [1.7, 0.4],
            [1.8, 0.5],
            [1.55, 0.5],
            [1.55, 0.35],
        ];
        self.mesh
            .add_lathe(Vec3::ZERO, &basin, Sides(24), WHITE_MARBLE);
        let water = Lining::Gloss.colored([62, 116, 124]);
        self.mesh
            .add_lathe(Vec3::Z * 0.38, &[[1.56, 0.0], [0.0, 0.0]], Sides(24), water);
        self.add_statue(Vec3::Z * 0.3);
    }

    /// Adds binoculars on a post, which look out behind it.
    pub(super) fn add_telescope(&mut self) {
        self.mesh.add_lathe(
            Vec3::ZERO,
            &[[0.24, 0.0], [0.06, 0.08], [0.045, 1.3]],
            Sides(10),
            BLACK_METAL,
        );
        self.mesh
            .add_ellipsoid([0.0, 0.0, 1.42], [0.16, 0.2, 0.16], Sides(10), STEEL);
        for y in [-0.06, 0.06] {
            let barrel = [[0.0, 0.0], [0.028, 0.0], [0.06, 0.46], [0.0, 0.46]];
            self.mesh.add_lathe_about(
                Vec3::new(0.22, y, 1.47),
                Vec3::NEG_X,
                &barrel,
                Sides(8),
                BRASS,
            );
        }
    }
}
