//! Bakes a rigged glTF figure into the position and normal of every vertex in every frame, so that
//! a crowd needs no skeletons.

mod accessors;
mod atlas;
mod body;
mod clips;
mod close_up;
mod colors;
mod custom;
mod extensions;
mod import;
mod simplify;
#[cfg(test)]
mod tests;

pub use atlas::TextureAtlas;
pub use close_up::CloseUpPoses;

use super::builder::Mesh;
use super::models::{Manner, Model};
use anyhow::{Context, Result};
use body::{MaterialNames, SkinnedMesh};
use clips::GltfRig;
use glam::{Mat4, Vec2, Vec3, Vec4};
use rayon::prelude::*;

/// Made by `cargo run --example make_figure assets`.
const BUILT_IN_GLB: &[u8] = include_bytes!("../../../assets/figure.glb");
/// The number of frames baked from each of two clips: the moving one, and then the idle one.
pub const FRAMES_PER_CLIP: usize = 24;
/// A figure's height, before each person's own scale.
const STATURE_M: f32 = 1.76;
/// Materials whose names start like this take a person's own colours, in the order of their outfit.
pub const OUTFIT_SLOTS: [&str; 4] = ["top", "bottom", "skin", "hair"];
/// A part of the figure that is shown on only some people.
pub struct Accessory {
    /// What the names of its materials end with.
    pub name: &'static str,
    pub fair_weather_chance: f32,
}

impl Accessory {
    const fn new(name: &'static str, fair_weather_chance: f32) -> Self {
        Self {
            name,
            fair_weather_chance,
        }
    }
}

/// Each has a bit, in this order, in a person's set of accessories.
pub const ACCESSORIES: [Accessory; 8] = [
    Accessory::new("long", 0.38),
    Accessory::new("coat", 0.16),
    Accessory::new("pack", 0.2),
    Accessory::new("bag", 0.22),
    Accessory::new("cap", 0.14),
    Accessory::new("umbrella", 0.0),
    Accessory::new("phone", 0.0),
    Accessory::new("skirt", 0.45),
];
pub const LONG_HAIR: u8 = 1;
pub const COAT: u8 = 1 << 1;
pub const BACKPACK: u8 = 1 << 2;
pub const BAG: u8 = 1 << 3;
pub const CAP: u8 = 1 << 4;
/// The one accessory that is carried and not worn.
pub const UMBRELLA: u8 = 1 << 5;
pub const PHONE: u8 = 1 << 6;
/// It is worn only with long hair.
pub const SKIRT: u8 = 1 << 7;
/// The accessories that someone could jog or ride with.
pub const SPORTING_ACCESSORIES: u8 = LONG_HAIR | BACKPACK | CAP;

/// The baked figure that everyone on foot is drawn with.
#[derive(Clone)]
pub struct Figure {
    pub walker: BakedAnimation,
    pub jogger: BakedAnimation,
    /// By [`Manner`]. A figure from a file has only the first, and walks in one way.
    manners: Vec<BakedAnimation>,
    /// The base colour textures of a figure from a file.
    pub atlas: TextureAtlas,
}

impl Manner {
    fn clip_names(self) -> [&'static str; 2] {
        match self {
            Self::Sitting => ["sit", "idle"],
            Self::Texting => ["walk_texting", "idle_texting"],
            Self::Ambling => ["walk_ambling", "idle_folded"],
            Self::Pocketed => ["walk_pocketed", "idle_pocketed"],
            Self::Talking => ["walk_talking", "idle_talking"],
            Self::Pushing => ["walk_pushing", "idle_pushing"],
            Self::Leading => ["walk_leading", "idle_leading"],
        }
    }
}

/// A figure with one way of moving.
#[derive(Clone)]
pub struct BakedAnimation {
    /// Its levels of detail, from the finest.
    pub levels: Vec<BakedMesh>,
    /// A still finer level, which a figure from a file lacks.
    pub close_up: Option<CloseUpPoses>,
    /// The ground covered in one cycle.
    pub cycle_m: f32,
}

/// One level of detail of a figure, with its vertices posed in every frame.
#[derive(Clone)]
pub struct BakedMesh {
    /// A vertex's style is 0, or 1 more than its place in the outfit; its flags are its accessory's
    /// bit. The colour of a part of the outfit is a factor on the wearer's.
    pub mesh: Mesh,
    /// For each frame, a row of positions and a row of normals.
    pub rows: Vec<[f32; 4]>,
}

impl Figure {
    /// Bakes the figure that is compiled into the program.
    pub fn built_in() -> Self {
        Self {
            walker: BakedAnimation::built_in(BuiltInGait::Walk),
            jogger: BakedAnimation::built_in(BuiltInGait::Jog),
            manners: Manner::ALL
                .par_iter()
                .map(|manner| BakedAnimation::of_clips(manner.clip_names()))
                .collect(),
            atlas: TextureAtlas::default(),
        }
    }

    /// The animation that a model is drawn with, if it is someone on foot.
    pub fn animation_of(&self, model: Model) -> Option<&BakedAnimation> {
        match model {
            Model::Person => Some(&self.walker),
            Model::Jogger => Some(&self.jogger),
            Model::Posed(manner) => Some(self.manners.get(manner as usize).unwrap_or(&self.walker)),
            _ => None,
        }
    }
}

