//! Parses the verb of a script's line, with its arguments, into a command.

use super::civic::parse_civic;
use super::decrees::{is_decree_verb, parse_decree};
use super::edits::{is_edit_verb, parse_edit};
use super::locations::ScriptLocation;
use super::words::{parse_keyword, split_first_word, strip_quotes};
use crate::city::{City, Gazetteer, JunctionId, MAX_SIGNAL_PHASES, RoadId};
use crate::player::{Controls, Travel};
use crate::recipe::{InputError, Moment, Recipe, excerpt, parse_number};
use crate::sim::interventions::{DURATION_RANGE_MINUTES, GREEN_RANGE_S, Intervention};
use crate::sim::market;
use crate::sim::utilities::Utility;
use crate::world::commands::{Command, MAX_CROWD_MULTIPLE};
use glam::Vec2;

const VERB_LIST: &str = "close, reopen, cut, mend, retime, market, storm, refuge, enact, repeal, grant, \
                         refuse, time, date, weather, \
                         crowd, enter, steer, tour, road, remove, control, floors, raise, level, \
                         plant, zone, build, line, undo, redo, mayor, tax, fund, borrow, repay, days, \
                         ignite or taxi";
const TRAVEL_KEYWORDS: [(&str, Travel); 5] = [
    ("walk", Travel::Walk),
    ("drive", Travel::Drive),
    ("bike", Travel::Cycle),
    ("heli", Travel::Fly),
    ("fly", Travel::Fly),
];
/// The value of an axis of [`Controls`] that is pushed all the way.
const FULL_AXIS: f32 = 127.0;

/// Parses `VERB ...`, which is a line without its time. Where the city `may_change` first, a road
/// or a signal is looked for again when that time comes.
pub fn parse_command(
    gazetteer: &Gazetteer,
    text: &str,
    may_change: bool,
) -> Result<Command, InputError> {
    let (verb, arguments) = split_first_word(text);
    let verb = verb.to_lowercase();
    let command = match verb.as_str() {
        "close" | "reopen" | "open" | "cut" | "mend" | "retime" => {
            let (intervention, near) = parse_street_intervention(gazetteer, &verb, arguments)?;
            if may_change {
                Command::InterveneNear { near, intervention }
            } else if intervention.has_target(gazetteer.city) {
                Command::Intervene(intervention)
            } else {
                return Err(InputError("the city has no signals".into()));
            }
        }
        _ if is_edit_verb(&verb) => Command::Edit(parse_edit(gazetteer, &verb, arguments)?),
        _ if is_decree_verb(&verb) => Command::Govern(parse_decree(gazetteer, &verb, arguments)?),
        "market" => Command::Intervene(parse_market(gazetteer, arguments)?),
        "storm" => Command::Intervene(Intervention::Storm {
            minutes: parse_minutes(arguments)?,
        }),
        "enact" | "repeal" | "grant" | "refuse" | "refuge" => {
            Command::Intervene(parse_civic(gazetteer, &verb, arguments)?)
        }
        "time" => Command::SetTime {
            second: parse_moment_setting("time", arguments)?.second_of_day,
        },
        "date" => Command::SetDate(parse_moment_setting("date", arguments)?.date),
        "weather" => Command::SetWeather(parse_moment_setting("weather", arguments)?.weather),
        "crowd" => Command::SetCrowd(parse_number(
            "the multiple",
            arguments,
            0.0,
            MAX_CROWD_MULTIPLE,
        )?),
        "enter" => parse_enter(gazetteer, arguments)?,
        "tour" => {
            let location = ScriptLocation::parse(gazetteer, arguments)?;
            let near = location.view_on_foot(gazetteer.city).position;
            Command::Tour { near }
        }
        "taxi" => Command::HailTaxi {
            to: ScriptLocation::parse(gazetteer, arguments)?.position(),
        },
        "steer" => Command::Steer(parse_controls(gazetteer.city, arguments)?),
        _ => {
            return Err(InputError(format!(
                "\"{}\" is no command; they are {VERB_LIST}",
                excerpt(&verb)
            )));
        }
    };
    Ok(command)
}

/// Parses `PLACE` after `close` or `reopen`, `UTILITY PLACE` after `cut` or `mend`,
/// and `GREENS PLACE` after `retime`. Returns what is done to the nearest road or signal, and the
/// place.
fn parse_street_intervention(
    gazetteer: &Gazetteer,
    verb: &str,
    text: &str,
) -> Result<(Intervention, Vec2), InputError> {
    let (first_word, rest) = split_first_word(text);
    let utility = || {
        let names = Utility::ALL.map(|utility| (utility.name(), utility));
        parse_keyword(first_word, &[("drain", Utility::Drains)])
            .or_else(|_| parse_keyword(first_word, &names))
    };
    let any_road = RoadId(0);
    let (intervention, place) = match verb {
        "close" => (Intervention::Close(any_road), text),
        "cut" => (Intervention::Cut(utility()?, any_road), rest),
        "mend" => (Intervention::Mend(utility()?, any_road), rest),
        "retime" => (
            Intervention::Retime {
                junction: JunctionId(0),
                greens_s: parse_greens(first_word)?,
            },
            rest,
        ),
        _ => (Intervention::Reopen(any_road), text),
    };
    let near = ScriptLocation::parse(gazetteer, place)?.position();
    Ok((intervention.moved_to(gazetteer.city, near), near))
}

