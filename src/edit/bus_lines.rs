//! Draws bus lines, and withdraws them.

use super::Refusal;
use super::draft::Draft;
use crate::city::{BusLine, City, DRAWN_LINE_NUMBERS};
use glam::Vec2;

/// A stop is made within this distance of the point that asks for it.
const STOP_REACH_M: f32 = 70.0;
/// Where a street is one-way, the buses use another that is no further off than this.
const OTHER_STREET_M: f32 = 280.0;

pub fn can_bus_stop_near(city: &City, point: Vec2) -> bool {
    !city
        .stops_along(&[point], STOP_REACH_M, |_| true)
        .is_empty()
}

pub fn draw_line(draft: &mut Draft, points: &[Vec2]) -> Result<String, Refusal> {
    let city = &*draft.city;
    if let Some(&point) = points
        .iter()
        .find(|&&point| !can_bus_stop_near(city, point))
    {
        return Err(Refusal::at(
            point,
            "there is no street where a bus could stop",
        ));
    }
    let reversed = Vec::from_iter(points.iter().rev().copied());
    let directions =
        [points, &reversed].map(|points| city.stops_along(points, OTHER_STREET_M, |_| true));
    if directions.iter().any(|stops| stops.len() < 2) {
        return Err(Refusal::new("a line needs stops on two different blocks"));
    }
    if let Some(same) = city
        .bus_lines
        .iter()
        .find(|line| line.directions == directions)
    {
        return Err(Refusal::new(format!(
            "line {} has those stops already",
            same.number
        )));
    }
    let is_free = |number: &u16| city.bus_lines.iter().all(|line| line.number != *number);
    let number = DRAWN_LINE_NUMBERS
        .into_iter()
        .find(is_free)
        .ok_or_else(|| {
            Refusal::new(format!(
                "at most {} lines can be drawn",
                DRAWN_LINE_NUMBERS.len()
            ))
        })?;
    let [out_count, back_count] = directions.each_ref().map(Vec::len);
    let mut lines = city.bus_lines.clone();
    lines.push(BusLine { number, directions });
    draft.set_bus_lines(lines);
    Ok(format!(
        "opens bus line {number} with {out_count} stops out and {back_count} back"
    ))
}

/// Withdraws the drawn line that has the nearest stop.
pub fn remove_line(draft: &mut Draft, near: Vec2) -> Result<String, Refusal> {
    let mut lines = draft.city.bus_lines.clone();
    let distance_m = |line: &BusLine| {
        let stops = line.directions.iter().flatten();
        stops
            .map(|stop| stop.position.distance(near))
            .fold(f32::INFINITY, f32::min)
    };
    let nearest = (0..lines.len())
        .filter(|&index| distance_m(&lines[index]) < OTHER_STREET_M)
        .min_by_key(|&index| distance_m(&lines[index]).to_bits())
        .ok_or(Refusal::at(near, "no line that was drawn stops near there"))?;
    let number = lines.remove(nearest).number;
    draft.set_bus_lines(lines);
    Ok(format!("withdraws bus line {number}"))
}
