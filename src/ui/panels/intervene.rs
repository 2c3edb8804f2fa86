//! What can be done to the city at the point that was last clicked, and what has come of it.

use crate::chart::Layer;
use crate::city::{JunctionId, LaneId, RoadId};
use crate::sim::environment::clock::duration_text;
use crate::sim::interventions::{GREENS_S, Intervention, MINUTES};
use crate::sim::market;
use crate::sim::utilities::{Crew, Utility};
use crate::ui::common::style::ACCENT;
use crate::ui::common::widgets::{choice, dial, remark, row, section};
use crate::ui::map::wayfinder::pin_in_view;
use crate::ui::{Request, Status};
use crate::world::{Command, World};
use egui::{Button, Label, Ui};
use glam::Vec2;

/// The log shows so many of the latest events.
const MOST_EVENTS: usize = 8;

pub struct IntervenePanel {
    /// A signal, its seconds of green, and those on the dials.
    greens: Option<(JunctionId, Vec<f32>, Vec<f32>)>,
    minutes: f32,
    /// The main that is on show, with the buildings that it brings each utility to.
    fed: Option<(RoadId, [usize; 2])>,
}

impl Default for IntervenePanel {
    fn default() -> Self {
        Self {
            greens: None,
            minutes: 30.0,
            fed: None,
        }
    }
}

/// A button with words beside it.
fn offer(ui: &mut Ui, verb: &str, is_enabled: bool, words: impl Into<String>) -> bool {
    let line = ui.horizontal(|ui| {
        let is_pressed = ui
            .add_enabled(
                is_enabled,
                Button::new(verb).min_size(egui::vec2(104.0, 0.0)),
            )
            .clicked();
        ui.add(Label::new(words.into()).wrap());
        is_pressed
    });
    line.inner
}

impl IntervenePanel {
    pub fn show(&mut self, ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
        let world = status.world;
        let spot = status.spot.truncate();
        let mut deeds = Vec::new();
        let simulation = world.simulation();
        let road = world.city().streets.nearest_road(spot);
        remark(
            ui,
            "Click the city to move the orange dot. Each of these changes one thing there, and the rest follows.",
        );
        let chosen = &world.city().streets.roads[road];
        pin_in_view(
            ui.ctx(),
            status,
            chosen.surface(chosen.length_m / 2.0, 0.0),
            ACCENT,
        );

        section(ui, "Street");
        deeds.extend(street(ui, world, road));
        section(ui, "Mains");
        let main = simulation.utilities.mains.nearest(spot);
        deeds.extend(
            Utility::ALL
                .map(|utility| pipe(ui, world, utility, main))
                .into_iter()
                .flatten(),
        );
        let [power, water] = self.fed_by(world, main);
        remark(
            ui,
            format!("{power} buildings depend on these for power, and {water} for water."),
        );
        let layers = [
            (None, "None"),
            (Some(Layer::Power), "Power"),
            (Some(Layer::Water), "Water"),
        ];
        let layer = row(ui, "Overlay", |ui| {
            choice(ui, status.tints.map(|tints| tints.layer), layers)
        });
        requests.extend(layer.map(Request::Layer));
        deeds.extend(
            world
                .city()
                .streets
                .nearest_signal(spot)
                .and_then(|junction| self.signal(ui, world, junction)),
        );
        deeds.extend(self.occasions(ui, world, spot));

        let closed: Vec<RoadId> = simulation
            .closures
            .roads
            .keys()
            .copied()
            .filter(|&own| own != road)
            .collect();
        let cuts: Vec<_> = simulation
            .utilities
            .cuts()
            .iter()
            .filter(|cut| cut.road != main)
            .collect();
        if closed.len() + cuts.len() > 0 {
            section(ui, "Elsewhere");
        }
        deeds.extend(closed.into_iter().filter_map(|own| street(ui, world, own)));
        deeds.extend(
            cuts.into_iter()
                .filter_map(|cut| pipe(ui, world, cut.utility, cut.road)),
        );
        events(ui, world);
        requests.extend(
            deeds
                .into_iter()
                .map(|deed| Request::Command(Command::Intervene(deed))),
        );
    }

    fn fed_by(&mut self, world: &World, main: RoadId) -> [usize; 2] {
        let mains = &world.simulation().utilities.mains;
        let count = |utility: Utility| {
            mains
                .served_by
                .iter()
                .filter(|&&own| mains.upstream(utility, own).any(|road| road == main))
                .count()
        };
        self.fed.take_if(|(own, _)| *own != main);
        self.fed
            .get_or_insert_with(|| (main, Utility::ALL.map(count)))
            .1
    }