/// The ways of moving that the built-in figure has a clip for.
#[derive(Clone, Copy)]
pub enum BuiltInGait {
    Walk,
    Jog,
    Ride,
}

impl BuiltInGait {
    fn clip_name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Jog => "jog",
            Self::Ride => "ride",
        }
    }
}

impl BakedAnimation {
    /// Bakes the built-in figure with the clip of one gait.
    pub fn built_in(gait: BuiltInGait) -> Self {
        Self::of_clips([gait.clip_name(), "idle"])
    }

    fn of_clips(clip_names: [&str; 2]) -> Self {
        Self::try_built_in(clip_names).expect("the built-in figure is a rigged glTF")
    }

    /// A copy that plays its idle clip in place of its moving one.
    fn always_idle(&self) -> Self {
        let mut idle = self.clone();
        for level in &mut idle.levels {
            let half = level.rows.len() / 2;
            level.rows.copy_within(half.., 0);
        }
        idle
    }

    /// Bakes a moving clip and an idle one. Each skinned node of the built-in file is one level
    /// of detail.
    fn try_built_in(clip_names: [&str; 2]) -> Result<Self> {
        let rig = GltfRig::read(BUILT_IN_GLB)?;
        let mut poses = Vec::new();
        for name in clip_names {
            let clip = rig.clips.iter().find(|clip| clip.name == name);
            poses.extend(rig.frame_poses(clip.context("a clip is missing")?));
        }
        let mut levels = Vec::new();
        for node in rig.document.nodes().filter(|node| node.skin().is_some()) {
            let skinned = SkinnedMesh::read(&rig, &[node], MaterialNames::ChooseClothes)?;
            levels.push(BakedMesh::new(&skinned, &poses));
        }
        Ok(Self {
            cycle_m: levels[0].travel_per_cycle().length(),
            close_up: Some(CloseUpPoses::new(&poses)),
            levels,
        })
    }
}

/// What a figure's lowest vertex does between one frame and the next.
#[derive(Clone, Copy)]
struct SoleContact {
    /// The greater of its heights in the two frames.
    height_m: f32,
    /// How far it moves over the ground.
    slide: Vec2,
}

impl BakedMesh {
    /// Bakes a frame for each pose, which is the transform of every node.
    fn new(skinned: &SkinnedMesh, poses: &[Vec<Mat4>]) -> Self {
        let mut rows = Vec::new();
        for pose in poses {
            let (positions, normals): (Vec<Vec3>, Vec<Vec3>) = skinned.posed_vertices(pose).unzip();
            let vectors = positions.into_iter().chain(normals);
            rows.extend(vectors.map(|vector| vector.extend(0.0).to_array()));
        }
        Self {
            mesh: skinned.mesh.clone(),
            rows,
        }
    }

    /// Returns the position of each vertex in a frame.
    pub fn positions_in_frame(&self, frame: usize) -> impl Iterator<Item = Vec3> + Clone + '_ {
        self.row(2 * frame)
    }

    /// Returns the normal of each vertex in a frame.
    pub fn normals_in_frame(&self, frame: usize) -> impl Iterator<Item = Vec3> + '_ {
        self.row(2 * frame + 1)
    }

    /// Returns one row of the baked table, which has a vector for each vertex.
    fn row(&self, row: usize) -> impl Iterator<Item = Vec3> + Clone + '_ {
        let vertex_count = self.mesh.positions.len();
        let vectors = &self.rows[row * vertex_count..][..vertex_count];
        vectors.iter().map(|&vector| Vec4::from(vector).truncate())
    }

    /// Returns what the lowest vertex does in each frame of the moving clip.
    fn sole_contacts(&self) -> impl Iterator<Item = SoleContact> + '_ {
        (0..FRAMES_PER_CLIP).filter_map(|frame| {
            let moves = self
                .positions_in_frame(frame)
                .zip(self.positions_in_frame((frame + 1) % FRAMES_PER_CLIP));
            moves
                .map(|(now, next)| SoleContact {
                    height_m: now.z.max(next.z),
                    slide: (next - now).truncate(),
                })
                .min_by(|a, b| a.height_m.total_cmp(&b.height_m))
        })
    }

    /// Returns how far, and in which direction, the figure should move in one cycle of its clip.
    ///
    /// A planted foot moves back under the body exactly as fast as the body should move on. In a
    /// run not every frame has one, so this takes the median slide of the lower half of the
    /// contacts.
    fn travel_per_cycle(&self) -> Vec2 {
        let mut sole_contacts: Vec<SoleContact> = self.sole_contacts().collect();
        sole_contacts.sort_by(|a, b| a.height_m.total_cmp(&b.height_m));
        let planted = &sole_contacts[..FRAMES_PER_CLIP / 2];
        let median_slide = Vec2::new(
            median(planted.iter().map(|contact| contact.slide.x)),
            median(planted.iter().map(|contact| contact.slide.y)),
        );
        -median_slide * FRAMES_PER_CLIP as f32
    }
}

/// Returns the middle value, or the greater of the middle two.
fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut sorted: Vec<f32> = values.collect();
    sorted.sort_by(f32::total_cmp);
    sorted[sorted.len() / 2]
}
