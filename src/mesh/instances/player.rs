//! Instances of the player and of what they ride.

use super::Instance;
use super::people::StrideLengths;
use super::state::{FigureState, RunningVehicleState};
use crate::base::id::ThingId;
use crate::base::math::KMH_PER_MPS;
use crate::interior::{Occupant, Posture};
use crate::mesh::figure::SPORTING_ACCESSORIES;
use crate::mesh::looks::{Appearance, DressWeather};
use crate::mesh::models::{
    BodyStyle, Model, STEERING_HUB, STEERING_RAKE_RAD, car_dial_centres, helicopter_dial_centres,
    needle_rotation,
};
use crate::mesh::painted_details::REVERSING_LAMPS;
use crate::player::{Avatar, Travel};
use crate::recipe::TrafficSide;
use crate::sim::residents::AgeGroup;
use glam::{Quat, Vec2, Vec3, Vec4};

/// The player's clothes and build are derived from this.
const PLAYER_APPEARANCE_SEED: u32 = 11;

/// Whether the player is drawn from their own eye or from outside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AvatarView {
    FirstPerson,
    ThirdPerson,
}

fn vehicle_model(travel: Travel) -> Option<Model> {
    match travel {
        Travel::Walk => None,
        Travel::Drive => Some(Model::Vehicle(BodyStyle::Saloon)),
        Travel::Cycle => Some(Model::Vehicle(BodyStyle::Cyclist)),
        Travel::Fly => Some(Model::Helicopter),
    }
}

/// The rev counter's and the speedometer's readings. The engine's speed falls at each change up.
fn car_readings(avatar: &Avatar) -> [f32; 2] {
    const FULL_SCALE_KMH: f32 = 200.0;
    const KMH_PER_GEAR: f32 = 28.0;
    const IDLING: f32 = 0.16;
    let speed_kmh = avatar.velocity.length() * KMH_PER_MPS;
    let gears = speed_kmh / KMH_PER_GEAR;
    [
        IDLING + 0.5 * gears / (gears.floor() + 1.0),
        speed_kmh / FULL_SCALE_KMH,
    ]
}

/// A helicopter's speed and its height above the sea, and about the middle of their scales its rate
/// of climb and its bank to the right.
fn helicopter_readings(avatar: &Avatar) -> [f32; 4] {
    const FULL_SCALE_MPS: f32 = 100.0;
    const FULL_SCALE_M: f32 = 1000.0;
    const FULL_CLIMB_MPS: f32 = 25.0;
    [
        avatar.velocity.truncate().length() / FULL_SCALE_MPS,
        avatar.position.z / FULL_SCALE_M,
        0.5 + 0.5 * avatar.velocity.z / FULL_CLIMB_MPS,
        0.5 + (avatar.rotation * Vec3::Y).z,
    ]
}

impl Instance {
    /// Returns the player and what they ride. In first person they see a cockpit, which cannot be
    /// picked, and not themselves.
    pub fn from_avatar(
        avatar: &Avatar,
        view: AvatarView,
        side: TrafficSide,
        strides: StrideLengths,
    ) -> Vec<Self> {
        let is_first_person = view == AvatarView::FirstPerson;
        let vehicle = vehicle_model(avatar.travel).map(|model| Self::at_avatar(avatar, model));
        let figure = match avatar.travel {
            _ if is_first_person => None,
            Travel::Walk => Some(Self::player_on_foot(avatar, strides)),
            _ => vehicle.and_then(|vehicle| vehicle.rider(PLAYER_APPEARANCE_SEED)),
        };
        let mut instances: Vec<Self> = vehicle.into_iter().chain(figure).collect();
        for instance in &mut instances {
            instance.thing = ThingId::PLAYER;
        }
        if is_first_person {
            instances.extend(Self::cockpit(avatar, side));
        }
        instances
    }

    /// Returns a vehicle that the player has left, with its engine off. The player's id goes with the
    /// player, so that it names one object.
    pub fn from_left_vehicle(avatar: &Avatar) -> Option<Self> {
        Some(Self {
            state: Vec4::ZERO,
            ..Self::at_avatar(avatar, vehicle_model(avatar.travel)?)
        })
    }

    /// Returns the inside of this instance of a taxi and its driver, for its fare.
    pub fn taxi_cockpit(&self, side: TrafficSide, speed_mps: f32) -> Vec<Self> {
        const DRIVERS_LOOKS: u32 = 1000;
        let [_, steering, ..] = self.state.to_array();
        let avatar = Avatar {
            rotation: self.rotation,
            velocity: self.rotation * Vec3::X * speed_mps,
            steering,
            ..Avatar::at_rest(Travel::Drive, self.position, 0.0)
        };
        let feet = Vec3::new(0.33, -0.36 * side.kerb_sign(), 0.0);
        let driver = Occupant {
            person: self.thing.0 % DRIVERS_LOOKS,
            posture: Posture::Sitting,
            feet: self.position + self.rotation * feet,
            facing: (self.rotation * Vec3::X).truncate().normalize(),
        };
        let driver = Self {
            thing: self.thing,
            ..Self::from_occupant(&driver, AgeGroup::Adult, 0.0)
        };
        Self::cockpit(&avatar, side)
            .into_iter()
            .filter(|part| part.model != Model::DriversHands)
            .map(|part| Self {
                tint: self.tint,
                ..part
            })
            .chain([driver])
            .collect()
    }

