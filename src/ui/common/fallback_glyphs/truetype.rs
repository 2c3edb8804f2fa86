//! A minimal TrueType file that holds some polygons as glyphs, since egui takes glyphs only as a
//! font.
//!
//! Tables and fields have the names that the OpenType specification gives them. All numbers are
//! big-endian.

use crate::base::glyph::{BASELINE_EM, Glyph};
use glam::{I16Vec2, Vec2};
use std::collections::BTreeMap;

const UNITS_PER_EM: i16 = 1024;
const ASCENDER: i16 = (BASELINE_EM * UNITS_PER_EM as f32) as i16;
const DESCENDER: i16 = ASCENDER - UNITS_PER_EM;
/// Major and minor.
const VERSION_1: [i16; 2] = [1, 0];

fn encode_i16s(values: &[i16]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_be_bytes())
        .collect()
}

fn encode_u32s(values: &[usize]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|&value| (value as u32).to_be_bytes())
        .collect()
}

fn to_font_units(ems: Vec2) -> I16Vec2 {
    (ems * f32::from(UNITS_PER_EM)).round().as_i16vec2()
}

/// In font units.
fn advance_width(glyph: &Glyph) -> i16 {
    to_font_units(Vec2::X * glyph.advance_em).x
}

/// The bytes of a font file that has exactly these glyphs.
pub fn encode_font(glyphs: &BTreeMap<char, Glyph>) -> Vec<u8> {
    const LEFT_SIDE_BEARING: i16 = 0;
    // Glyph 0 stands for a letter that is missing, and is left empty.
    let glyph_count = glyphs.len() as i16 + 1;
    let mut outlines = Vec::new();
    let mut outline_offsets = vec![0, 0];
    let mut metrics = vec![0, LEFT_SIDE_BEARING];
    for glyph in glyphs.values() {
        outlines.extend(encode_outline(glyph));
        outline_offsets.push(outlines.len());
        metrics.extend([advance_width(glyph), LEFT_SIDE_BEARING]);
    }
    encode_tables(&[
        (b"cmap", cmap_table(glyphs)),
        (b"glyf", outlines),
        (b"head", head_table()),
        (b"hhea", hhea_table(glyph_count)),
        (b"hmtx", encode_i16s(&metrics)),
        (b"loca", encode_u32s(&outline_offsets)),
        (b"maxp", maxp_table(glyph_count)),
    ])
}

/// The table directory, followed by the tables. They must be in the order of their tags.
fn encode_tables(tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    const RECORD_BYTES: usize = 16;
    /// No checksum is read, so none is computed.
    const CHECKSUM: usize = 0;
    let search_hints = [0; 3];
    let mut directory =
        encode_i16s(&[&VERSION_1[..], &[tables.len() as i16], &search_hints].concat());
    let first_offset = directory.len() + RECORD_BYTES * tables.len();
    let mut contents = Vec::new();
    for (tag, table) in tables {
        directory.extend(*tag);
        directory.extend(encode_u32s(&[
            CHECKSUM,
            first_offset + contents.len(),
            table.len(),
        ]));
        contents.extend(table);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    [directory, contents].concat()
}

/// The font header: the size of an em, the bounding box and the format of the `loca` table.
fn head_table() -> Vec<u8> {
    const MAGIC_NUMBER: usize = 0x5f0f_3cf5;
    const LONG_OFFSETS: i16 = 1;
    let revision_and_checksum = encode_u32s(&[0, 0]);
    let flags = encode_i16s(&[0]);
    let dates = vec![0; 16];
    let bounding_box = encode_i16s(&[0, DESCENDER, UNITS_PER_EM, ASCENDER]);
    let style_and_hints = encode_i16s(&[0, 0, 0]);
    let loca_and_glyph_formats = encode_i16s(&[LONG_OFFSETS, 0]);
    [
        encode_i16s(&VERSION_1),
        revision_and_checksum,
        encode_u32s(&[MAGIC_NUMBER]),
        flags,
        encode_i16s(&[UNITS_PER_EM]),
        dates,
        bounding_box,
        style_and_hints,
        loca_and_glyph_formats,
    ]
    .concat()
}

/// The horizontal header: the height of a line, and how many glyphs have metrics.
fn hhea_table(glyph_count: i16) -> Vec<u8> {
    let unused = [0; 13];
    encode_i16s(
        &[
            &VERSION_1[..],
            &[ASCENDER, DESCENDER],
            &unused,
            &[glyph_count],
        ]
        .concat(),
    )
}

/// The maximum profile, of which only the number of glyphs is filled in.
fn maxp_table(glyph_count: i16) -> Vec<u8> {
    let unused = [0; 13];
    encode_i16s(&[&VERSION_1[..], &[glyph_count], &unused].concat())
}

/// The map from letters to glyphs: one subtable of format 12, with a group for each letter.
fn cmap_table(glyphs: &BTreeMap<char, Glyph>) -> Vec<u8> {
    const VERSION: i16 = 0;
    const SUBTABLE_COUNT: i16 = 1;
    const WINDOWS_FULL_UNICODE: [i16; 2] = [3, 10];
    const SUBTABLE_OFFSET: usize = 12;
    const SUBTABLE_FORMAT: [i16; 2] = [12, 0];
    const SUBTABLE_HEADER_BYTES: usize = 16;
    const LANGUAGE: usize = 0;
    let mut groups = Vec::new();
    for (&letter, glyph_id) in glyphs.keys().zip(1..) {
        let code_point = letter as usize;
        groups.extend(encode_u32s(&[code_point, code_point, glyph_id]));
    }
    [
        encode_i16s(&[VERSION, SUBTABLE_COUNT]),
        encode_i16s(&WINDOWS_FULL_UNICODE),
        encode_u32s(&[SUBTABLE_OFFSET]),
        encode_i16s(&SUBTABLE_FORMAT),
        encode_u32s(&[SUBTABLE_HEADER_BYTES + groups.len(), LANGUAGE, glyphs.len()]),
        groups,
    ]
    .concat()
}

/// A glyph's entry in the `glyf` table: a simple glyph of straight edges, with no instructions.
fn encode_outline(glyph: &Glyph) -> Vec<u8> {
    const ON_CURVE_FLAG: u8 = 1;
    const INSTRUCTION_COUNT: i16 = 0;
    let mut points: Vec<I16Vec2> = Vec::new();
    let mut contour_ends = Vec::new();
    for ring in &glyph.contours {
        points.extend(ring.iter().map(|&point| to_font_units(point)));
        contour_ends.push((points.len() - 1) as i16);
    }
    if points.is_empty() {
        return Vec::new();
    }
    // Each point is written as a step from the one before.
    let previous_points = std::iter::once(&I16Vec2::ZERO).chain(&points);
    let (x_steps, y_steps): (Vec<i16>, Vec<i16>) = previous_points
        .zip(&points)
        .map(|(from, to)| (to.x - from.x, to.y - from.y))
        .unzip();
    let bounding_box = [0, DESCENDER, advance_width(glyph), ASCENDER];
    [
        encode_i16s(&[contour_ends.len() as i16]),
        encode_i16s(&bounding_box),
        encode_i16s(&contour_ends),
        encode_i16s(&[INSTRUCTION_COUNT]),
        vec![ON_CURVE_FLAG; points.len()],
        encode_i16s(&x_steps),
        encode_i16s(&y_steps),
    ]
    .concat()
}
