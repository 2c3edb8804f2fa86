//! What the four numbers of [`super::Instance::state`] mean for each kind of model. The vertex
//! shader reads them in the order in which they are packed here.

use crate::mesh::painted_details::ATTITUDE_STEP_RAD;
use glam::Vec4;
use std::f32::consts::PI;

/// The state of a vehicle, a boat or a carriage whose engine is running. A parked one's is all
/// zeros.
#[derive(Clone, Copy, Default)]
pub struct RunningVehicleState {
    /// How far its wheels or its rotor have turned.
    pub spin_rad: f32,
    pub steering_rad: f32,
    pub is_braking: bool,
    pub attitude: BodyAttitude,
}

/// How a body is tilted on its springs, while its wheels stay on the road.
#[derive(Clone, Copy, Default)]
pub struct BodyAttitude {
    pub nose_up_rad: f32,
    pub left_up_rad: f32,
}

impl BodyAttitude {
    /// Packs each angle as a signed byte, with the pitch in the lower. A level body gives 0.
    fn pack(self) -> f32 {
        let bytes = [self.nose_up_rad, self.left_up_rad]
            .map(|angle_rad| (angle_rad / ATTITUDE_STEP_RAD) as i8 as u8);
        u16::from_le_bytes(bytes).into()
    }
}

impl RunningVehicleState {
    /// Packs it into an instance's state. The last number is 1, which switches on its lights, plus
    /// its attitude.
    pub fn pack(self) -> Vec4 {
        Vec4::new(
            self.spin_rad,
            self.steering_rad,
            f32::from(self.is_braking),
            1.0 + self.attitude.pack(),
        )
    }
}

/// The pose and build of someone who walks, jogs or rides.
#[derive(Clone, Copy)]
pub struct FigureState {
    /// How far through the cycle of the animation they are, from 0 to 1.
    pub phase: f32,
    /// The blend from standing at 0 to moving at 1.
    pub motion_blend: f32,
    /// A bit for each optional part that is shown, such as a coat or a bag.
    pub accessories: u8,
    /// A factor on the figure's width.
    pub girth: f32,
    /// How far the head is turned to the left, within a quarter turn either way.
    pub glance_rad: f32,
}

impl FigureState {
    /// The glance is a signed byte in the third number's fraction.
    pub fn pack(self) -> Vec4 {
        let glance = (self.glance_rad / PI * 256.0) as i8 as u8;
        Vec4::new(
            self.phase,
            self.motion_blend,
            f32::from(self.accessories) + f32::from(glance) / 256.0,
            self.girth,
        )
    }

    /// Reads it back from the state of a person's instance.
    pub fn unpack(state: Vec4) -> Self {
        Self {
            phase: state.x,
            motion_blend: state.y,
            accessories: state.z as u8,
            girth: state.w,
            glance_rad: f32::from((state.z.fract() * 256.0) as u8 as i8) * PI / 256.0,
        }
    }
}

/// The state of a dog, a pram or a bicycle that someone walks with.
pub struct EscortState {
    /// How far a wheel has turned, which also paces a dog's legs.
    pub spin_rad: f32,
    /// From standing at 0 to moving at 1.
    pub motion_blend: f32,
}

impl EscortState {
    pub fn pack(self) -> Vec4 {
        Vec4::new(self.spin_rad, self.motion_blend, 0.0, 0.0)
    }
}

/// The state of a bird in flight.
pub struct BirdState {
    /// How far through a beat of its wings it is.
    pub beat_rad: f32,
    /// From gliding at 0 to beating fully at 1.
    pub effort: f32,
}

impl BirdState {
    pub fn pack(self) -> Vec4 {
        Vec4::new(self.beat_rad, self.effort, 0.0, 0.0)
    }
}

/// The state of a broadleaf tree.
pub struct DeciduousTreeState {
    /// From 0 to 1. It picks the colours that the tree turns through the year, and the lowest
    /// values blossom.
    pub variation: f32,
}

impl DeciduousTreeState {
    /// Packs it into an instance's state. The last number is 1, which makes its foliage follow the
    /// seasons.
    pub fn pack(self) -> Vec4 {
        Vec4::new(self.variation, 0.0, 0.0, 1.0)
    }
}

/// The state of a traffic signal, or of a prop with lights.
pub enum PropLightState {
    /// The number of the aspect that a signal shows.
    SignalAspect(u8),
    Unpowered,
}

impl PropLightState {
    /// Packs it into an instance's state. The third number is the aspect, or -1 for no power.
    pub fn pack(self) -> Vec4 {
        let light = match self {
            Self::SignalAspect(aspect) => f32::from(aspect),
            Self::Unpowered => -1.0,
        };
        Vec4::new(0.0, 0.0, light, 0.0)
    }
}
