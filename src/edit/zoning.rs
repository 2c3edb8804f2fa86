//! Zones the ground within an outline: its lots change their zone, and new ones are cut wherever a
//! road has free frontage.

use super::clearing::cleared_words;
use super::draft::Draft;
use super::obstacles::{check_land, public_ground_in, rise_across_m};
use super::{Refusal, lots};
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::segment_crossing;
use crate::city::{City, KerbSide, LOT_SIZE_M, Lot, LotUse, Road, RoadClass, RoadId, Span, Zone};
use glam::Vec2;

/// No lot is narrower or shallower.
const MIN_LOT_SIZE_M: Vec2 = Vec2::new(9.0, 12.0);
/// The ground behind a sidewalk is sounded at these steps along it.
const SOUNDING_STEP_M: f32 = 0.25;
/// A sounding starts this far behind the sidewalk, so that it misses the road's own edge.
const SOUNDING_START_M: f32 = 0.1;
/// Ground that rises more across one lot is too steep.
const MAX_RISE_M: f32 = 12.0;

pub fn zone(draft: &mut Draft, zone: Option<Zone>, points: &[Vec2]) -> Result<String, Refusal> {
    let brush = Polygon {
        vertices: points.to_vec(),
    };
    let middle = brush.bounds().centre();
    let mut lot_count = 0;
    let mut building_count = 0;
    for id in draft.city.lots_in(brush.bounds()) {
        let lot = &draft.city.lots[id];
        if lot.zone().is_none() || lot.zone() == zone || !is_under(&lot.outline, &brush) {
            continue;
        }
        lot_count += 1;
        building_count += u32::from(draft.city.building_on(lot).is_some());
        match zone {
            Some(zone) => lots::vacate(draft, id, zone),
            None => lots::remove_lot(draft, id),
        }
    }
    draft.reshape();
    if let Some(zone) = zone {
        lot_count += cut_lots(draft, brush.bounds(), |outline| {
            is_under(outline, &brush).then_some(zone)
        });
    }
    let lots = if lot_count == 1 {
        "1 lot".into()
    } else {
        format!("{lot_count} lots")
    };
    let cleared = cleared_words(building_count);
    match (lot_count, zone) {
        (0, Some(zone)) => Err(Refusal::at(
            middle,
            format!(
                "no ground there is beside a road, free, and not zoned for {} already",
                zone.name()
            ),
        )),
        (0, None) => Err(Refusal::at(middle, "nothing is zoned there")),
        (_, Some(zone)) => Ok(format!("zones {lots} for {}{cleared}", zone.name())),
        (_, None) => Ok(format!("takes the zone off {lots}{cleared}")),
    }
}

/// Whether a brush covers the middle of a lot, or is so small that it lies within the lot.
fn is_under(lot: &Polygon, brush: &Polygon) -> bool {
    brush.contains(lot.centroid()) || brush.vertices.iter().all(|&vertex| lot.contains(vertex))
}

/// Cuts new lots from what is left of the zoned ones that a road has cleared.
pub fn zone_cleared_ground(draft: &mut Draft) {
    let former_lots = draft
        .former()
        .lots
        .iter()
        .filter(|(id, _)| !draft.city.lots.is_live(id.index()));
    let cleared: Vec<(Polygon, Zone)> = former_lots
        .filter_map(|(_, lot)| lot.as_ref())
        .filter_map(|lot| Some((lot.outline.clone(), lot.zone()?)))
        .collect();
    if cleared.is_empty() {
        return;
    }
    draft.reshape();
    let area = Rect::around(
        cleared
            .iter()
            .flat_map(|(outline, _)| outline.vertices.iter().copied()),
    );
    cut_lots(draft, area, |new| {
        cleared
            .iter()
            .find(|(old, _)| old.contains(new.centroid()))
            .map(|&(_, zone)| zone)
    });
}

/// Cuts each lot along the roads of an area that `zone_of` has a zone for, and returns how many.
/// Main roads come first, so they get the corners.
fn cut_lots(draft: &mut Draft, area: Rect, zone_of: impl Fn(&Polygon) -> Option<Zone>) -> u32 {
    let mut roads: Vec<RoadId> = draft.city.roads_in(area.grown(LOT_SIZE_M.y)).collect();
    roads.retain(|&id| draft.road(id).class != RoadClass::Bridge);
    roads.sort_by_key(|&id| std::cmp::Reverse(draft.road(id).class.rank()));
    let mut count = 0;
    for id in roads {
        for side in KerbSide::BOTH {
            let outlines = Frontage::new(draft.city, draft.road(id), side, area).free_lots();
            for outline in outlines {
                if let Some(zone) = zone_of(&outline)
                    && check_land(draft.city, &outline).is_ok()
                    && rise_across_m(draft.city, &outline) < MAX_RISE_M
                {
                    draft.add_lot(Lot::vacant(outline, LotUse::Zoned(zone)));
                    count += 1;
                }
            }
            draft.reshape();
        }
    }
    count
}

/// One side of a road, with what lies behind its sidewalk.
struct Frontage<'a> {
    road: &'a Road,
    side: KerbSide,
    /// The stretches that lie on the ground, unless the brush is nowhere near.
    spans: Vec<Span>,
    public_ground: Vec<Polygon>,
    lots: Vec<&'a Polygon>,
}

