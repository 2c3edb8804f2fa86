//! What can happen to a person, and how much each thing weighs on a ward's pressures.

use crate::sim::causes::Event;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pressure {
    Mood,
    Order,
    Trade,
    Health,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Happening {
    WithoutPower,
    WithoutWater,
    InColdHome,
    FloodedIn,
    InRefuge,
    OffWork,
    WithoutMeal,
    LostCustom,
    KeptIn,
    QuietNight,
    BreakingCurfew,
    OutLate,
    OnRations,
    Hoarding,
    HeldUp,
    Woken,
    Purchase,
    Walk,
    CalmWalk,
    DrivingOffence,
    CarLeftBehind,
    SlowDrive,
    TollPaid,
    FreeRide,
    WalkGivenUp,
    BehindBarriers,
}

/// How a happening is counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Reckoning {
    /// Once for each person in each minute that it lasts.
    Minutes,
    /// Once each time, and it then weighs as much as this many minutes.
    Times(u8),
}

pub struct HappeningTraits {
    pub reckoning: Reckoning,
    /// By pressure, how far it would move if this befell everyone in the ward all the time.
    pub effects: [f32; Pressure::ALL.len()],
    /// It follows "people spent 12 hours" for minutes, and comes before "12 times" for times.
    pub phrase: &'static str,
}

/// One kind of thing that happens in a ward, for one reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Circumstance {
    pub ward: u16,
    pub happening: Happening,
    /// The event that brought it about, unless it is part of any day.
    pub origin: Option<Event>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Incidence {
    pub count: u32,
    /// The last to whom it happened.
    pub person: u32,
}

/// What has happened to people since the pressures were last read.
#[derive(Clone, Default, Serialize)]
pub struct HourlyTally {
    pub incidences: BTreeMap<Circumstance, Incidence>,
    pub ticks: u32,
}

impl Pressure {
    pub const ALL: [Self; 4] = [Self::Mood, Self::Order, Self::Trade, Self::Health];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mood => "Mood",
            Self::Order => "Order",
            Self::Trade => "Trade",
            Self::Health => "Health",
        }
    }
}

impl Happening {
    #[rustfmt::skip]
    pub fn traits(self) -> HappeningTraits {
        use Reckoning::{Minutes, Times};
        let (reckoning, effects, phrase) = match self {
            //                                   mood  order  trade  health
            Self::WithoutPower =>   (Minutes,   [-0.6, -0.2,  -0.2,   0.0], "without power"),
            Self::WithoutWater =>   (Minutes,   [-0.9,  0.0,   0.0,  -0.7], "without water"),
            Self::InColdHome =>     (Minutes,   [-0.7,  0.0,   0.0,  -0.5], "in cold homes"),
            Self::FloodedIn =>      (Minutes,   [-0.8,  0.0,   0.0,  -0.5], "in homes on flooded streets"),
            Self::BehindBarriers => (Minutes,   [-0.4,  0.0,  -0.4,   0.0], "on a closed street"),
            Self::InRefuge =>       (Minutes,   [ 1.0,  0.0,   0.0,   0.5], "safe in the refuge"),
            Self::OffWork =>        (Minutes,   [-0.2,  0.0,  -0.8,   0.0], "kept from their work"),
            Self::WithoutMeal =>    (Minutes,   [-1.5,  0.0,   0.0,  -0.5], "hungry, with the kitchens shut"),
            Self::LostCustom =>     (Minutes,   [ 0.0,  0.0,  -2.0,   0.0], "away from shops that they meant to visit"),
            Self::KeptIn =>         (Minutes,   [-2.0,  0.0,   0.0,   0.0], "indoors when they meant to be out"),
            Self::QuietNight =>     (Minutes,   [ 0.0,  0.02,  0.0,   0.15], "at home in quiet streets"),
            Self::BreakingCurfew => (Minutes,   [ 0.0, -8.0,   0.0,   0.0], "breaking the curfew"),
            Self::OutLate =>        (Minutes,   [ 1.2,  0.0,   2.0,   0.0], "out late in the shops and pubs"),
            Self::OnRations =>      (Minutes,   [-0.2,  0.0,   0.0,  -0.05], "on half their water"),
            Self::Hoarding =>       (Minutes,   [ 0.0, -0.8,   0.0,   0.0], "drawing more than their ration"),
            Self::HeldUp =>         (Minutes,   [-8.0,  0.0,   0.0,   0.0], "standing in traffic"),
            Self::Woken =>          (Times(3),  [-0.4,  0.0,   0.0,  -0.8], "revellers woke their neighbours"),
            Self::Purchase =>       (Times(30), [ 0.0,  0.0,   1.2,   0.0], "customers came to the shops"),
            Self::Walk =>           (Times(15), [ 0.0,  0.0,   0.0,   1.0], "people walked or cycled"),
            Self::CalmWalk =>       (Times(15), [ 0.8,  0.0,   0.0,   0.8], "people walked or cycled through calmer streets"),
            Self::DrivingOffence => (Times(30), [ 0.0, -8.0,   0.0,   0.0], "drivers broke the law"),
            Self::CarLeftBehind =>  (Times(30), [-4.0,  0.0,   0.0,   0.0], "people went without their cars"),
            Self::SlowDrive =>      (Times(15), [-2.5,  0.0,   0.0,   0.0], "drivers were held to the lower limit"),
            Self::TollPaid =>       (Times(15), [-4.0,  0.0,   0.0,   0.0], "drivers paid the toll"),
            Self::FreeRide =>       (Times(30), [ 2.5,  0.0,   0.0,   0.0], "passengers rode for nothing"),
            Self::WalkGivenUp =>    (Times(30), [ 0.0,  0.0,   0.0,  -4.0], "walkers and cyclists took a ride instead"),
        };
        HappeningTraits { reckoning, effects, phrase }
    }

    pub fn effect_on(self, pressure: Pressure) -> f32 {
        self.traits().effects[pressure as usize]
    }

    /// How many of one person's minutes a count stands for.
    pub fn person_minutes(self, count: u32) -> f32 {
        match self.traits().reckoning {
            Reckoning::Minutes => count as f32,
            Reckoning::Times(minutes) => count as f32 * f32::from(minutes),
        }
    }
}

impl HourlyTally {
    pub fn note(&mut self, person: u32, circumstance: Circumstance) {
        let incidence = self.incidences.entry(circumstance).or_default();
        incidence.count = incidence.count.saturating_add(1);
        incidence.person = person;
    }
}
