//! A spatial hash, which finds neighbours among points that all move every tick.

use glam::{IVec2, Vec2};

/// Added to cell coordinates, so that truncation rounds down everywhere on the map.
const CELL_OFFSET: f32 = 32_768.0;

/// Sorts its members into square cells. The grid of cells wraps round, so that distant cells share
/// a bucket.
pub struct SpatialHash<T> {
    cell_m: f32,
    /// The grid wraps round after 2 to this power cells along each axis.
    side_bits: u32,
    /// Where each bucket's members begin. They end where the next bucket's begin.
    bucket_starts: Vec<u32>,
    /// Ordered by bucket.
    members: Vec<T>,
}

impl<T: Copy + Default> SpatialHash<T> {
    /// Makes an empty one. `search_radius_m` is how far from a point, along either axis, its
    /// neighbours must be found.
    pub fn new(search_radius_m: f32) -> Self {
        Self {
            cell_m: 2.0 * search_radius_m,
            side_bits: 0,
            bucket_starts: vec![0; 2],
            members: Vec::new(),
        }
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        (point * self.cell_m.recip() + CELL_OFFSET).as_ivec2()
    }

    /// The index of the bucket that a cell falls into. Buckets are in rows.
    fn bucket_of(&self, cell: IVec2) -> usize {
        let wrapped = cell & ((1 << self.side_bits) - 1);
        (wrapped.y << self.side_bits | wrapped.x) as usize
    }

    /// Replaces the members with one for each of `sources`, by a counting sort.
    pub fn rebuild<S>(
        &mut self,
        sources: &[S],
        position_of: impl Fn(&S) -> Vec2,
        to_member: impl Fn(&S) -> T,
    ) {
        // This gives about one to four buckets for each member.
        self.side_bits = (sources.len() + 16).ilog2() / 2 + 1;
        let bucket_count = 1 << (2 * self.side_bits);
        self.bucket_starts.clear();
        self.bucket_starts.resize(bucket_count + 2, 0);

        // Each bucket is counted two entries on. After the running sum, the entry one on holds the
        // bucket's start. It serves as the bucket's cursor, and so ends up as the next one's start.
        for source in sources {
            let bucket = self.bucket_of(self.cell_at(position_of(source)));
            self.bucket_starts[bucket + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.bucket_starts {
            total += *start;
            *start = total;
        }

        self.members.resize(sources.len(), T::default());
        for source in sources {
            let bucket = self.bucket_of(self.cell_at(position_of(source)));
            let cursor = &mut self.bucket_starts[bucket + 1];
            self.members[*cursor as usize] = to_member(source);
            *cursor += 1;
        }
    }

    /// All members, in an order from which [`SpatialHash::rebuild`] makes the same hash again.
    pub fn members(&self) -> &[T] {
        &self.members
    }

    /// Visits each member within the search radius of a point once, and some members beyond it.
    #[inline]
    pub fn for_each_near(&self, point: Vec2, mut visit: impl FnMut(&T)) {
        // The square to search is one cell wide, so it lies within two by two cells.
        let first_cell = self.cell_at(point - self.cell_m / 2.0);
        for left_cell in [first_cell, first_cell + IVec2::Y] {
            let left = self.bucket_of(left_cell);
            let right = self.bucket_of(left_cell + IVec2::X);
            // The members of a row's two buckets are contiguous, except where the grid wraps round.
            let bucket_ranges = if right > left {
                [left..left + 2, 0..0]
            } else {
                [left..left + 1, right..right + 1]
            };
            for buckets in bucket_ranges {
                let start = self.bucket_starts[buckets.start] as usize;
                let end = self.bucket_starts[buckets.end] as usize;
                for member in &self.members[start..end] {
                    visit(member);
                }
            }
        }
    }
}