impl<'a> Frontage<'a> {
    fn new(city: &'a City, road: &'a Road, side: KerbSide, area: Rect) -> Self {
        let reach = road.bounds().grown(2.0 * LOT_SIZE_M.y);
        let left_m = side.sign() * (road.building_line_m() + LOT_SIZE_M.y / 2.0);
        let near_brush = area.grown(LOT_SIZE_M.y);
        let mut spans = road.ground_spans();
        spans.retain(|span| {
            span.steps(LOT_SIZE_M.x)
                .any(|along_m| near_brush.distance_inside(road.point_at(along_m, left_m)) > 0.0)
        });
        Self {
            road,
            side,
            spans,
            public_ground: public_ground_in(city, reach),
            lots: city
                .lots_in(reach)
                .into_iter()
                .map(|id| &city.lots[id].outline)
                .collect(),
        }
    }

    /// The point so far along the road, and so far behind its sidewalk.
    fn point_at(&self, along_m: f32, behind_m: f32) -> Vec2 {
        self.road.point_at(
            along_m,
            self.side.sign() * (self.road.building_line_m() + behind_m),
        )
    }

    /// How deep a lot could be at a distance along the road. It leaves half the ground to any
    /// street behind it, where there is room for two.
    fn free_depth_m(&self, along_m: f32) -> f32 {
        let length_m = 2.0 * LOT_SIZE_M.y;
        let sounding = (
            self.point_at(along_m, SOUNDING_START_M),
            self.point_at(along_m, length_m),
        );
        let to_street_m = length_m * free_share(sounding, self.public_ground.iter());
        let to_lot_m = length_m * free_share(sounding, self.lots.iter().copied());
        let fair_m = if to_street_m > 2.0 * MIN_LOT_SIZE_M.y {
            to_street_m / 2.0
        } else {
            to_street_m
        };
        fair_m.min(to_lot_m)
    }

    /// Divides each free run of the frontage evenly into lots.
    fn free_lots(&self) -> Vec<Polygon> {
        let mut lots = Vec::new();
        for span in &self.spans {
            // A corner lot may reach back past the junction's mouth.
            let widened = Span {
                start_m: span.start_m - LOT_SIZE_M.x,
                end_m: span.end_m + LOT_SIZE_M.x,
            };
            let span = if self.road.structures.is_empty() {
                widened.intersection(self.road.line.whole())
            } else {
                *span
            };
            let soundings: Vec<(f32, f32)> = span
                .steps(SOUNDING_STEP_M)
                .map(|along_m| (along_m, self.free_depth_m(along_m)))
                .collect();
            for run in soundings.split(|&(_, depth_m)| depth_m < MIN_LOT_SIZE_M.y) {
                let length_m = SOUNDING_STEP_M * run.len() as f32;
                if length_m < MIN_LOT_SIZE_M.x {
                    continue;
                }
                let count = (length_m / LOT_SIZE_M.x).round() as usize;
                let boundary = |lot: usize| lot * (run.len() - 1) / count;
                for lot in 0..count {
                    let outline = self.lot_over(&run[boundary(lot)..=boundary(lot + 1)], &lots);
                    lots.extend(outline);
                }
            }
        }
        lots
    }

    /// The outline of the lot over some soundings, each a distance along the road and a depth.
    /// Inside a bend it may run into those that have been `cut` already.
    fn lot_over(&self, soundings: &[(f32, f32)], cut: &[Polygon]) -> Option<Polygon> {
        let depth_m = soundings
            .iter()
            .map(|&(_, depth_m)| depth_m)
            .fold(LOT_SIZE_M.y, f32::min);
        let mut ends_m = [soundings.first()?.0, soundings.last()?.0];
        if self.side == KerbSide::Right {
            ends_m.reverse();
        }
        // Outside a bend, a straight front must stand back to clear the sidewalk.
        let [left, right] = ends_m.map(|along_m| self.point_at(along_m, 0.0));
        let inward = (right - left).normalize().perp();
        let bulge_m = soundings
            .iter()
            .map(|&(along_m, _)| inward.dot(self.point_at(along_m, 0.0) - left))
            .fold(0.0, f32::max);
        let [left_m, right_m] = ends_m;
        let corners = [
            (left_m, bulge_m),
            (right_m, bulge_m),
            (right_m, depth_m),
            (left_m, depth_m),
        ];
        let outline = Polygon {
            vertices: corners
                .map(|(along_m, behind_m)| self.point_at(along_m, behind_m))
                .into(),
        };
        let inner = outline.inset(0.3);
        let is_clear = !inner.vertices.is_empty()
            && !self
                .public_ground
                .iter()
                .chain(self.lots.iter().copied())
                .chain(cut)
                .any(|other| other.overlaps(&inner));
        (is_clear && Lot::vacant(outline.clone(), LotUse::Landmark).can_be_built_on())
            .then_some(outline)
    }
}

/// The share of a segment, from its start, that lies outside all of some outlines.
fn free_share<'a>(segment: (Vec2, Vec2), outlines: impl Iterator<Item = &'a Polygon>) -> f32 {
    let reach = Rect::from_corners(segment.0, segment.1);
    let mut share: f32 = 1.0;
    for outline in outlines.filter(|outline| outline.bounds().touches(&reach)) {
        if outline.contains(segment.0) {
            return 0.0;
        }
        for [crossing, _] in outline
            .edges()
            .filter_map(|edge| segment_crossing(segment, edge))
        {
            share = share.min(crossing);
        }
    }
    share
}
