use super::{SaveContents, *};
use crate::checks::audit::Audit;
use crate::fixtures::{cases, recipe};
use crate::player::Controls;
use crate::world::command_log::{CommandSource, LogEntry};
use crate::world::{Command, History};
use proptest::prelude::*;
use std::sync::LazyLock;

const FIXTURE: &[u8] = include_bytes!("../../../tests/data/format-1.isolario");
/// Five minutes into a script with a closure, two cut mains, a crew, a market, and a driver who is
/// under way.
const DRIVER_FIXTURE: &[u8] = include_bytes!("../../../tests/data/format-1-driver.isolario");

/// Returns a world whose script has every intervention, some in the first minute and some in the
/// second, and a player who never rests.
fn eventful_world(seed: u32, travel: &str) -> World {
    // A smaller city may have no park for the market.
    let seed = seed.to_string();
    let recipe = recipe(&[("seed", &seed), ("scale", "0.15"), ("time", "08:00")]);
    let mut world = World::new(&recipe).unwrap();
    let script = format!(
        "\
        0 enter {travel} avenue\n\
        1 steer 1,0,0,30\n\
        5 close street\n\
        8 cut power midtown\n\
        9 cut water street\n\
        12 market 30 park\n\
        20 steer 0.6,0.3,0,140\n\
        25 retime 30,12 street\n\
        40 mend power midtown\n\
        55 steer 1,-0.2,0,250\n\
        70 reopen street\n\
        80 steer -1,0.5,0,10\n\
        90 storm 3\n\
        100 steer 1,0,0,60"
    );
    world.schedule(&script).unwrap();
    world
}

/// Returns a file with a good header and checksum, whatever the payload.
fn pack_payload(payload: &[u8]) -> Vec<u8> {
    Job::new(|progress| envelope::pack(payload, progress)).run_to_end()
}

fn sections_of(world: &World) -> Sections {
    Save::capture(world, String::new()).into_sections()
}

fn player_position(world: &World) -> glam::Vec3 {
    world.current_avatar().unwrap().position
}

/// Returns the id and the position of every vehicle and person.
fn mover_positions(world: &World) -> Vec<(u32, [f32; 3])> {
    let movers = world.movers().into_iter();
    movers.map(|mover| (mover.id, mover.position_m)).collect()
}

fn load_sections(sections: &Sections) -> Result<World, InputError> {
    World::load(&pack_payload(&sections::encode(sections)))
}

#[test]
fn two_minutes_equal_one_and_a_save_and_another() {
    for (seed, travel) in [(0, "walk"), (1, "drive"), (2, "bike"), (3, "heli")] {
        let mut original = eventful_world(seed, travel);
        original.run_ticks(600);
        // Not on a tick, so that the player's steps between two are kept too.
        original.step();
        let mut loaded = World::load(&original.save()).unwrap();
        let position_when_saved = player_position(&original);
        assert_eq!(loaded.city.digest(), original.city.digest());
        assert_eq!(loaded.subsystem_digests(), original.subsystem_digests());
        original.run_ticks(600);
        loaded.run_ticks(600);
        assert_eq!(
            loaded.subsystem_digests(),
            original.subsystem_digests(),
            "{travel}"
        );
        assert!(
            player_position(&original).distance(position_when_saved) > 1.0,
            "{travel}"
        );
        assert!(original.simulation.storm.is_some());
    }
}

#[test]
fn rewinding_and_replaying_gives_the_same_world_and_a_command_takes_another_way() {
    let mut world = eventful_world(4, "drive");
    let mut history = History::default();
    let mut digests = Vec::new();
    for second in 0..180_u8 {
        history.snapshot_if_due(&world);
        world.apply(Command::Steer(Controls {
            forward: 100,
            right: second.wrapping_mul(37) as i8,
            ..Controls::default()
        }));
        world.run_ticks(10);
        digests.push(world.subsystem_digests());
    }
    for second in [170, 95, 3] {
        history.rewind(&mut world, 60 * second);
        assert!(world.steps <= 60 * second && world.is_replaying());
        world.run_ticks(10 * second - world.tick());
        assert_eq!(
            world.subsystem_digests(),
            digests[second as usize - 1],
            "{second}"
        );
    }
    let mut other = World::load(&world.save()).unwrap();
    other.apply(Command::Steer(Controls::default()));
    world.run_ticks(1770);
    other.run_ticks(1770);
    assert_eq!(world.subsystem_digests(), digests[179]);
    assert_ne!(other.subsystem_digests(), digests[179]);
    assert!(!world.is_replaying());
}

