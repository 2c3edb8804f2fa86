//! The synthesis of one note. Envelopes, pitch and filter move once a block, and only the waves are
//! worked out for every sample.

use super::arrangement::{InstrumentPart, PartRole};
use super::timbre::{Timbre, ToneSource};
use crate::audio::signal::{Filter, Noise, Oscillator, fast_sine};
use crate::base::math::{exp, pow, sin, smoothstep, square};
use glam::Vec4;
use std::f32::consts::PI;

pub const BLOCK_SAMPLES: usize = 32;
pub type SampleBlock = [f32; BLOCK_SAMPLES];

/// An envelope that has fallen this far is cut off: 50 dB.
const INAUDIBLE: f32 = 0.003;
const MIDDLE_C_HZ: f32 = 261.63;
const MIDDLE_C: i32 = 60;
const MAX_PARTIALS: usize = 12;

#[derive(Clone, Copy)]
pub struct Note {
    pub part: &'static InstrumentPart,
    pub pitch: i32,
    /// How hard it is played, up to about 1.
    pub velocity: f32,
    /// A factor on its filter's cutoff and its depth of modulation.
    pub brightness: f32,
    /// From -1 (left) to 1 (right).
    pub side: f32,
    /// How long after its step it starts.
    pub delay_s: f32,
    pub held_s: f32,
}

/// A level that falls exponentially from 1.
struct ExponentialFall {
    level: f32,
    factor_per_block: f32,
}

impl ExponentialFall {
    fn new(time_constant_s: f32, block_s: f32) -> Self {
        Self {
            level: 1.0,
            factor_per_block: exp(-block_s / time_constant_s),
        }
    }

    fn advance(&mut self) -> f32 {
        // It ends at 0, since denormal numbers are slow.
        self.level = if self.level > 1e-6 {
            self.level * self.factor_per_block
        } else {
            0.0
        };
        self.level
    }
}

/// Four decaying sine waves, each a point that circles the origin.
#[derive(Clone, Copy, Default)]
struct PartialGroup {
    sine: Vec4,
    cosine: Vec4,
    turn: Vec4,
    decay: Vec4,
}

impl PartialGroup {
    fn add_to(&mut self, block: &mut SampleBlock) {
        const SILENT: f32 = 1e-8;
        let is_audible =
            (self.sine * self.sine + self.cosine * self.cosine).cmpgt(Vec4::splat(SILENT));
        if !is_audible.any() {
            return;
        }
        let decay = Vec4::select(is_audible, self.decay, Vec4::ZERO);
        let Self {
            mut sine,
            mut cosine,
            turn,
            ..
        } = *self;
        for sample in block {
            sine = (sine + turn * cosine) * decay;
            cosine = cosine * decay - turn * sine;
            *sample += sine.element_sum();
        }
        self.sine = sine;
        self.cosine = cosine;
    }
}

/// The partials of a note as it is struck. Together they are as loud as one sine wave.
fn strike_partials(
    timbre: &Timbre,
    pitch_hz: f32,
    brightness: f32,
    dt: f32,
) -> [PartialGroup; MAX_PARTIALS / 4] {
    const MAX_TURNS_PER_SAMPLE: f32 = 0.3;
    /// A body radiates half as much at this frequency, for a note of middling brightness.
    const ROLL_OFF_HZ: f32 = 4500.0;
    let mut groups = [PartialGroup::default(); _];
    let ToneSource::Partials {
        ratios,
        levels,
        damping_per_s,
    } = timbre.source
    else {
        return groups;
    };
    let mut energy = 0.0;
    for (index, (ratio, level)) in ratios.iter().zip(levels).enumerate() {
        let hz = pitch_hz * ratio;
        if hz * dt < MAX_TURNS_PER_SAMPLE {
            let group = &mut groups[index / 4];
            let level = level / (1.0 + square(hz / (ROLL_OFF_HZ * brightness)));
            let decay_per_s = damping_per_s * (ratio - 1.0) * (pitch_hz / MIDDLE_C_HZ).sqrt();
            group.cosine[index % 4] = level;
            group.turn[index % 4] = 2.0 * sin(PI * hz * dt);
            group.decay[index % 4] = exp(-decay_per_s * dt);
            energy += square(level);
        }
    }
    for group in &mut groups {
        group.cosine /= f32::sqrt(energy).max(f32::EPSILON);
    }
    groups
}

