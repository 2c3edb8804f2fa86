//! What the cursor is on and what has been chosen, read from the id buffer.

use super::input::Input;
use crate::base::id::{Thing, ThingId};
use crate::camera::Camera;
use crate::render::{Frame, Hit, Probe, Renderer, Scene};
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

/// The picture that has just been drawn.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub scene: &'a Scene,
    pub frame: &'a Frame<'a>,
    pub size: UVec2,
    /// Its pixels to one of the window's.
    pub scale: Vec2,
}

/// Follows the cursor a frame or two late, so that no frame waits for the GPU. It belongs to one scene and one context.
#[derive(Default)]
pub struct Hover {
    pending: Option<(Question, Probe)>,
    latest: Option<Question>,
    answered: Option<Question>,
}

/// All that decides what is under the cursor.
#[derive(Clone, Copy, PartialEq)]
struct Question {
    pixel: IVec2,
    size: UVec2,
    camera: Camera,
    step: u64,
}

impl Hover {
    /// Whether the hit that is shown is for an earlier cursor, camera or moment than the last frame's.
    pub fn is_behind(&self) -> bool {
        self.latest != self.answered
    }

    /// Returns the answer to an earlier question, if that has come.
    fn ask(&mut self, renderer: &mut Renderer, shown: Shown, question: Question) -> Option<Hit> {
        self.latest = Some(question);
        let mut hit = None;
        if let Some((asked, probe)) = &self.pending {
            hit = Some(probe.answer(shown.scene)?);
            self.answered = Some(*asked);
        }
        let probe = renderer.probe(shown.scene, shown.frame, shown.size, question.pixel);
        self.pending = probe.map(|probe| (question, probe));
        hit
    }
}

impl Picker {
    pub fn dismiss(&mut self) {
        self.chosen = None;
        self.is_open = false;
        self.opened_at = None;
        self.spot = None;
    }

    pub fn is_on_person(&self) -> bool {
        self.hovered
            .as_ref()
            .is_some_and(|subject| subject.id.thing() == Thing::Person)
    }

    /// Keeps the dossier of something that moves up to date. `rider` is where the player is, if the camera is with
    /// them.
    pub fn follow(&mut self, world: &World, rider: Option<Vec3>, input: &Input, seconds: f64) {
        let is_at_rest = self.resting.0 == input.aim && input.wheel == 0.0;
        self.resting = (
            input.aim,
            if is_at_rest {
                self.resting.1 + seconds
            } else {
                0.0
            },
        );
        self.chosen = self
            .chosen
            .take()
            .and_then(|subject| world.subject(subject.id));
        self.opened_at = rider
            .filter(|_| self.chosen.is_some() || self.spot.is_some())
            .map(|here| self.opened_at.unwrap_or(here));
        if self
            .opened_at
            .zip(rider)
            .is_some_and(|(there, here)| there.distance(here) > LEAVING_M)
        {
            self.dismiss();
        }
    }

    pub fn look(
        &mut self,
        renderer: &mut Renderer,
        hover: &mut Hover,
        shown: Shown,
        world: &World,
        input: &Input,
    ) {
        let Shown {
            scene, frame, size, ..
        } = shown;
        let aim = input
            .aim
            .filter(|_| input.is_clicked || self.resting.1 < RESTING_S);
        let question = aim.map(|aim| Question {
            pixel: (aim * shown.scale).floor().as_ivec2(),
            size,
            camera: frame.camera,
            step: world.steps(),
        });
        match question {
            // A click waits for the GPU, so that it picks exactly what is under it.
            Some(question) if input.is_clicked => {
                self.hit =
                    renderer.identify(scene, frame, size, (question.pixel, UVec2::ONE), UVec2::ONE)
                        [0];
                *hover = Hover::default();
            }
            Some(question) => self.hit = hover.ask(renderer, shown, question).unwrap_or(self.hit),
            None => {
                self.hit = Hit::default();
                *hover = Hover::default();
            }
        }
        self.hovered = world.subject(self.hit.thing);
        if input.is_clicked {
            self.chosen = self.hovered.clone();
            self.is_open = true;
            self.opened_at = None;
            self.spot = self.hit.point;
        }
        if self.steps != 0 {
            let row =
                left_to_right(&renderer.identify(scene, frame, size, (IVec2::ZERO, size), SAMPLES));
            let steps = std::mem::take(&mut self.steps);
            let present = row
                .iter()
                .position(|&id| self.chosen.as_ref().is_some_and(|own| own.id == id));
            // With none chosen, a step forward is to the first and a step back to the last.
            let next = present.map_or(-i32::from(steps > 0), |index| index as i32) + steps;
            self.chosen = next
                .checked_rem_euclid(row.len() as i32)
                .and_then(|index| world.subject(row[index as usize]));
            self.is_open = false;
        }
    }
}

