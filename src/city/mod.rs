//! The city as plain data with look-ups. Part of it is the *plan*, which generators and
//! edits write, and the rest is derived from that.
//!
//! Positions are metres in the **grid frame**: x along the streets, y along the avenues, z up from
//! sea level. [`Compass`] converts to east and north at the program's edges.
//!
//! | Word | Meaning |
//! |---|---|
//! | road | The asphalt between two junctions |
//! | arm | One end of a road, seen from its junction |
//! | mouth | Where an arm leaves the junction's asphalt |
//! | reach | How far an arm stays straight, and level with its junction |
//! | band | One strip of a road's cross-section, such as a lane or a median |
//! | lane | One file of traffic, from stop line to stop line |
//! | turn | A path through a junction from one lane to another, straight on included |
//! | berth | A place beside a lane where trips begin and end |
//! | strip | Where people and vehicles take turns: a crossing, or a sidewalk over a driveway |
//! | walk | One direction of a stretch of sidewalk, path or crossing |
//! | level | A height above the sea |
//! | block | Ground between sidewalks that is given to one use |
//! | land | The island, a town or the plain: the ground within one coast |
//! | lot | The ground that belongs to one building, or is zoned for one |
//! | works | What a mayor builds to give a service, from a park to a power plant |
//! | tier | One prism of a building; each stands on the last |

mod berths;
mod bounding_volume;
mod bridges;
mod building_views;
mod buildings;
mod bus_lines;
mod cabins;
mod centre_line;
mod change;
mod compass;
mod cross_section;
mod destination;
mod districts;
mod dossier;
mod footing;
mod footways;
mod furniture;
mod garden;
mod gazetteer;
mod ground;
mod heights;
mod installations;
mod junctions;
mod lanes;
mod location_names;
mod lots;
mod mainland;
pub mod names;
mod openings;
mod pairs;
mod parts;
mod paving;
mod places;
mod props;
mod raycaster;
mod relief;
mod roads;
mod silhouettes;
mod span;
mod spatial_index;
mod stations;
mod streets;
mod structures;
mod surface;
mod terrain;
mod tour;
mod vehicles;
mod view_scorer;
mod view_target;
mod walks;
mod walls;
mod waters;
mod works;

pub use berths::{
    Berth, BerthClearance, BerthId, BerthKind, DRIVEWAY_LANE_OFFSET_M, HIGHWAY_LENGTH_M,
};
pub use bounding_volume::{BoundingVolume, VolumeShape};
pub use bridges::{BRIDGE_FRAME_OFFSET_M, Bridge, BridgeKind, DECK_DEPTH_M, RAILING_HEIGHT_M};
pub use buildings::{
    Building, BuildingFamily, BuildingUse, CityCentre, Foundation, NEEDLE_POD_HEIGHT_M,
    NEEDLE_POD_RADIUS_M, NEEDLE_POD_SHARE, NEEDLE_POD_SIDES, Roof, STOOP_FOOT_M, STOOP_HEAD_M,
    STOOP_RISE_M, Tier, WallEnd, strongest_centre,
};
pub use bus_lines::{BusLine, DRAWN_LINE_NUMBERS, StopSite};
pub use cabins::{
    BUS_DOORS_X, CARRIAGE_DOORS_X, CARRIAGE_LENGTH_M, CARRIAGES_X, Cabin, CabinKind, CabinPlace,
    DOOR_HALF_WIDTH_M, FERRY_SALOON_M,
};
pub use centre_line::{CentreLine, RoadOffset};
pub use change::{EditHistory, PastEdit, PlanChange, Revision};
pub use compass::{Compass, Pose};
pub use cross_section::{
    Band, BandUse, CrossSection, Flow, LANE_WIDTH_M, LaneCounts, PARKING_WIDTH_M, PlacedBand,
    RoadClass, RoadWidths,
};
pub use destination::Destination;
pub use districts::{District, DistrictCharacter, district_index_at};
pub use dossier::{Dossier, ShopInterior, land_price_per_m2};
pub use footways::{Footway, FootwayId, FootwayKind, MAX_RAMP_GRADE};
pub use furniture::{FurnitureKind, Seat};
pub use garden::GardenKind;
pub use gazetteer::{Gazetteer, normalize_loosely, other_spellings};
pub use ground::{
    Block, BlockUse, KERB_HEIGHT_M, LAKE_LEVEL_M, Park, SIDEWALK_LEVEL_M, STREET_LEVEL_M,
};
pub use installations::Installation;
pub use junctions::{Arm, CIRCLING_WIDTH_M, Control, Corner, Junction, JunctionId};
pub use lanes::{
    Crossing, CrossingId, EntryRule, Lane, LaneId, MAX_SIGNAL_PHASES, Network, RingRun, SignalPlan,
    Strip, StripId, StripSweep, TICKS_PER_SECOND, TURN_STAGES, Turn, TurnDirection, TurnId,
};
pub use lots::{
    LOT_SIZE_M, Lot, LotCondition, LotFrame, LotId, LotUse, MAX_MERGED_LOTS, TOWER_LEVEL, Yard,
    Zone,
};
pub use mainland::{BankXs, Mainland};
pub use openings::{DoorOpening, OpeningRule, WindowStyle};
pub use pairs::{BySide, BySize, KerbSide, LaneSide, SizeClass};
pub use parts::{OwnedParts, Ownership};
pub use paving::{GroundCover, GroundTile};
pub use places::{EYE_HEIGHT_M, HIGHEST_ROOF_NOTE, Place, PlaceKind, VIEWPOINT_NAMES};
pub use props::{
    CONTAINER_SIZE_M, CollisionBox, FURNITURE_LINE_M, LAMP_REACH_M, Prop, PropFooting, PropKind,
    STAIRS_RUN_M, SignKind,
};
pub use raycaster::Raycaster;
pub use relief::{Mound, RELIEF_CELL_M, Relief};
pub use roads::{
    CROSSING_FAR_EDGE_M, CROSSING_NEAR_EDGE_M, OverheadRailway, ProfilePoint, Road, RoadId,
    SAG_CURVE_M, STOP_LINE_SETBACK_M, Structure, StructureKind, TUNNEL_HEIGHT_M,
    VIADUCT_DECK_LEVEL_M, VIADUCT_HALF_WIDTH_M, VIADUCT_UNDERSIDE_LEVEL_M,
};
pub use span::Span;
pub use spatial_index::CityFeature;
pub use stations::{
    LANDING_M, PLATFORM_INNER_EDGE_M, PLATFORM_LEVEL_M, PLATFORM_OUTER_EDGE_M, TRACK_OFFSET_M,
};
pub use streets::Streets;
pub use structures::{StructureFace, StructureSurface};
pub use surface::{GRADING_REACH_M, GroundSurface};
pub use terrain::{
    Beach, CoastKind, Harbour, Land, PROMENADE_WIDTH_M, Pier, PierKind, SEA_WALL_HEIGHT_M,
    SHOAL_WIDTH_M, Terrain,
};
pub use tour::TOUR_SPEED_MPS;
pub use vehicles::{VehicleKind, WHEEL_RADIUS_M};
pub use view_scorer::{Candidate, ViewScorer, cheapest_choice};
pub use view_target::{HALF_FIELD_OF_VIEW_RAD, ViewTarget};
pub use walks::{Door, Walk, WalkId, WalkNetwork, WalkNode, WalkNodeId};
pub use walls::{Entrance, EntranceEdge, Shopfront, Wall};
pub use waters::{Waters, WatersKind};
pub use works::{SERVICE_COUNT, Service, WorksKind, airfield};

