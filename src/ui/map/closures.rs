//! Closed roads as they are marked from above, where their barriers are too small to see and towers stand in the way.

use crate::camera::Mode;
use crate::chart;
use crate::city::Road;
use crate::ui::Status;
use egui::{Color32, Context, LayerId, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::Vec3;

pub const CLOSED: Color32 = Color32::from_rgb(chart::CLOSED[0], chart::CLOSED[1], chart::CLOSED[2]);
/// From lower than this over a road, its barriers speak for themselves.
const LOWEST_VIEW_M: f32 = 30.0;
/// A road is marked in lengths of about this, so that the mark follows a bridge's deck.
const PIECE_M: f32 = 25.0;

pub fn no_entry_sign(painter: &Painter, centre: Pos2, radius: f32) {
    painter.circle(
        centre,
        radius,
        CLOSED,
        Stroke::new(radius / 6.0, Color32::WHITE),
    );
    painter.rect_filled(
        Rect::from_center_size(centre, vec2(1.2, 0.34) * radius),
        0,
        Color32::WHITE,
    );
}

pub fn mark_from_above(context: &Context, status: &Status) {
    let roads = &status.world.city().streets.roads;
    for road in status
        .world
        .simulation()
        .closures
        .roads
        .keys()
        .map(|&road| &roads[road])
    {
        let height_m = status.camera.pose.position.z - road.level(road.length_m / 2.0);
        if status.rig.mode == Mode::Iso || height_m > LOWEST_VIEW_M {
            mark(context, status, road);
        }
    }
}

fn mark(context: &Context, status: &Status, road: &Road) {
    let screen = context.content_rect();
    let painter = context.layer_painter(LayerId::background());
    let on_screen = |point: Vec3| {
        let spot = status.camera.spot(point, screen.aspect_ratio())?;
        Some(screen.center() + vec2(spot.x, -spot.y) * screen.size() / 2.0)
    };
    let [from_m, to_m] = road.span(0.0);
    let pieces = ((to_m - from_m) / PIECE_M).ceil().max(1.0);
    let kerb = |piece: u32, side: f32| {
        on_screen(road.surface(
            from_m + (to_m - from_m) * piece as f32 / pieces,
            side * road.class.half_width_m(),
        ))
    };
    for piece in 0..pieces as u32 {
        let corners = [
            kerb(piece, -1.0),
            kerb(piece + 1, -1.0),
            kerb(piece + 1, 1.0),
            kerb(piece, 1.0),
        ];
        let [Some(a), Some(b), Some(c), Some(d)] = corners else {
            continue;
        };
        let mut fill = egui::Mesh::default();
        [a, b, c, d]
            .into_iter()
            .for_each(|corner| fill.colored_vertex(corner, CLOSED.gamma_multiply(0.45)));
        fill.indices = vec![0, 1, 2, 0, 2, 3];
        painter.add(fill);
        painter.extend(
            [[a, b], [c, d]].map(|edge| Shape::line_segment(edge, Stroke::new(1.5_f32, CLOSED))),
        );
    }
    if let Some(middle) = on_screen(road.surface(road.length_m / 2.0, 0.0)) {
        no_entry_sign(&painter, middle, 9.0);
    }
}
