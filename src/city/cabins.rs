//! The insides of buses, trains and ferries: their floors, doors, seats and standing room. In a
//! cabin's frame x runs ahead, y to the left, and z up from the road, the rails or the water.

use super::SIDEWALK_LEVEL_M;
use crate::base::polygon::Rect;
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};
use std::sync::LazyLock;

pub const CARRIAGE_LENGTH_M: f32 = 14.0;
/// Where the middles of a train's carriages lie.
pub const CARRIAGES_X: [f32; 3] = [-CARRIAGE_LENGTH_M, 0.0, CARRIAGE_LENGTH_M];
/// Where the middles of the doors lie, in a carriage and in a bus.
pub const CARRIAGE_DOORS_X: [f32; 3] = [-4.3, 0.0, 4.3];
pub const BUS_DOORS_X: [f32; 2] = [4.2, -0.6];
pub const DOOR_HALF_WIDTH_M: f32 = 0.62;
/// Half the length and half the width of a ferry's saloon.
pub const FERRY_SALOON_M: Vec2 = Vec2::new(8.0, 3.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CabinKind {
    Bus(TrafficSide),
    Train,
    Ferry,
}

/// Where one passenger sits or stands.
#[derive(Clone, Copy, Debug)]
pub struct CabinPlace {
    /// Under the hips.
    pub position: Vec2,
    pub facing: Vec2,
}

pub struct Cabin {
    pub floor_z: f32,
    /// Half its length, and half its width.
    pub half_size: Vec2,
    pub ceiling_z: f32,
    pub doors_x: Vec<f32>,
    /// Where the middle of someone who moves about may be. The first runs its length.
    pub aisles: Vec<Rect>,
    /// The seats, and then the standing room. It holds no more people than this.
    pub places: Vec<CabinPlace>,
    pub seat_count: usize,
}

impl CabinKind {
    pub fn cabin(self) -> &'static Cabin {
        static CABINS: LazyLock<[Cabin; 4]> = LazyLock::new(|| {
            [
                Cabin::bus(TrafficSide::Right),
                Cabin::bus(TrafficSide::Left),
                Cabin::train(),
                Cabin::ferry(),
            ]
        });
        &CABINS[match self {
            Self::Bus(TrafficSide::Right) => 0,
            Self::Bus(TrafficSide::Left) => 1,
            Self::Train => 2,
            Self::Ferry => 3,
        }]
    }
}

fn place(x: f32, y: f32, facing: Vec2) -> CabinPlace {
    CabinPlace {
        position: Vec2::new(x, y),
        facing,
    }
}

fn aisle([from_x, to_x]: [f32; 2], [from_y, to_y]: [f32; 2]) -> Rect {
    Rect::from_corners(Vec2::new(from_x, from_y), Vec2::new(to_x, to_y))
}

/// `count` values, `step` apart.
fn row(first: f32, step: f32, count: u32) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |index| first + step * index as f32)
}

impl Cabin {
    pub fn seats(&self) -> &[CabinPlace] {
        &self.places[..self.seat_count]
    }

    /// The point of the aisles that is nearest to a point.
    pub fn nearest_in_aisles(&self, point: Vec2) -> Vec2 {
        let nearest_in_each = self
            .aisles
            .iter()
            .map(|aisle| point.clamp(aisle.min, aisle.max));
        nearest_in_each
            .min_by_key(|nearest| nearest.distance(point).to_bits())
            .unwrap_or_default()
    }

    /// The same for the aisle that runs its length.
    pub fn nearest_in_main_aisle(&self, point: Vec2) -> Vec2 {
        point.clamp(self.aisles[0].min, self.aisles[0].max)
    }

    /// Whether a point in its frame is aboard.
    pub fn contains(&self, point: Vec3) -> bool {
        point.truncate().abs().cmplt(self.half_size).all()
            && (self.floor_z..self.ceiling_z).contains(&point.z)
    }

