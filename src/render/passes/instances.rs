//! Everything that is drawn as instances. Each model has one batch at each level of detail, and so
//! takes one draw call for each material there.

use crate::city::BuildingUse;
use crate::mesh::figure::{BakedAnimation, BuiltInGait, Figure};
use crate::mesh::instances::{AvatarView, BoundingSphere, Instance, StrideLengths};
use crate::mesh::model_bounds::ModelBounds;
use crate::mesh::models::{Bird, BodyStyle, MODEL_LOD_COUNT, Model, ModelLod};
use crate::mesh::{Bounds, Class, Material};
use crate::player::Avatar;
use crate::render::culling::lod::LodMetric;
use crate::render::culling::view::RenderView;
use crate::render::frame::{Frame, LiveWorld};
use crate::render::gl::gpu;
use crate::render::pipeline::FULL_DETAIL_PIXEL_M;
use crate::render::scene::Scene;
use crate::render::scene::geometry::{DrawMode, GpuMesh, GpuPatch, InstanceBatch};
use crate::render::scene::props::PropInstance;
use crate::render::shading::programs::Placement;
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use three_d::{Context, Texture2D};

/// A batch of this many instances or more is not sorted.
const SORTED_BATCH_LIMIT: usize = 500;
/// Birds are out until lit windows show this far.
const BIRDS_ROOST_AT: f32 = 0.9;

pub struct InstancedModels {
    levels_by_model: BTreeMap<Model, [Option<ModelLevel>; MODEL_LOD_COUNT]>,
    /// The vehicles and people that are large enough to be seen this frame.
    movers: Vec<Instance>,
    strides: StrideLengths,
    pub model_bounds: Arc<ModelBounds>,
}

/// One model at one level of detail, with the instances of it that the present pass draws.
pub struct ModelLevel {
    /// What the id buffer labels it as.
    pub class: Class,
    pub can_move: bool,
    rigid_meshes: GpuPatch,
    /// Only people have one.
    pub animation: Option<AnimatedMesh>,
    pub batch: InstanceBatch,
}

/// A person's mesh, with the frames of an animation.
pub struct AnimatedMesh {
    mesh: GpuMesh,
    /// Its vertices in each frame or, if it is skinned, its bones.
    pub frames: Texture2D,
    pub is_skinned: bool,
}

impl AnimatedMesh {
    /// A figure with no close-up mesh is drawn at its finest from close by too.
    fn new(context: &Context, animation: &BakedAnimation, lod: ModelLod, mode: DrawMode) -> Self {
        if let Some(close_up) = animation.close_up.as_ref().filter(|_| lod.is_close()) {
            return Self {
                mesh: GpuMesh::new(context, close_up.mesh(), mode),
                frames: gpu::upload_folded_table(context, close_up.bone_count(), &close_up.rows()),
                is_skinned: true,
            };
        }
        let baked = &animation.levels[(lod as usize).saturating_sub(ModelLod::Near as usize)];
        Self {
            mesh: GpuMesh::new(context, &baked.mesh, mode),
            frames: gpu::upload_folded_table(context, baked.mesh.positions.len(), &baked.rows),
            is_skinned: false,
        }
    }
}

impl ModelLevel {
    /// Uploads one level of a model. With an `animation`, it also gets that figure's animated mesh.
    fn new(
        context: &Context,
        model: Model,
        lod: ModelLod,
        animation: Option<&BakedAnimation>,
    ) -> Self {
        let batch = InstanceBatch::new(context);
        let draw_mode = DrawMode::Instanced(&batch);
        Self {
            class: Class::of_model(model),
            can_move: model.can_move(),
            rigid_meshes: GpuPatch::new(context, &model.build_drawn_patch(lod), draw_mode),
            animation: animation
                .map(|animation| AnimatedMesh::new(context, animation, lod, draw_mode)),
            batch,
        }
    }

    /// Returns the animated mesh for a figure's placement, or else the rigid mesh of a material.
    pub fn mesh(&self, placement: Placement, material: Material) -> Option<&GpuMesh> {
        match placement {
            Placement::Figure => self.animation.as_ref().map(|animation| &animation.mesh),
            _ => self.rigid_meshes.mesh(material),
        }
    }
}

