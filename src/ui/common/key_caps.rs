//! What is printed on the user's own keys. Keys are bound by their place, so a hint must name what is there.

use super::bindings::{Action, Bindings};
use std::collections::BTreeMap;

/// The keys whose letters differ between layouts, row by row. The digits are the same on all.
const PLACES: &str = "KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight \
    KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash \
    Minus Equal Backquote Backslash";
/// What those type on common layouts: QWERTY, AZERTY, QWERTZ, Dvorak and Colemak.
const LAYOUTS: [&str; 5] = [
    "qwertyuiop[]asdfghjkl;'zxcvbnm,./-=`\\",
    "azertyuiop^$qsdfghjklmùwxcvbn,;:!)=²*",
    "qwertzuiopü+asdfghjklöäyxcvbnm,.-ß´^#",
    "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz[]`\\",
    "qwfpgjluy;[]arstdhneio'zxcvbkm,./-=`\\",
];
/// Where the Latin letters end. A keyboard for another script has the QWERTY letters printed on it too.
const LAST_LATIN: char = '\u{24f}';

#[derive(Default)]
pub struct KeyboardLayout {
    /// What the system has said, and what keys have been seen to type, by their index in [`PLACES`].
    known: BTreeMap<usize, char>,
    /// The common layout that agrees best with that. It stands in for the other keys.
    likeliest: usize,
}

/// The name of each action's key.
pub struct KeyCaps(BTreeMap<Action, String>);

fn place(key: &str) -> Option<usize> {
    PLACES.split_whitespace().position(|place| place == key)
}

fn letter_of(layout: usize, place: usize) -> Option<char> {
    LAYOUTS[layout].chars().nth(place)
}

impl KeyboardLayout {
    /// `typed` is what the key gives with no modifier held.
    pub fn learn(&mut self, key: &str, typed: &str) {
        let letter = typed
            .to_lowercase()
            .parse::<char>()
            .ok()
            .filter(|letter| ('!'..=LAST_LATIN).contains(letter));
        let Some((place, letter)) = place(key).zip(letter) else {
            return;
        };
        if self
            .known
            .get(&place)
            .is_some_and(|&before| before != letter)
        {
            // The user has switched to another layout.
            self.known.clear();
        }
        self.known.insert(place, letter);
        // Punctuation differs between countries that share a layout, so only letters tell one from another.
        let disagreements = |&layout: &usize| {
            let is_telling = |place: usize, letter: char| {
                letter.is_ascii_alphabetic()
                    || letter_of(0, place).is_some_and(|usual| usual.is_ascii_alphabetic())
            };
            let disagrees = |&(&place, &letter): &(&usize, &char)| {
                is_telling(place, letter) && letter_of(layout, place) != Some(letter)
            };
            self.known.iter().filter(disagrees).count()
        };
        self.likeliest = (0..LAYOUTS.len())
            .min_by_key(disagreements)
            .unwrap_or_default();
    }

    /// `key` is a key's web name.
    pub fn cap(&self, key: &str) -> String {
        let letter = place(key).and_then(|place| {
            self.known
                .get(&place)
                .copied()
                .or(letter_of(self.likeliest, place))
        });
        match letter {
            Some(letter) => letter.to_ascii_uppercase().into(),
            None => super::bindings::short_name(key).into(),
        }
    }

    pub fn caps(&self, bindings: &Bindings) -> KeyCaps {
        KeyCaps(
            Action::all()
                .map(|action| (action, self.cap(bindings.key(action))))
                .collect(),
        )
    }
}

impl KeyCaps {
    pub fn cap(&self, action: Action) -> &str {
        &self.0[&action]
    }
}
