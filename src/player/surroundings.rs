//! Colliders for what is near the player, made from the city's data as the player moves.

use crate::base::id::ThingId;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{
    Block, BlockUse, Building, City, Feature, Park, Prop, PropKind, Roof, SEA_WALL_M, SIDEWALK_LEVEL_M, STREET_LEVEL_M,
};
use crate::sim::Simulation;
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle};
use std::collections::BTreeMap;

/// The `user_data` of small things, which a camera may look past.
pub const FURNITURE: u128 = 1;
/// Colliders exist this far around the point where they were last renewed.
const REACH_M: f32 = 70.0;
const RENEW_AFTER_M: f32 = 25.0;
const TRAFFIC_REACH_M: f32 = 24.0;
/// The spacing of a park's ground mesh.
const PARK_STEP_M: f32 = 5.0;

pub struct Surroundings {
    centre: Vec2,
    nearby: BTreeMap<Feature, Vec<ColliderHandle>>,
    /// The ground right under the player, which is too large to load whole.
    patches: Vec<ColliderHandle>,
    vehicles: BTreeMap<ThingId, RigidBodyHandle>,
}

impl Surroundings {
    /// Adds the promenade, which is always there.
    pub fn new(city: &City, physics: &mut PhysicsWorld) -> Self {
        let terrain = &city.terrain;
        let (points, triangles) = terrain.coast.triangulate(Some(&terrain.shore_kerb));
        insert(
            physics,
            ColliderBuilder::trimesh(points.iter().map(|point| point.extend(SIDEWALK_LEVEL_M)).collect(), triangles)
                .ok(),
        );
        insert(physics, fence(&terrain.shore_kerb, STREET_LEVEL_M - 1.0, SIDEWALK_LEVEL_M));
        insert(physics, fence(&terrain.coast.mitred(0.4), STREET_LEVEL_M - 1.0, SIDEWALK_LEVEL_M + SEA_WALL_M));
        Self { centre: Vec2::INFINITY, nearby: BTreeMap::new(), patches: Vec::new(), vehicles: BTreeMap::new() }
    }

    pub fn follow(&mut self, city: &City, physics: &mut PhysicsWorld, position: Vec3) {
        if position.truncate().distance(self.centre) < RENEW_AFTER_M {
            return;
        }
        self.centre = position.truncate();
        let area = Rect::around(self.centre, Vec2::splat(REACH_M));
        let wanted = city.features_in(area);
        let gone = self.nearby.extract_if(.., |feature, _| wanted.binary_search(feature).is_err());
        for handle in gone.flat_map(|(_, handles)| handles).chain(self.patches.drain(..)) {
            physics.remove_collider(handle);
        }
        for feature in wanted {
            self.nearby.entry(feature).or_insert_with(|| insert(physics, colliders(city, feature)));
        }
        self.patches = insert(physics, city.parks.iter().filter_map(|park| park_ground(park, area)));
    }

    /// Keeps a kinematic box on every vehicle nearby.
    pub fn mirror_traffic(
        &mut self,
        city: &City,
        simulation: &Simulation,
        physics: &mut PhysicsWorld,
        position: Vec3,
        lag: f32,
    ) {
        let roads = self
            .nearby
            .keys()
            .filter_map(|feature| if let Feature::Road(road) = feature { Some(road.index()) } else { None });
        let lanes = roads.flat_map(|road| city.network.road_lanes[road].clone());
        let mut before = std::mem::take(&mut self.vehicles);
        for vehicle in lanes.flat_map(|lane| simulation.traffic.on_lane(crate::city::LaneId(lane))) {
            let (centre, heading) = vehicle.pose(&city.network, lag);
            if centre.distance(position) < TRAFFIC_REACH_M {
                let pose = Pose::from_parts(centre, Quat::from_rotation_z(heading.to_angle()));
                let add = |physics: &mut PhysicsWorld| {
                    physics
                        .insert(RigidBodyBuilder::kinematic_position_based().pose(pose), standing_box(vehicle.size()))
                        .0
                };
                let handle = before.remove(&vehicle.id).unwrap_or_else(|| add(physics));
                physics.bodies[handle].set_next_kinematic_position(pose);
                self.vehicles.insert(vehicle.id, handle);
            }
        }
        for handle in before.into_values() {
            physics.remove_body(handle);
        }
    }
}

fn insert(physics: &mut PhysicsWorld, colliders: impl IntoIterator<Item = ColliderBuilder>) -> Vec<ColliderHandle> {
    colliders.into_iter().map(|collider| physics.insert_collider(collider, None)).collect()
}

fn colliders(city: &City, feature: Feature) -> Vec<ColliderBuilder> {
    match feature {
        Feature::Road(id) => {
            // Run on under both junctions, whose corners the slab's extra width covers.
            let road = &city.streets.roads[id];
            let half = Vec2::new(road.length_m / 2.0, 0.0) + road.class.building_line_m();
            let pose = Pose::from_parts(
                road.middle().extend(STREET_LEVEL_M - 1.0),
                Quat::from_rotation_z(road.direction.to_angle()),
            );
            vec![ColliderBuilder::cuboid(half.x, half.y, 1.0).position(pose)]
        }
        Feature::Block(index) => block(&city.blocks[index]),
        Feature::Building(index) => building(&city.buildings[index]),
        Feature::Prop(index) => vec![prop(&city.props[index])],
    }
}

