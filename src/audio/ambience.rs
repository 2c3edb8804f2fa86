//! What is heard all around: the city's hum, the crowd, rain, wind, water, gulls, birds and
//! crickets. `dt` is always the seconds between samples.

use super::signal::{Filter, Noise, Oscillator, fast_sine, pan_gains, smooth_towards};
use super::soundscape::AmbientLevels;
use super::{MusicStyle, Soundscape, Synthesiser};
use crate::base::math::{lerp, square};
use glam::Vec2;

/// The time constant with which the levels follow the soundscape.
const LEVEL_SMOOTHING_S: f32 = 0.4;
/// The first two formants of five vowels.
const VOWEL_FORMANTS_HZ: [[f32; 2]; 5] = [
    [730.0, 1100.0],
    [530.0, 1850.0],
    [300.0, 2200.0],
    [500.0, 850.0],
    [330.0, 900.0],
];

#[derive(Default)]
pub struct Ambience {
    target_levels: AmbientLevels,
    levels: AmbientLevels,
    noise: Noise,
    /// Drives the gusts and the waves. Its period is about 100 s.
    weather_lfo: Oscillator,
    left_ear: NoiseBed,
    right_ear: NoiseBed,
    talkers: [Talker; 8],
    gulls: [Songbird; 2],
    songbirds: [Songbird; 4],
    crickets: Crickets,
}

impl Synthesiser for Ambience {
    fn set_input(&mut self, soundscape: &Soundscape, _: MusicStyle) {
        self.target_levels = soundscape.ambient;
    }

    fn next_sample(&mut self, dt: f32) -> Vec2 {
        self.levels
            .smooth_towards(&self.target_levels, dt / LEVEL_SMOOTHING_S);
        let levels = self.levels;
        let mut mix = self.next_noise_beds(dt);
        let noise = &mut self.noise;
        if levels.crowd > 0.0 {
            let talker_count = self.talkers.len() as f32;
            for (index, talker) in self.talkers.iter_mut().enumerate() {
                let position = index as f32 / talker_count;
                mix += talker.next_sample(position, noise, dt) * 0.3 * levels.crowd;
            }
        }
        mix += next_flock_sample(&mut self.gulls, Species::Gull, levels.gulls, noise, dt);
        mix += next_flock_sample(
            &mut self.songbirds,
            Species::Songbird,
            levels.birds,
            noise,
            dt,
        );
        mix + self.crickets.next_sample(dt) * levels.crickets
    }
}

impl Ambience {
    /// The next sample of hum, rain, wind and surf. The ears share the gusts, but the waves reach
    /// them out of step.
    fn next_noise_beds(&mut self, dt: f32) -> Vec2 {
        let noise = &mut self.noise;
        // The LFO advances on one sample in a hundred, in steps that an f32 near 1 can still add.
        self.weather_lfo.advance(f32::from(noise.chance(0.01)) * dt);
        let phase = self.weather_lfo.phase;
        let gust = 0.6 + 0.25 * fast_sine(7.0 * phase) + 0.15 * fast_sine(23.0 * phase);
        let swell = |phase_offset: f32| {
            let slow_wave = fast_sine(19.0 * phase + phase_offset);
            let fast_wave = fast_sine(47.0 * phase);
            square(0.55 + 0.3 * slow_wave + 0.15 * fast_wave)
        };
        let left = self
            .left_ear
            .next_sample(&self.levels, gust, swell(0.0), noise, dt);
        let right = self
            .right_ear
            .next_sample(&self.levels, gust, swell(0.2), noise, dt);
        Vec2::new(left, right)
    }
}

/// The sounds that are filtered noise, for one ear.
#[derive(Default)]
struct NoiseBed {
    hum: Filter,
    drizzle: Filter,
    splashes: Filter,
    wind: Filter,
    surf: Filter,
    /// The envelope of the last raindrop.
    raindrop: f32,
}

