//! The music as notes and as a programme. `sound` measures its samples.

mod measures;
mod sound;

use super::arrangement::{Arrangement, Notation, PartRole};
use super::harmony::{self, Harmony, OCTAVE};
use super::melody::{MELODY_RANGE, MelodyWriter};
use super::*;
use crate::base::random::{Rng, Seed};
use kira::info::MockInfoBuilder;

fn arrangements() -> impl Iterator<Item = (MusicStyle, &'static Arrangement)> {
    MusicStyle::styles().filter_map(|style| Some((style, style.arrangement()?)))
}

fn rng(seed: u64) -> Rng {
    Seed::from_text("songs").stream("music").rng(seed)
}

fn heard_at(seed: &str, hour: f32, venue: MusicVenue) -> Soundscape {
    Soundscape {
        occasion: Some(MusicOccasion::new(Seed::from_text(seed), hour, venue)),
        ..Soundscape::default()
    }
}

#[test]
fn every_pattern_is_whole_bars_of_signs_that_its_part_can_play() {
    assert_eq!(arrangements().count(), 16);
    for (style, arrangement) in arrangements() {
        let count_bars = |pattern: &str, signs: &str| {
            for bar in pattern.split('|').map(|bar| bar.replace(' ', "")) {
                assert_eq!(
                    bar.len(),
                    arrangement.groove.steps_per_bar(),
                    "{style:?}: {pattern}"
                );
                assert!(
                    bar.chars().all(|sign| signs.contains(sign)),
                    "{style:?}: {pattern}"
                );
            }
            assert!(!pattern.starts_with('-'), "{style:?}: {pattern}");
            pattern.split('|').count()
        };
        for part in arrangement.parts {
            let signs = match part.role {
                PartRole::Bass => ".-123456789tva",
                PartRole::Arpeggio => ".-123456789",
                _ => ".-Xxo",
            };
            for pattern in part.patterns.iter().chain(&part.fill) {
                assert!(
                    [1, 2, 4].contains(&count_bars(pattern, signs)),
                    "{style:?}: {pattern}"
                );
            }
        }
        let melody = &arrangement.melody;
        assert!(melody.motifs.len() >= 3, "{style:?}");
        for rhythm in [melody.motifs, melody.runs, &[melody.cadence]].concat() {
            assert_eq!(count_bars(rhythm, ".-x"), 2, "{style:?}: {rhythm}");
        }
        for progression in [arrangement.themes, arrangement.bridges].concat() {
            assert!([4, 8].contains(&progression.len()), "{style:?}");
        }
    }
}

#[test]
fn notation_ties_notes_over_bars_and_repeats() {
    let length_at = |step| {
        Notation("x- .o | -- ..")
            .note_at(step)
            .map(|note| note.length_steps)
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 8].map(length_at),
        [Some(2), None, None, Some(3), None, Some(2)]
    );
}

#[test]
fn a_chord_bends_the_scale_of_its_key() {
    let degrees = |scale, chord| {
        let harmony = Harmony {
            tonic: 0,
            scale,
            chord,
        };
        [1, 2, 3, 4, 5, 6, 7, 8].map(|degree| harmony.degree(degree))
    };
    let lydian = [0, 2, 4, 6, 7, 9, 11, 12];
    let phrygian_dominant = [0, 1, 4, 5, 7, 8, 10, 12];
    assert_eq!(degrees(harmony::MAJOR, harmony::IV), lydian);
    assert_eq!(
        degrees(harmony::MINOR, harmony::V.dom7()),
        phrygian_dominant
    );
}

