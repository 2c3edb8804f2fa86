//! What there is to know about a building. Its signs are lettered from this, so they agree with it.

use super::names::{PROPER_NAMES, brand, proper_name, surname};
use super::{Building, Character, City, Use};
use crate::base::random::Rng;
use serde::Serialize;

/// The price of a square metre at a centre, in dollars.
const CENTRE_PRICE: f32 = 25_000.0;
/// Homes lower than this are known by their address alone.
const NAMED_FROM_FLOORS: u32 = 7;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dossier {
    /// Its address, if it has no other name.
    pub name: String,
    pub address: String,
    pub district: String,
    pub year: u16,
    #[serde(rename = "use")]
    pub usage: Use,
    pub floors: u32,
    pub height_m: f32,
    pub land_value_per_m2: u32,
    pub occupant: String,
    /// One for each of [`Building::shopfronts`].
    pub shops: Vec<String>,
}

impl Building {
    /// Of a square metre of its lot.
    pub fn land_price(&self) -> u32 {
        ((CENTRE_PRICE * self.land_value).round() as u32).max(1)
    }
}

impl City {
    pub(crate) fn address(&self, building: &Building) -> String {
        format!(
            "{} {}",
            building.number, self.streets.names[building.street as usize]
        )
    }

    fn occupants(&self, building: &Building) -> Rng {
        self.recipe
            .root_seed()
            .stream("occupants")
            .rng(building.id.0.into())
    }

    /// The surname of the one household that lives in a house.
    pub(crate) fn family(&self, building: &Building) -> Option<&'static str> {
        tenancy(building, &mut self.occupants(building)).family
    }

    pub(crate) fn dossier(&self, building: &Building) -> Dossier {
        let rng = &mut self.occupants(building);
        let address = self.address(building);
        let district = &self.districts[usize::from(building.district)];
        let Tenancy { name, occupant, .. } = tenancy(building, rng);
        let shop = |width_m: f32| {
            let brand = brand(rng);
            let trade = rng.pick(trades(district.character));
            // A narrow front has room for the trade alone.
            if width_m < 4.0 {
                trade.into()
            } else {
                format!("{brand} {trade}")
            }
        };
        Dossier {
            name: building
                .name
                .clone()
                .or(name)
                .unwrap_or_else(|| address.clone()),
            address,
            district: district.name.clone(),
            year: building.year,
            usage: building.usage,
            floors: building.floors(),
            height_m: building.main_roof_m(),
            land_value_per_m2: building.land_price(),
            occupant,
            shops: building
                .shopfronts()
                .iter()
                .map(|front| front.span_m[1] - front.span_m[0])
                .map(shop)
                .collect(),
        }
    }
}

struct Tenancy {
    /// The building's, if its tenants give it one.
    name: Option<String>,
    occupant: String,
    /// The occupants' surname, if they are one family.
    family: Option<&'static str>,
}

