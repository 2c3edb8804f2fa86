//! Iron railings, for balconies, stoops, piers and platforms.

use crate::mesh::{BeamSection, Mesh, Paint};
use glam::Vec3;

/// Adds a railing above a polyline, as fine detail that is drawn only from close by.
pub fn add_fine_railing(mesh: &mut Mesh, line: &[Vec3]) {
    mesh.add_fine_detail(|mesh| add_railing(mesh, line));
}

/// Adds an iron handrail above a polyline, on flat bars that show from both sides.
pub fn add_railing(mesh: &mut Mesh, line: &[Vec3]) {
    const UP_TO_RAIL: Vec3 = Vec3::new(0.0, 0.0, 0.95);
    const HANDRAIL: BeamSection = BeamSection::square(0.045);
    const MAX_BAR_SPACING_M: f32 = 0.32;
    const BAR_WIDTH_M: f32 = 0.028;
    for segment in line.windows(2) {
        let from = segment[0];
        let to = segment[1];
        mesh.add_beam(from + UP_TO_RAIL, to + UP_TO_RAIL, HANDRAIL, Paint::IRON);
        let bars = (from.distance(to) / MAX_BAR_SPACING_M).ceil();
        let across_bar = (to - from).with_z(0.0).normalize() * BAR_WIDTH_M;
        for bar in 0..bars as u32 {
            let near_foot = from.lerp(to, bar as f32 / bars);
            let far_foot = near_foot + across_bar;
            let near_top = near_foot + UP_TO_RAIL;
            let far_top = far_foot + UP_TO_RAIL;
            mesh.add_face(&[near_foot, far_foot, far_top, near_top], Paint::IRON);
            mesh.add_face(&[near_foot, near_top, far_top, far_foot], Paint::IRON);
        }
    }
}
