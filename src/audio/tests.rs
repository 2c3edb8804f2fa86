use super::soundscape::{AmbientLevels, GroundCondition, NO_VOICE_ID, SoundSource, Voice};
use super::*;
use crate::base::math::{cos, sin};
use crate::camera::Camera;
use crate::recipe::Recipe;
use crate::world::World;
use glam::Vec2;

const NO_MUSIC: Volumes = Volumes {
    all: 1.0,
    vehicles: 1.0,
    surroundings: 1.0,
    music: 1.0,
    style: MusicStyle::Off,
};

/// Interleaved stereo samples.
fn record(soundscape: &Soundscape, volumes: Volumes, seconds: usize) -> Vec<f32> {
    let (mut mixer, mut fill) = Mixer::with_pull_callback().unwrap();
    mixer.play(soundscape, &volumes);
    let mut samples = vec![0.0; 2 * SAMPLE_RATE as usize * seconds];
    fill(&mut samples);
    samples
}

/// The level in one ear, 0 for the left and 1 for the right.
fn rms(samples: &[f32], ear: usize) -> f32 {
    let in_ear = samples.iter().skip(ear).step_by(2);
    let energy: f32 = in_ear.map(|sample| sample * sample).sum();
    (energy * 2.0 / samples.len() as f32).sqrt()
}

fn with_only(voice: Voice) -> Soundscape {
    let mut soundscape = Soundscape::default();
    soundscape.voices[0] = voice;
    soundscape
}

fn with_ambience(ambient: AmbientLevels) -> Soundscape {
    Soundscape {
        ambient,
        ..Soundscape::default()
    }
}

fn moving_voice(source: SoundSource) -> Voice {
    Voice {
        id: 7,
        source,
        gains: Vec2::splat(0.7),
        doppler: 1.0,
        speed_mps: 6.0,
        ..Voice::default()
    }
}

fn heard_at(world: &World, place: &str) -> Soundscape {
    let view = world.city().find_place(place).unwrap().view;
    let camera = Camera::perspective(world.city(), view, 1.0, 0.0);
    Soundscape::heard_from(world, &camera, false)
}

fn summer_world(time: &str, weather: &str) -> World {
    let mut recipe = Recipe::default();
    for (key, value) in [
        ("scale", "0.2"),
        ("date", "2026-06-20"),
        ("time", time),
        ("weather", weather),
    ] {
        recipe.set(key, value).unwrap();
    }
    World::new(&recipe).unwrap()
}

#[test]
fn every_sound_is_heard_alone_and_nothing_makes_none() {
    let silence = Soundscape::default();
    assert!(rms(&record(&silence, NO_MUSIC, 1), 0) < 1e-6);
    let quiet = AmbientLevels::default();
    let levels = [
        AmbientLevels { hum: 1.0, ..quiet },
        AmbientLevels {
            crowd: 1.0,
            ..quiet
        },
        AmbientLevels { rain: 1.0, ..quiet },
        AmbientLevels { wind: 1.0, ..quiet },
        AmbientLevels {
            water: 1.0,
            ..quiet
        },
        AmbientLevels {
            gulls: 1.0,
            ..quiet
        },
        AmbientLevels {
            birds: 1.0,
            ..quiet
        },
        AmbientLevels {
            crickets: 1.0,
            ..quiet
        },
    ]
    .map(with_ambience);
    let voices = [
        SoundSource::Car,
        SoundSource::Diesel,
        SoundSource::Bicycle,
        SoundSource::Rotor,
        SoundSource::Train,
        SoundSource::Feet,
    ]
    .map(moving_voice)
    .map(with_only);
    for (index, soundscape) in levels.iter().chain(&voices).enumerate() {
        let level = rms(&record(soundscape, NO_MUSIC, 8), 0);
        assert!((0.002..0.2).contains(&level), "sound {index}: {level}");
    }
}

