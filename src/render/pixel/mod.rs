//! The iso view as pixel art. It is drawn on the CPU, in inks from fixed banks.
//!
//! | Word | Meaning |
//! |---|---|
//! | art pixel | One pixel of the drawing, which is shown as a block of the picture's |
//! | bank | The 64 colours that a picture may use |
//! | ramp, tone, ink | Six of those for one material; a place in a ramp; a ramp with a tone |
//! | dot | An art pixel's ink, with its height and what it shows |
//! | stamp | A small drawing that is written as text |
//!
//! A frame is: the tiles of what stands still, ripples, the sprites of what moves, the lights, and
//! the weather. `docs/pixel.md` has the contracts.

mod banks;
mod country;
mod edges;
mod effects;
mod grid;
mod ink;
mod lights;
mod mood;
mod picture;
mod raster;
mod recent;
mod scenery;
mod screen;
mod space;
mod sprites;
mod stamp;
mod still;
mod surfaces;
#[cfg(test)]
mod tests;
mod tiles;

pub use picture::PixelPicture;
pub use space::ArtViewport;
pub use still::PixelStill;

use super::Environment;
use super::scene::props::find_flocks;
use crate::camera::ART_PIXELS_PER_M;
use crate::mesh::instances::{AvatarView, Flock, Instance, StrideLengths};
use crate::mesh::models::Model;
use banks::Bank;
use glam::{Vec2, Vec3};
use grid::{ArtGrid, Dot};
use mood::PictureMood;
use scenery::{Storeys, instance_bounds};
use space::{ArtRect, Flattening};
use sprites::PlacedSprite;
use std::sync::Arc;
use tiles::Backdrop;

/// A mover whose foot is further than this outside a picture cannot reach into it, with its shadow
/// or its beam.
const MOVER_REACH_PX: i32 = 110;
/// A walk has four frames in this distance.
const STRIDES: StrideLengths = StrideLengths {
    walk_m: 1.4,
    jog_m: 2.0,
};

/// Draws pixel pictures, and keeps what the next one is likely to need.
#[derive(Default)]
pub struct PixelArtist {
    backdrop: Option<Backdrop>,
    flocks: Vec<Flock>,
    /// Whether the last picture left tiles to be drawn, in it or around it.
    pub is_busy: bool,
}

impl PixelArtist {
    /// Draws a picture for a window. It has no gaps however short the time is, but what has changed
    /// may show as it was until `has_time` allows.
    pub fn draw(&mut self, still: PixelStill, has_time: &dyn Fn() -> bool) -> PixelPicture {
        self.draw_part(still, still.viewport.rect(), has_time)
    }

    /// Makes ready for a pan away from a picture, for as long as `has_time` allows.
    pub fn draw_ahead(&mut self, picture: &PixelPicture, has_time: &dyn Fn() -> bool) {
        if let Some(backdrop) = &mut self.backdrop {
            self.is_busy |= backdrop.draw_ahead(picture.dots.rect, has_time);
        }
    }

