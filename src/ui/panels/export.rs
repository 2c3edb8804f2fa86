//! Choosing an export and its options.

use crate::camera::Mode;
use crate::export::{ExportDetail, ExportOrder};
use crate::ui::common::widgets::{
    checkbox_row, distance_text, edit_option, labelled_row, note_label, section_heading, slider_row,
};
use crate::ui::{ExplorerStatus, Request};
use egui::{Button, Checkbox, ProgressBar, Ui};
use glam::UVec2;
use std::ops::RangeInclusive;

/// The longer sides of pictures.
const LABELS_SIDE_PX: u32 = 1920;
const FILM_SIDE_PX: u32 = 1280;
const DEFAULT_POSTER_SIDE_PX: u32 = 4096;
const POSTER_SIDES_PX: [(u32, &str); 3] = [(4096, "4,096"), (8192, "8,192"), (16_384, "16,384")];
const RADIUS_RANGE_M: RangeInclusive<f32> = 40.0..=1500.0;

/// A kind of export that the panel offers.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Product {
    Model,
    Drawing,
    Page,
    GeoJson,
    Sumo,
    Gtfs,
    Poster,
    Labels,
    Film,
    Chart,
}

impl Product {
    const ALL: [Self; 10] = [
        Self::Model,
        Self::Drawing,
        Self::Page,
        Self::GeoJson,
        Self::Sumo,
        Self::Gtfs,
        Self::Poster,
        Self::Labels,
        Self::Film,
        Self::Chart,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Model => "Model",
            Self::Drawing => "Drawing",
            Self::Page => "Web page",
            Self::GeoJson => "GeoJSON",
            Self::Sumo => "SUMO",
            Self::Gtfs => "GTFS",
            Self::Poster => "Poster",
            Self::Labels => "Labels",
            Self::Film => "Film",
            Self::Chart => "Chart",
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Model => "A textured glTF for Blender or Godot, lit as it is now.",
            Self::Drawing => "An isometric SVG in layers, from the iso view's side.",
            Self::Page => "The drawing as one page to explore, with dossiers, by day and night.",
            Self::GeoJson => "Footprints, roads and places, with their dossiers.",
            Self::Sumo => "Lanes, signal plans and five minutes of trips.",
            Self::Gtfs => "The stops, the lines and their timetables.",
            Self::Poster => "This view as a large PNG.",
            Self::Labels => "This view with its depth, ids, classes, camera and boxes.",
            Self::Film => "Ten seconds of frames from this view, each with its camera and boxes.",
            Self::Chart => "The survey chart of the whole city, as SVG.",
        }
    }
}

pub struct ExportPanel {
    product: Product,
    is_whole_city: bool,
    radius_m: f32,
    /// None is automatic.
    detail: Option<ExportDetail>,
    has_collision: bool,
    is_transparent: bool,
    poster_side_px: u32,
}

impl Default for ExportPanel {
    fn default() -> Self {
        Self {
            product: Product::Model,
            is_whole_city: false,
            radius_m: 150.0,
            detail: None,
            has_collision: false,
            is_transparent: false,
            poster_side_px: DEFAULT_POSTER_SIDE_PX,
        }
    }
}

impl ExportPanel {
    /// Shows the products, the chosen one's options, the button that starts it, and the command
    /// line that would do the same.
    pub fn show(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        let products = Product::ALL.map(|product| (product, product.name()));
        edit_option(ui, &mut self.product, products);
        note_label(ui, self.product.description());
        let order = self.show_options(ui, status);

        ui.add_space(6.0);
        if let Some(fraction) = status.export_progress {
            show_progress_with_cancel(ui, fraction, requests);
        } else if ui.add(Button::new("Export").selected(true)).clicked() {
            requests.push(Request::StartExport(order));
        }

        section_heading(ui, "As a command");
        let arguments = order.to_arguments().join(" ");
        note_label(ui, format!("isolario {arguments} --link LINK"));
        if ui.button("Copy link").clicked() {
            requests.push(Request::CopyLink);
        }
    }

