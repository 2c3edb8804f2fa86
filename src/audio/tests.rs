use super::soundscape::{Source, Voice};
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
    style: Style::Off,
};

fn record(scape: &Soundscape, volumes: Volumes, seconds: usize) -> Vec<f32> {
    let (mut mixer, mut fill) = Mixer::tapped().unwrap();
    mixer.play(scape, &volumes);
    let mut samples = vec![0.0; 2 * SAMPLE_RATE as usize * seconds];
    fill(&mut samples);
    samples
}

fn rms(samples: &[f32], ear: usize) -> f32 {
    (samples
        .iter()
        .skip(ear)
        .step_by(2)
        .map(|sample| sample * sample)
        .sum::<f32>()
        * 2.0
        / samples.len() as f32)
        .sqrt()
}

fn alone(voice: Voice) -> Soundscape {
    let mut scape = Soundscape::default();
    scape.voices[0] = voice;
    scape
}

fn voice(source: Source) -> Voice {
    Voice {
        id: 7,
        source,
        gains: Vec2::splat(0.7),
        doppler: 1.0,
        speed: 6.0,
        ..Voice::default()
    }
}

fn heard(world: &World, place: &str) -> Soundscape {
    Soundscape::at(
        world,
        &Camera::perspective(
            world.city(),
            world.city().place(place).unwrap().view,
            1.0,
            0.0,
        ),
        false,
    )
}

fn world(time: &str, weather: &str) -> World {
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
    let levels = [
        Soundscape {
            hum: 1.0,
            ..silence
        },
        Soundscape {
            crowd: 1.0,
            ..silence
        },
        Soundscape {
            rain: 1.0,
            ..silence
        },
        Soundscape {
            wind: 1.0,
            ..silence
        },
        Soundscape {
            water: 1.0,
            ..silence
        },
        Soundscape {
            gulls: 1.0,
            ..silence
        },
        Soundscape {
            birds: 1.0,
            ..silence
        },
        Soundscape {
            crickets: 1.0,
            ..silence
        },
    ];
    let voices = [
        Source::Car,
        Source::Diesel,
        Source::Bicycle,
        Source::Rotor,
        Source::Train,
        Source::Feet,
    ]
    .map(voice)
    .map(alone);
    for (index, scape) in levels.iter().chain(&voices).enumerate() {
        let level = rms(&record(scape, NO_MUSIC, 8), 0);
        assert!((0.002..0.2).contains(&level), "sound {index}: {level}");
    }
}

#[test]
fn everything_at_once_does_not_clip() {
    let loud = |id: usize| Voice {
        id: id as u32 + 1,
        speed: 30.0,
        load: 1.0,
        horn: id < 3,
        ..voice(Source::Diesel)
    };
    let scape = Soundscape {
        voices: std::array::from_fn(loud),
        hum: 1.0,
        crowd: 1.0,
        rain: 1.0,
        wind: 1.0,
        water: 1.0,
        gulls: 1.0,
        wetness: 1.0,
        ..Default::default()
    };
    let peak = record(
        &scape,
        Volumes {
            style: Style::Lounge,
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
fn each_style_plays_its_own_quiet_music() {
    let pieces = [
        Style::Drift,
        Style::Nocturne,
        Style::Lounge,
        Style::Carousel,
    ]
    .map(|style| record(&Soundscape::default(), Volumes { style, ..NO_MUSIC }, 8));
    for (index, piece) in pieces.iter().enumerate() {
        assert!(
            (0.02..0.15).contains(&rms(piece, 0)),
            "{index}: {}",
            rms(piece, 0)
        );
        assert!(pieces[..index].iter().all(|other| other != piece));
    }
}

#[test]
fn a_thing_on_the_left_is_heard_there_and_higher_as_it_comes() {
    let samples = record(
        &alone(Voice {
            gains: signal::pan(-0.85),
            ..voice(Source::Car)
        }),
        NO_MUSIC,
        1,
    );
    assert!(rms(&samples, 0) > 2.0 * rms(&samples, 1));
    let pitch_hz = |doppler: f32| {
        let samples = record(
            &alone(Voice {
                horn: true,
                doppler,
                ..voice(Source::Car)
            }),
            NO_MUSIC,
            1,
        );
        let strength = |hz: &u32| {
            let angle = |index: usize| {
                (index as u64 * u64::from(*hz) % 48_000) as f32 / 48_000.0 * std::f32::consts::TAU
            };
            let phasors = samples
                .iter()
                .step_by(2)
                .enumerate()
                .skip(24_000)
                .step_by(8)
                .map(|(index, sample)| Vec2::new(cos(angle(index)), sin(angle(index))) * sample);
            phasors.sum::<Vec2>().length() as u32
        };
        (300..1400).max_by_key(strength).unwrap() as f32
    };
    assert!((pitch_hz(1.05) / pitch_hz(1.0) - 1.05).abs() < 0.01);
}

#[test]
fn sound_follows_the_place_the_hour_and_the_weather() {
    let morning = world("08:00", "clear");
    let night = world("01:30", "clear");
    let wet = world("08:00", "rain");
    let [avenue, park, harbour, sky] =
        ["avenue", "park", "harbour", "overview"].map(|place| heard(&morning, place));
    assert!(
        avenue.hum > 1.5 * park.hum && avenue.crowd > 0.1 && avenue.voices[5].id != 0,
        "{avenue:?} {park:?}"
    );
    assert!(park.birds > 0.5 && avenue.birds < 0.1 && harbour.gulls > 0.2 && park.gulls == 0.0);
    assert!(sky.wind > 2.0 * avenue.wind && sky.crowd == 0.0 && sky.voices[0].id == 0);
    assert!(
        heard(&night, "park").birds == 0.0
            && heard(&night, "park").crickets > 0.5
            && heard(&night, "avenue").hum < avenue.hum
    );
    assert!(heard(&wet, "park").rain > 0.9 && park.rain == 0.0 && heard(&wet, "park").birds < 0.2);
}
