//! What can be done to the city at the point that was last clicked, and what has come of it.
//!
//! Each function that shows a button returns the intervention that a click on it asks for.

use crate::chart::Layer;
use crate::city::{City, JunctionId, MAX_SIGNAL_PHASES, RoadId};
use crate::sim::civic::refuge_near;
use crate::sim::environment::clock::duration_text;
use crate::sim::interventions::{DURATION_RANGE_MINUTES, GREEN_RANGE_S, Intervention};
use crate::sim::market;
use crate::sim::residents::NewsReach;
use crate::sim::utilities::{Crew, Utility};
use crate::ui::common::style::ACCENT;
use crate::ui::common::widgets::{
    labelled_row, note_label, pick_option, section_heading, slider_row, wrapped_label,
};
use crate::ui::map::markers::draw_pin_over_city;
use crate::ui::{ExplorerStatus, Request};
use crate::world::{Command, World};
use egui::{Button, Ui, vec2};
use glam::Vec2;

const INTRODUCTION: &str = "Click the city to move the orange dot. \
    Each of these changes one thing there, and the rest follows.";
/// The log shows this many of the latest events.
const MAX_EVENTS: usize = 8;
/// A market or a storm that is given this length ends the one that is on.
const END_NOW_MINUTES: u16 = 0;

pub struct StreetPage {
    signal_edit: Option<SignalEdit>,
    /// How long a market or a storm is to last.
    duration_minutes: f32,
    dependants: Option<MainDependants>,
}

/// The green times of the signal that is on show, by phase.
struct SignalEdit {
    junction: JunctionId,
    /// As the signal has them.
    current_greens_s: Vec<f32>,
    /// As the sliders have them.
    edited_greens_s: Vec<f32>,
}

/// By utility, how many buildings get it through the main under one road.
#[derive(Clone, Copy)]
struct MainDependants {
    main: RoadId,
    counts: [usize; Utility::ALL.len()],
}

impl Default for StreetPage {
    fn default() -> Self {
        Self {
            signal_edit: None,
            duration_minutes: 30.0,
            dependants: None,
        }
    }
}

impl StreetPage {
    /// Shows what can be done to the street, the mains and the signal nearest to the clicked point,
    /// and to the whole city. Under that are the closures and cuts elsewhere, and the log.
    pub fn show(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        let world = status.world;
        let streets = &world.city().streets;
        let spot = status.clicked_point.truncate();
        let road = streets.nearest_road(spot);
        let main = world.simulation().utilities.mains.nearest(spot);
        let mut interventions = Vec::new();

        note_label(ui, INTRODUCTION);
        pin_road(ui, status, road);
        section_heading(ui, "Street");
        interventions.extend(show_closure_button(ui, world, road));
        interventions.extend(self.show_mains_section(ui, world, main));
        show_overlay_row(ui, status, requests);
        if let Some(junction) = streets.nearest_signalled_junction(spot) {
            interventions.extend(self.show_signal_section(ui, world, junction));
        }
        interventions.extend(self.show_occasions_section(ui, world, spot));
        interventions.extend(show_elsewhere_section(ui, world, road, main));
        show_event_log(ui, world);

        for intervention in interventions {
            requests.push(Request::Command(Command::Intervene(intervention)));
        }
    }

    /// A button to cut or mend each utility's main under a road, and what depends on them.
    fn show_mains_section(
        &mut self,
        ui: &mut Ui,
        world: &World,
        main: RoadId,
    ) -> Vec<Intervention> {
        section_heading(ui, "Mains");
        note_label(ui, world.city().streets.road_name_with_cross_street(main));
        let counts = self.cached_dependants(world, main).counts;
        let buttons = Utility::ALL
            .into_iter()
            .zip(counts)
            .filter_map(|(utility, count)| {
                let subject = if count == 1 {
                    "building depends"
                } else {
                    "buildings depend"
                };
                show_main_button(
                    ui,
                    world,
                    utility,
                    main,
                    format!("{count} {subject} on it."),
                )
            });
        buttons.collect()
    }

    /// The buildings that depend on a main. They are counted again only for another main.
    fn cached_dependants(&mut self, world: &World, main: RoadId) -> MainDependants {
        self.dependants
            .take_if(|dependants| dependants.main != main);
        *self.dependants.get_or_insert_with(|| MainDependants {
            main,
            counts: Utility::ALL.map(|utility| count_dependants(world, utility, main)),
        })
    }

