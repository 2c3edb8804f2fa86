//! Every arrival is on safe ground, with a clear view of what was asked for. `CITIES=40 scripts/test arrivals` tries
//! more cities than the usual few, and lists the rare views that still fall short.

use super::*;
use crate::app::explorer::director::Director;
use crate::app::options::mount::CameraMount;
use crate::base::random::Rng;
use crate::camera::Mode;
use crate::city::{Building, Place, PlaceKind, STREET_LEVEL_M};
use crate::fixtures::cities;
use crate::player::Travel;
use glam::Vec3;

const MODES: [Mode; 5] = [Mode::Walk, Mode::Drive, Mode::Bike, Mode::Heli, Mode::Orbit];
/// Of the middle of the picture above the ground, at least this share is further off than the width of a side street.
const ACROSS_A_STREET_M: f32 = 12.0;
const LEAST_OPEN_SHARE: f32 = 0.45;
/// The building that was asked for is in nobody's way, unless it is nearer than this.
const ACROSS_A_SIDEWALK_M: f32 = 6.0;
/// At most this share of the picture above a railing is within reach of the lens.
const WITHIN_REACH_M: f32 = 1.5;
const MOST_BLOCKED_SHARE: f32 = 0.03;
/// A building that was asked for takes up at least this share of the picture.
const LEAST_BUILDING_SHARE: f32 = 0.004;

/// One city, and all that has been found wrong with arrivals in it.
struct Trial<'a> {
    studio: &'a mut Studio,
    world: World,
    director: Director,
    rng: Rng,
    faults: Vec<String>,
}

impl Trial<'_> {
    /// Where the explorer's camera comes to rest.
    fn judge(&mut self, what: &str, building: Option<ThingId>) {
        self.judge_camera(what, self.director.rig.camera(&self.world, 0.0), building);
    }

    fn judge_camera(&mut self, what: &str, camera: Camera, building: Option<ThingId>) {
        let name = format!(
            "{} {what} {:?}",
            self.world.city().recipe().seed(),
            self.director.rig.mode
        );
        let pixels = photograph(self.studio, &self.world, camera, SIZE, &name);
        // People walk on, and the player is meant to be there.
        let is_scenery =
            |pixel: &&Pixel| pixel.id != ThingId::PLAYER && pixel.class != Class::Person;
        let is_middle = |pixel: &&Pixel| {
            (0.25..0.75).contains(&pixel.spot.x) && (0.15..0.5).contains(&pixel.spot.y)
        };
        let is_above_waist = |pixel: &&Pixel| pixel.spot.y < 0.7;
        let is_far = |pixel: &Pixel| {
            pixel.depth_m
                > if Some(pixel.id) == building {
                    ACROSS_A_SIDEWALK_M
                } else {
                    ACROSS_A_STREET_M
                }
        };
        let open = share(pixels.iter().filter(is_scenery).filter(is_middle), is_far);
        let blocked = share(
            pixels.iter().filter(is_scenery).filter(is_above_waist),
            |pixel| pixel.depth_m < WITHIN_REACH_M,
        );
        let is_open = self.director.rig.mode == Mode::Iso
            || open >= LEAST_OPEN_SHARE && blocked <= MOST_BLOCKED_SHARE;
        if !is_open {
            self.faults.push(format!(
                "{name}: {open:.2} is open, and {blocked:.2} is blocked"
            ));
        }
        if let Some(id) = building {
            let shown = share(&pixels, |pixel| pixel.id == id);
            if shown < LEAST_BUILDING_SHARE && !self.is_excused(id, shown) {
                self.faults
                    .push(format!("{name}: the building takes up {shown:.4}"));
            }
        }
        if self.director.rig.mode.travel().is_some() {
            self.judge_ground(&name);
        }
    }

    /// Whether no better view of a building is to be had.
    fn is_excused(&mut self, id: ThingId, shown: f32) -> bool {
        let rig = self.director.rig;
        match rig.mode {
            // No road comes near the lighthouse.
            Mode::Drive => {
                shown > 0.0
                    && self
                        .world
                        .city()
                        .buildings
                        .last()
                        .is_some_and(|last| last.id == id)
            }
            // Towers may hide a low building from all four sides.
            Mode::Iso => (0..4).all(|azimuth| {
                let camera = Rig { azimuth, ..rig }.camera(&self.world, 0.0);
                let pixels = photograph(self.studio, &self.world, camera, SIZE, "another side");
                share(&pixels, |pixel| pixel.id == id) < shown + LEAST_BUILDING_SHARE
            }),
            _ => false,
        }
    }

    /// By the ground under the player, and by what the physics then makes of them.
    fn judge_ground(&mut self, name: &str) {
        let arrived = self.world.avatar(0.0).unwrap();
        let city = self.world.shared_city().clone();
        let is_on_asphalt = city.is_asphalt(arrived.position.truncate())
            && arrived.position.z < STREET_LEVEL_M + 0.5;
        let is_in_roadway = matches!(arrived.travel, Travel::Walk | Travel::Cycle) && is_on_asphalt;
        self.world.run_ticks(5);
        let moved_m = self
            .world
            .avatar(0.0)
            .unwrap()
            .position
            .distance(arrived.position);
        if is_in_roadway || moved_m > 0.3 || city.is_built(arrived.position + Vec3::Z, 0.3) {
            self.faults.push(format!(
                "{name}: {arrived:?} is unsafe, and moves {moved_m} m"
            ));
        }
    }

    fn any_spot(&mut self) -> Vec2 {
        let bounds = self.world.city().terrain.bounds.grown(50.0);
        bounds.min + bounds.size() * Vec2::new(self.rng.unit(), self.rng.unit())
    }

    fn any_mode(&mut self) -> Mode {
        self.rng.pick(&MODES)
    }

    fn building_of(&self, place: &Place) -> Option<ThingId> {
        self.world
            .city()
            .building_of(place)
            .map(|building| building.id)
    }

    /// As `--at` and `--mode` do.
    fn start_at(&mut self, name: &str, mode: Mode) {
        let mut view = ViewOptions::default();
        view.at = Some(name.into());
        view.mode = Some(mode);
        self.director = Director::new(viewpoint::start(&mut self.world, &view).unwrap());
        self.judge(
            &format!("at {name}"),
            self.building_of(&self.world.city().place(name).unwrap()),
        );
    }
}

