//! Doors and stoops, in the frame of a wall on the street.

use super::garden::add_hedge;
use super::mouldings::StringCourse;
use super::railings::add_fine_railing;
use super::{Variation, choice};
use crate::city::{Building, BuildingFamily, DoorOpening, Wall};
use crate::mesh::roofs::masonry_paint;
use crate::mesh::{Finish, Mesh, Paint};
use glam::Vec3;

const DOOR_COLORS: [[u8; 3]; 5] = [
    [92, 60, 40],
    [40, 76, 60],
    [120, 36, 34],
    [48, 66, 100],
    [48, 48, 50],
];
const STOOP_STEPS: u32 = 4;
const STEP_DEPTH_M: f32 = 0.3;
const STEP_HEIGHT_M: f32 = 0.16;

/// A door in a surround that covers the window of its bay.
struct Doorway {
    centre_x: f32,
    /// Of the whole surround.
    width_m: f32,
    leaf_width_m: f32,
    threshold_z: f32,
    /// The top of the door itself.
    head_z: f32,
    /// The top of the lintel over it.
    top_z: f32,
}

/// Adds a band above the ground floor of a wall on the street, and the door and its stoop if they
/// are on this wall.
pub fn add_ground_floor_trim(
    mesh: &mut Mesh,
    building: &Building,
    wall: &Wall,
    variation: Variation,
) {
    let trim = match building.family {
        BuildingFamily::GlassTower => Paint::STEEL,
        BuildingFamily::RowHouse if !building.is_stuccoed => masonry_paint(building).shaded(1.12),
        _ => Paint::LIMESTONE,
    };
    let has_band = !matches!(
        building.family,
        BuildingFamily::RowHouse
            | BuildingFamily::House
            | BuildingFamily::Civic
            | BuildingFamily::Garage
    );
    if has_band {
        let band = StringCourse {
            top_z: building.floor_level_m(1.0) + 0.2,
            height_m: 0.22,
            depth_m: 0.24,
        };
        band.add_to(mesh, wall, trim);
    }
    let Some(door) = building.door_opening(wall) else {
        return;
    };
    let door_x = door.span_m.middle_m();
    let door_paint = Finish::Metal.colored(variation.pick(choice::DOOR_COLOR, &DOOR_COLORS));
    mesh.add_fine_detail(|mesh| {
        Doorway::new(building, wall, door).add_to(mesh, trim, door_paint);
        if building.has_stoop() {
            add_stoop(mesh, building, door_x);
            add_forecourt(mesh, building, wall, door_x, variation);
        }
    });
}

impl Doorway {
    /// Sizes a doorway: a modest one for a house, and otherwise one that fills its bay.
    fn new(building: &Building, wall: &Wall, door: DoorOpening) -> Self {
        let head_z = door.head_level_m;
        let is_house = matches!(
            building.family,
            BuildingFamily::RowHouse | BuildingFamily::House
        );
        let top_z = if is_house {
            head_z + 0.4
        } else {
            (building.floor_level_m(1.0) - 0.05).min(head_z + 1.0)
        };
        Self {
            centre_x: door.span_m.middle_m(),
            width_m: building.door_surround_width_m(wall),
            leaf_width_m: door.span_m.length_m() / 2.0,
            threshold_z: door.threshold_level_m,
            head_z,
            top_z,
        }
    }

