//! Automatic quality: steps down when frames are slow, and tries a step up when they have long been quick.

use crate::render::Quality;

/// A verdict is reached after this long, and never on fewer frames than this.
const TRIAL_S: f64 = 2.0;
const FEWEST_FRAMES: usize = 8;
/// The median frame time that is too slow, and the one that leaves room to try more. A screen's
/// refresh hides how much room there is.
const SLOW_S: f64 = 1.0 / 42.0;
const QUICK_S: f64 = 1.0 / 57.0;
/// Quick trials in a row before the first step up. Each step down makes the next wait four times as long.
const PATIENCE: u32 = 2;

#[derive(Default)]
pub struct Governor {
    frames_s: Vec<f64>,
    quick_trials: u32,
    steps_down: u32,
}

impl Governor {
    /// Takes in a frame drawn at `quality`, and returns another quality when it is time to change.
    pub fn observe(&mut self, quality: Quality, seconds: f64) -> Option<Quality> {
        self.frames_s.push(seconds);
        if self.frames_s.len() < FEWEST_FRAMES || self.frames_s.iter().sum::<f64>() < TRIAL_S {
            return None;
        }
        // The median, so that compiling a shader or dragging the window counts for nothing.
        let mut frames_s = std::mem::take(&mut self.frames_s);
        frames_s.sort_by(f64::total_cmp);
        let (median_s, level) = (frames_s[frames_s.len() / 2], quality as usize);
        self.quick_trials = if median_s < QUICK_S { self.quick_trials + 1 } else { 0 };
        if median_s > SLOW_S && level > 0 {
            self.steps_down += 1;
            return Some(Quality::ALL[level - 1]);
        }
        let has_earned = self.quick_trials >= PATIENCE << (2 * self.steps_down).min(20);
        Quality::ALL.get(level + 1).copied().filter(|_| has_earned).inspect(|_| self.quick_trials = 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of ten minutes spent at each quality, on a machine with these frame times in ms.
    fn shares(mut quality: Quality, frame_ms: impl Fn(Quality, u32) -> f64) -> [f64; 3] {
        let (mut governor, mut spent) = (Governor::default(), [0.0; 3]);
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
        for (frame_ms, best) in
            [([16.7; 3], 2), ([16.7, 16.7, 33.3], 1), ([16.7, 33.3, 50.0], 0), ([120.0, 900.0, 2000.0], 0)]
        {
            for start in [Quality::Low, Quality::High] {
                let shares = shares(start, |quality, _| frame_ms[quality as usize]);
                assert!(shares[best] > 0.95, "{frame_ms:?} from {start:?}: {shares:?}");
            }
        }
    }

    #[test]
    fn a_stall_now_and_then_changes_nothing() {
        assert_eq!(shares(Quality::High, |_, frame| if frame % 100 == 0 { 3000.0 } else { 16.7 })[..2], [0.0; 2]);
    }
}
