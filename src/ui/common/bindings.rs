//! What each key does. A key is named by its place on the keyboard, as the web names it: `KeyW` is
//! the one above `KeyS`.

use crate::camera::Mode;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

struct ActionInfo {
    action: Action,
    default_key: &'static str,
    description: &'static str,
}

/// Declares the enum and its table from lines of `Variant: "default key", "description";`.
macro_rules! actions {
    ($($action:ident: $key:literal, $description:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Action { $($action,)* }

        /// In the order of the enum.
        const ACTIONS: &[ActionInfo] = &[$(
            ActionInfo { action: Action::$action, default_key: $key, description: $description },
        )*];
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
    Camera: "KeyV", "First or third person, or the iso cutaway";
    Tour: "KeyT", "Helicopter tour";
    Recover: "KeyR", "Recover, or turn the iso view";
    Map: "KeyM", "Map";
    Overlay: "KeyO", "Next overlay";
    Pixel: "KeyX", "Pixel art in the iso view";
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
    Build: "KeyB", "Build a city";
    PreviousTool: "BracketLeft", "Take up the tool before";
    NextTool: "BracketRight", "Take up the next tool";
    Undo: "KeyZ", "Undo an edit";
    Redo: "KeyY", "Redo it";
}

/// These stand in for an action's key unless they are bound to something else.
const ALTERNATE_KEYS: [(&str, Action); 6] = [
    ("ArrowUp", Action::Forward),
    ("ArrowDown", Action::Back),
    ("ArrowLeft", Action::Left),
    ("ArrowRight", Action::Right),
    ("ShiftRight", Action::Hurry),
    ("NumpadEnter", Action::Open),
];
/// Keys that may be bound, besides letters, digits, `F1` to `F12` and the keypad's digits.
const OTHER_KEYS: &str = "Space Tab Enter Backspace \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight CapsLock \
    ArrowUp ArrowDown ArrowLeft ArrowRight Home End PageUp PageDown Insert Delete \
    Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote \
    Comma Period Slash IntlBackslash \
    NumpadEnter NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal";

/// The actions that open a panel, in the order of their tabs.
pub const PANELS: [Action; 9] = [
    Action::Help,
    Action::City,
    Action::Time,
    Action::Checks,
    Action::Traffic,
    Action::Settings,
    Action::Export,
    Action::Intervene,
    Action::Saves,
];

/// The action that switches to each mode.
pub const MODE_ACTIONS: [(Action, Mode); 6] = [
    (Action::Walk, Mode::Walk),
    (Action::Drive, Mode::Drive),
    (Action::Bike, Mode::Bike),
    (Action::Fly, Mode::Heli),
    (Action::Orbit, Mode::Orbit),
    (Action::Iso, Mode::Iso),
];

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|info| info.action)
    }

    /// What the help says that it does.
    pub fn description(self) -> &'static str {
        ACTIONS[self as usize].description
    }

    /// The word on its tab, in the bar or the dock.
    pub fn tab_label(self) -> String {
        format!("{self:?}")
    }

    /// The heading of the panel that it opens.
    pub fn panel_title(self) -> String {
        match self {
            Self::Time => "Time and weather".into(),
            _ => self.tab_label(),
        }
    }

    /// Whether it moves the player or changes how they travel, and so opens nothing. All of those
    /// are declared before the map.
    pub fn is_travel(self) -> bool {
        self < Self::Map
    }
}

/// The web name of each action's key. Every action has one key, and no key has two actions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Action, String>")]
pub struct Bindings(BTreeMap<Action, String>);

/// The web names of all the keys that may be bound.
fn bindable_keys() -> impl Iterator<Item = String> {
    let letters = ('A'..='Z').map(|letter| format!("Key{letter}"));
    let digits = (0..10).flat_map(|digit| [format!("Digit{digit}"), format!("Numpad{digit}")]);
    let function_keys = (1..=12).map(|number| format!("F{number}"));
    let others = OTHER_KEYS.split(' ').map(String::from);
    letters.chain(digits).chain(function_keys).chain(others)
}

/// The web name of a bindable key, from that name or its short one in any letter case.
fn canonical_key_name(typed: &str) -> Option<String> {
    let typed = typed.trim();
    bindable_keys().find(|key| {
        key.eq_ignore_ascii_case(typed) || short_key_name(key).eq_ignore_ascii_case(typed)
    })
}

/// `W` for `KeyW`, `1` for `Digit1` and `Shift` for `ShiftLeft`.
pub fn short_key_name(key: &str) -> &str {
    if key == "ShiftLeft" {
        "Shift"
    } else {
        key.trim_start_matches("Key").trim_start_matches("Digit")
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let defaults = ACTIONS
            .iter()
            .map(|info| (info.action, info.default_key.into()));
        Self(defaults.collect())
    }
}

impl TryFrom<BTreeMap<Action, String>> for Bindings {
    type Error = String;

    /// Applies a settings file's bindings over the defaults. It refuses a key that is unknown or
    /// bound twice.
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
        // Of two actions that were given one key, the first has lost it again.
        for (&action, key) in &chosen {
            if canonical_key_name(key).as_deref() != Some(bindings.key(action)) {
                return Err(format!("the key \"{key}\" is bound twice"));
            }
        }
        Ok(bindings)
    }
}

impl Bindings {
    /// The action that a key is bound to, or else the one that it is an alternate key for.
    pub fn action_for_key(&self, key: &str) -> Option<Action> {
        let bound = self
            .0
            .iter()
            .map(|(&action, bound_key)| (bound_key.as_str(), action));
        bound
            .chain(ALTERNATE_KEYS)
            .find(|&(candidate, _)| candidate == key)
            .map(|(_, action)| action)
    }

    /// The web name of an action's key.
    pub fn key(&self, action: Action) -> &str {
        &self.0[&action]
    }

    /// Binds a key to an action. Any action that had the key gets this one's old key. Returns
    /// false for a key that cannot be bound.
    pub fn bind(&mut self, action: Action, key: &str) -> bool {
        let Some(new_key) = canonical_key_name(key) else {
            return false;
        };
        let old_key = self.key(action).to_owned();
        for bound_key in self.0.values_mut() {
            if *bound_key == new_key {
                bound_key.clone_from(&old_key);
            }
        }
        self.0.insert(action, new_key);
        true
    }
}
