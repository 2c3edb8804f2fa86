//! What moves without being a sprite: ripples, wakes, fire, rain, snow and fog.

use super::grid::{ArtGrid, Dot, DotEffect};
use super::ink::{DEEP, GLINT, Ink, LIGHT, Ramp, SHADE, cell_hash, dithered_level, ground_noise};
use super::mood::is_foggy;
use super::space::{ArtRect, ArtSpace, Flattening, ROWS_PER_M};
use super::stamp::{Stamp, Strewing};
use crate::mesh::Class;
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use crate::render::Environment;
use glam::{IVec2, Vec2, Vec3};

/// Everything here is animated in so many frames a second.
const FRAMES_PER_S: f64 = 12.0;
/// A ripple grows and fades through these, and then rests. `l` is a tone lighter, and `L` two.
const RIPPLE_FRAMES: [Stamp; 5] = [
    Stamp(&["........", "...ll..."]),
    Stamp(&["...ll...", ".ll..ll."]),
    Stamp(&["..lLLl..", "ll....ll"]),
    Stamp(&["...ll...", "ll....ll"]),
    Stamp(&["........", "l......l"]),
];
const RIPPLES: Strewing = Strewing {
    stamps: &[RIPPLE_FRAMES[0]],
    cell_size: IVec2::new(26, 11),
    percent: 70,
};
const RAINDROPS: &[Stamp] = &[Stamp(&[".x", ".x", "x.", "x."])];
const SNOWFLAKES: &[Stamp] = &[Stamp(&["x"]), Stamp(&["xx", "xx"]), Stamp(&["x"])];

fn frame_number(environment: &Environment) -> i32 {
    (environment.seconds * FRAMES_PER_S % f64::from(1 << 24)) as i32
}

pub fn add_ripples(dots: &mut ArtGrid<Dot>, environment: &Environment) {
    const FRAMES_PER_STEP: i32 = 4;
    const STEPS_PER_CYCLE: u32 = 8;
    let step = (frame_number(environment) / FRAMES_PER_STEP) as u32;
    for ripple in RIPPLES.over(dots.rect, 30) {
        let frame = RIPPLE_FRAMES.get((((ripple.hash >> 8) + step) % STEPS_PER_CYCLE) as usize);
        for (offset, letter) in frame.into_iter().flat_map(|frame| frame.letters()) {
            if let Some(dot) = water_at(dots, ripple.corner + offset) {
                dot.ink = dot.ink.shifted(1 + i32::from(letter == b'L'));
            }
        }
    }
}

fn water_at(dots: &mut ArtGrid<Dot>, pixel: IVec2) -> Option<&mut Dot> {
    dots.get_mut(pixel)
        .filter(|dot| dot.effect == DotEffect::Water)
}

/// Draws an instance if it is a wake, a fire or the jet from a hose.
pub fn add_spray_or_flames(
    dots: &mut ArtGrid<Dot>,
    space: ArtSpace,
    instance: &Instance,
    environment: &Environment,
) {
    let frame = frame_number(environment);
    match instance.model {
        Model::Wake => add_wake(dots, space, instance),
        Model::Fire => add_fire(dots, space.to_art(instance.position), instance.scale, frame),
        Model::HoseJet => {
            const DROPS: i32 = 40;
            let throw = instance.state.truncate();
            for drop in 0..DROPS {
                let share = (drop as f32 + (frame % 3) as f32 / 3.0) / DROPS as f32;
                let arc = Vec3::Z * throw.length() * 0.6 * share * (1.0 - share);
                let point = space.to_art(instance.position + throw * share + arc);
                add_puff(dots, point, 1.0 + share, Ramp::Sky.at(GLINT));
            }
        }
        _ => {}
    }
}

/// Two lines of foam that part behind a boat, and the churned water between them.
fn add_wake(dots: &mut ArtGrid<Dot>, space: ArtSpace, wake: &Instance) {
    const LENGTH_M: f32 = 22.0;
    const BOW_M: f32 = 3.0;
    let steps = (60.0 * wake.scale) as i32;
    for step in 0..steps {
        let share = step as f32 / steps as f32;
        for side in [-1.0, 0.0, 1.0] {
            let local = Vec3::new(BOW_M - share * LENGTH_M, side * (1.0 + 4.0 * share), 0.0);
            let point = space.to_art(wake.transform().transform_point3(local));
            // The foam keeps to cells of the water, so it stays behind as the boat goes on.
            let cell = Flattening::Picture.pixel_of(point) & IVec2::new(!1, !0);
            if (cell_hash(cell, 31) % 100) as f32 > 100.0 * share {
                for pixel in [cell, cell + IVec2::X] {
                    if let Some(dot) = water_at(dots, pixel) {
                        dot.ink = Ramp::Sky.at(if share < 0.5 { GLINT } else { LIGHT });
                    }
                }
            }
        }
    }
}

