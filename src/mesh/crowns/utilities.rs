//! The tops of the power plant, the waterworks, the lighthouse and factories.

use super::{floodlit_paint, roof_centre};
use crate::base::polygon::Polygon;
use crate::city::{Building, EntranceEdge};
use crate::mesh::roofs::masonry_paint;
use crate::mesh::{BeamSection, Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// Adds a row of tall chimneys, each with a square base and an iron cap.
pub fn add_smokestacks(mesh: &mut Mesh, building: &Building) {
    const PALE_BRICK: Paint = Finish::Masonry.colored([214, 204, 184]);
    let top_z = building.roof_rise_m;
    let cap_z = top_z - 4.0;
    let base = [[3.4, 0.0], [3.4, 7.0], [2.7, 8.0]];
    let shaft = [[2.3, 7.0], [1.7, cap_z]];
    let cap = [[1.9, cap_z], [1.9, top_z], [0.0, top_z - 1.0]];
    for position in building.chimney_positions() {
        let foot = position.extend(building.eaves_level_m());
        mesh.add_lathe(foot, &base, Sides(4), masonry_paint(building));
        mesh.add_lathe(foot, &shaft, Sides(12), PALE_BRICK);
        mesh.add_lathe(foot, &cap, Sides(12), Paint::IRON);
    }
}

/// Adds an octagonal shaft that widens into a tank, under a copper cone.
pub fn add_water_tower(mesh: &mut Mesh, building: &Building) {
    const SIDES: u32 = 8;
    let foot = roof_centre(building);
    let top_z = building.roof_rise_m;
    let eaves = [7.7, top_z - 5.6];
    let shaft_and_tank = [
        [5.0, 0.0],
        [4.4, top_z - 17.0],
        [7.2, top_z - 14.0],
        [7.2, top_z - 6.0],
        eaves,
    ];
    mesh.add_lathe(foot, &shaft_and_tank, SIDES, floodlit_paint(building));
    mesh.add_lathe(foot, &[eaves, [0.0, top_z]], SIDES, Paint::COPPER);
}

/// Adds a tapering tower in red and white bands, with a railed gallery round its lantern.
pub fn add_lighthouse(mesh: &mut Mesh, building: &Building) {
    const WHITEWASH: Paint = Finish::Floodlit.colored([236, 232, 222]);
    const RED: Paint = Finish::Floodlit.colored([178, 44, 36]);
    const LIGHT: Paint = Finish::Lamp.colored([255, 240, 200]);
    const BANDS: u32 = 5;
    const LANTERN_HEIGHT_M: f32 = 6.0;
    let foot = roof_centre(building);
    let tower_height_m = building.roof_rise_m - LANTERN_HEIGHT_M;
    let band_edge = |edge: u32| {
        let radius_m = 3.7 - 0.27 * edge as f32;
        [radius_m, tower_height_m * edge as f32 / BANDS as f32]
    };
    for band in 0..BANDS {
        let paint = if band % 2 == 0 { WHITEWASH } else { RED };
        mesh.add_lathe(
            foot,
            &[band_edge(band), band_edge(band + 1)],
            Sides(24),
            paint,
        );
    }

    let gallery_centre = foot + Vec3::Z * tower_height_m;
    let gallery = [[2.3, -0.8], [3.4, 0.0], [3.4, 0.3], [1.8, 0.3], [1.8, 1.1]];
    let glazing = [[1.7, 1.1], [1.7, 3.3]];
    let cupola = [
        [0.0, 3.3],
        [2.2, 3.3],
        [1.4, 4.5],
        [0.2, 5.1],
        [0.0, LANTERN_HEIGHT_M],
    ];
    mesh.add_lathe(gallery_centre, &gallery, Sides(24), Paint::IRON);
    mesh.add_lathe(gallery_centre, &glazing, Sides(10), LIGHT);
    mesh.add_lathe(gallery_centre, &cupola, Sides(10), RED);
    add_gallery_railing(mesh, foot.truncate(), gallery_centre.z);
    for corner in Polygon::regular(foot.truncate(), 1.75, 10, Vec2::X).vertices {
        let [sill, head] = [1.1, 3.3].map(|up_m| corner.extend(gallery_centre.z + up_m));
        mesh.add_beam(sill, head, BeamSection::square(0.14), Paint::IRON);
    }
    for band in 0..BANDS {
        let [radius_m, height_m] = band_edge(band);
        add_course_and_windows(mesh, foot + Vec3::Z * height_m, radius_m, band);
    }
}

/// Adds a stone course round a lighthouse, and three windows over it that turn with the stairs.
fn add_course_and_windows(mesh: &mut Mesh, centre: Vec3, radius_m: f32, storey: u32) {
    const STONE: Paint = Finish::Floodlit.colored([176, 170, 158]);
    let course = [
        [radius_m, -0.2],
        [radius_m + 0.16, -0.1],
        [radius_m + 0.16, 0.12],
        [radius_m - 0.05, 0.25],
    ];
    mesh.add_lathe(centre, &course, Sides(24), STONE);
    for window in 0..3 {
        mesh.set_frame(
            centre,
            Vec2::from_angle(storey as f32 + TAU * window as f32 / 3.0),
        );
        mesh.add_box([radius_m - 0.5, -0.5, 1.0], [radius_m, 0.5, 2.7], STONE);
        mesh.add_box(
            [radius_m - 0.5, -0.32, 1.2],
            [radius_m + 0.03, 0.32, 2.5],
            Paint::GLAZING,
        );
    }
    mesh.reset_frame();
}

/// Adds a twelve-sided handrail on posts round a lighthouse's gallery.
fn add_gallery_railing(mesh: &mut Mesh, centre: Vec2, floor_z: f32) {
    const RADIUS_M: f32 = 3.3;
    const BAR: BeamSection = BeamSection::square(0.07);
    let rail_z = floor_z + 1.3;
    for (post, next) in Polygon::regular(centre, RADIUS_M, 12, Vec2::X).edges() {
        mesh.add_beam(post.extend(rail_z), next.extend(rail_z), BAR, Paint::IRON);
        mesh.add_beam(post.extend(floor_z), post.extend(rail_z), BAR, Paint::IRON);
    }
}

/// Adds a factory's row of slopes over a rectangle, from its front to its back. Each ends in a
/// strip of glass.
pub fn add_sawtooth_roof(mesh: &mut Mesh, building: &Building) {
    const TOOTH_M: f32 = 5.5;
    const SHEETING: Paint = Finish::Roofing.colored([132, 134, 136]);
    let EntranceEdge { start, end, .. } = building.entrance_edge();
    let (along, width_m) = (end - start).normalize_and_length();
    let depth_m = building
        .top_tier()
        .outline
        .extent_along(start, along.perp());
    let teeth = (depth_m / TOOTH_M).round().max(1.0);
    mesh.set_frame(start.extend(building.eaves_level_m()), along);
    for tooth in 0..teeth as u32 {
        let [front_y, back_y] = [tooth, tooth + 1].map(|edge| depth_m * edge as f32 / teeth);
        let section = |x: f32| {
            [
                Vec3::new(x, front_y, 0.0),
                Vec3::new(x, back_y, 0.0),
                Vec3::new(x, back_y, building.roof_rise_m),
            ]
        };
        let [left, right] = [section(0.0), section(width_m)];
        mesh.add_face(&[left[0], right[0], right[2], left[2]], SHEETING);
        mesh.add_face(
            &[right[1], left[1], left[2], right[2]],
            Finish::LitCabin.colored([60, 78, 90]),
        );
        mesh.add_face(&right, masonry_paint(building));
        mesh.add_back_face(&left, masonry_paint(building));
    }
    mesh.reset_frame();
}
