//! The waypoint, and the routes to it.

use super::canvas::ChartCanvas;
use super::markers::{WAYPOINT_COLOR, draw_pin, draw_pin_over_city};
use crate::camera::Mode;
use crate::chart::{Directions, TransitDirections, WaypointRoute};
use crate::sim::environment::clock::duration_text;
use crate::sim::travel::{HireStage, taxi_lanes};
use crate::ui::common::style::{ACCENT, FAINT};
use crate::ui::common::widgets::{distance_text, note_label};
use crate::ui::status::Carrier;
use crate::ui::{ExplorerStatus, Request};
use crate::world::Command;
use egui::{Color32, Context, Grid, Response, Stroke, Ui};
use glam::{Vec2, Vec3};

const STRAIGHT_COLOR: Color32 = Color32::from_rgb(150, 150, 158);
const WALKING_COLOR: Color32 = Color32::from_rgb(40, 168, 104);
const DRIVING_COLOR: Color32 = Color32::from_rgb(64, 132, 236);
const TRANSIT_COLOR: Color32 = Color32::from_rgb(204, 104, 220);
/// The routes are found again after this much travel.
const REROUTE_M: f32 = 12.0;
/// Or after this share of the distance that was left, if that is more.
const REROUTE_SHARE: f32 = 0.03;
/// A ride that leaves further ahead than this was planned before the clock was set.
const MAX_WAIT_S: i32 = 7200;

#[derive(Default)]
pub struct Wayfinder {
    pub waypoint: Option<Vec2>,
    pub directions: Option<Directions>,
    transit: Option<TransitDirections>,
    /// Whether a taxi could make the trip to the waypoint.
    can_hail_taxi: bool,
}

/// A route with the name and the colour under which it is shown.
struct NamedRoute<'a> {
    name: &'static str,
    color: Color32,
    route: &'a WaypointRoute,
}

/// Whether routes still lead to `waypoint`, and start near enough to `here`.
fn are_up_to_date(directions: &Directions, here: Vec2, waypoint: Vec2) -> bool {
    let straight = &directions.straight;
    let start = straight.points[0];
    let end = straight.points[1];
    let max_drift_m = REROUTE_M.max(REROUTE_SHARE * straight.length_m);
    end == waypoint && start.distance(here) <= max_drift_m
}

impl Wayfinder {
    /// Finds the routes from the focus afresh, if it or the waypoint has moved.
    pub fn update_routes(&mut self, status: &ExplorerStatus) {
        let Some(waypoint) = self.waypoint else {
            self.directions = None;
            return;
        };
        let here = status.focus.truncate();
        let directions = self.directions.as_ref();
        let world = status.world;
        let now_s = world.simulation().clock.second_of_day() as i32;
        let has_missed_ride = self
            .transit
            .as_ref()
            .is_some_and(|transit| !(0..MAX_WAIT_S).contains(&(transit.departure_s - now_s)));
        if !directions.is_some_and(|directions| are_up_to_date(directions, here, waypoint)) {
            self.directions = Some(Directions::new(world.city(), here, waypoint));
            self.transit = TransitDirections::new(world, here, waypoint);
            self.can_hail_taxi =
                taxi_lanes(world.city(), &world.simulation().traffic, [here, waypoint]).is_ok();
        } else if has_missed_ride {
            self.transit = TransitDirections::new(world, here, waypoint);
        }
    }

