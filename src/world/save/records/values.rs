//! The records for single values: numbers, indices, ranges and geometry.

use super::{Damage, ListLengths, Record, require, wrappers};
use crate::base::id::ThingId;
use crate::base::noise::FractalNoise;
use crate::base::{polygon, polyline};
use crate::city;
use glam::{IVec2, Quat, Vec2, Vec3};
use std::ops::Range;

/// No position is further from the origin along any axis.
const MAX_COORDINATE_M: f32 = 2e5;
/// No other finite number is larger.
const MAX_MAGNITUDE: f32 = 1e9;
/// How far the length of a rotation's quaternion may be from 1.
const UNIT_LENGTH_TOLERANCE: f32 = 0.01;
const MIN_NOISE_WAVELENGTH_M: f32 = 1.0;
const MAX_NOISE_OCTAVES: u32 = 12;

/// Makes plain types their own records, for which any value is valid.
macro_rules! plain_records {
    ($($plain:ty),*) => {$(
        impl Record for $plain {
            type Live = Self;

            fn from_live(live: &Self) -> Self {
                live.to_owned()
            }

            fn into_live(self, _: &ListLengths) -> Result<Self, Damage> {
                Ok(self)
            }
        }
    )*};
}

plain_records!(bool, u8, u16, u32, u64, i8, i16, i32, String);

impl Record for f32 {
    type Live = Self;

    fn from_live(live: &Self) -> Self {
        *live
    }

    /// Refuses NaN, the infinities and huge numbers.
    fn into_live(self, _: &ListLengths) -> Result<Self, Damage> {
        require(self.abs() <= MAX_MAGNITUDE, "a number is out of all range")?;
        Ok(self)
    }
}

/// Returns an index if it lies within a list of `length` items.
fn checked_index(index: u32, length: usize) -> Result<u32, Damage> {
    require((index as usize) < length, "an index points past its list")?;
    Ok(index)
}

/// Returns `start..end` if it runs forwards and lies within a list of `length` items.
fn checked_range([start, end]: [u32; 2], length: usize) -> Result<Range<u32>, Damage> {
    let is_within_list = start <= end && end as usize <= length;
    require(is_within_list, "a range reaches past its list")?;
    Ok(start..end)
}

/// Returns a position's coordinates if all of them are on the map.
fn checked_position<const N: usize>(coordinates: [f32; N]) -> Result<[f32; N], Damage> {
    let is_on_map = coordinates
        .iter()
        .all(|coordinate| coordinate.abs() <= MAX_COORDINATE_M);
    require(is_on_map, "a position is off the map")?;
    Ok(coordinates)
}

/// Declares the records for the city's typed ids, each with the list that it points into.
macro_rules! id_records {
    ($($name:ident = $live:ident in $list:ident;)*) => {
        wrappers! {$(
            $name(u32) = city::$live {
                from_live: |id| id.0,
                into_live: |index, lengths| checked_index(index, lengths.$list).map(city::$live),
            }
        )*}
    };
}

id_records! {
    JunctionRef = JunctionId in junctions;
    RoadRef = RoadId in roads;
    LaneRef = LaneId in lanes;
    TurnRef = TurnId in turns;
    CrossingRef = CrossingId in crossings;
    StripRef = StripId in strips;
    BerthRef = BerthId in berths;
    NodeRef = WalkNodeId in nodes;
    WalkRef = WalkId in walks;
    FootwayRef = FootwayId in footways;
    LotRef = LotId in lots;
}

// Indices that the program keeps as plain numbers, and ranges of indices.
wrappers! {
    /// An index into the street names.
    NameRef(u32) = u32 {
        from_live: |index| *index,
        into_live: |index, lengths| checked_index(index, lengths.names),
    }
    DoorRef(u32) = u32 {
        from_live: |index| *index,
        into_live: |index, lengths| checked_index(index, lengths.doors),
    }
    /// A building's rank in the register of residents, which has one for each building.
    RankRef(u32) = u32 {
        from_live: |index| *index,
        into_live: |index, lengths| checked_index(index, lengths.buildings),
    }
    BuildingRef(u32) = usize {
        from_live: |index| *index as u32,
        into_live: |index, lengths| Ok(checked_index(index, lengths.buildings)? as usize),
    }
    DistrictRef(u16) = u16 {
        from_live: |index| *index,
        into_live: |index, lengths| {
            checked_index(index.into(), lengths.districts)?;
            Ok(index)
        },
    }
    LaneSpan([u32; 2]) = Range<u32> {
        from_live: |range| [range.start, range.end],
        into_live: |ends, lengths| checked_range(ends, lengths.lanes),
    }
    TurnSpan([u32; 2]) = Range<u32> {
        from_live: |range| [range.start, range.end],
        into_live: |ends, lengths| checked_range(ends, lengths.turns),
    }
    CrossingSpan([u32; 2]) = Range<u32> {
        from_live: |range| [range.start, range.end],
        into_live: |ends, lengths| checked_range(ends, lengths.crossings),
    }

    NodeSpan([u32; 2]) = Range<u32> {
        from_live: |range| [range.start, range.end],
        into_live: |ends, lengths| checked_range(ends, lengths.nodes),
    }

    WalkSpan([u32; 2]) = Range<u32> {
        from_live: |range| [range.start, range.end],
        into_live: |ends, lengths| checked_range(ends, lengths.walks),
    }

    PropSpan([u32; 2]) = Range<u32> {
        from_live: |range| [range.start, range.end],
        into_live: |ends, lengths| checked_range(ends, lengths.props),
    }

    PropRef(u32) = usize {
        from_live: |index| *index as u32,
        into_live: |index, lengths| Ok(checked_index(index, lengths.props)? as usize),
    }

    PlaceRef(u32) = usize {
        from_live: |index| *index as u32,
        into_live: |index, lengths| Ok(checked_index(index, lengths.places)? as usize),
    }
}

