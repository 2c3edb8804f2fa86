//! What the cursor is on and what has been chosen, read from the id buffer of the frame just drawn.

use super::input::Input;
use crate::base::id::{Thing, ThingId};
use crate::render::{Frame, Hit, Renderer, Scene};
use crate::world::{Subject, World};
use glam::{IVec2, UVec2, Vec2, Vec3};
use std::collections::BTreeMap;

/// A cursor that has rested this long no longer outlines what passes under it.
const RESTING_S: f64 = 4.0;
/// A dossier closes once the player has gone this far from where they opened it.
const LEAVING_M: f32 = 40.0;
/// Tab looks for buildings at this many points of the picture.
const SAMPLES: UVec2 = UVec2::new(160, 90);
/// A building that shows at fewer of them is a sliver.
const FEWEST_SAMPLES: usize = 6;

#[derive(Default)]
pub struct Picker {
    pub hit: Hit,
    pub hovered: Option<Subject>,
    pub chosen: Option<Subject>,
    pub is_open: bool,
    /// The point of the city that was last clicked.
    pub spot: Option<Vec3>,
    /// Buildings to step on by, once there is a frame to look at.
    pub steps: i32,
    /// Where the cursor is, and for how long it has been there.
    resting: (Option<Vec2>, f64),
    opened_at: Option<Vec3>,
}

impl Picker {
    pub fn dismiss(&mut self) {
        (self.chosen, self.is_open, self.opened_at, self.spot) = (None, false, None, None);
    }

    pub fn is_on_person(&self) -> bool {
        self.hovered.as_ref().is_some_and(|subject| subject.id.thing() == Thing::Person)
    }

    /// Keeps the dossier of something that moves up to date. `rider` is where the player is, if the camera is with
    /// them.
    pub fn follow(&mut self, world: &World, rider: Option<Vec3>, input: &Input, seconds: f64) {
        let is_at_rest = self.resting.0 == input.aim && input.wheel == 0.0;
        self.resting = (input.aim, if is_at_rest { self.resting.1 + seconds } else { 0.0 });
        self.chosen = self.chosen.take().and_then(|subject| world.subject(subject.id));
        self.opened_at =
            rider.filter(|_| self.chosen.is_some() || self.spot.is_some()).map(|here| self.opened_at.unwrap_or(here));
        if self.opened_at.zip(rider).is_some_and(|(there, here)| there.distance(here) > LEAVING_M) {
            self.dismiss();
        }
    }

    pub fn look(
        &mut self,
        renderer: &mut Renderer,
        (scene, frame): (&Scene, &Frame),
        size: UVec2,
        world: &World,
        input: &Input,
    ) {
        let pixel =
            input.aim.filter(|_| input.is_clicked || self.resting.1 < RESTING_S).map(|aim| aim.floor().as_ivec2());
        self.hit = pixel
            .map(|pixel| renderer.identify(scene, frame, size, (pixel, UVec2::ONE), UVec2::ONE)[0])
            .unwrap_or_default();
        self.hovered = world.subject(self.hit.thing);
        if input.is_clicked {
            (self.chosen, self.is_open, self.opened_at) = (self.hovered.clone(), true, None);
            self.spot = self.hit.point;
        }
        if self.steps != 0 {
            let row = left_to_right(&renderer.identify(scene, frame, size, (IVec2::ZERO, size), SAMPLES));
            let steps = std::mem::take(&mut self.steps);
            let present = row.iter().position(|&id| self.chosen.as_ref().is_some_and(|own| own.id == id));
            // With none chosen, a step forward is to the first and a step back to the last.
            let next = present.map_or(-i32::from(steps > 0), |index| index as i32) + steps;
            self.chosen =
                next.checked_rem_euclid(row.len() as i32).and_then(|index| world.subject(row[index as usize]));
            self.is_open = false;
        }
    }
}

/// The buildings that show as more than a sliver, by the middle of what shows.
fn left_to_right(hits: &[Hit]) -> Vec<ThingId> {
    let mut columns: BTreeMap<ThingId, Vec<u32>> = BTreeMap::new();
    for (hit, index) in hits.iter().zip(0..).filter(|(hit, _)| matches!(hit.thing.thing(), Thing::Building(_))) {
        columns.entry(hit.thing).or_default().push(index % SAMPLES.x);
    }
    let least = columns.values().map(Vec::len).max().unwrap_or_default().min(FEWEST_SAMPLES);
    let mut row: Vec<ThingId> = columns.iter().filter(|(_, own)| own.len() >= least).map(|(&id, _)| id).collect();
    row.sort_by_key(|id| columns[id].iter().sum::<u32>() / columns[id].len() as u32);
    row
}
