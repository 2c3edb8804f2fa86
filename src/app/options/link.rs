//! A city, a moment and a view as one line of text, in the form of a URL's query.

use super::CameraPerson;
use super::values;
use crate::base::math::wrap_angle;
use crate::camera::{Camera, Lens, Mode, Rig};
use crate::chart::Layer;
use crate::city::EYE_HEIGHT_M;
use crate::generate::GENERATOR;
use crate::recipe::{InputError, Recipe, excerpt, parse_number};
use crate::world::World;
use clap::ValueEnum;
use glam::Vec3;

/// A player whose heading is within this many radians of the view's needs no `facing`.
const STRAIGHT_AHEAD: f32 = 1e-3;

#[derive(Clone, Debug, Default)]
pub struct Link {
    /// Keys of the recipe, with their values.
    pub recipe: Vec<(String, String)>,
    pub mode: Option<Mode>,
    pub camera: Option<CameraPerson>,
    pub at: Option<String>,
    pub pose: Option<[f32; 5]>,
    pub focus: Option<[f32; 3]>,
    pub facing: Option<f32>,
    pub overlay: Option<Layer>,
    pub fov: Option<f32>,
    pub azimuth: Option<u8>,
    pub span: Option<f32>,
    generator: Option<String>,
}

fn name(choice: &impl ValueEnum) -> String {
    choice
        .to_possible_value()
        .map(|value| value.get_name().into())
        .unwrap_or_default()
}

fn choice<T: ValueEnum>(key: &str, text: &str) -> Result<T, InputError> {
    let names = || {
        T::value_variants()
            .iter()
            .map(name)
            .collect::<Vec<String>>()
            .join(", ")
    };
    T::from_str(text.trim(), true).map_err(|_| {
        InputError(format!(
            "{key} is \"{}\", but must be one of {}",
            excerpt(text),
            names()
        ))
    })
}

impl Link {
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let (link, faults) = Self::salvage(text);
        faults.into_iter().next().map_or(Ok(link), Err)
    }

    /// All that can be read of a link, and what is wrong with the rest. Of a whole URL, only what follows the `#` counts.
    pub fn salvage(text: &str) -> (Self, Vec<InputError>) {
        let query = text.split_once('#').map_or(text, |(_, query)| query).trim();
        let mut link = Self::default();
        if !query.contains('=') {
            let fault = InputError(
                "a link is like seed=harbour&time=18:30, as \"Copy link\" gives it".into(),
            );
            return (link, vec![fault]);
        }
        let entries = form_urlencoded::parse(query.as_bytes());
        let faults = entries
            .filter_map(|(key, value)| link.set(&key.trim().to_lowercase(), &value).err())
            .collect();
        (link, faults)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        match key {
            "mode" => self.mode = Some(choice("mode", value)?),
            "camera" => self.camera = Some(choice("camera", value)?),
            "at" => self.at = Some(value.into()),
            "pose" => self.pose = Some(values::pose(value)?),
            "focus" => self.focus = Some(values::pose(value)?),
            "facing" => self.facing = Some(parse_number("facing", value, -360.0, 360.0)?),
            "overlay" => self.overlay = Some(choice("overlay", value)?),
            "fov" => self.fov = Some(values::fov(value)?),
            "azimuth" => {
                self.azimuth = Some(parse_number("azimuth", value, 0.0, 3.0)?.round() as u8)
            }
            "span" => self.span = Some(values::span(value)?),
            "v" => self.generator = Some(value.trim().into()),
            _ => {
                Recipe::default().set(key, value)?;
                self.recipe.push((key.into(), value.into()));
            }
        }
        Ok(())
    }

    pub fn warning(&self) -> Option<&'static str> {
        let is_foreign = self
            .generator
            .as_ref()
            .is_some_and(|own| *own != GENERATOR.to_string());
        is_foreign.then_some(
            "This link was made by another version of the generator, so the city may differ.",
        )
    }

    /// The link to a city that need not have been built, with no view.
    pub fn to_city(recipe: &Recipe) -> String {
        let mut entries = recipe.changes();
        entries.push(("v", GENERATOR.to_string()));
        query(entries)
    }

    /// The link to what `camera` shows now.
    pub fn text(world: &World, rig: &Rig, camera: &Camera, overlay: Option<Layer>) -> String {
        let recipe = world.present_recipe();
        let compass = world.city().compass();
        let position = |point: Vec3| {
            let spot = compass.east_north(point.truncate());
            format!("{:.2},{:.2},{:.2}", spot.x, spot.y, point.z.max(0.0))
        };
        let mut entries = recipe.changes();
        let pose = camera.pose;
        let rider = world.avatar(0.0).filter(|_| rig.mode.travel().is_some());
        entries.push(("mode", name(&rig.mode)));
        entries.extend(rider.map(|_| {
            (
                "camera",
                name(&if rig.is_within() {
                    CameraPerson::First
                } else {
                    CameraPerson::Third
                }),
            )
        }));
        let heading_deg = compass.heading_deg(pose.yaw);
        let pitch_deg = pose.pitch.to_degrees();
        entries.push((
            "pose",
            format!(
                "{},{heading_deg:.3},{pitch_deg:.3}",
                position(pose.position)
            ),
        ));
        let focus = rider.map_or(rig.focus, |avatar| avatar.position + Vec3::Z * EYE_HEIGHT_M);
        entries.push(("focus", position(focus)));
        let facing = rider
            .map(|avatar| avatar.yaw())
            .filter(|yaw| wrap_angle(yaw - pose.yaw).abs() > STRAIGHT_AHEAD);
        entries.extend(facing.map(|yaw| ("facing", format!("{:.2}", compass.heading_deg(yaw)))));
        match camera.lens {
            Lens::Perspective { fov, .. } => {
                entries.push(("fov", format!("{:.1}", fov.to_degrees())))
            }
            Lens::Parallel { span_m } => entries.extend([
                ("azimuth", rig.azimuth.to_string()),
                ("span", format!("{span_m:.1}")),
            ]),
        }
        entries.extend(overlay.map(|layer| ("overlay", name(&layer))));
        entries.push(("v", GENERATOR.to_string()));
        query(entries)
    }
}