#[test]
fn a_ride_opens_at_its_start_and_replays_to_its_end() {
    let mut world = eventful_world(5, "bike");
    world.run_ticks(30);
    let start = Save::capture(&world, "mode=bike".into());
    for right in [-90, 40, 127] {
        world.apply(Command::Steer(Controls {
            forward: 127,
            right,
            ..Controls::default()
        }));
        world.run_ticks(40);
    }
    let bytes = Job::new(|progress| start.with_ride(&world).encode(progress)).run_to_end();
    let SaveContents {
        world: mut ride,
        view_link: view,
    } = Job::new(|progress| Save::open(&bytes, progress))
        .run_to_end()
        .unwrap();
    assert_eq!((ride.tick(), view.as_str()), (30, "mode=bike"));
    while ride.is_replaying() {
        ride.step();
    }
    assert_eq!(ride.subsystem_digests(), world.subsystem_digests());
}

#[test]
fn the_save_of_format_1_opens_whole_and_lives_on() {
    let mut world = World::load(FIXTURE).unwrap();
    let city = world.city();
    let simulation = &world.simulation;
    assert_eq!(city.recipe().seed(), "fixture");
    assert_eq!(world.tick(), 450);
    assert_eq!(world.vehicle_count(), 40);
    assert_eq!(world.people_count(), 150);
    assert_eq!(simulation.closures.roads.len(), 1);
    assert_eq!(simulation.utilities.cuts().len(), 2);
    assert_eq!(simulation.signals.retimed.len(), 1);
    assert!(simulation.market.is_some());
    assert!(world.current_avatar().is_some());
    assert!(city.building_count() > 100);
    world.run_ticks(600);
    assert!(
        world.simulation.storm.is_some(),
        "its log has a storm still to come"
    );
}

