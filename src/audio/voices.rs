//! The things that are heard one by one: engines, tyres, horns, bells, rotors, trains and feet.

use super::signal::{Filter, Noise, Phase, glide, sine};
use super::soundscape::{Source, VOICES, Voice};
use super::{Soundscape, Style, Synthesiser};
use crate::base::math::{lerp, square};
use crate::base::random::hashed_unit;
use glam::Vec2;

/// The speeds at which a car changes up, m/s.
const GEARS: [f32; 5] = [5.0, 10.0, 17.0, 27.0, 60.0];

/// There are more channels than voices, so that one can fade out while another fades in.
#[derive(Default)]
pub struct Voices {
    channels: [Channel; VOICES + 8],
    noise: Noise,
    ground: Ground,
}

#[derive(Clone, Copy, Default)]
struct Ground {
    wetness: f32,
    snow_cover: f32,
}

#[derive(Clone, Copy, Default)]
struct Channel {
    wanted: Voice,
    /// These glide towards what is wanted.
    now: Voice,
    firing_hz: f32,
    hoot: f32,
    /// A factor on the pitch that sets it apart from others of its kind.
    character: f32,
    beat: Phase,
    tones: [Phase; 2],
    filters: [Filter; 2],
    /// Of the last footfall, rail joint or stroke of the bell.
    strike: f32,
}

impl Synthesiser for Voices {
    fn hear(&mut self, scape: &Soundscape, _: Style) {
        self.ground = Ground {
            wetness: scape.wetness,
            snow_cover: scape.snow_cover,
        };
        self.channels
            .iter_mut()
            .for_each(|channel| channel.wanted.gains = Vec2::ZERO);
        for voice in scape.voices.iter().filter(|voice| voice.id != 0) {
            if let Some(channel) = self
                .channels
                .iter_mut()
                .find(|channel| channel.wanted.id == voice.id)
            {
                channel.wanted = *voice;
            } else if let Some(channel) =
                self.channels.iter_mut().find(|channel| channel.is_silent())
            {
                let now = Voice {
                    gains: Vec2::ZERO,
                    ..*voice
                };
                let character = lerp(0.85, 1.15, hashed_unit(voice.id, 71));
                *channel = Channel {
                    wanted: *voice,
                    now,
                    character,
                    firing_hz: firing_hz(voice),
                    beat: Phase(hashed_unit(voice.id, 72)),
                    ..Channel::default()
                };
            }
        }
    }

    fn sample(&mut self, dt: f32) -> Vec2 {
        let sounding = self
            .channels
            .iter_mut()
            .filter(|channel| !channel.is_silent());
        sounding
            .map(|channel| channel.sample(self.noise.white(), self.ground, dt))
            .sum()
    }
}

/// Four cylinders fire twice a turn, from idle to the top of each gear.
fn firing_hz(voice: &Voice) -> f32 {
    let top = GEARS
        .into_iter()
        .find(|&top| voice.speed < top)
        .unwrap_or(voice.speed);
    (28.0 + 72.0 * voice.speed / top)
        * if voice.source == Source::Diesel {
            0.75
        } else {
            1.0
        }
}

impl Channel {
    fn is_silent(&self) -> bool {
        self.wanted.gains == Vec2::ZERO && self.now.gains.element_sum() < 1e-3
    }

    fn sample(&mut self, noise: f32, ground: Ground, dt: f32) -> Vec2 {
        let now = &mut self.now;
        let wanted = &self.wanted;
        let share = dt / 0.08;
        now.gains = now.gains.lerp(wanted.gains, share);
        for (value, goal) in [
            (&mut now.doppler, wanted.doppler),
            (&mut now.speed, wanted.speed),
            (&mut now.load, wanted.load),
            (&mut now.skid, wanted.skid),
        ] {
            glide(value, goal, share);
        }
        // A sample, as the thing's own clock counts it.
        let own_dt = dt * now.doppler * self.character;
        let pressure = match wanted.source {
            Source::Car | Source::Diesel => {
                self.engine(noise, own_dt) + self.tyres(noise, ground, dt) + self.horn(own_dt)
            }
            Source::Bicycle => self.bicycle(noise, own_dt),
            Source::Rotor => self.rotor(noise, dt),
            Source::Train => self.train(noise, own_dt),
            Source::Feet => self.feet(noise, ground, own_dt),
        };
        self.now.gains * pressure
    }

    /// A puff for each firing, alternately stronger and weaker, through a silencer that opens with the load.
    fn engine(&mut self, noise: f32, dt: f32) -> f32 {
        glide(&mut self.firing_hz, firing_hz(&self.wanted), dt / 0.15);
        self.beat.turn(0.5 * self.firing_hz * dt);
        let puff = square(square(1.0 - (2.0 * self.beat.0).fract()))
            * if self.beat.0 < 0.5 { 1.15 } else { 0.85 };
        let rattle = if self.wanted.source == Source::Diesel {
            1.2
        } else {
            0.35
        };
        let cutoff_hz = 140.0 + self.firing_hz * (2.0 + 4.0 * self.now.load);
        self.filters[0].low(puff * (1.0 + rattle * noise) - 0.2, cutoff_hz * dt, 0.8)
            * (0.2 + 0.2 * self.now.load)
    }

