//! Recipes and links as the first release wrote them. Its settings and saves are opened beside
//! their own code.

use super::data;
use crate::program::{json, number};
use serde_json::Value;

/// Whether `whole` has everything that `part` has.
fn holds(whole: &Value, part: &Value) -> bool {
    match part {
        Value::Object(members) => members
            .iter()
            .all(|(key, member)| holds(&whole[key], member)),
        Value::Number(own) => whole
            .as_f64()
            .is_some_and(|other| (other - own.as_f64().unwrap()).abs() < 1e-4),
        _ => whole == part,
    }
}

#[test]
fn a_released_recipe_keeps_every_value_and_gives_its_city() {
    let path = data("recipe.toml");
    let written: Value = toml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
    let read = json(&["config", "--config", path.to_str().unwrap()]);
    assert!(holds(&read, &written), "{read} {written}");

    let info = json(&["info", "--config", path.to_str().unwrap()]);
    let released: Value =
        serde_json::from_slice(&std::fs::read(data("recipe-city.json")).unwrap()).unwrap();
    assert!(holds(&info, &released), "{released}");
}

#[test]
fn a_released_link_opens_its_city_moment_and_view() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("view.png");
    for link in std::fs::read_to_string(data("links.txt")).unwrap().lines() {
        let entries: Vec<(String, String)> = form_urlencoded::parse(link.as_bytes())
            .into_owned()
            .collect();
        let value = |key: &str| &entries.iter().find(|entry| entry.0 == key).unwrap().1;
        let recipe = json(&["config", "--link", link]);
        for key in ["seed", "weather"] {
            assert_eq!(recipe[key], *value(key), "{link}");
        }
        assert!(
            value("time").starts_with(recipe["time"].as_str().unwrap()),
            "{link}"
        );

        let flags = ["--size", "32x24", "--quality", "low", "--link", link];
        let shot = json(&[&["shot", "-o", picture.to_str().unwrap()], &flags[..]].concat());
        let wanted = value("pose")
            .split(',')
            .map(|text| text.parse::<f64>().unwrap());
        for (wanted, found) in wanted.zip(shot["pose"].as_array().unwrap()) {
            assert!((number(found) - wanted).abs() < 0.1, "{link}: {shot}");
        }
    }
}
