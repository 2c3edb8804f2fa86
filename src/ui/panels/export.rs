//! Choosing an export and its options.

use crate::camera::Mode;
use crate::export::{ExportOrder, Level};
use crate::ui::common::widgets::{choose, dial, distance_text, remark, row, section};
use crate::ui::{Request, Status};
use egui::{Button, ProgressBar, Ui};
use glam::UVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Product {
    Model,
    Drawing,
    Map,
    Sumo,
    Poster,
    Labels,
    Film,
    Chart,
}

/// Each with its name and what it is, in the order of the enum.
const PRODUCTS: [(Product, &str, &str); 8] = [
    (
        Product::Model,
        "Model",
        "A textured glTF for Blender or Godot, lit as it is now.",
    ),
    (
        Product::Drawing,
        "Drawing",
        "An isometric SVG in layers, from the iso view's side.",
    ),
    (
        Product::Map,
        "GeoJSON",
        "Footprints, roads and places, with their dossiers.",
    ),
    (
        Product::Sumo,
        "SUMO",
        "Lanes, signal plans and five minutes of trips.",
    ),
    (Product::Poster, "Poster", "This view as a large PNG."),
    (
        Product::Labels,
        "Labels",
        "This view with its depth, ids, classes, camera and boxes.",
    ),
    (
        Product::Film,
        "Film",
        "Ten seconds of frames from this view, each with its camera and boxes.",
    ),
    (
        Product::Chart,
        "Chart",
        "The survey chart of the whole city, as SVG.",
    ),
];
/// The longer sides of pictures, in pixels.
const LABELS_SIDE: u32 = 1920;
const FILM_SIDE: u32 = 1280;
const POSTER_SIDES: [(u32, &str); 3] = [(4096, "4,096"), (8192, "8,192"), (16_384, "16,384")];

pub struct ExportPanel {
    product: Product,
    is_whole: bool,
    radius_m: f32,
    level: Option<Level>,
    has_collision: bool,
    is_transparent: bool,
    side: u32,
}

impl Default for ExportPanel {
    fn default() -> Self {
        Self {
            product: Product::Model,
            is_whole: false,
            radius_m: 150.0,
            level: None,
            has_collision: false,
            is_transparent: false,
            side: POSTER_SIDES[0].0,
        }
    }
}

impl ExportPanel {
    pub fn show(&mut self, ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
        choose(
            ui,
            &mut self.product,
            PRODUCTS.map(|(product, name, _)| (product, name)),
        );
        remark(ui, PRODUCTS[self.product as usize].2);
        let order = self.options(ui, status);
        ui.add_space(6.0);
        if let Some(fraction) = status.exporting {
            ui.horizontal(|ui| {
                requests.extend(
                    ui.button("Cancel")
                        .clicked()
                        .then_some(Request::Export(None)),
                );
                ui.add(ProgressBar::new(fraction).desired_height(8.0));
            });
        } else if ui.add(Button::new("Export").selected(true)).clicked() {
            requests.push(Request::Export(Some(order)));
        }
        section(ui, "As a command");
        remark(
            ui,
            format!("isolario {} --link LINK", order.arguments().join(" ")),
        );
        requests.extend(
            ui.button("Copy link")
                .clicked()
                .then_some(Request::CopyLink),
        );
    }

    /// Shows the chosen product's options.
    fn options(&mut self, ui: &mut Ui, status: &Status) -> ExportOrder {
        match self.product {
            Product::Model => {
                let radius_m = self.area(ui);
                let detail = self.detail(ui);
                row(ui, "", |ui| {
                    ui.checkbox(&mut self.has_collision, "Collision meshes")
                });
                ExportOrder::Model {
                    radius_m,
                    detail,
                    has_collision: self.has_collision,
                }
            }
            Product::Drawing => ExportOrder::Drawing {
                radius_m: self.area(ui),
                detail: self.detail(ui),
                azimuth: status.rig.azimuth,
            },
            Product::Map => ExportOrder::GeoJson {
                radius_m: self.area(ui),
            },
            Product::Sumo => ExportOrder::Sumo {
                radius_m: self.area(ui),
            },
            Product::Poster => self.poster(ui, status.rig.mode == Mode::Iso),
            Product::Labels => ExportOrder::Labels {
                size: shaped_like_window(ui, LABELS_SIDE),
            },
            Product::Film => ExportOrder::Film {
                size: shaped_like_window(ui, FILM_SIDE),
            },
            Product::Chart => ExportOrder::Chart,
        }
    }

    fn poster(&mut self, ui: &mut Ui, is_iso: bool) -> ExportOrder {
        row(ui, "Pixels", |ui| choose(ui, &mut self.side, POSTER_SIDES));
        let checkbox =
            egui::Checkbox::new(&mut self.is_transparent, "Transparent sea, in the iso view");
        row(ui, "", |ui| ui.add_enabled(is_iso, checkbox));
        ExportOrder::Poster {
            size: shaped_like_window(ui, self.side),
            is_transparent: is_iso && self.is_transparent,
        }
    }

    /// The radius in metres, or None for the whole city.
    fn area(&mut self, ui: &mut Ui) -> Option<f32> {
        row(ui, "Area", |ui| {
            choose(
                ui,
                &mut self.is_whole,
                [(false, "Around here"), (true, "Whole city")],
            )
        });
        if self.is_whole {
            return None;
        }
        dial(
            ui,
            "Radius",
            &mut self.radius_m,
            40.0..=1500.0,
            distance_text,
        );
        Some(self.radius_m)
    }

    fn detail(&mut self, ui: &mut Ui) -> Option<Level> {
        let levels = [
            (None, "Auto"),
            (Some(Level::Low), "Low"),
            (Some(Level::Medium), "Medium"),
            (Some(Level::High), "High"),
        ];
        row(ui, "Detail", |ui| choose(ui, &mut self.level, levels));
        self.level
    }
}

fn shaped_like_window(ui: &Ui, longer_side: u32) -> UVec2 {
    let window = ui.ctx().content_rect().size();
    let pixels = (window * longer_side as f32 / window.max_elem()).round();
    UVec2::new(pixels.x as u32, pixels.y as u32).max(UVec2::ONE)
}
