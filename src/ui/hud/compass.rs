//! The heading, the name of the place, the time and the speed.

use crate::base::math::KMH_PER_MPS;
use crate::chart::Face;
use crate::sim::environment::clock::time_text;
use crate::ui::Status;
use crate::ui::common::style;
use crate::ui::common::style::{ACCENT, FAINT, INK};
use crate::ui::common::widgets::{card, distance_text, remark};
use crate::ui::map::wayfinder::WAYPOINT;
use egui::{Align2, Context, FontId, Label, Rect, RichText, Sense, Stroke, Ui, Vec2, pos2, vec2};

pub const WIDTH: f32 = 264.0;
const NARROWEST: f32 = 190.0;
/// Of the horizon, across the strip.
const DEGREES: f32 = 160.0;
const POINTS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

pub fn show(context: &Context, status: &Status, waypoint: Option<glam::Vec2>, bar: Rect) -> Rect {
    let city = status.world.city();
    let spot = status.focus.truncate();
    // Beside the bar, if need be narrower, or else under it.
    let beside = context.content_rect().right() - bar.right() - 44.0;
    let (width, drop) = if beside >= NARROWEST {
        (beside.min(WIDTH), 0.0)
    } else {
        (WIDTH, bar.height() + 8.0)
    };
    card(
        context,
        "compass",
        Align2::RIGHT_TOP,
        vec2(0.0, drop),
        |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 2.0;
            let heading = |yaw: f32| city.compass().heading_deg(yaw);
            strip(
                ui,
                heading(status.camera.pose.yaw),
                waypoint.map(|waypoint| heading((waypoint - spot).to_angle())),
            );
            let district = city
                .terrain
                .land_at(spot)
                .map(|_| city.district_at(spot).name.as_str());
            let name = city.name_at(spot);
            let rider = status
                .world
                .avatar(0.0)
                .filter(|_| status.rig.mode.travel().is_some());
            let speed = rider
                .map(|avatar| KMH_PER_MPS * avatar.velocity.length())
                .filter(|&kmh| kmh > 0.5)
                .map(|kmh| format!("{kmh:.0} km/h"));
            let height = rider
                .filter(|_| status.rig.mode == crate::camera::Mode::Heli)
                .map(|avatar| distance_text(avatar.position.z) + " up");
            let time = time_text(status.world.simulation().clock.second());
            let parts = [
                district
                    .filter(|&own| own != name && height.is_none())
                    .map(String::from),
                Some(time),
                speed,
                height,
            ];
            ui.vertical_centered(|ui| {
                ui.add(
                    Label::new(RichText::new(name).font(style::serif(Face::Roman, 16.0)))
                        .truncate(),
                );
                remark(
                    ui,
                    parts
                        .into_iter()
                        .flatten()
                        .collect::<Vec<String>>()
                        .join("  ·  "),
                );
            });
        },
    )
}

fn strip(ui: &mut Ui, heading_deg: f32, waypoint_deg: Option<f32>) {
    let (rect, _) = ui.allocate_exact_size(Vec2::new(ui.available_width(), 22.0), Sense::hover());
    // From -1 at the left edge to 1 at the right.
    let aside = |degrees: f32| {
        ((degrees - heading_deg + 180.0).rem_euclid(360.0) - 180.0) / (DEGREES / 2.0)
    };
    let painter = ui.painter();
    let x = |aside: f32| rect.center().x + aside * (rect.width() / 2.0 - 6.0);
    for step in 0..24_u8 {
        let aside = aside(15.0 * f32::from(step));
        let fade = (4.0 * (1.0 - aside.abs())).clamp(0.0, 1.0);
        if fade > 0.0 && step % 3 == 0 {
            let (size, color) = if step % 6 == 0 {
                (14.0, if step == 0 { ACCENT } else { INK })
            } else {
                (11.0, FAINT)
            };
            painter.text(
                pos2(x(aside), rect.top() + 12.0),
                Align2::CENTER_CENTER,
                POINTS[usize::from(step / 3)],
                FontId::proportional(size),
                color.gamma_multiply(fade),
            );
        } else if fade > 0.0 {
            painter.vline(
                x(aside),
                rect.top() + 9.0..=rect.top() + 15.0,
                Stroke::new(1.0_f32, FAINT.gamma_multiply(0.7 * fade)),
            );
        }
    }
    let needle = [vec2(-4.0, -5.0), vec2(4.0, -5.0), vec2(0.0, 1.0)]
        .map(|offset| rect.center_top() + offset);
    painter.add(egui::Shape::convex_polygon(
        needle.into(),
        ACCENT,
        Stroke::NONE,
    ));
    if let Some(degrees) = waypoint_deg {
        painter.circle_filled(
            pos2(x(aside(degrees).clamp(-1.0, 1.0)), rect.top() + 1.0),
            3.5,
            WAYPOINT,
        );
    }
}
