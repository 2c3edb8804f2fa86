//! A city on the GPU: its coarsest level for good, and finer levels around the camera.

pub mod country;
pub mod geometry;
pub mod ground_maps;
pub mod lights;

use super::culling::horizon::Horizon;
use super::culling::view::{LodMetric, View};
use super::gl::driver::max_texture_side;
use crate::city::City;
use crate::export::BuildingBoxes;
use crate::mesh::instances::Instance;
use crate::mesh::{Atlas, Bounds, Detail, Patch, PatchKey};
use country::{Country, TileMaker};
use geometry::{Drawn, GpuPatch};
use ground_maps::{GroundMaps, Painting};
use lights::Lights;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::sync::Arc;
use three_d::Context;

const PROP_SQUARE_M: f32 = 100.0;
/// A level is dropped only when pixels have grown this many times past where it appeared.
const HYSTERESIS: f32 = 1.25;
/// Patches are built for this far outside the view, in readiness for a turn and for their shadows.
const OUT_OF_VIEW_M: f32 = 200.0;
/// Walls raise the horizon ring by ring, so that those already hidden are passed over. Where only whole patches are culled,
/// those beyond the first ring hide too little to be worth the look.
const SURVEYS_M: [f32; 4] = [0.0, 420.0, 1500.0, f32::INFINITY];
/// Patches that may be wanted are looked for in groups of so many.
const GROUPED_PATCHES: usize = 32;

pub struct Scene {
    pub(super) city: Option<Arc<City>>,
    pub(super) maps: GroundMaps,
    pub(super) lights: Lights,
    pub(super) props: Vec<PropGroup>,
    pub(super) building_boxes: Arc<BuildingBoxes>,
    atlas: Atlas,
    finer: Vec<PatchGroup>,
    drawn: Drawn<'static>,
    /// A specimen has no key.
    coarsest: Vec<(Option<PatchKey>, GpuPatch)>,
    details: BTreeMap<PatchKey, GpuPatch>,
    country: Country,
}

/// The props of one square, each with its index in the city.
pub(super) struct PropGroup {
    pub bounds: Bounds,
    pub members: Vec<(Instance, usize)>,
}

/// Neighbouring patches of one of the finer levels, built or not.
struct PatchGroup {
    detail: Detail,
    bounds: Bounds,
    members: Vec<(PatchKey, Bounds)>,
}

/// The largest pixel, in metres, at which a level appears.
fn coarsest_pixel_m(detail: Detail) -> f32 {
    match detail {
        Detail::Merged => f32::INFINITY,
        Detail::Outline => 8.5,
        Detail::Massing => 2.2,
        Detail::Parts => 0.85,
        Detail::Signage => 0.28,
    }
}

/// Whether a view has a patch built.
fn is_due(detail: Detail, bounds: &Bounds, view: &View, lod_metric: LodMetric) -> bool {
    lod_metric.nearest(bounds) < coarsest_pixel_m(detail)
        && (view.sees_near(bounds, OUT_OF_VIEW_M)
            || view.parallel.is_none() && detail <= Detail::Massing)
}

fn coarsest_patches(
    context: &Context,
    city: &City,
    atlas: &Atlas,
    drawn: Drawn,
) -> Vec<(Option<PatchKey>, GpuPatch)> {
    let keys: Vec<PatchKey> = atlas.keys(Detail::Merged).map(|(key, _)| key).collect();
    let mut coarsest = Vec::new();
    for group in keys.chunks(64) {
        let patches: Vec<(PatchKey, Patch)> = group
            .par_iter()
            .map(|&key| (key, atlas.mesh(city, key)))
            .collect();
        let filled = patches
            .iter()
            .filter(|(_, patch)| patch.meshes().next().is_some());
        coarsest
            .extend(filled.map(|(key, patch)| (Some(*key), GpuPatch::new(context, patch, drawn))));
    }
    coarsest
}

