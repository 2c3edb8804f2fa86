//! The pixel picture in the real window.

use crate::program::{Bench, number};
use crate::screen::{VirtualDesktop, has_notice};
use image::{Rgba, RgbaImage};
use std::collections::BTreeSet;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

const CITY: &str = "--scale 0.05 --cars 0 --people 0";

/// Reads the top left of the focused window from the screen.
fn screenshot(desktop: &VirtualDesktop, [width, height]: [u32; 2]) -> RgbaImage {
    let (connection, _) = x11rb::connect(Some(&desktop.run("printenv DISPLAY"))).unwrap();
    let window = desktop.run("xdotool getwindowfocus").parse().unwrap();
    let request = connection.get_image(
        ImageFormat::Z_PIXMAP,
        window,
        0,
        0,
        width as u16,
        height as u16,
        u32::MAX,
    );
    let bytes = request.unwrap().reply().unwrap().data;
    RgbaImage::from_fn(width, height, |x, y| {
        let [blue, green, red, _] = bytes.as_chunks().0[(y * width + x) as usize];
        Rgba([red, green, blue, 255])
    })
}

/// The side of the largest blocks that a picture is made of.
fn block_side(picture: &RgbaImage) -> u32 {
    let is_made_of = |&side: &u32| {
        let mut pixels = picture.enumerate_pixels();
        pixels.all(|(x, y, color)| *color == picture[(x - x % side, y - y % side)])
    };
    (1..=12).rfind(is_made_of).unwrap()
}

fn color_count(picture: &RgbaImage) -> usize {
    BTreeSet::from_iter(picture.pixels().map(|color| color.0)).len()
}

#[test]
fn art_pixels_are_exact_blocks_at_every_zoom_and_scale_factor() {
    for (scale_factor, px_per_zoom) in [("1", 1), ("1.25", 1), ("1.75", 2)] {
        let desktop = VirtualDesktop::new();
        let mut explorer =
            desktop.open_at_scale(&format!("{CITY} --size 521x341 --mode iso"), scale_factor);
        explorer.send_until("key k h x", |frame| frame["pixel_zoom"] == 2);
        for (wheel, zoom) in [("", 2), (" click 4", 3), (" click 5 click 5", 1)] {
            let words = format!("mousemove --window WINDOW 200 200{wheel}");
            explorer.send_until(&words, |frame| frame["pixel_zoom"] == zoom);
            explorer.send_and_settle("mousedown 1 mousemove_relative 13 7");
            explorer.send_and_settle("mouseup 1");
            // The notice that the interface is hidden lies lower down.
            let picture = screenshot(&desktop, [521, 120]);
            assert_eq!(
                block_side(&picture),
                zoom * px_per_zoom,
                "at {scale_factor}"
            );
            assert!((5..=64).contains(&color_count(&picture)));
        }
        explorer.send_until("key x", |frame| frame["pixel_zoom"].is_null());
        explorer.send_and_settle("mousemove_relative 1 1");
        assert!(color_count(&screenshot(&desktop, [521, 120])) > 64);
    }
}

#[test]
fn a_click_picks_what_is_drawn_and_a_photo_is_pixel_art() {
    const WIDTH: usize = 520;
    let flags = format!("{CITY} --style pixel --zoom 2 --size 520x340");
    let bench = Bench::new("harbour", &flags);
    bench.run("shot -o a.png --ids a.npy");
    let ids: Vec<u32> = bench.npy_array("a.npy", "<u4", [WIDTH as u32, 340]);

    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(&format!("--seed harbour {flags}"));
    explorer.send_until("key k h", |frame| frame["hidden"] == true);
    // Both sides of each of some edges between a building and something else.
    let is_building = |id: u32| (1..1 << 28).contains(&id);
    let is_edge = |&index: &usize| ids[index - 1] != ids[index] && is_building(ids[index]);
    let edges = Vec::from_iter((WIDTH..200 * WIDTH).filter(is_edge));
    assert!(edges.len() > 50);
    for index in edges
        .iter()
        .step_by(edges.len() / 5)
        .flat_map(|&index| [index - 1, index])
    {
        let [x, y] = [index % WIDTH, index / WIDTH];
        explorer.send_and_settle(&format!("mousemove --window WINDOW {x} {y}"));
        let has_chosen_it = |frame: &serde_json::Value| {
            let chosen = frame["chosen"]["id"].as_u64().unwrap_or(0) as u32;
            chosen == ids[index] || !(is_building(chosen) || is_building(ids[index]))
        };
        // The frames are so quick that a busy machine may pass many before it delivers the click.
        explorer.send_until("click 1", has_chosen_it);
        let settled = explorer.send_and_settle("mousemove_relative 0 1");
        assert!(has_chosen_it(&settled), "at {x},{y}: {}", settled["chosen"]);
    }

    explorer.send_until("key p", |frame| frame["photo"] == true);
    let saved = explorer.send_until("key Return", |frame| has_notice(frame, "Saved"));
    assert!((number(&saved["span_m"]) - 45.96).abs() < 0.01);
    let photo = image::open(desktop.home.path().join("isolario-0001.png"))
        .unwrap()
        .into_rgba8();
    assert_eq!((photo.width(), block_side(&photo)), (1920, 7));
    assert!(color_count(&photo) <= 64);
}
