//! Cars and vans: a smooth shell with glass, lamps, turning wheels and a livery.

mod ends;
mod shapes;
mod shell;

use super::BodyStyle;
use super::lod::ModelLod;
use super::vehicle_parts::{HEADLIGHT, TAILLIGHT, add_side_lettering};
use super::wheels::{Wheel, add_wheel};
use crate::base::curve::arc;
use crate::base::math::lerp;
use crate::base::polygon::Rect;
use crate::city::WHEEL_RADIUS_M;
use crate::mesh::models::fleets;
use crate::mesh::{Finish, Mesh, Motion, Paint, Sides};
use glam::{Vec2, Vec3};
use shapes::CarShape;
use std::f32::consts::PI;

const WHEEL_ARCH_RADIUS_M: f32 = 0.372;
/// The rear and the front axle, as shares of the length from the tail.
const AXLES: [f32; 2] = [0.2, 0.81];
/// Black plastic.
const TRIM: Paint = Finish::Metal.colored([20, 20, 22]);
/// The cover of a headlamp, with the dark housing behind it.
const LAMP_GLASS: Paint = Finish::Glass.colored([34, 37, 42]);

/// Adds a car, a taxi or a van.
pub fn add_car(mesh: &mut Mesh, style: BodyStyle, lod: ModelLod) {
    let shape = &CarShape::of(style);
    if lod.is_far() {
        add_distant_car(mesh, shape);
        return;
    }
    shell::add_shell(mesh, shape, lod);
    ends::add_nose(mesh, shape, lod);
    ends::add_tail(mesh, shape, lod);
    if lod.is_near() {
        mesh.bend(0, |point| shape.with_rounded_ends(point));
        mesh.drop_folded_triangles();
        ends::add_plates(mesh, shape);
    }
    let hub_inset_m = if lod.is_near() { 0.225 } else { 0.2 };
    for side in [-1.0, 1.0] {
        for (axle, motion) in AXLES
            .into_iter()
            .zip([Motion::Rolling, Motion::RollingAndSteering])
        {
            let hub_y = side * (shape.size().y / 2.0 - hub_inset_m);
            let hub = Vec3::new(shape.x_at(axle), hub_y, WHEEL_RADIUS_M);
            add_wheel(mesh, hub, Wheel::Alloy, motion, lod);
            if lod.is_near() {
                add_arch_lip(mesh, shape, axle, side, lod);
            }
        }
        if lod.is_near() {
            add_side_fittings(mesh, shape, side, lod);
        }
    }
    add_livery(mesh, shape, lod);
}

/// Adds a car as it is seen from afar: a box with a smaller box on it, and a strip of light at each
/// end.
fn add_distant_car(mesh: &mut Mesh, shape: &CarShape) {
    const LIGHT_CORNERS_YZ: [[f32; 2]; 4] = [[-0.8, 0.55], [0.8, 0.55], [0.8, 0.8], [-0.8, 0.8]];
    let half = shape.size() / 2.0;
    mesh.add_box(
        [-half.x, -half.y, 0.1],
        [half.x, half.y, shape.belt_m],
        Paint::BODYWORK,
    );

    let [back_x, front_x] =
        [shape.rear_window, shape.windscreen].map(|[from, to]| shape.x_at(f32::midpoint(from, to)));
    let cabin = Rect::from_corners(
        Vec2::new(back_x, -0.85 * half.y),
        Vec2::new(front_x, 0.85 * half.y),
    );
    let cabin_sides = if shape.side_glass_from > 0.5 {
        Paint::BODYWORK
    } else {
        Paint::GLAZING
    };
    mesh.add_prism(
        &cabin.to_polygon(),
        shape.belt_m..shape.roof_m,
        cabin_sides,
        Paint::BODYWORK,
    );

    for (end_x, light) in [(half.x, HEADLIGHT), (-half.x, TAILLIGHT)] {
        let corners = LIGHT_CORNERS_YZ.map(|[y, z]| Vec3::new(end_x * 1.01, y * end_x.signum(), z));
        mesh.add_face(&corners, light);
    }
}

/// Adds the flared rim of the arch over one wheel. `side` is 1 for the left, and -1 for the right.
fn add_arch_lip(mesh: &mut Mesh, shape: &CarShape, axle: f32, side: f32, lod: ModelLod) {
    /// Each point's distance beyond the arch's radius, and out from the car's side.
    const SECTION: [[f32; 2]; 4] = [
        [-0.014, -0.09],
        [-0.014, 0.003],
        [0.008, 0.004],
        [0.05, -0.018],
    ];
    let paint = if shape.has_cladding {
        TRIM
    } else {
        Paint::BODYWORK
    };
    let start_rad = if side > 0.0 { PI + 0.25 } else { -0.25 };
    let directions = arc(Vec2::ZERO, 1.0, start_rad, -side * (PI + 0.5));
    let ring = |direction: &Vec2| {
        let point = |[beyond_m, out_m]: [f32; 2]| {
            let from_hub = direction * (WHEEL_ARCH_RADIUS_M + beyond_m);
            let y = side * (shape.half_width_at(axle + from_hub.x / shape.size().x) + out_m);
            Vec3::new(
                shape.x_at(axle) + from_hub.x,
                y,
                WHEEL_RADIUS_M + from_hub.y,
            )
        };
        SECTION.map(point).to_vec()
    };
    let stride = if lod.is_close() { 1 } else { 2 };
    let rings: Vec<Vec<Vec3>> = directions.iter().step_by(stride).map(ring).collect();
    mesh.add_loft(&rings, |_, _| paint);
}

