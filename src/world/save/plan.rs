//! The sections `plan` and `services`: the city as it was built.

use super::records::*;
use super::soundness;
use crate::city::{self, City};
use crate::recipe::Recipe;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Plan {
    terrain: Terrain,
    centres: Vec<Centre>,
    districts: Vec<District>,
    streets: Streets,
    bridges: Vec<Bridge>,
    network: Network,
    walks: Walks,
    blocks: Vec<Block>,
    parks: Vec<Park>,
    buildings: Vec<Building>,
    props: Vec<Prop>,
    places: Vec<Place>,
}

/// Each building's dwellings and jobs, and for power and for water the road that feeds each road's main.
#[derive(Serialize, Deserialize)]
pub struct Services {
    pub capacities: Vec<Capacity>,
    pub feeders: [Vec<Option<RoadRef>>; 2],
}

impl Plan {
    pub fn of(city: &City) -> Self {
        Self {
            terrain: Record::of(&city.terrain),
            centres: Record::of(&city.centres),
            districts: Record::of(&city.districts),
            streets: Record::of(&city.streets),
            bridges: Record::of(&city.bridges),
            network: Record::of(&city.network),
            walks: Record::of(&city.walks),
            blocks: Record::of(&city.blocks),
            parks: Record::of(&city.parks),
            buildings: Record::of(&city.buildings),
            props: Record::of(&city.props),
            places: Record::of(&city.places),
        }
    }

    pub fn counts(&self) -> Counts {
        let Self {
            streets,
            network,
            walks,
            ..
        } = self;
        Counts {
            junctions: streets.junctions.len(),
            roads: streets.roads.len(),
            names: streets.names.len(),
            lanes: network.lanes.len(),
            turns: network.turns.len(),
            crossings: network.crossings.len(),
            strips: network.strips.len(),
            berths: network.berths.len(),
            nodes: walks.nodes.len(),
            walks: walks.walks.len(),
            doors: walks.doors.len(),
            districts: self.districts.len(),
            buildings: self.buildings.len(),
        }
    }

    pub fn open(self, recipe: Recipe) -> Result<City, Damage> {
        let counts = &self.counts();
        let mut city = City {
            recipe,
            terrain: self.terrain.open(counts)?,
            centres: self.centres.open(counts)?,
            districts: self.districts.open(counts)?,
            streets: self.streets.open(counts)?,
            bridges: self.bridges.open(counts)?,
            network: self.network.open(counts)?,
            walks: self.walks.open(counts)?,
            blocks: self.blocks.open(counts)?,
            parks: self.parks.open(counts)?,
            buildings: self.buildings.open(counts)?,
            props: self.props.open(counts)?,
            places: self.places.open(counts)?,
            index: Default::default(),
        };
        soundness::of_plan(&city)?;
        city.rebuild_index();
        Ok(city)
    }
}

