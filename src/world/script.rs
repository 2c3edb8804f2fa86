//! Commands from a text file, one to a line: `SECONDS VERB ...`. `docs/living-city.md` lists the verbs.

use super::commands::{Entry, MOST_CROWD, Origin};
use super::{Command, World};
use crate::city::{City, Directory, EYE_HEIGHT_M, JunctionId, Place, Pose, RoadId, loose_spelling};
use crate::player::{Controls, STEPS_PER_SECOND, Travel};
use crate::recipe::{
    CURLY_QUOTES, InputError, Recipe, excerpt, parse_number, with_plain_line_ends,
};
use crate::sim::interventions::{GREENS_S, Intervention, MINUTES};
use crate::sim::market;
use crate::sim::utilities::Utility;
use glam::Vec2;
use std::collections::BTreeMap;

const VERBS: &str = "close, reopen, cut, mend, retime, market, storm, time, date, weather, crowd, enter, steer or tour";
const TRAVELS: [(&str, Travel); 5] = [
    ("walk", Travel::Walk),
    ("drive", Travel::Drive),
    ("bike", Travel::Cycle),
    ("heli", Travel::Fly),
    ("fly", Travel::Fly),
];
/// Word processors end a line with one of the others.
const LINE_ENDS: [char; 6] = ['\n', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
/// A spot further than this from all that is built is taken for a slip of the hand.
const FURTHEST_M: f32 = 3000.0;
/// At one moment. Each takes some hundredths of a second, and only the last of its kind counts.
const MOST_SLOW_LINES: u32 = 100;
/// 31 days.
pub const LONGEST_RUN_S: f32 = 2_678_400.0;

impl World {
    /// Adds the commands of a script, as `--commands` reads it. Their times count from tick 0.
    ///
    /// # Errors
    /// A line cannot be read, names no place in the city, or is for a time that has passed; the world is then unchanged.
    pub fn schedule(&mut self, script: &str) -> Result<(), InputError> {
        let script = with_plain_line_ends(script);
        let mut reader = Reader::new(&self.city);
        let mut saved = SavedScript::of(&self.log.entries);
        let mut entries = Vec::new();
        let lines = script.split(LINE_ENDS).map(|line| {
            line.split_once('#')
                .map_or(line, |(line, _remark)| line)
                .trim()
        });
        for (line, number) in lines.zip(1..).filter(|(line, _)| !line.is_empty()) {
            let refuse = |reason: InputError| {
                InputError(format!("line {number} ({}): {reason}", excerpt(line)))
            };
            let entry = reader.entry(line, number).map_err(refuse)?;
            if saved.holds(&entry) {
                continue;
            }
            if entry.step < self.steps {
                let now_s = self.seconds(0.0);
                return Err(refuse(InputError(format!(
                    "times count from the city's start, and it is already at {now_s:.1} s"
                ))));
            }
            entries.push(entry);
        }
        self.log.entries.extend(entries);
        self.log.entries[self.log.played..].sort_by_key(|entry| entry.step);
        self.play_log();
        Ok(())
    }
}

/// The scripted commands that are in the log already, as they are in a save that was made under the same script.
struct SavedScript<'a> {
    /// In the order of their steps.
    entries: Vec<&'a Entry>,
    /// Where the last was found. The next is most often just after it.
    cursor: usize,
}

impl<'a> SavedScript<'a> {
    fn of(log: &'a [Entry]) -> Self {
        Self {
            entries: log.iter().filter(|entry| entry.is_scripted()).collect(),
            cursor: 0,
        }
    }

    fn holds(&mut self, wanted: &Entry) -> bool {
        let first = self
            .entries
            .partition_point(|entry| entry.step < wanted.step);
        let end = self
            .entries
            .partition_point(|entry| entry.step <= wanted.step)
            .max(first);
        let cursor = self.cursor.clamp(first, end);
        let found = (cursor..end)
            .chain(first..cursor)
            .find(|&index| is_same_line(self.entries[index].command, wanted.command));
        self.cursor = found.unwrap_or(self.cursor);
        found.is_some()
    }
}

fn is_same_line(saved: Command, wanted: Command) -> bool {
    match (saved, wanted) {
        // The first release logged `enter` at a place in this way.
        (Command::Enter { travel: saved, .. }, Command::Visit { travel: wanted, .. }) => {
            saved == wanted
        }
        _ => saved == wanted,
    }
}

/// Whether it takes a search of the city, or a look at every resident.
fn is_slow(command: Command) -> bool {
    command.travel().is_some()
        || matches!(
            command,
            Command::SetTime { .. } | Command::Intervene(Intervention::Market { .. })
        )
}

