//! The reference that local derivation is tested against.

use super::{derive_city, shape_streets};
use crate::base::job::Job;
use crate::city::{City, Foundation, PropFooting, Road};

/// Forgets all that is derived from a city's plan, and derives it from nothing.
pub fn from_nothing(edited: &City) -> City {
    let mut city = City {
        network: Default::default(),
        walks: Default::default(),
        ownership: Default::default(),
        index: Default::default(),
        ..edited.clone()
    };
    for (index, prop) in edited.props.indexed() {
        match prop.footing {
            PropFooting::Derived => city.props.remove(index),
            PropFooting::Ground => city.props[index].position.z = f32::NAN,
            PropFooting::Fixed => {}
        }
    }
    for building in city.buildings.iter_mut() {
        building.foundation = Foundation::FLAT;
    }
    for (id, road) in edited.streets.roads.entries().rev() {
        let bare = Road {
            line: road.course.clone(),
            mouths_m: [0.0; 2],
            reaches_m: [0.0; 2],
            profile: Vec::new(),
            ..road.clone()
        };
        city.streets.set_road(id, Some(bare));
    }
    shape_streets(&mut city.streets);
    city.index_streets();
    city.index_others();
    city.index_lots();
    for lot in city.lots.iter_mut() {
        lot.road = None;
    }
    Job::new(|progress| derive_city(&mut city, progress)).run_to_end();
    city
}
