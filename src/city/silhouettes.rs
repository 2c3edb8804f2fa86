//! What hides the view, as a few bounding volumes for each thing. They are at least about as large
//! as what is drawn, and include what no body collides with, such as leaves and awnings.

use super::{
    BRIDGE_FRAME_OFFSET_M, BoundingVolume, Bridge, BridgeKind, Building, CollisionBox,
    OverheadRailway, Prop, PropKind, Road, Roof, STAIRS_RUN_M, Span, VIADUCT_DECK_LEVEL_M,
    VIADUCT_HALF_WIDTH_M, VIADUCT_UNDERSIDE_LEVEL_M, VolumeShape,
};
use glam::{Vec2, Vec3};

/// How far an awning stands out from its wall, and how far it hangs below the first floor.
const AWNING_DEPTH_M: f32 = 1.35;
const AWNING_DROP_M: f32 = 1.35;
/// A spire, a dome or a chimney takes up about this share of its roof's width.
const TURRET_WIDTH_SHARE: f32 = 0.4;
/// The size of a station with its platforms and their roofs.
const STATION_WIDTH_M: f32 = 15.0;
const STATION_HEIGHT_M: f32 = 6.1;
/// The railway's girders rise this far above its deck.
const GIRDER_HEIGHT_M: f32 = 0.6;

impl Prop {
    /// No part of its bounding volumes lies further than this from its position, seen from above.
    pub(super) fn bounding_radius_m(&self) -> f32 {
        const MAX_OVERHANG_M: f32 = 5.0;
        self.bounds().size().x / 2.0 + MAX_OVERHANG_M * self.scale
    }

    /// The volumes of all its parts that hide the view, including its collision boxes.
    pub(super) fn bounding_volumes(&self) -> Vec<BoundingVolume> {
        let mut volumes = self.volumes_without_collision();
        for CollisionBox { base, size } in self.collision_boxes() {
            volumes.push(self.placed_box(base, size));
        }
        volumes
    }

    /// The volumes of the parts that hide the view but that nobody bumps into.
    fn volumes_without_collision(&self) -> Vec<BoundingVolume> {
        match self.kind {
            PropKind::Tree => vec![self.model_ellipsoid(2.6, [7.6, 7.6, 7.6])],
            PropKind::Conifer => {
                let lower_crown = self.model_ellipsoid(0.8, [5.4, 5.4, 4.5]);
                let upper_crown = self.model_ellipsoid(3.0, [3.4, 3.4, 7.0]);
                vec![lower_crown, upper_crown]
            }
            PropKind::BannerLamp(_) => vec![self.model_box([-0.5, 0.0, 4.1], [0.75, 0.1, 1.8])],
            PropKind::Signal { side, .. } => {
                let head_on_post = self.model_box([0.22, 0.0, 2.7], [0.4, 0.4, 1.0]);
                let head_on_arm =
                    self.model_box([0.05, 5.1 * side.kerb_sign(), 5.1], [0.4, 0.4, 1.1]);
                vec![head_on_post, head_on_arm]
            }
            PropKind::SignPost(_) => vec![self.model_box([0.0, 0.0, 2.5], [1.2, 1.2, 0.5])],
            PropKind::Parasol => vec![self.model_box([0.0, 0.0, 1.9], [2.4, 2.4, 0.5])],
            PropKind::Fountain => vec![self.model_box([0.0; 3], [2.0, 2.0, 3.5])],
            PropKind::Stairs => self.stair_volumes().into(),
            PropKind::BigWheel => vec![self.model_ellipsoid(1.0, [38.0, 6.0, 39.0])],
            PropKind::Ship => vec![self.model_box([-8.0, 0.0, 0.0], [88.0, 16.0, 16.0])],
            PropKind::Crane => vec![self.model_box([0.0, 0.0, 29.0], [32.0, 16.0, 19.0])],
            _ => Vec::new(),
        }
    }

    /// A box for each third of a station's stairs, from the lowest to the highest.
    fn stair_volumes(&self) -> [BoundingVolume; 3] {
        const RUN_M: f32 = STAIRS_RUN_M / 3.0;
        const RISE_M: f32 = 3.0;
        const SIZE_M: [f32; 3] = [RUN_M, 1.2, 5.5];
        [0.0, 1.0, 2.0]
            .map(|third| self.model_box([(third - 1.0) * RUN_M, 0.0, RISE_M * third], SIZE_M))
    }

    /// Places a box that is given in the prop's own frame by the middle of its base and its size.
    fn placed_box(&self, base: Vec3, size: Vec3) -> BoundingVolume {
        let offset = self.facing.rotate(base.truncate()).extend(base.z);
        BoundingVolume::upright_box(self.position + offset, self.facing, size)
    }

    /// The same for a box that is measured on the model, before the prop's scale is applied.
    fn model_box(&self, base: [f32; 3], size: [f32; 3]) -> BoundingVolume {
        self.placed_box(Vec3::from(base) * self.scale, Vec3::from(size) * self.scale)
    }

    /// Places an ellipsoid that is measured on the model, with its lowest point `bottom_m` above
    /// the prop's position.
    fn model_ellipsoid(&self, bottom_m: f32, size: [f32; 3]) -> BoundingVolume {
        BoundingVolume {
            shape: VolumeShape::Ellipsoid,
            ..self.model_box([0.0, 0.0, bottom_m], size)
        }
    }
}

