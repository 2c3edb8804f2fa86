//! The designs, frames and awnings of shops, in the wall's frame.

use super::{Variation, choice};
use crate::city::{Building, BuildingFamily, OpeningRule, Shopfront, Span};
use crate::mesh::vertex_data::ClothVertex;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};
use std::ops::Range;

const SHOP_COLORS: [[u8; 3]; 13] = [
    [126, 38, 36],
    [38, 70, 106],
    [70, 44, 62],
    [158, 92, 46],
    [92, 112, 96],
    [36, 68, 54],
    [104, 40, 42],
    [38, 52, 82],
    [36, 36, 38],
    [140, 112, 66],
    [48, 86, 92],
    [52, 44, 42],
    [128, 70, 50],
];
/// The height of the board above a shop window.
pub const FASCIA_HEIGHT_M: f32 = 0.62;

/// Returns the height above the sea of the top of the boards over a building's shops.
pub fn fascia_top_z(building: &Building) -> f32 {
    building.floor_level_m(1.0) - 0.04
}

/// Returns the height above the sea of the foot of those boards.
pub(super) fn window_top_z(building: &Building) -> f32 {
    fascia_top_z(building) - FASCIA_HEIGHT_M
}

/// How a shop's front is built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FrontDesign {
    /// Painted timber, with pilasters and tall panes.
    Panelled,
    /// White bars round small panes.
    Georgian,
    /// Cream paint, with a coloured door and dark letters.
    Cream,
    /// A workshop's grid of iron bars, between brick piers.
    Industrial,
    /// Plate glass under a roller shutter.
    Shuttered,
    /// Plate glass between piers of limestone.
    Stone,
    /// Plate glass in bronze, between piers of black granite.
    Bronze,
    /// Plate glass in bright steel, under a white board.
    Steel,
}

/// The design and the paints of one shop.
#[derive(Clone, Copy)]
pub(super) struct ShopDress {
    pub design: FrontDesign,
    pub fascia: Paint,
    pub piers: Paint,
    /// Of its glazing bars and its door.
    pub frames: Paint,
    /// Its own colour, which its awning has.
    color: [u8; 3],
}

impl FrontDesign {
    /// The designs that suit a family of buildings.
    fn suited_to(family: BuildingFamily) -> &'static [Self] {
        use BuildingFamily::*;
        use FrontDesign::*;
        match family {
            GlassTower | ConcreteOffice | Garage => &[Bronze, Steel, Stone],
            DecoTower | MasonryOffice => &[Bronze, Stone, Panelled, Cream],
            _ => &[Panelled, Panelled, Georgian, Cream, Industrial, Shuttered],
        }
    }

    /// About how wide and high its panes are, unless it has plate glass.
    pub fn pane_size_m(self) -> Option<Vec2> {
        match self {
            Self::Panelled | Self::Cream => Some(Vec2::new(1.0, 9.0)),
            Self::Georgian => Some(Vec2::new(0.45, 0.55)),
            Self::Industrial => Some(Vec2::new(0.7, 0.7)),
            Self::Shuttered | Self::Stone | Self::Bronze | Self::Steel => None,
        }
    }
}

impl ShopDress {
    /// `shop_number` counts the building's shops from 0.
    pub fn of(building: &Building, shop_number: u32) -> Self {
        const CREAM: Paint = Finish::Matte.colored([214, 206, 186]);
        const BRICK: Paint = Finish::Masonry.colored([122, 72, 56]);
        const BLACK_GRANITE: Paint = Finish::Masonry.colored([52, 50, 50]);
        const BRONZE: Paint = Finish::Metal.colored([112, 84, 50]);
        let variation = Variation::of(building);
        let designs = FrontDesign::suited_to(building.family);
        let design = variation.pick(choice::SHOP_DESIGN + 2 * shop_number, designs);
        let color = variation.pick(choice::SHOP_COLOR + 2 * shop_number, &SHOP_COLORS);
        let own = Finish::Matte.colored(color);
        let [fascia, piers, frames] = match design {
            FrontDesign::Panelled => [own, own, own.shaded(0.85)],
            FrontDesign::Georgian => [own, own, CREAM],
            FrontDesign::Cream => [CREAM, CREAM, own],
            FrontDesign::Industrial => [own.shaded(0.6), BRICK, Paint::IRON],
            FrontDesign::Shuttered => [own, Paint::GRANITE, Paint::STEEL],
            FrontDesign::Stone => [own.shaded(0.7), Paint::LIMESTONE, Paint::IRON],
            FrontDesign::Bronze => [BLACK_GRANITE, BLACK_GRANITE, BRONZE],
            FrontDesign::Steel => [CREAM, Paint::GRANITE, Paint::STEEL],
        };
        Self {
            design,
            fascia,
            piers,
            frames,
            color,
        }
    }
}

