//! What stands on flat roofs: tanks, skylights, ducts, solar panels and gardens.

use crate::base::polygon::{Polygon, Rect};
use crate::mesh::{BeamSection, Class, Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};

pub const TANK_RADIUS_M: f32 = 1.7;

/// Adds a pane of glass on a low steel kerb.
pub fn add_skylight(mesh: &mut Mesh, footprint: &Polygon, deck_z: f32) {
    const GLASS: Paint = Finish::Glass.colored([70, 92, 108]);
    let kerb = Paint::STEEL.shaded(0.7);
    mesh.add_prism(footprint, deck_z..deck_z + 0.35, kerb, GLASS);
}

/// Adds a grey casing with a fan on top. `foot` is the middle of its footprint, on the roof.
pub fn add_air_conditioner(mesh: &mut Mesh, footprint: &Polygon, foot: Vec3, brightness: f32) {
    const FAN: [[f32; 2]; 3] = [[0.4, 0.0], [0.4, 0.1], [0.0, 0.1]];
    let casing = Finish::Matte.colored([176, 180, 182]).shaded(brightness);
    let top_z = foot.z + 1.1;
    mesh.add_prism(footprint, foot.z..top_z, casing, casing);
    mesh.add_lathe(foot.with_z(top_z), &FAN, Sides(6), Paint::IRON);
}

/// Adds a wooden barrel with a conical lid, on four iron legs.
pub fn add_water_tank(mesh: &mut Mesh, foot: Vec3) {
    const LEG_HEIGHT_M: f32 = 2.6;
    const STAVES: Paint = Finish::Rough.colored([128, 102, 78]);
    const LID: Paint = Finish::Matte.colored([88, 80, 74]);
    let up_legs = Vec3::Z * LEG_HEIGHT_M;
    for direction in [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y] {
        let leg = foot + direction * TANK_RADIUS_M * 0.8;
        mesh.add_tube(leg, leg + up_legs, 0.1, Sides(4), Paint::IRON);
    }
    let barrel = [
        [0.0, 0.0],
        [TANK_RADIUS_M, 0.0],
        [TANK_RADIUS_M * 0.95, 3.2],
    ];
    let lid = [[TANK_RADIUS_M * 1.05, 3.15], [0.0, 4.2]];
    mesh.add_lathe(foot + up_legs, &barrel, Sides(10), STAVES);
    mesh.add_lathe(foot + up_legs, &lid, Sides(10), LID);
}

/// Adds a duct that rises out of the roof, runs the length of an area on legs, and ends in a cowl.
pub fn add_duct(mesh: &mut Mesh, area: Rect, deck_z: f32) {
    const GALVANISED: Paint = Finish::Metal.colored([176, 180, 182]);
    const COWL: [[f32; 2]; 4] = [[0.25, 0.0], [0.25, 1.2], [0.5, 1.25], [0.0, 1.5]];
    let half_run = if area.size().x > area.size().y {
        Vec2::X
    } else {
        Vec2::Y
    } * (area.size() / 2.0 - 0.4);
    let [from, to] = [-half_run, half_run].map(|end| (area.centre() + end).extend(deck_z + 0.6));
    mesh.add_beam(from, to, BeamSection::new(0.6, 0.45), GALVANISED);
    mesh.add_box(
        from - Vec3::new(0.38, 0.38, 0.6),
        from + Vec3::splat(0.38),
        GALVANISED.shaded(0.85),
    );
    mesh.add_lathe(to.with_z(deck_z), &COWL, Sides(5), GALVANISED.shaded(0.7));
}

/// Adds rows of panels that lean towards -y.
pub fn add_solar_panels(mesh: &mut Mesh, area: Rect, deck_z: f32) {
    const CELLS: Paint = Finish::Glass.colored([30, 44, 84]);
    const ROW_M: f32 = 1.4;
    for row in 0..(area.size().y / ROW_M) as u32 {
        let y = area.min.y + ROW_M * row as f32;
        let [low, high] = [(y, deck_z + 0.15), (y + 1.0, deck_z + 0.65)];
        let corners = [
            (area.min.x, low),
            (area.max.x, low),
            (area.max.x, high),
            (area.min.x, high),
        ];
        let corners = corners.map(|(x, (y, z))| Vec3::new(x, y, z));
        mesh.add_face(&corners, CELLS);
        mesh.add_back_face(&corners, Paint::STEEL);
    }
}

/// Adds a timber deck with a hedge along one side and a parasol on it.
pub fn add_roof_garden(mesh: &mut Mesh, area: Rect, deck_z: f32) {
    const DECKING: Paint = Finish::Rough.colored([156, 120, 84]);
    const HEDGE: Paint = Finish::Shrub.colored([76, 108, 54]);
    const CANVAS: Paint = Finish::Matte.colored([230, 222, 204]);
    mesh.add_prism(&area.to_polygon(), deck_z..deck_z + 0.15, DECKING, DECKING);
    let bed = Rect::from_corners(area.min, area.max.with_y(area.min.y + 0.9)).to_polygon();
    mesh.with_class(Class::Vegetation, |mesh| {
        mesh.add_prism(&bed, deck_z..deck_z + 1.1, HEDGE, HEDGE)
    });
    let foot = area.centre().extend(deck_z);
    mesh.add_tube(foot, foot + Vec3::Z * 2.3, 0.03, Sides(3), Paint::STEEL);
    mesh.add_lathe(
        foot,
        &[[0.0, 2.2], [1.1, 2.1], [0.0, 2.5]],
        Sides(6),
        CANVAS,
    );
}
