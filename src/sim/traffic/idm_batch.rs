//! The drivers who are awake, laid out in columns so that the processor runs the IDM on several at once.

use super::idm::{Idm, Rear, least};
use bytemuck::{Pod, Zeroable};

/// Drivers in a block: two of the narrowest vector registers.
const WIDTH: usize = 8;

/// All that decides a driver's acceleration, but for the rare obstacle or lane task.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Situation {
    pub idm: Idm,
    pub speed: f32,
    pub temper: f32,
    pub front_m: f32,
    pub limit: f32,
    pub to_line_m: f32,
    pub turn_speed: f32,
    pub leader: Rear,
    /// The last in the lane beyond the junction.
    pub beyond: Rear,
    /// The distance to stop in; infinite for a driver who need not.
    pub stop_m: f32,
}

const COLUMNS: usize = size_of::<Situation>() / size_of::<f32>();

#[derive(Clone, Copy, Default)]
struct Block {
    columns: [[f32; WIDTH]; COLUMNS],
    /// The accelerations on an empty road, and on this one.
    free: [f32; WIDTH],
    chosen: [f32; WIDTH],
}

#[derive(Default)]
pub struct IdmBatch {
    blocks: Vec<Block>,
    count: usize,
}

impl Situation {
    /// It has no branch that could not be a choice between two values, which is what lets it be vectorised.
    #[inline(always)]
    fn accelerations(&self) -> (f32, f32) {
        let Self {
            idm,
            speed,
            temper,
            front_m,
            ..
        } = *self;
        let free = idm.slowing(speed, self.limit, self.to_line_m, self.turn_speed);
        let behind = |rear: Rear| idm.following(free, speed, temper, front_m, rear);
        let stopping = idm.stopping(free, speed, temper, self.stop_m);
        let further = if self.stop_m < f32::INFINITY {
            stopping
        } else {
            behind(self.beyond)
        };
        (free, least(behind(self.leader), further))
    }
}

impl IdmBatch {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub fn push(&mut self, situation: Situation) {
        if self.count == WIDTH * self.blocks.len() {
            self.blocks.push(Block::default());
        }
        let columns = &mut self.blocks[self.count / WIDTH].columns;
        for (column, value) in columns
            .iter_mut()
            .zip(bytemuck::cast::<Situation, [f32; COLUMNS]>(situation))
        {
            column[self.count % WIDTH] = value;
        }
        self.count += 1;
    }

    /// Rows past the last hold whatever they did, and are worked out for nothing.
    #[inline(never)]
    pub fn decide(&mut self) {
        for Block {
            columns,
            free,
            chosen,
        } in &mut self.blocks[..self.count.div_ceil(WIDTH)]
        {
            for row in 0..WIDTH {
                let values: [f32; COLUMNS] = std::array::from_fn(|column| columns[column][row]);
                (free[row], chosen[row]) = bytemuck::cast::<_, Situation>(values).accelerations();
            }
        }
    }

    /// On an empty road and on this one, for the driver who was pushed at an index.
    pub fn accelerations(&self, index: usize) -> (f32, f32) {
        let block = &self.blocks[index / WIDTH];
        (block.free[index % WIDTH], block.chosen[index % WIDTH])
    }
}