/// A sawtooth wave whose jump is rounded over two samples, so that it does not alias.
fn saw(phase: f32, turns_per_sample: f32) -> f32 {
    let ramp = 2.0 * phase - 1.0;
    if phase < turns_per_sample {
        ramp + square(1.0 - phase / turns_per_sample)
    } else if phase > 1.0 - turns_per_sample {
        ramp - square(1.0 - (1.0 - phase) / turns_per_sample)
    } else {
        ramp
    }
}

/// A phase below 2, brought below 1.
fn wrapped(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

/// Multiplies a block by a gain that goes evenly from one value to another.
fn apply_ramp(block: &mut SampleBlock, from: f32, to: f32) {
    let rise = (to - from) / BLOCK_SAMPLES as f32;
    let mut gain = from;
    for sample in block {
        gain += rise;
        *sample *= gain;
    }
}

pub struct SoundingNote {
    pub note: Note,
    pitch_hz: f32,
    /// It is negative until the note starts.
    age_s: f32,
    decay: ExponentialFall,
    release: ExponentialFall,
    bend: ExponentialFall,
    /// What is left of the brightness of the attack.
    bite: ExponentialFall,
    hiss_decay: ExponentialFall,
    /// The gains at the end of the last block.
    tone_gain: f32,
    hiss_gain: f32,
    /// Of the two oscillators, in turns.
    phases: [f32; 2],
    wobble: Oscillator,
    partials: [PartialGroup; MAX_PARTIALS / 4],
    filter: Filter,
    hiss_filter: Filter,
}

impl SoundingNote {
    /// `dt` is the seconds between samples.
    pub fn start(note: Note, dt: f32, noise: &mut Noise) -> Self {
        let timbre = note.part.timbre;
        let played_hz = MIDDLE_C_HZ * pow(2.0, (note.pitch - MIDDLE_C) as f32 / 12.0);
        let pitch_hz = timbre.fixed_hz.unwrap_or(played_hz);
        let fall =
            |time_constant_s| ExponentialFall::new(time_constant_s, dt * BLOCK_SAMPLES as f32);
        // Detuned saws that began in step would beat alike in every note.
        let is_ensemble = matches!(timbre.source, ToneSource::Saws { detune } if detune > 0.0);
        let second_phase = if is_ensemble {
            noise.between(0.0, 0.35)
        } else {
            0.0
        };
        Self {
            note,
            pitch_hz,
            age_s: -note.delay_s,
            decay: fall(timbre.envelope.decay_s),
            release: fall(timbre.envelope.release_s),
            bend: fall(timbre.bend_s),
            bite: fall(timbre.bite_s),
            hiss_decay: fall(timbre.hiss.map_or(1.0, |hiss| hiss.decay_s)),
            tone_gain: 0.0,
            hiss_gain: 0.0,
            phases: [0.0, second_phase],
            wobble: Oscillator {
                phase: noise.between(0.0, 1.0),
            },
            partials: strike_partials(timbre, pitch_hz, note.brightness, dt),
            filter: Filter::default(),
            hiss_filter: Filter::default(),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.age_s > 0.0 && self.tone_gain == 0.0 && self.hiss_gain == 0.0
    }

    /// The next samples, at a level of about 1.
    pub fn next_block(&mut self, dt: f32, noise: &mut Noise) -> SampleBlock {
        let mut block = [0.0; BLOCK_SAMPLES];
        let block_s = dt * BLOCK_SAMPLES as f32;
        self.age_s += block_s;
        if self.age_s <= 0.0 {
            return block;
        }
        let timbre = self.note.part.timbre;
        let envelope = timbre.envelope;
        if self.age_s > self.note.held_s && self.note.part.role != PartRole::Drum {
            self.release.advance();
        }
        let attack = smoothstep(0.0, envelope.attack_s, self.age_s);
        let release = self.release.level;
        let gain_at = |level: f32| {
            if level * release > INAUDIBLE {
                attack * level * release
            } else {
                0.0
            }
        };
        let wobble = self.wobble.next_sine(timbre.wobble_hz * block_s);

        let level = envelope.sustain + (1.0 - envelope.sustain) * self.decay.advance();
        let tone_gain = gain_at(level) * (1.0 + timbre.tremolo * wobble);
        if self.tone_gain > 0.0 || tone_gain > 0.0 {
            self.write_tone(&mut block, wobble, dt);
            apply_ramp(&mut block, self.tone_gain, tone_gain);
        }
        self.tone_gain = tone_gain;

        if let Some(hiss) = timbre.hiss {
            let hiss_gain = hiss.level * gain_at(self.hiss_decay.advance());
            if self.hiss_gain > 0.0 || hiss_gain > 0.0 {
                let filter = &mut self.hiss_filter;
                let mut hissing = [(); BLOCK_SAMPLES]
                    .map(|()| filter.band_pass(noise.white(), hiss.centre_hz * dt, hiss.damping));
                apply_ramp(&mut hissing, self.hiss_gain, hiss_gain);
                block
                    .iter_mut()
                    .zip(hissing)
                    .for_each(|(sample, hiss)| *sample += hiss);
            }
            self.hiss_gain = hiss_gain;
        }
        block
    }

    /// Writes the filtered wave. `wobble` is the slow wave of the vibrato.
    fn write_tone(&mut self, block: &mut SampleBlock, wobble: f32, dt: f32) {
        /// A player starts a note straight, and has added all the vibrato after this long.
        const VIBRATO_ONSET_S: f32 = 0.4;
        let timbre = self.note.part.timbre;
        let vibrato = timbre.vibrato * wobble * smoothstep(0.0, VIBRATO_ONSET_S, self.age_s);
        let turns = self.pitch_hz * dt * (1.0 + timbre.bend * self.bend.advance() + vibrato);
        let bite = self.bite.advance();
        let [mut first, mut second] = self.phases;
        match timbre.source {
            ToneSource::Silent => {}
            ToneSource::Partials { .. } => self
                .partials
                .iter_mut()
                .for_each(|group| group.add_to(block)),
            ToneSource::Fm { ratio, depth_turns } => {
                let depth_turns = depth_turns * self.note.brightness * (0.2 + 0.8 * bite);
                for sample in block.iter_mut() {
                    first = wrapped(first + turns);
                    second = wrapped(second + turns * ratio);
                    *sample = fast_sine(first + depth_turns * fast_sine(second));
                }
            }
            ToneSource::Saws { detune } => {
                for sample in block.iter_mut() {
                    first = wrapped(first + turns * (1.0 - detune));
                    second = wrapped(second + turns * (1.0 + detune));
                    // Unequal, so that they never cancel.
                    *sample = 0.8 * saw(first, turns) + 0.45 * saw(second, turns);
                }
            }
            ToneSource::Pulse { width } => {
                for sample in block.iter_mut() {
                    first = wrapped(first + turns);
                    *sample = 0.7 * (saw(first, turns) - saw(wrapped(first + width), turns));
                }
            }
        }
        self.phases = [first, second];

        if let Some(filter) = timbre.filter {
            let cutoff_hz =
                self.pitch_hz + self.note.brightness * (filter.cutoff_hz + filter.bite_hz * bite);
            for sample in block {
                *sample = self
                    .filter
                    .low_pass(*sample, cutoff_hz * dt, filter.damping);
            }
        }
    }
}
