//! The great bridges: their roads, and a structure and a colour for each.

use super::site::Site;
use crate::city::{
    Bridge, BridgeKind, City, Road, RoadClass, RoadId, Span, Streets, Structure, StructureKind,
    Terrain,
};
use crate::derive::CityContext;

/// In sRGB.
const STEEL_COLORS: [[u8; 3]; 6] = [
    [176, 62, 40],
    [92, 132, 120],
    [150, 160, 170],
    [70, 104, 140],
    [196, 178, 140],
    [124, 52, 50],
];

/// Joins the island to the towns, between junctions that must be there already.
pub fn add_bridge_roads(context: &CityContext, site: &Site, streets: &mut Streets) {
    for (&bridge, number) in site.bridges.iter().zip(0..) {
        let course = site.bridge_ends(bridge);
        let ends = course.map(|end| {
            let found = streets
                .junctions
                .entries()
                .find(|(_, junction)| junction.position == end);
            let (id, _) = found.expect("the shore drive has a junction for each bridge");
            id
        });
        let name_index = streets.name_index(&context.place_name("Bridge", number));
        streets.add_road(Road::new(
            RoadClass::Bridge,
            ends,
            &course,
            name_index,
            context.recipe,
        ));
    }
}

/// Designs a bridge for each road of that class. The first is a suspension bridge, the next two are
/// an arch and a truss in either order, and any more repeat that pattern.
pub fn design_bridges(context: &CityContext, city: &mut City) {
    let rng = &mut context.stream("bridges").rng(0);
    let first_color = rng.index_below(STEEL_COLORS.len());
    let mut kinds = [BridgeKind::Suspension, BridgeKind::Arch, BridgeKind::Truss];
    kinds[1..].rotate_left(rng.index_below(2));
    let roads = &mut city.streets.roads;
    let ids: Vec<RoadId> = roads
        .ids()
        .filter(|&id| roads[id].class == RoadClass::Bridge)
        .collect();
    for (number, id) in ids.into_iter().enumerate() {
        let road = &mut roads[id];
        road.structures = vec![Structure {
            kind: StructureKind::Bridge,
            span: road.deck_span(),
        }];
        city.bridges.push(Bridge {
            kind: kinds[number % kinds.len()],
            road: id,
            shores_m: coast_crossings_m(road, &city.terrain),
            color: STEEL_COLORS[(first_color + number) % STEEL_COLORS.len()],
        });
    }
}

/// Returns how far along a bridge's road it leaves the western coast and meets the eastern one.
fn coast_crossings_m(road: &Road, terrain: &Terrain) -> Span {
    // A coast has a vertex right on the road's centre line, so the probe runs just beside that.
    let probe_y = road.start().y + 1.0;
    let mut west_m = road.length_m;
    let mut east_m: f32 = 0.0;
    for x in terrain
        .lands
        .iter()
        .flat_map(|land| land.coast.crossings_at_y(probe_y))
    {
        let along_m = x - road.start().x;
        if (0.0..road.length_m).contains(&along_m) {
            west_m = west_m.min(along_m);
            east_m = east_m.max(along_m);
        }
    }
    Span {
        start_m: west_m,
        end_m: east_m,
    }
}
