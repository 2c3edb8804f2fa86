//! What stands still, drawn in square tiles that are kept from frame to frame.
//!
//! A dot depends on nothing but its place in art space. So tiles meet without a seam, and a picture
//! that pans only moves.

use super::edges::{EdgeLine, NEIGHBOURS};
use super::grid::{ArtGrid, Dot, DotEffect};
use super::ink::{GLINT, OUTLINE, Ramp};
use super::mood::PictureMood;
use super::raster::{NearestFace, nearest_faces};
use super::recent::RecentCache;
use super::scenery::{Scenery, Storeys};
use super::space::{ArtRect, ArtSpace, Flattening, ROWS_PER_M, point_at};
use super::sprites::{PlacedSprite, SpriteSheet};
use super::surfaces::{Covering, face_dot, water_dot};
use crate::base::polygon::Rect;
use crate::city::City;
use crate::mesh::{Bounds, Class};
use glam::{IVec2, Vec3, Vec3Swizzles};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

const TILE_PX: i32 = 128;
/// These are 50 MB and 25 MB. A large picture keeps twice its own tiles, if that is more.
const MIN_TILES_KEPT: usize = 200;
const MAX_SHADOW_TILES: usize = 400;
/// A surface looks for its shadow so many pixels out along its normal, and so never shades itself.
const SHADOW_OFFSET: Vec3 = Vec3::new(2.0, 1.0, 1.7);
/// The water's depth is sampled this many pixels apart.
const SOUNDING_PX: i32 = 32;
/// What an edit changes lies within this distance of its areas.
const EDIT_MARGIN_M: f32 = 15.0;

struct ArtTile {
    dots: ArtGrid<Dot>,
    /// A stale tile is shown until there is time to draw it again.
    is_stale: Cell<bool>,
}

pub struct Backdrop {
    pub scenery: Scenery,
    pub sprites: SpriteSheet,
    pub mood: PictureMood,
    tiles: RecentCache<(Storeys, [i32; 2]), ArtTile>,
    /// For each pixel of [`Flattening::Shadow`], the height of the highest thing that falls on it.
    shadow_tiles: RecentCache<[i32; 2], ArtGrid<f32>>,
    last_shadow_tile: Option<Rc<ArtGrid<f32>>>,
}

fn tile_rect(tile: IVec2) -> ArtRect {
    ArtRect::new(tile * TILE_PX, IVec2::splat(TILE_PX))
}

impl Backdrop {
    pub fn new(city: &Arc<City>, space: ArtSpace, mood: PictureMood) -> Self {
        Self {
            scenery: Scenery::new(city, space),
            sprites: SpriteSheet::new(space, mood),
            mood,
            tiles: RecentCache::new(MIN_TILES_KEPT),
            shadow_tiles: RecentCache::new(MAX_SHADOW_TILES),
            last_shadow_tile: None,
        }
    }

    /// Takes up a city, a side of the view and a mood, and keeps whatever still suits them.
    pub fn update(&mut self, city: &Arc<City>, space: ArtSpace, mood: PictureMood) {
        self.last_shadow_tile = None;
        if !Arc::ptr_eq(city, &self.scenery.city) {
            match city.areas_changed_from(&self.scenery.city) {
                Some(areas) => self.follow_edits(city, &areas),
                None => *self = Self::new(city, space, mood),
            }
        }
        if space == self.scenery.space && mood == self.mood {
            return;
        }
        if space != self.scenery.space {
            self.scenery.turn_to(space);
            self.tiles.clear();
        }
        self.mood = mood;
        self.sprites = SpriteSheet::new(space, mood);
        self.shadow_tiles.clear();
        self.tiles.values().for_each(|tile| tile.is_stale.set(true));
    }

    fn follow_edits(&mut self, city: &Arc<City>, areas: &[Rect]) {
        /// Nothing but a building stands higher than this above the ground.
        const MAX_STRUCTURE_M: f32 = 80.0;
        let areas = Vec::from_iter(areas.iter().map(|area| area.grown(EDIT_MARGIN_M)));
        let space = self.scenery.space;
        let length = self.mood.shadow_length.unwrap_or_default();
        for area in &areas {
            let top_in = |city: &City| {
                let buildings = city.buildings_in(*area).into_iter();
                let peaks = buildings.map(|index| city.buildings[index].peak_level_m());
                let ground_m = city.ground_height_m(area.centre());
                peaks.fold(ground_m + MAX_STRUCTURE_M, f32::max)
            };
            let top_m = top_in(city).max(top_in(&self.scenery.city));
            let bounds = Bounds {
                min: area.min.extend(0.0),
                max: area.max.extend(top_m + EDIT_MARGIN_M),
            };
            let mut seen = space.rect_of(&bounds, Flattening::Picture);
            seen.max.x += (length * bounds.max.z * ROWS_PER_M) as i32;
            for tile in self
                .tiles
                .values()
                .filter(|tile| tile.dots.rect.touches(seen))
            {
                tile.is_stale.set(true);
            }
            let shaded = space.rect_of(&bounds, Flattening::Shadow(length));
            self.shadow_tiles
                .retain(|_, tile| !tile.rect.touches(shaded));
        }
        self.scenery.follow_edits(city, &areas);
    }

