//! The `listen` command: the explorer's mix, pulled into a file.

use crate::app::options::mount::CameraMount;
use crate::app::options::values::NumberRange;
use crate::app::options::{ViewOptions, WorldSource};
use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::output::{ResultFormat, print_result};
use crate::audio::{Mixer, MusicStyle, SAMPLE_RATE, Soundscape, Volumes};
use crate::player::STEPS_PER_SECOND;
use anyhow::Result;
use hound::{SampleFormat, WavSpec, WavWriter};
use serde_json::json;
use std::path::PathBuf;

const WAV_FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};
/// The samples of both channels in one step of the world.
const SAMPLES_PER_STEP: usize = (2 * SAMPLE_RATE / STEPS_PER_SECOND) as usize;

#[derive(clap::Args)]
pub struct ListenArgs {
    /// The WAV file to write
    #[arg(short, long, value_name = "FILE.wav")]
    pub output: PathBuf,
    /// How long to record
    #[arg(long, value_name = "N", default_value = "10", allow_hyphen_values = true, value_parser = NumberRange::new("the time", 0.1, 3600.0).parser())]
    seconds: f32,
    /// The style of the music
    #[arg(
        long,
        value_name = "STYLE",
        ignore_case = true,
        default_value = "drift"
    )]
    music: MusicStyle,
}

fn to_16_bit(sample: f32) -> i16 {
    (sample * f32::from(i16::MAX)).round() as i16
}

impl ListenArgs {
    /// Runs the world on step by step, and writes what is heard at the camera as a WAV file.
    pub fn run(&self, source: WorldSource, view: &ViewOptions, format: ResultFormat) -> Result<()> {
        let file = AtomicFile::with_extension(&self.output, "wav")?;
        let mut world = source.into_world()?;
        let mut mount = CameraMount::for_listening(&mut world, view)?;
        let (mut mixer, mut pull_samples) = Mixer::with_pull_callback()?;
        let volumes = Volumes {
            style: self.music,
            ..Volumes::default()
        };
        let steps = (self.seconds * STEPS_PER_SECOND as f32).round() as u32;
        let is_honking = false;

        let mut peak = 0.0_f32;
        file.write_seekable(|writer| {
            let mut wav = WavWriter::new(writer, WAV_FORMAT)?;
            let mut samples = [0.0; SAMPLES_PER_STEP];
            for _ in 0..steps {
                world.step();
                let camera = mount.next_camera(&world, 0.0, view.fov_rad());
                mixer.play(
                    &Soundscape::heard_from(&world, &camera, is_honking),
                    &volumes,
                );
                pull_samples(&mut samples);
                for sample in samples {
                    peak = peak.max(sample.abs());
                    wav.write_sample(to_16_bit(sample))?;
                }
            }
            Ok(wav.finalize()?)
        })?;
        world.report_unreached_lines();

        let result = json!({
            "file": self.output.to_string_lossy(),
            "seconds": f64::from(steps) / f64::from(STEPS_PER_SECOND),
            "peak": peak,
        });
        print_result(format, &result, || {
            format!("{} ({} s)", self.output.display(), self.seconds)
        })
    }
}
