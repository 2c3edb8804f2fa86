//! What the four numbers of [`super::Instance::state`] mean for each kind of model. The vertex
//! shader reads them in the order in which they are packed here.

use glam::Vec4;

/// The state of a vehicle, a boat or a carriage whose engine is running. A parked one's is all
/// zeros.
#[derive(Clone, Copy, Default)]
pub struct RunningVehicleState {
    /// How far its wheels or its rotor have turned.
    pub spin_rad: f32,
    pub steering_rad: f32,
    pub is_braking: bool,
}

impl RunningVehicleState {
    /// Packs it into an instance's state. The last number is 1, which switches on its lights.
    pub fn pack(self) -> Vec4 {
        Vec4::new(
            self.spin_rad,
            self.steering_rad,
            f32::from(self.is_braking),
            1.0,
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
}

impl FigureState {
    pub fn pack(self) -> Vec4 {
        Vec4::new(
            self.phase,
            self.motion_blend,
            self.accessories.into(),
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
        }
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
