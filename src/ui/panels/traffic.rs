//! The fundamental diagram, with the ring's dots and the traffic around the player, and the IDM's sliders.

use crate::base::math::KMH_PER_MPS;
use crate::checks::ring;
use crate::checks::test_track::UniformFlow;
use crate::city::TICKS_PER_SECOND;
use crate::recipe::{Key, Parameters};
use crate::sim::traffic::Driving;
use crate::ui::common::style::{ACCENT, GOOD, MEASURED};
use crate::ui::common::widgets::{dial, plot_frame, remark, section, unfocusable};
use crate::ui::{Request, Status};
use crate::world::{Command, MOST_CROWD, World};
use egui::{Align, Layout, Ui};
use egui_plot::{Line, Points, uniform_grid_spacer};
use std::collections::VecDeque;

/// The live dot counts the roads that come this near to the player.
const AROUND_M: f32 = 100.0;
/// It leaves a trail of one dot a second for this long.
const TRAIL_S: usize = 96;

#[derive(Default)]
pub struct TrafficPanel {
    /// The values that the rings were run with, and their dots so far.
    rings: Option<(Parameters, Vec<[f64; 2]>)>,
    trail: VecDeque<[f64; 2]>,
    /// The second of the trail's newest dot.
    second: u64,
}

/// Vehicles per km of lane, and vehicles an hour in each lane, on the roads near a point.
fn live_point(world: &World, point: glam::Vec2) -> Option<[f64; 2]> {
    let lanes = world.city().lanes_near(point, AROUND_M);
    let network = &world.city().network;
    let km: f64 = lanes
        .iter()
        .map(|&lane| f64::from(network.lanes[lane].length_m) / 1000.0)
        .sum();
    let in_lanes = world
        .simulation()
        .traffic
        .on_lanes(&lanes)
        .filter(|vehicle| (0.0..network.lanes[vehicle.lane].length_m).contains(&vehicle.front_m));
    let [count, kmh] = in_lanes.fold([0.0; 2], |[count, kmh], vehicle| {
        [count + 1.0, kmh + f64::from(KMH_PER_MPS * vehicle.speed)]
    });
    (km > 0.0).then_some([count / km, kmh / km])
}

impl TrafficPanel {
    pub fn show(&mut self, ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
        let world = status.world;
        let own = world.city().recipe().parameters;
        let driving = world.simulation().traffic.driving();
        let live = live_point(world, status.focus.truncate());
        self.measure(
            driving.within(&own),
            live,
            world.tick() / u64::from(TICKS_PER_SECOND),
        );

        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (color, name) in [(GOOD, "around you"), (MEASURED, "ring"), (ACCENT, "theory")]
                {
                    ui.colored_label(color, name);
                }
            });
        });
        let frame = plot_frame("fundamental diagram", 210.0)
            .x_axis_label(ring::AXES[0])
            .y_axis_label(ring::AXES[1]);
        let frame = frame
            .x_grid_spacer(uniform_grid_spacer(|_| [25.0, 50.0, 50.0]))
            .y_grid_spacer(uniform_grid_spacer(|_| [500.0; 3]));
        unfocusable(ui, |ui| {
            frame.show(ui, |canvas| {
                let dots = |name: &str, points: Vec<[f64; 2]>, radius: f32| {
                    Points::new(name, points).radius(radius)
                };
                canvas.line(
                    Line::new("theory", UniformFlow::of(&driving.within(&own)).diagram())
                        .color(ACCENT)
                        .width(1.5_f32),
                );
                canvas.points(
                    dots(
                        "ring",
                        self.rings
                            .iter()
                            .flat_map(|rings| rings.1.clone())
                            .collect(),
                        3.0,
                    )
                    .color(MEASURED),
                );
                canvas.points(
                    dots("earlier", self.trail.iter().copied().collect(), 1.5)
                        .color(GOOD.gamma_multiply(0.4)),
                );
                canvas.points(dots("around you", live.into_iter().collect(), 4.5).color(GOOD));
            })
        });
        let words = match live {
            Some([density, flow]) if density > 0.0 => format!(
                "{density:.1} vehicles per km at {:.0} km/h. Red lights keep a street below the curve.",
                flow / density
            ),
            _ => "There is no traffic near you.".into(),
        };
        remark(ui, words);
        sliders(ui, world, requests);
    }

    /// Runs one more ring a frame, so that dragging a slider does not stall the picture.
    fn measure(&mut self, parameters: Parameters, live: Option<[f64; 2]>, second: u64) {
        self.rings.take_if(|rings| rings.0 != parameters);
        let (_, dots) = self.rings.get_or_insert((parameters, Vec::new()));
        dots.extend(
            ring::densities(&parameters)
                .nth(dots.len())
                .map(|density| ring::point(&parameters, density)),
        );
        if std::mem::replace(&mut self.second, second) != second {
            self.trail.extend(live);
            self.trail.drain(..self.trail.len().saturating_sub(TRAIL_S));
        }
    }
}

fn sliders(ui: &mut Ui, world: &World, requests: &mut Vec<Request>) {
    let before = world.simulation().traffic.driving();
    let crowd_before = world.simulation().crowd_dial;
    let mut driving = before;
    let mut crowd = crowd_before;
    let own = Driving::of(&world.city().recipe().parameters);
    let headway_before = (before.headways_s[0] + before.headways_s[1]) / 2.0;
    let mut headway_s = headway_before;
    section(ui, "Drivers and people");
    for (label, value, key, unit) in [
        (
            "Acceleration a",
            &mut driving.acceleration,
            "traffic.acceleration_mps2",
            "m/s²",
        ),
        (
            "Braking b",
            &mut driving.braking,
            "traffic.braking_mps2",
            "m/s²",
        ),
        ("Headway T", &mut headway_s, "traffic.headway_min_s", "s"),
        (
            "Standing gap s0",
            &mut driving.standing_gap,
            "traffic.standing_gap_m",
            "m",
        ),
    ] {
        dial(
            ui,
            label,
            value,
            Key::named(key).min..=Key::named(key).max,
            |value| format!("{value:.2} {unit}"),
        );
    }
    let is_held = world.city().recipe().people.is_some();
    let words = |value: f32| {
        if is_held {
            "held".into()
        } else {
            format!("{value:.2}×")
        }
    };
    ui.add_enabled_ui(!is_held, |ui| {
        dial(ui, "People", &mut crowd, 0.0..=MOST_CROWD, words)
    });
    if headway_s != headway_before {
        // Drivers keep their spread about the mean.
        driving.headways_s = before
            .headways_s
            .map(|seconds| seconds * headway_s / headway_before);
    }
    if ui
        .add_enabled(
            before != own || crowd_before != 1.0,
            egui::Button::new("Reset"),
        )
        .clicked()
    {
        driving = own;
        crowd = 1.0;
    }
    requests.extend((driving != before).then_some(Request::Command(Command::SetDriving(driving))));
    requests.extend((crowd != crowd_before).then_some(Request::Command(Command::SetCrowd(crowd))));
}