impl NoiseBed {
    /// `gust` and `swell` are the present strengths of the wind and the waves, up to 1.
    fn next_sample(
        &mut self,
        levels: &AmbientLevels,
        gust: f32,
        swell: f32,
        noise: &mut Noise,
        dt: f32,
    ) -> f32 {
        const MAX_RAINDROPS_PER_S: f32 = 90.0;
        const RAINDROP_DECAY_S: f32 = 0.003;
        if noise.chance(MAX_RAINDROPS_PER_S * levels.rain * dt) {
            self.raindrop = square(noise.white());
        }
        smooth_towards(&mut self.raindrop, 0.0, dt / RAINDROP_DECAY_S);
        let wind_hz = 160.0 + 520.0 * levels.wind * gust;
        let surf_hz = 350.0 + 900.0 * swell;

        let hum = 0.42 * levels.hum * self.hum.low_pass(noise.white(), 210.0 * dt, 1.3);
        let drizzle = 0.11 * self.drizzle.band_pass(noise.white(), 3800.0 * dt, 1.3);
        let splashes = 0.5
            * self
                .splashes
                .band_pass(self.raindrop * noise.white(), 2100.0 * dt, 0.4);
        let wind = 0.7 * levels.wind * gust * self.wind.band_pass(noise.white(), wind_hz * dt, 0.6);
        let surf =
            0.4 * levels.water * swell * self.surf.low_pass(noise.white(), surf_hz * dt, 1.2);
        hum + levels.rain * (drizzle + splashes) + wind + surf
    }
}

/// One voice of the crowd: a buzz through the formants of one vowel after another.
#[derive(Clone, Copy, Default)]
struct Talker {
    syllable: Oscillator,
    vocal_cords: Oscillator,
    first_formant: Filter,
    second_formant: Filter,
    /// The vowel, pitch and loudness of the present syllable.
    formants_hz: [f32; 2],
    pitch_hz: f32,
    loudness: f32,
}

impl Talker {
    /// `position` runs from 0 on the left to 1 on the right. It also sets the talker's own pace
    /// and pitch.
    fn next_sample(&mut self, position: f32, noise: &mut Noise, dt: f32) -> Vec2 {
        let syllables_per_s = 3.4 + 1.9 * position;
        if self.syllable.advance(syllables_per_s * dt) {
            self.start_syllable(position, noise);
        }
        let falling_intonation = 1.05 - 0.1 * self.syllable.phase;
        self.vocal_cords
            .advance(self.pitch_hz * falling_intonation * dt);
        let sawtooth = self.vocal_cords.phase - 0.5;
        let envelope = fast_sine(0.5 * self.syllable.phase);
        let buzz = (sawtooth + 0.5 * noise.white()) * self.loudness * envelope;

        let [first_hz, second_hz] = self.formants_hz;
        let first = self.first_formant.band_pass(buzz, first_hz * dt, 0.25);
        let second = self.second_formant.band_pass(buzz, second_hz * dt, 0.2);
        pan_gains(1.6 * position - 0.8) * (first + 0.5 * second)
    }

    /// Draws the next syllable's vowel, pitch and loudness. Some syllables are silent.
    fn start_syllable(&mut self, position: f32, noise: &mut Noise) {
        let usual_pitch_hz = lerp(100.0, 220.0, (3.3 * position).fract());
        self.formants_hz = noise.pick(&VOWEL_FORMANTS_HZ);
        self.pitch_hz = usual_pitch_hz * noise.between(0.88, 1.15);
        self.loudness = noise.between(-0.3, 1.0).max(0.0);
    }
}

#[derive(Clone, Copy)]
enum Species {
    Gull,
    Songbird,
}

impl Species {
    /// How often a resting bird starts a phrase, at full level.
    fn phrases_per_s(self) -> f32 {
        match self {
            Self::Gull => 0.2,
            Self::Songbird => 0.7,
        }
    }
}

/// The next sample of some birds together. At a higher `level` they call louder and more often.
fn next_flock_sample(
    birds: &mut [Songbird],
    species: Species,
    level: f32,
    noise: &mut Noise,
    dt: f32,
) -> Vec2 {
    let phrases_per_s = species.phrases_per_s() * level;
    let calls = birds
        .iter_mut()
        .map(|bird| bird.next_sample(species, phrases_per_s, noise, dt));
    calls.sum::<Vec2>() * 0.085 * level.sqrt()
}

