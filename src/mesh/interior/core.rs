//! The stairs, and the inside of the lift.

use super::StoreyMesher;
use super::ceilings::add_ceiling;
use super::decor::{BRASS, Lining, STEEL, WARM_LAMP, WHITE_PAINT};
use crate::base::polygon::Rect;
use crate::interior::{PARTITION_M, RoomKind, Stairs, StoreyUse};
use crate::mesh::{Mesh, Paint, Sides};
use glam::{Vec2, Vec3};

const SLAB_M: f32 = 0.2;

fn add_slab(mesh: &mut Mesh, area: Rect, top_m: f32, paint: Paint) {
    mesh.add_box(
        area.min.extend(top_m - SLAB_M),
        area.max.extend(top_m - 0.02),
        WHITE_PAINT,
    );
    mesh.add_box(area.min.extend(top_m - 0.02), area.max.extend(top_m), paint);
}

/// Adds the steps of a flight, the plaster under them and a handrail.
fn add_flight(mesh: &mut Mesh, stairs: &Stairs, [foot, head]: [Vec3; 2], tread: Paint) {
    const RISER_M: f32 = 0.18;
    let step_count = (stairs.rise_m / RISER_M).round();
    let step = (head - foot) / step_count;
    let aside = Vec3::X * stairs.width_m / 4.0;
    let nosing = Vec3::NEG_Y * 0.025 * step.y.signum();
    for index in 0..step_count as u32 {
        let start = foot + step * index as f32;
        let top = start + step + aside;
        mesh.add_box(
            start - aside - Vec3::Z * 0.1,
            top - Vec3::Z * 0.035,
            WHITE_PAINT,
        );
        mesh.add_box((start - aside + nosing).with_z(top.z - 0.035), top, tread);
    }
    let to_spine = Vec3::X * (stairs.width_m / 2.0 - foot.x);
    let rail = to_spine - to_spine.normalize() * 0.11 + Vec3::Z;
    mesh.add_tube(foot + rail, head + rail, 0.024, Sides(6), BRASS);
}

impl StoreyMesher<'_> {
    pub(super) fn add_core(&self, mesh: &mut Mesh) {
        let room_of = |kind: RoomKind| self.plan.rooms.iter().position(|room| room.kind == kind);
        let Some((core, room)) = self.interior.core.zip(room_of(RoomKind::Stairs)) else {
            return;
        };
        self.add_stairs(mesh, &core.stairs, room);
        if !matches!(self.plan.storey.usage, StoreyUse::House | StoreyUse::Roof) {
            self.add_sign(mesh, core.stairs.width_m / 2.0, "STAIRS");
        }
        if let Some(lift) = core.lift.filter(|_| room_of(RoomKind::Lift).is_some()) {
            self.add_lift_car(mesh, lift);
        }
    }

    fn add_stairs(&self, mesh: &mut Mesh, stairs: &Stairs, room: usize) {
        let decor = self.decor(room);
        let storey = &self.plan.storey;
        let tread = match storey.usage {
            StoreyUse::House | StoreyUse::Flats => Lining::Wood.colored(decor.timber),
            _ => Lining::Concrete.colored([150, 146, 138]),
        };
        let floor = if storey.number == 0 {
            stairs.area()
        } else {
            stairs.landing(false)
        };
        add_slab(mesh, floor, 0.0, decor.floor);
        for (wall, height_m) in self.interior.stair_walls(storey) {
            mesh.add_box(wall.min.extend(0.0), wall.max.extend(height_m), decor.walls);
        }
        if self.interior.is_top(storey) {
            return add_ceiling(
                mesh,
                &stairs.area().to_polygon(),
                self.ceiling_m(),
                decor.ceiling,
            );
        }
        for (flight, index) in stairs.flights().zip(1..) {
            add_flight(mesh, stairs, flight, tread);
            // The last landing belongs to the storey above, and only its underside to this one.
            let is_last = index == 2 * stairs.turn_count;
            let top_m = flight[1].z - 0.03 * f32::from(is_last);
            add_slab(mesh, stairs.landing(index % 2 == 1), top_m, tread);
        }
    }

    /// Adds the car's ceiling, its rail, its buttons, and the sign over its door.
    fn add_lift_car(&self, mesh: &mut Mesh, lift: Rect) {
        const CAR_HEIGHT_M: f32 = 2.35;
        let car = lift.grown(-PARTITION_M / 2.0 - 0.03);
        let top_m = CAR_HEIGHT_M.min(self.ceiling_m() - 0.02);
        add_ceiling(mesh, &lift.to_polygon(), top_m, STEEL);
        add_ceiling(mesh, &car.grown(-0.4).to_polygon(), top_m - 0.01, WARM_LAMP);
        let [left, right] = [car.min.x, car.max.x].map(|x| Vec3::new(x, car.max.y - 0.04, 0.95));
        mesh.add_tube(left, right, 0.02, Sides(6), STEEL);
        mesh.add_box(
            left + Vec3::new(0.2, 0.03, 0.15),
            right + Vec3::new(-0.2, 0.05, 1.2),
            Lining::Gloss.colored([120, 132, 138]),
        );
        let panel = Vec3::new(car.max.x, car.min.y + 0.35, 1.0);
        mesh.add_box(
            panel - Vec3::new(0.01, 0.12, 0.0),
            panel + Vec3::new(0.02, 0.12, 0.7),
            STEEL,
        );
        for button in 0..8_u8 {
            let offset = Vec3::new(
                -0.012,
                0.1 * f32::from(button % 2) - 0.05,
                0.12 + 0.13 * f32::from(button / 2),
            );
            mesh.add_sphere(panel + offset, 0.018, Sides(6), WARM_LAMP);
        }
        let label = match self.plan.storey.number {
            0 => "LIFT G".into(),
            number => format!("LIFT {number}"),
        };
        self.add_sign(mesh, lift.centre().x, &label);
    }

    /// Hangs a lit sign out over the corridor from the front of the core, so that it is read from
    /// either end.
    fn add_sign(&self, mesh: &mut Mesh, x: f32, text: &str) {
        const HALF_M: Vec3 = Vec3::new(0.02, 0.36, 0.1);
        const MAX_HEIGHT_M: f32 = 2.85;
        let height_m = MAX_HEIGHT_M.min(self.ceiling_m()) - HALF_M.z;
        let centre = Vec3::new(x, -PARTITION_M / 2.0 - HALF_M.y, height_m);
        mesh.add_box(
            centre - HALF_M,
            centre + HALF_M,
            Lining::Gloss.colored([18, 74, 48]),
        );
        for along in [Vec2::Y, Vec2::NEG_Y] {
            self.place_pen(mesh, centre, along);
            let size_m = 1.6 * Vec2::new(HALF_M.y, 0.8 * HALF_M.z);
            mesh.add_text(text, Vec3::NEG_Y * (HALF_M.x + 0.005), size_m, WARM_LAMP);
        }
        self.place_pen(mesh, Vec3::ZERO, Vec2::X);
    }
}
