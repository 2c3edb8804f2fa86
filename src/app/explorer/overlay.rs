//! The data overlay that tints the city, and when it must be computed again.

use super::Explorer;
use crate::chart::{Layer, Tints};
use crate::world::World;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// The traffic overlay is computed again every so many ticks.
const TRAFFIC_REFRESH_TICKS: u64 = 20;

pub struct CachedTints {
    tints: Arc<Tints>,
    /// The [`data_version`] of the world that the tints were computed from.
    version: u64,
}

/// A number that changes whenever the overlay of `layer` must be computed again. Traffic goes by
/// the clock, and any other layer by a hash of the roads on which its utility is cut.
fn data_version(world: &World, layer: Layer) -> u64 {
    if matches!(layer, Layer::Traffic) {
        return world.tick() / TRAFFIC_REFRESH_TICKS;
    }
    let cuts = world.simulation().utilities.cuts();
    cuts.iter()
        .filter(|cut| Some(cut.utility) == layer.utility())
        .map(|cut| xxh3_64(&cut.road.0.to_le_bytes()))
        .fold(0, u64::wrapping_add)
}

impl Explorer {
    pub fn overlay_tints(&self) -> Option<&Arc<Tints>> {
        self.overlay.as_ref().map(|cached| &cached.tints)
    }

    pub(super) fn overlay_layer(&self) -> Option<Layer> {
        self.overlay_tints().map(|tints| tints.layer)
    }

    /// Computes and shows the overlay of `layer`. None switches the overlay off.
    pub(super) fn set_overlay(&mut self, layer: Option<Layer>) {
        self.overlay = layer.map(|layer| CachedTints {
            tints: Tints::new(&self.world, layer).into(),
            version: data_version(&self.world, layer),
        });
    }

    /// Shows the next layer, or no overlay after the last one.
    pub(super) fn cycle_overlay(&mut self) {
        let next_index = self.overlay_layer().map_or(0, |layer| layer as usize + 1);
        self.set_overlay(Layer::ALL.get(next_index).copied());
    }

    /// Computes the overlay again if the world has changed in a way that it shows.
    pub(super) fn refresh_overlay(&mut self) {
        if let Some(cached) = &self.overlay
            && data_version(&self.world, cached.tints.layer) != cached.version
        {
            self.set_overlay(Some(cached.tints.layer));
        }
    }
}
