//! The adviser, who names the most pressing problem. For a new mayor that is the next step to take.

use super::{
    CalendarPace, DAYS_PER_MONTH, Game, Gate, LotLife, Response, Supply, has_lost_way_out,
    money_text,
};
use crate::base::text::with_commas;
use crate::city::{City, Lot, LotId, Service, WorksKind, Zone};
use glam::Vec2;

/// What would help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    Road,
    Zone(Zone),
    Works(WorksKind),
    Budget,
    /// Let the calendar run.
    Time,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub text: String,
    /// Where the problem is worst, if it is anywhere.
    pub place: Option<Vec2>,
    pub remedy: Option<Remedy>,
}

fn advise(text: impl Into<String>, place: Option<Vec2>, remedy: Remedy) -> Option<Advice> {
    Some(Advice {
        text: text.into(),
        place,
        remedy: Some(remedy),
    })
}

/// Each service that people ask for, with the population from which they do, the works that give
/// it, and their complaint.
#[rustfmt::skip]
const NEEDS: [(Service, u32, WorksKind, &str); 6] = [
    (Service::Waste, 150, WorksKind::Tip, "Rubbish is piling up."),
    (Service::Fire, 350, WorksKind::FireStation, "No engine could reach a fire here in time."),
    (Service::Schools, 600, WorksKind::School, "These children have no school to go to."),
    (Service::Leisure, 800, WorksKind::Park, "There is nowhere to spend an afternoon."),
    (Service::Police, 1200, WorksKind::Police, "Crime is rising where no police come."),
    (Service::Health, 1600, WorksKind::Clinic, "The sick have no doctor near by."),
];

struct Adviser<'a> {
    game: &'a Game,
    city: &'a City,
}

impl Game {
    pub fn advice(&self, city: &City) -> Advice {
        let adviser = Adviser { game: self, city };
        let concerns = [
            Adviser::fire_with_no_brigade,
            Adviser::debt,
            Adviser::way_out,
            Adviser::first_steps,
            Adviser::cut_off,
            Adviser::utilities,
            Adviser::unstarted_calendar,
            Adviser::first_jobs,
            Adviser::deficit,
            Adviser::services,
            Adviser::fire_in_hand,
            Adviser::stopped_calendar,
            Adviser::unmet_demand,
            Adviser::decline,
            Adviser::stalled_growth,
        ];
        concerns
            .into_iter()
            .find_map(|concern| concern(&adviser))
            .unwrap_or(Advice {
                text: "Nothing is pressing. Step down, and walk what you have built.".into(),
                place: None,
                remedy: None,
            })
    }
}

