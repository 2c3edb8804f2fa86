//! The section `edits`: what can be undone and redone, and the records of edits in the log.

use serde::{Deserialize, Serialize};

use super::game::{Lot, WorksKind, Zone};
use super::plan::{Building, Control, Footway, Junction, Mound, Place, Prop, Road, RoadClass};
use super::records::*;
use super::travel::BusLine;
use crate::{city, edit};

#[derive(Default, Serialize, Deserialize)]
pub struct Edits {
    pub undo: Vec<PastEdit>,
    pub redo: Vec<PastEdit>,
    pub evicted_count: u64,
}

wrappers! {
    FloorCount(u16) = u16 {
        from_live: |count| *count,
        into_live: |count, _| {
            require((1..=edit::MAX_FLOORS).contains(&count), "a number of floors is out of range")?;
            Ok(count)
        },
    }

    Outline(Vec<Flat>) = Vec<glam::Vec2> {
        from_live: |points| Record::from_live(points),
        into_live: |points, lengths| {
            require((3..=edit::MAX_POINTS).contains(&points.len()), "a zone has no outline")?;
            points.into_live(lengths)
        },
    }

    WoodRadius(f32) = f32 {
        from_live: |radius_m| *radius_m,
        into_live: |radius_m, _| checked_radius(radius_m, edit::WOOD_RADII_M),
    }

    MoundRadius(f32) = f32 {
        from_live: |radius_m| *radius_m,
        into_live: |radius_m, _| checked_radius(radius_m, edit::MOUND_RADII_M),
    }
}

records! {
    struct PastEdit = city::PastEdit { summary: String, change: PlanChange }
    struct PlanChange = city::PlanChange {
        junctions: Pairs<JunctionRef, Option<Junction>>,
        roads: Pairs<RoadRef, Option<Road>>,
        footways: Pairs<FootwayRef, Option<Footway>>,
        buildings: Pairs<BuildingRef, Option<Building>>,
        props: Pairs<PropRef, Option<Prop>>,
        places: Pairs<PlaceRef, Option<Place>>,
        lots: Pairs<LotRef, Option<Lot>>,
        mounds: Option<Vec<Mound>>,
        bus_lines: Option<Vec<BusLine>>,
    }
    enum Edit = edit::Edit {
        Build { kind: WayKind, points: Vec<Flat> },
        RemoveRoad { near: Flat },
        RemoveBuilding { near: Flat },
        Control { control: Control, near: Flat },
        Floors { count: FloorCount, near: Flat },
        Raise(mound: Mound),
        Undo,
        Redo,
        Zone { zone: Option<Zone>, outline: Outline },
        Works { kind: WorksKind, near: Flat },
        Plant { centre: Flat, radius_m: WoodRadius },
        Level { centre: Flat, radius_m: MoundRadius },
        BusLine { stops: Vec<Flat> },
        RemoveBusLine { near: Flat },
    }
    enum WayKind = edit::WayKind { Road(class: RoadClass), Bridge, Tunnel, Path }
}

fn checked_radius(radius_m: f32, [min_m, max_m]: [f32; 2]) -> Result<f32, Damage> {
    require(
        (min_m..=max_m).contains(&radius_m),
        "a radius is out of range",
    )?;
    Ok(radius_m)
}
