//! The city as a binary glTF, in districts, with its shaders' patterns baked to textures.

mod document;
mod dressing;
mod geometry;
mod looks;
mod props;
mod skins;

pub use skins::Sheets;

use super::facets::Facet;
use super::{Level, Stage, building_properties, provenance, tidy};
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::base::polygon::Polygon;
use crate::camera::{Camera, Lens};
use crate::city::{Building, City, Compass, SIDEWALK_LEVEL_M};
use crate::mesh::instances::Instance;
use crate::mesh::{Class, Detail, Item, Material, Piece, Swatch};
use crate::recipe::InputError;
use anyhow::Result;
use document::Document;
use dressing::ColorInputs;
use geometry::{Geometry, turned};
use glam::{Mat3, Quat, Vec2, Vec3};
use looks::Look;
use rayon::prelude::*;
use serde_json::{Value, json};
use skins::Skins;
use std::collections::BTreeMap;
use std::io::Write;

/// A binary glTF holds at most 4 GiB. These many buildings stay well under it, at each level.
const MOST_BUILDINGS: [usize; 3] = [500_000, 500_000, 6000];
/// A crop's ground reaches this far beyond its radius, under the buildings that are kept whole.
const RIM_M: f32 = 12.0;
/// The lux that light a white surface to 1, as Blender reads them.
const LUX: f32 = 683.0 * std::f32::consts::PI;
/// So many pieces are meshed in one slice of the job.
const PIECES_A_SLICE: usize = 128;

/// A node's district, if it has one, and its group in it.
type Folder = (Option<String>, &'static str);

/// Everything but its textures.
pub struct Model {
    document: Document,
    skins: Skins,
    shared_meshes: props::SharedMeshes,
    /// Nodes by their district, if they have one, and their group in it.
    groups: BTreeMap<Option<String>, BTreeMap<&'static str, Vec<usize>>>,
    rest: Value,
}

fn short(vector: Vec3) -> [f64; 3] {
    vector.to_array().map(tidy)
}

/// Of a node that looks along its -z, from its axes to the right, up and backwards in the grid
/// frame.
fn rotation(compass: Compass, axes: [Vec3; 3]) -> Quat {
    let [right, up, back] = axes.map(|axis| turned(compass, axis));
    Quat::from_mat3(&Mat3::from_cols(right, up, back)).normalize()
}

fn district(city: &City, point: Vec2) -> Option<String> {
    city.terrain
        .land_at(point)
        .map(|_| city.district_at(point).name.clone())
}

/// The district and the name of the mesh that anything but a building goes into.
fn home(city: &City, piece: &Piece) -> (Option<String>, String) {
    let own = |name: &str| (district(city, piece.area.centre()), name.into());
    match piece.item {
        Item::Road(_) | Item::Junction(_) => own("Streets"),
        Item::Block(_) | Item::Building(_) => own("Sidewalks"),
        Item::Prop(_) => own("Signs"),
        Item::Viaduct(_) => (None, "Railway".into()),
        Item::Bridge(index) => (None, city.streets.name(city.bridges[index].road).into()),
        Item::Lawn(index, _) | Item::Park(index) => (None, city.parks[index].name.clone()),
        Item::Pier(_) | Item::Rim(_) | Item::Beach => (None, "Waterside".into()),
        Item::Mainland(_) => (None, "Country".into()),
    }
}

fn group_name(instance: &Instance) -> &'static str {
    match Class::of_model(instance.model) {
        Class::Vegetation => "Trees",
        Class::Person => "People",
        Class::Rider | Class::Car | Class::Truck | Class::Bus | Class::Train | Class::Bicycle => {
            "Vehicles"
        }
        _ => "Props",
    }
}

/// A disc that holds every building that is kept, or all there is.
fn ground(stage: &Stage) -> Polygon {
    let crop = stage.crop;
    let all = stage.everywhere();
    if all
        .polygon()
        .0
        .iter()
        .all(|corner| corner.distance(crop.centre) < crop.radius_m)
    {
        return all.polygon();
    }
    let lots = stage
        .city
        .buildings
        .iter()
        .filter(|building| crop.keeps(building.lot.bounds()))
        .flat_map(|building| &building.lot.0);
    let radius_m = lots
        .map(|corner| corner.distance(crop.centre))
        .fold(crop.radius_m, f32::max);
    Polygon::regular(crop.centre, 1.005 * radius_m + RIM_M, 48, Vec2::X)
}

