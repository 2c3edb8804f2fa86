//! The city's data as rapier's shapes.

use crate::base::polygon::{Polygon, Rect};
use crate::city::{
    BRIDGE_FRAME_M, Block, BlockUse, Bridge, Building, City, DECK_DEPTH_M, Edge, Feature, KERB_M,
    NEEDLE_POD_SHARE, Overhead, Prop, RAILING_M, Road, Roof, SEA_WALL_M, SIDEWALK_LEVEL_M, STOOP_M,
    STOOP_RISE_M, STOP_LINE_M, STREET_LEVEL_M, Terrain, VIADUCT_HALF_WIDTH_M, VIADUCT_LEVELS_M,
};
use glam::{Quat, UVec2, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, Pose};

/// The `user_data` of small things, which a camera may look past.
pub const FURNITURE: u128 = 1;
const RELIEF_STEP_M: f32 = 5.0;

pub fn of(city: &City, feature: Feature) -> Vec<ColliderBuilder> {
    match feature {
        Feature::Road(id) => match city.bridges.iter().find(|bridge| bridge.road == id) {
            Some(found) => bridge(found, &city.streets.roads[id]),
            None => road(&city.streets.roads[id]),
        },
        Feature::Block(index) => block(&city.blocks[index]),
        Feature::Building(index) => building(&city.buildings[index]),
        Feature::Prop(index) => prop(&city.props[index]),
    }
}

pub fn standing_box(size: Vec3) -> ColliderBuilder {
    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
        .translation(Vec3::Z * size.z / 2.0)
}

/// A box of `size` whose base has its middle at `base`, and whose length lies along `facing`.
fn placed_box(base: Vec3, facing: Vec2, size: Vec3) -> ColliderBuilder {
    standing_box(size).position(Pose::from_parts(
        base + Vec3::Z * size.z / 2.0,
        Quat::from_rotation_z(facing.to_angle()),
    ))
}

/// None if there are no quads.
fn quads(quads: impl IntoIterator<Item = [Vec3; 4]>) -> Option<ColliderBuilder> {
    let points: Vec<Vec3> = quads.into_iter().flatten().collect();
    let triangles = (0..points.len() as u32)
        .step_by(4)
        .flat_map(|a| [[a, a + 1, a + 2], [a, a + 2, a + 3]])
        .collect();
    ColliderBuilder::trimesh(points, triangles).ok()
}

/// Upright strips from under the street to `top`.
fn fence(edges: impl Iterator<Item = (Vec2, Vec2)>, top: f32) -> Option<ColliderBuilder> {
    let bottom = STREET_LEVEL_M - 1.0;
    quads(edges.map(|(a, b)| {
        [
            a.extend(bottom),
            b.extend(bottom),
            b.extend(top),
            a.extend(top),
        ]
    }))
}

/// Level with the sidewalks.
fn floor(outline: &Polygon, holes: &[&Polygon]) -> Option<ColliderBuilder> {
    let (points, triangles) = outline.triangulate(holes);
    ColliderBuilder::trimesh(
        points
            .iter()
            .map(|point| point.extend(SIDEWALK_LEVEL_M))
            .collect(),
        triangles,
    )
    .ok()
}

/// The convex hull of outlines at their heights, built around its own centre for precision.
fn hull(levels: &[(&Polygon, f32)]) -> Option<ColliderBuilder> {
    let (Polygon(lowest), _) = levels[0];
    let origin = lowest.first()?.extend(0.0);
    let points: Vec<Vec3> = levels
        .iter()
        .flat_map(|&(outline, z)| outline.0.iter().map(move |point| point.extend(z) - origin))
        .collect();
    Some(ColliderBuilder::convex_hull(&points)?.translation(origin))
}

/// Promenades, sea walls, verges, the beach and the piers.
pub fn waterside(terrain: &Terrain) -> Vec<ColliderBuilder> {
    let mut all = vec![quads(terrain.beach.slopes())];
    for land in &terrain.lands {
        let inner_face = land.stretches(Edge::SeaWall).map(|(a, b)| {
            let inland = (b - a).normalize().perp() * 0.4;
            (a + inland, b + inland)
        });
        all.extend([
            floor(&land.coast, &[&land.shore_kerb]),
            fence(land.shore_kerb.edges(), SIDEWALK_LEVEL_M),
            quads(land.verges()),
        ]);
        all.push(fence(
            inner_face.chain(land.stretches(Edge::SeaWall)),
            SIDEWALK_LEVEL_M + SEA_WALL_M,
        ));
    }
    for pier in &terrain.piers {
        all.extend([
            floor(&pier.outline, &[]),
            fence(pier.railed_edges(), SIDEWALK_LEVEL_M + 1.0),
        ]);
    }
    all.into_iter().flatten().collect()
}

