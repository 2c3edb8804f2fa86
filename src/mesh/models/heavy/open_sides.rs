//! The sides of a cabin that is near enough to be looked into, or out of: they have openings for
//! their windows and doors.

use super::fittings::{BRUSHED_STEEL, HANDRAIL, PANEL, TRIM};
use crate::city::DOOR_HALF_WIDTH_M;
use crate::mesh::models::vehicle_parts::RUBBER;
use crate::mesh::{Mesh, Paint};
use std::ops::Range;

/// The outer skin, and the lining inside it, are each this thick.
pub const SKIN_M: f32 = 0.035;
const WINDOW_LENGTH_M: f32 = 1.5;
const PILLAR_HALF_WIDTH_M: f32 = 0.07;
const GASKET_M: f32 = 0.03;

pub struct OpenSide<'a> {
    pub span_x: Range<f32>,
    /// Of its outer face, whose sign says which side it is.
    pub outer_y: f32,
    /// The paints under the windows, each with the height at which it starts.
    pub bands: &'a [(f32, Paint)],
    pub floor_z: f32,
    pub window_z: Range<f32>,
    pub ceiling_z: f32,
    pub pillars: Paint,
    /// The lining under the windows.
    pub dado: Paint,
    /// In order.
    pub doors_x: &'a [f32],
}

impl OpenSide<'_> {
    /// Adds all but the outer skin above the windows, which belongs to the roof.
    pub fn add_to(&self, mesh: &mut Mesh) {
        let mut from_x = self.span_x.start;
        for &door_x in self.doors_x {
            self.add_wall(mesh, from_x..door_x - DOOR_HALF_WIDTH_M);
            from_x = door_x + DOOR_HALF_WIDTH_M;
            let doorway = door_x - DOOR_HALF_WIDTH_M..from_x;
            self.add_layer(
                mesh,
                &doorway,
                0.0..SKIN_M,
                self.bands[0].0..self.floor_z,
                RUBBER,
            );
            self.add_layer(
                mesh,
                &doorway,
                0.0..0.16,
                self.floor_z..self.floor_z + 0.006,
                HANDRAIL,
            );
        }
        self.add_wall(mesh, from_x..self.span_x.end);
        self.add_layer(
            mesh,
            &self.span_x,
            0.012..2.0 * SKIN_M,
            self.window_z.end..self.ceiling_z,
            PANEL,
        );
    }

    /// Adds a box that lies between two depths in from the outer face.
    fn add_layer(
        &self,
        mesh: &mut Mesh,
        x: &Range<f32>,
        depth_m: Range<f32>,
        z: Range<f32>,
        paint: Paint,
    ) {
        let y_at = |depth_m: f32| self.outer_y - depth_m * self.outer_y.signum();
        mesh.add_box(
            [x.start, y_at(depth_m.start), z.start],
            [x.end, y_at(depth_m.end), z.end],
            paint,
        );
    }

    /// Adds a stretch that has no door, with as many windows as fit.
    fn add_wall(&self, mesh: &mut Mesh, x: Range<f32>) {
        let length_m = x.end - x.start;
        if length_m < 4.0 * PILLAR_HALF_WIDTH_M {
            return;
        }
        let Range {
            start: sill_z,
            end: head_z,
        } = self.window_z;
        let tops_z = self.bands.iter().skip(1).map(|&(z, _)| z).chain([sill_z]);
        for (&(bottom_z, paint), top_z) in self.bands.iter().zip(tops_z) {
            self.add_layer(mesh, &x, 0.0..SKIN_M, bottom_z..top_z, paint);
        }
        let lining = SKIN_M..2.0 * SKIN_M;
        self.add_layer(mesh, &x, lining.clone(), self.floor_z..sill_z, self.dado);
        self.add_layer(
            mesh,
            &x,
            lining.end..lining.end + 0.02,
            self.floor_z..self.floor_z + 0.14,
            BRUSHED_STEEL.shaded(0.6),
        );

        let count = (length_m / WINDOW_LENGTH_M).round().max(1.0);
        let pillar_x = |index: u32| {
            x.start
                + PILLAR_HALF_WIDTH_M
                + (length_m - 2.0 * PILLAR_HALF_WIDTH_M) * index as f32 / count
        };
        let around = |middle_x: f32, half_m: f32| middle_x - half_m..middle_x + half_m;
        let in_frame = 0.006..lining.end + 0.008;
        for index in 0..=count as u32 {
            let pillar = around(pillar_x(index), PILLAR_HALF_WIDTH_M);
            self.add_layer(mesh, &pillar, 0.0..SKIN_M, sill_z..head_z, self.pillars);
            self.add_layer(mesh, &pillar, lining.clone(), sill_z..head_z, PANEL);
        }
        for index in 0..count as u32 {
            let window =
                pillar_x(index) + PILLAR_HALF_WIDTH_M..pillar_x(index + 1) - PILLAR_HALF_WIDTH_M;
            // The third bar carries the hopper that opens at the top.
            for z in [sill_z, head_z - GASKET_M, head_z - 0.27] {
                self.add_layer(mesh, &window, in_frame.clone(), z..z + GASKET_M, TRIM);
            }
            for edge_x in [window.start + GASKET_M / 2.0, window.end - GASKET_M / 2.0] {
                self.add_layer(
                    mesh,
                    &around(edge_x, GASKET_M / 2.0),
                    in_frame.clone(),
                    sill_z..head_z,
                    TRIM,
                );
            }
        }
    }
}

/// Adds one leaf of a sliding door, which stands on the floor with its middle at the origin. It has
/// a window from `sill_m` up.
pub fn add_door_leaf(mesh: &mut Mesh, height_m: f32, sill_m: f32, paint: Paint) {
    const STILE_M: f32 = 0.085;
    const HALF_THICKNESS_M: f32 = 0.014;
    let half_x = DOOR_HALF_WIDTH_M / 2.0;
    let inner_x = half_x - STILE_M;
    let mut add_bar =
        |[from_x, to_x]: [f32; 2], [from_z, to_z]: [f32; 2], proud_m: f32, paint: Paint| {
            let half_y = HALF_THICKNESS_M + proud_m;
            mesh.add_box([from_x, -half_y, from_z], [to_x, half_y, to_z], paint);
        };
    let head_m = height_m - 0.12;
    for z in [[0.0, sill_m], [head_m, height_m]] {
        add_bar([-inner_x, inner_x], z, 0.0, paint);
    }
    for z in [sill_m, head_m - 0.02] {
        add_bar([-inner_x, inner_x], [z, z + 0.02], 0.004, TRIM);
    }
    for side in [-1.0, 1.0] {
        add_bar(
            [side * inner_x, side * (half_x - 0.015)],
            [0.0, height_m],
            0.0,
            paint,
        );
        add_bar(
            [side * (half_x - 0.015), side * half_x],
            [0.0, height_m],
            0.004,
            TRIM,
        );
        add_bar(
            [side * (inner_x - 0.02), side * inner_x],
            [sill_m, head_m],
            0.004,
            TRIM,
        );
    }
}
