//! Reports what each line of a script does: which road, signal or park it acts on, or why it
//! changes nothing.

use crate::city::{JunctionId, MAX_SIGNAL_PHASES, RoadId};
use crate::player::STEPS_PER_SECOND;
use crate::player::Travel;
use crate::recipe::{InputError, Weather};
use crate::sim::interventions::Intervention;
use crate::sim::market;
use crate::sim::travel::taxi_lanes;
use crate::sim::utilities::{Crew, Utility};
use crate::world::command_log::{CommandSource, LogEntry};
use crate::world::explanations::main_name;
use crate::world::{Command, World};
use glam::Vec2;

/// What a line of a script is about to do.
pub(super) enum LineOutcome {
    /// It does just what it says, so there is nothing to report.
    AsWritten,
    /// It acts on the thing that its place led to. The text names both, as in "closes 5th Avenue
    /// at 12th Street".
    Acts(String),
    /// It changes nothing, for this reason.
    NoEffect(String),
}

impl LineOutcome {
    /// Returns `NoEffect` with the reason if the condition holds, and otherwise `AsWritten`.
    pub(super) fn no_effect_if(condition: bool, reason: &str) -> Self {
        if condition {
            Self::NoEffect(reason.into())
        } else {
            Self::AsWritten
        }
    }
}

/// Names the line that a scripted entry came from: by its number, or by its time if a save has lost
/// the number.
fn line_label(entry: &LogEntry) -> String {
    if let CommandSource::ScriptLine(number) = entry.source {
        return format!("line {number}");
    }
    let time_s = entry.step as f64 / f64::from(STEPS_PER_SECOND);
    format!("the saved script's line for {time_s:.1} s")
}

impl World {
    /// From now on `listener` gets a sentence about each line of a script that names a place or
    /// changes nothing.
    pub(crate) fn set_script_listener(&mut self, listener: fn(&str)) {
        self.script_listener = Some(listener);
    }

    /// Tells the script listener, at the end of a run, which lines the run never came to.
    pub(crate) fn report_unreached_lines(&self) {
        let Some(listener) = self.script_listener else {
            return;
        };
        let pending = self.log.pending().iter();
        let mut unreached =
            pending.filter(|entry| matches!(entry.source, CommandSource::ScriptLine(_)));
        let Some(first) = unreached.next() else {
            return;
        };
        let line = line_label(first);
        let others = match unreached.count() {
            0 => String::new(),
            count => format!(", and before {count} more"),
        };
        let end_s = self.elapsed_s(0.0);
        listener(&format!(
            "{line} changes nothing yet: this run ends before it, at {end_s:.1} s{others}"
        ));
    }

    /// Tells the script listener what a scripted entry does. Call it just before the entry is
    /// executed. `will_have_player` also counts a player who enters later in this step.
    pub(in crate::world) fn report_outcome(&self, entry: &LogEntry, will_have_player: bool) {
        let Some(listener) = self.script_listener else {
            return;
        };
        if !entry.is_scripted() {
            return;
        }
        let message = match self.outcome_of_command(&entry.command, will_have_player) {
            LineOutcome::AsWritten => return,
            LineOutcome::Acts(action) => action,
            LineOutcome::NoEffect(reason) => format!("changes nothing: {reason}"),
        };
        listener(&format!("{} {message}", line_label(entry)));
    }

    /// Tells the script listener what a scripted edit or decree has done, or why it was refused.
    pub(in crate::world) fn report_result(
        &self,
        entry: &LogEntry,
        result: Result<String, InputError>,
    ) {
        if let Some(listener) = self.script_listener
            && entry.is_scripted()
        {
            let message = match result {
                Ok(summary) => summary,
                Err(reason) => format!("is refused, and changes nothing: {reason}"),
            };
            listener(&format!("{} {message}", line_label(entry)));
        }
    }

    /// Works out what a command would do to the world as it is.
    fn outcome_of_command(&self, command: &Command, will_have_player: bool) -> LineOutcome {
        let moment = self.simulation.moment();
        match *command {
            Command::InterveneNear { near, intervention } => {
                self.outcome_of_intervention(intervention.moved_to(&self.city, near))
            }
            Command::Intervene(intervention) => self.outcome_of_intervention(intervention),
            Command::Steer(_) if !will_have_player => {
                LineOutcome::NoEffect("there is nobody to steer until an \"enter\" line".into())
            }
            Command::Steer(controls) => LineOutcome::no_effect_if(
                controls == self.controls,
                "the controls are held like that already",
            ),
            Command::HailTaxi { to } => match self
                .current_avatar()
                .filter(|avatar| avatar.travel == Travel::Walk)
            {
                None => LineOutcome::NoEffect("nobody is on foot to hail it".into()),
                Some(avatar) => match taxi_lanes(
                    &self.city,
                    &self.simulation.traffic,
                    [avatar.position.truncate(), to],
                ) {
                    Ok(_) => LineOutcome::AsWritten,
                    Err(reason) => LineOutcome::NoEffect(reason.into()),
                },
            },
            Command::SetTime { second } => {
                LineOutcome::no_effect_if(second == moment.second_of_day, "it is that time already")
            }
            Command::SetDate(date) => {
                LineOutcome::no_effect_if(date == moment.date, "it is that date already")
            }
            Command::SetWeather(weather) => LineOutcome::no_effect_if(
                self.is_lasting_weather(weather),
                "that is the weather already",
            ),
            Command::SetCrowd(_) if self.city.recipe.fixed_people_count.is_some() => {
                LineOutcome::NoEffect("the recipe holds the number of people".into())
            }
            Command::SetCrowd(multiple) => LineOutcome::no_effect_if(
                multiple == self.simulation.crowd_multiplier,
                "the crowd is that size already",
            ),
            _ => LineOutcome::AsWritten,
        }
    }

