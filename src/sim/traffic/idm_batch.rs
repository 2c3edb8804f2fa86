//! The IDM's inputs laid out in columns (a structure of arrays), so that the compiler vectorises
//! the model over several drivers at once.

use super::idm::{Follower, Idm, Rear, SlowZone, fast_min};
use bytemuck::{Pod, Zeroable};

/// The drivers in a chunk, who fill two of the narrowest vector registers.
const CHUNK_ROWS: usize = 8;
const COLUMNS: usize = size_of::<IdmInputs>() / size_of::<f32>();

/// All that decides a driver's acceleration, but for the rare obstacle or lane task.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct IdmInputs {
    pub idm: Idm,
    pub follower: Follower,
    pub speed_limit_mps: f32,
    /// The turn, which begins at the stop line.
    pub turn: SlowZone,
    pub leader: Rear,
    /// The last vehicle in the lane beyond the junction, measured from this lane's start.
    pub next_lane_tail: Rear,
    /// The distance to stop in; infinite for a driver who need not stop.
    pub stop_distance_m: f32,
}

/// What the IDM makes of one driver's inputs.
#[derive(Clone, Copy)]
pub(super) struct Accelerations {
    /// On an empty road.
    pub free_mps2: f32,
    /// With the traffic and the stop line.
    pub chosen_mps2: f32,
}

#[derive(Clone, Copy, Default)]
struct IdmChunk {
    inputs: [[f32; CHUNK_ROWS]; COLUMNS],
    free_mps2: [f32; CHUNK_ROWS],
    chosen_mps2: [f32; CHUNK_ROWS],
}

#[derive(Default)]
pub(super) struct IdmBatch {
    chunks: Vec<IdmChunk>,
    rows: usize,
}

impl IdmInputs {
    /// Runs the model. Each branch is only a choice between two values, so it can be vectorised.
    #[inline(always)]
    fn accelerations(&self) -> Accelerations {
        let Self { idm, follower, .. } = *self;
        let free_mps2 =
            idm.approach_acceleration(follower.speed_mps, self.speed_limit_mps, self.turn);
        let behind = |rear: Rear| idm.following_acceleration(follower, free_mps2, rear);
        let stopping_mps2 = idm.stopping_acceleration(follower, free_mps2, self.stop_distance_m);
        let must_stop = self.stop_distance_m < f32::INFINITY;
        let for_junction_mps2 = if must_stop {
            stopping_mps2
        } else {
            behind(self.next_lane_tail)
        };
        Accelerations {
            free_mps2,
            chosen_mps2: fast_min(behind(self.leader), for_junction_mps2),
        }
    }
}

impl IdmBatch {
    /// Empties the batch and keeps its memory.
    pub fn clear(&mut self) {
        self.rows = 0;
    }

    /// Adds a driver as the next row.
    #[inline]
    pub fn push(&mut self, inputs: IdmInputs) {
        if self.rows == CHUNK_ROWS * self.chunks.len() {
            self.chunks.push(IdmChunk::default());
        }
        let values: [f32; COLUMNS] = bytemuck::cast(inputs);
        let columns = &mut self.chunks[self.rows / CHUNK_ROWS].inputs;
        for (column, value) in columns.iter_mut().zip(values) {
            column[self.rows % CHUNK_ROWS] = value;
        }
        self.rows += 1;
    }

    /// Runs the IDM on every row. The spare rows of the last chunk hold stale inputs, and their
    /// results are never read.
    #[inline(never)]
    pub fn compute_accelerations(&mut self) {
        for chunk in &mut self.chunks[..self.rows.div_ceil(CHUNK_ROWS)] {
            for row in 0..CHUNK_ROWS {
                let values: [f32; COLUMNS] =
                    std::array::from_fn(|column| chunk.inputs[column][row]);
                let accelerations = bytemuck::cast::<_, IdmInputs>(values).accelerations();
                chunk.free_mps2[row] = accelerations.free_mps2;
                chunk.chosen_mps2[row] = accelerations.chosen_mps2;
            }
        }
    }

    /// What [`Self::compute_accelerations`] found for the driver in a row.
    pub fn accelerations(&self, row: usize) -> Accelerations {
        let chunk = &self.chunks[row / CHUNK_ROWS];
        Accelerations {
            free_mps2: chunk.free_mps2[row % CHUNK_ROWS],
            chosen_mps2: chunk.chosen_mps2[row % CHUNK_ROWS],
        }
    }
}
