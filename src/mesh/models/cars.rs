//! Cars and vans: a smooth body over cross-sections, with glass, lights and turning wheels.

use super::car_sections::{BodySection, BodySegment, body_sections};
use super::lod::ModelLod;
use super::vehicle_parts::{
    HEADLIGHT, INDICATOR, NUMBER_PLATE, RUBBER, TAILLIGHT, WHEEL_WELL, add_wheel,
};
use crate::base::math::lerp;
use crate::base::polygon::Rect;
use crate::city::{VehicleKind, WHEEL_RADIUS_M};
use crate::mesh::vertex_data::BodyworkVertex;
use crate::mesh::{Finish, Mesh, Motion, Paint, Sides};
use glam::{Vec2, Vec3};
use std::ops::Range;

const WHEEL_ARCH_RADIUS_M: f32 = 0.385;
// The axles are placed from the middle of the car, in shares of its length.
const FRONT_AXLE: f32 = 0.31;
const REAR_AXLE: f32 = -0.3;

/// Adds a car, a taxi or a van.
pub fn add_car(mesh: &mut Mesh, kind: VehicleKind, lod: ModelLod) {
    if lod.is_far() {
        add_distant_car(mesh, kind);
        return;
    }
    add_body(mesh, kind, lod);
    CarEnd::nose(kind).add_fittings(mesh, lod);
    CarEnd::tail(kind).add_fittings(mesh, lod);
    let size = kind.size();
    let hub_inset_m = if lod.is_near() { 0.23 } else { 0.2 };
    for side in [-1.0, 1.0] {
        for (axle, motion) in [
            (FRONT_AXLE, Motion::RollingAndSteering),
            (REAR_AXLE, Motion::Rolling),
        ] {
            let hub_y = side * (size.y / 2.0 - hub_inset_m);
            let hub = Vec3::new(axle * size.x, hub_y, WHEEL_RADIUS_M);
            add_wheel(mesh, hub, WHEEL_RADIUS_M, motion, lod);
        }
        if lod.is_near() {
            add_door_mirror(mesh, kind, side);
        }
    }
    if kind == VehicleKind::Taxi {
        const ROOF_SIGN: Paint = Finish::Sign.colored([255, 240, 190]);
        mesh.add_box(
            [-0.3, -0.26, size.z - 0.02],
            [-0.12, 0.26, size.z + 0.14],
            ROOF_SIGN,
        );
    }
}

/// Adds a car as it is seen from afar: a box with a smaller box on it, and a strip of light at each
/// end.
fn add_distant_car(mesh: &mut Mesh, kind: VehicleKind) {
    const LIGHT_CORNERS_YZ: [[f32; 2]; 4] = [[-0.8, 0.55], [0.8, 0.55], [0.8, 0.8], [-0.8, 0.8]];
    let size = kind.size();
    let half = size / 2.0;
    let belt_z = size.z * 0.62;
    mesh.add_box(
        [-half.x, -half.y, 0.1],
        [half.x, half.y, belt_z],
        Paint::BODYWORK,
    );

    let cabin =
        Rect::from_centre(Vec2::X * -0.3, Vec2::new(half.x * 0.55, half.y * 0.85)).to_polygon();
    let cabin_sides = if kind == VehicleKind::Van {
        Paint::BODYWORK
    } else {
        Paint::GLAZING
    };
    mesh.add_prism(&cabin, belt_z..size.z, cabin_sides, Paint::BODYWORK);

    for (end_x, light) in [(half.x, HEADLIGHT), (-half.x, TAILLIGHT)] {
        let corners = LIGHT_CORNERS_YZ.map(|[y, z]| Vec3::new(end_x * 1.01, y * end_x.signum(), z));
        mesh.add_face(&corners, light);
    }
}

/// Adds the mirror on the left of a car for a `side` of 1, or on its right for -1.
fn add_door_mirror(mesh: &mut Mesh, kind: VehicleKind, side: f32) {
    const RADII_M: [f32; 3] = [0.055, 0.12, 0.065];
    let size = kind.size();
    let is_van = kind == VehicleKind::Van;
    let x = size.x * if is_van { 0.32 } else { 0.19 };
    let y = side * (size.y / 2.0 + 0.04);
    let z = size.z * if is_van { 0.58 } else { 0.67 };
    mesh.add_ellipsoid([x, y, z], RADII_M, Sides(8), Paint::BODYWORK);
}

