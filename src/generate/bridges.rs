//! Gives each bridge's road a structure and a colour.

use super::context::CityContext;
use crate::city::{Bridge, BridgeKind, Road, RoadClass, RoadId, Span, Streets, Terrain};

/// In sRGB.
const STEEL_COLORS: [[u8; 3]; 6] = [
    [176, 62, 40],
    [92, 132, 120],
    [150, 160, 170],
    [70, 104, 140],
    [196, 178, 140],
    [124, 52, 50],
];

/// Returns a bridge for each road of that class. The first is a suspension bridge, the next two
/// are an arch and a truss in either order, and any more repeat that pattern.
pub fn design_bridges(context: &CityContext, streets: &Streets, terrain: &Terrain) -> Vec<Bridge> {
    let rng = &mut context.stream("bridges").rng(0);
    let first_color = rng.index_below(STEEL_COLORS.len());
    let mut kinds = [BridgeKind::Suspension, BridgeKind::Arch, BridgeKind::Truss];
    kinds[1..].rotate_left(rng.index_below(2));
    let mut bridges = Vec::new();
    for (index, road) in streets.roads.iter().enumerate() {
        if road.class == RoadClass::Bridge {
            let number = bridges.len();
            bridges.push(Bridge {
                kind: kinds[number % kinds.len()],
                road: RoadId::new(index),
                shores_m: coast_crossings_m(road, terrain),
                color: STEEL_COLORS[(first_color + number) % STEEL_COLORS.len()],
            });
        }
    }
    bridges
}

/// Returns how far along a bridge's road it leaves the western coast and meets the eastern one.
fn coast_crossings_m(road: &Road, terrain: &Terrain) -> Span {
    // A coast has a vertex right on the road's centre line, so the probe runs just beside that.
    let probe_y = road.start.y + 1.0;
    let mut west_m = road.length_m;
    let mut east_m: f32 = 0.0;
    for x in terrain
        .lands
        .iter()
        .flat_map(|land| land.coast.crossings_at_y(probe_y))
    {
        let along_m = x - road.start.x;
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
