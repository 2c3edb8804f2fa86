//! Which buildings have power, and how many of each one's windows are lit.

use crate::city::RoadId;
use crate::render::gl::gpu;
use crate::render::gl::gpu::Sampling;
use crate::sim::utilities::Utility;
use crate::world::World;
use three_d::{Context, Program, Texture2D};

pub const BUILDINGS_A_ROW: usize = 1024;
/// People are counted again after so many ticks, or when the clock has jumped.
const STALE_TICKS: u64 = 10;

pub struct Lights {
    /// By id: 0 for no power, and else from 1 for no windows to 255 for all. None leaves them to the hour.
    texture: Option<Texture2D>,
    /// The tick and the minute of the count.
    counted: Option<(u64, u16)>,
    cuts: Vec<RoadId>,
}

impl Lights {
    pub const BY_THE_HOUR: Self = Self {
        texture: None,
        counted: None,
        cuts: Vec::new(),
    };

    /// Makes the next frame count afresh.
    pub fn forget(&mut self) {
        self.counted = None;
    }

    /// Returns whether the power has come or gone anywhere.
    pub fn follow(&mut self, context: &Context, world: &World) -> bool {
        let city = world.city();
        let simulation = world.simulation();
        let cuts: Vec<RoadId> = simulation
            .utilities
            .cuts()
            .iter()
            .filter(|cut| cut.utility == Utility::Power)
            .map(|cut| cut.road)
            .collect();
        let has_changed = cuts != self.cuts;
        let now = Some((world.tick() / STALE_TICKS, simulation.clock.minute()));
        if has_changed || self.counted != now {
            let level = |building: usize| match simulation.utilities.lacks(Utility::Power, building)
            {
                Some(_) => 0,
                None => {
                    1 + (254.0
                        * simulation
                            .residents
                            .lit_share(city, building, simulation.clock.hour()))
                    .ceil() as u8
                }
            };
            let mut texels: Vec<u8> = [255]
                .into_iter()
                .chain((0..city.buildings.len()).map(level))
                .collect();
            texels.resize(texels.len().next_multiple_of(BUILDINGS_A_ROW), 255);
            *self = Self {
                texture: Some(gpu::texture(
                    context,
                    BUILDINGS_A_ROW as u32,
                    &texels,
                    Sampling::Exact,
                )),
                counted: now,
                cuts,
            };
        }
        has_changed
    }

    /// Any texture will do as the `spare`.
    pub fn send(&self, program: &Program, spare: &Texture2D) {
        let count = self
            .texture
            .as_ref()
            .map_or(0, |texture| (texture.width() * texture.height()) as i32);
        gpu::send(
            program,
            &[
                ("u_buildings", self.texture.as_ref().unwrap_or(spare)),
                ("u_counted_buildings", &count),
            ],
        );
    }
}
