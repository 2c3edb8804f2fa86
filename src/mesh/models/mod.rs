//! Small meshes that are drawn as instances. Each stands on its origin and faces along x.

mod amenities;
mod animals;
mod bicycle;
mod boats;
mod body_styles;
mod cars;
mod clutter;
mod cockpits;
mod decals;
mod ferry;
mod fleets;
mod foliage;
mod furniture;
mod garden;
mod harbour;
mod heavy;
mod helicopter;
mod impostor;
mod installations;
mod kiosk;
mod lod;
mod manner;
mod portals;
mod pram;
mod signs;
mod temporary;
mod trees;
mod undergrowth;
mod vehicle_parts;
mod wheels;

pub use animals::Bird;
pub use body_styles::BodyStyle;
pub use cockpits::{
    REAR_VIEW_ASPECT, STEERING_HUB, STEERING_RAKE_RAD, car_dial_centres, helicopter_dial_centres,
    needle_rotation,
};
pub use foliage::leaf_mask;
pub use heavy::{HEAVY_WHEEL_RADIUS_M, NUMERAL_PITCH_M, bus_drivers_place};
pub use impostor::foliage_texels;
pub use lod::{MODEL_LOD_COUNT, ModelLod};
pub use manner::Manner;
pub use trees::TREE_SHAPES;
pub use undergrowth::Undergrowth;

use super::patches::{Material, Patch};
use crate::city::{FurnitureKind, GardenKind, Installation, SignKind};
use crate::recipe::TrafficSide;

