//! The proportions of each car and van, and the curves that follow from them.
//!
//! A place *along* a car is a share of its length, from 0 at the tail to 1 at the nose.

use crate::base::math::{lerp, smoothstep, square};
use crate::mesh::models::BodyStyle;
use glam::Vec3;

/// The bonnet and the boot stand this far above the belt line.
const CROWN_M: f32 = 0.06;

#[derive(Clone, Copy)]
pub struct CarShape {
    pub style: BodyStyle,
    pub roof_m: f32,
    /// The height of the windows' lower edge, at the windscreen.
    pub belt_m: f32,
    /// The height of the bonnet's front edge.
    pub nose_m: f32,
    pub ground_clearance_m: f32,
    /// How far the sides lean in, from the belt line to the roof.
    pub tumblehome_m: f32,
    /// Where the rear window has its foot and its top. Both are 0 on a van, whose back is upright.
    pub rear_window: [f32; 2],
    /// Where the windscreen has its top and its foot.
    pub windscreen: [f32; 2],
    /// Where the side windows begin, and the pillars between them.
    pub side_glass_from: f32,
    pub pillars: &'static [f32],
    /// From 0 for a box to 1 for a pebble.
    pub roundness: f32,
    pub has_round_lamps: bool,
    /// Whether its sills, arches and bumpers are of black plastic.
    pub has_cladding: bool,
    pub has_roof_rails: bool,
}

const SALOON: CarShape = CarShape {
    style: BodyStyle::Saloon,
    roof_m: 1.44,
    belt_m: 0.92,
    nose_m: 0.72,
    ground_clearance_m: 0.19,
    tumblehome_m: 0.2,
    rear_window: [0.14, 0.29],
    windscreen: [0.575, 0.73],
    side_glass_from: 0.235,
    pillars: &[0.29, 0.452],
    roundness: 0.7,
    has_round_lamps: false,
    has_cladding: false,
    has_roof_rails: false,
};
const VAN: CarShape = CarShape {
    roof_m: 2.02,
    belt_m: 1.16,
    nose_m: 0.86,
    ground_clearance_m: 0.24,
    tumblehome_m: 0.03,
    rear_window: [0.0, 0.0],
    windscreen: [0.66, 0.82],
    side_glass_from: 0.56,
    pillars: &[],
    roundness: 0.8,
    has_cladding: true,
    ..SALOON
};

impl CarShape {
    #[rustfmt::skip]
    pub fn of(style: BodyStyle) -> Self {
        use BodyStyle::*;
        let shape = match style {
            Fastback => Self {
                roof_m: 1.41, nose_m: 0.68, rear_window: [0.06, 0.33], windscreen: [0.57, 0.75],
                side_glass_from: 0.2, roundness: 1.0, ..SALOON
            },
            Coupe => Self {
                roof_m: 1.29, belt_m: 0.86, nose_m: 0.66, ground_clearance_m: 0.15,
                rear_window: [0.1, 0.33], windscreen: [0.5, 0.66], side_glass_from: 0.25,
                pillars: &[0.35], roundness: 0.9, ..SALOON
            },
            Hatchback => Self {
                roof_m: 1.47, nose_m: 0.74, rear_window: [0.025, 0.13], windscreen: [0.58, 0.76],
                side_glass_from: 0.2, pillars: &[0.44], ..SALOON
            },
            CityCar => Self {
                roof_m: 1.48, belt_m: 0.95, nose_m: 0.76, tumblehome_m: 0.22,
                rear_window: [0.04, 0.25], windscreen: [0.56, 0.72], side_glass_from: 0.19,
                pillars: &[0.38], roundness: 1.0, has_round_lamps: true, ..SALOON
            },
            Estate => Self {
                roof_m: 1.48, rear_window: [0.02, 0.09], side_glass_from: 0.1,
                pillars: &[0.27, 0.452], roundness: 0.55, has_roof_rails: true, ..SALOON
            },
            OffRoader => Self {
                roof_m: 1.68, belt_m: 1.08, nose_m: 1.0, ground_clearance_m: 0.28,
                tumblehome_m: 0.13, rear_window: [0.015, 0.06], windscreen: [0.62, 0.72],
                side_glass_from: 0.09, pillars: &[0.27, 0.452], roundness: 0.3, has_cladding: true,
                has_roof_rails: true, ..SALOON
            },
            PeopleCarrier => Self {
                roof_m: 1.7, belt_m: 1.0, nose_m: 0.8, tumblehome_m: 0.15,
                rear_window: [0.015, 0.07], windscreen: [0.63, 0.83], side_glass_from: 0.09,
                pillars: &[0.27, 0.49, 0.72], ..SALOON
            },
            Pickup => Self {
                roof_m: 1.69, belt_m: 1.1, nose_m: 1.04, ground_clearance_m: 0.3,
                tumblehome_m: 0.13, rear_window: [0.36, 0.385], windscreen: [0.63, 0.73],
                side_glass_from: 0.41, pillars: &[0.49], roundness: 0.2, has_cladding: true,
                ..SALOON
            },
            Taxi => Self { roundness: 0.4, nose_m: 0.78, ..SALOON },
            Van | Ambulance => VAN,
            ParcelVan => Self {
                roof_m: 2.2, belt_m: 1.22, nose_m: 1.08, windscreen: [0.8, 0.86],
                side_glass_from: 0.66, roundness: 0.1, has_round_lamps: true, ..VAN
            },
            Minibus => Self {
                roof_m: 1.92, tumblehome_m: 0.15, side_glass_from: 0.05,
                pillars: &[0.22, 0.4, 0.56], ..VAN
            },
            _ => SALOON,
        };
        Self { style, ..shape }
    }

