//! The shapes of car bodies, as tables of cross-sections.

use crate::city::VehicleKind;
use BodySegment::{Lights, Panel, Pillar, SideWindow, Windscreen};

/// What a car's body is between one cross-section and the next one forwards.
#[derive(Clone, Copy, PartialEq)]
pub enum BodySegment {
    Panel,
    /// The windscreen, or the rear window.
    Windscreen,
    SideWindow,
    /// The dark post between two side windows.
    Pillar,
    /// The lights wrap round the corner here.
    Lights,
}

/// A cross-section of a car's body. Each number is a share of the car's length, height or width.
#[derive(Clone, Copy)]
pub struct BodySection {
    /// From 0 at the tail to 1 at the nose.
    pub along: f32,
    /// The height of the belt line, which is the windows' lower edge.
    pub belt: f32,
    /// The height of the roof, the bonnet or the boot.
    pub top: f32,
    pub width: f32,
    pub ahead: BodySegment,
}

/// Returns the cross-sections of a kind of car, from its tail to its nose.
pub fn body_sections(kind: VehicleKind) -> &'static [BodySection] {
    match kind {
        VehicleKind::Saloon | VehicleKind::Taxi => SALOON,
        VehicleKind::Hatchback | VehicleKind::Estate => HATCHBACK,
        VehicleKind::Van | VehicleKind::Lorry | VehicleKind::Bus | VehicleKind::Cyclist => VAN,
    }
}

#[rustfmt::skip]
const SALOON: &[BodySection] = &[
    BodySection { along: 0.0,   belt: 0.62,  top: 0.645, width: 0.8,  ahead: Lights },
    BodySection { along: 0.012, belt: 0.655, top: 0.69,  width: 0.91, ahead: Lights },
    BodySection { along: 0.045, belt: 0.67,  top: 0.71,  width: 0.97, ahead: Panel },
    BodySection { along: 0.14,  belt: 0.67,  top: 0.72,  width: 1.0,  ahead: Windscreen },
    BodySection { along: 0.285, belt: 0.66,  top: 0.965, width: 1.0,  ahead: Panel },
    BodySection { along: 0.3,   belt: 0.66,  top: 0.98,  width: 1.0,  ahead: SideWindow },
    BodySection { along: 0.44,  belt: 0.645, top: 1.0,   width: 1.0,  ahead: Pillar },
    BodySection { along: 0.465, belt: 0.645, top: 1.0,   width: 1.0,  ahead: SideWindow },
    BodySection { along: 0.565, belt: 0.635, top: 0.985, width: 1.0,  ahead: SideWindow },
    BodySection { along: 0.585, belt: 0.635, top: 0.965, width: 1.0,  ahead: Windscreen },
    BodySection { along: 0.73,  belt: 0.625, top: 0.685, width: 1.0,  ahead: Panel },
    BodySection { along: 0.88,  belt: 0.585, top: 0.625, width: 0.99, ahead: Panel },
    BodySection { along: 0.955, belt: 0.54,  top: 0.575, width: 0.94, ahead: Lights },
    BodySection { along: 0.988, belt: 0.5,   top: 0.53,  width: 0.84, ahead: Lights },
    BodySection { along: 1.0,   belt: 0.47,  top: 0.49,  width: 0.68, ahead: Panel },
];

#[rustfmt::skip]
const HATCHBACK: &[BodySection] = &[
    BodySection { along: 0.0,   belt: 0.59,  top: 0.61,  width: 0.83, ahead: Lights },
    BodySection { along: 0.012, belt: 0.63,  top: 0.655, width: 0.93, ahead: Lights },
    BodySection { along: 0.03,  belt: 0.645, top: 0.68,  width: 0.97, ahead: Windscreen },
    BodySection { along: 0.11,  belt: 0.65,  top: 0.955, width: 0.99, ahead: Panel },
    BodySection { along: 0.145, belt: 0.65,  top: 0.985, width: 1.0,  ahead: SideWindow },
    BodySection { along: 0.255, belt: 0.64,  top: 0.995, width: 1.0,  ahead: Pillar },
    BodySection { along: 0.275, belt: 0.64,  top: 0.995, width: 1.0,  ahead: SideWindow },
    BodySection { along: 0.44,  belt: 0.63,  top: 1.0,   width: 1.0,  ahead: Pillar },
    BodySection { along: 0.465, belt: 0.63,  top: 1.0,   width: 1.0,  ahead: SideWindow },
    BodySection { along: 0.575, belt: 0.62,  top: 0.985, width: 1.0,  ahead: SideWindow },
    BodySection { along: 0.595, belt: 0.62,  top: 0.965, width: 1.0,  ahead: Windscreen },
    BodySection { along: 0.745, belt: 0.61,  top: 0.665, width: 1.0,  ahead: Panel },
    BodySection { along: 0.88,  belt: 0.58,  top: 0.62,  width: 0.99, ahead: Panel },
    BodySection { along: 0.955, belt: 0.54,  top: 0.575, width: 0.94, ahead: Lights },
    BodySection { along: 0.988, belt: 0.5,   top: 0.53,  width: 0.85, ahead: Lights },
    BodySection { along: 1.0,   belt: 0.47,  top: 0.49,  width: 0.7,  ahead: Panel },
];

#[rustfmt::skip]
const VAN: &[BodySection] = &[
    BodySection { along: 0.0,   belt: 0.52,  top: 0.97,  width: 0.96, ahead: Lights },
    BodySection { along: 0.012, belt: 0.53,  top: 0.995, width: 1.0,  ahead: Panel },
    BodySection { along: 0.04,  belt: 0.53,  top: 1.0,   width: 1.0,  ahead: Panel },
    BodySection { along: 0.58,  belt: 0.53,  top: 1.0,   width: 1.0,  ahead: Panel },
    BodySection { along: 0.6,   belt: 0.53,  top: 1.0,   width: 1.0,  ahead: SideWindow },
    BodySection { along: 0.715, belt: 0.53,  top: 0.975, width: 1.0,  ahead: SideWindow },
    BodySection { along: 0.735, belt: 0.53,  top: 0.94,  width: 1.0,  ahead: Windscreen },
    BodySection { along: 0.855, belt: 0.52,  top: 0.57,  width: 1.0,  ahead: Panel },
    BodySection { along: 0.955, belt: 0.46,  top: 0.495, width: 0.96, ahead: Lights },
    BodySection { along: 0.99,  belt: 0.42,  top: 0.44,  width: 0.88, ahead: Lights },
    BodySection { along: 1.0,   belt: 0.39,  top: 0.405, width: 0.74, ahead: Panel },
];