#[test]
fn each_tool_has_a_sound_of_its_own_that_dies_away() {
    use CueKind::*;
    let kinds = [
        Road, Zone, Works, Demolition, Earth, Trees, Signs, Undo, Refusal, Milestone,
    ];
    let mut heard: Vec<Vec<f32>> = Vec::new();
    for kind in kinds {
        let soundscape = Soundscape {
            cue: Cue { number: 1, kind },
            ..Soundscape::default()
        };
        let samples = record(&soundscape, NO_MUSIC, 3);
        let (first_second, rest) = samples.split_at(samples.len() / 3);
        let level = rms(first_second, 0);
        assert!((0.005..0.2).contains(&level), "{kind:?}: {level}");
        assert!(rms(&rest[rest.len() / 2..], 0) < 1e-4, "{kind:?} goes on");
        assert!(!heard.contains(&samples), "{kind:?} sounds like another");
        heard.push(samples);
    }
}

#[test]
fn everything_at_once_does_not_clip() {
    let loud = |id: usize| Voice {
        id: id as u32 + 1,
        speed_mps: 30.0,
        load: 1.0,
        is_horn_on: id < 3,
        ..moving_voice(SoundSource::Diesel)
    };
    let soundscape = Soundscape {
        cue: Cue::default(),
        occasion: None,
        voices: std::array::from_fn(loud),
        ambient: AmbientLevels {
            hum: 1.0,
            crowd: 1.0,
            rain: 1.0,
            wind: 1.0,
            water: 1.0,
            gulls: 1.0,
            ..Default::default()
        },
        ground: GroundCondition {
            wetness: 1.0,
            snow: 0.0,
        },
    };
    let peak = record(
        &soundscape,
        Volumes {
            style: MusicStyle::Lounge,
            ..NO_MUSIC
        },
        4,
    )
    .into_iter()
    .map(f32::abs)
    .fold(0.0, f32::max);
    assert!((0.2..0.99).contains(&peak), "{peak}");
}

#[test]
fn every_choice_of_music_reaches_the_mix_and_is_quiet() {
    for style in MusicStyle::styles().chain([MusicStyle::Shuffle, MusicStyle::Auto]) {
        let samples = record(&Soundscape::default(), Volumes { style, ..NO_MUSIC }, 8);
        let level = rms(&samples, 0);
        assert!((0.02..0.15).contains(&level), "{style:?}: {level}");
    }
}

#[test]
fn the_automatic_music_follows_the_place_and_the_hour() {
    let styles_at = |time| {
        let world = summer_world(time, "clear");
        ["park", "harbour", "overview"]
            .map(|place| heard_at(&world, place).occasion.unwrap().fitting_style())
    };
    use MusicStyle::*;
    assert_eq!(styles_at("08:00"), [Classical, Bossa, Drift]);
    assert_eq!(styles_at("15:00"), [Carousel, Reggae, Cinematic]);
}

/// The strongest frequency from 300 to 1400 Hz in the left ear, after the first half second.
fn dominant_hz(samples: &[f32]) -> f32 {
    let strength = |&hz: &u32| {
        let left_ear = samples.iter().step_by(2).enumerate();
        let phasors = left_ear.skip(24_000).step_by(8).map(|(index, sample)| {
            let turns = (index as u64 * u64::from(hz) % 48_000) as f32 / 48_000.0;
            let angle = turns * std::f32::consts::TAU;
            Vec2::new(cos(angle), sin(angle)) * sample
        });
        phasors.sum::<Vec2>().length() as u32
    };
    (300..1400).max_by_key(strength).unwrap() as f32
}

#[test]
fn a_thing_on_the_left_is_heard_there_and_higher_as_it_comes() {
    let on_the_left = Voice {
        gains: signal::pan_gains(-0.85),
        ..moving_voice(SoundSource::Car)
    };
    let samples = record(&with_only(on_the_left), NO_MUSIC, 1);
    assert!(rms(&samples, 0) > 2.0 * rms(&samples, 1));

    let horn_hz = |doppler: f32| {
        let hooting = Voice {
            is_horn_on: true,
            doppler,
            ..moving_voice(SoundSource::Car)
        };
        dominant_hz(&record(&with_only(hooting), NO_MUSIC, 1))
    };
    assert!((horn_hz(1.05) / horn_hz(1.0) - 1.05).abs() < 0.01);
}

