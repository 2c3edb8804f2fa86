//! What stands at a junction: signals, traffic signs, street names, and a roundabout's planting.

use super::CityContext;
use super::furniture::{ChangedProps, replace_props};
use crate::city::{
    Arm, City, Control, EntryRule, Junction, JunctionId, KERB_HEIGHT_M, KerbSide, Prop,
    PropFooting, PropKind, STOP_LINE_SETBACK_M, SignKind, WalkId,
};
use glam::{Vec2, Vec3};

/// Derives the props of some junctions, whose lanes have their rules.
pub fn sign_junctions(city: &mut City, junctions: &[JunctionId], changed: &mut ChangedProps) {
    for &id in junctions {
        let is_live = city.streets.junctions.is_live(id.index());
        let props = if is_live {
            junction_props(city, id)
        } else {
            Vec::new()
        };
        let old = city.ownership.junctions[id.index()].props.clone();
        city.ownership.junctions[id.index()].props = replace_props(city, old, props, changed);
    }
}

/// Returns a signal or a sign at the stop line of every way in that needs one, at the drivers' own
/// kerb, and a post with street names across from each that is not on the main road.
fn junction_props(city: &City, id: JunctionId) -> Vec<Prop> {
    let junction = &city.streets.junctions[id];
    let network = &city.network;
    let side = network.side;
    // An arm points away from the junction, so its sides are the reverse of the drivers'.
    let drivers_kerb = KerbSide::of_offset(-side.kerb_sign());
    let mut props = Vec::new();
    for (index, arm) in junction.arms.iter().enumerate() {
        let beside_stop_line = |kind: PropKind, side: KerbSide| {
            let position = point_beside_stop_line(junction, index, side);
            let prop = Prop::new(kind, position, arm.direction, PropFooting::Derived);
            clear_of_walks(city, id, arm, prop)
        };
        let incoming = network
            .lanes_of(arm.road)
            .map(|lane| &network.lanes[lane])
            .find(|lane| lane.junction == id);
        let control = incoming.and_then(|lane| match lane.entry {
            EntryRule::Signal => junction.is_signalled().then_some(PropKind::Signal {
                junction: id,
                phase: lane.phase,
                side,
            }),
            EntryRule::Priority => None,
            EntryRule::GiveWay => Some(PropKind::TrafficSign(SignKind::GiveWay)),
            EntryRule::Stop => Some(PropKind::TrafficSign(SignKind::Stop)),
            EntryRule::Roundabout => Some(PropKind::TrafficSign(SignKind::Roundabout(side))),
        });
        props.extend(control.map(|kind| beside_stop_line(kind, drivers_kerb)));

        let crossing_arm = &junction.arms[junction.previous_arm(index)];
        let leads_to_dead_end = city.streets.junctions[city.streets.far_end(arm)].arms.len() == 1;
        if junction.has_crossings() && leads_to_dead_end {
            let sign = beside_stop_line(
                PropKind::TrafficSign(SignKind::DeadEnd),
                drivers_kerb.opposite(),
            );
            props.push(Prop {
                facing: -arm.direction,
                ..sign
            });
        } else if junction.has_crossings() && bears_street_names(city, arm, crossing_arm) {
            props.push(beside_stop_line(
                PropKind::SignPost([arm.road, crossing_arm.road]),
                drivers_kerb.opposite(),
            ));
        }
    }
    if junction.control == Control::Roundabout {
        let rng = &mut CityContext::of(city).stream("roundabouts").rng(id.0.into());
        let centre = junction.position.extend(junction.level_m);
        if rng.chance(0.7 * city.recipe.parameters.trees) {
            props.push(Prop::random_tree(centre, 1.2, PropFooting::Derived, rng));
        } else {
            props.push(Prop::new(
                PropKind::Fountain,
                centre + Vec3::Z * KERB_HEIGHT_M,
                Vec2::X,
                PropFooting::Derived,
            ));
        }
    }
    props
}

/// Moves a post a little along its arm, if it stands where people walk.
fn clear_of_walks(city: &City, junction: JunctionId, arm: &Arm, post: Prop) -> Prop {
    const SHIFTS_M: [f32; 8] = [0.0, 0.5, -0.5, 1.0, 1.5, 2.0, 3.0, 4.0];
    let walks = &city.walks;
    let ownership = &city.ownership;
    let owners = [
        &ownership.junctions[junction.index()],
        &ownership.roads[arm.road.index()],
    ];
    let is_clear = |post: &Prop| {
        let mut nearby = owners.iter().flat_map(|owner| owner.walks.clone());
        nearby.all(|id| {
            let walk = &walks.walks[WalkId(id)];
            walk.crossing.is_some() || !walks.is_obstructed(walk, post)
        })
    };
    let shifted = |shift_m: f32| Prop {
        position: post.position + arm.direction.extend(0.0) * shift_m,
        ..post
    };
    SHIFTS_M
        .into_iter()
        .map(shifted)
        .find(is_clear)
        .unwrap_or(post)
}

/// Whether the post for the corner between two arms stands by the first. It stands by the lesser
/// street, and there is none between two arms of one street.
fn bears_street_names(city: &City, arm: &Arm, other: &Arm) -> bool {
    let standing = |arm: &Arm| (arm.class.rank(), city.streets.roads[arm.road].name_index);
    let [(_, name), (_, other_name)] = [arm, other].map(standing);
    name != other_name && standing(arm) < standing(other)
}

/// Returns the point of the furniture line on one side of an arm that is level with its stop line.
/// At a sharp corner it is further back, since people come to the crossing from further back.
fn point_beside_stop_line(junction: &Junction, arm_index: usize, side: KerbSide) -> Vec3 {
    let arm = &junction.arms[arm_index];
    let walking_line = &junction.corners[junction.corner_beside(arm_index, side)].walking_line;
    let nearest_end = if side == KerbSide::Left {
        walking_line[0]
    } else {
        walking_line[walking_line.len() - 1]
    };
    let along_m = (arm.mouth_m + STOP_LINE_SETBACK_M - 0.5).max(arm.along_m(nearest_end) + 0.8);
    arm.point_at(along_m, side.sign() * arm.widths.furniture_line_m())
        .extend(junction.level_m + KERB_HEIGHT_M)
}