impl Building {
    /// The volumes of what it has besides its tiers: its awnings, and whatever stands on its roof.
    pub(super) fn attachment_volumes(&self) -> impl Iterator<Item = BoundingVolume> {
        self.awning_volumes().chain(self.roof_volumes())
    }

    /// The volumes of what stands on its main roof, if that is more than an aerial.
    fn roof_volumes(&self) -> impl Iterator<Item = BoundingVolume> {
        let bounds = self.top_tier().outline.bounds();
        let roof_size = bounds.size();
        let centred_box = |size: Vec2, rise_share: f32| {
            let base = bounds.centre().extend(self.eaves_level_m());
            BoundingVolume::upright_box(base, Vec2::X, size.extend(rise_share * self.roof_rise_m))
        };
        let volumes = if matches!(self.roof, Roof::Flat | Roof::Mast) {
            [None, None]
        } else if self.roof.is_pitched() {
            // A pitched roof is taken as two steps, of which the upper runs along the ridge.
            let ridge_shares = if roof_size.x > roof_size.y {
                Vec2::new(1.0, 0.5)
            } else {
                Vec2::new(0.5, 1.0)
            };
            let lower_step = centred_box(roof_size, 0.4);
            let upper_step = centred_box(roof_size * ridge_shares, 0.9);
            [Some(lower_step), Some(upper_step)]
        } else {
            let turret_size = Vec2::splat(TURRET_WIDTH_SHARE * roof_size.min_element());
            [Some(centred_box(turret_size, 1.0)), None]
        };
        volumes.into_iter().flatten()
    }

    /// The room over the sidewalk that its shops' awnings may take up, as a box on each street
    /// edge.
    fn awning_volumes(&self) -> impl Iterator<Item = BoundingVolume> {
        let edges = self.tiers[0].outline.edges().enumerate();
        edges
            .filter(|&(index, _)| self.is_shop_edge(index))
            .map(|(_, (start, end))| {
                let (along, length_m) = (end - start).normalize_and_length();
                let centre = start.midpoint(end) - along.perp() * AWNING_DEPTH_M / 2.0;
                let base = centre.extend(self.floor_level_m(1.0) - AWNING_DROP_M);
                let size = Vec3::new(length_m, AWNING_DEPTH_M, AWNING_DROP_M);
                BoundingVolume::upright_box(base, along, size)
            })
    }
}

impl Road {
    /// The volume of the elevated railway over it, if there is one.
    pub(super) fn viaduct_volume(&self) -> Option<BoundingVolume> {
        let underside_m = VIADUCT_UNDERSIDE_LEVEL_M;
        let deck_m = VIADUCT_DECK_LEVEL_M;
        let size = match self.overhead {
            OverheadRailway::Absent => return None,
            OverheadRailway::Track => Vec3::new(
                self.length_m,
                2.0 * VIADUCT_HALF_WIDTH_M,
                deck_m + GIRDER_HEIGHT_M - underside_m,
            ),
            OverheadRailway::Station => Vec3::new(self.length_m, STATION_WIDTH_M, STATION_HEIGHT_M),
        };
        let base = self.midpoint().extend(underside_m);
        Some(BoundingVolume::upright_box(base, self.heading(), size))
    }
}

impl Bridge {
    /// The volumes of the ribs or the trusses on both sides of the deck, which are taken for walls.
    /// A suspension bridge has none, since its hangers hide nothing.
    pub(super) fn frame_volumes(&self, road: &Road) -> impl Iterator<Item = BoundingVolume> {
        const THICKNESS_M: f32 = 0.8;
        let Span {
            start_m: west_m,
            end_m: east_m,
        } = self.superstructure_ends_m(road);
        let bottom_m = road.level_at(west_m).min(road.level_at(east_m));
        let size = Vec3::new(
            east_m - west_m,
            THICKNESS_M,
            self.top_level_m(road) - bottom_m,
        );
        let wall = |left_m: f32| {
            let base = road
                .point_at(west_m.midpoint(east_m), left_m)
                .extend(bottom_m);
            BoundingVolume::upright_box(base, road.heading(), size)
        };
        let has_frames = self.kind != BridgeKind::Suspension;
        let walls = has_frames.then(|| [-BRIDGE_FRAME_OFFSET_M, BRIDGE_FRAME_OFFSET_M].map(wall));
        walls.into_iter().flatten()
    }

    /// The volumes of the legs of its two main piers, from the water to its top.
    pub(super) fn pier_volumes(&self, road: &Road) -> impl Iterator<Item = BoundingVolume> {
        const LEG_PLAN_M: Vec2 = Vec2::new(5.0, 3.0);
        const LEG_OFFSET_M: f32 = BRIDGE_FRAME_OFFSET_M + 0.7;
        let size = LEG_PLAN_M.extend(self.top_level_m(road));
        self.main_piers_m(road)
            .ends_m()
            .into_iter()
            .flat_map(move |along_m| {
                [-LEG_OFFSET_M, LEG_OFFSET_M].map(|left_m| {
                    let base = road.point_at(along_m, left_m).extend(0.0);
                    BoundingVolume::upright_box(base, road.heading(), size)
                })
            })
    }
}