/// The buildings that show as more than a sliver, by the middle of what shows.
fn left_to_right(hits: &[Hit]) -> Vec<ThingId> {
    let mut columns: BTreeMap<ThingId, Vec<u32>> = BTreeMap::new();
    for (hit, index) in hits
        .iter()
        .zip(0..)
        .filter(|(hit, _)| matches!(hit.thing.thing(), Thing::Building(_)))
    {
        columns
            .entry(hit.thing)
            .or_default()
            .push(index % SAMPLES.x);
    }
    let least = columns
        .values()
        .map(Vec::len)
        .max()
        .unwrap_or_default()
        .min(FEWEST_SAMPLES);
    let mut row: Vec<ThingId> = columns
        .iter()
        .filter(|(_, own)| own.len() >= least)
        .map(|(&id, _)| id)
        .collect();
    row.sort_by_key(|id| columns[id].iter().sum::<u32>() / columns[id].len() as u32);
    row
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::recipe;
    use crate::render::Quality;
    use crate::render::tests::mock_driver::MockDriver;

    const SIZE: UVec2 = UVec2::new(160, 90);

    #[test]
    fn hovering_never_waits_for_the_gpu_and_a_click_picks_exactly_what_is_under_it() {
        let graphics = MockDriver::default().open();
        let world = World::new(&recipe(&[
            ("scale", "0.05"),
            ("cars", "0"),
            ("people", "0"),
        ]))
        .unwrap();
        let mut scene = Scene::new(&graphics.context, world.shared_city());
        let mut renderer = Renderer::new(&graphics.context, Quality::Low).unwrap();
        let frame = Frame::of(
            &world,
            Camera::iso(world.city().centres[0].position.extend(3.0), 1, 300.0),
            0.0,
        );
        renderer.still(&mut scene, &frame, SIZE).unwrap();
        let hits = renderer.identify(&scene, &frame, SIZE, (IVec2::ZERO, SIZE), SIZE);
        let row = left_to_right(&hits);
        let first = row[0];
        let second = row[1];
        let third = row[2];

        let shown = Shown {
            scene: &scene,
            frame: &frame,
            size: SIZE,
            scale: Vec2::ONE,
        };
        let mut picker = Picker::default();
        let mut hover = Hover::default();
        // Returns what is hovered, what is chosen, and whether more frames are needed.
        let mut point_at = |thing: ThingId, is_clicked: bool| {
            let index = hits.iter().position(|hit| hit.thing == thing).unwrap() as u32;
            let mut input = Input::default();
            input.aim = Some(UVec2::new(index % SIZE.x, index / SIZE.x).as_vec2() + 0.5);
            input.is_clicked = is_clicked;
            picker.look(&mut renderer, &mut hover, shown, &world, &input);
            let [hovered, chosen] =
                [&picker.hovered, &picker.chosen].map(|own| own.as_ref().map(|subject| subject.id));
            (hovered, chosen, hover.is_behind())
        };
        let set_gpu_busy = |is_busy: bool| MockDriver::with(|driver| driver.is_busy = is_busy);
        let blocking_reads = || MockDriver::with(|driver| driver.blocking_reads);
        let reads_before = blocking_reads();

        set_gpu_busy(true);
        for _ in 0..20 {
            assert_eq!(point_at(first, false), (None, None, true));
        }
        set_gpu_busy(false);
        assert_eq!(point_at(first, false), (Some(first), None, false));
        // The answer that comes next is still for the old place.
        assert_eq!(point_at(second, false), (Some(first), None, true));
        assert_eq!(point_at(second, false), (Some(second), None, false));
        assert_eq!(blocking_reads(), reads_before);

        set_gpu_busy(true);
        assert_eq!(point_at(third, true), (Some(third), Some(third), false));
        assert_eq!(blocking_reads(), reads_before + 1);
        set_gpu_busy(false);
        // No answer from before the click comes after it.
        assert_eq!(point_at(third, false).0, Some(third));
    }
}