fn patch_groups(atlas: &Atlas) -> Vec<PatchGroup> {
    let mut groups = Vec::new();
    for &detail in &Detail::ALL[1..] {
        let all: Vec<(PatchKey, Bounds)> = atlas
            .keys(detail)
            .map(|(key, bounds)| (key, *bounds))
            .collect();
        groups.extend(all.chunks(GROUPED_PATCHES).map(|members| {
            PatchGroup {
                detail,
                bounds: Bounds::around(
                    members
                        .iter()
                        .flat_map(|(_, bounds)| [bounds.min, bounds.max]),
                ),
                members: members.to_vec(),
            }
        }));
    }
    groups
}

fn prop_groups(city: &City) -> Vec<PropGroup> {
    let mut squares: BTreeMap<[i32; 2], Vec<(Instance, usize)>> = BTreeMap::new();
    for (index, prop) in city.props.iter().enumerate() {
        let square = (prop.position.truncate() / PROP_SQUARE_M)
            .floor()
            .as_ivec2();
        squares
            .entry(square.into())
            .or_default()
            .push((Instance::prop(prop, index as u32), index));
    }
    let group = |members: Vec<(Instance, usize)>| {
        let corners = members
            .iter()
            .map(|(instance, _)| instance.sphere())
            .flat_map(|(centre, radius)| [centre - radius, centre + radius]);
        PropGroup {
            bounds: Bounds::around(corners),
            members,
        }
    };
    squares.into_values().map(group).collect()
}

impl Scene {
    pub fn new(context: &Context, city: &Arc<City>) -> Self {
        Self::drawn(
            context,
            city,
            if super::is_software(context) {
                Drawn::Sifted
            } else {
                Drawn::Whole
            },
        )
    }

    pub(super) fn drawn(context: &Context, city: &Arc<City>, drawn: Drawn<'static>) -> Self {
        let atlas = Atlas::new(city);
        let max_side = max_texture_side(context);
        let mut painting = None;
        // Only this thread may use the context, so it takes the meshes while another paints the maps.
        let (coarsest, props) = rayon::in_place_scope(|scope| {
            scope.spawn(|_| painting = Some(Painting::of(Some(city), max_side)));
            (
                coarsest_patches(context, city, &atlas, drawn),
                prop_groups(city),
            )
        });
        Self {
            city: Some(city.clone()),
            maps: GroundMaps::new(context, painting.expect("the scope waits for it")),
            lights: Lights::BY_THE_HOUR,
            props,
            finer: patch_groups(&atlas),
            building_boxes: Arc::default(),
            atlas,
            drawn,
            coarsest,
            details: BTreeMap::new(),
            country: Country::new(TileMaker {
                context,
                terrain: &city.terrain,
                drawn,
            }),
        }
    }

    pub fn is_of(&self, city: &Arc<City>) -> bool {
        self.city.as_ref().is_some_and(|own| Arc::ptr_eq(own, city))
    }

    /// One patch alone, for a check to measure.
    pub fn specimen(context: &Context, patch: &Patch) -> Self {
        Self {
            city: None,
            maps: GroundMaps::new(context, Painting::of(None, max_texture_side(context))),
            lights: Lights::BY_THE_HOUR,
            props: Vec::new(),
            building_boxes: Arc::default(),
            atlas: Atlas::default(),
            finer: Vec::new(),
            drawn: Drawn::Whole,
            coarsest: vec![(None, GpuPatch::new(context, patch, Drawn::Whole))],
            details: BTreeMap::new(),
            country: Country::default(),
        }
    }

    #[cfg(test)]
    pub(super) fn details(&self) -> Vec<PatchKey> {
        self.details.keys().copied().collect()
    }

    /// Drops every patch that an empty scene would not build for this view.
    pub(super) fn forget_other_views(&mut self, view: &View, lod_metric: LodMetric) {
        self.details
            .retain(|&key, _| is_due(key.detail, self.atlas.bounds(key), view, lod_metric));
        self.country.merge(view, lod_metric, 1.0);
    }

    /// Drops every finer patch, after the driver has failed and may have left some of them empty.
    pub fn forget_details(&mut self) {
        self.details.clear();
        self.country.merge_all();
    }

