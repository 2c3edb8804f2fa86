//! Where civic life takes place: the city hall, the newspaper's office and a pub in each ward.

use crate::city::{Building, BuildingUse, City};
use glam::Vec2;

/// The last words of the names of shops in which people sit and talk, from the likeliest.
const PUB_TRADES: [&str; 8] = [
    "Tavern", "Inn", "Bar", "Bistro", "Grill", "Diner", "Cafe", "Coffee",
];
/// A ward's pub is the likeliest in this many buildings with shops, from its heart outwards.
const BUILDINGS_TRIED: usize = 30;
/// The newspaper is at least this far from the city hall, so that news has a way to go.
const MIN_HALL_TO_PRESS_M: f32 = 200.0;

/// Buildings are named by their indices. A town that is too small has none of these.
#[derive(Default)]
pub struct Venues {
    pub hall: Option<usize>,
    pub newspaper: Option<usize>,
    /// By ward.
    pub pubs: Vec<Option<PublicHouse>>,
}

pub struct PublicHouse {
    pub building: usize,
    pub name: String,
}

/// The finished buildings that have a door, with their indices, from the nearest to a point.
pub(super) fn open_buildings_near(city: &City, point: Vec2) -> Vec<(usize, &Building)> {
    let is_open = |&(index, building): &(usize, &Building)| {
        city.walks.doors.is_live(index)
            && !matches!(
                building.usage,
                BuildingUse::BuildingSite | BuildingUse::Derelict
            )
    };
    let mut buildings = Vec::from_iter(city.buildings.indexed().filter(is_open));
    buildings.sort_by_cached_key(|&(index, _)| {
        city.walks.doors[index].way_in[0].truncate().distance(point) as u32
    });
    buildings
}

/// The building that would be a storm refuge for a point: the nearest that is public.
pub fn refuge_near(city: &City, point: Vec2) -> Option<usize> {
    use BuildingUse::{
        Church, Government, Hospital, Hotel, Market, Museum, School, Theatre, University,
    };
    let is_public = |usage| {
        matches!(
            usage,
            School
                | Church
                | Government
                | Museum
                | Market
                | Hotel
                | Theatre
                | Hospital
                | University
        )
    };
    let public = city
        .buildings
        .indexed()
        .filter(|&(index, building)| is_public(building.usage) && city.walks.doors.is_live(index));
    let (index, _) =
        public.min_by_key(|(_, building)| building.lot.centroid().distance(point) as u32)?;
    Some(index)
}

impl Venues {
    /// `central` are the open buildings, from the centre outwards. With no city hall, the council
    /// meets in the first workplace.
    pub(super) fn new(city: &City, central: &[(usize, &Building)]) -> Self {
        let first = |is_fit: &dyn Fn(&Building) -> bool| {
            central
                .iter()
                .find(|(_, building)| is_fit(building))
                .copied()
        };
        let hall = first(&|building| building.name.as_deref() == Some("City Hall"))
            .or_else(|| first(&|building| building.usage == BuildingUse::Government))
            .or_else(|| {
                first(&|building| {
                    matches!(building.usage, BuildingUse::Offices | BuildingUse::Shops)
                })
            });
        let Some((hall_index, hall)) = hall else {
            return Self::default();
        };
        let is_apart = |building: &Building| {
            building.lot.centroid().distance(hall.lot.centroid()) > MIN_HALL_TO_PRESS_M
        };
        let newspaper =
            first(&|building| building.usage == BuildingUse::Offices && is_apart(building))
                .or_else(|| first(&|building| building.has_shops && is_apart(building)));
        Self {
            hall: Some(hall_index),
            newspaper: Some(newspaper.map_or(hall_index, |(index, _)| index)),
            pubs: (0..city.districts.len())
                .map(|ward| find_pub(city, central, ward))
                .collect(),
        }
    }

    /// The pub in the building with an index.
    pub fn pub_in(&self, building: usize) -> Option<&PublicHouse> {
        self.pubs
            .iter()
            .flatten()
            .find(|public_house| public_house.building == building)
    }
}

fn find_pub(city: &City, buildings: &[(usize, &Building)], ward: usize) -> Option<PublicHouse> {
    let in_ward = buildings
        .iter()
        .filter(|(_, building)| building.has_shops && usize::from(building.district_index) == ward);
    let mut candidates = Vec::from_iter(in_ward);
    candidates.sort_by_cached_key(|(_, building)| {
        building
            .lot
            .centroid()
            .distance(city.districts[ward].position) as u32
    });
    let shops = candidates
        .into_iter()
        .take(BUILDINGS_TRIED)
        .flat_map(|&(index, building)| {
            let names = city.dossier(building).shops.into_iter();
            names.map(move |name| PublicHouse {
                building: index,
                name,
            })
        });
    shops.min_by_key(|shop| {
        PUB_TRADES
            .iter()
            .position(|trade| shop.name.ends_with(trade))
            .unwrap_or(PUB_TRADES.len())
    })
}