impl Adviser<'_> {
    fn zoned(&self) -> impl Iterator<Item = (LotId, &Lot, &LotLife)> + Clone {
        self.game
            .lots_of(self.city)
            .filter(|(_, lot, _)| lot.zone().is_some())
    }

    /// The fullest zoned lot of which something holds.
    fn worst(&self, holds: impl Fn(LotId, &LotLife) -> bool) -> Option<LotId> {
        let lots = self.zoned().filter(|&(id, _, life)| holds(id, life));
        lots.max_by_key(|(_, _, life)| life.occupants)
            .map(|(id, ..)| id)
    }

    fn place(&self, id: LotId) -> Option<Vec2> {
        Some(self.city.lots[id].centre())
    }

    fn has_zone(&self, zone: Zone) -> bool {
        self.zoned().any(|(_, lot, _)| lot.zone() == Some(zone))
    }

    fn supply(&self, service: Service) -> Supply {
        self.game.census.supplies[service as usize]
    }

    fn fire_with_no_brigade(&self) -> Option<Advice> {
        let fire = self.game.fires().next()?;
        (self.supply(Service::Fire).capacity == 0).then_some(())?;
        advise(
            "Fire! It will spread until an engine comes, and there is no fire station.",
            self.place(fire.lot),
            Remedy::Works(WorksKind::FireStation),
        )
    }

    /// It may burn for years of a fast calendar, so it comes after all that the mayor can mend.
    fn fire_in_hand(&self) -> Option<Advice> {
        let fire = self.game.fires().next()?;
        let text = match fire.response {
            Response::Awaited => "Fire! The brigade has been called.",
            Response::Driving(_) => {
                "Fire! An engine is on its way. It drives in real time, however fast the calendar \
                 runs."
            }
            Response::Working(_) => "The brigade is putting the fire out.",
        };
        Some(Advice {
            text: text.into(),
            place: self.place(fire.lot),
            remedy: None,
        })
    }

    fn debt(&self) -> Option<Advice> {
        self.game.is_broke().then_some(())?;
        advise(
            "The city is too far overdrawn to build. Borrow, raise the tax or cut the funding.",
            None,
            Remedy::Budget,
        )
    }

    fn way_out(&self) -> Option<Advice> {
        let exit = self.city.exits.first()?;
        has_lost_way_out(self.city).then_some(())?;
        advise(
            "No road leads off the map any more. Build one to where the last one left it.",
            Some(*exit),
            Remedy::Road,
        )
    }

    fn first_steps(&self) -> Option<Advice> {
        const FIRST_ROADS: usize = 3;
        if self.zoned().next().is_none() && self.city.streets.roads.live_count() < FIRST_ROADS {
            return advise(
                "Start with a few streets that lead off the end of the road. About 100 m between \
                 them leaves room for two rows of houses.",
                Some(Vec2::ZERO),
                Remedy::Road,
            );
        }
        (!self.has_zone(Zone::Homes)).then_some(())?;
        advise(
            "Now zone some homes along your streets.",
            None,
            Remedy::Zone(Zone::Homes),
        )
    }

    fn cut_off(&self) -> Option<Advice> {
        let id = self.worst(|_, life| life.reading.network.is_none())?;
        advise(
            "No road leads to these lots from outside. Join them to the rest.",
            self.place(id),
            Remedy::Road,
        )
    }

    fn utilities(&self) -> Option<Advice> {
        /// A tower may need this much at once.
        const LOW_SPARE_SHARE: f32 = 0.06;
        // The larger works cost less a head, but far more a month.
        let is_large = self.game.census.population > 1000 && self.game.monthly_balance() > 0;
        let power = if is_large {
            WorksKind::CoalPlant
        } else {
            WorksKind::WindTurbine
        };
        let water = if is_large {
            WorksKind::Pump
        } else {
            WorksKind::WaterTower
        };
        [(Service::Power, power), (Service::Water, water)]
            .into_iter()
            .find_map(|(service, kind)| {
                let supply = self.supply(service);
                let dry = self.worst(|_, life| life.reading.cover(service) == 0.0);
                let name = service.name();
                let text = match dry {
                    _ if supply.capacity == 0 => format!(
                        "Nothing grows without {name}. Build {} beside any of your roads.",
                        kind.with_article()
                    ),
                    Some(_) => format!(
                        "Some lots have no {name}, and will empty. Build {}.",
                        kind.with_article()
                    ),
                    None if (supply.spare() as f32) < LOW_SPARE_SHARE * supply.capacity as f32 => {
                        format!(
                            "The {name} has nearly run out, which stops growth. Build {}.",
                            kind.with_article()
                        )
                    }
                    None => return None,
                };
                advise(text, dry.and_then(|id| self.place(id)), Remedy::Works(kind))
            })
    }

    fn first_jobs(&self) -> Option<Advice> {
        // A generated city has its jobs already.
        (!self.game.estate.owns_all).then_some(())?;
        if !self.has_zone(Zone::Industry) {
            return advise(
                "People need work. Zone some industry, a few blocks from the homes because of its \
                 smoke.",
                None,
                Remedy::Zone(Zone::Industry),
            );
        }
        (!self.has_zone(Zone::Shops)).then_some(())?;
        advise(
            "People need shops. Zone some near the homes.",
            None,
            Remedy::Zone(Zone::Shops),
        )
    }

    /// The first homes can rise as soon as they have power and water.
    fn unstarted_calendar(&self) -> Option<Advice> {
        (self.game.day == 0 && !self.game.estate.owns_all).then_some(())?;
        self.stopped_calendar()
    }

    fn stopped_calendar(&self) -> Option<Advice> {
        (self.game.pace == CalendarPace::Stopped && self.game.days_to_run == 0).then_some(())?;
        advise(
            "Nothing grows while the calendar is stopped.",
            None,
            Remedy::Time,
        )
    }

    fn deficit(&self) -> Option<Advice> {
        const WARNING_MONTHS: i64 = 6;
        let balance = self.game.monthly_balance();
        (balance < 0 && self.game.books.money + WARNING_MONTHS * balance < 0).then_some(())?;
        advise(
            format!(
                "The city loses {} a month, and will soon run out. Borrow, raise the tax or cut \
                 the funding.",
                money_text(-balance)
            ),
            None,
            Remedy::Budget,
        )
    }

    fn services(&self) -> Option<Advice> {
        const POOR_COVER: f32 = 0.5;
        const MAX_UNSERVED_SHARE: f32 = 0.25;
        let population = self.game.census.population;
        NEEDS
            .into_iter()
            .filter(|need| population >= need.1)
            .find_map(|(service, _, kind, complaint)| {
                let is_unserved = |id: LotId, life: &LotLife| {
                    self.city.lots[id].zone() == Some(Zone::Homes)
                        && life.reading.cover(service) < POOR_COVER
                };
                let unserved: u32 = self
                    .zoned()
                    .filter(|&(id, _, life)| is_unserved(id, life))
                    .map(|(_, _, life)| life.occupants)
                    .sum();
                (unserved as f32 > MAX_UNSERVED_SHARE * population as f32).then_some(())?;
                let supply = self.supply(service);
                let works = kind.with_article();
                let text = if supply.capacity == 0 {
                    format!("{complaint} Build {works}.")
                } else if supply.spare() < 0 {
                    format!("{complaint} What there is has too many to serve, so add {works}.")
                } else {
                    format!("{complaint} What there is lies too far off, so build {works} here.")
                };
                advise(
                    text,
                    self.place(self.worst(is_unserved)?),
                    Remedy::Works(kind),
                )
            })
    }

    fn unmet_demand(&self) -> Option<Advice> {
        const NOTABLE_DEMAND: i64 = 80;
        let has_room = |zone: Zone| {
            self.zoned()
                .any(|(_, lot, _)| lot.zone() == Some(zone) && lot.level == 0)
        };
        let wanting = Zone::ALL
            .into_iter()
            .filter(|&zone| self.game.demand(zone) > NOTABLE_DEMAND && !has_room(zone));
        let zone = wanting
            .max_by_key(|&zone| self.game.demand(zone) * if zone == Zone::Homes { 1 } else { 3 })?;
        let who = if zone == Zone::Homes {
            "people want homes"
        } else {
            "jobs want room"
        };
        let demand = with_commas(self.game.demand(zone).unsigned_abs());
        advise(
            format!(
                "{demand} more {who}, and every lot for {} is taken. Lay streets and zone more.",
                zone.name()
            ),
            None,
            Remedy::Zone(zone),
        )
    }

    fn decline(&self) -> Option<Advice> {
        let id = self.worst(|_, life| life.distress_days > 2 * DAYS_PER_MONTH)?;
        let cause = self.game.cause_of_decline(self.city, id)?;
        Some(Advice {
            text: format!("This building is declining. {}", cause.explanation()),
            place: self.place(id),
            remedy: None,
        })
    }

    /// Says what holds back the dearest land.
    fn stalled_growth(&self) -> Option<Advice> {
        let (id, ..) = self
            .zoned()
            .max_by(|a, b| a.2.reading.land_value.total_cmp(&b.2.reading.land_value))?;
        let gate = self.game.shut_gate(self.city, id)?;
        let remedy = match gate {
            Gate::Education => Some(Remedy::Works(WorksKind::School)),
            Gate::Leisure | Gate::LandValue => Some(Remedy::Works(WorksKind::Park)),
            _ => return None,
        };
        Some(Advice {
            text: format!("The best lot in town could grow. {}", gate.explanation()),
            place: self.place(id),
            remedy,
        })
    }
}