    /// Drops the finer patches that are no longer needed, and builds the missing ones, most needed first,
    /// for as long as `has_time` allows.
    pub(super) fn stream(
        &mut self,
        context: &Context,
        view: &View,
        lod_metric: LodMetric,
        has_time: &dyn Fn() -> bool,
    ) {
        let Some(city) = &self.city else { return };
        self.country.merge(view, lod_metric, 1.0 / HYSTERESIS);
        self.country.split(
            TileMaker {
                context,
                terrain: &city.terrain,
                drawn: self.drawn,
            },
            view,
            lod_metric,
            has_time,
        );
        let need = |key: PatchKey, bounds: &Bounds| {
            lod_metric.nearest(bounds) / coarsest_pixel_m(key.detail)
        };
        self.details.retain(|&key, _| {
            let bounds = self.atlas.bounds(key);
            need(key, bounds) <= HYSTERESIS
                && (view.parallel.is_none() || view.sees_near(bounds, 2.0 * OUT_OF_VIEW_M))
        });
        let mut missing: Vec<(f32, f32, PatchKey)> = Vec::new();
        let groups = self
            .finer
            .iter()
            .filter(|group| is_due(group.detail, &group.bounds, view, lod_metric));
        for &(key, ref bounds) in groups.flat_map(|group| &group.members) {
            if is_due(key.detail, bounds, view, lod_metric) && !self.details.contains_key(&key) {
                missing.push((need(key, bounds), bounds.distance(lod_metric.eye), key));
            }
        }
        missing.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for group in missing.chunks(rayon::current_num_threads().min(4)) {
            let patches: Vec<(PatchKey, Patch)> = group
                .par_iter()
                .map(|&(_, _, key)| (key, self.atlas.mesh(city, key)))
                .collect();
            self.details.extend(
                patches
                    .iter()
                    .map(|(key, patch)| (*key, GpuPatch::new(context, patch, self.drawn))),
            );
            if !has_time() {
                break;
            }
        }
    }

    /// Gives a view the horizon of the walls that it will draw, and returns the patches that show over it.
    pub(super) fn survey(&self, view: &mut View, pixel_m: f32) -> Vec<&GpuPatch> {
        let mut patches = self.patches(view, pixel_m);
        // From inside a building the eye sees under the walls of its upper tiers.
        let is_outdoors = self
            .city
            .as_ref()
            .is_some_and(|city| !city.is_built(view.eye, 0.0));
        if view.parallel.is_none()
            && is_outdoors
            && let Some(mut horizon) = Horizon::new(view.eye, view.rays())
        {
            let rings = if matches!(self.drawn, Drawn::Sifted) {
                usize::MAX
            } else {
                1
            };
            for ring in SURVEYS_M.windows(2).take(rings) {
                let [from, to] = [0, 1]
                    .map(|end| patches.partition_point(|own| view.depth(&own.bounds) < ring[end]));
                horizon.add(patches[from..to].iter().flat_map(|patch| &patch.screens));
                patches.retain(|patch| !horizon.hides(&patch.bounds));
            }
            view.horizon = Some(horizon);
        }
        patches
    }

    /// The patches in view, nearest first. Levels too fine for pixels of `pixel_m` are left out.
    pub(super) fn patches(&self, view: &View, pixel_m: f32) -> Vec<&GpuPatch> {
        let stands = |key: PatchKey| {
            !key.successors()
                .any(|finer| self.details.contains_key(&finer))
        };
        let is_wanted = |key: PatchKey| {
            if key.detail <= Detail::Massing {
                stands(key)
            } else {
                pixel_m < coarsest_pixel_m(key.detail) / 2.0
            }
        };
        let details = self
            .details
            .iter()
            .filter(|(key, patch)| view.sees(&patch.bounds) && is_wanted(**key));
        let coarsest = self
            .coarsest
            .iter()
            .filter(|(key, patch)| view.sees(&patch.bounds) && key.is_none_or(stands));
        let country = self
            .country
            .patches()
            .into_iter()
            .filter(|patch| view.sees(&patch.bounds));
        let all = coarsest
            .map(|(_, patch)| patch)
            .chain(details.map(|(_, patch)| patch))
            .chain(country);
        let mut seen: Vec<(f32, &GpuPatch)> = all
            .map(|patch| (view.depth(&patch.bounds), patch))
            .collect();
        seen.sort_by(|a, b| a.0.total_cmp(&b.0));
        seen.into_iter().map(|(_, patch)| patch).collect()
    }
}