#[test]
fn a_tune_fits_its_chords_keeps_its_range_and_brings_its_motif_back() {
    for (style, arrangement) in arrangements() {
        let groove = arrangement.groove;
        for seed in 0..40 {
            let mut rng = rng(seed);
            let writer = MelodyWriter {
                arrangement,
                tonic: rng.index_below(12) as i32,
                progression: rng.pick(&[arrangement.themes, arrangement.bridges].concat()),
                lowest: harmony::C4,
            };
            let tune = writer.tune(seed as usize, &mut rng);
            let case = format!("{style:?} {seed}: {tune:?}");
            for note in &tune {
                let harmony = writer.harmony_under(note.step, note.length_steps);
                let is_stressed = note.step.is_multiple_of(groove.steps_per_bar())
                    || note.length_steps > groove.steps_per_beat;
                assert!(harmony.is_scale_tone(note.pitch), "{case}");
                assert!(harmony.is_chord_tone(note.pitch) || !is_stressed, "{case}");
                assert!(
                    (-OCTAVE / 2..=MELODY_RANGE + OCTAVE / 2)
                        .contains(&(note.pitch - writer.lowest)),
                    "{case}"
                );
            }
            let rhythm_from = |bar: usize| -> Vec<usize> {
                let steps = tune
                    .iter()
                    .filter_map(|note| note.step.checked_sub(bar * groove.steps_per_bar()));
                steps
                    .filter(|&step| step < 2 * groove.steps_per_bar())
                    .collect()
            };
            assert_eq!(rhythm_from(0), rhythm_from(4), "{case}");
            assert!(
                tune.iter().any(|note| note.pitch != tune[0].pitch),
                "{case}"
            );
        }
    }
}

/// A composer whose clock runs on without its samples being worked out.
#[derive(Default)]
struct SilentRun {
    composer: Composer,
}

impl SilentRun {
    /// The style of each song that starts within some seconds.
    fn songs_started(
        &mut self,
        soundscape: &Soundscape,
        choice: MusicStyle,
        seconds: u32,
    ) -> Vec<MusicStyle> {
        const BLOCKS_PER_SECOND: u32 = 50;
        let composer = &mut self.composer;
        composer.set_input(soundscape, choice);
        let mut styles = Vec::new();
        for _ in 0..seconds * BLOCKS_PER_SECOND {
            let song_count = composer.song_count;
            composer.advance(1.0 / (BLOCKS_PER_SECOND as f32 * BLOCK_SAMPLES as f32));
            if composer.song_count > song_count {
                styles.extend(composer.playing.as_ref().map(|playing| playing.style));
            }
        }
        styles
    }
}

#[test]
fn shuffle_plays_every_style_before_any_again_in_an_order_of_the_citys_own() {
    let orders = ["a", "b", "c"].map(|seed| {
        let soundscape = heard_at(seed, 12.0, MusicVenue::Shore);
        let played = SilentRun::default().songs_started(&soundscape, MusicStyle::Shuffle, 2 * 3600);
        assert!(played.len() > 32, "{played:?}");
        assert!(
            played
                .chunks_exact(16)
                .all(|round| MusicStyle::styles().all(|style| round.contains(&style))),
            "{played:?}"
        );
        assert!(
            played.windows(2).all(|pair| pair[0] != pair[1]),
            "{played:?}"
        );
        played
    });
    assert!(orders[0] != orders[1] && orders[1] != orders[2]);
}

#[test]
fn auto_follows_the_hour_and_the_place_but_not_a_passing_glance_or_a_pause() {
    use MusicStyle::*;
    let mut run = SilentRun::default();
    let mut stay = |soundscape: Soundscape, seconds| run.songs_started(&soundscape, Auto, seconds);
    let at = |hour, venue| heard_at("a", hour, venue);
    assert_eq!(stay(at(19.0, MusicVenue::OldTown), 35), [Tango]);
    assert_eq!(stay(at(19.0, MusicVenue::Greenery), 6), []);
    assert_eq!(stay(at(19.0, MusicVenue::OldTown), 6), []);
    assert_eq!(stay(Soundscape::default(), 20), []);
    assert_eq!(stay(at(19.0, MusicVenue::Works), 15), [Synthwave]);
    assert_eq!(stay(at(23.0, MusicVenue::Works), 20), []);
    assert_eq!(stay(at(23.0, MusicVenue::Works), 15), [Techno]);
}

#[test]
fn the_manual_lists_every_choice() {
    let manual = include_str!("../../../../docs/music.md");
    for choice in <MusicStyle as clap::ValueEnum>::value_variants() {
        assert!(
            manual.contains(&format!("| `{choice:?}` |").to_lowercase()),
            "{choice:?}"
        );
    }
}
