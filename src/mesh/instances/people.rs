//! Instances of people on foot and on bicycles.

use super::Instance;
use super::state::{EscortState, FigureState};
use crate::base::id::ThingId;
use crate::base::math::{atan2, smoothstep};
use crate::city::WHEEL_RADIUS_M;
use crate::interior::{Occupant, Posture};
use crate::mesh::figure::{BACKPACK, BAG, Figure, LONG_HAIR, PHONE, SKIRT, SPORTING_ACCESSORIES};
use crate::mesh::looks;
use crate::mesh::looks::{Appearance, DressWeather};
use crate::mesh::models::{BodyStyle, Manner, Model};
use crate::sim::crowd::{Company, Escort, Person, WalkPhase};
use crate::sim::residents::AgeGroup;
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::TAU;

/// The ground that the figure covers in one cycle of each animation. Playing them at this rate
/// keeps feet from sliding.
#[derive(Clone, Copy)]
pub struct StrideLengths {
    pub walk_m: f32,
    pub jog_m: f32,
}

impl StrideLengths {
    pub fn of_figure(figure: &Figure) -> Self {
        Self {
            walk_m: figure.walker.cycle_m,
            jog_m: figure.jogger.cycle_m,
        }
    }

    /// Returns the model of someone on foot, and the length of its cycle in metres.
    pub(super) fn model_and_cycle_m(self, is_jogging: bool) -> (Model, f32) {
        if is_jogging {
            (Model::Jogger, self.jog_m)
        } else {
            (Model::Person, self.walk_m)
        }
    }
}

/// What the look of everyone in the crowd depends on, at the moment that a frame shows.
#[derive(Clone, Copy)]
pub(in crate::mesh) struct CrowdMoment {
    /// How far it is behind the latest tick, from 0 to 1.
    pub lag_ticks: f32,
    pub seconds: f64,
    pub strides: StrideLengths,
    pub weather: DressWeather,
    pub player: Option<Vec3>,
}

fn walked_m(person: &Person, lag_ticks: f32) -> f32 {
    person.walked_m - person.last_step.truncate().length() * lag_ticks
}

/// How someone's company makes them hold themselves, if it does.
fn manner_in_company(company: Company) -> Option<Manner> {
    match company.escort {
        Some(Escort::Pram) => Some(Manner::Pushing),
        Some(Escort::Dog | Escort::Bicycle) => Some(Manner::Leading),
        None => (company.is_party() && company.place == 0).then_some(Manner::Talking),
    }
}

/// How far to the left someone turns their head for the player, who is at an offset from them. They
/// look up as the player nears, and away again as the player passes.
fn glance_rad(facing: Vec2, to_player: Vec3) -> f32 {
    let flat = to_player.truncate();
    let interest = smoothstep(6.0, 3.5, to_player.length());
    if interest == 0.0 {
        return 0.0;
    }
    let bearing_rad = atan2(facing.perp_dot(flat), facing.dot(flat));
    bearing_rad * interest * smoothstep(1.6, 0.9, bearing_rad.abs())
}

impl Instance {
    /// Returns someone of the crowd as they were at a moment, dressed for the weather.
    pub(in crate::mesh) fn from_person(
        person: &Person,
        age: AgeGroup,
        moment: &CrowdMoment,
    ) -> Self {
        const SITTING_CYCLE_S: f64 = 14.0;
        let CrowdMoment {
            lag_ticks,
            seconds,
            strides,
            weather,
            player,
        } = *moment;
        let appearance = Appearance::new(person.id.0, weather).at_age(age);
        let (mut model, cycle_m) = strides.model_and_cycle_m(person.is_jogger);
        let position = person.position - person.last_step * lag_ticks;
        let cycles = walked_m(person, lag_ticks) / (cycle_m * appearance.stature);
        let mut state = FigureState {
            phase: (appearance.start_phase + cycles).rem_euclid(1.0),
            motion_blend: person.gait_blend,
            accessories: appearance.accessories,
            girth: appearance.girth,
            glance_rad: 0.0,
        };
        if person.is_jogger {
            state.accessories &= SPORTING_ACCESSORIES;
        } else if person.phase == WalkPhase::Sitting {
            model = Model::Posed(Manner::Sitting);
            state.phase =
                (f64::from(appearance.start_phase) + seconds / SITTING_CYCLE_S).fract() as f32;
            state.motion_blend = person.seatedness(lag_ticks);
            state.accessories &= !(BAG | PHONE | BACKPACK);
        } else {
            let in_company = manner_in_company(person.company);
            model = in_company.or(appearance.manner).map_or(model, Model::Posed);
            if in_company.is_some() {
                state.accessories &= !(BAG | PHONE);
            }
            if let Some(player) = player.filter(|_| state.accessories & PHONE == 0) {
                state.glance_rad = glance_rad(person.facing, player - position);
            }
        }
        Self {
            thing: person.id,
            scale: appearance.stature,
            tint: appearance.outfit.pack(),
            state: state.pack(),
            ..Self::upright(model, position, person.facing)
        }
    }

