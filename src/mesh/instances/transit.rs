//! Instances of trains and boats, of the numbers on buses, and of the cabins that are near enough to
//! be looked into, with their doors and their passengers.

use super::Instance;
use super::state::RunningVehicleState;
use crate::base::id::ThingId;
use crate::city::{CARRIAGE_LENGTH_M, CARRIAGES_X, CabinKind, CabinPlace, DOOR_HALF_WIDTH_M};
use crate::interior::{Occupant, Posture};
use crate::mesh::looks;
use crate::mesh::models::{Model, NUMERAL_PITCH_M, bus_drivers_place};
use crate::sim::transit::{CabinPose, Run};
use crate::sim::travel::traveller_in;
use crate::world::World;
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

/// A bus or a train is looked into from this far beyond its ends, and a ferry's deck from this far.
const LOOKED_INTO_M: f32 = 24.0;
const DECK_SEEN_M: f32 = 250.0;
/// From the hips of someone who sits to their feet.
const LAP_M: f32 = 0.5;

impl Instance {
    /// Returns a model that is part of a vehicle, at a point of its frame.
    fn on_cabin(model: Model, vehicle: ThingId, pose: CabinPose, local: Vec3) -> Self {
        Self {
            thing: vehicle,
            rotation: pose.rotation,
            state: RunningVehicleState::default().pack(),
            ..Self::upright(model, pose.to_world(local), Vec2::X)
        }
    }

    /// Adds every carriage, ferry and boat as it was `lag_ticks` (0 to 1) ago.
    pub(super) fn add_trains_and_boats(movers: &mut Vec<Self>, world: &World, lag_ticks: f32) {
        const FERRY_WAKE_SCALE: f32 = 3.4;
        let transit = &world.simulation().transit;
        for (id, run, pose) in transit.shuttles(lag_ticks) {
            if transit.cabin_kind(run) == CabinKind::Train {
                movers.extend(
                    CARRIAGES_X.map(|x| Self::on_cabin(Model::Carriage, id, pose, Vec3::X * x)),
                );
            } else {
                movers.push(Self::on_cabin(Model::Ferry, id, pose, Vec3::ZERO));
                movers.extend(Self::wake(
                    pose.position,
                    pose.heading(),
                    pose.speed_mps,
                    FERRY_WAKE_SCALE,
                ));
            }
        }
        for boat in transit.boats(lag_ticks) {
            let model = if boat.is_yacht() {
                Model::Yacht
            } else {
                Model::Launch
            };
            let hull = Self::upright(model, boat.position, boat.heading)
                .with_color(looks::hull_tint(boat.number));
            movers.push(Self {
                state: RunningVehicleState::default().pack(),
                ..hull
            });
            movers.extend(Self::wake(boat.position, boat.heading, boat.speed_mps, 1.0));
        }
    }

    /// Returns a wake, which grows with its boat's speed, unless it would be very small.
    fn wake(position: Vec3, heading: Vec2, speed_mps: f32, full_scale: f32) -> Option<Self> {
        const FULL_WAKE_MPS: f32 = 4.0;
        const MIN_SCALE: f32 = 0.1;
        let scale = full_scale * (speed_mps.abs() / FULL_WAKE_MPS).min(1.0);
        (scale > MIN_SCALE).then(|| {
            Self::upright(Model::Wake, position, heading * speed_mps.signum()).with_scale(scale)
        })
    }

    /// Returns the digits of a line's number, on the front of this instance of a bus.
    pub(super) fn numerals(self, line_number: u16) -> impl Iterator<Item = Self> {
        let digits = line_number.to_string().into_bytes().into_iter().zip(0_u8..);
        digits.map(move |(digit, place)| Self {
            model: Model::Numeral(digit - b'0'),
            position: self.position
                + self.rotation * (Vec3::Y * NUMERAL_PITCH_M * f32::from(place)),
            ..self
        })
    }

    /// Swaps each bus and train in `movers` that is near an eye for one that can be looked into, and
    /// adds those who are aboard any near vehicle.
    pub fn open_cabins_near(movers: &mut Vec<Self>, world: &World, step_lag: f32, eye: Vec3) {
        let simulation = world.simulation();
        let transit = &simulation.transit;
        let mut additions = Vec::new();
        for body in movers.iter_mut() {
            let reach_m = match body.model {
                Model::Ferry => DECK_SEEN_M,
                Model::Carriage => LOOKED_INTO_M + 2.0 * CARRIAGE_LENGTH_M,
                Model::Vehicle(_) => LOOKED_INTO_M,
                _ => continue,
            };
            let run = (body.position.distance(eye) < reach_m)
                .then(|| transit.state.runs.get(&body.thing))
                .flatten();
            let Some(run) = run else {
                continue;
            };
            let Some(pose) =
                simulation.cabin_pose(world.city(), body.thing, world.tick_lag(step_lag))
            else {
                continue;
            };
            let kind = transit.cabin_kind(run);
            let opened = OpenCabin {
                world,
                step_lag,
                id: body.thing,
                run,
                kind,
                pose,
                middle_x: pose.to_local(body.position).x,
            };
            opened.open(body, &mut additions);
        }
        movers.extend(additions);
    }
}

