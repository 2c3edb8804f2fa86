//! What is heard all around: the city's hum, the crowd, rain, wind, water, gulls, birds and crickets.

use super::signal::{Filter, Noise, Phase, glide, pan, sine};
use super::{Soundscape, Style, Synthesiser};
use crate::base::math::{lerp, square};
use glam::Vec2;

/// The first two formants of five vowels, Hz.
const VOWELS: [[f32; 2]; 5] = [
    [730.0, 1100.0],
    [530.0, 1850.0],
    [300.0, 2200.0],
    [500.0, 850.0],
    [330.0, 900.0],
];

#[derive(Default)]
pub struct Ambience {
    /// Hum, crowd, rain, wind, water, gulls, birds and crickets.
    wanted: [f32; 8],
    levels: [f32; 8],
    noise: Noise,
    /// For each ear: hum, rain, drops, wind and water.
    filters: [[Filter; 5]; 2],
    drops: [f32; 2],
    /// Goes round in 100 s.
    slow: Phase,
    crickets: [Phase; 2],
    talkers: [Talker; 8],
    gulls: [Singer; 2],
    birds: [Singer; 4],
}

/// A buzz through the formants of one vowel after another.
#[derive(Clone, Copy, Default)]
struct Talker {
    syllable: Phase,
    cords: Phase,
    formants: [Filter; 2],
    vowel: [f32; 2],
    pitch_hz: f32,
    loudness: f32,
}

/// Repeats one note a few times, and rests.
#[derive(Clone, Copy, Default)]
struct Singer {
    notes_left: u8,
    notes_hz: f32,
    /// At the start and the end of a note.
    pitches_hz: [f32; 2],
    gains: Vec2,
    note: Phase,
    tone: Phase,
}

impl Talker {
    fn sample(&mut self, seat: f32, noise: &mut Noise, dt: f32) -> Vec2 {
        if self.syllable.turn((3.4 + 1.9 * seat) * dt) {
            self.vowel = noise.pick(&VOWELS);
            self.pitch_hz = lerp(100.0, 220.0, (3.3 * seat).fract()) * noise.between(0.88, 1.15);
            self.loudness = noise.between(-0.3, 1.0).max(0.0);
        }
        self.cords
            .turn(self.pitch_hz * (1.05 - 0.1 * self.syllable.0) * dt);
        let breath = (self.cords.0 - 0.5 + 0.5 * noise.white())
            * self.loudness
            * sine(0.5 * self.syllable.0);
        let first = self.formants[0].band(breath, self.vowel[0] * dt, 0.25);
        let second = self.formants[1].band(breath, self.vowel[1] * dt, 0.2);
        pan(1.6 * seat - 0.8) * (first + 0.5 * second)
    }
}

impl Singer {
    /// `phrases_hz` is how often a resting singer starts.
    fn sample(&mut self, is_gull: bool, phrases_hz: f32, noise: &mut Noise, dt: f32) -> Vec2 {
        if self.notes_left == 0 {
            if noise.chance(phrases_hz * dt) {
                let (pitch_hz, bend, notes_hz) = if is_gull {
                    (noise.between(950.0, 1300.0), 0.72, noise.between(2.0, 3.6))
                } else {
                    (
                        noise.between(2600.0, 5200.0),
                        noise.between(0.65, 1.4),
                        noise.between(4.0, 15.0),
                    )
                };
                self.pitches_hz = [pitch_hz, pitch_hz * bend];
                self.notes_hz = notes_hz;
                self.notes_left = (notes_hz * noise.between(0.5, 1.4)).ceil() as u8;
                self.gains = pan(0.9 * noise.white()) * noise.between(0.3, 1.0);
            }
            return Vec2::ZERO;
        }
        if self.note.turn(self.notes_hz * dt) {
            self.notes_left -= 1;
            self.pitches_hz = self
                .pitches_hz
                .map(|pitch| pitch * (0.985 + 0.02 * noise.white()));
        }
        let share = (self.note.0 / 0.7).min(1.0);
        let swell = sine(0.5 * share);
        let pure = self
            .tone
            .sine(lerp(self.pitches_hz[0], self.pitches_hz[1], share) * (1.0 + 0.16 * swell) * dt);
        self.gains
            * swell
            * if is_gull {
                sine(self.tone.0 + 0.33 * pure + 0.03 * noise.white())
            } else {
                swell * pure
            }
    }
}

impl Synthesiser for Ambience {
    fn hear(&mut self, scape: &Soundscape, _: Style) {
        self.wanted = [
            scape.hum,
            scape.crowd,
            scape.rain,
            scape.wind,
            scape.water,
            scape.gulls,
            scape.birds,
            scape.crickets,
        ];
    }

    fn sample(&mut self, dt: f32) -> Vec2 {
        self.levels
            .iter_mut()
            .zip(self.wanted)
            .for_each(|(level, wanted)| glide(level, wanted, dt / 0.4));
        let [hum, crowd, rain, wind, water, gulls, birds, crickets] = self.levels;
        let noise = &mut self.noise;
        // In steps of a hundred samples' worth, which an f32 near 1 can still add.
        self.slow.turn(f32::from(noise.chance(0.01)) * dt);
        let slow = self.slow.0;
        let gust = 0.6 + 0.25 * sine(7.0 * slow) + 0.15 * sine(23.0 * slow);
        let mut mix = Vec2::from([0, 1].map(|ear: usize| {
            let [rumble, hiss, patter, whistle, lapping] = &mut self.filters[ear];
            let drop = &mut self.drops[ear];
            *drop = if noise.chance(90.0 * rain * dt) {
                square(noise.white())
            } else {
                *drop
            };
            glide(drop, 0.0, dt / 0.003);
            let wave = square(
                0.55 + 0.3 * sine(19.0 * slow + 0.2 * ear as f32) + 0.15 * sine(47.0 * slow),
            );
            let traffic = 0.42 * hum * rumble.low(noise.white(), 210.0 * dt, 1.3);
            let drizzle = 0.11 * hiss.band(noise.white(), 3800.0 * dt, 1.3);
            let splashes = 0.5 * patter.band(*drop * noise.white(), 2100.0 * dt, 0.4);
            let air = 0.7
                * wind
                * gust
                * whistle.band(noise.white(), (160.0 + 520.0 * wind * gust) * dt, 0.6);
            let surf =
                0.4 * water * wave * lapping.low(noise.white(), (350.0 + 900.0 * wave) * dt, 1.2);
            traffic + rain * (drizzle + splashes) + air + surf
        }));
        let seats = self.talkers.len() as f32;
        for (seat, talker) in self.talkers.iter_mut().enumerate().filter(|_| crowd > 0.0) {
            mix += talker.sample(seat as f32 / seats, noise, dt) * 0.3 * crowd;
        }
        for (singers, is_gull, level, phrases_hz) in [
            (&mut self.gulls[..], true, gulls, 0.2),
            (&mut self.birds[..], false, birds, 0.7),
        ] {
            mix += singers
                .iter_mut()
                .map(|singer| singer.sample(is_gull, phrases_hz * level, noise, dt))
                .sum::<Vec2>()
                * 0.085
                * level.sqrt();
        }
        let [chirp, tone] = &mut self.crickets;
        chirp.turn(0.5 * dt);
        let trill = |chirps: f32| {
            square(sine(15.0 * chirps * chirp.0).max(0.0))
                * f32::from((chirps * chirp.0).fract() < 0.267)
        };
        mix + Vec2::new(trill(4.0), trill(5.0)) * tone.sine(4400.0 * dt) * 0.025 * crickets
    }
}
