//! Automatic quality: steps down when frames are slow, and tries a step up when they have long been quick.
//!
//! Frames may be slow through no fault of the picture: a display or a browser that saves power caps them at 30 a
//! second. The sign of a cap is that even Low is no quicker. The steps down are then undone, and frames are judged by
//! the cap.

use crate::render::Quality;
use web_time::Duration;

/// The time that one frame may spend on building detail.
pub const DETAIL_BUDGET: Duration = Duration::from_millis(3);
/// A verdict is reached after this long, and never on fewer frames than this.
const TRIAL_S: f64 = 2.0;
const FEWEST_FRAMES: usize = 8;
/// The median frame time that is too slow, and the one that leaves room to try more. A screen's
/// refresh hides how much room there is.
const SLOW_S: f64 = 1.0 / 42.0;
const QUICK_S: f64 = 1.0 / 57.0;
/// Quick trials in a row before the first step up. Each step down makes the next wait four times as long.
const PATIENCE: u32 = 2;
/// A lower quality has gained something if it makes frames this many times quicker.
const USEFUL_GAIN: f64 = 1.15;
/// Frames that keep to a cap are within this factor of it.
const CAP_JITTER: f64 = 1.05;
/// Frames this many times quicker than a cap prove that it has been lifted.
const CAP_LIFTED: f64 = 1.3;
/// The cap that most displays and browsers have, if they have one, and the slowest that is believed.
const USUAL_CAP_S: f64 = 1.0 / 30.0;
const SLOWEST_CAP_S: f64 = 1.0 / 14.0;

#[derive(Default)]
pub struct QualityGovernor {
    frames_s: Vec<f64>,
    quick_trials: u32,
    steps_down: u32,
    /// The slow trials in a row that have each led to a step down, from the highest quality.
    descent: Vec<Trial>,
    /// The frame time that no quality improves on, if that is a slow one.
    cap_s: Option<f64>,
}

#[derive(Clone, Copy)]
struct Trial {
    quality: Quality,
    /// The median, so that compiling a shader or dragging the window counts for nothing.
    median_s: f64,
    /// Whether the middle half of its frames kept to [`USUAL_CAP_S`].
    is_at_usual_cap: bool,
}

impl Trial {
    fn of(quality: Quality, mut frames_s: Vec<f64>) -> Self {
        frames_s.sort_by(f64::total_cmp);
        let [lower_s, median_s, upper_s] =
            [1, 2, 3].map(|quartile| frames_s[frames_s.len() * quartile / 4]);
        let is_at_usual_cap =
            lower_s > USUAL_CAP_S / CAP_JITTER && upper_s < USUAL_CAP_S * CAP_JITTER;
        Self {
            quality,
            median_s,
            is_at_usual_cap,
        }
    }
}

impl QualityGovernor {
    /// Takes in a frame drawn at `quality`, and returns another quality when it is time to change.
    pub fn observe(&mut self, quality: Quality, seconds: f64) -> Option<Quality> {
        self.frames_s.push(seconds);
        if self.frames_s.len() < FEWEST_FRAMES || self.frames_s.iter().sum::<f64>() < TRIAL_S {
            return None;
        }
        let trial = Trial::of(quality, std::mem::take(&mut self.frames_s));
        self.cap_s
            .take_if(|cap_s| trial.median_s < SLOW_S.max(*cap_s / CAP_LIFTED));
        let slow_s = self.cap_s.map_or(SLOW_S, |cap_s| cap_s * USEFUL_GAIN);
        let quick_s = self.cap_s.map_or(QUICK_S, |cap_s| cap_s * CAP_JITTER);
        self.quick_trials = if trial.median_s < quick_s {
            self.quick_trials + 1
        } else {
            0
        };
        if trial.median_s > slow_s {
            return if quality == Quality::Low {
                self.look_for_cap(trial)
            } else {
                Some(self.step_down(trial))
            };
        }
        self.descent.clear();
        let has_earned = self.quick_trials >= PATIENCE << (2 * self.steps_down).min(20);
        Quality::ALL
            .get(quality as usize + 1)
            .copied()
            .filter(|_| has_earned)
            .inspect(|_| self.quick_trials = 0)
    }