/// Round flames that shrink and redden as they rise, under smoke that swells and leans away.
fn add_fire(dots: &mut ArtGrid<Dot>, foot: Vec3, scale: f32, frame: i32) {
    const PUFFS: i32 = 26;
    const LIFE_FRAMES: i32 = 20;
    let size = 4.0 * ROWS_PER_M * scale;
    for puff in 0..PUFFS {
        let [across, delay, ..] = cell_hash(IVec2::splat(puff), 32).to_le_bytes();
        let age = ((frame + i32::from(delay)) % LIFE_FRAMES) as f32 / LIFE_FRAMES as f32;
        let aside = (f32::from(across) / 128.0 - 1.0) * size;
        if puff % 3 == 0 {
            let offset = Vec3::new(aside / 2.0 + size * age, 0.0, size * (1.3 + 2.5 * age));
            let radius = 0.45 * size * (0.5 + age).min(4.0 - 4.0 * age);
            add_puff(
                dots,
                foot + offset,
                radius,
                Ramp::Slate.at(SHADE + puff % 2),
            );
        } else {
            let inks = [Ink::BRIGHT_LIGHT, Ink::AMBER_LIGHT, Ink::RED_LIGHT];
            let offset = Vec3::new(aside * (1.0 - 0.6 * age), 0.0, 1.6 * size * age);
            let ink = inks[(age.sqrt() * 3.0) as usize];
            add_puff(dots, foot + offset, 0.35 * size * (1.0 - age) + 1.0, ink);
        }
    }
}

fn add_puff(dots: &mut ArtGrid<Dot>, centre: Vec3, radius: f32, ink: Ink) {
    let middle = Flattening::Picture.pixel_of(centre);
    for offset in ArtRect::new(IVec2::ZERO, IVec2::ONE)
        .grown(radius as i32)
        .pixels()
    {
        let depth = radius * radius - offset.length_squared() as f32;
        if depth > 0.0 {
            let is_lit = (offset.as_vec2() + Vec2::splat(0.3 * radius)).length() < 0.7 * radius;
            let height = centre.z - offset.y as f32 + depth.sqrt();
            let dot = Dot {
                class: Class::Dynamic,
                ..Dot::new(ink.shifted(is_lit.into()), height)
            };
            dots.plot(middle + offset, dot);
        }
    }
}

/// Draws fog, rain and snow over everything. A click goes through them.
pub fn add_weather(dots: &mut ArtGrid<Dot>, environment: &Environment) {
    let weather = environment.weather;
    let frame = frame_number(environment);
    if is_foggy(environment) {
        add_fog(dots, frame / 6);
    }
    let rain = (
        RAINDROPS,
        weather.rain,
        IVec2::new(-3, 12),
        Ramp::Concrete.at(GLINT),
    );
    let snow = (
        SNOWFLAKES,
        weather.snowfall,
        IVec2::new(1, 2),
        Ramp::Snow.at(GLINT),
    );
    for (stamps, amount, step, ink) in [rain, snow] {
        let drops = Strewing {
            stamps,
            cell_size: IVec2::new(17, 19),
            percent: (80.0 * amount) as u32,
        };
        let fallen = step * frame;
        for drop in drops.over(dots.rect.moved(-fallen), 33) {
            for (offset, _) in drop.stamp.letters() {
                if let Some(dot) = dots.get_mut(drop.corner + offset + fallen) {
                    dot.ink = ink;
                }
            }
        }
    }
}

/// Pales whatever lies in long banks of mist, which have drifted by so many columns.
fn add_fog(dots: &mut ArtGrid<Dot>, drift: i32) {
    const RUN_PX: i32 = 4;
    let mut thickness = 0.0;
    for (pixel, dot) in dots.rect.pixels().zip(&mut dots.values) {
        if pixel.x % RUN_PX == 0 || pixel.x == dots.rect.min.x {
            let run = IVec2::new((pixel.x.div_euclid(RUN_PX) * RUN_PX - drift) >> 1, pixel.y);
            thickness = 0.2 + 1.2 * ground_noise(run, 60, 34);
        }
        // The darkest tones fade first.
        let floor = DEEP + dithered_level(pixel, thickness, 0.3);
        dot.ink = dot.ink.shifted((floor - dot.ink.tone()).max(0));
    }
}