    /// Shows the chosen product's options, and returns the order that they make.
    fn show_options(&mut self, ui: &mut Ui, status: &ExplorerStatus) -> ExportOrder {
        match self.product {
            Product::Model => {
                let radius_m = self.show_area_options(ui);
                let detail = self.show_detail_options(ui);
                checkbox_row(ui, &mut self.has_collision, "Collision meshes");
                ExportOrder::Model {
                    radius_m,
                    detail,
                    has_collision: self.has_collision,
                }
            }
            Product::Drawing | Product::Page => ExportOrder::Drawing {
                radius_m: self.show_area_options(ui),
                detail: self.show_detail_options(ui),
                azimuth: status.rig.azimuth,
                is_page: self.product == Product::Page,
            },
            Product::GeoJson => ExportOrder::GeoJson {
                radius_m: self.show_area_options(ui),
            },
            Product::Sumo => ExportOrder::Sumo {
                radius_m: self.show_area_options(ui),
            },
            Product::Gtfs => ExportOrder::Gtfs,
            Product::Poster => self.show_poster_options(ui, status.rig.mode),
            Product::Labels => ExportOrder::Labels {
                size: size_shaped_like_screen(ui, LABELS_SIDE_PX),
            },
            Product::Film => ExportOrder::Film {
                size: size_shaped_like_screen(ui, FILM_SIDE_PX),
            },
            Product::Chart => ExportOrder::Chart,
        }
    }

    /// Shows a poster's size and transparency, and returns its order. Only the iso view can be
    /// transparent.
    fn show_poster_options(&mut self, ui: &mut Ui, mode: Mode) -> ExportOrder {
        let is_iso = mode == Mode::Iso;
        labelled_row(ui, "Pixels", |ui| {
            edit_option(ui, &mut self.poster_side_px, POSTER_SIDES_PX)
        });
        let checkbox = Checkbox::new(&mut self.is_transparent, "Transparent sea, in the iso view");
        labelled_row(ui, "", |ui| ui.add_enabled(is_iso, checkbox));
        ExportOrder::Poster {
            size: size_shaped_like_screen(ui, self.poster_side_px),
            is_transparent: is_iso && self.is_transparent,
        }
    }

    /// Shows the choice of area, and returns its radius in metres, or None for the whole city.
    fn show_area_options(&mut self, ui: &mut Ui) -> Option<f32> {
        let areas = [(false, "Around here"), (true, "Whole city")];
        labelled_row(ui, "Area", |ui| {
            edit_option(ui, &mut self.is_whole_city, areas)
        });
        if self.is_whole_city {
            return None;
        }
        slider_row(
            ui,
            "Radius",
            &mut self.radius_m,
            RADIUS_RANGE_M,
            distance_text,
        );
        Some(self.radius_m)
    }

    /// Shows the levels of detail, and returns the chosen one, or None for automatic.
    fn show_detail_options(&mut self, ui: &mut Ui) -> Option<ExportDetail> {
        let levels = [
            (None, "Auto"),
            (Some(ExportDetail::Low), "Low"),
            (Some(ExportDetail::Medium), "Medium"),
            (Some(ExportDetail::High), "High"),
        ];
        labelled_row(ui, "Detail", |ui| edit_option(ui, &mut self.detail, levels));
        self.detail
    }
}

fn show_progress_with_cancel(ui: &mut Ui, fraction: f32, requests: &mut Vec<Request>) {
    ui.horizontal(|ui| {
        if ui.button("Cancel").clicked() {
            requests.push(Request::CancelExport);
        }
        ui.add(ProgressBar::new(fraction).desired_height(8.0));
    });
}

/// The size in pixels of a picture that has the screen's aspect ratio and this longer side.
fn size_shaped_like_screen(ui: &Ui, longer_side_px: u32) -> UVec2 {
    let screen = ui.ctx().content_rect().size();
    let size_px = (screen * longer_side_px as f32 / screen.max_elem()).round();
    UVec2::new(size_px.x as u32, size_px.y as u32).max(UVec2::ONE)
}
