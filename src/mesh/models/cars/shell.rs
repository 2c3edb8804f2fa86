//! A car's shell: one skin over cross-sections, painted as panels, glass, trim and lamps.

use super::shapes::CarShape;
use super::{AXLES, LAMP_GLASS, TRIM, WHEEL_ARCH_RADIUS_M};
use crate::base::math::{lerp, smoothstep, square};
use crate::city::{VehicleKind, WHEEL_RADIUS_M};
use crate::mesh::models::BodyStyle;
use crate::mesh::models::lod::ModelLod;
use crate::mesh::models::vehicle_parts::{CABIN_GLASS, RUBBER, TAILLIGHT, WHEEL_WELL};
use crate::mesh::vertex_data::{BodyworkVertex, CabinVertex};
use crate::mesh::{Mesh, Paint};
use glam::{Vec2, Vec3};

const PILLAR_HALF_WIDTH: f32 = 0.009;
/// The lamps wrap this far round the corners.
const LAMP_WRAP_M: f32 = 0.24;

/// The bands of the skin, from the sill up one side to the middle of the roof.
#[derive(Clone, Copy, PartialEq)]
enum SkinBand {
    Sill,
    Panel,
    Lamps,
    WindowTrim,
    SideGlass,
    /// The windscreen, the rear window or the roof.
    Top,
}

/// Adds the skin, its two flat ends, and a dark box inside it that fills the wheel arches.
pub fn add_shell(mesh: &mut Mesh, shape: &CarShape, lod: ModelLod) {
    let stations = stations(shape, lod);
    let halves: Vec<Vec<(Vec2, SkinBand)>> = stations
        .iter()
        .map(|&along| half_section(shape, along, lod))
        .collect();
    let ring = |(&along, half): (&f32, &Vec<(Vec2, SkinBand)>)| {
        let left = half
            .iter()
            .map(|(point, _)| Vec3::new(shape.x_at(along), point.x, point.y));
        let right = left
            .clone()
            .rev()
            .skip(1)
            .map(|point| point.with_y(-point.y));
        left.chain(right).collect::<Vec<Vec3>>()
    };
    let rings: Vec<Vec<Vec3>> = stations.iter().zip(&halves).map(ring).collect();
    // The last quad of a ring is the floor.
    let floor = rings[0].len() - 1;
    let first_vertex = mesh.positions.len();
    mesh.add_loft(&rings, |station, point| {
        if point == floor {
            return RUBBER;
        }
        let (_, band) = halves[station][point.min(floor - 1 - point)];
        paint_of(
            shape,
            f32::midpoint(stations[station], stations[station + 1]),
            band,
        )
    });
    write_vertex_data(mesh, shape, first_vertex);
    if lod.is_near() {
        smooth_flanks(mesh, shape, first_vertex);
    }

    let (tail, nose) = (&rings[0], &rings[rings.len() - 1]);
    add_end(mesh, &Vec::from_iter(tail.iter().rev().copied()), lod);
    add_end(mesh, nose, lod);
    let core = Vec3::new(0.42 * shape.size().x, shape.size().y / 2.0 - 0.3, 0.0);
    mesh.add_box((-core).with_z(0.16), core.with_z(0.72), WHEEL_WELL);
}

/// Closes a ring with level strips from side to side, which from near can be bent. Their normals
/// turn towards the flanks and the bonnet, so that no crease shows at the corners.
fn add_end(mesh: &mut Mesh, ring: &[Vec3], lod: ModelLod) {
    /// Each column's place from -1 to 1 across the end, and how far its normal leans outwards.
    const NEAR_COLUMNS: [[f32; 2]; 7] = [
        [-1.0, -0.7],
        [-0.8, -0.12],
        [-0.4, 0.0],
        [0.0, 0.0],
        [0.4, 0.0],
        [0.8, 0.12],
        [1.0, 0.7],
    ];
    const FAR_COLUMNS: [[f32; 2]; 2] = [[-1.0, 0.0], [1.0, 0.0]];
    let columns: &[[f32; 2]] = if lod.is_near() {
        &NEAR_COLUMNS
    } else {
        &FAR_COLUMNS
    };
    let edges = &ring[..=ring.len() / 2];
    let top_z = edges[edges.len() - 1].z;
    let first = mesh.next_vertex();
    for &edge in edges {
        for &[across, lean] in columns {
            let upward = 0.9 * smoothstep(top_z - 0.11, top_z - 0.02, edge.z);
            let normal = Vec3::new(edge.x.signum(), lean * edges[0].y.signum(), upward).normalize();
            mesh.add_vertex(
                edge.with_y(across * edge.y),
                normal,
                Paint::BODYWORK,
                mesh.pen.data,
            );
        }
    }
    mesh.triangulate_grid(first, columns.len() as u32);
}

