//! The least TrueType file that holds some polygons as letters, since egui takes letters only as a font.
//!
//! Tables and fields have the names that the OpenType specification gives them. All numbers are big-endian.

use crate::base::glyph::{BASELINE_EM, Glyph};
use glam::{I16Vec2, Vec2};
use std::collections::BTreeMap;

const UNITS_PER_EM: i16 = 1024;
const ASCENDER: i16 = (BASELINE_EM * UNITS_PER_EM as f32) as i16;
const DESCENDER: i16 = ASCENDER - UNITS_PER_EM;
const VERSION_1: [i16; 2] = [1, 0];
/// A point's flag.
const ON_CURVE: u8 = 1;

fn shorts(values: &[i16]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_be_bytes())
        .collect()
}

fn longs(values: &[usize]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|&value| (value as u32).to_be_bytes())
        .collect()
}

fn in_units(ems: Vec2) -> I16Vec2 {
    (ems * f32::from(UNITS_PER_EM)).round().as_i16vec2()
}

pub fn font(glyphs: &BTreeMap<char, Glyph>) -> Vec<u8> {
    // Glyph 0 stands for a letter that is missing, and is left empty.
    let mut glyf = Vec::new();
    let mut loca = vec![0, 0];
    let mut hmtx = vec![0, 0];
    for glyph in glyphs.values() {
        glyf.extend(outline(glyph));
        loca.push(glyf.len());
        hmtx.extend([in_units(Vec2::X * glyph.advance).x, 0]);
    }
    let count = glyphs.len() as i16 + 1;
    file(&[
        (b"cmap", cmap(glyphs)),
        (b"glyf", glyf),
        (b"head", head()),
        (
            b"hhea",
            shorts(&[&VERSION_1[..], &[ASCENDER, DESCENDER], &[0; 13], &[count]].concat()),
        ),
        (b"hmtx", shorts(&hmtx)),
        (b"loca", longs(&loca)),
        (
            b"maxp",
            shorts(&[&VERSION_1[..], &[count], &[0; 13]].concat()),
        ),
    ])
}

/// The tables must be in the order of their tags. No checksum is read, so none is written.
fn file(tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    const RECORD_BYTES: usize = 16;
    let mut directory = shorts(&[&VERSION_1[..], &[tables.len() as i16, 0, 0, 0]].concat());
    let first_offset = directory.len() + RECORD_BYTES * tables.len();
    let mut contents = Vec::new();
    for (tag, table) in tables {
        directory.extend(*tag);
        directory.extend(longs(&[0, first_offset + contents.len(), table.len()]));
        contents.extend(table);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    [directory, contents].concat()
}

fn head() -> Vec<u8> {
    const MAGIC_NUMBER: usize = 0x5f0f_3cf5;
    const LONG_OFFSETS: i16 = 1;
    let flags_and_units = shorts(&[0, UNITS_PER_EM]);
    let dates = vec![0; 16];
    let bounds = shorts(&[0, DESCENDER, UNITS_PER_EM, ASCENDER]);
    let formats = shorts(&[0, 0, 0, LONG_OFFSETS, 0]);
    [
        shorts(&VERSION_1),
        longs(&[0, 0, MAGIC_NUMBER]),
        flags_and_units,
        dates,
        bounds,
        formats,
    ]
    .concat()
}

/// One subtable of format 12, with a group for each letter.
fn cmap(glyphs: &BTreeMap<char, Glyph>) -> Vec<u8> {
    const WINDOWS_FULL_UNICODE: [i16; 2] = [3, 10];
    const SUBTABLE_OFFSET: usize = 12;
    const SUBTABLE_HEADER_BYTES: usize = 16;
    let group =
        |(&letter, glyph): (&char, usize)| longs(&[letter as usize, letter as usize, glyph]);
    let groups: Vec<u8> = glyphs.keys().zip(1..).flat_map(group).collect();
    let header = [
        shorts(&[0, 1]),
        shorts(&WINDOWS_FULL_UNICODE),
        longs(&[SUBTABLE_OFFSET]),
    ]
    .concat();
    let subtable = [
        shorts(&[12, 0]),
        longs(&[SUBTABLE_HEADER_BYTES + groups.len(), 0, glyphs.len()]),
    ]
    .concat();
    [header, subtable, groups].concat()
}

/// A simple glyph with no instructions. Each point is given as a step from the last.
fn outline(glyph: &Glyph) -> Vec<u8> {
    let mut points: Vec<I16Vec2> = Vec::new();
    let mut ring_ends = Vec::new();
    for ring in &glyph.rings {
        points.extend(ring.iter().map(|&point| in_units(point)));
        ring_ends.push((points.len() - 1) as i16);
    }
    if points.is_empty() {
        return Vec::new();
    }
    let before = [I16Vec2::ZERO].into_iter().chain(points.iter().copied());
    let (x_steps, y_steps): (Vec<i16>, Vec<i16>) = before
        .zip(&points)
        .map(|(from, to)| (to.x - from.x, to.y - from.y))
        .unzip();
    let header = shorts(&[
        ring_ends.len() as i16,
        0,
        DESCENDER,
        in_units(Vec2::X * glyph.advance).x,
        ASCENDER,
    ]);
    [
        header,
        shorts(&ring_ends),
        shorts(&[0]),
        vec![ON_CURVE; points.len()],
        shorts(&x_steps),
        shorts(&y_steps),
    ]
    .concat()
}
