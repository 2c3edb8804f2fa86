//! The data overlay that tints the city, and when it must be computed again.

use super::Explorer;
use crate::base::digest::Digest;
use crate::chart::{Layer, Tints};
use crate::city::RoadId;
use crate::game::DAYS_PER_ROUND;
use crate::sim::ordinances::Ordinance;
use crate::world::World;
use std::sync::Arc;

/// The traffic overlay is computed again every so many ticks.
const TRAFFIC_REFRESH_TICKS: u64 = 20;

pub struct CachedTints {
    tints: Arc<Tints>,
    /// The [`data_version`] of the world that the tints were computed from.
    version: Digest,
}

/// A number that changes whenever the overlay of `layer` must be computed again. Every layer goes
/// by the last edit, and the last survey of a builder.
/// Traffic also goes by the clock, transit by the closures, and a utility by the roads on which it is cut.
fn data_version(world: &World, layer: Layer) -> Digest {
    let last_edit = world
        .city()
        .history
        .revisions
        .last()
        .map(|revision| revision.digest.to_string());
    let period = matches!(layer, Layer::Traffic).then(|| world.tick() / TRAFFIC_REFRESH_TICKS);
    let cuts = world.simulation().utilities.cuts().iter();
    let cut_roads: Vec<RoadId> = cuts
        .filter(|cut| Some(cut.utility) == layer.utility())
        .map(|cut| cut.road)
        .collect();
    let survey = world.game().map(|game| {
        (
            game.day / DAYS_PER_ROUND,
            game.is_survey_due,
            game.has_grown,
            game.census.wellbeing,
            game.census.supplies,
        )
    });
    let closures = &world.simulation().closures.roads;
    let closed_roads = Vec::from_iter(closures.keys().filter(|_| layer == Layer::Transit));
    let simulation = world.simulation();
    let wards = simulation
        .civic
        .wards
        .iter()
        .filter(|_| layer == Layer::Support);
    let support = Vec::from_iter(wards.map(|ward| ward.support));
    let is_rationed = layer == Layer::Water && simulation.law.has(Ordinance::WaterRationing);
    let minute = is_rationed.then(|| simulation.clock.time_of_week().minute);
    Digest::of(&(
        last_edit,
        period,
        cut_roads,
        closed_roads,
        survey,
        support,
        minute,
    ))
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
        let layers: &[Layer] = if self.workbench.is_open {
            &Layer::FOR_MAYORS
        } else {
            &Layer::ALL
        };
        let shown = layers
            .iter()
            .position(|&layer| Some(layer) == self.overlay_layer());
        self.set_overlay(layers.get(shown.map_or(0, |index| index + 1)).copied());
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
