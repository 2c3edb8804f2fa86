//! The layout of version 1 of `plan`. Most of it is only read past, so an index or a variant that
//! holds nothing is a plain `u32`, which is stored alike.

use serde::{Deserialize, Serialize};

use crate::world::save::plan::{
    Beach, BerthClearance, Bridge, CityCentre, District, Harbour, Pier, Place, Rect, SignalPlan,
    Strip, StripSweep, Tier,
};
use crate::world::save::records::{Flat, Noise, Point, Polygon};

#[derive(Serialize, Deserialize)]
pub struct Plan {
    terrain: Terrain,
    centres: Vec<CityCentre>,
    districts: Vec<District>,
    pub streets: Streets,
    bridges: Vec<Bridge>,
    pub network: Network,
    pub walks: WalkNetwork,
    blocks: Vec<Block>,
    parks: Vec<Park>,
    pub buildings: Vec<Building>,
    props: Vec<Prop>,
    places: Vec<Place>,
}

#[derive(Serialize, Deserialize)]
struct Terrain {
    lands: Vec<Land>,
    bounds: [Rect; 2],
    mainland: Mainland,
    beach: Beach,
    piers: Vec<Pier>,
    harbour: Harbour,
}

#[derive(Serialize, Deserialize)]
struct Land {
    coast: Polygon,
    coast_kinds: Vec<u32>,
    shore_kerb: Polygon,
    shore_sidewalk: Polygon,
    paths: Vec<[Flat; 2]>,
}

#[derive(Serialize, Deserialize)]
struct Mainland {
    bank_xs: Vec<[f32; 2]>,
    measures: [f32; 6],
    noises: [Noise; 3],
}

#[derive(Serialize, Deserialize)]
pub struct Streets {
    pub junctions: Vec<Junction>,
    pub roads: Vec<Road>,
    names: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Junction {
    position: Flat,
    grid_cell: Option<[i32; 2]>,
    arms: Vec<Arm>,
    corners: Vec<(Flat, Vec<Flat>)>,
}

#[derive(Serialize, Deserialize)]
struct Arm {
    road: u32,
    end: u32,
    class: u32,
    direction: Flat,
    mouth_m: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Road {
    class: u32,
    ends: [u32; 2],
    start: Flat,
    direction: Flat,
    length_m: f32,
    mouths_m: [f32; 2],
    name_index: u32,
    overhead: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Network {
    pub lanes: Vec<Lane>,
    pub turns: Vec<Turn>,
    signals: Vec<Option<SignalPlan>>,
    crossings: Vec<Crossing>,
    strips: Vec<Strip>,
    pub berths: Vec<Berth>,
    road_lanes: Vec<[u32; 2]>,
}

#[derive(Serialize, Deserialize)]
pub struct Lane {
    path: Vec<Point>,
    length_m: f32,
    speed_limit_mps: f32,
    junction: u32,
    phase: u8,
    turns: [u32; 2],
    attractiveness: f32,
    neighbours: [Option<u32>; 2],
    opposite: Option<u32>,
    is_side_street: bool,
    admits_long_vehicles: bool,
    berth: Option<u32>,
    bus_stop_m: Option<f32>,
}

#[derive(Serialize, Deserialize)]
pub struct Turn {
    from: u32,
    pub to: u32,
    direction: u32,
    path: Vec<Point>,
    length_m: f32,
    speed_limit_mps: f32,
    masks: [u64; 4],
    admits_long_vehicles: bool,
    crossings: Option<[StripSweep; 2]>,
}

#[derive(Serialize, Deserialize)]
struct Crossing {
    junction: u32,
    phase: u8,
    kerbs: [[Point; 2]; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Berth {
    kind: u32,
    pub lane: u32,
    diverge_m: f32,
    merge_m: f32,
    ways: [Vec<Point>; 2],
    clearance: BerthClearance,
    driveway: Option<StripSweep>,
    admits_long_vehicles: bool,
    weights: [f32; 2],
}

#[derive(Serialize, Deserialize)]
pub struct WalkNetwork {
    pub nodes: Vec<WalkNode>,
    pub walks: Vec<Walk>,
    pub doors: Vec<Door>,
}

#[derive(Serialize, Deserialize)]
pub struct WalkNode {
    pub position: [f32; 3],
    clearance_m: f32,
    exits: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Walk {
    pub from: u32,
    pub to: u32,
    pub crossing: Option<u32>,
    attractiveness: f32,
    driveway: Option<u32>,
    doors: [u32; 2],
}

#[derive(Serialize, Deserialize)]
pub struct Door {
    walk: u32,
    way_in: [Point; 4],
    pub building: u32,
}

#[derive(Serialize, Deserialize)]
struct Block {
    kerb: Polygon,
    interior: Polygon,
    usage: u32,
    roads: Vec<u32>,
    district_index: u16,
}

#[derive(Serialize, Deserialize)]
struct Park {
    name: String,
    bounds: Rect,
    relief_noise: Noise,
    hill_height_m: f32,
    wood_noise: Noise,
    lake: [Flat; 2],
    loops: [Polygon; 2],
    approach_paths: Vec<[Flat; 2]>,
}

#[derive(Serialize, Deserialize)]
pub struct Building {
    id: u32,
    lot: Polygon,
    family: u32,
    height_m: f32,
    tiers: Vec<Tier>,
    roof: u32,
    roof_rise_m: f32,
    wall_color: [u8; 3],
    street_edge_mask: u32,
    flags: [bool; 4],
    usage: u32,
    year_built: u16,
    land_value: f32,
    district_index: u16,
    street_name_index: u32,
    house_number: u32,
    name: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Prop {
    kind: PropKind,
    position: Point,
    facing: Flat,
    scale: f32,
}

#[derive(Serialize, Deserialize)]
enum PropKind {
    StreetLamp,
    BannerLamp(u32),
    ParkLamp,
    Signal { junction: u32, phase: u8 },
    SignPost([u32; 2]),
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
    Parked(u32),
    GarageDoor,
    Highway,
}
