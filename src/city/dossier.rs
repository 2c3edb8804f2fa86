//! What there is to know about a building. Its signs are lettered from this, so they agree with it.

use super::names::{PROPER_NAME_COUNT, proper_name, random_brand, random_surname};
use super::{Building, BuildingUse, City, DistrictCharacter, Shopfront};
use crate::base::random::Rng;
use serde::Serialize;

/// The price of land at a centre, in dollars.
const CENTRE_PRICE_PER_M2: f32 = 25_000.0;
/// Homes lower than this are known by their address alone.
const MIN_NAMED_HOME_FLOORS: u32 = 7;

/// An office with more floors than this is called a tower or a plaza.
const MAX_PLAIN_OFFICE_FLOORS: u32 = 30;
/// A narrower shopfront has room for the name of its trade alone.
const MIN_BRANDED_SHOP_WIDTH_M: f32 = 4.0;

// The words that follow a founder's name in the names of firms and buildings.
#[rustfmt::skip]
const OFFICE_TRADES: &[&str] = &[
    "Insurance", "Bank", "Shipping", "Press", "Partners", "Mutual", "Telecom", "Trust",
];
#[rustfmt::skip]
const WORKSHOP_TRADES: &[&str] = &[
    "Printing", "Textiles", "Joinery", "Ironworks", "Brewing", "Glass",
];
#[rustfmt::skip]
const FACTORY_TRADES: &[&str] = &[
    "Castings", "Chemicals", "Motors", "Plastics", "Flour", "Paper", "Cables", "Tools",
];
const STORAGE_TRADES: &[&str] = &["Storage", "Freight", "Imports"];
const TOWER_SUFFIXES: &[&str] = &["Tower", "Tower", "Plaza"];
const OFFICE_SUFFIXES: &[&str] = &["Building", "House"];
const APARTMENT_SUFFIXES: &[&str] = &["Court", "Mansions", "Arms", "Apartments"];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dossier {
    /// Its address, if it has no other name.
    pub name: String,
    pub address: String,
    pub district: String,
    pub year: u16,
    #[serde(rename = "use")]
    pub usage: BuildingUse,
    pub floors: u32,
    pub height_m: f32,
    pub land_value_per_m2: u32,
    pub occupant: String,
    /// The name of the shop behind each of [`Building::shopfronts`].
    pub shops: Vec<String>,
}

impl Building {
    /// The price of a square metre of its lot, in dollars.
    pub fn land_price_per_m2(&self) -> u32 {
        land_price_per_m2(self.land_value)
    }
}

/// The price in dollars of a square metre whose value is a share of that at a centre.
pub fn land_price_per_m2(land_value: f32) -> u32 {
    ((CENTRE_PRICE_PER_M2 * land_value).round() as u32).max(1)
}

impl City {
    /// A building's number and street, such as "12 Ashford Street".
    pub(crate) fn address(&self, building: &Building) -> String {
        let street_name = &self.streets.names[building.street_name_index as usize];
        format!("{} {street_name}", building.house_number)
    }

    /// The generator from which a building's occupant and then its shops are drawn.
    fn occupant_rng(&self, building: &Building) -> Rng {
        self.recipe
            .root_seed()
            .stream("occupants")
            .rng(building.id.0.into())
    }

    /// The surname of the household that lives in a building, if there is only one.
    pub(crate) fn household_surname(&self, building: &Building) -> Option<&'static str> {
        Tenancy::random(building, &mut self.occupant_rng(building)).surname
    }

    /// Derives a building's dossier, which is the same every time.
    pub(crate) fn dossier(&self, building: &Building) -> Dossier {
        let mut rng = self.occupant_rng(building);
        let address = self.address(building);
        let district = &self.districts[usize::from(building.district_index)];
        let tenancy = Tenancy::random(building, &mut rng);
        let shops = building
            .shopfronts()
            .iter()
            .map(|shopfront| random_shop_name(shopfront, district.character, &mut rng))
            .collect();
        let own_name = building.name.clone().or(tenancy.building_name);
        Dossier {
            name: own_name.unwrap_or_else(|| address.clone()),
            address,
            district: district.name.clone(),
            year: building.year_built,
            usage: building.usage,
            floors: building.floor_count(),
            height_m: building.main_roof_height_m(),
            land_value_per_m2: building.land_price_per_m2(),
            occupant: tenancy.occupant,
            shops,
        }
    }
}

