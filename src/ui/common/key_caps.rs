//! What is printed on the user's own keys. Keys are bound by their place on the keyboard, so a hint
//! must name whatever is there.

use super::bindings::{Action, Bindings, short_key_name};
use std::collections::BTreeMap;

/// The keys whose letters differ between layouts, row by row. The digits are the same on all.
const LAYOUT_KEYS: &str = "\
    KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight \
    KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote \
    KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash \
    Minus Equal Backquote Backslash";
/// What those type on common layouts: QWERTY, AZERTY, QWERTZ, Dvorak and Colemak.
const LAYOUTS: [&str; 5] = [
    "qwertyuiop[]asdfghjkl;'zxcvbnm,./-=`\\",
    "azertyuiop^$qsdfghjklmùwxcvbn,;:!)=²*",
    "qwertzuiopü+asdfghjklöäyxcvbnm,.-ß´^#",
    "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz[]`\\",
    "qwfpgjluy;[]arstdhneio'zxcvbkm,./-=`\\",
];
const QWERTY: usize = 0;
/// Where the Latin letters end. A keyboard for another script has the QWERTY letters printed on it
/// too.
const LAST_LATIN: char = '\u{24f}';

/// What is known, and what is guessed, of the user's keyboard layout.
#[derive(Default)]
pub struct KeyboardLayout {
    /// What the system has reported or keys have been seen to type, by index in [`LAYOUT_KEYS`].
    known: BTreeMap<usize, char>,
    /// The index of the common layout that agrees best with that. It stands in for the other keys.
    best_guess: usize,
}

/// What is printed on each action's key.
pub struct KeyCaps(BTreeMap<Action, String>);

/// A key's index in [`LAYOUT_KEYS`], or None if it is the same on every layout.
fn layout_key_index(key: &str) -> Option<usize> {
    LAYOUT_KEYS.split_whitespace().position(|name| name == key)
}

/// What a key types on one of the common layouts.
fn letter_on_layout(layout: usize, key_index: usize) -> Option<char> {
    LAYOUTS[layout].chars().nth(key_index)
}

/// `text` in lower case, if it is one visible character of the Latin script.
fn single_latin_character(text: &str) -> Option<char> {
    let character = text.to_lowercase().parse::<char>().ok()?;
    ('!'..=LAST_LATIN).contains(&character).then_some(character)
}

impl KeyboardLayout {
    /// Notes what a key types with no modifier held, and guesses the layout afresh.
    pub fn learn(&mut self, key: &str, typed: &str) {
        let (Some(key_index), Some(letter)) =
            (layout_key_index(key), single_latin_character(typed))
        else {
            return;
        };
        let has_switched_layout = self
            .known
            .get(&key_index)
            .is_some_and(|&before| before != letter);
        if has_switched_layout {
            self.known.clear();
        }
        self.known.insert(key_index, letter);
        self.best_guess = (0..LAYOUTS.len())
            .min_by_key(|&layout| self.count_mismatches(layout))
            .unwrap_or(QWERTY);
    }

    /// How many of the known keys type something else on one of the common layouts. Punctuation
    /// differs between countries that share a layout, so only keys with letters count.
    fn count_mismatches(&self, layout: usize) -> usize {
        let mut count = 0;
        for (&key_index, &letter) in &self.known {
            let has_letter_on_qwerty = letter_on_layout(QWERTY, key_index)
                .is_some_and(|usual| usual.is_ascii_alphabetic());
            let is_letter_key = letter.is_ascii_alphabetic() || has_letter_on_qwerty;
            if is_letter_key && letter_on_layout(layout, key_index) != Some(letter) {
                count += 1;
            }
        }
        count
    }

    /// What is printed on the key that has a web name.
    pub fn cap(&self, key: &str) -> String {
        let letter = layout_key_index(key).and_then(|key_index| {
            let known = self.known.get(&key_index).copied();
            known.or(letter_on_layout(self.best_guess, key_index))
        });
        match letter {
            Some(letter) => letter.to_ascii_uppercase().into(),
            None => short_key_name(key).into(),
        }
    }

    /// What is printed on the key of every action.
    pub fn caps(&self, bindings: &Bindings) -> KeyCaps {
        let caps = Action::all().map(|action| (action, self.cap(bindings.key(action))));
        KeyCaps(caps.collect())
    }
}

impl KeyCaps {
    pub fn cap(&self, action: Action) -> &str {
        &self.0[&action]
    }
}
