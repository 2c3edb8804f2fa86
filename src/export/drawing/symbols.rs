//! Trees, vehicles, furniture and people. Each is drawn once as a symbol for every way that it
//! faces, and then reused.

use super::paths::{bare_path, filled_path, glow_paths, shade_path};
use super::region::{PictureArea, UNITS_PER_METRE};
use super::shading::{FlatShading, SHADE_COLOR, SHADE_STEP_OPACITY, Srgb, css_color};
use super::view_of_facets;
use super::visibility::OrthographicView;
use super::visible_regions::{FacetProjector, OwnedFacet, VisibleRegions};
use crate::base::math::lerp;
use crate::base::polygon::{Polygon, Rect};
use crate::export::ExportScene;
use crate::export::color::instance_tint;
use crate::export::facets::{Facet, FacetVertex, FineTriangles};
use crate::mesh::instances::Instance;
use crate::mesh::looks::PERSON_PALETTE;
use crate::mesh::models::{Model, ModelLod};
use crate::mesh::{Class, Finish, Material, Patch};
use glam::{Affine3A, Quat, Vec2, Vec3};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use svg::Node;
use svg::node::element::{ClipPath, Definitions, Group, Use};

/// The level of detail of the models in a drawing.
pub const DRAWING_LOD: ModelLod = ModelLod::Middle;
/// A model is drawn facing in one of so many directions.
const HEADING_COUNT: f32 = 24.0;
/// A thing that shows less than this share of itself is left out.
const MIN_VISIBLE_SHARE: f32 = 0.12;
/// One that shows this share or more is not clipped. A person is drawn whole or not at all.
const UNCLIPPED_SHARE: f32 = 0.985;
/// People are thinned to about this many before the hidden ones go, so that a busy district stays
/// light to edit.
const MAX_PEOPLE: usize = 700;

/// What instances must have in common to share a symbol.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SymbolKey {
    model: Model,
    /// The way that it faces, in `HEADING_COUNT`ths of a turn.
    heading: u8,
    /// Which lens is lit on a signal, and on anything else 1 if its lamps are on.
    lights: u8,
}

impl SymbolKey {
    /// All people share one symbol, and so do all instances of a model that looks alike from every
    /// side.
    fn new(instance: &Instance, shading: FlatShading) -> Self {
        let unturned = |model: Model| Self {
            model,
            heading: 0,
            lights: 0,
        };
        match instance.model {
            _ if is_person_or_rider(instance) => unturned(Model::Person),
            Model::Tree(_)
            | Model::Conifer
            | Model::Hydrant
            | Model::Bin
            | Model::Bollard
            | Model::ParkLamp => unturned(instance.model),
            Model::Garden(kind) if kind.is_plant() => unturned(instance.model),
            model => {
                let turns = (instance.rotation * Vec3::X).truncate().to_angle() / TAU;
                let shows_lights = shading.are_lamps_on() || model.is_signal();
                Self {
                    model,
                    heading: (turns * HEADING_COUNT).round().rem_euclid(HEADING_COUNT) as u8,
                    lights: if shows_lights {
                        instance.light_state()
                    } else {
                        0
                    },
                }
            }
        }
    }

    /// The symbol's id in the file, such as `vehicle-taxi-6-1`.
    fn svg_id(self) -> String {
        format!("{:?}-{}-{}", self.model, self.heading, self.lights)
            .to_lowercase()
            .replace(')', "")
            .replace('(', "-")
    }
}

/// Draws symbols as they are needed, and places instances of them.
pub struct SymbolLibrary<'a> {
    scene: &'a ExportScene<'a>,
    /// The projector of the structures, which hide instances and cast shadows on them.
    projector: FacetProjector<'a>,
    /// The area that each symbol covers, around its foot.
    silhouettes: BTreeMap<SymbolKey, PictureArea>,
    /// The symbols, and the clip paths of the instances that are partly hidden.
    pub definitions: Definitions,
}

impl<'a> SymbolLibrary<'a> {
    pub fn new(scene: &'a ExportScene<'a>, projector: FacetProjector<'a>) -> Self {
        Self {
            scene,
            projector,
            silhouettes: BTreeMap::new(),
            definitions: Definitions::new(),
        }
    }

