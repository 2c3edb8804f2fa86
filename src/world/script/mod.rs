//! Commands from a text file, one to a line: `SECONDS VERB ...`. `docs/living-city.md` lists the
//! verbs.

mod civic;
mod decrees;
mod edits;
mod locations;
mod outcomes;
mod verbs;
mod words;

use super::command_log::{CommandSource, LogEntry};
use super::{Command, World};
use crate::city::{City, Gazetteer};
use crate::player::STEPS_PER_SECOND;
use crate::recipe::{InputError, excerpt, normalize_line_endings, parse_number};
use crate::sim::interventions::Intervention;
use std::collections::BTreeMap;
use std::mem::discriminant;
use verbs::parse_command;
use words::split_first_word;

pub use edits::parse_edit_line;

/// The newline, and the other characters with which word processors end a line.
const LINE_ENDS: [char; 6] = ['\n', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
/// Each slow command takes some hundredths of a second, and of those at one step only the last of
/// its kind counts.
const MAX_SLOW_LINES_PER_STEP: u32 = 100;
/// Each edit takes some thousandths of a second.
const MAX_EDIT_LINES: usize = 5000;
/// The longest that a run may last, and so the latest time of a line: 31 days.
pub const MAX_RUN_S: f32 = 2_678_400.0;

impl World {
    /// Adds the commands of a script, as `--commands` reads it. Their times count from tick 0.
    ///
    /// # Errors
    /// A line cannot be read, names no place in the city, or is for a time that has passed; the
    /// world is then unchanged.
    pub fn schedule(&mut self, script: &str) -> Result<(), InputError> {
        let entries = self.parse_new_entries(script)?;
        self.log.schedule(entries);
        self.execute_due_commands();
        Ok(())
    }

    /// Parses a script, leaving out the lines that are in the log already. An error names the first
    /// line that is bad, or whose time has passed.
    fn parse_new_entries(&self, script: &str) -> Result<Vec<LogEntry>, InputError> {
        let script = normalize_line_endings(script);
        let verb_of = |line| {
            let (_, command) = split_first_word(str::trim(line));
            split_first_word(command).0
        };
        let edit_count = script
            .split(LINE_ENDS)
            .map(strip_comment)
            .filter(|line| edits::is_edit_verb(verb_of(line)))
            .count();
        if edit_count > MAX_EDIT_LINES {
            return Err(InputError(format!(
                "it has {edit_count} edits, but a script may have at most {MAX_EDIT_LINES}"
            )));
        }
        let has_edits = edit_count > 0
            || self
                .log
                .entries
                .iter()
                .any(|entry| matches!(entry.command, Command::Edit(_)));
        let mut parser = ScriptParser::new(&self.city, has_edits);
        let mut logged = LoggedScript::from_log(&self.log.entries);
        let mut entries = Vec::new();
        for (raw_line, line_number) in script.split(LINE_ENDS).zip(1..) {
            let line = strip_comment(raw_line).trim();
            if line.is_empty() {
                continue;
            }
            let name_the_line = |reason: InputError| {
                InputError(format!("line {line_number} ({}): {reason}", excerpt(line)))
            };
            let entry = match parser.parse_line(line, line_number) {
                Ok(entry) => entry,
                // A line that has run may name what an edit has since removed.
                Err(_)
                    if has_edits
                        && parse_step(line)
                            .is_ok_and(|step| step <= self.steps && logged.has_step(step)) =>
                {
                    continue;
                }
                Err(reason) => return Err(name_the_line(reason)),
            };
            if logged.contains(&entry) {
                continue;
            }
            if entry.step < self.steps {
                let now_s = self.elapsed_s(0.0);
                return Err(name_the_line(InputError(format!(
                    "times count from the city's start, and it is already at {now_s:.1} s"
                ))));
            }
            entries.push(entry);
        }
        Ok(entries)
    }
}

/// Parses the time that begins a line.
fn parse_step(line: &str) -> Result<u64, InputError> {
    let (time_text, _) = split_first_word(line);
    let time_s = parse_number("the time", time_text, 0.0, MAX_RUN_S)?;
    Ok((f64::from(time_s) * f64::from(STEPS_PER_SECOND)).round() as u64)
}

/// Returns the part of a line before its first `#`.
fn strip_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(code, _comment)| code)
}

/// The scripted commands that are in the log already, as they are in a save that was made under the
/// same script.
struct LoggedScript<'a> {
    /// In the order of their steps.
    entries: Vec<&'a LogEntry>,
    /// The index of the last match. The next is most often just after it.
    last_match: usize,
}

