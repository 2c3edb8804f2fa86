//! People, and the animals and prams among them. All are drawn facing right, and mirrored.
//!
//! `h` is hair, `s` skin, `t` the top, `p` the trousers, `k` shoes and `u` an umbrella or a bag. A
//! capital is the same in shade.

use super::{blank, paint_stamp, tint_ramp};
use crate::mesh::figure::{BACKPACK, CAP, COAT, LONG_HAIR, SKIRT, UMBRELLA};
use crate::mesh::instances::Instance;
use crate::mesh::instances::state::FigureState;
use crate::mesh::looks::PERSON_PALETTE;
use crate::mesh::models::{Bird, Manner, Model};
use crate::render::pixel::grid::{ArtGrid, Dot};
use crate::render::pixel::ink::{DEEP, GLINT, Ink, LIGHT, MID, Ramp, SHADE};
use crate::render::pixel::space::ArtSpace;
use crate::render::pixel::stamp::Stamp;
use glam::{IVec2, Vec3};
use std::f32::consts::PI;

/// Anyone who is smaller than this share of the figure is a child.
const CHILD_STATURE: f32 = 0.8;
const SADDLE_ROWS: i32 = 2;

const FACE: Stamp = Stamp(&[".hhH.", ".hss.", ".HsS."]);
const BACK_OF_HEAD: Stamp = Stamp(&[".hhH.", ".hhH.", ".HHs."]);
const FACE_WITH_LONG_HAIR: Stamp = Stamp(&[".hhH.", "hhss.", "hHsS."]);
const BACK_OF_LONG_HAIR: Stamp = Stamp(&[".hhH.", "hhhH.", "hhHH."]);
const PEAKED_CAP: Stamp = Stamp(&[".uuU.", "...UU", "....."]);

const CHEST: Stamp = Stamp(&[".ttT.", "tttTT", "tttTT", "sttTS"]);
const SWINGING_CHEST: Stamp = Stamp(&[".ttT.", ".ttT.", ".ttTT", ".sTT."]);
const CHILDS_CHEST: Stamp = Stamp(&[".ttT.", "sttTS"]);
const PACK: Stamp = Stamp(&["uu...", "uU...", "UU...", "....."]);

const STANDING_LEGS: Stamp = Stamp(&[".ppP.", ".p.P.", ".p.P.", ".p.P.", ".k.k."]);
const WALKING_LEGS: [Stamp; 4] = [
    Stamp(&[".ppP.", ".Ppp.", ".P.p.", "k..p.", "...kk"]),
    Stamp(&[".ppP.", ".ppP.", ".Pp..", ".kp..", "..kk."]),
    Stamp(&[".ppP.", ".ppP.", ".p.P.", "p...P", "k...k"]),
    Stamp(&[".ppP.", "..pP.", "..pP.", "..pk.", "..k.."]),
];
const SITTING_LEGS: Stamp = Stamp(&[".pppP", "...pP", "...kk"]);
const HEM: Stamp = Stamp(&[".ttT.", ".ttT."]);
const OPEN_UMBRELLA: Stamp = Stamp(&["..uuu..", ".uuuuU.", "uuuuUUU", "U.U.U.U"]);

