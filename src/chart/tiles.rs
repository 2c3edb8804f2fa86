//! The chart as square pictures at doubling scales, made a slice at a time and kept while they are of use.

use super::{Survey, Tints, Window};
use crate::base::job::Job;
use crate::base::polygon::Rect;
use glam::{IVec2, Vec2};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use tiny_skia::Pixmap;

/// A tile's side in points.
const SIDE: f32 = 256.0;
/// The scale of level 0, and the last level.
const COARSEST_SCALE: f32 = 1.0 / 128.0;
const FINEST: u8 = 10;
/// Beyond what the last frame showed, at most this many are kept.
const KEPT: usize = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    level: u8,
    square: [i32; 2],
}

/// `T` is a picture in the form in which it is shown.
pub struct Tiles<T> {
    survey: Arc<Survey>,
    tints: Option<Arc<Tints>>,
    /// Pixels to a point.
    density: f32,
    /// Each with the frame in which it was last shown.
    made: BTreeMap<Key, (T, u64)>,
    /// Those that were made with other tints, and stand in until they are made again.
    stale: BTreeSet<Key>,
    wanted: Vec<Key>,
    making: Option<(Key, Job<'static, Pixmap>)>,
    frame: u64,
}

impl Key {
    fn scale(level: u8) -> f32 {
        COARSEST_SCALE * (1 << level) as f32
    }

    fn area(self) -> Rect {
        let corner = IVec2::from(self.square).as_vec2();
        let side_m = SIDE / Self::scale(self.level);
        Rect {
            min: corner * side_m,
            max: (corner + 1.0) * side_m,
        }
    }

    fn coarser(&self) -> Option<Self> {
        Some(Self {
            level: self.level.checked_sub(1)?,
            square: self.square.map(|index| index >> 1),
        })
    }
}

impl<T> Tiles<T> {
    pub const SCALES: [f32; 2] = [COARSEST_SCALE, COARSEST_SCALE * (1 << FINEST) as f32];

    pub fn new(survey: Arc<Survey>, tints: Option<Arc<Tints>>, density: f32) -> Self {
        Self {
            survey,
            tints,
            density,
            made: BTreeMap::new(),
            stale: BTreeSet::new(),
            wanted: Vec::new(),
            making: None,
            frame: 0,
        }
    }

    pub fn retint(&mut self, tints: Option<Arc<Tints>>) {
        self.tints = tints;
        self.making = None;
        self.stale = self.made.keys().copied().collect();
    }

    /// The pictures that fill a window, each with the ground that it covers, the coarser first. A coarser
    /// one stands in for any that is not made yet.
    pub fn cover(&mut self, window: &Window) -> Vec<(Rect, &T)> {
        let level = (0..FINEST)
            .find(|&level| 1.25 * Key::scale(level) > window.scale)
            .unwrap_or(FINEST);
        let area = window.area(0.0);
        let [first, last] = [area.min, area.max]
            .map(|corner| (corner * Key::scale(level) / SIDE).floor().as_ivec2());
        let mut keys: Vec<Key> = (first.y..=last.y)
            .flat_map(|y| {
                (first.x..=last.x).map(move |x| Key {
                    level,
                    square: [x, y],
                })
            })
            .collect();
        keys.sort_by_key(|key| key.area().centre().distance(window.centre) as u32);
        let lineage = |key: Key| std::iter::successors(Some(key), Key::coarser);
        let mut shown = Vec::new();
        for key in keys {
            let best = lineage(key).find(|own| self.made.contains_key(own));
            // With nothing at all to show, one coarse tile fills the gap of sixteen.
            self.wanted
                .extend(lineage(key).nth(2).filter(|_| best.is_none()));
            self.wanted
                .extend((best != Some(key) || self.stale.contains(&key)).then_some(key));
            shown.extend(best);
        }
        shown.sort_unstable();
        shown.dedup();
        for &key in &shown {
            self.made
                .entry(key)
                .and_modify(|(_, shown_in)| *shown_in = self.frame);
        }
        shown
            .into_iter()
            .map(|key| (key.area(), &self.made[&key].0))
            .collect()
    }

    /// Makes what this frame's windows lacked for as long as `has_time` allows, and returns whether they lacked any.
    pub fn work(
        &mut self,
        has_time: &dyn Fn() -> bool,
        mut upload: impl FnMut(Pixmap) -> T,
    ) -> bool {
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.sort_by_key(|key| key.level);
        self.making.take_if(|(key, _)| !wanted.contains(key));
        while let Some(&next) = wanted
            .iter()
            .find(|key| !self.made.contains_key(key) || self.stale.contains(key))
        {
            let survey = self.survey.clone();
            let tints = self.tints.clone();
            let density = self.density;
            let (key, job) = self.making.get_or_insert_with(|| {
                let window = Window {
                    centre: next.area().centre(),
                    size: Vec2::splat(SIDE),
                    scale: Key::scale(next.level),
                };
                let draw = |progress| async move {
                    survey
                        .picture(&window, density, tints.as_deref(), &progress)
                        .await
                };
                (next, Job::new(draw))
            });
            if let Some(picture) = job.advance() {
                self.stale.remove(key);
                self.made.insert(*key, (upload(picture), self.frame));
                self.making = None;
            }
            if !has_time() {
                break;
            }
        }
        let mut idle: Vec<(u64, Key)> = self
            .made
            .iter()
            .filter(|(_, tile)| tile.1 < self.frame)
            .map(|(key, tile)| (tile.1, *key))
            .collect();
        idle.sort_unstable();
        idle.iter()
            .rev()
            .skip(KEPT)
            .for_each(|(_, key)| drop(self.made.remove(key)));
        self.frame += 1;
        !wanted.is_empty()
    }
}
