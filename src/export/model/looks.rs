//! Which buildings share their facades' textures.

use crate::base::id::ThingId;
use crate::city::{Building, Family};
use crate::export::Level;
use std::collections::BTreeMap;

/// At each level. A look takes up to seven images.
const MOST_LOOKS: [usize; 3] = [40, 120, 160];
/// Wall colours within so many levels of 255 count as one, from the finest that is tried.
const TOLERANCES: [u16; 7] = [12, 18, 26, 36, 50, 72, 256];

/// Its family, whether it is stuccoed, its rounded colour, and its id if it is to stand alone.
type LookKey = (Family, bool, [u16; 3], Option<ThingId>);

/// A building stands for all that look like it: they have its windows, and tint its walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    pub building: ThingId,
    /// No darker than any of theirs, since a tint can only darken.
    pub color: [u8; 3],
}

/// If there are few, each has its own.
pub fn assign(buildings: &[&Building], level: Level) -> BTreeMap<ThingId, Look> {
    let most = MOST_LOOKS[level as usize];
    let grouped = |tolerance: u16| {
        let mut groups: BTreeMap<LookKey, Vec<&Building>> = BTreeMap::new();
        for &building in buildings {
            let color = building
                .wall_color
                .map(|channel| u16::from(channel) / tolerance);
            let alone = (buildings.len() <= most).then_some(building.id);
            groups
                .entry((building.family, building.is_stuccoed, color, alone))
                .or_default()
                .push(building);
        }
        groups
    };
    let groups = TOLERANCES
        .into_iter()
        .map(grouped)
        .find(|groups| groups.len() <= most)
        .expect("there are fewer families than looks");
    let members = groups.into_values().flat_map(|group| {
        let color = [0, 1, 2].map(|channel| {
            group
                .iter()
                .map(|own| own.wall_color[channel])
                .fold(1, u8::max)
        });
        let look = Look {
            building: group
                .iter()
                .max_by_key(|own| own.floors())
                .map_or(ThingId::NOTHING, |tallest| tallest.id),
            color,
        };
        group.into_iter().map(move |own| (own.id, look))
    });
    members.collect()
}