    /// A slider for each of a signal's green times, and a button to apply them. The sliders start
    /// afresh for another signal, or when this one's times change.
    fn show_signal_section(
        &mut self,
        ui: &mut Ui,
        world: &World,
        junction: JunctionId,
    ) -> Option<Intervention> {
        let city = world.city();
        let signals = &world.simulation().signals;
        let current_greens_s = signals.greens_s(&city.network, junction);
        self.signal_edit
            .take_if(|edit| edit.junction != junction || edit.current_greens_s != current_greens_s);
        let edit = self.signal_edit.get_or_insert_with(|| SignalEdit {
            junction,
            edited_greens_s: current_greens_s.clone(),
            current_greens_s,
        });

        section_heading(ui, "Signal");
        for (green_s, phase) in edit.edited_greens_s.iter_mut().zip(0_u8..) {
            // A street's name is too long for a slider's label.
            wrapped_label(ui, phase_name(city, junction, phase));
            let range_s = f32::from(*GREEN_RANGE_S.start())..=f32::from(*GREEN_RANGE_S.end());
            slider_row(ui, "Green", green_s, range_s, |seconds| {
                format!("{seconds:.0} s")
            });
        }
        let mut caption = city.streets.junction_name(junction);
        if signals.is_dark(junction) {
            caption += ", which has no power";
        }
        let is_edited = edit.edited_greens_s != edit.current_greens_s;
        captioned_button(ui, "Retime", is_edited, caption).then(|| Intervention::Retime {
            junction,
            greens_s: rounded_greens_s(&edit.edited_greens_s),
        })
    }

    /// A slider for how long an occasion lasts, and buttons for a market, a storm and its refuge.
    fn show_occasions_section(
        &mut self,
        ui: &mut Ui,
        world: &World,
        near: Vec2,
    ) -> Option<Intervention> {
        section_heading(ui, "Occasions");
        let range =
            f32::from(*DURATION_RANGE_MINUTES.start())..=f32::from(*DURATION_RANGE_MINUTES.end());
        let format_value = |minutes: f32| duration_text(60.0 * minutes.round());
        slider_row(
            ui,
            "Lasting",
            &mut self.duration_minutes,
            range,
            format_value,
        );
        let minutes = self.duration_minutes.round() as u16;
        let market = show_market_button(ui, world, near, minutes);
        let storm = show_storm_button(ui, world, minutes);
        let refuge = show_refuge_button(ui, world, near);
        storm.or(market).or(refuge)
    }
}

/// Shows a button with a caption beside it, and returns whether it was clicked.
fn captioned_button(
    ui: &mut Ui,
    label: &str,
    is_enabled: bool,
    caption: impl Into<String>,
) -> bool {
    let row = ui.horizontal(|ui| {
        let button = Button::new(label).min_size(vec2(104.0, 0.0));
        let is_clicked = ui.add_enabled(is_enabled, button).clicked();
        wrapped_label(ui, caption);
        is_clicked
    });
    row.inner
}

/// Marks the middle of a road in the picture with an orange dot.
fn pin_road(ui: &Ui, status: &ExplorerStatus, road: RoadId) {
    let road = &status.world.city().streets.roads[road];
    let middle = road.surface_at(road.length_m / 2.0, 0.0);
    draw_pin_over_city(ui.ctx(), &status.camera, middle, ACCENT);
}

/// A button that closes a road, or reopens it.
fn show_closure_button(ui: &mut Ui, world: &World, road: RoadId) -> Option<Intervention> {
    let is_closed = world.simulation().closures.roads.contains_key(&road);
    let (label, intervention) = if is_closed {
        ("Reopen", Intervention::Reopen(road))
    } else {
        ("Close", Intervention::Close(road))
    };
    let caption = world.city().streets.road_name_with_cross_street(road);
    captioned_button(ui, label, true, caption).then_some(intervention)
}

/// A button that cuts a utility's main, or calls a crew to mend it if none has been called.
fn show_main_button(
    ui: &mut Ui,
    world: &World,
    utility: Utility,
    main: RoadId,
    caption: String,
) -> Option<Intervention> {
    let name = utility.name();
    let Some(cut) = world.simulation().utilities.cut_at(utility, main) else {
        return captioned_button(ui, &format!("Cut {name}"), true, caption)
            .then_some(Intervention::Cut(utility, main));
    };
    let needs_crew = cut.crew == Crew::NotCalled;
    let caption = format!("{caption} {}", world.crew_text(cut));
    captioned_button(ui, &format!("Mend {name}"), needs_crew, caption)
        .then_some(Intervention::Mend(utility, main))
}

/// How many buildings get a utility through the main under a road.
fn count_dependants(world: &World, utility: Utility, main: RoadId) -> usize {
    let mains = &world.simulation().utilities.mains;
    let is_fed_through_main = |building_main: RoadId| {
        mains
            .upstream(world.city(), utility, building_main)
            .any(|road| road == main)
    };
    let buildings = world.city().buildings.indexed();
    buildings
        .filter(|&(index, _)| is_fed_through_main(mains.served_by[index]))
        .count()
}

/// The choice between no overlay and that of each utility.
fn show_overlay_row(ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
    let layers = [
        (None, "None"),
        (Some(Layer::Power), "Power"),
        (Some(Layer::Water), "Water"),
        (Some(Layer::Gas), "Gas"),
        (Some(Layer::Drains), "Drains"),
        (Some(Layer::Post), "Post"),
    ];
    if let Some(picked) = labelled_row(ui, "Overlay", |ui| pick_option(ui, status.layer(), layers))
    {
        requests.push(Request::SetLayer(picked));
    }
}

