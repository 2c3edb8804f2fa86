//! Everyday roofs: whatever of them shows on the skyline.

use super::builder::Mesh;
use super::paint::{Finish, Paint};
use super::patches::Detail;
use super::{BeamSection, crowns};
use crate::base::polygon::Polygon;
use crate::base::random::hashed_pick;
use crate::city::{Building, BuildingFamily, EntranceEdge, Roof};
use crate::interior::{Core, bulkhead_outline};
use glam::{Vec2, Vec3};

/// Returns masonry in the colour of a building's walls.
pub fn masonry_paint(building: &Building) -> Paint {
    Finish::Masonry.colored(building.wall_color)
}

/// Returns the felt or gravel of a building's flat roofs, in a colour that its id picks.
pub fn flat_roof_paint(building: &Building) -> Paint {
    const COLORS: [[u8; 3]; 7] = [
        [92, 92, 94],
        [70, 70, 74],
        [128, 126, 122],
        [148, 148, 146],
        [112, 102, 92],
        [168, 166, 160],
        [108, 88, 80],
    ];
    Finish::Roofing.colored(hashed_pick(building.id.0, 1, &COLORS))
}

/// Returns what covers a building's sloping roofs: copper on a civic building, and otherwise slates
/// or tiles in a colour that its id picks.
pub fn pitched_roof_paint(building: &Building) -> Paint {
    const COLORS: [[u8; 3]; 5] = [
        [76, 82, 92],
        [62, 66, 74],
        [134, 84, 66],
        [98, 94, 90],
        [92, 110, 104],
    ];
    const CLAY_TILES: [[u8; 3]; 5] = [
        [158, 86, 60],
        [142, 76, 56],
        [172, 102, 68],
        [124, 78, 62],
        [150, 92, 70],
    ];
    /// Before this, slate did not travel far from its quarries.
    const FIRST_SLATE_YEAR: u16 = 1770;
    if building.family == BuildingFamily::Civic {
        return Paint::COPPER;
    }
    let colors = if building.year_built < FIRST_SLATE_YEAR {
        &CLAY_TILES
    } else {
        &COLORS
    };
    Finish::Slates.colored(hashed_pick(building.id.0, 2, colors))
}

/// Adds a bulkhead that shows on the skyline, from the main roof up to `top_z`.
pub fn add_tall_bulkhead(mesh: &mut Mesh, building: &Building, top_z: f32) {
    add_bulkhead(mesh, building, Core::of(building).as_ref(), top_z);
}

/// Adds the housing for stairs and lifts on a flat roof, with the door that they come out at.
pub fn add_bulkhead(mesh: &mut Mesh, building: &Building, core: Option<&Core>, top_z: f32) {
    const DOOR: Paint = Finish::Metal.colored([70, 84, 88]);
    let outline = bulkhead_outline(building, core);
    let walls = masonry_paint(building).shaded(0.85);
    mesh.add_prism(
        &outline,
        building.eaves_level_m()..top_z,
        walls,
        flat_roof_paint(building),
    );
    let Some(door) = core.map(|core| core.roof_door(building, &outline)) else {
        return;
    };
    mesh.add_fine_detail(|mesh| {
        mesh.set_frame(door.threshold, door.outward.perp());
        mesh.add_wall_panel(
            -door.width_m / 2.0..door.width_m / 2.0,
            0.0..door.height_m,
            0.04,
            DOOR,
        );
        mesh.reset_frame();
    });
}

/// Adds the flat roof of each tier that has one, and whatever stands on the top tier.
pub fn add_roof(mesh: &mut Mesh, building: &Building, detail: Detail) {
    for tier in building.flat_roofed_tiers() {
        let deck_z = building.floor_level_m(tier.top_floor as f32);
        mesh.add_horizontal_face(&tier.outline, deck_z, flat_roof_paint(building));
    }
    match building.roof {
        Roof::Flat if building.has_tall_bulkhead() => add_tall_bulkhead(
            mesh,
            building,
            building.eaves_level_m() + building.roof_rise_m,
        ),
        Roof::Flat => {}
        Roof::Gable | Roof::Hip if is_rectangle(&building.top_tier().outline) => {
            add_pitched_roof(mesh, building, detail)
        }
        Roof::Gable | Roof::Hip => add_irregular_roof(mesh, building),
        Roof::Mansard => add_mansard_roof(mesh, building, detail),
        Roof::Steeples => {
            add_pitched_roof(mesh, building, detail);
            crowns::add_crown(mesh, building);
        }
        _ => crowns::add_crown(mesh, building),
    }
}

