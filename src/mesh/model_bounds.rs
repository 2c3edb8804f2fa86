//! How far the things that get a box in a labelled picture reach, measured from the meshes that
//! are drawn.

use super::builder::{Bounds, Mesh};
use super::figure::{BakedAnimation, FRAMES_PER_CLIP, Figure, UMBRELLA};
use super::instances::Instance;
use super::instances::state::FigureState;
use super::items::MeshItem;
use super::models::Model;
use super::paint::Motion;
use super::patches::{Detail, Material, Patch};
use crate::city::City;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// The bounds of vehicles and people in their models' own frames. They hold every level of detail.
pub struct ModelBounds {
    vehicles: BTreeMap<Model, Bounds>,
    /// Each figure's parts, by their accessory's bit, or by 0 for the body itself.
    figures: BTreeMap<Model, BTreeMap<u8, FigurePartBounds>>,
}

/// The bounds of a figure's body, or of one of its accessories.
struct FigurePartBounds {
    /// In each frame of the clip in which it moves.
    moving: [Bounds; FRAMES_PER_CLIP],
    /// Over the whole of the clip in which it stands.
    idle: Bounds,
}

impl ModelBounds {
    /// Measures every vehicle, and the figure as it walks, jogs and rides.
    pub fn new(figure: &Figure, rider: &BakedAnimation) -> Self {
        let vehicles: Vec<Model> = Model::all()
            .filter(|model| matches!(model, Model::Vehicle(_) | Model::Helicopter))
            .collect();
        let on_foot = Model::all().filter_map(|model| Some((model, figure.animation_of(model)?)));
        let gaits: Vec<(Model, &BakedAnimation)> = on_foot.chain([(Model::Rider, rider)]).collect();
        Self {
            vehicles: vehicles
                .into_par_iter()
                .map(|model| (model, measure_vehicle(model)))
                .collect(),
            figures: gaits
                .into_par_iter()
                .map(|(model, animation)| (model, measure_figure_parts(animation)))
                .collect(),
        }
    }

    /// Returns the bounds of a vehicle, or of a person in their present pose, in the model's own
    /// frame. Anything else has none. An umbrella is no part of whoever holds it.
    pub fn local_bounds(&self, instance: &Instance) -> Option<Bounds> {
        let Some(parts) = self.figures.get(&instance.model) else {
            return self.vehicles.get(&instance.model).copied();
        };
        let state = FigureState::unpack(instance.state);
        let worn = state.accessories & !UMBRELLA;
        let shown_parts = parts.iter().filter(|&(&bit, _)| bit & worn == bit);
        let bounds = shown_parts
            .map(|(_, part)| part.in_pose(state))
            .reduce(Bounds::union)?;
        let widening = Vec3::new(1.0, state.girth, 1.0);
        Some(Bounds {
            min: bounds.min * widening,
            max: bounds.max * widening,
        })
    }
}

impl FigurePartBounds {
    /// Returns the part's bounds in a pose. It blends between frames as `surface.vert` blends the
    /// vertices. A glance and a child's larger head stay within the span of the shoulders.
    fn in_pose(&self, state: FigureState) -> Bounds {
        let frame = state.phase.rem_euclid(1.0) * FRAMES_PER_CLIP as f32;
        let before = self.moving[frame as usize % FRAMES_PER_CLIP];
        let after = self.moving[(frame as usize + 1) % FRAMES_PER_CLIP];
        let moving = before.lerp(after, frame.fract());
        self.idle.lerp(moving, state.motion_blend)
    }
}

/// Measures a figure's body and each of its accessories, over every frame and level of detail. The
/// result is keyed by the accessory's bit, with 0 for the body.
fn measure_figure_parts(animation: &BakedAnimation) -> BTreeMap<u8, FigurePartBounds> {
    let empty = || FigurePartBounds {
        moving: [Bounds::EMPTY; FRAMES_PER_CLIP],
        idle: Bounds::EMPTY,
    };
    let mut parts = BTreeMap::new();
    let mut measure = |mesh: &Mesh, frame: usize, points: Vec<Vec3>| {
        // The vertices of one part follow one another.
        let mut points = points.into_iter();
        for run in mesh.normals.chunk_by(|[.., a], [.., b]| a == b) {
            let [.., bit] = run[0];
            let part = parts.entry(bit as u8).or_insert_with(empty);
            // The frames of the idle clip follow those of the moving one.
            let bounds = part.moving.get_mut(frame).unwrap_or(&mut part.idle);
            *bounds = bounds.union(Bounds::around(points.by_ref().take(run.len())));
        }
    };
    for frame in 0..2 * FRAMES_PER_CLIP {
        for level in &animation.levels {
            measure(
                &level.mesh,
                frame,
                level.positions_in_frame(frame).collect(),
            );
        }
        if let Some(close_up) = &animation.close_up {
            measure(
                close_up.mesh(),
                frame,
                close_up.positions_in_frame(frame).collect(),
            );
        }
    }
    parts
}

/// Returns the bounds of a vehicle's model over all its levels of detail, however its wheels or
/// rotor are turned.
fn measure_vehicle(model: Model) -> Bounds {
    let mut bounds = Bounds::EMPTY;
    for lod in model.lods() {
        let mesh = &model.build_patch(lod)[Material::Solid];
        bounds = (0..mesh.positions.len())
            .map(|vertex| swept_bounds(mesh, vertex))
            .fold(bounds, Bounds::union);
    }
    bounds
}

/// Returns the bounds of everywhere that a vertex goes as its wheel or its rotor turns. The pivot
/// is in its data, and the kind of motion in its flags.
fn swept_bounds(mesh: &Mesh, vertex: usize) -> Bounds {
    let point = Vec3::from(mesh.positions[vertex]);
    let pivot = Vec4::from(mesh.data[vertex]).truncate();
    let arm = point - pivot;
    let rolling_radius_m = arm.xz().length();
    let (centre, half_size) = match Motion::ALL[usize::from(mesh.flags(vertex))] {
        Motion::Rolling => (
            pivot.with_y(point.y),
            Vec3::new(rolling_radius_m, 0.0, rolling_radius_m),
        ),
        Motion::RollingAndSteering => (pivot, Vec2::splat(arm.length()).extend(rolling_radius_m)),
        Motion::Rotor => (
            pivot.with_z(point.z),
            Vec2::splat(arm.xy().length()).extend(0.0),
        ),
        _ => (point, Vec3::ZERO),
    };
    Bounds {
        min: centre - half_size,
        max: centre + half_size,
    }
}

/// Returns the position of every vertex that bears a building's id: its walls, roof, trim and
/// signs, but not its garden.
pub fn building_vertices(city: &City, building_index: usize) -> Vec<Vec3> {
    let mut patch = Patch::default();
    for detail in [Detail::Massing, Detail::Parts, Detail::Signage] {
        MeshItem::Building(building_index).add_to(&mut patch, city, detail);
    }
    let id = city.buildings[building_index].id;
    let mut vertices = Vec::new();
    for (_, mesh) in patch.meshes() {
        for (position, &thing) in mesh.points().zip(&mesh.thing_ids) {
            if thing == id.0 {
                vertices.push(position);
            }
        }
    }
    vertices
}
