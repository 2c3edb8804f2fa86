//! `listen`, and how recordings are told apart.

use crate::program::{Bench, arguments, json, refusal_message};

/// How loud a recording is.
#[derive(Clone, Copy, Debug)]
pub struct Levels {
    peak: f32,
    /// The root mean square of what lies below about 300 Hz.
    bass: f32,
    /// The root mean square of the change from sample to sample.
    treble: f32,
}

fn root_mean_square(values: &[f32]) -> f32 {
    let sum_of_squares: f32 = values.iter().map(|value| value * value).sum();
    (sum_of_squares / values.len() as f32).sqrt()
}

/// Measures one channel of a recording.
pub fn measure_levels(samples: &[f32]) -> Levels {
    const LOW_PASS_SAMPLES: usize = 80;
    let low_passed: Vec<f32> = samples
        .chunks(LOW_PASS_SAMPLES)
        .map(|chunk| chunk.iter().sum::<f32>() / LOW_PASS_SAMPLES as f32)
        .collect();
    let changes: Vec<f32> = samples.windows(2).map(|pair| pair[1] - pair[0]).collect();
    Levels {
        peak: samples
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak)),
        bass: root_mean_square(&low_passed),
        treble: root_mean_square(&changes),
    }
}

/// Asserts that neither is silent or clipped, that the avenue has far more bass, and that the park
/// is far brighter.
pub fn assert_avenue_and_park_differ(avenue: Levels, park: Levels) {
    let both = format!("{avenue:?} {park:?}");
    assert!((0.01..0.95).contains(&avenue.peak), "{both}");
    assert!((0.01..0.95).contains(&park.peak), "{both}");
    assert!(avenue.bass > 2.0 * park.bass, "{both}");
    assert!(
        park.treble / park.bass > 2.0 * avenue.treble / avenue.bass,
        "{both}"
    );
}

#[test]
fn listen_writes_what_is_heard_and_the_same_twice() {
    let folder = tempfile::tempdir().unwrap();
    let [avenue, park, park_again] = ["avenue", "park", "park"].map(|place| {
        let path = folder.path().join("sound.wav");
        let line = "listen --seconds 6 --scale 0.15 --time 08:00 --music off";
        json(&arguments(
            line,
            &["--at", place, "-o", path.to_str().unwrap()],
        ));
        let wav = hound::WavReader::open(path).unwrap();
        assert_eq!(wav.spec().channels, 2);
        assert_eq!(wav.duration(), 6 * wav.spec().sample_rate);
        let left_channel = wav.into_samples::<i16>().step_by(2);
        left_channel
            .map(|sample| f32::from(sample.unwrap()) / 32768.0)
            .collect::<Vec<f32>>()
    });
    assert!(park == park_again);
    assert_avenue_and_park_differ(measure_levels(&avenue), measure_levels(&park));
}

#[test]
fn listen_takes_a_style_as_it_is_typed_and_names_the_choices_if_it_is_unknown() {
    let bench = Bench::new("harbour", "--scale 0.15 --at park --time 08:00");
    let record = |style: &str| {
        bench.run(&format!("listen -o a.wav --seconds 2 --music {style}"));
        bench.bytes("a.wav")
    };
    let lofi = record("lofi");
    assert!(lofi == record("Lo-Fi") && lofi != record("tango"));
    assert!(record("auto") == record("classical"));
    assert!(record("shuffle") != record("off"));
    let message = refusal_message(&["listen", "-o", "a.wav", "--music", "polka"]);
    assert!(
        message.contains("synthwave") && message.contains("shuffle"),
        "{message}"
    );
}
