//! Chooses what stands out from a wall above the street, by the family of its building.

use super::balconies::{add_balconies, add_fire_escape};
use super::mouldings::{Pilasters, StringCourse, add_cornice};
use super::windows::{add_bay_window, add_dormers, add_window_boxes};
use super::{Variation, choice};
use crate::city::{Building, BuildingFamily, Roof, Wall};
use crate::mesh::roofs::{masonry_paint, pitched_roof_paint};
use crate::mesh::{Finish, Mesh, Paint};

/// A building with no more floors than this has a plain back and plain sides.
const MAX_PLAIN_BACKED_FLOORS: u32 = 12;
/// A narrower wall has no room for a balcony, a bay window or a fire escape.
const MIN_BAYS_FOR_PROJECTIONS: u32 = 3;

/// One wall that is being given its trim.
#[derive(Clone, Copy)]
struct TrimmedWall<'a> {
    building: &'a Building,
    wall: &'a Wall,
    variation: Variation,
}

/// Adds the pilasters, cornices, balconies, dormers and the like that suit a building's family to
/// one of its walls.
pub fn add_wall_trim(mesh: &mut Mesh, building: &Building, wall: &Wall, variation: Variation) {
    let trimmed = TrimmedWall {
        building,
        wall,
        variation,
    };
    let is_prominent = is_prominent(building, wall);
    match building.family {
        BuildingFamily::GlassTower => trimmed.add_glass_tower_trim(mesh),
        BuildingFamily::ConcreteOffice => trimmed.add_concrete_office_trim(mesh),
        BuildingFamily::DecoTower => trimmed.add_deco_tower_trim(mesh),
        BuildingFamily::MasonryOffice if is_prominent => trimmed.add_masonry_office_trim(mesh),
        BuildingFamily::Apartments if is_prominent => trimmed.add_apartment_trim(mesh),
        BuildingFamily::Tenement | BuildingFamily::RowHouse if wall.faces_street => {
            trimmed.add_terrace_trim(mesh)
        }
        BuildingFamily::Warehouse => trimmed.add_warehouse_trim(mesh),
        BuildingFamily::Garage => trimmed.add_garage_trim(mesh),
        _ => {}
    }
    add_any_dormers(mesh, building, wall);
}

fn is_prominent(building: &Building, wall: &Wall) -> bool {
    let is_upper_tier = wall.floors.start > 0;
    let is_tall = building.floor_count() > MAX_PLAIN_BACKED_FLOORS;
    wall.faces_street || is_upper_tier || is_tall
}

/// Adds dormers above a prominent wall that ends under a mansard, or that has the door and ends
/// under a gabled roof that is not a warehouse's.
pub fn add_any_dormers(mesh: &mut Mesh, building: &Building, wall: &Wall) {
    let roof_has_dormers = match building.roof {
        Roof::Mansard => true,
        Roof::Gable => wall.door_m.is_some() && building.family != BuildingFamily::Warehouse,
        _ => false,
    };
    let is_under_roof = wall.floors.end == building.floor_count();
    if roof_has_dormers && is_under_roof && is_prominent(building, wall) {
        add_dormers(mesh, building, wall);
    }
}

