//! A wall, laid out in whole pixels: every bay is as wide as the next, and holds the same drawing.

mod bands;

use super::shop::ShopRow;
use super::windows::{self, BALCONY, FIRE_ESCAPE, MURALS};
use crate::base::random::{hashed_fraction, hashed_pick};
use crate::city::{Building, BuildingFamily, BuildingUse, Wall};
use crate::render::pixel::grid::DotEffect;
use crate::render::pixel::ink::{DEEP, Ink, LIGHT, MID, Ramp, SHADE, cell_hash};
use crate::render::pixel::raster::TO_LIGHT;
use crate::render::pixel::space::{ArtSpace, ROWS_PER_M};
use crate::render::pixel::stamp::{Stamp, Strewing};
use glam::{IVec2, Vec3};
use std::ops::Range;

/// The numbers that keep a building's choices apart from those of its mesh.
const DESIGN_TRAIT: u32 = 3000;
const PAINT_TRAIT: u32 = 3001;
const TRIM_TRAIT: u32 = 3002;
const BAYS_PER_OFFICE: i32 = 3;
const CORNICE_ROWS: i32 = 3;
const PANE_ROWS: i32 = 4;

#[rustfmt::skip]
const BRICKS: Strewing = Strewing {
    stamps: &[
        Stamp(&["dddd"]),
        Stamp(&["dddd..", "......", "..dddd"]),
        Stamp(&["dd"]),
        Stamp(&["..dd", "....", "dd.."]),
    ],
    cell_size: IVec2::new(12, 7),
    percent: 50,
};

/// How the upper floors are glazed.
#[derive(Clone, Copy, PartialEq)]
enum Glazing {
    Blank,
    Punched,
    /// Bands of glass from end to end.
    Ribbon,
    Curtain,
    /// The open floors of a garage, or of a building that is going up.
    Decks,
}

pub struct FacadeLayout {
    family: BuildingFamily,
    glazing: Glazing,
    /// The building's id, and a number that tells this wall from its others.
    seed: u32,
    wall_key: u32,
    /// The inks of the wall and of its trim, and the ramp of its doors and shutters.
    wall: Ink,
    trim: Ink,
    paint: Ramp,
    /// The left end of the street's level under it, and the rows that this falls by in a column.
    origin: Vec3,
    slope: f32,
    leans: bool,
    floor_rows: f32,
    floors: Range<i32>,
    /// The picture's column at which the first bay starts, and the columns of each.
    first_column: i32,
    bay_columns: i32,
    /// From one bay to the next. Only a civic building's differs, to keep to its piers.
    bay_pitch: f32,
    bay_count: i32,
    window: Option<Stamp>,
    /// What hangs in front of some bays in place of the window, and how many bays apart.
    projection: Option<(Stamp, i32)>,
    door: Option<(Stamp, i32)>,
    has_shops: bool,
}

/// Where a pixel is in a wall's grid.
#[derive(Clone, Copy)]
pub struct BayPixel {
    pub bay: i32,
    pub floor: i32,
    /// From the left of the bay, and up from the floor.
    pub column: i32,
    pub row: i32,
    pub rows_in_floor: i32,
}

/// Walls have more contrast than other faces, so that their patterns have tones to spare.
pub fn wall_tone(lightness: f32) -> i32 {
    match lightness {
        0.4.. => LIGHT,
        0.0.. => MID,
        _ => SHADE,
    }
}

fn glazing_of(building: &Building, wall: &Wall) -> Glazing {
    let has_ribbons = hashed_fraction(building.id.0, DESIGN_TRAIT) < 0.5;
    match building.family {
        _ if wall.is_blank => Glazing::Blank,
        _ if building.usage == BuildingUse::BuildingSite => Glazing::Decks,
        BuildingFamily::Garage => Glazing::Decks,
        BuildingFamily::GlassTower => Glazing::Curtain,
        BuildingFamily::ConcreteOffice if has_ribbons => Glazing::Ribbon,
        _ => Glazing::Punched,
    }
}

