//! The card at the top right: the heading, the name of the place, the time and the speed.

use crate::base::math::KMH_PER_MPS;
use crate::camera::Mode;
use crate::chart::ChartFont;
use crate::sim::environment::clock::time_text;
use crate::ui::ExplorerStatus;
use crate::ui::common::style::{ACCENT, FAINT, TEXT, serif_font};
use crate::ui::common::widgets::{CARD_GAP_PT, distance_text, note_label, show_card};
use crate::ui::map::markers::WAYPOINT_COLOR;
use crate::ui::status::GuiFrame;
use egui::{Align2, FontId, Label, Painter, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2};
use glam::Vec2;

pub const WIDTH_PT: f32 = 264.0;
const MIN_WIDTH_PT: f32 = 190.0;
const STRIP_HEIGHT_PT: f32 = 22.0;
/// How much of the horizon the strip shows.
const STRIP_SPAN_DEG: f32 = 160.0;
const TICK_SPACING_DEG: f32 = 15.0;
const TICK_COUNT: u8 = 24;
const COMPASS_POINTS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const TICKS_PER_COMPASS_POINT: u8 = 3;

/// Shows the card beside the `bar`, if need be narrower, or else under it. Returns where it is.
pub fn show(frame: &GuiFrame, waypoint: Option<Vec2>, bar: Rect) -> Rect {
    let status = frame.status;
    let city = status.world.city();
    let here = status.focus.truncate();
    let heading_deg = city.compass().heading_deg_from_yaw(status.camera.pose.yaw);
    let waypoint_deg = waypoint.map(|waypoint| {
        city.compass()
            .heading_deg_from_yaw((waypoint - here).to_angle())
    });
    let place_name = city.location_name_at(here);
    let details = details_text(status, place_name);

    let room_beside_bar_pt = frame.screen().right() - bar.right() - 44.0;
    let (width_pt, drop_pt) = if room_beside_bar_pt >= MIN_WIDTH_PT {
        (room_beside_bar_pt.min(WIDTH_PT), 0.0)
    } else {
        (WIDTH_PT, bar.height() + CARD_GAP_PT)
    };
    show_card(
        frame.context,
        "compass",
        Align2::RIGHT_TOP,
        vec2(0.0, drop_pt),
        |ui| {
            ui.set_width(width_pt);
            ui.spacing_mut().item_spacing.y = 2.0;
            show_heading_strip(ui, heading_deg, waypoint_deg);
            ui.vertical_centered(|ui| {
                let name = RichText::new(place_name).font(serif_font(ChartFont::Roman, 16.0));
                ui.add(Label::new(name).truncate());
                note_label(ui, details);
            });
        },
    )
}

/// The line under the place's name: the district, the time, and the player's speed and altitude.
/// The district is left out in the helicopter, or if the place's name is the district's.
fn details_text(status: &ExplorerStatus, place_name: &str) -> String {
    const MIN_SHOWN_KMH: f32 = 0.5;
    let city = status.world.city();
    let here = status.focus.truncate();
    let mode = status.rig.mode;
    let player = status
        .world
        .current_avatar()
        .filter(|_| mode.travel().is_some());
    let is_flying = player.is_some() && mode == Mode::Heli;

    let mut parts = Vec::new();
    if !is_flying && city.terrain.land_at(here).is_some() {
        let district = &city.district_at(here).name;
        if district != place_name {
            parts.push(district.clone());
        }
    }
    parts.push(time_text(status.world.simulation().clock.second_of_day()));
    if let Some(player) = player {
        let speed_kmh = KMH_PER_MPS * player.velocity.length();
        if speed_kmh > MIN_SHOWN_KMH {
            parts.push(format!("{speed_kmh:.0}\u{a0}km/h"));
        }
        if is_flying {
            parts.push(distance_text(player.position.z) + " up");
        }
    }
    parts.join("  ·  ")
}

/// A band of the horizon that slides under a needle, with a dot towards any waypoint.
fn show_heading_strip(ui: &mut Ui, heading_deg: f32, waypoint_deg: Option<f32>) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), STRIP_HEIGHT_PT), Sense::hover());
    let strip = HeadingStrip {
        painter: ui.painter(),
        rect,
        heading_deg,
    };
    for tick in 0..TICK_COUNT {
        strip.draw_tick(tick);
    }
    strip.draw_needle();
    if let Some(bearing_deg) = waypoint_deg {
        strip.draw_waypoint(bearing_deg);
    }
}

struct HeadingStrip<'a> {
    painter: &'a Painter,
    rect: Rect,
    /// The bearing in the strip's middle.
    heading_deg: f32,
}

impl HeadingStrip<'_> {
    /// Where a bearing is, from -1 at the strip's left end to 1 at its right, or beyond them.
    fn offset_of(&self, bearing_deg: f32) -> f32 {
        let to_right_deg = (bearing_deg - self.heading_deg + 180.0).rem_euclid(360.0) - 180.0;
        to_right_deg / (STRIP_SPAN_DEG / 2.0)
    }

    /// The x on the screen of an offset from -1 to 1.
    fn screen_x(&self, offset: f32) -> f32 {
        self.rect.center().x + offset * (self.rect.width() / 2.0 - 6.0)
    }

    /// Draws one tick, counted from north, as a compass point's letters or else as a short line.
    /// It fades towards the strip's ends.
    fn draw_tick(&self, tick: u8) {
        let offset = self.offset_of(TICK_SPACING_DEG * f32::from(tick));
        let opacity = (4.0 * (1.0 - offset.abs())).clamp(0.0, 1.0);
        if opacity == 0.0 {
            return;
        }
        let x = self.screen_x(offset);
        let top = self.rect.top();
        if !tick.is_multiple_of(TICKS_PER_COMPASS_POINT) {
            let stroke = Stroke::new(1.0_f32, FAINT.gamma_multiply(0.7 * opacity));
            self.painter.vline(x, top + 9.0..=top + 15.0, stroke);
            return;
        }
        let point = usize::from(tick / TICKS_PER_COMPASS_POINT);
        let is_north = point == 0;
        let is_cardinal = point.is_multiple_of(2);
        let (size_pt, color) = if is_north {
            (14.0, ACCENT)
        } else if is_cardinal {
            (14.0, TEXT)
        } else {
            (11.0, FAINT)
        };
        self.painter.text(
            pos2(x, top + 12.0),
            Align2::CENTER_CENTER,
            COMPASS_POINTS[point],
            FontId::proportional(size_pt),
            color.gamma_multiply(opacity),
        );
    }

    /// A triangle that points down at the strip's middle.
    fn draw_needle(&self) {
        let offsets = [vec2(-4.0, -5.0), vec2(4.0, -5.0), vec2(0.0, 1.0)];
        let triangle = offsets.map(|offset| self.rect.center_top() + offset);
        self.painter
            .add(Shape::convex_polygon(triangle.into(), ACCENT, Stroke::NONE));
    }

    /// A dot at the waypoint's bearing, or at the nearer end if that is off the strip.
    fn draw_waypoint(&self, bearing_deg: f32) {
        let x = self.screen_x(self.offset_of(bearing_deg).clamp(-1.0, 1.0));
        self.painter
            .circle_filled(pos2(x, self.rect.top() + 1.0), 3.5, WAYPOINT_COLOR);
    }
}