/// Adds steep slopes round a flat top. From afar, a flat face in the slopes' colour stands in.
fn add_mansard_roof(mesh: &mut Mesh, building: &Building, detail: Detail) {
    /// How far the flat top stands in from the eaves.
    const INSET_M: f32 = 1.3;
    let eaves = &building.top_tier().outline;
    let eaves_z = building.eaves_level_m();
    if detail < Detail::Massing {
        mesh.add_horizontal_face(eaves, eaves_z, pitched_roof_paint(building));
        return;
    }
    let centre = eaves.centroid();
    let radius_m = eaves.distance_to_outline(centre).max(2.0);
    let top = eaves.scaled_about(centre, 1.0 - INSET_M / radius_m);
    let top_z = eaves_z + building.roof_rise_m;
    mesh.add_band(eaves, &top, eaves_z..top_z, pitched_roof_paint(building));
    mesh.add_horizontal_face(&top, top_z, flat_roof_paint(building));
}

/// Returns the unit vector along the ridge of a rectangular roof: parallel to the street for a
/// gable, and along the longer side for a hip.
pub fn ridge_direction(building: &Building) -> Vec2 {
    /// Added to the length of a gabled roof's street side, so that it outranks the others.
    const STREET_BONUS_M: f32 = 1e3;
    let score = |(edge, (from, to)): &(usize, (Vec2, Vec2))| {
        let is_preferred = building.roof == Roof::Gable && building.is_street_edge(*edge);
        from.distance(*to) + STREET_BONUS_M * f32::from(is_preferred)
    };
    let edges = building.top_tier().outline.edges().enumerate();
    let best = edges.max_by(|a, b| score(a).total_cmp(&score(b)));
    best.map_or(Vec2::X, |(_, (from, to))| (to - from).normalize())
}

/// The shape of a gabled or hipped roof over a rectangle.
struct PitchedRoof {
    centre: Vec2,
    /// The unit vector along the ridge.
    along: Vec2,
    half_ridge_m: f32,
    wall_top_z: f32,
    ridge_z: f32,
    /// How far the slopes run on past the walls.
    overhang_m: f32,
}

impl PitchedRoof {
    /// Fits a roof to a building's top tier. Only a free-standing house has eaves that overhang.
    fn new(building: &Building) -> Self {
        const MAX_RISE_PER_SPAN: f32 = 0.45;
        const HOUSE_OVERHANG_M: f32 = 0.6;
        let outline = &building.top_tier().outline;
        let along = ridge_direction(building);
        let centre = outline.centroid();
        let hip_m = if building.roof == Roof::Hip {
            outline.extent_along(centre, along.perp())
        } else {
            0.0
        };
        let rise_m = building
            .roof_rise_m
            .min(MAX_RISE_PER_SPAN * outline.min_width());
        let is_house = building.family == BuildingFamily::House;
        Self {
            centre,
            along,
            half_ridge_m: (outline.extent_along(centre, along) - hip_m).max(0.0),
            wall_top_z: building.eaves_level_m(),
            ridge_z: building.eaves_level_m() + rise_m,
            overhang_m: if is_house { HOUSE_OVERHANG_M } else { 0.0 },
        }
    }

    /// Returns 1 for a corner at the end that the ridge points to, and -1 for one at the other.
    fn end_sign(&self, corner: Vec2) -> f32 {
        (corner - self.centre).dot(self.along).signum()
    }

    /// Returns the end of the ridge that is nearer to a corner of the walls.
    fn ridge_end(&self, corner: Vec2) -> Vec3 {
        (self.centre + self.along * self.half_ridge_m * self.end_sign(corner)).extend(self.ridge_z)
    }

    fn wall_top(&self, corner: Vec2) -> Vec3 {
        corner.extend(self.wall_top_z)
    }

    /// Returns where the slope ends beyond a corner of the walls.
    fn eaves_tip(&self, corner: Vec2) -> Vec3 {
        let down_slope = (self.wall_top(corner) - self.ridge_end(corner)).normalize();
        self.wall_top(corner) + down_slope * self.overhang_m
    }

    /// Adds the board that carries a slope out over the gable, from one corner up to the ridge.
    fn add_barge_board(&self, mesh: &mut Mesh, corner: Vec2) {
        const WOODWORK: Paint = Finish::Matte.colored([226, 222, 212]);
        let offset = (self.along * self.end_sign(corner) * 0.2).extend(-0.1);
        let foot = self.eaves_tip(corner) + offset;
        let head = self.ridge_end(corner) + offset;
        mesh.add_fine_detail(|mesh| {
            mesh.add_beam(foot, head, BeamSection::new(0.5, 0.24), WOODWORK)
        });
    }
}