impl FacadeLayout {
    /// Lays out one of a building's walls. None if it faces away.
    pub fn new(space: ArtSpace, building: &Building, wall: &Wall, number: u32) -> Option<Self> {
        use Ramp::*;
        let base_m = building.foundation.base_level_m;
        let origin = space.to_art(wall.start.extend(base_m));
        let way =
            space.to_art((wall.start + wall.direction * wall.length_m).extend(base_m)) - origin;
        if way.x < 1.0 {
            return None;
        }
        let seed = building.id.0;
        let slope = way.y / way.x;
        let tone = wall_tone(space.turned(wall.outward().extend(0.0)).dot(TO_LIGHT));
        let ramp = match Ramp::for_color(building.wall_color) {
            Slate | Iron if building.family == BuildingFamily::GlassTower => Navy,
            ramp => ramp,
        };
        let trim = match ramp {
            White | Cream => White,
            _ => hashed_pick(seed, TRIM_TRAIT, &[Cream, Cream, White]),
        };
        let paints = match ramp {
            Brick | DarkBrick | Terracotta | Brown => [Teal, Leaf, Navy, Iron],
            Mint | Sky | Rose | Teal | Blue => [White, Navy, White, Brown],
            _ => [Teal, Blue, Red, Leaf],
        };

        // Bays are an even number of columns, and start on a stair, so that all are sheared alike.
        let true_pitch = way.x / wall.bay_count as f32;
        let bay_pitch = match building.family {
            BuildingFamily::Civic => true_pitch.max(2.0),
            _ => 2.0 * (true_pitch / 2.0 - 0.2).round().max(1.0),
        };
        let bay_columns = bay_pitch as i32 & !1;
        let bay_count = ((way.x / bay_pitch + 0.01) as i32).max(1);
        let first_column = (origin.x + (way.x - bay_count as f32 * bay_pitch) / 2.0).floor() as i32;
        let choice = (hashed_fraction(seed, DESIGN_TRAIT) * 120.0) as usize;
        let door_bay = |door_m: f32| (door_m / wall.length_m * bay_count as f32) as i32;
        let projection = match building.family {
            BuildingFamily::Apartments if choice % 5 > 1 => Some((BALCONY, 2 + choice as i32 % 2)),
            BuildingFamily::Tenement if wall.faces_street && choice % 5 > 1 => {
                Some((FIRE_ESCAPE, 5))
            }
            _ => None,
        };
        let mut layout = Self {
            family: building.family,
            glazing: glazing_of(building, wall),
            seed,
            wall_key: seed.wrapping_mul(64).wrapping_add(number),
            wall: ramp.at(tone),
            trim: trim.at(tone),
            paint: hashed_pick(seed, PAINT_TRAIT, &paints),
            origin,
            slope,
            leans: wall.top_ends.is_some(),
            floor_rows: building.floor_height_m() * ROWS_PER_M,
            floors: wall.floors.start as i32..wall.floors.end as i32,
            first_column,
            bay_columns,
            bay_pitch,
            bay_count,
            window: windows::window(building, choice, bay_columns - 2),
            projection: projection.filter(|(stamp, _)| stamp.size().x <= bay_columns),
            door: windows::door(building.family, bay_columns).zip(wall.door_m.map(door_bay)),
            has_shops: wall.has_shops && bay_columns >= 4,
        };
        if layout.street_row(first_column) != layout.street_row(first_column + 1) {
            layout.first_column += 1;
        }
        Some(layout)
    }

    /// The lowest row of the ground floor in a column.
    fn street_row(&self, column: i32) -> i32 {
        let fall = self.slope * (column as f32 + 0.5 - self.origin.x);
        (self.origin.y - self.origin.z + fall - 0.5).floor() as i32
    }

    /// The rows from the street up to a floor.
    fn floor_level(&self, floor: i32) -> i32 {
        (floor as f32 * self.floor_rows).round() as i32
    }

    fn locate(&self, column: i32, level: i32) -> BayPixel {
        let floor = ((level as f32 + 0.5) / self.floor_rows).floor() as i32;
        let floor = floor.clamp(self.floors.start, self.floors.end - 1);
        let along = column - self.first_column;
        let bay = (along as f32 / self.bay_pitch).floor();
        BayPixel {
            bay: bay as i32,
            floor,
            column: along - ((bay * self.bay_pitch).floor() as i32 & !1),
            row: level - self.floor_level(floor),
            rows_in_floor: self.floor_level(floor + 1) - self.floor_level(floor),
        }
    }

