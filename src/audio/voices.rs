//! The things that are heard one by one: engines, tyres, horns, bells, rotors, trains and feet.
//!
//! Throughout, `dt` is the seconds between samples, and `noise` is one sample of white noise.

use super::signal::{Filter, Noise, Oscillator, fast_sine, smooth_towards};
use super::soundscape::{GroundCondition, MAX_VOICES, NO_VOICE_ID, SoundSource, Underfoot, Voice};
use super::{MusicStyle, Soundscape, Synthesiser};
use crate::base::math::{lerp, square};
use crate::base::random::hashed_fraction;
use glam::Vec2;

/// There are more channels than voices, so that one can fade out while another fades in.
const CHANNEL_COUNT: usize = MAX_VOICES + 8;
/// The speed at which a car changes up from each gear.
const GEAR_TOP_SPEEDS_MPS: [f32; 5] = [5.0, 10.0, 17.0, 27.0, 60.0];
/// The time constant with which a channel follows its voice.
const VOICE_SMOOTHING_S: f32 = 0.08;
/// What gets round and through a building: only the lows, and less of them.
const WALL_CUTOFF_HZ: f32 = 350.0;
const WALL_GAIN: f32 = 0.45;

/// Gives each of the soundscape's voices a channel, and mixes them.
#[derive(Default)]
pub struct VoicePool {
    channels: [Channel; CHANNEL_COUNT],
    noise: Noise,
    ground: GroundCondition,
}

/// The state of one voice's synthesis. Each kind of source makes its own use of the oscillators
/// and filters.
#[derive(Clone, Copy, Default)]
struct Channel {
    /// The voice as the soundscape last gave it.
    target: Voice,
    /// The same, with its numbers smoothed.
    smoothed: Voice,
    firing_hz: f32,
    horn_envelope: f32,
    /// The envelope of the last footfall, rail joint or stroke of the bell.
    impact_envelope: f32,
    /// A factor on the pitch that sets this voice apart from others of its kind.
    detune: f32,
    /// Times what repeats: firings, the freewheel's ticks, blades, rail joints or steps.
    cycle: Oscillator,
    main_tone: Oscillator,
    second_tone: Oscillator,
    thump: Oscillator,
    main_filter: Filter,
    second_filter: Filter,
    /// Takes the highs off what is behind a building.
    wall_filter: Filter,
}

impl Synthesiser for VoicePool {
    fn set_input(&mut self, soundscape: &Soundscape, _: MusicStyle) {
        self.ground = soundscape.ground;
        // A channel fades out unless its voice is still there.
        for channel in &mut self.channels {
            channel.target.gains = Vec2::ZERO;
        }
        for voice in &soundscape.voices {
            if voice.id != NO_VOICE_ID {
                self.assign_channel(voice);
            }
        }
    }

    fn next_sample(&mut self, dt: f32) -> Vec2 {
        let sounding = self
            .channels
            .iter_mut()
            .filter(|channel| !channel.is_silent());
        sounding
            .map(|channel| channel.next_sample(self.noise.white(), self.ground, dt))
            .sum()
    }
}

impl VoicePool {
    /// Updates the channel that has this voice, or else starts it on a silent one, if there is one.
    fn assign_channel(&mut self, voice: &Voice) {
        let channels = &mut self.channels;
        if let Some(playing) = channels
            .iter_mut()
            .find(|channel| channel.target.id == voice.id)
        {
            playing.target = *voice;
        } else if let Some(silent) = channels.iter_mut().find(|channel| channel.is_silent()) {
            *silent = Channel::fading_in(voice);
        }
    }
}

/// How often an engine fires: four cylinders twice a turn, from idle to the top of each gear.
fn engine_firing_hz(voice: &Voice) -> f32 {
    const IDLE_HZ: f32 = 28.0;
    const RISE_IN_GEAR_HZ: f32 = 72.0;
    let gear_top_mps = GEAR_TOP_SPEEDS_MPS
        .into_iter()
        .find(|&top_mps| voice.speed_mps < top_mps)
        .unwrap_or(voice.speed_mps);
    let slowing = if voice.source == SoundSource::Diesel {
        0.75
    } else {
        1.0
    };
    (IDLE_HZ + RISE_IN_GEAR_HZ * voice.speed_mps / gear_top_mps) * slowing
}