    /// Fills a picture with what stands still. It draws every missing tile, and a stale one only if
    /// `has_time` allows. Returns whether any is still stale.
    pub fn fill(
        &mut self,
        picture: &mut ArtGrid<Dot>,
        storeys: Storeys,
        has_time: &dyn Fn() -> bool,
    ) -> bool {
        let tiles = picture.rect.squares(TILE_PX);
        self.tiles
            .reserve(2 * tiles.grown(1).size().element_product() as usize);
        let mut has_renewed = false;
        let mut is_behind = false;
        for place in tiles.pixels() {
            let kept = self.tiles.get((storeys, place.into()));
            let can_wait =
                |tile: &Rc<ArtTile>| !tile.is_stale.get() || (has_renewed && !has_time());
            let tile = kept.filter(can_wait).unwrap_or_else(|| {
                has_renewed = true;
                self.renew(place, storeys)
            });
            is_behind |= tile.is_stale.get();
            picture.copy_from(&tile.dots);
        }
        is_behind
    }

    /// Opens a round hole about a pixel, in which every building ends at its ground floor. Returns
    /// whether any of its tiles is still stale.
    pub fn cut_away(
        &mut self,
        picture: &mut ArtGrid<Dot>,
        middle: IVec2,
        has_time: &dyn Fn() -> bool,
    ) -> bool {
        const RADII: IVec2 = IVec2::new(210, 130);
        let rect = ArtRect::new(middle - RADII, 2 * RADII + 1).intersection(picture.rect);
        let mut cut = ArtGrid::filled(rect, Dot::CLEAR);
        let is_behind = self.fill(&mut cut, Storeys::Ground, has_time);
        let is_inside =
            |pixel: IVec2| ((pixel - middle).as_vec2() / RADII.as_vec2()).length() < 1.0;
        for pixel in rect.pixels().filter(|&pixel| is_inside(pixel)) {
            let is_rim = !NEIGHBOURS.into_iter().all(|step| is_inside(pixel + step));
            if !is_rim {
                picture[pixel] = cut[pixel];
            } else if picture[pixel] != cut[pixel] {
                picture[pixel].ink = Ramp::Iron.at(OUTLINE);
                picture[pixel].effect = DotEffect::None;
            }
        }
        is_behind
    }

    /// Draws the missing tiles around a picture for as long as `has_time` allows, so that a pan
    /// finds them ready. Returns whether any is left.
    pub fn draw_ahead(&mut self, rect: ArtRect, has_time: &dyn Fn() -> bool) -> bool {
        for place in rect.squares(TILE_PX).grown(1).pixels() {
            if self.tiles.get((Storeys::All, place.into())).is_none() {
                if !has_time() {
                    return true;
                }
                self.renew(place, Storeys::All);
            }
        }
        false
    }

    fn renew(&mut self, place: IVec2, storeys: Storeys) -> Rc<ArtTile> {
        let tile = ArtTile {
            dots: self.draw_tile(tile_rect(place), storeys),
            is_stale: Cell::new(false),
        };
        self.tiles.insert((storeys, place.into()), tile)
    }

    fn draw_tile(&mut self, rect: ArtRect, storeys: Storeys) -> ArtGrid<Dot> {
        let in_view = self
            .scenery
            .in_view(rect.grown(1), Flattening::Picture, storeys);
        let nearest = nearest_faces(in_view.faces(), rect.grown(1), 0.0);
        let mut soundings = None;
        let mood = self.mood;
        let mut dots = ArtGrid::from_fn(rect, |pixel| {
            let NearestFace { face, height } = nearest[pixel];
            let mut dot = match face {
                Some(face) => face_dot(face, pixel, height, &mood),
                None => {
                    let soundings = soundings.get_or_insert_with(|| self.soundings(rect));
                    water_dot(pixel, depth_at(soundings, pixel))
                }
            };
            if dot.effect == DotEffect::Water {
                if is_at_shore(&nearest, pixel) {
                    dot.ink = Ramp::Sky.at(GLINT);
                }
            } else if let Some(line) = EdgeLine::at(&nearest, pixel) {
                dot.ink = line.inked(dot.ink);
                if line >= EdgeLine::SoftOutline && dot.effect != DotEffect::Neon {
                    dot.effect = DotEffect::None;
                }
            }
            let normal = face.map_or(Vec3::Z, |face| face.normal);
            let point = point_at(pixel, height) + normal * SHADOW_OFFSET;
            if !dot.is_in_shadow && self.shadow_top(point) > point.z {
                dot.fall_into_shadow();
            }
            dot
        });
        for prop in &in_view.props {
            if let Some(sprite) = self.sprites.place(prop) {
                self.draw_sprite(&sprite, &mut dots);
            }
        }
        dots
    }