    /// Whether this is the present weather, and also the one that any storm will clear to.
    fn is_lasting_weather(&self, weather: Weather) -> bool {
        let storm = self.simulation.storm;
        weather == self.simulation.moment().weather
            && storm.is_none_or(|storm| storm.weather_before == weather)
    }

    /// Works out what an intervention would do to the world as it is.
    fn outcome_of_intervention(&self, intervention: Intervention) -> LineOutcome {
        match intervention {
            _ if !intervention.has_target(&self.city) => {
                LineOutcome::NoEffect("there is no such road or signal now".into())
            }
            Intervention::Close(road) => self.outcome_of_closing(road),
            Intervention::Reopen(road) => self.outcome_of_reopening(road),
            Intervention::Cut(utility, road) => self.outcome_of_cutting(utility, road),
            Intervention::Mend(utility, road) => self.outcome_of_mending(utility, road),
            Intervention::Retime { junction, greens_s } => {
                self.outcome_of_retiming(junction, greens_s)
            }
            Intervention::Market { near, minutes } => self.outcome_of_market(near, minutes),
            Intervention::Storm { minutes } => LineOutcome::no_effect_if(
                minutes == 0 && self.simulation.storm.is_none(),
                "there is no storm to end",
            ),
            Intervention::Enact(ordinance) => self.outcome_of_legislating(ordinance, true),
            Intervention::Repeal(ordinance) => self.outcome_of_legislating(ordinance, false),
            Intervention::Answer {
                petition,
                is_granted,
            } => self.outcome_of_answering(petition, is_granted),
            Intervention::Refuge { near } => self.outcome_of_refuge(near),
        }
    }

    fn outcome_of_closing(&self, road: RoadId) -> LineOutcome {
        let block = self.city.streets.road_name_with_cross_street(road);
        if self.simulation.closures.roads.contains_key(&road) {
            LineOutcome::NoEffect(format!("{block} is closed already"))
        } else {
            LineOutcome::Acts(format!("closes {block}"))
        }
    }

    fn outcome_of_reopening(&self, road: RoadId) -> LineOutcome {
        let block = self.city.streets.road_name_with_cross_street(road);
        if self.simulation.closures.roads.contains_key(&road) {
            LineOutcome::Acts(format!("reopens {block}"))
        } else {
            LineOutcome::NoEffect(format!("{block} is not closed"))
        }
    }

    fn outcome_of_cutting(&self, utility: Utility, road: RoadId) -> LineOutcome {
        let main = main_name(&self.city.streets, utility, road);
        match self.simulation.utilities.cut_at(utility, road) {
            None => LineOutcome::Acts(format!("cuts {main}")),
            Some(_) => LineOutcome::NoEffect(format!("{main} is cut already")),
        }
    }

    fn outcome_of_mending(&self, utility: Utility, road: RoadId) -> LineOutcome {
        let main = main_name(&self.city.streets, utility, road);
        let cut = self.simulation.utilities.cut_at(utility, road);
        match cut.map(|cut| cut.crew) {
            None => LineOutcome::NoEffect(format!("{main} is not cut")),
            Some(Crew::NotCalled) => LineOutcome::Acts(format!("calls a crew to {main}")),
            Some(_) => LineOutcome::NoEffect(format!("a crew has been called to {main} already")),
        }
    }

    /// Works out whether new green times, one for each phase, would change a signal. The text warns
    /// of a third green that a signal of two phases ignores.
    fn outcome_of_retiming(
        &self,
        junction: JunctionId,
        wanted_greens_s: [u8; MAX_SIGNAL_PHASES],
    ) -> LineOutcome {
        let signals = &self.simulation.signals;
        let present_greens_s = signals.greens_s(&self.city.network, junction);

        let junction_name = self.city.streets.junction_name(junction);
        let mut signal = format!("the signal at {junction_name}");
        // A line that gives no third green repeats its second.
        let [_, second_green_s, third_green_s] = wanted_greens_s;
        if present_greens_s.len() == 2 && third_green_s != second_green_s {
            signal += " (of only 2 phases)";
        }

        let is_unchanged = present_greens_s
            .iter()
            .zip(wanted_greens_s)
            .all(|(&present_s, wanted_s)| present_s == f32::from(wanted_s));
        if is_unchanged {
            LineOutcome::NoEffect(format!("{signal} has those greens already"))
        } else {
            LineOutcome::Acts(format!("retimes {signal}"))
        }
    }

    /// Works out where a market would be held. A length of 0 minutes ends the present market.
    fn outcome_of_market(&self, near: Vec2, minutes: u16) -> LineOutcome {
        if minutes == 0 {
            let has_no_market = self.simulation.market.is_none();
            return LineOutcome::no_effect_if(has_no_market, "there is no market to end");
        }
        if self.simulation.storm.is_some() {
            return LineOutcome::NoEffect("no market is held in a storm".into());
        }
        match market::nearest_park(&self.city, near) {
            Some(park) => LineOutcome::Acts(format!("calls a market in {}", park.name)),
            None => LineOutcome::AsWritten,
        }
    }
}
