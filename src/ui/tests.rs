use super::common::bindings::Bindings;
use super::common::plots;
use super::map::search::find_places;
use super::*;
use crate::recipe::Recipe;

#[test]
fn the_manual_lists_exactly_the_keys_and_gestures_of_the_help() {
    let keys = KeyboardLayout::default().caps(&Bindings::default());
    let bound = Action::all().map(|action| {
        format!(
            "| `{}` | {} | `{}` |",
            keys.cap(action),
            action.description(),
            format!("{action:?}").to_lowercase()
        )
    });
    let help: Vec<String> = bound
        .chain(
            panels::help::FIXED_CONTROLS
                .map(|(cap, description)| format!("| `{cap}` | {description} |")),
        )
        .collect();
    let manual: Vec<&str> = include_str!("../../docs/controls.md")
        .lines()
        .take_while(|line| *line != "## Settings")
        .filter(|line| line.starts_with("| `"))
        .collect();
    assert_eq!(manual, help, "{}", help.join("\n"));
}

#[test]
fn binding_a_key_that_is_taken_swaps_the_two() {
    let mut keys = Bindings::default();
    assert!(keys.bind(Action::Forward, "KeyM") && !keys.bind(Action::Back, "Escape"));
    assert_eq!(
        [
            keys.action_for_key("KeyM"),
            keys.action_for_key("KeyW"),
            keys.action_for_key("ArrowUp")
        ],
        [Action::Forward, Action::Map, Action::Forward].map(Some)
    );
    assert!(
        keys.bind(Action::Horn, "ArrowUp") && keys.action_for_key("ArrowUp") == Some(Action::Horn)
    );
}

#[test]
fn settings_of_format_1_open_whole_however_they_are_typed() {
    let stored = include_str!("../../tests/data/settings-1.toml");
    let settings = Settings::from_toml(stored).unwrap();
    assert_eq!(settings.sensitivity, 1.5);
    assert!(settings.invert);
    assert_eq!(settings.interface_scale, 1.25);
    assert!(settings.reduced_motion);
    assert_eq!(settings.frame_cap, 30);
    assert_eq!(settings.sound.music, 0.25);
    assert_eq!(settings.sound.style, crate::audio::MusicStyle::Lounge);
    assert_eq!(settings.keys.key(Action::Forward), "KeyI");
    for text in [
        settings.to_toml(),
        stored.to_uppercase().replace('\n', "\r\n"),
        stored.replace('\n', "\r"),
        stored.replace("KeyI", " i"),
    ] {
        assert_eq!(Settings::from_toml(&text).unwrap(), settings);
    }
    assert_eq!(
        Settings::from_toml("sensitivity = 1").unwrap(),
        Settings::default()
    );
}

#[test]
fn every_choice_of_music_is_kept_in_the_settings() {
    use crate::audio::MusicStyle;
    for style in MusicStyle::styles().chain(MusicStyle::PROGRAMMES) {
        let mut settings = Settings::default();
        settings.sound.style = style;
        assert_eq!(Settings::from_toml(&settings.to_toml()).unwrap(), settings);
    }
    let typed = Settings::from_toml("sound.style = 'Lo-Fi'").unwrap();
    assert_eq!(typed.sound.style, MusicStyle::Lofi);
}

