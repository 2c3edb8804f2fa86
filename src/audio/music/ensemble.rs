//! All the notes that sound, mixed with their echo and their reverb.

use super::arrangement::PartRole;
use super::tone::{BLOCK_SAMPLES, Note, SoundingNote};
use crate::audio::SAMPLE_RATE;
use crate::audio::signal::{Filter, Noise, pan_gains};
use crate::base::math::pow;
use glam::Vec2;
use kira::effect::reverb::ReverbBuilder;
use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use kira::{Frame, Mix};

/// It bounds the cost of a sample. No style needs as many.
pub const MAX_NOTES: usize = 40;
const MAX_ECHO_SAMPLES: usize = 1 << 16;
const ECHO_FEEDBACK: f32 = 0.45;
/// Each repeat is duller than the last.
const ECHO_CUTOFF_HZ: f32 = 2400.0;
/// Lower sounds would muddy the reverb.
const HALL_LOWEST_HZ: f32 = 180.0;

pub type StereoBlock = [Vec2; BLOCK_SAMPLES];

/// A note, and how much of it goes where.
struct MixedNote {
    sound: SoundingNote,
    gains: Vec2,
    hall: f32,
    echo: f32,
}

pub struct Ensemble {
    notes: Vec<MixedNote>,
    noise: Noise,
    /// A ring of what is to be repeated.
    echoes: Vec<Vec2>,
    echo_index: usize,
    echo_filter: Filter,
    hall: Box<dyn Effect>,
    /// What is too low for the reverb.
    rumble: f32,
}

impl Default for Ensemble {
    fn default() -> Self {
        let reverb = ReverbBuilder::new().feedback(0.87).damping(0.4);
        let (mut hall, _) = reverb.mix(Mix::WET).build();
        hall.init(SAMPLE_RATE, BLOCK_SAMPLES);
        Self {
            notes: Vec::with_capacity(MAX_NOTES),
            noise: Noise::default(),
            echoes: Vec::with_capacity(MAX_ECHO_SAMPLES),
            echo_index: 0,
            echo_filter: Filter::default(),
            hall,
            rumble: 0.0,
        }
    }
}

impl Ensemble {
    #[cfg(test)]
    pub fn note_count(&self) -> usize {
        self.notes.len()
    }

    /// Drops every note at once, so the music must have faded out first.
    pub fn stop_notes(&mut self) {
        self.notes.clear();
    }

    /// Empties the echo, and sets the time between its repeats.
    pub fn reset_echo(&mut self, delay_s: f32, dt: f32) {
        let length = ((delay_s / dt) as usize).clamp(1, MAX_ECHO_SAMPLES);
        self.echoes.clear();
        self.echoes.resize(length, Vec2::ZERO);
        self.echo_index = 0;
    }

    /// Starts a note, of which the share `hall` goes into the reverb. If there is no room it is left
    /// out, since cutting another short would click.
    pub fn start(&mut self, note: Note, hall: f32, dt: f32) {
        if self.notes.len() == MAX_NOTES {
            return;
        }
        let gain = note.velocity * pow(10.0, note.part.level_db / 20.0);
        let is_rhythm = matches!(note.part.role, PartRole::Drum | PartRole::Bass);
        self.notes.push(MixedNote {
            sound: SoundingNote::start(note, dt, &mut self.noise),
            gains: gain * pan_gains(note.side.clamp(-1.0, 1.0)),
            hall: gain * hall * if is_rhythm { 0.5 } else { 1.0 },
            echo: gain * note.part.echo,
        });
    }

    /// The next samples. `level` is how far the music has faded; the reverb rings on after it.
    pub fn next_block(&mut self, level: f32, dt: f32, info: &Info) -> StereoBlock {
        let mut mix = [Vec2::ZERO; BLOCK_SAMPLES];
        let mut to_hall = [0.0; BLOCK_SAMPLES];
        let mut to_echo = [0.0; BLOCK_SAMPLES];
        for note in &mut self.notes {
            let block = note.sound.next_block(dt, &mut self.noise);
            for (index, sample) in block.into_iter().enumerate() {
                mix[index] += sample * note.gains;
                to_hall[index] += sample * note.hall;
                to_echo[index] += sample * note.echo;
            }
        }
        self.notes.retain(|note| !note.sound.has_ended());

        let mut reverberant = to_hall.map(|sample| {
            // The offset keeps a silent reverb from decaying into denormal numbers.
            const OFFSET: f32 = 1e-9;
            self.rumble +=
                (sample + OFFSET - self.rumble) * std::f32::consts::TAU * HALL_LOWEST_HZ * dt;
            Frame::from_mono((sample - self.rumble) * level)
        });
        self.hall.process(&mut reverberant, dt.into(), info);
        for ((sample, to_echo), reverb) in mix.iter_mut().zip(to_echo).zip(reverberant) {
            *sample = (*sample + self.next_echo(to_echo, dt)) * level
                + Vec2::new(reverb.left, reverb.right);
        }
        mix
    }

    /// Takes in a sample, and returns the repeats, which come from the left and the right in turn.
    fn next_echo(&mut self, input: f32, dt: f32) -> Vec2 {
        let Some(slot) = self.echoes.get_mut(self.echo_index) else {
            return Vec2::ZERO;
        };
        let repeats = *slot;
        let to_left =
            self.echo_filter
                .low_pass(input + ECHO_FEEDBACK * repeats.y, ECHO_CUTOFF_HZ * dt, 1.4);
        *slot = Vec2::new(to_left, ECHO_FEEDBACK * repeats.x);
        self.echo_index = (self.echo_index + 1) % self.echoes.len();
        repeats
    }
}
