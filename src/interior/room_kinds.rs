//! What each storey is for, and what the rooms of such a storey are.

use super::Storey;
use crate::city::{Building, BuildingFamily, BuildingUse, City, Roof};

/// A tower with fewer floors has no observation deck, even if it is the tallest.
const MIN_DECK_FLOORS: u32 = 10;
/// The stairs' head on a roof is no higher inside than this.
const MAX_ROOF_STOREY_M: f32 = 3.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoreyUse {
    /// One floor of one household.
    House,
    Flats,
    HotelSuites,
    /// Walled rooms of one kind.
    Rooms(RoomKind),
    /// One space of one kind.
    Open(RoomKind),
    /// The same, and undivided: what stands in it is laid out about its middle.
    Hall(RoomKind),
    /// The head of the stairs, and any machinery.
    Roof,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomKind {
    Stairs,
    Lift,
    /// A shaft, or a corner that no door fits into.
    Void,
    Corridor,
    Hallway,
    Lobby,
    /// With the number of its shop.
    Shop(usize),
    Store,
    LivingRoom,
    Kitchen,
    Bedroom,
    Bathroom,
    Study,
    Office,
    MeetingRoom,
    Classroom,
    Ward,
    SalesFloor,
    Workshop,
    Warehouse,
    ParkingDeck,
    PlantRoom,
    Empty,
    Nave,
    Gallery,
    MarketHall,
    GreatHall,
    CouncilChamber,
    Auditorium,
    ObservationDeck,
}

impl RoomKind {
    /// The name that users are shown. A shop is shown by its own.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stairs => "Stairs",
            Self::Lift => "Lift",
            Self::Void | Self::Empty => "Empty room",
            Self::Corridor => "Corridor",
            Self::Hallway => "Hall",
            Self::Lobby => "Lobby",
            Self::Shop(_) | Self::SalesFloor => "Shop",
            Self::Store => "Store",
            Self::LivingRoom => "Living room",
            Self::Kitchen => "Kitchen",
            Self::Bedroom => "Bedroom",
            Self::Bathroom => "Bathroom",
            Self::Study => "Study",
            Self::Office => "Office",
            Self::MeetingRoom => "Meeting room",
            Self::Classroom => "Classroom",
            Self::Ward => "Ward",
            Self::Workshop => "Workshop",
            Self::Warehouse => "Warehouse",
            Self::ParkingDeck => "Parking deck",
            Self::PlantRoom => "Plant room",
            Self::Nave => "Nave",
            Self::Gallery => "Gallery",
            Self::MarketHall => "Market hall",
            Self::GreatHall => "Great hall",
            Self::CouncilChamber => "Council chamber",
            Self::Auditorium => "Auditorium",
            Self::ObservationDeck => "Observation deck",
        }
    }

    pub fn is_domestic(self) -> bool {
        use RoomKind::*;
        matches!(
            self,
            Hallway | LivingRoom | Kitchen | Bedroom | Bathroom | Study
        )
    }

    /// Whether anybody may pass through it, on the way to a suite.
    pub(super) fn is_common(self) -> bool {
        matches!(
            self,
            Self::Stairs | Self::Lift | Self::Corridor | Self::Lobby
        )
    }
}

impl StoreyUse {
    /// The kinds of a dwelling's rooms with windows, from the largest, and of those without. Each
    /// list ends with the kind of all further rooms.
    pub(super) fn dwelling_rooms(self, is_lowest: bool, is_only: bool) -> [&'static [RoomKind]; 2] {
        use RoomKind::*;
        match self {
            Self::HotelSuites => [&[Bedroom, LivingRoom, Study], &[Bathroom, Hallway]],
            Self::House if is_lowest && !is_only => [
                &[LivingRoom, Kitchen, Study, Bathroom, Hallway],
                &[Bathroom, Store],
            ],
            Self::House if !is_only => [
                &[Bedroom, Bedroom, Bathroom, Study, Bedroom],
                &[Bathroom, Store],
            ],
            _ => [
                &[LivingRoom, Bedroom, Kitchen, Bathroom, Bedroom],
                &[Kitchen, Bathroom, Study, Hallway],
            ],
        }
    }
}

/// Whether no other building's walls are higher.
fn is_tallest(city: &City, building: &Building) -> bool {
    let rank = |building: &Building| (building.height_m, building.id.0);
    building.floor_count() >= MIN_DECK_FLOORS
        && city
            .buildings
            .iter()
            .all(|other| rank(other) <= rank(building))
}

fn use_of_floor(building: &Building, floor: u32) -> StoreyUse {
    use BuildingUse::*;
    use StoreyUse::{Hall, Open, Rooms};
    let is_city_hall = building.roof == Roof::Dome;
    let is_open_plan = matches!(
        building.family,
        BuildingFamily::GlassTower | BuildingFamily::ConcreteOffice | BuildingFamily::Warehouse
    );
    match building.usage {
        Homes if building.dwelling_count() == 1 => StoreyUse::House,
        Lighthouse => StoreyUse::House,
        Homes => StoreyUse::Flats,
        Hotel => StoreyUse::HotelSuites,
        Offices if is_open_plan => Open(RoomKind::Office),
        Government if is_city_hall && floor == 0 => Hall(RoomKind::GreatHall),
        Government if is_city_hall && floor == 1 => Hall(RoomKind::CouncilChamber),
        Offices | Government | Police => Rooms(RoomKind::Office),
        Broadcasting => Open(RoomKind::Office),
        Workshops | Factory | WasteWorks | FireStation => Open(RoomKind::Workshop),
        PowerPlant | Waterworks => Open(RoomKind::PlantRoom),
        Storage => Open(RoomKind::Warehouse),
        Garage => Open(RoomKind::ParkingDeck),
        School | University => Rooms(RoomKind::Classroom),
        Clinic | Hospital => Rooms(RoomKind::Ward),
        Shops => Open(RoomKind::SalesFloor),
        Museum => Hall(RoomKind::Gallery),
        Church => Hall(RoomKind::Nave),
        Market => Hall(RoomKind::MarketHall),
        Theatre => Hall(RoomKind::Auditorium),
        Terminal => Hall(RoomKind::GreatHall),
        Derelict | BuildingSite => Open(RoomKind::Empty),
    }
}

/// A building's storeys from the ground up. With no stairs it has only one.
pub(super) fn storeys_of(city: &City, building: &Building, has_stairs: bool) -> Vec<Storey> {
    let floor_count = if has_stairs {
        building.floor_count()
    } else {
        1
    };
    let storey = |floor: u32| Storey {
        number: floor as usize,
        usage: use_of_floor(building, floor),
        level_m: building.floor_level_m(floor as f32),
        height_m: building.floor_height_m(),
    };
    let mut storeys: Vec<Storey> = (0..floor_count).map(storey).collect();
    if building.usage == BuildingUse::Church {
        storeys[0].height_m = building.height_m;
    }
    if has_stairs && is_tallest(city, building) {
        storeys[floor_count as usize - 1].usage = StoreyUse::Open(RoomKind::ObservationDeck);
    }
    if has_stairs && building.has_roof_deck() {
        storeys.push(Storey {
            usage: StoreyUse::Roof,
            height_m: building.roof_rise_m.min(MAX_ROOF_STOREY_M),
            ..storey(floor_count)
        });
    }
    storeys
}
