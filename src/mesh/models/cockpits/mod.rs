//! What the player sees from the driver's and the pilot's seat. The bodies around them face
//! outwards, and so are not seen from within.

mod cabin;
mod dashboard;
mod dials;
mod helicopter;
mod steering_wheel;

pub use cabin::{REAR_VIEW_ASPECT, add_car_cockpit};
pub use dashboard::car_dial_centres;
pub use dials::{add_needle, needle_rotation};
pub use helicopter::{add_helicopter_cockpit, helicopter_dial_centres};
pub use steering_wheel::{STEERING_HUB, STEERING_RAKE_RAD, add_drivers_hands, add_steering_wheel};

use crate::mesh::{Finish, Paint};

/// Soft dark plastic, with a dull sheen.
const TRIM: Paint = Finish::Leather.colored([56, 54, 54]);
const LEATHER: Paint = Finish::Leather.colored([128, 88, 58]);
const GLOSS_BLACK: Paint = Finish::Glass.colored([16, 16, 18]);
