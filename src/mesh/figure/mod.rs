//! Bakes a rigged glTF figure into the position and normal of every vertex in every frame, so that
//! a crowd needs no skeletons.

mod accessors;
mod body;
mod clips;
mod colors;
mod extensions;
mod foreign;
mod import;
mod simplify;
#[cfg(test)]
mod tests;

use super::builder::Mesh;
use anyhow::{Context, Result};
use body::Body;
use clips::{Clip, Skeleton};
use glam::{Mat4, Vec2, Vec3, Vec4};

/// Made by `cargo run --example make_figure assets/figure.glb`.
const FIGURE: &[u8] = include_bytes!("../../../assets/figure.glb");
/// In each of the two clips, moving and then idle.
pub const FRAMES: usize = 24;
/// A figure's height, before each person's own scale.
const STATURE_M: f32 = 1.76;
/// Materials of these names take a person's own colours, in the order of their outfit.
const OUTFIT: [&str; 4] = ["top", "bottom", "skin", "hair"];
/// Materials whose names end like this are shown on only some people, with these odds in fine weather.
pub const EXTRAS: [(&str, f32); 6] = [
    ("long", 0.38),
    ("coat", 0.3),
    ("pack", 0.2),
    ("bag", 0.22),
    ("cap", 0.14),
    ("umbrella", 0.0),
];
/// The bit of the one that is carried rather than worn.
pub const UMBRELLA: u8 = 0b10_0000;
/// The bits of those that someone could jog or ride with.
pub const SPORTING_EXTRAS: u8 = 0b01_0101;

/// Everyone on foot.
#[derive(Clone)]
pub struct Figure {
    pub walker: Gait,
    pub jogger: Gait,
}

/// A figure with one way of moving.
#[derive(Clone)]
pub struct Gait {
    /// From the finest.
    pub levels: Vec<BakedMesh>,
    /// The ground covered in one cycle.
    pub cycle_m: f32,
}

#[derive(Clone)]
pub struct BakedMesh {
    /// A vertex's style is 0, or 1 more than its place in the outfit; its flags are its extra's bit.
    pub mesh: Mesh,
    /// For each frame, a row of positions and a row of normals.
    pub rows: Vec<[f32; 4]>,
}

impl Figure {
    pub fn built_in() -> Self {
        Self {
            walker: Gait::built_in("walk"),
            jogger: Gait::built_in("jog"),
        }
    }
}

impl Gait {
    /// `clip` is "walk", "jog" or "ride".
    pub fn built_in(clip: &str) -> Self {
        let bake = || -> Result<Self> {
            let rig = Skeleton::read(FIGURE)?;
            let mut poses = Vec::new();
            for name in [clip, "idle"] {
                poses.extend(
                    rig.frames(
                        rig.clips
                            .iter()
                            .find(|clip| clip.name == name)
                            .context("a clip is missing")?,
                    ),
                );
            }
            let level =
                |node: gltf::Node| Ok(BakedMesh::of(&Body::read(&rig, &[node], true)?, &poses));
            let levels: Vec<BakedMesh> = rig
                .document
                .nodes()
                .filter(|node| node.skin().is_some())
                .map(level)
                .collect::<Result<_>>()?;
            Ok(Self {
                cycle_m: levels[0].cycle().length(),
                levels,
            })
        };
        bake().expect("the built-in figure is a rigged glTF")
    }
}

impl Skeleton {
    fn frames(&self, clip: &Clip) -> Vec<Vec<Mat4>> {
        (0..FRAMES)
            .map(|frame| self.pose(clip, frame as f32 / FRAMES as f32))
            .collect()
    }
}

impl BakedMesh {
    fn of(body: &Body, poses: &[Vec<Mat4>]) -> Self {
        let mut rows = Vec::new();
        for pose in poses {
            let (positions, normals): (Vec<Vec3>, Vec<Vec3>) = body.posed(pose).unzip();
            rows.extend(
                positions
                    .into_iter()
                    .chain(normals)
                    .map(|vector| vector.extend(0.0).to_array()),
            );
        }
        Self {
            mesh: body.mesh.clone(),
            rows,
        }
    }

    pub fn frame(&self, frame: usize) -> impl Iterator<Item = Vec3> + Clone + '_ {
        self.row(2 * frame)
    }

    pub fn normals(&self, frame: usize) -> impl Iterator<Item = Vec3> + '_ {
        self.row(2 * frame + 1)
    }

    fn row(&self, row: usize) -> impl Iterator<Item = Vec3> + Clone + '_ {
        let count = self.mesh.positions.len();
        self.rows[row * count..][..count]
            .iter()
            .map(|&vector| Vec4::from(vector).truncate())
    }

    /// For each frame of the first clip, how high the lowest vertex is, and how it moves before the next.
    fn footfalls(&self) -> impl Iterator<Item = (f32, Vec2)> + '_ {
        (0..FRAMES).filter_map(|frame| {
            let pairs = self
                .frame(frame)
                .zip(self.frame((frame + 1) % FRAMES))
                .map(|(now, next)| (now.z.max(next.z), (next - now).truncate()));
            pairs.min_by(|a, b| a.0.total_cmp(&b.0))
        })
    }

    /// The ground covered in a cycle. A planted foot moves back under the body exactly as fast as the body
    /// should move on; in a run, only the frames in which a foot is lowest have one.
    fn cycle(&self) -> Vec2 {
        let mut footfalls: Vec<(f32, Vec2)> = self.footfalls().collect();
        footfalls.sort_by(|a, b| a.0.total_cmp(&b.0));
        let median = |axis: usize| {
            let mut slips: Vec<f32> = footfalls[..FRAMES / 2]
                .iter()
                .map(|footfall| footfall.1[axis])
                .collect();
            slips.sort_by(f32::total_cmp);
            slips[slips.len() / 2]
        };
        -Vec2::new(median(0), median(1)) * FRAMES as f32
    }
}
