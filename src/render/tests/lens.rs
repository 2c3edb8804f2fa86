//! A shallow focus blurs only what is out of it, and a cutaway uncovers the street.

use super::{SIZE, frame_at, share_changed, world_at};
use crate::app::Graphics;
use crate::camera::Camera;
use crate::mesh::Class;
use crate::render::{Frame, LensEffects, PictureRegion, Quality, Renderer, Scene};
use image::{RgbImage, imageops};

/// The mean difference in green between neighbouring pixels of a band of rows.
fn sharpness(picture: &RgbImage, top: u32) -> f32 {
    const ROWS: u32 = 16;
    let band = imageops::crop_imm(picture, 0, top, SIZE.x, ROWS).to_image();
    let greens: Vec<u8> = band.pixels().map(|pixel| pixel[1]).collect();
    let steps = greens.windows(2).map(|pair| pair[0].abs_diff(pair[1]));
    steps.map(f32::from).sum::<f32>() / greens.len() as f32
}

#[test]
fn a_shallow_focus_blurs_what_is_out_of_it() {
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("11:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let mut renderer = Renderer::new(&graphics.context, Quality::Medium).unwrap();
    let mut draw = |frame: &Frame, blur, focus_m| {
        renderer.lens_effects = LensEffects {
            blur,
            focus_m,
            cutaway: None,
        };
        renderer.render_still(&mut scene, frame, SIZE).unwrap()
    };

    let skyline = frame_at(&world, "skyline");
    let sharp = draw(&skyline, 0.0, 0.0);
    let [near, far] = [2.0, 1000.0].map(|focus_m| draw(&skyline, 1.0, focus_m));
    let horizon = SIZE.y / 2;
    assert!(sharpness(&near, horizon) < 0.6 * sharpness(&far, horizon));
    assert!(share_changed(&sharp, &near) > share_changed(&sharp, &far));

    let street = world.city().find_place("street").unwrap().position;
    let iso = Frame::from_world(&world, Camera::iso(street, 0, 200.0), 0.0);
    let [plain, tilted] = [0.0, 1.0].map(|blur| draw(&iso, blur, 0.0));
    let kept = |top| sharpness(&tilted, top) / sharpness(&plain, top);
    assert!(kept(0) < 0.7 * kept(horizon - 8), "{}", kept(0));
}

#[test]
fn a_cutaway_uncovers_the_street_in_the_picture_and_in_its_labels() {
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("11:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let mut renderer = Renderer::new(&graphics.context, Quality::Low).unwrap();
    let street = world.city().find_place("avenue").unwrap().position;
    let frame = Frame::from_world(&world, Camera::iso(street, 0, 200.0), 0.0);
    let [(whole, before), (cut, after)] = [None, Some(street)].map(|cutaway| {
        renderer.lens_effects.cutaway = cutaway;
        let picture = renderer.render_still(&mut scene, &frame, SIZE).unwrap();
        let hits = renderer.read_hits(&scene, &frame, PictureRegion::whole(SIZE), SIZE);
        let classes: Vec<Class> = hits.iter().map(|hit| hit.class).collect();
        (picture, classes)
    });

    assert!((0.01..0.2).contains(&share_changed(&whole, &cut)));
    let pixels = || before.iter().zip(&after);
    let uncovered = pixels().filter(|&pair| pair == (&Class::Building, &Class::Road));
    assert!(uncovered.count() > 200);
    assert!(pixels().all(|(&before, &after)| before != Class::Road || after == Class::Road));
}
