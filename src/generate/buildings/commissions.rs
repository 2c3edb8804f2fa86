//! Finds sites for what a city builds on purpose: its one-off towers, public buildings, works and squares.

use crate::base::polygon::{Polygon, Rect};
use crate::city::{Block, BlockUse, Character, Harbour, Overhead, Park, Streets};
use crate::generate::Site;
use glam::Vec2;
use std::collections::BTreeMap;

/// The smallest block that holds one and still leaves lots beside it.
const SMALLEST_BLOCK_M: Vec2 = Vec2::new(72.0, 36.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brief {
    Needle,
    Twist,
    Shard,
    Bulb,
    CityHall,
    Cathedral,
    ClockTower,
    Museum,
    PowerPlant,
    Waterworks,
    School,
    Garage,
}

/// One end of a block, set aside.
pub struct Commission {
    pub brief: Brief,
    /// Tells it from others with the same brief.
    pub serial: i32,
    pub lot: Rect,
    /// The unit vector from the lot to its avenue.
    pub facing: Vec2,
}

impl Commission {
    pub fn leaves(&self, block: &Polygon) -> Polygon {
        block.clipped(self.point(self.lot.size().x, 0.0), -self.facing)
    }

    /// So far in from the middle of the lot's front, and so far to the north.
    pub fn point(&self, inward_m: f32, north_m: f32) -> Vec2 {
        self.lot.centre() + self.facing * (self.lot.size().x / 2.0 - inward_m) + Vec2::Y * north_m
    }
}

/// What is wanted, and near where; no brief means a square. The first get the best sites.
fn wishes(site: &Site, parks: &[Park], harbour: &Harbour) -> Vec<(Option<Brief>, Vec2)> {
    use Brief::*;
    let rng = &mut site.stream("commissions").rng(0);
    let on_island = &site.districts[..site.districts.len() - 2];
    let centres = site.centres;
    let heart = |wanted: Character| {
        on_island
            .iter()
            .find(|district| district.character == wanted)
            .map_or(harbour.start, |district| district.position)
    };
    let mut towers = [Needle, Twist, Shard, Bulb];
    towers.rotate_left(rng.below(4));
    // Far enough out to stand above their neighbours.
    let reach_m = site.parameters.lambda_m.min(800.0) * site.parameters.scale.sqrt().min(1.0);
    let first_angle = rng.between(0.0, 6.3);
    let tower = |(index, &brief): (usize, &Brief)| {
        let way = Vec2::from_angle(first_angle + 2.4 * index as f32) * Vec2::new(0.75, 1.1);
        (
            Some(brief),
            centres[index % centres.len()].position + way * reach_m,
        )
    };
    let mut wishes: Vec<(Option<Brief>, Vec2)> =
        towers[..3].iter().enumerate().map(tower).collect();
    wishes.extend([
        (Some(Cathedral), heart(Character::OldTown)),
        (
            Some(CityHall),
            heart(Character::OldTown).lerp(centres[0].position, 0.4),
        ),
        (Some(ClockTower), heart(Character::Painted)),
    ]);
    wishes.extend(parks.iter().map(|park| {
        (
            Some(Museum),
            Vec2::new(park.bounds.max.x + 20.0, park.bounds.centre().y),
        )
    }));
    for district in on_island {
        let mut near = || district.position + Vec2::from_angle(rng.between(0.0, 6.3)) * 260.0;
        match district.character {
            Character::Lofts => wishes.push((Some(PowerPlant), near())),
            Character::Tenements => wishes.push((Some(Waterworks), near())),
            _ => {}
        }
        wishes.extend([(Some(School), near()), (Some(Garage), near())]);
        if !matches!(district.character, Character::Parkside | Character::Docks) {
            wishes.push((None, district.position));
        }
    }
    // Even a town too small for such districts needs power and water.
    for works in [PowerPlant, Waterworks] {
        if wishes.iter().all(|wish| wish.0 != Some(works)) {
            wishes.insert(0, (Some(works), harbour.start));
        }
    }
    wishes.extend(
        site.districts[on_island.len()..]
            .iter()
            .map(|town| (Some(School), town.position)),
    );
    wishes
}

/// By block. A wish goes unmet only when no block is left for it.
pub fn place(
    site: &Site,
    streets: &Streets,
    blocks: &mut [Block],
    parks: &[Park],
    harbour: &Harbour,
) -> BTreeMap<usize, Commission> {
    let is_fit = |block: &Block| {
        block.usage == BlockUse::Lots
            && block
                .roads
                .iter()
                .all(|&road| streets.roads[road].overhead == Overhead::Sky)
            && block.interior.is_rectangle()
            && block.interior.bounds().size().cmpge(SMALLEST_BLOCK_M).all()
    };
    let fit = blocks.iter().enumerate().filter(|(_, block)| is_fit(block));
    let mut free: Vec<(usize, Rect)> = fit
        .map(|(index, block)| (index, block.interior.bounds()))
        .collect();
    let mut commissions = BTreeMap::new();
    for ((brief, near), serial) in wishes(site, parks, harbour).into_iter().zip(0..) {
        let is_ashore = |bounds: &Rect| {
            site.mainland.town_at(bounds.centre()) == site.mainland.town_at(near)
                || brief != Some(Brief::School)
        };
        let open = (0..free.len()).filter(|&slot| is_ashore(&free[slot].1));
        let Some(slot) =
            open.min_by_key(|&slot| free[slot].1.centre().distance_squared(near) as u64)
        else {
            continue;
        };
        let (index, bounds) = free.remove(slot);
        let Some(brief) = brief else {
            blocks[index].usage = BlockUse::Square;
            continue;
        };
        let depth_m = if matches!(brief, Brief::School | Brief::Garage | Brief::ClockTower) {
            34.0
        } else {
            54.0
        };
        let facing = Vec2::X * (near.x - bounds.centre().x).signum();
        let middle = bounds.centre() + facing * (bounds.size().x - depth_m) / 2.0;
        let lot = Rect::around(middle, Vec2::new(depth_m, bounds.size().y) / 2.0);
        commissions.insert(
            index,
            Commission {
                brief,
                serial,
                lot,
                facing,
            },
        );
    }
    commissions
}