fn tenancy(building: &Building, rng: &mut Rng) -> Tenancy {
    let founder = proper_name(rng.below(PROPER_NAMES));
    let floors = building.floors();
    let mut firm = |trades: &[&str]| format!("{founder} {}", rng.pick(trades));
    let public = |body: &str| (None, body.into());
    let mut family = None;
    let (name, occupant) = match building.usage {
        Use::Offices => {
            let occupant = firm(&[
                "Insurance",
                "Bank",
                "Shipping",
                "Press",
                "Partners",
                "Mutual",
                "Telecom",
                "Trust",
            ]);
            (
                Some(firm(if floors > 30 {
                    &["Tower", "Tower", "Plaza"]
                } else {
                    &["Building", "House"]
                })),
                occupant,
            )
        }
        Use::Hotel => (
            Some(format!("Hotel {founder}")),
            format!("{founder} Hotels"),
        ),
        Use::Workshops | Use::Storage => {
            let making = [
                "Printing",
                "Textiles",
                "Joinery",
                "Ironworks",
                "Brewing",
                "Glass",
            ];
            let occupant = firm(if building.usage == Use::Workshops {
                &making
            } else {
                &["Storage", "Freight", "Imports"]
            });
            (Some(occupant.clone()), occupant)
        }
        Use::Homes => {
            let name = (floors >= NAMED_FROM_FLOORS)
                .then(|| firm(&["Court", "Mansions", "Arms", "Apartments"]));
            let occupant = match building.dwellings() {
                1 => format!("The {} family", family.insert(surname(rng))),
                count => format!("{count} households"),
            };
            (name, occupant)
        }
        Use::Garage => (
            Some(format!("{founder} Parking")),
            format!("{founder} Parking"),
        ),
        Use::School => public("The Board of Education"),
        Use::Museum => public("The museum's trustees"),
        Use::Church => public("The cathedral chapter"),
        Use::Government => public("The city council"),
        Use::Market => public("The stallholders' guild"),
        Use::PowerPlant => public("Island Light and Power"),
        Use::Waterworks => public("The Water Board"),
        Use::Lighthouse => public("The harbour master"),
        Use::Broadcasting => public("Island Radio and Television"),
    };
    Tenancy {
        name,
        occupant,
        family,
    }
}

#[rustfmt::skip]
fn trades(character: Character) -> &'static [&'static str] {
    match character {
        Character::Commercial | Character::Financial => &[
            "Bank", "Coffee", "Deli", "Tailors", "Pharmacy", "Watches", "Sushi", "Grill", "Shoes", "Optics", "News",
            "Cameras", "Books", "Travel", "Diner", "Jewellers",
        ],
        Character::Parkside | Character::Brownstone => &[
            "Florist", "Wines", "Bistro", "Books", "Bakery", "Antiques", "Cheese", "Salon", "Cafe", "Toys", "Cleaners",
        ],
        Character::OldTown => &["Tavern", "Maps", "Bakery", "Tea Room", "Clocks", "Books", "Oysters", "Hats", "Inn"],
        Character::Lofts => &["Gallery", "Records", "Coffee", "Cycles", "Studio", "Prints", "Bar", "Vintage", "Lamps"],
        Character::Docks => &["Chandlers", "Fish", "Tavern", "Ropes", "Diner", "Tackle", "Tools", "Oysters"],
        Character::Painted | Character::Tenements | Character::Suburb => &[
            "Grocery", "Laundry", "Pizza", "Barber", "Noodles", "Hardware", "Bakery", "Tacos", "Butcher", "Fruit",
            "Pharmacy", "Cafe", "Repairs", "Spices",
        ],
    }
}

/// What is seen through a shop's window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fittings {
    Shelves,
    Tables,
    Counter,
    Books,
    Clothes,
    /// A few costly things.
    Display,
}

impl Fittings {
    pub const ALL: [Self; 6] = [
        Self::Shelves,
        Self::Tables,
        Self::Counter,
        Self::Books,
        Self::Clothes,
        Self::Display,
    ];

    /// By the trade that ends a shop's name.
    pub fn of(shop: &str) -> Self {
        match shop.rsplit(' ').next().unwrap_or_default() {
            "Coffee" | "Sushi" | "Grill" | "Diner" | "Bistro" | "Cafe" | "Tavern" | "Room"
            | "Oysters" | "Inn" | "Bar" | "Pizza" | "Noodles" | "Tacos" => Self::Tables,
            "Bank" | "Travel" | "Salon" | "Cleaners" | "Gallery" | "Studio" | "Laundry"
            | "Barber" | "Repairs" => Self::Counter,
            "Books" | "Records" | "Maps" | "News" | "Prints" => Self::Books,
            "Tailors" | "Vintage" => Self::Clothes,
            "Watches" | "Shoes" | "Optics" | "Cameras" | "Jewellers" | "Antiques" | "Clocks"
            | "Hats" | "Lamps" | "Cheese" | "Bakery" | "Florist" => Self::Display,
            _ => Self::Shelves,
        }
    }
}
