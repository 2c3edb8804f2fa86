//! The shapes of plain bridges, cuttings and tunnels, which the meshes and the colliders share.

use super::{
    City, CityFeature, DECK_DEPTH_M, KERB_HEIGHT_M, Road, Span, Structure, StructureKind,
    TUNNEL_HEIGHT_M,
};
use glam::{Vec2, Vec3};

/// A parapet's height above the sidewalk or the ground, and its thickness.
const PARAPET_HEIGHT_M: f32 = 1.05;
const PARAPET_M: f32 = 0.4;
const TUNNEL_ROOF_M: f32 = 1.2;
/// A bridge is a walled ramp until its underside is this far above the ground.
const MIN_HEADROOM_M: f32 = 2.2;
const PIER_SPACING_M: f32 = 30.0;
const MAX_STATION_GAP_M: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StructureSurface {
    Asphalt,
    Sidewalk,
    Wall,
    /// The lining of a tunnel.
    Vault,
}

/// One face of a structure, anticlockwise seen from outside.
pub struct StructureFace {
    pub corners: [Vec3; 4],
    pub surface: StructureSurface,
}

/// A corner of half a cross-section: how far out and how high, and the surface that leads to it.
type SectionPoint = (Vec2, StructureSurface);

impl City {
    /// The faces of all that carries or holds back one stretch of a road, and of its floor.
    pub(crate) fn structure_faces(&self, road: &Road, structure: Structure) -> Vec<StructureFace> {
        let span = structure.span;
        let stations_m = span.stations_among(
            road.stations_m(span)
                .into_iter()
                .chain(span.steps(MAX_STATION_GAP_M)),
        );
        let mut faces = Vec::new();
        for side in [1.0, -1.0] {
            let sections: Vec<Vec<SectionPoint>> = stations_m
                .iter()
                .map(|&along_m| self.half_section(road, structure.kind, along_m, side))
                .collect();
            let place = |station: usize, index: usize| {
                let (point, _) = sections[station][index];
                road.point_at(stations_m[station], side * point.x)
                    .extend(point.y)
            };
            let mut add = |mut corners: [Vec3; 4], surface: StructureSurface| {
                if side < 0.0 {
                    corners.reverse();
                }
                faces.push(StructureFace { corners, surface });
            };
            for (station, section) in sections.iter().enumerate().skip(1) {
                for (index, &(_, surface)) in section.iter().enumerate().skip(1) {
                    add(
                        [
                            place(station - 1, index - 1),
                            place(station, index - 1),
                            place(station, index),
                            place(station - 1, index),
                        ],
                        surface,
                    );
                }
            }
            // The ends of the parapets are closed.
            if structure.kind != StructureKind::Tunnel {
                add(
                    [3, 4, 5, 6].map(|index| place(0, index)),
                    StructureSurface::Wall,
                );
                add(
                    [6, 5, 4, 3].map(|index| place(stations_m.len() - 1, index)),
                    StructureSurface::Wall,
                );
            }
        }
        match structure.kind {
            StructureKind::Bridge => faces.extend(self.pier_faces(road, span)),
            StructureKind::Tunnel => faces.extend(self.portal_faces(road, span)),
            StructureKind::Cutting => {}
        }
        faces
    }

    /// Half a cross-section, from the centre line outwards over the floor.
    fn half_section(
        &self,
        road: &Road,
        kind: StructureKind,
        along_m: f32,
        side: f32,
    ) -> Vec<SectionPoint> {
        use StructureSurface::*;
        let level_m = road.level_at(along_m);
        let sidewalk_m = level_m + KERB_HEIGHT_M;
        let [kerb_m, edge_m] = [road.half_width_m(), road.building_line_m()];
        let outer_m = edge_m + PARAPET_M;
        let ground_m = self.natural_level_m(road.point_at(along_m, side * outer_m));
        let mut section = vec![
            (0.0, level_m, Asphalt),
            (kerb_m, level_m, Asphalt),
            (kerb_m, sidewalk_m, Sidewalk),
            (edge_m, sidewalk_m, Sidewalk),
        ];
        match kind {
            StructureKind::Bridge => {
                let top_m = sidewalk_m + PARAPET_HEIGHT_M;
                let is_open_below =
                    level_m - DECK_DEPTH_M - self.natural_level_m(road.point_at(along_m, 0.0))
                        > MIN_HEADROOM_M;
                let bottom_m = if is_open_below {
                    level_m - DECK_DEPTH_M
                } else {
                    ground_m.min(level_m) - DECK_DEPTH_M
                };
                section.extend([
                    (edge_m, top_m, Wall),
                    (outer_m, top_m, Wall),
                    (outer_m, bottom_m, Wall),
                    (0.0, bottom_m, Wall),
                ]);
            }
            StructureKind::Cutting => {
                let top_m = ground_m.max(sidewalk_m) + PARAPET_HEIGHT_M;
                section.extend([
                    (edge_m, top_m, Wall),
                    (outer_m, top_m, Wall),
                    (outer_m, ground_m.min(sidewalk_m) - 0.5, Wall),
                ]);
            }
            StructureKind::Tunnel => {
                let ceiling_m = level_m + TUNNEL_HEIGHT_M;
                let roof_m = ceiling_m + TUNNEL_ROOF_M;
                section.extend([(edge_m, ceiling_m, Vault), (0.0, ceiling_m, Vault)]);
                // Its outside is buried, and is there to keep the sun out.
                section.extend([
                    (0.0, roof_m, Vault),
                    (outer_m, roof_m, Wall),
                    (outer_m, level_m, Wall),
                ]);
            }
        }
        section
            .into_iter()
            .map(|(out_m, level_m, surface)| (Vec2::new(out_m, level_m), surface))
            .collect()
    }

