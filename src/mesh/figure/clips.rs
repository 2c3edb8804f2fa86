//! A glTF file's skeleton and clips.

use super::FRAMES_PER_CLIP;
use super::accessors::Buffers;
use super::import::open_gltf;
use anyhow::{Result, ensure};
use glam::{Mat4, Quat, Vec3, Vec4};
use gltf::animation::{Channel, Interpolation, Property};
use gltf::{Animation, Document, Node};

/// An opened glTF file, with its hierarchy of nodes and its animations.
pub struct GltfRig {
    pub document: Document,
    pub buffers: Buffers,
    pub clips: Vec<AnimationClip>,
    /// Every node of the scene, parents first.
    scene_nodes: Vec<SceneNode>,
}

/// A node's index in the file, and its parent's.
struct SceneNode {
    index: usize,
    parent: Option<usize>,
}

/// A node's transform against its parent.
#[derive(Clone, Copy)]
struct LocalTransform {
    translation: Vec3,
    /// A quaternion, which need not be of unit length.
    rotation: Vec4,
    scale: Vec3,
}

pub struct AnimationClip {
    /// In lower case.
    pub name: String,
    start_s: f32,
    end_s: f32,
    tracks: Vec<KeyframeTrack>,
}

/// How one property of one node changes over a clip.
struct KeyframeTrack {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    /// The time of each key, in seconds.
    times: Vec<f32>,
    /// For a spline, each key has its tangent in, its value and its tangent out.
    values: Vec<Vec4>,
}

impl KeyframeTrack {
    /// Reads an animation's channel. Returns none for one that changes morph targets, which are not
    /// supported.
    fn read(channel: &Channel, buffers: &Buffers) -> Result<Option<Self>> {
        let sampler = channel.sampler();
        let values: Vec<Vec4> = match channel.target().property() {
            Property::Translation | Property::Scale => {
                let vectors = buffers.floats::<3>(&sampler.output())?;
                vectors
                    .into_iter()
                    .map(|[x, y, z]| Vec4::new(x, y, z, 0.0))
                    .collect()
            }
            Property::Rotation => {
                let quaternions = buffers.normalised::<4>(&sampler.output())?;
                quaternions.into_iter().map(Vec4::from).collect()
            }
            Property::MorphTargetWeights => return Ok(None),
        };
        let times = buffers.floats::<1>(&sampler.input())?.into_flattened();
        let interpolation = sampler.interpolation();
        let values_per_key = if interpolation == Interpolation::CubicSpline {
            3
        } else {
            1
        };
        ensure!(
            !times.is_empty() && values.len() == values_per_key * times.len(),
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

    /// Returns the property's value at a time in seconds. It holds still before the first key and
    /// after the last.
    fn value_at(&self, time_s: f32) -> Vec4 {
        let keys_passed = self.times.partition_point(|&key_s| key_s <= time_s);
        let key = keys_passed.saturating_sub(1);
        let next = (key + 1).min(self.times.len() - 1);
        let interval_s = self.times[next] - self.times[key];
        let t = if interval_s > 0.0 {
            ((time_s - self.times[key]) / interval_s).max(0.0)
        } else {
            0.0
        };
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => self.values[key],
            (Interpolation::Linear, Property::Rotation) => unit_quaternion(self.values[key])
                .slerp(unit_quaternion(self.values[next]), t)
                .into(),
            (Interpolation::Linear, _) => self.values[key].lerp(self.values[next], t),
            (Interpolation::CubicSpline, _) => {
                // A cubic Hermite spline. Each key has its tangent in, its value and its tangent
                // out.
                let from = self.values[3 * key + 1];
                let tangent_out = self.values[3 * key + 2];
                let tangent_in = self.values[3 * next];
                let to = self.values[3 * next + 1];
                from.lerp(to, t * t * (3.0 - 2.0 * t))
                    + (tangent_out * (1.0 - t) - tangent_in * t) * interval_s * t * (1.0 - t)
            }
        }
    }
}

/// Normalises four components to a rotation. If they have no length, it is no rotation.
fn unit_quaternion(components: Vec4) -> Quat {
    Quat::from_vec4(components.normalize_or(Vec4::W))
}

impl AnimationClip {
    /// Reads an animation. Returns none if it moves no node.
    fn read(animation: &Animation, buffers: &Buffers) -> Result<Option<Self>> {
        let mut tracks = Vec::new();
        for channel in animation.channels() {
            tracks.extend(KeyframeTrack::read(&channel, buffers)?);
        }
        if tracks.is_empty() {
            return Ok(None);
        }
        let times = tracks.iter().flat_map(|track| track.times.iter().copied());
        Ok(Some(Self {
            name: animation.name().unwrap_or_default().to_lowercase(),
            start_s: times.clone().fold(f32::MAX, f32::min),
            end_s: times.fold(f32::MIN, f32::max),
            tracks,
        }))
    }