#[test]
fn a_damaged_oversized_or_newer_file_is_refused_with_the_cause() {
    const FORMAT_OFFSET: usize = 8;
    const UNCOMPRESSED_LENGTH_OFFSET: usize = 24;
    let overwritten =
        |at: usize, bytes: &[u8]| [&FIXTURE[..at], bytes, &FIXTURE[at + bytes.len()..]].concat();
    let refusals = [
        (Vec::new(), "not an Isolario save"),
        (b"seed = 1".into(), "not an Isolario save"),
        (FIXTURE[..20].into(), "cut short"),
        (FIXTURE[..FIXTURE.len() - 1].into(), "cut short"),
        ([FIXTURE, b"\n"].concat(), "altered"),
        (overwritten(5000, &[!FIXTURE[5000]]), "altered"),
        (overwritten(FORMAT_OFFSET, &[3]), "format 3"),
        (
            overwritten(
                UNCOMPRESSED_LENGTH_OFFSET,
                &(MAX_SAVE_BYTES + 1).to_le_bytes(),
            ),
            "at most 2 GiB",
        ),
        (
            overwritten(UNCOMPRESSED_LENGTH_OFFSET, &100_u64.to_le_bytes()),
            "altered",
        ),
        (pack_payload(b"whole, but not a world"), "damaged"),
    ];
    for (bytes, cause) in refusals {
        let refusal = World::load(&bytes).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn numbers_that_would_crash_a_later_tick_are_refused() {
    let intact = Save::capture(&World::load(FIXTURE).unwrap(), String::new());
    let corruptions: [fn(&mut Save); 5] = [
        |save| save.snapshot.simulation.crowd.people[0].desired_speed_mps = -1.0,
        |save| save.snapshot.player.as_mut().unwrap().avatar.velocity.x = 1e5,
        |save| save.snapshot.simulation.crowd_multiplier = 1e9,
        |save| {
            save.log.entries.push(LogEntry {
                step: 1 << 20,
                command: Command::SetCrowd(1e9),
                source: CommandSource::Player,
            })
        },
        |save| save.snapshot.steps = u64::MAX,
    ];
    for corrupt in corruptions {
        let mut save = intact.clone();
        corrupt(&mut save);
        let bytes = Job::new(|progress| save.encode(progress)).run_to_end();
        let refusal = World::load(&bytes).err().unwrap().to_string();
        assert!(refusal.contains("damaged"), "{refusal}");
    }
}

#[test]
fn a_format_1_save_keeps_its_closure_its_cuts_its_market_and_its_driver() {
    let mut world = World::load(DRIVER_FIXTURE).unwrap();
    // As the release that wrote it printed.
    assert_eq!(world.tick(), 3000);
    for (is_person, count, mean_m) in [(true, 300, [57.106, 2.792]), (false, 80, [77.600, -4.827])]
    {
        let movers = world
            .movers()
            .into_iter()
            .filter(|mover| (mover.kind == "person") == is_person);
        let positions: Vec<glam::Vec2> = movers
            .map(|mover| glam::Vec2::from_slice(&mover.position_m))
            .collect();
        let mean = positions.iter().sum::<glam::Vec2>() / count as f32;
        assert!(
            positions.len() == count && mean.distance(mean_m.into()) < 0.01,
            "{mean}"
        );
    }
    let simulation = &world.simulation;
    let stalls = &simulation.market.as_ref().unwrap().stalls;
    assert_eq!(simulation.closures.roads.len(), 1);
    assert!(stalls.iter().any(|stall| stall.is_up));
    assert!(!simulation.utilities.cuts().is_empty());

    let before = world.current_avatar().unwrap();
    world.step();
    let after = world.current_avatar().unwrap();
    assert!(
        before.travel == player::Travel::Drive && before.velocity.length() > 3.0,
        "{before:?}"
    );
    assert!(
        after.velocity.distance(before.velocity) < 0.2,
        "it drives on: {after:?}"
    );
    world.run_ticks(400);
    assert!(
        world.simulation.closures.roads.is_empty(),
        "its log reopens the road"
    );
    assert_eq!(
        World::load(&world.save()).unwrap().subsystem_digests(),
        world.subsystem_digests()
    );
}

#[test]
fn a_format_1_save_resumes_under_the_script_that_made_it() {
    let script = "\
        0 market 30 park\n\
        5 close bridge\n\
        10 cut water street\n\
        12 cut power avenue\n\
        280 mend power avenue\n\
        296 enter drive avenue\n\
        296.5 steer 0.8,0,0,29\n\
        320 reopen bridge";
    let mut world = World::load(DRIVER_FIXTURE).unwrap();
    let logged = world.log.entries.clone();
    world.schedule(script).unwrap();
    assert_eq!(world.log.entries, logged);
}

#[test]
fn with_solver_state_of_other_rules_everyone_is_where_they_were_and_goes_on_without_a_fault() {
    for (seed, travel) in [(6, "walk"), (7, "bike"), (8, "heli"), (9, "drive")] {
        let mut world = eventful_world(seed, travel);
        world.run_ticks(450 + 37 * u64::from(seed));
        let mut sections = sections_of(&world);
        for section in sections.0.iter_mut().filter(|section| !section.is_durable) {
            section.version += 1;
        }
        let mut loaded = load_sections(&sections).unwrap();
        assert_eq!(mover_positions(&loaded), mover_positions(&world));
        assert_eq!(player_position(&loaded), player_position(&world));
        let companies = |world: &World| -> Vec<_> {
            let people = world.simulation.crowd.people().iter();
            people
                .map(|person| (person.company.leader, person.company.escort))
                .collect()
        };
        assert_eq!(companies(&loaded), companies(&world));

        let mut audit = Audit::default();
        for _ in 0..400 {
            audit.observe_city(&loaded.city, &loaded.simulation);
            loaded.run_ticks(1);
        }
        assert!(
            !audit.faults.has_forbidden(),
            "seed {seed}: {:?}",
            audit.faults
        );
        let before = mover_positions(&world);
        let stayed = mover_positions(&loaded)
            .iter()
            .filter(|position| before.contains(position))
            .count();
        assert!(
            stayed < before.len() / 10,
            "seed {seed}: {stayed} of {} have not moved",
            before.len()
        );
    }
}

#[test]
fn without_its_physics_the_helicopter_stays_on_its_tour() {
    let mut world = World::new(&recipe(&[
        ("scale", "0.05"),
        ("cars", "0"),
        ("people", "0"),
    ]))
    .unwrap();
    world.schedule("0 tour avenue").unwrap();
    world.run_ticks(50);
    let mut sections = sections_of(&world);
    sections.0.retain(|section| !section.is_kind(PHYSICS));
    let mut loaded = load_sections(&sections).unwrap();
    world.run_ticks(100);
    loaded.run_ticks(100);
    assert!(player_position(&loaded).distance(player_position(&world)) < 1.0);
}

#[test]
fn facts_of_a_newer_version_are_refused_and_unknown_solver_state_is_passed_over() {
    let world = World::load(DRIVER_FIXTURE).unwrap();
    let load_with_junk = |name: &str, version: u32, is_durable: bool| {
        let mut sections = sections_of(&world);
        sections.0.retain(|section| section.name != name);
        sections.0.push(sections::Section {
            name: name.into(),
            version,
            is_durable,
            bytes: vec![1, 2, 3],
        });
        load_sections(&sections)
            .map(|world| world.digest())
            .map_err(|refusal| refusal.to_string())
    };
    assert!(
        load_with_junk("plan", 99, true)
            .unwrap_err()
            .contains("version 99 of \"plan\"")
    );
    assert!(
        load_with_junk("economy", 1, true)
            .unwrap_err()
            .contains("newer Isolario")
    );
    assert!(
        load_with_junk("life", 2, true)
            .unwrap_err()
            .contains("damaged")
    );
    assert_eq!(load_with_junk("timetables", 1, false), Ok(world.digest()));
    assert!(load_with_junk("solver", 1, false).is_ok());
}

static FORMAT_1_PAYLOAD: LazyLock<Vec<u8>> =
    LazyLock::new(|| envelope::unpack(DRIVER_FIXTURE).unwrap().bytes);
static SECTIONS: LazyLock<Sections> = LazyLock::new(|| {
    let mut world = World::load(DRIVER_FIXTURE).unwrap();
    world.run_ticks(5);
    sections_of(&world)
});

/// Generates one to three places in a buffer, each with a byte to write there.
fn damage() -> impl Strategy<Value = Vec<(prop::sample::Index, u8)>> {
    prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)
}

fn apply_damage(bytes: &mut [u8], damage: &[(prop::sample::Index, u8)]) {
    for (place, byte) in damage {
        *place.get_mut(bytes) = *byte;
    }
}

// The damage is done behind a good checksum, since a bad one stops all else from being read.
proptest! {
    #![proptest_config(cases(200))]
    #[test]
    fn no_change_to_a_format_1_save_makes_its_reader_panic(damage in damage()) {
        let mut payload = envelope::Payload { format: 1, bytes: FORMAT_1_PAYLOAD.clone() };
        apply_damage(&mut payload.bytes, &damage);
        let upgraded = Job::new(|progress| migrate::upgrade(&payload, progress)).run_to_end();
match upgraded.and_then(|sections| Ok(restore_world(&sections)?)) {
            Ok(SaveContents { world, .. }) => prop_assert!(world.city.building_count() > 0),
            Err(refusal) => prop_assert!(refusal.to_string().contains("damaged")),
        }
    }

    #[test]
    fn no_change_to_a_section_makes_its_reader_panic(
        section in any::<prop::sample::Index>(),
        damage in damage(),
        has_solver in any::<bool>(),
    ) {
        let mut sections = SECTIONS.clone();
        sections.0.retain(|section| has_solver || !section.is_kind(SOLVER));
        let section = section.get_mut(&mut sections.0);
        let is_durable = section.is_durable;
        apply_damage(&mut section.bytes, &damage);
        match restore_world(&sections) {
            Ok(SaveContents { world, .. }) => prop_assert!(world.city.building_count() > 0),
            Err(_) => prop_assert!(is_durable),
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]
    #[test]
    fn with_damaged_physics_the_player_drives_on(damage in damage()) {
        let mut sections = SECTIONS.clone();
        let physics = sections.0.iter_mut().find(|section| section.is_kind(PHYSICS)).unwrap();
        apply_damage(&mut physics.bytes, &damage);
        let mut world = restore_world(&sections).unwrap().world;
        let before = world.current_avatar().unwrap();
        world.run_ticks(3);
        let covered_m = world.current_avatar().unwrap().position.distance(before.position);
        prop_assert!((covered_m / (0.3 * before.velocity.length()) - 1.0).abs() < 0.2);
    }
}
