//! Road vehicles and trains as a few plain blocks. A real body's curves would only blur at this size.
//!
//! Lengths are in metres, and mostly whole pixels: a quarter along the ground, and a fifth upwards.

use crate::base::polygon::{Polygon, Rect};
use crate::city::{CARRIAGE_DOORS_X, CARRIAGE_LENGTH_M};
use crate::mesh::models::BodyStyle;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};
use std::ops::Range;

const BODY: Paint = Paint::BODYWORK;
const WHITE: Paint = Finish::Matte.colored([240; 3]);
const STEEL: Paint = Finish::Matte.colored([160; 3]);
const RED: Paint = Finish::Matte.colored([200, 30, 30]);
const BLUE_LAMP: Paint = Finish::Neon.colored([40, 100, 220]);
const WINDSCREEN: Paint = Finish::Mirror.colored([0; 3]);
const SIDE_GLASS: Paint = Finish::Matte.colored([20, 30, 90]);
const SALOON_GLASS: Paint = Finish::BusGlass.colored([0; 3]);
const HEADLAMP: Paint = Finish::Headlight.colored([255; 3]);
const TAIL_LAMP: Paint = Finish::Taillight.colored([220, 20, 20]);
/// What is painted on a block stands this far out of it.
const PROUD_M: f32 = 0.06;
const SILL_M: f32 = 0.3;
const BONNET_M: f32 = 1.0;

/// Adds blocks that are centred on a vehicle's axis.
struct Coachwork<'a> {
    mesh: &'a mut Mesh,
    half_length_m: f32,
    half_width_m: f32,
}

fn plan(along_m: &Range<f32>, half_width_m: f32) -> Polygon {
    let corners = [(along_m.start, -half_width_m), (along_m.end, half_width_m)].map(Vec2::from);
    Rect::from_corners(corners[0], corners[1]).to_polygon()
}

