//! The tops of skyscrapers, and the broadcasting tower.

use super::{floodlit_paint, roof_centre, roof_width_m};
use crate::base::random::hashed_pick;
use crate::city::{
    Building, NEEDLE_POD_HEIGHT_M, NEEDLE_POD_RADIUS_M, NEEDLE_POD_SHARE, NEEDLE_POD_SIDES,
};
use crate::mesh::roofs::add_tall_bulkhead;
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::Vec3;

/// Adds a metal pyramid on a low, floodlit drum.
pub fn add_pyramid(mesh: &mut Mesh, building: &Building) {
    const METALS: [[u8; 3]; 4] = [
        Paint::COPPER.color,
        [96, 100, 104],
        [140, 122, 88],
        [70, 76, 86],
    ];
    let roof = &building.top_tier().outline;
    let drum = roof.scaled_about(roof.centroid(), 0.86);
    let apex = roof.scaled_about(roof.centroid(), 0.0);
    let roof_z = building.eaves_level_m();
    let drum_top_z = roof_z + 0.15 * building.roof_rise_m;
    let apex_z = roof_z + building.roof_rise_m;
    let metal = Finish::Slates.colored(hashed_pick(building.id.0, 2, &METALS));
    mesh.add_band(&drum, &drum, roof_z..drum_top_z, floodlit_paint(building));
    mesh.add_band(&drum, &apex, drum_top_z..apex_z, metal);
}

/// Adds four diminishing steps under an aerial.
pub fn add_stepped_spire(mesh: &mut Mesh, building: &Building) {
    /// The size of each step, as a share of the roof's.
    const STEP_SCALES: [f32; 4] = [0.74, 0.54, 0.37, 0.22];
    let roof = &building.top_tier().outline;
    let centre = roof.centroid();
    let width_m = roof_width_m(building);
    let step_height_m = (width_m * 0.25).min(building.roof_rise_m * 0.15);
    let step_z = |step: usize| building.eaves_level_m() + step as f32 * step_height_m;
    for (step, scale) in STEP_SCALES.into_iter().enumerate() {
        let outline = roof.scaled_about(centre, scale);
        let heights = step_z(step)..step_z(step + 1);
        mesh.add_prism(&outline, heights, floodlit_paint(building), Paint::STEEL);
    }
    let aerial_foot = centre.extend(step_z(STEP_SCALES.len()));
    add_aerial(mesh, building, aerial_foot, width_m * 0.09);
}

/// Adds an aerial that stands on the housing for stairs and lifts.
pub fn add_mast(mesh: &mut Mesh, building: &Building) {
    const BULKHEAD_HEIGHT_M: f32 = 6.0;
    const AERIAL_RADIUS_M: f32 = 1.1;
    let aerial_foot = roof_centre(building).with_z(building.eaves_level_m() + BULKHEAD_HEIGHT_M);
    add_tall_bulkhead(mesh, building, aerial_foot.z);
    add_aerial(mesh, building, aerial_foot, AERIAL_RADIUS_M);
}

/// Adds a glass ellipsoid whose lower half is hidden in the building.
pub fn add_glass_dome(mesh: &mut Mesh, building: &Building) {
    let radius_m = roof_width_m(building) / 2.0;
    let radii = [radius_m, radius_m, building.roof_rise_m];
    let glass = Finish::Glass.colored(building.wall_color);
    mesh.add_ellipsoid(roof_centre(building), radii, Sides(16), glass);
}

/// Adds a flared concrete shaft, a pod with two bands of windows, and an aerial.
pub fn add_broadcasting_tower(mesh: &mut Mesh, building: &Building) {
    const CONCRETE: Paint = Finish::Floodlit.colored([204, 200, 190]);
    const WINDOWS: Paint = Finish::Sign.colored([96, 120, 140]);
    /// The share of the tower's height at which the aerial begins.
    const AERIAL_SHARE: f32 = 0.86;
    let foot = roof_centre(building);
    let rise_m = building.roof_rise_m;
    let pod_z = NEEDLE_POD_SHARE * rise_m;

    let shaft = [
        [13.0, 0.0],
        [9.0, 0.12 * pod_z],
        [6.4, 0.45 * pod_z],
        [5.0, pod_z - 16.0],
        [17.0, pod_z - 5.0],
        [20.0, pod_z],
    ];
    let lower_windows = [[19.5, pod_z], [20.5, pod_z + 5.0]];
    let lower_roof = [
        [NEEDLE_POD_RADIUS_M, pod_z + 5.0],
        [NEEDLE_POD_RADIUS_M, pod_z + 6.5],
        [14.0, pod_z + 9.0],
    ];
    let upper_windows = [[14.0, pod_z + 9.0], [14.0, pod_z + 12.5]];
    let upper_roof_and_shaft = [
        [15.0, pod_z + 12.5],
        [4.2, pod_z + NEEDLE_POD_HEIGHT_M],
        [3.2, AERIAL_SHARE * rise_m],
        [0.0, AERIAL_SHARE * rise_m + 2.0],
    ];
    mesh.add_lathe(foot, &shaft, NEEDLE_POD_SIDES, CONCRETE);
    mesh.add_lathe(foot, &lower_windows, NEEDLE_POD_SIDES, WINDOWS);
    mesh.add_lathe(foot, &lower_roof, NEEDLE_POD_SIDES, CONCRETE);
    mesh.add_lathe(foot, &upper_windows, NEEDLE_POD_SIDES, WINDOWS);
    mesh.add_lathe(foot, &upper_roof_and_shaft, NEEDLE_POD_SIDES, CONCRETE);
    add_aerial(mesh, building, foot + Vec3::Z * AERIAL_SHARE * rise_m, 1.9);
}

/// Adds a tapering steel mast from `foot` up to the building's very top, where it has a beacon.
fn add_aerial(mesh: &mut Mesh, building: &Building, foot: Vec3, foot_radius_m: f32) {
    const BEACON_RADIUS_M: f32 = 0.7;
    let peak_z = building.eaves_level_m() + building.roof_rise_m;
    let mast_m = peak_z - foot.z - 1.0;
    let mast = [
        [foot_radius_m, 0.0],
        [foot_radius_m * 0.45, mast_m * 0.35],
        [0.18, mast_m],
    ];
    mesh.add_lathe(foot, &mast, Sides(6), Paint::STEEL);
    let beacon = foot + Vec3::Z * (mast_m + 0.3);
    mesh.add_sphere(beacon, BEACON_RADIUS_M, Sides(4), Paint::BEACON);
}
