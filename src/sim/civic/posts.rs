//! The posts that principals hold: where each works, what its holder wants, and why.

use crate::city::BuildingUse;
use crate::sim::ordinances::Ordinance;

/// Where the holder of a post works.
#[derive(Clone, Copy, PartialEq)]
pub enum Workplace {
    CityHall,
    Newspaper,
    /// Each post of these two kinds takes the next ward's.
    Pub,
    Shop,
    Building(BuildingUse),
}

/// What someone would have the law be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Want {
    pub ordinance: Ordinance,
    pub is_in_favour: bool,
}

pub struct Post {
    pub title: &'static str,
    pub workplace: Workplace,
    pub want: Want,
    /// In their own words. It is an opinion, and so states no fact about the city.
    pub motive: &'static str,
}

const fn post(
    title: &'static str,
    workplace: Workplace,
    is_in_favour: bool,
    ordinance: Ordinance,
    motive: &'static str,
) -> Post {
    Post {
        title,
        workplace,
        want: Want {
            ordinance,
            is_in_favour,
        },
        motive,
    }
}

/// A post is left empty in a city that has nowhere for it, and the first forty that can be are filled.
#[rustfmt::skip]
pub const POSTS: [Post; 58] = {
    use BuildingUse::*;
    use Ordinance::*;
    use Workplace::{Building as At, CityHall, Newspaper, Pub, Shop};
    const FOR: bool = true;
    const AGAINST: bool = false;
    [
        post("Editor", Newspaper, AGAINST, Curfew, "News does not keep hours, and nor should we."),
        post("Town clerk", CityHall, FOR, BridgeToll, "Whoever wears a bridge out should pay for it."),
        post("Publican", Pub, FOR, LateOpening, "The best hour of a pub is its last."),
        post("Magistrate", CityHall, FOR, Curfew, "Little good is done after nine at night."),
        post("Grocer", Shop, AGAINST, CarFree, "Nobody carries a week's shopping on foot."),
        post("Head teacher", At(School), FOR, SpeedLimit, "A child should be able to cross a road."),
        post("Water engineer", At(Waterworks), FOR, WaterRationing, "Save it before you need it, I say."),
        post("Shop steward", At(Workshops), FOR, FreeFares, "Nobody should pay to get to work."),
        post("Treasurer", CityHall, AGAINST, FreeFares, "What is free is paid for twice."),
        post("Hotelier", At(Hotel), AGAINST, WaterRationing, "You cannot offer a guest half a bath."),
        post("Architect", At(Offices), FOR, CarFree, "A street is a room, and one does not park in a room."),
        post("Haulier", At(Storage), AGAINST, SpeedLimit, "Every slow mile comes out of my pocket."),
        post("Dean", At(Church), AGAINST, LateOpening, "People need their sleep more than another glass."),
        post("Banker", At(Offices), AGAINST, BridgeToll, "A toll is a wall with a slot in it."),
        post("Publican", Pub, AGAINST, Curfew, "An empty bar pays no rent."),
        post("Reporter", Newspaper, FOR, LateOpening, "People talk more freely after midnight."),
        post("Chief engineer", At(PowerPlant), AGAINST, Curfew, "A night shift must be able to get to work."),
        post("Curator", At(Museum), FOR, FreeFares, "The whole city should be able to come to us."),
        post("Baker", Shop, AGAINST, LateOpening, "Some of us get up at four."),
        post("Councillor", CityHall, FOR, CarFree, "Give people the street and they will use it."),
        post("Garage keeper", At(Garage), AGAINST, CarFree, "No cars, no living."),
        post("Publican", Pub, AGAINST, WaterRationing, "Glasses do not wash themselves."),
        post("Pharmacist", Shop, FOR, SpeedLimit, "I would rather sell fewer bandages."),
        post("Market warden", At(Market), AGAINST, BridgeToll, "Charge people to come, and they stay at home."),
        post("Broadcaster", At(Broadcasting), FOR, LateOpening, "A city that goes to bed early has no stories."),
        post("Insurer", At(Offices), FOR, Curfew, "Risk keeps late hours."),
        post("Florist", Shop, AGAINST, WaterRationing, "Try explaining a ration to a hydrangea."),
        post("Councillor", CityHall, AGAINST, SpeedLimit, "People have somewhere to be."),
        post("Printer", At(Workshops), AGAINST, BridgeToll, "Paper is dear enough without a toll on it."),
        post("Publican", Pub, FOR, FreeFares, "A free ride home is worth another round."),
        post("Doctor", At(Offices), FOR, CarFree, "I prescribe a walk more often than a pill."),
        post("Landlord", At(Offices), FOR, WaterRationing, "Tenants would leave a tap on all year."),
        post("Bookseller", Shop, FOR, BridgeToll, "Fewer engines would let us hear ourselves read."),
        post("Postmaster", CityHall, AGAINST, CarFree, "Shut one street and you fill the next."),
        post("Porter", At(Hotel), FOR, Curfew, "I know who comes in at three, and in what state."),
        post("Publican", Pub, FOR, LateOpening, "I hate to call time on a good evening."),
        post("Solicitor", At(Offices), AGAINST, FreeFares, "People look after what they pay for."),
        post("Tailor", Shop, FOR, SpeedLimit, "Nobody looks in a window at fifty."),
        post("Foreman", At(Workshops), AGAINST, LateOpening, "Late nights make lost fingers."),
        post("Archivist", CityHall, FOR, WaterRationing, "Every city thinks that its well is bottomless."),
        post("Works manager", At(Factory), AGAINST, SpeedLimit, "A late lorry stops the whole line."),
        post("Inspector", At(Police), FOR, Curfew, "I like a street that I can see the end of."),
        post("Nurse", At(Clinic), FOR, FreeFares, "The ill should not have to count their change."),
        post("Ironmonger", Shop, AGAINST, BridgeToll, "Trade should flow like the water under it."),
        post("Barber", Shop, AGAINST, Curfew, "I have nothing to talk about if nobody goes out."),
        post("Butcher", Shop, AGAINST, FreeFares, "Nothing is free. Ask any pig."),
        post("Cobbler", Shop, FOR, CarFree, "The more they walk, the better I eat."),
        post("Stationer", Shop, FOR, BridgeToll, "Let people shop on their own side of the water."),
        post("Surveyor", At(Offices), FOR, SpeedLimit, "These streets were laid out for horses."),
        post("Fishmonger", Shop, AGAINST, WaterRationing, "Ice and a hose are half of my trade."),
        post("Auctioneer", At(Offices), AGAINST, CarFree, "A wardrobe will not go home on a bicycle."),
        post("Watchmaker", Shop, AGAINST, SpeedLimit, "Time is the one thing that I cannot mend."),
        post("Accountant", At(Offices), AGAINST, FreeFares, "A fare that nobody pays turns up as a tax."),
        post("Launderer", Shop, AGAINST, WaterRationing, "Half the water is half the shirts."),
        post("Music teacher", At(Offices), FOR, LateOpening, "My pupils need somewhere to play."),
        post("Locksmith", Shop, FOR, Curfew, "I see what is done to doors after dark."),
        post("Dentist", At(Offices), AGAINST, LateOpening, "I want my patients awake, and me too."),
        post("Newsagent", Shop, FOR, FreeFares, "People on buses read."),
    ]
};
