//! What every output must hold to, and the library that writes the same.

use crate::labels::building_footprints;
use crate::model::{read_glb_json, read_valid_glb};
use crate::program::{Bench, EXIT_BAD_INPUT, EXIT_FAILURE, run_to_failure};
use isolario::{InputError, Recipe, Studio, View, World};
use std::process::Command;

const SEED: &str = "<b>&\"=1+1 Zürich/東京 -- ]]> \u{1}\u{ffff}";
/// Each kind of output: a file's name, and the command line that writes it.
const OUTPUTS: [(&str, &str); 8] = [
    ("city.glb", "export -o city.glb --at park --radius 20"),
    ("city.svg", "export -o city.svg --at park --radius 20"),
    ("city.html", "export -o city.html --at park --radius 20"),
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

/// Asserts that librsvg reads an SVG file and that the seed made no element in it. Returns the
/// recipe, which follows the first line of the file's description.
fn recipe_in_svg(bench: &Bench, name: &str) -> String {
    bench.run_tool(&["rsvg-convert", "-w", "20", "-o", "small.png", name]);
    let elements = bench.xml_elements(name);
    assert!(elements.iter().all(|element| element.name != "b"));
    let description = elements.iter().find(|element| element.name == "desc");
    let (_, recipe) = description.unwrap().text.trim().split_once('\n').unwrap();
    recipe.to_owned()
}

#[test]
fn a_seed_stays_plain_text_in_every_output() {
    let bench = Bench::new(SEED, "--scale 0.05");
    for (_, line) in OUTPUTS {
        bench.run(line);
    }
    read_valid_glb(&bench);
    let recipe_in_json = |value: &serde_json::Value| value["recipe"].as_str().unwrap().to_owned();
    let png = png::Decoder::new(std::io::Cursor::new(bench.bytes("shot.png")))
        .read_info()
        .unwrap();
    for recipe in [
        recipe_in_json(&read_glb_json(&bench)["asset"]["extras"]),
        recipe_in_json(&bench.json("city.geojson")["isolario"]),
        recipe_in_json(&bench.json("shot.json")["isolario"]),
        png.info().utf8_text[0].get_text().unwrap(),
        bench.text("sumo/recipe.toml"),
        recipe_in_svg(&bench, "city.svg"),
        recipe_in_svg(&bench, "chart.svg"),
    ] {
        assert_eq!(Recipe::from_toml(&recipe).unwrap().seed(), SEED);
    }
}

/// A limit on the size of files makes writing fail part of the way, as a full disk does.
#[test]
fn a_full_disk_or_a_missing_folder_leaves_an_older_file_as_it_was() {
    let bench = Bench::new("full", "--scale 0.05");
    std::fs::create_dir(bench.path("sumo")).unwrap();
    for (name, line) in OUTPUTS {
        bench.write(name, "older");
        let program = bench.command(line);
        let mut limited = Command::new("sh");
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"])
            .arg(program.get_program())
            .args(program.get_args())
            .current_dir(&bench.folder)
            .env("MESA_SHADER_CACHE_DISABLE", "true");
        let message = run_to_failure(&mut limited, EXIT_FAILURE);
        assert!(message.contains("cannot write"), "{line}: {message}");
        assert_eq!(bench.text(name), "older");
    }
    assert_eq!(
        [".", "sumo"].map(|name| bench.path(name).read_dir().unwrap().count()),
        [OUTPUTS.len(), 1]
    );
    for extension in ["glb", "svg", "html", "geojson"] {
        let mut export = bench.command(&format!("export -o absent/city.{extension}"));
        assert!(run_to_failure(&mut export, EXIT_BAD_INPUT).contains("folder does not exist"));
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
    let [east_m, north_m, up_m] = car.position_m;
    let above = View::posed([east_m, north_m, up_m + 4.0], 0.0, -90.0).unwrap();
    let picture = studio.shoot(&world, &above, [9, 9]).unwrap();
    let middle = 4 * 9 + 4;
    assert_eq!(picture.ids()[middle], car.id);
    assert!((2.0..3.0).contains(&picture.depths_m()[middle]));
    assert_eq!(picture.rgb().len(), 9 * 9 * 3);

    let path = folder.path().join("a.geojson");
    studio.export(&world, &path, None).unwrap();
    let map = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let footprints = building_footprints(&map);
    for building in world.city().buildings() {
        let exported = footprints[&building.id.into()][0];
        assert!(exported.distance(building.footprint_m[0].into()) < 0.1);
    }

    let nowhere = studio.shoot(&world, &View::at("nowhere"), [9, 9]);
    assert!(nowhere.err().unwrap().is::<InputError>());
}
