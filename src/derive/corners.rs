//! The lines of the kerb, the walkers and the buildings, round the corner between two arms.
//!
//! A seed's lots depend on the last bit of a plain corner's kerb, so the order of the arithmetic
//! for an apex and its rounding must not change.

use crate::base::curve::{arc, fillet};
use crate::base::math::{smoothstep, square};
use crate::city::{Arm, Corner, Junction, RoadWidths};
use glam::Vec2;
use std::f32::consts::TAU;

/// How far from its apex a corner begins to curve.
const ROUNDING_M: f32 = 3.6;
const ROUNDING_STEPS: u32 = 5;
/// Only a corner that juts into the junction is rounded: the sine of its angle must exceed this.
const MIN_ROUNDED_SINE: f32 = 0.3;

/// Picks the distance of one of a corner's lines from the centre line.
type LineOffset = fn(RoadWidths) -> f32;

const KERB: LineOffset = |widths| widths.half_width_m;
const LINES: [LineOffset; 3] = [
    KERB,
    RoadWidths::walking_line_m,
    RoadWidths::building_line_m,
];

/// The corner on the left of one arm, and on the right of the next.
pub struct CornerSite<'a> {
    pub junction: &'a Junction,
    pub arm: &'a Arm,
    pub next: &'a Arm,
}

/// How the lines beside two arms are joined.
#[derive(Clone, Copy)]
enum CornerForm {
    /// They run on until they meet.
    Apex,
    /// The arms are nearly in line but differ in width, so each line is cut this far out and slants
    /// to the other.
    Taper(f32),
    /// The outside of a hairpin, whose apex would lie far off, is squared.
    Blunt,
    /// The arms of a cluster leave side by side, with a road of these widths across their ends.
    Nose(RoadWidths),
    /// They meet a circle, whose kerb has this radius.
    Circle(f32),
}

/// A corner, with how far out along each of its two arms it pushes the mouth.
pub struct ShapedCorner {
    pub corner: Corner,
    pub mouths_m: [f32; 2],
}

/// Returns how much further a crossing stands from a sharp corner, so that it lands on enough
/// sidewalk. `cosine` is that of the angle between the two arms.
pub fn sharp_corner_setback_m(cosine: f32) -> f32 {
    const MAX_SETBACK_M: f32 = 3.5;
    MAX_SETBACK_M * smoothstep(0.45, 0.85, cosine)
}

