//! Digests that are pinned in `tests/data/pins`, so that a change names what it has moved.
//!
//! | File | Holds | May move |
//! |---|---|---|
//! | `permanent.txt` | Streets, buildings, ids and names | Never |
//! | `stages.txt` | What each stage of generation makes, its dress included | With `BLESS=1` |
//! | `worlds.txt` | Each part of a world that has run | With `BLESS=1` and a new [`RULES`] |

use super::*;
use crate::base::polygon::Polygon;
use crate::city::{Building, Road};
use std::collections::BTreeMap;

/// Digests as text, by keys of the form `recipe/part`.
type Pins = BTreeMap<String, String>;

const RECIPES: [(&str, &[(&str, &str)]); 6] = [
    ("default", &[]),
    (
        "harbour",
        &[("seed", "harbour"), ("scale", "0.15"), ("time", "08:00")],
    ),
    (
        "smallest",
        &[
            ("seed", "7"),
            ("scale", "0.05"),
            ("weather", "snow"),
            ("date", "2027-01-15"),
        ],
    ),
    (
        "zurich",
        &[
            ("seed", "Zürich"),
            ("scale", "0.2"),
            ("time", "21:30"),
            ("land.hills", "2"),
            ("land.water", "0.3"),
        ],
    ),
    (
        "tokyo",
        &[
            ("seed", "東京"),
            ("scale", "0.3"),
            ("grid.rotation_deg", "-70"),
            ("grid.avenue_pitch_m", "210"),
            ("grid.street_pitch_m", "95"),
        ],
    ),
    (
        "towers",
        &[
            ("seed", "lisbon"),
            ("scale", "0.25"),
            ("heights.beta", "0.6"),
            ("heights.floor_m", "4.4"),
            ("cars", "900"),
            ("people", "2500"),
        ],
    ),
];
/// Every verb but those for a market, which not every city has room for.
const SCRIPT: &str = "\
    0 enter walk street\n\
    1 steer 1,0,0,30\n\
    2 close bridge\n\
    3 cut power midtown\n\
    4 cut water street\n\
    5 retime 30,12 avenue\n\
    6 mend power midtown\n\
    7 enter bike avenue\n\
    10 enter heli park\n\
    13 tour park\n\
    15 enter drive avenue\n\
    16 crowd 1.5\n\
    18 reopen bridge\n\
    20 time 17:00\n\
    21 date 2026-10-01\n\
    22 weather fog\n\
    25 storm 2";

/// Rounds a length, so that its digest does not depend on the types that the city is kept in.
fn millimetres(metres: f32) -> i64 {
    (f64::from(metres) * 1000.0).round() as i64
}

fn vertices_mm(outline: &Polygon) -> Vec<[i64; 2]> {
    outline
        .vertices
        .iter()
        .map(|vertex| vertex.to_array().map(millimetres))
        .collect()
}

fn digest_each<T: serde::Serialize>(items: impl Iterator<Item = T>) -> Digest {
    Digest::of(&items.collect::<Vec<T>>())
}

/// Digests the parts of a city that must never change for a recipe.
fn permanent_digests(city: &City) -> Vec<(&'static str, Digest)> {
    let streets = &city.streets;
    let buildings = || city.buildings.iter();
    let layout = |road: &Road| {
        let ends = road
            .ends
            .map(|end| streets.junctions[end].position.to_array().map(millimetres));
        (
            ends,
            road.lane_counts().to_array().map(|count| count as u32),
            millimetres(road.half_width_m()),
        )
    };
    let massing = |building: &Building| {
        (
            building.id.0,
            vertices_mm(&building.tiers[0].outline),
            millimetres(building.height_m),
            building.floor_count(),
        )
    };
    let names = |building: &Building| {
        let dossier = city.dossier(building);
        (
            building.id.0,
            dossier.name,
            dossier.address,
            dossier.district,
        )
    };
    vec![
        (
            "coasts",
            digest_each(
                city.terrain
                    .lands
                    .iter()
                    .map(|land| vertices_mm(&land.coast)),
            ),
        ),
        ("roads", digest_each(streets.roads.iter().map(layout))),
        (
            "street-names",
            digest_each(
                streets
                    .roads
                    .iter()
                    .map(|road| &streets.names[road.name_index as usize]),
            ),
        ),
        (
            "lots",
            digest_each(buildings().map(|building| (building.id.0, vertices_mm(&building.lot)))),
        ),
        ("buildings", digest_each(buildings().map(massing))),
        ("building-names", digest_each(buildings().map(names))),
        (
            "place-names",
            digest_each(city.places.iter().map(|place| &place.name)),
        ),
    ]
}

