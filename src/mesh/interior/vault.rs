//! The ribbed vaults of a nave and its aisles.

use super::decor::{LIMESTONE, Lining};
use crate::base::polygon::Rect;
use crate::interior::Arcade;
use crate::mesh::{Mesh, Sides};
use glam::{Vec2, Vec3};

/// The vaults spring from the piers at this share of the height of their crown.
pub const SPRINGING_SHARE: f32 = 0.62;
const STEPS: i32 = 6;

/// The height of a pointed arch as a share of its rise, at a share of the way from its crown to its
/// springing.
fn pointed_arch(from_crown: f32) -> f32 {
    const RADIUS: f32 = 1.5;
    let height = |offset: f32| (RADIUS * RADIUS - offset * offset).max(0.0).sqrt();
    height(from_crown.abs() + RADIUS - 1.0) / height(RADIUS - 1.0)
}

/// Shares from 0 to 1 that crowd towards 1, where an arch is steepest.
fn arch_shares() -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..=STEPS)
        .map(|step| Vec2::from_angle(std::f32::consts::FRAC_PI_2 * step as f32 / STEPS as f32).y)
}

pub fn add_vaults(mesh: &mut Mesh, arcade: &Arcade, crown_m: f32) {
    for across in arcade.xs.windows(2) {
        for along in arcade.ys.windows(2) {
            let bay = Rect::from_corners(
                Vec2::new(across[0], along[0]),
                Vec2::new(across[1], along[1]),
            );
            add_bay(mesh, bay, crown_m - 0.1);
        }
    }
}

/// Adds the four webs of a groin vault, and the ribs along their edges.
fn add_bay(mesh: &mut Mesh, bay: Rect, crown_m: f32) {
    const WEB: crate::mesh::Paint = Lining::Plaster.colored([216, 206, 186]);
    let rise_m = (1.0 - SPRINGING_SHARE) * crown_m;
    // A place runs from -1 to 1 each way, and `arch` is how far down the arch it lies.
    let point = |place: Vec2, arch: f32| {
        (bay.centre() + place * bay.size() / 2.0)
            .extend(crown_m - rise_m * (1.0 - pointed_arch(arch)))
    };
    let shares: Vec<f32> = arch_shares().collect();
    for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        for side in [-1.0, 1.0] {
            let aside = outward.perp() * side;
            let on_groin = |share: f32| point((outward + aside) * share, share);
            let on_edge = |share: f32| point(outward + aside * share, share);
            for pair in shares.windows(2) {
                let corners = [
                    on_groin(pair[0]),
                    on_edge(pair[0]),
                    on_edge(pair[1]),
                    on_groin(pair[1]),
                ];
                if side > 0.0 {
                    mesh.add_back_face(&corners, WEB);
                } else {
                    mesh.add_face(&corners, WEB);
                }
            }
            let rib = |at: &dyn Fn(f32) -> Vec3, radius_m: f32| -> Vec<(Vec3, f32)> {
                shares.iter().map(|&share| (at(share), radius_m)).collect()
            };
            if outward.element_sum() > 0.0 || outward.x != 0.0 {
                mesh.add_sweep(&rib(&on_edge, 0.26), Sides(6), LIMESTONE.shaded(0.85));
            }
            if side > 0.0 {
                mesh.add_sweep(&rib(&on_groin, 0.17), Sides(5), LIMESTONE.shaded(0.85));
            }
        }
    }
    mesh.add_sphere(point(Vec2::ZERO, 0.0), 0.42, Sides(8), super::decor::BRASS);
}