    pub fn paint(&self, pixel: IVec2, height: f32) -> (Ink, DotEffect) {
        let level = if self.leans {
            (height - self.origin.z) as i32
        } else {
            self.street_row(pixel.x) - pixel.y
        };
        let place = self.locate(pixel.x, level);
        let is_in_bays = (0..self.bay_count).contains(&place.bay);
        let door = self
            .door
            .filter(|&(_, bay)| place.floor == 0 && bay == place.bay);
        let opening = match self.glazing {
            Glazing::Blank => self.mural(pixel.x, level),
            _ if door.is_some() => {
                door.and_then(|(stamp, _)| self.stamped(stamp, pixel, place, 0..stamp.size().y))
            }
            _ if place.floor == 0 && self.has_shops => is_in_bays.then(|| self.shop(place)),
            Glazing::Curtain => Some(self.curtain(pixel, place, level)),
            _ if !is_in_bays => None,
            Glazing::Punched => self.punched(pixel, place),
            Glazing::Ribbon | Glazing::Decks => self.band(place),
        };
        opening.unwrap_or_else(|| (self.walling(pixel.x, place, level), DotEffect::None))
    }

    /// The wall itself, with its plinth, its string course and its cornice.
    fn walling(&self, column: i32, place: BayPixel, level: i32) -> Ink {
        let below_top = self.floor_level(self.floors.end) - 1 - level;
        let is_blank = self.glazing == Glazing::Blank;
        let is_house = self.family == BuildingFamily::House;
        let is_dressed = !is_blank && !is_house && self.glazing == Glazing::Punched;
        let has_base = is_dressed && (self.has_shops || self.family.is_office());
        let is_brick = matches!(
            self.wall.ramp,
            Ramp::Brick | Ramp::DarkBrick | Ramp::Terracotta | Ramp::Brown
        );
        let along = column - self.first_column;
        match below_top {
            ..=0 if is_dressed => self.trim,
            1 if is_dressed && along & 2 == 0 => self.trim.shifted(-1),
            ..CORNICE_ROWS if !is_blank => self.wall.shifted(-1),
            _ if level < 2 => Ramp::Stone.at(self.wall.tone().min(MID)),
            _ if has_base && place.floor == 1 && place.row == 0 => self.trim,
            _ if is_house && !is_brick && level % 4 == 0 => self.wall.shifted(-1),
            _ if is_brick || is_blank => {
                let brick = BRICKS.letter_at(IVec2::new(along, level), self.wall_key);
                self.wall.shifted(-i32::from(brick.is_some()))
            }
            _ => self.wall,
        }
    }

    fn punched(&self, pixel: IVec2, place: BayPixel) -> Option<(Ink, DotEffect)> {
        const SILL_SHARE: f32 = 0.45;
        const GLAZED_SHARE: f32 = 0.72;
        if let Some((stamp, spacing)) = self.projection
            && place.floor > 0
            && place.bay % spacing == 1
        {
            return self.stamped(stamp, pixel, place, 0..stamp.size().y);
        }
        let window = self.window?;
        // A tall storey's windows are drawn out, by whole panes.
        let panes = ((self.floor_rows * GLAZED_SHARE) as i32 - window.size().y).max(0) / PANE_ROWS;
        let rows = window.size().y + panes * PANE_ROWS;
        let sill = ((self.floor_rows - rows as f32) * SILL_SHARE) as i32;
        self.stamped(window, pixel, place, sill..sill + rows)
    }