/// The rolling ground of the parks and the mainland that lies in `area`.
pub fn relief(city: &City, area: Rect) -> Vec<ColliderBuilder> {
    let parks = city
        .parks
        .iter()
        .map(|park| lattice(park.bounds, area, &|point| park.height(point)));
    let mainland = &city.terrain.mainland;
    let everywhere = city.terrain.bounds.grown(20_000.0);
    let is_ashore = area
        .polygon()
        .0
        .iter()
        .any(|&corner| mainland.height(corner) > -3.0);
    parks
        .chain(is_ashore.then(|| lattice(everywhere, area, &|point| mainland.height(point))))
        .flatten()
        .collect()
}

/// The part of a height field that lies in `area`. Its lattice is fixed to `bounds`, so that renewing
/// it does not move the ground.
fn lattice(bounds: Rect, area: Rect, height: &dyn Fn(Vec2) -> f32) -> Option<ColliderBuilder> {
    let cell = |point: Vec2| {
        ((point.clamp(bounds.min, bounds.max) - bounds.min) / RELIEF_STEP_M)
            .ceil()
            .as_uvec2()
    };
    let first = cell(area.min);
    let cells = cell(area.max) - cell(area.min);
    let stride = cells.x + 1;
    let vertex = |index: u32| {
        let point = (bounds.min
            + (first + UVec2::new(index % stride, index / stride)).as_vec2() * RELIEF_STEP_M)
            .min(bounds.max);
        point.extend(height(point))
    };
    let corners =
        (0..cells.element_product()).map(|index| index / cells.x * stride + index % cells.x);
    let triangles: Vec<[u32; 3]> = corners
        .flat_map(|a| [[a, a + 1, a + stride + 1], [a, a + stride + 1, a + stride]])
        .collect();
    ColliderBuilder::trimesh((0..stride * (cells.y + 1)).map(vertex).collect(), triangles).ok()
}

fn road(road: &Road) -> Vec<ColliderBuilder> {
    // It runs on under both junctions, whose corners the slab's extra width covers.
    let size = (Vec2::X * road.length_m + 2.0 * road.class.building_line_m()).extend(2.0);
    let mut all = vec![placed_box(
        road.middle().extend(STREET_LEVEL_M - size.z),
        road.direction,
        size,
    )];
    if road.overhead != Overhead::Sky {
        let [under, deck] = VIADUCT_LEVELS_M;
        let size = Vec3::new(road.length_m, 2.0 * VIADUCT_HALF_WIDTH_M, deck - under);
        all.push(placed_box(
            road.middle().extend(under),
            road.direction,
            size,
        ));
    }
    all
}

/// The deck with its kerbs and railings, the ramps' walls, and the main piers up to the top.
fn bridge(bridge: &Bridge, road: &Road) -> Vec<ColliderBuilder> {
    let kerb = road.class.half_width_m();
    let edge = road.class.building_line_m();
    let [west, east] = bridge.abutments();
    let section = |along_m: f32, side: f32| {
        let depth_m = if (west - 8.0..east + 8.0).contains(&along_m) {
            DECK_DEPTH_M
        } else {
            road.level(along_m)
        };
        let profile = [
            (0.0, 0.0),
            (kerb, 0.0),
            (kerb, KERB_M),
            (edge, KERB_M),
            (edge, KERB_M + RAILING_M),
            (edge + 0.3, -depth_m),
            (0.0, -depth_m),
        ];
        profile.map(|(out_m, up_m)| road.surface(along_m, side * out_m) + Vec3::Z * up_m)
    };
    let stations = road.stations(STOP_LINE_M);
    let deck = stations
        .windows(2)
        .flat_map(|pair| [-1.0, 1.0].map(|side| (section(pair[0], side), section(pair[1], side))));
    let deck = quads(deck.flat_map(|(a, b)| {
        (1..a.len()).map(move |point| [a[point - 1], b[point - 1], b[point], a[point]])
    }));
    // Level from each junction's centre to where the deck begins.
    let [from, to] = road.span(STOP_LINE_M);
    let approaches = [[0.0, from], [to, road.length_m]].map(|[from, to]| {
        placed_box(
            road.point(from.midpoint(to), 0.0)
                .extend(STREET_LEVEL_M - 2.0),
            road.direction,
            Vec3::new(to - from, 2.0 * edge, 2.0),
        )
    });
    let legs = bridge.main_piers(road).into_iter().flat_map(|along_m| {
        [-1.0, 1.0].map(|side| road.point(along_m, side * (BRIDGE_FRAME_M + 0.7)))
    });
    let legs = legs.map(|foot| {
        placed_box(
            foot.extend(0.0),
            road.direction,
            Vec3::new(5.0, 3.0, bridge.top(road)),
        )
    });
    deck.into_iter().chain(approaches).chain(legs).collect()
}