/// Who occupies a building, above any shops.
struct Tenancy {
    /// The name that the occupants give the building, if they give it one.
    building_name: Option<String>,
    occupant: String,
    /// The occupants' surname, if they are one family.
    surname: Option<&'static str>,
}

impl Tenancy {
    /// Makes up occupants that suit a building's use.
    fn random(building: &Building, rng: &mut Rng) -> Self {
        let founder = proper_name(rng.index_below(PROPER_NAME_COUNT));
        match building.usage {
            BuildingUse::Homes => Self::random_homes(building, &founder, rng),
            BuildingUse::Offices => Self::random_offices(building, &founder, rng),
            BuildingUse::Shops => Self::institution("Its shopkeepers"),
            BuildingUse::BuildingSite => Self::institution(&format!("{founder} Construction")),
            BuildingUse::Derelict => Self::institution("Nobody"),
            BuildingUse::Factory => Self::named_after(founder_with(&founder, FACTORY_TRADES, rng)),
            BuildingUse::WasteWorks => Self::institution("The cleansing department"),
            BuildingUse::Police => Self::institution("The city police"),
            BuildingUse::FireStation => Self::institution("The fire brigade"),
            BuildingUse::Clinic | BuildingUse::Hospital => Self::institution("The Board of Health"),
            BuildingUse::University => Self::institution("The university's senate"),
            BuildingUse::Theatre => Self::institution("The city players"),
            BuildingUse::Terminal => Self::institution("The port authority"),
            BuildingUse::Hotel => {
                Self::named(format!("Hotel {founder}"), format!("{founder} Hotels"))
            }
            BuildingUse::Workshops => {
                Self::named_after(founder_with(&founder, WORKSHOP_TRADES, rng))
            }
            BuildingUse::Storage => Self::named_after(founder_with(&founder, STORAGE_TRADES, rng)),
            BuildingUse::Garage => Self::named_after(format!("{founder} Parking")),
            BuildingUse::School => Self::institution("The Board of Education"),
            BuildingUse::Museum => Self::institution("The museum's trustees"),
            BuildingUse::Church => Self::institution("The cathedral chapter"),
            BuildingUse::Government => Self::institution("The city council"),
            BuildingUse::Market => Self::institution("The stallholders' guild"),
            BuildingUse::PowerPlant => Self::institution("Island Light and Power"),
            BuildingUse::Waterworks => Self::institution("The Water Board"),
            BuildingUse::Lighthouse => Self::institution("The harbour master"),
            BuildingUse::Broadcasting => Self::institution("Island Radio and Television"),
        }
    }

    /// One family, or a number of households. Only a tall block has a name.
    fn random_homes(building: &Building, founder: &str, rng: &mut Rng) -> Self {
        let has_name = building.floor_count() >= MIN_NAMED_HOME_FLOORS;
        let building_name = has_name.then(|| founder_with(founder, APARTMENT_SUFFIXES, rng));
        let household_count = building.dwelling_count();
        let surname = (household_count == 1).then(|| random_surname(rng));
        let occupant = match surname {
            Some(surname) => format!("The {surname} family"),
            None => format!("{household_count} households"),
        };
        Self {
            building_name,
            occupant,
            surname,
        }
    }

    /// A firm, in a building that is named after the same founder.
    fn random_offices(building: &Building, founder: &str, rng: &mut Rng) -> Self {
        let firm = founder_with(founder, OFFICE_TRADES, rng);
        let suffixes = if building.floor_count() > MAX_PLAIN_OFFICE_FLOORS {
            TOWER_SUFFIXES
        } else {
            OFFICE_SUFFIXES
        };
        Self::named(founder_with(founder, suffixes, rng), firm)
    }

    /// A firm in a building that has a name of its own.
    fn named(building_name: String, firm: String) -> Self {
        Self {
            building_name: Some(building_name),
            occupant: firm,
            surname: None,
        }
    }

    /// A firm whose name is also the building's.
    fn named_after(firm: String) -> Self {
        Self::named(firm.clone(), firm)
    }

    /// A public body, which gives its building no name.
    fn institution(name: &str) -> Self {
        Self {
            building_name: None,
            occupant: name.into(),
            surname: None,
        }
    }
}

