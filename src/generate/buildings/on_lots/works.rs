//! The layout of each kind of works on its lot.

use super::{LotDesign, LotDesigner};
use crate::base::polygon::Rect;
use crate::base::text::capitalised;
use crate::city::{
    Building, BuildingFamily, BuildingUse, City, Entrance, GardenKind, Installation, Prop,
    PropFooting, PropKind, Roof, SIDEWALK_LEVEL_M, Service, Tier, WorksKind, airfield,
};
use crate::derive::place_name;
use glam::Vec2;

const RED_BRICK: [u8; 3] = [150, 78, 60];
const BUFF_BRICK: [u8; 3] = [196, 164, 116];
const STONE: [u8; 3] = [208, 196, 172];
const WHITE: [u8; 3] = [226, 226, 220];
const STEEL_BLUE: [u8; 3] = [124, 146, 166];
const NAVY: [u8; 3] = [74, 96, 140];

/// The main building of some works.
struct Hall {
    usage: BuildingUse,
    family: BuildingFamily,
    wall_color: [u8; 3],
    /// Its near left and its far right corner, on the lot.
    corners: [[f32; 2]; 2],
    floors: u32,
    floor_m: f32,
    roof: Roof,
    roof_rise_m: f32,
}

/// Returns the main building of a kind of works, unless they are all in the open.
#[rustfmt::skip]
fn hall_of(kind: WorksKind) -> Option<Hall> {
    use BuildingFamily::*;
    use BuildingUse as Use;
    use WorksKind::*;
    let (usage, family, wall_color, corners, floors, floor_m, roof, roof_rise_m) = match kind {
        CoalPlant =>
            (Use::PowerPlant, Warehouse, RED_BRICK, [[3., 3.], [33., 44.]], 3, 7.5, Roof::Flat, 5.),
        GasPlant =>
            (Use::PowerPlant, Warehouse, WHITE, [[3., 3.], [34., 30.]], 2, 8., Roof::Vault, 6.),
        Pump =>
            (Use::Waterworks, Civic, RED_BRICK, [[2., 3.], [14., 22.]], 1, 7., Roof::Gable, 3.5),
        Tip =>
            (Use::WasteWorks, Warehouse, STEEL_BLUE, [[2., 2.], [13., 9.]], 1, 4., Roof::Gable, 2.),
        Incinerator =>
            (Use::WasteWorks, Warehouse, STEEL_BLUE, [[3., 3.], [30., 30.]], 3, 6., Roof::Vault, 7.),
        Police =>
            (Use::Police, MasonryOffice, NAVY, [[2., 4.], [26., 19.]], 3, 4., Roof::Flat, 2.6),
        FireStation =>
            (Use::FireStation, Warehouse, RED_BRICK, [[1., 7.], [27., 23.]], 2, 5.4, Roof::Flat, 2.6),
        Clinic =>
            (Use::Clinic, ConcreteOffice, WHITE, [[3., 5.], [25., 21.]], 2, 3.8, Roof::Flat, 2.6),
        Hospital =>
            (Use::Hospital, ConcreteOffice, WHITE, [[3., 7.], [53., 40.]], 3, 4., Roof::Flat, 2.6),
        School =>
            (Use::School, Civic, RED_BRICK, [[3., 7.], [39., 20.]], 2, 4.4, Roof::Hip, 4.2),
        University =>
            (Use::University, Civic, STONE, [[10., 9.], [74., 40.]], 3, 5.6, Roof::Dome, 28.),
        Theatre =>
            (Use::Theatre, Civic, BUFF_BRICK, [[2., 5.], [26., 41.]], 3, 5., Roof::Mansard, 3.2),
        Museum =>
            (Use::Museum, Civic, STONE, [[5., 8.], [51., 36.]], 2, 7.5, Roof::Vault, 8.),
        Harbour =>
            (Use::Terminal, Warehouse, RED_BRICK, [[3., 2.], [36., 20.]], 2, 4.5, Roof::Gable, 4.5),
        Heliport =>
            (Use::Terminal, GlassTower, STEEL_BLUE, [[3., 3.], [24., 13.]], 1, 4.5, Roof::Flat, 2.6),
        Airport =>
            (Use::Terminal, GlassTower, STEEL_BLUE, [[10., 8.], [96., 42.]], 2, 5.5, Roof::Vault, 7.),
        WindTurbine | SolarFarm | WaterTower | Park | Playground | Square | Stadium => return None,
    };
    Some(Hall { usage, family, wall_color, corners, floors, floor_m, roof, roof_rise_m })
}

/// A name such as "Ashford Fire Station". Different numbers give different names.
fn name_of(city: &City, kind: WorksKind, number: usize) -> String {
    let words: Vec<String> = kind.traits().title.split(' ').map(capitalised).collect();
    place_name(&city.recipe, &words.join(" "), number as i32)
}

