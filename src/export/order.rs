//! An export that the explorer asks for.

use super::ExportDetail;
use glam::UVec2;

/// An export and its settings. A radius of `None` takes the whole city, and a detail of `None` is
/// chosen to suit the area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExportOrder {
    Model {
        radius_m: Option<f32>,
        detail: Option<ExportDetail>,
        has_collision: bool,
    },
    Drawing {
        radius_m: Option<f32>,
        detail: Option<ExportDetail>,
        /// The direction of the view, in quarter turns.
        azimuth: u8,
        /// Whether it is written as a web page, and not as SVG.
        is_page: bool,
    },
    GeoJson {
        radius_m: Option<f32>,
    },
    Sumo {
        radius_m: Option<f32>,
    },
    Gtfs,
    Poster {
        size: UVec2,
        is_transparent: bool,
    },
    Labels {
        size: UVec2,
    },
    Film {
        size: UVec2,
    },
    Chart,
}

impl ExportOrder {
    /// Whether it depends on the present view, and not only on the city.
    pub fn needs_view(self) -> bool {
        !matches!(self, Self::Chart | Self::Gtfs)
    }

    /// The arguments that make this program write it into the current folder. The export runs in
    /// another process or worker, and these are what crosses to it.
    pub fn to_arguments(self) -> Vec<String> {
        let mut arguments = ArgumentList::default();
        match self {
            Self::Model {
                radius_m,
                detail,
                has_collision,
            } => arguments
                .extend(["export", "-o", "city.glb"])
                .push_radius(radius_m)
                .push_detail(detail)
                .extend(has_collision.then_some("--collision")),
            Self::Drawing {
                radius_m,
                detail,
                azimuth,
                is_page,
            } => arguments
                .extend([
                    "export",
                    "-o",
                    if is_page { "city.html" } else { "city.svg" },
                ])
                .extend(["--azimuth", &azimuth.to_string()])
                .push_radius(radius_m)
                .push_detail(detail),
            Self::GeoJson { radius_m } => arguments
                .extend(["export", "-o", "city.geojson"])
                .push_radius(radius_m),
            Self::Sumo { radius_m } => arguments
                .extend(["export", "--format", "sumo", "-o", "sumo"])
                .push_radius(radius_m),
            Self::Gtfs => arguments.extend(["export", "--format", "gtfs", "-o", "gtfs"]),
            Self::Poster {
                size,
                is_transparent,
            } => arguments
                .extend(["shot", "-o", "poster.png"])
                .push_size(size)
                .extend(is_transparent.then_some("--transparent")),
            Self::Labels { size } => arguments
                .extend(["shot", "-o", "colour.png"])
                .extend(["--depth", "depth.npy", "--ids", "ids.npy"])
                .extend(["--classes", "classes.png", "--labels", "labels.json"])
                .push_size(size),
            Self::Film { size } => arguments
                .extend(["film", "-o", "film", "--seconds", "10", "--fps", "30"])
                .push_size(size),
            Self::Chart => arguments.extend(["chart", "-o", "chart.svg"]),
        };
        arguments.words
    }
}

/// Builds a list of command-line arguments.
#[derive(Default)]
struct ArgumentList {
    words: Vec<String>,
}

impl ArgumentList {
    fn extend<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) -> &mut Self {
        self.words.extend(words.into_iter().map(String::from));
        self
    }

    /// Adds a flag and its value, or nothing if there is no value.
    fn push_optional(&mut self, flag: &str, value: Option<String>) -> &mut Self {
        match value {
            Some(value) => self.extend([flag, &value]),
            None => self,
        }
    }

    fn push_radius(&mut self, radius_m: Option<f32>) -> &mut Self {
        let value = radius_m.map(|radius_m| format!("{radius_m:.0}"));
        self.push_optional("--radius", value)
    }

    fn push_detail(&mut self, detail: Option<ExportDetail>) -> &mut Self {
        let value = detail.map(|detail| format!("{detail:?}").to_lowercase());
        self.push_optional("--detail", value)
    }

    fn push_size(&mut self, size: UVec2) -> &mut Self {
        self.extend(["--size", &format!("{}x{}", size.x, size.y)])
    }
}
