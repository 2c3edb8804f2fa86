//! The `bench` command: frame times along a fixed route at each viewpoint, beside those of stock
//! three-d from the same cameras.

use crate::app::explorer::governor::DETAIL_BUDGET;
use crate::app::options::{ViewOptions, WorldSource, viewpoint};
use crate::app::platform::Graphics;
use crate::app::platform::output::{ResultFormat, print_result};
use crate::base::math::sin;
use crate::camera::{Camera, Mode, Rig};
use crate::city::{City, Place, Pose, VIEWPOINT_NAMES};
use crate::recipe::InputError;
use crate::render::baseline::Baseline;
use crate::render::{self, Canvas, DrawStats, Frame, Renderer, Scene};
use crate::world::World;
use anyhow::{Result, ensure};
use glam::{UVec2, Vec2};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use three_d::Context;
use web_time::{Duration, Instant};

/// Untimed frames at the start of each view, in which drivers compile and near detail is built.
const WARM_UP_FRAMES: u32 = 2;
/// The number of further frames in which each pass is timed.
const PASS_FRAMES: usize = 3;
const MAX_BENCH_SIDE: u32 = 4096;
/// How far the camera goes in the course of a route: in the iso view, in orbit, and on the ground.
const ISO_PAN_VIEW_WIDTHS: f32 = 0.2;
const ORBIT_TURN_RAD: f32 = 0.15;
const JOG_M: f32 = 8.0;
/// On the ground the camera also looks this far to each side.
const LOOK_ASIDE_RAD: f32 = 0.4;

#[derive(Serialize)]
struct RouteTimings {
    name: String,
    p50_ms: f64,
    p99_ms: f64,
    /// These two are of the frame with the most triangles.
    draw_calls: u32,
    triangles: u64,
    baseline_p50_ms: f64,
    /// From further frames, in which the GPU is waited for after every pass.
    passes_ms: BTreeMap<&'static str, f64>,
}

/// A short move of the camera at one place.
struct BenchRoute<'a> {
    name: &'a str,
    place: Place,
    mode: Mode,
    fov_rad: f32,
}

/// Our renderer and the baseline, which both draw one city on one canvas.
struct Benchmark<'a> {
    canvas: Canvas,
    baseline: Baseline,
    scene: Scene,
    renderer: Renderer,
    context: &'a Context,
}

/// Times `frames` frames on each route, and prints the results.
pub fn run(
    source: WorldSource,
    view: &ViewOptions,
    frames: u32,
    format: ResultFormat,
) -> Result<()> {
    let size = view.size();
    check_bench_size(size)?;
    let mut world = source.into_world()?;
    let city = world.shared_city().clone();
    let routes = bench_routes(&city, view)?;

    let graphics = Graphics::off_screen()?;
    let context = &graphics.context;
    let max_side = render::max_texture_side(context);
    ensure!(
        size.max_element() <= max_side,
        "this driver draws at most {max_side} pixels a side at once"
    );
    let quality = view
        .fixed_quality()
        .unwrap_or_else(|| render::automatic_quality(context));
    let mut benchmark = Benchmark {
        renderer: Renderer::with_figure(context, quality, &view.figure())?,
        scene: Scene::new(context, &city),
        baseline: Baseline::new(context, &city),
        canvas: Canvas::new(context, size),
        context,
    };
    let mut timings = Vec::new();
    for route in &routes {
        eprintln!("timing {}", route.name);
        timings.push(benchmark.time_route(&mut world, route, frames)?);
    }

    let driver = render::driver_name(context);
    let result = json!({
        "renderer": driver,
        "quality": quality,
        "width": size.x,
        "height": size.y,
        "frames": frames,
        "views": timings,
    });
    print_result(format, &result, || {
        let title = format!("{driver}, {quality:?}, {}×{}", size.x, size.y);
        [title, frame_table(&timings), pass_table(&timings)].join("\n")
    })
}

fn check_bench_size(size: UVec2) -> Result<(), InputError> {
    if size.max_element() > MAX_BENCH_SIDE {
        return Err(InputError(format!(
            "the size is {}x{}, but a benchmark's sides must be from 1 to {MAX_BENCH_SIDE}",
            size.x, size.y
        )));
    }
    Ok(())
}

/// The route at `--at`, or else one at each standard viewpoint and one in the iso view.
fn bench_routes<'a>(city: &City, view: &'a ViewOptions) -> Result<Vec<BenchRoute<'a>>, InputError> {
    let route_at = |name: &'a str| -> Result<BenchRoute<'a>, InputError> {
        let place = city.find_place(name)?;
        Ok(BenchRoute {
            name,
            mode: viewpoint::mode_or_default(view, place.is_aerial),
            place,
            fov_rad: view.fov_rad(),
        })
    };
    if let Some(name) = &view.at {
        return Ok(vec![route_at(name)?]);
    }
    let mut routes = Vec::new();
    for name in VIEWPOINT_NAMES {
        routes.push(route_at(name)?);
    }
    routes.push(BenchRoute {
        name: "iso",
        mode: Mode::Iso,
        ..route_at("street")?
    });
    Ok(routes)
}

