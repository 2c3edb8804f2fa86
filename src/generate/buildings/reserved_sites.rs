//! Finds sites for what a city builds on purpose: its signature towers, public buildings, works and
//! squares.

use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Rng;
use crate::city::{
    Block, BlockUse, District, DistrictCharacter, Harbour, OverheadRailway, Park, Streets,
};
use crate::derive::CityContext;
use glam::Vec2;
use std::collections::BTreeMap;

/// The smallest block that holds a special building and still leaves lots beside it.
const MIN_BLOCK_SIZE_M: Vec2 = Vec2::new(72.0, 36.0);
/// Random directions are drawn up to this angle, which is about a full turn.
const ROUGH_TURN_RAD: f32 = 6.3;

/// A building that has a design of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpecialBuilding {
    BroadcastTower,
    TwistedTower,
    TaperedTower,
    BulgingTower,
    CityHall,
    Cathedral,
    ClockTower,
    Museum,
    PowerPlant,
    Waterworks,
    School,
    Garage,
}

impl SpecialBuilding {
    /// From the front of its lot to the back.
    pub fn lot_depth_m(self) -> f32 {
        match self {
            Self::School | Self::Garage | Self::ClockTower => 34.0,
            _ => 54.0,
        }
    }
}

/// One end of a block, set aside for a special building.
pub struct ReservedSite {
    pub building: SpecialBuilding,
    /// It gives the building another name than others of its kind have.
    pub name_number: i32,
    pub lot: Rect,
    /// The unit vector from the lot to its avenue.
    pub facing: Vec2,
    /// In an old town the building is designed about the origin, and then turned by the first of
    /// these and moved to the second. It has its whole block to itself.
    pub placement: Option<[Vec2; 2]>,
}

impl ReservedSite {
    /// Reserves the west or east end of a rectangular `block`, whichever is towards `wanted_at`.
    fn at_end_of(
        block: Rect,
        building: SpecialBuilding,
        wanted_at: Vec2,
        name_number: i32,
    ) -> Self {
        let depth_m = building.lot_depth_m();
        let facing = Vec2::X * (wanted_at.x - block.centre().x).signum();
        let middle = block.centre() + facing * (block.size().x - depth_m) / 2.0;
        let lot = Rect::from_centre(middle, Vec2::new(depth_m, block.size().y) / 2.0);
        Self {
            building,
            name_number,
            lot,
            facing,
            placement: None,
        }
    }

    /// Returns the part of its block that lies behind the lot.
    pub fn rest_of_block(&self, block: &Polygon) -> Polygon {
        block.clipped_to_half_plane(self.point(self.lot.size().x, 0.0), -self.facing)
    }

