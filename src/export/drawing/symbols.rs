//! Trees, vehicles, furniture and people: each is drawn once for every way that it faces, and then
//! reused.

use super::ink::{SHADE, SHADE_STEP, hex};
use super::region::{Region, UNITS_A_METRE};
use super::sheet::{DrawingContext, Face, Sheet};
use super::sight::Visibility;
use super::{fill_path, glow_paths, path, shade_path};
use crate::base::id::ThingId;
use crate::base::math::lerp;
use crate::base::polygon::Polygon;
use crate::export::Stage;
use crate::export::color::tint;
use crate::export::facets::{Corner, Facet};
use crate::mesh::instances::Instance;
use crate::mesh::looks::WARDROBE;
use crate::mesh::models::Model;
use crate::mesh::{Class, Finish, Material, Patch};
use glam::{Affine3A, Quat, Vec2, Vec3};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use svg::Node;
use svg::node::element::{ClipPath, Definitions, Group, Use};

const HEADINGS: f32 = 24.0;
/// A thing that shows less than this share of itself is left out.
const LEAST_SHOWING: f32 = 0.12;
/// One that shows more than this is not clipped. A person is drawn whole or not at all.
const WHOLLY_SHOWING: f32 = 0.985;
/// People are thinned to about this many before the hidden ones go, so that a busy district stays
/// light to edit.
const MOST_PEOPLE: usize = 700;

/// The model, the way that it faces, and its lights.
type Key = (Model, u8, u8);

struct Symbol {
    name: String,
    outline: Region,
}

pub struct Symbols<'a> {
    stage: &'a Stage<'a>,
    context: &'a DrawingContext<'a>,
    known: BTreeMap<Key, Symbol>,
    pub definitions: Definitions,
}

/// A card of leaves becomes a round tuft that faces `back`.
pub fn tuft(facet: &Facet, back: Vec3) -> Facet {
    let middle = facet.middle();
    let (right, up) = back.any_orthonormal_pair();
    let radius_m = 0.48 * facet.corners[0].position.distance(middle);
    let normal = facet
        .corners
        .iter()
        .map(|corner| corner.normal)
        .sum::<Vec3>()
        .normalize();
    let corner = |spot: &Vec2| Corner {
        position: middle + right * spot.x + up * spot.y,
        normal,
        ..facet.corners[0]
    };
    Facet {
        corners: Polygon::regular(Vec2::ZERO, radius_m, 12, Vec2::X)
            .0
            .iter()
            .map(corner)
            .collect(),
        ..*facet
    }
}

/// At a drawing's scale, a person is legs, a body and a head.
fn person() -> Vec<Facet> {
    let mut patch = Patch::default();
    let mesh = &mut patch[Material::Solid];
    mesh.lathe(
        Vec3::ZERO,
        &[[0.1, 0.0], [0.19, 0.85]],
        8,
        Finish::Matte.of(WARDROBE[1]),
    );
    mesh.lathe(
        Vec3::ZERO,
        &[[0.22, 0.85], [0.25, 1.38], [0.0, 1.5]],
        8,
        Finish::Dyed.of([255; 3]),
    );
    mesh.ellipsoid(
        [0.0, 0.0, 1.63],
        [0.13; 3],
        8,
        Finish::Matte.of(WARDROBE[22]),
    );
    Facet::of_patch(&patch, false)
}

impl<'a> Symbols<'a> {
    pub fn new(stage: &'a Stage<'a>, context: &'a DrawingContext<'a>) -> Self {
        Self {
            stage,
            context,
            known: BTreeMap::new(),
            definitions: Definitions::new(),
        }
    }

    /// From the back to the front, each clipped to what the buildings leave of it.
    pub fn place(&mut self, mut instances: Vec<&Instance>) -> Vec<Use> {
        let back = self.context.eye.back();
        instances.sort_by(|a, b| a.position.dot(back).total_cmp(&b.position.dot(back)));
        let is_person = |instance: &Instance| {
            matches!(
                Class::of_model(instance.model),
                Class::Person | Class::Rider
            )
        };
        let every = instances
            .iter()
            .filter(|instance| is_person(instance))
            .count()
            .div_ceil(MOST_PEOPLE) as u32;
        instances.retain(|instance| {
            Class::of_model(instance.model) != Class::Person
                || instance.thing.0.is_multiple_of(every)
        });
        instances
            .into_iter()
            .enumerate()
            .filter_map(|(number, instance)| self.used(instance, is_person(instance), number))
            .collect()
    }