const DOG: Stamp = Stamp(&["....tT", "t...tt", ".tttT.", ".T..T."]);
const PRAM: Stamp = Stamp(&["k..uu.", ".ksuuU", ".uuuUU", ".UUUU.", ".k..k."]);
const GULL: [Stamp; 2] = [
    Stamp(&["W.....W", ".ww.ww.", "...w..."]),
    Stamp(&[".ww.ww.", "W..w..W"]),
];
const PIGEON: Stamp = Stamp(&["..P", "Pp."]);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stance {
    Standing,
    /// With the frame of the walk.
    Walking(u8),
    Sitting,
    Riding,
    Dog,
    Pram,
    Gull(u8),
    Pigeon,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FigureDesign {
    stance: Stance,
    faces_left: bool,
    faces_away: bool,
    is_child: bool,
    accessories: u8,
    top: Ramp,
    bottom: Ramp,
    /// Places in [`PERSON_PALETTE`].
    skin: u8,
    hair: u8,
}

impl FigureDesign {
    pub fn of(instance: &Instance, space: ArtSpace) -> Option<Self> {
        let state = FigureState::unpack(instance.state);
        let is_in_motion = state.motion_blend > 0.5;
        let stance = match instance.model {
            Model::Posed(Manner::Sitting) if is_in_motion => Stance::Sitting,
            Model::Rider => Stance::Riding,
            Model::Dog => Stance::Dog,
            Model::Pram => Stance::Pram,
            Model::Bird(Bird::Pigeon) => Stance::Pigeon,
            Model::Bird(_) => Stance::Gull((instance.state.x / PI) as u8 % 2),
            model if !model.is_on_foot() => return None,
            _ if is_in_motion => Stance::Walking((4.0 * state.phase) as u8 % 4),
            _ => Stance::Standing,
        };
        let facing = space.turned(instance.rotation * Vec3::X);
        let tint = tint_ramp(instance);
        let animal = Self {
            stance,
            faces_left: facing.x < 0.0,
            faces_away: false,
            is_child: false,
            accessories: 0,
            top: tint,
            bottom: Ramp::Concrete,
            skin: 0,
            hair: 0,
        };
        if stance > Stance::Riding {
            return Some(animal);
        }
        let [top, bottom, skin, hair] = instance.tint;
        let ramp_of = |place: u8| Ramp::for_color(PERSON_PALETTE[usize::from(place)]);
        Some(Self {
            faces_away: facing.y < 0.0,
            is_child: instance.scale < CHILD_STATURE,
            accessories: state.accessories & (LONG_HAIR | COAT | BACKPACK | CAP | UMBRELLA | SKIRT),
            // The colours of paving, asphalt and skin would hide whoever wore them.
            top: match ramp_of(top) {
                Ramp::Stone | Ramp::Cream => Ramp::Yellow,
                Ramp::Concrete => Ramp::Orange,
                Ramp::Iron => Ramp::Red,
                Ramp::Slate => Ramp::Blue,
                Ramp::Brown | Ramp::Taupe => Ramp::Teal,
                ramp => ramp,
            },
            bottom: match ramp_of(bottom) {
                Ramp::Slate | Ramp::Stone => Ramp::Navy,
                ramp => ramp,
            },
            skin,
            hair,
            ..animal
        })
    }

    fn ink(&self, letter: u8) -> Ink {
        let brightness = |place: u8| PERSON_PALETTE[usize::from(place)][0];
        let ink = match letter.to_ascii_lowercase() {
            b'h' => match brightness(self.hair) {
                ..60 => Ramp::Iron.at(SHADE),
                60..120 => Ramp::Brown.at(SHADE),
                120..165 => Ramp::Ochre.at(MID),
                _ => Ramp::Concrete.at(GLINT),
            },
            b's' => match brightness(self.skin) {
                1..130 => Ramp::Brown.at(MID),
                130..200 => Ramp::Terracotta.at(LIGHT),
                _ => Ramp::Terracotta.at(GLINT),
            },
            b't' => self.top.at(LIGHT),
            b'p' => self.bottom.at(MID),
            b'u' if self.top == Ramp::Red => Ramp::Blue.at(LIGHT),
            b'u' => [Ramp::Red, Ramp::Teal, Ramp::Yellow][usize::from(self.skin % 3)].at(LIGHT),
            b'w' => Ramp::White.at(LIGHT),
            _ => Ramp::Iron.at(DEEP),
        };
        ink.shifted(-i32::from(letter.is_ascii_uppercase()))
    }

    /// The stamps that it is made of, each with the rows from the ground to its foot.
    fn layers(&self) -> Vec<(Stamp, i32)> {
        let legs = match self.stance {
            Stance::Standing => STANDING_LEGS,
            Stance::Walking(frame) => WALKING_LEGS[usize::from(frame)],
            Stance::Sitting => SITTING_LEGS,
            Stance::Riding => WALKING_LEGS[1],
            Stance::Dog => return vec![(DOG, 0)],
            Stance::Pram => return vec![(PRAM, 0)],
            Stance::Gull(frame) => return vec![(GULL[usize::from(frame)], 0)],
            Stance::Pigeon => return vec![(PIGEON, 0)],
        };
        let chest = match self.stance {
            _ if self.is_child => CHILDS_CHEST,
            Stance::Walking(1 | 3) => SWINGING_CHEST,
            _ => CHEST,
        };
        let has = |accessory: u8| self.accessories & accessory != 0;
        let head = match (self.faces_away, has(LONG_HAIR)) {
            (false, false) => FACE,
            (false, true) => FACE_WITH_LONG_HAIR,
            (true, false) => BACK_OF_HEAD,
            (true, true) => BACK_OF_LONG_HAIR,
        };
        let feet = SADDLE_ROWS * i32::from(self.stance == Stance::Riding);
        let waist = feet + legs.size().y - 2 * i32::from(self.is_child);
        let neck = waist + chest.size().y;
        let wears_hem =
            (has(SKIRT) || has(COAT)) && !self.is_child && self.stance != Stance::Sitting;
        let extras = [
            (wears_hem, HEM, waist - 2),
            (has(BACKPACK), PACK, waist),
            (has(CAP), PEAKED_CAP, neck),
            (has(UMBRELLA), OPEN_UMBRELLA, neck + 2),
        ];
        let mut layers = vec![(legs, feet), (chest, waist), (head, neck)];
        for (is_worn, stamp, rows) in extras {
            layers.extend(is_worn.then_some((stamp, rows)));
        }
        layers
    }

    pub fn draw(self) -> ArtGrid<Dot> {
        let mut dots = blank(3, 16);
        for (stamp, rows) in self.layers() {
            paint_stamp(&mut dots, stamp, IVec2::NEG_Y * rows, |letter| {
                self.ink(letter)
            });
        }
        if self.faces_left {
            let width = dots.rect.size().x as usize;
            dots.values.chunks_mut(width).for_each(<[Dot]>::reverse);
        }
        dots
    }
}
