//! The paints, plates and lettering that road vehicles share.

use crate::mesh::{Finish, Mesh, Motion, Paint, SQUARE};
use glam::{Vec2, Vec3, Vec4};

pub const RUBBER: Paint = Finish::Matte.colored([24, 24, 26]);
pub const HEADLIGHT: Paint = Finish::Headlight.colored([255, 244, 220]);
pub const TAILLIGHT: Paint = Finish::Taillight.colored([200, 14, 10]);
pub const INDICATOR: Paint = Finish::Indicator.colored([255, 140, 10]);
/// The shader knows it from an indicator by its colour.
pub const REVERSING_LAMP: Paint = Finish::Indicator.colored([255; 3]);
const NUMBER_PLATE: Paint = Finish::NumberPlate.colored([222, 220, 208]);
pub const CHROME: Paint = Finish::Metal.colored([196, 200, 204]);
pub const CABIN_GLASS: Paint = Finish::CabinGlass.colored([22, 28, 34]);
/// The darkness inside a wheel arch.
pub const WHEEL_WELL: Paint = Finish::Matte.colored([6; 3]);

impl Mesh {
    /// Runs `draw`, and marks what it adds so that the vertex shader turns it about `pivot`.
    pub(super) fn add_moving_part(
        &mut self,
        motion: Motion,
        pivot: Vec3,
        draw: impl FnOnce(&mut Self),
    ) {
        self.pen.flags = motion as u8;
        self.pen.data = pivot.extend(0.0);
        draw(self);
        self.pen.flags = Motion::Fixed as u8;
        self.pen.data = Vec4::ZERO;
    }
}

/// Adds a plate that faces away from the vehicle's middle. The shader letters it, by the vehicle's
/// id.
pub fn add_number_plate(mesh: &mut Mesh, centre: Vec3) {
    const HALF_SIZE_M: Vec2 = Vec2::new(0.25, 0.056);
    let corners = SQUARE.map(|corner| {
        centre
            + Vec3::new(
                0.0,
                centre.x.signum() * corner.x * HALF_SIZE_M.x,
                corner.y * HALF_SIZE_M.y,
            )
    });
    mesh.add_face_with_data(&corners, NUMBER_PLATE, |index| {
        (SQUARE[index] / 2.0 + 0.5).extend(0.0).extend(0.0)
    });
}

/// Adds a line of text to both sides of a vehicle. `centre` is its middle on the left.
pub fn add_side_lettering(
    mesh: &mut Mesh,
    text: &str,
    centre: Vec3,
    max_size_m: Vec2,
    paint: Paint,
) {
    for side in [-1.0, 1.0] {
        mesh.set_frame(centre.with_y(side * centre.y), Vec2::NEG_X * side);
        mesh.add_text(text, Vec3::ZERO, max_size_m, paint);
    }
    mesh.reset_frame();
}
