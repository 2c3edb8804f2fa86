//! The massing of a building: its footprint, its setbacks and its roof.

use super::footprints::{cut_corners, random_footprint, with_light_courts, with_notched_corners};
use super::lots::is_frontage;
use crate::base::polygon::Polygon;
use crate::base::polyline::distance_to_segment;
use crate::base::random::Rng;
use crate::city::{BuildingFamily, DistrictCharacter, Roof, Tier};
use glam::Vec2;

/// No setback leaves less than this.
const MIN_TIER_THICKNESS_M: f32 = 11.0;
/// This leaves room for a parapet to turn both corners.
const MIN_WALL_M: f32 = 1.0;

pub struct Massing {
    pub tiers: Vec<Tier>,
    pub roof: RoofForm,
    /// Bit `i` is set if edge `i` of the lowest tier faces a street.
    pub fronts: u32,
}

pub struct RoofForm {
    pub kind: Roof,
    /// From the main roof to the top of what stands on it.
    pub rise_m: f32,
}

impl Massing {
    /// Returns a massing whose fronts are the walls of its lowest tier that look along the unit
    /// vector `facing`.
    pub fn with_front_towards(facing: Vec2, tiers: Vec<Tier>, roof: RoofForm) -> Self {
        let fronts = edge_mask(&tiers[0].outline, |start, end| {
            let outward = (start - end).normalize().perp();
            outward.dot(facing) > 0.99
        });
        Self {
            tiers,
            roof,
            fronts,
        }
    }
}

/// Returns a mask whose bit `i` is set if edge `i` of an outline is selected.
pub fn edge_mask(outline: &Polygon, is_selected: impl Fn(Vec2, Vec2) -> bool) -> u32 {
    let edges = outline.edges().enumerate();
    edges
        .map(|(index, (start, end))| u32::from(is_selected(start, end)) << index)
        .sum()
}

/// The edges of a lot that lie on a street.
struct Frontages(Vec<(Vec2, Vec2)>);

impl Frontages {
    /// Whether a wall runs nearly parallel to a frontage, with its middle behind that.
    fn is_street_wall(&self, start: Vec2, end: Vec2) -> bool {
        self.0.iter().any(|&(front_start, front_end)| {
            let (along, length_m) = (front_end - front_start).normalize_and_length();
            let is_parallel = (end - start).normalize().dot(along) > 0.97;
            let middle_m = (start.midpoint(end) - front_start).dot(along);
            is_parallel && (0.0..length_m).contains(&middle_m)
        })
    }

    /// Whether a wall is a chamfer or a prow: a short one that touches two frontages.
    fn is_cut_corner(&self, start: Vec2, end: Vec2) -> bool {
        const MAX_LENGTH_M: f32 = 5.0;
        let touched = self.0.iter().filter(|&&(front_start, front_end)| {
            let touches = |point: Vec2| distance_to_segment(point, front_start, front_end) < 0.1;
            touches(start) || touches(end)
        });
        start.distance(end) < MAX_LENGTH_M && touched.count() == 2
    }
}

/// A step back from the street, above some floor.
struct Setback {
    floor: u32,
    depth_m: f32,
}

/// What an ordinary building's massing depends on, besides its lot.
pub struct MassingSpec {
    pub family: BuildingFamily,
    pub character: DistrictCharacter,
    pub floors: u32,
}

impl MassingSpec {
    /// Draws a footprint, setbacks and a roof for a building on a `lot` of a `block`.
    pub fn random_massing(&self, lot: &Polygon, block: &Polygon, rng: &mut Rng) -> Massing {
        let frontages = lot
            .edges()
            .filter(|&(start, end)| is_frontage(block, start, end));
        self.random_massing_behind(lot, frontages.collect(), rng)
    }

    /// The same for a lot whose edges on a street are known.
    pub fn random_massing_behind(
        &self,
        lot: &Polygon,
        frontages: Vec<(Vec2, Vec2)>,
        rng: &mut Rng,
    ) -> Massing {
        let frontages = Frontages(frontages);
        let footprint = random_footprint(self.family, lot, &frontages.0, self.floors, rng)
            .without_short_edges(MIN_WALL_M);
        let mut tiers = self.stack_tiers(footprint, &frontages, rng);
        let roof = self.random_roof(&tiers[tiers.len() - 1].outline, rng);
        match self.family {
            BuildingFamily::DecoTower => maybe_notch_shaft(&mut tiers[1..], rng),
            BuildingFamily::Apartments | BuildingFamily::MasonryOffice
                if roof.kind == Roof::Flat =>
            {
                self.add_light_courts(&mut tiers, &frontages, rng);
            }
            _ => {}
        }
        let has_corner_fronts = self.family != BuildingFamily::House;
        let fronts = edge_mask(&tiers[0].outline, |start, end| {
            frontages.is_street_wall(start, end)
                || (has_corner_fronts && frontages.is_cut_corner(start, end))
        });
        Massing {
            tiers,
            roof,
            fronts,
        }
    }

