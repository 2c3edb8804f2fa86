//! What the cursor is on and what has been selected, read from the id buffer.

use super::input::Input;
use crate::base::id::{Thing, ThingId};
use crate::camera::Camera;
use crate::render::{Frame, Hit, PendingHit, PictureRegion, PixelPicture, Renderer, Scene};
use crate::world::{Subject, World};
use glam::{IVec2, UVec2, Vec2, Vec3};
use std::collections::BTreeMap;

/// A cursor that has rested this long no longer outlines what passes under it.
const MAX_HOVER_REST_S: f64 = 4.0;
/// The selection is cleared once the player has gone this far from where they made it.
const MAX_SELECTION_DISTANCE_M: f32 = 40.0;
/// Tab looks for buildings at this many points of the picture.
const TAB_SAMPLES: UVec2 = UVec2::new(160, 90);
/// A building that shows at fewer of those points is a sliver, which Tab skips.
const MIN_BUILDING_SAMPLES: usize = 6;

#[derive(Default)]
pub struct Picker {
    /// What is under the cursor.
    pub hit: Hit,
    pub hovered: Option<Subject>,
    pub selected: Option<Subject>,
    pub is_dossier_open: bool,
    /// The point of the city that was last clicked.
    pub clicked_point: Option<Vec3>,
    /// How many buildings to the right the selection moves, once there is a frame to look at.
    pub pending_tab_steps: i32,
    /// Where the cursor is, and for how long it has been there.
    rest_pixel: Option<Vec2>,
    rest_s: f64,
    /// Where the player was when the selection was made.
    selected_from: Option<Vec3>,
}

/// The picture that has just been drawn.
#[derive(Clone, Copy)]
pub struct DrawnFrame<'a> {
    pub scene: &'a Scene,
    pub frame: &'a Frame<'a>,
    pub size: UVec2,
    /// The picture's pixels to one of the window's.
    pub scale: Vec2,
}

/// Reads what is under the cursor a frame or two late, so that no frame waits for the GPU. It
/// belongs to one scene and one graphics context.
#[derive(Default)]
pub struct HoverReadback {
    in_flight: Option<(HoverQuery, PendingHit)>,
    latest: Option<HoverQuery>,
    answered: Option<HoverQuery>,
}

/// All that decides what is under the cursor.
#[derive(Clone, Copy, PartialEq)]
struct HoverQuery {
    pixel: IVec2,
    size: UVec2,
    camera: Camera,
    step: u64,
}

impl DrawnFrame<'_> {
    /// What is drawn at one pixel. It waits for the GPU.
    fn hit_at(self, renderer: &mut Renderer, pixel: IVec2) -> Hit {
        let region = PictureRegion::pixel(self.size, pixel);
        renderer.read_hits(self.scene, self.frame, region, UVec2::ONE)[0]
    }

    /// What is drawn at each point of the grid of [`TAB_SAMPLES`]. It waits for the GPU.
    fn sample_hits(self, renderer: &mut Renderer) -> Vec<Hit> {
        let region = PictureRegion::whole(self.size);
        renderer.read_hits(self.scene, self.frame, region, TAB_SAMPLES)
    }
}

impl HoverReadback {
    /// Whether the hit on show is for an earlier cursor, camera or moment than the last frame's.
    pub fn is_behind(&self) -> bool {
        self.latest != self.answered
    }

    /// Returns the answer to the query in flight if that has come, and then sends `query`. Only one
    /// query is in flight at a time.
    fn poll(
        &mut self,
        renderer: &mut Renderer,
        drawn: DrawnFrame,
        query: HoverQuery,
    ) -> Option<Hit> {
        self.latest = Some(query);
        let mut hit = None;
        if let Some((earlier_query, pending_hit)) = &self.in_flight {
            hit = Some(pending_hit.poll(drawn.scene)?);
            self.answered = Some(*earlier_query);
        }
        let pending_hit = renderer.request_hit(drawn.scene, drawn.frame, drawn.size, query.pixel);
        self.in_flight = pending_hit.map(|pending_hit| (query, pending_hit));
        hit
    }
}