    /// Returns someone who is indoors, at a time in the world.
    pub fn from_occupant(occupant: &Occupant, age: AgeGroup, seconds: f64) -> Self {
        const CYCLE_S: f64 = 14.0;
        const MATTRESS_M: f32 = 0.5;
        let id = ThingId::person(occupant.person);
        let appearance = Appearance::new(id.0, DressWeather::FAIR).at_age(age);
        let model = match occupant.posture {
            Posture::Sitting => Model::Posed(Manner::Sitting),
            Posture::Serving => Model::Posed(Manner::Talking),
            Posture::Standing => appearance.manner.map_or(Model::Person, Model::Posed),
            Posture::Lying => Model::Person,
        };
        let state = FigureState {
            phase: (f64::from(appearance.start_phase) + seconds / CYCLE_S).fract() as f32,
            motion_blend: f32::from(occupant.posture == Posture::Sitting),
            accessories: appearance.accessories & (LONG_HAIR | SKIRT),
            girth: appearance.girth,
            glance_rad: 0.0,
        };
        let mut figure = Self {
            thing: id,
            scale: appearance.stature,
            tint: appearance.outfit.pack(),
            state: state.pack(),
            ..Self::upright(model, occupant.feet, occupant.facing)
        };
        if occupant.posture == Posture::Lying {
            figure.position.z += MATTRESS_M;
            figure.rotation *= Quat::from_rotation_y(-TAU / 4.0);
        }
        figure
    }

    /// Returns what a person leads or pushes, if anything. This instance is the person's own.
    pub(super) fn escort(&self, person: &Person, lag_ticks: f32) -> Option<Self> {
        /// Where the middle of a bicycle is, from whoever wheels it.
        const BICYCLE_OFFSET: Vec3 = Vec3::new(0.05, -0.48, 0.0);
        let seed = person.id.0;
        let (model, offset, color) = match person.company.escort? {
            Escort::Dog => (Model::Dog, Vec3::ZERO, looks::fur_tint(seed)),
            Escort::Pram => (Model::Pram, Vec3::ZERO, looks::awning_tint(seed)),
            Escort::Bicycle => (
                Model::WheeledBicycle,
                BICYCLE_OFFSET,
                looks::canvas_tint(seed),
            ),
        };
        let state = EscortState {
            spin_rad: walked_m(person, lag_ticks) / WHEEL_RADIUS_M,
            motion_blend: person.gait_blend,
        };
        let position = self.position + self.rotation * offset;
        Some(Self {
            state: state.pack(),
            ..Self::upright(model, position, person.facing)
                .with_color(color)
                .with_scale(self.scale)
        })
    }

    /// Returns whoever rides this instance, if it is a bicycle. `appearance_seed` picks their
    /// clothes and build, and they pedal in time with its wheels.
    pub(super) fn rider(&self, appearance_seed: u32) -> Option<Self> {
        const WHEEL_TURNS_PER_PEDAL_TURN: f32 = 2.2;
        if self.model != Model::Vehicle(BodyStyle::Cyclist) {
            return None;
        }
        let appearance = Appearance::new(appearance_seed, DressWeather::FAIR);
        let [wheel_spin_rad, ..] = self.state.to_array();
        let state = FigureState {
            phase: (wheel_spin_rad / TAU / WHEEL_TURNS_PER_PEDAL_TURN).rem_euclid(1.0),
            motion_blend: 1.0,
            accessories: appearance.accessories & SPORTING_ACCESSORIES,
            girth: appearance.girth,
            glance_rad: 0.0,
        };
        Some(Self {
            model: Model::Rider,
            tint: appearance.outfit.pack(),
            state: state.pack(),
            ..*self
        })
    }
}
