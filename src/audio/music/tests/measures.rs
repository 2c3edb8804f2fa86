//! Measures of a recording. They know nothing of how it was made.

use crate::audio::SAMPLE_RATE;
use crate::base::math::{cos, ln, sin, square};
use glam::Vec2;
use std::f32::consts::TAU;

const RATE: f32 = SAMPLE_RATE as f32;
const FRAMES_PER_SECOND: usize = 100;

pub fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

pub fn decibels(power: f32) -> f32 {
    10.0 * ln(power) / ln(10.0)
}

/// A filter of two poles and two zeros, by the coefficients of its transfer function.
fn biquad(samples: &[f32], [b0, b1, b2]: [f32; 3], [a1, a2]: [f32; 2]) -> Vec<f32> {
    /// It keeps the filter's state from decaying into denormal numbers.
    const OFFSET: f32 = 1e-12;
    let mut state = [0.0; 2];
    let filter = |&input: &f32| {
        let output = b0 * input + state[0] + OFFSET;
        state = [
            b1 * input - a1 * output + state[1],
            b2 * input - a2 * output,
        ];
        output
    };
    samples.iter().map(filter).collect()
}

fn band_pass(samples: &[f32], centre_hz: f32, quality: f32) -> Vec<f32> {
    let angle = TAU * centre_hz / RATE;
    let alpha = sin(angle) / (2.0 * quality);
    let scaled = |coefficient: f32| coefficient / (1.0 + alpha);
    biquad(
        samples,
        [alpha, 0.0, -alpha].map(scaled),
        [-2.0 * cos(angle), 1.0 - alpha].map(scaled),
    )
}

fn powers(samples: &[f32], window_samples: usize) -> Vec<f32> {
    let power = |window: &[f32]| {
        window.iter().map(|&sample| square(sample)).sum::<f32>() / window_samples as f32
    };
    samples.chunks_exact(window_samples).map(power).collect()
}

/// The power of each second of both channels, weighted as in ITU-R BS.1770. In decibels, that is
/// the loudness in LUFS to within one.
pub fn weighted_powers(recording: &[Vec2]) -> Vec<f32> {
    let [left, right] = [0, 1].map(|ear| {
        let channel: Vec<f32> = recording.iter().map(|sample| sample[ear]).collect();
        let shelved = biquad(
            &channel,
            [1.535_125, -2.691_696, 1.198_393],
            [-1.690_659, 0.732_481],
        );
        powers(
            &biquad(&shelved, [1.0, -2.0, 1.0], [-1.990_047, 0.990_072]),
            SAMPLE_RATE as usize,
        )
    });
    left.iter()
        .zip(right)
        .map(|(left, right)| left + right)
        .collect()
}

/// The largest fourth difference of a recording. Smooth tones leave almost none, and a jump in the
/// wave leaves three times its size.
pub fn sharpest_corner(recording: &[Vec2]) -> f32 {
    let corner = |five: &[Vec2]| {
        (five[0] - 4.0 * five[1] + 6.0 * five[2] - 4.0 * five[3] + five[4])
            .abs()
            .max_element()
    };
    recording.windows(5).map(corner).fold(0.0, f32::max)
}

/// What a listener goes by, in groups of numbers.
pub struct SoundFeatures {
    /// Each octave's share of the power, in decibels.
    pub balance: Vec<f32>,
    /// How sharply the level of each octave rises, on average.
    pub attack: Vec<f32>,
    /// How strongly those rises recur at each rate, from 0.5 to 12 a second.
    pub pulse: Vec<f32>,
}

impl SoundFeatures {
    pub fn of(recording: &[Vec2]) -> Self {
        const OCTAVES_HZ: [f32; 8] = [60.0, 120.0, 240.0, 480.0, 960.0, 1920.0, 3840.0, 7680.0];
        /// A band that is 40 dB below the whole is not heard.
        const MASKED_SHARE: f32 = 1e-4;
        let mono: Vec<f32> = recording
            .iter()
            .map(|sample| sample.element_sum())
            .collect();
        let total_power = powers(&mono, mono.len())[0];
        let mut onsets = vec![0.0; mono.len() * FRAMES_PER_SECOND / SAMPLE_RATE as usize];
        let mut balance = Vec::new();
        let mut attack = Vec::new();
        for centre_hz in OCTAVES_HZ {
            let band = band_pass(&band_pass(&mono, centre_hz, 1.0), centre_hz, 1.0);
            let frames = powers(&band, SAMPLE_RATE as usize / FRAMES_PER_SECOND);
            let floor = MASKED_SHARE * total_power + 0.1 * mean(&frames);
            let rise = |frames: &[f32]| {
                decibels((mean(&frames[3..]) + floor) / (mean(&frames[..3]) + floor)).max(0.0)
            };
            let rises: Vec<f32> = frames.windows(6).map(rise).collect();
            balance.push(decibels(mean(&frames) / total_power + MASKED_SHARE));
            attack.push(mean(&rises));
            onsets
                .iter_mut()
                .zip(rises)
                .for_each(|(onset, rise)| *onset += rise);
        }
        Self {
            balance,
            attack,
            pulse: pulse_strengths(&onsets),
        }
    }
}

/// The spectrum of the onsets, at rates that are 7% apart. It has a length of 1.
fn pulse_strengths(onsets: &[f32]) -> Vec<f32> {
    /// Short, so that songs whose tempos differ a little have the same peaks.
    const CYCLES_PER_WINDOW: f32 = 8.0;
    let level = mean(onsets);
    let strength = |rate_hz: f32| {
        let turns_per_frame = rate_hz / FRAMES_PER_SECOND as f32;
        let amplitude = |window: &[f32]| {
            let phasor = |(frame, onset): (usize, &f32)| {
                (onset - level) * Vec2::from_angle(TAU * turns_per_frame * frame as f32)
            };
            window.iter().enumerate().map(phasor).sum::<Vec2>().length() / window.len() as f32
        };
        let windows = onsets.chunks_exact((CYCLES_PER_WINDOW / turns_per_frame) as usize);
        mean(&windows.map(amplitude).collect::<Vec<_>>())
    };
    let rates_hz = std::iter::successors(Some(0.5_f32), |rate_hz| Some(rate_hz * 1.07));
    let strengths: Vec<f32> = rates_hz
        .take_while(|&rate_hz| rate_hz < 12.0)
        .map(strength)
        .collect();
    let length = strengths
        .iter()
        .map(|&strength| square(strength))
        .sum::<f32>()
        .sqrt();
    strengths.iter().map(|strength| strength / length).collect()
}
