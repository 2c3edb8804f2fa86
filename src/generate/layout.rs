//! The big decisions: where the centres, the parks and the diagonal go.

use super::name;
use super::outline::Outline;
use crate::base::math::atan2;
use crate::base::polygon::Rect;
use crate::base::random::Rng;
use crate::city::{Centre, RoadClass, STOP_LINE_M};
use crate::recipe::Recipe;
use glam::{IVec2, Vec2};

pub struct Layout {
    pub centres: Vec<Centre>,
    /// Bounded by the centre lines of the roads around them.
    pub parks: Vec<Rect>,
    pub diagonal: Option<Diagonal>,
}

/// A road that goes from junction to junction of the grid, so that it leaves no slivers.
#[derive(Clone, Copy)]
pub struct Diagonal {
    pub start: IVec2,
    /// One avenue east or west, and some streets north.
    pub stride: IVec2,
    pub strides: i32,
}

impl Layout {
    pub fn new(recipe: &Recipe, outline: &Outline) -> Self {
        let seed = recipe.root_seed();
        let centres = centres(recipe, outline, &mut seed.stream("centres").rng(0));
        let parks = parks(
            recipe.parameters.scale,
            outline,
            &centres,
            &mut seed.stream("parks").rng(0),
        );
        let diagonal = diagonal(
            outline,
            &parks,
            centres[0].position,
            &mut seed.stream("diagonal").rng(0),
        );
        Self {
            centres,
            parks,
            diagonal,
        }
    }

    /// Whether a point lies within a park, and not on a road around it.
    pub fn in_park(&self, point: Vec2) -> bool {
        self.parks.iter().any(|park| park.depth(point) > 1.0)
    }
}

fn centres(recipe: &Recipe, outline: &Outline, rng: &mut Rng) -> Vec<Centre> {
    let parameters = &recipe.parameters;
    let mut centres: Vec<Centre> = Vec::new();
    let midtown = if parameters.scale < 0.75 {
        rng.between(-0.3, 0.1)
    } else {
        rng.between(-0.12, 0.66)
    };
    for index in 0..((2.0 * parameters.scale).round() as usize).max(1) {
        let (title, position) = match index {
            0 => (
                "Midtown".into(),
                outline.spot(midtown, rng.between(0.28, 0.72)),
            ),
            1 => (
                "Downtown".into(),
                outline.spot(
                    midtown - rng.between(0.72, 1.0).min(0.8 + midtown),
                    rng.between(0.3, 0.7),
                ),
            ),
            _ => {
                let elbow_room = |point: &Vec2| {
                    centres
                        .iter()
                        .map(|c| c.position.distance(*point))
                        .fold(f32::MAX, f32::min)
                };
                let candidates =
                    (0..24).map(|_| outline.spot(rng.between(-0.9, 0.9), rng.between(0.12, 0.88)));
                let loneliest = candidates.max_by(|a, b| elbow_room(a).total_cmp(&elbow_room(b)));
                (
                    name(recipe, "Cross", index as i32),
                    loneliest.unwrap_or_default(),
                )
            }
        };
        let h0_m = if index % 2 == 0 {
            parameters.midtown_h0_m
        } else {
            parameters.downtown_h0_m
        };
        centres.push(Centre {
            name: title,
            position,
            h0_m,
        });
    }
    centres
}