impl TrimmedWall<'_> {
    /// Returns the height above the sea of one of the building's floors, counting the street's as
    /// 0.
    fn floor_z(self, floor: u32) -> f32 {
        self.building.floor_level_m(floor as f32)
    }

    fn top_z(self) -> f32 {
        self.floor_z(self.wall.floors.end)
    }

    /// Returns the height of the wall's foot, or of the first floor if it stands on the street.
    fn upper_floors_z(self) -> f32 {
        self.floor_z(self.wall.floors.start.max(1))
    }

    /// Gives half of all glass towers thin steel fins between their bays.
    fn add_glass_tower_trim(self, mesh: &mut Mesh) {
        if self.variation.chance(choice::MAIN_FEATURE, 0.5) {
            let fins = Pilasters {
                heights: self.upper_floors_z()..self.top_z(),
                spacing_bays: 1,
                width_m: 0.14,
                depth_m: 0.3,
            };
            mesh.add_fine_detail(|mesh| fins.add_to(mesh, self.wall, Paint::STEEL));
        }
    }

    /// Gives some concrete offices deep ribs between their bays.
    fn add_concrete_office_trim(self, mesh: &mut Mesh) {
        if self.variation.chance(choice::MAIN_FEATURE, 0.55) {
            let ribs = Pilasters {
                heights: self.upper_floors_z()..self.top_z(),
                spacing_bays: 1,
                width_m: 0.5,
                depth_m: 0.45,
            };
            ribs.add_to(mesh, self.wall, masonry_paint(self.building));
        }
    }

    /// Adds broad piers that rise past the top of the wall.
    fn add_deco_tower_trim(self, mesh: &mut Mesh) {
        let piers = Pilasters {
            heights: self.upper_floors_z()..self.top_z() + 1.7,
            spacing_bays: self.variation.pick(choice::MAIN_FEATURE, &[1, 1, 2, 3]),
            width_m: 0.72,
            depth_m: 0.36,
        };
        piers.add_to(mesh, self.wall, masonry_paint(self.building).shaded(1.03));
    }

    /// Adds a cornice. A wall of over five floors also gets a string course two floors from each
    /// end, and may have pilasters between those.
    fn add_masonry_office_trim(self, mesh: &mut Mesh) {
        let wall = self.wall;
        let stone = masonry_paint(self.building);
        add_cornice(mesh, wall, self.top_z(), 1.0, stone.shaded(1.04));
        if wall.floors.end - wall.floors.start <= 5 {
            return;
        }
        let shaft = self.floor_z(wall.floors.start + 2)..self.floor_z(wall.floors.end - 2);
        for top_z in [shaft.start, shaft.end] {
            let course = StringCourse {
                top_z,
                height_m: 0.4,
                depth_m: 0.3,
            };
            course.add_to(mesh, wall, stone.shaded(1.05));
        }
        if self.variation.chance(choice::MAIN_FEATURE, 0.6) {
            let pilasters = Pilasters {
                heights: shaft,
                spacing_bays: 1,
                width_m: 0.6,
                depth_m: 0.2,
            };
            pilasters.add_to(mesh, wall, stone);
        }
    }

    /// Adds a stone band along the top, and on most blocks balconies.
    fn add_apartment_trim(self, mesh: &mut Mesh) {
        let Self {
            building,
            wall,
            variation,
        } = self;
        let band = StringCourse {
            top_z: self.top_z(),
            height_m: 0.5,
            depth_m: 0.25,
        };
        band.add_to(mesh, wall, Paint::LIMESTONE);
        if wall.bay_count >= MIN_BAYS_FOR_PROJECTIONS
            && variation.chance(choice::MAIN_FEATURE, 0.65)
        {
            add_balconies(mesh, building, wall, variation);
        }
    }

    /// Adds a painted cornice to the front of a tenement or a row house. A stuccoed one also gets
    /// window boxes, and any other may get a fire escape or a bay window.
    fn add_terrace_trim(self, mesh: &mut Mesh) {
        let Self {
            building,
            wall,
            variation,
        } = self;
        let is_tenement = building.family == BuildingFamily::Tenement;
        let cornice_depth_m = if is_tenement { 0.8 } else { 0.55 };
        add_cornice(
            mesh,
            wall,
            self.top_z(),
            cornice_depth_m,
            self.cornice_paint(),
        );
        if building.is_stuccoed {
            mesh.add_fine_detail(|mesh| add_window_boxes(mesh, building, wall, variation));
            return;
        }
        if wall.bay_count < MIN_BAYS_FOR_PROJECTIONS {
            return;
        }
        if is_tenement {
            /// Older houses were built before any law asked for one.
            const FIRST_FIRE_ESCAPE_YEAR: u16 = 1860;
            let is_required =
                wall.door_m.is_some() && building.year_built >= FIRST_FIRE_ESCAPE_YEAR;
            if is_required && variation.chance(choice::MAIN_FEATURE, 0.75) {
                mesh.add_fine_detail(|mesh| add_fire_escape(mesh, building, wall));
            }
        } else if variation.chance(choice::BAY_WINDOW, 0.45) {
            add_bay_window(mesh, building, wall);
        }
    }

    /// Picks the matte colour of a tenement's or a row house's cornice.
    fn cornice_paint(self) -> Paint {
        let options = [
            Paint::IRON.shaded(1.5),
            Paint::LIMESTONE,
            masonry_paint(self.building).shaded(0.7),
            pitched_roof_paint(self.building).shaded(0.8),
        ];
        Finish::Matte.colored(self.variation.pick(choice::CORNICE_COLOR, &options).color)
    }

    /// Adds shallow pilasters, and a darker band along the top.
    fn add_warehouse_trim(self, mesh: &mut Mesh) {
        let brick = masonry_paint(self.building);
        let pilasters = Pilasters {
            heights: self.floor_z(self.wall.floors.start)..self.top_z(),
            spacing_bays: 1,
            width_m: 0.7,
            depth_m: 0.18,
        };
        pilasters.add_to(mesh, self.wall, brick.shaded(0.94));
        StringCourse::broad_band(self.top_z() + 0.5).add_to(mesh, self.wall, brick.shaded(0.8));
    }

    /// Adds columns, and a parapet at each parking deck. The roof's is dark.
    fn add_garage_trim(self, mesh: &mut Mesh) {
        let concrete = masonry_paint(self.building);
        let columns = Pilasters {
            heights: self.floor_z(0)..self.top_z(),
            spacing_bays: 1,
            width_m: 0.5,
            depth_m: 0.12,
        };
        columns.add_to(mesh, self.wall, concrete);
        let roof_floor = self.wall.floors.end;
        for floor in 1..=roof_floor {
            let shade = if floor == roof_floor { 0.5 } else { 1.04 };
            let parapet = StringCourse::broad_band(self.floor_z(floor) + 0.7);
            parapet.add_to(mesh, self.wall, concrete.shaded(shade));
        }
    }
}
