//! Makes a crowd's figure of any skinned, animated glTF. Its size, the way that it faces and which
//! clip is which are measured from how it moves, since files differ in all of them.

use super::body::{MaterialNames, SkinnedMesh};
use super::clips::{AnimationClip, GltfRig};
use super::{BakedAnimation, BakedMesh, FRAMES_PER_CLIP, Figure, STATURE_M};
use crate::mesh::Bounds;

use anyhow::{Result, ensure};
use glam::{Mat4, Vec2, Vec3};
use gltf::Node;

/// For each level of detail. Each level is a row of a texture, and is drawn for hundreds or
/// thousands of people.
const MAX_VERTICES: [usize; 3] = [4000, 700, 110];
/// A clip whose feet cover no more ground than this in a cycle stays where it is.
const MIN_CYCLE_M: f32 = 0.3;
/// The stride given to a figure that has no clip in which it goes anywhere.
const DEFAULT_CYCLE_M: f32 = 1.4;
const WALKING_MPS: f32 = 1.4;

/// A clip that has been scaled to a person's size and held in place over the origin.
struct MeasuredClip<'a> {
    clip: &'a AnimationClip,
    /// For each frame, the transform of every node.
    poses: Vec<Vec<Mat4>>,
    /// How far, and in which direction, its feet would carry the figure in one cycle.
    travel: Vec2,
    /// The mean distance that a vertex moves in a frame.
    activity_m: f32,
}

/// A figure that stands upright on the z axis, at a person's height.
struct StandingFigure {
    /// From the file's units to metres.
    scale: f32,
    positions: Vec<Vec3>,
}

impl Figure {
    /// Makes a figure of a user's glTF file. The error says what is wrong with the file.
    pub fn from_gltf(glb: &[u8]) -> Result<Self> {
        let rig = GltfRig::read(glb)?;
        let skinned = read_whole_scene(&rig)?;
        let standing = StandingFigure::measure(&rig, &skinned)?;
        let levels = MAX_VERTICES.map(|limit| skinned.simplified(&standing.positions, limit));
        ensure!(
            levels.iter().all(|level| !level.vertices.is_empty()),
            "its meshes have no triangles of any size"
        );

        let finest = &levels[0];
        let clips: Vec<MeasuredClip> = rig
            .clips
            .iter()
            .map(|clip| MeasuredClip::new(&rig, finest, clip, standing.scale))
            .collect();
        let walk = choose_walk(&clips);
        let jog = choose_jog(&clips).unwrap_or(walk);
        let idle_poses = match choose_idle(&clips, walk) {
            Some(idle) => idle.poses.clone(),
            None => vec![walk.pose_with_feet_together(finest); FRAMES_PER_CLIP],
        };
        let to_face_x = walk.rotation_to_face_x();
        let walker = walk.bake(&levels, &idle_poses, to_face_x);
        Ok(Self {
            // It has no clip for sitting, so it stands by the seat.
            manners: vec![walker.always_idle()],
            walker,
            jogger: jog.bake(&levels, &idle_poses, to_face_x),
            atlas: skinned.atlas,
        })
    }
}

/// Picks the clip to walk with: by its name, else by its speed, else the most active.
fn choose_walk<'a>(clips: &'a [MeasuredClip<'a>]) -> &'a MeasuredClip<'a> {
    let most_active = clips
        .iter()
        .max_by(|a, b| a.activity_m.total_cmp(&b.activity_m));
    find_by_name(clips, &["walk"])
        .or(find_by_speed(clips, WALKING_MPS))
        .or(most_active)
        .expect("there is a clip")
}

/// Picks the clip to jog with: by its name, else by its speed.
fn choose_jog<'a>(clips: &'a [MeasuredClip<'a>]) -> Option<&'a MeasuredClip<'a>> {
    find_by_name(clips, &["jog", "run"]).or(find_by_speed(clips, 2.0 * WALKING_MPS))
}

