//! The finest level: lettering on shops, doors, sheds, street signs and stations.

use super::builder::Mesh;
use super::facades::add_shop_windows;
use super::lettering::Typeface;
use super::paint::{Finish, Paint};
use super::parts::{
    FASCIA_HEIGHT_M, PORTICO_DEPTH_M, add_shop_fittings, fascia_top_z, has_portico,
    shop_lettering_paint,
};
use super::patches::{Material, Patch};
use super::railway::CANOPY_EAVES_Z;
use crate::base::random::{hashed_fraction, hashed_pick};
use crate::city::PLATFORM_OUTER_EDGE_M;
use crate::city::{
    Building, BuildingFamily, City, Prop, PropKind, Road, ShopInterior, Shopfront, Span, Wall,
};
use glam::{Vec2, Vec3};

const WHITE: Paint = Finish::Sign.colored([244, 242, 232]);
const DARK: Paint = Finish::Matte.colored([40, 36, 32]);
const GILT: Paint = Finish::Sign.colored([232, 196, 112]);

/// One line of text on a wall.
pub struct WallSign {
    pub text: String,
    wall: Wall,
    /// In the wall's frame, where -y points outwards.
    centre: Vec3,
    /// The width and height that the text may take up.
    max_size_m: Vec2,
    typeface: Typeface,
    paint: Paint,
    /// Whether it needs a dark board of its own behind it.
    has_board: bool,
}

/// A free-standing board that is lettered on both sides, such as a street's name plate.
struct BladeSign<'a> {
    text: &'a str,
    centre: Vec3,
    /// The unit vector along the board.
    direction: Vec2,
    height_m: f32,
    color: [u8; 3],
}

/// Lists the signs that name a building, all of them from its dossier: the names of its
/// shops, its street number, and its own name if it has one.
pub fn building_signs(city: &City, building: &Building) -> Vec<WallSign> {
    let dossier = city.dossier(building);
    let mut signs = Vec::new();
    let shops = building.shopfronts().into_iter().zip(dossier.shops);
    for ((front, name), shop_number) in shops.zip(0..) {
        signs.push(WallSign::shop_name(building, front, name, shop_number));
    }
    let entrance_index = building.entrance_edge().index;
    let entrance = &building.walls()[entrance_index];
    signs.push(WallSign::street_number(building, entrance));
    if dossier.name != dossier.address {
        signs.push(WallSign::building_name(building, entrance, dossier.name));
    }
    signs
}

impl WallSign {
    /// Places a shop's name on the fascia board over its windows.
    fn shop_name(building: &Building, front: Shopfront, name: String, shop_number: u32) -> Self {
        let Span {
            start_m: left_x,
            end_m: right_x,
        } = front.span_m;
        let centre_z = fascia_top_z(building) - FASCIA_HEIGHT_M / 2.0;
        Self {
            text: name,
            wall: front.wall,
            centre: Vec3::new((left_x + right_x) / 2.0, -0.15, centre_z),
            max_size_m: Vec2::new(right_x - left_x - 0.7, 0.36),
            typeface: hashed_pick(building.id.0, 600 + shop_number, &Typeface::ALL),
            paint: shop_lettering_paint(building, shop_number),
            has_board: false,
        }
    }

    /// Places a building's number on the lintel of its door.
    fn street_number(building: &Building, entrance: &Wall) -> Self {
        let door_x = entrance.door_m.unwrap_or_default();
        Self {
            text: building.house_number.to_string(),
            wall: entrance.clone(),
            centre: Vec3::new(door_x, -0.29, building.door_levels_m()[1] + 0.16),
            max_size_m: Vec2::new(1.0, 0.2),
            typeface: Typeface::PLAIN,
            paint: DARK,
            has_board: false,
        }
    }

    /// Places a building's name on the frieze of its portico, along the top of a shed-like front,
    /// or else on a board above the ground floor.
    fn building_name(building: &Building, entrance: &Wall, name: String) -> Self {
        let middle_x = entrance.length_m / 2.0;
        let wall_top_z = building.floor_level_m(entrance.floors.end as f32);
        let max_width_m = entrance.length_m - 2.0;
        let on_board = Self {
            text: name,
            wall: entrance.clone(),
            centre: Vec3::new(middle_x, -0.48, building.floor_level_m(1.0) + 0.46),
            max_size_m: Vec2::new(max_width_m, 0.3),
            typeface: Typeface::ROMAN,
            paint: GILT,
            has_board: true,
        };
        if has_portico(building) {
            return Self {
                centre: Vec3::new(middle_x, -PORTICO_DEPTH_M - 0.01, wall_top_z - 0.75),
                max_size_m: Vec2::new(3.0 * entrance.bay_width_m(), 0.7),
                paint: DARK,
                has_board: false,
                ..on_board
            };
        }
        match building.family {
            BuildingFamily::Warehouse | BuildingFamily::Garage | BuildingFamily::Civic => Self {
                centre: Vec3::new(middle_x, -0.24, wall_top_z - 0.1),
                max_size_m: Vec2::new(max_width_m, 0.8),
                paint: WHITE,
                has_board: false,
                ..on_board
            },
            _ => on_board,
        }
    }