    /// Whichever there are of the straight line, the walk, the drive and the way by transit.
    fn routes(&self) -> Vec<NamedRoute<'_>> {
        let Some(directions) = &self.directions else {
            return Vec::new();
        };
        let all = [
            ("Straight line", STRAIGHT_COLOR, Some(&directions.straight)),
            ("On foot", WALKING_COLOR, directions.walking.as_ref()),
            ("By car", DRIVING_COLOR, directions.driving.as_ref()),
            (
                "By transit",
                TRANSIT_COLOR,
                self.transit.as_ref().map(|transit| &transit.route),
            ),
        ];
        all.into_iter()
            .filter_map(|(name, color, route)| route.map(|route| NamedRoute { name, color, route }))
            .collect()
    }

    /// Draws the routes, the vehicles that the player has left or hailed, the camera's footprint,
    /// the player and the waypoint. A waypoint that is off the canvas is drawn at its edge.
    pub fn draw_on_chart(&self, canvas: &ChartCanvas, status: &ExplorerStatus) {
        for NamedRoute { color, route, .. } in self.routes() {
            let is_straight = route.points.len() == 2;
            let width_pt: f32 = if is_straight { 1.2 } else { 2.8 };
            // Segment by segment, since a mitre at a hairpin makes a spike.
            for pair in route.points.windows(2) {
                let ends = [
                    canvas.ground_to_screen(pair[0]),
                    canvas.ground_to_screen(pair[1]),
                ];
                canvas
                    .painter
                    .line_segment(ends, Stroke::new(width_pt, color));
            }
        }
        for vehicle in status
            .world
            .player()
            .iter()
            .flat_map(|player| &player.left_vehicles)
        {
            draw_pin(
                &canvas.painter,
                canvas.ground_to_screen(vehicle.position.truncate()),
                DRIVING_COLOR,
            );
        }
        if let Some(taxi) = hailed_taxi_position(status) {
            draw_pin(
                &canvas.painter,
                canvas.ground_to_screen(taxi.truncate()),
                ACCENT,
            );
        }
        canvas.draw_camera_footprint(status);
        canvas.draw_player_arrow(status);
        if let Some(waypoint) = self.waypoint {
            let centre = canvas
                .rect
                .shrink(5.0)
                .clamp(canvas.ground_to_screen(waypoint));
            draw_pin(&canvas.painter, centre, WAYPOINT_COLOR);
        }
    }

    /// Marks any waypoint in the picture, a little above the ground, and a taxi that has been hailed.
    pub fn draw_waypoint_over_city(&self, context: &Context, status: &ExplorerStatus) {
        if let Some(waypoint) = self.waypoint {
            let point = waypoint.extend(status.world.city().ground_height_m(waypoint) + 2.0);
            draw_pin_over_city(context, &status.camera, point, WAYPOINT_COLOR);
        }
        if let Some(taxi) = hailed_taxi_position(status) {
            draw_pin_over_city(context, &status.camera, taxi + Vec3::Z * 2.4, ACCENT);
        }
    }

    /// A click on the chart sets the waypoint, a right click clears it, and a double click asks to
    /// go there.
    pub fn handle_clicks(
        &mut self,
        canvas: &ChartCanvas,
        response: &Response,
        requests: &mut Vec<Request>,
    ) {
        let pointer = response.interact_pointer_pos();
        let clicked_ground = pointer.map(|pointer| canvas.screen_to_ground(pointer).as_vec2());
        if response.double_clicked() {
            requests.extend(clicked_ground.map(Request::GoToSpot));
            self.waypoint = None;
        } else if response.clicked() {
            self.waypoint = clicked_ground;
        } else if response.secondary_clicked() {
            self.waypoint = None;
        }
    }

    /// If there is a waypoint, shows each route's length and time, and buttons to go there, hail a
    /// taxi or clear it.
    pub fn show_route_table(
        &mut self,
        ui: &mut Ui,
        status: &ExplorerStatus,
        requests: &mut Vec<Request>,
    ) {
        let Some(waypoint) = self.waypoint else {
            return;
        };
        Grid::new("ways").spacing([12.0, 1.0]).show(ui, |ui| {
            for NamedRoute { name, color, route } in self.routes() {
                ui.colored_label(color, name);
                ui.label(distance_text(route.length_m));
                ui.colored_label(FAINT, duration_text(route.seconds));
                ui.end_row();
            }
        });
        for ride in self.transit.iter().flat_map(|transit| &transit.rides) {
            note_label(ui, ride);
        }
        if self.transit.is_none() {
            note_label(ui, "No line is of help from here");
        }
        ui.horizontal(|ui| {
            if ui.button("Go there").clicked() {
                requests.push(Request::GoToSpot(waypoint));
                self.waypoint = None;
            }
            let may_hail = status.rig.mode == Mode::Walk
                && status
                    .carrier()
                    .is_none_or(|carrier| carrier == Carrier::Taxi);
            if self.can_hail_taxi && may_hail && ui.button("Taxi").clicked() {
                requests.push(Request::Command(Command::HailTaxi { to: waypoint }));
            }
            if ui.button("Clear").clicked() {
                self.waypoint = None;
            }
        });
    }
}

/// Where the taxi is that is coming for the player, or waiting for them.
fn hailed_taxi_position(status: &ExplorerStatus) -> Option<Vec3> {
    let hire = status.world.simulation().journeys.hire;
    let hire = hire.filter(|hire| matches!(hire.stage, HireStage::Coming | HireStage::Waiting))?;
    Some(status.world.pose_of(hire.taxi, 0.0)?.position)
}
