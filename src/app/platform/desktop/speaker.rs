//! The sound device. On Linux it is a PulseAudio or PipeWire server, spoken to directly, so that no
//! system library is linked.

use crate::audio::{Mixer, Soundscape, Volumes};
use anyhow::Result;

#[cfg(target_os = "linux")]
pub struct Speaker {
    mixer: Mixer<crate::audio::PullBackend>,
    _stream: pulseaudio::PlaybackStream,
}

#[cfg(not(target_os = "linux"))]
pub struct Speaker {
    mixer: Mixer<kira::DefaultBackend>,
}

impl Speaker {
    /// Connects to the sound server, and starts a stream that pulls its samples from the mixer.
    #[cfg(target_os = "linux")]
    pub fn open() -> Result<Self> {
        use pulseaudio::AsPlaybackSource;

        let client = pulse::connect()?;
        let (mixer, mut pull_samples) = Mixer::with_pull_callback()?;
        let mut samples = Vec::new();
        let fill_buffer = move |buffer: &mut [u8]| {
            samples.resize(pulse::sample_count(buffer), 0.0);
            pull_samples(&mut samples);
            pulse::encode_samples(&samples, buffer)
        };
        let parameters = pulse::stream_parameters();
        let stream = client.create_playback_stream(parameters, fill_buffer.as_playback_source());
        Ok(Self {
            mixer,
            _stream: pollster::block_on(stream)?,
        })
    }

    #[cfg(not(target_os = "linux"))]
    pub fn open() -> Result<Self> {
        Ok(Self {
            mixer: Mixer::new()?,
        })
    }

    /// Sets what is heard from now on.
    pub fn play(&mut self, soundscape: &Soundscape, volumes: &Volumes) {
        self.mixer.play(soundscape, volumes);
    }
}

/// The details of PulseAudio's protocol.
#[cfg(target_os = "linux")]
mod pulse {
    use crate::audio::SAMPLE_RATE;
    use anyhow::Result;
    use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
    use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
    use pulseaudio::{Client, ClientError};
    use std::os::unix::net::UnixStream;

    const CHANNELS: u8 = 2;
    const BYTES_PER_FRAME: u32 = CHANNELS as u32 * size_of::<f32>() as u32;
    const LATENCY_MS: u32 = 80;
    const COOKIE_BYTES: usize = 256;

    /// Connects to the user's sound server.
    pub fn connect() -> Result<Client> {
        let cookie = match pulseaudio::cookie_path_from_env() {
            Some(path) => std::fs::read(path)?,
            // A server that trusts its own user keeps no cookie, yet hangs up on a client that
            // sends none.
            None => vec![0; COOKIE_BYTES],
        };
        let path = pulseaudio::socket_path_from_env().ok_or(ClientError::ServerUnavailable)?;
        let socket = UnixStream::connect(path)?;
        Ok(Client::new_unix(c"Isolario", socket, Some(cookie))?)
    }

    /// Asks for a stereo stream of floats, with a short buffer.
    pub fn stream_parameters() -> PlaybackStreamParams {
        PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: CHANNELS,
                sample_rate: SAMPLE_RATE,
            },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: BYTES_PER_FRAME * SAMPLE_RATE / 1000 * LATENCY_MS,
                ..Default::default()
            },
            flags: StreamFlags {
                adjust_latency: true,
                ..Default::default()
            },
            ..Default::default()
        }
    }

    /// The number of samples in the whole frames that fit in a buffer.
    pub fn sample_count(buffer: &[u8]) -> usize {
        buffer.len() / BYTES_PER_FRAME as usize * usize::from(CHANNELS)
    }

    /// Writes the samples into the start of a buffer, and returns how many bytes they take.
    pub fn encode_samples(samples: &[f32], buffer: &mut [u8]) -> usize {
        for (bytes, sample) in buffer.chunks_exact_mut(size_of::<f32>()).zip(samples) {
            bytes.copy_from_slice(&sample.to_le_bytes());
        }
        size_of_val(samples)
    }
}