    fn board_half_width_m(&self) -> f32 {
        let natural_width_m = self.max_size_m.y * self.typeface.aspect_ratio(&self.text);
        self.max_size_m.x.min(natural_width_m) / 2.0 + 0.3
    }

    /// Whether it has a board where a shop's hanging sign would be fixed.
    fn is_in_way_of_hanging_sign(&self, front: &Shopfront) -> bool {
        const MARGIN_M: f32 = 0.4;
        self.has_board
            && self.wall.start == front.wall.start
            && (front.span_m.start_m - self.centre.x).abs() < self.board_half_width_m() + MARGIN_M
    }

    /// Adds the letters, and the board behind them if there is one.
    fn add_to(&self, mesh: &mut Mesh) {
        const BOARD: Paint = Finish::Metal.colored([24, 26, 28]);
        mesh.set_wall_frame(&self.wall);
        if self.has_board {
            let half_size = Vec3::new(self.board_half_width_m(), 0.0, 0.26);
            let behind_letters = self.centre - half_size + Vec3::Y * 0.01;
            let on_wall = (self.centre + half_size).with_y(0.0);
            mesh.add_box(behind_letters, on_wall, BOARD);
        }
        mesh.add_text_in(
            self.typeface,
            &self.text,
            self.centre,
            self.max_size_m,
            self.paint,
        );
    }
}

/// Adds the windows of a building's shops, with the fittings of their trades, and all its signs.
pub fn add_building_signs(patch: &mut Patch, city: &City, building: &Building) {
    let signs = building_signs(city, building);
    let fronts = building.shopfronts();
    let shops = fronts.iter().zip(city.dossier(building).shops);
    for ((front, name), shop_number) in shops.zip(0..) {
        let interior = ShopInterior::from_shop_name(&name);
        add_shop_windows(
            &mut patch[Material::Facade],
            building,
            front,
            interior,
            shop_number,
        );
        patch[Material::Solid].add_fine_detail(|mesh| {
            add_shop_fittings(mesh, building, front, interior, shop_number)
        });
        if !signs
            .iter()
            .any(|sign| sign.is_in_way_of_hanging_sign(front))
        {
            add_hanging_sign(
                &mut patch[Material::Solid],
                building,
                front,
                &name,
                shop_number,
            );
        }
    }
    let mesh = &mut patch[Material::Solid];
    for sign in signs {
        sign.add_to(mesh);
    }
    mesh.reset_frame();
}

/// Gives some shops a sign that stands out from the wall above their fascia, with the last word of
/// their name, which is their trade. Half of those are of neon, and run down the wall.
fn add_hanging_sign(
    mesh: &mut Mesh,
    building: &Building,
    front: &Shopfront,
    name: &str,
    shop_number: u32,
) {
    const NEON: [[u8; 3]; 5] = [
        [255, 70, 60],
        [70, 220, 255],
        [255, 90, 190],
        [255, 190, 60],
        [110, 255, 140],
    ];
    const BOARDS: [[u8; 3]; 4] = [[128, 30, 30], [24, 58, 104], [28, 74, 52], [30, 30, 32]];
    const MAX_NEON_LETTERS: usize = 7;
    const CLEAR_OF_PIERS_M: f32 = 0.52;
    const NEON_LETTER_M: f32 = 0.46;
    let trait_index = 70 + 2 * shop_number;
    let roll = hashed_fraction(building.id.0, trait_index);
    let trade = name.rsplit(' ').next().unwrap_or(name);
    let wall = &front.wall;
    let outward = wall.outward();
    // Between two columns of windows.
    let along_m = front.span_m.start_m.max(0.3);
    let on_wall = (wall.start + wall.direction * along_m).extend(fascia_top_z(building) + 0.45);
    if roll > 0.62 || building.floor_count() < 2 {
        return;
    }
    if roll < 0.27 && trade.len() <= MAX_NEON_LETTERS && building.floor_count() > 2 {
        let neon = Finish::Neon.colored(hashed_pick(building.id.0, trait_index + 1, &NEON));
        let height_m = NEON_LETTER_M * trade.len() as f32 + 0.16;
        let foot = on_wall + (outward * (CLEAR_OF_PIERS_M + 0.3)).extend(0.0);
        mesh.set_frame(foot, outward);
        mesh.add_box([-0.3, -0.06, 0.0], [0.3, 0.06, height_m], DARK);
        for z in [0.2, height_m - 0.2] {
            mesh.add_box(
                [-0.3 - CLEAR_OF_PIERS_M, -0.02, z],
                [-0.3, 0.02, z + 0.04],
                Paint::IRON,
            );
        }
        for direction in [outward, -outward] {
            mesh.set_frame(foot, direction);
            for (index, letter) in trade.chars().rev().enumerate() {
                let centre = Vec3::new(0.0, -0.066, 0.08 + NEON_LETTER_M * (index as f32 + 0.5));
                mesh.add_text(&letter.to_string(), centre, Vec2::splat(0.36), neon);
            }
        }
        mesh.reset_frame();
        return;
    }
    let board = BladeSign {
        text: trade,
        centre: on_wall,
        direction: outward,
        height_m: 0.4,
        color: hashed_pick(building.id.0, trait_index + 1, &BOARDS),
    };
    let reach_m = 2.0 * board.half_length_m() + CLEAR_OF_PIERS_M;
    let bracket = on_wall + Vec3::Z * 0.22;
    mesh.add_tube(
        bracket,
        bracket + (outward * reach_m).extend(0.0),
        0.02,
        4,
        Paint::IRON,
    );
    BladeSign {
        centre: on_wall + (outward * (reach_m - board.half_length_m())).extend(0.0),
        ..board
    }
    .add_to(mesh);
}

