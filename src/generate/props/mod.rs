//! Lamps, signals, signs, trees, street furniture, parked cars and the harbour's gear.

mod kerbside;
mod planting;
mod waterside;

pub use kerbside::bus_stop_m;

use super::Site;
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{City, Prop, PropKind};
use glam::Vec2;

/// `city` has everything but its props, its places and its index.
pub fn furnish(site: &Site, city: &City) -> Vec<Prop> {
    let mut props = kerbside::furnish(site, city);
    planting::plant(site, city, &mut props);
    waterside::furnish(site, city, &mut props);
    props
}

fn standing(kind: PropKind, point: Vec2, level: f32, facing: Vec2) -> Prop {
    Prop {
        kind,
        position: point.extend(level),
        facing,
        scale: 1.0,
    }
}

fn tree(point: Vec2, level: f32, size: f32, rng: &mut Rng) -> Prop {
    let facing = Vec2::from_angle(rng.between(0.0, std::f32::consts::TAU));
    Prop {
        scale: size * rng.between(0.8, 1.2),
        ..standing(PropKind::Tree, point, level, facing)
    }
}

/// One point in each cell of a lattice, placed at random within it.
fn scatter(area: Rect, spacing_m: f32, rng: &mut Rng) -> Vec<Vec2> {
    let cells = (area.size() / spacing_m).round().as_uvec2();
    let jittered = |cell: u32| {
        let corner = Vec2::new((cell % cells.x) as f32, (cell / cells.x) as f32);
        area.min
            + (corner + Vec2::new(rng.between(0.1, 0.9), rng.between(0.1, 0.9))) * area.size()
                / cells.as_vec2()
    };
    (0..cells.element_product()).map(jittered).collect()
}
