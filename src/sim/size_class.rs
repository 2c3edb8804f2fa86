//! Indices into the pairs that hold one value for each size class of vehicle.

/// Cars, taxis, vans and cyclists.
pub const SHORT: usize = 0;
/// Lorries and buses, which sweep a wider path and cannot take every turn.
pub const LONG: usize = 1;