    /// Pairs of seats face ahead on both sides of an aisle, with a gap for the second door.
    fn bus(side: TrafficSide) -> Self {
        let kerb = side.kerb_sign();
        let [front_door_x, rear_door_x] = BUS_DOORS_X;
        let mut places = Vec::new();
        for x in row(-4.65, 0.82, 10) {
            for y in [-0.9, -0.46, 0.46, 0.9] {
                let is_by_door = y * kerb > 0.0 && (-1.25..0.75).contains(&(x - rear_door_x));
                if !is_by_door {
                    places.push(place(x, y, Vec2::X));
                }
            }
        }
        let seat_count = places.len();
        let towards_kerb = Vec2::Y * kerb;
        places.extend([-1.45, -0.9, -0.3].map(|x| place(x, 0.62 * kerb, towards_kerb)));
        for (index, x) in row(-4.2, 0.55, 14).enumerate() {
            places.push(place(x, 0.0, towards_kerb * [1.0, -1.0][index % 2]));
        }
        let to_door = |x: f32| aisle([x - 0.3, x + 0.3], [0.0, 0.9 * kerb]);
        Self {
            floor_z: 0.55,
            half_size: Vec2::new(5.2, 1.2),
            ceiling_z: 2.7,
            doors_x: BUS_DOORS_X.into(),
            aisles: vec![
                aisle([-4.3, 4.5], [-0.06, 0.06]),
                to_door(front_door_x),
                to_door(rear_door_x),
            ],
            places,
            seat_count,
        }
    }

    /// Benches run along the walls between the doors, and gangways join the carriages.
    fn train() -> Self {
        let in_each_carriage = |x: f32| CARRIAGES_X.map(|middle_x| middle_x + x);
        let bench_x = row(1.1, 0.525, 5).chain(row(5.35, 0.5, 3));
        let mut places = Vec::new();
        for x in bench_x.flat_map(|x| [-x, x]).flat_map(in_each_carriage) {
            places.extend([-1.0, 1.0].map(|side| place(x, 1.1 * side, -side * Vec2::Y)));
        }
        let seat_count = places.len();
        for (index, x) in row(-5.95, 0.7, 18).flat_map(in_each_carriage).enumerate() {
            let side = [1.0, -1.0][index % 2];
            places.push(place(x, 0.2 * side, side * Vec2::Y));
        }
        let doors_x = Vec::from_iter(CARRIAGE_DOORS_X.into_iter().flat_map(in_each_carriage));
        for &x in &doors_x {
            places.extend(
                [-1.0, 1.0].map(|side| place(x + 0.36 * side, 0.95 * side, -side * Vec2::X)),
            );
        }
        let half_length_m = 1.5 * CARRIAGE_LENGTH_M - 0.25;
        let mut aisles = vec![aisle(
            [0.6 - half_length_m, half_length_m - 0.6],
            [-0.15, 0.15],
        )];
        aisles.extend(CARRIAGES_X.map(|x| aisle([x - 6.3, x + 6.3], [-0.45, 0.45])));
        aisles.extend(
            doors_x
                .iter()
                .map(|x| aisle([x - 0.35, x + 0.35], [-1.12, 1.12])),
        );
        Self {
            floor_z: 0.75,
            half_size: Vec2::new(half_length_m, 1.45),
            ceiling_z: 3.2,
            doors_x,
            aisles,
            places,
            seat_count,
        }
    }

    /// An open deck runs round a saloon of benches. It is level with the piers.
    fn ferry() -> Self {
        let mut places = Vec::new();
        for x in row(1.7, 1.4, 5).flat_map(|x| [-x, x]) {
            for y in row(0.9, 0.55, 4).flat_map(|y| [-y, y]) {
                places.push(place(x, y, -x.signum() * Vec2::X));
            }
        }
        let seat_count = places.len();
        for x in row(2.0, 0.9, 10).flat_map(|x| [-x, x]) {
            places.extend([-1.0, 1.0].map(|side| place(x, 3.85 * side, side * Vec2::Y)));
        }
        let mut aisles = vec![
            aisle([-14.5, 14.5], [-0.3, 0.3]),
            aisle([-0.35, 0.35], [-4.15, 4.15]),
        ];
        for side in [-1.0, 1.0] {
            aisles.push(aisle([-10.5, 10.5], [3.35 * side, 3.75 * side]));
            aisles.push(aisle([8.4 * side, 11.8 * side], [-3.4, 3.4]));
            aisles.push(aisle([8.4 * side, 14.3 * side], [-2.0, 2.0]));
        }
        Self {
            floor_z: SIDEWALK_LEVEL_M,
            half_size: Vec2::new(17.0, 4.5),
            ceiling_z: SIDEWALK_LEVEL_M + 2.6,
            doors_x: vec![0.0],
            aisles,
            places,
            seat_count,
        }
    }
}
