use super::*;
use crate::fixtures::{cases, recipe};
use crate::player::Controls;
use crate::world::commands::Entry;
use crate::world::{Command, History};
use proptest::prelude::*;
use std::sync::LazyLock;

const FIXTURE: &[u8] = include_bytes!("../../../tests/data/format-1.isolario");

/// Every intervention, some before the middle of two minutes and some after, and a player who never rests.
fn eventful(seed: u32, travel: &str) -> World {
    // A smaller city may have no park for the market.
    let mut world = World::new(&recipe(&[("seed", &seed.to_string()), ("scale", "0.15"), ("time", "08:00")])).unwrap();
    let script = format!(
        "0 enter {travel} avenue\n1 steer 1,0,0,30\n5 close street\n8 cut power midtown\n9 cut water street\n\
         12 market 30 park\n20 steer 0.6,0.3,0,140\n25 retime 30,12 street\n40 mend power midtown\n\
         55 steer 1,-0.2,0,250\n70 reopen street\n80 steer -1,0.5,0,10\n90 storm 3\n100 steer 1,0,0,60"
    );
    world.schedule(&script).unwrap();
    world
}

fn sealed(payload: &[u8]) -> Vec<u8> {
    Job::new(|progress| envelope::seal(payload, progress)).finish()
}

#[test]
fn two_minutes_equal_one_and_a_save_and_another() {
    for (seed, travel) in [(0, "walk"), (1, "drive"), (2, "bike"), (3, "heli")] {
        let mut whole = eventful(seed, travel);
        whole.run_ticks(600);
        // Not on a tick, so that the player's steps between two are kept too.
        whole.step();
        let (mut loaded, middle) = (World::load(&whole.save()).unwrap(), whole.avatar(0.0).unwrap().position);
        assert_eq!((loaded.city.digest(), loaded.digests()), (whole.city.digest(), whole.digests()));
        [&mut whole, &mut loaded].into_iter().for_each(|world| world.run_ticks(600));
        assert_eq!(loaded.digests(), whole.digests(), "{travel}");
        assert!(whole.avatar(0.0).unwrap().position.distance(middle) > 1.0 && whole.simulation.storm.is_some());
    }
}

#[test]
fn rewinding_and_replaying_gives_the_same_world_and_a_command_takes_another_way() {
    let (mut world, mut history, mut digests) = (eventful(4, "drive"), History::default(), Vec::new());
    for second in 0..180_u8 {
        history.keep(&world);
        world.apply(Command::Steer(Controls {
            forward: 100,
            right: second.wrapping_mul(37) as i8,
            ..Controls::default()
        }));
        world.run_ticks(10);
        digests.push(world.digests());
    }
    for second in [170, 95, 3] {
        history.rewind(&mut world, 60 * second);
        assert!(world.steps <= 60 * second && world.is_replaying());
        world.run_ticks(10 * second - world.tick());
        assert_eq!(world.digests(), digests[second as usize - 1], "{second}");
    }
    let mut other = World::load(&world.save()).unwrap();
    other.apply(Command::Steer(Controls::default()));
    [&mut world, &mut other].into_iter().for_each(|world| world.run_ticks(1770));
    assert!(world.digests() == digests[179] && other.digests() != digests[179] && !world.is_replaying());
}

#[test]
fn a_ride_opens_at_its_start_and_replays_to_its_end() {
    let mut world = eventful(5, "bike");
    world.run_ticks(30);
    let start = Save::of(&world, "mode=bike".into());
    for right in [-90, 40, 127] {
        world.apply(Command::Steer(Controls { forward: 127, right, ..Controls::default() }));
        world.run_ticks(40);
    }
    let bytes = Job::new(|progress| start.with_ride(&world).encode(progress)).finish();
    let (mut ride, view) = Job::new(|progress| Save::open(&bytes, progress)).finish().unwrap();
    assert_eq!((ride.tick(), view.as_str()), (30, "mode=bike"));
    while ride.is_replaying() {
        ride.step();
    }
    assert_eq!(ride.digests(), world.digests());
}

#[test]
fn the_save_of_format_1_opens_whole_and_lives_on() {
    let mut world = World::load(FIXTURE).unwrap();
    let (city, simulation) = (world.city(), &world.simulation);
    assert_eq!(
        (city.recipe().seed(), world.tick(), world.vehicle_count(), world.people_count()),
        ("fixture", 450, 40, 150)
    );
    assert_eq!(
        (simulation.closures.roads.len(), simulation.utilities.cuts().len(), simulation.signals.retimed.len()),
        (1, 2, 1)
    );
    assert!(simulation.market.is_some() && world.avatar(0.0).is_some() && city.building_count() > 100);
    world.run_ticks(600);
    assert!(world.simulation.storm.is_some(), "its log has a storm still to come");
}

#[test]
fn a_damaged_oversized_or_newer_file_is_refused_with_the_cause() {
    let with = |at: usize, bytes: &[u8]| [&FIXTURE[..at], bytes, &FIXTURE[at + bytes.len()..]].concat();
    let refusals = [
        (Vec::new(), "not an Isolario save"),
        (b"seed = 1".into(), "not an Isolario save"),
        (FIXTURE[..20].into(), "cut short"),
        (FIXTURE[..FIXTURE.len() - 1].into(), "cut short"),
        ([FIXTURE, b"\n"].concat(), "altered"),
        (with(5000, &[!FIXTURE[5000]]), "altered"),
        (with(8, &[2]), "format 2"),
        (with(24, &(MAX_SAVE_BYTES + 1).to_le_bytes()), "at most 2 GiB"),
        (with(24, &100_u64.to_le_bytes()), "altered"),
        (sealed(b"whole, but not a world"), "damaged"),
    ];
    for (bytes, cause) in refusals {
        let refusal = World::load(&bytes).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn numbers_that_would_crash_a_later_tick_are_refused() {
    let sound = Save::of(&World::load(FIXTURE).unwrap(), String::new());
    let harms: [fn(&mut Save); 5] = [
        |save| save.snapshot.simulation.crowd.people[0].speed = -1.0,
        |save| save.snapshot.simulation.crowd.people[0].leg.room_m = -1.0,
        |save| save.snapshot.simulation.crowd_dial = 1e9,
        |save| save.log.entries.push(Entry { step: 1 << 20, command: Command::SetCrowd(1e9), is_scripted: true }),
        |save| save.snapshot.steps = u64::MAX,
    ];
    for harm in harms {
        let mut save = sound.clone();
        harm(&mut save);
        let refusal = World::load(&Job::new(|progress| save.encode(progress)).finish()).err().unwrap().to_string();
        assert!(refusal.contains("damaged"), "{refusal}");
    }
}

static PAYLOAD: LazyLock<Vec<u8>> = LazyLock::new(|| envelope::unseal(FIXTURE).unwrap());

proptest! {
    #![proptest_config(cases(400))]
    /// Behind a good checksum, since a bad one stops everything else from being read.
    #[test]
    fn no_change_to_a_saves_contents_makes_its_reader_panic(changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)) {
        let mut payload = PAYLOAD.clone();
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut payload) = *byte);
        match Save::unpack(&payload) {
            Ok((world, _)) => prop_assert!(world.city.building_count() > 0),
            Err(Damage(what)) => prop_assert!(!what.is_empty()),
        }
    }
}
