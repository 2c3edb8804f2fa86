use super::bindings::Bindings;
use super::*;
use crate::recipe::Recipe;

#[test]
fn the_manual_lists_exactly_the_keys_and_gestures_of_the_help() {
    let keys = Bindings::default();
    let bound = Action::all().map(|action| {
        format!("| `{}` | {} | `{}` |", keys.cap(action), action.meaning(), format!("{action:?}").to_lowercase())
    });
    let help: Vec<String> =
        bound.chain(help_panel::FIXED.map(|(cap, meaning)| format!("| `{cap}` | {meaning} |"))).collect();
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
        [keys.action("KeyM"), keys.action("KeyW"), keys.action("ArrowUp")],
        [Action::Forward, Action::Map, Action::Forward].map(Some)
    );
    assert!(keys.bind(Action::Horn, "ArrowUp") && keys.action("ArrowUp") == Some(Action::Horn));
}

#[test]
fn settings_of_format_1_open_whole_however_they_are_typed() {
    let stored = include_str!("../../tests/data/settings-1.toml");
    let settings = Settings::from_toml(stored).unwrap();
    assert_eq!(
        (settings.sensitivity, settings.invert, settings.interface_scale, settings.reduced_motion, settings.frame_cap),
        (1.5, true, 1.25, true, 30)
    );
    assert_eq!(
        (settings.sound.music, settings.sound.style, settings.keys.cap(Action::Forward)),
        (0.25, crate::audio::Style::Lounge, "I")
    );
    for text in [settings.to_toml(), stored.to_uppercase().replace('\n', "\r\n"), stored.replace("KeyI", " i")] {
        assert_eq!(Settings::from_toml(&text).unwrap(), settings);
    }
    assert_eq!(Settings::from_toml("sensitivity = 1").unwrap(), Settings::default());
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
        map::search(&city, &format!(" {} ", place.name.to_uppercase()))[0].name.eq_ignore_ascii_case(&place.name)
    }));
    assert!(
        map::search(&city, "bridge").iter().filter(|place| place.kind == crate::city::PlaceKind::Bridge).count() >= 3
    );
    let building = &city.buildings[city.buildings.len() / 2];
    assert_eq!(map::search(&city, &city.dossier(building).address)[0].position.truncate(), building.lot.centroid());
    assert!(map::search(&city, "zzzz").is_empty());
}
