//! What is heard at one moment: the nearest things one by one, and everything else as levels.

use super::Cue;
use super::music::MusicOccasion;
use super::signal::smooth_towards;
use glam::Vec2;

pub const MAX_VOICES: usize = 14;
/// The id of a voice's slot that holds nothing.
pub const NO_VOICE_ID: u32 = 0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SoundSource {
    #[default]
    Car,
    Diesel,
    Bicycle,
    Rotor,
    Train,
    Feet,
}

impl SoundSource {
    /// Within this distance, a source grows no louder. It is about the size of the thing.
    pub fn reference_distance_m(self) -> f32 {
        match self {
            Self::Feet | Self::Bicycle => 1.6,
            Self::Car => 5.0,
            Self::Diesel => 7.0,
            Self::Rotor | Self::Train => 18.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Underfoot {
    #[default]
    Paving,
    Asphalt,
    Planks,
    Gravel,
    Grass,
    Sand,
}

/// One thing that is heard by itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Voice {
    /// The same for as long as it is the same thing, or [`NO_VOICE_ID`].
    pub id: u32,
    pub source: SoundSource,
    /// For the left ear and the right.
    pub gains: Vec2,
    /// The factor on its pitch.
    pub doppler: f32,
    pub speed_mps: f32,
    /// How hard the engine works, from 0 to 1.
    pub load: f32,
    /// How much the tyres slide, from 0 to 1.
    pub skid: f32,
    pub is_horn_on: bool,
    /// How hard its last bump still is, from 0 to 1.
    pub jolt: f32,
    /// How far buildings muffle it, from 0 to 1.
    pub muffling: f32,
    /// What its feet are on.
    pub underfoot: Underfoot,
}

impl Voice {
    /// How much a voice deserves a slot: its gain, with a boost for a horn.
    pub fn priority(&self) -> f32 {
        let horn_boost = if self.is_horn_on { 4.0 } else { 1.0 };
        self.gains.length() * horn_boost
    }
}

/// How loud each sound is that comes from all around, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct AmbientLevels {
    pub hum: f32,
    pub crowd: f32,
    pub rain: f32,
    pub wind: f32,
    pub water: f32,
    pub gulls: f32,
    pub birds: f32,
    pub crickets: f32,
}

impl AmbientLevels {
    /// Moves every level a share of the way to its target.
    pub fn smooth_towards(&mut self, target: &Self, share: f32) {
        smooth_towards(&mut self.hum, target.hum, share);
        smooth_towards(&mut self.crowd, target.crowd, share);
        smooth_towards(&mut self.rain, target.rain, share);
        smooth_towards(&mut self.wind, target.wind, share);
        smooth_towards(&mut self.water, target.water, share);
        smooth_towards(&mut self.gulls, target.gulls, share);
        smooth_towards(&mut self.birds, target.birds, share);
        smooth_towards(&mut self.crickets, target.crickets, share);
    }
}

/// What lies on the ground, each from 0 to 1. It changes the sound of tyres and feet.
#[derive(Clone, Copy, Debug, Default)]
pub struct GroundCondition {
    pub wetness: f32,
    pub snow: f32,
}

/// All that is heard at one moment. The default is silence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Soundscape {
    /// The loudest first.
    pub voices: [Voice; MAX_VOICES],
    pub ambient: AmbientLevels,
    pub ground: GroundCondition,
    pub cue: Cue,
    /// None while the world stands still.
    pub occasion: Option<MusicOccasion>,
}
