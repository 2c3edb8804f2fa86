//! Doors and stoops, in the frame of a wall on the street.

use super::garden::add_hedge;
use super::mouldings::StringCourse;
use super::railings::add_fine_railing;
use super::{Variation, choice};
use crate::city::{Building, BuildingFamily, Wall};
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
    threshold_z: f32,
    /// The top of the door itself.
    head_z: f32,
    /// The top of the lintel over it.
    top_z: f32,
}

/// Returns the height above the sea of the foot of a building's door. A row house's is at the top
/// of its steps.
fn threshold_z(building: &Building) -> f32 {
    let raised_m = if building.family == BuildingFamily::RowHouse {
        STOOP_STEPS as f32 * STEP_HEIGHT_M
    } else {
        0.0
    };
    building.floor_level_m(0.0) + raised_m
}

/// Returns the height above the sea of the top of a building's door.
pub fn door_head_z(building: &Building) -> f32 {
    let height_m = match building.family {
        BuildingFamily::RowHouse | BuildingFamily::House => 2.3,
        BuildingFamily::Civic => 3.4,
        _ => (building.floor_height_m() - 0.45).min(2.7),
    };
    threshold_z(building) + height_m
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
    let Some(door_x) = wall.door_m else { return };
    let door_paint = Finish::Metal.colored(variation.pick(choice::DOOR_COLOR, &DOOR_COLORS));
    mesh.add_fine_detail(|mesh| {
        Doorway::new(building, wall, door_x).add_to(mesh, trim, door_paint);
        if building.has_stoop() {
            add_stoop(mesh, building, door_x);
            add_forecourt(mesh, building, wall, door_x, variation);
        }
    });
}

impl Doorway {
    /// Sizes a doorway: a modest one for a house, and otherwise one that fills its bay.
    fn new(building: &Building, wall: &Wall, centre_x: f32) -> Self {
        let head_z = door_head_z(building);
        let is_house = matches!(
            building.family,
            BuildingFamily::RowHouse | BuildingFamily::House
        );
        let width_m = if is_house {
            wall.bay_width_m().min(2.2) - 0.2
        } else {
            wall.bay_width_m() - 0.1
        };
        let top_z = if is_house {
            head_z + 0.4
        } else {
            (building.floor_level_m(1.0) - 0.05).min(head_z + 1.0)
        };
        Self {
            centre_x,
            width_m,
            threshold_z: threshold_z(building),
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
            ..
        } = *self;
        let half_width_m = self.width_m / 2.0;
        let leaf_width_m = (half_width_m - 0.35).clamp(0.45, 1.2);
        for side in [-1.0, 1.0] {
            // A jamb, and the pane of one leaf.
            mesh.add_box(
                [x + side * leaf_width_m, -0.2, threshold_z],
                [x + side * half_width_m, 0.0, head_z],
                surround_paint,
            );
            mesh.add_box(
                [x + side * 0.1, -0.07, threshold_z + 1.0],
                [x + side * (leaf_width_m - 0.14), 0.0, head_z - 0.62],
                Paint::GLAZING,
            );
            // Its raised panel, and its handle.
            mesh.add_box(
                [x + side * 0.12, -0.065, threshold_z + 0.22],
                [x + side * (leaf_width_m - 0.16), 0.0, threshold_z + 0.85],
                door_paint.shaded(1.3),
            );
            mesh.add_box(
                [x + side * 0.04, -0.12, threshold_z + 0.9],
                [x + side * 0.07, 0.0, threshold_z + 1.25],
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
        mesh.add_box(
            [left_x, -0.05, threshold_z],
            [right_x, 0.0, head_z],
            door_paint,
        );
        mesh.add_box(
            [left_x + 0.1, -0.07, head_z - 0.45],
            [right_x - 0.1, 0.0, head_z - 0.1],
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
    let landing_z = threshold_z(building);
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
