//! In the iso view, a block's edges run exactly two pixels across for one up.

use super::statistics::LinearFit;
use super::{AxisLabels, Check, Plot, Prediction, SpecimenRenderer};
use crate::camera::Camera;
use crate::city::Compass;
use crate::mesh::{Material, Paint, Patch};
use crate::sim::environment::sun::Sun;
use glam::{UVec2, Vec3};
use image::RgbImage;

const FORMULA: &str = "Seen from 30° above and 45° round, an edge climbs sin 30°, or one pixel, \
                       for two across.";
const EXPECTED_SLOPE: f64 = 0.5;
const PICTURE_SIZE_PX: UVec2 = UVec2::new(320, 240);
const PICTURE_SPAN_M: f32 = 160.0;
const BLOCK_HALF_SIDE_M: f32 = 50.0;
const BLOCK_HALF_HEIGHT_M: f32 = 10.0;
const SUN: Sun = Sun {
    altitude_deg: 50.0,
    azimuth_deg: 180.0,
};
/// An edge is measured over this many columns, starting this far from the roof's far corner.
const EDGE_RUN_PX: i32 = 130;
const CORNER_MARGIN_PX: i32 = 4;
/// One pixel in that run.
const TOLERANCE: f64 = 1.0 / EDGE_RUN_PX as f64;
/// A pixel with more green than this is brighter than the black background's dither.
const MAX_BACKGROUND_GREEN: u8 = 16;

/// Makes an iso camera from a focus, an azimuth in quarter turns, and a span in metres.
type MakeIsoCamera = fn(Vec3, u8, f32) -> Camera;
/// One of a roof's two far edges, as `[pixels from the middle column, pixels up]` points.
type SkylineEdge = Vec<[f64; 2]>;

/// Renders a block from all four azimuths, and checks the slope of its worst skyline edge.
pub fn check_iso_slope(
    renderer: &mut Result<&mut dyn SpecimenRenderer, String>,
    make_camera: MakeIsoCamera,
) -> Check {
    let prediction = Prediction {
        name: "iso slope",
        formula: FORMULA,
        expected: EXPECTED_SLOPE,
        unit: "pixels up per pixel across",
    };
    let renderer = match renderer {
        Ok(renderer) => renderer,
        Err(reason) => return prediction.skip(reason.as_str()),
    };
    let edges = match render_skyline_edges(*renderer, make_camera) {
        Ok(edges) => edges,
        Err(reason) => return prediction.skip(reason),
    };
    // An edge that was not drawn has a slope of NaN, which counts as the worst.
    let error = |edge: &SkylineEdge| (descent_slope(edge) - EXPECTED_SLOPE).abs();
    let worst_edge = edges
        .into_iter()
        .max_by(|a, b| error(a).total_cmp(&error(b)))
        .unwrap_or_default();
    let note = "the worst of a rendered block's eight skyline edges, over four azimuths";
    prediction
        .compare(descent_slope(&worst_edge), TOLERANCE, note)
        .with_plot(plot_edge(worst_edge))
}

/// Renders a block from each of the four azimuths, and traces the two far edges of its roof in each
/// picture.
fn render_skyline_edges(
    renderer: &mut dyn SpecimenRenderer,
    make_camera: MakeIsoCamera,
) -> Result<Vec<SkylineEdge>, String> {
    const LEFT: i32 = -1;
    const RIGHT: i32 = 1;
    let mut block = Patch::default();
    block[Material::Solid].add_box(
        [-BLOCK_HALF_SIDE_M, -BLOCK_HALF_SIDE_M, -BLOCK_HALF_HEIGHT_M],
        [BLOCK_HALF_SIDE_M, BLOCK_HALF_SIDE_M, BLOCK_HALF_HEIGHT_M],
        Paint::LIMESTONE,
    );
    let compass = Compass::new(0.0);
    let mut edges = Vec::new();
    for azimuth in 0..4 {
        let camera = make_camera(Vec3::ZERO, azimuth, PICTURE_SPAN_M);
        let picture = renderer.render_specimen(&block, camera, PICTURE_SIZE_PX, SUN, compass)?;
        edges.push(trace_skyline(&picture, LEFT));
        edges.push(trace_skyline(&picture, RIGHT));
    }
    Ok(edges)
}

/// Finds the highest lit pixel in each column, outwards from the picture's middle. `side` is -1 for
/// the left and 1 for the right. A column with nothing lit is left out.
fn trace_skyline(picture: &RgbImage, side: i32) -> SkylineEdge {
    let middle_column = PICTURE_SIZE_PX.x / 2;
    let mut edge = Vec::new();
    for across_px in CORNER_MARGIN_PX..CORNER_MARGIN_PX + EDGE_RUN_PX {
        let column = middle_column.saturating_add_signed(side * across_px);
        let is_lit = |&row: &u32| picture.get_pixel(column, row)[1] > MAX_BACKGROUND_GREEN;
        if let Some(top_row) = (0..PICTURE_SIZE_PX.y).find(is_lit) {
            let up_px = PICTURE_SIZE_PX.y - top_row;
            edge.push([across_px.into(), up_px.into()]);
        }
    }
    edge
}

/// Returns the pixels by which an edge falls for each pixel outwards, by least squares.
fn descent_slope(edge: &SkylineEdge) -> f64 {
    -LinearFit::new(edge).slope
}

/// Plots an edge's pixels, with a line of the expected slope from the first of them.
fn plot_edge(edge: SkylineEdge) -> Plot {
    let [start_x, start_y] = edge.first().copied().unwrap_or_default();
    let run_px = f64::from(EDGE_RUN_PX);
    Plot {
        axis_labels: AxisLabels {
            x: "pixels across",
            y: "pixels up",
        },
        theory: vec![
            [start_x, start_y],
            [start_x + run_px, start_y - run_px * EXPECTED_SLOPE],
        ],
        points: edge,
    }
}