#[test]
fn sound_follows_the_place_the_hour_and_the_weather() {
    let morning = summer_world("08:00", "clear");
    let night = summer_world("01:30", "clear");
    let wet = summer_world("08:00", "rain");
    let [avenue, park, harbour, sky] =
        ["avenue", "park", "harbour", "overview"].map(|place| heard_at(&morning, place));
    assert!(
        avenue.ambient.hum > 1.5 * park.ambient.hum,
        "{avenue:?} {park:?}"
    );
    assert!(avenue.ambient.crowd > 0.1, "{avenue:?}");
    // The traffic comes in platoons, one in each cycle of the signals.
    let mut later = summer_world("08:00", "clear");
    assert!((0..10).any(|_| {
        later.run_ticks(48);
        heard_at(&later, "avenue").voices[5].id != NO_VOICE_ID
    }));
    assert!(park.ambient.birds > 0.5 && avenue.ambient.birds < 0.1);
    assert!(harbour.ambient.gulls > 0.2 && park.ambient.gulls == 0.0);
    assert!(sky.ambient.wind > 2.0 * avenue.ambient.wind);
    assert!(sky.ambient.crowd == 0.0 && sky.voices[0].id == NO_VOICE_ID);

    let park_at_night = heard_at(&night, "park").ambient;
    assert!(park_at_night.birds == 0.0 && park_at_night.crickets > 0.5);
    assert!(heard_at(&night, "avenue").ambient.hum < avenue.ambient.hum);

    let park_in_rain = heard_at(&wet, "park").ambient;
    assert!(park_in_rain.rain > 0.9 && park.ambient.rain == 0.0);
    assert!(park_in_rain.birds < 0.2);
}

#[test]
fn a_building_muffles_what_is_behind_it_and_an_open_street_does_not() {
    let world = summer_world("12:00", "clear");
    let city = world.city();
    let tower = city
        .buildings
        .iter()
        .max_by_key(|tower| tower.floor_count());
    let middle = tower.unwrap().lot.centroid().extend(6.0);
    let across = glam::Vec3::X * 40.0;
    assert!(surroundings::muffling_between(city, middle - across, middle + across) > 0.9);
    let eye = city.find_place("avenue").unwrap().view;
    let ahead = eye.position + eye.forward() * 20.0;
    assert_eq!(
        surroundings::muffling_between(city, ahead, eye.position),
        0.0
    );

    let level = |muffling| {
        let car = Voice {
            muffling,
            ..moving_voice(SoundSource::Car)
        };
        rms(&record(&with_only(car), NO_MUSIC, 2), 0)
    };
    assert!(level(1.0) < 0.7 * level(0.0));
}

#[test]
fn footsteps_follow_the_ground_and_a_bump_is_heard() {
    use super::soundscape::Underfoot;
    let world = summer_world("12:00", "clear");
    let city = world.city();
    let at_place = |name| Underfoot::at(city, city.find_place(name).unwrap().position);
    assert_eq!(at_place("avenue"), Underfoot::Paving);
    assert!([Underfoot::Gravel, Underfoot::Grass].contains(&at_place("park")));
    let lane = city.network.lanes.iter().next().unwrap();
    let in_lane = lane.path.point_at(lane.length_m / 2.0);
    assert_eq!(Underfoot::at(city, in_lane), Underfoot::Asphalt);

    let level = |voice| rms(&record(&with_only(voice), NO_MUSIC, 3), 0);
    let on = |underfoot| {
        level(Voice {
            underfoot,
            ..moving_voice(SoundSource::Feet)
        })
    };
    assert!(on(Underfoot::Grass) < on(Underfoot::Planks));
    let car = moving_voice(SoundSource::Car);
    assert!(level(Voice { jolt: 1.0, ..car }) > 2.0 * level(car));
}
