//! Makes a crowd's figure of any skinned, animated glTF. Its size, the way that it faces and which clip is
//! which are measured from how it moves, since files differ in all of them.

use super::body::Body;
use super::clips::{Clip, Skeleton};
use super::{BakedMesh, FRAMES, Figure, Gait, STATURE_M};
use crate::mesh::Bounds;
use crate::mesh::models::LEVELS;
use anyhow::{Result, ensure};
use glam::{Mat4, Vec2, Vec3};
use gltf::Node;

/// Each level is a row of a texture, and is drawn for hundreds or thousands of people.
const MOST_VERTICES: [usize; LEVELS] = [4000, 700, 110];
/// A clip whose feet cover less ground than this in a cycle stays where it is.
const LEAST_CYCLE_M: f32 = 0.3;
/// The stride given to a figure that has no clip in which it goes anywhere.
const USUAL_CYCLE_M: f32 = 1.4;
const WALKING_MPS: f32 = 1.4;

/// A clip that is held in place, at the right size.
struct MeasuredClip<'a> {
    clip: &'a Clip,
    poses: Vec<Vec<Mat4>>,
    cycle: Vec2,
    /// The mean distance that a vertex moves in a frame.
    fidget_m: f32,
}

impl Figure {
    pub fn bake(glb: &[u8]) -> Result<Self> {
        let rig = Skeleton::read(glb)?;
        let body = whole_body(&rig)?;
        let (scale, standing) = stand(&rig, &body)?;
        let levels = MOST_VERTICES.map(|most| body.simplified(&standing, most));
        ensure!(
            levels.iter().all(|level| !level.vertices.is_empty()),
            "its meshes have no triangles of any size"
        );

        let studies: Vec<MeasuredClip> = rig
            .clips
            .iter()
            .map(|clip| MeasuredClip::of(&rig, &levels[0], clip, scale))
            .collect();
        let named = |words: &[&str]| {
            studies
                .iter()
                .filter(|study| words.iter().any(|word| study.clip.name.contains(word)))
                .min_by_key(|study| study.clip.name.len())
        };
        let moving = || {
            studies
                .iter()
                .filter(|study| study.cycle.length() > LEAST_CYCLE_M)
        };
        let nearest_to = |speed: f32| {
            moving().min_by(|a, b| {
                (a.speed() - speed)
                    .abs()
                    .total_cmp(&(b.speed() - speed).abs())
            })
        };
        let by_fidget = |a: &&MeasuredClip, b: &&MeasuredClip| a.fidget_m.total_cmp(&b.fidget_m);
        let walk = named(&["walk"])
            .or(nearest_to(WALKING_MPS))
            .or(studies.iter().max_by(by_fidget))
            .expect("there is a clip");
        let jog = named(&["jog", "run"])
            .or(nearest_to(2.0 * WALKING_MPS))
            .unwrap_or(walk);
        let calmest = studies
            .iter()
            .filter(|study| study.cycle.length() <= LEAST_CYCLE_M && study.fidget_m < walk.fidget_m)
            .min_by(by_fidget);
        let idle = named(&["idle", "stand"]).or(calmest).map_or_else(
            || vec![walk.narrowest_pose(&levels[0]); FRAMES],
            |idle| idle.poses.clone(),
        );
        Ok(Self {
            walker: walk.gait(&levels, &idle, walk),
            jogger: jog.gait(&levels, &idle, walk),
        })
    }
}

/// Every mesh of the scene as one.
fn whole_body(rig: &Skeleton) -> Result<Body> {
    let is_shown = |node: &Node| {
        node.mesh().is_some() && rig.order.iter().any(|shown| shown.0 == node.index())
    };
    let nodes: Vec<Node> = rig.document.nodes().filter(is_shown).collect();
    let lacks: Vec<&str> = [
        (nodes.iter().all(|node| node.skin().is_none()), "skin"),
        (rig.clips.is_empty(), "animation"),
    ]
    .into_iter()
    .filter_map(|(is_missing, what)| is_missing.then_some(what))
    .collect();
    ensure!(
        lacks.is_empty(),
        "it has no {}; a person needs a skinned mesh and a clip in which it walks",
        lacks.join(" and no ")
    );
    Body::read(rig, &nodes, false)
}

