//! `listen`, and how recordings are told apart.

use crate::program::json;

#[derive(Clone, Copy, Debug)]
pub struct Recording {
    peak: f32,
    /// The root mean square of what lies below about 300 Hz, and of the change from sample to sample.
    bass: f32,
    treble: f32,
}

pub fn measure(samples: &[f32]) -> Recording {
    let rms = |values: Vec<f32>| {
        (values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32).sqrt()
    };
    Recording {
        peak: samples
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak)),
        bass: rms(samples
            .chunks(80)
            .map(|chunk| chunk.iter().sum::<f32>() / 80.0)
            .collect()),
        treble: rms(samples.windows(2).map(|pair| pair[1] - pair[0]).collect()),
    }
}

/// Neither is silent or clipped, and the one rumbles where the other sings.
pub fn compare(avenue: Recording, park: Recording) {
    assert!(
        [avenue, park]
            .iter()
            .all(|own| (0.01..0.95).contains(&own.peak)),
        "{avenue:?} {park:?}"
    );
    assert!(
        avenue.bass > 2.0 * park.bass
            && park.treble / park.bass > 2.0 * avenue.treble / avenue.bass,
        "{avenue:?} {park:?}"
    );
}

#[test]
fn listen_writes_what_is_heard_and_the_same_twice() {
    let folder = tempfile::tempdir().unwrap();
    let [avenue, park, again] = ["avenue", "park", "park"].map(|place| {
        let path = folder.path().join("sound.wav");
        json(&[
            "listen",
            "-o",
            path.to_str().unwrap(),
            "--seconds",
            "6",
            "--at",
            place,
            "--scale",
            "0.15",
            "--time",
            "08:00",
            "--music",
            "off",
        ]);
        let wav = hound::WavReader::open(path).unwrap();
        assert_eq!(
            (wav.spec().channels, wav.duration()),
            (2, 6 * wav.spec().sample_rate)
        );
        wav.into_samples::<i16>()
            .step_by(2)
            .map(|sample| f32::from(sample.unwrap()) / 32768.0)
            .collect::<Vec<f32>>()
    });
    assert!(park == again);
    compare(measure(&avenue), measure(&park));
}
