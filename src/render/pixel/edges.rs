//! The lines that an artist draws where faces meet: outlines, lit edges, kerbs and foam.
//!
//! Each lies on the nearer face's own pixels, in a tone of that face's own ramp.

use super::grid::ArtGrid;
use super::ink::{DEEP, GLINT, Ink, LIGHT, OUTLINE, Ramp};
use super::raster::{ArtFace, NearestFace, TO_LIGHT};
use crate::mesh::{Class, Finish};
use glam::IVec2;

/// In pairs of opposites.
pub const NEIGHBOURS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X];
/// A face that stands this many rows clear of what is behind it gets a soft outline, or a full one.
const SOFT_OUTLINE_GAP: f32 = 1.6;
const FULL_OUTLINE_GAP: f32 = 5.0;
/// Two faces whose normals have a greater dot product than this make no crease.
const SMOOTH_COSINE: f32 = 0.8;

/// What a pixel is an edge of. Where it is several, the last of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeLine {
    /// The foot of a wall, a gutter, the shade under eaves, or the joint between two buildings.
    Hollow,
    /// A ridge or a corner that catches the light.
    Ridge,
    /// The top of a kerb, and its face where that is towards the viewer.
    Kerb,
    KerbFace,
    SoftOutline,
    Outline,
}

impl EdgeLine {
    pub fn inked(self, ink: Ink) -> Ink {
        match self {
            _ if ink.ramp == Ramp::Glow => ink,
            Self::Hollow => ink.shifted(-1),
            Self::Ridge => ink.shifted(1),
            Self::Kerb => Ramp::Paving.at(GLINT),
            Self::KerbFace => Ramp::Concrete.at(LIGHT),
            Self::SoftOutline => ink.ramp.at((ink.tone() - 2).clamp(DEEP, LIGHT)),
            Self::Outline => ink.ramp.at(OUTLINE),
        }
    }

    /// Finds the line at a pixel whose neighbours are all in the grid.
    pub fn at(nearest: &ArtGrid<NearestFace>, pixel: IVec2) -> Option<Self> {
        let here = nearest[pixel];
        let face = here.face?;
        let towards = |step: IVec2| {
            let there = nearest[pixel + step];
            match there.face {
                Some(other) if std::ptr::eq(face, other) => None,
                Some(other) => {
                    let gap = clearance(face, here.height, other, there.height, step);
                    Self::for_gap(gap).or_else(|| Self::crease(face, other, step, gap))
                }
                None => Self::for_gap(here.height - there.height),
            }
        };
        let lines = NEIGHBOURS.map(towards);
        // A cable or a picket that is one pixel thin would be nothing but outline.
        let stands_clear = |line: &Option<Self>| *line >= Some(Self::SoftOutline);
        let is_thin = lines
            .chunks(2)
            .any(|opposites| opposites.iter().all(stands_clear));
        lines.into_iter().flatten().max().filter(|_| !is_thin)
    }

    fn for_gap(gap: f32) -> Option<Self> {
        match gap {
            FULL_OUTLINE_GAP.. => Some(Self::Outline),
            SOFT_OUTLINE_GAP.. => Some(Self::SoftOutline),
            _ => None,
        }
    }

    /// The line on `face` where it joins `other`, which is a `step` away.
    fn crease(face: &ArtFace, other: &ArtFace, step: IVec2, gap: f32) -> Option<Self> {
        if gap < -SOFT_OUTLINE_GAP {
            let is_under_eaves = step == IVec2::NEG_Y && face.thing == other.thing;
            return (is_under_eaves && face.class == Class::Building).then_some(Self::Hollow);
        }
        if step == IVec2::X && face.class == Class::Building && face.thing != other.thing {
            return Some(Self::Hollow);
        }
        let is_beside_road =
            |face: &ArtFace| matches!(face.class, Class::Sidewalk | Class::Terrain);
        if is_beside_road(face) {
            let is_lawn_edge =
                face.has_finish(Finish::Lawn) && other.class == Class::Sidewalk && step == IVec2::Y;
            return match other.class {
                Class::Road if step == IVec2::Y => Some(Self::KerbFace),
                Class::Road => Some(Self::Kerb),
                _ => is_lawn_edge.then_some(Self::Hollow),
            };
        }
        if face.class == Class::Road {
            return (is_beside_road(other) && step == IVec2::NEG_Y).then_some(Self::Hollow);
        }
        if face.normal.dot(other.normal) > SMOOTH_COSINE {
            return None;
        }
        // The edge is convex if the other face falls away from this one's plane.
        let [own_rise, other_rise] = [face, other].map(|face| rise(face, step));
        if other_rise < own_rise {
            let lead = (face.normal - other.normal).dot(TO_LIGHT);
            (lead > 0.0).then_some(Self::Ridge)
        } else {
            (step == IVec2::Y).then_some(Self::Hollow)
        }
    }
}

/// How much higher a face's plane is, a `step` further on.
fn rise(face: &ArtFace, step: IVec2) -> f32 {
    face.values.map_or(0.0, |values| {
        values.per_column.x * step.x as f32 + values.per_row.x * step.y as f32
    })
}

/// How far one face stands in front of the next, at both of their pixels. It is 0 for two faces
/// that join between those, however steep they are.
fn clearance(face: &ArtFace, height: f32, other: &ArtFace, other_height: f32, step: IVec2) -> f32 {
    let here = height - (other_height - rise(other, step));
    let there = height + rise(face, step) - other_height;
    if here * there < 0.0 {
        0.0
    } else {
        here.abs().min(there.abs()).copysign(here)
    }
}