    /// Returns the tiers on a footprint: one, and one more for each setback that there is room for.
    fn stack_tiers(&self, footprint: Polygon, frontages: &Frontages, rng: &mut Rng) -> Vec<Tier> {
        let is_tower = self.floors > 14;
        let mut tiers = vec![Tier::upright(footprint, self.floors)];
        let mut last_setback_floor = 0;
        for Setback { floor, depth_m } in self.random_setbacks(rng) {
            let below = tiers.len() - 1;
            // Towers also draw back from their neighbours, so that every side can have windows.
            let party_wall_depth_m = if is_tower { depth_m * 0.7 } else { 0.0 };
            let mut outline = tiers[below].outline.inset_per_edge(|start, end| {
                if frontages.is_street_wall(start, end) {
                    depth_m
                } else {
                    party_wall_depth_m
                }
            });
            let is_within_top_tier = floor > last_setback_floor && floor < self.floors;
            if is_within_top_tier && outline.min_width() >= MIN_TIER_THICKNESS_M {
                if self.family == BuildingFamily::GlassTower && below == 0 {
                    outline = random_glass_shaft(outline, rng);
                }
                tiers[below].top_floor = floor;
                tiers.push(Tier::upright(
                    outline.without_short_edges(MIN_WALL_M),
                    self.floors,
                ));
                last_setback_floor = floor;
            }
        }
        tiers
    }

    /// Splits a plain rectangular block of over four floors, with a long street wall, into a base
    /// of one or two floors and wings around light courts.
    fn add_light_courts(&self, tiers: &mut Vec<Tier>, frontages: &Frontages, rng: &mut Rng) {
        const MIN_STREET_WALL_M: f32 = 21.0;
        let [base] = &mut tiers[..] else { return };
        let long_street_wall = base.outline.edges().position(|(start, end)| {
            start.distance(end) > MIN_STREET_WALL_M && frontages.is_street_wall(start, end)
        });
        if let Some(edge) = long_street_wall
            && self.floors > 4
            && base.outline.is_axis_aligned_rectangle()
        {
            let wings = Tier::upright(with_light_courts(&base.outline, edge), self.floors);
            base.top_floor = 1 + rng.index_below(2) as u32;
            tiers.push(wings);
        }
    }

    /// Draws the setbacks that the family would have, from the lowest up.
    fn random_setbacks(&self, rng: &mut Rng) -> Vec<Setback> {
        let floors = self.floors;
        let floor_at = |share: f32| (floors as f32 * share) as u32;
        let podium_floors = 3 + rng.index_below(5) as u32;
        match self.family {
            BuildingFamily::GlassTower if rng.chance(0.45) => vec![
                Setback {
                    floor: podium_floors,
                    depth_m: rng.between(2.5, 5.0),
                },
                Setback {
                    floor: floor_at(rng.between(0.7, 0.9)),
                    depth_m: rng.between(2.0, 4.0),
                },
            ],
            BuildingFamily::GlassTower | BuildingFamily::ConcreteOffice => vec![Setback {
                floor: podium_floors,
                depth_m: rng.between(2.5, 5.5),
            }],
            BuildingFamily::DecoTower => {
                let street_wall_floors = (podium_floors + 5).min(floor_at(0.45));
                let setback_floors = [
                    street_wall_floors,
                    floor_at(rng.between(0.5, 0.62)),
                    floor_at(rng.between(0.7, 0.8)),
                    floor_at(rng.between(0.86, 0.94)),
                ];
                setback_floors
                    .map(|floor| Setback {
                        floor,
                        depth_m: rng.between(1.8, 3.2),
                    })
                    .into()
            }
            BuildingFamily::MasonryOffice | BuildingFamily::Apartments if floors > 10 => {
                let first_floor = floor_at(rng.between(0.55, 0.8));
                vec![
                    Setback {
                        floor: first_floor,
                        depth_m: rng.between(2.0, 3.5),
                    },
                    Setback {
                        floor: (first_floor + floors) / 2 + 1,
                        depth_m: rng.between(1.8, 3.0),
                    },
                ]
            }
            _ => Vec::new(),
        }
    }