impl CornerSite<'_> {
    pub fn shape(&self) -> ShapedCorner {
        let form = self.form();
        let [kerb, walking_line, building_line] = LINES.map(|offset| self.line(form, offset));
        let setback_m = match form {
            CornerForm::Apex if self.sine() > 0.0 => sharp_corner_setback_m(self.cosine()),
            CornerForm::Circle(_) => 1.0,
            _ => 0.0,
        };
        ShapedCorner {
            mouths_m: [
                self.arm.along_m(kerb[0]) + setback_m,
                self.next.along_m(kerb[kerb.len() - 1]) + setback_m,
            ],
            corner: Corner {
                kerb: self.rounded(form, kerb),
                walking_line,
                building_line,
            },
        }
    }

    fn sine(&self) -> f32 {
        self.arm.direction.perp_dot(self.next.direction)
    }

    fn cosine(&self) -> f32 {
        self.arm.direction.dot(self.next.direction)
    }

    /// The points of one line that lie so far out along each arm.
    fn points_at(&self, offset: LineOffset, [along_m, next_along_m]: [f32; 2]) -> [Vec2; 2] {
        [
            self.arm.point_at(along_m, offset(self.arm.widths)),
            self.next.point_at(next_along_m, -offset(self.next.widths)),
        ]
    }

    /// The starts of one line's two halves, from the first arm's origin.
    fn starts(&self, offset: LineOffset) -> [Vec2; 2] {
        let start = self.arm.direction.perp() * offset(self.arm.widths);
        let next_start = self.next.direction.perp() * -offset(self.next.widths);
        [start, next_start + (self.next.origin - self.arm.origin)]
    }

    /// How far out along each arm the two halves of one line meet, unless they are parallel.
    fn meeting_m(&self, offset: LineOffset) -> Option<[f32; 2]> {
        const MIN_SINE: f32 = 0.05;
        let [start, next_start] = self.starts(offset);
        let sine = self.sine();
        (sine.abs() >= MIN_SINE).then(|| {
            [self.next, self.arm].map(|other| (next_start - start).perp_dot(other.direction) / sine)
        })
    }

    /// How far one half of a line passes beside the start of the other.
    fn mismatch_m(&self, offset: LineOffset) -> f32 {
        let [start, next_start] = self.points_at(offset, [0.0; 2]);
        self.arm.direction.perp_dot(next_start - start).abs()
    }

    fn form(&self) -> CornerForm {
        /// Arms count as in line, or as side by side, if their angle's cosine is beyond this.
        const IN_LINE_COSINE: f32 = 0.7;
        /// The apex between arms that are in line may lie this far out.
        const MAX_FLAT_APEX_M: f32 = 12.0;
        if let Some(radius_m) = self.junction.circle_radius_m {
            return CornerForm::Circle(radius_m);
        }
        let cosine = self.cosine();
        if cosine < -IN_LINE_COSINE {
            let meets_nearby = |&offset: &LineOffset| match self.meeting_m(offset) {
                Some([along_m, next_along_m]) => along_m.max(next_along_m) < MAX_FLAT_APEX_M,
                None => self.mismatch_m(offset) < 0.05,
            };
            if LINES.iter().all(meets_nearby) {
                return CornerForm::Apex;
            }
            let mismatch_m = LINES
                .map(|offset| self.mismatch_m(offset))
                .into_iter()
                .fold(0.0, f32::max);
            return CornerForm::Taper(3.0 + 0.8 * mismatch_m);
        }
        let next_starts_aside = self
            .arm
            .direction
            .perp_dot(self.next.origin - self.arm.origin)
            > 1.0;
        if cosine > IN_LINE_COSINE && next_starts_aside {
            let across = self.widest_other_arm();
            let meets_beyond = self.sine() > 0.0
                && self
                    .meeting_m(KERB)
                    .is_some_and(|along_m| along_m[0].min(along_m[1]) > across.half_width_m);
            return if meets_beyond {
                CornerForm::Apex
            } else {
                CornerForm::Nose(across)
            };
        }
        if self.sine() < 0.0 && cosine > 0.3 {
            CornerForm::Blunt
        } else {
            CornerForm::Apex
        }
    }

    /// The widths of the widest arm but these two, or else of the first of these.
    fn widest_other_arm(&self) -> RoadWidths {
        let others = self
            .junction
            .arms
            .iter()
            .filter(|other| other.road != self.arm.road && other.road != self.next.road);
        let widest = others.max_by(|a, b| a.widths.half_width_m.total_cmp(&b.widths.half_width_m));
        widest.unwrap_or(self.arm).widths
    }

    /// One line round the corner, with no rounding.
    fn line(&self, form: CornerForm, offset: LineOffset) -> Vec<Vec2> {
        match form {
            CornerForm::Apex => {
                let [start, next_start] = self.starts(offset);
                vec![match self.meeting_m(offset) {
                    Some([along_m, _]) => self.arm.origin + start + self.arm.direction * along_m,
                    None => self.arm.origin + (start + next_start) / 2.0,
                }]
            }
            CornerForm::Taper(along_m) => self.points_at(offset, [along_m; 2]).into(),
            CornerForm::Blunt => {
                let behind_m = [self.arm, self.next].map(|arm| -offset(arm.widths));
                self.points_at(offset, behind_m).into()
            }
            CornerForm::Nose(across) => self.points_at(offset, [offset(across); 2]).into(),
            CornerForm::Circle(kerb_radius_m) => self.line_round_circle(kerb_radius_m, offset),
        }
    }

    /// One line from an arm round a circle to the next. Where the arms are close, it meets itself
    /// before it reaches the circle.
    fn line_round_circle(&self, kerb_radius_m: f32, offset: LineOffset) -> Vec<Vec2> {
        const MIN_ARC_M: f32 = 0.5;
        let centre = self.junction.position;
        let behind_kerb_m = self
            .junction
            .arms
            .iter()
            .map(|arm| offset(arm.widths) - arm.widths.half_width_m);
        let radius_m = kerb_radius_m + behind_kerb_m.fold(0.0, f32::max);
        let starts = self.points_at(offset, [0.0; 2]);
        let to_circle_m = |arm: &Arm, start: Vec2| {
            let aside_m = arm.direction.perp_dot(start - centre);
            arm.direction.dot(centre - start) + (square(radius_m) - square(aside_m)).max(0.0).sqrt()
        };
        let along_m = [
            to_circle_m(self.arm, starts[0]),
            to_circle_m(self.next, starts[1]),
        ];
        if self.sine() > 0.0
            && self
                .meeting_m(offset)
                .is_some_and(|meeting_m| meeting_m[0] > along_m[0] - MIN_ARC_M)
        {
            return self.line(CornerForm::Apex, offset);
        }
        let [from_rad, to_rad] = self
            .points_at(offset, along_m)
            .map(|point| (point - centre).to_angle());
        arc(
            centre,
            radius_m,
            from_rad,
            (to_rad - from_rad).rem_euclid(TAU),
        )
    }

    /// Rounds off a kerb wherever it juts into the asphalt.
    fn rounded(&self, form: CornerForm, kerb: Vec<Vec2>) -> Vec<Vec2> {
        let [first, last] = [kerb[0], kerb[kerb.len() - 1]];
        let before = first + self.arm.direction * ROUNDING_M;
        let after = last + self.next.direction * ROUNDING_M;
        match (form, kerb.len()) {
            (_, 1) if self.sine() > MIN_ROUNDED_SINE => self.rounded_apex(first),
            (CornerForm::Nose(_), _) | (CornerForm::Circle(_), 2..=3) => {
                let inset_m = ROUNDING_M.min(0.45 * first.distance(last));
                let entering = fillet(
                    before,
                    first,
                    first.move_towards(last, inset_m),
                    ROUNDING_STEPS,
                );
                let leaving = fillet(
                    last.move_towards(first, inset_m),
                    last,
                    after,
                    ROUNDING_STEPS,
                );
                entering.chain(leaving).collect()
            }
            (CornerForm::Circle(_), 4..) => {
                let inner = &kerb[1..kerb.len() - 1];
                let mut line: Vec<Vec2> = fillet(before, first, inner[0], ROUNDING_STEPS).collect();
                line.extend(&inner[1..inner.len() - 1]);
                line.extend(fillet(inner[inner.len() - 1], last, after, ROUNDING_STEPS));
                line
            }
            _ => kerb,
        }
    }

    /// A quadratic Bézier curve round an apex.
    fn rounded_apex(&self, apex: Vec2) -> Vec<Vec2> {
        let point_at = |step: u32| {
            let t = step as f32 / ROUNDING_STEPS as f32;
            apex + (self.arm.direction * (1.0 - t) * (1.0 - t) + self.next.direction * t * t)
                * ROUNDING_M
        };
        (0..=ROUNDING_STEPS).map(point_at).collect()
    }
}