/// Picks the clip to stand with: by its name, else the least active of those that stay in place and
/// are calmer than the walk.
fn choose_idle<'a>(
    clips: &'a [MeasuredClip<'a>],
    walk: &MeasuredClip,
) -> Option<&'a MeasuredClip<'a>> {
    let calmest = clips
        .iter()
        .filter(|clip| clip.travel.length() <= MIN_CYCLE_M && clip.activity_m < walk.activity_m)
        .min_by(|a, b| a.activity_m.total_cmp(&b.activity_m));
    find_by_name(clips, &["idle", "stand"]).or(calmest)
}

/// Returns the clip with the shortest name that contains any of the words.
fn find_by_name<'a>(clips: &'a [MeasuredClip<'a>], words: &[&str]) -> Option<&'a MeasuredClip<'a>> {
    clips
        .iter()
        .filter(|measured| words.iter().any(|word| measured.clip.name.contains(word)))
        .min_by_key(|measured| measured.clip.name.len())
}

/// Returns the clip whose speed is nearest to `speed_mps`, of those that go anywhere.
fn find_by_speed<'a>(
    clips: &'a [MeasuredClip<'a>],
    speed_mps: f32,
) -> Option<&'a MeasuredClip<'a>> {
    let error_mps = |clip: &MeasuredClip| (clip.speed_mps() - speed_mps).abs();
    clips
        .iter()
        .filter(|clip| clip.goes_anywhere())
        .min_by(|a, b| error_mps(a).total_cmp(&error_mps(b)))
}

/// Reads every mesh of the scene as one. Fails if the file lacks a skin or an animation.
fn read_whole_scene(rig: &GltfRig) -> Result<SkinnedMesh> {
    let is_shown = |node: &Node| node.mesh().is_some() && rig.is_in_scene(node);
    let nodes: Vec<Node> = rig.document.nodes().filter(is_shown).collect();
    let mut missing = Vec::new();
    if nodes.iter().all(|node| node.skin().is_none()) {
        missing.push("skin");
    }
    if rig.clips.is_empty() {
        missing.push("animation");
    }
    ensure!(
        missing.is_empty(),
        "it has no {}; a person needs a skinned mesh and a clip in which it walks",
        missing.join(" and no ")
    );
    SkinnedMesh::read(rig, &nodes, MaterialNames::Ignored)
}

impl StandingFigure {
    /// Finds a pose in which the figure is upright, and scales and centres it. In most clips a
    /// figure starts upright, whatever it does in the others, so this takes the start of median
    /// height.
    fn measure(rig: &GltfRig, skinned: &SkinnedMesh) -> Result<Self> {
        const MAX_COORDINATE_M: f32 = 1e6;
        let positions_at_start =
            |clip: &AnimationClip| skinned.posed_positions(&rig.pose(clip, 0.0));
        let mut heights: Vec<(f32, &AnimationClip)> = Vec::new();
        for clip in &rig.clips {
            let bounds = Bounds::around(positions_at_start(clip));
            heights.push((bounds.max.z - bounds.min.z, clip));
        }
        heights.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let (height, upright_clip) = heights[heights.len() / 2];
        ensure!(
            height.is_normal() && height > 0.0,
            "its figure has no height"
        );

        let scale = STATURE_M / height;
        let mut positions = positions_at_start(upright_clip);
        let centre = mean_xy(&positions).extend(0.0);
        for position in &mut positions {
            *position = (*position - centre) * scale;
        }
        ensure!(
            positions
                .iter()
                .all(|position| position.abs().max_element() < MAX_COORDINATE_M),
            "its figure has a vertex that is not a number, or is far from the rest"
        );
        Ok(Self { scale, positions })
    }
}

/// Returns the mean of some points, seen from above.
fn mean_xy(points: &[Vec3]) -> Vec2 {
    points.iter().sum::<Vec3>().truncate() / points.len() as f32
}

/// Applies a transform to the whole of a pose.
fn transform_pose(pose: &[Mat4], transform: Mat4) -> Vec<Mat4> {
    pose.iter().map(|&node| transform * node).collect()
}

