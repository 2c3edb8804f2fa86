//! The `listen` command: the explorer's mix, pulled into a file.

use crate::app::options::ViewOptions;
use crate::app::options::mount::CameraMount;
use crate::app::options::source::Source;
use crate::app::platform::output::{AtomicFile, report};
use crate::audio::{Mixer, SAMPLE_RATE, Soundscape, Style, Volumes};
use crate::player::STEPS_PER_SECOND;
use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::path::Path;

const FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// Of both ears together, in one step of the world.
const SAMPLES_A_STEP: usize = (2 * SAMPLE_RATE / STEPS_PER_SECOND) as usize;

pub fn run(
    source: Source,
    view: &ViewOptions,
    path: &Path,
    (seconds, style): (f32, Style),
    json: bool,
) -> Result<()> {
    let draft = AtomicFile::new(path, "wav")?;
    let mut world = source.world_to_run()?;
    let mut mount = CameraMount::for_listening(&mut world, view)?;
    let (mut mixer, mut fill) = Mixer::tapped()?;
    let volumes = Volumes {
        style,
        ..Volumes::default()
    };
    let steps = (seconds * STEPS_PER_SECOND as f32).round() as u32;
    let mut samples = [0.0; SAMPLES_A_STEP];
    let mut peak = 0.0_f32;
    draft.finish_seeking(|file| {
        let mut wav = WavWriter::new(file, FORMAT)?;
        for _ in 0..steps {
            world.step();
            mixer.play(
                &Soundscape::at(&world, &mount.camera(&world, 0.0, view.fov()), false),
                &volumes,
            );
            fill(&mut samples);
            for sample in samples {
                peak = peak.max(sample.abs());
                wav.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
            }
        }
        Ok(wav.finalize()?)
    })?;
    world.report_lines_to_come();
    let recorded_s = f64::from(steps) / f64::from(STEPS_PER_SECOND);
    let result =
        serde_json::json!({ "file": path.to_string_lossy(), "seconds": recorded_s, "peak": peak });
    report(json, &result, || {
        format!("{} ({seconds} s)", path.display())
    })
}
