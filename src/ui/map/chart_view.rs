//! The chart on the screen: its tiles as textures, its lettering, and the view's footprint.

use super::closures::{CLOSED, no_entry_sign};
use crate::chart::{Label, Layer, Names, PAPER, Survey, Tiles, Tints, Window};
use crate::ui::Status;
use crate::ui::common::style;
use crate::ui::common::style::color;
use crate::world::World;
use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, Shape, Stroke, TextFormat, TextureHandle,
    TextureOptions, emath::Rot2, pos2, vec2,
};
use glam::Vec2;
use std::sync::Arc;
use tiny_skia::Pixmap;

const YOU: Color32 = Color32::from_rgb(214, 120, 20);
/// A name's halo is the name in the paper's colour, at each of these offsets in points.
const HALO: [[f32; 2]; 8] = [
    [1.0, 1.0],
    [1.0, -1.0],
    [-1.0, 1.0],
    [-1.0, -1.0],
    [1.5, 0.0],
    [-1.5, 0.0],
    [0.0, 1.5],
    [0.0, -1.5],
];

/// The pixels to a point, and the overlay, that tiles were made for.
type TileVariant = (f32, Option<Arc<Tints>>);

pub struct ChartView {
    survey: Arc<Survey>,
    tiles: Option<(TileVariant, Tiles<TextureHandle>)>,
    names: Option<Names>,
    /// Kept while the window stays as it is.
    labels: Option<(Window, Vec<Label>)>,
}

/// A window of the chart at a place on the screen.
pub struct Sheet {
    pub painter: Painter,
    pub rect: Rect,
    pub window: Window,
}

pub fn texture(context: &Context, picture: &Pixmap) -> TextureHandle {
    let image = ColorImage::from_rgba_premultiplied(
        [picture.width() as usize, picture.height() as usize],
        picture.data(),
    );
    context.load_texture("chart", image, TextureOptions::LINEAR)
}

impl Sheet {
    pub fn new(painter: &Painter, rect: Rect, centre: Vec2, scale: f32) -> Self {
        Self {
            painter: painter.with_clip_rect(rect),
            rect,
            window: Window {
                centre,
                size: Vec2::new(rect.width(), rect.height()),
                scale,
            },
        }
    }

    fn place(&self, point: Vec2) -> Pos2 {
        self.rect.min + vec2(point.x, point.y)
    }

    pub fn screen(&self, ground: Vec2) -> Pos2 {
        self.place(self.window.point(ground))
    }

    pub fn ground(&self, screen: Pos2) -> Vec2 {
        self.window.ground(Vec2::new(
            screen.x - self.rect.min.x,
            screen.y - self.rect.min.y,
        ))
    }