fn parks(scale: f32, outline: &Outline, centres: &[Centre], rng: &mut Rng) -> Vec<Rect> {
    const ATTEMPTS: usize = 200;
    let shrink = scale.min(1.0).sqrt();
    let mut parks: Vec<Rect> = Vec::new();
    for index in 0..(scale.round() as usize).max(1) {
        let fits = |attempt: usize| {
            // Each failure lowers the ambition, so that a cramped island still gets a small park.
            let patience = 1.0 - 0.75 * attempt as f32 / ATTEMPTS as f32;
            let width_m = rng.between(400.0, 820.0);
            let size_m =
                Vec2::new(width_m, rng.between(560_000.0, 720_000.0) / width_m) * shrink * patience;
            let size = (size_m / outline.pitch)
                .round()
                .as_ivec2()
                .max(IVec2::new(2, 3));
            let middle = if index == 0 {
                let beyond_midtown = rng.between(330.0, 560.0) * shrink * patience + size_m.y / 2.0;
                // Where midtown is far to the north, the park lies between it and downtown.
                let has_room = centres[0].position.y + beyond_midtown + size_m.y
                    < 0.85 * outline.last_row as f32 * outline.pitch.y;
                let northwards = if has_room || scale < 0.75 { 1.0 } else { -1.0 };
                centres[0].position
                    + Vec2::new(
                        rng.between(-650.0, 650.0) * shrink,
                        northwards * beyond_midtown,
                    )
            } else {
                outline.spot(rng.between(-0.85, 0.85), rng.between(0.15, 0.85))
            };
            let first = (middle / outline.pitch - size.as_vec2() / 2.0)
                .round()
                .as_ivec2();
            let rect = Rect {
                min: outline.position(first),
                max: outline.position(first + size),
            };
            let inland = (-1..=size.y + 1).all(|row| {
                [0, size.x]
                    .iter()
                    .all(|&column| outline.has(first + IVec2::new(column, row)))
            });
            let gap = |other: &Rect| {
                ((other.centre() - rect.centre()).abs() - (other.size() + rect.size()) / 2.0)
                    .max_element()
            };
            let apart = parks.iter().all(|other| gap(other) > 400.0)
                && centres
                    .iter()
                    .all(|c| rect.depth(c.position) < -200.0 * shrink * patience);
            (inland && apart).then_some(rect)
        };
        let found = (0..ATTEMPTS).find_map(fits);
        parks.extend(found);
    }
    parks
}

/// The longest run that clears the coast and the parks, with a preference for passing midtown.
fn diagonal(outline: &Outline, parks: &[Rect], midtown: Vec2, rng: &mut Rng) -> Option<Diagonal> {
    let slopes: Vec<i32> = (1..=6)
        .rev()
        .filter(|&rows| leaves_room_for_lanes(outline.pitch, rows))
        .collect();
    let rows = *slopes
        .get(usize::from(rng.chance(0.3)))
        .or(slopes.first())?;
    let stride = IVec2::new(rng.pick(&[-1, 1]), rows);
    let is_clear = |from: IVec2| {
        let on_grid = (-1..=rows + 1).all(|row| {
            [0, stride.x]
                .iter()
                .all(|&column| outline.has(from + IVec2::new(column, row)))
        });
        let along = |row: i32| {
            outline.position(from) + outline.position(stride) * ((row as f32 + 0.5) / rows as f32)
        };
        on_grid && (0..rows).all(|row| parks.iter().all(|park| park.depth(along(row)) < 0.0))
    };
    let aim = midtown + Vec2::Y * rng.between(-700.0, 100.0);
    let score = |run: &Diagonal| {
        let line = outline.position(run.stride);
        line.length() * run.strides as f32
            - 1.5
                * line
                    .normalize()
                    .perp_dot(aim - outline.position(run.start))
                    .abs()
    };
    outline
        .rows()
        .flat_map(|row| {
            outline
                .columns(row)
                .map(move |column| IVec2::new(column, row))
        })
        .filter(|&start| !is_clear(start - stride))
        .map(|start| Diagonal {
            start,
            stride,
            strides: (0..).take_while(|&n| is_clear(start + stride * n)).count() as i32,
        })
        .filter(|run| run.strides > 0)
        .max_by(|a, b| score(a).total_cmp(&score(b)))
}

/// Whether a diagonal that climbs `rows` streets an avenue leaves each cross street long enough
/// for a van to wait between its junctions.
fn leaves_room_for_lanes(pitch: Vec2, rows: i32) -> bool {
    const SHORTEST_LANE_M: f32 = 10.0;
    let direction = Vec2::new(pitch.x, pitch.y * rows as f32).normalize();
    let half_width = RoadClass::Diagonal.half_width_m();
    let mouth = half_width * (1.0 + direction.x) / direction.y
        + super::junctions::tip_allowance_m(direction.x);
    let from_avenue_deg = atan2(direction.x, direction.y).to_degrees();
    (30.0..65.0).contains(&from_avenue_deg)
        && pitch.x / rows as f32 - 2.0 * (mouth + STOP_LINE_M) >= SHORTEST_LANE_M
}