/// Shortens a street's name as signs do, such as "Avenue" to "Ave".
fn abbreviate_street_name(name: &str) -> String {
    const ABBREVIATIONS: [(&str, &str); 5] = [
        ("Street", "St"),
        ("Avenue", "Ave"),
        ("Boulevard", "Blvd"),
        ("Road", "Rd"),
        ("Drive", "Dr"),
    ];
    let mut name = name.to_owned();
    for (word, abbreviation) in ABBREVIATIONS {
        name = name.replace(word, abbreviation);
    }
    name
}

impl BladeSign<'_> {
    fn text_size_m(&self) -> Vec2 {
        /// The height of the letters, as a share of the board's.
        const LETTER_SHARE: f32 = 0.56;
        const NARROWING: f32 = 0.85;
        LETTER_SHARE
            * self.height_m
            * Vec2::new(NARROWING * Typeface::PLAIN.aspect_ratio(self.text), 1.0)
    }

    fn half_length_m(&self) -> f32 {
        self.text_size_m().x / 2.0 + 0.3 * self.height_m
    }

    /// Adds a board that is as long as its text needs, with white letters on both sides.
    fn add_to(&self, mesh: &mut Mesh) {
        let text_size_m = self.text_size_m();
        let half_size = Vec3::new(self.half_length_m(), 0.012, self.height_m / 2.0);
        mesh.set_frame(self.centre, self.direction);
        mesh.add_box(-half_size, half_size, Finish::Matte.colored(self.color));
        let in_front_of_board = Vec3::new(0.0, -0.018, 0.0);
        for direction in [self.direction, -self.direction] {
            mesh.set_frame(self.centre, direction);
            mesh.add_text(self.text, in_front_of_board, text_size_m, WHITE);
        }
        mesh.reset_frame();
    }
}

/// Adds the two street names of a sign post, or the flag of a bus stop, in the district's colour.
pub fn add_prop_signs(mesh: &mut Mesh, city: &City, prop: &Prop) {
    const NAME_PLATE_HEIGHTS_M: [f32; 2] = [3.15, 3.46];
    let district = city.district_at(prop.position.truncate());
    let color = district.character.sign_color();
    match prop.kind {
        PropKind::SignPost(roads) => {
            for (road, above_ground_m) in roads.into_iter().zip(NAME_PLATE_HEIGHTS_M) {
                let name_plate = BladeSign {
                    text: &abbreviate_street_name(city.streets.road_name(road)),
                    centre: prop.position + Vec3::Z * above_ground_m,
                    direction: direction_beside(&city.streets.roads[road], prop),
                    height_m: 0.3,
                    color,
                };
                name_plate.add_to(mesh);
            }
        }
        PropKind::BusStop => {
            let top_of_pole = prop.position + (prop.facing.perp() * 1.9).extend(2.95);
            let flag = BladeSign {
                text: "Bus",
                centre: top_of_pole,
                direction: prop.facing,
                height_m: 0.36,
                color,
            };
            flag.add_to(mesh);
        }
        _ => {}
    }
}

/// The direction of a road where it passes a prop.
fn direction_beside(road: &Road, prop: &Prop) -> Vec2 {
    road.direction_at(road.offset_of(prop.position.truncate()).along_m)
}

/// Adds the name of the station above a road, along the eaves of both its platforms.
pub fn add_station_signs(mesh: &mut Mesh, city: &City, road: &Road) {
    let name = abbreviate_street_name(city.streets.station_name(road));
    for side in [-1.0, 1.0] {
        let position = road.point_at(road.length_m / 2.0, side * (PLATFORM_OUTER_EDGE_M + 0.1));
        let board = BladeSign {
            text: &name,
            centre: position.extend(CANOPY_EAVES_Z - 0.7),
            direction: road.heading(),
            height_m: 1.1,
            color: [24, 26, 30],
        };
        board.add_to(mesh);
    }
}