    fn draw_part(
        &mut self,
        still: PixelStill,
        rect: ArtRect,
        has_time: &dyn Fn() -> bool,
    ) -> PixelPicture {
        let city = still.world.shared_city();
        let space = still.viewport.space;
        let environment = Environment::from_world(still.world, still.step_lag);
        let mood = PictureMood::of(&environment);
        if !(self.backdrop.as_ref()).is_some_and(|kept| Arc::ptr_eq(&kept.scenery.city, city)) {
            self.flocks = find_flocks(city);
        }
        let backdrop = self
            .backdrop
            .get_or_insert_with(|| Backdrop::new(city, space, mood));
        backdrop.update(city, space, mood);

        let mut dots = ArtGrid::filled(rect, Dot::CLEAR);
        self.is_busy = backdrop.fill(&mut dots, Storeys::All, has_time);
        if let Some(point) = still.cutaway {
            let middle = Flattening::Picture.pixel_of(space.to_art(point));
            self.is_busy |= backdrop.cut_away(&mut dots, middle, has_time);
        }
        effects::add_ripples(&mut dots, &environment);

        let bank = Bank::for_environment(&environment);
        let flocks = if bank == Bank::Night {
            &[]
        } else {
            &self.flocks[..]
        };
        let mut movers = movers_near(still, rect, flocks);
        let signals = backdrop
            .scenery
            .props_in(rect.grown(MOVER_REACH_PX), Flattening::Picture);
        for signal in signals.filter(|prop| prop.instance.model.is_signal()) {
            movers.push(
                signal
                    .instance
                    .with_current_lights(&city.props[signal.index], still.world),
            );
        }
        let sprites = Vec::from_iter(
            movers
                .iter()
                .filter_map(|mover| backdrop.sprites.place(mover)),
        );
        for sprite in &sprites {
            cast_shadow(sprite, &mut dots);
        }
        for mover in &movers {
            effects::add_spray_or_flames(&mut dots, space, mover, &environment);
        }
        for sprite in &sprites {
            backdrop.draw_sprite(sprite, &mut dots);
        }

        lights::light_up(
            &mut dots,
            &backdrop.scenery,
            still.world,
            &environment,
            &movers,
        );
        effects::add_weather(&mut dots, &environment);
        PixelPicture {
            viewport: still.viewport,
            camera: still.viewport.camera(),
            bank,
            dots,
            movers,
        }
    }
}

/// Returns whatever moves in and around a rectangle: traffic, people, birds and the player.
fn movers_near(still: PixelStill, rect: ArtRect, flocks: &[Flock]) -> Vec<Instance> {
    /// A flock's birds stay within this distance of its centre.
    const FLOCK_REACH_PX: i32 = 600;
    let PixelStill {
        world, step_lag, ..
    } = still;
    let space = still.viewport.space;
    let pixel_of = |position: Vec3| Flattening::Picture.pixel_of(space.to_art(position));
    let reach = rect.grown(MOVER_REACH_PX);
    let is_near = |_: Model, position: Vec3| reach.contains(pixel_of(position));
    // The height of a circle on the map is not known, so only its columns tell.
    let is_circle_near = |centre: Vec2, radius_m: f32| {
        let columns = reach.grown((radius_m * ART_PIXELS_PER_M) as i32);
        (columns.min.x..columns.max.x).contains(&pixel_of(centre.extend(0.0)).x)
    };
    let mut movers = Vec::new();
    Instance::add_movers(
        &mut movers,
        world,
        step_lag,
        STRIDES,
        is_near,
        is_circle_near,
    );

    for flock in flocks {
        if rect
            .grown(FLOCK_REACH_PX)
            .contains(pixel_of(flock.centre()))
        {
            movers.extend(flock.birds(world.elapsed_s(step_lag), None));
        }
    }
    if let Some(player) = world.player() {
        let side = world.city().network.side;
        if player.passage.is_none() {
            let avatar = player.avatar(step_lag);
            movers.extend(Instance::from_avatar(
                &avatar,
                AvatarView::ThirdPerson,
                side,
                STRIDES,
            ));
        }
        movers.extend(
            player
                .left_vehicles
                .iter()
                .filter_map(Instance::from_left_vehicle),
        );
    }
    movers.retain(|mover| {
        space
            .rect_of(&instance_bounds(mover), Flattening::Picture)
            .touches(reach)
    });
    movers
}

/// Darkens the ground that a mover's shadow falls on, as far as that is level with its foot.
fn cast_shadow(sprite: &PlacedSprite, dots: &mut ArtGrid<Dot>) {
    const MAX_STEP_ROWS: f32 = 2.5;
    let foot = Flattening::Picture.pixel_of(sprite.foot);
    for (offset, _) in sprite.shadow() {
        if let Some(dot) = dots.get_mut(foot + offset)
            && (dot.height - sprite.foot.z).abs() < MAX_STEP_ROWS
        {
            dot.fall_into_shadow();
        }
    }
}