/// Adds a gabled or hipped roof. From the massing on, a house also gets soffits and barge boards.
fn add_pitched_roof(mesh: &mut Mesh, building: &Building, detail: Detail) {
    let roof = PitchedRoof::new(building);
    let has_trim = building.family == BuildingFamily::House && detail >= Detail::Massing;
    let gable_paint = gable_paint(building);
    for (left, right) in building.top_tier().outline.edges() {
        let crosses_ridge = (right - left).normalize().dot(roof.along).abs() < 0.5;
        if crosses_ridge && building.roof != Roof::Hip {
            let gable = [
                roof.wall_top(left),
                roof.wall_top(right),
                roof.ridge_end(right),
            ];
            mesh.add_face(&gable, gable_paint);
            continue;
        }
        let slope = [
            roof.eaves_tip(left),
            roof.eaves_tip(right),
            roof.ridge_end(right),
            roof.ridge_end(left),
        ];
        mesh.add_face(&slope, pitched_roof_paint(building));
        if !has_trim {
            continue;
        }
        if building.roof == Roof::Gable {
            roof.add_barge_board(mesh, left);
            roof.add_barge_board(mesh, right);
        }
        let soffit = [
            roof.eaves_tip(right),
            roof.eaves_tip(left),
            roof.wall_top(left),
            roof.wall_top(right),
        ];
        mesh.add_face(&soffit, Paint::LIMESTONE);
    }
}

fn gable_paint(building: &Building) -> Paint {
    if building.is_stuccoed {
        Finish::Matte.colored(building.wall_color).shaded(0.94)
    } else {
        masonry_paint(building)
    }
}

fn is_rectangle(outline: &Polygon) -> bool {
    let is_square = |[previous, vertex, next]: [Vec2; 3]| {
        (previous - vertex)
            .normalize()
            .dot((next - vertex).normalize())
            .abs()
            < 0.005
    };
    outline.vertices.len() == 4 && outline.vertices_with_neighbours().all(is_square)
}

/// A pitched roof over any convex outline. It is the lowest, at each point, of some planes that
/// rise from its eaves at one pitch.
pub struct IrregularRoof {
    /// For each plane, a point of its eaves and the unit vector up its slope.
    slopes: Vec<[Vec2; 2]>,
    eaves_z: f32,
    pitch: f32,
}

impl IrregularRoof {
    /// A gable has two slopes, which face along and away from the street. A hip has one for every
    /// street and one for the back, and leaves gables to its neighbours.
    pub fn new(building: &Building) -> Self {
        let outline = &building.top_tier().outline;
        let EntranceEdge { start, end, .. } = building.entrance_edge();
        let inward = (end - start).normalize().perp();
        let depth_m = outline.extent_along(start, inward);
        let mut slopes = vec![[start, inward], [start + inward * depth_m, -inward]];
        if building.roof == Roof::Hip {
            let fronts = outline
                .edges()
                .enumerate()
                .filter(|&(index, _)| building.is_street_edge(index));
            let others = fronts.map(|(_, (from, to))| [from, (to - from).normalize().perp()]);
            slopes.extend(others.filter(|[_, up]| up.dot(inward).abs() < 0.99));
        }
        Self {
            slopes,
            eaves_z: building.eaves_level_m(),
            pitch: building.roof_rise_m / (depth_m / 2.0),
        }
    }

    /// The point of the roof over a point of the plan.
    pub fn above(&self, point: Vec2) -> Vec3 {
        let runs_m = self.slopes.iter().map(|&[eaves, up]| up.dot(point - eaves));
        point.extend(self.eaves_z + self.pitch * runs_m.fold(f32::MAX, f32::min).max(0.0))
    }

    /// The part of an outline that each slope covers.
    fn faces(&self, outline: &Polygon) -> impl Iterator<Item = Polygon> {
        self.slopes.iter().map(move |&[eaves, up]| {
            let others = self.slopes.iter().filter(|&&[_, other_up]| other_up != up);
            others.fold(outline.clone(), |face, &[other_eaves, other_up]| {
                // The two planes meet along the line on which their runs are equal.
                let normal = other_up - up;
                let on_line =
                    eaves + normal * other_up.dot(other_eaves - eaves) / normal.length_squared();
                face.clipped_to_half_plane(on_line, normal.normalize())
            })
        })
    }
}

/// Adds the slopes of a roof over a crooked house, and carries its walls up to meet them.
fn add_irregular_roof(mesh: &mut Mesh, building: &Building) {
    let outline = &building.top_tier().outline;
    let roof = IrregularRoof::new(building);
    for face in roof.faces(outline) {
        let corners: Vec<Vec3> = face
            .vertices
            .iter()
            .map(|&point| roof.above(point))
            .collect();
        mesh.add_face(&corners, pitched_roof_paint(building));
        for (from, to) in face.edges() {
            let [head_left, head_right] = [from, to].map(|end| roof.above(end));
            let is_on_wall = outline.distance_to_outline(from.midpoint(to)) < 0.03;
            if is_on_wall && head_left.z.max(head_right.z) > roof.eaves_z + 0.01 {
                mesh.add_face(
                    &[
                        from.extend(roof.eaves_z),
                        to.extend(roof.eaves_z),
                        head_right,
                        head_left,
                    ],
                    gable_paint(building),
                );
            }
        }
    }
}
