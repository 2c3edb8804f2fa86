//! The fundamental diagram of traffic flow, and the sliders of the driver model (IDM).
//!
//! The diagram has the theory's curve, a dot for each run of a test ring, and a dot for the traffic
//! around the player.

use crate::base::math::KMH_PER_MPS;
use crate::checks::ring;
use crate::checks::test_track::UniformFlow;
use crate::city::TICKS_PER_SECOND;
use crate::recipe::{ParameterKey, Parameters};
use crate::sim::traffic::DrivingParameters;
use crate::ui::common::plots::{DotSeries, PanelPlot};
use crate::ui::common::style::{ACCENT, GOOD, MEASURED};
use crate::ui::common::widgets::{note_label, section_heading, slider_row};
use crate::ui::{ExplorerStatus, Request};
use crate::world::{Command, MAX_CROWD_MULTIPLE, World};
use egui::{Align, Button, Layout, Ui};
use glam::Vec2;
use std::collections::VecDeque;

/// The live dot counts the roads that come this near to the player.
const LIVE_RADIUS_M: f32 = 100.0;
/// It leaves a trail of one dot a second, up to this many.
const MAX_TRAIL_DOTS: usize = 96;
const PLOT_HEIGHT_PT: f32 = 210.0;

#[derive(Default)]
pub struct TrafficPanel {
    ring_runs: Option<RingRuns>,
    /// The oldest first.
    trail: VecDeque<FlowSample>,
    /// The world's second in which the trail was last added to.
    trail_second: u64,
}

/// The test rings that have been run so far with one set of parameters.
struct RingRuns {
    parameters: Parameters,
    /// The density and the flow of each.
    points: Vec<[f64; 2]>,
}

/// The traffic in one lane, on average.
#[derive(Clone, Copy)]
struct FlowSample {
    vehicles_per_km: f64,
    vehicles_per_hour: f64,
}

impl FlowSample {
    fn plot_point(self) -> [f64; 2] {
        [self.vehicles_per_km, self.vehicles_per_hour]
    }
}

/// The density and flow on the lanes near a point, or None if there are no lanes.
fn measure_flow_near(world: &World, point: Vec2) -> Option<FlowSample> {
    let nearby = world.city().lanes_near(point, LIVE_RADIUS_M);
    let lanes = &world.city().network.lanes;
    let lane_km: f64 = nearby
        .iter()
        .map(|&lane| f64::from(lanes[lane].length_m) / 1000.0)
        .sum();
    let mut vehicle_count = 0.0;
    let mut total_kmh = 0.0;
    for vehicle in world.simulation().traffic.vehicles_on_lanes(&nearby) {
        let is_between_junctions = (0.0..lanes[vehicle.lane].length_m).contains(&vehicle.front_m);
        if is_between_junctions {
            vehicle_count += 1.0;
            total_kmh += f64::from(KMH_PER_MPS * vehicle.speed_mps);
        }
    }
    (lane_km > 0.0).then_some(FlowSample {
        vehicles_per_km: vehicle_count / lane_km,
        vehicles_per_hour: total_kmh / lane_km,
    })
}

impl TrafficPanel {
    /// Takes this frame's measurements, and shows the diagram and the sliders.
    pub fn show(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        let world = status.world;
        let driving = world.simulation().traffic.driving();
        let parameters = driving.applied_to(&world.city().recipe().parameters);
        let live = measure_flow_near(world, status.focus.truncate());
        self.run_next_ring(parameters);
        self.extend_trail(live, world.tick() / u64::from(TICKS_PER_SECOND));

        show_plot_legend(ui);
        self.show_diagram(ui, &parameters, live);
        note_label(ui, live_traffic_text(live));
        show_sliders(ui, world, requests);
    }

    /// Runs the ring at one more density, and starts over if the parameters have changed. One ring
    /// a frame keeps a dragged slider from stalling the picture.
    fn run_next_ring(&mut self, parameters: Parameters) {
        self.ring_runs.take_if(|runs| runs.parameters != parameters);
        let runs = self.ring_runs.get_or_insert(RingRuns {
            parameters,
            points: Vec::new(),
        });
        if let Some(density) = ring::densities_to_measure(&parameters).nth(runs.points.len()) {
            runs.points
                .push(ring::measure_diagram_point(&parameters, density));
        }
    }

    /// Adds the live dot to the trail, once in each of the world's seconds.
    fn extend_trail(&mut self, live: Option<FlowSample>, second: u64) {
        if second == self.trail_second {
            return;
        }
        self.trail_second = second;
        self.trail.extend(live);
        let excess = self.trail.len().saturating_sub(MAX_TRAIL_DOTS);
        self.trail.drain(..excess);
    }

