//! The grammar of parts that give a building its silhouette near the eye.

mod rooftop;
mod street_front;
mod trim;

use super::builder::Mesh;
use super::walls::walls;
use crate::base::random::{hashed_pick, hashed_unit};
use crate::city::Building;

/// One building's choices, the same each time that it is meshed.
#[derive(Clone, Copy)]
struct Taste(u32);

impl Taste {
    /// `question` numbers the decision; those under 10 belong to the massing.
    fn unit(self, question: u32) -> f32 {
        hashed_unit(self.0, question)
    }

    fn pick<T: Copy>(self, question: u32, options: &[T]) -> T {
        hashed_pick(self.0, question, options)
    }
}

pub fn add(mesh: &mut Mesh, building: &Building) {
    let (taste, walls) = (Taste(building.id.0), walls(building));
    let entrance = walls.iter().filter(|wall| wall.is_front).max_by(|a, b| a.length_m.total_cmp(&b.length_m));
    for wall in walls.iter().filter(|wall| !wall.is_blank) {
        wall.stand(mesh);
        let has_door = entrance.is_some_and(|entrance| std::ptr::eq(entrance, wall));
        trim::add(mesh, building, wall, has_door, taste);
        if wall.is_front {
            street_front::add(mesh, building, wall, has_door, taste);
        }
    }
    mesh.stand_at_origin();
    rooftop::add(mesh, building, taste);
}
