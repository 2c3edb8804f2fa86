//! Everything that is drawn as instances: one batch, and so one call a material, for each model at
//! each level of detail.

use crate::base::id::ThingId;
use crate::city::{Use, VehicleKind};
use crate::mesh::extents::Extents;
use crate::mesh::figure::{Figure, Gait};
use crate::mesh::instances::Instance;
use crate::mesh::models::{LEVELS, Model};
use crate::mesh::{Bounds, Class, Material};
use crate::player::{Avatar, Player};
use crate::render::culling::view::{LodMetric, View};
use crate::render::gl::gpu;
use crate::render::scene::Scene;
use crate::render::scene::geometry::{Batch, Drawn, GpuMesh, GpuPatch};
use crate::render::shading::programs::Placement;
use crate::render::{Ambience, Life};

use glam::{Vec2, Vec3};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use three_d::{Context, Texture2D};

pub struct Instances {
    instance_groups: BTreeMap<Model, [InstanceGroup; LEVELS]>,
    /// The vehicles and people that are large enough to be seen this frame.
    movers: Vec<Instance>,
    cycles_m: [f32; 2],
    pub extents: Arc<Extents>,
}

/// One model at one level.
pub struct InstanceGroup {
    pub class: Class,
    patch: GpuPatch,
    /// A person's mesh, and its baked frames.
    figure: Option<(GpuMesh, Texture2D)>,
    pub batch: Batch,
}

impl InstanceGroup {
    pub fn mesh(&self, placement: Placement, material: Material) -> Option<&GpuMesh> {
        match placement {
            Placement::Figure => self.figure.as_ref().map(|(mesh, _)| mesh),
            _ => self.patch.mesh(material),
        }
    }

    pub fn frames(&self) -> Option<&Texture2D> {
        self.figure.as_ref().map(|(_, frames)| frames)
    }
}

impl Instances {
    pub fn new(context: &Context, figure: &Figure) -> Self {
        let rider = Gait::built_in("ride");
        let gaits = [
            (Model::Person, &figure.walker),
            (Model::Jogger, &figure.jogger),
            (Model::Rider, &rider),
        ];
        let instance_group = |model: Model, level: usize| {
            let batch = Batch::new(context);
            InstanceGroup {
                class: Class::of_model(model),
                patch: GpuPatch::new(context, &model.mesh(level), Drawn::ForEach(&batch)),
                figure: gaits.iter().find(|gait| gait.0 == model).map(|(_, gait)| {
                    let baked = &gait.levels[level];
                    let frames =
                        gpu::folded_table(context, baked.mesh.positions.len(), &baked.rows);
                    (
                        GpuMesh::new(context, &baked.mesh, Drawn::ForEach(&batch)),
                        frames,
                    )
                }),
                batch,
            }
        };
        let instance_groups = Model::all()
            .map(|model| {
                (
                    model,
                    std::array::from_fn(|level| instance_group(model, level)),
                )
            })
            .collect();
        Self {
            instance_groups,
            movers: Vec::new(),
            cycles_m: [figure.walker.cycle_m, figure.jogger.cycle_m],
            extents: Extents::new(figure, &rider).into(),
        }
    }

