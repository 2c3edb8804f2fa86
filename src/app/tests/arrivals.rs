//! Every arrival is on safe ground, with a clear view of what was asked for. `CITIES=40
//! scripts/test arrivals` tries more cities than the usual few, and lists the rare views that still
//! fall short.

use super::*;
use crate::app::explorer::camera_controller::CameraController;
use crate::app::options::mount::CameraMount;
use crate::base::random::Rng;
use crate::camera::Mode;
use crate::city::{Building, Place, PlaceKind, STREET_LEVEL_M};
use crate::fixtures::cities;
use crate::player::Travel;
use glam::Vec3;

const MODES: [Mode; 5] = [Mode::Walk, Mode::Drive, Mode::Bike, Mode::Heli, Mode::Orbit];
/// Of the middle of the picture above the ground, at least this share is further off than the width
/// of a side street.
const ACROSS_A_STREET_M: f32 = 12.0;
const MIN_OPEN_SHARE: f32 = 0.45;
/// The building that was asked for is in nobody's way, unless it is nearer than this.
const ACROSS_A_SIDEWALK_M: f32 = 6.0;
/// At most this share of the picture above a railing is within reach of the lens.
const WITHIN_REACH_M: f32 = 1.5;
const MAX_BLOCKED_SHARE: f32 = 0.03;
/// A building that was asked for takes up at least this share of the picture.
const MIN_BUILDING_SHARE: f32 = 0.004;

/// One city, and all that has been found wrong with arrivals in it.
struct ArrivalTest<'a> {
    studio: &'a mut Studio,
    world: World,
    controller: CameraController,
    rng: Rng,
    faults: Vec<String>,
}

impl ArrivalTest<'_> {
    /// Checks the view in which the explorer's camera comes to rest.
    fn check_view(&mut self, what: &str, building: Option<ThingId>) {
        self.check_camera(what, self.controller.rig.camera(&self.world, 0.0), building);
    }

    /// Notes a fault if the view is not open, `building` does not show, or the ground is unsafe.
    fn check_camera(&mut self, what: &str, camera: Camera, building: Option<ThingId>) {
        let name = format!(
            "{} {what} {:?}",
            self.world.city().recipe().seed(),
            self.controller.rig.mode
        );
        let pixels = render_pixels(self.studio, &self.world, camera, SIZE, &name);
        // People walk on, and the player is meant to be there.
        let is_scenery =
            |pixel: &&LabelledPixel| pixel.id != ThingId::PLAYER && pixel.class != Class::Person;
        let is_middle = |pixel: &&LabelledPixel| {
            (0.25..0.75).contains(&pixel.uv.x) && (0.15..0.5).contains(&pixel.uv.y)
        };
        let is_above_waist = |pixel: &&LabelledPixel| pixel.uv.y < 0.7;
        let is_far = |pixel: &LabelledPixel| {
            let min_depth_m = if Some(pixel.id) == building {
                ACROSS_A_SIDEWALK_M
            } else {
                ACROSS_A_STREET_M
            };
            pixel.depth_m > min_depth_m
        };
        let open = share_where(pixels.iter().filter(is_scenery).filter(is_middle), is_far);
        let blocked = share_where(
            pixels.iter().filter(is_scenery).filter(is_above_waist),
            |pixel| pixel.depth_m < WITHIN_REACH_M,
        );
        let is_open = self.controller.rig.mode == Mode::Iso
            || (open >= MIN_OPEN_SHARE && blocked <= MAX_BLOCKED_SHARE);
        if !is_open {
            self.faults.push(format!(
                "{name}: {open:.2} is open, and {blocked:.2} is blocked"
            ));
        }
        if let Some(id) = building {
            let shown = share_where(&pixels, |pixel| pixel.id == id);
            if shown < MIN_BUILDING_SHARE && !self.has_no_better_view(id, shown) {
                self.faults
                    .push(format!("{name}: the building takes up {shown:.4}"));
            }
        }
        if self.controller.rig.mode.travel().is_some() {
            self.check_ground(&name);
        }
    }

    /// Whether no better view of a building is to be had.
    fn has_no_better_view(&mut self, id: ThingId, shown: f32) -> bool {
        let rig = self.controller.rig;
        match rig.mode {
            // No road comes near the lighthouse.
            Mode::Drive => {
                shown > 0.0
                    && self
                        .world
                        .city()
                        .buildings
                        .slots()
                        .next_back()
                        .is_some_and(|last| last.id == id)
            }
            // Towers may hide a low building from all four sides.
            Mode::Iso => (0..4).all(|azimuth| {
                let camera = Rig { azimuth, ..rig }.camera(&self.world, 0.0);
                let pixels = render_pixels(self.studio, &self.world, camera, SIZE, "another side");
                share_where(&pixels, |pixel| pixel.id == id) < shown + MIN_BUILDING_SHARE
            }),
            _ => false,
        }
    }

    /// Notes a fault if the player is in the roadway or in a wall, or the physics then moves them.
    fn check_ground(&mut self, name: &str) {
        let arrived = self.world.current_avatar().unwrap();
        let city = self.world.shared_city().clone();
        let is_on_asphalt = city.is_asphalt(arrived.position.truncate())
            && arrived.position.z < STREET_LEVEL_M + 0.5;
        let is_in_roadway = matches!(arrived.travel, Travel::Walk | Travel::Cycle) && is_on_asphalt;
        self.world.run_ticks(5);
        let moved_m = self
            .world
            .current_avatar()
            .unwrap()
            .position
            .distance(arrived.position);
        if is_in_roadway
            || moved_m > 0.3
            || city.is_inside_building(arrived.position + Vec3::Z, 0.3)
        {
            self.faults.push(format!(
                "{name}: {arrived:?} is unsafe, and moves {moved_m} m"
            ));
        }
    }

    fn random_spot(&mut self) -> Vec2 {
        let bounds = self.world.city().terrain.island_bounds.grown(50.0);
        bounds.min + bounds.size() * Vec2::new(self.rng.fraction(), self.rng.fraction())
    }

    fn random_mode(&mut self) -> Mode {
        self.rng.pick(&MODES)
    }

    fn building_of(&self, place: &Place) -> Option<ThingId> {
        self.world
            .city()
            .building_of_place(place)
            .map(|building| building.id)
    }

    /// Arrives as `--at` and `--mode` do, and checks the view.
    fn start_at(&mut self, name: &str, mode: Mode) {
        let view = ViewOptions {
            at: Some(name.into()),
            mode: Some(mode),
            ..ViewOptions::default()
        };
        self.controller =
            CameraController::new(viewpoint::set_up_view(&mut self.world, &view).unwrap());
        self.check_view(
            &format!("at {name}"),
            self.building_of(&self.world.city().find_place(name).unwrap()),
        );
    }
}

