//! The telephone wires that run from lamp post to lamp post in the suburbs.

use super::{Mesh, Paint, Sides};
use crate::base::polygon::Rect;
use crate::city::{City, DistrictCharacter, Prop, PropKind};
use glam::{Vec2, Vec3};

pub const MAX_SPAN_M: f32 = 60.0;
/// Above the ground at a post, from the top one down.
pub const WIRE_HEIGHTS_M: [f32; 3] = [6.6, 6.25, 5.7];

/// Whether wires leave this prop, if there is another like it within reach.
pub fn carries_wires(city: &City, prop: &Prop) -> bool {
    prop.kind == PropKind::StreetLamp
        && city.district_at(prop.position.truncate()).character == DistrictCharacter::Suburb
}

/// Adds the wires from a post to the next one along its side of the street.
pub fn add_wires(mesh: &mut Mesh, city: &City, post: &Prop) {
    const STRETCHES: u8 = 6;
    const SAG_PER_M: f32 = 0.012;
    const RADIUS_M: f32 = 0.011;
    let Some(next) = next_post(city, post) else {
        return;
    };
    let sag_m = SAG_PER_M * post.position.distance(next.position);
    for height_m in WIRE_HEIGHTS_M {
        // A shallow catenary is a parabola.
        let point = |stretch: u8| {
            let share = f32::from(stretch) / f32::from(STRETCHES);
            let drop_m = 4.0 * sag_m * share * (1.0 - share);
            post.position.lerp(next.position, share) + Vec3::Z * (height_m - drop_m)
        };
        mesh.add_fine_detail(|mesh| {
            for stretch in 0..STRETCHES {
                let (from, to) = (point(stretch), point(stretch + 1));
                mesh.add_tube(from, to, RADIUS_M, Sides(3), Paint::IRON);
            }
        });
    }
}

/// The nearest post to the left of one, that stands in line with it and faces the same way.
fn next_post<'a>(city: &'a City, post: &Prop) -> Option<&'a Prop> {
    const MIN_COSINE: f32 = 0.97;
    let here = post.position.truncate();
    let offset = |other: &Prop| other.position.truncate() - here;
    let is_next = |other: &&Prop| {
        offset(other).normalize_or_zero().dot(post.facing.perp()) > MIN_COSINE
            && offset(other).length() < MAX_SPAN_M
            && other.facing.dot(post.facing) > MIN_COSINE
            && carries_wires(city, other)
    };
    city.props_in(Rect::from_centre(here, Vec2::splat(MAX_SPAN_M)))
        .into_iter()
        .map(|index| &city.props[index])
        .filter(is_next)
        .min_by_key(|other| offset(other).length() as u32)
}