    /// Returns a model at the player's position and attitude, in the player's red, with the state
    /// of the player's vehicle.
    fn at_avatar(avatar: &Avatar, model: Model) -> Self {
        const PLAYER_RED: [u8; 3] = [190, 36, 30];
        let state = RunningVehicleState {
            spin_rad: avatar.spin,
            steering_rad: avatar.steering,
            is_braking: avatar.braking,
            // The physics tilts the whole of the player's vehicle.
            ..Default::default()
        };
        let forward_mps = (avatar.rotation.inverse() * avatar.velocity).x;
        let lamps = REVERSING_LAMPS * u8::from(forward_mps < -0.3 && !avatar.braking);
        Self {
            rotation: avatar.rotation,
            state: state.pack(),
            ..Self::upright(model, avatar.position, Vec2::X)
                .with_color(PLAYER_RED)
                .with_signals(lamps, forward_mps)
        }
    }

    /// Returns the player's figure, which stands, walks or jogs by how fast they go.
    fn player_on_foot(avatar: &Avatar, strides: StrideLengths) -> Self {
        const JOGGING_MPS: f32 = 2.6;
        let appearance = Appearance::new(PLAYER_APPEARANCE_SEED, DressWeather::FAIR);
        let speed_mps = avatar.velocity.truncate().length();
        let (model, cycle_m) = strides.model_and_cycle_m(speed_mps > JOGGING_MPS);
        // On foot, the avatar's spin is the distance that its legs have covered.
        let walked_m = avatar.spin;
        let state = FigureState {
            phase: (walked_m / cycle_m).fract(),
            motion_blend: speed_mps.min(1.0),
            accessories: appearance.accessories & SPORTING_ACCESSORIES,
            girth: appearance.girth,
            glance_rad: 0.0,
        };
        Self {
            tint: appearance.outfit.pack(),
            state: state.pack(),
            ..Self::at_avatar(avatar, model)
        }
    }

    /// Returns the inside of the player's car or helicopter, and nothing for the other ways to
    /// travel.
    fn cockpit(avatar: &Avatar, side: TrafficSide) -> Vec<Self> {
        match avatar.travel {
            Travel::Drive => {
                let needles = Self::needles(
                    avatar,
                    Model::CarNeedle,
                    car_dial_centres(-side.kerb_sign()),
                    car_readings(avatar),
                );
                let cabin = [
                    Self::at_avatar(avatar, Model::CarCockpit(side)),
                    Self::steering_wheel(avatar, side),
                    Self {
                        model: Model::DriversHands,
                        ..Self::steering_wheel(avatar, side)
                    },
                ];
                cabin.into_iter().chain(needles).collect()
            }
            Travel::Fly => {
                let needles = Self::needles(
                    avatar,
                    Model::HelicopterNeedle,
                    helicopter_dial_centres(),
                    helicopter_readings(avatar),
                );
                [Self::at_avatar(avatar, Model::HelicopterCockpit)]
                    .into_iter()
                    .chain(needles)
                    .collect()
            }
            Travel::Walk | Travel::Cycle => Vec::new(),
        }
    }

    /// Returns a needle for each dial, at its reading from 0 to 1.
    fn needles<const DIALS: usize>(
        avatar: &Avatar,
        model: Model,
        centres: [Vec3; DIALS],
        readings: [f32; DIALS],
    ) -> [Self; DIALS] {
        std::array::from_fn(|dial| Self {
            position: avatar.position + avatar.rotation * centres[dial],
            rotation: avatar.rotation * needle_rotation(readings[dial]),
            ..Self::at_avatar(avatar, model)
        })
    }

    /// Returns the steering wheel of the player's car, turned as they steer.
    fn steering_wheel(avatar: &Avatar, side: TrafficSide) -> Self {
        /// How many times further it turns than the road wheels.
        const STEERING_RATIO: f32 = 4.0;
        let rake = Quat::from_rotation_y(STEERING_RAKE_RAD);
        let turn = Quat::from_rotation_x(-STEERING_RATIO * avatar.steering);
        Self {
            position: avatar.position
                + avatar.rotation * STEERING_HUB.with_y(-side.kerb_sign() * STEERING_HUB.y),
            rotation: avatar.rotation * (rake * turn),
            ..Self::at_avatar(avatar, Model::SteeringWheel)
        }
    }
}
