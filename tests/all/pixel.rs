//! The pixel picture from the command line.

use crate::program::{Bench, array, run_to_failure};

const SIZE: [u32; 2] = [480, 300];

#[test]
fn its_ids_agree_with_the_realistic_picture_of_the_same_view() {
    for (seed, flags) in [
        ("harbour", "--azimuth 1"),
        ("hill", "--set plan.pattern=organic --set land.relief_m=40"),
    ] {
        let bench = Bench::new(seed, &format!("--scale 0.08 --size 480x300 {flags}"));
        bench.run("shot -o a.png --style Pixel --zoom 1 --ids a.npy --labels a.json");
        // 480 pixels, at 4 across for each metre along a street.
        bench.run("shot -o b.png --mode iso --span 84.85 --ids b.npy --quality low");
        let [drawn, rendered] =
            ["a.npy", "b.npy"].map(|name| bench.npy_array::<u32>(name, "<u4", SIZE));
        let named = drawn
            .iter()
            .zip(&rendered)
            .filter(|&(&one, &other)| one != 0 && other != 0);
        let agreeing = named.clone().filter(|(one, other)| one == other).count();
        assert!(named.clone().count() > 30_000);
        assert!(agreeing * 100 > named.count() * 92, "{seed}: {agreeing}");
        assert!(array(&bench.json("a.json")["objects"]).len() > 3);
    }
}

#[test]
fn a_link_and_a_film_give_the_picture_that_the_flags_do() {
    let bench = Bench::new("harbour", "--scale 0.05 --size 240x150");
    bench.run("shot -o flags.png --style pixel --zoom 3");
    bench.run("shot -o link.png --link style=pixel&zoom=3");
    bench.run("film -o film --style pixel --zoom 3 --seconds 0.2 --fps 10");
    assert!(bench.picture("flags.png") == bench.picture("link.png"));
    assert!(bench.picture("flags.png") == bench.picture("film/frame-000000.png"));

    let mut other_zoom =
        bench.command("film -o film --style pixel --zoom 2 --seconds 0.2 --fps 10");
    assert!(run_to_failure(&mut other_zoom, Some(2)).contains("style or zoom"));
}

#[test]
fn flags_that_do_not_suit_it_are_refused_and_leave_no_file() {
    let bench = Bench::new("harbour", "--scale 0.05");
    for (flags, cause) in [
        ("--style pixel --zoom 0", "1, 2 or 3"),
        ("--style pixel --zoom 4", "1, 2 or 3"),
        ("--style pixel --zoom 1.5", "1, 2 or 3"),
        ("--link style=pixel&zoom=-1", "1, 2 or 3"),
        ("--zoom 2", "--style pixel"),
        ("--style pixel --mode walk", "iso view"),
        ("--style pixel --span 300", "--zoom"),
        ("--style pixel --tilt-shift", "sharp"),
    ] {
        let message = run_to_failure(
            &mut bench.command(&format!("shot -o a.png {flags}")),
            Some(2),
        );
        assert!(message.contains(cause), "{flags}: {message}");
        assert!(!bench.path("a.png").exists());
    }
    let message = run_to_failure(&mut bench.command("chart -o a.png --style pixel"), Some(2));
    assert!(message.contains("shot, film and the explorer") && !bench.path("a.png").exists());
}