    /// The ground that the camera sees, and an arrow for the player.
    pub fn mark_view(&self, status: &Status, aspect: f32) {
        let camera = &status.camera;
        let level = status.world.city().ground_height(status.focus.truncate());
        let furthest_m = 160.0 + 5.0 * (camera.pose.position.z - level).max(0.0);
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|spot| {
            self.screen(
                camera
                    .level_point(spot.into(), aspect, level, furthest_m)
                    .truncate(),
            )
        });
        let mut fill = egui::Mesh::default();
        corners
            .iter()
            .for_each(|&corner| fill.colored_vertex(corner, YOU.gamma_multiply(0.18)));
        fill.indices = vec![0, 1, 2, 0, 2, 3];
        self.painter.add(fill);
        for side in 0..4 {
            self.painter.line_segment(
                [corners[side], corners[(side + 1) % 4]],
                Stroke::new(1.0_f32, YOU),
            );
        }
        let middle = self.screen(status.focus.truncate());
        let turn = Rot2::from_angle(-camera.pose.yaw);
        self.painter
            .circle(middle, 8.0, Color32::WHITE, Stroke::new(1.0_f32, YOU));
        self.painter.add(Shape::convex_polygon(
            [vec2(6.5, 0.0), vec2(-4.0, 4.0), vec2(-4.0, -4.0)]
                .map(|corner| middle + turn * corner)
                .into(),
            YOU,
            Stroke::NONE,
        ));
    }

    fn letter(&self, label: &Label) {
        let format = TextFormat {
            extra_letter_spacing: label.style.tracking,
            ..TextFormat::simple(
                style::serif(label.style.face, (2.0 * label.style.size).round() / 2.0),
                Color32::PLACEHOLDER,
            )
        };
        let galley = self
            .painter
            .layout_job(LayoutJob::single_section(label.text.clone(), format));
        let corner = self.place(label.centre) - Rot2::from_angle(label.angle) * galley.size() / 2.0;
        let print = |offset: egui::Vec2, ink: Color32| {
            self.painter
                .add(TextShape::new(corner + offset, galley.clone(), ink).with_angle(label.angle));
        };
        if label.style.halo > 0.0 {
            for offset in HALO {
                print(offset.into(), color(PAPER).gamma_multiply(0.7));
            }
        }
        print(egui::Vec2::ZERO, color(label.style.color));
        if let Some(dot) = label.dot {
            self.painter.circle(
                self.place(dot),
                2.2,
                color(label.style.color),
                Stroke::new(1.2_f32, color(PAPER)),
            );
        }
    }

    /// Closed roads are red, under a no-entry sign.
    pub fn mark_closures(&self, world: &World) {
        for road in world
            .simulation()
            .closures
            .roads
            .keys()
            .map(|&road| &world.city().streets.roads[road])
        {
            let [from, middle, to] =
                [0.0, 0.5, 1.0].map(|share| self.screen(road.point(share * road.length_m, 0.0)));
            self.painter
                .line_segment([from, to], Stroke::new(3.0_f32, CLOSED));
            no_entry_sign(&self.painter, middle, 6.0);
        }
    }

    /// Traffic changes too often to be drawn into tiles.
    fn tint_roads(&self, status: &Status, tints: &Tints) {
        let area = self.window.area(0.0);
        let roads = status.world.city().streets.roads.iter().zip(&tints.roads);
        for (road, &tint) in roads.filter(|(road, _)| area.depth(road.middle()) > -road.length_m) {
            let width = (1.6 * road.class.half_width_m() * self.window.scale).max(1.6);
            self.painter.line_segment(
                [road.start, road.point(road.length_m, 0.0)].map(|end| self.screen(end)),
                Stroke::new(width, color(tint)),
            );
        }
    }
}

impl ChartView {
    pub fn new(world: &World) -> Self {
        Self {
            survey: Arc::new(Survey::new(world.shared_city().clone())),
            tiles: None,
            names: None,
            labels: None,
        }
    }

    pub fn is_of(&self, world: &World) -> bool {
        Arc::ptr_eq(&self.survey.city, world.shared_city())
    }

    pub fn work(&mut self, context: &Context, has_time: &dyn Fn() -> bool) -> bool {
        self.tiles
            .as_mut()
            .is_some_and(|(_, tiles)| tiles.work(has_time, |picture| texture(context, &picture)))
    }

    pub fn paint(&mut self, sheet: &Sheet, status: &Status) {
        let tints = status.tints.filter(|tints| tints.layer != Layer::Traffic);
        let wanted = (sheet.painter.pixels_per_point().min(2.0), tints.cloned());
        self.tiles.take_if(|(own, _)| own.0 != wanted.0);
        let (edition, tiles) = self.tiles.get_or_insert_with(|| {
            (
                wanted.clone(),
                Tiles::new(self.survey.clone(), tints.cloned(), wanted.0),
            )
        });
        if std::mem::replace(edition, wanted)
            .1
            .as_ref()
            .map(Arc::as_ptr)
            != tints.map(Arc::as_ptr)
        {
            tiles.retint(tints.cloned());
        }
        sheet.painter.rect_filled(sheet.rect, 0, color(PAPER));
        for (area, texture) in tiles.cover(&sheet.window) {
            let rect = Rect::from_two_pos(sheet.screen(area.min), sheet.screen(area.max));
            sheet.painter.image(
                texture.id(),
                rect,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        if let Some(tints) = status.tints {
            sheet.tint_roads(status, tints);
        }
        sheet.mark_closures(status.world);
    }

    pub fn letter(&mut self, sheet: &Sheet) {
        // Names are placed afresh at each half doubling of the scale.
        let scale =
            crate::base::math::pow(2.0, (2.0 * libm::log2f(sheet.window.scale)).floor() / 2.0);
        self.names.take_if(|names| names.scale != scale);
        self.labels.take_if(|(window, _)| *window != sheet.window);
        let names = self
            .names
            .get_or_insert_with(|| Names::new(&self.survey.city, scale));
        let (_, labels) = self
            .labels
            .get_or_insert_with(|| (sheet.window, names.within(&self.survey, &sheet.window, &[])));
        labels.iter().for_each(|label| sheet.letter(label));
    }
}
