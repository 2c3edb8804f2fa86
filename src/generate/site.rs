//! The land, and the big decisions that are made on it before any street is drawn.

use super::layout::Layout;
use super::outline::Outline;
use super::plain::shape_plain;
use super::sides::ShoreSide;
use super::terrain::shape_terrain;
use super::waterfront::{ShoreRow, Waterfront};
use crate::city::Terrain;
use crate::recipe::{LandShape, Recipe};
use glam::Vec2;

/// Where the streets may go.
pub struct Site {
    /// The extent of the city's own streets. On a plain they keep to an island's outline too.
    pub island: Outline,
    /// The western and the eastern town, where there are rivers.
    pub towns: Vec<Outline>,
    /// The first two are on opposite sides.
    pub bridges: Vec<ShoreRow>,
    pub layout: Layout,
}

impl Site {
    pub fn new(recipe: &Recipe) -> (Self, Terrain) {
        let mut island = Outline::of_island(recipe);
        let (terrain, towns, bridges) = match recipe.choices.land_shape() {
            LandShape::Island => {
                let waterfront = Waterfront::plan(recipe, &island);
                let quay = waterfront.harbour;
                island.straighten_shore_drive(quay.side, quay.first_row..=quay.last_row);
                let (terrain, towns) = shape_terrain(recipe, &island, &waterfront);
                (terrain, towns.into(), waterfront.bridges)
            }
            _ => (shape_plain(recipe, &island), Vec::new(), Vec::new()),
        };
        let layout = Layout::new(recipe, &island);
        (
            Self {
                island,
                towns,
                bridges,
                layout,
            },
            terrain,
        )
    }

    /// The rows of the bridges over the river on one side of the island.
    pub fn bridge_rows(&self, side: ShoreSide) -> impl Iterator<Item = i32> + '_ {
        self.bridges
            .iter()
            .filter(move |bridge| bridge.side == side)
            .map(|bridge| bridge.row)
    }

    /// The western and the eastern end of a bridge.
    pub fn bridge_ends(&self, ShoreRow { side, row }: ShoreRow) -> [Vec2; 2] {
        let town_end = self.towns[side.index()].street_end(side.opposite(), row);
        let island_end = self.island.street_end(side, row);
        match side {
            ShoreSide::West => [town_end, island_end],
            ShoreSide::East => [island_end, town_end],
        }
    }
}
