//! The section `edits`: what can be undone and redone, and the records of edits in the log.

use serde::{Deserialize, Serialize};

use super::plan::{Building, Control, Footway, Junction, Mound, Place, Prop, Road, RoadClass};
use super::records::*;
use crate::{city, edit};

#[derive(Default, Serialize, Deserialize)]
pub struct Edits {
    pub undo: Vec<PlanChange>,
    pub redo: Vec<PlanChange>,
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
}

records! {
    struct PlanChange = city::PlanChange {
        junctions: Pairs<JunctionRef, Option<Junction>>,
        roads: Pairs<RoadRef, Option<Road>>,
        footways: Pairs<FootwayRef, Option<Footway>>,
        buildings: Pairs<BuildingRef, Option<Building>>,
        props: Pairs<PropRef, Option<Prop>>,
        places: Pairs<PlaceRef, Option<Place>>,
        mounds: Option<Vec<Mound>>,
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
    }
    enum WayKind = edit::WayKind { Road(class: RoadClass), Bridge, Tunnel, Path }
}