/// A founder's name followed by a random one of `suffixes`, such as "Ashford Shipping".
fn founder_with(founder: &str, suffixes: &[&str], rng: &mut Rng) -> String {
    format!("{founder} {}", rng.pick(suffixes))
}

/// Makes up a shop's name: a trade that suits the district, after a brand if there is room for one.
fn random_shop_name(shopfront: &Shopfront, character: DistrictCharacter, rng: &mut Rng) -> String {
    let brand = random_brand(rng);
    let trade = rng.pick(shop_trades(character));
    if shopfront.span_m.length_m() < MIN_BRANDED_SHOP_WIDTH_M {
        trade.into()
    } else {
        format!("{brand} {trade}")
    }
}

/// The kinds of shop that a district of this character has.
#[rustfmt::skip]
fn shop_trades(character: DistrictCharacter) -> &'static [&'static str] {
    match character {
        DistrictCharacter::Commercial | DistrictCharacter::Financial => &[
            "Bank", "Coffee", "Deli", "Tailors", "Pharmacy", "Watches", "Sushi", "Grill", "Shoes", "Optics", "News",
            "Cameras", "Books", "Travel", "Diner", "Jewellers",
        ],
        DistrictCharacter::Parkside | DistrictCharacter::Brownstone => &[
            "Florist", "Wines", "Bistro", "Books", "Bakery", "Antiques", "Cheese", "Salon", "Cafe", "Toys", "Cleaners",
        ],
        DistrictCharacter::OldTown => &["Tavern", "Maps", "Bakery", "Tea Room", "Clocks", "Books", "Oysters", "Hats", "Inn"],
        DistrictCharacter::Lofts => &["Gallery", "Records", "Coffee", "Cycles", "Studio", "Prints", "Bar", "Vintage", "Lamps"],
        DistrictCharacter::Docks => &["Chandlers", "Fish", "Tavern", "Ropes", "Diner", "Tackle", "Tools", "Oysters"],
        DistrictCharacter::Painted | DistrictCharacter::Tenements | DistrictCharacter::Suburb => &[
            "Grocery", "Laundry", "Pizza", "Barber", "Noodles", "Hardware", "Bakery", "Tacos", "Butcher", "Fruit",
            "Pharmacy", "Cafe", "Repairs", "Spices",
        ],
    }
}

/// What is seen through a shop's window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShopInterior {
    Shelves,
    Tables,
    Counter,
    Books,
    Clothes,
    /// Vases, bottles and lamps.
    Display,
    /// Loaves, cheeses or fruit, in trays.
    Fresh,
    Flowers,
    Spectacles,
    Clocks,
    Jewellery,
    Shoes,
    Cameras,
}

impl ShopInterior {
    pub const ALL: [Self; 13] = [
        Self::Shelves,
        Self::Tables,
        Self::Counter,
        Self::Books,
        Self::Clothes,
        Self::Display,
        Self::Fresh,
        Self::Flowers,
        Self::Spectacles,
        Self::Clocks,
        Self::Jewellery,
        Self::Shoes,
        Self::Cameras,
    ];

    /// The interior that suits the trade with which a shop's name ends.
    pub fn from_shop_name(shop_name: &str) -> Self {
        let last_word = shop_name.rsplit(' ').next().unwrap_or_default();
        match last_word {
            "Coffee" | "Sushi" | "Grill" | "Diner" | "Bistro" | "Cafe" | "Tavern" | "Room"
            | "Oysters" | "Inn" | "Bar" | "Pizza" | "Noodles" | "Tacos" => Self::Tables,
            "Bank" | "Travel" | "Salon" | "Cleaners" | "Gallery" | "Studio" | "Laundry"
            | "Barber" | "Repairs" => Self::Counter,
            "Books" | "Records" | "Maps" | "News" | "Prints" => Self::Books,
            "Tailors" | "Vintage" => Self::Clothes,
            "Antiques" | "Hats" | "Lamps" => Self::Display,
            "Optics" => Self::Spectacles,
            "Watches" | "Clocks" => Self::Clocks,
            "Jewellers" => Self::Jewellery,
            "Shoes" => Self::Shoes,
            "Cameras" => Self::Cameras,
            "Cheese" | "Bakery" | "Deli" | "Grocery" | "Fruit" => Self::Fresh,
            "Florist" => Self::Flowers,
            _ => Self::Shelves,
        }
    }
}
