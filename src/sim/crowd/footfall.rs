//! Where the crowd is drawn to: how much each walk and each door counts in its spread.

use crate::base::random::WeightedIndex;
use crate::city::{Door, WalkNetwork};

#[derive(Default)]
pub(super) struct Footfall {
    /// By walk. A walk never changes, so an edit only adds to this.
    walks: Vec<WalkFootfall>,
    /// The buildings' doors, each with its share of its walk's weight.
    pub doors_by_appeal: WeightedIndex,
    /// The length of all sidewalks and paths.
    pub sidewalk_m: f32,
}

/// Both are 0 for a crossing, and for a walk that has been removed.
#[derive(Clone, Copy, Default)]
struct WalkFootfall {
    length_m: f32,
    /// Its appeal times its length.
    weight: f32,
}

impl Footfall {
    pub fn new(network: &WalkNetwork) -> Self {
        let mut footfall = Self::default();
        footfall.update(network);
        footfall
    }

    /// Takes in the walks and the doors that have come or gone.
    pub fn update(&mut self, network: &WalkNetwork) {
        for walk in network.walks.slots().skip(self.walks.len()) {
            let (from, to) = network.end_positions(walk);
            let length_m = from.distance(to) * f32::from(walk.crossing.is_none());
            self.walks.push(WalkFootfall {
                length_m,
                weight: walk.attractiveness * length_m,
            });
        }
        for (index, walk) in self.walks.iter_mut().enumerate() {
            if !network.walks.is_live(index) {
                *walk = WalkFootfall::default();
            }
        }
        // Each is listed once in each direction.
        self.sidewalk_m = self.walks.iter().map(|walk| walk.length_m).sum::<f32>() / 2.0;

        let mut door_counts = vec![0_u16; self.walks.len()];
        for door in network.doors.iter() {
            door_counts[door.walk.index()] += 1;
        }
        let weight_of = |door: &Door| {
            self.walks[door.walk.index()].weight / f32::from(door_counts[door.walk.index()])
        };
        let doors = (0..network.doors.slot_count()).map(|index| network.doors.get(index));
        self.doors_by_appeal = WeightedIndex::new(doors.map(|door| door.map_or(0.0, weight_of)));
    }

    pub fn walks_by_appeal(&self) -> WeightedIndex {
        WeightedIndex::new(self.walks.iter().map(|walk| walk.weight))
    }
}
