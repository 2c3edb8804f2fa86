//! Lists, options, arrays, pairs and maps of records, which are converted item by item.

use super::{Damage, ListLengths, Record};
use crate::base::slots::Slots;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

impl<R: Record> Record for Vec<R> {
    type Live = Vec<R::Live>;

    fn from_live(live: &Self::Live) -> Self {
        live.iter().map(R::from_live).collect()
    }

    fn into_live(self, lengths: &ListLengths) -> Result<Self::Live, Damage> {
        self.into_iter()
            .map(|record| record.into_live(lengths))
            .collect()
    }
}

impl<R: Record> Record for Option<R> {
    type Live = Option<R::Live>;

    fn from_live(live: &Self::Live) -> Self {
        live.as_ref().map(R::from_live)
    }

    fn into_live(self, lengths: &ListLengths) -> Result<Self::Live, Damage> {
        self.map(|record| record.into_live(lengths)).transpose()
    }
}

impl<R: Record, const N: usize> Record for [R; N]
where
    Self: Serialize + DeserializeOwned,
{
    type Live = [R::Live; N];

    fn from_live(live: &Self::Live) -> Self {
        live.each_ref().map(R::from_live)
    }

    fn into_live(self, lengths: &ListLengths) -> Result<Self::Live, Damage> {
        // An array cannot be collected into a `Result`, so the first error is looked for first.
        let results = self.map(|record| record.into_live(lengths));
        for result in &results {
            if let Err(Damage(fault)) = result {
                return Err(Damage(fault));
            }
        }
        Ok(results.map(|result| result.expect("none of them has failed")))
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    type Live = (A::Live, B::Live);

    fn from_live(live: &Self::Live) -> Self {
        (A::from_live(&live.0), B::from_live(&live.1))
    }

    fn into_live(self, lengths: &ListLengths) -> Result<Self::Live, Damage> {
        Ok((self.0.into_live(lengths)?, self.1.into_live(lengths)?))
    }
}

/// A map, stored as its keys with their values, in order.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pairs<K, V>(Vec<(K, V)>);

impl<K: Record<Live: Ord>, V: Record> Record for Pairs<K, V> {
    type Live = BTreeMap<K::Live, V::Live>;

    fn from_live(live: &Self::Live) -> Self {
        let pairs = live
            .iter()
            .map(|(key, value)| (K::from_live(key), V::from_live(value)));
        Self(pairs.collect())
    }

    fn into_live(self, lengths: &ListLengths) -> Result<Self::Live, Damage> {
        self.0
            .into_iter()
            .map(|pair| pair.into_live(lengths))
            .collect()
    }
}

/// A list whose items keep their indices, each stored with whether it is live.
#[derive(Clone, Serialize, Deserialize)]
pub struct Kept<R>(Vec<(R, bool)>);

impl<R> Kept<R> {
    pub fn slot_count(&self) -> usize {
        self.0.len()
    }
}

impl<R: Record<Live: Clone>> Record for Kept<R> {
    type Live = Slots<R::Live>;

    fn from_live(live: &Self::Live) -> Self {
        let slots = live.slots().enumerate();
        Self(
            slots
                .map(|(index, item)| (R::from_live(item), live.is_live(index)))
                .collect(),
        )
    }

    fn into_live(self, lengths: &ListLengths) -> Result<Self::Live, Damage> {
        let mut slots = Slots::default();
        for (record, is_live) in self.0 {
            let index = slots.push(record.into_live(lengths)?);
            if !is_live {
                slots.remove(index);
            }
        }
        Ok(slots)
    }
}
