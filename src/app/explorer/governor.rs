//! Automatic quality: steps down when frames are slow, and tries a step up when they have long been
//! fast.
//!
//! Frames may be slow through no fault of the picture: a display or a browser that saves power caps
//! them at 30 a second. The sign of a cap is that even Low is no faster. The steps down are then
//! undone, and frames are measured against the cap.

use crate::render::Quality;
use web_time::Duration;

/// The time that one frame may spend on building detail.
pub const DETAIL_BUDGET: Duration = Duration::from_millis(3);
/// Frames are assessed in trials, each at least this long and with at least so many frames.
const MIN_TRIAL_S: f64 = 2.0;
const MIN_TRIAL_FRAMES: usize = 8;
/// The median frame time that is too slow, and the one that leaves room to try more. A screen's
/// refresh hides how much room there is.
const SLOW_FRAME_S: f64 = 1.0 / 42.0;
const FAST_FRAME_S: f64 = 1.0 / 57.0;
/// Fast trials in a row before the first step up. Each step down makes the wait four times as long,
/// up to a limit.
const FAST_TRIALS_TO_STEP_UP: u32 = 2;
const MAX_BACKOFF_DOUBLINGS: u32 = 20;
/// A lower quality has gained something if it makes frames this many times faster.
const USEFUL_GAIN: f64 = 1.15;
/// Frames that keep to a cap are within this factor of it.
const CAP_JITTER: f64 = 1.05;
/// Frames this many times faster than a cap prove that it has been lifted.
const CAP_LIFTED_GAIN: f64 = 1.3;
/// The cap that most displays and browsers have, if they have one.
const COMMON_CAP_S: f64 = 1.0 / 30.0;
/// Slower frames than this are never put down to a cap.
const MAX_CAP_S: f64 = 1.0 / 14.0;

#[derive(Default)]
pub struct QualityGovernor {
    /// The frames of the trial that is under way.
    frame_times_s: Vec<f64>,
    fast_trials_in_a_row: u32,
    steps_down: u32,
    /// The slow trials in a row that have each led to a step down, from the highest quality.
    slow_trials: Vec<FrameTrial>,
    /// The frame time that no quality improves on, if that is a slow one.
    cap_s: Option<f64>,
}

/// A summary of a few seconds of frames at one quality.
#[derive(Clone, Copy)]
struct FrameTrial {
    quality: Quality,
    /// The median, so that compiling a shader or dragging the window counts for nothing.
    median_s: f64,
    /// Whether the middle half of its frames kept to [`COMMON_CAP_S`].
    is_at_common_cap: bool,
}

impl FrameTrial {
    fn summarise(quality: Quality, mut frame_times_s: Vec<f64>) -> Self {
        frame_times_s.sort_by(f64::total_cmp);
        let quartile_s = |quartile: usize| frame_times_s[frame_times_s.len() * quartile / 4];
        Self {
            quality,
            median_s: quartile_s(2),
            is_at_common_cap: quartile_s(1) > COMMON_CAP_S / CAP_JITTER
                && quartile_s(3) < COMMON_CAP_S * CAP_JITTER,
        }
    }
}

impl QualityGovernor {
    /// Takes in a frame drawn at `quality`, and returns another quality when it is time to change.
    pub fn record_frame(&mut self, quality: Quality, frame_s: f64) -> Option<Quality> {
        self.frame_times_s.push(frame_s);
        let has_enough_frames = self.frame_times_s.len() >= MIN_TRIAL_FRAMES;
        if !has_enough_frames || self.frame_times_s.iter().sum::<f64>() < MIN_TRIAL_S {
            return None;
        }
        let frame_times_s = std::mem::take(&mut self.frame_times_s);
        self.assess_trial(FrameTrial::summarise(quality, frame_times_s))
    }