    /// A `use` element for each instance that shows, from the back to the front.
    pub fn place_instances(&mut self, instances: &[&Instance]) -> Vec<Use> {
        let towards_viewer = self.projector.eye.towards_viewer();
        let nearness = |instance: &Instance| instance.position.dot(towards_viewer);
        let mut instances = with_fewer_people(instances);
        instances.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        instances
            .into_iter()
            .enumerate()
            .filter_map(|(number, instance)| self.place_instance(instance, number))
            .collect()
    }

    /// The `use` element for an instance, clipped to what the structures leave of it. Returns
    /// `None` if too little shows. `number` makes the id of its clip path unique.
    fn place_instance(&mut self, instance: &Instance, number: usize) -> Option<Use> {
        let key = SymbolKey::new(instance, self.projector.shading);
        if !self.silhouettes.contains_key(&key) {
            self.define_symbol(key, instance);
        }
        let silhouette = &self.silhouettes[&key];
        let billboard = Billboard::around(silhouette, instance);
        let hidden = if silhouette.is_empty() {
            PictureArea::default()
        } else {
            billboard.hidden_region(self.projector.eye)
        };
        let visible_share =
            silhouette.difference(&hidden).area_m2() / silhouette.area_m2().max(1e-6);
        let min_share = if is_person_or_rider(instance) {
            UNCLIPPED_SHARE
        } else {
            MIN_VISIBLE_SHARE
        };
        if visible_share < min_share {
            return None;
        }

        let [x, y] = (self.projector.eye.project(instance.position) * UNITS_PER_METRE)
            .round()
            .to_array();
        let transform = format!("translate({x} {y}) scale({:.2})", instance.scale);
        let mut element = Use::new()
            .set("xlink:href", format!("#{}", key.svg_id()))
            .set("transform", transform)
            .set(
                "color",
                css_color(self.instance_color(instance, &billboard)),
            );
        if visible_share < UNCLIPPED_SHARE {
            let clip_id = format!("clip-{number}");
            let unhidden = billboard.region().difference(&hidden);
            element.assign("clip-path", format!("url(#{clip_id})"));
            self.definitions
                .append(ClipPath::new().set("id", clip_id).add(bare_path(&unhidden)));
        }
        Some(element)
    }

    /// The colour of an instance's tinted parts, darkened if it stands in a shadow.
    fn instance_color(&self, instance: &Instance, billboard: &Billboard) -> Srgb {
        /// An instance takes this share of the shade that level ground takes in a shadow.
        const SHADE_SHARE: f32 = 0.7;
        let FacetProjector {
            eye, sun, shading, ..
        } = self.projector;
        let paint = if is_person_or_rider(instance) {
            let [top_garment, ..] = instance.tint;
            PERSON_PALETTE[usize::from(top_garment)]
        } else {
            instance_tint(instance, self.scene.season)
        };
        let lit_color = shading.lit_color(paint);
        if !sun.is_some_and(|sun| is_in_shadow(sun, billboard.body_point(eye))) {
            return lit_color;
        }
        let ground_steps = shading.shade_steps_in_shadow(Vec3::Z);
        let opacity = SHADE_SHARE * SHADE_STEP_OPACITY * f32::from(ground_steps);
        [0, 1, 2].map(|channel| {
            lerp(
                lit_color[channel].into(),
                SHADE_COLOR[channel].into(),
                opacity,
            ) as u8
        })
    }

    /// Draws the symbol for a key from one of its instances, and adds it to the definitions.
    fn define_symbol(&mut self, key: SymbolKey, instance: &Instance) {
        let towards_viewer = self.projector.eye.towards_viewer();
        let facets = symbol_facets(self.scene, key, instance, towards_viewer);
        let projector = FacetProjector {
            eye: &view_of_facets(towards_viewer, &facets),
            sun: None,
            lights: key.lights,
            ..self.projector
        };
        let regions = projector.project_facets(&facets).dissolved();
        self.definitions
            .append(symbol_group(&regions).set("id", key.svg_id()));

        let mut silhouette = PictureArea::default();
        for region in regions.fills.values().flat_map(BTreeMap::values) {
            silhouette.append(region);
        }
        self.silhouettes.insert(key, silhouette.dissolved());
    }
}

