use super::geometry::clearance_m;
use super::*;
use crate::fixtures::recipe;

/// Cities of every pattern, on level ground and on hills.
pub fn cities() -> Vec<City> {
    let settings: [&[(&str, &str)]; 3] = [
        &[("seed", "indoors"), ("scale", "0.3")],
        &[
            ("seed", "lanes"),
            ("scale", "0.15"),
            ("plan.pattern", "organic"),
        ],
        &[
            ("seed", "hills"),
            ("scale", "0.15"),
            ("land.relief_m", "80"),
        ],
    ];
    settings
        .iter()
        .map(|settings| City::generate(&recipe(settings)))
        .collect()
}

/// Every building with a name, and others spread evenly over the city.
pub fn sample_of(city: &City, count: usize) -> impl Iterator<Item = Interior> {
    let stride = city.building_count() / count;
    let buildings = city.buildings.indexed();
    buildings
        .filter(move |(index, building)| index % stride == 0 || building.name.is_some())
        .filter_map(|(index, _)| Interior::new(city, index))
}

/// The lowest two storeys, one in the middle, and the highest two.
pub fn telling_storeys(interior: &Interior) -> Vec<usize> {
    let last = interior.storeys.len() - 1;
    crate::derive::sorted([0, 1.min(last), last / 2, last.saturating_sub(1), last])
}

#[test]
fn every_floor_has_stairs_and_nearly_all_of_it_is_rooms_that_can_be_reached() {
    let mut faults = Vec::new();
    for city in cities() {
        for interior in sample_of(&city, 350) {
            let building = &interior.building;
            let name = format!(
                "{:?} {} of {}",
                building.family,
                interior.index,
                city.recipe.seed()
            );
            if interior.storeys.len() < building.floor_count() as usize
                && building.usage != BuildingUse::Church
            {
                faults.push(format!(
                    "{name} has no stairs in {:.0} m²",
                    building.top_tier().outline.area()
                ));
            }
            for number in telling_storeys(&interior) {
                let plan = interior.plan(number);
                let area_where = |holds: fn(&Room) -> bool| -> f32 {
                    plan.rooms
                        .iter()
                        .filter(|room| holds(room))
                        .map(|room| room.outline.area())
                        .sum()
                };
                let whole_m2 = plan.outline.area();
                let rooms_m2 = area_where(|_| true);
                // Slivers along the walls are no rooms.
                if (rooms_m2 - whole_m2).abs() > 0.01 * whole_m2 + 0.1 {
                    faults.push(format!(
                        "{name} has {rooms_m2} m² of rooms in {whole_m2} on {number}"
                    ));
                }
                let lost_m2 = area_where(|room| room.kind == RoomKind::Void);
                if lost_m2 > 15.0 + 0.05 * whole_m2 {
                    faults.push(format!(
                        "{name} loses {lost_m2:.0} of {whole_m2:.0} m² on {number}"
                    ));
                }
                for door in interior.doors.iter().filter(|door| door.storey == number) {
                    let entry = plan.entries.iter().find(|entry| entry.kind == door.kind);
                    let leads_in = entry.is_some_and(|entry| plan.rooms[entry.room].is_reached);
                    if !leads_in && !matches!(door.kind, DoorKind::Shop(_)) {
                        faults.push(format!("{name}: the {:?} door leads nowhere", door.kind));
                    }
                }
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

#[test]
fn no_furniture_is_in_a_wall_a_doorway_or_other_furniture() {
    let mut piece_count = 0;
    for city in cities() {
        for interior in sample_of(&city, 350) {
            for plan in telling_storeys(&interior)
                .into_iter()
                .map(|number| interior.plan(number))
            {
                let doors = plan
                    .borders
                    .iter()
                    .filter_map(|border| match border.passage {
                        Passage::Door(door) => Some(border.point_at(door.middle_m())),
                        _ => None,
                    });
                let entries = plan
                    .entries
                    .iter()
                    .map(|entry| entry.threshold.truncate() + entry.inward * OUTER_WALL_M);
                let doors: Vec<_> = doors.chain(entries).collect();
                for room in &plan.rooms {
                    let standing = room.pieces.iter().filter(|piece| !piece.kind.is_hung());
                    let footprints: Vec<Polygon> = standing.map(Piece::footprint).collect();
                    for (index, footprint) in footprints.iter().enumerate() {
                        let context = (interior.index, plan.storey.number, room.kind);
                        for &corner in &footprint.vertices {
                            assert!(
                                clearance_m(&room.outline, corner) >= PARTITION_M / 2.0,
                                "{context:?}"
                            );
                        }
                        assert!(
                            doors
                                .iter()
                                .all(|&door| footprint.distance_outside(door) > 0.3),
                            "{context:?}"
                        );
                        let shrunk = footprint.inset(0.01);
                        assert!(
                            footprints[..index]
                                .iter()
                                .all(|other| !other.overlaps(&shrunk)),
                            "{context:?}"
                        );
                        piece_count += 1;
                    }
                }
            }
        }
    }
    assert!(piece_count > 50_000, "{piece_count}");
}
