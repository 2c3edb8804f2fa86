//! Music that is composed as it is needed. A style is a table, its [`arrangement`]. From that a
//! [`song`] draws its key, chords and tunes, and the [`ensemble`] plays its notes.

mod arrangement;
mod ensemble;
mod harmony;
mod instruments;
mod melody;
mod programme;
mod song;
/// The tables are laid out by hand, so that the patterns can be read as a score.
#[rustfmt::skip]
mod styles;
#[cfg(test)]
mod tests;
mod timbre;
mod tone;

pub use programme::{MusicOccasion, MusicStyle, MusicVenue};

use super::{Soundscape, Synthesiser};
use crate::base::math::square;
use ensemble::Ensemble;
use glam::Vec2;
use kira::info::Info;
use programme::StyleDeck;
use song::Song;
use std::collections::VecDeque;
use tone::{BLOCK_SAMPLES, Note};

/// How long a song takes to fade when the listener chooses another style.
const CHOSEN_FADE_S: f32 = 0.3;
/// The same when the hour or the place calls for another.
const AUTOMATIC_FADE_S: f32 = 3.0;
/// A style must have been unsuited for this long, so that passing a park changes nothing.
const AUTOMATIC_PATIENCE_S: f32 = 10.0;
/// A younger song plays on, whatever the hour and the place.
const MIN_AUTOMATIC_SONG_S: f32 = 30.0;
/// The echo is a dotted quaver.
const ECHO_BEATS: f32 = 0.75;

/// A song that is being played.
struct SongInPlay {
    song: Song,
    style: MusicStyle,
    age_s: f32,
    until_next_step_s: f32,
    /// How long it has not suited the hour and the place.
    unsuited_s: f32,
    /// From 1 down to 0, at which it ends.
    level: f32,
    /// It is 0 until the song is to end early.
    fade_per_s: f32,
}

/// Chooses one song after another, and plays it.
#[derive(Default)]
pub struct Composer {
    choice: Option<MusicStyle>,
    occasion: MusicOccasion,
    playing: Option<SongInPlay>,
    song_count: u64,
    deck: StyleDeck,
    ensemble: Ensemble,
    new_notes: Vec<Note>,
    samples: VecDeque<Vec2>,
}

impl Synthesiser for Composer {
    fn set_input(&mut self, soundscape: &Soundscape, choice: MusicStyle) {
        // A paused world has no occasion, and the music goes on as it was.
        self.occasion = soundscape.occasion.unwrap_or(self.occasion);
        let is_new_choice = self.choice.replace(choice) != Some(choice);
        if let Some(playing) = self.playing.as_mut().filter(|_| is_new_choice) {
            playing.fade_per_s = 1.0 / CHOSEN_FADE_S;
        }
    }

    fn prepare(&mut self, sample_count: usize, dt: f32, info: &Info) {
        while self.samples.len() < sample_count {
            self.advance(dt);
            let level = self.playing.as_ref().map_or(0.0, |playing| playing.level);
            self.samples
                .extend(self.ensemble.next_block(square(level), dt, info));
        }
    }

    fn next_sample(&mut self, _: f32) -> Vec2 {
        self.samples.pop_front().unwrap_or_default()
    }
}

impl Composer {
    /// Moves on by a block: starts the notes that are due, and the next song if this one has ended.
    fn advance(&mut self, dt: f32) {
        let block_s = dt * BLOCK_SAMPLES as f32;
        let has_ended = |playing: &SongInPlay| playing.level == 0.0;
        if self.playing.as_ref().is_none_or(has_ended) {
            self.start_song(dt);
        }
        let Some(playing) = &mut self.playing else {
            return;
        };
        playing.age_s += block_s;
        playing.level = (playing.level - playing.fade_per_s * block_s).max(0.0);
        if self.choice == Some(MusicStyle::Auto) {
            playing.fade_if_unsuited(self.occasion.fitting_style(), block_s);
        }
        playing.until_next_step_s -= block_s;
        if playing.until_next_step_s > 0.0 {
            return;
        }
        if playing.song.is_over() {
            playing.fade_per_s = 1.0 / CHOSEN_FADE_S;
            return;
        }
        playing.until_next_step_s += playing.song.play_step(&mut self.new_notes);
        for note in self.new_notes.drain(..) {
            self.ensemble.start(note, playing.song.arrangement.hall, dt);
        }
    }

    /// Composes the next song, unless the music is off.
    fn start_song(&mut self, dt: f32) {
        self.ensemble.stop_notes();
        let played = self
            .playing
            .take()
            .map_or(MusicStyle::Off, |playing| playing.style);
        let Some(choice) = self.choice.filter(|&choice| choice != MusicStyle::Off) else {
            return;
        };
        let mut rng = self
            .occasion
            .stream
            .rng_at(self.song_count, self.occasion.hour as u64);
        let style = match choice {
            MusicStyle::Shuffle => self.deck.deal(played, &mut rng),
            MusicStyle::Auto => self.occasion.fitting_style(),
            style => style,
        };
        let Some(arrangement) = style.arrangement() else {
            return;
        };
        let song = Song::compose(arrangement, rng);
        let beat_s = song.step_s * arrangement.groove.steps_per_beat as f32;
        self.ensemble.reset_echo(ECHO_BEATS * beat_s, dt);
        self.song_count += 1;
        self.playing = Some(SongInPlay {
            song,
            style,
            age_s: 0.0,
            until_next_step_s: 0.0,
            unsuited_s: 0.0,
            level: 1.0,
            fade_per_s: 0.0,
        });
    }
}

impl SongInPlay {
    fn fade_if_unsuited(&mut self, fitting_style: MusicStyle, elapsed_s: f32) {
        self.unsuited_s = if fitting_style == self.style {
            0.0
        } else {
            self.unsuited_s + elapsed_s
        };
        if self.unsuited_s > AUTOMATIC_PATIENCE_S && self.age_s > MIN_AUTOMATIC_SONG_S {
            self.fade_per_s = self.fade_per_s.max(1.0 / AUTOMATIC_FADE_S);
        }
    }
}