impl InstancedModels {
    /// Uploads every model at every level. People on foot are drawn as `figure`.
    pub fn new(context: &Context, figure: &Figure) -> Self {
        let rider = BakedAnimation::built_in(BuiltInGait::Ride);
        let mut levels_by_model = BTreeMap::new();
        for model in Model::all() {
            let animation = match model {
                Model::Rider => Some(&rider),
                _ => figure.animation_of(model),
            };
            let mut levels = [const { None }; MODEL_LOD_COUNT];
            for lod in model.lods() {
                levels[lod as usize] = Some(ModelLevel::new(context, model, lod, animation));
            }
            levels_by_model.insert(model, levels);
        }
        Self {
            levels_by_model,
            movers: Vec::new(),
            strides: StrideLengths::of_figure(figure),
            model_bounds: ModelBounds::new(figure, &rider).into(),
        }
    }

    /// Finds where everything that moves is at a frame's moment. People on foot within
    /// `personal_space_m` of the eye are left out.
    pub fn update_movers(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        lod_metric: LodMetric,
        personal_space_m: f32,
    ) {
        self.movers.clear();
        let Some(live) = frame.live_world else {
            return;
        };
        self.add_traffic_and_crowd(live, lod_metric);
        if lod_metric.is_perspective() {
            Instance::open_cabins_near(&mut self.movers, live.world, live.step_lag, lod_metric.eye);
            // People do not step round a camera, so it does not see those who walk through it.
            self.remove_people_near(lod_metric.eye, personal_space_m);
        }
        if frame.environment.has_artificial_light() {
            self.movers.extend(lighthouse_beam(live));
        }
        if frame.environment.window_brightness() < BIRDS_ROOST_AT {
            self.add_birds(scene, live, lod_metric);
        }
        self.add_player(live, lod_metric);
    }

    /// Adds the vehicles, people and other movers of a world that are large enough to be seen.
    fn add_traffic_and_crowd(&mut self, live: LiveWorld, lod_metric: LodMetric) {
        let is_large_enough = |model: Model, position: Vec3| {
            lod_metric.pixel_m_at(position) < max_visible_pixel_m(model)
        };
        // A circle on the map is ruled out if even a bus at its nearest point would be too small.
        let may_show_anything = |centre: Vec2, radius_m: f32| {
            let to_centre = centre - lod_metric.eye.truncate();
            let to_nearest = to_centre.move_towards(Vec2::ZERO, radius_m);
            let nearest = lod_metric.eye + to_nearest.extend(0.0);
            is_large_enough(Model::Vehicle(BodyStyle::Bus), nearest)
        };
        Instance::add_movers(
            &mut self.movers,
            live.world,
            live.step_lag,
            self.strides,
            is_large_enough,
            may_show_anything,
        );
    }

    /// Adds the birds of the flocks that are near enough to be seen.
    fn add_birds(&mut self, scene: &Scene, live: LiveWorld, lod_metric: LodMetric) {
        let seconds = live.world.elapsed_s(live.step_lag);
        let player = live
            .world
            .avatar(live.step_lag)
            .map(|avatar| avatar.position);
        let max_pixel_m = max_visible_pixel_m(Model::Bird(Bird::Gull));
        for flock in &scene.flocks {
            if lod_metric.pixel_m_at(flock.centre()) < max_pixel_m {
                self.movers.extend(flock.birds(seconds, player));
            }
        }
    }

    /// Removes the walkers and joggers whose heads are within `radius_m` of the eye.
    fn remove_people_near(&mut self, eye: Vec3, radius_m: f32) {
        const HEAD_HEIGHT_M: f32 = 1.5;
        self.movers.retain(|mover| {
            let head = mover.position + Vec3::Z * HEAD_HEIGHT_M;
            !mover.model.is_on_foot() || head.distance(eye) > radius_m
        });
    }

