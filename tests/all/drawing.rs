//! The iso drawing, rasterised by librsvg, against the id buffer.

use crate::labels::{unproject, vector};
use crate::program::{Bench, number};
use glam::{Vec2, Vec3};
use std::collections::BTreeSet;

const SIZE: [u32; 2] = [640, 440];
const SPAN_M: f32 = 300.0;

#[test]
fn the_drawing_shows_the_building_that_the_id_buffer_does_at_every_azimuth() {
    let bench = Bench::new("isolario", "--scale 0.3 --at street");
    for azimuth in 0..4 {
        bench.run(&format!("export -o a.svg --radius 90 --azimuth {azimuth}"));
        bench.run(&format!("shot -o a.png --mode iso --azimuth {azimuth} --span {SPAN_M} --size 640x440 --quality medium --ids i.npy --labels l.json"));
        let elements = bench.elements("a.svg");
        let ids = bench.layer::<u32>("i.npy", "<u4", SIZE);
        let camera = &bench.json("l.json")["camera"];
        let drawn: BTreeSet<u32> = elements
            .iter()
            .filter_map(|own| own.get("id")?.strip_prefix("building-")?.parse().ok())
            .collect();
        let count = |name: &str| elements.iter().filter(|own| own[""] == name).count();
        assert!(
            drawn.len() > 80 && elements.len() < 4000 && count("use") > 300,
            "{} buildings in {} nodes",
            drawn.len(),
            elements.len()
        );

        // Each building in the colour of its id, and only what stands in the street over that.
        let by_id: String = drawn
            .iter()
            .map(|id| format!("#building-{id} path{{fill:#{id:06x}}}"))
            .collect();
        let style = format!(
            "<style>*{{shape-rendering:crispEdges;stroke:none}}#windows,#shade,#lights{{display:none}}path{{fill:#fff}}{by_id}</style>"
        );
        let step = |pixel: Vec2| {
            (unproject(camera, pixel, 0.0) - unproject(camera, Vec2::ZERO, 0.0)).normalize()
        };
        let axes: [Vec3; 2] = [step(Vec2::X * 500.0), step(Vec2::Y * 500.0)];
        let size = Vec2::new(
            1.0,
            number(&camera["height"]) as f32 / number(&camera["width"]) as f32,
        ) * SPAN_M
            * 100.0;
        let corner = Vec2::from(axes.map(|axis| axis.dot(vector(&camera["position_m"])))) * 100.0
            - size / 2.0;
        let framed = bench.text("a.svg").replacen(
            &elements[0]["viewBox"],
            &format!("{} {} {} {}", corner.x, corner.y, size.x, size.y),
            1,
        );
        let framed = framed
            .replacen(
                &format!("height=\"{}\"", elements[0]["height"]),
                "height=\"440\"",
                1,
            )
            .replacen("width=\"2400\"", "width=\"640\"", 1);
        std::fs::write(
            bench.folder.path().join("b.svg"),
            framed.replacen("<defs", &(style + "<defs"), 1),
        )
        .unwrap();
        bench.tool(&["rsvg-convert", "-o", "b.png", "b.svg"]);

        let raster = bench.picture("b.png");
        let pairs = ids
            .iter()
            .zip(raster.pixels().map(|own| u32::from_be_bytes(own.0) >> 8));
        let verdicts: Vec<bool> = pairs
            .filter(|(id, _)| drawn.contains(id))
            .map(|(&id, shown)| id == shown)
            .collect();
        let share =
            verdicts.iter().filter(|&&agrees| agrees).count() as f32 / verdicts.len() as f32;
        println!(
            "azimuth {azimuth}: {share} of {} pixels; {} buildings in {} nodes",
            verdicts.len(),
            drawn.len(),
            elements.len()
        );
        assert!(
            verdicts.len() > 20_000 && share >= 0.99,
            "azimuth {azimuth}: {share}"
        );
    }
}