/// The convex hull of outlines at their heights, built around its own centre for precision.
fn hull(levels: &[(&Polygon, f32)]) -> Option<ColliderBuilder> {
    let origin = levels[0].0.0.first()?.extend(0.0);
    let points: Vec<Vec3> =
        levels.iter().flat_map(|&(outline, z)| outline.0.iter().map(move |point| point.extend(z) - origin)).collect();
    Some(ColliderBuilder::convex_hull(&points)?.translation(origin))
}

fn block(block: &Block) -> Vec<ColliderBuilder> {
    if block.usage != BlockUse::Park {
        return hull(&[(&block.kerb, STREET_LEVEL_M - 1.0), (&block.kerb, SIDEWALK_LEVEL_M)]).into_iter().collect();
    }
    // A park's ground dips below the street, so its slab is only the sidewalk around it.
    let (points, triangles) = block.kerb.triangulate(Some(&block.interior));
    let sidewalk =
        ColliderBuilder::trimesh(points.iter().map(|point| point.extend(SIDEWALK_LEVEL_M)).collect(), triangles).ok();
    sidewalk.into_iter().chain(fence(&block.kerb, STREET_LEVEL_M - 1.0, SIDEWALK_LEVEL_M)).collect()
}

fn building(building: &Building) -> Vec<ColliderBuilder> {
    let tiers = building
        .tiers
        .iter()
        .map(|tier| hull(&[(&tier.outline, STREET_LEVEL_M), (&tier.outline, building.level(tier.top_floor as f32))]));
    let (top, eaves) = (&building.top_tier().outline, SIDEWALK_LEVEL_M + building.height_m);
    let peak = top.scaled(top.centroid(), if building.roof == Roof::Mansard { 0.8 } else { 0.05 });
    let roof = (!matches!(building.roof, Roof::Flat | Roof::Mast))
        .then(|| hull(&[(top, eaves), (&peak, eaves + building.roof_rise_m)]));
    tiers.chain(roof).flatten().collect()
}

fn standing_box(size: Vec3) -> ColliderBuilder {
    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0).translation(Vec3::Z * size.z / 2.0)
}

fn prop(prop: &Prop) -> ColliderBuilder {
    let size = prop.scale
        * match prop.kind {
            PropKind::Parked(kind) => kind.size(),
            PropKind::StreetLamp | PropKind::Signal { .. } => Vec3::new(0.22, 0.22, 6.0),
            PropKind::ParkLamp => Vec3::new(0.16, 0.16, 4.0),
            PropKind::Tree => Vec3::new(0.34, 0.34, 5.0),
            PropKind::Bench => Vec3::new(0.55, 1.8, 0.8),
            PropKind::Hydrant => Vec3::new(0.3, 0.3, 0.8),
            PropKind::Bin => Vec3::new(0.5, 0.5, 0.95),
        };
    let pose = Pose::from_parts(prop.position + Vec3::Z * size.z / 2.0, Quat::from_rotation_z(prop.facing.to_angle()));
    standing_box(size).position(pose).user_data(FURNITURE)
}

/// An upright strip along an outline.
fn fence(outline: &Polygon, bottom: f32, top: f32) -> Option<ColliderBuilder> {
    let count = 2 * outline.0.len() as u32;
    let points = outline.0.iter().flat_map(|point| [point.extend(bottom), point.extend(top)]).collect();
    let triangles = (0..count).map(|first| [first, (first + 1) % count, (first + 2) % count]).collect();
    ColliderBuilder::trimesh(points, triangles).ok()
}

/// The part of a park's relief that lies in `area`. Its lattice is fixed to the park, so that
/// renewing it does not move the ground.
fn park_ground(park: &Park, area: Rect) -> Option<ColliderBuilder> {
    let cell = |point: Vec2| {
        ((point.clamp(park.bounds.min, park.bounds.max) - park.bounds.min) / PARK_STEP_M).ceil().as_uvec2()
    };
    let (first, cells) = (cell(area.min), cell(area.max) - cell(area.min));
    let stride = cells.x + 1;
    let vertex = |index: u32| {
        let point = (park.bounds.min + (first + glam::uvec2(index % stride, index / stride)).as_vec2() * PARK_STEP_M)
            .min(park.bounds.max);
        point.extend(park.height(point))
    };
    let corners = (0..cells.element_product()).map(|index| index / cells.x * stride + index % cells.x);
    let triangles: Vec<[u32; 3]> =
        corners.flat_map(|a| [[a, a + 1, a + stride + 1], [a, a + stride + 1, a + stride]]).collect();
    ColliderBuilder::trimesh((0..stride * (cells.y + 1)).map(vertex).collect(), triangles).ok()
}
