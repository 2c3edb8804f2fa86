//! Small drawings that are written as text, with a letter for each pixel.

use super::ink::cell_hash;
use super::space::ArtRect;
use glam::IVec2;

/// Rows of one length, from the top. A full stop is clear, and whoever uses the stamp says what its
/// letters mean.
#[derive(Clone, Copy)]
pub struct Stamp(pub &'static [&'static str]);

impl Stamp {
    pub fn size(self) -> IVec2 {
        IVec2::new(self.0[0].len() as i32, self.0.len() as i32)
    }

    /// Returns the letter at a pixel, unless it is clear there or the pixel is outside.
    pub fn letter_at(self, pixel: IVec2) -> Option<u8> {
        let row = self.0.get(usize::try_from(pixel.y).ok()?)?;
        let letter = *row.as_bytes().get(usize::try_from(pixel.x).ok()?)?;
        (letter != b'.').then_some(letter)
    }

    /// Returns each pixel that is not clear, with its letter.
    pub fn letters(self) -> impl Iterator<Item = (IVec2, u8)> {
        self.0.iter().zip(0..).flat_map(|(row, y)| {
            let letters = row.bytes().zip(0..).filter(|&(letter, _)| letter != b'.');
            letters.map(move |(letter, x)| (IVec2::new(x, y), letter))
        })
    }
}

/// Stamps that are strewn over a surface, each whole and at most one to a cell.
pub struct Strewing {
    pub stamps: &'static [Stamp],
    /// It is larger than any of the stamps.
    pub cell_size: IVec2,
    /// How many cells in a hundred have one.
    pub percent: u32,
}

/// The stamp that one cell has.
pub struct StrewnStamp {
    pub stamp: Stamp,
    pub corner: IVec2,
    /// A number of the cell's own.
    pub hash: u32,
}

impl Strewing {
    /// Every other row of cells is set off by so many columns, so that no columns show.
    fn stagger(&self, row: i32) -> IVec2 {
        IVec2::X * (row & 1) * (self.cell_size.x / 2)
    }

    fn in_cell(&self, cell: IVec2, salt: u32) -> Option<StrewnStamp> {
        let hash = cell_hash(cell, salt);
        if hash % 100 >= self.percent {
            return None;
        }
        let [_, choice, across, down] = hash.to_le_bytes();
        let stamp = self.stamps[usize::from(choice) % self.stamps.len()];
        let within = IVec2::new(across.into(), down.into()) % (self.cell_size - stamp.size());
        Some(StrewnStamp {
            stamp,
            corner: cell * self.cell_size - self.stagger(cell.y) + within,
            hash,
        })
    }

    pub fn letter_at(&self, pixel: IVec2, salt: u32) -> Option<u8> {
        let row = pixel.y.div_euclid(self.cell_size.y);
        let strewn = self.in_cell((pixel + self.stagger(row)).div_euclid(self.cell_size), salt)?;
        strewn.stamp.letter_at(pixel - strewn.corner)
    }

    /// Returns the stamps in and around a rectangle.
    pub fn over(&self, rect: ArtRect, salt: u32) -> impl Iterator<Item = StrewnStamp> {
        let cells = ArtRect {
            min: rect.min.div_euclid(self.cell_size),
            max: rect.max.div_euclid(self.cell_size) + 2,
        };
        cells
            .pixels()
            .filter_map(move |cell| self.in_cell(cell, salt))
    }
}