/// The scale that gives a figure a person's height, and its vertices as it stands on the z axis at that scale.
fn stand(rig: &Skeleton, body: &Body) -> Result<(f32, Vec<Vec3>)> {
    // In most clips a figure is upright, whatever it does in the others.
    let mut heights: Vec<(f32, &Clip)> = rig
        .clips
        .iter()
        .map(|clip| (Bounds::around(body.positions(&rig.pose(clip, 0.0))), clip))
        .map(|(bounds, clip)| (bounds.max.z - bounds.min.z, clip))
        .collect();
    heights.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (height, upright) = heights[heights.len() / 2];
    ensure!(
        height.is_normal() && height > 0.0,
        "its figure has no height"
    );
    let scale = STATURE_M / height;
    let pose = rig.pose(upright, 0.0);
    let middle = centre(&body.positions(&pose)).extend(0.0);
    let standing: Vec<Vec3> = body
        .positions(&pose)
        .into_iter()
        .map(|position| (position - middle) * scale)
        .collect();
    ensure!(
        standing
            .iter()
            .all(|position| position.abs().max_element() < 1e6),
        "its figure has a vertex that is not a number, or is far from the rest"
    );
    Ok((scale, standing))
}

fn centre(points: &[Vec3]) -> Vec2 {
    points.iter().sum::<Vec3>().truncate() / points.len() as f32
}

fn moved(pose: &[Mat4], by: Mat4) -> Vec<Mat4> {
    pose.iter().map(|&node| by * node).collect()
}

impl<'a> MeasuredClip<'a> {
    fn of(rig: &Skeleton, body: &Body, clip: &'a Clip, scale: f32) -> Self {
        let middle_of = |pose: &[Mat4]| centre(&body.positions(pose));
        let frames = rig.frames(clip);
        // Some clips carry the figure along, and the crowd does that itself.
        let travel = middle_of(&rig.pose(clip, 1.0)) - middle_of(&frames[0]);
        let drift = |frame: usize| travel * frame as f32 / FRAMES as f32;
        let middle = frames
            .iter()
            .enumerate()
            .map(|(frame, pose)| middle_of(pose) - drift(frame))
            .sum::<Vec2>()
            / FRAMES as f32;
        let floor = frames
            .iter()
            .flat_map(|pose| body.positions(pose))
            .map(|point| point.z)
            .fold(f32::MAX, f32::min);
        let held = |(frame, pose): (usize, &Vec<Mat4>)| {
            moved(
                pose,
                Mat4::from_scale(Vec3::splat(scale))
                    * Mat4::from_translation(-(middle + drift(frame)).extend(floor)),
            )
        };
        let poses: Vec<Vec<Mat4>> = frames.iter().enumerate().map(held).collect();
        let baked = BakedMesh::of(body, &poses);
        let steps = (1..FRAMES).flat_map(|frame| {
            baked
                .frame(frame - 1)
                .zip(baked.frame(frame))
                .map(|(a, b)| a.distance(b))
        });
        Self {
            clip,
            cycle: baked.cycle(),
            fidget_m: steps.sum::<f32>() / (FRAMES * body.vertices.len()) as f32,
            poses,
        }
    }

    fn speed(&self) -> f32 {
        self.cycle.length() / (self.clip.span[1] - self.clip.span[0])
    }

    /// The frame in which the feet are closest, for a figure with no clip in which it stands.
    fn narrowest_pose(&self, body: &Body) -> Vec<Mat4> {
        let spread = |pose: &&Vec<Mat4>| {
            let legs = Bounds::around(
                body.positions(pose)
                    .into_iter()
                    .filter(|position| position.z < 0.3 * STATURE_M),
            );
            (legs.min.truncate().distance(legs.max.truncate()) * 1000.0) as u32
        };
        self.poses
            .iter()
            .min_by_key(spread)
            .expect("a clip has frames")
            .clone()
    }

    /// Turned so that `walk` goes along x.
    fn gait(&self, levels: &[Body], idle: &[Vec<Mat4>], walk: &Self) -> Gait {
        let turn = Mat4::from_rotation_z(if walk.cycle.length() > LEAST_CYCLE_M {
            -walk.cycle.to_angle()
        } else {
            0.0
        });
        let poses: Vec<Vec<Mat4>> = self
            .poses
            .iter()
            .chain(idle)
            .map(|pose| moved(pose, turn))
            .collect();
        let cycle_m = Some(self.cycle.length())
            .filter(|&cycle_m| cycle_m > LEAST_CYCLE_M)
            .unwrap_or(USUAL_CYCLE_M);
        Gait {
            levels: levels
                .iter()
                .map(|body| BakedMesh::of(body, &poses))
                .collect(),
            cycle_m,
        }
    }
}
