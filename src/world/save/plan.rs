//! The sections `plan` and `services`: the city as it stands.

use super::game::Installation;
use super::records::*;
use super::travel::BusLine;
use super::validation::validate_bus_lines;
use super::validation::validate_city;
use crate::city::{self, City};
use crate::recipe::Recipe;
use serde::{Deserialize, Serialize};

/// The section `plan`: all of a [`City`] but its recipe, its spatial index and its history.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    terrain: Terrain,
    centres: Vec<CityCentre>,
    districts: Vec<District>,
    streets: Streets,
    bridges: Vec<Bridge>,
    network: Network,
    walks: WalkNetwork,
    blocks: Vec<Block>,
    parks: Vec<Park>,
    buildings: Kept<Building>,
    props: Kept<Prop>,
    places: Kept<Place>,
    exits: Vec<Flat>,
    footways: Kept<Footway>,
    ownership: Ownership,
    bus_lines: Vec<BusLine>,
}

/// The section `services`.
#[derive(Serialize, Deserialize)]
pub struct Services {
    /// Each building's dwellings and jobs.
    pub capacities: Vec<Capacity>,
    /// For power and for water, the road whose main feeds each road's main.
    pub feeders: [Vec<Option<RoadRef>>; 2],
}

impl Plan {
    pub fn from_city(city: &City) -> Self {
        Self {
            terrain: Record::from_live(&*city.terrain),
            centres: Record::from_live(&city.centres),
            districts: Record::from_live(&city.districts),
            streets: Record::from_live(&city.streets),
            bridges: Record::from_live(&city.bridges),
            network: Record::from_live(&city.network),
            walks: Record::from_live(&city.walks),
            blocks: Record::from_live(&*city.blocks),
            parks: Record::from_live(&city.parks),
            buildings: Record::from_live(&city.buildings),
            props: Record::from_live(&city.props),
            places: Record::from_live(&city.places),
            exits: Record::from_live(&city.exits),
            footways: Record::from_live(&city.footways),
            ownership: Record::from_live(&city.ownership),
            bus_lines: Record::from_live(&city.bus_lines),
        }
    }

    /// Returns the lengths of the lists that the indices in every section must lie within. The lots
    /// are in a section of their own.
    pub fn list_lengths(&self) -> ListLengths {
        let Self {
            streets,
            network,
            walks,
            ..
        } = self;
        ListLengths {
            junctions: streets.junctions.slot_count(),
            roads: streets.roads.slot_count(),
            names: streets.names.len(),
            lanes: network.lanes.slot_count(),
            turns: network.turns.slot_count(),
            crossings: network.crossings.slot_count(),
            strips: network.strips.slot_count(),
            berths: network.berths.slot_count(),
            nodes: walks.nodes.slot_count(),
            walks: walks.walks.slot_count(),
            doors: walks.doors.slot_count(),
            districts: self.districts.len(),
            footways: self.footways.slot_count(),
            props: self.props.slot_count(),
            places: self.places.slot_count(),
            lots: 0,
            buildings: self.buildings.slot_count(),
        }
    }

    /// Converts the plan to a city, validates that, and builds its spatial index.
    pub fn into_city(self, recipe: Recipe) -> Result<City, Damage> {
        let lengths = &self.list_lengths();
        let mut city = City {
            recipe,
            terrain: self.terrain.into_live(lengths)?.into(),
            centres: self.centres.into_live(lengths)?,
            districts: self.districts.into_live(lengths)?,
            streets: self.streets.into_live(lengths)?,
            bridges: self.bridges.into_live(lengths)?,
            network: self.network.into_live(lengths)?,
            walks: self.walks.into_live(lengths)?,
            blocks: self.blocks.into_live(lengths)?.into(),
            parks: self.parks.into_live(lengths)?,
            buildings: self.buildings.into_live(lengths)?,
            props: self.props.into_live(lengths)?,
            places: self.places.into_live(lengths)?,
            exits: self.exits.into_live(lengths)?,
            footways: self.footways.into_live(lengths)?,
            ownership: self.ownership.into_live(lengths)?,
            bus_lines: self.bus_lines.into_live(lengths)?,
            lots: Default::default(),
            index: Default::default(),
            history: Default::default(),
        };
        validate_city(&city)?;
        validate_bus_lines(city.bus_lines.iter())?;
        city.index_streets();
        city.index_others();
        Ok(city)
    }
}