    /// Finds where everyone is at this frame's moment.
    pub fn pose(
        &mut self,
        life: Option<Life>,
        lod_metric: LodMetric,
        ambience: &Ambience,
        personal_space_m: f32,
    ) {
        self.movers.clear();
        let Some(Life { world, step_lag }) = life else {
            return;
        };
        let shows = |model: Model, position: Vec3| {
            lod_metric.at(position) < model.coarsest_pixels_m()[LEVELS - 1]
        };
        let seconds = world.seconds(step_lag);
        let may_show = |centre: Vec2, radius_m: f32| {
            let nearest = lod_metric.eye
                + (centre - lod_metric.eye.truncate())
                    .move_towards(Vec2::ZERO, radius_m)
                    .extend(0.0);
            shows(Model::Vehicle(VehicleKind::Bus), nearest)
        };
        Instance::add_movers(
            &mut self.movers,
            (world, step_lag),
            self.cycles_m,
            shows,
            may_show,
        );
        // People do not step round a camera, so it does not see those who walk through it.
        self.movers.retain(|mover| {
            !matches!(mover.model, Model::Person | Model::Jogger)
                || lod_metric.pixel.y == 0.0
                || (mover.position + Vec3::Z * 1.5).distance(lod_metric.eye) > personal_space_m
        });
        let lighthouse = world
            .city()
            .buildings
            .last()
            .filter(|building| building.usage == Use::Lighthouse && ambience.features().lamps);
        self.movers
            .extend(lighthouse.map(|lighthouse| Instance::beam(lighthouse, seconds)));
        let drawn = |avatar: Avatar| {
            let is_within = lod_metric.pixel.y > 0.0 && avatar.eye().distance(lod_metric.eye) < 0.6;
            Instance::avatar(&avatar, is_within, self.cycles_m)
        };
        self.movers
            .extend(world.avatar(step_lag).into_iter().flat_map(drawn));
        // The player's id goes with the player, so that it names one object.
        let left_behind = world
            .player()
            .and_then(Player::left_behind)
            .into_iter()
            .flat_map(drawn);
        self.movers.extend(left_behind.map(|part| Instance {
            thing: ThingId::NOTHING,
            ..part
        }));
    }

    /// Fills the batches with what a view sees. The level follows the camera's `lod_metric` in every
    /// pass, so that a thing and its shadow agree; what is too small for the pass's own pixels of
    /// `pixel_m` is left out. With no `life`, only what stands still is gathered.
    pub fn gather(
        &mut self,
        scene: &Scene,
        life: Option<Life>,
        view: &View,
        lod_metric: LodMetric,
        pixel_m: f32,
    ) {
        self.instance_groups
            .values_mut()
            .flatten()
            .for_each(|instance_group| instance_group.batch.instances.clear());
        let mut add = |instance: Instance| {
            let limits = instance.model.coarsest_pixels_m();
            let own_pixel_m = lod_metric.at(instance.position) / instance.scale;
            let (centre, radius_m) = instance.sphere();
            if own_pixel_m.max(2.0 * pixel_m) < limits[LEVELS - 1]
                && view.sees_sphere(centre, radius_m)
            {
                let level = limits.partition_point(|&limit| limit <= own_pixel_m);
                self.instance_groups
                    .get_mut(&instance.model)
                    .expect("every model has troupes")[level]
                    .batch
                    .instances
                    .push(instance);
            }
        };
        let largest_m = 2.0 * Model::Tree(0).coarsest_pixels_m()[LEVELS - 1];
        let groups = scene.props.iter().filter(|group| {
            lod_metric.nearest(&group.bounds) < largest_m && view.sees(&group.bounds)
        });
        for &(instance, index) in groups.flat_map(|group| &group.members) {
            add(match life {
                Some(Life { world, .. })
                    if instance.model == Model::Signal || instance.model.draws_power() =>
                {
                    instance.showing(&world.city().props[index], world)
                }
                _ => instance,
            });
        }
        self.movers
            .iter()
            .copied()
            .filter(|_| life.is_some())
            .for_each(add);
        for batch in self
            .instance_groups
            .values_mut()
            .flatten()
            .map(|instance_group| &mut instance_group.batch)
            .filter(|batch| !batch.instances.is_empty())
        {
            // Leaves are costly to draw over one another, so the nearest go first.
            if batch.instances.len() < 500 {
                let depth = |instance: &Instance| {
                    view.depth(&Bounds {
                        min: instance.position,
                        max: instance.position,
                    })
                };
                batch
                    .instances
                    .sort_by(|a, b| depth(a).total_cmp(&depth(b)));
            }
            batch.upload();
        }
    }

    pub fn movers(&self) -> &[Instance] {
        &self.movers
    }

    /// Those with anyone in them, from the finest level.
    pub fn instance_groups(&self, levels: Range<usize>) -> impl Iterator<Item = &InstanceGroup> {
        let all = levels.flat_map(|level| {
            self.instance_groups
                .values()
                .map(move |levels| &levels[level])
        });
        all.filter(|instance_group| !instance_group.batch.instances.is_empty())
    }
}
