//! The waypoint with the ways to it, and the minimap.

use super::chart_view::{ChartView, Sheet};
use crate::camera::Mode;
use crate::chart::{Directions, Face, Route};
use crate::sim::environment::clock::duration_text;
use crate::ui::common::style;
use crate::ui::common::style::{CHART_INK, FAINT};
use crate::ui::common::widgets::{card, distance_text};
use crate::ui::{Request, Status};
use egui::{
    Align2, Button, Color32, Context, Grid, Rect, Response, Sense, Shape, Stroke, Ui, vec2,
};
use glam::Vec2;

pub const WAYPOINT: Color32 = Color32::from_rgb(232, 72, 72);
const WAYS: [(&str, Color32); 3] = [
    ("Straight line", Color32::from_rgb(150, 150, 158)),
    ("On foot", Color32::from_rgb(40, 168, 104)),
    ("By car", Color32::from_rgb(64, 132, 236)),
];
/// The ways are found again after this much travel, or this share of what is left if that is more.
const REROUTE_M: f32 = 12.0;
const REROUTE_SHARE: f32 = 0.03;
const MINIMAP: egui::Vec2 = vec2(200.0, 168.0);

#[derive(Default)]
pub struct Wayfinder {
    pub waypoint: Option<Vec2>,
    pub directions: Option<Directions>,
}

fn aspect(context: &Context) -> f32 {
    context.content_rect().aspect_ratio()
}

impl Wayfinder {
    pub fn follow(&mut self, status: &Status) {
        let here = status.focus.truncate();
        self.directions.take_if(|Directions { straight, .. }| {
            Some(straight.points[1]) != self.waypoint
                || straight.points[0].distance(here)
                    > REROUTE_M.max(REROUTE_SHARE * straight.length_m)
        });
        if self.directions.is_none() {
            self.directions = self
                .waypoint
                .map(|waypoint| Directions::new(status.world.city(), here, waypoint));
        }
    }

    fn ways(&self) -> impl Iterator<Item = ((&'static str, Color32), &Route)> {
        let routes = self.directions.iter().flat_map(|own| {
            [
                Some(&own.straight),
                own.walking.as_ref(),
                own.driving.as_ref(),
            ]
        });
        WAYS.into_iter()
            .zip(routes)
            .filter_map(|(way, route)| Some((way, route?)))
    }

    /// Marks the ways and the view on a sheet.
    pub fn mark(&self, sheet: &Sheet, status: &Status) {
        for ((_, color), route) in self.ways() {
            // Piece by piece, since a mitre at a hairpin makes a spike.
            let pieces = route
                .points
                .windows(2)
                .map(|pair| [sheet.screen(pair[0]), sheet.screen(pair[1])]);
            let width: f32 = if route.points.len() == 2 { 1.2 } else { 2.8 };
            sheet
                .painter
                .extend(pieces.map(|ends| Shape::line_segment(ends, Stroke::new(width, color))));
        }
        sheet.mark_view(status, aspect(sheet.painter.ctx()));
        if let Some(waypoint) = self.waypoint {
            pin(
                &sheet.painter,
                sheet.rect.shrink(5.0).clamp(sheet.screen(waypoint)),
                WAYPOINT,
            );
        }
    }

    pub fn take_clicks(&mut self, sheet: &Sheet, response: &Response, requests: &mut Vec<Request>) {
        let spot = response
            .interact_pointer_pos()
            .map(|pointer| sheet.ground(pointer));
        if response.double_clicked() {
            requests.extend(spot.map(Request::GoToSpot));
            self.waypoint = None;
        } else if response.clicked() || response.secondary_clicked() {
            self.waypoint = spot.filter(|_| response.clicked());
        }
    }

    /// Distances and times, if there is a waypoint.
    pub fn table(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let Some(waypoint) = self.waypoint else {
            return;
        };
        Grid::new("ways").spacing([12.0, 1.0]).show(ui, |ui| {
            for ((name, color), route) in self.ways() {
                ui.colored_label(color, name);
                ui.label(distance_text(route.length_m));
                ui.colored_label(FAINT, duration_text(route.seconds));
                ui.end_row();
            }
        });
        ui.horizontal(|ui| {
            let [goes, clears] =
                ["Go there", "Clear"].map(|name| ui.add(Button::new(name)).clicked());
            requests.extend(goes.then_some(Request::GoToSpot(waypoint)));
            self.waypoint.take_if(|_| goes || clears);
        });
    }

    /// Returns where the minimap is, if there is room for it.
    pub fn show(
        &mut self,
        context: &Context,
        status: &Status,
        chart: &mut ChartView,
        dock: Rect,
        requests: &mut Vec<Request>,
    ) -> Option<Rect> {
        let screen = context.content_rect();
        if let Some(spot) = self.waypoint {
            pin_in_view(
                context,
                status,
                spot.extend(status.world.city().ground_height(spot) + 2.0),
                WAYPOINT,
            );
        }
        if status.is_on_phone(context)
            || screen.width() - dock.right() < MINIMAP.x + 40.0
            || screen.height() < 400.0
        {
            return None;
        }
        Some(card(
            context,
            "minimap",
            Align2::RIGHT_BOTTOM,
            egui::Vec2::ZERO,
            |ui| {
                ui.set_width(MINIMAP.x);
                self.table(ui, requests);
                let width_m = match status.rig.mode {
                    Mode::Walk => 400.0,
                    Mode::Drive | Mode::Bike => 800.0,
                    Mode::Heli => 1600.0,
                    Mode::Orbit => 3.0 * status.rig.distance_m,
                    Mode::Iso => 2.5 * status.rig.span_m,
                };
                let (rect, response) = ui.allocate_exact_size(MINIMAP, Sense::CLICK);
                let sheet = Sheet::new(
                    ui.painter(),
                    rect,
                    status.focus.truncate(),
                    MINIMAP.x / width_m.clamp(400.0, 20_000.0),
                );
                chart.paint(&sheet, status);
                self.mark(&sheet, status);
                self.take_clicks(&sheet, &response, requests);
                north(&sheet, status, rect.right_top() + vec2(-17.0, 17.0));
            },
        ))
    }
}

/// Marks a point of the city in the picture.
pub fn pin_in_view(context: &Context, status: &Status, point: glam::Vec3, color: Color32) {
    if let Some(spot) = status.camera.spot(point, aspect(context)) {
        let screen = context.content_rect();
        let painter = context.layer_painter(egui::LayerId::background());
        pin(
            &painter,
            screen.center() + vec2(spot.x, -spot.y) * screen.size() / 2.0,
            color,
        );
    }
}

fn pin(painter: &egui::Painter, spot: egui::Pos2, color: Color32) {
    painter.circle(spot, 5.0, color, Stroke::new(1.5_f32, Color32::WHITE));
}

/// The avenues run up the page, so north needs pointing out.
pub fn north(sheet: &Sheet, status: &Status, middle: egui::Pos2) {
    let way = status.world.city().compass().grid(Vec2::Y);
    let way = vec2(way.x, -way.y);
    sheet.painter.circle_filled(middle, 8.5, Color32::WHITE);
    sheet.painter.add(Shape::convex_polygon(
        [
            way * 15.0,
            way * 7.5 + way.rot90() * 4.0,
            way * 7.5 - way.rot90() * 4.0,
        ]
        .map(|offset| middle + offset)
        .into(),
        CHART_INK,
        Stroke::NONE,
    ));
    sheet.painter.text(
        middle,
        Align2::CENTER_CENTER,
        "N",
        style::serif(Face::Roman, 11.0),
        CHART_INK,
    );
}