/// A pulse that starts at 1 and dies away quickly as `phase` runs from 0 to 1.
fn sharp_pulse(phase: f32) -> f32 {
    square(square(1.0 - phase))
}

/// The sound of a step on one kind of ground.
struct StepTimbre {
    decay_s: f32,
    thud_hz: f32,
    thud_gain: f32,
    scuff_hz: f32,
    scuff_gain: f32,
}

impl StepTimbre {
    /// Paving clicks, planks boom, gravel crunches, and grass and sand swish.
    fn of(ground: Underfoot) -> Self {
        let (decay_s, thud_hz, thud_gain, scuff_hz, scuff_gain) = match ground {
            Underfoot::Paving => (0.022, 170.0, 1.6, 1300.0, 0.5),
            Underfoot::Asphalt => (0.026, 140.0, 1.6, 900.0, 0.35),
            Underfoot::Planks => (0.05, 230.0, 2.2, 480.0, 0.5),
            Underfoot::Gravel => (0.085, 130.0, 0.6, 2600.0, 0.4),
            Underfoot::Grass => (0.06, 95.0, 1.1, 3800.0, 0.07),
            Underfoot::Sand => (0.11, 80.0, 0.6, 1500.0, 0.13),
        };
        Self {
            decay_s,
            thud_hz,
            thud_gain,
            scuff_hz,
            scuff_gain,
        }
    }
}

impl Channel {
    /// A channel that starts silent, with a pitch and a phase of the voice's own.
    fn fading_in(voice: &Voice) -> Self {
        const DETUNE_TRAIT: u32 = 71;
        const PHASE_TRAIT: u32 = 72;
        Self {
            target: *voice,
            smoothed: Voice {
                gains: Vec2::ZERO,
                ..*voice
            },
            detune: lerp(0.85, 1.15, hashed_fraction(voice.id, DETUNE_TRAIT)),
            firing_hz: engine_firing_hz(voice),
            cycle: Oscillator {
                phase: hashed_fraction(voice.id, PHASE_TRAIT),
            },
            ..Self::default()
        }
    }

    /// Whether its voice is gone and has faded out.
    fn is_silent(&self) -> bool {
        self.target.gains == Vec2::ZERO && self.smoothed.gains.element_sum() < 1e-3
    }

    fn is_diesel(&self) -> bool {
        self.target.source == SoundSource::Diesel
    }

    /// The voice's next sample for the left ear and the right.
    fn next_sample(&mut self, noise: f32, ground: GroundCondition, dt: f32) -> Vec2 {
        self.smooth_voice(dt / VOICE_SMOOTHING_S);
        // Stretching time shifts every pitch and rhythm together.
        let shifted_dt = dt * self.smoothed.doppler * self.detune;
        let mono = match self.target.source {
            SoundSource::Car | SoundSource::Diesel => {
                self.engine_sample(noise, shifted_dt)
                    + self.tyres_sample(noise, ground, dt)
                    + self.horn_sample(shifted_dt)
                    + self.bump_sample(noise, dt)
            }
            SoundSource::Bicycle => self.bicycle_sample(noise, shifted_dt),
            SoundSource::Rotor => self.rotor_sample(noise, dt),
            SoundSource::Train => self.train_sample(noise, shifted_dt),
            SoundSource::Feet => self.footsteps_sample(noise, ground, shifted_dt),
        };
        let muffling = self.smoothed.muffling;
        let through_wall = WALL_GAIN * self.wall_filter.low_pass(mono, WALL_CUTOFF_HZ * dt, 1.2);
        self.smoothed.gains * lerp(mono, through_wall, muffling)
    }

    /// Moves the smoothed voice a share of the way to the target.
    fn smooth_voice(&mut self, share: f32) {
        let Self {
            smoothed, target, ..
        } = self;
        smoothed.gains = smoothed.gains.lerp(target.gains, share);
        smooth_towards(&mut smoothed.doppler, target.doppler, share);
        smooth_towards(&mut smoothed.speed_mps, target.speed_mps, share);
        smooth_towards(&mut smoothed.load, target.load, share);
        smooth_towards(&mut smoothed.skid, target.skid, share);
        smooth_towards(&mut smoothed.muffling, target.muffling, share);
    }

