//! The endless chart, from the command line and in the window.

use crate::program::{Bench, arguments, array, number, refusal_message};

#[test]
fn a_territory_is_drawn_by_its_kind_its_name_or_its_position() {
    let bench = Bench::new("far", "--scale 0.05 --size 400x400");
    let result = bench.run("chart -o kind.svg --at RANGE");
    let territories = array(&result["territories"]);
    assert_eq!(territories.len(), 6);
    let range = &territories[0];
    let name = range["name"].as_str().unwrap();
    let first_word = name.split(' ').next().unwrap();
    bench.run(&format!("chart -o name.svg --at {first_word}"));
    assert_eq!(bench.text("kind.svg"), bench.text("name.svg"));

    let centre = format!("{},{}", range["east_m"], range["north_m"]);
    bench.run(&format!("chart -o centre.svg --centre {centre} --span 300"));
    let height = format!(" {:.0}", number(&range["elevation_m"]));
    for file in ["kind.svg", "centre.svg"] {
        let svg = bench.text(file);
        assert!(svg.contains(&name.to_uppercase()), "{file}");
        assert!(svg.lines().any(|line| line.ends_with(&height)), "{file}");
    }
}

#[test]
fn a_chart_is_drawn_at_its_limits_and_refused_past_them() {
    let bench = Bench::new("far", "--scale 0.05 --size 300x300");
    bench.run("chart -o wide.png --centre=-1e12,1e12 --span 5000000");
    let picture = bench.picture("wide.png");
    let is_water = |&&image::Rgba([red, _, blue, _]): &&image::Rgba<u8>| blue > red;
    let water_share = picture.pixels().filter(is_water).count() as f32 / 90_000.0;
    assert!((0.15..0.7).contains(&water_share), "{water_share}");
    for (flags, complaint) in [
        ("--span 5000001", "5000000"),
        ("--centre 2e12,0", "at most 1e12"),
        ("--centre nan,0", "east and north"),
        ("--centre 5", "east and north"),
        ("--centre 0,0 --at park", "use one"),
    ] {
        let path = bench.path("refused.png");
        let line = format!("chart {flags} -o");
        let message = refusal_message(&arguments(&line, &[path.to_str().unwrap()]));
        assert!(message.contains(complaint) && !path.exists(), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_map_flies_to_a_territory_or_jumps_under_reduced_motion_and_then_sleeps() {
    use crate::screen::{VirtualDesktop, shows_text};
    use std::cell::Cell;
    use std::time::Duration;

    for is_motion_reduced in [false, true] {
        let desktop = VirtualDesktop::new();
        let settings = desktop.settings_path();
        std::fs::create_dir_all(settings.parent().unwrap()).unwrap();
        std::fs::write(
            settings,
            format!("format = 1\nreduced_motion = {is_motion_reduced}"),
        )
        .unwrap();
        let mut explorer = desktop.open("--scale 0.05 --size 640x520");
        explorer.send_until("key k m", |frame| frame["map"].is_number());
        explorer.click("Far away", |frame| shows_text(frame, " Abyss"));

        let smallest_scale = Cell::new(f64::MAX);
        let landed = explorer.send_until("key a b y s s Return", |frame| {
            smallest_scale.set(smallest_scale.get().min(number(&frame["map"])));
            frame["asleep"] == true && shows_text(frame, " ABYSS")
        });
        let has_risen = smallest_scale.get() < number(&landed["map"]);
        assert_eq!(has_risen, !is_motion_reduced);
        assert!(shows_text(&landed, "of the city"));

        // The search field has lost the keyboard, so no cursor blinks.
        assert_eq!(explorer.next_frame_within(Duration::from_secs(1)), None);
        explorer.send_until("mousemove 420 260 click --repeat 2 --delay 60 1", |frame| {
            assert!(frame["ways"].is_null(), "no waypoint is set out of reach");
            number(&frame["map"]) > 3.9 * number(&landed["map"])
        });
    }
}