    /// The length and the width of its kind, and its own height.
    pub fn size(&self) -> Vec3 {
        self.style.kind().size().with_z(self.roof_m)
    }

    pub fn x_at(&self, along: f32) -> f32 {
        (along - 0.5) * self.size().x
    }

    pub fn has_upright_back(&self) -> bool {
        self.rear_window[1] == 0.0
    }

    /// How far an end has curled in here: from 0 at `reach_m` from the nearer end, to 1 at it.
    fn curl_at(&self, along: f32, reach_m: f32) -> f32 {
        let from_end_m = along.min(1.0 - along) * self.size().x;
        let share = (1.0 - from_end_m / reach_m).max(0.0);
        1.0 - (1.0 - 0.96 * square(share)).sqrt()
    }

    /// Half its width. The nose is rounder than the tail.
    pub fn half_width_at(&self, along: f32) -> f32 {
        let narrowing = match along {
            0.5.. => lerp(0.1, 0.36, self.roundness),
            _ if self.has_upright_back() => 0.04,
            _ => lerp(0.06, 0.24, self.roundness),
        };
        self.size().y / 2.0 * (1.0 - narrowing * self.curl_at(along, 0.6))
    }

    /// Bends a point of the body, so that the flat nose and tail bow out in the middle and lean
    /// back above and below the bumper.
    pub fn with_rounded_ends(&self, point: Vec3) -> Vec3 {
        const REACH_M: f32 = 0.48;
        let half_size = self.size() / 2.0;
        let is_nose = point.x > 0.0;
        let roundness = match (is_nose, self.has_upright_back()) {
            (true, _) => 0.35 + 0.65 * self.roundness,
            (false, false) => 0.2 + 0.5 * self.roundness,
            (false, true) => 0.0,
        };
        let nearness = square((1.0 - (half_size.x - point.x.abs()) / REACH_M).max(0.0));
        let from_bumper_m = (point.z - self.ground_clearance_m - 0.26).min(0.35);
        let drawn_in_m = 0.13 * square(point.y / half_size.y) + 0.6 * square(from_bumper_m);
        point - Vec3::X * point.x.signum() * drawn_in_m * roundness * nearness
    }

    /// The belt line rises gently to the tail, and runs on as the edge of the bonnet.
    pub fn belt_at(&self, along: f32) -> f32 {
        const WEDGE_M: f32 = 0.09;
        let [_, foot] = self.windscreen;
        let over_bonnet = ((along - foot) / (1.0 - foot)).max(0.0);
        let rise_m = WEDGE_M * self.roundness * (foot - along).max(0.0);
        let fall_m = (self.belt_m - self.nose_m) * over_bonnet * (0.3 + 0.7 * over_bonnet);
        self.belt_m + rise_m - fall_m - 0.07 * self.roundness * self.curl_at(along, 0.25)
    }

    /// The height of the roof, the bonnet or the boot, down the middle.
    pub fn top_at(&self, along: f32) -> f32 {
        let [rear_foot, rear_top] = self.rear_window;
        let [front_top, front_foot] = self.windscreen;
        // Glass bulges, so it meets the roof at a gentler angle than the deck.
        let climbed = |share: f32| share * (1.0 + 0.35 * self.roundness * (1.0 - share));
        let cabin_share = if along > front_top {
            climbed(((front_foot - along) / (front_foot - front_top)).max(0.0))
        } else if along < rear_top {
            climbed(((along - rear_foot) / (rear_top - rear_foot)).max(0.0))
        } else {
            1.0
        };
        let from_middle = (2.0 * along - rear_top - front_top).abs() / (front_top - rear_top);
        let arch_m = 0.06 * self.roundness * square(from_middle.min(1.0));
        let deck_m = self.belt_at(along) + CROWN_M * (1.0 - 0.7 * self.curl_at(along, 0.2));
        lerp(deck_m, self.roof_m - arch_m, cabin_share)
    }

    /// The height of the body's lower edge, but for the wheel arches. It sweeps up under the tail.
    pub fn sill_at(&self, along: f32) -> f32 {
        self.ground_clearance_m
            + 0.11 * smoothstep(0.13, 0.0, along)
            + 0.03 * smoothstep(0.9, 1.0, along)
    }

    /// The middle of the driver's head, but on the car's centre line.
    pub fn head_position(&self) -> Vec3 {
        const BEHIND_WINDSCREEN_M: f32 = 0.42;
        let height_m = (self.belt_m + 0.36).min(self.roof_m - 0.22);
        Vec3::new(
            self.x_at(self.windscreen[0]) - BEHIND_WINDSCREEN_M,
            0.0,
            height_m,
        )
    }
}
