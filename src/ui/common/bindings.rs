//! What each key does. A key is named by its place on the keyboard, as the web names it: `KeyW` is the one above
//! `KeyS`.

use crate::camera::Mode;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! actions {
    ($($action:ident: $key:literal, $meaning:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Action { $($action,)* }

        /// Each with its usual key and its meaning, in the order of the enum.
        const ACTIONS: &[(Action, &str, &str)] = &[$((Action::$action, $key, $meaning),)*];
    };
}

actions! {
    Forward: "KeyW", "Go forward";
    Back: "KeyS", "Brake, go back";
    Left: "KeyA", "Go left";
    Right: "KeyD", "Go right";
    Up: "Space", "Jump, handbrake, climb, zoom out";
    Down: "KeyC", "Descend, zoom in";
    Hurry: "ShiftLeft", "Sprint, go faster, turn back";
    Horn: "KeyE", "Horn or bell";
    Walk: "Digit1", "Walk";
    Drive: "Digit2", "Drive";
    Bike: "Digit3", "Cycle";
    Fly: "Digit4", "Fly";
    Orbit: "Digit5", "Orbit";
    Iso: "Digit6", "Isometric view";
    Camera: "KeyV", "First or third person";
    Tour: "KeyT", "Helicopter tour";
    Recover: "KeyR", "Recover, or turn the iso view";
    Map: "KeyM", "Map";
    Overlay: "KeyO", "Next overlay";
    Next: "Tab", "Next building in view";
    Open: "Enter", "Open its dossier, take the photo";
    Photo: "KeyP", "Photo mode";
    Pause: "KeyK", "Pause";
    Hide: "KeyH", "Hide the interface";
    Help: "F1", "Help";
    City: "F2", "City panel";
    Time: "F3", "Time and weather panel";
    Checks: "F4", "Checks panel";
    Traffic: "F5", "Traffic panel";
    Settings: "F6", "Settings panel";
    Export: "F7", "Export panel";
    Intervene: "F8", "Intervene panel";
    Saves: "F9", "Saves panel";
}

/// These stand in for an action's key unless they are bound to something else.
const SECOND_KEYS: [(&str, Action); 6] = [
    ("ArrowUp", Action::Forward),
    ("ArrowDown", Action::Back),
    ("ArrowLeft", Action::Left),
    ("ArrowRight", Action::Right),
    ("ShiftRight", Action::Hurry),
    ("NumpadEnter", Action::Open),
];
/// Keys that may be bound, besides letters, digits, `F1` to `F12` and the keypad's digits.
const OTHER_KEYS: &str = "Space Tab Enter Backspace ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight CapsLock ArrowUp ArrowDown \
    ArrowLeft ArrowRight Home End PageUp PageDown Insert Delete Minus Equal BracketLeft BracketRight Backslash Semicolon Quote \
    Backquote Comma Period Slash IntlBackslash NumpadEnter NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal";

pub const MODES: [(Action, Mode); 6] = [
    (Action::Walk, Mode::Walk),
    (Action::Drive, Mode::Drive),
    (Action::Bike, Mode::Bike),
    (Action::Fly, Mode::Heli),
    (Action::Orbit, Mode::Orbit),
    (Action::Iso, Mode::Iso),
];

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|own| own.0)
    }

    pub fn meaning(self) -> &'static str {
        ACTIONS[self as usize].2
    }

    /// Whether it moves the player or changes how they travel, and so opens nothing. All of those come before the map.
    pub fn is_travel(self) -> bool {
        self < Self::Map
    }
}

/// Every action has one key, and no key has two actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Action, String>")]
pub struct Bindings(BTreeMap<Action, String>);

/// A key's name in its proper case, from that name or from its short one.
fn known_key(text: &str) -> Option<String> {
    let rows = ('A'..='Z')
        .map(|letter| format!("Key{letter}"))
        .chain((0..10).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]));
    let mut keys = rows
        .chain((1..=12).map(|number| format!("F{number}")))
        .chain(OTHER_KEYS.split(' ').map(String::from));
    keys.find(|key| {
        [key.as_str(), short_name(key)]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(text.trim()))
    })
}

/// `W` for `KeyW`, and `1` for `Digit1`.
pub fn short_name(key: &str) -> &str {
    if key == "ShiftLeft" {
        "Shift"
    } else {
        key.trim_start_matches("Key").trim_start_matches("Digit")
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self(
            ACTIONS
                .iter()
                .map(|&(action, key, _)| (action, key.into()))
                .collect(),
        )
    }
}

impl TryFrom<BTreeMap<Action, String>> for Bindings {
    type Error = String;

    fn try_from(chosen: BTreeMap<Action, String>) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (&action, key) in &chosen {
            if !bindings.bind(action, key) {
                return Err(format!(
                    "there is no key \"{}\" to bind; keys are named like KeyW, Digit1, F2 or Space",
                    crate::recipe::excerpt(key)
                ));
            }
        }
        match chosen
            .iter()
            .find(|(action, key)| known_key(key).as_ref() != bindings.0.get(action))
        {
            Some((_, key)) => Err(format!("the key \"{key}\" is bound twice")),
            None => Ok(bindings),
        }
    }
}

impl Bindings {
    pub fn action(&self, key: &str) -> Option<Action> {
        let bound = self.0.iter().map(|(&action, own)| (own.as_str(), action));
        bound
            .chain(SECOND_KEYS)
            .find(|(own, _)| *own == key)
            .map(|(_, action)| action)
    }

    /// Its web name.
    pub fn key(&self, action: Action) -> &str {
        &self.0[&action]
    }

    /// An action that had the key gets this one's old key. Returns false for a key that cannot be bound.
    pub fn bind(&mut self, action: Action, key: &str) -> bool {
        let Some(key) = known_key(key) else {
            return false;
        };
        let old = self.0[&action].clone();
        self.0
            .values_mut()
            .filter(|own| **own == key)
            .for_each(|own| own.clone_from(&old));
        self.0.insert(action, key);
        true
    }
}
