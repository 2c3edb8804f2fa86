//! Designs what stands on a builder's lot, by the same grammar as every other building.
//!
//! Each design is drawn in the lot's own frame, where its front runs along x, and is then placed.

mod industry;
mod sites;
mod works;
mod zoned;

pub use works::convert_to_works;

use super::bare_building;
use super::massing::{Massing, RoofForm};
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Rng;
use crate::city::{
    Building, BuildingFamily, City, Installation, Lot, LotCondition, LotId, LotUse, Prop,
    PropFooting, PropKind, Roof, SIDEWALK_LEVEL_M, Tier, Zone,
};
use crate::derive::{CityContext, fronted_road};
use glam::Vec2;

/// The way to the road, in a lot's frame.
const TO_ROAD: Vec2 = Vec2::NEG_Y;

/// What stands on a lot. The building has no id yet.
#[derive(Default)]
pub struct LotDesign {
    pub building: Option<Building>,
    pub props: Vec<Prop>,
}

/// A design in progress, in its lot's frame.
struct LotDesigner<'a> {
    city: &'a City,
    context: CityContext<'a>,
    id: LotId,
    lot: &'a Lot,
    outline: Polygon,
    /// The frontage and the greatest depth.
    size_m: Vec2,
    rng: Rng,
    design: LotDesign,
}

/// Designs a lot as its use, its level and its condition call for. The same lot always gets the
/// same building at one level, so a site rises into what it has shown.
pub fn design_lot(city: &City, id: LotId, lot: &Lot, year: u16) -> LotDesign {
    let mut designer = LotDesigner::new(city, id, lot);
    match (lot.condition, lot.usage) {
        (LotCondition::Rubble, _) => designer.strew_rubble(),
        (LotCondition::Vacant, _) | (_, LotUse::Landmark) => {}
        (_, LotUse::Works(kind)) => designer.design_works(kind),
        (_, LotUse::Zoned(Zone::Industry)) => designer.design_factory(),
        (_, LotUse::Zoned(zone)) => designer.design_homes_or_shops(zone),
    }
    match lot.condition {
        LotCondition::Rising => designer.turn_into_site(),
        LotCondition::Abandoned => designer.let_decay(),
        LotCondition::Vacant | LotCondition::Standing | LotCondition::Rubble => {}
    }
    designer.place(year)
}

impl<'a> LotDesigner<'a> {
    fn new(city: &'a City, id: LotId, lot: &'a Lot) -> Self {
        let frame = lot.frame();
        // To the centimetre, so that a rectangle lies exactly along the axes.
        let to_lot = |&vertex: &Vec2| (frame.to_lot(vertex) * 100.0).round() / 100.0;
        let outline = Polygon {
            vertices: lot.outline.vertices.iter().map(to_lot).collect(),
        };
        let context = CityContext::of(city);
        Self {
            city,
            rng: context
                .stream("growth's designs")
                .rng_at(id.0.into(), lot.level.max(1).into()),
            context,
            id,
            lot,
            size_m: Vec2::new(outline.vertices[1].x, outline.bounds().max.y),
            outline,
            design: LotDesign::default(),
        }
    }

    /// Puts up a building with no colour or use yet.
    fn build(&mut self, family: BuildingFamily, floor_m: f32, massing: Massing) -> &mut Building {
        let floors = massing.tiers[massing.tiers.len() - 1].top_floor;
        let outline = self.lot.outline.clone();
        let building = bare_building(
            &self.context,
            outline,
            family,
            floor_m * floors as f32,
            massing,
        );
        self.design.building.insert(building)
    }

    /// The massing of one block that faces the road. It covers as much of `plan` as is on the lot.
    fn hall(&self, plan: Rect, floors: u32, roof: Roof, rise_m: f32) -> Massing {
        let on_lot = self
            .outline
            .edges()
            .fold(plan.to_polygon(), |part, (start, end)| {
                part.clipped_to_half_plane(start, (end - start).normalize().perp())
            });
        let has_front = |(start, end): (Vec2, Vec2)| end.x - start.x > 3.0 && start.y == end.y;
        let is_usable = on_lot.edges().any(has_front) && on_lot.min_width() > 3.0;
        let outline = if is_usable {
            on_lot
        } else {
            self.outline.clone()
        };
        let suits_roof =
            outline.is_axis_aligned_rectangle() || !matches!(roof, Roof::Sawtooth | Roof::Vault);
        let kind = if suits_roof { roof } else { Roof::Flat };
        Massing::with_front_towards(
            TO_ROAD,
            vec![Tier::upright(outline, floors)],
            RoofForm { kind, rise_m },
        )
    }

    /// Stands a prop on the ground, facing the road.
    fn add(&mut self, kind: PropKind, point: impl Into<Vec2>) -> &mut Prop {
        let position = point.into().extend(SIDEWALK_LEVEL_M);
        let index = self.design.props.len();
        self.design
            .props
            .push(Prop::new(kind, position, TO_ROAD, PropFooting::Ground));
        &mut self.design.props[index]
    }

    fn install(&mut self, kind: Installation, point: impl Into<Vec2>) -> &mut Prop {
        self.add(PropKind::Installation(kind), point)
    }

    fn plant_tree(&mut self, point: impl Into<Vec2>, mean_scale: f32) {
        let position = point.into().extend(SIDEWALK_LEVEL_M);
        let tree = Prop::random_tree(position, mean_scale, PropFooting::Ground, &mut self.rng);
        self.design.props.push(tree);
    }

    /// Whether a circle lies on the lot, and clear of its building.
    fn has_room(&self, centre: Vec2, radius_m: f32) -> bool {
        let is_clear_of =
            |building: &Building| building.tiers[0].outline.distance_outside(centre) > radius_m;
        self.outline.contains(centre)
            && self.outline.distance_to_outline(centre) > radius_m
            && self.design.building.as_ref().is_none_or(is_clear_of)
    }

    /// Moves the design from the lot's frame to its place in the city.
    fn place(self, year: u16) -> LotDesign {
        let frame = self.lot.frame();
        let mut design = self.design;
        for prop in &mut design.props {
            prop.position = frame
                .to_grid(prop.position.truncate())
                .extend(prop.position.z);
            prop.facing = frame.along.rotate(prop.facing);
        }
        if let Some(building) = &mut design.building {
            for tier in &mut building.tiers {
                tier.outline = frame.polygon_to_grid(&tier.outline);
            }
            building.year_built = year;
            (building.street_name_index, building.house_number) = address_of(self.city, self.lot);
        }
        design
    }
}

/// The index of a lot's street's name, and its number. An address outlasts its buildings. Numbers
/// follow the distance along the street, with the odd ones on one side.
fn address_of(city: &City, lot: &Lot) -> (u32, u32) {
    const METRES_PER_NUMBER: f32 = 9.0;
    if let Some(former) = lot.building.map(|index| &city.buildings[index]) {
        return (former.street_name_index, former.house_number);
    }
    let road =
        fronted_road(city, lot).unwrap_or_else(|| city.streets.nearest_road(lot.front_middle()));
    let along = lot.frame().along;
    let axis = if along.x.abs() > along.y.abs() {
        Vec2::X
    } else {
        Vec2::Y
    };
    let from_edge_m = (lot.front_middle() - city.terrain.built_bounds.min).dot(axis);
    let is_even = along.dot(axis) > 0.0;
    let number = 2 * (from_edge_m / METRES_PER_NUMBER) as u32 + 1 + u32::from(is_even);
    (city.streets.roads[road].name_index, number)
}
