//! Finds neighbours among points that all move every tick, by sorting them into a lattice that repeats.

use glam::{IVec2, Vec2};

pub struct Lattice<T> {
    cell_m: f32,
    /// It repeats after 2 to this power cells each way.
    bits: u32,
    /// Where each slot's members begin; they end where the next slot's do.
    starts: Vec<u32>,
    members: Vec<T>,
}

impl<T: Copy + Default> Lattice<T> {
    /// `reach_m` is how far from a point its neighbours must be found, along either axis.
    pub fn new(reach_m: f32) -> Self {
        Self {
            cell_m: 2.0 * reach_m,
            bits: 0,
            starts: vec![0; 2],
            members: Vec::new(),
        }
    }

    /// Offset so that truncation rounds down everywhere on the map.
    fn cell(&self, point: Vec2) -> IVec2 {
        (point * self.cell_m.recip() + 32_768.0).as_ivec2()
    }

    fn slot(&self, cell: IVec2) -> usize {
        let wrapped = cell & ((1 << self.bits) - 1);
        (wrapped.y << self.bits | wrapped.x) as usize
    }

    /// A counting sort. Each slot is counted two entries on, so that the entry one on serves as its cursor and
    /// ends up as the next slot's start.
    pub fn fill<S>(
        &mut self,
        sources: &[S],
        position: impl Fn(&S) -> Vec2,
        member: impl Fn(&S) -> T,
    ) {
        self.bits = (sources.len() + 16).ilog2() / 2 + 1;
        self.starts.clear();
        self.starts.resize((1 << (2 * self.bits)) + 2, 0);
        for source in sources {
            let slot = self.slot(self.cell(position(source)));
            self.starts[slot + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.members.resize(sources.len(), T::default());
        for source in sources {
            let slot = self.slot(self.cell(position(source)));
            self.members[self.starts[slot + 1] as usize] = member(source);
            self.starts[slot + 1] += 1;
        }
    }

    /// In an order from which [`Lattice::fill`] makes the same lattice again.
    pub fn members(&self) -> &[T] {
        &self.members
    }

    /// Visits everything within reach of a point once, and some things beyond it.
    #[inline]
    pub fn visit(&self, point: Vec2, mut visit: impl FnMut(&T)) {
        let first = self.cell(point - self.cell_m / 2.0);
        for row in [first, first + IVec2::Y] {
            let slot = self.slot(row);
            let next = self.slot(row + IVec2::X);
            // Two cells of a row lie together, except where the lattice repeats.
            let runs = if next > slot {
                [slot..slot + 2, 0..0]
            } else {
                [slot..slot + 1, next..next + 1]
            };
            for run in runs {
                for member in
                    &self.members[self.starts[run.start] as usize..self.starts[run.end] as usize]
                {
                    visit(member);
                }
            }
        }
    }
}