    /// The height of the land or the water at a point, whatever is dug or built there.
    pub(crate) fn natural_level_m(&self, point: Vec2) -> f32 {
        match self.terrain.land_at(point) {
            Some(_) => self.pavement_level_m(point),
            None => self.terrain.mainland.height_at(point).max(0.0),
        }
    }

    /// A wall under the deck at even spaces, wherever there is headroom and no street or footway.
    fn pier_faces(&self, road: &Road, span: Span) -> Vec<StructureFace> {
        const HALF_THICKNESS_M: f32 = 0.7;
        let mut faces = Vec::new();
        for along_m in span.steps(PIER_SPACING_M) {
            let plan = road.line.strip(
                Span {
                    start_m: along_m - HALF_THICKNESS_M,
                    end_m: along_m + HALF_THICKNESS_M,
                },
                0.8 * road.half_width_m(),
            );
            let top_m = road.level_at(along_m) - DECK_DEPTH_M / 2.0;
            let ground_m = self.natural_level_m(plan.centroid());
            let is_in_the_way = |feature: CityFeature| match feature {
                CityFeature::Road(id) => {
                    let other = &self.streets.roads[id];
                    !std::ptr::eq(other, road)
                        && plan.vertices.iter().any(|&point| {
                            other.distance_to_centre_line_m(point)
                                < other.building_line_m() + road.half_width_m()
                        })
                }
                CityFeature::Footway(id) => {
                    self.footways[id].line.distance_m(plan.centroid()) < road.half_width_m() + 2.0
                }
                _ => true,
            };
            if top_m - ground_m > MIN_HEADROOM_M
                && !self
                    .street_features_in(plan.bounds())
                    .into_iter()
                    .any(is_in_the_way)
            {
                faces.extend(
                    plan.edges()
                        .map(|(from, to)| upright_wall([from, to], ground_m - 3.0, top_m)),
                );
            }
        }
        faces
    }

    /// The headwall over each mouth of a tunnel, up to a parapet on the ground above.
    fn portal_faces(&self, road: &Road, span: Span) -> Vec<StructureFace> {
        let mut faces = Vec::new();
        for along_m in span.ends_m() {
            let plan = road.line.strip(
                Span {
                    start_m: along_m - PARAPET_M,
                    end_m: along_m + PARAPET_M,
                },
                road.building_line_m() + PARAPET_M,
            );
            let lintel_m = road.level_at(along_m) + TUNNEL_HEIGHT_M - 0.3;
            let top_m = plan
                .vertices
                .iter()
                .map(|&point| self.natural_level_m(point))
                .fold(lintel_m, f32::max)
                + PARAPET_HEIGHT_M;
            faces.extend(
                plan.edges()
                    .map(|(from, to)| upright_wall([from, to], lintel_m, top_m)),
            );
            let corners = [0, 1, plan.vertices.len() - 2, plan.vertices.len() - 1];
            let lid = |level_m: f32, order: [usize; 4]| StructureFace {
                corners: order.map(|index| plan.vertices[corners[index]].extend(level_m)),
                surface: StructureSurface::Wall,
            };
            faces.extend([lid(top_m, [0, 1, 2, 3]), lid(lintel_m, [3, 2, 1, 0])]);
        }
        faces
    }
}

fn upright_wall([from, to]: [Vec2; 2], bottom_m: f32, top_m: f32) -> StructureFace {
    StructureFace {
        corners: [
            from.extend(bottom_m),
            to.extend(bottom_m),
            to.extend(top_m),
            from.extend(top_m),
        ],
        surface: StructureSurface::Wall,
    }
}