    /// A roar that grows with speed, hisses in the wet and is dulled by snow; and the squeal of a dry skid.
    fn tyres(&mut self, noise: f32, ground: Ground, dt: f32) -> f32 {
        let centre_hz = lerp(
            lerp(850.0, 3200.0, ground.wetness),
            350.0,
            ground.snow_cover,
        );
        let roar = self.filters[1].band(noise, centre_hz * dt, 1.1)
            * (self.now.speed / 25.0).min(1.2)
            * 0.55;
        if self.now.skid == 0.0 {
            return roar;
        }
        roar + self.tones[1].sine((950.0 + 2500.0 * noise) * dt)
            * self.now.skid
            * (1.0 - ground.wetness)
            * 0.06
    }

    /// Two reeds, a major third apart.
    fn horn(&mut self, dt: f32) -> f32 {
        glide(&mut self.hoot, self.wanted.horn.into(), dt / 0.012);
        if self.hoot == 0.0 {
            return 0.0;
        }
        self.tones[0].turn(
            if self.wanted.source == Source::Diesel {
                55.0
            } else {
                100.0
            } * dt,
        );
        let reed = |turns: f32| sine(turns + 0.3 * sine(turns));
        (reed(4.0 * self.tones[0].0) + reed(5.0 * self.tones[0].0)) * self.hoot * 0.17
    }

    /// Thin tyres, the freewheel's tick, and a bell.
    fn bicycle(&mut self, noise: f32, dt: f32) -> f32 {
        self.beat.turn(4.0 * self.now.speed * dt);
        let tick = f32::from(self.beat.0 < 0.08) * (self.now.speed / 3.0).min(1.0);
        self.strike = if self.wanted.horn && self.strike < 0.7 {
            1.0
        } else {
            self.strike
        };
        glide(&mut self.strike, 0.0, dt / 0.3);
        let bell =
            (self.tones[0].sine(2350.0 * dt) + 0.6 * self.tones[1].sine(3410.0 * dt)) * self.strike;
        0.1 * bell
            + self.filters[0].band(noise * tick, 4200.0 * dt, 0.4) * 0.14
            + self.filters[1].band(noise, 600.0 * dt, 1.0) * self.now.speed * 0.02
    }

    /// The slap of each blade over the turbine's whine.
    fn rotor(&mut self, noise: f32, dt: f32) -> f32 {
        self.beat.turn((17.0 + 0.03 * self.now.speed) * dt);
        let slap = square(square(1.0 - self.beat.0));
        let wash = self.filters[0].low(noise * (0.25 + 2.2 * slap), 520.0 * dt, 0.9)
            + 0.5 * self.filters[1].low(slap - 0.2, 110.0 * dt, 0.7);
        0.65 * wash + 0.004 * self.tones[0].sine((2900.0 + 4.0 * self.now.speed) * dt)
    }

    fn train(&mut self, noise: f32, dt: f32) -> f32 {
        let pace = (self.now.speed / 14.0).min(1.2);
        let is_at_joint = self.beat.turn(self.now.speed / 7.0 * dt);
        self.strike = if is_at_joint { 1.0 } else { self.strike };
        glide(&mut self.strike, 0.0, dt / 0.04);
        let motor = self.tones[0].sine((60.0 + 40.0 * self.now.speed) * dt) * 0.01;
        pace * (0.9 * self.filters[0].low(noise, 190.0 * dt, 0.8)
            + 0.8 * self.filters[1].band(noise * self.strike, 700.0 * dt, 0.5)
            + motor)
    }

    /// A thud and a scuff for each step; snow crunches for longer.
    fn feet(&mut self, noise: f32, ground: Ground, dt: f32) -> f32 {
        let steps_hz = (1.35 + 0.35 * self.now.speed).min(3.2) * f32::from(self.now.speed > 0.3);
        if self.beat.turn(steps_hz * dt) {
            self.strike = (0.7 + 0.12 * self.now.speed).min(1.3) * (1.0 + 0.2 * noise);
        }
        glide(
            &mut self.strike,
            0.0,
            dt / lerp(0.022, 0.08, ground.snow_cover),
        );
        let scuff_hz = lerp(
            lerp(1300.0, 3000.0, ground.wetness),
            800.0,
            ground.snow_cover,
        );
        1.6 * self.filters[0].low(noise * self.strike, 170.0 * dt, 0.5)
            + 0.5 * self.filters[1].band(noise * self.strike, scuff_hz * dt, 0.9)
    }
}
