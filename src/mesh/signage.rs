//! The finest level: lettering on shops, doors, sheds, street signs and stations.

use super::builder::Mesh;
use super::facades;
use super::lettering::aspect;
use super::paint::{Finish, Paint};
use super::parts::{FASCIA_M, PORTICO_M, has_portico, lintel_level};
use super::patches::{Material, Patch};
use super::railway::{CANOPY_M, PLATFORM_EDGE_M};
use crate::base::random::hashed_pick;
use crate::city::{Building, City, Family, Fittings, Prop, PropKind, Road, VIADUCT_LEVELS_M};
use glam::{Vec2, Vec3};

const WHITE: Paint = Finish::Sign.of([244, 242, 232]);
const DARK: Paint = Finish::Matte.of([40, 36, 32]);
const GILT: Paint = Finish::Sign.of([232, 196, 112]);

/// One line of text, in the frame of a wall that starts at `origin` and runs along `direction`.
pub struct Sign {
    pub text: String,
    origin: Vec2,
    direction: Vec2,
    centre: Vec3,
    room: [f32; 2],
    paint: Paint,
    has_board: bool,
}

/// Everything that is written on a building; all of it comes from its dossier.
pub fn signs(city: &City, building: &Building) -> Vec<Sign> {
    let dossier = city.dossier(building);
    let mut signs = Vec::new();
    for ((front, text), number) in building
        .shopfronts()
        .into_iter()
        .zip(dossier.shops)
        .zip(0..)
    {
        let [left, right] = front.span_m;
        let paint = hashed_pick(building.id.0, 50 + number, &[WHITE, WHITE, GILT]);
        let centre = Vec3::new(
            (left + right) / 2.0,
            -0.15,
            building.level(1.0) - 0.04 - FASCIA_M / 2.0,
        );
        signs.push(Sign {
            text,
            origin: front.wall.start,
            direction: front.wall.direction,
            centre,
            room: [right - left - 0.7, 0.36],
            paint,
            has_board: false,
        });
    }
    let wall = &building.walls()[building.entrance_edge().0];
    let sign = |text: String, centre: Vec3, room: [f32; 2], paint: Paint| Sign {
        text,
        origin: wall.start,
        direction: wall.direction,
        centre,
        room,
        paint,
        has_board: false,
    };
    let over_door = Vec3::new(
        wall.door_m.unwrap_or_default(),
        -0.29,
        lintel_level(building) + 0.16,
    );
    signs.push(sign(
        building.number.to_string(),
        over_door,
        [1.0, 0.2],
        DARK,
    ));
    if dossier.name == dossier.address {
        return signs;
    }
    let middle_m = wall.length_m / 2.0;
    let first_roof = building.level(wall.floors.end as f32);
    signs.push(if has_portico(building) {
        let frieze = Vec3::new(middle_m, -PORTICO_M - 0.01, first_roof - 0.75);
        sign(dossier.name, frieze, [3.0 * wall.bay_m(), 0.7], DARK)
    } else if matches!(
        building.family,
        Family::Warehouse | Family::Garage | Family::Civic
    ) {
        sign(
            dossier.name,
            Vec3::new(middle_m, -0.24, first_roof - 0.1),
            [wall.length_m - 2.0, 0.8],
            WHITE,
        )
    } else {
        let centre = Vec3::new(middle_m, -0.48, building.level(1.0) + 0.46);
        Sign {
            has_board: true,
            ..sign(dossier.name, centre, [wall.length_m - 2.0, 0.3], GILT)
        }
    });
    signs
}

pub fn on_building(patch: &mut Patch, city: &City, building: &Building) {
    for ((front, name), number) in building
        .shopfronts()
        .iter()
        .zip(city.dossier(building).shops)
        .zip(0..)
    {
        facades::shop(
            &mut patch[Material::Facade],
            building,
            front,
            Fittings::of(&name),
            number,
        );
    }
    let mesh = &mut patch[Material::Solid];
    for sign in signs(city, building) {
        mesh.stand_at(sign.origin.extend(0.0), sign.direction);
        if sign.has_board {
            let half = Vec3::new(
                sign.room[0].min(sign.room[1] * aspect(&sign.text)) / 2.0 + 0.3,
                0.0,
                0.26,
            );
            mesh.cuboid(
                sign.centre - half + Vec3::Y * 0.01,
                (sign.centre + half).with_y(0.0),
                Finish::Metal.of([24, 26, 28]),
            );
        }
        mesh.write(&sign.text, sign.centre, sign.room, sign.paint);
    }
    mesh.stand_at_origin();
}

/// As signs shorten them.
fn abbreviated(name: &str) -> String {
    const SHORT: [(&str, &str); 5] = [
        ("Street", "St"),
        ("Avenue", "Ave"),
        ("Boulevard", "Blvd"),
        ("Road", "Rd"),
        ("Drive", "Dr"),
    ];
    SHORT
        .iter()
        .fold(name.into(), |name: String, (long, short)| {
            name.replace(long, short)
        })
}

/// A board along `direction`, lettered on both sides.
fn blade(
    mesh: &mut Mesh,
    text: &str,
    centre: Vec3,
    direction: Vec2,
    height_m: f32,
    color: [u8; 3],
) {
    let room = [0.85 * 0.56 * height_m * aspect(text), 0.56 * height_m];
    let half = Vec3::new(room[0] / 2.0 + 0.3 * height_m, 0.012, height_m / 2.0);
    mesh.stand_at(centre, direction);
    mesh.cuboid(-half, half, Finish::Matte.of(color));
    for direction in [direction, -direction] {
        mesh.stand_at(centre, direction);
        mesh.write(text, [0.0, -0.018, 0.0], room, WHITE);
    }
    mesh.stand_at_origin();
}

pub fn on_prop(mesh: &mut Mesh, city: &City, prop: &Prop) {
    let livery = city
        .district_at(prop.position.truncate())
        .character
        .livery();
    match prop.kind {
        PropKind::SignPost(roads) => {
            for (road, level) in roads.into_iter().zip([3.15, 3.46]) {
                let name = abbreviated(city.streets.name(road));
                blade(
                    mesh,
                    &name,
                    prop.position + Vec3::Z * level,
                    city.streets.roads[road].direction,
                    0.3,
                    livery,
                );
            }
        }
        PropKind::BusStop => blade(
            mesh,
            "Bus",
            prop.position + (prop.facing.perp() * 1.9).extend(2.95),
            prop.facing,
            0.36,
            livery,
        ),
        _ => {}
    }
}

/// The station's name, along the eaves of both platforms.
pub fn on_station(mesh: &mut Mesh, city: &City, road: &Road) {
    let name = abbreviated(city.streets.station_name(road));
    for side in [-1.0, 1.0] {
        let centre = road
            .point(road.length_m / 2.0, side * (PLATFORM_EDGE_M + 0.1))
            .extend(VIADUCT_LEVELS_M[1] + CANOPY_M - 0.7);
        blade(mesh, &name, centre, road.direction, 1.1, [24, 26, 30]);
    }
}
