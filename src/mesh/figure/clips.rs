//! A glTF file's skeleton and clips.

use super::accessors::Buffers;
use super::import::import;
use anyhow::{Result, ensure};
use glam::{Mat4, Quat, Vec4};
use gltf::animation::{Channel, Interpolation, Property};
use gltf::{Document, Node};

pub struct Skeleton {
    pub document: Document,
    pub buffers: Buffers,
    pub clips: Vec<Clip>,
    /// Every node of the scene with its parent, parents first.
    pub order: Vec<(usize, Option<usize>)>,
}

pub struct Clip {
    /// In lower case.
    pub name: String,
    /// When it starts and ends, in seconds.
    pub span: [f32; 2],
    tracks: Vec<Track>,
}

struct Track {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f32>,
    /// For a spline, each key has its tangent in, its value and its tangent out.
    values: Vec<Vec4>,
}

impl Track {
    fn read(channel: &Channel, buffers: &Buffers) -> Result<Option<Self>> {
        let sampler = channel.sampler();
        let values: Vec<Vec4> = match channel.target().property() {
            Property::Translation | Property::Scale => buffers
                .floats(&sampler.output())?
                .into_iter()
                .map(|[x, y, z]| Vec4::new(x, y, z, 0.0))
                .collect(),
            Property::Rotation => buffers
                .normalised::<4>(&sampler.output())?
                .into_iter()
                .map(Vec4::from)
                .collect(),
            Property::MorphTargetWeights => return Ok(None),
        };
        let times = buffers.floats::<1>(&sampler.input())?.into_flattened();
        let interpolation = sampler.interpolation();
        let each = if interpolation == Interpolation::CubicSpline {
            3
        } else {
            1
        };
        ensure!(
            !times.is_empty() && values.len() == each * times.len(),
            "an animation's times and values do not match"
        );
        Ok(Some(Self {
            node: channel.target().node().index(),
            property: channel.target().property(),
            interpolation,
            times,
            values,
        }))
    }

    fn at(&self, time: f32) -> Vec4 {
        let key = self
            .times
            .partition_point(|&earlier| earlier <= time)
            .saturating_sub(1);
        let next = (key + 1).min(self.times.len() - 1);
        let span = self.times[next] - self.times[key];
        let t = if span > 0.0 {
            ((time - self.times[key]) / span).max(0.0)
        } else {
            0.0
        };
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => self.values[key],
            (Interpolation::Linear, Property::Rotation) => {
                let [from, to] =
                    [key, next].map(|key| Quat::from_vec4(self.values[key].normalize_or(Vec4::W)));
                from.slerp(to, t).into()
            }
            (Interpolation::Linear, _) => self.values[key].lerp(self.values[next], t),
            (Interpolation::CubicSpline, _) => {
                let [from, out] = [1, 2].map(|part| self.values[3 * key + part]);
                let [into, to] = [0, 1].map(|part| self.values[3 * next + part]);
                from.lerp(to, t * t * (3.0 - 2.0 * t))
                    + (out * (1.0 - t) - into * t) * span * t * (1.0 - t)
            }
        }
    }
}

impl Skeleton {
    pub fn read(glb: &[u8]) -> Result<Self> {
        let (document, buffers) = import(glb)?;
        let mut clips = Vec::new();
        for animation in document.animations() {
            let tracks: Vec<Track> = animation
                .channels()
                .filter_map(|channel| Track::read(&channel, &buffers).transpose())
                .collect::<Result<_>>()?;
            let times = tracks.iter().flat_map(|track| &track.times);
            let span = times.fold([f32::MAX, f32::MIN], |[first, last], &time| {
                [first.min(time), last.max(time)]
            });
            clips.extend((!tracks.is_empty()).then(|| Clip {
                name: animation.name().unwrap_or_default().to_lowercase(),
                span,
                tracks,
            }));
        }
        let scene = document.default_scene().or(document.scenes().next());
        let mut pending: Vec<(Node, Option<usize>)> = scene
            .iter()
            .flat_map(|scene| scene.nodes())
            .map(|root| (root, None))
            .collect();
        let mut order = Vec::new();
        while let Some((node, parent)) = pending.pop() {
            ensure!(
                order.len() < document.nodes().len(),
                "its nodes do not form a tree"
            );
            order.push((node.index(), parent));
            pending.extend(node.children().map(|child| (child, Some(node.index()))));
        }
        Ok(Self {
            document,
            buffers,
            clips,
            order,
        })
    }

    /// Every node's transform at a share of a clip's length.
    pub fn pose(&self, clip: &Clip, share: f32) -> Vec<Mat4> {
        let mut locals: Vec<([f32; 3], [f32; 4], [f32; 3])> = self
            .document
            .nodes()
            .map(|node| node.transform().decomposed())
            .collect();
        let time = clip.span[0] + share * (clip.span[1] - clip.span[0]);
        for track in &clip.tracks {
            let (translation, rotation, scale) = &mut locals[track.node];
            let value = track.at(time);
            match track.property {
                Property::Translation => *translation = value.truncate().into(),
                Property::Rotation => *rotation = value.into(),
                Property::Scale => *scale = value.truncate().into(),
                Property::MorphTargetWeights => {}
            }
        }
        // glTF figures face z with y up; ours face x with z up.
        let from_gltf = Mat4::from_cols(Vec4::Y, Vec4::Z, Vec4::X, Vec4::W);
        let mut transforms = vec![from_gltf; locals.len()];
        for &(node, parent) in &self.order {
            let (translation, rotation, scale) = locals[node];
            let rotation = Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W));
            transforms[node] = parent.map_or(from_gltf, |parent| transforms[parent])
                * Mat4::from_scale_rotation_translation(scale.into(), rotation, translation.into());
        }
        transforms
    }
}