    fn signal(&mut self, ui: &mut Ui, world: &World, junction: JunctionId) -> Option<Intervention> {
        let city = world.city();
        let signals = &world.simulation().signals;
        let present = signals.greens_s(&city.network, junction);
        self.greens
            .take_if(|(own, before, _)| (*own, &*before) != (junction, &present));
        let (_, _, greens) =
            self.greens
                .get_or_insert((junction, present.clone(), present.clone()));
        section(ui, "Signal");
        for (green_s, phase) in greens.iter_mut().zip(0_u8..) {
            let lane = city
                .network
                .lanes
                .iter()
                .position(|lane| (lane.junction, lane.phase) == (junction, phase));
            let name = lane.map(|lane| city.streets.name(city.network.road_of(LaneId::new(lane))));
            let range = f32::from(*GREENS_S.start())..=f32::from(*GREENS_S.end());
            // A street's name is too long for a dial's label.
            ui.add(Label::new(name.unwrap_or("People")).wrap());
            dial(ui, "Green", green_s, range, |seconds| {
                format!("{seconds:.0} s")
            });
        }
        let greens_s = [0, 1, 2].map(|phase: usize| {
            (greens.get(phase).map_or(0.0, |seconds| seconds.round()) as u8)
                .clamp(*GREENS_S.start(), *GREENS_S.end())
        });
        let words = city.streets.junction_name(junction)
            + if signals.is_dark(junction) {
                ", which has no power"
            } else {
                ""
            };
        offer(ui, "Retime", *greens != present, words)
            .then_some(Intervention::Retime { junction, greens_s })
    }

    fn occasions(&mut self, ui: &mut Ui, world: &World, near: Vec2) -> Option<Intervention> {
        let simulation = world.simulation();
        let venue = market::venue(world.city(), near);
        section(ui, "Occasions");
        let range = f32::from(*MINUTES.start())..=f32::from(*MINUTES.end());
        dial(ui, "Lasting", &mut self.minutes, range, |minutes| {
            duration_text(60.0 * minutes.round())
        });
        let minutes = |is_on: bool| {
            if is_on {
                0
            } else {
                self.minutes.round() as u16
            }
        };
        let (verb, words) = match &simulation.market {
            Some(market) => {
                let up = market.stalls.iter().filter(|stall| stall.is_up).count();
                (
                    "End it",
                    format!(
                        "{up} of {} vendors have put up their stalls",
                        market.stalls.len()
                    ),
                )
            }
            None => (
                "Market day",
                venue.map_or("The city has no park".into(), |park| {
                    format!("In {}", park.name)
                }),
            ),
        };
        let is_stormy = simulation.storm.is_some();
        let market =
            offer(ui, verb, venue.is_some() && !is_stormy, words).then(|| Intervention::Market {
                near,
                minutes: minutes(simulation.market.is_some()),
            });
        let (verb, words) = match is_stormy {
            true => (
                "End it",
                format!("{} people are still out in the storm", world.people_count()),
            ),
            false => ("Storm", "People make for the nearest door".into()),
        };
        offer(ui, verb, true, words)
            .then(|| Intervention::Storm {
                minutes: minutes(is_stormy),
            })
            .or(market)
    }
}

fn street(ui: &mut Ui, world: &World, road: RoadId) -> Option<Intervention> {
    let (verb, deed) = match world.simulation().closures.roads.contains_key(&road) {
        true => ("Reopen", Intervention::Reopen(road)),
        false => ("Close", Intervention::Close(road)),
    };
    offer(ui, verb, true, world.city().streets.block_name(road)).then_some(deed)
}

fn pipe(ui: &mut Ui, world: &World, utility: Utility, main: RoadId) -> Option<Intervention> {
    let place = world.city().streets.block_name(main);
    let (verb, is_enabled, words, deed) = match world.simulation().utilities.cut_at(utility, main) {
        None => (
            "Cut",
            true,
            format!("Under {place}"),
            Intervention::Cut(utility, main),
        ),
        Some(cut) => {
            let words = format!("Under {place}. {}", world.crew_text(cut));
            (
                "Mend",
                cut.crew == Crew::NotCalled,
                words,
                Intervention::Mend(utility, main),
            )
        }
    };
    offer(ui, &format!("{verb} {}", utility.name()), is_enabled, words).then_some(deed)
}

fn events(ui: &mut Ui, world: &World) {
    let simulation = world.simulation();
    let records = simulation
        .causes
        .records
        .iter()
        .rev()
        .filter(|record| !record.event.is_routine());
    for (index, record) in records.take(MOST_EVENTS).enumerate() {
        if index == 0 {
            section(ui, "What has happened");
        }
        ui.add(Label::new(world.record_text(record) + ".").wrap());
        let [there, knowing] = simulation.residents.whereabouts.news.reach(record.number);
        if knowing > 0 {
            remark(ui, format!("{there} were there, and {knowing} know of it."));
        }
    }
}