/// Returns a paint for a shop's name that stands out from its fascia.
pub fn shop_lettering_paint(building: &Building, shop_number: u32) -> Paint {
    const WHITE: [u8; 3] = [244, 242, 232];
    const GILT: [u8; 3] = [232, 196, 112];
    let dress = ShopDress::of(building, shop_number);
    match dress.design {
        FrontDesign::Cream | FrontDesign::Steel => Finish::Matte.colored(dress.color),
        FrontDesign::Panelled | FrontDesign::Bronze => Finish::Sign.colored(GILT),
        _ => Finish::Sign.colored(WHITE),
    }
}

/// Adds the frame round a shop's windows, and for some shops an awning.
pub fn add_shopfront(
    mesh: &mut Mesh,
    building: &Building,
    front: &Shopfront,
    variation: Variation,
    shop_number: u32,
) {
    const POST_WIDTH_M: f32 = 0.24;
    const SHARE_WITH_AWNINGS: f32 = 0.5;
    const SHARE_WITH_STRIPED_AWNINGS: f32 = 0.2;
    let Span {
        start_m: from_x,
        end_m: to_x,
    } = front.span_m;
    let left_x = from_x + 0.03;
    let right_x = to_x - 0.03;
    let street_z = building.floor_level_m(0.0);
    let top_z = fascia_top_z(building);
    let window_top_z = window_top_z(building);
    let dress = ShopDress::of(building, shop_number);

    // The fascia board above the window, a post at each side, and a low panel under it.
    mesh.add_box(
        [left_x, -0.14, window_top_z],
        [right_x, 0.0, top_z],
        dress.fascia,
    );
    mesh.add_fine_detail(|mesh| {
        for post_x in [left_x, right_x - POST_WIDTH_M] {
            mesh.add_box(
                [post_x, -0.1, street_z],
                [post_x + POST_WIDTH_M, 0.0, window_top_z],
                dress.piers,
            );
        }
        mesh.add_box(
            [left_x - 0.04, -0.24, top_z - 0.07],
            [right_x + 0.04, 0.0, top_z + 0.02],
            dress.fascia.shaded(0.8),
        );
        let window_sill_z = building.floor_level_m(OpeningRule::SHOP.sill);
        mesh.add_box(
            [left_x, -0.06, street_z],
            [right_x, 0.0, window_sill_z],
            dress.piers,
        );
    });

    let awning_roll = variation.unit(choice::SHOP_AWNING + 2 * shop_number);
    let suits_awning = !matches!(dress.design, FrontDesign::Steel | FrontDesign::Shuttered);
    if awning_roll < SHARE_WITH_AWNINGS && suits_awning {
        let finish = if awning_roll < SHARE_WITH_STRIPED_AWNINGS {
            Finish::Awning
        } else {
            Finish::Matte
        };
        add_awning(
            mesh,
            left_x + 0.1..right_x - 0.1,
            window_top_z,
            finish.colored(dress.color),
        );
    }
}

/// Adds a sloping canvas with a valance and closed ends, which shows from both sides. Its vertex
/// data is the distance along it, which its stripes follow.
fn add_awning(mesh: &mut Mesh, span_x: Range<f32>, top_z: f32, canvas: Paint) {
    const DEPTH_M: f32 = 1.35;
    let section_at = |x: f32| {
        [
            Vec3::new(x, 0.0, top_z),
            Vec3::new(x, -DEPTH_M, top_z - 0.45),
            // The hem hangs a little inwards, which leaves it room to flutter.
            Vec3::new(x, 0.07 - DEPTH_M, top_z - 0.65),
        ]
    };
    let left_end = section_at(span_x.start);
    let right_end = section_at(span_x.end);
    let [left_wall, left_front, left_hem] = left_end;
    let [right_wall, right_front, right_hem] = right_end;
    let slope = [left_front, right_front, right_wall, left_wall];
    let valance = [left_hem, right_hem, right_front, left_front];
    for panel in [&slope[..], &valance, &left_end, &right_end] {
        mesh.add_cloth(panel, canvas, |corner| ClothVertex {
            along_m: corner.x - span_x.start,
            is_free: corner.z == left_hem.z,
        });
    }
}
