//! A principal's face. The skin, hair, cap and clothes are those of their figure in the street.

use crate::base::id::ThingId;
use crate::base::random::hashed_fraction;
use crate::mesh::figure::{CAP, LONG_HAIR};
use crate::mesh::looks::{Appearance, DressWeather, PERSON_PALETTE};
use crate::sim::residents::AgeGroup;
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use std::f32::consts::{PI, TAU};
use std::ops::Range;

const BACKDROP: Color32 = Color32::from_rgb(112, 126, 140);
const INK: Color32 = Color32::from_rgb(34, 26, 26);
const FIRST_FACE_TRAIT: u32 = 150;

/// Draws in a square that runs from -1 to 1, with y downwards.
struct PortraitCanvas {
    painter: Painter,
    frame: Rect,
}

impl PortraitCanvas {
    fn at(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.frame.center() + vec2(x, y) * self.frame.width() / 2.0
    }

    /// The points of an ellipse between two angles, clockwise from its right.
    fn arc(
        &self,
        [x, y]: [f32; 2],
        [radius_x, radius_y]: [f32; 2],
        angles: Range<f32>,
    ) -> Vec<Pos2> {
        const STEPS: u8 = 24;
        let point = |step: u8| {
            let direction = glam::Vec2::from_angle(
                angles.start + (angles.end - angles.start) * f32::from(step) / f32::from(STEPS),
            );
            self.at([x + radius_x * direction.x, y + radius_y * direction.y])
        };
        (0..STEPS + u8::from(angles.end - angles.start < TAU))
            .map(point)
            .collect()
    }

    fn fill(&self, centre: [f32; 2], radii: [f32; 2], angles: Range<f32>, color: Color32) {
        self.painter.add(Shape::convex_polygon(
            self.arc(centre, radii, angles),
            color,
            Stroke::NONE,
        ));
    }

    fn oval(&self, centre: [f32; 2], radii: [f32; 2], color: Color32) {
        self.fill(centre, radii, 0.0..TAU, color);
    }

    fn line(&self, points: Vec<Pos2>, width: f32, color: Color32) {
        self.painter
            .line(points, Stroke::new(width * self.frame.width() / 2.0, color));
    }
}

/// Paints someone in a square. `cheer` runs from -1 for a scowl to 1 for a smile.
pub fn paint_portrait(painter: &Painter, frame: Rect, person: u32, age: AgeGroup, cheer: f32) {
    let appearance = Appearance::new(ThingId::person(person).0, DressWeather::FAIR).at_age(age);
    let [top, bottom, skin, hair] = appearance.outfit.pack().map(|index| {
        let [red, green, blue] = PERSON_PALETTE[usize::from(index)];
        Color32::from_rgb(red, green, blue)
    });
    let feature = |index: u32| hashed_fraction(person, FIRST_FACE_TRAIT + index);
    let shade = skin.lerp_to_gamma(INK, 0.22);
    let half_width = 0.38 + 0.3 * (appearance.girth - 0.9) + 0.04 * feature(0);
    let has_long_hair = appearance.accessories & LONG_HAIR != 0;
    painter.rect_filled(frame, 4, BACKDROP);
    let canvas = PortraitCanvas {
        painter: painter.with_clip_rect(frame),
        frame,
    };

    if has_long_hair {
        canvas.oval([0.0, 0.06], [half_width + 0.16, 0.78], hair);
    }
    canvas.fill([0.0, 1.0], [0.86, 0.42], PI..TAU, top);
    canvas.oval([0.0, 0.5], [0.19, 0.24], shade);
    for side in [-1.0, 1.0] {
        canvas.oval([side * half_width, -0.04], [0.07, 0.11], shade);
    }
    canvas.oval([0.0, -0.08], [half_width, 0.53 + 0.06 * feature(1)], skin);
    let hairline_y = -0.34 - 0.12 * feature(2);
    if appearance.accessories & CAP != 0 {
        canvas.fill([0.0, -0.34], [half_width + 0.03, 0.42], PI..TAU, bottom);
        canvas.oval(
            [0.0, -0.34],
            [half_width + 0.12, 0.06],
            bottom.lerp_to_gamma(INK, 0.3),
        );
    } else {
        let parting = 0.4 * (feature(3) - 0.5);
        canvas.fill(
            [0.0, hairline_y],
            [half_width + 0.02, 0.74 + hairline_y],
            PI - 0.25 + parting..TAU + 0.25 + parting,
            hair,
        );
    }
    paint_features(
        &canvas,
        [shade, hair],
        cheer,
        0.15 + 0.04 * feature(4),
        feature(5) < 0.3,
    );
}

/// Paints the eyes, brows, nose and mouth, in the colours of the skin's shade and of the hair.
fn paint_features(
    canvas: &PortraitCanvas,
    [shade, hair]: [Color32; 2],
    cheer: f32,
    eye_x: f32,
    has_spectacles: bool,
) {
    for side in [-1.0, 1.0] {
        let eye = [side * eye_x, -0.08];
        canvas.oval(eye, [0.075, 0.045], Color32::from_gray(236));
        canvas.oval(eye, [0.04, 0.045], INK);
        let brow = [
            [side * (eye_x - 0.08), -0.2 - 0.03 * cheer],
            [side * (eye_x + 0.09), -0.21],
        ];
        canvas.line(brow.map(|point| canvas.at(point)).into(), 0.045, hair);
        if has_spectacles {
            canvas.line(canvas.arc(eye, [0.14, 0.12], 0.0..0.999 * TAU), 0.025, INK);
        }
    }
    canvas.oval([0.0, 0.09], [0.06, 0.04], shade);
    let mouth = canvas.arc(
        [0.0, 0.26 - 0.03 * cheer],
        [0.14, 0.07 * cheer],
        0.3..PI - 0.3,
    );
    canvas.line(
        mouth,
        0.04,
        shade.lerp_to_gamma(Color32::from_rgb(110, 30, 34), 0.6),
    );
}