fn block(block: &Block) -> Vec<ColliderBuilder> {
    if block.usage != BlockUse::Park {
        return hull(&[
            (&block.kerb, STREET_LEVEL_M - 1.0),
            (&block.kerb, SIDEWALK_LEVEL_M),
        ])
        .into_iter()
        .collect();
    }
    // A park's ground dips below the street, so its slab is only the sidewalk around it.
    floor(&block.kerb, &[&block.interior])
        .into_iter()
        .chain(fence(block.kerb.edges(), SIDEWALK_LEVEL_M))
        .collect()
}

fn building(building: &Building) -> Vec<ColliderBuilder> {
    let mut all = Vec::new();
    let mut bottom = STREET_LEVEL_M;
    for tier in &building.tiers {
        let top = building.level(tier.top_floor as f32);
        if tier.outline.is_convex() {
            all.push(hull(&[
                (&tier.outline, bottom),
                (tier.head.as_ref().unwrap_or(&tier.outline), top),
            ]));
        } else {
            let (points, triangles) = tier.outline.triangulate(&[]);
            let pieces = triangles
                .iter()
                .map(|triangle| Polygon(triangle.map(|corner| points[corner as usize]).to_vec()));
            all.extend(pieces.map(|piece| hull(&[(&piece, bottom), (&piece, top)])));
        }
        bottom = top;
    }
    all.push(stoop(building));
    all.extend(roof(building));
    all.into_iter().flatten().collect()
}

fn stoop(building: &Building) -> Option<ColliderBuilder> {
    const HALF_WIDTH_M: f32 = 0.85;
    let (door, outward) = building.has_stoop().then(|| building.door())?;
    let [foot, head] = STOOP_M.map(|out_m| {
        let corners = [
            (0.0, -HALF_WIDTH_M),
            (out_m, -HALF_WIDTH_M),
            (out_m, HALF_WIDTH_M),
            (0.0, HALF_WIDTH_M),
        ];
        Polygon(
            corners
                .map(|corner| door + outward.rotate(corner.into()))
                .to_vec(),
        )
    });
    let steps = hull(&[
        (&foot, SIDEWALK_LEVEL_M),
        (&head, SIDEWALK_LEVEL_M + STOOP_RISE_M),
    ])?;
    Some(steps.user_data(FURNITURE))
}

/// Whatever rises from the eaves: chimneys and towers on a deck, or else the top tier's outline tapering to its peak.
fn roof(building: &Building) -> Vec<Option<ColliderBuilder>> {
    let top = &building.top_tier().outline;
    let eaves = building.eaves();
    let rise_m = building.roof_rise_m;
    let centre = top.centroid();
    // Between two heights above the eaves, with a radius at each.
    let column = |foot: Vec2, ends: [(f32, f32); 2]| {
        let [low, high] = ends.map(|(_, radius_m)| Polygon::regular(foot, radius_m, 8, Vec2::X));
        hull(&[(&low, eaves + ends[0].0), (&high, eaves + ends[1].0)])
    };
    let tapering = |share: f32| {
        vec![hull(&[
            (top, eaves),
            (&top.scaled(centre, share), eaves + rise_m),
        ])]
    };
    match building.roof {
        Roof::Flat | Roof::Mast => Vec::new(),
        Roof::Stacks => building
            .chimneys()
            .map(|foot| column(foot, [(0.0, 3.4), (rise_m, 1.9)]))
            .into(),
        Roof::Tank => vec![column(centre, [(0.0, 5.0), (rise_m, 7.7)])],
        Roof::Lantern => vec![column(centre, [(0.0, 3.7), (rise_m, 2.2)])],
        Roof::Needle => {
            let pod_m = NEEDLE_POD_SHARE * rise_m;
            [
                [(0.0, 13.0), (rise_m, 1.0)],
                [(pod_m - 5.0, 20.0), (pod_m + 12.5, 17.0)],
            ]
            .map(|ends| column(centre, ends))
            .into()
        }
        Roof::Mansard | Roof::Vault => tapering(0.7),
        _ => tapering(0.05),
    }
}

fn prop(prop: &Prop) -> Vec<ColliderBuilder> {
    let solid = |(base, size): (Vec3, Vec3)| {
        placed_box(
            prop.position + prop.facing.rotate(base.truncate()).extend(base.z),
            prop.facing,
            size,
        )
    };
    prop.solids()
        .into_iter()
        .map(|piece| solid(piece).user_data(FURNITURE))
        .collect()
}
