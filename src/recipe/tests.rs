use super::*;
use crate::fixtures::{any_recipe, cases, recipe};
use proptest::prelude::*;

/// The message with which a value is refused. It also checks that the recipe is left unchanged.
fn refusal(key: &str, value: &str) -> String {
    let mut recipe = Recipe::default();
    let message = recipe.set(key, value).unwrap_err().to_string();
    assert_eq!(recipe, Recipe::default());
    message
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn a_written_recipe_reads_back_unchanged(mut written in any_recipe(25.0), seed in "x.{0,40}") {
        written.set("seed", &seed).unwrap();
        prop_assert_eq!(Recipe::from_toml(&written.to_toml()).unwrap(), written);
    }
}

#[test]
fn every_key_takes_its_limits_and_refuses_what_lies_beyond() {
    for key in KEYS {
        for inside in [key.min, key.max] {
            Recipe::default()
                .set(key.name, &inside.to_string())
                .unwrap();
        }
        for outside in [
            (key.min - 0.01).to_string(),
            (key.max + 0.01).to_string(),
            "NaN".into(),
            "inf".into(),
            "1,5".into(),
        ] {
            let message = refusal(key.name, &outside);
            assert!(
                message.contains(&outside)
                    && message.contains(&format!("{} to {}", key.min, key.max)),
                "{message}"
            );
        }
    }
}

#[test]
fn an_unknown_key_names_the_nearest() {
    for (typed, meant) in [
        ("heights.lamda_m", "heights.lambda_m"),
        ("beta", "heights.beta"),
        ("sead", "seed"),
    ] {
        assert!(
            refusal(typed, "1").contains(&format!("\"{meant}\"")),
            "{typed}"
        );
    }
}

#[test]
fn values_as_people_type_them_mean_the_clean_value() {
    for (key, clean, typed) in [
        (
            "date",
            "2026-05-08",
            &[
                "2026/5/8",
                " 8 May 2026",
                "may 8, 2026",
                "20260508",
                "08-May-2026",
            ][..],
        ),
        ("time", "21:05", &["9:05 PM", "9:05pm", "21:05:00"]),
        ("seed", "Z\u{fc}rich", &["Zu\u{308}rich\r\n"]),
        ("cars", "auto", &["AUTO"]),
    ] {
        for text in typed {
            assert_eq!(
                recipe(&[(&key.to_uppercase(), text)]),
                recipe(&[(key, clean)]),
                "{text}"
            );
        }
    }
}

#[test]
fn doubtful_and_oversized_values_are_refused() {
    for date in ["01/02/2026", "2026-02-30", "26-04-27", "2101-01-01"] {
        assert!(refusal("date", date).contains("year first"));
    }
    assert!(refusal("time", "24:00").contains("23:59"));
    assert!(refusal("people", "2000001").contains("2,000,000"));
    assert!(refusal("seed", &"é".repeat(1001)).contains("1001"));
    assert_eq!(
        recipe(&[("seed", &"é".repeat(1000))])
            .seed()
            .chars()
            .count(),
        1000
    );
}

#[test]
fn a_file_may_use_native_values_and_any_letter_case() {
    let read = Recipe::from_toml(
        "Seed = 42\r\ndate = 2026-05-08\r\ntime = 21:05:00\r\n[Heights]\r\nBETA = 1\r\n",
    )
    .unwrap();
    assert_eq!(
        read,
        recipe(&[
            ("seed", "42"),
            ("date", "2026-05-08"),
            ("time", "21:05"),
            ("heights.beta", "1")
        ])
    );
}

#[test]
fn a_faulty_file_names_the_cause() {
    for (text, cause) in [
        ("format = 2\nnovel = 1", "format 2"),
        ("scale = 1\nScale = 2", "twice"),
        ("scale = 1\nseed = two words", "line 2"),
        ("seed = [1]", "list"),
    ] {
        assert!(
            Recipe::from_toml(text)
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{text}"
        );
    }
}

#[test]
fn the_table_holds_what_the_file_does() {
    let mut recipe = Recipe::default();
    recipe.set("cars", "12").unwrap();
    let parsed: toml::Table = recipe.to_toml().parse().unwrap();
    assert_eq!(recipe.to_table().to_string(), parsed.to_string());
}
