//! The tops of public buildings: a vault, a dome, a church's steeples and a clock.

use super::{floodlit_paint, roof_centre, roof_width_m};
use crate::base::polygon::Rect;
use crate::city::{Building, EntranceEdge};
use crate::mesh::roofs::{masonry_paint, pitched_roof_paint, ridge_direction};
use crate::mesh::{BeamSection, Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

/// Half the side of a steeple's square tower.
const STEEPLE_HALF_WIDTH_M: f32 = 3.7;

/// Adds a half barrel on stone ribs, with a glazed crown and glazed ends.
pub fn add_barrel_vault(mesh: &mut Mesh, building: &Building) {
    const STRIPS: usize = 12;
    const GLAZED_STRIPS: Range<usize> = 4..8;
    const SKYLIGHT: Paint = Finish::Glass.colored([84, 112, 126]);
    const LIT_GLASS: Paint = Finish::Sign.colored([60, 74, 84]);
    const RIB: BeamSection = BeamSection::new(0.5, 0.4);
    const MULLION: BeamSection = BeamSection::square(0.25);
    let outline = &building.top_tier().outline;
    let along = ridge_direction(building);
    let half_length_m = outline.extent_along(outline.centroid(), along);
    let half_width_m = outline.extent_along(outline.centroid(), along.perp());
    let arch_at = |x: f32| -> [Vec3; STRIPS + 1] {
        std::array::from_fn(|step| {
            let on_circle = Vec2::from_angle(PI * step as f32 / STRIPS as f32);
            Vec3::new(
                x,
                on_circle.x * half_width_m,
                on_circle.y * building.roof_rise_m,
            )
        })
    };
    mesh.set_frame(roof_centre(building), along);

    let back = arch_at(-half_length_m);
    let front = arch_at(half_length_m);
    for strip in 0..STRIPS {
        let paint = if GLAZED_STRIPS.contains(&strip) {
            SKYLIGHT
        } else {
            pitched_roof_paint(building)
        };
        let corners = [back[strip], back[strip + 1], front[strip + 1], front[strip]];
        mesh.add_face(&corners, paint);
    }
    mesh.add_face(&front, LIT_GLASS);
    mesh.add_back_face(&back, LIT_GLASS);

    let bays = (half_length_m / 3.0).round();
    for rib in 0..=bays as u32 {
        let arch = arch_at(half_length_m * (2.0 * rib as f32 / bays - 1.0));
        for segment in arch.windows(2) {
            mesh.add_beam(segment[0], segment[1], RIB, Paint::LIMESTONE);
        }
        let is_end = rib % bays as u32 == 0;
        if is_end {
            for &top in &arch[2..STRIPS - 1] {
                mesh.add_beam(top.with_z(0.0), top, MULLION, Paint::LIMESTONE);
            }
        }
    }
    mesh.reset_frame();
}

/// Adds a copper dome on a drum that is ringed with columns, under a lantern with a gilt cap.
pub fn add_colonnaded_dome(mesh: &mut Mesh, building: &Building) {
    const SIDES: u32 = 20;
    const DOME_STEPS: usize = 7;
    let foot = roof_centre(building);
    let stone = floodlit_paint(building);
    let rise_m = building.roof_rise_m;
    let radius_m = (0.3 * roof_width_m(building)).min(0.28 * rise_m);
    let plinth_z = 0.1 * rise_m;
    let dome_foot_z = 0.42 * rise_m;
    let dome_top_z = 0.78 * rise_m;
    let column_top_z = dome_foot_z - 1.4;

    let drum = [
        [1.14, 0.0],
        [1.14, plinth_z],
        [0.84, plinth_z],
        [0.84, column_top_z],
        [1.1, column_top_z],
        [1.1, dome_foot_z],
        [0.9, dome_foot_z],
    ]
    .map(|[radius_share, z]| [radius_share * radius_m, z]);
    mesh.add_lathe(foot, &drum, SIDES, stone);
    for column in 0..SIDES {
        let outward = Vec2::from_angle(TAU * column as f32 / SIDES as f32);
        let position = foot + (outward * radius_m).extend(0.0);
        let base = position + Vec3::Z * plinth_z;
        let top = position + Vec3::Z * column_top_z;
        mesh.add_tapered_tube(base, top, [0.5, 0.42], Sides(6), stone);
    }

    let dome_radii = Vec2::new(0.96 * radius_m, dome_top_z - dome_foot_z);
    let dome: [[f32; 2]; DOME_STEPS + 1] = std::array::from_fn(|step| {
        let on_circle = Vec2::from_angle(FRAC_PI_2 * step as f32 / DOME_STEPS as f32);
        (on_circle * dome_radii).abs().into()
    });
    mesh.add_lathe(foot + Vec3::Z * dome_foot_z, &dome, SIDES, Paint::COPPER);
    add_dome_lantern(mesh, foot, dome_top_z..rise_m, stone);
}

/// Adds the small octagonal turret with a gilt cap that crowns a dome. `heights` are above `foot`.
fn add_dome_lantern(mesh: &mut Mesh, foot: Vec3, heights: Range<f32>, stone: Paint) {
    const GILT: Paint = Finish::Metal.colored([212, 170, 72]);
    let Range {
        start: dome_top_z,
        end: peak_z,
    } = heights;
    let lantern_eaves = [2.1, dome_top_z + 3.8];
    let lantern = [
        [1.7, dome_top_z - 1.0],
        [1.7, dome_top_z + 3.6],
        lantern_eaves,
    ];
    let cap = [lantern_eaves, [0.5, dome_top_z + 5.4], [0.0, peak_z]];
    mesh.add_lathe(foot, &lantern, Sides(8), stone);
    mesh.add_lathe(foot, &cap, Sides(8), GILT);
}

/// Adds a steeple at each end of the entrance wall, and a rose window between them.
pub fn add_church_front(mesh: &mut Mesh, building: &Building) {
    let EntranceEdge {
        start: left,
        end: right,
        ..
    } = building.entrance_edge();
    let width_m = left.distance(right);
    mesh.set_frame(left.extend(0.0), (right - left).normalize());
    // The towers stand a little proud of the side walls and of the front.
    for x in [
        STEEPLE_HALF_WIDTH_M - 0.5,
        width_m + 0.5 - STEEPLE_HALF_WIDTH_M,
    ] {
        add_steeple(mesh, building, Vec2::new(x, STEEPLE_HALF_WIDTH_M - 0.6));
    }
    let window_centre = Vec3::new(width_m / 2.0, 0.0, building.eaves_level_m() + 1.0);
    add_rose_window(mesh, window_centre, masonry_paint(building));
    mesh.reset_frame();
}

/// Adds a square tower from the ground up, with lancet windows, four pinnacles and a spire.
fn add_steeple(mesh: &mut Mesh, building: &Building, centre: Vec2) {
    const PINNACLE: [[f32; 2]; 3] = [[0.8, 0.0], [0.8, 2.0], [0.0, 6.0]];
    let stone = masonry_paint(building);
    let eaves_z = building.eaves_level_m();
    let tower_top_z = eaves_z + 0.45 * building.roof_rise_m;
    let peak_z = eaves_z + building.roof_rise_m;

    let tower = Rect::from_centre(centre, Vec2::splat(STEEPLE_HALF_WIDTH_M)).to_polygon();
    let tower_profile = [
        [0.0, building.floor_level_m(0.0)],
        [0.0, eaves_z],
        [0.35, eaves_z + 0.3],
        [-0.2, eaves_z + 1.2],
        [-0.2, tower_top_z - 1.0],
        [0.3, tower_top_z],
    ];
    mesh.add_moulding(&tower, &tower_profile, floodlit_paint(building));
    mesh.add_horizontal_face(&tower.mitred_offset(-0.3), tower_top_z, stone);

    let spire = [
        [STEEPLE_HALF_WIDTH_M - 0.3, 0.0],
        [0.0, peak_z - tower_top_z],
    ];
    mesh.add_lathe(
        centre.extend(tower_top_z),
        &spire,
        Sides(8),
        pitched_roof_paint(building),
    );
    for (corner, next_corner) in tower.mitred_offset(0.15).edges() {
        mesh.add_lathe(corner.extend(tower_top_z), &PINNACLE, Sides(4), stone);
        for share in [0.33, 0.67] {
            for sill_z in [tower_top_z - 9.5, eaves_z + 3.0] {
                add_lancet_window(mesh, [corner, next_corner], share, sill_z);
            }
        }
    }
}

/// Adds a dark, pointed window at a share of the way between the two ends of a wall.
fn add_lancet_window(mesh: &mut Mesh, [wall_start, wall_end]: [Vec2; 2], share: f32, sill_z: f32) {
    const HALF_WIDTH_SHARE: f32 = 0.1;
    let left = wall_start.lerp(wall_end, share - HALF_WIDTH_SHARE);
    let middle = wall_start.lerp(wall_end, share);
    let right = wall_start.lerp(wall_end, share + HALF_WIDTH_SHARE);
    let shoulder_z = sill_z + 5.5;
    let tip_z = sill_z + 7.0;
    let corners = [
        left.extend(sill_z),
        right.extend(sill_z),
        right.extend(shoulder_z),
        middle.extend(tip_z),
        left.extend(shoulder_z),
    ];
    mesh.add_face(&corners, Paint::IRON);
}

/// Adds a round window of stained glass that faces -y, with a stone rim and six bars across it.
fn add_rose_window(mesh: &mut Mesh, centre: Vec3, stone: Paint) {
    const GLASS_RADIUS_M: f32 = 3.2;
    const STAINED_GLASS: Paint = Finish::Sign.colored([64, 56, 120]);
    const BARS: u32 = 6;
    let glass_edge = [GLASS_RADIUS_M, 0.2];
    let rim = [[3.8, 0.0], [3.8, 0.5], [GLASS_RADIUS_M, 0.5], glass_edge];
    let glass = [glass_edge, [0.0, 0.2]];
    mesh.add_lathe_about(centre, Vec3::NEG_Y, &rim, Sides(16), stone);
    mesh.add_lathe_about(centre, Vec3::NEG_Y, &glass, Sides(16), STAINED_GLASS);
    let set_back = Vec3::Y * 0.25;
    for bar in 0..BARS {
        let on_rim = Vec2::from_angle(0.2 + PI * bar as f32 / BARS as f32) * GLASS_RADIUS_M;
        let half_bar = Vec3::new(on_rim.x, 0.0, on_rim.y);
        let from = centre - half_bar - set_back;
        let to = centre + half_bar - set_back;
        mesh.add_beam(from, to, BeamSection::new(0.2, 0.16), stone);
    }
}

/// Adds the storey at the top of a clock tower, with a dial on each side, under a pointed cap.
pub fn add_clock_stage(mesh: &mut Mesh, building: &Building) {
    const HEIGHT_M: f32 = 10.0;
    const WALL_OVERHANG_M: f32 = 0.7;
    const CAP_OVERHANG_M: f32 = 1.3;
    let tower = &building.top_tier().outline;
    let floor_z = building.eaves_level_m();
    let cap_z = floor_z + HEIGHT_M;
    let peak_z = floor_z + building.roof_rise_m;

    let walls = [
        [0.0, floor_z - 1.0],
        [WALL_OVERHANG_M, floor_z],
        [WALL_OVERHANG_M, cap_z - 0.8],
        [CAP_OVERHANG_M, cap_z],
    ];
    mesh.add_moulding(tower, &walls, floodlit_paint(building));
    let cap = tower.mitred_offset(-CAP_OVERHANG_M);
    let apex = cap.scaled_about(cap.centroid(), 0.0);
    mesh.add_band(&cap, &apex, cap_z..peak_z, Paint::COPPER);

    for (left, right) in tower.mitred_offset(-WALL_OVERHANG_M).edges() {
        let dial_centre = left.midpoint(right).extend(floor_z + 0.46 * HEIGHT_M);
        mesh.set_frame(dial_centre, (right - left).normalize());
        add_clock_dial(mesh);
    }
    mesh.reset_frame();
}

/// Adds a lit dial about the local origin, facing -y. Its hands stand at ten past ten.
fn add_clock_dial(mesh: &mut Mesh) {
    const LIT_FACE: Paint = Finish::Sign.colored([246, 238, 212]);
    let rim = [[4.1, 0.0], [4.1, 0.3], [3.6, 0.3]];
    let face = [[3.7, 0.15], [0.0, 0.15]];
    mesh.add_lathe_about(Vec3::ZERO, Vec3::NEG_Y, &rim, Sides(20), Paint::IRON);
    mesh.add_lathe_about(Vec3::ZERO, Vec3::NEG_Y, &face, Sides(20), LIT_FACE);
    for hour in 0..12 {
        let mark = DialBar {
            hour: hour as f32,
            from_centre_m: 2.8..3.5,
            width_m: 0.2,
        };
        mark.add_to(mesh);
    }
    let hour_hand = DialBar {
        hour: 10.17,
        from_centre_m: -0.4..2.0,
        width_m: 0.34,
    };
    let minute_hand = DialBar {
        hour: 2.0,
        from_centre_m: -0.5..3.1,
        width_m: 0.24,
    };
    hour_hand.add_to(mesh);
    minute_hand.add_to(mesh);
}

/// A clock's hand or hour mark.
struct DialBar {
    /// The hour that it points to.
    hour: f32,
    from_centre_m: Range<f32>,
    width_m: f32,
}

impl DialBar {
    /// Adds it as an iron bar just in front of a dial that is about the local origin and faces -y.
    fn add_to(&self, mesh: &mut Mesh) {
        // The angle runs clockwise from the top, and is never exactly vertical.
        let Vec2 { x: up, y: right } = Vec2::from_angle(0.001 + TAU * self.hour / 12.0);
        let point_at = |radius_m: f32| Vec3::new(right * radius_m, -0.25, up * radius_m);
        let inner_end = point_at(self.from_centre_m.start);
        let outer_end = point_at(self.from_centre_m.end);
        let section = BeamSection::new(0.1, self.width_m);
        mesh.add_beam(inner_end, outer_end, section, Paint::IRON);
    }
}