    /// Adds the player with what they ride, and any vehicle that they have left behind.
    fn add_player(&mut self, live: LiveWorld, lod_metric: LodMetric) {
        /// A camera this near to the avatar's eye sees a cockpit, and not the avatar.
        const FIRST_PERSON_RADIUS_M: f32 = 0.6;
        let side = live.world.city().network.side;
        let parts_of = |avatar: Avatar| {
            let is_at_eye =
                avatar.eye_position(side).distance(lod_metric.eye) < FIRST_PERSON_RADIUS_M;
            let view = if lod_metric.is_perspective() && is_at_eye {
                AvatarView::FirstPerson
            } else {
                AvatarView::ThirdPerson
            };
            Instance::from_avatar(&avatar, view, side, self.strides)
        };
        let Some(player) = live.world.player() else {
            return;
        };
        let simulation = live.world.simulation();
        let carrier = player.passage.map(|passage| passage.vehicle);
        let taxi = carrier
            .filter(|id| !simulation.transit.state.runs.contains_key(id))
            .and_then(|id| simulation.traffic.find(id));
        if let Some(taxi) = taxi {
            let body = self.movers.iter_mut().find(|mover| mover.thing == taxi.id);
            let cockpit = body.map(|body| {
                // Its cockpit does not rock on the springs.
                body.state.w = 1.0;
                body.taxi_cockpit(side, taxi.speed_mps)
            });
            self.movers.extend(cockpit.into_iter().flatten());
        } else if player.passage.is_none_or(|passage| passage.seat.is_none()) {
            self.movers.extend(parts_of(player.avatar(live.step_lag)));
        }
        self.movers.extend(
            player
                .left_vehicles
                .iter()
                .filter_map(Instance::from_left_vehicle),
        );
    }

    /// Fills the batches with the props and movers that a view sees, and uploads them.
    ///
    /// The level follows the camera's `lod_metric` in every pass, so that a thing and its shadow
    /// agree. What is too small for the pass's own pixels, of `pass_pixel_m`, is left out. With no
    /// `live_world`, only what stands still is gathered.
    pub fn gather_visible(
        &mut self,
        scene: &Scene,
        live_world: Option<LiveWorld>,
        view: &RenderView,
        lod_metric: LodMetric,
        pass_pixel_m: f32,
    ) {
        self.clear_batches();
        let mut add_if_visible = |instance: Instance| {
            if let Some(level) = visible_level(&instance, view, lod_metric, pass_pixel_m) {
                let levels = self.levels_by_model.get_mut(&instance.model);
                let level = levels.and_then(|levels| levels[level].as_mut());
                let level = level.expect("every level that is used has been uploaded");
                level.batch.instances.push(instance);
            }
        };

        for group in &scene.prop_groups {
            let is_near_enough = lod_metric.min_pixel_m_in(&group.bounds) < group.max_pixel_m;
            if is_near_enough && view.may_see_box(&group.bounds) {
                for prop in &group.props {
                    add_if_visible(with_present_lights(prop, live_world));
                }
            }
        }
        // Undergrowth casts no shadow, and is not mirrored.
        if pass_pixel_m == FULL_DETAIL_PIXEL_M {
            scene
                .undergrowth
                .instances()
                .copied()
                .for_each(&mut add_if_visible);
        }
        if live_world.is_some() {
            self.movers.iter().copied().for_each(add_if_visible);
        }
        self.sort_and_upload_batches(view);
    }

    /// Sorts those of some instances that a view sees by their model and level, for drawing apart
    /// from the batches.
    pub fn sort_apart(
        &self,
        instances: &[Instance],
        view: &RenderView,
        lod_metric: LodMetric,
    ) -> Vec<(&ModelLevel, Vec<Instance>)> {
        /// Someone whom the eye has walked into is left out.
        const MIN_DISTANCE_M: f32 = 0.45;
        let mut sorted: BTreeMap<(Model, usize), Vec<Instance>> = BTreeMap::new();
        for instance in instances {
            let is_apart = instance
                .position
                .truncate()
                .distance(lod_metric.eye.truncate())
                > MIN_DISTANCE_M;
            if let Some(level) =
                visible_level(instance, view, lod_metric, FULL_DETAIL_PIXEL_M).filter(|_| is_apart)
            {
                sorted
                    .entry((instance.model, level))
                    .or_default()
                    .push(*instance);
            }
        }
        let with_level = |((model, level), instances): ((Model, usize), _)| {
            Some((
                self.levels_by_model.get(&model)?[level].as_ref()?,
                instances,
            ))
        };
        sorted.into_iter().filter_map(with_level).collect()
    }

