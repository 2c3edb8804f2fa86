//! The colours of heights and depths.

use super::marks::ChartColor;
use glam::Vec3;

/// The colour up to each height, in metres above the sea. As on a sea chart, the shallows are
/// darker than safe water; beyond the shelf the blue deepens again.
const ELEVATION_TINTS: [(f32, [u8; 3]); 24] = [
    (-3000.0, [174, 200, 215]),
    (-2000.0, [188, 211, 221]),
    (-1000.0, [200, 220, 226]),
    (-500.0, [211, 227, 230]),
    (-200.0, [221, 233, 233]),
    (-20.0, [230, 239, 236]),
    (-15.0, [220, 234, 234]),
    (-10.0, [205, 226, 230]),
    (-5.0, [188, 216, 225]),
    (0.0, [168, 204, 219]),
    (10.0, [213, 224, 187]),
    (20.0, [218, 226, 187]),
    (50.0, [224, 229, 188]),
    (100.0, [231, 231, 188]),
    (150.0, [237, 230, 185]),
    (200.0, [237, 224, 178]),
    (300.0, [235, 216, 169]),
    (500.0, [230, 205, 159]),
    (750.0, [225, 196, 154]),
    (1000.0, [219, 188, 153]),
    (1500.0, [214, 188, 164]),
    (2000.0, [218, 204, 191]),
    (2500.0, [227, 220, 213]),
    (f32::INFINITY, [238, 236, 232]),
];

fn tint_rgb(height_m: f32) -> [u8; 3] {
    let class = ELEVATION_TINTS.partition_point(|&(max_height_m, _)| max_height_m < height_m);
    let (_, rgb) = ELEVATION_TINTS[class];
    rgb
}

/// The colour for a height above the water, with channels from 0 to 255.
pub fn elevation_tint(height_m: f32) -> Vec3 {
    Vec3::from(tint_rgb(height_m).map(f32::from))
}

/// A caption and a colour for each of a few heights, from the ocean floor to the snows.
pub fn elevation_legend() -> Vec<(String, ChartColor)> {
    let entry = |height_m: f32| {
        let [red, green, blue] = tint_rgb(height_m);
        (
            height_m.to_string().replace('-', "−"),
            [red, green, blue, 255],
        )
    };
    [-3000.0, -500.0, -5.0, 20.0, 200.0, 500.0, 1500.0, 3000.0]
        .map(entry)
        .into()
}
