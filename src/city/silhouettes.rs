//! What hides the view, as a few solids for each thing. They are at least about as large as what is drawn, and include
//! what no body collides with, such as leaves and awnings.

use super::{
    BRIDGE_FRAME_M, Bridge, BridgeKind, Building, Overhead, Prop, PropKind, Road, Roof,
    STAIRS_RUN_M, Shape, Solid, VIADUCT_HALF_WIDTH_M, VIADUCT_LEVELS_M,
};
use glam::{Vec2, Vec3};

/// How far an awning stands out from its wall, and how far it hangs below the first floor.
const AWNING_DEPTH_M: f32 = 1.35;
const AWNING_DROP_M: f32 = 1.35;
/// A spire, a dome or a chimney takes up about this share of its roof's width.
const TURRET_SHARE: f32 = 0.4;
/// With its platforms and their roofs.
const STATION_WIDTH_M: f32 = 15.0;
const STATION_HEIGHT_M: f32 = 6.1;
const FRAME_THICKNESS_M: f32 = 0.8;
/// The railway's girders rise this far above its deck.
const PARAPET_M: f32 = 0.6;

impl Prop {
    /// No part of its silhouette lies further than this from its position, seen from above.
    pub(super) fn silhouette_radius_m(&self) -> f32 {
        const OVERHANG_M: f32 = 5.0;
        self.bounds().size().x / 2.0 + OVERHANG_M * self.scale
    }

    pub(super) fn silhouette(&self) -> Vec<Solid> {
        let placed = |base: Vec3, size: Vec3| {
            let offset = self.facing.rotate(base.truncate()).extend(base.z);
            Solid::standing(self.position + offset, self.facing, size)
        };
        // By the middle of its base and its size, as modelled.
        let block = |base: [f32; 3], size: [f32; 3]| {
            placed(Vec3::from(base) * self.scale, Vec3::from(size) * self.scale)
        };
        let crown = |base_m: f32, size: [f32; 3]| Solid {
            shape: Shape::Ellipsoid,
            ..block([0.0, 0.0, base_m], size)
        };
        let flight = |number: f32| {
            let run_m = STAIRS_RUN_M / 3.0;
            block(
                [(number - 1.0) * run_m, 0.0, 3.0 * number],
                [run_m, 1.2, 5.5],
            )
        };
        let mut parts = match self.kind {
            PropKind::Tree => vec![crown(2.6, [7.6, 7.6, 7.6])],
            PropKind::Conifer => vec![crown(0.8, [5.4, 5.4, 4.5]), crown(3.0, [3.4, 3.4, 7.0])],
            PropKind::BannerLamp(_) => vec![block([-0.5, 0.0, 4.1], [0.75, 0.1, 1.8])],
            PropKind::Signal { .. } => {
                vec![
                    block([0.22, 0.0, 2.7], [0.4, 0.4, 1.0]),
                    block([0.05, -5.1, 5.1], [0.4, 0.4, 1.1]),
                ]
            }
            PropKind::SignPost(_) => vec![block([0.0, 0.0, 2.5], [1.2, 1.2, 0.5])],
            PropKind::Parasol => vec![block([0.0, 0.0, 1.9], [2.4, 2.4, 0.5])],
            PropKind::Fountain => vec![block([0.0; 3], [2.0, 2.0, 3.5])],
            PropKind::Stairs => [0.0, 1.0, 2.0].map(flight).into(),
            PropKind::BigWheel => vec![crown(1.0, [38.0, 6.0, 39.0])],
            PropKind::Ship => vec![block([-8.0, 0.0, 0.0], [88.0, 16.0, 16.0])],
            PropKind::Crane => vec![block([0.0, 0.0, 29.0], [32.0, 16.0, 19.0])],
            _ => Vec::new(),
        };
        parts.extend(
            self.solids()
                .into_iter()
                .map(|(base, size)| placed(base, size)),
        );
        parts
    }
}