/// Returns a clip's poses, scaled and moved so that the figure stays over the origin and its lowest
/// point touches the ground. Some clips carry the figure along, but the crowd does that itself.
fn poses_in_place(
    rig: &GltfRig,
    skinned: &SkinnedMesh,
    clip: &AnimationClip,
    scale: f32,
) -> Vec<Vec<Mat4>> {
    let centre_of = |pose: &[Mat4]| mean_xy(&skinned.posed_positions(pose));
    let poses = rig.frame_poses(clip);
    let root_motion = centre_of(&rig.pose(clip, 1.0)) - centre_of(&poses[0]);
    let drift = |frame: usize| root_motion * frame as f32 / FRAMES_PER_CLIP as f32;
    let centres = (0..FRAMES_PER_CLIP).map(|frame| centre_of(&poses[frame]) - drift(frame));
    let mean_centre = centres.sum::<Vec2>() / FRAMES_PER_CLIP as f32;
    let all_positions = poses.iter().flat_map(|pose| skinned.posed_positions(pose));
    let ground_z = all_positions.map(|point| point.z).fold(f32::MAX, f32::min);
    let held_in_place = |frame: usize| {
        let to_origin = Mat4::from_translation(-(mean_centre + drift(frame)).extend(ground_z));
        transform_pose(
            &poses[frame],
            Mat4::from_scale(Vec3::splat(scale)) * to_origin,
        )
    };
    (0..FRAMES_PER_CLIP).map(held_in_place).collect()
}

impl<'a> MeasuredClip<'a> {
    /// Holds a clip in place at `scale`, and measures how far it would travel and how much it
    /// moves.
    fn new(rig: &GltfRig, skinned: &SkinnedMesh, clip: &'a AnimationClip, scale: f32) -> Self {
        let poses = poses_in_place(rig, skinned, clip, scale);
        let baked = BakedMesh::new(skinned, &poses);
        let moves = (1..FRAMES_PER_CLIP).flat_map(|frame| {
            baked
                .positions_in_frame(frame - 1)
                .zip(baked.positions_in_frame(frame))
        });
        let total_m: f32 = moves.map(|(from, to)| from.distance(to)).sum();
        Self {
            clip,
            poses,
            travel: baked.travel_per_cycle(),
            activity_m: total_m / (FRAMES_PER_CLIP * skinned.vertices.len()) as f32,
        }
    }

    fn goes_anywhere(&self) -> bool {
        self.travel.length() > MIN_CYCLE_M
    }

    fn speed_mps(&self) -> f32 {
        self.travel.length() / self.clip.duration_s()
    }

    /// Returns the turn about z that makes the clip travel along x, or no turn if it goes nowhere.
    fn rotation_to_face_x(&self) -> Mat4 {
        let angle_rad = if self.goes_anywhere() {
            -self.travel.to_angle()
        } else {
            0.0
        };
        Mat4::from_rotation_z(angle_rad)
    }

    /// Returns the pose in which the feet are closest, for a figure with no clip in which it
    /// stands.
    fn pose_with_feet_together(&self, skinned: &SkinnedMesh) -> Vec<Mat4> {
        const KNEE_Z: f32 = 0.3 * STATURE_M;
        let spread_mm = |pose: &&Vec<Mat4>| {
            let positions = skinned.posed_positions(pose).into_iter();
            let lower_legs = Bounds::around(positions.filter(|position| position.z < KNEE_Z));
            let diagonal_m = lower_legs
                .min
                .truncate()
                .distance(lower_legs.max.truncate());
            (diagonal_m * 1000.0) as u32
        };
        self.poses
            .iter()
            .min_by_key(spread_mm)
            .expect("a clip has frames")
            .clone()
    }

    /// Bakes this clip and then the idle poses, all turned by `rotation`, for each level of detail.
    fn bake(
        &self,
        levels: &[SkinnedMesh],
        idle_poses: &[Vec<Mat4>],
        rotation: Mat4,
    ) -> BakedAnimation {
        let poses: Vec<Vec<Mat4>> = self
            .poses
            .iter()
            .chain(idle_poses)
            .map(|pose| transform_pose(pose, rotation))
            .collect();
        let cycle_m = if self.goes_anywhere() {
            self.travel.length()
        } else {
            DEFAULT_CYCLE_M
        };
        BakedAnimation {
            close_up: None,
            levels: levels
                .iter()
                .map(|level| BakedMesh::new(level, &poses))
                .collect(),
            cycle_m,
        }
    }
}