/// The first word, and the rest. A list such as `30, 12` is one word, however it is spaced.
fn word(text: &str) -> (&str, &str) {
    let mut gaps = text
        .match_indices(char::is_whitespace)
        .map(|(index, _)| text.split_at(index));
    let is_outside_list = |(before, after): &(&str, &str)| {
        !before.ends_with(char::is_whitespace)
            && !before.ends_with(',')
            && !after.trim_start().starts_with(',')
    };
    gaps.find(is_outside_list)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(|letter: char| matches!(letter, '"' | '\'') || CURLY_QUOTES.contains(&letter))
        .trim()
}

fn one_of<T: Copy>(word: &str, options: &[(&str, T)]) -> Result<T, InputError> {
    let names = || {
        options
            .iter()
            .map(|option| option.0)
            .collect::<Vec<&str>>()
            .join(" or ")
    };
    let found = options
        .iter()
        .find(|option| option.0.eq_ignore_ascii_case(unquoted(word)));
    found
        .map(|option| option.1)
        .ok_or_else(|| InputError(format!("\"{}\" must be {}", excerpt(word), names())))
}

/// Where a line says that something happens.
enum Site {
    Named(Place),
    Spot(Vec2),
}

impl Site {
    fn position(&self) -> Vec2 {
        match self {
            Self::Named(place) => place.position.truncate(),
            Self::Spot(spot) => *spot,
        }
    }

    /// Where it is seen from.
    fn view(&self, city: &City) -> Pose {
        match self {
            Self::Named(place) if place.aerial => place.approach,
            Self::Named(place) => place.view,
            Self::Spot(spot) => Pose {
                position: spot.extend(city.ground_height(*spot) + EYE_HEIGHT_M),
                yaw: 0.0,
                pitch: 0.0,
            },
        }
    }
}

/// Anything that `--at` takes, or `EAST,NORTH`.
fn site(directory: &Directory, text: &str) -> Result<Site, InputError> {
    let city = directory.city;
    let text = unquoted(text);
    if text.is_empty() {
        return Err(InputError(
            "it lacks a place: a name, or EAST,NORTH in metres".into(),
        ));
    }
    let is_number = |text: &str| parse_number("east", text, f32::MIN, f32::MAX).is_ok();
    let bare = text.trim_matches(['(', ')', '[', ']']);
    let pair = bare
        .split_once(',')
        .or_else(|| bare.split_once(' ').filter(|(_, north)| is_number(north)));
    if let Some((east, north)) = pair.filter(|(east, _)| is_number(east)) {
        let metres = |name: &str, text: &str| parse_number(name, text, -60_000.0, 60_000.0);
        let spot = city
            .compass()
            .grid(Vec2::new(metres("east", east)?, metres("north", north)?));
        if city.terrain.built_bounds.depth(spot) < -FURTHEST_M {
            return Err(InputError(format!(
                "that is over {FURTHEST_M} m outside the city"
            )));
        }
        return Ok(Site::Spot(spot));
    }
    directory
        .find(text)
        .map(Site::Named)
        .or_else(|refusal| corner(city, text).map(Site::Spot).ok_or(refusal))
}

/// A block or a junction by the name that a script's outcome gives it, such as "5th Avenue at 12th Street".
fn corner(city: &City, name: &str) -> Option<Vec2> {
    let streets = &city.streets;
    let wanted = loose_spelling(name);
    let is_named = |own: String| loose_spelling(&own) == wanted;
    let block = (0..streets.roads.len())
        .map(RoadId::new)
        .find(|&road| is_named(streets.block_name(road)));
    let junction = || {
        (0..streets.junctions.len())
            .map(JunctionId::new)
            .find(|&id| is_named(streets.junction_name(id)))
    };
    block
        .map(|road| streets.roads[road].middle())
        .or_else(|| Some(streets.junctions[junction()?].position))
}

/// Reads the lines of one script.
struct Reader<'a> {
    directory: Directory<'a>,
    /// By their text, since a long script repeats itself and a place is slow to find.
    commands: BTreeMap<&'a str, Command>,
    /// By step.
    slow_lines: BTreeMap<u64, u32>,
}

impl<'a> Reader<'a> {
    fn new(city: &'a City) -> Self {
        Self {
            directory: Directory::new(city),
            commands: BTreeMap::new(),
            slow_lines: BTreeMap::new(),
        }
    }

    fn entry(&mut self, line: &'a str, number: u32) -> Result<Entry, InputError> {
        let (seconds, text) = word(line);
        let seconds = parse_number("the time", seconds, 0.0, LONGEST_RUN_S)?;
        let step = (f64::from(seconds) * f64::from(STEPS_PER_SECOND)).round() as u64;
        let known = self.commands.get(text).copied();
        let command = known.map_or_else(|| command(&self.directory, text), Ok)?;
        self.commands.insert(text, command);
        if is_slow(command) {
            let count = self.slow_lines.entry(step).or_default();
            *count += 1;
            if *count > MOST_SLOW_LINES {
                let limit = format!(
                    "at most {MOST_SLOW_LINES} lines of enter, tour, time and market may share a moment"
                );
                return Err(InputError(limit));
            }
        }
        Ok(Entry {
            step,
            command,
            origin: Origin::Line(number),
        })
    }
}