impl Building {
    /// What stands on its main roof, if that is more than an aerial.
    pub(super) fn roof_silhouette(&self) -> impl Iterator<Item = Solid> {
        let bounds = self.top_tier().outline.bounds();
        let block = |size: Vec2, height_share: f32| {
            Solid::standing(
                bounds.centre().extend(self.eaves()),
                Vec2::X,
                size.extend(height_share * self.roof_rise_m),
            )
        };
        let size = bounds.size();
        let blocks = match self.roof {
            Roof::Flat | Roof::Mast => [None, None],
            // In two steps, of which the upper runs along the ridge.
            _ if self.roof.is_pitched() => {
                let ridge = size
                    * if size.x > size.y {
                        Vec2::new(1.0, 0.5)
                    } else {
                        Vec2::new(0.5, 1.0)
                    };
                [Some(block(size, 0.4)), Some(block(ridge, 0.9))]
            }
            _ => [
                Some(block(Vec2::splat(TURRET_SHARE * size.min_element()), 1.0)),
                None,
            ],
        };
        blocks.into_iter().flatten()
    }

    /// The room over the sidewalk that its shops' awnings may take up.
    pub(super) fn awnings(&self) -> impl Iterator<Item = Solid> {
        let edges = self.tiers[0].outline.edges().enumerate();
        edges
            .filter(|&(edge, _)| self.has_shops && self.is_front(edge))
            .map(|(_, (start, end))| {
                let (along, length_m) = (end - start).normalize_and_length();
                let middle = start.midpoint(end) - along.perp() * AWNING_DEPTH_M / 2.0;
                let size = Vec3::new(length_m, AWNING_DEPTH_M, AWNING_DROP_M);
                Solid::standing(middle.extend(self.level(1.0) - AWNING_DROP_M), along, size)
            })
    }
}

impl Road {
    /// The elevated railway over it.
    pub(super) fn viaduct(&self) -> Option<Solid> {
        let [underside, deck] = VIADUCT_LEVELS_M;
        let size = match self.overhead {
            Overhead::Sky => return None,
            Overhead::Track => Vec3::new(
                self.length_m,
                2.0 * VIADUCT_HALF_WIDTH_M,
                deck + PARAPET_M - underside,
            ),
            Overhead::Station => Vec3::new(self.length_m, STATION_WIDTH_M, STATION_HEIGHT_M),
        };
        Some(Solid::standing(
            self.middle().extend(underside),
            self.direction,
            size,
        ))
    }
}

impl Bridge {
    /// The ribs or the trusses beside the deck, taken for walls. A suspension bridge's hangers hide nothing.
    pub(super) fn frames(&self, road: &Road) -> impl Iterator<Item = Solid> {
        let [west_m, east_m] = self.carried(road);
        let foot = road.level(west_m).min(road.level(east_m));
        let size = Vec3::new(east_m - west_m, FRAME_THICKNESS_M, self.top(road) - foot);
        let wall = |left_m: f32| {
            Solid::standing(
                road.point(west_m.midpoint(east_m), left_m).extend(foot),
                road.direction,
                size,
            )
        };
        let is_framed = self.kind != BridgeKind::Suspension;
        [-BRIDGE_FRAME_M, BRIDGE_FRAME_M]
            .map(wall)
            .into_iter()
            .filter(move |_| is_framed)
    }

    /// The legs of its two main piers, from the water to its top.
    pub(super) fn legs(&self, road: &Road) -> impl Iterator<Item = Solid> {
        let size = Vec3::new(5.0, 3.0, self.top(road));
        let aside_m = BRIDGE_FRAME_M + 0.7;
        self.main_piers(road).into_iter().flat_map(move |along_m| {
            [-aside_m, aside_m].map(|left_m| {
                Solid::standing(
                    road.point(along_m, left_m).extend(0.0),
                    road.direction,
                    size,
                )
            })
        })
    }
}