    fn used(&mut self, instance: &Instance, is_person: bool, number: usize) -> Option<Use> {
        let DrawingContext { eye, sun, ink, .. } = *self.context;
        let foot = instance.position;
        let key = match instance.model {
            _ if is_person => (Model::Person, 0, 0),
            Model::Tree(_)
            | Model::Conifer
            | Model::Hydrant
            | Model::Bin
            | Model::Bollard
            | Model::ParkLamp => (instance.model, 0, 0),
            _ => {
                let turns = (instance.rotation * Vec3::X).truncate().to_angle() / TAU;
                let heading = (turns * HEADINGS).round().rem_euclid(HEADINGS) as u8;
                let is_lit = ink.0.lamps > 0.5 || instance.model == Model::Signal;
                (
                    instance.model,
                    heading,
                    if is_lit { instance.lights() } else { 0 },
                )
            }
        };
        let Symbol { name, outline } = &*self.known.entry(key).or_insert_with(|| {
            let (symbol, group) = draw(self.stage, self.context, key, instance);
            self.definitions.append(group);
            symbol
        });
        // It stands clear of the buildings, so whatever hides a card through its foot hides it.
        let [min, max] = outline
            .bounds()
            .map(|corner| corner.as_vec2() / UNITS_A_METRE * instance.scale);
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        let card = corners.map(|offset| eye.upright(foot, offset));
        let mut hidden = Region::default();
        for part in eye.hidden(card.into_iter().filter(|_| !outline.is_empty())) {
            hidden.add(
                part.into_iter()
                    .map(|point| eye.spot(point - foot) / instance.scale),
            );
        }
        let showing = outline.less(&hidden).area_m2() / outline.area_m2().max(1e-6);
        if showing
            < if is_person {
                WHOLLY_SHOWING
            } else {
                LEAST_SHOWING
            }
        {
            return None;
        }
        let spot = (eye.spot(foot) * UNITS_A_METRE).round();
        let name = format!("#{name}");
        let middle = eye.upright(foot, Vec2::Y * min.y * 0.6);
        let is_shaded = sun.is_some_and(|sun| {
            !sun.hidden(
                [Vec3::ZERO, Vec3::X, Vec3::Y]
                    .into_iter()
                    .map(|step| middle + 0.1 * step + sun.back() * 4.0),
            )
            .is_empty()
        });
        let own = ink.paint(if is_person {
            WARDROBE[usize::from(instance.tint[0])]
        } else {
            tint(instance, self.stage.season)
        });
        let dimmed = if is_shaded {
            0.7 * SHADE_STEP * f32::from(ink.shade(Vec3::Z, false))
        } else {
            0.0
        };
        let mut used = Use::new()
            .set("xlink:href", name)
            .set(
                "transform",
                format!(
                    "translate({} {}) scale({:.2})",
                    spot.x, spot.y, instance.scale
                ),
            )
            .set(
                "color",
                hex([0, 1, 2]
                    .map(|channel| lerp(own[channel].into(), SHADE[channel].into(), dimmed) as u8)),
            );
        if showing < WHOLLY_SHOWING {
            let frame = Region::of(corners.map(|corner| corner / instance.scale));
            self.definitions.append(
                ClipPath::new()
                    .set("id", format!("clip-{number}"))
                    .add(path(&frame.less(&hidden))),
            );
            used.assign("clip-path", format!("url(#clip-{number})"));
        }
        Some(used)
    }
}

fn draw(
    stage: &Stage,
    context: &DrawingContext,
    (model, heading, lights): Key,
    instance: &Instance,
) -> (Symbol, Group) {
    let back = context.eye.back();
    let turn = Affine3A::from_quat(Quat::from_rotation_z(f32::from(heading) / HEADINGS * TAU));
    let facets = if model == Model::Person {
        person()
    } else {
        stage.model_facets(instance, 1)
    };
    let placed = |facet: Facet| {
        (
            ThingId::NOTHING,
            if facet.material == Material::Leaves {
                tuft(&facet, back)
            } else {
                facet.moved(turn)
            },
        )
    };
    let faces: Vec<Face> = facets.into_iter().map(placed).collect();
    let eye = Visibility::new(back, faces.iter().map(|face| &face.1));
    let Sheet {
        fills,
        shades,
        glows,
        ..
    } = DrawingContext {
        eye: &eye,
        sun: None,
        lights,
        ..*context
    }
    .draw(&faces)
    .merged();
    let name: String = format!("{model:?}-{heading}-{lights}")
        .to_lowercase()
        .replace(')', "")
        .replace('(', "-");
    let mut group = Group::new().set("id", name.as_str());
    let mut outline = Region::default();
    for (fill, region) in fills.values().flatten() {
        outline.join(region);
        group.append(fill_path(region, *fill));
    }
    // Two tones of shade are enough for something so small.
    let mut tones: BTreeMap<u8, Region> = BTreeMap::new();
    for (&steps, region) in shades.range(2..) {
        tones
            .entry(if steps > 4 { 6 } else { 3 })
            .or_default()
            .join(region);
    }
    for (&steps, region) in &tones {
        group.append(shade_path(&region.merged(), steps).set("fill", hex(SHADE)));
    }
    glow_paths(&glows).for_each(|glow| group.append(glow));
    (
        Symbol {
            name,
            outline: outline.merged(),
        },
        group,
    )
}