/// Gives the flanks and the bonnet the normals of smooth panels. Their own are rippled by the wheel
/// arches.
fn smooth_flanks(mesh: &mut Mesh, shape: &CarShape, first_vertex: usize) {
    const STEP: f32 = 0.004;
    for vertex in first_vertex..mesh.positions.len() {
        let position = Vec3::from(mesh.positions[vertex]);
        let along = (0.5 + position.x / shape.size().x).clamp(STEP, 1.0 - STEP);
        let below_belt_m = shape.belt_at(along) - position.z;
        if below_belt_m > 0.095 && mesh.paint(vertex) == Paint::BODYWORK {
            let narrowing = shape.half_width_at(along - STEP) - shape.half_width_at(along + STEP);
            let normal = Vec3::new(
                narrowing / (2.0 * STEP * shape.size().x),
                position.y.signum(),
                0.16 - 0.62 * below_belt_m,
            );
            mesh.set_normal(vertex, normal);
        } else if along > shape.windscreen[1] + STEP && mesh.paint(vertex) == Paint::BODYWORK {
            mesh.set_normal(vertex, bonnet_normal(shape, along, position));
        }
    }
}

/// The bonnet falls away to the nose, and rolls over into the wings.
fn bonnet_normal(shape: &CarShape, along: f32, position: Vec3) -> Vec3 {
    let [_, foot] = shape.windscreen;
    let to_nose = (along - foot) / (1.0 - foot);
    let fall = (shape.belt_m - shape.nose_m) / ((1.0 - foot) * shape.size().x);
    let forward = fall * (0.3 + 1.4 * to_nose) + 0.9 * smoothstep(0.85, 1.0, to_nose);
    let below_belt_m = shape.belt_at(along) - position.z;
    let roll = smoothstep(-0.05, 0.1, below_belt_m);
    let camber = 0.2 * position.y / shape.half_width_at(along);
    Vec3::new(forward, camber, 1.0).normalize().lerp(
        Vec3::new(0.3 * square(to_nose), position.y.signum(), 0.12),
        roll,
    )
}

/// Tells the shader where the doors are, and where the seats are behind the glass.
fn write_vertex_data(mesh: &mut Mesh, shape: &CarShape, first_vertex: usize) {
    for vertex in first_vertex..mesh.positions.len() {
        let position = Vec3::from(mesh.positions[vertex]);
        let data = if mesh.paint(vertex) == CABIN_GLASS {
            CabinVertex {
                from_head: position - shape.head_position(),
            }
            .pack()
        } else {
            let along = 0.5 + position.x / shape.size().x;
            BodyworkVertex {
                along,
                height_m: position.z,
                belt_line_m: shape.belt_at(along),
                is_van: shape.style.kind() == VehicleKind::Van,
            }
            .pack()
        };
        mesh.data[vertex] = data.into();
    }
}

/// The places along a car at which it has a cross-section, in order: wherever its paint changes,
/// and from near enough more for its curves.
fn stations(shape: &CarShape, lod: ModelLod) -> Vec<f32> {
    /// From the axle, in radii of the arch.
    const ARCH_STEPS: [f32; 9] = [-1.03, -0.98, -0.8, -0.45, 0.0, 0.45, 0.8, 0.98, 1.03];
    const FROM_ENDS_M: [f32; 3] = [0.03, 0.12, 0.55];
    const MIN_GAP: f32 = 0.002;
    let length_m = shape.size().x;
    let mut stations = vec![
        0.0,
        LAMP_WRAP_M / length_m,
        shape.side_glass_from,
        1.0 - LAMP_WRAP_M / length_m,
        1.0,
    ];
    stations.extend(shape.rear_window.into_iter().chain(shape.windscreen));
    stations.extend(
        shape
            .pillars
            .iter()
            .flat_map(|pillar| [pillar - PILLAR_HALF_WIDTH, pillar + PILLAR_HALF_WIDTH]),
    );
    if lod.is_near() {
        let [rear_foot, rear_top] = shape.rear_window;
        let [front_top, front_foot] = shape.windscreen;
        stations.extend([
            f32::midpoint(rear_foot, rear_top),
            f32::midpoint(rear_top, front_top),
            f32::midpoint(front_top, front_foot),
            front_top - 0.03,
            front_foot - 0.025,
        ]);
        stations.extend(
            FROM_ENDS_M
                .into_iter()
                .flat_map(|end_m| [end_m / length_m, 1.0 - end_m / length_m]),
        );
        for axle in AXLES {
            stations.extend(ARCH_STEPS.map(|step| axle + step * WHEEL_ARCH_RADIUS_M / length_m));
        }
    }
    if lod.is_close() {
        let [front_top, front_foot] = shape.windscreen;
        let [rear_foot, rear_top] = shape.rear_window;
        for (from, to) in [
            (rear_foot, rear_top),
            (rear_top, front_top),
            (front_top, front_foot),
        ] {
            stations.extend([0.12, 0.3, 0.7, 0.88].map(|share| lerp(from, to, share)));
        }
        for axle in AXLES {
            let steps = [-0.91, -0.64, -0.23, 0.23, 0.64, 0.91];
            stations.extend(steps.map(|step| axle + step * WHEEL_ARCH_RADIUS_M / length_m));
        }
    }
    stations.sort_by(f32::total_cmp);
    stations.dedup_by(|later, earlier| *later - *earlier < MIN_GAP);
    stations
}

