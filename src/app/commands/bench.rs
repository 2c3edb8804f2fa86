//! Frame times along a fixed route at each viewpoint, beside stock three-d's from the same cameras.

use crate::app::explorer::governor::DETAIL_BUDGET;
use crate::app::options::ViewOptions;
use crate::app::options::source::Source;
use crate::app::platform::Graphics;
use crate::app::platform::output::report;
use crate::base::math::sin;
use crate::camera::{Camera, Mode, Rig};
use crate::city::{Place, Pose, VIEWPOINTS};
use crate::recipe::InputError;
use crate::render::baseline::Baseline;
use crate::render::{self, Canvas, DrawStats, Frame, Renderer, Scene};
use crate::world::World;
use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;
use three_d::Context;
use web_time::{Duration, Instant};

/// Untimed frames at the start of each view, in which drivers compile and near detail is built.
const WARM_UP_FRAMES: u32 = 2;
const PASS_FRAMES: usize = 3;
const LARGEST_SIDE: u32 = 4096;

#[derive(Serialize)]
struct Timing {
    name: String,
    p50_ms: f64,
    p99_ms: f64,
    /// In the busiest frame.
    draw_calls: u32,
    triangles: u64,
    baseline_p50_ms: f64,
    /// From further frames, in which the GPU is waited for after every pass.
    passes_ms: BTreeMap<&'static str, f64>,
}

/// The camera at a share (0 to 1) of the route: jogging ahead on the ground, circling in the air,
/// and sliding in iso.
fn route(world: &World, place: &Place, mode: Mode, fov: f32, share: f32) -> Camera {
    let mut rig = Rig::at(place, mode, fov);
    match mode {
        Mode::Iso => rig.pan(world.city(), glam::Vec2::X * 0.2 * share),
        Mode::Orbit => rig.yaw += 0.15 * share,
        _ => {
            let Pose {
                position,
                yaw,
                pitch,
            } = place.view;
            let moved = position + place.view.forward().with_z(0.0) * 8.0 * share;
            let pose = Pose {
                position: moved,
                yaw: yaw + 0.4 * sin(std::f32::consts::TAU * share),
                pitch,
            };
            return Camera::perspective(world.city(), pose, fov, 0.0);
        }
    }
    rig.camera(world, 0.0)
}

/// The median time of each pass, over some frames that `draw` draws.
fn time_passes(
    renderer: &mut Renderer,
    context: &Context,
    mut draw: impl FnMut(&mut Renderer),
) -> BTreeMap<&'static str, f64> {
    let (sender, laps) = std::sync::mpsc::channel();
    let context = context.clone();
    renderer.stopwatch = Some(Box::new(move |pass| {
        render::wait_for_gpu(&context);
        sender.send((pass, Instant::now())).ok();
    }));
    let mut times: BTreeMap<&str, [Duration; PASS_FRAMES]> = BTreeMap::new();
    for frame in 0..PASS_FRAMES {
        let mut last = Instant::now();
        draw(renderer);
        for (pass, end) in laps.try_iter() {
            times.entry(pass).or_default()[frame] += end - std::mem::replace(&mut last, end);
        }
    }
    renderer.stopwatch = None;
    times
        .into_iter()
        .map(|(pass, mut times)| (pass, percentile_ms(&mut times, 0.5)))
        .collect()
}

/// By the nearest rank.
fn percentile_ms(times: &mut [Duration], share: f64) -> f64 {
    times.sort();
    (times[(times.len() as f64 * share).ceil() as usize - 1].as_secs_f64() * 1e5).round() / 100.0
}

