//! What shows of a shop's front only from close by: piers, glazing bars, panels, a door and a
//! roller shutter. It is drawn in the wall's frame.

use super::shopfronts::{FrontDesign, ShopDress, window_top_z};
use crate::city::{Building, DoorOpening, OpeningRule, Shopfront};
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};
use std::ops::Range;

const BRASS: Paint = Finish::Metal.colored([190, 150, 72]);
/// A shutter leaves this much open.
const HEADROOM_M: f32 = 2.15;
/// How far glazing bars and doors stand out from the wall.
const BAR_DEPTH_M: f32 = 0.055;

/// One shop's front, with its heights above the sea.
struct Joinery {
    dress: ShopDress,
    street_z: f32,
    sill_z: f32,
    head_z: f32,
    /// Whether the sidewalk before it is as high as its floor, all along.
    is_level: bool,
}

/// Adds the joinery of each bay of a shop. One of the bays has the door.
pub(super) fn add_shop_joinery(
    mesh: &mut Mesh,
    building: &Building,
    front: &Shopfront,
    shop_number: u32,
) {
    let dress = ShopDress::of(building, shop_number);
    let joinery = Joinery {
        dress,
        street_z: building.floor_level_m(0.0),
        sill_z: building.floor_level_m(OpeningRule::SHOP.sill),
        head_z: window_top_z(building),
        is_level: building.foundation.foot_level_m == building.foundation.base_level_m,
    };
    let bay_m = front.wall.bay_width_m();
    let bay_count = ((front.span_m.end_m - front.span_m.start_m) / bay_m).round() as u32;
    let door = building.shop_door(front, shop_number);
    let half_pier_m = (0.5 - OpeningRule::SHOP.min_half_width) * bay_m + 0.01;
    for bay in 0..bay_count {
        let left_x = front.span_m.start_m + bay as f32 * bay_m;
        if bay > 0 {
            joinery.add_pier(mesh, left_x - half_pier_m..left_x + half_pier_m);
        }
        let mut glass_x = left_x + half_pier_m..left_x + bay_m - half_pier_m;
        if glass_x.contains(&door.span_m.middle_m()) {
            glass_x.start = door.span_m.end_m;
            joinery.add_door(mesh, door);
        }
        joinery.add_window(mesh, glass_x);
    }
    if dress.design == FrontDesign::Shuttered {
        joinery.add_shutter(mesh, front.span_m.start_m + 0.28..front.span_m.end_m - 0.28);
    }
}

impl Joinery {
    /// Adds the pier between two windows. A classical one has a plinth and a capital.
    fn add_pier(&self, mesh: &mut Mesh, x: Range<f32>) {
        let paint = self.dress.piers;
        let mut add_block = |z: Range<f32>, spread_m: f32| {
            mesh.add_box(
                [x.start - spread_m, -0.08 - spread_m, z.start],
                [x.end + spread_m, 0.0, z.end],
                paint.shaded(1.0 - 3.0 * spread_m),
            );
        };
        add_block(self.street_z..self.head_z, 0.0);
        if matches!(
            self.dress.design,
            FrontDesign::Panelled | FrontDesign::Stone
        ) {
            add_block(self.street_z..self.sill_z + 0.1, 0.035);
            add_block(self.head_z - 0.2..self.head_z, 0.035);
        }
    }

