//! Small shapes that are drawn both on the chart and over the picture of the city.

use crate::camera::Camera;
use egui::{Color32, Context, LayerId, Mesh, Painter, Pos2, Rect, Stroke, vec2};
use glam::Vec3;

pub const WAYPOINT_COLOR: Color32 = Color32::from_rgb(232, 72, 72);

/// Where the screen shows a point of the city, or None if that is behind the camera.
pub fn project_to_screen(camera: &Camera, screen: Rect, point: Vec3) -> Option<Pos2> {
    let ndc = camera.project_to_ndc(point, screen.aspect_ratio())?;
    Some(screen.center() + vec2(ndc.x, -ndc.y) * screen.size() / 2.0)
}

/// A dot with a white rim.
pub fn draw_pin(painter: &Painter, centre: Pos2, color: Color32) {
    painter.circle(centre, 5.0, color, Stroke::new(1.5_f32, Color32::WHITE));
}

/// Marks a point of the city in the picture, behind the cards.
pub fn draw_pin_over_city(context: &Context, camera: &Camera, point: Vec3, color: Color32) {
    if let Some(centre) = project_to_screen(camera, context.content_rect(), point) {
        draw_pin(&context.layer_painter(LayerId::background()), centre, color);
    }
}

/// Fills a quadrilateral as two triangles, without antialiasing.
pub fn fill_quad(painter: &Painter, corners: [Pos2; 4], color: Color32) {
    let mut mesh = Mesh::default();
    for corner in corners {
        mesh.colored_vertex(corner, color);
    }
    mesh.indices = vec![0, 1, 2, 0, 2, 3];
    painter.add(mesh);
}
