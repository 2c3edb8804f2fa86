//! A city, a moment and a view as one line of text, in the form of a URL's query.

use super::compass_pose::{CompassPoint, CompassPose};
use super::values::{self, NumberRange};
use super::{CameraPerson, PictureStyle};
use crate::base::math::wrap_angle;
use crate::camera::{Camera, Lens, Mode, PixelZoom, Rig};
use crate::chart::Layer;
use crate::city::{City, EYE_HEIGHT_M};
use crate::generate::GENERATOR_VERSION;
use crate::recipe::{InputError, Recipe, excerpt};
use crate::world::World;
use clap::ValueEnum;
use glam::Vec3;

/// A player whose heading is this close to the view's needs no `facing`.
const STRAIGHT_AHEAD_RAD: f32 = 1e-3;
const FACING_DEG: NumberRange = NumberRange::new("facing", -360.0, 360.0);
const AZIMUTH: NumberRange = NumberRange::new("azimuth", 0.0, 3.0);

/// A key of a link, with its value.
type LinkEntry = (&'static str, String);

/// A link that has been read. Its fields mean what those of [`super::ViewOptions`] do.
#[derive(Clone, Debug, Default)]
pub struct Link {
    /// Keys of the recipe with their values, each of which [`Recipe::set`] has accepted.
    pub recipe_entries: Vec<(String, String)>,
    pub mode: Option<Mode>,
    pub camera: Option<CameraPerson>,
    pub at: Option<String>,
    pub pose: Option<CompassPose>,
    pub focus: Option<CompassPoint>,
    pub facing_deg: Option<f32>,
    pub overlay: Option<Layer>,
    pub fov_deg: Option<f32>,
    pub azimuth: Option<u8>,
    pub span_m: Option<f32>,
    pub style: Option<PictureStyle>,
    pub zoom: Option<PixelZoom>,
    /// Whether it names another version of the generator than this program's.
    is_from_other_generator: bool,
}

/// The name of a choice, as a flag takes it.
fn choice_name(choice: &impl ValueEnum) -> String {
    choice
        .to_possible_value()
        .map(|value| value.get_name().into())
        .unwrap_or_default()
}

/// Reads the name of a choice in any case. The error names `key` and lists the choices.
fn parse_choice<T: ValueEnum>(key: &str, text: &str) -> Result<T, InputError> {
    let ignore_case = true;
    T::from_str(text.trim(), ignore_case).map_err(|_| {
        let names: Vec<String> = T::value_variants().iter().map(choice_name).collect();
        InputError(format!(
            "{key} is \"{}\", but must be one of {}",
            excerpt(text),
            names.join(", ")
        ))
    })
}

impl Link {
    /// Reads a link, and fails at the first thing that is wrong with it.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let (link, errors) = Self::parse_leniently(text);
        match errors.into_iter().next() {
            Some(error) => Err(error),
            None => Ok(link),
        }
    }

    /// Returns all that can be read of a link, and what is wrong with the rest. Of a whole URL,
    /// only what follows the `#` counts.
    pub fn parse_leniently(text: &str) -> (Self, Vec<InputError>) {
        let query = text.split_once('#').map_or(text, |(_, query)| query).trim();
        let mut link = Self::default();
        if !query.contains('=') {
            let error = InputError(
                "a link is like seed=harbour&time=18:30, as \"Copy link\" gives it".into(),
            );
            return (link, vec![error]);
        }
        let mut errors = Vec::new();
        for (key, value) in form_urlencoded::parse(query.as_bytes()) {
            if let Err(error) = link.parse_entry(&key.trim().to_lowercase(), &value) {
                errors.push(error);
            }
        }
        (link, errors)
    }

    /// Reads one entry into its field. Any key that is not of the view must be one of the recipe.
    fn parse_entry(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        match key {
            "mode" => self.mode = Some(parse_choice(key, value)?),
            "camera" => self.camera = Some(parse_choice(key, value)?),
            "at" => self.at = Some(value.into()),
            "pose" => self.pose = Some(CompassPose::parse(value)?),
            "focus" => self.focus = Some(CompassPoint::parse(value)?),
            "facing" => self.facing_deg = Some(FACING_DEG.parse(value)?),
            "overlay" => self.overlay = Some(parse_choice(key, value)?),
            "fov" => self.fov_deg = Some(values::FOV_DEG.parse(value)?),
            "azimuth" => self.azimuth = Some(AZIMUTH.parse(value)?.round() as u8),
            "span" => self.span_m = Some(values::SPAN_M.parse(value)?),
            "style" => self.style = Some(parse_choice(key, value)?),
            "zoom" => self.zoom = Some(PixelZoom::parse(value)?),
            "v" => self.is_from_other_generator = value.trim() != GENERATOR_VERSION.to_string(),
            _ => {
                Recipe::default().set(key, value)?;
                self.recipe_entries.push((key.into(), value.into()));
            }
        }
        Ok(())
    }

    /// What to tell the user if the link was made by another version of the generator.
    pub fn version_warning(&self) -> Option<&'static str> {
        self.is_from_other_generator.then_some(
            "This link was made by another version of the generator, so the city may differ.",
        )
    }

    /// The link to a city that need not have been built, with no view.
    pub fn to_city(recipe: &Recipe) -> String {
        encode_link(recipe.non_default_entries())
    }

    /// The link to what `camera` shows now.
    pub fn to_view(world: &World, rig: &Rig, camera: &Camera, overlay: Option<Layer>) -> String {
        let mut entries = world.present_recipe().non_default_entries();
        entries.push(("mode", choice_name(&rig.mode)));
        entries.extend(pose_entries(world, rig, camera));
        entries.extend(lens_entries(rig, camera));
        if let Some(zoom) = rig.shown_pixel_zoom() {
            entries.push(("style", choice_name(&PictureStyle::Pixel)));
            entries.push(("zoom", zoom.factor().to_string()));
        }
        if let Some(layer) = overlay {
            entries.push(("overlay", choice_name(&layer)));
        }
        encode_link(entries)
    }
}

