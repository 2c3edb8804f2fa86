//! Plain bridges, cuttings and tunnels. The great bridges have a folder of their own.

use super::ground::PAVING;
use super::shapes::BeamSection;
use super::{Class, Finish, Material, Mesh, Paint, Patch};
use crate::city::{
    City, Road, Span, StructureFace, StructureKind, StructureSurface, TUNNEL_HEIGHT_M,
};
use glam::Vec3;

const CONCRETE: Paint = Finish::Masonry.colored([168, 164, 154]);
const LINING: Paint = Finish::Matte.colored([150, 146, 134]);
/// It glows by day too.
const TUNNEL_LAMP: Paint = Finish::Sign.colored([255, 236, 190]);

/// Adds all of a road's structures but their asphalt.
pub fn add_structures(patch: &mut Patch, city: &City, road: &Road) {
    for &structure in &road.structures {
        for StructureFace { corners, surface } in city.structure_faces(road, structure) {
            match surface {
                StructureSurface::Asphalt => {}
                StructureSurface::Sidewalk => patch[Material::Ground]
                    .with_class(Class::Sidewalk, |mesh| mesh.add_face(&corners, PAVING)),
                StructureSurface::Wall => add_wall(&mut patch[Material::Solid], corners),
                StructureSurface::Vault => patch[Material::Solid].add_face(&corners, LINING),
            }
        }
        if structure.kind == StructureKind::Tunnel {
            add_tunnel_lamps(&mut patch[Material::Solid], road, structure.span);
        }
    }
}

/// Asphalt casts no shadow, and nor does a face that looks away from the sun. So the underside of a
/// deck gets a twin inside the deck, which faces up.
fn add_wall(mesh: &mut Mesh, corners: [Vec3; 4]) {
    const INSIDE_M: f32 = 0.1;
    mesh.add_face(&corners, CONCRETE);
    let [a, b, c, d] = corners;
    let is_underside = (c - a).cross(d - b).normalize_or_zero().z < -0.7;
    if is_underside {
        mesh.add_face(
            &[d, c, b, a].map(|corner| corner + Vec3::Z * INSIDE_M),
            CONCRETE,
        );
    }
}

/// Adds a row of strip lights under the ceiling, over each kerb.
fn add_tunnel_lamps(mesh: &mut Mesh, road: &Road, span: Span) {
    const SPACING_M: f32 = 7.0;
    const HALF_LENGTH_M: f32 = 1.0;
    let lit = Span {
        start_m: span.start_m + SPACING_M / 2.0,
        end_m: span.end_m - SPACING_M / 2.0,
    };
    for along_m in lit.steps(SPACING_M) {
        for side in [-1.0, 1.0] {
            let [from, to] = [-HALF_LENGTH_M, HALF_LENGTH_M].map(|run_m| {
                road.surface_at(along_m + run_m, side * road.half_width_m())
                    + Vec3::Z * (TUNNEL_HEIGHT_M - 0.1)
            });
            mesh.add_beam(from, to, BeamSection::new(0.3, 0.12), TUNNEL_LAMP);
        }
    }
}