    /// Returns the quality to change to after a trial, if any. Under a cap on the frame rate, the
    /// cap decides what counts as slow and as fast.
    fn assess_trial(&mut self, trial: FrameTrial) -> Option<Quality> {
        if let Some(cap_s) = self.cap_s
            && trial.median_s < SLOW_FRAME_S.max(cap_s / CAP_LIFTED_GAIN)
        {
            self.cap_s = None;
        }
        let slow_s = self.cap_s.map_or(SLOW_FRAME_S, |cap_s| cap_s * USEFUL_GAIN);
        let fast_s = self.cap_s.map_or(FAST_FRAME_S, |cap_s| cap_s * CAP_JITTER);
        if trial.median_s < fast_s {
            self.fast_trials_in_a_row += 1;
        } else {
            self.fast_trials_in_a_row = 0;
        }

        let is_slow = trial.median_s > slow_s;
        if !is_slow {
            self.slow_trials.clear();
            self.step_up_if_earned(trial.quality)
        } else if trial.quality == Quality::Low {
            self.detect_cap(trial)
        } else {
            Some(self.step_down(trial))
        }
    }

    /// Returns the next higher quality, if there is one and enough trials in a row have been fast.
    fn step_up_if_earned(&mut self, quality: Quality) -> Option<Quality> {
        let doublings = (2 * self.steps_down).min(MAX_BACKOFF_DOUBLINGS);
        if self.fast_trials_in_a_row < FAST_TRIALS_TO_STEP_UP << doublings {
            return None;
        }
        let higher = *Quality::ALL.get(quality as usize + 1)?;
        self.fast_trials_in_a_row = 0;
        Some(higher)
    }

    /// Notes a slow trial, and returns the next lower quality. One step that gains nothing proves
    /// no cap: on a 60 Hz screen, frames of 18 ms and of 30 ms both show for 33 ms.
    fn step_down(&mut self, trial: FrameTrial) -> Quality {
        self.steps_down += 1;
        self.slow_trials.push(trial);
        Quality::ALL[trial.quality as usize - 1]
    }

    /// After a slow trial at Low, decides whether the frame rate is capped. Returns the highest
    /// quality that was about as fast as Low, if any was.
    fn detect_cap(&mut self, at_low: FrameTrial) -> Option<Quality> {
        let could_be_capped = at_low.median_s < MAX_CAP_S;
        let mut as_fast_as_low = std::mem::take(&mut self.slow_trials);
        as_fast_as_low
            .retain(|trial| could_be_capped && trial.median_s < at_low.median_s * USEFUL_GAIN);
        // With no step to go by, the common cap is presumed, so that a step up will be tried.
        if !as_fast_as_low.is_empty() || at_low.is_at_common_cap {
            self.cap_s = Some(at_low.median_s);
        }
        self.steps_down -= as_fast_as_low.len() as u32;
        as_fast_as_low.first().map(|trial| trial.quality)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of ten minutes spent at each quality, on a machine with these frame times in ms.
    fn time_shares(mut quality: Quality, frame_ms: impl Fn(Quality, u32) -> f64) -> [f64; 3] {
        let mut governor = QualityGovernor::default();
        let mut spent = [0.0; 3];
        for frame in 0.. {
            let seconds = frame_ms(quality, frame) / 1000.0;
            spent[quality as usize] += seconds / 600.0;
            quality = governor.record_frame(quality, seconds).unwrap_or(quality);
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
                let shares = time_shares(start, |quality, _| frame_ms[quality as usize]);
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
                let shares = time_shares(start, |quality, frame| {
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
                time_shares(High, |_, _| 1000.0 / cap_hz)[High as usize] > 0.95,
                "{cap_hz} Hz"
            );
        }
    }

    #[test]
    fn a_cap_may_come_and_go() {
        const FIRST_MINUTE_AT_30_HZ: u32 = 1800;
        let capped_later = time_shares(Quality::High, |_, frame| {
            if frame < FIRST_MINUTE_AT_30_HZ {
                16.7
            } else {
                33.3
            }
        });
        assert!(capped_later[2] > 0.95, "{capped_later:?}");
        // Once the cap is lifted, this machine holds 60 frames a second only at Medium.
        let lifted = time_shares(Quality::High, |quality, frame| {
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
            time_shares(Quality::High, |_, frame| if frame % 100 == 0 {
                3000.0
            } else {
                16.7
            })[..2],
            [0.0; 2]
        );
    }
}