use crate::base::digest::Digest;
use crate::base::shared::Shared;
use crate::base::slots::Slots;
use crate::recipe::Recipe;
use glam::Vec2;
use spatial_index::FeatureIndex;

/// A city: its land, streets and buildings.
#[derive(Clone)]
pub struct City {
    // The plan.
    pub(crate) recipe: Recipe,
    pub(crate) terrain: Shared<Terrain>,
    pub(crate) centres: Vec<CityCentre>,
    pub(crate) districts: Vec<District>,
    pub(crate) streets: Streets,
    pub(crate) bridges: Vec<Bridge>,
    /// Where roads leave the map: each is a point at the back of a sidewalk.
    pub(crate) exits: Vec<Vec2>,
    pub(crate) footways: Slots<Footway>,
    pub(crate) blocks: Shared<Vec<Block>>,
    pub(crate) parks: Vec<Park>,
    pub(crate) buildings: Slots<Building>,
    /// The derived props are among them.
    pub(crate) props: Slots<Prop>,
    pub(crate) places: Slots<Place>,
    /// Only a city that has a mayor has any.
    pub(crate) lots: Slots<Lot>,
    /// Those that users have drawn.
    pub(crate) bus_lines: Vec<BusLine>,

    // What is derived from it.
    pub(crate) network: Network,
    pub(crate) walks: WalkNetwork,
    pub(crate) ownership: Ownership,
    /// Finds what lies in an area.
    pub(crate) index: FeatureIndex,

    pub(crate) history: EditHistory,
}

impl City {
    /// A city that has its land and its districts, and nothing built yet.
    pub(crate) fn unbuilt(
        recipe: Recipe,
        terrain: Terrain,
        centres: Vec<CityCentre>,
        districts: Vec<District>,
    ) -> Self {
        Self {
            recipe,
            terrain: terrain.into(),
            centres,
            districts,
            streets: Streets::default(),
            bridges: Vec::new(),
            exits: Vec::new(),
            footways: Slots::default(),
            blocks: Shared::default(),
            parks: Vec::new(),
            buildings: Slots::default(),
            props: Slots::default(),
            places: Slots::default(),
            lots: Slots::default(),
            bus_lines: Vec::new(),
            network: Network::default(),
            walks: WalkNetwork::default(),
            ownership: Ownership::default(),
            index: FeatureIndex::default(),
            history: EditHistory::default(),
        }
    }

    /// The centre that every city has, however small.
    pub(crate) fn midtown(&self) -> &CityCentre {
        &self.centres[0]
    }

    /// The recipe that this city was made from.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// A fingerprint of everything that is built.
    pub fn digest(&self) -> Digest {
        // The pattern names every field, so that a new one cannot be forgotten.
        let Self {
            recipe: _,
            index: _,
            ownership: _,
            history: _,
            exits,
            footways,
            terrain,
            centres,
            districts,
            streets,
            bridges,
            network,
            walks,
            blocks,
            parks,
            buildings,
            props,
            places,
            lots,
            bus_lines,
        } = self;
        let built = Digest::of(&(
            exits, footways, terrain, centres, districts, streets, bridges, network, walks, blocks,
            parks, buildings, props, places,
        ));
        if self.has_lots() || !bus_lines.is_empty() {
            Digest::of(&(built, lots, bus_lines))
        } else {
            built
        }
    }

    /// How many buildings stand in the city.
    pub fn building_count(&self) -> usize {
        self.buildings.live_count()
    }

    /// Whether a mayor has zoned or built anything here, or has taken a generated city over.
    pub(crate) fn has_lots(&self) -> bool {
        self.lots.slot_count() > 0
    }

    /// Converts between this city's grid frame and true east and north.
    pub(crate) fn compass(&self) -> Compass {
        Compass::new(self.recipe.parameters.rotation_deg)
    }
}