/// The sign that stands before the works of a service, if it has one.
fn sign_of(kind: WorksKind) -> Option<Installation> {
    let service = kind.traits().service;
    matches!(service, Service::Police | Service::Fire | Service::Health)
        .then_some(Installation::ServiceSign(service))
}

/// Gives a generated building over to works. It keeps its shape, and gets a name and a sign.
pub fn convert_to_works(city: &City, index: usize, kind: WorksKind) -> LotDesign {
    let former = &city.buildings[index];
    let building = hall_of(kind).map(|hall| Building {
        usage: hall.usage,
        wall_color: hall.wall_color,
        has_shops: false,
        name: Some(name_of(city, kind, index)),
        ..former.clone()
    });
    let Entrance { threshold, outward } = former.door();
    let beside_door = (threshold + outward.rotate(Vec2::new(0.2, 2.0))).extend(SIDEWALK_LEVEL_M);
    let sign = sign_of(kind).map(|sign| {
        Prop::new(
            PropKind::Installation(sign),
            beside_door,
            outward,
            PropFooting::Ground,
        )
    });
    LotDesign {
        building,
        props: Vec::from_iter(sign),
    }
}

impl LotDesigner<'_> {
    pub(super) fn design_works(&mut self, kind: WorksKind) {
        if let Some(hall) = hall_of(kind) {
            self.build_hall(kind, hall);
        }
        if let Some(sign) = sign_of(kind) {
            self.install(sign, [self.size_m.x - 1.6, 1.0]);
        }
        match kind.traits().service {
            Service::Power | Service::Water | Service::Waste => self.equip_utility(kind),
            Service::Leisure => self.lay_out_leisure(kind),
            Service::Trade => self.equip_port(kind),
            Service::Police | Service::Fire | Service::Health | Service::Schools => {
                self.furnish_grounds(kind)
            }
        }
    }

    fn build_hall(&mut self, kind: WorksKind, hall: Hall) {
        let plan = Rect::from_corners(hall.corners[0].into(), hall.corners[1].into());
        let mut massing = self.hall(plan, hall.floors, hall.roof, hall.roof_rise_m);
        // A hospital's wards stand on its base, and a fire station has a tower to dry its hoses in.
        let upper = match kind {
            WorksKind::Hospital => Some(([9.0, 16.0], [47.0, 34.0], 9)),
            WorksKind::FireStation => Some(([21.5, 17.5], [27.0, 23.0], 4)),
            _ => None,
        };
        if let Some((near, far, top_floor)) = upper {
            let outline = Rect::from_corners(near.into(), far.into()).to_polygon();
            massing.tiers.push(Tier::upright(outline, top_floor));
        }
        let name = name_of(self.city, kind, self.id.index());
        let building = self.build(hall.family, hall.floor_m, massing);
        building.usage = hall.usage;
        building.wall_color = hall.wall_color;
        building.name = Some(name);
    }

    /// Installs things of one kind and size at each of some points.
    fn install_all(&mut self, kind: Installation, scale: f32, points: &[[f32; 2]]) {
        for &point in points {
            self.install(kind, point).scale = scale;
        }
    }

    fn equip_utility(&mut self, kind: WorksKind) {
        use Installation::*;
        match kind {
            WorksKind::CoalPlant => {
                self.install_all(Chimney, 2.3, &[[10.0, 50.0], [25.0, 50.0]]);
                self.install_all(CoolingTower, 1.0, &[[49.0, 30.0], [49.0, 57.0]]);
                self.install_all(CoalHeap, 1.3, &[[10.0, 63.0], [24.0, 63.0]]);
                self.install_all(Transformer, 1.0, &[[42.0, 7.0], [54.0, 7.0]]);
            }
            WorksKind::GasPlant => {
                self.install_all(Chimney, 1.4, &[[40.0, 18.0], [47.0, 18.0]]);
                self.install_all(GasSphere, 1.0, &[[11.0, 44.0], [28.0, 44.0], [45.0, 44.0]]);
                self.install_all(Transformer, 1.0, &[[45.0, 6.0]]);
            }
            WorksKind::WindTurbine => self.install_all(WindTurbine, 1.0, &[[7.0, 8.0]]),
            WorksKind::SolarFarm => self.lay_out_solar_panels(),
            WorksKind::WaterTower => self.install_all(WaterTower, 1.0, &[[7.0, 9.0]]),
            WorksKind::Pump => self.install_all(
                SettlingBasin,
                0.9,
                &[[22.0, 8.0], [35.0, 8.0], [22.0, 21.0], [35.0, 21.0]],
            ),
            WorksKind::Tip => {
                self.install_all(RefuseHeap, 1.5, &[[11.0, 33.0], [29.0, 33.0]]);
                self.install_all(RefuseHeap, 1.1, &[[21.0, 24.0], [32.0, 16.0], [9.0, 19.0]]);
            }
            _ => {
                self.install_all(Chimney, 2.0, &[[36.0, 24.0]]);
                self.install_all(Silo, 1.1, &[[36.0, 8.0], [36.0, 14.0]]);
                self.install_all(RefuseHeap, 1.0, &[[10.0, 37.0], [22.0, 37.0]]);
            }
        }
    }

    /// Rows of panels, which all face the road.
    fn lay_out_solar_panels(&mut self) {
        const SPACING_M: Vec2 = Vec2::new(13.0, 6.4);
        for row in 0..6 {
            for column in 0..4 {
                let point = Vec2::new(8.5, 6.0) + SPACING_M * Vec2::new(column as f32, row as f32);
                self.install(Installation::SolarPanels, point);
            }
        }
    }

    fn furnish_grounds(&mut self, kind: WorksKind) {
        match kind {
            WorksKind::FireStation => {
                self.install_all(Installation::EngineDoors, 1.0, &[[14.0, 7.0]])
            }
            WorksKind::School => {
                self.install(Installation::Goal, [4.0, 33.0]).facing = Vec2::X;
                self.install(Installation::Goal, [38.0, 33.0]).facing = Vec2::NEG_X;
            }
            WorksKind::University => {
                for x in [6.0, 20.0, 34.0, 50.0, 64.0, 78.0] {
                    self.plant_tree([x, 50.0], 1.2);
                    self.plant_tree([x, 65.0], 1.2);
                }
                self.add(PropKind::Fountain, [42.0, 57.0]);
            }
            _ => self.plant_tree([4.0, self.size_m.y - 2.5], 0.7),
        }
    }

    fn lay_out_leisure(&mut self, kind: WorksKind) {
        let centre = self.size_m / 2.0;
        match kind {
            WorksKind::Park | WorksKind::Square => {
                self.add(PropKind::Fountain, centre);
                for quadrant in crate::city::Block::QUADRANTS {
                    self.lay_out_quadrant(centre, quadrant, kind == WorksKind::Park);
                }
            }
            WorksKind::Playground => {
                self.add(PropKind::Garden(GardenKind::Swings), [7.0, 9.0]);
                self.add(PropKind::Garden(GardenKind::Slide), [7.0, 17.0])
                    .facing = Vec2::X;
                self.add(PropKind::Bench, [2.0, 4.0]).facing = Vec2::X;
                self.plant_tree([3.5, 24.5], 0.9);
                self.plant_tree([10.5, 24.0], 0.9);
            }
            WorksKind::Theatre => self.install_all(Installation::Marquee, 1.0, &[[centre.x, 5.0]]),
            WorksKind::Stadium => {
                self.install(Installation::Stands, centre).facing = Vec2::X;
                for side in [-1.0, 1.0] {
                    self.install(Installation::Goal, centre + Vec2::X * side * 38.0)
                        .facing = Vec2::NEG_X * side;
                }
            }
            _ => {
                self.add(PropKind::Garden(GardenKind::FlowerBed), [9.0, 3.5]);
                self.add(
                    PropKind::Garden(GardenKind::FlowerBed),
                    [self.size_m.x - 9.0, 3.5],
                );
            }
        }
    }

    /// Furnishes a quarter of a park or a square. `quadrant` holds the signs of x and y.
    fn lay_out_quadrant(&mut self, centre: Vec2, quadrant: Vec2, is_wooded: bool) {
        let at = |x: f32, y: f32| centre + quadrant * Vec2::new(x, y);
        self.add(PropKind::Bench, at(7.5, 2.2)).facing = Vec2::NEG_Y * quadrant.y;
        self.add(PropKind::Garden(GardenKind::FlowerBed), at(5.2, 6.2));
        self.add(PropKind::ParkLamp, at(2.2, 9.5));
        self.plant_tree(at(10.5, 10.0), 1.0);
        if is_wooded {
            self.plant_tree(at(17.0, 6.0), 1.3);
            self.add(PropKind::Garden(GardenKind::Rhododendron), at(17.5, 11.5));
        }
    }

    fn equip_port(&mut self, kind: WorksKind) {
        match kind {
            WorksKind::Harbour => {
                for x in [24.0, 62.0] {
                    self.add(PropKind::Crane, [x, 34.0]).facing = Vec2::Y;
                }
                for place in 0..10 {
                    self.add(PropKind::Container, [44.0 + 3.6 * place as f32, 11.0]);
                }
            }
            WorksKind::Heliport => {
                self.install_all(Installation::Helipad, 1.0, &[[21.0, 29.0]]);
                self.install_all(Installation::ControlTower, 0.45, &[[34.0, 8.0]]);
            }
            _ => {
                self.install_all(Installation::ControlTower, 1.0, &[[108.0, 24.0]]);
                let stand_y = airfield::APRON_Y.start + 20.0;
                self.install_all(
                    Installation::Airliner,
                    1.0,
                    &[[26.0, stand_y], [62.0, stand_y]],
                );
                self.install_all(Installation::Tank, 1.2, &[[16.0, 166.0], [28.0, 166.0]]);
            }
        }
    }
}
