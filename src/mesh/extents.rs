//! How far the things that get a box in a labelled picture reach, measured from the meshes that are drawn.

use super::builder::{Bounds, Mesh};
use super::figure::{FRAMES, Figure, Gait, UMBRELLA};
use super::instances::Instance;
use super::items::Item;
use super::models::{LEVELS, Model};
use super::paint::Motion;
use super::patches::{Detail, Material, Patch};
use crate::city::City;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use std::collections::BTreeMap;

/// The bounds of vehicles and people in their models' own frames. They hold every level of detail.
pub struct Extents {
    vehicles: BTreeMap<Model, Bounds>,
    /// By the extra's bit, or by 0 for the body itself.
    figures: BTreeMap<Model, BTreeMap<u8, PartExtent>>,
}

/// The bounds of a figure's body, or of one of its extras.
struct PartExtent {
    /// In each frame of the clip in which it moves.
    moving: [Bounds; FRAMES],
    /// Over the whole of the clip in which it stands.
    idle: Bounds,
}

impl Extents {
    pub fn new(figure: &Figure, rider: &Gait) -> Self {
        let vehicles =
            Model::all().filter(|model| matches!(model, Model::Vehicle(_) | Model::Helicopter));
        let gaits = [
            (Model::Person, &figure.walker),
            (Model::Jogger, &figure.jogger),
            (Model::Rider, rider),
        ];
        Self {
            vehicles: vehicles
                .map(|model| (model, vehicle_bounds(model)))
                .collect(),
            figures: gaits
                .into_iter()
                .map(|(model, gait)| (model, part_extents(gait)))
                .collect(),
        }
    }

    /// None for anything but a vehicle or a person. An umbrella is no part of whoever holds it.
    pub fn of(&self, instance: &Instance) -> Option<Bounds> {
        let Some(parts) = self.figures.get(&instance.model) else {
            return self.vehicles.get(&instance.model).copied();
        };
        let [phase, gait, extras, girth] = instance.state.to_array();
        let extras = extras as u8 & !UMBRELLA;
        let worn = parts.iter().filter(|&(&extra, _)| extra & extras == extra);
        let bounds = worn
            .map(|(_, part)| part.at(phase, gait))
            .reduce(Bounds::union)?;
        let widening = Vec3::new(1.0, girth, 1.0);
        Some(Bounds {
            min: bounds.min * widening,
            max: bounds.max * widening,
        })
    }
}

impl PartExtent {
    /// Blends as `surface.vert` blends the vertices, which therefore stay within the result.
    fn at(&self, phase: f32, gait: f32) -> Bounds {
        let frame = phase.rem_euclid(1.0) * FRAMES as f32;
        let before = self.moving[frame as usize % FRAMES];
        let after = self.moving[(frame as usize + 1) % FRAMES];
        self.idle.lerp(before.lerp(after, frame.fract()), gait)
    }
}

fn part_extents(gait: &Gait) -> BTreeMap<u8, PartExtent> {
    let empty = || PartExtent {
        moving: [Bounds::EMPTY; FRAMES],
        idle: Bounds::EMPTY,
    };
    let mut parts = BTreeMap::new();
    for level in &gait.levels {
        for frame in 0..2 * FRAMES {
            for (vertex, point) in level.frame(frame).enumerate() {
                let part = parts.entry(level.mesh.flags(vertex)).or_insert_with(empty);
                let bounds = part.moving.get_mut(frame).unwrap_or(&mut part.idle);
                *bounds = bounds.union(Bounds::around([point]));
            }
        }
    }
    parts
}

fn vehicle_bounds(model: Model) -> Bounds {
    let mut bounds = Bounds::EMPTY;
    for level in 0..LEVELS {
        let mesh = &model.mesh(level)[Material::Solid];
        bounds = (0..mesh.positions.len())
            .map(|vertex| sweep(mesh, vertex))
            .fold(bounds, Bounds::union);
    }
    bounds
}

/// Everywhere that a vertex goes as its wheel or its rotor turns.
fn sweep(mesh: &Mesh, vertex: usize) -> Bounds {
    let point = Vec3::from(mesh.positions[vertex]);
    let pivot = Vec4::from(mesh.data[vertex]).truncate();
    let arm = point - pivot;
    let rolling_m = arm.xz().length();
    let (centre, reach) = match Motion::ALL[usize::from(mesh.flags(vertex))] {
        Motion::Fixed | Motion::Swaying => (point, Vec3::ZERO),
        Motion::Rolling => (pivot.with_y(point.y), Vec3::new(rolling_m, 0.0, rolling_m)),
        Motion::RollingAndSteering => (pivot, Vec2::splat(arm.length()).extend(rolling_m)),
        Motion::Rotor => (
            pivot.with_z(point.z),
            Vec2::splat(arm.xy().length()).extend(0.0),
        ),
    };
    Bounds {
        min: centre - reach,
        max: centre + reach,
    }
}

/// Every vertex that bears a building's id: its walls, roof, trim and signs, but not its garden.
pub fn building_vertices(city: &City, index: usize) -> Vec<Vec3> {
    let mut patch = Patch::default();
    for detail in [Detail::Massing, Detail::Parts, Detail::Signage] {
        Item::Building(index).add_to(&mut patch, city, detail);
    }
    let id = city.buildings[index].id;
    let vertices = patch
        .meshes()
        .flat_map(|(_, mesh)| mesh.points().zip(&mesh.things));
    vertices
        .filter(|&(_, &thing)| thing == id.0)
        .map(|(point, _)| point)
        .collect()
}