    /// Draws a stamp in the middle of a bay, over some `rows` above its floor. If those are more
    /// than it has, its middle is repeated.
    fn stamped(
        &self,
        stamp: Stamp,
        pixel: IVec2,
        place: BayPixel,
        rows: Range<i32>,
    ) -> Option<(Ink, DotEffect)> {
        let size = stamp.size();
        let column = place.column - (self.bay_columns - size.x) / 4 * 2;
        let mut row = place.row;
        // Off the grid, each drawing is sheared by the nearest even slope, and so stays whole.
        if !self.leans && (self.slope.abs() - 0.5).abs() > 0.001 {
            let even_slope = match self.slope.abs() {
                ..0.12 => 0.0,
                0.12..0.36 => 0.25,
                steeper => (2.0 * steeper).round() / 2.0,
            };
            let fall = (even_slope * column as f32).floor().copysign(self.slope) as i32;
            row += self.street_row(pixel.x - column) + fall - self.street_row(pixel.x);
        }
        let extra_rows = rows.len() as i32 - size.y;
        let middle = size.y / 2 - 1;
        let from_top = match rows.end - 1 - row {
            upper if upper < middle => upper,
            inner if inner < middle + extra_rows => middle + (inner - middle) % PANE_ROWS,
            lower => lower - extra_rows,
        };
        let letter = stamp.letter_at(IVec2::new(column, from_top))?;
        Some(self.lettered(letter, place))
    }

    /// The hash of the room behind a pixel.
    fn room(&self, place: BayPixel) -> u32 {
        let bays_per_room = if self.family.is_office() {
            BAYS_PER_OFFICE
        } else {
            1
        };
        let room = IVec2::new(place.bay.div_euclid(bays_per_room), place.floor);
        cell_hash(room, self.wall_key)
    }

    /// What a letter of `windows.rs` stands for.
    fn lettered(&self, letter: u8, place: BayPixel) -> (Ink, DotEffect) {
        let [rank, drapes, glint, _] = self.room(place).to_le_bytes();
        let tone = self.wall.tone();
        let sunlit = i32::from(tone > SHADE);
        let ink = match letter {
            b'G' => return (Ramp::Navy.at(DEEP + sunlit), DotEffect::Silhouette(rank)),
            b'c' if drapes < 60 => return (Ramp::Cream.at(tone - 1), DotEffect::Silhouette(rank)),
            b'h' if glint < 110 => return (Ramp::Blue.at(MID + 2 * sunlit), DotEffect::Pane(rank)),
            b'g' | b'c' | b'h' => return (Ramp::Blue.at(SHADE + sunlit), DotEffect::Pane(rank)),
            b'y' => return (Ramp::Ochre.at(MID + sunlit), DotEffect::Neon),
            b'x' => return (Ramp::Red.at(MID + sunlit), DotEffect::Neon),
            b'*' => return (Ramp::Navy.at(MID), DotEffect::Lamp),
            b'l' => self.wall.shifted(1),
            b'd' => self.wall.shifted(-1),
            b'F' => self.trim,
            b'f' => self.trim.shifted(-1),
            b'A' => self.paint.at(MID + sunlit),
            b'a' => self.paint.at(SHADE + sunlit),
            b'v' => Ramp::Leaf.at(MID + sunlit),
            b'r' => Ramp::Red.at(SHADE + 3 * sunlit),
            _ => Ramp::Iron.at(tone),
        };
        (ink, DotEffect::None)
    }

    fn shop(&self, place: BayPixel) -> (Ink, DotEffect) {
        let row = ShopRow {
            key: self.wall_key,
            first_bay: i32::from(self.door.is_some_and(|(_, bay)| bay == 0)),
            bay_count: self.bay_count,
            bay_columns: self.bay_columns,
            wall: self.wall,
            trim: self.trim,
        };
        row.paint(place)
    }

    /// An advertisement high on some party walls.
    fn mural(&self, column: i32, level: i32) -> Option<(Ink, DotEffect)> {
        const MARGIN: i32 = 8;
        let stamp =
            *MURALS.get(cell_hash(IVec2::ZERO, self.wall_key) as usize % (3 * MURALS.len()))?;
        if self.paint == Ramp::White {
            return None;
        }
        let width = self.bay_count * self.bay_columns;
        let top = self.floor_level(self.floors.end) - MARGIN;
        if IVec2::new(width, top)
            .cmplt(2 * (stamp.size() + MARGIN))
            .any()
        {
            return None;
        }
        let left = self.first_column + (width - 2 * stamp.size().x) / 4 * 2;
        let letter = stamp.letter_at(IVec2::new(column - left, top - level) >> 1)?;
        Some(self.lettered(letter, self.locate(column, level)))
    }
}