/// Lets `arrive` make arrivals in `usual` small cities, and fails with the list of their faults.
fn in_many_cities(family: &str, usual: u32, arrive: impl Fn(&mut ArrivalTest)) {
    let mut studio = studio();
    let mut faults = Vec::new();
    for number in 0..cities(usual) {
        let seed = format!("{family}{number}");
        let (world, rig) = open(&[
            "--seed",
            &seed,
            "--scale",
            ["0.1", "0.05", "0.15"][number as usize % 3],
        ]);
        let rng = world.city().recipe.root_seed().stream("test").rng(0);
        let mut test = ArrivalTest {
            studio: &mut studio,
            world,
            controller: CameraController::new(rig),
            rng,
            faults: Vec::new(),
        };
        arrive(&mut test);
        faults.extend(test.faults);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_kind_of_place_is_in_clear_view_on_arrival() {
    in_many_cities("place", 2, |test| {
        let places = test.world.city().places.clone();
        for kind in Vec::from_iter(places.slots().cloned()).chunk_by(|a, b| a.kind == b.kind) {
            let is_standard = matches!(kind[0].kind, PlaceKind::Viewpoint | PlaceKind::Landmark);
            let first = test.rng.index_below(kind.len());
            for place in
                kind.iter()
                    .cycle()
                    .skip(first)
                    .take(if is_standard { kind.len() } else { 1 })
            {
                let mode = test.random_mode();
                test.start_at(&place.name, mode);
            }
        }
    });
}

#[test]
fn a_building_shows_from_where_one_goes_to_see_it_in_every_mode() {
    in_many_cities("building", 3, |test| {
        let city = test.world.shared_city().clone();
        let named: Vec<&Building> = city
            .buildings
            .iter()
            .filter(|building| building.name.is_some())
            .collect();
        for mode in MODES.into_iter().chain([Mode::Iso]) {
            let building = &city.buildings[test.rng.index_below(city.buildings.slot_count())];
            test.start_at(&city.address(building), mode);
            // As the map does for a place that was marked in its list.
            let landmark = test.rng.pick(&named);
            test.controller
                .go_to_spot(&mut test.world, landmark.lot.centroid());
            test.check_view(
                &format!("to {}", city.dossier(landmark).name),
                Some(landmark.id),
            );
        }
    });
}

#[test]
fn going_to_a_spot_changing_mode_and_recovering_all_end_in_an_open_view() {
    in_many_cities("spot", 3, |test| {
        for round in 0..5 {
            let spot = test.random_spot();
            test.controller.rig.yaw = test.rng.between(-3.0, 3.0);
            test.controller.go_to_spot(&mut test.world, spot);
            test.check_view(&format!("{round} spot"), None);
            test.controller.rig.yaw = test.rng.between(-3.0, 3.0);
            let others: Vec<Mode> = MODES
                .into_iter()
                .filter(|&mode| mode != test.controller.rig.mode)
                .collect();
            test.controller
                .change_mode(&mut test.world, test.rng.pick(&others));
            test.check_view(&format!("{round} change"), None);
            if test.controller.follows_player() {
                test.controller.recover_player(&mut test.world);
                test.check_view(&format!("{round} recover"), None);
            }
        }
    });
}

#[test]
fn a_script_enters_with_a_clear_view() {
    in_many_cities("script", 2, |test| {
        let city = test.world.shared_city().clone();
        let cathedral = city
            .find_place("cathedral")
            .or_else(|_| city.find_place("light"))
            .unwrap();
        for (word, mode) in [
            ("walk", Mode::Walk),
            ("drive", Mode::Drive),
            ("bike", Mode::Bike),
            ("heli", Mode::Heli),
        ] {
            let spot = city.compass().to_east_north(test.random_spot());
            for (place, building) in [
                (cathedral.name.clone(), test.building_of(&cathedral)),
                (format!("{},{}", spot.x, spot.y), None),
            ] {
                test.world
                    .schedule(&format!(
                        "{} enter {word} {place}",
                        test.world.elapsed_s(0.0)
                    ))
                    .unwrap();
                let view = ViewOptions {
                    keeps_existing_player: true,
                    ..ViewOptions::default()
                };
                let camera = CameraMount::for_film(&mut test.world, &view)
                    .unwrap()
                    .next_camera(&test.world, 0.0, view.fov_rad());
                test.controller.rig.mode = mode;
                test.check_camera(&format!("enter {place}"), camera, building);
            }
        }
    });
}

#[test]
fn no_pole_runs_down_the_middle_of_the_first_view() {
    let mut studio = studio();
    for seed in ["oslo", "fig", "tern", "wren", "yew"] {
        let (world, rig) = open(&["--seed", seed, "--scale", "0.07"]);
        let pixels = render_pixels(
            &mut studio,
            &world,
            rig.camera(&world, 0.0),
            SIZE,
            &format!("first view of {seed}"),
        );
        let middle = pixels
            .iter()
            .filter(|pixel| (0.4..0.6).contains(&pixel.uv.x));
        assert_eq!(
            share_where(middle, |pixel| pixel.class == Class::Pole
                && pixel.depth_m < 10.0),
            0.0,
            "{seed}"
        );
    }
}

#[test]
fn a_pilot_over_the_towers_comes_down_to_a_street_and_not_to_a_wall() {
    let mut studio = studio();
    for mode in [Mode::Walk, Mode::Bike] {
        let (world, rig) = open(&[
            "--link",
            "seed=marlow&scale=0.1&mode=heli&pose=-73.6,-256.5,420,29,-11",
        ]);
        let rng = world.city().recipe.root_seed().stream("test").rng(0);
        let mut test = ArrivalTest {
            studio: &mut studio,
            world,
            controller: CameraController::new(rig),
            rng,
            faults: Vec::new(),
        };
        let above = test.controller.focus(&test.world);
        test.controller.change_mode(&mut test.world, mode);
        test.check_view("down", None);
        assert_eq!(test.faults, [""; 0]);
        assert!(
            (test.controller.focus(&test.world) - above)
                .truncate()
                .length()
                < 60.0
        );
    }
}

#[test]
fn a_walker_with_an_open_view_keeps_their_place_and_heading_on_a_bicycle() {
    let (mut world, rig) = open(&["--scale", "0.05", "--cars", "0", "--at", "bridge"]);
    let walker = world.current_avatar().unwrap();
    CameraController::new(rig).change_mode(&mut world, Mode::Bike);
    let cyclist = world.current_avatar().unwrap();
    assert_eq!(cyclist.travel, Travel::Cycle);
    assert!(
        cyclist.position.distance(walker.position) < 0.01
            && (cyclist.yaw() - walker.yaw()).abs() < 0.01
    );
}