// Numbers that point into none of the city's lists.
wrappers! {
    /// Money, or another amount that may be below 0. Sums of many stay far from overflowing.
    Amount(i64) = i64 {
        from_live: |amount| *amount,
        into_live: |amount, _| {
            require(amount.unsigned_abs() < 1 << 48, "an amount is out of all range")?;
            Ok(amount)
        },
    }

    /// A `usize`, stored in 32 bits.
    Count(u32) = usize {
        from_live: |count| *count as u32,
        into_live: |count, _| Ok(count as usize),
    }
    /// A range within some other list, which is checked once that list has been read.
    Stretch([u32; 2]) = Range<usize> {
        from_live: |range| [range.start as u32, range.end as u32],
        into_live: |[start, end], _| Ok(start as usize..end as usize),
    }
    Id(u32) = ThingId {
        from_live: |id| id.0,
        into_live: |id, _| Ok(ThingId(id)),
    }
    /// A number that may be infinite, unlike a plain `f32`.
    Bound(f32) = f32 {
        from_live: |value| *value,
        into_live: |value, _| {
            require(!value.is_nan(), "a bound is not a number")?;
            Ok(value)
        },
    }
}

// Geometry.
wrappers! {
    /// A cell of the street grid.
    Cell([i32; 2]) = IVec2 {
        from_live: |cell| cell.to_array(),
        into_live: |cell, _| Ok(cell.into()),
    }
    /// A point or a vector in two dimensions.
    Flat([f32; 2]) = Vec2 {
        from_live: |point| point.to_array(),
        into_live: |point, _| checked_position(point).map(Vec2::from),
    }
    /// A point or a vector in three dimensions.
    Point([f32; 3]) = Vec3 {
        from_live: |point| point.to_array(),
        into_live: |point, _| checked_position(point).map(Vec3::from),
    }
    Rotation([f32; 4]) = Quat {
        from_live: |rotation| rotation.to_array(),
        into_live: |components, _| {
            let rotation = Quat::from_array(components);
            let is_unit = (rotation.length() - 1.0).abs() < UNIT_LENGTH_TOLERANCE;
            require(is_unit, "a rotation is not one")?;
            Ok(rotation)
        },
    }
    Polygon(Vec<Flat>) = polygon::Polygon {
        from_live: |outline| Record::from_live(&outline.vertices),
        into_live: |vertices, lengths| {
            Ok(polygon::Polygon { vertices: vertices.into_live(lengths)? })
        },
    }
    /// The points of a path, each with its distance from the start.
    Path(Vec<(Point, f32)>) = polyline::Polyline {
        from_live: |path| Record::from_live(&path.points().zip(path.distances_m()).collect()),
        into_live: |points, lengths| {
            let points = points.into_live(lengths)?;
            require(points.len() > 1, "a path has no length")?;
            Ok(polyline::Polyline::with_distances(points))
        },
    }

    Line(Vec<Flat>) = city::CentreLine {
        from_live: |line| Record::from_live(&line.points().collect()),
        into_live: |points, lengths| {
            let points = points.into_live(lengths)?;
            let has_length = points.len() > 1 && points.windows(2).all(|pair| pair[0] != pair[1]);
            require(has_length, "a line has no length")?;
            Ok(city::CentreLine::new(&points))
        },
    }
    /// A field of noise, as its seed, its wavelength and its number of octaves.
    Noise((u32, f32, u32)) = FractalNoise {
        from_live: |field| (field.seed(), field.wavelength_m(), field.octaves()),
        into_live: |(seed, wavelength_m, octaves), _| {
            let is_coarse_enough =
                wavelength_m >= MIN_NOISE_WAVELENGTH_M && octaves <= MAX_NOISE_OCTAVES;
            require(is_coarse_enough, "a field of noise is too fine")?;
            Ok(FractalNoise::from_seed(seed, wavelength_m, octaves))
        },
    }
}