impl BenchRoute<'_> {
    /// The camera at a share (0 to 1) of the route. It pans in the iso view, circles in orbit, and
    /// otherwise jogs ahead while looking from side to side.
    fn camera_at(&self, world: &World, share: f32) -> Camera {
        let mut rig = Rig::looking_at_place(&self.place, self.mode, self.fov_rad);
        match self.mode {
            Mode::Iso => rig.pan(world.city(), Vec2::X * ISO_PAN_VIEW_WIDTHS * share),
            Mode::Orbit => rig.yaw += ORBIT_TURN_RAD * share,
            _ => {
                let start = self.place.view;
                let pose = Pose {
                    position: start.position + start.forward().with_z(0.0) * JOG_M * share,
                    yaw: start.yaw + LOOK_ASIDE_RAD * sin(TAU * share),
                    pitch: start.pitch,
                };
                return Camera::perspective(world.city(), pose, self.fov_rad, 0.0);
            }
        }
        rig.camera(world, 0.0)
    }
}

impl Benchmark<'_> {
    /// Draws a route with both renderers, one step of the world to a frame, and then times our
    /// passes at its middle.
    fn time_route(
        &mut self,
        world: &mut World,
        route: &BenchRoute,
        frames: u32,
    ) -> Result<RouteTimings> {
        let mut our_times = Vec::new();
        let mut baseline_times = Vec::new();
        let mut busiest = DrawStats::default();
        for index in 0..WARM_UP_FRAMES + frames {
            world.step();
            let share = index.saturating_sub(WARM_UP_FRAMES) as f32 / frames as f32;
            let frame = Frame::from_world(world, route.camera_at(world, share), 0.0);
            let is_warm_up = index < WARM_UP_FRAMES;

            let start = Instant::now();
            let has_time = || is_warm_up || start.elapsed() < DETAIL_BUDGET;
            let stats = self.draw(&frame, &has_time);
            render::wait_for_gpu(self.context);
            let baseline_start = Instant::now();
            self.baseline
                .draw(&frame, &self.canvas.as_render_target())?;
            render::wait_for_gpu(self.context);
            if !is_warm_up {
                our_times.push(baseline_start - start);
                baseline_times.push(baseline_start.elapsed());
                busiest = std::cmp::max_by_key(busiest, stats, |stats| stats.triangles);
            }
        }
        let passes_ms =
            self.time_passes(&Frame::from_world(world, route.camera_at(world, 0.5), 0.0));
        render::check_driver(self.context)?;
        Ok(RouteTimings {
            name: route.name.into(),
            p50_ms: percentile_ms(&mut our_times, 0.5),
            p99_ms: percentile_ms(&mut our_times, 0.99),
            draw_calls: busiest.draw_calls,
            triangles: busiest.triangles,
            baseline_p50_ms: percentile_ms(&mut baseline_times, 0.5),
            passes_ms,
        })
    }

    /// Draws a frame with our renderer, which builds detail for as long as `has_time` allows.
    fn draw(&mut self, frame: &Frame, has_time: &dyn Fn() -> bool) -> DrawStats {
        let target = self.canvas.as_render_target();
        self.renderer
            .draw(&mut self.scene, frame, &target, has_time)
    }

    /// Draws one frame a few times, waiting for the GPU after every pass. Returns the median time
    /// of each pass in milliseconds.
    fn time_passes(&mut self, frame: &Frame) -> BTreeMap<&'static str, f64> {
        let (sender, pass_ends) = std::sync::mpsc::channel();
        let context = self.context.clone();
        self.renderer.on_pass_end = Some(Box::new(move |pass| {
            render::wait_for_gpu(&context);
            sender.send((pass, Instant::now())).ok();
        }));
        let mut times_by_pass: BTreeMap<&str, [Duration; PASS_FRAMES]> = BTreeMap::new();
        for repeat in 0..PASS_FRAMES {
            let mut pass_start = Instant::now();
            self.draw(frame, &|| true);
            for (pass, pass_end) in pass_ends.try_iter() {
                times_by_pass.entry(pass).or_default()[repeat] += pass_end - pass_start;
                pass_start = pass_end;
            }
        }
        self.renderer.on_pass_end = None;
        times_by_pass
            .into_iter()
            .map(|(pass, mut times)| (pass, percentile_ms(&mut times, 0.5)))
            .collect()
    }
}

/// Sorts the times, and returns the nearest-rank percentile at `share` (0 to 1), in milliseconds to
/// two decimals.
fn percentile_ms(times: &mut [Duration], share: f64) -> f64 {
    times.sort();
    let rank = (times.len() as f64 * share).ceil() as usize;
    let hundredths_ms = times[rank - 1].as_secs_f64() * 1e5;
    hundredths_ms.round() / 100.0
}

/// A table with a row for each route.
fn frame_table(timings: &[RouteTimings]) -> String {
    let mut table =
        String::from("view         p50 ms   p99 ms  draws  triangles  stock ms  ratio\n");
    for route in timings {
        table += &format!(
            "{:<10} {:>8.1} {:>8.1} {:>6} {:>10} {:>9.1} {:>6.2}\n",
            route.name,
            route.p50_ms,
            route.p99_ms,
            route.draw_calls,
            route.triangles,
            route.baseline_p50_ms,
            route.p50_ms / route.baseline_p50_ms,
        );
    }
    table
}

/// A table with a row for each pass, and a column for each route.
fn pass_table(timings: &[RouteTimings]) -> String {
    let mut table = format!("{:<15}", "ms by pass");
    for route in timings {
        table += &format!(" {:>8}", route.name);
    }
    for pass in timings[0].passes_ms.keys() {
        table += &format!("\n{pass:<15}");
        for route in timings {
            table += &format!(" {:>8.1}", route.passes_ms[pass]);
        }
    }
    table + "\n"
}
