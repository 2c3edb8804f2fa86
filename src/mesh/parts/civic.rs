//! A public building's classical trim: plinth, pilasters, cornice and portico, in the wall's frame.

use super::gothic::add_church_trim;
use super::mouldings::{Pilasters, StringCourse, add_cornice};
use crate::city::{Building, BuildingUse, Roof, Wall};
use crate::mesh::roofs::{masonry_paint, pitched_roof_paint};
use crate::mesh::{BeamSection, Mesh, Paint, Sides};
use glam::Vec3;
use std::ops::Range;

/// How far a portico stands out from its wall.
pub const PORTICO_DEPTH_M: f32 = 4.6;

/// Whether a building's door has columns and a pediment in front of it.
pub fn has_portico(building: &Building) -> bool {
    matches!(
        building.usage,
        BuildingUse::Government
            | BuildingUse::Museum
            | BuildingUse::School
            | BuildingUse::University
    )
}

/// Adds the trim of one wall of a public building. A church has its own. Any other gets
/// pilasters and, by whether this wall has the door, a portico, a band for its name, or a plinth
/// and a cornice.
pub fn add_civic_trim(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    const CORNICE_DEPTH_M: f32 = 0.8;
    const PLINTH_HEIGHT_M: f32 = 0.9;
    let bottom_z = building.floor_level_m(wall.floors.start as f32);
    let top_z = building.floor_level_m(wall.floors.end as f32);
    if building.roof == Roof::Steeples {
        return add_church_trim(mesh, building, wall);
    }
    let pilasters = Pilasters {
        heights: bottom_z..top_z,
        spacing_bays: 1,
        width_m: 0.8,
        depth_m: 0.22,
    };
    pilasters.add_to(mesh, wall, Paint::LIMESTONE);
    match wall.door_m {
        Some(door_x) if has_portico(building) => {
            add_cornice(mesh, wall, top_z, CORNICE_DEPTH_M, Paint::LIMESTONE);
            add_portico(mesh, building, wall, door_x, bottom_z..top_z);
        }
        Some(_) => {
            let dark_stone = masonry_paint(building).shaded(0.6);
            StringCourse::broad_band(top_z + 0.5).add_to(mesh, wall, dark_stone);
        }
        None => {
            let plinth = StringCourse {
                top_z: bottom_z + PLINTH_HEIGHT_M,
                height_m: PLINTH_HEIGHT_M,
                depth_m: 0.3,
            };
            plinth.add_to(mesh, wall, Paint::GRANITE);
            add_cornice(mesh, wall, top_z, CORNICE_DEPTH_M, Paint::LIMESTONE);
        }
    }
}

/// Adds columns a bay apart, six for a tall front and four for a low one, under an entablature and
/// a pediment.
fn add_portico(
    mesh: &mut Mesh,
    building: &Building,
    wall: &Wall,
    middle_x: f32,
    heights: Range<f32>,
) {
    const ENTABLATURE_HEIGHT_M: f32 = 1.5;
    const LEDGE_M: f32 = 0.4;
    const PEDIMENT_SLOPE: f32 = 0.36;
    let Range {
        start: bottom_z,
        end: top_z,
    } = heights;
    let columns = if top_z - bottom_z > 14.0 { 6 } else { 4 };
    let column_top_z = top_z - ENTABLATURE_HEIGHT_M;
    let half_width_m = (columns - 1) as f32 * wall.bay_width_m() / 2.0;
    for column in 0..columns {
        let x = middle_x - half_width_m + column as f32 * wall.bay_width_m();
        add_portico_column(mesh, x, bottom_z..column_top_z);
    }

    // The entablature, and the ledge that juts out along its top.
    let left_x = middle_x - half_width_m - 1.0;
    let right_x = middle_x + half_width_m + 1.0;
    let ledge_top_z = top_z + LEDGE_M;
    mesh.add_box(
        [left_x, -PORTICO_DEPTH_M, column_top_z],
        [right_x, 0.0, top_z],
        Paint::LIMESTONE,
    );
    mesh.add_box(
        [left_x - LEDGE_M, -PORTICO_DEPTH_M - LEDGE_M, top_z],
        [right_x + LEDGE_M, 0.0, ledge_top_z],
        Paint::LIMESTONE,
    );

    let apex_z = ledge_top_z + PEDIMENT_SLOPE * half_width_m;
    let apex = Vec3::new(middle_x, 0.1 - PORTICO_DEPTH_M, apex_z);
    add_pediment(mesh, building, left_x..right_x, ledge_top_z, apex);
}

/// Adds the triangular gable of a portico, from its base up to `apex`, and the two slopes of the
/// roof behind it.
fn add_pediment(mesh: &mut Mesh, building: &Building, base_x: Range<f32>, base_z: f32, apex: Vec3) {
    const OVERHANG_M: f32 = 0.5;
    let on_base = |x: f32| Vec3::new(x, apex.y, base_z);
    let gable = [on_base(base_x.start), on_base(base_x.end), apex];
    mesh.add_face(&gable, Paint::LIMESTONE.shaded(0.92));

    let roof_middle_y = -0.2 - PORTICO_DEPTH_M / 2.0;
    let ridge = apex.with_y(roof_middle_y);
    for eaves_x in [base_x.start - OVERHANG_M, base_x.end + OVERHANG_M] {
        let eaves = Vec3::new(eaves_x, roof_middle_y, base_z);
        add_portico_roof_slope(mesh, eaves, ridge, pitched_roof_paint(building));
    }
}

/// Adds a tapering column with a base and a capital, just inside the front edge of a portico.
fn add_portico_column(mesh: &mut Mesh, x: f32, heights: Range<f32>) {
    /// Radii as shares of the shaft's, and heights as shares of the column's.
    const SHAPE: [[f32; 2]; 7] = [
        [1.35, 0.0],
        [1.35, 0.03],
        [1.0, 0.05],
        [1.0, 0.33],
        [0.82, 0.94],
        [1.3, 0.98],
        [1.3, 1.0],
    ];
    let height_m = heights.end - heights.start;
    let radius_m = height_m / 20.0;
    let foot = Vec3::new(x, radius_m + 0.2 - PORTICO_DEPTH_M, heights.start);
    let profile = SHAPE.map(|[out, up]| [out * radius_m, up * height_m]);
    mesh.add_lathe(foot, &profile, Sides(12), Paint::LIMESTONE);
}

/// Adds one slope of a portico's roof: a stone slab with a thin covering on it.
fn add_portico_roof_slope(mesh: &mut Mesh, eaves: Vec3, ridge: Vec3, covering_paint: Paint) {
    const SLAB: BeamSection = BeamSection::new(PORTICO_DEPTH_M + 0.4, 0.4);
    const COVERING: BeamSection = BeamSection::new(PORTICO_DEPTH_M + 0.5, 0.1);
    mesh.add_beam(eaves, ridge, SLAB, Paint::LIMESTONE);
    let lift = Vec3::Z * 0.25;
    mesh.add_beam(eaves + lift, ridge + lift, COVERING, covering_paint);
}