/// The name of a street that has green in a signal's phase, or "People" if no lane has.
fn phase_name(city: &City, junction: JunctionId, phase: u8) -> &str {
    let mut lanes = city.network.lanes.iter();
    match lanes.find(|lane| lane.junction == junction && lane.phase == phase) {
        Some(lane) => city.streets.road_name(lane.road),
        None => "People",
    }
}

/// Green times in whole seconds within their limits. A phase that the signal lacks gets the least.
fn rounded_greens_s(greens_s: &[f32]) -> [u8; MAX_SIGNAL_PHASES] {
    std::array::from_fn(|phase| {
        let seconds = greens_s
            .get(phase)
            .map_or(0, |seconds| seconds.round() as u8);
        seconds.clamp(*GREEN_RANGE_S.start(), *GREEN_RANGE_S.end())
    })
}

/// A button that starts a market of `minutes` in the park nearest to a point, or ends the one that
/// is on. It is disabled in a storm, and in a city without a park.
fn show_market_button(
    ui: &mut Ui,
    world: &World,
    near: Vec2,
    minutes: u16,
) -> Option<Intervention> {
    let simulation = world.simulation();
    let venue = market::nearest_park(world.city(), near);
    let is_enabled = venue.is_some() && simulation.storm.is_none();
    if let Some(market) = &simulation.market {
        let total = market.stalls.len();
        let up = market.stalls.iter().filter(|stall| stall.is_up).count();
        let caption = format!("{up} of {total} vendors have put up their stalls");
        let end = Intervention::Market {
            near,
            minutes: END_NOW_MINUTES,
        };
        return captioned_button(ui, "End it", is_enabled, caption).then_some(end);
    }
    let caption = match venue {
        Some(park) => format!("In {}", park.name),
        None => "The city has no park".into(),
    };
    let start = Intervention::Market { near, minutes };
    captioned_button(ui, "Market day", is_enabled, caption).then_some(start)
}

/// A button that starts a storm of `minutes`, or ends the one that is on.
fn show_storm_button(ui: &mut Ui, world: &World, minutes: u16) -> Option<Intervention> {
    if world.simulation().storm.is_some() {
        let caption = match world.people_count() {
            1 => "1 person is still out in the storm".into(),
            count => format!("{count} people are still out in the storm"),
        };
        let end = Intervention::Storm {
            minutes: END_NOW_MINUTES,
        };
        return captioned_button(ui, "End it", true, caption).then_some(end);
    }
    let start = Intervention::Storm { minutes };
    captioned_button(ui, "Storm", true, "People make for the nearest door").then_some(start)
}

/// A button that makes the public building nearest to a point the storm refuge, or shuts the refuge.
fn show_refuge_button(ui: &mut Ui, world: &World, near: Vec2) -> Option<Intervention> {
    if let Some(door) = world.simulation().civic.refuge {
        let caption = format!(
            "{} is the refuge, with {} inside",
            world.building_name(door as usize),
            world.count_in_refuge()
        );
        return captioned_button(ui, "Shut it", true, caption)
            .then_some(Intervention::Refuge { near: None });
    }
    let building = refuge_near(world.city(), near)?;
    let caption = format!(
        "In {}, for those whose homes fail in a storm",
        world.building_name(building)
    );
    captioned_button(ui, "Refuge", true, caption)
        .then_some(Intervention::Refuge { near: Some(near) })
}

/// Buttons for the closed roads and the cut mains, other than those that are already on show.
fn show_elsewhere_section(
    ui: &mut Ui,
    world: &World,
    shown_road: RoadId,
    shown_main: RoadId,
) -> Vec<Intervention> {
    let simulation = world.simulation();
    let all_closed = simulation.closures.roads.keys().copied();
    let closed: Vec<RoadId> = all_closed.filter(|&road| road != shown_road).collect();
    let all_cuts = simulation.utilities.cuts().iter();
    let cuts: Vec<_> = all_cuts.filter(|cut| cut.road != shown_main).collect();
    if !closed.is_empty() || !cuts.is_empty() {
        section_heading(ui, "Elsewhere");
    }
    let mut interventions = Vec::new();
    for road in closed {
        interventions.extend(show_closure_button(ui, world, road));
    }
    for cut in cuts {
        let caption = format!(
            "On {}.",
            world.city().streets.road_name_with_cross_street(cut.road)
        );
        interventions.extend(show_main_button(ui, world, cut.utility, cut.road, caption));
    }
    interventions
}

/// The latest events that are not routine, each with how far the news of it has spread.
fn show_event_log(ui: &mut Ui, world: &World) {
    let simulation = world.simulation();
    let newest_first = simulation.causes.records.iter().rev();
    let notable = newest_first.filter(|record| !record.event.is_routine());
    let records: Vec<_> = notable.take(MAX_EVENTS).collect();
    if !records.is_empty() {
        section_heading(ui, "What has happened");
    }
    for record in records {
        wrapped_label(ui, world.record_text(record) + ".");
        let NewsReach {
            witnesses,
            informed,
        } = simulation
            .residents
            .whereabouts
            .news
            .count_witnesses_and_informed(record.number);
        if informed > 0 {
            note_label(
                ui,
                format!("{witnesses} were there, and {informed} know of it."),
            );
        }
    }
}