    /// Returns the roofs that such a building may have. One listed twice is twice as likely.
    fn roof_choices(&self) -> &'static [Roof] {
        use Roof::*;
        let Self {
            family,
            character,
            floors,
        } = *self;
        match family {
            BuildingFamily::GlassTower | BuildingFamily::ConcreteOffice if floors > 45 => {
                &[Flat, Flat, Mast]
            }
            BuildingFamily::DecoTower if floors > 40 => &[Spire, Spire, Pyramid, Flat],
            BuildingFamily::DecoTower => &[Flat, Flat, Pyramid],
            BuildingFamily::House => &[Gable, Gable, Hip],
            _ if character == DistrictCharacter::OldTown && floors < 12 => {
                &[Gable, Gable, Gable, Mansard]
            }
            BuildingFamily::Tenement if character == DistrictCharacter::Suburb => {
                &[Gable, Hip, Mansard, Flat]
            }
            BuildingFamily::Apartments if character == DistrictCharacter::Parkside => {
                &[Mansard, Flat]
            }
            BuildingFamily::RowHouse | BuildingFamily::Tenement
                if character == DistrictCharacter::Painted =>
            {
                &[Gable, Hip, Flat]
            }
            BuildingFamily::RowHouse if character == DistrictCharacter::Brownstone => {
                &[Flat, Flat, Flat, Mansard]
            }
            BuildingFamily::MasonryOffice => &[Flat, Flat, Flat, Mansard, Hip],
            BuildingFamily::Apartments | BuildingFamily::Tenement => {
                &[Flat, Flat, Flat, Flat, Flat, Mansard]
            }
            BuildingFamily::RowHouse => &[Flat, Flat, Gable, Gable, Mansard, Hip],
            BuildingFamily::Warehouse => &[Flat, Gable],
            _ => &[Flat],
        }
    }

    /// Draws a roof for the `top` tier's outline. A kind that does not suit it becomes flat.
    fn random_roof(&self, top: &Polygon, rng: &mut Rng) -> RoofForm {
        use Roof::*;
        let width_m = top.min_width();
        let has_lifts = self.floors > 12 && width_m > MIN_TIER_THICKNESS_M;
        let (kind, rise_m) = match rng.pick(self.roof_choices()) {
            kind @ (Gable | Hip) if top.is_axis_aligned_rectangle() => {
                (kind, (width_m * 0.3).clamp(2.6, 5.5))
            }
            Mansard if width_m > 6.0 => (Mansard, 3.2),
            Pyramid => (Pyramid, width_m * rng.between(0.5, 0.95)),
            Spire => (Spire, width_m * 0.9 + rng.between(18.0, 42.0)),
            Mast => (Mast, rng.between(28.0, 60.0)),
            // What rises from a flat roof is the housing of the stairs and lifts.
            _ if has_lifts => (Flat, rng.between(4.0, 7.0)),
            _ => (Flat, 2.6),
        };
        RoofForm { kind, rise_m }
    }
}

/// By chance, notches the corners of a deco tower's tiers above its base, if all are rectangles.
fn maybe_notch_shaft(shaft: &mut [Tier], rng: &mut Rng) {
    const CHANCE: f32 = 0.6;
    const NOTCH_M: f32 = 2.4;
    if rng.chance(CHANCE)
        && shaft
            .iter()
            .all(|tier| tier.outline.is_axis_aligned_rectangle())
    {
        for tier in shaft {
            tier.outline = with_notched_corners(&tier.outline, NOTCH_M);
        }
    }
}

/// Returns a glass tower's plan above its podium. A rectangle may have its corners chamfered, or
/// chamfered twice so that they look rounded.
fn random_glass_shaft(outline: Polygon, rng: &mut Rng) -> Polygon {
    let depth_m = outline.min_width() * rng.between(0.08, 0.17);
    let chamfered = |outline: &Polygon, depth_m: f32| {
        cut_corners(
            outline,
            |_, cosine| if cosine > -0.8 { depth_m } else { 0.0 },
        )
    };
    match rng.index_below(5) {
        0 | 1 if outline.is_axis_aligned_rectangle() => chamfered(&outline, depth_m),
        2 if outline.is_axis_aligned_rectangle() => {
            chamfered(&chamfered(&outline, depth_m * 1.2), depth_m * 0.3)
        }
        _ => outline,
    }
}