    /// One step that gains nothing proves no cap: on a 60 Hz screen, frames of 18 ms and of 30 ms both show for 33 ms.
    fn step_down(&mut self, trial: Trial) -> Quality {
        self.steps_down += 1;
        self.descent.push(trial);
        Quality::ALL[trial.quality as usize - 1]
    }

    /// After a slow trial at Low, returns the highest quality that was as quick.
    fn look_for_cap(&mut self, at_low: Trial) -> Option<Quality> {
        let mut in_vain = std::mem::take(&mut self.descent);
        in_vain.retain(|trial| {
            at_low.median_s < SLOWEST_CAP_S && trial.median_s < at_low.median_s * USEFUL_GAIN
        });
        // With no step to judge by, the usual cap is presumed, so that a step up will be tried.
        if !in_vain.is_empty() || at_low.is_at_usual_cap {
            self.cap_s = Some(at_low.median_s);
        }
        self.steps_down -= in_vain.len() as u32;
        in_vain.first().map(|trial| trial.quality)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of ten minutes spent at each quality, on a machine with these frame times in ms.
    fn shares(mut quality: Quality, frame_ms: impl Fn(Quality, u32) -> f64) -> [f64; 3] {
        let mut governor = QualityGovernor::default();
        let mut spent = [0.0; 3];
        for frame in 0.. {
            let seconds = frame_ms(quality, frame) / 1000.0;
            spent[quality as usize] += seconds / 600.0;
            quality = governor.observe(quality, seconds).unwrap_or(quality);
            if spent.iter().sum::<f64>() >= 1.0 {
                break;
            }
        }
        spent
    }

    #[test]
    fn it_settles_on_the_best_quality_that_holds_the_frame_rate() {
        for (frame_ms, best) in [
            ([16.7; 3], 2),
            ([16.7, 16.7, 33.3], 1),
            ([16.7, 33.3, 50.0], 0),
            ([120.0, 900.0, 2000.0], 0),
        ] {
            for start in [Quality::Low, Quality::High] {
                let shares = shares(start, |quality, _| frame_ms[quality as usize]);
                assert!(
                    shares[best] > 0.95,
                    "{frame_ms:?} from {start:?}: {shares:?}"
                );
            }
        }
    }

    #[test]
    fn a_cap_on_the_frame_rate_is_told_from_a_slow_gpu() {
        use Quality::*;
        let machines = [
            ([33.3, 33.3, 33.3], High),
            ([33.3, 33.3, 66.7], Medium),
            ([33.3, 66.7, 100.0], Low),
            // No cap: each step down gains something.
            ([33.3, 42.0, 55.0], Low),
            ([27.0, 36.0, 48.0], Low),
        ];
        for (frame_ms, best) in machines {
            for start in Quality::ALL {
                let jitter_ms = |frame: u32| f64::from(frame % 3) - 1.0;
                let shares = shares(start, |quality, frame| {
                    frame_ms[quality as usize] + jitter_ms(frame)
                });
                assert!(
                    shares[best as usize] > 0.95,
                    "{frame_ms:?} from {start:?}: {shares:?}"
                );
            }
        }
        for cap_hz in [15.0, 20.0, 24.0, 40.0] {
            assert!(
                shares(High, |_, _| 1000.0 / cap_hz)[High as usize] > 0.95,
                "{cap_hz} Hz"
            );
        }
    }

    #[test]
    fn a_cap_may_come_and_go() {
        const FIRST_MINUTE_AT_30_HZ: u32 = 1800;
        let capped_later = shares(Quality::High, |_, frame| {
            if frame < FIRST_MINUTE_AT_30_HZ {
                16.7
            } else {
                33.3
            }
        });
        assert!(capped_later[2] > 0.95, "{capped_later:?}");
        // Once the cap is lifted, this machine holds 60 frames a second only at Medium.
        let lifted = shares(Quality::High, |quality, frame| {
            match frame < FIRST_MINUTE_AT_30_HZ {
                true => 33.3,
                false => [16.7, 16.7, 25.0][quality as usize],
            }
        });
        assert!(lifted[1] > 0.8, "{lifted:?}");
    }

    #[test]
    fn a_stall_now_and_then_changes_nothing() {
        assert_eq!(
            shares(Quality::High, |_, frame| if frame % 100 == 0 {
                3000.0
            } else {
                16.7
            })[..2],
            [0.0; 2]
        );
    }
}
