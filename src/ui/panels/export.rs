//! The exports, each as the command that makes it.

use crate::camera::Mode;
use crate::export::Level;
use crate::ui::common::widgets::{choose, dial, distance_text, remark, row, section};
use crate::ui::{Request, Status};
use egui::{Button, ProgressBar, Ui};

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
const POSTER_SIDES: [(u32, &str); 3] = [(4096, "4,096"), (8192, "8,192"), (16_384, "16,384")];

/// A command of this program, to be run in a new folder.
#[derive(Clone, Debug)]
pub struct Order {
    pub words: String,
    /// Whether it is of the present view, or only of the present city.
    pub has_view: bool,
}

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
            requests.push(Request::Export(Some(order.clone())));
        }
        section(ui, "As a command");
        remark(ui, format!("isolario {} --link LINK", order.words));
        requests.extend(
            ui.button("Copy link")
                .clicked()
                .then_some(Request::CopyLink),
        );
    }

    fn options(&mut self, ui: &mut Ui, status: &Status) -> Order {
        let window = ui.ctx().content_rect().size();
        let size = |longer_side: u32| {
            let pixels = (window * longer_side as f32 / window.max_elem())
                .round()
                .max(egui::Vec2::splat(1.0));
            format!("--size {}x{}", pixels.x, pixels.y)
        };
        let words = match self.product {
            Product::Model => {
                let words = format!("export -o city.glb{}{}", self.area(ui), self.detail(ui));
                row(ui, "", |ui| {
                    ui.checkbox(&mut self.has_collision, "Collision meshes")
                });
                words
                    + if self.has_collision {
                        " --collision"
                    } else {
                        ""
                    }
            }
            Product::Drawing => {
                format!(
                    "export -o city.svg --azimuth {}{}{}",
                    status.rig.azimuth,
                    self.area(ui),
                    self.detail(ui)
                )
            }
            Product::Map => format!("export -o city.geojson{}", self.area(ui)),
            Product::Sumo => format!("export --format sumo -o sumo{}", self.area(ui)),
            Product::Poster => {
                row(ui, "Pixels", |ui| choose(ui, &mut self.side, POSTER_SIDES));
                let is_iso = status.rig.mode == Mode::Iso;
                let checkbox = egui::Checkbox::new(
                    &mut self.is_transparent,
                    "Transparent sea, in the iso view",
                );
                row(ui, "", |ui| ui.add_enabled(is_iso, checkbox));
                let transparent = if is_iso && self.is_transparent {
                    " --transparent"
                } else {
                    ""
                };
                format!("shot -o poster.png {}{transparent}", size(self.side))
            }
            Product::Labels => format!(
                "shot -o colour.png --depth depth.npy --ids ids.npy --classes classes.png --labels labels.json {}",
                size(1920)
            ),
            Product::Film => format!("film -o film --seconds 10 --fps 30 {}", size(1280)),
            Product::Chart => "chart -o chart.svg".into(),
        };
        Order {
            words,
            has_view: self.product != Product::Chart,
        }
    }

    fn area(&mut self, ui: &mut Ui) -> String {
        row(ui, "Area", |ui| {
            choose(
                ui,
                &mut self.is_whole,
                [(false, "Around here"), (true, "Whole city")],
            )
        });
        if self.is_whole {
            return String::new();
        }
        dial(
            ui,
            "Radius",
            &mut self.radius_m,
            40.0..=1500.0,
            distance_text,
        );
        format!(" --radius {:.0}", self.radius_m)
    }

    fn detail(&mut self, ui: &mut Ui) -> String {
        let levels = [
            (None, "Auto"),
            (Some(Level::Low), "Low"),
            (Some(Level::Medium), "Medium"),
            (Some(Level::High), "High"),
        ];
        row(ui, "Detail", |ui| choose(ui, &mut self.level, levels));
        self.level
            .map(|level| format!(" --detail {level:?}").to_lowercase())
            .unwrap_or_default()
    }
}
