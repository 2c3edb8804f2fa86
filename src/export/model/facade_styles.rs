//! Groups buildings that look alike, so that they can share their facades' textures.

use crate::base::id::ThingId;
use crate::city::{Building, BuildingFamily};
use crate::export::ExportDetail;
use crate::export::scene::ByDetail;
use std::collections::BTreeMap;

/// A style takes up to seven images.
const MAX_STYLES: ByDetail<usize> = ByDetail {
    low: 40,
    medium: 120,
    high: 160,
};
/// Wall colours are quantised in steps of so many levels of 255. These are tried in turn, until few
/// enough styles remain.
const COLOR_STEPS: [u16; 7] = [12, 18, 26, 36, 50, 72, 256];

/// The textures that a group of buildings shares. They all get the windows of one of them, and each
/// tints the walls to its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FacadeStyle {
    /// The building whose facade is baked.
    pub representative: ThingId,
    /// The wall colour that is baked. It is no darker than any of theirs, since a tint can only
    /// darken.
    pub color: [u8; 3],
}

/// What buildings must have in common to share a style.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SimilarityKey {
    family: BuildingFamily,
    is_stuccoed: bool,
    quantised_color: [u16; 3],
}

/// Gives each building a style. If there are few buildings, each has its own.
pub fn assign_facade_styles(
    buildings: &[&Building],
    detail: ExportDetail,
) -> BTreeMap<ThingId, FacadeStyle> {
    let max_styles = MAX_STYLES.at(detail);
    let groups = if buildings.len() <= max_styles {
        buildings.iter().map(|&building| vec![building]).collect()
    } else {
        COLOR_STEPS
            .into_iter()
            .map(|color_step| group_similar(buildings, color_step))
            .find(|groups| groups.len() <= max_styles)
            .expect("there are fewer families than styles")
    };
    let mut styles = BTreeMap::new();
    for group in groups {
        let style = shared_style(&group);
        styles.extend(group.iter().map(|building| (building.id, style)));
    }
    styles
}

/// Groups buildings by their family, their stucco, and their wall colour in steps of `color_step`.
fn group_similar<'a>(buildings: &[&'a Building], color_step: u16) -> Vec<Vec<&'a Building>> {
    let mut groups: BTreeMap<SimilarityKey, Vec<&Building>> = BTreeMap::new();
    for &building in buildings {
        let key = SimilarityKey {
            family: building.family,
            is_stuccoed: building.is_stuccoed,
            quantised_color: building
                .wall_color
                .map(|channel| u16::from(channel) / color_step),
        };
        groups.entry(key).or_default().push(building);
    }
    groups.into_values().collect()
}

/// The style of a group: the facade of its tallest building, in the brightest value of each
/// channel.
fn shared_style(group: &[&Building]) -> FacadeStyle {
    // A channel is at least 1, since tints are found by dividing by it.
    let brightest = |channel: usize| {
        let values = group.iter().map(|building| building.wall_color[channel]);
        values.fold(1, u8::max)
    };
    let tallest = group.iter().max_by_key(|building| building.floor_count());
    FacadeStyle {
        representative: tallest.map_or(ThingId::NOTHING, |building| building.id),
        color: [0, 1, 2].map(brightest),
    }
}