/// Digests what each stage of generation makes.
fn stage_digests(city: &City) -> Vec<(&'static str, Digest)> {
    let City {
        lots: _,
        bus_lines: _,
        terrain,
        centres,
        districts,
        streets,
        bridges,
        network,
        walks,
        blocks,
        parks,
        buildings,
        props,
        places,
        exits,
        footways,
        recipe: _,
        index: _,
        ownership: _,
        history: _,
    } = city;
    vec![
        ("terrain", Digest::of(terrain)),
        ("layout", Digest::of(centres)),
        ("districts", Digest::of(districts)),
        ("roads", Digest::of(&(&streets.roads, &streets.names))),
        ("junctions", Digest::of(&streets.junctions)),
        ("bridges", Digest::of(bridges)),
        ("lanes", Digest::of(&(&network.lanes, &network.road_lanes))),
        ("turns", Digest::of(&network.turns)),
        ("signals", Digest::of(&network.signals)),
        (
            "crossings",
            Digest::of(&(&network.crossings, &network.strips)),
        ),
        ("blocks", Digest::of(blocks)),
        ("footways", Digest::of(&(footways, exits))),
        ("walks", Digest::of(&(&walks.nodes, &walks.walks))),
        ("parks", Digest::of(parks)),
        ("buildings", Digest::of(buildings)),
        ("props", Digest::of(props)),
        ("berths", Digest::of(&network.berths)),
        ("doors", Digest::of(&walks.doors)),
        ("places", Digest::of(places)),
        ("whole", city.digest()),
    ]
}

/// Adds the digest of each part under the key `name/part`.
fn add_pins(pins: &mut Pins, name: &str, parts: impl IntoIterator<Item = (&'static str, Digest)>) {
    pins.extend(
        parts
            .into_iter()
            .map(|(part, digest)| (format!("{name}/{part}"), digest.to_string())),
    );
}

/// Parses lines of the form `key digest`.
fn parse_pins(text: &str) -> Pins {
    text.lines()
        .filter_map(|line| line.split_once(' '))
        .map(|(key, digest)| (key.into(), digest.into()))
        .collect()
}

/// Lists the keys whose digests differ, or that only one side has.
fn changed_keys<'a>(pinned: &'a Pins, found: &'a Pins) -> Vec<&'a String> {
    let added = found.keys().filter(|key| !pinned.contains_key(*key));
    pinned
        .keys()
        .filter(|key| pinned.get(*key) != found.get(*key))
        .chain(added)
        .collect()
}

/// Rewrites a file of pins if `BLESS` is set, and returns whether it has.
fn rewrite_if_blessed(name: &str, pins: &Pins) -> bool {
    let is_asked = std::env::var_os("BLESS").is_some();
    if is_asked {
        let text: String = pins
            .iter()
            .map(|(key, digest)| format!("{key} {digest}\n"))
            .collect();
        std::fs::write(
            format!("{}/tests/data/pins/{name}", env!("CARGO_MANIFEST_DIR")),
            text,
        )
        .unwrap();
    }
    is_asked
}

#[test]
fn a_seed_keeps_its_streets_buildings_ids_and_names_and_each_stage_its_pinned_digest() {
    let mut permanent = Pins::new();
    let mut by_stage = Pins::new();
    for (name, keys) in RECIPES {
        let city = City::generate(&recipe(keys));
        add_pins(&mut permanent, name, permanent_digests(&city));
        add_pins(&mut by_stage, name, stage_digests(&city));
    }
    let pinned = parse_pins(include_str!("../../../tests/data/pins/permanent.txt"));
    let broken = changed_keys(&pinned, &permanent);
    assert!(
        broken.is_empty(),
        "stored seeds would give other cities: {broken:?}"
    );

    let pinned = parse_pins(include_str!("../../../tests/data/pins/stages.txt"));
    let changed = changed_keys(&pinned, &by_stage);
    assert!(
        changed.is_empty() || rewrite_if_blessed("stages.txt", &by_stage),
        "if this is meant, run it with BLESS=1: {changed:?}"
    );
}

#[test]
fn under_one_version_of_the_rules_each_part_of_a_world_keeps_its_pinned_digest() {
    let mut found = Pins::from([("rules".into(), RULES.to_string())]);
    // The default city is left out for its size.
    for (name, keys) in &RECIPES[1..] {
        let mut world = World::new(&recipe(keys)).unwrap();
        world.run_ticks(100);
        add_pins(
            &mut found,
            &format!("{name}/untouched"),
            world.subsystem_digests(),
        );

        let mut world = World::new(&recipe(keys)).unwrap();
        world.schedule(SCRIPT).unwrap();
        for seconds in [6, 9, 12, 14, 30] {
            world.run_ticks(10 * seconds - world.tick());
            let parts = world
                .subsystem_digests()
                .into_iter()
                .filter(|(part, _)| seconds == 30 || *part == "player");
            add_pins(&mut found, &format!("{name}/scripted-{seconds:02}s"), parts);
        }
    }
    let mut saved = World::load(include_bytes!(
        "../../../tests/data/format-1-driver.isolario"
    ))
    .unwrap();
    saved.run_ticks(400);
    add_pins(&mut found, "saved-market", saved.subsystem_digests());

    let pinned = parse_pins(include_str!("../../../tests/data/pins/worlds.txt"));
    let changed = changed_keys(&pinned, &found);
    if pinned.get("rules") == found.get("rules") {
        assert!(
            changed.is_empty(),
            "a world that has moved needs a new `RULES`, and then BLESS=1: {changed:?}"
        );
    } else {
        assert!(
            rewrite_if_blessed("worlds.txt", &found),
            "the rules are new, so run this with BLESS=1: {changed:?}"
        );
    }
}