fn in_many_cities(family: &str, usual: u32, arrive: impl Fn(&mut Trial)) {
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
        let mut trial = Trial {
            studio: &mut studio,
            world,
            director: Director::new(rig),
            rng,
            faults: Vec::new(),
        };
        arrive(&mut trial);
        faults.extend(trial.faults);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_kind_of_place_is_in_clear_view_on_arrival() {
    in_many_cities("place", 2, |trial| {
        let places = trial.world.city().places.clone();
        for kind in places.chunk_by(|a, b| a.kind == b.kind) {
            let is_standard = matches!(kind[0].kind, PlaceKind::Viewpoint | PlaceKind::Landmark);
            let first = trial.rng.below(kind.len());
            for place in
                kind.iter()
                    .cycle()
                    .skip(first)
                    .take(if is_standard { kind.len() } else { 1 })
            {
                let mode = trial.any_mode();
                trial.start_at(&place.name, mode);
            }
        }
    });
}

#[test]
fn a_building_shows_from_where_one_goes_to_see_it_in_every_mode() {
    in_many_cities("building", 3, |trial| {
        let city = trial.world.shared_city().clone();
        let named: Vec<&Building> = city
            .buildings
            .iter()
            .filter(|building| building.name.is_some())
            .collect();
        for mode in MODES.into_iter().chain([Mode::Iso]) {
            let building = &city.buildings[trial.rng.below(city.buildings.len())];
            trial.start_at(&city.address(building), mode);
            // As the map does for a place that was marked in its list.
            let landmark = trial.rng.pick(&named);
            trial
                .director
                .go_to_spot(&mut trial.world, landmark.lot.centroid());
            trial.judge(
                &format!("to {}", city.dossier(landmark).name),
                Some(landmark.id),
            );
        }
    });
}

#[test]
fn going_to_a_spot_changing_mode_and_recovering_all_end_in_an_open_view() {
    in_many_cities("spot", 3, |trial| {
        for round in 0..5 {
            let spot = trial.any_spot();
            trial.director.rig.yaw = trial.rng.between(-3.0, 3.0);
            trial.director.go_to_spot(&mut trial.world, spot);
            trial.judge(&format!("{round} spot"), None);
            trial.director.rig.yaw = trial.rng.between(-3.0, 3.0);
            let others: Vec<Mode> = MODES
                .into_iter()
                .filter(|&mode| mode != trial.director.rig.mode)
                .collect();
            trial
                .director
                .change_mode(&mut trial.world, trial.rng.pick(&others));
            trial.judge(&format!("{round} change"), None);
            if trial.director.is_riding() {
                trial.director.recover(&mut trial.world);
                trial.judge(&format!("{round} recover"), None);
            }
        }
    });
}

#[test]
fn a_script_enters_with_a_clear_view() {
    in_many_cities("script", 2, |trial| {
        let city = trial.world.shared_city().clone();
        let cathedral = city
            .place("cathedral")
            .or_else(|_| city.place("light"))
            .unwrap();
        for (word, mode) in [
            ("walk", Mode::Walk),
            ("drive", Mode::Drive),
            ("bike", Mode::Bike),
            ("heli", Mode::Heli),
        ] {
            let spot = city.compass().east_north(trial.any_spot());
            for (place, building) in [
                (cathedral.name.clone(), trial.building_of(&cathedral)),
                (format!("{},{}", spot.x, spot.y), None),
            ] {
                trial
                    .world
                    .schedule(&format!(
                        "{} enter {word} {place}",
                        trial.world.seconds(0.0)
                    ))
                    .unwrap();
                let mut view = ViewOptions::default();
                view.is_left_open = true;
                let camera = CameraMount::new(&mut trial.world, &view).unwrap().camera(
                    &trial.world,
                    0.0,
                    view.fov(),
                );
                trial.director.rig.mode = mode;
                trial.judge_camera(&format!("enter {place}"), camera, building);
            }
        }
    });
}

#[test]
fn no_pole_runs_down_the_middle_of_the_first_view() {
    let mut studio = studio();
    for seed in ["oslo", "fig", "tern", "wren", "yew"] {
        let (world, rig) = open(&["--seed", seed, "--scale", "0.07"]);
        let pixels = photograph(
            &mut studio,
            &world,
            rig.camera(&world, 0.0),
            SIZE,
            &format!("first view of {seed}"),
        );
        let middle = pixels
            .iter()
            .filter(|pixel| (0.4..0.6).contains(&pixel.spot.x));
        assert_eq!(
            share(middle, |pixel| pixel.class == Class::Pole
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
        let mut trial = Trial {
            studio: &mut studio,
            world,
            director: Director::new(rig),
            rng,
            faults: Vec::new(),
        };
        let above = trial.director.focus(&trial.world);
        trial.director.change_mode(&mut trial.world, mode);
        trial.judge("down", None);
        assert_eq!(trial.faults, [""; 0]);
        assert!(
            (trial.director.focus(&trial.world) - above)
                .truncate()
                .length()
                < 60.0
        );
    }
}

#[test]
fn a_walker_with_an_open_view_keeps_their_place_and_heading_on_a_bicycle() {
    let (mut world, rig) = open(&["--scale", "0.05", "--cars", "0", "--at", "bridge"]);
    let walker = world.avatar(0.0).unwrap();
    Director::new(rig).change_mode(&mut world, Mode::Bike);
    let cyclist = world.avatar(0.0).unwrap();
    assert_eq!(cyclist.travel, Travel::Cycle);
    assert!(
        cyclist.position.distance(walker.position) < 0.01
            && (cyclist.yaw() - walker.yaw()).abs() < 0.01
    );
}