    pub fn clear_batches(&mut self) {
        for level in self.levels_by_model.values_mut().flatten().flatten() {
            level.batch.instances.clear();
        }
    }

    /// Uploads each batch that has instances. Leaves are costly to draw over one another, so a
    /// batch that is small enough is first sorted with the nearest first.
    fn sort_and_upload_batches(&mut self, view: &RenderView) {
        let depth_key = |instance: &Instance| {
            view.depth_key(&Bounds {
                min: instance.position,
                max: instance.position,
            })
        };
        for ModelLevel { batch, .. } in self.levels_by_model.values_mut().flatten().flatten() {
            if batch.instances.is_empty() {
                continue;
            }
            if batch.instances.len() < SORTED_BATCH_LIMIT {
                batch
                    .instances
                    .sort_by(|a, b| depth_key(a).total_cmp(&depth_key(b)));
            }
            batch.upload();
        }
    }

    pub fn movers(&self) -> &[Instance] {
        &self.movers
    }

    /// Returns each model, at each of these levels, that has instances to draw. The finest level
    /// comes first.
    pub fn with_instances(&self, levels: Range<usize>) -> impl Iterator<Item = &ModelLevel> {
        levels
            .flat_map(|level| {
                self.levels_by_model
                    .values()
                    .filter_map(move |model| model[level].as_ref())
            })
            .filter(|model_level| !model_level.batch.instances.is_empty())
    }
}

/// Returns the size of pixel, in metres, from which a model is too small to draw.
fn max_visible_pixel_m(model: Model) -> f32 {
    model.lod_limits_m_per_px()[MODEL_LOD_COUNT - 1]
}

/// Returns the level of detail at which to draw an instance. It is `None` if the instance is out of
/// view, or too small either for the camera's pixels or for the pass's own.
fn visible_level(
    instance: &Instance,
    view: &RenderView,
    lod_metric: LodMetric,
    pass_pixel_m: f32,
) -> Option<usize> {
    /// A shadow or a reflection leaves things out as if its pixels were this many times larger.
    const PASS_PIXEL_BIAS: f32 = 2.0;
    let level_limits_m = instance.model.lod_limits_m_per_px();
    let model_pixel_m = lod_metric.pixel_m_at(instance.position) / instance.scale;
    let coarser_pixel_m = model_pixel_m.max(PASS_PIXEL_BIAS * pass_pixel_m);
    let is_large_enough = coarser_pixel_m < level_limits_m[MODEL_LOD_COUNT - 1];
    let BoundingSphere { centre, radius_m } = instance.bounding_sphere();
    let is_visible = is_large_enough && view.may_see_sphere(centre, radius_m);
    let level = level_limits_m.partition_point(|&limit_m| limit_m <= model_pixel_m);
    // No shadow or reflection is sharp enough to show the close level.
    let finest = if pass_pixel_m == FULL_DETAIL_PIXEL_M {
        ModelLod::Close
    } else {
        ModelLod::Near
    };
    is_visible.then_some(level.max(finest as usize))
}

/// Returns a prop's instance. In a live world, a signal shows its present aspect, and whatever
/// draws power shows whether it has any.
fn with_present_lights(prop: &PropInstance, live_world: Option<LiveWorld>) -> Instance {
    let model = prop.instance.model;
    let has_lights = model.is_signal() || model.draws_power();
    match live_world {
        Some(LiveWorld { world, .. }) if has_lights => prop
            .instance
            .with_current_lights(&world.city().props[prop.index], world),
        _ => prop.instance,
    }
}

/// Returns the lighthouse's sweeping beam. A city that has a lighthouse lists it last.
fn lighthouse_beam(live: LiveWorld) -> Option<Instance> {
    let building = live.world.city().buildings.iter().next_back()?;
    let seconds = live.world.elapsed_s(live.step_lag);
    (building.usage == BuildingUse::Lighthouse)
        .then(|| Instance::lighthouse_beam(building, seconds))
}