/// Adds the painted shell of a car with its windows and corner lights, and a dark box inside it
/// that fills the wheel arches.
fn add_body(mesh: &mut Mesh, kind: VehicleKind, lod: ModelLod) {
    let size = kind.size();
    let sections = if lod.is_near() {
        sections_with_wheel_arches(kind)
    } else {
        body_sections(kind).to_vec()
    };
    let rings: Vec<Vec<Vec3>> = sections
        .iter()
        .map(|section| body_ring(section, kind, lod))
        .collect();
    let first_vertex = mesh.positions.len();
    mesh.add_loft(&rings, |section, point| {
        body_paint(&sections[section], point)
    });

    // The shader draws the doors from this data.
    let belt_line_m = sections[sections.len() / 2].belt * size.z;
    for vertex in first_vertex..mesh.positions.len() {
        let [x, _, z] = mesh.positions[vertex];
        let data = BodyworkVertex {
            along: 0.5 + x / size.x,
            height_m: z,
            belt_line_m,
            is_van: kind == VehicleKind::Van,
        };
        mesh.data[vertex] = data.pack().into();
    }

    mesh.add_back_face(&rings[0], Paint::BODYWORK);
    mesh.add_face(&rings[rings.len() - 1], Paint::BODYWORK);
    let core_x = 0.42 * size.x;
    let core_y = size.y / 2.0 - 0.3;
    mesh.add_box([-core_x, -core_y, 0.16], [core_x, core_y, 0.72], WHEEL_WELL);
}

/// Returns a car's cross-sections from its tail, with more of them interpolated at each wheel, so
/// that the sill can rise over it in a curve.
fn sections_with_wheel_arches(kind: VehicleKind) -> Vec<BodySection> {
    /// From the axle, in radii of the arch.
    const ARCH_STEPS: [f32; 9] = [-1.04, -0.98, -0.8, -0.45, 0.0, 0.45, 0.8, 0.98, 1.04];
    /// No section is added nearer than this share of the length to one that is there already.
    const MIN_GAP: f32 = 0.002;
    let given = body_sections(kind);
    let mut sections = given.to_vec();
    for axle in [FRONT_AXLE, REAR_AXLE] {
        for step in ARCH_STEPS {
            let along = 0.5 + axle + step * WHEEL_ARCH_RADIUS_M / kind.size().x;
            if given
                .iter()
                .all(|section| (section.along - along).abs() > MIN_GAP)
            {
                sections.push(interpolate_section(given, along));
            }
        }
    }
    sections.sort_by(|a, b| a.along.total_cmp(&b.along));
    sections
}

/// Returns the cross-section at a share of a car's length, blended from the two on either side.
fn interpolate_section(sections: &[BodySection], along: f32) -> BodySection {
    let next_index = sections.partition_point(|section| section.along < along);
    let previous = sections[next_index - 1];
    let next = sections[next_index];
    let share = (along - previous.along) / (next.along - previous.along);
    BodySection {
        along,
        belt: lerp(previous.belt, next.belt, share),
        top: lerp(previous.top, next.top, share),
        width: lerp(previous.width, next.width, share),
        ahead: previous.ahead,
    }
}

/// Returns the height of the body's lower edge at a cross-section. It sweeps up at the tail and
/// wherever the body narrows, and from near it arches over each wheel.
fn sill_z(section: &BodySection, length_m: f32, lod: ModelLod) -> f32 {
    const GROUND_CLEARANCE_M: f32 = 0.2;
    let distance_to = |axle: f32| (section.along - 0.5 - axle).abs() * length_m;
    let from_axle_m = distance_to(FRONT_AXLE).min(distance_to(REAR_AXLE));
    if lod.is_near() && from_axle_m < WHEEL_ARCH_RADIUS_M {
        let above_axle_m =
            (WHEEL_ARCH_RADIUS_M * WHEEL_ARCH_RADIUS_M - from_axle_m * from_axle_m).sqrt();
        return WHEEL_RADIUS_M + above_axle_m;
    }
    let is_tail = section.along < 0.15;
    GROUND_CLEARANCE_M + 0.08 * f32::from(is_tail) + 0.4 * (1.0 - section.width)
}