/// The upright rectangle through an instance's foot that faces the viewer and just holds its
/// symbol. An instance stands clear of the structures, so whatever hides its billboard hides it.
struct Billboard {
    foot: Vec3,
    scale: f32,
    /// Its extent around the foot in the picture, in metres with y down.
    bounds_m: Rect,
}

impl Billboard {
    fn around(silhouette: &PictureArea, instance: &Instance) -> Self {
        let bounds = silhouette.bounds();
        let [min, max] = [bounds.min, bounds.max]
            .map(|corner| corner.as_vec2() / UNITS_PER_METRE * instance.scale);
        Self {
            foot: instance.position,
            scale: instance.scale,
            bounds_m: Rect { min, max },
        }
    }

    /// All of it, in the symbol's own coordinates.
    fn region(&self) -> PictureArea {
        let corners = self.bounds_m.to_polygon().vertices.into_iter();
        PictureArea::from_outline(corners.map(|corner| corner / self.scale))
    }

    /// What is hidden of it in a view, in the symbol's own coordinates.
    fn hidden_region(&self, eye: &OrthographicView) -> PictureArea {
        let corners = self.bounds_m.to_polygon().vertices.into_iter();
        let outline = corners.map(|offset_m| eye.billboard_point(self.foot, offset_m));
        let to_symbol = |point: Vec3| eye.project(point - self.foot) / self.scale;
        let mut hidden = PictureArea::default();
        for part in eye.hidden_parts(outline) {
            hidden.add_outline(part.into_iter().map(to_symbol));
        }
        hidden
    }

    /// The point above its foot, a little over halfway up, that stands for the whole instance.
    fn body_point(&self, eye: &OrthographicView) -> Vec3 {
        const HEIGHT_SHARE: f32 = 0.6;
        let top_y = self.bounds_m.min.y;
        eye.billboard_point(self.foot, Vec2::Y * top_y * HEIGHT_SHARE)
    }
}

/// Whether anything casts a shadow on a point. The test is made on a tiny triangle some way towards
/// the sun, so that a tree does not shade itself.
fn is_in_shadow(sun: &OrthographicView, point: Vec3) -> bool {
    const PROBE_SIZE_M: f32 = 0.1;
    const PROBE_OFFSET_M: f32 = 4.0;
    let probe = [Vec3::ZERO, Vec3::X, Vec3::Y]
        .map(|corner| point + PROBE_SIZE_M * corner + sun.towards_viewer() * PROBE_OFFSET_M);
    !sun.hidden_parts(probe.into_iter()).is_empty()
}

fn is_person_or_rider(instance: &Instance) -> bool {
    matches!(
        Class::of_model(instance.model),
        Class::Person | Class::Rider
    )
}

/// The instances, less enough people on foot to leave about `MAX_PEOPLE`. Their ids decide who
/// stays.
fn with_fewer_people<'a>(instances: &[&'a Instance]) -> Vec<&'a Instance> {
    let instances = instances.iter().copied();
    let people_count = instances
        .clone()
        .filter(|instance| is_person_or_rider(instance))
        .count();
    let id_stride = people_count.div_ceil(MAX_PEOPLE) as u32;
    let is_kept = |instance: &&Instance| {
        let is_on_foot = Class::of_model(instance.model) == Class::Person;
        !is_on_foot || instance.thing.0.is_multiple_of(id_stride)
    };
    instances.filter(is_kept).collect()
}

/// The facets of a symbol around its foot, turned to its heading. Its leaves face the viewer.
fn symbol_facets(
    scene: &ExportScene,
    key: SymbolKey,
    instance: &Instance,
    towards_viewer: Vec3,
) -> Vec<OwnedFacet> {
    let facets = match key.model {
        Model::Person => simple_person_facets(),
        _ => scene.model_facets(instance, DRAWING_LOD),
    };
    let heading_rad = f32::from(key.heading) / HEADING_COUNT * TAU;
    let rotation = Affine3A::from_quat(Quat::from_rotation_z(heading_rad));
    let orient = |facet: Facet| match facet.material {
        Material::Leaves => round_leaf_card(&facet.transformed(rotation), towards_viewer),
        _ => facet.transformed(rotation),
    };
    facets
        .into_iter()
        .map(orient)
        .map(OwnedFacet::unowned)
        .collect()
}

