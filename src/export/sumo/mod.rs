//! The street network and the trips on it, as SUMO's plain XML.

mod network;
mod trips;

pub use trips::TripSummary;

use super::Crop;
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::city::{City, LaneId, RoadId};
use crate::recipe::InputError;
use crate::sim::TICK_S;
use crate::world::World;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, Event};
use std::collections::BTreeMap;
use std::fmt::Display;

/// Each file's name and contents, and how our own traffic fared on the same trips.
pub struct Scenario {
    pub files: Vec<(&'static str, Vec<u8>)>,
    pub tally: TripSummary,
}

/// The lanes of a road that run one way.
struct Edge {
    name: String,
    road: RoadId,
    /// Which end of the road it starts at.
    from: usize,
}

/// By their kerb lane; only those in the crop.
type Edges = BTreeMap<LaneId, Edge>;

type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

/// A document that is written to memory.
struct Xml {
    writer: Writer<Vec<u8>>,
    open: Vec<&'static str>,
}

impl Xml {
    fn new(root: &'static str) -> Self {
        let mut xml = Self {
            writer: Writer::new_with_indent(Vec::new(), b' ', 2),
            open: Vec::new(),
        };
        xml.write(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        xml.open(root, &[]);
        xml
    }

    fn write(&mut self, event: Event) {
        self.writer
            .write_event(event)
            .expect("memory takes whatever is written");
    }

    /// An attribute whose value is empty is left out.
    fn tag(name: &'static str, attributes: Attributes) -> BytesStart<'static> {
        let mut tag = BytesStart::new(name);
        for (key, value) in attributes {
            let value = value.to_string();
            if !value.is_empty() {
                tag.push_attribute((*key, value.as_str()));
            }
        }
        tag
    }

    fn add(&mut self, name: &'static str, attributes: Attributes) {
        self.write(Event::Empty(Self::tag(name, attributes)));
    }

    fn open(&mut self, name: &'static str, attributes: Attributes) {
        self.write(Event::Start(Self::tag(name, attributes)));
        self.open.push(name);
    }

    fn close(&mut self) {
        if let Some(name) = self.open.pop() {
            self.write(Event::End(BytesEnd::new(name)));
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.close();
        self.writer.get_mut().push(b'\n');
        self.writer.into_inner()
    }
}

fn edges(city: &City, crop: Crop) -> Edges {
    let roads = city
        .streets
        .roads
        .iter()
        .enumerate()
        .filter(|(_, road)| crop.keeps(road.bounds()));
    let ways = roads.flat_map(|(index, road)| {
        let first = city.network.road_lanes[index].start;
        let counts = road.class.lanes();
        [0, 1]
            .into_iter()
            .filter(move |&from| counts[from] > 0)
            .map(move |from| {
                let name = format!("{}{}", ["", "-"][from], ThingId::road(index).0);
                (
                    LaneId(first + (from * counts[0]) as u32),
                    Edge {
                        name,
                        road: RoadId::new(index),
                        from,
                    },
                )
            })
    });
    ways.collect()
}

fn configuration(options: &[(&'static str, &str)]) -> Vec<u8> {
    let mut xml = Xml::new("configuration");
    options
        .iter()
        .for_each(|(name, value)| xml.add(name, &[("value", value)]));
    xml.finish()
}

/// Runs the world on for `ticks`, to learn which trips are made.
pub async fn scenario(
    world: &mut World,
    crop: Crop,
    ticks: u64,
    progress: Progress,
) -> Result<Scenario, InputError> {
    let city = world.shared_city().clone();
    let raw_tick = world.simulation().raw_tick;
    let edges = edges(&city, crop);
    if edges.is_empty() {
        return Err(InputError("no road comes within that radius".into()));
    }
    let [connections, signals] = network::connections_and_signals(&city, &edges, raw_tick);
    let (routes, tally) = trips::record(world, &edges, ticks, progress).await;
    let end_s = format!("{:.1}", ticks as f64 * f64::from(TICK_S));
    let files = vec![
        ("city.nod.xml", network::nodes(&city, &edges)),
        ("city.edg.xml", network::edges(&city, &edges)),
        ("city.con.xml", connections),
        ("city.tll.xml", signals),
        ("city.rou.xml", routes),
        (
            "city.netccfg",
            configuration(&[
                ("node-files", "city.nod.xml"),
                ("edge-files", "city.edg.xml"),
                ("connection-files", "city.con.xml"),
                ("tllogic-files", "city.tll.xml"),
                ("output-file", "city.net.xml"),
                ("offset.disable-normalization", "true"),
                ("no-turnarounds", "true"),
            ]),
        ),
        (
            "city.sumocfg",
            configuration(&[
                ("net-file", "city.net.xml"),
                ("route-files", "city.rou.xml"),
                ("end", &end_s),
                ("step-length", &TICK_S.to_string()),
                ("step-method.ballistic", "true"),
            ]),
        ),
        (
            "recipe.toml",
            format!(
                "# Isolario {}\n{}",
                env!("CARGO_PKG_VERSION"),
                city.recipe.to_toml()
            )
            .into(),
        ),
    ];
    Ok(Scenario { files, tally })
}
