//! The iso drawing, rasterised by librsvg, against the id buffer, and its web page in Chromium.

use crate::labels::unproject;
use crate::program::{Bench, XmlElement, number, vector};
use glam::Vec2;
use serde_json::Value;
use std::collections::BTreeSet;

const WIDTH: u32 = 640;
const HEIGHT: u32 = 440;
const SPAN_M: f32 = 300.0;
const SVG_UNITS_PER_M: f32 = 100.0;

/// Returns the id of the building that an element of the drawing stands for, if any.
fn building_id(element: &XmlElement) -> Option<u32> {
    let id = element.attributes.get("id")?;
    id.strip_prefix("building-")?.parse().ok()
}

/// Returns a style sheet that fills each building with the colour of its id. Only what stands in
/// the street is drawn over that.
fn style_by_id(building_ids: &BTreeSet<u32>) -> String {
    const FLAT: &str = "*{shape-rendering:crispEdges;stroke:none}";
    const HIDDEN: &str = "#windows,#shade,#lights{display:none}";
    let fills: String = building_ids
        .iter()
        .map(|id| format!("#building-{id} path{{fill:#{id:06x}}}"))
        .collect();
    format!("<style>{FLAT}{HIDDEN}path{{fill:#fff}}{fills}</style>")
}

/// Returns the `viewBox` that frames the drawing as a label file's camera frames its picture.
fn view_box(camera: &Value) -> String {
    let origin = unproject(camera, Vec2::ZERO, 0.0);
    let position_m = vector(&camera["position_m"]);
    let position_along = |picture_axis: Vec2| {
        let direction = (unproject(camera, picture_axis * 500.0, 0.0) - origin).normalize();
        direction.dot(position_m)
    };
    let centre = Vec2::new(position_along(Vec2::X), position_along(Vec2::Y)) * SVG_UNITS_PER_M;
    let height_over_width = number(&camera["height"]) as f32 / number(&camera["width"]) as f32;
    let size = Vec2::new(1.0, height_over_width) * SPAN_M * SVG_UNITS_PER_M;
    let top_left = centre - size / 2.0;
    format!("{} {} {} {}", top_left.x, top_left.y, size.x, size.y)
}

/// Rasterises `a.svg`, whose root element is `root`, with a style sheet and as `camera` frames it.
/// Returns each pixel's colour as a number.
fn rasterise(bench: &Bench, root: &XmlElement, camera: &Value, style: &str) -> Vec<u32> {
    let old_height = format!("height=\"{}\"", root.attributes["height"]);
    let svg = bench
        .text("a.svg")
        .replacen(&root.attributes["viewBox"], &view_box(camera), 1)
        .replacen(&old_height, &format!("height=\"{HEIGHT}\""), 1)
        .replacen("width=\"2400\"", &format!("width=\"{WIDTH}\""), 1)
        .replacen("<defs", &format!("{style}<defs"), 1);
    bench.write("b.svg", svg);
    bench.run_tool(&["rsvg-convert", "-o", "b.png", "b.svg"]);
    let picture = bench.picture("b.png");
    picture
        .pixels()
        .map(|rgba| u32::from_be_bytes(rgba.0) >> 8)
        .collect()
}

#[test]
fn the_drawing_shows_the_building_that_the_id_buffer_does_at_every_azimuth() {
    let bench = Bench::new("isolario", "--scale 0.3 --at street");
    for azimuth in 0..4 {
        bench.run(&format!("export -o a.svg --radius 90 --azimuth {azimuth}"));
        let view = format!("--mode iso --azimuth {azimuth} --span {SPAN_M}");
        let picture = format!("--size {WIDTH}x{HEIGHT} --quality medium");
        bench.run(&format!(
            "shot -o a.png {view} {picture} --ids i.npy --labels l.json"
        ));

        let elements = bench.xml_elements("a.svg");
        let buildings: BTreeSet<u32> = elements.iter().filter_map(building_id).collect();
        let symbol_uses = elements
            .iter()
            .filter(|element| element.name == "use")
            .count();
        let contents = format!("{} buildings in {} nodes", buildings.len(), elements.len());
        assert!(buildings.len() > 80, "{contents}");
        assert!(elements.len() < 4000 && symbol_uses > 300, "{contents}");

        let camera = &bench.json("l.json")["camera"];
        let drawn_ids = rasterise(&bench, &elements[0], camera, &style_by_id(&buildings));
        let rendered_ids = bench.npy_array::<u32>("i.npy", "<u4", [WIDTH, HEIGHT]);
        let mut compared = 0;
        let mut agreeing = 0;
        for (rendered_id, drawn_id) in rendered_ids.into_iter().zip(drawn_ids) {
            if buildings.contains(&rendered_id) {
                compared += 1;
                agreeing += u32::from(rendered_id == drawn_id);
            }
        }
        let share = agreeing as f32 / compared as f32;
        println!("azimuth {azimuth}: {share} of {compared} pixels; {contents}");
        assert!(
            compared > 20_000 && share >= 0.99,
            "azimuth {azimuth}: {share}"
        );
    }
}

#[test]
fn the_page_is_explored_by_mouse_keys_and_touch_and_its_seed_stays_text() {
    const SEED: &str = "</script><b>&\"{title}<!-- Zürich";
    let bench = Bench::new(SEED, "--scale 0.1 --time 10:00");
    bench.run("export -o city.html --at street --radius 60");
    bench.run("export -o city.geojson");
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/browser/exported_page.js"
    );
    bench.run_tool(&["node", script, "city.html", SEED, "city.geojson"]);
}

#[test]
fn a_page_opens_in_the_light_of_its_hour_and_has_the_other_even_at_midnight_sun() {
    let bench = Bench::new("harbour", "--scale 0.05 --at street");
    for (moment, opens_at_night) in [
        ("--time 23:30 --date 2026-03-01", true),
        ("--time 12:00", false),
        (
            "--time 00:00 --date 2026-06-21 --set site.latitude_deg=78",
            false,
        ),
    ] {
        bench.run(&format!(
            "export -o a.HTML --radius 30 --detail low {moment}"
        ));
        let page = bench.text("a.HTML");
        let (opening, other) = page.split_once("<template").unwrap();
        let has_lit_windows = |drawing: &str| {
            let (_, lights) = drawing.split_once("id=\"lights\"").unwrap();
            lights.contains("fill=\"#ffd68c\"")
        };
        assert_eq!(
            opening.contains("lang=\"en\" data-light=\"night\""),
            opens_at_night,
            "{moment}"
        );
        assert_eq!(has_lit_windows(opening), opens_at_night, "{moment}");
        assert_eq!(has_lit_windows(other), !opens_at_night, "{moment}");
    }
}
