//! What kind of thing a surface belongs to, in the terms of the Cityscapes data set.

use super::figure::UMBRELLA;
use super::models::Model;
use super::paint::Finish;
use super::patches::Material;
use crate::base::id::{Thing, ThingId};
use crate::city::{FurnitureKind, VehicleKind};
use serde::Serialize;

/// Declares [`Class`] and the table of its colours in a segmentation image.
macro_rules! classes {
    ($($(#[$doc:meta])* $class:ident = $color:expr,)*) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Class { #[default] $($(#[$doc])* $class,)* }

        const CLASSES: &[(Class, [u8; 3])] = &[$((Class::$class, $color),)*];
    };
}

classes! {
    Sky = [70, 130, 180],
    /// Street furniture and cranes.
    Static = [0, 0, 0],
    /// Boats, containers, umbrellas and the like, which might be gone tomorrow.
    Dynamic = [111, 74, 0],
    /// Water.
    Ground = [81, 0, 81],
    Road = [128, 64, 128],
    Sidewalk = [244, 35, 232],
    Building = [70, 70, 70],
    Wall = [102, 102, 156],
    Bridge = [150, 100, 100],
    Tunnel = [150, 120, 90],
    Pole = [153, 153, 153],
    TrafficLight = [250, 170, 30],
    TrafficSign = [220, 220, 0],
    Vegetation = [107, 142, 35],
    Terrain = [152, 251, 152],
    Person = [220, 20, 60],
    Rider = [255, 0, 0],
    Car = [0, 0, 142],
    Truck = [0, 0, 70],
    Bus = [0, 60, 100],
    Train = [0, 80, 100],
    Bicycle = [119, 11, 32],
}

impl Class {
    /// Returns the class whose discriminant is `number`.
    pub fn from_number(number: usize) -> Self {
        let (class, _) = CLASSES[number];
        class
    }

    /// Returns its sRGB colour in a segmentation image.
    pub fn color(self) -> [u8; 3] {
        let (_, color) = CLASSES[self as usize];
        color
    }

    /// Returns the id for a surface that is of this class but is no particular thing.
    pub fn anonymous_id(self) -> ThingId {
        ThingId::unnamed(self as u32)
    }

    /// Returns the class that surfaces of a material have, unless [`Class::refined`] changes it.
    pub fn of_material(material: Material) -> Self {
        match material {
            Material::Road => Self::Road,
            Material::Ground => Self::Terrain,
            Material::Water => Self::Ground,
            _ => Self::Building,
        }
    }

    /// Returns the class that surfaces of a model have, unless [`Class::refined`] changes it.
    pub fn of_model(model: Model) -> Self {
        use Model::*;
        match model {
            Vehicle(style) => match style.kind() {
                VehicleKind::Lorry => Self::Truck,
                VehicleKind::Bus => Self::Bus,
                VehicleKind::Cyclist => Self::Bicycle,
                _ => Self::Car,
            },
            CarCockpit(_) | SteeringWheel | DriversHands | CarNeedle => Self::Car,
            Person | Jogger | Posed(_) => Self::Person,
            Rider => Self::Rider,
            Carriage | OpenCarriage | CarriageDoor => Self::Train,
            OpenBus(_) | BusDoor | Numeral(_) => Self::Bus,
            GarageDoor => Self::Building,
            Installation(crate::city::Installation::Airliner) | Fire | HoseJet => Self::Dynamic,
            Installation(_) => Self::Static,
            Highway => Self::Tunnel,
            Wake => Self::Ground,
            Tree(_) | Conifer => Self::Vegetation,
            Garden(kind) if kind.is_plant() => Self::Vegetation,
            Garden(_) => Self::Static,
            StreetLamp | BannerLamp | ParkLamp | SignPost | Bollard => Self::Pole,
            Signal | LeftSignal => Self::TrafficLight,
            TrafficSign(_) => Self::TrafficSign,
            Trestle | Stairs => Self::Bridge,
            Furniture(FurnitureKind::BicycleStand) | WheeledBicycle => Self::Bicycle,
            Dog | Pram | Bird(_) => Self::Dynamic,
            Undergrowth(_) => Self::Terrain,
            Furniture(
                FurnitureKind::RubbishBags
                | FurnitureKind::WheelieBins
                | FurnitureKind::CafeTable
                | FurnitureKind::Chalkboard
                | FurnitureKind::FoodCart,
            ) => Self::Dynamic,
            Furniture(_) | Bench | Hydrant | Bin | BusStop | Fountain | BigWheel | Crane | Beam => {
                Self::Static
            }
            Helicopter | HelicopterCockpit | HelicopterNeedle | Parasol | Container | Ship
            | Ferry | Yacht | Launch | Barrier | Stall => Self::Dynamic,
        }
    }

    /// Narrows the class of a whole material or model to that of one surface, given the surface's
    /// paint style and id. For a person, `style` is the bit of the accessory that the surface
    /// belongs to.
    pub fn refined(self, style: u8, thing: ThingId) -> Self {
        let is_paved = (Finish::Paving as u8..=Finish::Planks as u8).contains(&style);
        let is_plant = style == Finish::Shrub as u8 || style == Finish::Petals as u8;
        // Kerbs and yards go with their block.
        let is_kerb_or_yard =
            thing == Self::Sidewalk.anonymous_id() && style == Finish::Gravel as u8;
        match (self, thing.decode()) {
            (Self::Building, Thing::Unnamed(number)) => Self::from_number(number),
            (Self::Static, _) if is_plant => Self::Vegetation,
            (Self::Vegetation, _) if style == Finish::Masonry as u8 => Self::Static,
            (Self::Terrain, _) if is_paved || is_kerb_or_yard => Self::Sidewalk,
            (Self::TrafficLight | Self::TrafficSign, _) if style == Finish::Metal as u8 => {
                Self::Pole
            }
            (Self::Bicycle, _) if style == Finish::Rough as u8 => Self::Static,
            (Self::Person, _) if style == UMBRELLA => Self::Dynamic,
            _ => self,
        }
    }
}