/// Declares [`Model`] and [`Model::all`] from one list. A variant with a field is followed by the
/// field's values.
macro_rules! models {
    (@each $name:ident) => { vec![Model::$name] };
    (@each $name:ident $values:expr) => { $values.into_iter().map(Model::$name).collect::<Vec<Model>>() };
    ($($(#[$doc:meta])* $name:ident $(($field:ty) in $values:expr)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Model { $($(#[$doc])* $name $(($field))?,)* }

        impl Model {
            pub fn all() -> impl Iterator<Item = Self> {
                [$(models!(@each $name $($values)?),)*].into_iter().flatten()
            }
        }
    };
}

models! {
    Vehicle(BodyStyle) in BodyStyle::ALL,
    Helicopter,
    CarCockpit(TrafficSide) in [TrafficSide::Right, TrafficSide::Left],
    SteeringWheel,
    /// In the wheel's frame.
    DriversHands,
    /// The needle of a dial in a car, and in the helicopter.
    CarNeedle,
    HelicopterNeedle,
    HelicopterCockpit,
    /// The light of a lighthouse.
    Beam,
    Person,
    Jogger,
    Posed(Manner) in Manner::ALL,
    Rider,
    Dog,
    Pram,
    WheeledBicycle,
    Bird(Bird) in Bird::ALL,
    Undergrowth(Undergrowth) in Undergrowth::ALL,
    Carriage,
    /// A bus and a carriage that are near enough to be looked into, and the leaves of their doors.
    OpenBus(TrafficSide) in [TrafficSide::Right, TrafficSide::Left],
    OpenCarriage,
    BusDoor,
    CarriageDoor,
    /// A digit of the number that a bus shows.
    Numeral(u8) in 0..10,
    GarageDoor,
    /// The road that leaves the map, with the mouth of its tunnel.
    Highway,
    Wake,
    /// One of [`TREE_SHAPES`].
    Tree(u32) in 0..TREE_SHAPES,
        Conifer,
    Garden(GardenKind) in GardenKind::ALL,
    StreetLamp,
    BannerLamp,
    ParkLamp,
    Signal,
    /// A signal for traffic that keeps left.
    LeftSignal,
    TrafficSign(SignKind) in SignKind::ALL,
    SignPost,
    Bench,
    Hydrant,
    Bin,
    Furniture(FurnitureKind) in FurnitureKind::ALL,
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
    Ferry,
    Yacht,
    Launch,
    Barrier,
    Stall,
    Installation(Installation) in Installation::ALL,
    /// The flames and the smoke of a burning building.
    Fire,
    /// The arc of water from a fire engine.
    HoseJet,
}

impl Model {
    pub fn is_on_foot(self) -> bool {
        matches!(self, Self::Person | Self::Jogger | Self::Posed(_))
    }

    pub fn can_move(self) -> bool {
        use Model::*;
        let is_cockpit = matches!(
            self,
            CarCockpit(_)
                | SteeringWheel
                | DriversHands
                | CarNeedle
                | HelicopterNeedle
                | HelicopterCockpit
        );
        let is_craft = matches!(
            self,
            Vehicle(_)
                | Helicopter
                | Installation(crate::city::Installation::Airliner)
                | Fire
                | HoseJet
                | Carriage
                | OpenBus(_)
                | OpenCarriage
                | BusDoor
                | CarriageDoor
                | Numeral(_)
                | Ferry
                | Yacht
                | Launch
                | Wake
        );
        let is_small = matches!(self, Rider | Dog | Pram | WheeledBicycle | Bird(_));
        self.is_on_foot() || is_cockpit || is_craft || is_small
    }

    pub fn is_signal(self) -> bool {
        matches!(self, Self::Signal | Self::LeftSignal)
    }

    /// Whether it has lights that go out in a power cut.
    pub fn draws_power(self) -> bool {
        matches!(
            self,
            Self::StreetLamp
                | Self::BannerLamp
                | Self::ParkLamp
                | Self::BusStop
                | Self::Fountain
                | Self::BigWheel
                | Self::Furniture(FurnitureKind::AdvertPanel | FurnitureKind::Kiosk)
        )
    }

    /// Returns the radius of a sphere that holds it, about the point half that far above its
    /// origin.
    pub fn radius_m(self) -> f32 {
        match self {
            Self::Vehicle(style) if style.kind().is_long() => 6.4,
            Self::Vehicle(_)
            | Self::CarCockpit(_)
            | Self::SteeringWheel
            | Self::DriversHands
            | Self::CarNeedle
            | Self::HelicopterNeedle
            | Self::HelicopterCockpit => 3.2,
            Self::Carriage | Self::OpenCarriage => 9.0,
            Self::OpenBus(_) | Self::Numeral(_) => 6.4,
            Self::BusDoor | Self::CarriageDoor => 1.6,
            Self::GarageDoor => 6.5,
            Self::Highway => 310.0,
            Self::Wake => 40.0,
            Self::Tree(_) => 7.6,
            Self::Helicopter
            | Self::Conifer
            | Self::StreetLamp
            | Self::BannerLamp
            | Self::Signal
            | Self::LeftSignal => 7.0,
            Self::Beam => 400.0,
            Self::Installation(kind) => installations::bounding_radius_m(kind),
            Self::Fire => 30.0,
            Self::HoseJet => 45.0,
            Self::Ship => 66.0,
            Self::Crane => 46.0,
            Self::BigWheel => 28.0,
            Self::Ferry => 21.0,
            Self::Stairs | Self::Trestle | Self::Yacht => 10.0,
            Self::Container | Self::Launch => 7.5,
            Self::Garden(GardenKind::Swings | GardenKind::Slide) => 4.2,
            Self::Garden(_) => 2.2,
            Self::Fountain | Self::BusStop => 4.0,
            Self::ParkLamp
            | Self::SignPost
            | Self::TrafficSign(_)
            | Self::Parasol
            | Self::Barrier
            | Self::Stall => 3.2,
            Self::Person | Self::Jogger | Self::Posed(_) | Self::Rider | Self::Bench => 1.4,
            Self::Furniture(FurnitureKind::SteamVent) => 5.0,
            Self::Furniture(FurnitureKind::Kiosk) => 2.2,
            Self::Furniture(_)
            | Self::Dog
            | Self::Pram
            | Self::WheeledBicycle
            | Self::Undergrowth(_) => 2.0,
            Self::Hydrant | Self::Bin | Self::Bollard => 0.8,
            Self::Bird(_) => 1.4,
        }
    }

    /// Builds the model as the renderer draws it, which may be in a way that no export could hold.
    pub fn build_drawn_patch(self, lod: ModelLod) -> Patch {
        let (Self::Tree(shape), ModelLod::Far) = (self, lod) else {
            return self.build_patch(lod);
        };
        let mut patch = Patch::default();
        impostor::add_impostor(&mut patch[Material::Leaves], shape);
        patch
    }

    /// Builds the model at one of its levels of detail. A person gets only a shadow here, because
    /// their mesh is baked from a rigged figure.
    pub fn build_patch(self, lod: ModelLod) -> Patch {
        let mut patch = Patch::default();
        let solid = &mut patch[Material::Solid];
        match self {
            Self::Vehicle(BodyStyle::Bus) => heavy::add_bus(solid, TrafficSide::Right, lod),
            Self::Vehicle(BodyStyle::LeftBus) => heavy::add_bus(solid, TrafficSide::Left, lod),
            Self::Vehicle(BodyStyle::Cyclist) | Self::WheeledBicycle => {
                bicycle::add_bicycle(solid, lod)
            }
            Self::Dog => animals::add_dog(solid, lod),
            Self::Pram => pram::add_pram(solid, lod),
            Self::Bird(bird) => animals::add_bird(solid, bird, lod),
            Self::Undergrowth(kind) => undergrowth::add_undergrowth(solid, kind, lod),
            Self::Vehicle(style) if style.kind().is_long() => heavy::add_lorry(solid, style, lod),
            Self::Vehicle(style) => cars::add_car(solid, style, lod),
            Self::Carriage => heavy::add_carriage(solid, lod),
            Self::OpenBus(side) => heavy::add_open_bus(solid, side),
            Self::OpenCarriage => heavy::add_open_carriage(solid),
            Self::BusDoor => heavy::add_bus_door_leaf(solid),
            Self::CarriageDoor => heavy::add_carriage_door_leaf(solid),
            Self::Numeral(digit) => heavy::add_numeral(solid, digit),
            Self::Helicopter => helicopter::add_helicopter(solid),
            Self::CarCockpit(side) => cockpits::add_car_cockpit(solid, side),
            Self::SteeringWheel => cockpits::add_steering_wheel(solid),
            Self::DriversHands => cockpits::add_drivers_hands(solid),
            Self::CarNeedle | Self::HelicopterNeedle => cockpits::add_needle(solid),
            Self::HelicopterCockpit => cockpits::add_helicopter_cockpit(solid),
            Self::Person
            | Self::Jogger
            | Self::Posed(_)
            | Self::Rider
            | Self::Fire
            | Self::HoseJet => {}
            Self::Installation(kind) => installations::add_installation(solid, kind, lod),
            Self::GarageDoor => portals::add_garage_door(solid),
            Self::Highway => portals::add_highway(solid),
            Self::Tree(shape) => trees::add_broadleaf_tree(&mut patch, shape, lod),
            Self::Conifer => trees::add_conifer(&mut patch, lod),
            Self::Garden(kind) => garden::add_garden_piece(&mut patch, kind, lod),
            Self::StreetLamp => furniture::add_street_lamp(solid, lod),
            Self::BannerLamp => furniture::add_banner_lamp(solid, lod),
            Self::ParkLamp => furniture::add_park_lamp(solid, lod),
            Self::Signal => furniture::add_traffic_signal(solid, TrafficSide::Right, lod),
            Self::LeftSignal => furniture::add_traffic_signal(solid, TrafficSide::Left, lod),
            Self::TrafficSign(kind) => signs::add_traffic_sign(solid, kind, lod),
            Self::SignPost => furniture::add_sign_post(solid, lod),
            Self::Bench => furniture::add_bench(solid, lod),
            Self::Hydrant => furniture::add_hydrant(solid, lod),
            Self::Bin => furniture::add_bin(solid, lod),
            Self::Furniture(kind) => clutter::add_furniture(&mut patch, kind, lod),
            Self::BusStop => amenities::add_bus_stop(solid),
            Self::Fountain => amenities::add_fountain(solid, lod),
            Self::Parasol => amenities::add_parasol(solid),
            Self::Trestle => amenities::add_trestle(solid),
            Self::Stairs => amenities::add_station_stairs(solid, lod),
            Self::BigWheel => amenities::add_big_wheel(solid),
            Self::Bollard => harbour::add_bollard(solid, lod),
            Self::Container => harbour::add_container(solid, lod),
            Self::Crane => harbour::add_crane(solid),
            Self::Beam => harbour::add_lighthouse_beam(&mut patch[Material::Decal]),
            Self::Ship => boats::add_container_ship(solid),
            Self::Ferry => ferry::add_ferry(solid, lod),
            Self::Yacht => boats::add_yacht(solid),
            Self::Launch => boats::add_launch(solid),
            Self::Wake => boats::add_wake(solid),
            Self::Barrier => temporary::add_road_barrier(solid),
            Self::Stall => temporary::add_market_stall(solid, lod),
        }
        decals::add_decals(&mut patch[Material::Decal], self, lod);
        patch
    }
}