impl<'a> LoggedScript<'a> {
    fn from_log(log: &'a [LogEntry]) -> Self {
        Self {
            entries: log.iter().filter(|entry| entry.is_scripted()).collect(),
            last_match: 0,
        }
    }

    fn has_step(&self, step: u64) -> bool {
        self.entries
            .binary_search_by_key(&step, |entry| entry.step)
            .is_ok()
    }

    /// Whether the same command is logged for the same step. The search through that step's entries
    /// starts at the last match and wraps round.
    fn contains(&mut self, wanted: &LogEntry) -> bool {
        let entries = &self.entries;
        let start = entries.partition_point(|entry| entry.step < wanted.step);
        let end = entries
            .partition_point(|entry| entry.step <= wanted.step)
            .max(start);
        let resume_at = self.last_match.clamp(start, end);
        let found = (resume_at..end)
            .chain(start..resume_at)
            .find(|&index| is_from_same_line(&entries[index].command, &wanted.command));
        if let Some(index) = found {
            self.last_match = index;
        }
        found.is_some()
    }
}

/// Whether a logged command is what this or an earlier release made of the line that gave `parsed`.
fn is_from_same_line(logged: &Command, parsed: &Command) -> bool {
    match (logged, parsed) {
        // The first release logged `enter` at a named place as `Enter`.
        (Command::Enter { travel: logged, .. }, Command::Visit { travel: parsed, .. }) => {
            logged == parsed
        }
        // Which road was nearest depends on the edits that had been made when the line was read.
        (
            Command::InterveneNear {
                near: logged_near,
                intervention: logged,
            },
            Command::InterveneNear { near, intervention },
        ) => logged_near == near && discriminant(logged) == discriminant(intervention),
        (Command::Intervene(logged), Command::InterveneNear { intervention, .. }) => {
            logged == intervention
        }
        _ => logged == parsed,
    }
}

/// Parses the lines of one script.
struct ScriptParser<'a> {
    gazetteer: Gazetteer<'a>,
    /// Whether the city may be another by the time of a line.
    has_edits: bool,
    /// The commands so far, by their text, since a long script repeats itself and a place is slow
    /// to find.
    command_cache: BTreeMap<&'a str, Command>,
    slow_lines_by_step: BTreeMap<u64, u32>,
}

impl<'a> ScriptParser<'a> {
    fn new(city: &'a City, has_edits: bool) -> Self {
        Self {
            has_edits,
            gazetteer: Gazetteer::new(city),
            command_cache: BTreeMap::new(),
            slow_lines_by_step: BTreeMap::new(),
        }
    }

    /// Parses `SECONDS VERB ...`, which must be trimmed and have no comment.
    fn parse_line(&mut self, line: &'a str, line_number: u32) -> Result<LogEntry, InputError> {
        let step = parse_step(line)?;
        let (_, command_text) = split_first_word(line);
        let command = self.parse_command_cached(command_text)?;
        if is_slow(&command) {
            self.count_slow_line(step)?;
        }
        Ok(LogEntry {
            step,
            command,
            source: CommandSource::ScriptLine(line_number),
        })
    }

    fn parse_command_cached(&mut self, text: &'a str) -> Result<Command, InputError> {
        if let Some(command) = self.command_cache.get(text) {
            return Ok(command.clone());
        }
        let command = parse_command(&self.gazetteer, text, self.has_edits)?;
        self.command_cache.insert(text, command.clone());
        Ok(command)
    }

    /// Counts one more slow line at a step, and fails if that makes too many.
    fn count_slow_line(&mut self, step: u64) -> Result<(), InputError> {
        let count = self.slow_lines_by_step.entry(step).or_default();
        *count += 1;
        if *count > MAX_SLOW_LINES_PER_STEP {
            return Err(InputError(format!(
                "at most {MAX_SLOW_LINES_PER_STEP} lines of enter, tour, taxi, time, market, enact and \
                 repeal may share a moment"
            )));
        }
        Ok(())
    }
}

/// Whether executing a command takes a search of the city, or a look at every resident.
fn is_slow(command: &Command) -> bool {
    command.places_player()
        || matches!(
            command,
            Command::SetTime { .. }
                | Command::HailTaxi { .. }
                | Command::Intervene(
                    Intervention::Market { .. } | Intervention::Enact(_) | Intervention::Repeal(_)
                )
        )
}
