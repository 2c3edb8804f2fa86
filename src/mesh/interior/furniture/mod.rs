//! The models of furniture. Each is drawn about the middle of its footprint, with its front
//! towards +x and its back against any wall.

mod goods;
mod halls;
mod home;
mod parts;
mod shops;
mod work;

use super::decor::{Decor, Lining};
use crate::base::random::{hashed_fraction, hashed_pick};
use crate::interior::{Furnishing, Shop};
use crate::mesh::{Mesh, Paint};
use glam::{Affine3A, Quat, Vec2, Vec3};

/// Draws one piece.
pub struct Maker<'a> {
    pub mesh: &'a mut Mesh,
    pub seed: u32,
    pub decor: &'a Decor,
    /// The shop that it stands in, if any.
    pub shop: Option<&'a Shop>,
    pub ceiling_m: f32,
}

impl Maker<'_> {
    pub fn add(&mut self, kind: Furnishing) {
        use Furnishing::*;
        let half = (kind.size_m().truncate() / 2.0).extend(kind.size_m().z);
        match kind {
            Sofa => self.add_sofa(),
            Armchair => self.add_upholstered_seat(0.45, 1),
            Bookcase => self.add_bookcase(half),
            Television => self.add_television(),
            Sideboard => self.add_sideboard(half),
            DiningTable => self.add_dining_table(),
            DoubleBed => self.add_double_bed(),
            SingleBed => self.add_bed(0.48),
            Wardrobe => self.add_cupboard(half, 2, self.wood()),
            KitchenUnits => self.add_kitchen_units(),
            Refrigerator => self.add_cupboard(half, 1, super::decor::CHINA),
            Bath => self.add_bath(half),
            Basin => self.add_basin(),
            Lavatory => self.add_lavatory(),
            PotPlant => self.add_plant(Vec3::ZERO, 1.0),
            FloorLamp => self.add_shaded_lamp(Vec3::ZERO, 1.35),
            Picture => self.add_picture(
                Vec2::new(0.45 + 0.4 * self.draw(1), 0.5 + 0.3 * self.draw(2)),
                1.62,
                0.03,
            ),
            Desk => self.add_desk(),
            DeskGroup => self.add_desk_group(),
            MeetingTable => self.add_meeting_table(),
            FilingCabinet => self.add_filing_cabinet(half),
            Whiteboard => self.add_whiteboard(),
            Column => self.add_column(),
            Counter => self.add_counter(),
            Letterboxes => self.add_letterboxes(),
            CafeTable => self.add_cafe_table(),
            Banquette => self.add_banquette(),
            Bar => self.add_bar(),
            Shelves => self.add_shelves(half),
            Gondola => self.add_gondola(half),
            DisplayTable => self.add_display_table(half),
            ClothesRail => self.add_clothes_rail(),
            Workbench => self.add_workbench(half),
            Machine => self.add_machine(),
            Rack => self.add_rack(half),
            Crates => self.add_crates(),
            SchoolDesk => self.add_school_desk(),
            Bench => self.add_bench(half),
            Pew => self.add_pew(0.0),
            Altar => self.add_altar(),
            Pier => self.add_pier(),
            Candles => self.add_candle_stand(),
            Painting => self.add_picture(
                Vec2::new(1.2 + 0.6 * self.draw(1), 1.0 + 0.9 * self.draw(2)),
                2.0,
                0.1,
            ),
            Statue => self.add_statue(Vec3::ZERO),
            Showcase => self.add_showcase(half),
            Skeleton => self.add_skeleton(),
            Stall => self.add_stall(),
            CouncilBench => self.add_council_bench(),
            Dais => self.add_dais(),
            Fountain => self.add_fountain(),
            Telescope => self.add_telescope(),
        }
    }

    /// A number from 0 to 1 that is the piece's own.
    fn draw(&self, choice: u32) -> f32 {
        hashed_fraction(self.seed, choice)
    }

    fn pick<T: Copy>(&self, choice: u32, options: &[T]) -> T {
        hashed_pick(self.seed, choice, options)
    }

    fn wood(&self) -> Paint {
        Lining::Wood.colored(self.decor.timber)
    }

    fn upholstery(&self) -> Paint {
        Lining::Cloth.colored(self.decor.accent)
    }

    /// Draws a part in a frame of its own, which is turned anticlockwise about a point. The part
    /// makes other random choices than the rest.
    fn at(&mut self, origin: impl Into<Vec3>, turn_rad: f32, add: impl FnOnce(&mut Self)) {
        let origin: Vec3 = origin.into();
        let (outer_frame, outer_seed) = (self.mesh.pen.transform, self.seed);
        self.mesh.pen.transform = outer_frame
            * Affine3A::from_rotation_translation(Quat::from_rotation_z(turn_rad), origin);
        self.seed = self.seed.wrapping_mul(31)
            ^ origin.dot(Vec3::new(1.0, 7.0, 23.0)).to_bits()
            ^ turn_rad.to_bits();
        add(self);
        self.mesh.pen.transform = outer_frame;
        self.seed = outer_seed;
    }

    /// Adds a box that reaches as far to the left as to the right.
    fn add_across(&mut self, x: [f32; 2], half_width_m: f32, z: [f32; 2], paint: Paint) {
        self.mesh.add_box(
            [x[0], -half_width_m, z[0]],
            [x[1], half_width_m, z[1]],
            paint,
        );
    }
}
