//! The music as samples.

use super::measures::{SoundFeatures, decibels, mean, sharpest_corner, weighted_powers};
use super::*;
use crate::audio::music::ensemble::MAX_NOTES;
use crate::audio::{MAX_GAIN, SAMPLE_RATE};
use rayon::prelude::*;

const DT: f32 = 1.0 / SAMPLE_RATE as f32;
const BLOCKS_PER_SECOND: usize = SAMPLE_RATE as usize / BLOCK_SAMPLES;

fn composer_of(style: MusicStyle, seed: &str) -> Composer {
    let mut composer = Composer::default();
    composer.set_input(&heard_at(seed, 12.0, MusicVenue::Shore), style);
    composer
}

/// Records until `is_done` says so, which it is asked every second with the seconds so far.
fn record_until(composer: &mut Composer, is_done: impl Fn(&Composer, usize) -> bool) -> Vec<Vec2> {
    let info = MockInfoBuilder::new().build();
    let mut recording = Vec::new();
    while !is_done(composer, recording.len() / SAMPLE_RATE as usize) {
        for _ in 0..BLOCKS_PER_SECOND {
            composer.prepare(BLOCK_SAMPLES, DT, &info);
            recording.extend((0..BLOCK_SAMPLES).map(|_| composer.next_sample(DT)));
            assert!(
                composer.ensemble.note_count() < MAX_NOTES,
                "notes are left out"
            );
        }
    }
    recording
}

fn record(composer: &mut Composer, seconds: usize) -> Vec<Vec2> {
    record_until(composer, |_, elapsed_s| elapsed_s == seconds)
}

fn peak(recording: &[Vec2]) -> f32 {
    recording
        .iter()
        .map(|sample| sample.abs().max_element())
        .fold(0.0, f32::max)
}

/// How unlike two recordings are. A unit is 6 dB in an octave's share, 0.4 dB in its attack, or a
/// tenth of the pulse's spectrum.
fn unlikeness(a: &SoundFeatures, b: &SoundFeatures) -> f32 {
    let squared = |a: &[f32], b: &[f32], unit: f32| {
        a.iter()
            .zip(b)
            .map(|(a, b)| square((a - b) / unit))
            .sum::<f32>()
    };
    (squared(&a.balance, &b.balance, 6.0)
        + squared(&a.attack, &b.attack, 0.4)
        + squared(&a.pulse, &b.pulse, 0.1))
    .sqrt()
}

/// Each seed gives another key, tempo, progression and tune.
#[test]
fn half_a_minute_of_a_style_is_more_like_its_other_songs_than_like_any_other_style() {
    const SEEDS: [&str; 4] = ["harbour", "lisbon", "7", "Zürich"];
    let styles: Vec<MusicStyle> = MusicStyle::styles().collect();
    let measure = |&style: &MusicStyle| {
        SEEDS.map(|seed| SoundFeatures::of(&record(&mut composer_of(style, seed), 30)))
    };
    let features: Vec<_> = styles.par_iter().map(measure).collect();
    for (style, songs) in styles.iter().zip(&features) {
        for (seed, song) in songs.iter().enumerate() {
            let mean_unlikeness = |others: &[SoundFeatures]| {
                let of_other_seeds = (0..SEEDS.len()).filter(|&other| other != seed);
                mean(
                    &of_other_seeds
                        .map(|other| unlikeness(song, &others[other]))
                        .collect::<Vec<_>>(),
                )
            };
            let from_own = mean_unlikeness(songs);
            assert!(from_own > 0.0, "{style:?} has only one song");
            for (rival, rival_songs) in styles
                .iter()
                .zip(&features)
                .filter(|(rival, _)| *rival != style)
            {
                let from_rival = mean_unlikeness(rival_songs);
                assert!(
                    from_rival > 1.2 * from_own,
                    "{style:?} {seed} is {from_own} from its own and {from_rival} from {rival:?}"
                );
            }
        }
    }
}

#[test]
fn a_whole_song_of_each_style_is_evenly_loud_and_never_clips() {
    const LOUDNESS_DB: f32 = -23.0;
    MusicStyle::styles().par_bridge().for_each(|style| {
        let recording = record_until(&mut composer_of(style, "loudness"), |composer, _| {
            composer.song_count == 2
        });
        let powers = weighted_powers(&recording);
        assert!(
            (60..400).contains(&powers.len()),
            "{style:?}: {} s",
            powers.len()
        );
        let loudness_db = decibels(mean(&powers));
        assert!(
            (loudness_db - LOUDNESS_DB).abs() < 1.5,
            "{style:?}: {loudness_db}"
        );
        for stretch in powers.chunks_exact(15) {
            let stretch_db = decibels(mean(stretch));
            assert!(
                (stretch_db - loudness_db).abs() < 4.0,
                "{style:?}: {stretch_db}"
            );
        }
        assert!(
            MAX_GAIN * peak(&recording) < 1.0,
            "{style:?}: {}",
            peak(&recording)
        );
    });
}

/// Noise and bright waves would hide a click, so this listens to styles that have neither.
#[test]
fn notes_and_changes_of_style_make_no_click_and_off_ends_in_silence() {
    use MusicStyle::*;
    let mut composer = Composer::default();
    let mut recording = Vec::new();
    for choice in [Nocturne, Drift, Off, Nocturne, Off] {
        composer.set_input(&heard_at("clicks", 12.0, MusicVenue::Shore), choice);
        recording.extend(record(&mut composer, 13));
    }
    assert!(peak(&recording) > 0.1);
    assert!(
        sharpest_corner(&recording) < 0.01,
        "{}",
        sharpest_corner(&recording)
    );
    assert!(peak(&record(&mut composer, 1)) < 1e-5);
}
