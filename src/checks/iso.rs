//! In the iso view, a block's edges run exactly two pixels across for one up.

use super::statistics::Fit;
use super::{Check, Claim, Photographer, Plot};
use crate::camera::Camera;
use crate::city::Compass;
use crate::mesh::{Material, Paint, Patch};
use crate::sim::environment::sun::Sun;
use glam::{UVec2, Vec3};

const SIZE: UVec2 = UVec2::new(320, 240);
const SPAN_M: f32 = 160.0;
const HALF_SIDE_M: f32 = 50.0;
/// An edge is measured over this many pixels across, starting this far from the corner.
const RUN: i32 = 130;
const FROM_CORNER: i32 = 4;
/// One pixel in that run.
const TOLERANCE: f64 = 1.0 / RUN as f64;
/// Brighter than the black background's dither.
const LIT: u8 = 16;

/// `rig` makes the camera from a focus, an azimuth and a span.
pub fn check(
    photographer: &mut Result<&mut dyn Photographer, String>,
    rig: fn(Vec3, u8, f32) -> Camera,
) -> Check {
    let claim = Claim {
        name: "iso slope",
        expected: 0.5,
        unit: "pixels up per pixel across",
    };
    let photographer = match photographer {
        Ok(photographer) => photographer,
        Err(reason) => return claim.skip(reason.as_str()),
    };
    let mut block = Patch::default();
    block[Material::Solid].cuboid(
        [-HALF_SIDE_M, -HALF_SIDE_M, -10.0],
        [HALF_SIDE_M, HALF_SIDE_M, 10.0],
        Paint::LIMESTONE,
    );
    // Each of the two far edges of the roof, as pixels from the middle and pixels up.
    let mut edges: Vec<Vec<[f64; 2]>> = Vec::new();
    for azimuth in 0..4 {
        let picture = photographer.photograph(
            &block,
            rig(Vec3::ZERO, azimuth, SPAN_M),
            SIZE,
            (
                Sun {
                    altitude_deg: 50.0,
                    azimuth_deg: 180.0,
                },
                Compass::new(0.0),
            ),
        );
        let picture = match picture {
            Ok(picture) => picture,
            Err(reason) => return claim.skip(reason),
        };
        let top = |column: u32| (0..SIZE.y).find(|&row| picture.get_pixel(column, row)[1] > LIT);
        for side in [-1, 1] {
            let point = |across: i32| {
                Some([
                    across.into(),
                    (SIZE.y - top((SIZE.x / 2).saturating_add_signed(side * across))?).into(),
                ])
            };
            edges.push((FROM_CORNER..FROM_CORNER + RUN).filter_map(point).collect());
        }
    }
    // An edge that was not drawn has no slope, which counts as the worst.
    let error = |edge: &Vec<[f64; 2]>| (Fit::new(edge).slope + claim.expected).abs();
    let worst = edges
        .into_iter()
        .max_by(|a, b| error(a).total_cmp(&error(b)))
        .unwrap_or_default();
    let [x, y] = worst.first().copied().unwrap_or_default();
    let check = claim.judge(
        -Fit::new(&worst).slope,
        TOLERANCE,
        "the worst of a rendered block's eight skyline edges, over four azimuths",
    );
    check.plotted(Plot {
        axes: ["pixels across", "pixels up"],
        theory: vec![
            [x, y],
            [x + f64::from(RUN), y - f64::from(RUN) * claim.expected],
        ],
        points: worst,
    })
}
