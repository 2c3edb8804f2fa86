//! What is in a drawing: the faces of the ground and of what stands on it, and the things that
//! become symbols.

use super::sheet::Face;
use super::symbols::tuft;
use crate::base::id::ThingId;
use crate::base::polygon::Polygon;
use crate::city::City;
use crate::export::color::{takes_tint, tint};
use crate::export::facets::Facet;
use crate::export::{Level, Stage};
use crate::mesh::instances::Instance;
use crate::mesh::models::Model;
use crate::mesh::{Detail, Finish, Item, Material, Paint, Patch, Piece};
use glam::{Quat, Vec3};
use rayon::prelude::*;

/// The slab that the district stands on goes down to this level.
const FOOT_M: f32 = -4.0;
/// A model that is larger than this may wrap around others, and so is drawn face by face.
const SYMBOL_M: f32 = 7.2;

#[derive(Default)]
pub struct Contents<'a> {
    pub ground: Vec<Face>,
    pub standing: Vec<Face>,
    /// What casts shadows: what stands, without its parts, and the trees' crowns.
    pub casters: Vec<Facet>,
    /// These become symbols.
    pub small: Vec<&'a Instance>,
}

impl<'a> Contents<'a> {
    pub fn gather(stage: &'a Stage, pieces: &[Piece], ground: &'a Polygon) -> Self {
        let mut contents = Self::default();
        contents.add_pieces(stage, pieces, ground);
        contents.ground.push((ThingId::NOTHING, Stage::sea(ground)));
        let sides = plinth(stage.city, ground, &contents.ground);
        contents
            .ground
            .extend(sides.into_iter().map(|facet| (ThingId::NOTHING, facet)));
        for instance in stage.instances_on(ground) {
            if instance.model.radius_m() > SYMBOL_M || instance.model == Model::GarageDoor {
                contents.add_large(stage, instance, ground);
            } else if stage.level > Level::Low {
                contents.small.push(instance);
            }
        }
        if stage.level == Level::High {
            contents.add_crowns(stage);
        }
        contents
    }

    fn add_pieces(&mut self, stage: &Stage, pieces: &[Piece], ground: &Polygon) {
        let finest = [Detail::Outline, Detail::Massing, Detail::Parts][stage.level as usize];
        let faces = |piece: &Piece| {
            [finest, finest.min(Detail::Massing)]
                .map(|detail| stage.facets(piece, detail, false, ground))
        };
        let meshed: Vec<[Vec<Facet>; 2]> = pieces.par_iter().map(faces).collect();
        for (piece, [facets, massing]) in pieces.iter().zip(meshed) {
            let (owner, stands) = match piece.item {
                Item::Building(index) => (stage.city.buildings[index].id, true),
                Item::Road(road) => (
                    ThingId::NOTHING,
                    stage.city.bridges.iter().any(|bridge| bridge.road == road),
                ),
                item => (
                    ThingId::NOTHING,
                    matches!(item, Item::Bridge(_) | Item::Viaduct(_)),
                ),
            };
            let faces = facets.into_iter().map(|facet| (owner, facet));
            if stands {
                self.standing.extend(faces);
                self.casters.extend(massing);
            } else {
                self.ground.extend(faces);
            }
        }
    }

    fn add_large(&mut self, stage: &Stage, instance: &Instance, ground: &Polygon) {
        let placement = instance.placement();
        let placed = |mut facet: Facet| {
            if takes_tint(facet.finish()) {
                facet.paint = Finish::Matte.of(tint(instance, stage.season));
            }
            facet.moved(placement).within(ground)
        };
        let facets: Vec<Facet> = stage
            .model_facets(instance, 1)
            .into_iter()
            .filter_map(placed)
            .collect();
        self.standing
            .extend(facets.iter().map(|facet| (ThingId::NOTHING, facet.clone())));
        self.casters.extend(facets);
    }

    /// Every other card of each tree's leaves casts a round shadow.
    fn add_crowns(&mut self, stage: &Stage) {
        for &tree in self
            .small
            .iter()
            .filter(|own| matches!(own.model, Model::Tree(_) | Model::Conifer))
        {
            let cards = stage
                .model_facets(tree, 1)
                .into_iter()
                .filter(|facet| facet.material == Material::Leaves);
            // A tree's symbol is never turned.
            let placement = Instance {
                rotation: Quat::IDENTITY,
                ..*tree
            }
            .placement();
            self.casters.extend(
                cards
                    .step_by(2)
                    .map(|card| tuft(&card, stage.light.direction).moved(placement)),
            );
        }
    }
}

/// The cut sides of the ground and the water: down to the sea from each face that was cut, and a
/// slab under that.
fn plinth(city: &City, ground: &Polygon, faces: &[Face]) -> Vec<Facet> {
    const EARTH: Paint = Finish::Matte.of([122, 106, 90]);
    const WATER: Paint = Finish::Matte.of([44, 86, 108]);
    let mut patch = Patch::default();
    let mesh = &mut patch[Material::Solid];
    let is_on_rim = |point: Vec3| ground.bounds().depth(point.truncate()).abs() < 0.01;
    let dry = faces
        .iter()
        .filter_map(|(_, facet)| facet.cut(|corner| corner.position.z));
    for facet in dry.filter(|facet| facet.normal().z > 0.1) {
        let edges = facet.points().zip(facet.points().cycle().skip(1));
        for (a, b) in edges.filter(|&(a, b)| is_on_rim(a) && is_on_rim(a.midpoint(b))) {
            mesh.face(&[a.with_z(0.0), b.with_z(0.0), b, a], EARTH);
        }
    }
    for (from, to) in ground.edges() {
        let steps = (from.distance(to) / 2.0).ceil().min(600.0);
        for step in 0..steps as u32 {
            let [a, b] = [step, step + 1].map(|step| from.lerp(to, step as f32 / steps));
            let paint = if city.ground_height(a) > 0.0 {
                EARTH
            } else {
                WATER
            };
            mesh.face(
                &[
                    a.extend(FOOT_M),
                    b.extend(FOOT_M),
                    b.extend(0.0),
                    a.extend(0.0),
                ],
                paint,
            );
        }
    }
    Facet::of_patch(&patch, false)
}
