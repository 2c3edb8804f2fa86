//! The words that names are made of.

use crate::base::random::Rng;

#[rustfmt::skip]
const PREFIXES: [&str; 64] = [
    "Ald", "Ash", "Ather", "Bar", "Bel", "Black", "Brad", "Bram", "Brook", "Cal", "Car", "Chad", "Clay", "Col", "Cran",
    "Dal", "Dart", "Den", "Dun", "Elm", "Ever", "Fair", "Far", "Fen", "Gar", "Glad", "Gran", "Had", "Har", "Haw",
    "Hazel", "Hol", "Ink", "Kel", "Ken", "Kings", "Lang", "Lark", "Lin", "Mar", "Mel", "Mil", "Nor", "Oak", "Pem",
    "Pen", "Quar", "Rad", "Raven", "Red", "Ros", "Rush", "Sal", "Sel", "Stan", "Tal", "Thorn", "Under", "Ver", "Wal",
    "War", "Whit", "Win", "Yar",
];
#[rustfmt::skip]
const SUFFIXES: [&str; 25] = [
    "ton", "ford", "wick", "by", "field", "wood", "mont", "bury", "ley", "well", "worth", "gate", "croft", "more",
    "bourne", "dale", "ham", "stead", "mere", "combe", "shaw", "stow", "ridge", "holt", "leigh",
];
/// How many different names [`proper_name`] gives before it repeats.
pub const PROPER_NAME_COUNT: usize = PREFIXES.len() * SUFFIXES.len();

#[rustfmt::skip]
const SURNAMES: [&str; 48] = [
    "Abara", "Adler", "Baptiste", "Berg", "Bianchi", "Chen", "Cohen", "Costa", "Demir", "Diaz", "Dubois", "Farah",
    "Finch", "Garcia", "Haddad", "Hale", "Ito", "Ivanov", "Jansen", "Kaplan", "Kim", "Kowal", "Lind", "Lopez", "Marino",
    "Mehta", "Moreau", "Murphy", "Nagy", "Novak", "Okafor", "Olsen", "Park", "Patel", "Quinn", "Reyes", "Rossi", "Sato",
    "Silva", "Singh", "Stein", "Tran", "Vega", "Voss", "Walsh", "Wong", "Yilmaz", "Zhou",
];
#[rustfmt::skip]
const FORENAMES: [&str; 64] = [
    "Ada", "Aiko", "Alma", "Amir", "Ana", "Anders", "Arjun", "Asha", "Bea", "Bruno", "Carmen", "Cleo", "Dara", "Diego",
    "Edith", "Elif", "Emeka", "Erik", "Esme", "Farid", "Felix", "Greta", "Hana", "Hugo", "Idris", "Ines", "Ira", "Ivo",
    "Jamal", "Jonas", "June", "Kai", "Kofi", "Lars", "Leila", "Lena", "Luca", "Mara", "Mateo", "Mei", "Milo", "Nadia",
    "Nico", "Nora", "Olga", "Omar", "Otto", "Pablo", "Priya", "Rafa", "Ravi", "Rosa", "Ruth", "Sam", "Sana", "Soren",
    "Tariq", "Tess", "Theo", "Uma", "Vera", "Wen", "Yusuf", "Zara",
];
#[rustfmt::skip]
const BRAND_WORDS: [&str; 24] = [
    "Anchor", "Apex", "Atlas", "Beacon", "Comet", "Compass", "Corner", "Crown", "Eagle", "Empire", "Fox", "Globe",
    "Heron", "Island", "Ivy", "Lantern", "Lucky", "Meridian", "North", "Owl", "Pearl", "Star", "Tide", "Union",
];

#[rustfmt::skip]
const FAR_STEMS: [&str; 72] = [
    "Ael", "Arn", "Ask", "Aud", "Birk", "Blaen", "Bor", "Brak", "Brim", "Cald", "Corr", "Crann", "Drum", "Dyr", "Eld",
    "Err", "Esk", "Fal", "Finn", "Frost", "Gald", "Garv", "Glim", "Grim", "Hald", "Hamr", "Hest", "Hrim", "Ing", "Isk",
    "Jarl", "Jor", "Kald", "Keld", "Kirn", "Kval", "Lang", "Leir", "Lodd", "Lom", "Mael", "Morv", "Mull", "Myrk", "Nes",
    "Norn", "Oll", "Orm", "Ravn", "Reyk", "Ronn", "Sael", "Skar", "Skell", "Sorr", "Storm", "Sul", "Svart", "Tarn",
    "Thrum", "Tind", "Torv", "Ull", "Ulv", "Vael", "Varr", "Vind", "Wray", "Wyn", "Yell", "Yr", "Ysk",
];
#[rustfmt::skip]
const FAR_ENDINGS: [&str; 36] = [
    "a", "ach", "adal", "aig", "an", "ane", "ard", "ary", "ay", "avik", "el", "en", "enna", "er", "erra", "esk", "eth",
    "ey", "ick", "ing", "ish", "isay", "ith", "oe", "och", "ock", "olm", "on", "ora", "orne", "oss", "ow", "um", "und",
    "ister", "yn",
];

/// Picks a name such as "Skellavik" for a feature of the far land, whose tongue is not the city's.
pub fn far_name(rng: &mut Rng) -> String {
    format!("{}{}", rng.pick(&FAR_STEMS), rng.pick(&FAR_ENDINGS))
}

/// The name with this index, such as "Ashford", for a street, a district or an old family.
pub fn proper_name(index: usize) -> String {
    let prefix = PREFIXES[index % PREFIXES.len()];
    let suffix = SUFFIXES[index / PREFIXES.len() % SUFFIXES.len()];
    format!("{prefix}{suffix}")
}

pub fn random_surname(rng: &mut Rng) -> &'static str {
    rng.pick(&SURNAMES)
}

pub fn random_forename(rng: &mut Rng) -> &'static str {
    rng.pick(&FORENAMES)
}

/// Picks what a firm puts before its trade, such as "Chen's", "Chen" or "Anchor".
pub fn random_brand(rng: &mut Rng) -> String {
    match rng.index_below(4) {
        0 => format!("{}'s", random_surname(rng)),
        1 => random_surname(rng).into(),
        _ => rng.pick(&BRAND_WORDS).into(),
    }
}

/// Writes a number as an ordinal, such as 1st, 2nd or 11th.
pub fn ordinal(number: u32) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}