/// The height of the body's lower edge, which from near arches over each wheel.
fn lower_edge_m(shape: &CarShape, along: f32, lod: ModelLod) -> f32 {
    let from_axle_m = AXLES
        .map(|axle| (along - axle).abs() * shape.size().x)
        .into_iter()
        .fold(f32::MAX, f32::min);
    if lod.is_near() && from_axle_m < WHEEL_ARCH_RADIUS_M {
        WHEEL_RADIUS_M + (square(WHEEL_ARCH_RADIUS_M) - square(from_axle_m)).sqrt()
    } else {
        shape.sill_at(along)
    }
}

/// The points of the left half of a cross-section as (y, z), each with the band above it. Two
/// points close together make a crease.
fn half_section(shape: &CarShape, along: f32, lod: ModelLod) -> Vec<(Vec2, SkinBand)> {
    use SkinBand::*;
    let side_y = shape.half_width_at(along);
    let sill_z = shape.sill_at(along);
    let belt_z = shape.belt_at(along);
    let top_z = shape.top_at(along);
    let rise_m = top_z - belt_z;
    let cabin_share = ((rise_m - 0.06) / (shape.roof_m - shape.belt_m - 0.06)).clamp(0.0, 1.0);
    let belt_y = side_y - 0.045;
    let rail_y = belt_y - shape.tumblehome_m * cabin_share - 0.02 * (1.0 - cabin_share);
    // A tall van's glass stops well short of its roof.
    let glass_top_z = belt_z + (0.45 * rise_m).max(rise_m - 0.1).min(0.6);
    let trim_m = (0.1 * rise_m).min(0.02);
    let near_only = |y: f32, z: f32, band: SkinBand| lod.is_near().then_some((y, z, band));
    let points = [
        Some((side_y - 0.04, sill_z, Sill)),
        near_only(side_y - 0.012, sill_z + 0.07, Panel),
        near_only(side_y - 0.012, sill_z + 0.19, Panel),
        Some((side_y - 0.004, belt_z - 0.21, Lamps)),
        near_only(side_y, belt_z - 0.1, Panel),
        Some((side_y - 0.008, belt_z - 0.085, Panel)),
        near_only(belt_y + 0.006, belt_z - 0.008, WindowTrim),
        Some((belt_y, belt_z + trim_m, SideGlass)),
        near_only(rail_y + 0.004, glass_top_z - trim_m, WindowTrim),
        Some((rail_y, glass_top_z, Panel)),
        near_only(rail_y - 0.008, top_z - (0.4 * rise_m).min(0.06), Panel),
        Some((rail_y - 0.075, top_z - (0.25 * rise_m).min(0.028), Top)),
        near_only(0.5 * rail_y, top_z - 0.008, Top),
        Some((0.0, top_z, Top)),
    ];
    // An arch pushes up the points that it cuts off, and keeps them in order.
    let mut floor_z = lower_edge_m(shape, along, lod);
    let keep_above = |(y, z, band): (f32, f32, SkinBand)| {
        let z = z.max(floor_z);
        floor_z = z + 0.001;
        let is_plain_sill = band == Sill && !lod.is_near();
        (Vec2::new(y, z), if is_plain_sill { Panel } else { band })
    };
    points.into_iter().flatten().map(keep_above).collect()
}

fn paint_of(shape: &CarShape, along: f32, band: SkinBand) -> Paint {
    let within = |[from, to]: [f32; 2]| (from..to).contains(&along);
    let has_side_glass = within([shape.side_glass_from, shape.windscreen[1] - 0.025]);
    let is_pillar = shape
        .pillars
        .iter()
        .any(|pillar| (along - pillar).abs() < PILLAR_HALF_WIDTH);
    let from_end_m = along.min(1.0 - along) * shape.size().x;
    let is_load_bed = shape.style == BodyStyle::Pickup && within([0.02, shape.rear_window[0]]);
    match band {
        SkinBand::Sill => TRIM,
        SkinBand::Lamps if from_end_m < LAMP_WRAP_M && along < 0.5 && !shape.has_upright_back() => {
            TAILLIGHT
        }
        SkinBand::Lamps if from_end_m < LAMP_WRAP_M && along > 0.5 && !shape.has_round_lamps => {
            LAMP_GLASS
        }
        SkinBand::WindowTrim if has_side_glass => TRIM,
        SkinBand::SideGlass if has_side_glass && is_pillar => TRIM,
        SkinBand::SideGlass if has_side_glass => CABIN_GLASS,
        SkinBand::Top if within(shape.rear_window) || within(shape.windscreen) => CABIN_GLASS,
        SkinBand::Top if is_load_bed => RUBBER,
        _ => Paint::BODYWORK,
    }
}
