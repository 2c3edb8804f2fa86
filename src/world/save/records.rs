//! What the file's types are made of, and the macros that declare them.

use crate::base::id::ThingId;
use crate::base::noise::Field;
use crate::base::{path, polygon};
use crate::city;
use crate::recipe::InputError;
use glam::{IVec2, Quat, Vec2, Vec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// No place is further from the origin, and no other finite number is larger.
const FURTHEST_M: f32 = 2e5;
const LARGEST: f32 = 1e9;

/// What is wrong with a file whose checksum was right.
#[derive(Debug)]
pub struct Damage(pub &'static str);

impl From<Damage> for InputError {
    fn from(Damage(what): Damage) -> Self {
        Self(format!("the save is damaged: {what}"))
    }
}

pub fn require(is_sound: bool, what: &'static str) -> Result<(), Damage> {
    if is_sound { Ok(()) } else { Err(Damage(what)) }
}

/// A type of the file, which stands for one of the program.
pub trait Record: Serialize + DeserializeOwned {
    type Live;

    fn of(live: &Self::Live) -> Self;

    fn open(self, counts: &Counts) -> Result<Self::Live, Damage>;
}

/// The lengths of the lists that indices point into.
pub struct Counts {
    pub junctions: usize,
    pub roads: usize,
    pub names: usize,
    pub lanes: usize,
    pub turns: usize,
    pub crossings: usize,
    pub strips: usize,
    pub berths: usize,
    pub nodes: usize,
    pub walks: usize,
    pub doors: usize,
    pub districts: usize,
    pub buildings: usize,
}

/// Declares types of the file with the same fields or variants as the program's, in the order in which they are stored.
macro_rules! records {
    ($($kind:tt $name:ident = $live:ty { $($body:tt)* })*) => { $(records!(@$kind $name, $live, $($body)*);)* };
    (@struct $name:ident, $live:ty, $($field:ident: $record:ty),* $(,)?) => {
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub struct $name { $(pub $field: $record,)* }

        impl Record for $name {
            type Live = $live;

            fn of(live: &$live) -> Self {
                Self { $($field: Record::of(&live.$field),)* }
            }

            fn open(self, counts: &Counts) -> Result<$live, Damage> {
                type Live = $live;
                Ok(Live { $($field: self.$field.open(counts)?,)* })
            }
        }
    };
    (@enum $name:ident, $live:ty, $($variant:ident $(($($item:ident: $tuple:ty),*))? $({$($field:ident: $record:ty),*})?),* $(,)?) => {
        #[derive(Clone, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($variant $(($($tuple),*))? $({$($field: $record),*})?,)* }

        impl Record for $name {
            type Live = $live;

            fn of(live: &$live) -> Self {
                type Live = $live;
                match live {
                    $(Live::$variant $(($($item),*))? $({$($field),*})? => {
                        Self::$variant $(($(Record::of($item)),*))? $({$($field: Record::of($field)),*})?
                    })*
                }
            }

            fn open(self, _counts: &Counts) -> Result<$live, Damage> {
                type Live = $live;
                Ok(match self {
                    $(Self::$variant $(($($item),*))? $({$($field),*})? => {
                        Live::$variant $(($($item.open(_counts)?),*))? $({$($field: $field.open(_counts)?),*})?
                    })*
                })
            }
        }
    };
}
pub(super) use records;

/// Declares types of the file that hold one value, with how it is taken and how it is given back.
macro_rules! wrappers {
    ($($(#[$doc:meta])* $name:ident($held:ty) = $live:ty: |$own:ident| $take:expr, |$value:pat_param, $counts:pat_param| $give:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Serialize, Deserialize)]
        pub struct $name($held);

        impl Record for $name {
            type Live = $live;

            fn of($own: &$live) -> Self {
                Self($take)
            }

            fn open(self, $counts: &Counts) -> Result<$live, Damage> {
                let Self($value) = self;
                $give
            }
        }
    )*};
}
pub(super) use wrappers;

macro_rules! indices {
    ($($name:ident = $live:ident in $list:ident;)*) => {
        wrappers! { $($name(u32) = city::$live: |id| id.0, |index, counts| within(index, counts.$list).map(city::$live);)* }
    };
}

macro_rules! as_they_are {
    ($($plain:ty),*) => {$(
        impl Record for $plain {
            type Live = Self;

            fn of(live: &Self) -> Self {
                live.to_owned()
            }

            fn open(self, _: &Counts) -> Result<Self, Damage> {
                Ok(self)
            }
        }
    )*};
}

as_they_are!(bool, u8, u16, u32, u64, i8, i16, i32, String);

fn within(index: u32, count: usize) -> Result<u32, Damage> {
    require((index as usize) < count, "an index points past its list").map(|()| index)
}

fn span([start, end]: [u32; 2], count: usize) -> Result<Range<u32>, Damage> {
    require(
        start <= end && end as usize <= count,
        "a range reaches past its list",
    )
    .map(|()| start..end)
}

fn place<const N: usize>(numbers: [f32; N]) -> Result<[f32; N], Damage> {
    require(
        numbers.iter().all(|number| number.abs() <= FURTHEST_M),
        "a position is off the map",
    )
    .map(|()| numbers)
}

indices! {
    JunctionRef = JunctionId in junctions;
    RoadRef = RoadId in roads;
    LaneRef = LaneId in lanes;
    TurnRef = TurnId in turns;
    CrossingRef = CrossingId in crossings;
    StripRef = StripId in strips;
    BerthRef = BerthId in berths;
    NodeRef = WalkNodeId in nodes;
    WalkRef = WalkId in walks;
}

wrappers! {
    NameRef(u32) = u32: |index| *index, |index, counts| within(index, counts.names);
    DoorRef(u32) = u32: |index| *index, |index, counts| within(index, counts.doors);
    RankRef(u32) = u32: |index| *index, |index, counts| within(index, counts.buildings);
    BuildingRef(u32) = usize: |index| *index as u32, |index, counts| within(index, counts.buildings).map(|index| index as usize);
    DistrictRef(u16) = u16: |index| *index, |index, counts| within(index.into(), counts.districts).map(|_| index);
    LaneSpan([u32; 2]) = Range<u32>: |range| [range.start, range.end], |ends, counts| span(ends, counts.lanes);
    TurnSpan([u32; 2]) = Range<u32>: |range| [range.start, range.end], |ends, counts| span(ends, counts.turns);
    DoorSpan([u32; 2]) = Range<u32>: |range| [range.start, range.end], |ends, counts| span(ends, counts.doors);
    Count(u32) = usize: |count| *count as u32, |count, _| Ok(count as usize);
    Stretch([u32; 2]) = Range<usize>: |range| [range.start as u32, range.end as u32], |[start, end], _| Ok(start as usize..end as usize);
    Id(u32) = ThingId: |id| id.0, |id, _| Ok(ThingId(id));
    /// It may be infinite.
    Bound(f32) = f32: |value| *value, |value, _| require(!value.is_nan(), "a bound is not a number").map(|()| value);
    Cell([i32; 2]) = IVec2: |cell| cell.to_array(), |cell, _| Ok(cell.into());
    Flat([f32; 2]) = Vec2: |point| point.to_array(), |point, _| place(point).map(Vec2::from);
    Point([f32; 3]) = Vec3: |point| point.to_array(), |point, _| place(point).map(Vec3::from);
    Rotation([f32; 4]) = Quat: |turn| turn.to_array(), |turn, _| {
        require((Quat::from_array(turn).length() - 1.0).abs() < 0.01, "a rotation is not one").map(|()| Quat::from_array(turn))
    };
    Polygon(Vec<Flat>) = polygon::Polygon: |outline| Record::of(&outline.0), |corners, counts| corners.open(counts).map(polygon::Polygon);
    Path(Vec<Point>) = path::Path: |path| Record::of(&path.points().collect()), |points, counts| {
        let points = points.open(counts)?;
        require(points.len() > 1, "a path has no length").map(|()| path::Path::new(points))
    };
    /// A seed, a wavelength and a number of octaves.
    Noise((u32, f32, u32)) = Field: |field| field.parts(), |(seed, wavelength_m, octaves), _| {
        require(wavelength_m >= 1.0 && octaves <= 12, "a field of noise is too fine").map(|()| Field::seeded(seed, wavelength_m, octaves))
    };
}

impl Record for f32 {
    type Live = Self;

    fn of(live: &Self) -> Self {
        *live
    }

    fn open(self, _: &Counts) -> Result<Self, Damage> {
        require(self.abs() <= LARGEST, "a number is out of all range").map(|()| self)
    }
}

impl<R: Record> Record for Vec<R> {
    type Live = Vec<R::Live>;

    fn of(live: &Self::Live) -> Self {
        live.iter().map(R::of).collect()
    }

    fn open(self, counts: &Counts) -> Result<Self::Live, Damage> {
        self.into_iter().map(|record| record.open(counts)).collect()
    }
}

impl<R: Record> Record for Option<R> {
    type Live = Option<R::Live>;

    fn of(live: &Self::Live) -> Self {
        live.as_ref().map(R::of)
    }

    fn open(self, counts: &Counts) -> Result<Self::Live, Damage> {
        self.map(|record| record.open(counts)).transpose()
    }
}

impl<R: Record, const N: usize> Record for [R; N]
where
    Self: Serialize + DeserializeOwned,
{
    type Live = [R::Live; N];

    fn of(live: &Self::Live) -> Self {
        live.each_ref().map(R::of)
    }

    fn open(self, counts: &Counts) -> Result<Self::Live, Damage> {
        let opened = self.map(|record| record.open(counts));
        if let Some(Err(Damage(what))) = opened.iter().find(|result| result.is_err()) {
            return Err(Damage(what));
        }
        Ok(opened.map(|result| result.expect("none of them has failed")))
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    type Live = (A::Live, B::Live);

    fn of(live: &Self::Live) -> Self {
        (A::of(&live.0), B::of(&live.1))
    }

    fn open(self, counts: &Counts) -> Result<Self::Live, Damage> {
        Ok((self.0.open(counts)?, self.1.open(counts)?))
    }
}

/// Keys with their values, in order.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pairs<K, V>(Vec<(K, V)>);

impl<K: Record<Live: Ord>, V: Record> Record for Pairs<K, V> {
    type Live = BTreeMap<K::Live, V::Live>;

    fn of(live: &Self::Live) -> Self {
        Self(
            live.iter()
                .map(|(key, value)| (K::of(key), V::of(value)))
                .collect(),
        )
    }

    fn open(self, counts: &Counts) -> Result<Self::Live, Damage> {
        self.0.into_iter().map(|pair| pair.open(counts)).collect()
    }
}