/// A bus, a ferry or one carriage of a train.
struct OpenCabin<'a> {
    world: &'a World,
    step_lag: f32,
    id: ThingId,
    run: &'a Run,
    kind: CabinKind,
    pose: CabinPose,
    /// Where its middle lies in the frame of the whole vehicle.
    middle_x: f32,
}

impl OpenCabin<'_> {
    fn open(&self, body: &mut Instance, additions: &mut Vec<Instance>) {
        let cabin = self.kind.cabin();
        let passengers = self
            .run
            .passengers
            .iter()
            .filter(|passenger| self.holds(cabin.places[passenger.place].position.x));
        additions.extend(passengers.map(|passenger| {
            self.figure(
                passenger.person,
                cabin.places[passenger.place],
                passenger.place < cabin.seat_count,
            )
        }));
        match self.kind {
            CabinKind::Bus(side) => {
                body.model = Model::OpenBus(side);
                // The doors and the passengers do not rock on its springs, so nor does it.
                body.state.w = 1.0;
                let register = &self.world.simulation().residents.register;
                let vehicle = self.world.simulation().traffic.bus_body(0);
                let driver = self.figure(
                    traveller_in(register, self.id, &vehicle),
                    bus_drivers_place(side),
                    true,
                );
                additions.push(Instance {
                    thing: self.id,
                    ..driver
                });
                self.add_doors(Model::BusDoor, side.kerb_sign(), additions);
            }
            CabinKind::Train => {
                body.model = Model::OpenCarriage;
                for side in [-1.0, 1.0] {
                    self.add_doors(Model::CarriageDoor, side, additions);
                }
                self.shut_end_of_train(additions);
            }
            CabinKind::Ferry => {}
        }
    }

    /// Whether a point this far along the vehicle is in this part of it.
    fn holds(&self, x: f32) -> bool {
        self.kind != CabinKind::Train || (x - self.middle_x).abs() < CARRIAGE_LENGTH_M / 2.0
    }

    fn figure(&self, person: u32, place: CabinPlace, is_seated: bool) -> Instance {
        let feet = place.position + place.facing * LAP_M * f32::from(is_seated);
        let occupant = Occupant {
            person,
            posture: if is_seated {
                Posture::Sitting
            } else {
                Posture::Standing
            },
            feet: self.pose.to_world(feet.extend(self.kind.cabin().floor_z)),
            facing: self.pose.heading().rotate(place.facing),
        };
        let age = self.world.simulation().residents.register.age_group(person);
        Instance::from_occupant(&occupant, age, self.world.elapsed_s(self.step_lag))
    }

    /// Adds the leaves on the left for a `side` of 1. They open only towards the stop, by sliding
    /// along the outside.
    fn add_doors(&self, model: Model, side: f32, additions: &mut Vec<Instance>) {
        let cabin = self.kind.cabin();
        let stop = self.world.simulation().transit.stop_of(self.run);
        let faces_stop = self.pose.heading().perp().dot(stop.facing) * side < 0.0;
        let openness =
            f32::from(faces_stop) * self.run.door_openness(self.world.tick_lag(self.step_lag));
        let y = side * (cabin.half_size.y - 0.02 + 0.045 * (8.0 * openness).min(1.0));
        for &door_x in cabin.doors_x.iter().filter(|&&x| self.holds(x)) {
            for leaf in [-1.0, 1.0] {
                let x = door_x + leaf * DOOR_HALF_WIDTH_M * (0.5 + 0.9 * openness);
                additions.push(Instance::on_cabin(
                    model,
                    self.id,
                    self.pose,
                    Vec3::new(x, y, cabin.floor_z),
                ));
            }
        }
    }

    /// Puts a door across the gangway of a carriage that is first or last.
    fn shut_end_of_train(&self, additions: &mut Vec<Instance>) {
        let cabin = self.kind.cabin();
        let end_x = cabin.half_size.x.copysign(self.middle_x);
        for y in [-0.5, 0.5].into_iter().filter(|_| self.holds(end_x)) {
            let local = Vec3::new(end_x, y * DOOR_HALF_WIDTH_M, cabin.floor_z);
            let leaf = Instance::on_cabin(Model::CarriageDoor, self.id, self.pose, local);
            additions.push(Instance {
                rotation: leaf.rotation * Quat::from_rotation_z(FRAC_PI_2),
                ..leaf
            });
        }
    }
}
