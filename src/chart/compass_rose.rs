//! The page's compass rose. The avenues run up the page, so the rose is turned to true north.

use super::labels::Label;
use super::lettering::{ChartFont, LabelStyle};
use super::marks::{INK, Mark, PAPER, WATER_INK, with_opacity};
use crate::base::polygon::Rect;
use crate::city::City;
use glam::Vec2;

const RADIUS_PT: f32 = 62.0;

/// The square that the rose and its "N" take up, near the neatline's bottom right corner.
pub fn bounds_in_bottom_right(neatline: Rect) -> Rect {
    const INSET_PT: f32 = 44.0;
    let centre = neatline.max - RADIUS_PT - INSET_PT;
    Rect::from_centre(centre, Vec2::splat(RADIUS_PT + 24.0))
}

/// A graduated dial under an eight-pointed star, with an "N" to its north.
pub fn compass_rose_marks(city: &City, centre: Vec2) -> Vec<Mark> {
    let rose = CompassRose { city, centre };
    let mut marks = rose.dial_marks();
    marks.extend(rose.star_marks(45.0, 0.62));
    marks.extend(rose.star_marks(0.0, 1.0));
    let style = LabelStyle::new(ChartFont::Roman, 16.0, INK);
    let north = centre + rose.direction(0.0) * (RADIUS_PT + 12.0);
    marks.push(Mark::Text(Label::horizontal("N", style, north)));
    marks
}

struct CompassRose<'a> {
    city: &'a City,
    /// On the page, in points.
    centre: Vec2,
}

impl CompassRose<'_> {
    /// The unit vector on the page for a compass heading.
    fn direction(&self, heading_deg: f32) -> Vec2 {
        Vec2::from_angle(-self.city.compass().yaw_from_heading(heading_deg))
    }

    /// A disc with two circles, a tick every 5° and a longer one every 30°.
    fn dial_marks(&self) -> Vec<Mark> {
        let circle = |radius_pt: f32| {
            (0..90).map(move |step| self.centre + self.direction(4.0 * step as f32) * radius_pt)
        };
        let ticks = (0..72).map(|tick| {
            let rim = self.direction(5.0 * tick as f32) * RADIUS_PT;
            let inner_share = if tick % 6 == 0 { 0.84 } else { 0.92 };
            [self.centre + rim * inner_share, self.centre + rim]
        });
        let circles = [circle(RADIUS_PT), circle(0.5 * RADIUS_PT)];

        let mut marks = Vec::new();
        marks.extend(Mark::discs(
            [(self.centre, RADIUS_PT)],
            with_opacity(PAPER, 150),
        ));
        marks.extend(Mark::outline(circles, WATER_INK, 0.7));
        marks.extend(Mark::lines(ticks, WATER_INK, 0.6));
        marks
    }

    /// A four-pointed star with one point at `first_heading_deg`. Each point is half black and
    /// half white, and reaches `length_share` of the way to the rim.
    fn star_marks(&self, first_heading_deg: f32, length_share: f32) -> Vec<Mark> {
        let half_points = |to_notch_deg: f32| {
            [0.0, 90.0, 180.0, 270.0].map(|turn_deg: f32| {
                let heading_deg = first_heading_deg + turn_deg;
                let tip = self.direction(heading_deg) * length_share * RADIUS_PT;
                let notch =
                    self.direction(heading_deg + to_notch_deg) * 0.2 * length_share * RADIUS_PT;
                [self.centre, self.centre + tip, self.centre + notch]
            })
        };
        let black_halves = half_points(45.0);
        let white_halves = half_points(-45.0);

        let mut marks = Vec::new();
        marks.extend(Mark::fill(black_halves, INK));
        marks.extend(Mark::fill(white_halves, PAPER));
        marks.extend(Mark::outline(white_halves, INK, 0.6));
        marks
    }
}
