//! What many kinds of furniture are made of. A `half` is half a depth, half a width, and a height.

use super::Maker;
use crate::mesh::interior::decor::{BLACK_METAL, BRASS, CHINA, Lining, STEEL, WARM_LAMP};
use crate::mesh::{Paint, Sides};
use glam::{Vec2, Vec3, Vec4};
use std::f32::consts::TAU;

#[rustfmt::skip]
pub const BRIGHT_COLORS: [[u8; 3]; 8] = [
    [178, 58, 48], [222, 176, 70], [62, 108, 150], [76, 130, 96],
    [226, 220, 204], [54, 56, 66], [196, 118, 70], [150, 104, 140],
];
pub const SEAT_M: f32 = 0.45;
pub const TABLE_M: f32 = 0.74;

impl Maker<'_> {
    fn add_legs(&mut self, half: Vec3, radius_m: f32, paint: Paint) {
        for corner in crate::mesh::SQUARE {
            let foot = (corner * half.truncate()).extend(0.0);
            self.mesh.add_tapered_tube(
                foot,
                foot.with_z(half.z),
                [0.7 * radius_m, radius_m],
                Sides(5),
                paint,
            );
        }
    }

    pub(super) fn add_table(&mut self, half: Vec3, top: Paint, legs: Paint) {
        self.add_across([-half.x, half.x], half.y, [half.z - 0.035, half.z], top);
        self.add_legs(half - Vec3::new(0.06, 0.06, 0.035), 0.028, legs);
    }

    /// Adds a wooden chair with a cushion, whose back is bent from one rod.
    pub(super) fn add_chair(&mut self) {
        let wood = self.wood().shaded(0.7);
        self.add_legs(Vec3::new(0.17, 0.17, SEAT_M - 0.04), 0.018, wood);
        let seat = [[0.0, -0.05], [0.22, -0.05], [0.22, -0.02]];
        self.mesh
            .add_lathe(Vec3::Z * SEAT_M, &seat, Sides(10), wood);
        let cushion = [[0.22, -0.02], [0.18, 0.0], [0.0, 0.005]];
        self.mesh
            .add_lathe(Vec3::Z * SEAT_M, &cushion, Sides(10), self.upholstery());
        for scale in [1.0, 0.55] {
            let hoop = [
                [-0.17, 0.0],
                [-0.19, 0.24],
                [-0.17, 0.35],
                [-0.11, 0.42],
                [-0.04, 0.445],
                [0.04, 0.445],
                [0.11, 0.42],
                [0.17, 0.35],
                [0.19, 0.24],
                [0.17, 0.0],
            ]
            .map(|[y, z]| {
                let z = z * (0.5 + 0.5 * scale);
                (
                    Vec3::new(-0.17 - 0.18 * z, y * scale, SEAT_M - 0.03 + z),
                    0.014,
                )
            });
            self.mesh.add_sweep(&hoop, Sides(5), wood);
        }
    }

    pub(super) fn add_office_chair(&mut self) {
        const FEET: u8 = 5;
        let cloth = self.upholstery().shaded(0.8);
        for foot in 0..FEET {
            let outward = Vec2::from_angle(TAU * f32::from(foot) / f32::from(FEET));
            let (castor, axle) = (
                (outward * 0.28).extend(0.028),
                outward.perp().extend(0.0) * 0.02,
            );
            self.mesh.add_tube(
                Vec3::Z * 0.12,
                castor + Vec3::Z * 0.04,
                0.018,
                Sides(4),
                STEEL,
            );
            self.mesh
                .add_tube(castor - axle, castor + axle, 0.028, Sides(6), BLACK_METAL);
        }
        self.mesh.add_tube(
            Vec3::Z * 0.08,
            Vec3::Z * SEAT_M,
            0.025,
            Sides(6),
            BLACK_METAL,
        );
        self.mesh
            .add_rounded_box([0.0, 0.0, SEAT_M - 0.04], [0.23, 0.24, 0.04], 0.038, cloth);
        for y in [-0.27, 0.27] {
            self.mesh.add_tube(
                [-0.05, 0.85 * y, SEAT_M - 0.06],
                [-0.05, y, 0.64],
                0.014,
                Sides(4),
                BLACK_METAL,
            );
            self.mesh.add_box(
                [-0.14, y - 0.025, 0.64],
                [0.12, y + 0.025, 0.665],
                BLACK_METAL,
            );
        }
        // The back is a pad in a shell, on a spine that rises behind both.
        self.add_across(
            [-0.31, -0.1],
            0.03,
            [SEAT_M - 0.1, SEAT_M - 0.08],
            BLACK_METAL,
        );
        self.add_across([-0.31, -0.29], 0.03, [SEAT_M - 0.1, 0.78], BLACK_METAL);
        self.mesh.add_rounded_box(
            [-0.275, 0.0, 0.78],
            [0.018, 0.215, 0.215],
            0.017,
            BLACK_METAL,
        );
        self.mesh
            .add_ellipsoid([-0.24, 0.0, 0.68], [0.038, 0.19, 0.1], Sides(8), cloth);
        self.mesh
            .add_rounded_box([-0.25, 0.0, 0.78], [0.024, 0.2, 0.2], 0.023, cloth);
    }

    /// Adds a box with doors and handles in its front.
    pub(super) fn add_cupboard(&mut self, half: Vec3, door_count: u8, paint: Paint) {
        let front_x = half.x - 0.03;
        self.add_across(
            [-half.x, front_x],
            half.y,
            [0.0, half.z],
            paint.shaded(0.72),
        );
        self.add_across(
            [-half.x, half.x],
            half.y + 0.005,
            [half.z - 0.02, half.z + 0.003],
            paint,
        );
        let door_m = 2.0 * half.y / f32::from(door_count);
        for door in 0..door_count {
            let left_y = -half.y + door_m * f32::from(door);
            let corner = [half.x - 0.012, left_y + door_m - 0.008, half.z - 0.03];
            self.mesh
                .add_box([front_x, left_y + 0.008, 0.07], corner, paint);
            let handle_y = if door % 2 == 0 {
                left_y + door_m - 0.06
            } else {
                left_y + 0.06
            };
            let handle = Vec3::new(half.x, handle_y, (half.z - 0.16).min(1.1));
            self.mesh.add_tube(
                handle - Vec3::Z * 0.06,
                handle + Vec3::Z * 0.06,
                0.008,
                Sides(4),
                STEEL,
            );
        }
    }

    /// Adds a back, two sides and evenly spaced shelves. Returns the height of each shelf.
    pub(super) fn add_open_case(&mut self, half: Vec3, shelf_count: u8, paint: Paint) -> Vec<f32> {
        const BOARD_M: f32 = 0.03;
        self.add_across(
            [-half.x, BOARD_M - half.x],
            half.y - BOARD_M,
            [0.0, half.z],
            paint.shaded(0.55),
        );
        for side in [-1.0, 1.0] {
            self.mesh.add_box(
                [-half.x, side * half.y, 0.0],
                [half.x, side * (half.y - BOARD_M), half.z],
                paint,
            );
        }
        let levels_m = (0..=shelf_count)
            .map(|shelf| 0.1 + (half.z - 0.1) * f32::from(shelf) / f32::from(shelf_count));
        for z in levels_m.clone() {
            self.add_across(
                [BOARD_M - half.x, half.x - 0.005],
                half.y - BOARD_M,
                [z - BOARD_M, z],
                paint,
            );
        }
        levels_m.take(shelf_count.into()).collect()
    }

    /// Adds a face whose vertices know their place on it, for a lining that draws a picture. Its
    /// corners run anticlockwise from the bottom left.
    pub(super) fn add_image(&mut self, corners: [Vec3; 4], paint: Paint) {
        let places = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        let aspect = corners[0].distance(corners[3]) / corners[0].distance(corners[1]);
        let seed = (1000.0 * self.draw(90)).floor();
        self.mesh.add_face_with_data(&corners, paint, |index| {
            Vec4::new(places[index].x, places[index].y, seed, aspect)
        });
    }

    /// The same for an upright rectangle that faces +x.
    pub(super) fn add_upright_image(&mut self, centre: Vec3, size_m: Vec2, paint: Paint) {
        let corner =
            |sign: Vec2| centre + Vec3::new(0.0, sign.x * size_m.x, sign.y * size_m.y) / 2.0;
        self.add_image(crate::mesh::SQUARE.map(corner), paint);
    }

    /// Adds a framed picture on the wall.
    pub(super) fn add_picture(&mut self, size_m: Vec2, middle_m: f32, frame_m: f32) {
        let frame = if frame_m > 0.05 {
            BRASS
        } else {
            self.pick(3, &[BLACK_METAL, self.wood(), CHINA])
        };
        let half = size_m / 2.0 + frame_m;
        self.add_across(
            [-0.03, 0.012],
            half.x,
            [middle_m - half.y, middle_m + half.y],
            frame,
        );
        self.add_upright_image(
            Vec3::new(0.015, 0.0, middle_m),
            size_m,
            Lining::Canvas.colored([255; 3]),
        );
    }

    /// Adds a pot of arching leaves, about so high.
    pub(super) fn add_plant(&mut self, foot: Vec3, height_m: f32) {
        const LEAF_COUNT: u32 = 26;
        const GOLDEN_ANGLE_RAD: f32 = 2.4;
        let pot =
            Lining::Gloss.colored(self.pick(4, &[[176, 100, 68], [222, 220, 212], [58, 62, 66]]));
        let profile = [
            [0.13, 0.0],
            [0.19, 0.34],
            [0.16, 0.34],
            [0.16, 0.3],
            [0.0, 0.3],
        ];
        self.mesh.add_lathe(
            foot,
            &profile.map(|point| point.map(|size| size * height_m)),
            Sides(10),
            pot,
        );
        for leaf in 0..LEAF_COUNT {
            let outward = Vec2::from_angle(GOLDEN_ANGLE_RAD * leaf as f32);
            let rise = 0.35 + 0.75 * leaf as f32 / LEAF_COUNT as f32;
            let reach = 0.29 - 0.12 * rise + 0.04 * self.draw(10 + leaf);
            let point = |out: f32, aside: f32, up: f32| {
                foot + (outward.rotate(Vec2::new(out * reach, aside))).extend(0.3 + up * rise)
                    * height_m
            };
            let green = Lining::Gloss
                .colored([62, 112, 54])
                .shaded(0.65 + 0.6 * self.draw(50 + leaf));
            self.mesh.add_tube(
                point(0.0, 0.0, 0.0),
                point(0.35, 0.0, 0.72),
                0.005,
                Sides(3),
                green,
            );
            for side in [-0.06, 0.06] {
                let blade = [
                    point(0.35, 0.0, 0.72),
                    point(0.58, side, 0.92),
                    point(0.92, 0.7 * side, 0.96),
                    point(1.15, 0.0, 0.84),
                ];
                for corners in [
                    [blade[0], blade[1], blade[3]],
                    [blade[1], blade[2], blade[3]],
                ] {
                    self.mesh.add_face(&corners, green);
                    self.mesh.add_back_face(&corners, green);
                }
            }
        }
    }

    /// Adds a lamp on a stem, with its shade so high above its foot.
    pub(super) fn add_shaded_lamp(&mut self, foot: Vec3, stem_m: f32) {
        let radius_m = 0.1 + 0.07 * stem_m;
        let stem = [
            [0.7 * radius_m, 0.0],
            [0.7 * radius_m, 0.015],
            [0.012, 0.03],
            [0.012, stem_m],
        ];
        self.mesh.add_lathe(foot, &stem, Sides(8), BRASS);
        let shade = [
            [0.0, stem_m],
            [radius_m, stem_m],
            [0.7 * radius_m, stem_m + 1.3 * radius_m],
            [0.0, stem_m + 1.3 * radius_m],
        ];
        self.mesh
            .add_lathe(foot, &shade, Sides(12), WARM_LAMP.shaded(0.65));
    }

    pub(super) fn add_vase(&mut self, foot: Vec3, height_m: f32, color: [u8; 3]) {
        let profile = [
            [0.16, 0.0],
            [0.3, 0.3],
            [0.28, 0.55],
            [0.11, 0.8],
            [0.16, 1.0],
            [0.0, 0.9],
        ];
        let profile = profile.map(|point| point.map(|size| size * height_m));
        self.mesh
            .add_lathe(foot, &profile, Sides(8), Lining::Gloss.colored(color));
    }

    pub(super) fn add_cup(&mut self, foot: Vec3) {
        let profile = [
            [0.04, 0.0],
            [0.07, 0.012],
            [0.025, 0.012],
            [0.04, 0.07],
            [0.034, 0.07],
        ];
        self.mesh.add_lathe(foot, &profile, Sides(12), CHINA);
        self.mesh.add_lathe(
            foot,
            &[[0.036, 0.062], [0.0, 0.062]],
            Sides(8),
            Lining::Gloss.colored([84, 52, 30]),
        );
    }

    /// Adds a screen on a foot, which faces +x.
    pub(super) fn add_monitor(&mut self, size_m: Vec2) {
        let middle_m = 0.1 + size_m.y / 2.0;
        self.add_across([-0.08, 0.08], 0.11, [0.0, 0.012], BLACK_METAL);
        self.add_across([-0.035, -0.015], 0.025, [0.0, middle_m], BLACK_METAL);
        self.add_across(
            [-0.015, 0.008],
            size_m.x / 2.0 + 0.012,
            [0.088, 0.112 + size_m.y],
            BLACK_METAL,
        );
        self.add_upright_image(
            Vec3::new(0.011, 0.0, middle_m),
            size_m,
            Lining::Screen.colored([255; 3]),
        );
    }

    /// Adds a line of lettering that faces +x.
    pub(super) fn add_lettering(
        &mut self,
        text: &str,
        centre: Vec3,
        max_size_m: Vec2,
        paint: Paint,
    ) {
        self.at(centre, TAU / 4.0, |maker| {
            maker.mesh.add_text(text, Vec3::ZERO, max_size_m, paint)
        });
    }
}
