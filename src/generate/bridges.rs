//! Gives each bridge's road a structure and a colour.

use super::Site;
use crate::city::{Bridge, BridgeKind, RoadClass, RoadId, Streets, Terrain};

const COLORS: [[u8; 3]; 6] = [
    [176, 62, 40],
    [92, 132, 120],
    [150, 160, 170],
    [70, 104, 140],
    [196, 178, 140],
    [124, 52, 50],
];

/// The first is a suspension bridge; the next two are an arch and a truss, in either order.
pub fn design(site: &Site, streets: &Streets, terrain: &Terrain) -> Vec<Bridge> {
    let rng = &mut site.stream("bridges").rng(0);
    let first_color = rng.below(COLORS.len());
    let mut kinds = [BridgeKind::Suspension, BridgeKind::Arch, BridgeKind::Truss];
    kinds[1..].rotate_left(rng.below(2));
    let roads = streets
        .roads
        .iter()
        .enumerate()
        .filter(|(_, road)| road.class == RoadClass::Bridge);
    let bridges = roads.enumerate().map(|(number, (index, road))| {
        let shores = terrain
            .lands
            .iter()
            .flat_map(|land| land.coast.crossings(road.start.y + 1.0))
            .map(|x| x - road.start.x);
        let within = shores.filter(|along_m| (0.0..road.length_m).contains(along_m));
        Bridge {
            kind: kinds[number % kinds.len()],
            road: RoadId::new(index),
            shores_m: within.fold([road.length_m, 0.0], |[west, east], along_m| {
                [west.min(along_m), east.max(along_m)]
            }),
            color: COLORS[(first_color + number) % COLORS.len()],
        }
    });
    bridges.collect()
}