    /// Adds the jambs and the lintel, and between them a double door with two panes and a lit
    /// transom.
    fn add_to(&self, mesh: &mut Mesh, surround_paint: Paint, door_paint: Paint) {
        const BRASS: Paint = Finish::Metal.colored([190, 150, 72]);
        const TRANSOM: Paint = Finish::Sign.colored([74, 62, 44]);
        let Self {
            centre_x: x,
            threshold_z,
            head_z,
            top_z,
            leaf_width_m,
            ..
        } = *self;
        let half_width_m = self.width_m / 2.0;
        for side in [-1.0, 1.0] {
            // A jamb, and the pane of one leaf.
            mesh.add_box(
                [x + side * leaf_width_m, -0.2, threshold_z],
                [x + side * half_width_m, 0.0, head_z],
                surround_paint,
            );
            let between = |inner_m: f32, outer_m: f32| {
                let [one, other] = [x + side * inner_m, x + side * outer_m];
                one.min(other)..one.max(other)
            };
            let pane_z = threshold_z + 1.0..head_z - 0.62;
            mesh.add_wall_panel(
                between(0.1, leaf_width_m - 0.14),
                pane_z,
                0.07,
                Paint::GLAZING,
            );
            // Its raised panel, and its handle.
            let panel_z = threshold_z + 0.22..threshold_z + 0.85;
            mesh.add_wall_panel(
                between(0.12, leaf_width_m - 0.16),
                panel_z,
                0.065,
                door_paint.shaded(1.3),
            );
            mesh.add_wall_panel(
                between(0.04, 0.07),
                threshold_z + 0.9..threshold_z + 1.25,
                0.1,
                BRASS,
            );
        }
        // The lintel.
        mesh.add_box(
            [x - half_width_m, -0.28, head_z],
            [x + half_width_m, 0.0, top_z],
            surround_paint,
        );
        let left_x = x - leaf_width_m;
        let right_x = x + leaf_width_m;
        mesh.add_wall_panel(left_x..right_x, threshold_z..head_z, 0.05, door_paint);
        mesh.add_wall_panel(
            left_x + 0.1..right_x - 0.1,
            head_z - 0.45..head_z - 0.1,
            0.07,
            TRANSOM,
        );
    }
}

const STOOP_HALF_WIDTH_M: f32 = 0.85;
/// Where the railings of a stoop end, and that of the forecourt runs.
const FORECOURT_EDGE_Y: f32 = -2.05;

/// Adds the steps up to a row house's door, with a railing on each side.
fn add_stoop(mesh: &mut Mesh, building: &Building, door_x: f32) {
    const LANDING_DEPTH_M: f32 = 0.9;
    let stone = masonry_paint(building).shaded(0.9);
    let [landing_z, _] = building.door_levels_m();
    for step in 0..STOOP_STEPS {
        let out_m = LANDING_DEPTH_M + step as f32 * STEP_DEPTH_M;
        let top_z = landing_z - step as f32 * STEP_HEIGHT_M;
        mesh.add_box(
            [door_x - STOOP_HALF_WIDTH_M, -out_m, top_z - STEP_HEIGHT_M],
            [door_x + STOOP_HALF_WIDTH_M, 0.0, top_z],
            stone,
        );
    }
    for x in [door_x - 0.8, door_x + 0.8] {
        let at_wall = Vec3::new(x, 0.0, landing_z);
        let top_of_steps = Vec3::new(x, -0.85, landing_z);
        let foot_of_steps = Vec3::new(x, FORECOURT_EDGE_Y, building.floor_level_m(0.0));
        add_fine_railing(mesh, &[at_wall, top_of_steps, foot_of_steps]);
    }
}

/// Adds a railing from the stoop to the far end of a row house's front, if there is room, and for
/// some houses a hedge behind it.
fn add_forecourt(
    mesh: &mut Mesh,
    building: &Building,
    wall: &Wall,
    door_x: f32,
    variation: Variation,
) {
    if wall.length_m <= door_x + 2.0 {
        return;
    }
    let street_z = building.floor_level_m(0.0);
    let on_edge = |x: f32| Vec3::new(x, FORECOURT_EDGE_Y, street_z);
    add_fine_railing(
        mesh,
        &[on_edge(door_x + STOOP_HALF_WIDTH_M), on_edge(wall.length_m)],
    );
    if variation.chance(choice::FORECOURT_HEDGE, 0.6) {
        let hedge_start = Vec3::new(door_x + 1.3, -1.4, street_z);
        add_hedge(mesh, hedge_start, wall.length_m - 0.4, variation);
    }
}