fn query(entries: Vec<(&str, String)>) -> String {
    // Commas and colons need no escaping after a URL's `#`, and read better without.
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(entries)
        .finish()
        .replace("%2C", ",")
        .replace("%3A", ":")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::commands::cli::Arguments;
    use crate::app::options::viewpoint;
    use clap::Parser;

    fn open(flags: &[&str]) -> (World, Rig) {
        let mut arguments = Arguments::try_parse_from([&["isolario"], flags].concat()).unwrap();
        arguments
            .city
            .link
            .iter()
            .for_each(|link| arguments.view.follow(link));
        let mut world = World::new(&arguments.city.recipe().unwrap()).unwrap();
        let rig = viewpoint::start(&mut world, &arguments.view).unwrap();
        (world, rig)
    }

    #[test]
    fn a_link_reopens_the_same_city_moment_and_view_in_every_mode() {
        for (mode, place) in [
            ("walk", "street"),
            ("drive", "avenue"),
            ("bike", "park"),
            ("heli", "midtown"),
            ("orbit", "skyline"),
            ("iso", "harbour"),
        ] {
            let city = [
                "--seed",
                "Zürich & #1 = 100%2C+",
                "--scale",
                "0.06",
                "--set",
                "heights.beta=1.1",
                "--cars",
                "0",
                "--time",
                "21:07",
                "--weather",
                "fog",
            ];
            let (world, rig) = open(
                &[
                    &city[..],
                    &[
                        "--mode",
                        mode,
                        "--at",
                        place,
                        "--fov",
                        "70",
                        "--azimuth",
                        "2",
                    ],
                ]
                .concat(),
            );
            let camera = rig.camera(&world, 0.0);
            let text = Link::text(&world, &rig, &camera, None);
            let (again, rig_again) =
                open(&["--link", &format!(" https://example.org/city/#{text}\r\n")]);
            let seen = rig_again.camera(&again, 0.0);
            let ahead = camera.pose.position + camera.axes() * Vec3::new(70.0, 40.0, -200.0);
            assert_eq!(
                (again.city().recipe(), rig_again.mode),
                (world.city().recipe(), rig.mode),
                "{text}"
            );
            assert!(
                seen.pose.position.distance(camera.pose.position) < 0.5
                    && seen
                        .spot(ahead, 1.5)
                        .unwrap()
                        .distance(camera.spot(ahead, 1.5).unwrap())
                        < 0.01,
                "{text}: {seen:?} {camera:?}"
            );
        }
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            cases: 3000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(8),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn any_text_gives_a_link_in_range_or_a_refusal(
            entries in proptest::collection::vec(
                (
                    "seed|scale|cars|people|date|time|weather|mode|camera|at|pose|focus|facing|overlay|fov|azimuth|span|v|heights.beta|\\PC{0,6}",
                    "((-?[0-9]{1,3}|[0-9]{4,40}|1e[0-9]{1,3}|nan|-?inf|%[0-9a-f]{0,2}|iso|\\PC{0,3})[,:.-]?){0,6}",
                ),
                0..6,
            )
        ) {
            let text: String = entries.iter().map(|(key, value)| format!("{key}={value}&")).collect();
            let (link, faults) = Link::salvage(&text);
            assert_eq!(Link::parse(&text).is_ok(), faults.is_empty());
            let numbers = link.pose.into_iter().flatten().chain(link.focus.into_iter().flatten());
            assert!(numbers.chain(link.fov).chain(link.span).all(|number| number.abs() <= 60_000.0), "{link:?}");
            assert!(link.recipe.iter().all(|(key, value)| Recipe::default().set(key, value).is_ok()));
        }
    }

    #[test]
    fn a_damaged_link_names_its_fault_and_a_foreign_one_warns() {
        for (text, cause) in [
            ("harbour", "seed=harbour"),
            ("seed=a&mode=boat", "walk, drive"),
            ("sead=a", "\"seed\""),
            ("pose=1,2", "five"),
            ("scale=99", "25"),
        ] {
            let refusal = Link::parse(text).unwrap_err().to_string();
            assert!(refusal.contains(cause), "{refusal}");
        }
        assert!(
            Link::parse("seed=a&v=0").unwrap().warning().is_some()
                && Link::parse("#Seed=a").unwrap().warning().is_none()
        );
    }
}