    /// Plots flow against density: the theory, the rings, and the live dot with its trail.
    fn show_diagram(&self, ui: &mut Ui, parameters: &Parameters, live: Option<FlowSample>) {
        let ring_points = self.ring_runs.as_ref().map_or(&[][..], |runs| &runs.points);
        let trail_points: Vec<_> = self
            .trail
            .iter()
            .map(|sample| sample.plot_point())
            .collect();
        let live_point = live.map(FlowSample::plot_point);
        let dots = [
            DotSeries {
                points: ring_points,
                radius_pt: 3.0,
                color: MEASURED,
            },
            DotSeries {
                points: &trail_points,
                radius_pt: 1.5,
                color: GOOD.gamma_multiply(0.4),
            },
            DotSeries {
                points: live_point.as_slice(),
                radius_pt: 4.5,
                color: GOOD,
            },
        ];
        let plot = PanelPlot {
            height_pt: PLOT_HEIGHT_PT,
            axis_labels: Some(ring::AXIS_LABELS),
            theory: &UniformFlow::from_parameters(parameters).fundamental_diagram(),
            dots: &dots,
        };
        plot.show(ui);
    }
}

fn show_plot_legend(ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.colored_label(GOOD, "around you");
            ui.colored_label(MEASURED, "ring");
            ui.colored_label(ACCENT, "theory");
        });
    });
}

/// The density and mean speed of the traffic around the player, in words.
fn live_traffic_text(live: Option<FlowSample>) -> String {
    let Some(sample) = live.filter(|sample| sample.vehicles_per_km > 0.0) else {
        return "There is no traffic near you.".into();
    };
    let density = sample.vehicles_per_km;
    let mean_kmh = sample.vehicles_per_hour / density;
    format!(
        "{density:.1} vehicles per km at {mean_kmh:.0} km/h. \
        Red lights keep a street below the curve."
    )
}

/// The sliders for the drivers and the size of the crowd, and a button that resets them to the
/// recipe's values.
fn show_sliders(ui: &mut Ui, world: &World, requests: &mut Vec<Request>) {
    const USUAL_CROWD_FACTOR: f32 = 1.0;
    let recipe_driving = DrivingParameters::from_recipe(&world.city().recipe().parameters);
    let current_driving = world.simulation().traffic.driving();
    let current_crowd = world.simulation().crowd_multiplier;
    let mut driving = current_driving;
    let mut crowd = current_crowd;

    section_heading(ui, "Drivers and people");
    show_driver_sliders(ui, &mut driving);
    show_crowd_slider(ui, world, &mut crowd);
    let is_changed = current_driving != recipe_driving || current_crowd != USUAL_CROWD_FACTOR;
    if ui.add_enabled(is_changed, Button::new("Reset")).clicked() {
        driving = recipe_driving;
        crowd = USUAL_CROWD_FACTOR;
    }

    if driving != current_driving {
        requests.push(Request::Command(Command::SetDriving(driving)));
    }
    if crowd != current_crowd {
        requests.push(Request::Command(Command::SetCrowd(crowd)));
    }
}

/// A slider for each of the IDM's parameters, over the range that a recipe allows it.
fn show_driver_sliders(ui: &mut Ui, driving: &mut DrivingParameters) {
    let mean_headway_s = (driving.headway_min_s + driving.headway_max_s) / 2.0;
    let mut new_mean_s = mean_headway_s;
    let mut slider = |label: &str, value: &mut f32, recipe_key: &str, unit: &str| {
        let key = ParameterKey::named(recipe_key);
        slider_row(ui, label, value, key.min..=key.max, |value| {
            format!("{value:.2} {unit}")
        });
    };
    slider(
        "Acceleration a",
        &mut driving.acceleration_mps2,
        "traffic.acceleration_mps2",
        "m/s²",
    );
    slider(
        "Braking b",
        &mut driving.braking_mps2,
        "traffic.braking_mps2",
        "m/s²",
    );
    slider("Headway T", &mut new_mean_s, "traffic.headway_min_s", "s");
    slider(
        "Standing gap s0",
        &mut driving.standing_gap_m,
        "traffic.standing_gap_m",
        "m",
    );
    if new_mean_s != mean_headway_s {
        // Drivers keep their spread about the mean.
        let rescaled = |headway_s: f32| headway_s * new_mean_s / mean_headway_s;
        driving.headway_min_s = rescaled(driving.headway_min_s);
        driving.headway_max_s = rescaled(driving.headway_max_s);
    }
}

/// A slider for the factor on the crowd's size. It is disabled if the recipe fixes that.
fn show_crowd_slider(ui: &mut Ui, world: &World, crowd_factor: &mut f32) {
    let is_fixed = world.city().recipe().fixed_people_count.is_some();
    let factor_text = |factor: f32| {
        if is_fixed {
            "held".into()
        } else {
            format!("{factor:.2}×")
        }
    };
    ui.add_enabled_ui(!is_fixed, |ui| {
        slider_row(
            ui,
            "People",
            crowd_factor,
            0.0..=MAX_CROWD_MULTIPLE,
            factor_text,
        )
    });
}