    /// Draws a sprite, in the shadow of whatever is higher than it.
    pub fn draw_sprite(&mut self, sprite: &PlacedSprite, onto: &mut ArtGrid<Dot>) {
        sprite.draw(onto, |pixel, height| {
            self.shadow_top(point_at(pixel, height)) > sprite.top() + 1.0
        });
    }

    /// Returns the height of the highest thing on the sun's ray through a point.
    fn shadow_top(&mut self, point: Vec3) -> f32 {
        let Some(length) = self.mood.shadow_length else {
            return f32::NEG_INFINITY;
        };
        let flattening = Flattening::Shadow(length);
        let pixel = flattening.pixel_of(point);
        if let Some(&top) = self
            .last_shadow_tile
            .as_ref()
            .and_then(|tile| tile.get(pixel))
        {
            return top;
        }
        let place = pixel.div_euclid(IVec2::splat(TILE_PX));
        let tile = self.shadow_tiles.get_or_make(place.into(), || {
            draw_shadow_tile(
                &mut self.scenery,
                &mut self.sprites,
                tile_rect(place),
                flattening,
            )
        });
        self.last_shadow_tile.insert(tile)[pixel]
    }

    /// Samples how deep the water looks, at the corners of a coarse grid over a rectangle.
    fn soundings(&self, rect: ArtRect) -> ArtGrid<f32> {
        /// The water deepens by a tone over this distance from a quay, or this depth of its bed.
        const SHELF_M: f32 = 16.0;
        const BED_M: f32 = 1.2;
        let terrain = &self.scenery.city.terrain;
        let mut corners = rect.squares(SOUNDING_PX);
        corners.max += 1;
        ArtGrid::from_fn(corners, |corner| {
            let spot = self
                .scenery
                .space
                .to_grid(point_at(corner * SOUNDING_PX, 0.0))
                .xy();
            let offshore = terrain
                .lands
                .iter()
                .map(|land| land.coast.distance_to_outline(spot) / SHELF_M);
            let depth = offshore.fold(-terrain.mainland.height_at(spot) / BED_M, f32::min);
            (0.3 + depth).clamp(0.0, 2.2)
        })
    }
}

fn depth_at(soundings: &ArtGrid<f32>, pixel: IVec2) -> f32 {
    let cell = pixel.div_euclid(IVec2::splat(SOUNDING_PX));
    let share = (pixel - cell * SOUNDING_PX).as_vec2() / SOUNDING_PX as f32;
    let row =
        |left: IVec2| soundings[left] + (soundings[left + IVec2::X] - soundings[left]) * share.x;
    row(cell) + (row(cell + IVec2::Y) - row(cell)) * share.y
}

/// Whether a pixel of water is next to something that stands in it.
fn is_at_shore(nearest: &ArtGrid<NearestFace>, pixel: IVec2) -> bool {
    const MAX_RISE: f32 = 2.0;
    NEIGHBOURS.into_iter().any(|step| {
        let there = nearest[pixel + step];
        let is_land = there
            .face
            .is_some_and(|face| !matches!(face.covering, Covering::Water));
        is_land && there.height < nearest[pixel].height + MAX_RISE
    })
}

/// The ground casts no shadow, since its slopes have tones of their own. A road does, for it may be
/// on a bridge.
fn draw_shadow_tile(
    scenery: &mut Scenery,
    sprites: &mut SpriteSheet,
    rect: ArtRect,
    flattening: Flattening,
) -> ArtGrid<f32> {
    let in_view = scenery.in_view(rect, flattening, Storeys::All);
    let mut tops = ArtGrid::filled(rect, f32::NEG_INFINITY);
    let mut raise = |pixel: IVec2, height: f32| {
        if let Some(top) = tops.get_mut(pixel) {
            *top = top.max(height);
        }
    };
    for face in in_view.faces() {
        if !matches!(face.class, Class::Sidewalk | Class::Terrain | Class::Ground) {
            face.rasterise(flattening, rect, &mut raise);
        }
    }
    for sprite in in_view.props.iter().filter_map(|prop| sprites.place(prop)) {
        // The ground looks for its shadow from a little above itself.
        let foot = flattening.pixel_of(sprite.foot + Vec3::Z * SHADOW_OFFSET.z);
        for (offset, height) in sprite.shadow() {
            raise(foot + offset, sprite.foot.z + height);
        }
    }
    tops
}