fn command(directory: &Directory, text: &str) -> Result<Command, InputError> {
    let city = directory.city;
    let (verb, rest) = word(text);
    let verb = verb.to_lowercase();
    let (first, after) = word(rest);
    let road =
        |text: &str| site(directory, text).map(|site| city.streets.nearest_road(site.position()));
    let utility = || {
        one_of(
            first,
            &Utility::ALL.map(|utility| (utility.name(), utility)),
        )
    };
    let minutes = |text: &str| {
        parse_number("the length in minutes", text, 0.0, (*MINUTES.end()).into())
            .map(|minutes| minutes.ceil() as u16)
    };
    let moment = || {
        let mut recipe = Recipe::default();
        recipe.set(&verb, unquoted(rest)).map(|()| recipe.start)
    };
    Ok(match verb.as_str() {
        "close" => Command::Intervene(Intervention::Close(road(rest)?)),
        "reopen" | "open" => Command::Intervene(Intervention::Reopen(road(rest)?)),
        "cut" => Command::Intervene(Intervention::Cut(utility()?, road(after)?)),
        "mend" => Command::Intervene(Intervention::Mend(utility()?, road(after)?)),
        "retime" => retime(city, first, site(directory, after)?.position())?,
        "market" => {
            let minutes = minutes(first)?;
            let near = site(directory, after)?.position();
            if minutes > 0 && city.parks.is_empty() {
                return Err(InputError(
                    "this city has no park to hold a market in; a larger --scale gives it one"
                        .into(),
                ));
            }
            if minutes > 0 && market::pitches(city, near).is_empty() {
                return Err(InputError(
                    "no park near there has room for a market".into(),
                ));
            }
            Command::Intervene(Intervention::Market { minutes, near })
        }
        "storm" => Command::Intervene(Intervention::Storm {
            minutes: minutes(rest)?,
        }),
        "time" => Command::SetTime {
            second: moment()?.second,
        },
        "date" => Command::SetDate(moment()?.date),
        "weather" => Command::SetWeather(moment()?.weather),
        "crowd" => Command::SetCrowd(parse_number("the multiple", rest, 0.0, MOST_CROWD)?),
        "enter" => match (one_of(first, &TRAVELS)?, site(directory, after)?) {
            (travel, Site::Named(place)) => Command::visit(city, &place, travel),
            (travel, spot) => Command::Enter {
                travel,
                near: spot.view(city),
            },
        },
        "tour" => Command::Tour {
            near: site(directory, rest)?.view(city).position,
        },
        "steer" => steer(city, rest)?,
        _ => {
            return Err(InputError(format!(
                "\"{}\" is no command; they are {VERBS}",
                excerpt(&verb)
            )));
        }
    })
}

/// Of the signal nearest to a spot. The last green that is given stands for any later phase.
fn retime(city: &City, greens: &str, spot: Vec2) -> Result<Command, InputError> {
    let junction = city
        .streets
        .nearest_signal(spot)
        .ok_or(InputError("the city has no signals".into()))?;
    let mut greens_s = [0; 3];
    if greens.split(',').count() > greens_s.len() {
        return Err(InputError(format!(
            "a signal has at most {} phases",
            greens_s.len()
        )));
    }
    for (phase, text) in greens.split(',').enumerate() {
        let green_s = parse_number(
            "a green",
            text,
            (*GREENS_S.start()).into(),
            (*GREENS_S.end()).into(),
        )?;
        greens_s[phase..].fill(green_s.round() as u8);
    }
    Ok(Command::Intervene(Intervention::Retime {
        junction,
        greens_s,
    }))
}

fn steer(city: &City, text: &str) -> Result<Command, InputError> {
    let [forward, right, up, heading] = text.split(',').collect::<Vec<&str>>()[..] else {
        return Err(InputError("steer takes FORWARD,RIGHT,UP,HEADING".into()));
    };
    let axis = |name: &str, text: &str| {
        parse_number(name, text, -1.0, 1.0).map(|share| (127.0 * share) as i8)
    };
    let yaw = Controls::quantise_yaw(city.compass().yaw(parse_number(
        "the heading",
        heading,
        -360.0,
        360.0,
    )?));
    Ok(Command::Steer(Controls {
        forward: axis("forward", forward)?,
        right: axis("right", right)?,
        up: axis("up", up)?,
        hurry: false,
        yaw,
    }))
}