/// Returns the 15 points of a cross-section: up the left side from the sill, over the middle of the
/// roof, and down the right side.
fn body_ring(section: &BodySection, kind: VehicleKind, lod: ModelLod) -> Vec<Vec3> {
    let size = kind.size();
    let x = (section.along - 0.5) * size.x;
    let sill_z = sill_z(section, size.x, lod);
    let belt_z = section.belt * size.z;
    let top_z = section.top * size.z;
    let side_y = section.width * size.y / 2.0;
    // The sides lean inwards above the belt line.
    let window_height_m = top_z - belt_z;
    let max_lean_m = if kind == VehicleKind::Van { 0.1 } else { 0.2 };
    let roof_edge_y = side_y * 0.93 - (window_height_m * 0.36).min(max_lean_m);
    let left_side = [
        Vec3::new(x, side_y * 0.992, sill_z),
        Vec3::new(x, side_y, (sill_z + 0.025).max(0.38)),
        Vec3::new(x, side_y, (belt_z - 0.17).max(sill_z + 0.05)),
        Vec3::new(x, side_y * 0.985, belt_z - 0.04),
        Vec3::new(x, side_y * 0.95, belt_z),
        Vec3::new(x, roof_edge_y, top_z - (window_height_m * 0.5).min(0.07)),
        Vec3::new(
            x,
            roof_edge_y * 0.9,
            top_z - (window_height_m * 0.2).min(0.018),
        ),
    ];
    let mut ring = left_side.to_vec();
    ring.push(Vec3::new(x, 0.0, top_z + 0.014));
    ring.extend(left_side.iter().rev().map(|point| point.with_y(-point.y)));
    ring
}

/// Returns the paint of the quad that runs forwards from a cross-section, between one point of its
/// ring and the next.
fn body_paint(section: &BodySection, point: usize) -> Paint {
    use BodySegment::{Lights, Pillar, SideWindow, Windscreen};
    const PILLAR_TRIM: Paint = Finish::Metal.colored([14; 3]);
    /// The last quad of a ring joins the two sills.
    const FLOOR_POINT: usize = 14;
    // Rows are counted up either side from the sill.
    const LIGHT_ROW: usize = 2;
    const WINDOW_ROW: usize = 4;
    const ROOF_ROW: usize = 6;
    if point == FLOOR_POINT {
        return RUBBER;
    }
    let row = point.min(FLOOR_POINT - 1 - point);
    let is_front = section.along > 0.5;
    match (section.ahead, row) {
        (SideWindow, WINDOW_ROW) | (Windscreen, ROOF_ROW..) => Paint::GLAZING,
        (Windscreen, WINDOW_ROW) if is_front => Paint::GLAZING,
        (Pillar, WINDOW_ROW) => PILLAR_TRIM,
        (Lights, LIGHT_ROW) if is_front => HEADLIGHT,
        (Lights, LIGHT_ROW) => TAILLIGHT,
        _ => Paint::BODYWORK,
    }
}

/// The flat face at the nose or the tail of a car.
struct CarEnd {
    kind: VehicleKind,
    section: BodySection,
    is_nose: bool,
}

impl CarEnd {
    fn nose(kind: VehicleKind) -> Self {
        let sections = body_sections(kind);
        Self {
            kind,
            section: sections[sections.len() - 1],
            is_nose: true,
        }
    }

    fn tail(kind: VehicleKind) -> Self {
        Self {
            kind,
            section: body_sections(kind)[0],
            is_nose: false,
        }
    }

    /// Returns the height in metres of the belt line at this end, which the lights hang from.
    fn belt_z(&self) -> f32 {
        self.section.belt * self.kind.size().z
    }

