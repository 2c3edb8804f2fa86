//! The log of commands, past and scheduled, from which a world is replayed.

use super::{Command, STEPS_PER_TICK, World};
use crate::player::Travel;

/// A command, with when it takes effect and who gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    /// The command takes effect just before this step.
    pub step: u64,
    pub command: Command,
    pub source: CommandSource,
}

/// Who gave a command. A script's commands take effect whatever the player does meanwhile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CommandSource {
    Player,
    /// The line of a script with this number, counting from 1.
    ScriptLine(u32),
    /// A script that came with a save, which keeps no line numbers.
    SavedScript,
}

impl LogEntry {
    pub fn is_scripted(&self) -> bool {
        self.source != CommandSource::Player
    }

    /// Whether the entry gives its source control of the player: it steers or looks, or it is
    /// scripted and places the player.
    fn takes_control(&self) -> bool {
        let steers_or_looks = matches!(self.command, Command::Steer(_) | Command::Look(_));
        steers_or_looks || (self.is_scripted() && self.command.places_player())
    }
}

/// Every command, past and pending, in order.
#[derive(Clone, Default)]
pub struct CommandLog {
    pub entries: Vec<LogEntry>,
    /// How many of the entries have taken effect.
    pub executed_count: usize,
    /// The step that the world had reached before it was rewound, or at which a recorded ride ends.
    pub recorded_until: u64,
}

impl CommandLog {
    /// The entries that have taken effect.
    pub fn executed(&self) -> &[LogEntry] {
        &self.entries[..self.executed_count]
    }

    /// The entries that have yet to take effect.
    pub fn pending(&self) -> &[LogEntry] {
        &self.entries[self.executed_count..]
    }

    /// Adds pending entries. Within a step they come after those that are pending already.
    pub fn schedule(&mut self, entries: Vec<LogEntry>) {
        self.entries.extend(entries);
        self.entries[self.executed_count..].sort_by_key(|entry| entry.step);
    }

    /// Drops the player's recorded commands that were still to come after `step`. A script's are
    /// kept.
    fn end_replay(&mut self, step: u64) {
        let mut pending = self.entries.split_off(self.executed_count);
        pending.retain(LogEntry::is_scripted);
        self.entries.extend(pending);
        self.recorded_until = step;
    }

    /// Adds an entry from the player that has taken effect, which ends any replay.
    pub(super) fn record(&mut self, entry: LogEntry) {
        self.end_replay(entry.step);
        self.entries.insert(self.executed_count, entry);
        self.executed_count += 1;
    }

    /// Iterates over the pending entries that are due at or before `step`.
    fn due_by(&self, step: u64) -> impl Iterator<Item = &LogEntry> {
        let pending = self.pending().iter();
        pending.take_while(move |entry| entry.step <= step)
    }

    /// Returns the next entry that is due at or before `step`, and counts it as executed.
    fn take_next_due(&mut self, step: u64) -> Option<LogEntry> {
        let entry = self.due_by(step).next()?.clone();
        self.executed_count += 1;
        Some(entry)
    }
}

impl World {
    /// Logs a command from the player and carries it out. Any replay ends here: the player's
    /// recorded commands that were still to come are dropped, while a script's are kept.
    pub(crate) fn apply(&mut self, command: Command) {
        let repeats_held_input =
            command == Command::Steer(self.controls) || command == Command::Look(self.gaze);
        if repeats_held_input {
            self.log.end_replay(self.steps);
            return;
        }
        self.log_from_player(command.clone());
        self.execute(command);
        self.simulation.apply_closures(&self.city);
    }

    /// Logs a command of the player's as taking effect now, which ends any replay.
    pub(super) fn log_from_player(&mut self, command: Command) {
        self.log.record(LogEntry {
            step: self.steps,
            command,
            source: CommandSource::Player,
        });
    }

    /// Carries out the logged commands that have come due, and reports the scripted ones.
    pub(super) fn execute_due_commands(&mut self) {
        let will_have_player = self.player.is_some()
            || self
                .log
                .due_by(self.steps)
                .any(|entry| entry.command.places_player());
        while let Some(entry) = self.log.take_next_due(self.steps) {
            let result = match &entry.command {
                Command::Edit(edit) => self.make_edit(edit).map(|effects| effects.summary),
                Command::Govern(decree) => self.make_decree(*decree),
                _ => {
                    self.report_outcome(&entry, will_have_player);
                    self.execute(entry.command);
                    continue;
                }
            };
            self.report_result(&entry, result);
        }
        self.simulation.apply_closures(&self.city);
    }

    /// Whether the world is running again through what has been recorded. Any new command ends
    /// that, and the rest of the recording is forgotten.
    pub(crate) fn is_replaying(&self) -> bool {
        self.steps < self.log.recorded_until
    }

    /// Whether a replay is under way, or the log has commands that have yet to take effect.
    pub(crate) fn has_pending_commands(&self) -> bool {
        self.is_replaying() || self.log.executed_count < self.log.entries.len()
    }

    /// Whether any logged command, past or pending, changes the city in a way that a shared link
    /// cannot reproduce.
    pub(crate) fn has_city_changes(&self) -> bool {
        let mut entries = self.log.entries.iter();
        entries.any(|entry| entry.command.changes_the_city())
    }

    /// Whether an edit is due within so many ticks from now.
    pub(crate) fn will_be_edited_within(&self, ticks: u64) -> bool {
        self.log
            .due_by(self.steps + ticks * u64::from(STEPS_PER_TICK))
            .any(|entry| matches!(entry.command, Command::Edit(_)))
    }

    /// Iterates over the script's commands for this step and later ones.
    fn scripted_commands_from_now(&self) -> impl Iterator<Item = &Command> {
        self.log
            .entries
            .iter()
            .filter(|entry| entry.is_scripted() && entry.step >= self.steps)
            .map(|entry| &entry.command)
    }

    /// Returns how the player first travels, if a script places them at this step or later.
    pub(crate) fn scripted_travel(&self) -> Option<Travel> {
        self.scripted_commands_from_now().find_map(Command::travel)
    }

    /// Whether a script steers at this step or later.
    pub(crate) fn has_scripted_steering(&self) -> bool {
        self.scripted_commands_from_now()
            .any(|command| matches!(command, Command::Steer(_)))
    }

    /// Whether a script has placed or steered the player since anyone else last steered.
    pub(crate) fn is_controlled_by_script(&self) -> bool {
        if self.player.is_none() {
            return false;
        }
        let mut executed = self.log.executed().iter();
        let last_in_control = executed.rfind(|entry| entry.takes_control());
        last_in_control.is_some_and(LogEntry::is_scripted)
    }
}