#[test]
fn bad_settings_are_refused_with_the_cause() {
    for (text, cause) in [
        ("format = 2\nnew = 1", "format 2"),
        ("sensitivity = nan", "0.2 to 5"),
        ("interface_scale = 0", "0.5 to 3"),
        ("sensitivty = 1", "sensitivity"),
        ("[sound]\nall = 7", "0 to 1"),
        ("[keys]\nmap = \"Banana\"", "banana"),
        ("[keys]\nmap = \"Q\"\nhorn = \"KeyQ\"", "twice"),
    ] {
        let refusal = Settings::from_toml(text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn the_map_finds_places_by_name_and_kind_and_buildings_by_address() {
    let mut recipe = Recipe::default();
    recipe.set("scale", "0.1").unwrap();
    let city = crate::City::generate(&recipe);
    assert!(city.places.iter().all(|place| {
        find_places(&city, &format!(" {} ", place.name.to_uppercase()))[0]
            .name
            .eq_ignore_ascii_case(&place.name)
    }));
    assert!(
        find_places(&city, "bridge")
            .iter()
            .filter(|place| place.kind == crate::city::PlaceKind::Bridge)
            .count()
            >= 3
    );
    let building = &city.buildings[city.buildings.slot_count() / 2];
    assert_eq!(
        find_places(&city, &city.dossier(building).address)[0]
            .position
            .truncate(),
        building.lot.centroid()
    );
    assert!(find_places(&city, "zzzz").is_empty());
    assert!(
        find_places(&city, "Harbor")[0]
            .name
            .eq_ignore_ascii_case("harbour")
    );
}

#[test]
fn keys_are_named_as_the_users_layout_prints_them() {
    let moving_keys = |presses: &[(&str, &str)]| {
        let mut layout = KeyboardLayout::default();
        presses
            .iter()
            .for_each(|(key, typed)| layout.learn(key, typed));
        let caps = layout.caps(&Bindings::default());
        [
            Action::Forward,
            Action::Left,
            Action::Back,
            Action::Right,
            Action::Map,
            Action::Walk,
        ]
        .map(|action| caps.cap(action))
        .concat()
    };
    assert_eq!(moving_keys(&[]), "WASDM1");
    assert_eq!(moving_keys(&[("KeyW", "z"), ("Digit1", "&")]), "ZQSD,1");
    assert_eq!(moving_keys(&[("KeyW", ",")]), ",AOEM1");
    assert_eq!(moving_keys(&[("KeyW", "ц"), ("KeyA", "ф")]), "WASDM1");
    assert_eq!(
        moving_keys(&[("KeyW", "é"), ("KeyD", "i")])
            .chars()
            .filter(|cap| "éI".contains(*cap))
            .count(),
        2
    );
    assert_eq!(
        moving_keys(&[("KeyW", "z"), ("KeyA", "q"), ("KeyW", "W")]),
        "WASDM1"
    );
}

/// The numbers that a plot of a line from `low` to `high` writes under its x axis.
fn x_axis_numbers(low: f64, high: f64) -> Vec<String> {
    let plot = plots::PanelPlot {
        height_pt: 130.0,
        axis_labels: None,
        theory: &[[low, 0.0], [high, 1.0]],
        dots: &[],
    };
    let context = Context::default();
    style::install(&context);
    let output = context.run_ui(Default::default(), |ui| plot.show(ui));
    let texts = output
        .shapes
        .into_iter()
        .filter_map(|clipped| match clipped.shape {
            egui::Shape::Text(text) => Some(text),
            _ => None,
        });
    // The y axis's numbers stand in the left margin.
    let under_axis = texts.filter(|text| text.pos.x + text.galley.size().x > 46.0);
    under_axis
        .map(|text| text.galley.text().to_owned())
        .collect()
}

#[test]
fn the_numbers_on_an_axis_are_evenly_spaced_and_within_its_range() {
    for power in -4..6 {
        for (low, high) in [
            (1.8, 4.2),
            (-1.0, 1.0),
            (0.0, 0.45),
            (7.0, 7.9),
            (-9.0, 14.0),
        ] {
            let scale = libm::pow(10.0, f64::from(power));
            let texts = x_axis_numbers(low * scale, high * scale);
            let values: Vec<f64> = texts
                .iter()
                .map(|text| text.parse::<f64>().unwrap() / scale)
                .collect();
            let decimals = |text: &String| text.split_once('.').map(|(_, digits)| digits.len());
            let is_minus_zero = |value: &f64| *value == 0.0 && value.is_sign_negative();
            assert!(
                values.len() >= 2 && !values.iter().any(is_minus_zero),
                "{texts:?}"
            );
            assert!(
                texts
                    .iter()
                    .all(|text| decimals(text) == decimals(&texts[0])),
                "{texts:?}"
            );
            let step = values[1] - values[0];
            let is_even = values
                .windows(2)
                .all(|pair| (pair[1] - pair[0] - step).abs() < 1e-6 * step);
            let margin = 0.05 * (high - low);
            let is_in_range = values
                .iter()
                .all(|value| (low - margin..high + margin).contains(value));
            assert!(is_even && is_in_range, "{texts:?} for {low} to {high}");
        }
    }
}

#[test]
fn letters_that_the_fonts_lack_are_supplied_for_the_next_frame() {
    const TEXT: &str = "東京서울";
    let context = Context::default();
    let mut fallback = FallbackGlyphs::new(crate::base::glyph::built_in_bitmap);
    style::install(&context);
    let glyph_sizes = || {
        let mut glyph_sizes = Vec::new();
        _ = context.run_ui(Default::default(), |ui| {
            let galley = ui.painter().layout_no_wrap(
                TEXT.into(),
                egui::FontId::default(),
                egui::Color32::WHITE,
            );
            glyph_sizes = galley.rows[0]
                .glyphs
                .iter()
                .map(|glyph| glyph.uv_rect.size)
                .collect();
        });
        glyph_sizes
    };
    glyph_sizes();
    assert!(!context.fonts_mut(|fonts| fonts.has_glyph(&egui::FontId::default(), '東')));
    fallback.add_missing_glyphs(&context, [TEXT].into_iter());
    let letters = glyph_sizes();
    assert!(context.fonts_mut(|fonts| fonts.has_glyphs(&egui::FontId::default(), TEXT)));
    assert!(
        letters.iter().all(|size| size.min_elem() > 8.0),
        "{letters:?}"
    );
}
