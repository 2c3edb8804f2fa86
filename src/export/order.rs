//! An export that the explorer asks for.

use super::Level;
use glam::UVec2;

/// A radius of None takes the whole city, and a detail of None suits itself to the area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExportOrder {
    Model {
        radius_m: Option<f32>,
        detail: Option<Level>,
        has_collision: bool,
    },
    Drawing {
        radius_m: Option<f32>,
        detail: Option<Level>,
        /// In quarter turns.
        azimuth: u8,
    },
    GeoJson {
        radius_m: Option<f32>,
    },
    Sumo {
        radius_m: Option<f32>,
    },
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
    /// Whether it is of the present view, or only of the present city.
    pub fn has_view(self) -> bool {
        self != Self::Chart
    }

    /// The command of this program that makes it in the current folder. The export runs in another
    /// process or worker, and this is what crosses to it.
    pub fn arguments(self) -> Vec<String> {
        let mut command = Command::default();
        match self {
            Self::Model {
                radius_m,
                detail,
                has_collision,
            } => command
                .words(["export", "-o", "city.glb"])
                .radius(radius_m)
                .detail(detail)
                .words(has_collision.then_some("--collision")),
            Self::Drawing {
                radius_m,
                detail,
                azimuth,
            } => command
                .words([
                    "export",
                    "-o",
                    "city.svg",
                    "--azimuth",
                    &azimuth.to_string(),
                ])
                .radius(radius_m)
                .detail(detail),
            Self::GeoJson { radius_m } => command
                .words(["export", "-o", "city.geojson"])
                .radius(radius_m),
            Self::Sumo { radius_m } => command
                .words(["export", "--format", "sumo", "-o", "sumo"])
                .radius(radius_m),
            Self::Poster {
                size,
                is_transparent,
            } => command
                .words(["shot", "-o", "poster.png"])
                .size(size)
                .words(is_transparent.then_some("--transparent")),
            Self::Labels { size } => command
                .words([
                    "shot",
                    "-o",
                    "colour.png",
                    "--depth",
                    "depth.npy",
                    "--ids",
                    "ids.npy",
                ])
                .words(["--classes", "classes.png", "--labels", "labels.json"])
                .size(size),
            Self::Film { size } => command
                .words(["film", "-o", "film", "--seconds", "10", "--fps", "30"])
                .size(size),
            Self::Chart => command.words(["chart", "-o", "chart.svg"]),
        };
        command.0
    }
}

#[derive(Default)]
struct Command(Vec<String>);

impl Command {
    fn words<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) -> &mut Self {
        self.0.extend(words.into_iter().map(String::from));
        self
    }

    /// Adds nothing if there is no value.
    fn option(&mut self, flag: &str, value: Option<String>) -> &mut Self {
        self.words(value.iter().flat_map(|value| [flag, value]))
    }

    fn radius(&mut self, radius_m: Option<f32>) -> &mut Self {
        self.option(
            "--radius",
            radius_m.map(|radius_m| format!("{radius_m:.0}")),
        )
    }

    fn detail(&mut self, level: Option<Level>) -> &mut Self {
        self.option(
            "--detail",
            level.map(|level| format!("{level:?}").to_lowercase()),
        )
    }

    fn size(&mut self, size: UVec2) -> &mut Self {
        self.words(["--size", &format!("{}x{}", size.x, size.y)])
    }
}
