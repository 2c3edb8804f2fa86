//! Foundations that know nothing of cities: ids, maths, colour, plane geometry, neighbour search,
//! noise, seeded streams, the digest and resumable jobs.

pub mod color;
pub mod digest;
pub mod glyph;
pub mod id;
pub mod job;
pub mod lattice;
pub mod math;
pub mod noise;
pub mod path;
pub mod polygon;
pub mod random;
