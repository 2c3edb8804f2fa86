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

    #[inline]
    fn cell_at(&self, point: Vec2) -> IVec2 {
        (point * self.cell_m.recip() + CELL_OFFSET).as_ivec2()
    }

    /// The index of the bucket that a cell falls into. Buckets are in rows.
    #[inline]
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
        self.for_each_run_near(point, |run| {
            for member in run {
                visit(member);
            }
        });
    }

    /// As [`SpatialHash::for_each_near`], and in the same order, for those that `matters` picks.
    /// The picking has no branches, so it is the faster way where the picks are hard to predict.
    #[inline]
    pub fn for_each_picked_near(
        &self,
        point: Vec2,
        matters: impl Fn(&T) -> bool,
        mut visit: impl FnMut(&T),
    ) {
        self.for_each_run_near(point, |run| {
            for members in run.chunks(u64::BITS as usize) {
                // Bit n stands for member n, so taking the lowest bit each time keeps their order.
                let add_bit = |bits: u64, member: &T| bits << 1 | u64::from(matters(member));
                let mut picked = members.iter().rfold(0, add_bit);
                while picked != 0 {
                    visit(&members[picked.trailing_zeros() as usize]);
                    picked &= picked - 1;
                }
            }
        });
    }

    /// Visits the runs of members that together hold all within the search radius of a point.
    #[inline]
    fn for_each_run_near(&self, point: Vec2, mut visit: impl FnMut(&[T])) {
        let members_of = |first_bucket: usize, last_bucket: usize| {
            let start = self.bucket_starts[first_bucket] as usize;
            &self.members[start..self.bucket_starts[last_bucket + 1] as usize]
        };
        // The square to search is one cell wide, so it lies within two by two cells.
        let first_cell = self.cell_at(point - self.cell_m / 2.0);
        for left_cell in [first_cell, first_cell + IVec2::Y] {
            let left = self.bucket_of(left_cell);
            let right = self.bucket_of(left_cell + IVec2::X);
            // The members of a row's two buckets are contiguous, except where the grid wraps round.
            let wraps = right <= left;
            visit(members_of(left, if wraps { left } else { right }));
            if wraps {
                visit(members_of(right, right));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Seed;

    #[test]
    fn picking_finds_all_who_matter_within_the_radius_in_the_same_order() {
        const RADIUS_M: f32 = 2.0;
        // Dense enough for runs of over 64, and sparse enough for the grid to wrap round.
        for spread_m in [3.0, 30.0, 300.0] {
            let mut rng = Seed::from_text("hash").stream("points").rng(0);
            let mut scatter = || Vec2::new(rng.fraction(), rng.fraction()) * spread_m;
            let points: Vec<Vec2> = (0..600).map(|_| scatter()).collect();
            let mut hash = SpatialHash::new(RADIUS_M);
            hash.rebuild(&points, |&point| point, |&point| point);
            for centre in &points {
                let is_near = |point: &Vec2| point.distance(*centre) < RADIUS_M;
                let (mut visited, mut picked) = (Vec::new(), Vec::new());
                hash.for_each_near(*centre, |point| visited.push(*point));
                hash.for_each_picked_near(*centre, is_near, |point| picked.push(*point));
                visited.retain(is_near);
                assert_eq!(picked, visited);
                assert_eq!(picked.len(), points.iter().copied().filter(is_near).count());
            }
        }
    }
}