impl Picker {
    pub fn clear_selection(&mut self) {
        self.selected = None;
        self.is_dossier_open = false;
        self.selected_from = None;
        self.clicked_point = None;
    }

    pub fn is_hovering_person(&self) -> bool {
        self.hovered
            .as_ref()
            .is_some_and(|subject| subject.id.decode() == Thing::Person)
    }

    /// Counts how long the cursor and the wheel have been left alone.
    pub fn track_cursor_rest(&mut self, input: &Input, frame_s: f64) {
        let is_at_rest = self.rest_pixel == input.pointed_pixel && input.wheel == 0.0;
        self.rest_s = if is_at_rest {
            self.rest_s + frame_s
        } else {
            0.0
        };
        self.rest_pixel = input.pointed_pixel;
    }

    /// Brings the selected thing's dossier up to date, and clears the selection once the player has
    /// moved away. `player_position` is None unless the camera is with the player.
    pub fn refresh_selection(&mut self, world: &World, player_position: Option<Vec3>) {
        let selected_id = self.selected.as_ref().map(|subject| subject.id);
        self.selected = selected_id.and_then(|id| world.subject(id));

        let has_selection = self.selected.is_some() || self.clicked_point.is_some();
        match player_position {
            Some(position) if has_selection => {
                let selected_from = *self.selected_from.get_or_insert(position);
                if selected_from.distance(position) > MAX_SELECTION_DISTANCE_M {
                    self.clear_selection();
                }
            }
            _ => self.selected_from = None,
        }
    }

    /// Finds what is under the cursor in a frame that has been drawn, and changes the selection if
    /// there was a click or a press of Tab.
    pub fn pick(
        &mut self,
        renderer: &mut Renderer,
        readback: &mut HoverReadback,
        drawn: DrawnFrame,
        world: &World,
        input: &Input,
    ) {
        match self.hover_query(drawn, world, input) {
            // A click waits for the GPU, so that it picks exactly what is under it.
            Some(query) if input.is_clicked => {
                self.hit = drawn.hit_at(renderer, query.pixel);
                *readback = HoverReadback::default();
            }
            Some(query) => self.hit = readback.poll(renderer, drawn, query).unwrap_or(self.hit),
            None => {
                self.hit = Hit::default();
                *readback = HoverReadback::default();
            }
        }
        self.take_up_hit(world, input, || drawn.sample_hits(renderer));
    }

    /// The same for the pixel picture, which knows at once what each of its pixels shows.
    pub fn pick_in_pixel_picture(&mut self, picture: &PixelPicture, world: &World, input: &Input) {
        self.hit = self.pixel_in_use(input).map_or_else(Hit::default, |pixel| {
            picture.hit_at(pixel.floor().as_ivec2())
        });
        self.take_up_hit(world, input, || {
            let sample = |index: u32| UVec2::new(index % TAB_SAMPLES.x, index / TAB_SAMPLES.x);
            (0..TAB_SAMPLES.element_product())
                .map(|index| sample(index) * picture.viewport.size_px / TAB_SAMPLES)
                .map(|pixel| picture.hit_at(pixel.as_ivec2()))
                .collect()
        });
    }

    /// Hovers over the present hit, and acts on a click or on Tab. `sample_hits` gives what is drawn
    /// at each point of the grid of [`TAB_SAMPLES`].
    fn take_up_hit(
        &mut self,
        world: &World,
        input: &Input,
        sample_hits: impl FnOnce() -> Vec<Hit>,
    ) {
        // An outline round the vehicle that one is in would edge every window.
        let carrier = world
            .player()
            .and_then(|player| Some(player.passage?.vehicle));
        self.hovered = world
            .subject(self.hit.thing)
            .filter(|subject| Some(subject.id) != carrier);
        if input.is_clicked {
            self.select_hovered();
        }
        if self.pending_tab_steps != 0 {
            let buildings = buildings_left_to_right(&sample_hits());
            self.tab_through(&buildings, world);
        }
    }