impl Model {
    /// `camera` becomes a node. With collision, each building and each piece of ground has a twin
    /// that Godot makes solid.
    pub async fn gather(
        stage: &Stage<'_>,
        camera: Camera,
        with_collision: bool,
        progress: Progress,
    ) -> Result<Self, InputError> {
        let city = stage.city;
        let ground = &ground(stage);
        let pieces = stage.pieces_on(ground, |lot| stage.crop.keeps(lot));
        let building = |piece: &Piece| {
            if let Item::Building(index) = piece.item {
                Some(&city.buildings[index])
            } else {
                None
            }
        };
        let buildings: Vec<&Building> = pieces.iter().filter_map(building).collect();
        stage
            .level
            .check_buildings(buildings.len(), MOST_BUILDINGS, "a model")?;
        let looks: BTreeMap<ThingId, Look> = looks::assign(&buildings, stage.level);
        let finest = [Detail::Outline, Detail::Massing, Detail::Signage][stage.level as usize];
        let dressing = ColorInputs {
            look: None,
            tint: [255; 3],
            lamps: stage.light.lamps,
            lights: 0,
            is_rich: stage.level > Level::Low,
        };
        let mut model = Self::lit(stage, camera);
        let mut shared: BTreeMap<(Option<String>, String), [Geometry; 2]> = BTreeMap::new();
        let empty = |origin: Vec3| [(); 2].map(|()| Geometry::new(city.compass(), origin));
        for (index, group) in pieces.chunks(PIECES_A_SLICE).enumerate() {
            let faces = |piece: &Piece| {
                let solid =
                    with_collision.then(|| stage.facets(piece, Detail::Massing, false, ground));
                let solid = solid
                    .into_iter()
                    .flatten()
                    .filter(|facet| facet.material != Material::Water)
                    .collect();
                [stage.facets(piece, finest, true, ground), solid]
            };
            for (piece, facets) in group.iter().zip(
                group
                    .par_iter()
                    .map(faces)
                    .collect::<Vec<[Vec<Facet>; 2]>>(),
            ) {
                let dressing = ColorInputs {
                    look: building(piece).map(|own| looks[&own.id]),
                    ..dressing
                };
                let fill = |both: &mut [Geometry; 2]| {
                    for (geometry, facets) in both.iter_mut().zip(&facets) {
                        facets
                            .iter()
                            .for_each(|facet| dressing.add(geometry, facet));
                    }
                };
                let Some(building) = building(piece) else {
                    fill(
                        shared
                            .entry(home(city, piece))
                            .or_insert_with(|| empty(Vec3::ZERO)),
                    );
                    continue;
                };
                let origin = building.tiers[0]
                    .outline
                    .centroid()
                    .extend(SIDEWALK_LEVEL_M);
                let mut both = empty(origin);
                fill(&mut both);
                model.add_building(city, building, origin, &both);
            }
            progress
                .reach((PIECES_A_SLICE * index) as f32 / pieces.len() as f32)
                .await;
        }
        let [sea, _] = shared
            .entry((None, "Sea".into()))
            .or_insert_with(|| empty(Vec3::ZERO));
        dressing.add(sea, &Stage::sea(ground));
        for ((district, name), both) in shared {
            model.add_mesh((district, "Ground"), &both, json!({ "name": name }));
        }
        for instance in stage.instances_on(ground) {
            if let Some(node) = model.add_instance(stage, instance) {
                model.file(
                    (
                        district(city, instance.position.truncate()),
                        group_name(instance),
                    ),
                    node,
                );
            }
        }
        Ok(model)
    }

