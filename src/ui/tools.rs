//! The builder's tools, and the ghost of what the one in hand would do.

use crate::base::polygon::Polygon;
use crate::city::{Control, RoadClass, Service, WorksKind, Zone};
use crate::edit::WayKind;
use crate::game::Remedy;
use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BuildTool {
    Way(WayKind),
    Control(Control),
    BusLine,
    WithdrawLine,
    /// `None` takes the zone off.
    Zone(Option<Zone>),
    Works(WorksKind),
    Raise,
    Lower,
    Level,
    Trees,
    Bulldozer,
}

/// How a road is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drawing {
    #[default]
    Straight,
    /// Through three points.
    Curved,
    /// In place of the road that is pointed at.
    Upgrade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolGroup {
    Roads,
    Junctions,
    Buses,
    Zones,
    Utilities,
    Services,
    Leisure,
    Ports,
    Land,
    Bulldoze,
}

const WAYS: [(WayKind, &str, &str); 10] = [
    (
        WayKind::Road(RoadClass::Street),
        "Street",
        "One lane each way, with parking.",
    ),
    (
        WayKind::Road(RoadClass::Lane),
        "Lane",
        "Narrow, slow and cheap.",
    ),
    (
        WayKind::Road(RoadClass::OneWay),
        "One-way",
        "Two lanes, the way that you draw it.",
    ),
    (
        WayKind::Road(RoadClass::Avenue),
        "Avenue",
        "Two fast lanes each way, with parking.",
    ),
    (
        WayKind::Road(RoadClass::Boulevard),
        "Boulevard",
        "Two lanes each way.",
    ),
    (
        WayKind::Road(RoadClass::Parkway),
        "Parkway",
        "Two lanes and a cycle lane each way.",
    ),
    (
        WayKind::Road(RoadClass::Busway),
        "Busway",
        "A lane and a bus lane each way.",
    ),
    (
        WayKind::Bridge,
        "Bridge",
        "A street over water and over other roads.",
    ),
    (
        WayKind::Tunnel,
        "Tunnel",
        "A street under all that lies between its ends.",
    ),
    (WayKind::Path, "Path", "For people on foot."),
];

impl ToolGroup {
    #[rustfmt::skip]
    pub const ALL: [Self; 10] = {
        use ToolGroup::*;
        [Roads, Junctions, Buses, Zones, Utilities, Services, Leisure, Ports, Land, Bulldoze]
    };

    fn of_service(service: Service) -> Self {
        match service {
            Service::Power | Service::Water | Service::Waste => Self::Utilities,
            Service::Police | Service::Fire | Service::Health | Service::Schools => Self::Services,
            Service::Leisure => Self::Leisure,
            Service::Trade => Self::Ports,
        }
    }

    pub fn tools(self) -> impl Iterator<Item = BuildTool> {
        BuildTool::all().filter(move |tool| tool.group() == self)
    }
}

impl BuildTool {
    /// Every tool, by group.
    pub fn all() -> impl Iterator<Item = Self> {
        let ways = WAYS.map(|(kind, ..)| Self::Way(kind));
        let controls = [
            Control::Signals,
            Control::Roundabout,
            Control::GiveWay,
            Control::Stop,
        ]
        .map(Self::Control);
        let zones = Zone::ALL
            .map(Some)
            .into_iter()
            .chain([None])
            .map(Self::Zone);
        let works = WorksKind::ALL.iter().copied().map(Self::Works);
        let rest = [
            Self::Trees,
            Self::Raise,
            Self::Lower,
            Self::Level,
            Self::Bulldozer,
        ];
        ways.into_iter()
            .chain(controls)
            .chain([Self::BusLine, Self::WithdrawLine])
            .chain(zones)
            .chain(works)
            .chain(rest)
    }

    /// The tool that brings a remedy about, if one does.
    pub fn for_remedy(remedy: Remedy) -> Option<Self> {
        match remedy {
            Remedy::Road => Some(Self::Way(WayKind::Road(RoadClass::Street))),
            Remedy::Zone(zone) => Some(Self::Zone(Some(zone))),
            Remedy::Works(kind) => Some(Self::Works(kind)),
            Remedy::Budget | Remedy::Time => None,
        }
    }

    pub fn group(self) -> ToolGroup {
        match self {
            Self::Way(_) => ToolGroup::Roads,
            Self::Control(_) => ToolGroup::Junctions,
            Self::BusLine | Self::WithdrawLine => ToolGroup::Buses,
            Self::Zone(_) => ToolGroup::Zones,
            Self::Works(kind) => ToolGroup::of_service(kind.traits().service),
            Self::Raise | Self::Lower | Self::Level | Self::Trees => ToolGroup::Land,
            Self::Bulldozer => ToolGroup::Bulldoze,
        }
    }

    /// Its label, and a sentence on what it does.
    pub fn texts(self) -> (&'static str, &'static str) {
        match self {
            Self::Way(kind) => WAYS
                .iter()
                .find(|way| way.0 == kind)
                .map_or(("Road", ""), |&(_, label, what)| (label, what)),
            Self::Control(Control::Signals) => ("Signals", "For busy crossings."),
            Self::Control(Control::Roundabout) => {
                ("Roundabout", "It takes room, and seldom stops anyone.")
            }
            Self::Control(Control::Stop) => ("All-way stop", "Everyone stops, and goes in turn."),
            Self::Control(_) => ("Give way", "The minor roads wait for the main one."),
            Self::BusLine => (
                "New line",
                "Buses call at its stops both ways, every five minutes by day.",
            ),
            Self::WithdrawLine => ("Withdraw", "Ends a line that you have drawn."),
            Self::Zone(Some(Zone::Homes)) => ("Homes", "Houses, which grow into flats and towers."),
            Self::Zone(Some(Zone::Shops)) => ("Shops", "Shops, which grow into offices."),
            Self::Zone(Some(Zone::Industry)) => {
                ("Industry", "Jobs that need no dear land, and make smoke.")
            }
            Self::Zone(None) => ("No zone", "Clears lots, and all that stands on them."),
            Self::Works(kind) => (kind.traits().title, ""),
            Self::Raise => ("Raise", "Makes a hill."),
            Self::Lower => ("Lower", "Makes a hollow."),
            Self::Level => ("Level", "Evens out a hill or a hollow."),
            Self::Trees => ("Trees", "They raise the value of the land near by."),
            Self::Bulldozer => (
                "Bulldozer",
                "Removes a building, works, a vacant lot or a stretch of road.",
            ),
        }
    }

    /// Whether it works on a circle whose size can be set.
    pub fn has_radius(self) -> bool {
        self.group() == ToolGroup::Land
    }
}

/// The tool in hand, and how it is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToolChoice {
    pub tool: Option<BuildTool>,
    pub drawing: Drawing,
    pub radius_m: f32,
}

impl Default for ToolChoice {
    fn default() -> Self {
        Self {
            tool: None,
            drawing: Drawing::Straight,
            radius_m: 40.0,
        }
    }
}

/// What a click would do.
#[derive(Clone, Default)]
pub struct Ghost {
    /// The ground that it would take, and the ground that it would clear.
    pub taken: Vec<Polygon>,
    pub cleared: Vec<Polygon>,
    /// The outline and the height of each building that it would put up.
    pub massing: Vec<(Polygon, f32)>,
    /// The area that the tool covers, whatever comes of that.
    pub reach: Option<Polygon>,
    /// What it does and costs, or why it cannot.
    pub caption: String,
    pub is_refused: bool,
    pub cursor: Vec2,
}