pub fn run(source: Source, view: &ViewOptions, frames: u32, json: bool) -> Result<()> {
    if view.size().max_element() > LARGEST_SIDE {
        return Err(InputError(format!(
            "the size is {}x{}, but a benchmark's sides must be from 1 to {LARGEST_SIDE}",
            view.size().x,
            view.size().y
        ))
        .into());
    }
    let mut world = source.world_to_run()?;
    let city = world.shared_city().clone();
    let mut views = Vec::new();
    for name in view
        .at
        .as_deref()
        .map_or(VIEWPOINTS.to_vec(), |name| vec![name])
    {
        let place = city.place(name)?;
        let mode = view.mode.unwrap_or(if place.aerial {
            Mode::Orbit
        } else {
            Mode::Walk
        });
        views.push((name, place, mode));
    }
    if view.at.is_none() {
        views.push(("iso", city.place("street")?, Mode::Iso));
    }

    let graphics = Graphics::off_screen()?;
    let context = &graphics.context;
    let max_side = render::max_texture_side(context);
    ensure!(
        view.size().max_element() <= max_side,
        "this driver draws at most {max_side} pixels a side at once"
    );
    let quality = view
        .quality()
        .unwrap_or_else(|| render::automatic_quality(context));
    let mut renderer = Renderer::with_figure(context, quality, &view.figure())?;
    let mut scene = Scene::new(context, &city);
    let mut baseline = Baseline::new(context, &city);
    let canvas = Canvas::new(context, view.size());
    let mut timings = Vec::new();
    for (name, place, mode) in views {
        eprintln!("timing {name}");
        let mut ours = Vec::new();
        let mut stock = Vec::new();
        let mut busiest = DrawStats::default();
        for index in 0..WARM_UP_FRAMES + frames {
            world.step();
            let share = index.saturating_sub(WARM_UP_FRAMES) as f32 / frames as f32;
            let frame = Frame::of(&world, route(&world, &place, mode, view.fov(), share), 0.0);
            let start = Instant::now();
            let is_timed = index >= WARM_UP_FRAMES;
            let draw_stats = renderer.draw(&mut scene, &frame, &canvas.target(), &|| {
                !is_timed || start.elapsed() < DETAIL_BUDGET
            });
            render::wait_for_gpu(context);
            let middle = Instant::now();
            baseline.draw(&frame, &canvas.target())?;
            render::wait_for_gpu(context);
            if is_timed {
                ours.push(middle - start);
                stock.push(middle.elapsed());
                busiest =
                    std::cmp::max_by_key(busiest, draw_stats, |draw_stats| draw_stats.triangles);
            }
        }
        let frame = Frame::of(&world, route(&world, &place, mode, view.fov(), 0.5), 0.0);
        let passes_ms = time_passes(&mut renderer, context, |renderer| {
            renderer.draw(&mut scene, &frame, &canvas.target(), &|| true);
        });
        render::check_driver(context)?;
        timings.push(Timing {
            passes_ms,
            name: name.into(),
            p50_ms: percentile_ms(&mut ours, 0.5),
            p99_ms: percentile_ms(&mut ours, 0.99),
            draw_calls: busiest.draw_calls,
            triangles: busiest.triangles,
            baseline_p50_ms: percentile_ms(&mut stock, 0.5),
        });
    }

    let driver = render::driver_name(context);
    let result = json!({ "renderer": driver, "quality": quality, "width": view.size().x, "height": view.size().y, "frames": frames, "views": timings });
    let title = format!("{driver}, {quality:?}, {}×{}", view.size().x, view.size().y);
    report(json, &result, || {
        format!(
            "{title}\n{}\n{}",
            frame_table(&timings),
            pass_table(&timings)
        )
    })
}

fn frame_table(timings: &[Timing]) -> String {
    let row = |Timing {
                   name,
                   p50_ms,
                   p99_ms,
                   draw_calls,
                   triangles,
                   baseline_p50_ms: stock,
                   ..
               }: &Timing| {
        let ratio = p50_ms / stock;
        format!(
            "{name:<10} {p50_ms:>8.1} {p99_ms:>8.1} {draw_calls:>6} {triangles:>10} {stock:>9.1} {ratio:>6.2}\n"
        )
    };
    let rows: String = timings.iter().map(row).collect();
    format!("view         p50 ms   p99 ms  draws  triangles  stock ms  ratio\n{rows}")
}

fn pass_table(timings: &[Timing]) -> String {
    let row = |label: &str, cell: &dyn Fn(&Timing) -> String| {
        let cells: String = timings
            .iter()
            .map(|timing| format!(" {:>8}", cell(timing)))
            .collect();
        format!("{label:<15}{cells}\n")
    };
    let passes = timings[0]
        .passes_ms
        .keys()
        .map(|pass| row(pass, &|timing| format!("{:.1}", timing.passes_ms[pass])));
    row("ms by pass", &|timing| timing.name.clone()) + &passes.collect::<String>()
}