    /// Returns the point so far in from the middle of the lot's front, and so far to the north.
    pub fn point(&self, inward_m: f32, north_m: f32) -> Vec2 {
        self.lot.centre() + self.facing * (self.lot.size().x / 2.0 - inward_m) + Vec2::Y * north_m
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SitePurpose {
    Building(SpecialBuilding),
    Square,
}

/// Something that needs a block, and near where it is wanted.
pub struct SiteRequest {
    pub purpose: SitePurpose,
    pub near: Vec2,
}

impl SiteRequest {
    fn building(building: SpecialBuilding, near: Vec2) -> Self {
        Self {
            purpose: SitePurpose::Building(building),
            near,
        }
    }
}

/// Gives each request the nearest suitable block that is left, if any is. Returns the reserved
/// sites by block index, and turns the blocks that squares get into squares.
pub fn reserve_sites(
    context: &CityContext,
    requests: Vec<SiteRequest>,
    streets: &Streets,
    blocks: &mut [Block],
) -> BTreeMap<usize, ReservedSite> {
    let suitable = blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| is_suitable_block(block, streets));
    let mut free_blocks: Vec<(usize, Rect)> = suitable
        .map(|(index, block)| (index, block.interior.bounds()))
        .collect();
    let mut sites = BTreeMap::new();
    for (request, name_number) in requests.into_iter().zip(0..) {
        let SiteRequest { purpose, near } = request;
        // A school must be on the land that it serves.
        let is_school = purpose == SitePurpose::Building(SpecialBuilding::School);
        let is_on_same_land = |bounds: &Rect| {
            context.mainland.town_index_at(bounds.centre()) == context.mainland.town_index_at(near)
        };
        let nearest = free_blocks
            .iter()
            .enumerate()
            .filter(|(_, (_, bounds))| !is_school || is_on_same_land(bounds))
            .min_by_key(|(_, (_, bounds))| bounds.centre().distance_squared(near) as u64);
        let Some((place_in_list, _)) = nearest else {
            continue;
        };
        let (block_index, bounds) = free_blocks.remove(place_in_list);
        match purpose {
            SitePurpose::Square => blocks[block_index].usage = BlockUse::Square,
            SitePurpose::Building(building) => {
                sites.insert(
                    block_index,
                    ReservedSite::at_end_of(bounds, building, near, name_number),
                );
            }
        }
    }
    sites
}

/// Whether a block is a large enough rectangle of lots, with no railway beside it.
fn is_suitable_block(block: &Block, streets: &Streets) -> bool {
    let is_clear_of_railway = block
        .roads
        .iter()
        .all(|&road| streets.roads[road].overhead == OverheadRailway::Absent);
    block.usage == BlockUse::Lots
        && is_clear_of_railway
        && block.interior.is_axis_aligned_rectangle()
        && block.interior.bounds().size().cmpge(MIN_BLOCK_SIZE_M).all()
}

/// Returns everything that needs a block. The first get the best sites.
pub fn list_requests(
    context: &CityContext,
    parks: &[Park],
    harbour: Option<&Harbour>,
) -> Vec<SiteRequest> {
    use SpecialBuilding::*;
    let rng = &mut context.stream("commissions").rng(0);
    let first_town = context
        .districts
        .partition_point(|district| district.character != DistrictCharacter::Suburb);
    let (island_districts, towns) = context.districts.split_at(first_town);
    // A city with no harbour has its works at the edge of town instead.
    let harbour_site = harbour.map_or(island_districts[first_town - 1].position, |harbour| {
        harbour.start
    });
    let district_or_harbour = |character: DistrictCharacter| {
        let found = island_districts
            .iter()
            .find(|district| district.character == character);
        found.map_or(harbour_site, |district| district.position)
    };
    let old_town = district_or_harbour(DistrictCharacter::OldTown);
    let midtown = context.midtown().position;

    let mut requests = signature_tower_requests(context, rng);
    requests.push(SiteRequest::building(Cathedral, old_town));
    requests.push(SiteRequest::building(CityHall, old_town.lerp(midtown, 0.4)));
    requests.push(SiteRequest::building(
        ClockTower,
        district_or_harbour(DistrictCharacter::Painted),
    ));
    for park in parks {
        let east_of_park = Vec2::new(park.bounds.max.x + 20.0, park.bounds.centre().y);
        requests.push(SiteRequest::building(Museum, east_of_park));
    }
    for district in island_districts {
        requests.extend(district_requests(district, rng));
    }
    // Even a city that is too small for the districts that have them needs power and water.
    for works in [PowerPlant, Waterworks] {
        let is_missing = requests
            .iter()
            .all(|request| request.purpose != SitePurpose::Building(works));
        if is_missing {
            requests.insert(0, SiteRequest::building(works, harbour_site));
        }
    }
    requests.extend(
        towns
            .iter()
            .map(|town| SiteRequest::building(School, town.position)),
    );
    requests
}

/// Returns requests for three of the four signature towers. They lie around the centres in turn,
/// far enough out to stand above their neighbours.
fn signature_tower_requests(context: &CityContext, rng: &mut Rng) -> Vec<SiteRequest> {
    use SpecialBuilding::*;
    const ANGLE_STEP_RAD: f32 = 2.4;
    const STRETCH_ALONG_ISLAND: Vec2 = Vec2::new(0.75, 1.1);
    let parameters = context.parameters;
    let mut towers = [BroadcastTower, TwistedTower, TaperedTower, BulgingTower];
    towers.rotate_left(rng.index_below(4));
    let distance_m = parameters.lambda_m.min(800.0) * parameters.scale.sqrt().min(1.0);
    let first_angle_rad = rng.between(0.0, ROUGH_TURN_RAD);
    let requests = towers[..3].iter().enumerate().map(|(index, &tower)| {
        let centre = &context.centres[index % context.centres.len()];
        let direction = Vec2::from_angle(first_angle_rad + ANGLE_STEP_RAD * index as f32);
        SiteRequest::building(
            tower,
            centre.position + direction * STRETCH_ALONG_ISLAND * distance_m,
        )
    });
    requests.collect()
}

/// Returns requests for a district's works, if it has any, its school and its garage, each in a
/// random direction from its middle. Most districts also want a square at the middle itself.
fn district_requests(district: &District, rng: &mut Rng) -> Vec<SiteRequest> {
    use SpecialBuilding::*;
    const DISTANCE_M: f32 = 260.0;
    let buildings: &[SpecialBuilding] = match district.character {
        DistrictCharacter::Lofts => &[PowerPlant, School, Garage],
        DistrictCharacter::Tenements => &[Waterworks, School, Garage],
        _ => &[School, Garage],
    };
    let mut requests = Vec::new();
    for &building in buildings {
        let direction = Vec2::from_angle(rng.between(0.0, ROUGH_TURN_RAD));
        requests.push(SiteRequest::building(
            building,
            district.position + direction * DISTANCE_M,
        ));
    }
    if !matches!(
        district.character,
        DistrictCharacter::Parkside | DistrictCharacter::Docks
    ) {
        requests.push(SiteRequest {
            purpose: SitePurpose::Square,
            near: district.position,
        });
    }
    requests
}
