//! Closed roads, marked in red on the chart and over the picture of the city. From above, their
//! barriers are too small to see, and towers stand in the way.

use super::canvas::ChartCanvas;
use super::markers::{fill_quad, project_to_screen};
use crate::camera::{Camera, Mode};
use crate::chart::CLOSED_ROAD;
use crate::city::{Road, Span};
use crate::ui::ExplorerStatus;
use crate::world::World;
use egui::{Color32, Context, LayerId, Painter, Pos2, Rect, Stroke, vec2};

const CLOSURE_COLOR: Color32 = Color32::from_rgb(CLOSED_ROAD[0], CLOSED_ROAD[1], CLOSED_ROAD[2]);
/// From lower than this over a road, its barriers speak for themselves.
const MIN_VIEW_HEIGHT_M: f32 = 30.0;
/// A road is marked in segments of about this length, so that the mark follows a bridge's deck.
const SEGMENT_LENGTH_M: f32 = 25.0;

fn closed_roads(world: &World) -> impl Iterator<Item = &Road> {
    let ids = world.simulation().closures.roads.keys();
    ids.map(|&id| &world.city().streets.roads[id])
}

/// Draws each closed road on the chart as a red line, under a no-entry sign.
pub fn draw_on_chart(canvas: &ChartCanvas, world: &World) {
    for road in closed_roads(world) {
        let at_share =
            |share: f32| canvas.ground_to_screen(road.point_at(share * road.length_m, 0.0));
        let ends = [at_share(0.0), at_share(1.0)];
        canvas
            .painter
            .line_segment(ends, Stroke::new(3.0_f32, CLOSURE_COLOR));
        draw_no_entry_sign(&canvas.painter, at_share(0.5), 6.0);
    }
}

/// Marks in the picture each closed road that is seen from high enough.
pub fn draw_over_city(context: &Context, status: &ExplorerStatus) {
    for road in closed_roads(status.world) {
        let view_height_m = status.camera.pose.position.z - road.level_at(road.length_m / 2.0);
        if status.rig.mode == Mode::Iso || view_height_m > MIN_VIEW_HEIGHT_M {
            draw_road_over_city(context, &status.camera, road);
        }
    }
}

/// Shades a road's surface in the picture, with lines along its kerbs and a sign in its middle.
fn draw_road_over_city(context: &Context, camera: &Camera, road: &Road) {
    let screen = context.content_rect();
    let painter = context.layer_painter(LayerId::background());
    let Span { start_m, end_m } = road.span_m(0.0);
    let segment_count = ((end_m - start_m) / SEGMENT_LENGTH_M).ceil().max(1.0);
    // Both kerbs on the screen, at the start of a segment.
    let kerbs_at = |segment: u32| {
        let along_m = start_m + (end_m - start_m) * segment as f32 / segment_count;
        let kerb = |side: f32| {
            let point = road.surface_at(along_m, side * road.half_width_m());
            project_to_screen(camera, screen, point)
        };
        kerb(-1.0).zip(kerb(1.0))
    };
    let kerb_stroke = Stroke::new(1.5_f32, CLOSURE_COLOR);
    for segment in 0..segment_count as u32 {
        if let Some((start, start_opposite)) = kerbs_at(segment)
            && let Some((end, end_opposite)) = kerbs_at(segment + 1)
        {
            let corners = [start, end, end_opposite, start_opposite];
            fill_quad(&painter, corners, CLOSURE_COLOR.gamma_multiply(0.45));
            painter.line_segment([start, end], kerb_stroke);
            painter.line_segment([end_opposite, start_opposite], kerb_stroke);
        }
    }
    let middle = road.surface_at(road.length_m / 2.0, 0.0);
    if let Some(centre) = project_to_screen(camera, screen, middle) {
        draw_no_entry_sign(&painter, centre, 9.0);
    }
}

/// A red disc with a white rim and a white bar.
fn draw_no_entry_sign(painter: &Painter, centre: Pos2, radius_pt: f32) {
    let rim = Stroke::new(radius_pt / 6.0, Color32::WHITE);
    let bar = Rect::from_center_size(centre, vec2(1.2, 0.34) * radius_pt);
    painter.circle(centre, radius_pt, CLOSURE_COLOR, rim);
    painter.rect_filled(bar, 0, Color32::WHITE);
}