    /// Adds a window's ledge, its glazing bars, and the panels under it.
    fn add_window(&self, mesh: &mut Mesh, x: Range<f32>) {
        const BAR_M: f32 = 0.035;
        let ShopDress { design, frames, .. } = self.dress;
        let width_m = x.end - x.start;
        mesh.add_box(
            [x.start, -0.12, self.sill_z - 0.03],
            [x.end, 0.0, self.sill_z + 0.03],
            frames,
        );
        let Some(pane_m) = design.pane_size_m() else {
            return;
        };
        let panes = (Vec2::new(width_m, self.head_z - self.sill_z) / pane_m).round();
        for column in 1..panes.x as u32 {
            let bar_x = x.start + width_m * column as f32 / panes.x;
            mesh.add_box(
                [bar_x, -BAR_DEPTH_M, self.sill_z],
                [bar_x + BAR_M, 0.0, self.head_z],
                frames,
            );
        }
        for row in 1..panes.y as u32 {
            let bar_z = self.sill_z + (self.head_z - self.sill_z) * row as f32 / panes.y;
            mesh.add_wall_panel(x.clone(), bar_z..bar_z + BAR_M, BAR_DEPTH_M, frames);
        }
        let panel_count = (width_m / 0.8).ceil();
        for panel in 0..panel_count as u32 {
            let left_x = x.start + width_m * panel as f32 / panel_count;
            mesh.add_wall_panel(
                left_x + 0.06..left_x + width_m / panel_count - 0.06,
                self.street_z + 0.12..self.sill_z - 0.1,
                0.065,
                self.dress.piers.shaded(0.72),
            );
        }
    }

    /// Adds a glazed door with its handle, its card and a mat. The shop's window is its glass.
    fn add_door(&self, mesh: &mut Mesh, door: DoorOpening) {
        const STILE_M: f32 = 0.09;
        const OUT_M: f32 = 0.075;
        const MAT: Paint = Finish::Roofing.colored([52, 46, 42]);
        const CARD: Paint = Finish::Matte.colored([232, 226, 208]);
        let frames = self.dress.frames;
        let foot_z = self.street_z;
        let top_z = door.head_level_m;
        let x = door.span_m.start_m..door.span_m.end_m;
        for stile_x in [x.start, x.end - STILE_M] {
            let top = [stile_x + STILE_M, 0.0, self.head_z];
            mesh.add_box([stile_x, -OUT_M - 0.01, foot_z], top, frames);
        }
        mesh.add_wall_panel(x.clone(), top_z - 0.16..top_z, OUT_M, frames);
        mesh.add_wall_panel(x.clone(), foot_z..self.sill_z + 0.1, OUT_M, frames);
        let kick_plate = foot_z + 0.03..foot_z + 0.24;
        mesh.add_wall_panel(x.clone(), kick_plate, OUT_M + 0.005, BRASS);
        mesh.add_wall_panel(
            x.end - 0.17..x.end - 0.14,
            foot_z + 0.9..foot_z + 1.35,
            0.11,
            BRASS,
        );

        let card = Vec3::new(door.span_m.middle_m(), -BAR_DEPTH_M, foot_z + 1.5);
        let card_x = card.x - 0.18..card.x + 0.18;
        mesh.add_wall_panel(card_x, card.z - 0.09..card.z + 0.09, 0.05, CARD);
        mesh.add_text("OPEN", card, Vec2::new(0.28, 0.1), Paint::IRON);
        if self.is_level {
            mesh.add_box(
                [x.start, -0.6, foot_z - 0.2],
                [x.end, 0.0, foot_z + 0.015],
                MAT,
            );
        }
    }

    /// Adds a roller shutter's box, and the slats that hang from it to above the door.
    fn add_shutter(&self, mesh: &mut Mesh, x: Range<f32>) {
        const SLAT_M: f32 = 0.08;
        const GALVANISED: Paint = Finish::Matte.colored([132, 136, 138]);
        let box_z = self.head_z - 0.2;
        mesh.add_box(
            [x.start, -0.26, box_z],
            [x.end, 0.0, self.head_z],
            GALVANISED,
        );
        let slat_count = ((box_z - self.street_z - HEADROOM_M) / SLAT_M) as u32;
        for slat in 0..slat_count.min(6) {
            let top_z = box_z - slat as f32 * SLAT_M;
            let paint = GALVANISED.shaded(if slat % 2 == 0 { 0.78 } else { 0.95 });
            mesh.add_wall_panel(x.clone(), top_z - SLAT_M..top_z, 0.13, paint);
        }
    }
}