    pub fn duration_s(&self) -> f32 {
        self.end_s - self.start_s
    }
}

impl LocalTransform {
    /// Returns the transform that a node has when no clip moves it.
    fn at_rest(node: Node) -> Self {
        let (translation, rotation, scale) = node.transform().decomposed();
        Self {
            translation: translation.into(),
            rotation: rotation.into(),
            scale: scale.into(),
        }
    }

    fn to_matrix(self) -> Mat4 {
        Mat4::from_scale_rotation_translation(
            self.scale,
            unit_quaternion(self.rotation),
            self.translation,
        )
    }
}

impl GltfRig {
    /// Opens a glTF file, and reads its clips and the hierarchy of its scene.
    pub fn read(glb: &[u8]) -> Result<Self> {
        let (document, buffers) = open_gltf(glb)?;
        let mut clips = Vec::new();
        for animation in document.animations() {
            clips.extend(AnimationClip::read(&animation, &buffers)?);
        }
        let scene_nodes = list_scene_nodes(&document)?;
        Ok(Self {
            document,
            buffers,
            clips,
            scene_nodes,
        })
    }

    pub fn is_in_scene(&self, node: &Node) -> bool {
        self.scene_nodes
            .iter()
            .any(|listed| listed.index == node.index())
    }

    /// Returns a pose for each baked frame, at even steps through a clip.
    pub fn frame_poses(&self, clip: &AnimationClip) -> Vec<Vec<Mat4>> {
        (0..FRAMES_PER_CLIP)
            .map(|frame| self.pose(clip, frame as f32 / FRAMES_PER_CLIP as f32))
            .collect()
    }

    /// Returns every node's transform, by its index, at a share (0 to 1) of a clip's length.
    pub fn pose(&self, clip: &AnimationClip, share: f32) -> Vec<Mat4> {
        let mut locals: Vec<LocalTransform> =
            self.document.nodes().map(LocalTransform::at_rest).collect();
        let time_s = clip.start_s + share * clip.duration_s();
        for track in &clip.tracks {
            let local = &mut locals[track.node];
            let value = track.value_at(time_s);
            match track.property {
                Property::Translation => local.translation = value.truncate(),
                Property::Rotation => local.rotation = value,
                Property::Scale => local.scale = value.truncate(),
                Property::MorphTargetWeights => {}
            }
        }
        // glTF figures face z with y up; ours face x with z up.
        let from_gltf = Mat4::from_cols(Vec4::Y, Vec4::Z, Vec4::X, Vec4::W);
        let mut transforms = vec![from_gltf; locals.len()];
        for node in &self.scene_nodes {
            let parent = node.parent.map_or(from_gltf, |parent| transforms[parent]);
            transforms[node.index] = parent * locals[node.index].to_matrix();
        }
        transforms
    }
}

/// Lists the nodes of the default scene, or else of the first, with parents before their children.
/// Fails if it visits more nodes than the file has, as it would in a loop.
fn list_scene_nodes(document: &Document) -> Result<Vec<SceneNode>> {
    let scene = document.default_scene().or(document.scenes().next());
    let roots = scene.iter().flat_map(|scene| scene.nodes());
    let mut pending: Vec<(Node, Option<usize>)> = roots.map(|root| (root, None)).collect();
    let mut listed = Vec::new();
    while let Some((node, parent)) = pending.pop() {
        ensure!(
            listed.len() < document.nodes().len(),
            "its nodes do not form a tree"
        );
        let index = node.index();
        listed.push(SceneNode { index, parent });
        pending.extend(node.children().map(|child| (child, Some(index))));
    }
    Ok(listed)
}