    /// A puff for each firing, alternately stronger and weaker, through a silencer that opens with
    /// the load.
    fn engine_sample(&mut self, noise: f32, dt: f32) -> f32 {
        const REV_SMOOTHING_S: f32 = 0.15;
        let target_hz = engine_firing_hz(&self.target);
        smooth_towards(&mut self.firing_hz, target_hz, dt / REV_SMOOTHING_S);
        // One cycle holds two firings.
        self.cycle.advance(0.5 * self.firing_hz * dt);
        let strength = if self.cycle.phase < 0.5 { 1.15 } else { 0.85 };
        let puff = sharp_pulse((2.0 * self.cycle.phase).fract()) * strength;
        let rattle = if self.is_diesel() { 1.2 } else { 0.35 };
        let exhaust = puff * (1.0 + rattle * noise) - 0.2;

        let load = self.smoothed.load;
        let cutoff_hz = 140.0 + self.firing_hz * (2.0 + 4.0 * load);
        self.main_filter.low_pass(exhaust, cutoff_hz * dt, 0.8) * (0.2 + 0.2 * load)
    }

    /// A roar that grows with speed, hisses in the wet and is dulled by snow; and the squeal of a
    /// skid on a dry road.
    fn tyres_sample(&mut self, noise: f32, ground: GroundCondition, dt: f32) -> f32 {
        let snowless_hz = lerp(850.0, 3200.0, ground.wetness);
        let roar_hz = lerp(snowless_hz, 350.0, ground.snow);
        let speed_gain = (self.smoothed.speed_mps / 25.0).min(1.2);
        let roar = self.second_filter.band_pass(noise, roar_hz * dt, 1.1) * speed_gain * 0.55;
        if self.smoothed.skid == 0.0 {
            return roar;
        }
        let squeal_hz = 950.0 + 2500.0 * noise;
        let squeal = self.second_tone.next_sine(squeal_hz * dt);
        roar + squeal * self.smoothed.skid * (1.0 - ground.wetness) * 0.06
    }

    /// A thump, and for a hard bump the crunch of panels.
    fn bump_sample(&mut self, noise: f32, dt: f32) -> f32 {
        const THUMP_HZ: f32 = 55.0;
        const ENVELOPE_S: f32 = 0.004;
        smooth_towards(&mut self.impact_envelope, self.target.jolt, dt / ENVELOPE_S);
        let jolt = self.impact_envelope;
        let thump = self.thump.next_sine(THUMP_HZ * (1.0 + jolt) * dt);
        0.7 * jolt * thump + 0.5 * square(square(jolt)) * noise
    }

    /// Two reeds a major third apart, as the fourth and fifth harmonics of one oscillator.
    fn horn_sample(&mut self, dt: f32) -> f32 {
        const ENVELOPE_S: f32 = 0.012;
        let target_level = f32::from(self.target.is_horn_on);
        smooth_towards(&mut self.horn_envelope, target_level, dt / ENVELOPE_S);
        if self.horn_envelope == 0.0 {
            return 0.0;
        }
        let fundamental_hz = if self.is_diesel() { 55.0 } else { 100.0 };
        self.main_tone.advance(fundamental_hz * dt);
        let reed = |harmonic: f32| {
            let phase = harmonic * self.main_tone.phase;
            fast_sine(phase + 0.3 * fast_sine(phase))
        };
        (reed(4.0) + reed(5.0)) * self.horn_envelope * 0.17
    }

    /// A bell, the freewheel's tick, and thin tyres.
    fn bicycle_sample(&mut self, noise: f32, dt: f32) -> f32 {
        const TICKS_PER_M: f32 = 4.0;
        let speed_mps = self.smoothed.speed_mps;
        self.cycle.advance(TICKS_PER_M * speed_mps * dt);
        let tick_envelope = f32::from(self.cycle.phase < 0.08) * (speed_mps / 3.0).min(1.0);
        let freewheel = self
            .main_filter
            .band_pass(noise * tick_envelope, 4200.0 * dt, 0.4);
        let tyres = self.second_filter.band_pass(noise, 600.0 * dt, 1.0) * speed_mps;
        0.1 * self.bell_sample(dt) + freewheel * 0.14 + tyres * 0.02
    }