/// Sings a phrase, which is one sliding note a few times over, and then rests.
#[derive(Clone, Copy, Default)]
struct Songbird {
    notes_left: u8,
    notes_per_s: f32,
    /// Each note slides from the one pitch to the other.
    start_hz: f32,
    end_hz: f32,
    /// For the left ear and the right.
    gains: Vec2,
    note: Oscillator,
    tone: Oscillator,
}

impl Songbird {
    /// `phrases_per_s` is how often a resting bird starts to sing.
    fn next_sample(
        &mut self,
        species: Species,
        phrases_per_s: f32,
        noise: &mut Noise,
        dt: f32,
    ) -> Vec2 {
        /// A note sounds for this share of its period, and the rest is a gap.
        const SOUNDING_SHARE: f32 = 0.7;
        if self.notes_left == 0 {
            if noise.chance(phrases_per_s * dt) {
                self.start_phrase(species, noise);
            }
            return Vec2::ZERO;
        }
        if self.note.advance(self.notes_per_s * dt) {
            self.notes_left -= 1;
            // The pitch wavers and sinks from note to note.
            self.start_hz *= 0.985 + 0.02 * noise.white();
            self.end_hz *= 0.985 + 0.02 * noise.white();
        }
        let progress = (self.note.phase / SOUNDING_SHARE).min(1.0);
        let envelope = fast_sine(0.5 * progress);
        let pitch_hz = lerp(self.start_hz, self.end_hz, progress) * (1.0 + 0.16 * envelope);
        let pure_tone = self.tone.next_sine(pitch_hz * dt);
        let waveform = match species {
            // Phase modulation makes the cry harsh.
            Species::Gull => fast_sine(self.tone.phase + 0.33 * pure_tone + 0.03 * noise.white()),
            Species::Songbird => envelope * pure_tone,
        };
        self.gains * envelope * waveform
    }

    /// Draws a phrase's pitch, tempo, length, direction and loudness.
    fn start_phrase(&mut self, species: Species, noise: &mut Noise) {
        match species {
            Species::Gull => {
                self.start_hz = noise.between(950.0, 1300.0);
                self.end_hz = self.start_hz * 0.72;
                self.notes_per_s = noise.between(2.0, 3.6);
            }
            Species::Songbird => {
                self.start_hz = noise.between(2600.0, 5200.0);
                self.end_hz = self.start_hz * noise.between(0.65, 1.4);
                self.notes_per_s = noise.between(4.0, 15.0);
            }
        }
        let phrase_s = noise.between(0.5, 1.4);
        self.notes_left = (self.notes_per_s * phrase_s).ceil() as u8;
        let side = 0.9 * noise.white();
        self.gains = pan_gains(side) * noise.between(0.3, 1.0);
    }
}

/// A cricket in each ear.
#[derive(Default)]
struct Crickets {
    /// In its period of 2 s, the left cricket chirps four times and the right one five.
    cycle: Oscillator,
    tone: Oscillator,
}

impl Crickets {
    /// The next sample at full level: a high tone, gated into chirps of four pulses.
    fn next_sample(&mut self, dt: f32) -> Vec2 {
        const PULSES_PER_CHIRP_PERIOD: f32 = 15.0;
        const SOUNDING_SHARE: f32 = 0.267;
        self.cycle.advance(0.5 * dt);
        let phase = self.cycle.phase;
        let envelope = |chirps_per_cycle: f32| {
            let pulse = fast_sine(PULSES_PER_CHIRP_PERIOD * chirps_per_cycle * phase);
            let is_chirping = (chirps_per_cycle * phase).fract() < SOUNDING_SHARE;
            square(pulse.max(0.0)) * f32::from(is_chirping)
        };
        Vec2::new(envelope(4.0), envelope(5.0)) * self.tone.next_sine(4400.0 * dt) * 0.025
    }
}