    /// With only its sun and its camera, which are nodes 0 and 1.
    fn lit(stage: &Stage, camera: Camera) -> Self {
        let mut document = Document::default();
        let compass = stage.city.compass();
        let light = stage.light;
        let (right, up) = light.direction.any_orthonormal_pair();
        let towards_sun = rotation(compass, [right, up, right.cross(up)]);
        document.push(
            "nodes",
            &json!({ "name": "Sun", "rotation": towards_sun, "extensions": { "KHR_lights_punctual": { "light": 0 } } }),
        );
        let (lens, back_m) = match camera.lens {
            Lens::Perspective { fov, near_m } => (
                json!({ "type": "perspective", "perspective": { "yfov": fov, "znear": near_m, "zfar": 50_000 } }),
                0.0,
            ),
            Lens::Parallel { span_m } => {
                let frame = json!({ "xmag": span_m / 2.0, "ymag": span_m / 2.0, "znear": 1, "zfar": 20_000 });
                (
                    json!({ "type": "orthographic", "orthographic": frame }),
                    10_000.0,
                )
            }
        };
        let lens = document.push("cameras", &lens);
        let axes = camera.axes();
        let place = turned(compass, camera.pose.position + axes.z_axis * back_m);
        let turn = rotation(compass, [axes.x_axis, axes.y_axis, axes.z_axis]);
        document
            .push("nodes", &json!({ "name": "View", "camera": lens, "translation": short(place), "rotation": turn }));
        let strength = light.direct.max_element().max(1e-6);
        let sun = json!({
            "name": "Sun",
            "type": "directional",
            "color": short(light.direct / strength),
            "intensity": tidy(strength * LUX),
        });
        let rest = json!({
            "asset": {
                "version": "2.0",
                "generator": concat!("Isolario ", env!("CARGO_PKG_VERSION")),
                "extras": provenance(&stage.city.recipe),
            },
            "extensionsUsed": ["KHR_lights_punctual"],
            "extensions": { "KHR_lights_punctual": { "lights": [sun] } },
            "scene": 0,
            "scenes": [{ "name": stage.city.recipe.seed() }],
        });
        Self {
            document,
            skins: Skins::default(),
            shared_meshes: Default::default(),
            groups: BTreeMap::new(),
            rest,
        }
    }

    fn file(&mut self, (district, group): Folder, node: usize) {
        self.groups
            .entry(district)
            .or_default()
            .entry(group)
            .or_default()
            .push(node);
    }

    fn add_building(
        &mut self,
        city: &City,
        building: &Building,
        origin: Vec3,
        geometries: &[Geometry; 2],
    ) {
        let extras = building_properties(city, building);
        let name = format!(
            "{} #{}",
            extras["name"].as_str().unwrap_or_default(),
            building.id.0
        );
        let node = json!({ "name": name, "translation": short(turned(city.compass(), origin)), "extras": extras });
        let district = city.districts[usize::from(building.district)].name.clone();
        self.add_mesh((Some(district), "Buildings"), geometries, node);
    }

    fn add_mesh(&mut self, folder: Folder, [seen, solid]: &[Geometry; 2], mut node: Value) {
        let name = node["name"].as_str().unwrap_or_default().to_owned();
        let Some(mesh) = seen.write(&name, &mut self.document, &mut self.skins) else {
            return;
        };
        node["mesh"] = mesh.into();
        let twin = format!("{name}-colonly");
        if let Some(mesh) = solid.write_bare(&twin, &mut self.document) {
            node["children"] = json!([self
                .document
                .push("nodes", &json!({ "name": twin, "mesh": mesh }))]);
        }
        let node = self.document.push("nodes", &node);
        self.file(folder, node);
    }

    /// `bake` is also told the share of the textures that is done.
    pub fn textured(mut self, bake: impl FnMut(&Swatch, f32) -> Result<Sheets>) -> Result<Self> {
        std::mem::take(&mut self.skins).write(&mut self.document, bake)?;
        Ok(self)
    }

    /// Must follow [`Model::textured`].
    pub fn write(self, writer: &mut dyn Write) -> Result<()> {
        let Self {
            mut document,
            groups,
            mut rest,
            ..
        } = self;
        let mut parent = |name: &str, children: &[usize]| {
            document.push("nodes", &json!({ "name": name, "children": children }))
        };
        let mut roots = vec![0, 1];
        for (district, groups) in groups {
            let name = district.as_deref().unwrap_or("Surroundings");
            let children: Vec<usize> = groups
                .iter()
                .map(|(group, nodes)| parent(&format!("{name} {group}"), nodes))
                .collect();
            roots.push(parent(name, &children));
        }
        rest["scenes"][0]["nodes"] = roots.into();

        document.write(&rest, writer)
    }
}