    /// A bicycle's bell of two partials. While the horn is on, it is struck again as it fades.
    fn bell_sample(&mut self, dt: f32) -> f32 {
        const RESTRIKE_LEVEL: f32 = 0.7;
        const DECAY_S: f32 = 0.3;
        if self.target.is_horn_on && self.impact_envelope < RESTRIKE_LEVEL {
            self.impact_envelope = 1.0;
        }
        smooth_towards(&mut self.impact_envelope, 0.0, dt / DECAY_S);
        let low_partial = self.main_tone.next_sine(2350.0 * dt);
        let high_partial = self.second_tone.next_sine(3410.0 * dt);
        (low_partial + 0.6 * high_partial) * self.impact_envelope
    }

    /// The slap of each blade, over the turbine's whine.
    fn rotor_sample(&mut self, noise: f32, dt: f32) -> f32 {
        let speed_mps = self.smoothed.speed_mps;
        let blades_per_s = 17.0 + 0.03 * speed_mps;
        self.cycle.advance(blades_per_s * dt);
        let slap = sharp_pulse(self.cycle.phase);
        let downwash = self
            .main_filter
            .low_pass(noise * (0.25 + 2.2 * slap), 520.0 * dt, 0.9);
        let thump = self.second_filter.low_pass(slap - 0.2, 110.0 * dt, 0.7);
        let turbine_hz = 2900.0 + 4.0 * speed_mps;
        let whine = self.main_tone.next_sine(turbine_hz * dt);
        0.65 * (downwash + 0.5 * thump) + 0.004 * whine
    }

    /// A rumble, a clack at each rail joint and the motor's whine, all growing with speed.
    fn train_sample(&mut self, noise: f32, dt: f32) -> f32 {
        const JOINT_SPACING_M: f32 = 7.0;
        const CLACK_DECAY_S: f32 = 0.04;
        let speed_mps = self.smoothed.speed_mps;
        let is_at_joint = self.cycle.advance(speed_mps / JOINT_SPACING_M * dt);
        if is_at_joint {
            self.impact_envelope = 1.0;
        }
        smooth_towards(&mut self.impact_envelope, 0.0, dt / CLACK_DECAY_S);

        let rumble = self.main_filter.low_pass(noise, 190.0 * dt, 0.8);
        let clack = self
            .second_filter
            .band_pass(noise * self.impact_envelope, 700.0 * dt, 0.5);
        let motor_hz = 60.0 + 40.0 * speed_mps;
        let whine = self.main_tone.next_sine(motor_hz * dt);
        let speed_gain = (speed_mps / 14.0).min(1.2);
        speed_gain * (0.9 * rumble + 0.8 * clack + whine * 0.01)
    }

    /// A thud and a scuff for each step. Snow crunches for longer.
    fn footsteps_sample(&mut self, noise: f32, ground: GroundCondition, dt: f32) -> f32 {
        let speed_mps = self.smoothed.speed_mps;
        let is_moving = speed_mps > 0.3;
        let steps_per_s = (1.35 + 0.35 * speed_mps).min(3.2) * f32::from(is_moving);
        if self.cycle.advance(steps_per_s * dt) {
            let force = (0.7 + 0.12 * speed_mps).min(1.3);
            self.impact_envelope = force * (1.0 + 0.2 * noise);
        }
        let timbre = StepTimbre::of(self.target.underfoot);
        let decay_s = lerp(timbre.decay_s, 0.08, ground.snow);
        smooth_towards(&mut self.impact_envelope, 0.0, dt / decay_s);

        let burst = noise * self.impact_envelope;
        let snowless_hz = lerp(timbre.scuff_hz, 3000.0, ground.wetness);
        let scuff_hz = lerp(snowless_hz, 800.0, ground.snow);
        let thud = self.main_filter.low_pass(burst, timbre.thud_hz * dt, 0.5);
        let scuff = self.second_filter.band_pass(burst, scuff_hz * dt, 0.9);
        timbre.thud_gain * thud + lerp(timbre.scuff_gain, 0.5, ground.snow) * scuff
    }
}
