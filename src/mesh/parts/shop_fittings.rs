//! What a shopkeeper adds to a front: lamps over the name, lettering and bills on the glass, and
//! baskets of flowers. It is drawn in the wall's frame.

use super::shopfronts::{FrontDesign, ShopDress, fascia_top_z, window_top_z};
use crate::base::random::{hashed_fraction, hashed_pick};
use crate::city::{Building, ShopInterior, Shopfront};
use crate::mesh::lettering::Typeface;
use crate::mesh::{Class, Finish, Mesh, Paint, SQUARE, Sides};
use glam::{Vec2, Vec3};

/// Three lines for the glass, and two bills of two lines each.
struct Patter {
    on_glass: [&'static str; 3],
    bills: [[&'static str; 2]; 2],
}

impl Patter {
    #[rustfmt::skip]
    fn of(interior: ShopInterior) -> Self {
        let (on_glass, bills) = match interior {
            ShopInterior::Tables => (["LUNCH AND DINNER", "FAMILY RUN", "WINES AND BEERS"], [["MENU", "TWO COURSES"], ["LIVE", "MUSIC FRIDAY"]]),
            ShopInterior::Counter => (["WALK IN", "FRIENDLY SERVICE", "OPEN LATE"], [["NEW", "OPENING HOURS"], ["HELP", "WANTED"]]),
            ShopInterior::Fresh | ShopInterior::Flowers => (["FRESH DAILY", "LOCAL PRODUCE", "OPEN EARLY"], [["JUST", "IN TODAY"], ["ORDER", "FOR SUNDAY"]]),
            ShopInterior::Books => (["NEW AND USED", "BOUGHT AND SOLD", "MAPS AND CARDS"], [["JUST", "ARRIVED"], ["3 FOR 2", "THIS WEEK"]]),
            ShopInterior::Clothes => (["MADE TO MEASURE", "NEW SEASON", "ALTERATIONS"], [["SALE", "HALF PRICE"], ["NEW", "COLLECTION"]]),
            ShopInterior::Display | ShopInterior::Spectacles | ShopInterior::Clocks | ShopInterior::Jewellery
            | ShopInterior::Shoes | ShopInterior::Cameras => (["EXPERT ADVICE", "REPAIRS WHILE YOU WAIT", "GIFTS"], [["SALE", "NOW ON"], ["NEW", "IN STOCK"]]),
            ShopInterior::Shelves => (["OPEN SEVEN DAYS", "WE DELIVER", "LOW PRICES"], [["2 FOR 1", "THIS WEEK"], ["SAVE", "EVERY DAY"]]),
        };
        Self { on_glass, bills }
    }
}

/// Adds the fittings of one of a building's shops, which are counted from 0.
pub fn add_shop_fittings(
    mesh: &mut Mesh,
    building: &Building,
    front: &Shopfront,
    interior: ShopInterior,
    shop_number: u32,
) {
    const GILT: Paint = Finish::Sign.colored([226, 198, 130]);
    let dress = ShopDress::of(building, shop_number);
    let patter = Patter::of(interior);
    let seed = building.id.0.wrapping_mul(31).wrapping_add(shop_number);
    let bay_m = front.wall.bay_width_m();
    let bay_count = (front.span_m.length_m() / bay_m).round() as u32;
    let is_traditional = matches!(
        dress.design,
        FrontDesign::Panelled | FrontDesign::Georgian | FrontDesign::Cream
    );
    let door_x = building.shop_door(front, shop_number).span_m.middle_m();
    mesh.set_wall_frame(&front.wall);
    for bay in 0..bay_count {
        let x = front.span_m.start_m + (bay as f32 + 0.5) * bay_m;
        if is_traditional {
            add_swan_neck_lamp(mesh, Vec3::new(x, 0.0, fascia_top_z(building) + 0.3));
        }
        if (door_x - x).abs() < 0.5 * bay_m {
            continue;
        }
        let on_glass = Vec3::new(x, -0.04, building.floor_level_m(0.0));
        if hashed_fraction(seed, bay) < 0.55 && dress.design != FrontDesign::Georgian {
            let line = patter.on_glass[(bay + shop_number) as usize % patter.on_glass.len()];
            let centre = on_glass + Vec3::Z * 2.0;
            mesh.add_text_in(
                Typeface::ROMAN,
                line,
                centre,
                Vec2::new(0.6 * bay_m, 0.13),
                GILT,
            );
        } else {
            let centre = on_glass + Vec3::new(0.24 * bay_m, 0.0, 1.5);
            add_bill(
                mesh,
                centre,
                hashed_pick(seed, bay + 10, &patter.bills),
                seed + bay,
            );
        }
    }
    if is_traditional && hashed_fraction(seed, 20) < 0.6 {
        let hook = Vec3::new(
            front.span_m.end_m - 0.15,
            -0.1,
            window_top_z(building) + 0.1,
        );
        add_hanging_basket(mesh, hook, seed);
    }
    mesh.reset_frame();
}

/// Adds a lamp on a curved arm, which shines down on the fascia.
fn add_swan_neck_lamp(mesh: &mut Mesh, on_wall: Vec3) {
    const ARM: [[f32; 2]; 4] = [[0.0, 0.0], [-0.25, 0.14], [-0.48, 0.1], [-0.56, -0.04]];
    const SHADE: [[f32; 2]; 2] = [[0.12, -0.12], [0.025, 0.0]];
    const BULB: [[f32; 2]; 2] = [[0.0, -0.14], [0.11, -0.115]];
    let arm = ARM.map(|[y, z]| (on_wall + Vec3::new(0.0, y, z), 0.012));
    let [.., (end, _)] = arm;
    mesh.add_sweep(&arm, Sides(3), Paint::IRON);
    mesh.add_lathe(end, &SHADE, Sides(7), Paint::IRON);
    mesh.add_lathe(end, &BULB, Sides(7), Paint::LANTERN.shaded(0.6));
}

/// Adds a sheet of paper with a headline and a line under it.
fn add_bill(mesh: &mut Mesh, centre: Vec3, [headline, line]: [&str; 2], seed: u32) {
    const HALF_SIZE_M: Vec2 = Vec2::new(0.24, 0.32);
    /// Of the paper, and of the ink.
    const COLORS: [[[u8; 3]; 2]; 4] = [
        [[186, 44, 38], [244, 240, 228]],
        [[232, 226, 208], [150, 36, 32]],
        [[228, 188, 66], [36, 34, 32]],
        [[36, 62, 92], [240, 232, 210]],
    ];
    let [paper, ink] = hashed_pick(seed, 30, &COLORS).map(|color| Finish::Matte.colored(color));
    let sheet = SQUARE
        .map(|corner| centre + Vec3::new(corner.x * HALF_SIZE_M.x, 0.0, corner.y * HALF_SIZE_M.y));
    mesh.add_face(&sheet, paper);
    mesh.add_text(
        headline,
        centre + Vec3::new(0.0, -0.004, 0.1),
        Vec2::new(0.4, 0.16),
        ink,
    );
    mesh.add_text(
        line,
        centre + Vec3::new(0.0, -0.004, -0.12),
        Vec2::new(0.4, 0.06),
        ink,
    );
}

/// Adds a bracket, and a basket of flowers that hangs from it above people's heads.
fn add_hanging_basket(mesh: &mut Mesh, on_wall: Vec3, seed: u32) {
    const PETALS: [[u8; 3]; 3] = [[196, 62, 96], [146, 92, 190], [214, 72, 56]];
    const TRAILING: Paint = Finish::Shrub.colored([72, 104, 52]);
    let hook = on_wall - Vec3::Y * 0.42;
    let basket = hook - Vec3::Z * 0.4;
    mesh.add_tube(on_wall, hook, 0.012, Sides(3), Paint::IRON);
    mesh.add_tube(hook, basket, 0.006, Sides(3), Paint::IRON);
    mesh.with_class(Class::Vegetation, |mesh| {
        let flowers = Finish::Shrub.colored(hashed_pick(seed, 21, &PETALS));
        mesh.add_ellipsoid(basket, [0.27, 0.27, 0.16], Sides(7), flowers);
        mesh.add_ellipsoid(
            basket - Vec3::Z * 0.1,
            [0.23, 0.23, 0.2],
            Sides(6),
            TRAILING,
        );
    });
}