    /// Adds a box that stands `proud_m` out from the face. `across` runs from -1 at the face's
    /// right edge to 1 at its left, and `heights` is in metres.
    fn add_panel(
        &self,
        mesh: &mut Mesh,
        across: Range<f32>,
        heights: Range<f32>,
        proud_m: f32,
        paint: Paint,
    ) {
        const SUNK_M: f32 = 0.06;
        let size = self.kind.size();
        let outward = if self.is_nose { 1.0 } else { -1.0 };
        let half_width_m = self.section.width * size.y / 2.0;
        let inner_x = outward * (size.x / 2.0 - SUNK_M);
        let outer_x = outward * (size.x / 2.0 + proud_m);
        mesh.add_box(
            [inner_x, across.start * half_width_m, heights.start],
            [outer_x, across.end * half_width_m, heights.end],
            paint,
        );
    }

    /// Adds the lights and what is between them, and from near also the bumper, the number plate
    /// and small trim.
    fn add_fittings(&self, mesh: &mut Mesh, lod: ModelLod) {
        self.add_lights_and_grille(mesh);
        if !lod.is_near() {
            return;
        }
        self.add_bumper(mesh);
        self.add_number_plate(mesh);
        if self.is_nose {
            let grille_bar_z = self.belt_z() - 0.12..self.belt_z() - 0.1;
            let chrome = Paint::STEEL.shaded(1.4);
            self.add_panel(mesh, -0.52..0.52, grille_bar_z, 0.012, chrome);
        } else if self.kind == VehicleKind::Van {
            self.add_van_doors(mesh);
        }
    }

    /// Adds a light and an indicator on each side, and between them a grille or a darker panel.
    fn add_lights_and_grille(&self, mesh: &mut Mesh) {
        let belt_z = self.belt_z();
        let light = if self.is_nose { HEADLIGHT } else { TAILLIGHT };
        for side in [-1.0, 1.0] {
            let light_z = belt_z - 0.16..belt_z - 0.04;
            let indicator_z = belt_z - 0.23..belt_z - 0.165;
            self.add_panel(mesh, side * 0.56..side * 0.99, light_z, 0.004, light);
            self.add_panel(mesh, side * 0.72..side, indicator_z, 0.008, INDICATOR);
        }
        let grille = if self.is_nose {
            RUBBER
        } else {
            Paint::BODYWORK.shaded(0.8)
        };
        let grille_z = belt_z - 0.17..belt_z - 0.05;
        self.add_panel(mesh, -0.52..0.52, grille_z, 0.004, grille);
    }

    /// Adds a painted bumper across the whole face, over a rubber lip.
    fn add_bumper(&self, mesh: &mut Mesh) {
        self.add_panel(mesh, -0.98..0.98, 0.33..0.39, 0.02, RUBBER);
        self.add_panel(mesh, -1.0..1.0, 0.4..0.49, 0.035, Paint::BODYWORK);
    }

    /// Adds a number plate with six dark blocks for its characters.
    fn add_number_plate(&self, mesh: &mut Mesh) {
        const INK: Paint = Finish::Matte.colored([60; 3]);
        let bottom_z = if self.is_nose { 0.39 } else { 0.53 };
        let plate_z = bottom_z..bottom_z + 0.115;
        self.add_panel(mesh, -0.3..0.3, plate_z, 0.042, NUMBER_PLATE);
        for place in [-2.5, -1.5, -0.7, 0.7, 1.5, 2.5] {
            let middle = 0.09 * place;
            let character_z = bottom_z + 0.025..bottom_z + 0.09;
            self.add_panel(
                mesh,
                middle - 0.025..middle + 0.025,
                character_z,
                0.044,
                INK,
            );
        }
    }

    /// Adds the seam between a van's two rear doors, and a window in each.
    fn add_van_doors(&self, mesh: &mut Mesh) {
        let seam_z = 0.5..self.kind.size().z * 0.94;
        self.add_panel(mesh, -0.008..0.008, seam_z, 0.006, RUBBER);
        for side in [-1.0, 1.0] {
            let window = side * 0.08..side * 0.74;
            self.add_panel(mesh, window, 1.35..1.85, 0.004, Paint::GLAZING);
        }
    }
}
