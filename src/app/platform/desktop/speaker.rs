//! The sound device. On Linux it is a PulseAudio or PipeWire server, spoken to directly, so that no system library is
//! linked.

use crate::audio::{Mixer, Soundscape, Volumes};
use anyhow::Result;

#[cfg(target_os = "linux")]
pub struct Speaker {
    mixer: Mixer<crate::audio::Tap>,
    _stream: pulseaudio::PlaybackStream,
}

#[cfg(not(target_os = "linux"))]
pub struct Speaker {
    mixer: Mixer<kira::DefaultBackend>,
}

impl Speaker {
    #[cfg(target_os = "linux")]
    pub fn open() -> Result<Self> {
        use crate::audio::SAMPLE_RATE;
        use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
        use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
        use pulseaudio::{AsPlaybackSource, Client};

        const BYTES_A_FRAME: u32 = 8;
        const LATENCY_MS: u32 = 80;
        const COOKIE_BYTES: usize = 256;
        // A server that trusts its own user keeps no cookie, yet hangs up on a client that sends none.
        let cookie =
            pulseaudio::cookie_path_from_env().map_or(Ok(vec![0; COOKIE_BYTES]), std::fs::read)?;
        let socket =
            pulseaudio::socket_path_from_env().ok_or(pulseaudio::ClientError::ServerUnavailable)?;
        let client = Client::new_unix(
            c"Isolario",
            std::os::unix::net::UnixStream::connect(socket)?,
            Some(cookie),
        )?;
        let (mixer, mut fill) = Mixer::tapped()?;
        let parameters = PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: 2,
                sample_rate: SAMPLE_RATE,
            },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: BYTES_A_FRAME * SAMPLE_RATE / 1000 * LATENCY_MS,
                ..Default::default()
            },
            flags: StreamFlags {
                adjust_latency: true,
                ..Default::default()
            },
            ..Default::default()
        };
        let mut samples = Vec::new();
        let source = move |bytes: &mut [u8]| {
            samples.resize(bytes.len() / BYTES_A_FRAME as usize * 2, 0.0);
            fill(&mut samples);
            for (place, sample) in bytes.chunks_exact_mut(size_of::<f32>()).zip(&samples) {
                place.copy_from_slice(&sample.to_le_bytes());
            }
            size_of::<f32>() * samples.len()
        };
        Ok(Self {
            mixer,
            _stream: pollster::block_on(
                client.create_playback_stream(parameters, source.as_playback_source()),
            )?,
        })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn open() -> Result<Self> {
        Ok(Self {
            mixer: Mixer::new()?,
        })
    }

    pub fn play(&mut self, scape: &Soundscape, volumes: &Volumes) {
        self.mixer.play(scape, volumes);
    }
}