/// The entries that say where the camera is, and where the player is if the rig's mode has one.
fn pose_entries(world: &World, rig: &Rig, camera: &Camera) -> Vec<LinkEntry> {
    let city = world.city();
    let player = world
        .current_avatar()
        .filter(|_| rig.mode.travel().is_some());
    let mut entries = Vec::new();
    if player.is_some() {
        entries.push(("camera", choice_name(&CameraPerson::of_rig(rig))));
    }

    let position = position_text(city, camera.pose.position);
    let heading_deg = city.compass().heading_deg_from_yaw(camera.pose.yaw);
    let pitch_deg = camera.pose.pitch.to_degrees();
    entries.push((
        "pose",
        format!("{position},{heading_deg:.3},{pitch_deg:.3}"),
    ));

    let focus = player.map_or(rig.focus, |avatar| avatar.position + Vec3::Z * EYE_HEIGHT_M);
    entries.push(("focus", position_text(city, focus)));

    if let Some(avatar) = player
        && wrap_angle(avatar.yaw() - camera.pose.yaw).abs() > STRAIGHT_AHEAD_RAD
    {
        let facing_deg = city.compass().heading_deg_from_yaw(avatar.yaw());
        entries.push(("facing", format!("{facing_deg:.2}")));
    }
    entries
}

/// The entries that say how wide the view is, and for the iso view which way it is turned.
fn lens_entries(rig: &Rig, camera: &Camera) -> Vec<LinkEntry> {
    match camera.lens {
        Lens::Perspective { fov, .. } => vec![("fov", format!("{:.1}", fov.to_degrees()))],
        Lens::Orthographic { span_m } => vec![
            ("azimuth", rig.azimuth.to_string()),
            ("span", format!("{span_m:.1}")),
        ],
    }
}

/// A point of the grid frame as `EAST,NORTH,UP`, no lower than the sea since that would be refused.
fn position_text(city: &City, point: Vec3) -> String {
    let [east_m, north_m, up_m] = CompassPoint::from_grid(city, point).to_array();
    format!("{east_m:.2},{north_m:.2},{:.2}", up_m.max(0.0))
}

/// Joins the entries and the generator's version into a URL's query.
fn encode_link(mut entries: Vec<LinkEntry>) -> String {
    entries.push(("v", GENERATOR_VERSION.to_string()));
    let query = form_urlencoded::Serializer::new(String::new())
        .extend_pairs(entries)
        .finish();
    // Commas and colons need no escaping after a URL's `#`, and read better without.
    query.replace("%2C", ",").replace("%3A", ":")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::commands::cli::Arguments;
    use crate::app::options::viewpoint;
    use clap::Parser;

    fn open(flags: &[&str]) -> (World, Rig) {
        let mut arguments = Arguments::try_parse_from([&["isolario"], flags].concat()).unwrap();
        if let Some(link) = &arguments.city.link {
            arguments.view.fill_from_link(link);
        }
        let mut world = World::new(&arguments.city.recipe().unwrap()).unwrap();
        let rig = viewpoint::set_up_view(&mut world, &arguments.view).unwrap();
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
            let view = ["--mode", mode, "--at", place];
            let lens = ["--fov", "70", "--azimuth", "2"];
            let (world, rig) = open(&[&city[..], &view, &lens].concat());
            let camera = rig.camera(&world, 0.0);
            let text = Link::to_view(&world, &rig, &camera, None);
            let (again, rig_again) =
                open(&["--link", &format!(" https://example.org/city/#{text}\r\n")]);
            let seen = rig_again.camera(&again, 0.0);
            let ahead = camera.pose.position + camera.axes() * Vec3::new(70.0, 40.0, -200.0);
            assert_eq!(
                (again.city().recipe(), rig_again.mode),
                (world.city().recipe(), rig.mode),
                "{text}"
            );
            let moved_m = seen.pose.position.distance(camera.pose.position);
            let on_screen = |camera: &Camera| camera.project_to_ndc(ahead, 1.5).unwrap();
            assert!(
                moved_m < 0.5 && on_screen(&seen).distance(on_screen(&camera)) < 0.01,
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
                    "seed|scale|cars|people|date|time|weather|mode|camera|at|pose|focus|facing|overlay|fov|azimuth|span|style|zoom|v|heights.beta|\\PC{0,6}",
                    "((-?[0-9]{1,3}|[0-9]{4,40}|1e[0-9]{1,3}|nan|-?inf|%[0-9a-f]{0,2}|iso|\\PC{0,3})[,:.-]?){0,6}",
                ),
                0..6,
            )
        ) {
            let text: String = entries.iter().map(|(key, value)| format!("{key}={value}&")).collect();
            let (link, errors) = Link::parse_leniently(&text);
            assert_eq!(Link::parse(&text).is_ok(), errors.is_empty());
            let pose = link.pose.into_iter().flat_map(CompassPose::to_array);
            let focus = link.focus.into_iter().flat_map(CompassPoint::to_array);
            let numbers = pose.chain(focus);
            assert!(numbers.chain(link.fov_deg).chain(link.span_m).all(|number| number.abs() <= 60_000.0), "{link:?}");
            assert!(link.recipe_entries.iter().all(|(key, value)| Recipe::default().set(key, value).is_ok()));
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
            Link::parse("seed=a&v=0")
                .unwrap()
                .version_warning()
                .is_some()
                && Link::parse("#Seed=a").unwrap().version_warning().is_none()
        );
    }
}
