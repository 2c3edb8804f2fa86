//! A rectangle of the screen that shows the chart, and what is drawn on it over the tiles.

use super::markers::fill_quad;
use crate::chart::{
    ChartFont, ChartViewport, DOT_RADIUS_PT, Label, PAPER, Tints, scale_bar_length_m, whereabouts,
};
use crate::city::City;
use crate::ui::ExplorerStatus;
use crate::ui::common::style::{CHART_INK, serif_font, to_color32};
use crate::ui::common::widgets::distance_text;
use egui::emath::Rot2;
use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextFormat, vec2};
use glam::{DVec2, Vec2};

const PLAYER_COLOR: Color32 = Color32::from_rgb(214, 120, 20);
/// A label's halo is its text in the paper's colour, at each of these offsets.
const HALO_OFFSETS_PT: [egui::Vec2; 8] = [
    vec2(1.0, 1.0),
    vec2(1.0, -1.0),
    vec2(-1.0, 1.0),
    vec2(-1.0, -1.0),
    vec2(1.5, 0.0),
    vec2(-1.5, 0.0),
    vec2(0.0, 1.5),
    vec2(0.0, -1.5),
];

/// A viewport of the chart at a place on the screen.
pub struct ChartCanvas {
    /// It clips to `rect`.
    pub painter: Painter,
    pub rect: Rect,
    pub viewport: ChartViewport,
}

impl ChartCanvas {
    /// A canvas over `rect` with the ground `centre` in its middle, at `scale` points per metre.
    pub fn new(painter: &Painter, rect: Rect, centre: DVec2, scale: f32) -> Self {
        let size = Vec2::new(rect.width(), rect.height());
        Self {
            painter: painter.with_clip_rect(rect),
            rect,
            viewport: ChartViewport {
                centre,
                size,
                scale,
            },
        }
    }

    pub fn viewport_to_screen(&self, point: Vec2) -> Pos2 {
        self.rect.min + vec2(point.x, point.y)
    }

    pub fn ground_to_screen(&self, ground: Vec2) -> Pos2 {
        self.viewport_to_screen(self.viewport.project(ground))
    }

    pub fn screen_to_ground(&self, position: Pos2) -> DVec2 {
        let point = position - self.rect.min;
        self.viewport.unproject(Vec2::new(point.x, point.y))
    }

