//! Dogs, pigeons and gulls.

use super::lod::ModelLod;
use crate::mesh::{Finish, Mesh, Motion, Paint, Sides};
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bird {
    Pigeon,
    FlyingPigeon,
    Gull,
}

impl Bird {
    pub const ALL: [Self; 3] = [Self::Pigeon, Self::FlyingPigeon, Self::Gull];
}

/// Adds a dog in the instance's colour. Its owner stands on the origin, and it walks ahead and to
/// their right, on a lead.
pub fn add_dog(mesh: &mut Mesh, lod: ModelLod) {
    const FUR: Paint = Finish::Tinted.colored([255; 3]);
    const DARK_FUR: Paint = Finish::Tinted.colored([170; 3]);
    const NOSE: Paint = Finish::Matte.colored([16; 3]);
    const LEAD: Paint = Finish::Matte.colored([150, 30, 28]);
    const OWNERS_HAND: Vec3 = Vec3::new(0.38, -0.23, 1.0);
    let at = |x: f32, y: f32, z: f32| Vec3::new(0.62 + x, y - 0.46, z);
    let sides = lod.sides().max(4);
    mesh.add_ellipsoid(at(0.1, 0.0, 0.41), [0.21, 0.105, 0.13], sides, FUR);
    mesh.add_ellipsoid(at(-0.12, 0.0, 0.43), [0.2, 0.09, 0.1], sides, FUR);
    mesh.add_tapered_tube(
        at(0.2, 0.0, 0.44),
        at(0.35, 0.0, 0.59),
        [0.085, 0.06],
        sides,
        FUR,
    );
    mesh.add_ellipsoid(at(0.38, 0.0, 0.61), [0.085, 0.068, 0.066], sides, FUR);
    if lod.is_far() {
        return;
    }
    mesh.add_ellipsoid(at(0.47, 0.0, 0.585), [0.075, 0.036, 0.036], sides, DARK_FUR);
    mesh.add_sphere(at(0.54, 0.0, 0.596), 0.016, Sides(5), NOSE);
    mesh.add_tapered_tube(
        at(-0.29, 0.0, 0.47),
        at(-0.46, 0.0, 0.6),
        [0.028, 0.01],
        Sides(5),
        FUR,
    );
    mesh.add_tube(
        at(0.275, 0.0, 0.515),
        at(0.29, 0.0, 0.53),
        0.076,
        sides,
        LEAD,
    );
    mesh.add_tube(at(0.25, 0.03, 0.57), OWNERS_HAND, 0.006, Sides(3), LEAD);
    for side in [-1.0, 1.0] {
        mesh.add_ellipsoid(
            at(0.35, 0.068 * side, 0.59),
            [0.035, 0.014, 0.06],
            Sides(5),
            DARK_FUR,
        );
        mesh.add_sphere(at(0.445, 0.035 * side, 0.635), 0.009, Sides(4), NOSE);
        // A hind leg bends back at the hock.
        for (x, bend_m) in [(0.18, 0.0), (-0.22, -0.06)] {
            let [top, joint, paw] = [(x, 0.42), (x + bend_m, 0.19), (x + bend_m / 2.0, 0.02)]
                .map(|(x, z)| at(x, 0.06 * side, z));
            let is_in_first_pair = (x > 0.0) == (side > 0.0);
            mesh.add_moving_part(Motion::Trotting, top, |mesh| {
                mesh.pen.data.w = if is_in_first_pair { 1.0 } else { -1.0 };
                mesh.add_tapered_tube(joint, top, [0.024, 0.055], Sides(5), FUR);
                mesh.add_tapered_tube(paw, joint, [0.02, 0.024], Sides(5), FUR);
                mesh.add_ellipsoid(paw + Vec3::X * 0.015, [0.04, 0.025, 0.02], Sides(5), FUR);
            });
        }
    }
}

/// Adds a bird, standing on the origin or flying through it.
pub fn add_bird(mesh: &mut Mesh, bird: Bird, lod: ModelLod) {
    const SLATE: Paint = Finish::Matte.colored([128, 134, 146]);
    const DARK: Paint = Finish::Matte.colored([52, 58, 68]);
    const WHITE: Paint = Finish::Matte.colored([240, 240, 236]);
    const PINK: Paint = Finish::Matte.colored([190, 110, 100]);
    let sides = lod.sides().clamp(4, 7);
    let (body, head, size) = if bird == Bird::Gull {
        (WHITE, WHITE, 1.6)
    } else {
        (SLATE, DARK, 1.0)
    };
    if bird == Bird::Pigeon {
        mesh.add_ellipsoid([0.0, 0.0, 0.11], [0.11, 0.055, 0.06], sides, body);
        mesh.add_tapered_tube(
            [-0.05, 0.0, 0.11],
            [-0.2, 0.0, 0.08],
            [0.04, 0.012],
            Sides(4),
            DARK,
        );
        mesh.add_tapered_tube(
            [0.06, 0.0, 0.12],
            [0.095, 0.0, 0.2],
            [0.042, 0.022],
            sides,
            head,
        );
        mesh.add_sphere([0.1, 0.0, 0.205], 0.026, sides, head);
        mesh.add_tapered_tube(
            [0.12, 0.0, 0.203],
            [0.145, 0.0, 0.195],
            [0.007, 0.001],
            Sides(3),
            PINK,
        );
        for y in [-0.02, 0.02] {
            mesh.add_tube([0.01, y, 0.0], [0.0, y, 0.07], 0.005, Sides(3), PINK);
        }
        return;
    }
    mesh.add_ellipsoid(
        Vec3::ZERO,
        Vec3::new(0.17, 0.045, 0.045) * size,
        sides,
        body,
    );
    mesh.add_sphere(
        Vec3::new(0.15, 0.0, 0.015) * size,
        0.028 * size,
        sides,
        head,
    );
    for side in [-1.0, 1.0] {
        let point = |[x, y, z]: [f32; 3]| Vec3::new(x, y * side, z) * size;
        let inner = [
            [-0.06, 0.0, 0.0],
            [0.07, 0.0, 0.0],
            [0.09, 0.17, 0.04],
            [-0.03, 0.17, 0.04],
        ]
        .map(point);
        let outer = [inner[3], inner[2], point([-0.06, 0.39, 0.0])];
        mesh.add_moving_part(Motion::Flapping, Vec3::ZERO, |mesh| {
            for (panel, paint) in [(&inner[..], body), (&outer, body.shaded(0.7))] {
                mesh.add_face(panel, paint);
                mesh.add_back_face(panel, paint);
            }
        });
    }
}
