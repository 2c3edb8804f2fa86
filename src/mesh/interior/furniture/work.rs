//! The furniture of offices, lobbies, schools and workshops.

use super::Maker;
use super::parts::{BRIGHT_COLORS, SEAT_M, TABLE_M};
use crate::mesh::interior::decor::{BLACK_METAL, BRASS, CHINA, Lining, STEEL, WHITE_PAINT};
use crate::mesh::{Paint, SQUARE, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::PI;

const CARDBOARD: Paint = Lining::Plaster.colored([172, 134, 92]);

impl Maker<'_> {
    /// Adds four rows of keys on their tray, and a mouse.
    fn add_keyboard(&mut self) {
        const ROW_M: f32 = 0.03;
        self.add_across([0.0, 0.13], 0.2, [0.0, 0.01], STEEL);
        for row in 0..4_u8 {
            let x = 0.008 + ROW_M * f32::from(row);
            self.add_across([x, x + 0.8 * ROW_M], 0.19, [0.01, 0.017], BLACK_METAL);
        }
        self.mesh.add_ellipsoid(
            [0.07, 0.28, 0.008],
            [0.05, 0.03, 0.02],
            Sides(6),
            BLACK_METAL,
        );
    }

    /// Adds a desk with its back at the origin, all that lies on it, and its chair.
    fn add_workplace(&mut self, chair_x: f32) {
        self.at([0.36, 0.0, 0.0], 0.0, |maker| {
            maker.add_table(Vec3::new(0.35, 0.69, TABLE_M), maker.wood(), WHITE_PAINT);
        });
        let screens: &[f32] = if self.draw(0) < 0.4 {
            &[-0.27, 0.27]
        } else {
            &[0.0]
        };
        for &y in screens {
            self.at([0.18, y, TABLE_M], -0.7 * y, |maker| {
                maker.add_monitor(Vec2::new(0.5, 0.29))
            });
        }
        self.at([0.46, 0.0, TABLE_M], 0.0, Self::add_keyboard);
        let papers = Lining::Plaster
            .colored(self.pick(1, &[[236, 234, 226], [236, 234, 226], [70, 110, 150]]));
        for sheaf in 0..1 + (3.0 * self.draw(2)) as u32 {
            let foot = [0.45, 0.5, TABLE_M + 0.006 * sheaf as f32];
            self.at(foot, 0.8 * self.draw(10 + sheaf) - 0.4, |maker| {
                maker.add_across(
                    [-0.14, 0.14],
                    0.1,
                    [0.0, 0.005],
                    papers.shaded(0.8 + 0.1 * sheaf as f32),
                )
            });
        }
        self.at([0.32, 0.46, 0.0], 0.0, |maker| {
            maker.add_cupboard(Vec3::new(0.26, 0.18, 0.58), 1, WHITE_PAINT.shaded(0.8));
        });
        if self.draw(6) < 0.35 {
            self.add_books(Vec3::new(0.14, 0.5, TABLE_M), 0.68);
        }
        match self.draw(4) {
            ..0.45 => self.add_cup(Vec3::new(0.5, -0.45, TABLE_M)),
            0.88.. => self.add_plant(Vec3::new(0.2, -0.56, TABLE_M), 0.34),
            _ => {}
        }
        self.at(
            [chair_x, 0.0, 0.0],
            PI + 0.4 * (self.draw(5) - 0.5),
            Self::add_office_chair,
        );
    }

    pub(super) fn add_desk(&mut self) {
        self.at([-0.675, 0.0, 0.0], 0.0, |maker| maker.add_workplace(0.925));
    }

    pub(super) fn add_desk_group(&mut self) {
        for corner in SQUARE {
            let turn_rad = if corner.x > 0.0 { 0.0 } else { PI };
            self.at([0.0, 0.72 * corner.y, 0.0], turn_rad, |maker| {
                maker.add_workplace(1.05)
            });
        }
        self.add_across(
            [-0.015, 0.015],
            1.4,
            [0.6, 1.05],
            self.upholstery().shaded(1.3),
        );
    }

    pub(super) fn add_meeting_table(&mut self) {
        self.add_table(Vec3::new(0.55, 1.25, TABLE_M), self.wood(), STEEL);
        for y in [-0.8, 0.0, 0.8] {
            self.at([-0.8, y, 0.0], 0.0, Self::add_office_chair);
            self.at([0.8, y, 0.0], PI, Self::add_office_chair);
            self.add_cup(Vec3::new(0.7 * self.draw(y.to_bits()) - 0.35, y, TABLE_M));
        }
    }

    pub(super) fn add_filing_cabinet(&mut self, half: Vec3) {
        self.add_cupboard(half, 4, WHITE_PAINT);
        self.add_plant(Vec3::new(0.0, 0.5, half.z), 0.45);
        self.add_books(Vec3::new(0.0, -0.7, half.z), -0.1);
    }

    pub(super) fn add_whiteboard(&mut self) {
        self.add_across([-0.03, 0.0], 0.9, [0.95, 2.0], STEEL);
        self.add_across([0.0, 0.004], 0.88, [0.97, 1.98], CHINA);
        for note in 0..9 {
            let corner = Vec3::new(
                0.004,
                1.5 * self.draw(note) - 0.8,
                1.1 + 0.7 * self.draw(20 + note),
            );
            let paper = Lining::Plaster.colored(self.pick(40 + note, &BRIGHT_COLORS[..4]));
            self.mesh.add_box(
                corner,
                corner + Vec3::new(0.001 * (note + 1) as f32, 0.09, 0.09),
                paper,
            );
        }
    }

    /// Adds a plain column, or in a tall room a classical one.
    pub(super) fn add_column(&mut self) {
        const MIN_CLASSICAL_M: f32 = 4.8;
        let top_m = self.ceiling_m;
        if top_m < MIN_CLASSICAL_M {
            return self.mesh.add_tube(
                Vec3::ZERO,
                Vec3::Z * top_m,
                0.25,
                Sides(16),
                self.decor.ceiling,
            );
        }
        let shaft = [
            [0.34, 0.2],
            [0.27, 0.36],
            [0.27, top_m / 3.0],
            [0.22, top_m - 0.9],
            [0.36, top_m - 0.6],
        ];
        self.mesh.add_lathe(
            Vec3::ZERO,
            &shaft,
            Sides(16),
            Lining::Marble.colored([170, 132, 112]),
        );
        for z in [[0.0, 0.2], [top_m - 0.6, top_m]] {
            self.add_across([-0.36, 0.36], 0.36, z, WHITE_PAINT);
        }
    }

    pub(super) fn add_letterboxes(&mut self) {
        self.add_across([-0.1, 0.08], 0.65, [0.9, 1.7], BLACK_METAL);
        for (column, row) in (0..5_u8).flat_map(|column| (0..4_u8).map(move |row| (column, row))) {
            let corner = Vec3::new(
                0.08,
                0.256 * f32::from(column) - 0.63,
                0.92 + 0.193 * f32::from(row),
            );
            self.mesh
                .add_box(corner, corner + Vec3::new(0.012, 0.236, 0.175), BRASS);
        }
    }

    pub(super) fn add_school_desk(&mut self) {
        self.at([0.25, 0.0, 0.0], 0.0, |maker| {
            maker.add_table(Vec3::new(0.28, 0.64, 0.72), maker.wood(), BLACK_METAL)
        });
        for y in [-0.32, 0.32] {
            self.at([-0.3, y, 0.0], 0.0, Self::add_chair);
            let book = Lining::Plaster.colored(self.pick(y.to_bits(), &BRIGHT_COLORS));
            self.mesh
                .add_box([0.12, y - 0.12, 0.72], [0.32, y + 0.12, 0.735], book);
        }
    }

    pub(super) fn add_bench(&mut self, half: Vec3) {
        self.add_table(half.with_z(SEAT_M - 0.08), BLACK_METAL, BLACK_METAL);
        self.mesh.add_rounded_box(
            [0.0, 0.0, SEAT_M - 0.04],
            half.with_z(0.045),
            0.03,
            self.upholstery(),
        );
    }

    pub(super) fn add_workbench(&mut self, half: Vec3) {
        self.add_table(half, self.wood(), BLACK_METAL);
        self.add_across(
            [-half.x, half.x - 0.1],
            half.y - 0.06,
            [0.2, 0.23],
            self.wood(),
        );
        for tool in 0..6 {
            let place = Vec3::new(
                0.4 * self.draw(tool) - 0.25,
                0.3 * tool as f32 - 0.75,
                half.z,
            );
            let paint = Lining::Metal.colored(self.pick(10 + tool, &BRIGHT_COLORS));
            let height_m = 0.03 + 0.18 * self.draw(20 + tool);
            self.at(place, 3.0 * self.draw(30 + tool), |maker| {
                maker.add_across([-0.11, 0.11], 0.05, [0.0, height_m], paint)
            });
        }
    }

    /// Adds a housing, a drum on a shaft, a flywheel, and a duct up to the ceiling.
    pub(super) fn add_machine(&mut self) {
        let enamel = Lining::Metal.colored(self.decor.accent).shaded(1.3);
        self.add_across([-0.7, 0.7], 1.25, [0.0, 0.25], BLACK_METAL);
        self.mesh
            .add_rounded_box([0.0, -0.7, 1.0], [0.6, 0.5, 0.8], 0.08, enamel);
        let drum = [
            [0.0, 0.0],
            [0.5, 0.0],
            [0.5, 1.0],
            [0.08, 1.05],
            [0.08, 1.25],
            [0.66, 1.25],
            [0.66, 1.35],
            [0.0, 1.35],
        ];
        self.mesh
            .add_lathe_about(Vec3::new(0.0, -0.2, 0.92), Vec3::Y, &drum, Sides(16), STEEL);
        self.mesh.add_tube(
            [-0.2, -0.7, 1.7],
            [-0.2, -0.7, self.ceiling_m],
            0.16,
            Sides(10),
            STEEL,
        );
        self.add_upright_image(
            Vec3::new(0.605, -0.7, 1.35),
            Vec2::new(0.4, 0.26),
            Lining::Screen.colored([255; 3]),
        );
    }

    pub(super) fn add_rack(&mut self, half: Vec3) {
        let height_m = half.z.min(self.ceiling_m - 0.2);
        for corner in SQUARE {
            let foot = (corner * (half.truncate() - 0.04)).extend(0.0);
            self.mesh.add_tube(
                foot,
                foot.with_z(height_m),
                0.04,
                Sides(4),
                Lining::Metal.colored([44, 78, 130]),
            );
        }
        for shelf in 0..3 {
            let z = 0.15 + height_m * shelf as f32 / 3.0;
            self.add_across(
                [-half.x, half.x],
                half.y,
                [z - 0.07, z],
                Lining::Metal.colored([206, 116, 40]),
            );
            for slot in (0..4)
                .filter(|slot| self.draw(4 * shelf + slot) < 0.8)
                .collect::<Vec<u32>>()
            {
                let size = Vec3::new(0.8, 0.55, 0.3 + 0.3 * self.draw(20 + 4 * shelf + slot));
                let corner = Vec3::new(-0.4, 0.64 * slot as f32 - 1.24, z);
                self.mesh
                    .add_box(corner, corner + size, CARDBOARD.shaded(0.7 + 0.6 * size.z));
            }
        }
    }

    pub(super) fn add_crates(&mut self) {
        self.add_across([-0.5, 0.5], 0.6, [0.0, 0.12], self.wood());
        self.add_across(
            [-0.45, 0.45],
            0.55,
            [0.12, 0.62],
            Lining::Panelling.colored([176, 144, 100]),
        );
        self.at([0.0, 0.1, 0.62], self.draw(0), |maker| {
            maker.add_across([-0.25, 0.25], 0.3, [0.0, 0.38], CARDBOARD)
        });
    }
}
