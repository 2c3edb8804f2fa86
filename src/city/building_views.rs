//! Where to hover or stand to see a building.

use super::{Building, City, EYE_HEIGHT_M, Place, Pose};
use crate::base::polygon::Polygon;
use glam::{Vec2, Vec3};

/// The building that is to be seen, reduced to what places a camera.
struct BuildingFraming {
    /// Halfway up, over the middle of its lot.
    target: Vec3,
    /// The greater of its height and its lot's width.
    size_m: f32,
    /// The point that it is best seen from in front of: its prow if it has one, or else its door.
    front: Vec2,
    /// The unit vector out from that point.
    outward: Vec2,
    has_prow: bool,
}

impl BuildingFraming {
    fn new(building: &Building) -> Self {
        let centre = building.lot.centroid();
        let lot_width_m = building.lot.bounds().size().max_element();
        // A flatiron is known by its prow.
        let prow = find_prow(&building.lot);
        let (front, outward) = match prow {
            Some(tip) => (tip, (tip - centre).normalize()),
            None => {
                let door = building.door();
                (door.threshold, door.outward)
            }
        };
        Self {
            target: centre
                .extend(building.foundation.base_level_m + building.peak_height_m() * 0.5),
            size_m: building.peak_height_m().max(lot_width_m),
            front,
            outward,
            has_prow: prow.is_some(),
        }
    }

    /// The unit vector out from its front, turned anticlockwise by an angle.
    fn outward_turned(&self, turn_rad: f32) -> Vec2 {
        Vec2::from_angle(turn_rad).rotate(self.outward)
    }
}

impl City {
    /// An unnamed place for a building, with a view of it from the air and one from the street.
    pub(crate) fn place_for_building(&self, building: &Building) -> Place {
        let framing = BuildingFraming::new(building);
        let aerial_view = Pose::looking_at(self.aerial_eye(&framing), framing.target);
        let picture_width_m = 3.5 * framing.size_m + 60.0;
        let mut place = Place::from_the_air(
            framing.target.with_z(building.foundation.base_level_m),
            picture_width_m,
            aerial_view,
        );
        if let Some(street_view) = self.street_view(&framing) {
            place.view_from_ground = street_view;
        }
        place
    }

    /// Where to hover: straight before a prow, or else in the direction where least stands in the
    /// way, and on the side of the door for preference.
    fn aerial_eye(&self, framing: &BuildingFraming) -> Vec3 {
        const TURNS_RAD: [f32; 7] = [0.0, 0.5, -0.5, 1.2, -1.2, 2.2, -2.2];
        const WALL_CLEARANCE_M: f32 = 1.0;
        // Before a prow there is open road.
        if framing.has_prow {
            let head_on = framing.front + framing.outward * 1.1 * framing.size_m;
            let eye = head_on.extend(framing.target.z);
            if !self.is_inside_building(eye, WALL_CLEARANCE_M) {
                return eye;
            }
        }
        TURNS_RAD
            .into_iter()
            .map(|turn_rad| self.eye_over_roofs(framing, framing.outward_turned(turn_rad)))
            .min_by(|a, b| a.z.total_cmp(&b.z))
            .unwrap_or_default()
    }

    /// The lowest eye position in one direction from a building that sees its middle over the roofs
    /// between them.
    fn eye_over_roofs(&self, framing: &BuildingFraming, direction: Vec2) -> Vec3 {
        /// The sight line is checked at these shares of the way from the building to the eye.
        const CHECKED_SHARES: [f32; 4] = [0.45, 0.6, 0.8, 1.0];
        const SEARCH_RADIUS_M: f32 = 12.0;
        const ROOF_CLEARANCE_M: f32 = 6.0;

        let target = framing.target;
        let distance_m = 1.35 * framing.size_m + 15.0;
        let offset = direction * distance_m;
        // Even with nothing in the way, the eye looks down a little.
        let mut eye_level_m = target.z + 0.15 * framing.size_m;
        for share in CHECKED_SHARES {
            let roof_m = self.skyline_height_m(target.truncate() + offset * share, SEARCH_RADIUS_M);
            let needed_rise_m = (roof_m + ROOF_CLEARANCE_M - target.z) / share;
            eye_level_m = eye_level_m.max(target.z + needed_rise_m);
        }
        (target.truncate() + offset).extend(eye_level_m)
    }

    /// The view from a sidewalk or a square, from as far out from a building's front as a clear
    /// line of sight allows.
    fn street_view(&self, framing: &BuildingFraming) -> Option<Pose> {
        /// Someone on foot looks up no more steeply than this.
        const MAX_PITCH_RAD: f32 = 0.42;
        let distance_out_m = |eye: &Vec3| (eye.truncate() - framing.front).dot(framing.outward);
        let mut eyes = self.eyes_in_sight_of_front(framing);
        // The furthest come first, to the metre.
        eyes.sort_by_key(|eye| -distance_out_m(eye) as i32);
        let eye = eyes
            .into_iter()
            .find(|eye| self.is_public_pavement(eye.truncate()))?;
        let view = Pose::looking_at(eye, framing.target);
        Some(Pose {
            pitch: view.pitch.min(MAX_PITCH_RAD),
            ..view
        })
    }

    /// Positions at eye height on lines that fan out from a building's front. Each line ends at the
    /// first building that it meets, or at about the building's own size.
    fn eyes_in_sight_of_front(&self, framing: &BuildingFraming) -> Vec<Vec3> {
        const TURNS_RAD: [f32; 5] = [0.0, 0.45, -0.45, 0.8, -0.8];
        const STEP_M: f32 = 2.0;
        const FIRST_STEP: u32 = 2;
        const MIN_LINE_M: f32 = 30.0;
        const MAX_LINE_M: f32 = 70.0;
        const WALL_CLEARANCE_M: f32 = 1.2;

        let step_count = (framing.size_m.clamp(MIN_LINE_M, MAX_LINE_M) / STEP_M) as u32;
        let mut eyes = Vec::new();
        for turn_rad in TURNS_RAD {
            let direction = framing.outward_turned(turn_rad);
            for step in FIRST_STEP..step_count {
                let spot = framing.front + direction * STEP_M * step as f32;
                let eye = self.on_pavement(spot) + Vec3::Z * EYE_HEIGHT_M;
                if self.is_inside_building(eye, WALL_CLEARANCE_M) {
                    break;
                }
                eyes.push(eye);
            }
        }
        eyes
    }

    /// Whether the ground at a point is at sidewalk level, and on no building's lot.
    fn is_public_pavement(&self, point: Vec2) -> bool {
        const TOLERANCE_M: f32 = 0.1;
        let is_at_sidewalk_level =
            (self.ground_height_m(point) - self.pavement_level_m(point)).abs() < TOLERANCE_M;
        is_at_sidewalk_level && self.building_at(point).is_none()
    }
}

/// A lot's sharpest vertex, if its angle is less than 60°.
fn find_prow(lot: &Polygon) -> Option<Vec2> {
    const COSINE_OF_60_DEGREES: i32 = 500;
    let cosine_in_thousandths = |[previous, vertex, next]: [Vec2; 3]| {
        let cosine = (previous - vertex)
            .normalize()
            .dot((next - vertex).normalize());
        (1e3 * cosine) as i32
    };
    let sharpest = lot
        .vertices_with_neighbours()
        .max_by_key(|&angle| cosine_in_thousandths(angle))?;
    let [_, tip, _] = sharpest;
    (cosine_in_thousandths(sharpest) > COSINE_OF_60_DEGREES).then_some(tip)
}