impl Coachwork<'_> {
    /// Adds a block that is `outset_m` wider than the body on each side.
    fn block(&mut self, along_m: Range<f32>, outset_m: f32, heights_m: Range<f32>, paint: Paint) {
        let outline = plan(&along_m, self.half_width_m + outset_m);
        self.mesh.add_prism(&outline, heights_m, paint, paint);
    }

    /// Adds a panel on each side.
    fn sides(&mut self, along_m: Range<f32>, heights_m: Range<f32>, paint: Paint) {
        let outline = plan(&along_m, self.half_width_m + PROUD_M);
        self.mesh.add_band(&outline, &outline, heights_m, paint);
    }

    /// Adds a panel across the body at `along_m`, between two distances to the left of the axis.
    fn across(&mut self, along_m: f32, left_m: Range<f32>, heights_m: Range<f32>, paint: Paint) {
        self.mesh.add_box(
            [along_m - PROUD_M, left_m.start, heights_m.start],
            [along_m + PROUD_M, left_m.end, heights_m.end],
            paint,
        );
    }

    /// Adds the body up to the bonnet, with its wheels and its lamps.
    fn chassis(&mut self, wheel_m: f32) {
        let Self {
            half_length_m,
            half_width_m,
            ..
        } = *self;
        self.block(-half_length_m..half_length_m, 0.0, SILL_M..BONNET_M, BODY);
        let axle_m = 0.6 * half_length_m;
        for middle_m in [-axle_m, axle_m] {
            let tyre_m = middle_m - wheel_m / 2.0..middle_m + wheel_m / 2.0;
            self.sides(tyre_m, -0.1..0.7 * wheel_m, Paint::IRON);
            self.block(
                middle_m - 0.2..middle_m + 0.2,
                2.0 * PROUD_M,
                0.2..0.4,
                STEEL,
            );
        }
        for (end_m, paint) in [(half_length_m, HEADLAMP), (-half_length_m, TAIL_LAMP)] {
            for left_m in [-half_width_m, half_width_m - 0.5] {
                self.across(end_m, left_m..left_m + 0.5, 0.55..0.9, paint);
            }
        }
    }

    /// Adds a car's glass and roof, over `foot_m` of its length at the bonnet and `roof_m` at the top.
    fn cabin(&mut self, foot_m: Range<f32>, roof_m: Range<f32>, top_m: f32) {
        let half_width_m = self.half_width_m - 0.125;
        let foot = plan(&foot_m, half_width_m);
        let roof = plan(&roof_m, half_width_m);
        for (lower, upper) in foot.edges().zip(roof.edges()) {
            let is_side = lower.0.y == lower.1.y;
            let corners = [
                lower.0.extend(BONNET_M),
                lower.1.extend(BONNET_M),
                upper.1.extend(top_m),
                upper.0.extend(top_m),
            ];
            self.mesh
                .add_face(&corners, if is_side { SIDE_GLASS } else { WINDSCREEN });
        }
        let pillar_m = (roof_m.start + roof_m.end) / 2.0;
        self.block(
            pillar_m - 0.125..pillar_m + 0.125,
            PROUD_M - 0.125,
            BONNET_M..top_m,
            BODY,
        );
        self.block(roof_m, -0.125, top_m..top_m + 0.05, BODY);
    }

    /// Adds the cab of a van or a lorry, from `back_m` to the front.
    fn cab(&mut self, back_m: f32, front_m: f32, top_m: f32) {
        let glass_m = top_m - 1.0..top_m - 0.3;
        let half_glass_m = self.half_width_m - 0.25;
        self.block(back_m..front_m, 0.0, BONNET_M..top_m, BODY);
        self.sides(front_m - 1.25..front_m - 0.25, glass_m.clone(), SIDE_GLASS);
        self.across(front_m, -half_glass_m..half_glass_m, glass_m, WINDSCREEN);
    }

    /// Adds a row of windows of a metre each.
    fn windows(&mut self, along_m: Range<f32>, heights_m: Range<f32>) {
        for window in 0..((along_m.end - along_m.start) / 1.5) as u8 {
            let start_m = along_m.start + 1.5 * f32::from(window);
            self.sides(start_m..start_m + 1.0, heights_m.clone(), SALOON_GLASS);
        }
    }

    fn car(&mut self, style: BodyStyle) {
        use BodyStyle::*;
        const ROOF_M: f32 = 1.6;
        let tail_m = -self.half_length_m;
        self.chassis(1.0);
        match style {
            Hatchback | CityCar | Estate => self.cabin(tail_m..1.0, tail_m + 0.25..0.5, ROOF_M),
            OffRoader | PeopleCarrier => self.cabin(tail_m..1.25, tail_m..0.75, ROOF_M + 0.2),
            Pickup => {
                self.cabin(-0.5..1.25, -0.5..0.75, ROOF_M + 0.2);
                self.block(
                    tail_m + 0.25..-0.75,
                    -0.25,
                    BONNET_M..BONNET_M + 0.05,
                    Paint::IRON,
                );
            }
            Fastback | Coupe => self.cabin(-1.75..1.0, -1.0..0.5, ROOF_M),
            _ => self.cabin(-1.5..1.0, -1.25..0.5, ROOF_M),
        }
        match style {
            Taxi => self.block(-0.5..-0.25, -0.6, ROOF_M..ROOF_M + 0.4, HEADLAMP),
            PoliceCar => {
                self.block(-0.5..-0.25, -0.4, ROOF_M..ROOF_M + 0.4, BLUE_LAMP);
                self.sides(-0.75..0.75, SILL_M..0.9, SIDE_GLASS);
            }
            _ => {}
        }
    }

    fn van(&mut self, style: BodyStyle) {
        const ROOF_M: f32 = 2.2;
        let tail_m = -self.half_length_m;
        self.chassis(1.0);
        self.cab(tail_m, self.half_length_m - 0.75, ROOF_M);
        match style {
            BodyStyle::Minibus => self.windows(tail_m + 0.25..0.75, 1.2..1.9),
            BodyStyle::Ambulance => {
                self.sides(-1.5..-1.0, 0.9..2.0, RED);
                self.sides(-2.0..-0.5, 1.25..1.65, RED);
                self.block(1.0..1.25, -0.4, ROOF_M..ROOF_M + 0.4, BLUE_LAMP);
            }
            _ => self.sides(tail_m + 0.5..0.0, 1.4..1.8, STEEL),
        }
    }

    fn lorry(&mut self, style: BodyStyle) {
        const CAB_M: f32 = 2.6;
        let nose_m = self.half_length_m;
        let load_m = -nose_m..nose_m - 2.0;
        self.chassis(1.25);
        self.cab(nose_m - 1.75, nose_m, CAB_M);
        match style {
            BodyStyle::Tanker => {
                self.block(load_m.clone(), 0.0, 1.4..2.4, STEEL);
                self.block(load_m, -0.4, BONNET_M..2.8, WHITE);
            }
            BodyStyle::Tipper => {
                self.block(load_m.clone(), 0.0, BONNET_M..2.2, STEEL);
                self.block(
                    load_m.start + 0.5..load_m.end - 0.5,
                    -0.4,
                    2.2..2.5,
                    Paint::TIMBER,
                );
            }
            BodyStyle::FireEngine => {
                self.block(load_m.clone(), 0.0, BONNET_M..CAB_M, BODY);
                self.sides(load_m.start + 0.5..load_m.end - 0.5, 1.3..2.1, STEEL);
                self.block(
                    load_m.start..load_m.end + 1.0,
                    -0.8,
                    CAB_M + 0.2..CAB_M + 0.4,
                    WHITE,
                );
                self.block(
                    nose_m - 0.5..nose_m - 0.25,
                    -0.25,
                    CAB_M..CAB_M + 0.4,
                    BLUE_LAMP,
                );
            }
            BodyStyle::RefuseLorry => self.block(load_m, 0.0, BONNET_M..3.0, BODY),
            _ => {
                self.block(load_m.clone(), 0.0, BONNET_M..3.3, WHITE);
                self.sides(load_m.start + 0.75..load_m.end - 0.75, 1.8..2.4, BODY);
            }
        }
    }

    fn bus(&mut self) {
        const EAVES_M: f32 = 2.65;
        let nose_m = self.half_length_m;
        self.chassis(1.25);
        self.block(-nose_m..nose_m, 0.0, BONNET_M..EAVES_M, BODY);
        self.block(
            0.25 - nose_m..nose_m - 0.25,
            -0.25,
            EAVES_M..EAVES_M + 0.2,
            WHITE,
        );
        self.block(-3.0..-1.0, -0.6, EAVES_M..EAVES_M + 0.6, STEEL);
        self.windows(1.0 - nose_m..nose_m, 1.45..2.3);
        self.across(nose_m, -1.0..1.0, 1.2..2.3, WINDSCREEN);
        self.across(-nose_m, -0.75..0.75, 1.6..2.3, SALOON_GLASS);
    }
}