    /// The cursor's pixel in the window. None if it is off the city, or has rested for too long.
    fn pixel_in_use(&self, input: &Input) -> Option<Vec2> {
        let is_in_use = input.is_clicked || self.rest_s < MAX_HOVER_REST_S;
        input.pointed_pixel.filter(|_| is_in_use)
    }

    /// The query for this frame's cursor, if that is in use.
    fn hover_query(&self, drawn: DrawnFrame, world: &World, input: &Input) -> Option<HoverQuery> {
        self.pixel_in_use(input).map(|window_pixel| HoverQuery {
            pixel: (window_pixel * drawn.scale).floor().as_ivec2(),
            size: drawn.size,
            camera: drawn.frame.camera,
            step: world.steps(),
        })
    }

    fn select_hovered(&mut self) {
        self.selected = self.hovered.clone();
        self.is_dossier_open = true;
        self.selected_from = None;
        self.clicked_point = self.hit.point;
    }

    /// Moves the selection along `buildings` by the pending steps, wrapping round at the ends.
    fn tab_through(&mut self, buildings: &[ThingId], world: &World) {
        let steps = std::mem::take(&mut self.pending_tab_steps);
        let selected_id = self.selected.as_ref().map(|subject| subject.id);
        let start = match buildings.iter().position(|&id| Some(id) == selected_id) {
            Some(index) => index as i32,
            // With none selected, a step forward is to the first and a step back to the last.
            None if steps > 0 => -1,
            None => 0,
        };
        self.selected = (start + steps)
            .checked_rem_euclid(buildings.len() as i32)
            .and_then(|index| world.subject(buildings[index as usize]));
        self.is_dossier_open = false;
    }
}

/// The buildings in a grid of [`TAB_SAMPLES`] hits, sorted by the mean column of what shows of
/// each. Slivers are left out, unless there is nothing larger.
fn buildings_left_to_right(hits: &[Hit]) -> Vec<ThingId> {
    let mut columns_by_building: BTreeMap<ThingId, Vec<u32>> = BTreeMap::new();
    for (hit, index) in hits.iter().zip(0..) {
        if matches!(hit.thing.decode(), Thing::Building(_)) {
            let columns = columns_by_building.entry(hit.thing).or_default();
            columns.push(index % TAB_SAMPLES.x);
        }
    }
    let largest_count = columns_by_building.values().map(Vec::len).max();
    let min_samples = largest_count.unwrap_or_default().min(MIN_BUILDING_SAMPLES);
    columns_by_building.retain(|_, columns| columns.len() >= min_samples);

    let mean_column = |id: &ThingId| {
        let columns = &columns_by_building[id];
        columns.iter().sum::<u32>() / columns.len() as u32
    };
    let mut buildings: Vec<ThingId> = columns_by_building.keys().copied().collect();
    buildings.sort_by_key(mean_column);
    buildings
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
        let frame = Frame::from_world(
            &world,
            Camera::iso(world.city().midtown().position.extend(3.0), 1, 300.0),
            0.0,
        );
        renderer.render_still(&mut scene, &frame, SIZE).unwrap();
        let hits = renderer.read_hits(&scene, &frame, PictureRegion::whole(SIZE), SIZE);
        let row = buildings_left_to_right(&hits);
        let first = row[0];
        let second = row[1];
        let third = row[2];

        let drawn = DrawnFrame {
            scene: &scene,
            frame: &frame,
            size: SIZE,
            scale: Vec2::ONE,
        };
        let mut picker = Picker::default();
        let mut hover = HoverReadback::default();
        // Returns what is hovered, what is selected, and whether more frames are needed.
        let mut point_at = |thing: ThingId, is_clicked: bool| {
            let index = hits.iter().position(|hit| hit.thing == thing).unwrap() as u32;
            let mut input = Input::default();
            input.pointed_pixel = Some(UVec2::new(index % SIZE.x, index / SIZE.x).as_vec2() + 0.5);
            input.is_clicked = is_clicked;
            picker.pick(&mut renderer, &mut hover, drawn, &world, &input);
            let [hovered, selected] = [&picker.hovered, &picker.selected]
                .map(|subject| subject.as_ref().map(|subject| subject.id));
            (hovered, selected, hover.is_behind())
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
