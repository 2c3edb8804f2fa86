//! What every output must hold to, and the library that writes the same.

use crate::program::{Bench, errors};
use isolario::{InputError, Recipe, Studio, View, World};
use std::process::Command;

const SEED: &str = "<b>&\"=1+1 Zürich/東京 -- ]]> \u{1}\u{ffff}";
const OUTPUTS: [(&str, &str); 7] = [
    ("city.glb", "export -o city.glb --at park --radius 20"),
    ("city.svg", "export -o city.svg --at park --radius 20"),
    ("city.geojson", "export -o city.geojson"),
    (
        "sumo/city.rou.xml",
        "export --format sumo -o sumo --seconds 1",
    ),
    (
        "shot.png",
        "shot -o shot.png --labels shot.json --depth shot.npy --size 96x64 --quality low",
    ),
    ("chart.svg", "chart -o chart.svg --size 300x300"),
    (
        "tracks.csv",
        "simulate --seconds 1 --trajectories tracks.csv",
    ),
];

#[test]
fn a_seed_stays_plain_text_in_every_output() {
    let bench = Bench::new(SEED, "--scale 0.05");
    OUTPUTS.iter().for_each(|(_, line)| drop(bench.run(line)));
    crate::model::proved(&bench);
    let described = |name: &str| {
        bench.tool(&["rsvg-convert", "-w", "20", "-o", "small.png", name]);
        assert!(bench.elements(name).iter().all(|own| own[""] != "b"));
        bench
            .elements(name)
            .iter()
            .find(|own| own[""] == "desc")
            .unwrap()["text"]
            .trim()
            .split_once('\n')
            .unwrap()
            .1
            .to_owned()
    };
    let member = |value: &serde_json::Value| value["recipe"].as_str().unwrap().to_owned();
    let png = png::Decoder::new(std::io::Cursor::new(bench.bytes("shot.png")))
        .read_info()
        .unwrap();
    for recipe in [
        member(&crate::model::document(&bench)["asset"]["extras"]),
        member(&bench.json("city.geojson")["isolario"]),
        member(&bench.json("shot.json")["isolario"]),
        png.info().utf8_text[0].get_text().unwrap(),
        bench.text("sumo/recipe.toml"),
        described("city.svg"),
        described("chart.svg"),
    ] {
        assert_eq!(Recipe::from_toml(&recipe).unwrap().seed(), SEED);
    }
}

/// A limit on the size of files makes writing fail part of the way, as a full disk does.
#[test]
fn a_full_disk_or_a_missing_folder_leaves_an_older_file_as_it_was() {
    let bench = Bench::new("full", "--scale 0.05");
    std::fs::create_dir(bench.folder.path().join("sumo")).unwrap();
    for (name, line) in OUTPUTS {
        std::fs::write(bench.folder.path().join(name), "older").unwrap();
        let own = bench.command(line);
        let mut limited = Command::new("sh");
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"])
            .arg(own.get_program())
            .args(own.get_args());
        let output = limited
            .current_dir(&bench.folder)
            .env("MESA_SHADER_CACHE_DISABLE", "true")
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(1) && errors(&output).contains("cannot write"),
            "{line}: {output:?}"
        );
        assert_eq!(bench.text(name), "older");
    }
    assert_eq!(
        [".", "sumo"].map(|name| bench.folder.path().join(name).read_dir().unwrap().count()),
        [OUTPUTS.len(), 1]
    );
    for name in ["glb", "svg", "geojson"] {
        let output = bench
            .command(&format!("export -o absent/city.{name}"))
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(2) && errors(&output).contains("folder does not exist")
        );
    }
}

#[test]
fn the_library_draws_what_it_can_be_asked_about() {
    let mut recipe = Recipe::default();
    let folder = tempfile::tempdir().unwrap();
    recipe.set("scale", "0.05").unwrap();
    let world = World::new(&recipe).unwrap();
    let mut studio = Studio::new().unwrap();
    let car = world
        .movers()
        .into_iter()
        .rfind(|mover| mover.kind == "car" && mover.speed_mps > 5.0)
        .unwrap();
    let above = View::posed(
        [
            car.position_m[0],
            car.position_m[1],
            car.position_m[2] + 4.0,
        ],
        0.0,
        -90.0,
    )
    .unwrap();
    let picture = studio.shoot(&world, &above, [9, 9]).unwrap();
    assert!(
        picture.ids()[40] == car.id
            && (2.0..3.0).contains(&picture.depths_m()[40])
            && picture.rgb().len() == 243
    );
    studio
        .export(&world, folder.path().join("a.geojson"), None)
        .unwrap();
    let map =
        serde_json::from_slice(&std::fs::read(folder.path().join("a.geojson")).unwrap()).unwrap();
    let footprints = crate::labels::footprints(&map);
    assert!(
        world
            .city()
            .buildings()
            .all(|own| footprints[&own.id.into()][0].distance(own.footprint_m[0].into()) < 0.1)
    );
    assert!(
        studio
            .shoot(&world, &View::at("nowhere"), [9, 9])
            .err()
            .unwrap()
            .is::<InputError>()
    );
}