wrappers! {
    /// The bands of a road, and the width of its sidewalks.
    CrossSection((Vec<Band>, f32)) = city::CrossSection {
        from_live: |live| Record::from_live(&(live.bands().to_vec(), live.widths().sidewalk_m)),
        into_live: |stored, lengths| {
            let (bands, sidewalk_m) = stored.into_live(lengths)?;
            Ok(city::CrossSection::new(bands, sidewalk_m))
        },
    }
}

records! {
    struct Rect = crate::base::polygon::Rect { min: Flat, max: Flat }
    struct Pose = city::Pose { position: Point, yaw: f32, pitch: f32 }

    struct Terrain = city::Terrain {
        lands: Vec<Land>,
        island_bounds: Rect,
        built_bounds: Rect,
        mainland: Mainland,
        beach: Beach,
        piers: Vec<Pier>,
        harbour: Option<Harbour>,
        relief: Relief,
    }
    struct Relief = city::Relief {
        origin: Flat,
        columns: u32,
        heights_m: Vec<f32>,
        mounds: Vec<Mound>,
    }
    struct Mound = city::Mound { centre: Flat, radius_m: f32, height_m: f32 }
    struct Land = city::Land { coast: Polygon, coast_kinds: Vec<CoastKind> }
    enum CoastKind = city::CoastKind { SeaWall, Quay, Open, Verge }
    struct BankXs = city::BankXs { west: f32, east: f32 }
    struct Mainland = city::Mainland {
        bank_xs: Vec<BankXs>,
        south_y: f32,
        north_y: f32,
        river_width_m: f32,
        plain_width_m: f32,
        hill_scale: f32,
        tree_scale: f32,
        shore_noise: Noise,
        hill_noise: Noise,
        wood_noise: Noise,
        surrounded_plain: Option<Rect>,
        waters: Option<Waters>,
    }

    struct Waters = city::Waters {
        kind: WatersKind,
        core: [Flat; 2],
        core_radius_m: f32,
        amount: f32,
        half_size_m: Flat,
        noise: Noise,
    }

    enum WatersKind = city::WatersKind { River, Coast, Lake, Archipelago }
    struct Beach = city::Beach { sections: Vec<[Point; 2]> }
    struct Pier = city::Pier { kind: PierKind, outline: Polygon, centre_line: Vec<Flat> }
    enum PierKind = city::PierKind { Pleasure, Ferry, Moorings, Breakwater }
    struct Harbour = city::Harbour { start: Flat, length_m: f32, seaward: Flat, apron: Polygon }

    struct CityCentre = city::CityCentre { name: String, position: Flat, median_height_m: f32 }
    struct District = city::District { name: String, character: DistrictCharacter, position: Flat }
    enum DistrictCharacter = city::DistrictCharacter {
        Commercial,
        Financial,
        Parkside,
        OldTown,
        Brownstone,
        Painted,
        Tenements,
        Lofts,
        Docks,
        Suburb,
    }

    struct Streets = city::Streets {
        junctions: Kept<Junction>,
        roads: Kept<Road>,
        names: Vec<String>,
    }
    struct Junction = city::Junction {
        position: Flat,
        grid_cell: Option<Cell>,
        arms: Vec<Arm>,
        corners: Vec<Corner>,
        level_m: f32,
        control: Control,
        banned_turns: Vec<[RoadRef; 2]>,
        circle_radius_m: Option<f32>,
    }
    enum Control = city::Control { None, Signals, GiveWay, Stop, Roundabout }
    struct Arm = city::Arm {
        road: RoadRef,
        end: Count,
        class: RoadClass,
        direction: Flat,
        mouth_m: f32,
        widths: RoadWidths,
        origin: Flat,
        reach_m: f32,
    }
    struct RoadWidths = city::RoadWidths { half_width_m: f32, sidewalk_m: f32 }
    struct Corner = city::Corner {
        kerb: Vec<Flat>,
        walking_line: Vec<Flat>,
        building_line: Vec<Flat>,
    }
    struct Road = city::Road {
        class: RoadClass,
        section: CrossSection,
        speed_limit_mps: f32,
        ends: [JunctionRef; 2],
        course: Line,
        heights: Vec<ProfilePoint>,
        structures: Vec<Structure>,
        name_index: NameRef,
        overhead: OverheadRailway,
        line: Line,
        length_m: f32,
        mouths_m: [f32; 2],
        reaches_m: [f32; 2],
        profile: Vec<ProfilePoint>,
    }
    struct Band = city::Band { usage: BandUse, width_m: f32 }
    enum BandUse = city::BandUse {
        Driving(flow: Flow),
        Bus(flow: Flow),
        Cycle(flow: Flow),
        Parking,
        Gutter,
        Median,
    }
    enum Flow = city::Flow { Along, Against }
    struct ProfilePoint = city::ProfilePoint { along_m: f32, level_m: f32 }
    struct Structure = city::Structure { kind: StructureKind, span: Span }
    enum StructureKind = city::StructureKind { Bridge, Cutting, Tunnel }
    struct Footway = city::Footway { kind: FootwayKind, line: Line, room_m: f32, gates: [bool; 2] }
    enum FootwayKind = city::FootwayKind { Promenade, ParkPath, Path }
    enum RoadClass = city::RoadClass {
        Avenue,
        Street,
        OneWay,
        Boulevard,
        Diagonal,
        Shore,
        Bridge,
        Lane,
        Parkway,
        Busway,
    }
    enum OverheadRailway = city::OverheadRailway { Absent, Track, Station }
    struct Bridge = city::Bridge {
        kind: BridgeKind,
        road: RoadRef,
        shores_m: Span,
        color: [u8; 3],
    }
    struct Span = city::Span { start_m: f32, end_m: f32 }
    enum BridgeKind = city::BridgeKind { Suspension, Arch, Truss }

    struct Network = city::Network {
        side: TrafficSide,
        lanes: Kept<Lane>,
        turns: Kept<Turn>,
        signals: Vec<Option<SignalPlan>>,
        crossings: Kept<Crossing>,
        strips: Kept<Strip>,
        berths: Kept<Berth>,
        road_lanes: Vec<LaneSpan>,
    }
    enum TrafficSide = crate::recipe::TrafficSide { Right, Left }
    struct Lane = city::Lane {
        path: Path,
        length_m: f32,
        speed_limit_mps: f32,
        junction: JunctionRef,
        phase: u8,
        turns: TurnSpan,
        attractiveness: f32,
        neighbours: LanesBeside,
        opposite: Option<LaneRef>,
        is_side_street: bool,
        admits_long_vehicles: bool,
        berth: Option<BerthRef>,
        bus_stop_m: Option<f32>,
        road: RoadRef,
        entry: EntryRule,
        is_bus_lane: bool,
        cycle_lane_m: f32,
    }
    enum EntryRule = city::EntryRule { Signal, Priority, GiveWay, Stop, Roundabout }
    struct Turn = city::Turn {
        from: LaneRef,
        to: LaneRef,
        direction: TurnDirection,
        path: Path,
        length_m: f32,
        speed_limit_mps: f32,
        mask_bit: u64,
        conflicts: TurnMasks,
        yields_to: u64,
        admits_long_vehicles: bool,
        crossings: Option<[StripSweep; 2]>,
        conflicts_ahead: [u64; 4],
        fits_long_vehicles: bool,
        ring: Option<RingRun>,
    }
    struct RingRun = city::RingRun { span: Span, joins_at_m: f32, circumference_m: f32 }
    enum TurnDirection = city::TurnDirection { Straight, Right, Left }
    struct StripSweep = city::StripSweep { strip: StripRef, cell_masks: CellMasks }
    struct CellMasks = city::BySize<u32> { short: u32, long: u32 }
    struct TurnMasks = city::BySize<u64> { short: u64, long: u64 }
    struct LanesBeside = city::BySide<Option<city::LaneId>> {
        right: Option<LaneRef>,
        left: Option<LaneRef>,
    }
    struct Strip = city::Strip { centre: Flat, axis: Flat }
    struct SignalPlan = city::SignalPlan {
        phase_end_ticks: Vec<u32>,
        offset_ticks: u32,
        amber_ticks: u32,
        all_red_ticks: u32,
    }
    struct Crossing = city::Crossing {
        junction: JunctionRef,
        phase: u8,
        kerbs: [[Point; 2]; 2],
        strip: StripRef,
    }
    struct BerthClearance = city::BerthClearance { of_lane_m: f32, of_sidewalk_m: f32 }
    struct Berth = city::Berth {
        kind: BerthKind,
        lane: LaneRef,
        diverge_m: f32,
        merge_m: f32,
        way_in: Path,
        way_out: Path,
        clearance: BerthClearance,
        driveway: Option<StripSweep>,
        admits_long_vehicles: bool,
        home_weight: f32,
        job_weight: f32,
        fits_long_vehicles: bool,
    }
    enum BerthKind = city::BerthKind { Kerb, Bay, Garage, Highway }

    struct WalkNetwork = city::WalkNetwork {
        nodes: Kept<WalkNode>,
        walks: Kept<Walk>,
        doors: Kept<Door>,
    }
    struct WalkNode = city::WalkNode { position: Point, clearance_m: f32, exits: Vec<WalkRef> }
    struct Walk = city::Walk {
        from: NodeRef,
        to: NodeRef,
        crossing: Option<CrossingRef>,
        attractiveness: f32,
        driveway: Option<StripRef>,
        doors: Vec<DoorRef>,
    }
    struct Door = city::Door { walk: WalkRef, way_in: [Point; 4] }
    struct Ownership = city::Ownership {
        roads: Vec<OwnedParts>,
        junctions: Vec<OwnedParts>,
        footways: Vec<OwnedParts>,
        sidewalk_ends: Vec<[[NodeRef; 2]; 2]>,
    }
    struct OwnedParts = city::OwnedParts {
        turns: TurnSpan,
        crossings: CrossingSpan,
        nodes: NodeSpan,
        walks: WalkSpan,
        props: PropSpan,
    }

    struct Block = city::Block {
        interior: Polygon,
        usage: BlockUse,
        roads: Vec<RoadRef>,
        district_index: DistrictRef,
    }
    enum BlockUse = city::BlockUse { Lots, Square, Park, Market }
    struct Park = city::Park {
        name: String,
        bounds: Rect,
        relief_noise: Noise,
        hill_height_m: f32,
        wood_noise: Noise,
        lake_centre: Flat,
        lake_radii: Flat,
        outer_loop: Polygon,
        lake_loop: Polygon,
        approach_paths: Vec<[Flat; 2]>,
        lake_level_m: f32,
    }

    struct Building = city::Building {
        id: Id,
        lot: Polygon,
        family: BuildingFamily,
        height_m: f32,
        tiers: Vec<Tier>,
        roof: Roof,
        roof_rise_m: f32,
        wall_color: [u8; 3],
        street_edge_mask: u32,
        has_shops: bool,
        is_stuccoed: bool,
        faces_park: bool,
        has_bid_rent_height: bool,
        usage: BuildingUse,
        year_built: u16,
        land_value: f32,
        district_index: DistrictRef,
        street_name_index: NameRef,
        house_number: u32,
        name: Option<String>,
        foundation: Foundation,
    }
    struct Foundation = city::Foundation {
        base_level_m: f32,
        foot_level_m: f32,
        sloping_edge_mask: u32,
        door_end: Option<WallEnd>,
    }
    enum WallEnd = city::WallEnd { Left, Right }
    struct Tier = city::Tier { outline: Polygon, top_outline: Option<Polygon>, top_floor: u32 }
    enum BuildingFamily = city::BuildingFamily {
        GlassTower,
        DecoTower,
        MasonryOffice,
        ConcreteOffice,
        Apartments,
        Tenement,
        RowHouse,
        Warehouse,
        Civic,
        Garage,
        House,
    }
    enum Roof = city::Roof {
        Flat,
        Gable,
        Hip,
        Mansard,
        Pyramid,
        Spire,
        Mast,
        Vault,
        Dome,
        Steeples,
        Clock,
        Needle,
        Stacks,
        Tank,
        Lantern,
        Sawtooth,
    }
    enum BuildingUse = city::BuildingUse {
        Homes,
        Offices,
        Hotel,
        Workshops,
        Storage,
        Garage,
        School,
        Museum,
        Church,
        Government,
        Market,
        PowerPlant,
        Waterworks,
        Lighthouse, Broadcasting,
        BuildingSite,
        Derelict,
        Shops,
        Factory,
        WasteWorks,
        Police,
        FireStation,
        Clinic,
        Hospital,
        University,
        Theatre,
        Terminal,
    }
    struct Capacity = crate::sim::residents::Capacity { dwellings: u32, jobs: u32 }

    struct Prop = city::Prop {
        kind: PropKind,
        position: Point,
        facing: Flat,
        scale: f32,
        grade: f32,
        footing: PropFooting,
    }
    enum PropFooting = city::PropFooting { Derived, Ground, Fixed }
    enum PropKind = city::PropKind {
        StreetLamp,
        BannerLamp(character: DistrictCharacter),
        ParkLamp,
        Signal { junction: JunctionRef, phase: u8, side: TrafficSide },
        SignPost(roads: [RoadRef; 2]),
        Tree,
        Conifer,
        Bench,
        Hydrant,
        Bin,
        BusStop,
        Fountain,
        Parasol,
        Trestle,
        Stairs,
        BigWheel,
        Bollard,
        Container,
        Crane,
        Ship,
        Yacht,
        Launch,
        Parked(kind: VehicleKind),
        GarageDoor,
        Highway,
        TrafficSign(kind: SignKind),
        Stall,
        Furniture(kind: FurnitureKind),
        Garden(kind: GardenKind),
        Installation(kind: Installation),
    }
    enum GardenKind = city::GardenKind {
        Laurel,
        Rhododendron,
        Hydrangea,
        Spiraea,
        FlowerBed,
        Swings,
        Slide,
    }
    enum FurnitureKind = city::FurnitureKind {
        ParkingMeter,
        BicycleStand,
        RubbishBags,
        WheelieBins,
        CafeTable,
        Chalkboard,
        PostBox,
        NewspaperBoxes,
        Planter,
        AdvertPanel,
        UtilityCabinet,
        FoodCart,
        SteamVent,
        Kiosk,
    }
    enum SignKind = city::SignKind { GiveWay, Stop, Roundabout(side: TrafficSide), DeadEnd }
    enum VehicleKind = city::VehicleKind {
        Saloon,
        Hatchback,
        Estate,
        Taxi,
        Van,
        Lorry,
        Bus,
        Cyclist,
    }

    struct Place = city::Place {
        name: String,
        kind: PlaceKind,
        note: Option<String>,
        position: Point,
        span_m: f32,
        view: Pose,
        is_aerial: bool,
        view_from_ground: Pose,
    }
    enum PlaceKind = city::PlaceKind {
        Viewpoint,
        Centre,
        District,
        Landmark,
        Building,
        Park,
        Square,
        Bridge,
        Water,
        Beach,
        Pier,
        Station,
        Street,
    }
}