/// The paths of a symbol: its fills, then its shade, and then its lights.
fn symbol_group(regions: &VisibleRegions) -> Group {
    let mut group = Group::new();
    for (fill, region) in regions.fills.values().flatten() {
        group.append(filled_path(region, *fill));
    }
    for (steps, region) in two_tone_shades(&regions.shades) {
        group.append(shade_path(&region.dissolved(), steps).set("fill", css_color(SHADE_COLOR)));
    }
    for glow in glow_paths(&regions.glows) {
        group.append(glow);
    }
    group
}

/// Gathers regions, by their steps of shade, into a light tone and a dark one. That is enough for
/// something so small.
fn two_tone_shades(shades: &BTreeMap<u8, PictureArea>) -> BTreeMap<u8, PictureArea> {
    const LIGHT_TONE_STEPS: u8 = 3;
    const DARK_TONE_STEPS: u8 = 6;
    let mut tones: BTreeMap<u8, PictureArea> = BTreeMap::new();
    for (steps, region) in shades {
        let tone = match steps {
            0..=1 => continue,
            2..=4 => LIGHT_TONE_STEPS,
            5.. => DARK_TONE_STEPS,
        };
        tones.entry(tone).or_default().append(region);
    }
    tones
}

/// Replaces a card of leaves by a disc that faces along the unit vector `facing`. The disc is lit
/// by the mean of the card's normals.
pub fn round_leaf_card(card: &Facet, facing: Vec3) -> Facet {
    /// The disc's radius, as a share of the distance from the card's middle to its corner.
    const RADIUS_SHARE: f32 = 0.48;
    const SIDES: u32 = 12;
    let centre = card.centre();
    let first_vertex = card.vertices[0];
    let radius_m = RADIUS_SHARE * first_vertex.position.distance(centre);
    let normals = card.vertices.iter().map(|vertex| vertex.normal);
    let normal = normals.sum::<Vec3>().normalize();
    let (right, up) = facing.any_orthonormal_pair();
    let vertex_at = |offset: &Vec2| FacetVertex {
        position: centre + right * offset.x + up * offset.y,
        normal,
        ..first_vertex
    };
    let disc = Polygon::regular(Vec2::ZERO, radius_m, SIDES, Vec2::X);
    Facet {
        vertices: disc.vertices.iter().map(vertex_at).collect(),
        ..*card
    }
}

/// A person at a drawing's scale: legs, a torso that takes the instance's colour, and a head.
fn simple_person_facets() -> Vec<Facet> {
    const SIDES: u32 = 8;
    /// Each point of a profile is a radius and a height, in metres.
    const LEGS_PROFILE: [[f32; 2]; 2] = [[0.1, 0.0], [0.19, 0.85]];
    const TORSO_PROFILE: [[f32; 2]; 3] = [[0.22, 0.85], [0.25, 1.38], [0.0, 1.5]];
    const HEAD_CENTRE_M: [f32; 3] = [0.0, 0.0, 1.63];
    const HEAD_RADII_M: [f32; 3] = [0.13; 3];
    let trousers = Finish::Matte.colored(PERSON_PALETTE[1]);
    let top_garment = Finish::Tinted.colored([255; 3]);
    let skin = Finish::Matte.colored(PERSON_PALETTE[22]);

    let mut patch = Patch::default();
    let mesh = &mut patch[Material::Solid];
    mesh.add_lathe(Vec3::ZERO, &LEGS_PROFILE, SIDES, trousers);
    mesh.add_lathe(Vec3::ZERO, &TORSO_PROFILE, SIDES, top_garment);
    mesh.add_ellipsoid(HEAD_CENTRE_M, HEAD_RADII_M, SIDES, skin);
    Facet::from_patch(&patch, FineTriangles::Omit)
}