/// Parses a list such as `30,12` as the whole seconds of green for each phase. The last green that
/// is given stands for any later phase.
fn parse_greens(text: &str) -> Result<[u8; MAX_SIGNAL_PHASES], InputError> {
    if text.split(',').count() > MAX_SIGNAL_PHASES {
        return Err(InputError(format!(
            "a signal has at most {MAX_SIGNAL_PHASES} phases"
        )));
    }
    let min_s = f32::from(*GREEN_RANGE_S.start());
    let max_s = f32::from(*GREEN_RANGE_S.end());
    let mut greens_s = [0; MAX_SIGNAL_PHASES];
    for (phase, green) in text.split(',').enumerate() {
        let green_s = parse_number("a green", green, min_s, max_s)?;
        greens_s[phase..].fill(green_s.round() as u8);
    }
    Ok(greens_s)
}

/// Parses `MINUTES PLACE`. A park near the place must have room for stalls, unless the line ends a
/// market by giving 0 minutes.
fn parse_market(gazetteer: &Gazetteer, text: &str) -> Result<Intervention, InputError> {
    let city = gazetteer.city;
    let (duration, place) = split_first_word(text);
    let minutes = parse_minutes(duration)?;
    let near = ScriptLocation::parse(gazetteer, place)?.position();
    let starts_market = minutes > 0;
    if starts_market && city.parks.is_empty() {
        return Err(InputError(
            "this city has no park to hold a market in; a larger --scale gives it one".into(),
        ));
    }
    if starts_market && market::lay_out_stalls(city, near).is_empty() {
        return Err(InputError(
            "no park near there has room for a market".into(),
        ));
    }
    Ok(Intervention::Market { minutes, near })
}

/// Parses how long a market or a storm lasts, rounded up to whole minutes.
fn parse_minutes(text: &str) -> Result<u16, InputError> {
    let max_minutes = f32::from(*DURATION_RANGE_MINUTES.end());
    let minutes = parse_number("the length in minutes", text, 0.0, max_minutes)?;
    Ok(minutes.ceil() as u16)
}

/// Parses a value as a recipe would for the key `time`, `date` or `weather`. The other fields of
/// the result are the defaults.
fn parse_moment_setting(key: &str, text: &str) -> Result<Moment, InputError> {
    let mut recipe = Recipe::default();
    recipe.set(key, strip_quotes(text))?;
    Ok(recipe.start)
}

/// Parses `TRAVEL PLACE`. The player goes to see a named place, or to the safe spot nearest to a
/// point.
fn parse_enter(gazetteer: &Gazetteer, text: &str) -> Result<Command, InputError> {
    let city = gazetteer.city;
    let (keyword, place) = split_first_word(text);
    let travel = parse_keyword(keyword, &TRAVEL_KEYWORDS)?;
    let command = match ScriptLocation::parse(gazetteer, place)? {
        ScriptLocation::Named(place) => Command::visit(city, &place, travel),
        point => Command::Enter {
            travel,
            near: point.view_on_foot(city),
        },
    };
    Ok(command)
}

/// Parses `FORWARD,RIGHT,UP,HEADING`: three axes from -1 to 1, and a compass heading in degrees.
fn parse_controls(city: &City, text: &str) -> Result<Controls, InputError> {
    let parts: Vec<&str> = text.split(',').collect();
    let [forward, right, up, heading] = parts[..] else {
        return Err(InputError("steer takes FORWARD,RIGHT,UP,HEADING".into()));
    };
    let heading_deg = parse_number("the heading", heading, -360.0, 360.0)?;
    Ok(Controls {
        forward: parse_axis("forward", forward)?,
        right: parse_axis("right", right)?,
        up: parse_axis("up", up)?,
        hurry: false,
        yaw: Controls::quantise_yaw(city.compass().yaw_from_heading(heading_deg)),
    })
}

/// Parses a number from -1 to 1 as the value of a control axis. An error calls it `name`.
fn parse_axis(name: &str, text: &str) -> Result<i8, InputError> {
    let share = parse_number(name, text, -1.0, 1.0)?;
    Ok((FULL_AXIS * share) as i8)
}
