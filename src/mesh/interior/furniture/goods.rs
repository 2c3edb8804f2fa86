//! What each trade puts on its shelves.

use super::Maker;
use super::parts::BRIGHT_COLORS;
use crate::city::ShopInterior;
use crate::mesh::Sides;
use crate::mesh::interior::decor::{BLACK_METAL, BRASS, CHINA, Lining};
use glam::Vec3;

const PRODUCE_COLORS: [[u8; 3]; 6] = [
    [200, 50, 36],
    [232, 146, 36],
    [120, 160, 56],
    [226, 200, 72],
    [190, 136, 76],
    [104, 48, 92],
];
const BLOOM_COLORS: [[u8; 3]; 4] = [
    [214, 56, 72],
    [240, 206, 70],
    [238, 232, 226],
    [170, 104, 190],
];
const BOTTLE_COLORS: [[u8; 3]; 4] = [[46, 86, 50], [150, 92, 30], [196, 206, 200], [88, 30, 34]];

impl Maker<'_> {
    /// Adds books in a row from a point, along y as far as `end_y`.
    pub(super) fn add_books(&mut self, start: Vec3, end_y: f32) {
        const RUN_M: f32 = 0.17;
        let run_count = ((end_y - start.y) / RUN_M) as u32;
        for run in 0..run_count {
            let corner = start + Vec3::new(-0.1, RUN_M * run as f32, 0.0);
            let height_m = 0.19 + 0.09 * self.draw(run + start.z.to_bits() % 997);
            self.mesh.add_box(
                corner,
                corner + Vec3::new(0.1 + 0.4 * height_m, RUN_M, height_m),
                Lining::Books.colored([255; 3]),
            );
        }
    }

    pub(super) fn add_bottles(&mut self, middle: Vec3, half_width_m: f32) {
        self.add_row(middle, half_width_m, 0.11, |maker| {
            let height_m = 0.22 + 0.1 * maker.draw(0);
            let bottle = [
                [0.036, 0.0],
                [0.036, 0.6 * height_m],
                [0.013, 0.78 * height_m],
                [0.013, height_m],
            ];
            let glass = Lining::Gloss.colored(maker.pick(1, &BOTTLE_COLORS));
            maker.mesh.add_lathe(Vec3::ZERO, &bottle, Sides(6), glass);
        });
    }

    /// Draws things at about a pitch along y, each in a frame of its own.
    pub(super) fn add_row(
        &mut self,
        middle: Vec3,
        half_width_m: f32,
        pitch_m: f32,
        add: impl Fn(&mut Self),
    ) {
        let count = (2.0 * half_width_m / pitch_m).floor();
        for index in 0..count as u32 {
            let y = half_width_m * ((2 * index + 1) as f32 / count - 1.0);
            self.at(middle + Vec3::Y * y, 0.0, &add);
        }
    }

    /// The trade of its shop. Anywhere else, clothes are sold.
    pub(super) fn trade(&self) -> ShopInterior {
        self.shop.map_or(ShopInterior::Clothes, |shop| shop.trade)
    }

    /// Adds a row of a trade's goods along y, about the middle of a shelf.
    pub(super) fn add_goods(&mut self, trade: ShopInterior, middle: Vec3, half_width_m: f32) {
        use ShopInterior::*;
        match trade {
            Books => self.add_books(middle - Vec3::Y * half_width_m, middle.y + half_width_m),
            Tables => self.add_bottles(middle, half_width_m),
            Shelves | Counter => self.add_row(middle, half_width_m, 0.34, Self::add_packets),
            Clothes => self.add_row(middle, half_width_m, 0.36, Self::add_folded_clothes),
            Fresh => self.add_row(middle, half_width_m, 0.42, Self::add_tray_of_produce),
            Flowers => self.add_row(middle, half_width_m, 0.3, Self::add_bunch),
            Display => self.add_row(middle, half_width_m, 0.3, |maker| {
                maker.add_vase(
                    Vec3::ZERO,
                    0.16 + 0.16 * maker.draw(0),
                    maker.pick(1, &BRIGHT_COLORS),
                );
            }),
            Clocks => self.add_row(middle, half_width_m, 0.3, Self::add_clock),
            Shoes => self.add_row(middle, half_width_m, 0.3, Self::add_pair_of_shoes),
            Jewellery | Spectacles | Cameras => {
                self.add_row(middle, half_width_m, 0.26, |maker| maker.add_trinket(trade))
            }
        }
    }

    fn add_packets(&mut self) {
        let height_m = 0.14 + 0.16 * self.draw(0);
        let paint = Lining::Packets.colored(self.pick(1, &BRIGHT_COLORS));
        self.add_across(
            [-0.12, 0.1 + 0.05 * self.draw(2)],
            0.155,
            [0.0, height_m],
            paint,
        );
    }

    fn add_folded_clothes(&mut self) {
        let cloth = Lining::Cloth.colored(self.pick(0, &BRIGHT_COLORS));
        for layer in 0..2 + (3.0 * self.draw(1)) as u32 {
            let z = 0.045 * layer as f32;
            self.add_across(
                [-0.13, 0.13 + 0.02 * self.draw(2 + layer)],
                0.14,
                [z + 0.005, z + 0.045],
                cloth,
            );
        }
    }

    fn add_tray_of_produce(&mut self) {
        self.add_across(
            [-0.17, 0.17],
            0.19,
            [0.0, 0.07],
            Lining::Wood.colored([190, 156, 108]),
        );
        let skin = Lining::Gloss.colored(self.pick(0, &PRODUCE_COLORS));
        for fruit in 0..9 {
            let place = Vec3::new(
                (fruit / 3) as f32 - 1.0,
                (fruit % 3) as f32 - 1.0,
                0.8 + 0.35 * self.draw(fruit),
            ) * 0.11;
            self.mesh.add_sphere(
                place,
                0.06,
                Sides(5),
                skin.shaded(0.8 + 0.3 * self.draw(10 + fruit)),
            );
        }
    }

    fn add_bunch(&mut self) {
        self.add_vase(Vec3::ZERO, 0.16, [150, 156, 160]);
        let petals = Lining::Cloth.colored(self.pick(0, &BLOOM_COLORS));
        for stem in 0..6 {
            let head = Vec3::new(
                self.draw(stem) - 0.5,
                self.draw(10 + stem) - 0.5,
                1.3 + 0.3 * self.draw(20 + stem),
            ) * 0.2;
            self.mesh.add_tube(
                Vec3::Z * 0.1,
                head,
                0.006,
                Sides(3),
                Lining::Cloth.colored([70, 116, 56]),
            );
            self.mesh.add_sphere(head, 0.04, Sides(5), petals);
        }
    }

    fn add_clock(&mut self) {
        let height_m = 0.2 + 0.1 * self.draw(0);
        self.add_across([-0.05, 0.05], 0.1, [0.0, height_m], self.wood().shaded(0.7));
        let centre = Vec3::new(0.05, 0.0, height_m - 0.1);
        self.mesh.add_lathe_about(
            centre,
            Vec3::X,
            &[[0.08, 0.0], [0.0, 0.004]],
            Sides(10),
            CHINA,
        );
        for hand in [Vec3::new(0.008, 0.04, 0.02), Vec3::new(0.008, -0.04, 0.05)] {
            self.mesh.add_tube(
                centre + Vec3::X * 0.008,
                centre + hand,
                0.004,
                Sides(3),
                BLACK_METAL,
            );
        }
    }

    fn add_pair_of_shoes(&mut self) {
        let leather = Lining::Gloss.colored(self.pick(
            0,
            &[[40, 36, 34], [112, 66, 38], [226, 222, 212], [150, 40, 38]],
        ));
        for y in [-0.055, 0.055] {
            self.mesh
                .add_ellipsoid([0.02, y, 0.03], [0.14, 0.045, 0.035], Sides(6), leather);
            self.mesh
                .add_tube([-0.07, y, 0.0], [-0.07, y, 0.1], 0.04, Sides(6), leather);
        }
    }

    /// Adds something small and dear, on a stand.
    fn add_trinket(&mut self, trade: ShopInterior) {
        self.add_across([-0.08, 0.08], 0.09, [0.0, 0.04], self.upholstery());
        let ring = [[0.028, 0.0], [0.036, 0.0], [0.036, 0.008], [0.028, 0.008]];
        match trade {
            ShopInterior::Cameras => {
                self.add_across([-0.03, 0.02], 0.065, [0.04, 0.13], BLACK_METAL);
                let lens = [[0.035, 0.0], [0.035, 0.06], [0.0, 0.05]];
                self.mesh.add_lathe_about(
                    Vec3::new(0.02, 0.0, 0.08),
                    Vec3::X,
                    &lens,
                    Sides(8),
                    BLACK_METAL,
                );
            }
            ShopInterior::Spectacles => {
                for y in [-0.038, 0.038] {
                    self.mesh.add_lathe_about(
                        Vec3::new(0.0, y, 0.08),
                        Vec3::X,
                        &ring,
                        Sides(8),
                        BLACK_METAL,
                    );
                }
            }
            _ => self
                .mesh
                .add_lathe_about(Vec3::Z * 0.08, Vec3::X, &ring, Sides(8), BRASS),
        }
    }
}
