//! Strips that stand out from a wall: pilasters, string courses and cornices, in the wall's frame.

use crate::city::Wall;
use crate::mesh::{Mesh, Paint};
use std::ops::Range;

/// Upright strips on the lines between a wall's bays, and at both its ends.
pub struct Pilasters {
    pub heights: Range<f32>,
    /// The number of bays from one to the next.
    pub spacing_bays: u32,
    pub width_m: f32,
    pub depth_m: f32,
}

impl Pilasters {
    /// Adds a box for each pilaster, in the wall's frame, where -y points outwards.
    pub fn add_to(&self, mesh: &mut Mesh, wall: &Wall, paint: Paint) {
        let half_width_m = self.width_m / 2.0;
        for line in 0..=wall.bay_count {
            if line % self.spacing_bays != 0 && line != wall.bay_count {
                continue;
            }
            // Those at the ends move inwards, so that they stay on the wall.
            let x = (line as f32 * wall.bay_width_m())
                .clamp(half_width_m, wall.length_m - half_width_m);
            mesh.add_box(
                [x - half_width_m, -self.depth_m, self.heights.start],
                [x + half_width_m, 0.02, self.heights.end],
                paint,
            );
        }
    }
}

/// A horizontal band along the whole of a wall.
pub struct StringCourse {
    pub top_z: f32,
    pub height_m: f32,
    pub depth_m: f32,
}

impl StringCourse {
    /// A broad, shallow band, such as the one along the top of a shed that its name is written on.
    pub fn broad_band(top_z: f32) -> Self {
        Self {
            top_z,
            height_m: 1.2,
            depth_m: 0.23,
        }
    }

    /// Adds the band as one box, in the wall's frame, where -y points outwards.
    pub fn add_to(&self, mesh: &mut Mesh, wall: &Wall, paint: Paint) {
        // A front shares its ends with the neighbours' fronts, so only a free wall's band turns the
        // corner. It runs on past one end only, so that two walls' bands fill their corner once.
        let overrun_m = if wall.faces_street { 0.0 } else { self.depth_m };
        mesh.add_box(
            [0.0, -self.depth_m, self.top_z - self.height_m],
            [wall.length_m + overrun_m, 0.0, self.top_z],
            paint,
        );
    }
}

/// Adds a stepped ledge on brackets along the top of a wall. It stands `depth_m` out.
pub fn add_cornice(mesh: &mut Mesh, wall: &Wall, wall_top_z: f32, depth_m: f32, paint: Paint) {
    const FRIEZE_DEPTH_M: f32 = 0.14;
    let frieze_top_z = wall_top_z + 0.33;
    let upper_ledge = StringCourse {
        top_z: wall_top_z + 0.75,
        height_m: 0.22,
        depth_m,
    };
    let lower_ledge = StringCourse {
        top_z: wall_top_z + 0.53,
        height_m: 0.2,
        depth_m: depth_m * 0.75,
    };
    let frieze = StringCourse {
        top_z: frieze_top_z,
        height_m: 0.65,
        depth_m: FRIEZE_DEPTH_M,
    };
    for course in [upper_ledge, lower_ledge, frieze] {
        course.add_to(mesh, wall, paint);
    }

    let brackets_per_bay = if wall.floors.end < 9 { 2 } else { 1 };
    let gaps = wall.bay_count * brackets_per_bay;
    mesh.add_fine_detail(|mesh| {
        for bracket in 0..=gaps {
            let x = 0.15 + (wall.length_m - 0.3) * bracket as f32 / gaps as f32;
            mesh.add_box(
                [x - 0.1, -depth_m * 0.6, wall_top_z - 0.15],
                [x + 0.1, -FRIEZE_DEPTH_M, frieze_top_z],
                paint,
            );
        }
    });
}