/// Adds one side's door mirror, its wiper and any roof rail.
fn add_side_fittings(mesh: &mut Mesh, shape: &CarShape, side: f32, lod: ModelLod) {
    const MIRROR_RADII_M: [f32; 3] = [0.05, 0.1, 0.06];
    let [_, foot] = shape.windscreen;
    let half_width_m = shape.size().y / 2.0;
    let mirror = Vec3::new(
        shape.x_at(foot) - 0.27,
        side * (half_width_m + 0.055),
        shape.belt_m + 0.08,
    );
    let mirror_paint = if shape.has_cladding {
        TRIM
    } else {
        Paint::BODYWORK
    };
    if lod.is_close() {
        mesh.add_rounded_box(
            mirror,
            Vec3::from(MIRROR_RADII_M) * 0.88,
            0.038,
            mirror_paint,
        );
    } else {
        mesh.add_ellipsoid(mirror, MIRROR_RADII_M, Sides(8), mirror_paint);
    }
    mesh.add_ellipsoid(
        mirror - Vec3::X * 0.032,
        [0.016, 0.08, 0.048],
        Sides(6),
        Paint::GLAZING,
    );
    let on_door = (mirror - Vec3::Z * 0.07).with_y(side * (half_width_m - 0.06));
    mesh.add_tube(on_door, mirror, 0.02, Sides(4), TRIM);

    let on_windscreen =
        |along: f32, y: f32| Vec3::new(shape.x_at(along), y, shape.top_at(along) + 0.004);
    mesh.add_tube(
        on_windscreen(foot, 0.3 * side - 0.25),
        on_windscreen(foot - 0.012, 0.3 * side + 0.25),
        0.01,
        Sides(3),
        TRIM,
    );

    if shape.has_roof_rails {
        let y = side * (half_width_m - shape.tumblehome_m - 0.13);
        let [back, front] = [shape.rear_window[1] + 0.03, shape.windscreen[0] - 0.04];
        // It bows up from a foot at each end.
        let knots = [
            [0.0, -0.035],
            [0.07, 0.012],
            [0.5, 0.018],
            [0.93, 0.012],
            [1.0, -0.035],
        ]
        .map(|[share, up_m]| {
            let along = lerp(back, front, share);
            (
                Vec3::new(shape.x_at(along), y, shape.top_at(along) + up_m),
                0.016,
            )
        });
        mesh.add_sweep(&knots, Sides(5), TRIM);
    }
}

/// Adds what marks out a taxi, a service's vehicle or a firm's van.
fn add_livery(mesh: &mut Mesh, shape: &CarShape, lod: ModelLod) {
    let size = shape.size();
    if matches!(shape.style, BodyStyle::PoliceCar | BodyStyle::Ambulance) {
        let bar_x = if shape.style == BodyStyle::Ambulance {
            0.5
        } else {
            -0.25
        };
        let side_y = size.y / 2.0 + 0.004;
        fleets::add_light_bar(mesh, Vec3::new(bar_x, 0.0, size.z));
        fleets::add_chequered_band(
            mesh,
            Vec3::new(-0.9, side_y, 0.5),
            Vec3::new(0.95, side_y, 0.76),
        );
    }
    let (firm, color) = match shape.style {
        BodyStyle::Ambulance => ("AMBULANCE", [16, 140, 84]),
        BodyStyle::Taxi => return add_taxi_livery(mesh, shape, lod),
        BodyStyle::Van => ("PIPES AND DRAINS", [24, 132, 150]),
        BodyStyle::ParcelVan => ("CITY PARCELS", [226, 110, 24]),
        _ => return,
    };
    let side_y = shape.size().y / 2.0 - 0.042;
    let [back_x, front_x] = [0.06, shape.side_glass_from - 0.03].map(|along| shape.x_at(along));
    mesh.add_box(
        [back_x, -side_y, 1.32],
        [front_x, side_y, 1.74],
        Finish::Metal.colored(color),
    );
    if lod.is_near() {
        let centre = Vec3::new(f32::midpoint(back_x, front_x), side_y + 0.004, 1.53);
        let size_m = Vec2::new(front_x - back_x - 0.3, 0.24);
        add_side_lettering(mesh, firm, centre, size_m, Finish::Matte.colored([240; 3]));
    }
}

/// Adds a lit sign on the roof, and from near a chequered band and the word on the doors.
fn add_taxi_livery(mesh: &mut Mesh, shape: &CarShape, lod: ModelLod) {
    const ROOF_SIGN: Paint = Finish::Sign.colored([255, 240, 190]);
    const CHEQUER_M: f32 = 0.055;
    let roof_z = shape.roof_m;
    mesh.add_box(
        [-0.55, -0.07, roof_z - 0.02],
        [0.05, 0.07, roof_z + 0.16],
        ROOF_SIGN,
    );
    if !lod.is_near() {
        return;
    }
    add_side_lettering(
        mesh,
        "TAXI",
        Vec3::new(-0.25, 0.074, roof_z + 0.08),
        Vec2::new(0.45, 0.1),
        TRIM,
    );
    let side_y = shape.size().y / 2.0;
    add_side_lettering(
        mesh,
        "TAXI",
        Vec3::new(0.35, side_y - 0.006, 0.55),
        Vec2::new(0.6, 0.13),
        TRIM,
    );
    for side in [-1.0_f32, 1.0] {
        mesh.set_frame(Vec3::ZERO, Vec2::X * side);
        for square in -17..17_i32 {
            let x = square as f32 * CHEQUER_M;
            let z = 0.665 + CHEQUER_M * square.rem_euclid(2) as f32;
            let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
            mesh.add_face(
                &corners.map(|[right, up]| {
                    Vec3::new(x + right * CHEQUER_M, -side_y - 0.002, z + up * CHEQUER_M)
                }),
                TRIM,
            );
        }
    }
    mesh.reset_frame();
}
