//! The keys of the recipe that take a word, or `auto`.

use super::{AUTO, InputError, Recipe, excerpt, parse_number};
use serde::Serialize;

pub const MAX_RELIEF_M: f32 = 300.0;
/// The relief of an old town whose recipe says `auto`, at scale 1 or more.
const GENTLE_RELIEF_M: f32 = 34.0;

/// How the streets are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pattern {
    #[default]
    Grid,
    /// An old town of crooked lanes.
    Organic,
    /// Empty land with one road.
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandShape {
    Island,
    /// Dry land as far as one can see.
    Plain,
    /// The rest are a plain with water in it.
    River,
    Coast,
    Lake,
    Archipelago,
}

/// The side of the road that traffic keeps to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum TrafficSide {
    #[default]
    Right,
    Left,
}

impl TrafficSide {
    /// The sign of an offset from a driver towards their own kerb. Offsets are measured to the
    /// left.
    pub fn kerb_sign(self) -> f32 {
        match self {
            Self::Right => -1.0,
            Self::Left => 1.0,
        }
    }
}

/// How hard the builder is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Difficulty {
    /// There is no money at all.
    #[default]
    Sandbox,
    Easy,
    Normal,
    Hard,
}

pub const DIFFICULTIES: [(&str, Difficulty); 4] = [
    ("sandbox", Difficulty::Sandbox),
    ("easy", Difficulty::Easy),
    ("normal", Difficulty::Normal),
    ("hard", Difficulty::Hard),
];

/// The values of those keys. `None` stands for `auto`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Choices {
    pub pattern: Pattern,
    pub shape: Option<LandShape>,
    pub relief_m: Option<f32>,
    pub side: Option<TrafficSide>,
    pub difficulty: Difficulty,
}

/// Describes one of those keys.
pub struct ChoiceKey {
    pub name: &'static str,
    /// Its meaning, with the values that it takes.
    pub description: &'static str,
    pub text_of: fn(&Choices) -> String,
    pub set: fn(&mut Choices, &str) -> Result<(), InputError>,
}

const PATTERNS: [(&str, Pattern); 3] = [
    ("grid", Pattern::Grid),
    ("organic", Pattern::Organic),
    ("blank", Pattern::Blank),
];
const SHAPES: [(&str, Option<LandShape>); 7] = [
    (AUTO, None),
    ("island", Some(LandShape::Island)),
    ("river", Some(LandShape::River)),
    ("coast", Some(LandShape::Coast)),
    ("lake", Some(LandShape::Lake)),
    ("archipelago", Some(LandShape::Archipelago)),
    ("plain", Some(LandShape::Plain)),
];
const SIDES: [(&str, Option<TrafficSide>); 3] = [
    (AUTO, None),
    ("right", Some(TrafficSide::Right)),
    ("left", Some(TrafficSide::Left)),
];

pub const CHOICE_KEYS: [ChoiceKey; 5] = [
    ChoiceKey {
        name: "plan.pattern",
        description: "How the streets are laid out: grid, organic (an old town) or blank (one \
            road)",
        text_of: |choices| word_for(&PATTERNS, choices.pattern),
        set: |choices, text| {
            choices.pattern = parse_word("plan.pattern", &PATTERNS, text)?;
            Ok(())
        },
    },
    ChoiceKey {
        name: "land.shape",
        description: "The land: island, river, coast, lake, archipelago, plain, or auto to suit \
                      the pattern",
        text_of: |choices| word_for(&SHAPES, choices.shape),
        set: |choices, text| {
            choices.shape = parse_word("land.shape", &SHAPES, text)?;
            Ok(())
        },
    },
    ChoiceKey {
        name: "land.relief_m",
        description: "How far the ground under the streets rises (0 to 300), or auto to suit the \
            pattern",
        text_of: |choices| {
            choices
                .relief_m
                .map_or(AUTO.into(), |relief_m| relief_m.to_string())
        },
        set: |choices, text| {
            choices.relief_m = if text.eq_ignore_ascii_case(AUTO) {
                None
            } else {
                Some(parse_number("land.relief_m", text, 0.0, MAX_RELIEF_M)?)
            };
            Ok(())
        },
    },
    ChoiceKey {
        name: "traffic.side",
        description: "The side of the road that traffic keeps to: right, left, or auto for the \
            right",
        text_of: |choices| word_for(&SIDES, choices.side),
        set: |choices, text| {
            choices.side = parse_word("traffic.side", &SIDES, text)?;
            Ok(())
        },
    },
    ChoiceKey {
        name: "game.difficulty",
        description: "The builder's rules: sandbox (no money), easy, normal or hard",
        text_of: |choices| word_for(&DIFFICULTIES, choices.difficulty),
        set: |choices, text| {
            choices.difficulty = parse_word("game.difficulty", &DIFFICULTIES, text)?;
            Ok(())
        },
    },
];

impl Choices {
    pub fn land_shape(&self) -> LandShape {
        self.shape.unwrap_or(match self.pattern {
            Pattern::Grid | Pattern::Organic => LandShape::Island,
            Pattern::Blank => LandShape::Plain,
        })
    }

    pub fn traffic_side(&self) -> TrafficSide {
        self.side.unwrap_or_default()
    }
}

impl Recipe {
    /// How far the ground under the streets rises.
    pub(crate) fn relief_m(&self) -> f32 {
        self.choices.relief_m.unwrap_or(match self.choices.pattern {
            Pattern::Grid | Pattern::Blank => 0.0,
            Pattern::Organic => GENTLE_RELIEF_M * self.parameters.scale.sqrt().min(1.0),
        })
    }
}

fn word_for<T: PartialEq>(words: &[(&str, T)], value: T) -> String {
    let found = words.iter().find(|(_, meaning)| *meaning == value);
    let (word, _) = found.expect("every value has a word");
    word.to_string()
}

/// Reads one of `words`, in any letter case. An error message calls the key `name`.
fn parse_word<T: Copy>(name: &str, words: &[(&str, T)], text: &str) -> Result<T, InputError> {
    if let Some(&(_, value)) = words
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(text))
    {
        return Ok(value);
    }
    let allowed: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
    Err(InputError(format!(
        "{name} is \"{}\", but must be one of: {}",
        excerpt(text),
        allowed.join(", ")
    )))
}