records! {
    struct Rect = crate::base::polygon::Rect { min: Flat, max: Flat }
    struct Pose = city::Pose { position: Point, yaw: f32, pitch: f32 }

    struct Terrain = city::Terrain {
        lands: Vec<Land>, bounds: Rect, built_bounds: Rect, mainland: Mainland, beach: Beach, piers: Vec<Pier>,
        harbour: Harbour,
    }
    struct Land = city::Land {
        coast: Polygon, edges: Vec<Edge>, shore_kerb: Polygon, shore_sidewalk: Polygon, paths: Vec<[Flat; 2]>,
    }
    enum Edge = city::Edge { SeaWall, Quay, Open, Verge }
    struct Mainland = city::Mainland {
        banks: Vec<[f32; 2]>, span: [f32; 2], river_width_m: f32, plain_m: f32, hills: f32, trees: f32,
        shore_noise: Noise, hill_noise: Noise, wood_noise: Noise,
    }
    struct Beach = city::Beach { sections: Vec<[Point; 2]> }
    struct Pier = city::Pier { kind: PierKind, outline: Polygon, spine: Vec<Flat> }
    enum PierKind = city::PierKind { Pleasure, Ferry, Moorings, Breakwater }
    struct Harbour = city::Harbour { start: Flat, length_m: f32, seaward: Flat, apron: Polygon }

    struct Centre = city::Centre { name: String, position: Flat, h0_m: f32 }
    struct District = city::District { name: String, character: Character, position: Flat }
    enum Character = city::Character {
        Commercial, Financial, Parkside, OldTown, Brownstone, Painted, Tenements, Lofts, Docks, Suburb,
    }

    struct Streets = city::Streets { junctions: Vec<Junction>, roads: Vec<Road>, names: Vec<String> }
    struct Junction = city::Junction { position: Flat, cell: Option<Cell>, arms: Vec<Arm>, corners: Vec<Corner> }
    struct Arm = city::Arm { road: RoadRef, end: Count, class: RoadClass, direction: Flat, mouth_m: f32 }
    struct Corner = city::Corner { apex: Flat, kerb: Vec<Flat> }
    struct Road = city::Road {
        class: RoadClass, ends: [JunctionRef; 2], start: Flat, direction: Flat, length_m: f32, mouths_m: [f32; 2],
        name: NameRef, overhead: Overhead,
    }
    enum RoadClass = city::RoadClass { Avenue, Street, OneWay, Boulevard, Diagonal, Shore, Bridge }
    enum Overhead = city::Overhead { Sky, Track, Station }
    struct Bridge = city::Bridge { kind: BridgeKind, road: RoadRef, shores_m: [f32; 2], color: [u8; 3] }
    enum BridgeKind = city::BridgeKind { Suspension, Arch, Truss }

    struct Network = city::Network {
        lanes: Vec<Lane>, turns: Vec<Turn>, signals: Vec<Option<SignalPlan>>, crossings: Vec<Crossing>,
        strips: Vec<Strip>, berths: Vec<Berth>, road_lanes: Vec<LaneSpan>,
    }
    struct Lane = city::Lane {
        path: Path, length_m: f32, speed_limit_mps: f32, junction: JunctionRef, phase: u8, turns: TurnSpan, appeal: f32,
        beside: [Option<LaneRef>; 2], opposite: Option<LaneRef>, is_side_street: bool, takes_long: bool,
        berth: Option<BerthRef>, bus_stop_m: Option<f32>,
    }
    struct Turn = city::Turn {
        from: LaneRef, to: LaneRef, bend: Bend, path: Path, length_m: f32, speed_limit_mps: f32, bit: u64,
        conflicts: [u64; 2], yields_to: u64, takes_long: bool, crossings: Option<[Passing; 2]>,
    }
    enum Bend = city::Bend { Straight, Right, Left }
    struct Passing = city::Passing { strip: StripRef, cells: [u32; 2] }
    struct Strip = city::Strip { middle: Flat, axis: Flat }
    struct SignalPlan = city::SignalPlan { phase_ends: Vec<u32>, offset: u32, amber: u32, all_red: u32 }
    struct Crossing = city::Crossing { junction: JunctionRef, phase: u8, kerbs: [[Point; 2]; 2] }
    struct Berth = city::Berth {
        kind: BerthKind, lane: LaneRef, fork_m: f32, join_m: f32, way_in: Path, way_out: Path, clear_m: [f32; 2],
        driveway: Option<Passing>, takes_long: bool, homes: f32, jobs: f32,
    }
    enum BerthKind = city::BerthKind { Kerb, Bay, Garage, Highway }

    struct Walks = city::Walks { nodes: Vec<WalkNode>, walks: Vec<Walk>, doors: Vec<Door> }
    struct WalkNode = city::WalkNode { position: Point, room_m: f32, exits: Vec<WalkRef> }
    struct Walk = city::Walk {
        from: NodeRef, to: NodeRef, crossing: Option<CrossingRef>, appeal: f32, driveway: Option<StripRef>, doors: DoorSpan,
    }
    struct Door = city::Door { walk: WalkRef, way_in: [Point; 4], building: BuildingRef }

    struct Block = city::Block {
        kerb: Polygon, interior: Polygon, usage: BlockUse, roads: Vec<RoadRef>, district: DistrictRef,
    }
    enum BlockUse = city::BlockUse { Lots, Square, Park }
    struct Park = city::Park {
        name: String, bounds: Rect, relief: Noise, relief_m: f32, woods: Noise, lake_centre: Flat, lake_radii: Flat,
        circuits: [Polygon; 2], approaches: Vec<[Flat; 2]>,
    }

    struct Building = city::Building {
        id: Id, lot: Polygon, family: Family, height_m: f32, tiers: Vec<Tier>, roof: Roof, roof_rise_m: f32,
        wall_color: [u8; 3], fronts: u32, has_shops: bool, is_stuccoed: bool, park_side: bool, bid_rent: bool, usage: Use,
        year: u16, land_value: f32, district: DistrictRef, street: NameRef, number: u32, name: Option<String>,
    }
    struct Tier = city::Tier { outline: Polygon, head: Option<Polygon>, top_floor: u32 }
    enum Family = city::Family {
        GlassTower, DecoTower, MasonryOffice, ConcreteOffice, Apartments, Tenement, RowHouse, Warehouse, Civic, Garage, House,
    }
    enum Roof = city::Roof {
        Flat, Gable, Hip, Mansard, Pyramid, Spire, Mast, Vault, Dome, Steeples, Clock, Needle, Stacks, Tank, Lantern,
    }
    enum Use = city::Use {
        Homes, Offices, Hotel, Workshops, Storage, Garage, School, Museum, Church, Government, Market, PowerPlant,
        Waterworks, Lighthouse, Broadcasting,
    }
    struct Capacity = crate::sim::residents::Capacity { dwellings: u32, jobs: u32 }

    struct Prop = city::Prop { kind: PropKind, position: Point, facing: Flat, scale: f32 }
    enum PropKind = city::PropKind {
        StreetLamp, BannerLamp(character: Character), ParkLamp, Signal { junction: JunctionRef, phase: u8 },
        SignPost(roads: [RoadRef; 2]), Tree, Conifer, Bench, Hydrant, Bin, BusStop, Fountain, Parasol, Trestle, Stairs,
        BigWheel, Bollard, Container, Crane, Ship, Yacht, Launch, Parked(kind: VehicleKind), GarageDoor, Highway,
    }
    enum VehicleKind = city::VehicleKind { Saloon, Hatchback, Estate, Taxi, Van, Lorry, Bus, Cyclist }

    struct Place = city::Place {
        name: String, kind: PlaceKind, note: Option<String>, position: Point, span_m: f32, view: Pose, aerial: bool,
        approach: Pose,
    }
    enum PlaceKind = city::PlaceKind {
        Viewpoint, Centre, District, Landmark, Building, Park, Square, Bridge, Water, Beach, Pier, Station, Street,
    }
}
