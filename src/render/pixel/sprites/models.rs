//! Vehicles, boats and larger furniture, drawn from their meshes at a few headings.

use super::vehicles::{add_carriage, add_rigging, add_vehicle};
use super::{Sprite, SteppedHeading, outline};
use crate::mesh::instances::Instance;
use crate::mesh::models::{Model, ModelLod};
use crate::mesh::{Class, Material, Mesh};
use crate::render::pixel::edges::{EdgeLine, NEIGHBOURS};
use crate::render::pixel::grid::{ArtGrid, Dot, DotEffect};
use crate::render::pixel::ink::Ramp;
use crate::render::pixel::mood::PictureMood;
use crate::render::pixel::raster::{ArtFace, nearest_faces};
use crate::render::pixel::space::{ArtRect, ArtSpace, Flattening};
use crate::render::pixel::surfaces::face_dot;
use glam::{Affine3A, IVec2, Quat, Vec3};

/// A model with a greater radius than this turns in finer steps, and has lines inside its outline.
const LONG_RADIUS_M: f32 = 6.0;
const SCALE_STEP: f32 = 1.0 / 16.0;
const GRADE_STEP: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModelDesign {
    model: Model,
    heading: SteppedHeading,
    grade_steps: i8,
    scale_steps: u8,
    tint: Ramp,
    has_lights: bool,
}

/// The ramp for an instance's own colour. Those of asphalt and of glass are avoided.
pub fn tint_ramp(instance: &Instance) -> Ramp {
    let [red, green, blue, _] = instance.tint;
    match Ramp::for_color([red, green, blue]) {
        Ramp::Slate => Ramp::Mint,
        Ramp::Sky => Ramp::Blue,
        Ramp::Concrete => Ramp::White,
        ramp => ramp,
    }
}

/// Returns the solid faces of a model, where `place` puts it.
pub fn model_faces(space: ArtSpace, model: Model, place: Affine3A, tint: Ramp) -> Vec<ArtFace> {
    let patch = model.build_patch(ModelLod::Middle);
    let solid = (Material::Solid, &patch[Material::Solid]);
    ArtFace::all_of(space, solid, place, tint, Class::of_model(model)).collect()
}

impl ModelDesign {
    pub fn of(instance: &Instance) -> Self {
        let model = instance.model;
        let is_long = model.radius_m() > LONG_RADIUS_M;
        Self {
            model,
            heading: SteppedHeading::of(instance, if is_long { 64 } else { 32 }),
            grade_steps: ((instance.rotation * Vec3::X).z / GRADE_STEP).round() as i8,
            scale_steps: (instance.scale / SCALE_STEP).round().max(1.0) as u8,
            tint: tint_ramp(instance),
            has_lights: !model.can_move() || instance.light_state() > 0,
        }
    }

    fn faces(self, space: ArtSpace, place: Affine3A) -> Vec<ArtFace> {
        /// A yacht's own mast and stays are thinner than a pixel. They are all that reaches so high.
        const RIGGING_HEIGHT: f32 = 22.0;
        let mut faces = Vec::new();
        let mut own = Mesh::default();
        match self.model {
            Model::Vehicle(style) => add_vehicle(&mut own, style),
            Model::Carriage => add_carriage(&mut own),
            model => faces = model_faces(space, model, place, self.tint),
        }
        if self.model == Model::Yacht {
            faces.retain(|face| face.corners.iter().all(|corner| corner.z < RIGGING_HEIGHT));
            add_rigging(&mut own, self.has_lights);
        }
        let own = (Material::Solid, &own);
        faces.extend(ArtFace::all_of(
            space,
            own,
            place,
            self.tint,
            Class::Dynamic,
        ));
        faces
    }

    pub fn draw(self, space: ArtSpace, mood: &PictureMood) -> Sprite {
        let place = Affine3A::from_scale_rotation_translation(
            Vec3::splat(f32::from(self.scale_steps) * SCALE_STEP),
            self.heading.rotation()
                * Quat::from_rotation_y(-GRADE_STEP * f32::from(self.grade_steps)),
            Vec3::ZERO,
        );
        let faces = self.faces(space, place);
        let rect_under = |flattening: Flattening| {
            let corners = faces.iter().flat_map(|face| face.corners);
            ArtRect::around(corners.map(|corner| flattening.apply(corner)))
        };
        // What moves shakes the snow off.
        let mood = PictureMood {
            has_snow: mood.has_snow && !(self.model.can_move() && self.has_lights),
            ..*mood
        };
        let rect = rect_under(Flattening::Picture).grown(1);
        let nearest = nearest_faces(faces.iter(), rect.grown(1), -0.6);
        let is_vehicle = matches!(self.model, Model::Vehicle(_) | Model::Carriage);
        let has_inner_lines = !is_vehicle && self.model.radius_m() > LONG_RADIUS_M;
        let mut dots = ArtGrid::from_fn(rect, |pixel| {
            let Some(face) = nearest[pixel].face else {
                return Dot::CLEAR;
            };
            let mut dot = face_dot(face, pixel, nearest[pixel].height, &mood);
            let is_inside = |step: IVec2| nearest[pixel + step].face.is_some();
            if has_inner_lines
                && NEIGHBOURS.into_iter().all(is_inside)
                && let Some(line) = EdgeLine::at(&nearest, pixel)
            {
                dot.ink = line.inked(dot.ink);
            }
            if !self.has_lights {
                dot.effect = DotEffect::None;
            }
            dot
        });
        if !is_vehicle {
            merge_stray_pixels(&mut dots);
        }
        outline(&mut dots);

        let flattening = Flattening::Shadow(mood.shadow_length.unwrap_or_default());
        let mut shadow = ArtGrid::filled(rect_under(flattening), f32::NEG_INFINITY);
        for face in &faces {
            face.rasterise(flattening, shadow.rect, |pixel, height| {
                shadow[pixel] = height.max(shadow[pixel]);
            });
        }
        Sprite::new(dots, shadow)
    }
}

/// Gives a pixel that belongs to no cluster the commonest ink around it. Lamps are meant to be
/// single.
fn merge_stray_pixels(dots: &mut ArtGrid<Dot>) {
    let before = dots.clone();
    for pixel in before.rect.grown(-1).pixels() {
        let own = before[pixel];
        let around = ArtRect::new(pixel - 1, IVec2::splat(3)).pixels();
        let around = Vec::from_iter(
            around
                .map(|near| before[near])
                .filter(|dot| !dot.is_clear()),
        );
        let count_of = |dot: &&Dot| around.iter().filter(|other| other.ink == dot.ink).count();
        if !own.is_clear()
            && own.effect == DotEffect::None
            && count_of(&&own) == 1
            && let Some(commonest) = around.iter().max_by_key(count_of)
        {
            dots[pixel].ink = commonest.ink;
        }
    }
}