    /// Shades and outlines the ground that the camera sees. The higher the camera, the further
    /// that reaches towards the horizon.
    pub fn draw_camera_footprint(&self, status: &ExplorerStatus) {
        const PICTURE_CORNERS_NDC: [[f32; 2]; 4] =
            [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        let camera = &status.camera;
        let aspect = self.painter.ctx().content_rect().aspect_ratio();
        let ground_z = status.world.city().ground_height_m(status.focus.truncate());
        let max_distance_m = 160.0 + 5.0 * (camera.pose.position.z - ground_z).max(0.0);
        let corners = PICTURE_CORNERS_NDC.map(|ndc| {
            let on_ground =
                camera.unproject_to_height(ndc.into(), aspect, ground_z, max_distance_m);
            self.ground_to_screen(on_ground.truncate())
        });
        fill_quad(&self.painter, corners, PLAYER_COLOR.gamma_multiply(0.18));
        for side in 0..4 {
            let ends = [corners[side], corners[(side + 1) % 4]];
            self.painter
                .line_segment(ends, Stroke::new(1.0_f32, PLAYER_COLOR));
        }
    }

    /// Draws a disc at the focus, with an arrow that points the way the camera looks.
    pub fn draw_player_arrow(&self, status: &ExplorerStatus) {
        let centre = self.ground_to_screen(status.focus.truncate());
        let rotation = Rot2::from_angle(-status.camera.pose.yaw);
        let pointing_right = [vec2(6.5, 0.0), vec2(-4.0, 4.0), vec2(-4.0, -4.0)];
        let arrow = pointing_right.map(|offset| centre + rotation * offset);
        self.painter.circle(
            centre,
            8.0,
            Color32::WHITE,
            Stroke::new(1.0_f32, PLAYER_COLOR),
        );
        self.painter.add(Shape::convex_polygon(
            arrow.into(),
            PLAYER_COLOR,
            Stroke::NONE,
        ));
    }

    /// Draws a label's halo, its text and its dot.
    pub fn draw_label(&self, label: &Label) {
        let style = &label.style;
        let ink = to_color32(style.color);
        let paper = to_color32(PAPER);
        let size_to_half_point = (2.0 * style.size).round() / 2.0;
        let format = TextFormat {
            extra_letter_spacing: style.tracking,
            ..TextFormat::simple(
                serif_font(style.font, size_to_half_point),
                Color32::PLACEHOLDER,
            )
        };
        let galley = self
            .painter
            .layout_job(LayoutJob::single_section(label.text.clone(), format));
        let to_centre = Rot2::from_angle(label.angle_rad) * galley.size() / 2.0;
        let top_left = self.viewport_to_screen(label.centre) - to_centre;
        let draw_text = |offset: egui::Vec2, color: Color32| {
            let text = TextShape::new(top_left + offset, galley.clone(), color);
            self.painter.add(text.with_angle(label.angle_rad));
        };

        if style.halo > 0.0 {
            for offset in HALO_OFFSETS_PT {
                draw_text(offset, paper.gamma_multiply(0.7));
            }
        }
        draw_text(egui::Vec2::ZERO, ink);
        if let Some(dot) = label.dot {
            let centre = self.viewport_to_screen(dot);
            self.painter
                .circle(centre, DOT_RADIUS_PT, ink, Stroke::new(1.2_f32, paper));
        }
    }

    /// Draws the roads in an overlay's colours. Traffic changes too often to be drawn into tiles.
    pub fn draw_road_tints(&self, city: &City, tints: &Tints) {
        const MIN_WIDTH_PT: f32 = 1.6;
        let area = self.viewport.ground_area(0.0);
        let tinted = tints
            .roads
            .iter()
            .enumerate()
            .filter_map(|(index, &tint)| Some((city.streets.roads.get(index)?, tint)));
        for (road, tint) in tinted {
            let may_be_in_view = area.distance_outside(road.midpoint()) < road.length_m;
            if may_be_in_view {
                let width_pt = (1.6 * road.half_width_m() * self.viewport.scale).max(MIN_WIDTH_PT);
                let points = road.line.points().map(|point| self.ground_to_screen(point));
                self.painter
                    .line(points.collect(), Stroke::new(width_pt, to_color32(tint)));
            }
        }
    }

    /// Draws an "N" with an arrowhead, `inset_pt` from the top right corner. The avenues run up
    /// the page, so north needs pointing out.
    pub fn draw_north_arrow(&self, city: &City, inset_pt: f32) {
        let centre = self.rect.right_top() + vec2(-inset_pt, inset_pt);
        let north_on_ground = city.compass().to_grid(Vec2::Y);
        let north = vec2(north_on_ground.x, -north_on_ground.y);
        let tip = north * 15.0;
        let base = north * 7.5;
        let half_base = north.rot90() * 4.0;
        let arrowhead = [tip, base + half_base, base - half_base].map(|offset| centre + offset);
        let font = serif_font(ChartFont::Roman, 11.0);

        self.painter.circle_filled(centre, 8.5, Color32::WHITE);
        self.painter.add(Shape::convex_polygon(
            arrowhead.into(),
            CHART_INK,
            Stroke::NONE,
        ));
        self.painter
            .text(centre, Align2::CENTER_CENTER, "N", font, CHART_INK);
    }

    /// Draws a half-filled bar of a round length on a patch of paper, `rise_pt` above the bottom.
    /// With the city out of view, it also says where the middle of the chart lies.
    pub fn draw_scale_bar(&self, city: &City, rise_pt: f32) {
        const MAX_LENGTH_PT: f32 = 160.0;
        let length_m = scale_bar_length_m(MAX_LENGTH_PT / self.viewport.scale);
        let centre = self.rect.center_bottom() - vec2(0.0, rise_pt + 24.0);
        let bar = Rect::from_center_size(centre, vec2(length_m * self.viewport.scale, 5.0));
        let left_half = bar.with_max_x(bar.center().x);
        let backing = bar.expand2(vec2(10.0, 14.0)).translate(vec2(0.0, -8.0));
        let caption = if length_m < 1000.0 {
            distance_text(length_m)
        } else {
            format!("{} km", length_m / 1000.0)
        };
        let font = serif_font(ChartFont::Roman, 12.0);

        let painter = &self.painter;
        if !self
            .viewport
            .ground_area(0.0)
            .touches(&city.terrain.built_bounds)
        {
            let text = format!("{} of the city", whereabouts(city, self.viewport.centre));
            let galley =
                painter.layout_no_wrap(text, serif_font(ChartFont::Italic, 12.0), CHART_INK);
            let line = Align2::CENTER_BOTTOM
                .anchor_size(backing.center_top() + vec2(0.0, 2.0), galley.size());
            painter.rect_filled(
                backing.union(line.expand2(vec2(10.0, 5.0))),
                6,
                to_color32(PAPER),
            );
            painter.galley(line.min, galley, CHART_INK);
        } else {
            painter.rect_filled(backing, 6, to_color32(PAPER));
        }
        painter.rect_stroke(bar, 0, Stroke::new(1.0_f32, CHART_INK), StrokeKind::Middle);
        painter.rect_filled(left_half, 0, CHART_INK);
        painter.text(
            bar.center_top(),
            Align2::CENTER_BOTTOM,
            caption,
            font,
            CHART_INK,
        );
    }
}