/// Adds any vehicle but a bicycle.
pub fn add_vehicle(mesh: &mut Mesh, style: BodyStyle) {
    use crate::city::VehicleKind::*;
    let half_size_m = (style.kind().size() * 2.0).round() / 4.0;
    let mut coachwork = Coachwork {
        mesh,
        half_length_m: half_size_m.x,
        half_width_m: half_size_m.y.max(1.0),
    };
    match style.kind() {
        Van => coachwork.van(style),
        Lorry => coachwork.lorry(style),
        Bus => coachwork.bus(),
        _ => coachwork.car(style),
    }
}

pub fn add_carriage(mesh: &mut Mesh) {
    const WAIST_M: f32 = 1.65;
    const EAVES_M: f32 = 3.05;
    let end_m = CARRIAGE_LENGTH_M / 2.0 - 0.25;
    let mut coachwork = Coachwork {
        mesh,
        half_length_m: end_m,
        half_width_m: 1.5,
    };
    coachwork.block(0.5 - end_m..end_m - 0.5, -0.25, 0.0..0.6, Paint::IRON);
    coachwork.block(-end_m..end_m, 0.0, 0.6..WAIST_M, RED);
    coachwork.block(-end_m..end_m, 0.0, WAIST_M..EAVES_M, WHITE);
    coachwork.block(
        0.25 - end_m..end_m - 0.25,
        -0.5,
        EAVES_M..EAVES_M + 0.4,
        STEEL,
    );
    coachwork.windows(0.25 - end_m..end_m + 0.5, 1.85..2.65);
    for door_m in CARRIAGE_DOORS_X {
        coachwork.sides(door_m - 0.5..door_m + 0.5, 0.6..WAIST_M, STEEL);
        coachwork.block(
            door_m - 0.5..door_m + 0.5,
            -1.0,
            EAVES_M..EAVES_M + 0.8,
            WHITE,
        );
    }
    for along_m in [-end_m, end_m] {
        coachwork.across(along_m, -1.0..1.0, 1.85..2.65, SALOON_GLASS);
        coachwork.across(along_m, -0.25..0.25, 1.0..1.4, HEADLAMP);
    }
}

/// Adds a mast that is a pixel thick, and the sails of a yacht that is under way.
pub fn add_rigging(mesh: &mut Mesh, is_under_way: bool) {
    const MAST_X: f32 = 1.0;
    const MASTHEAD: Vec3 = Vec3::new(MAST_X, 0.0, 10.0);
    mesh.add_box([MAST_X - 0.08, -0.08, 1.0], MASTHEAD + 0.08, WHITE);
    let mainsail = [MASTHEAD, MASTHEAD.with_z(2.6), Vec3::new(-3.0, 1.0, 2.6)];
    let jib = [MASTHEAD, Vec3::new(1.4, 0.8, 1.8), Vec3::new(4.4, 0.0, 1.5)];
    for (sail, paint) in [(mainsail, WHITE), (jib, RED)] {
        if is_under_way {
            mesh.add_face(&sail, paint);
            mesh.add_back_face(&sail, paint);
        }
    }
}
