//! The listener's choices, and which style each of them plays when.

use super::arrangement::Arrangement;
use super::styles::{bands, concert, electronic, quiet};
use crate::base::random::{RandomStream, Rng, Seed};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum MusicStyle {
    /// Slow chords, and a bell now and then
    #[default]
    Drift,
    /// A piano in a minor key
    Nocturne,
    /// An electric piano and a vibraphone, in an easy swing
    Lounge,
    /// A waltz on a music box
    Carousel,
    /// A violin and a flute, over a harpsichord and a cello
    Classical,
    /// Worn keys over a lazy beat
    #[value(alias = "lo-fi")]
    #[serde(alias = "lo-fi")]
    Lofi,
    /// Square waves, as from an old games console
    Chiptune,
    /// Wide pads, a driving bass and a big snare
    Synthwave,
    /// A saxophone quartet, in a fast swing
    Jazz,
    /// A drum machine and an acid line
    Techno,
    /// Horns, strings and great drums
    Cinematic,
    /// Slap bass, clavinet and brass
    Funk,
    /// A nylon guitar and a flute
    Bossa,
    /// Off-beat chords, a deep bass and a melodica
    Reggae,
    /// Strings and an octave bass, over four on the floor
    Disco,
    /// A bandoneon, a violin and a piano
    Tango,
    /// A song in each style, in a random order
    Shuffle,
    /// The style that suits the hour and the place
    Auto,
    /// No music
    Off,
}

impl MusicStyle {
    /// The choices that are not styles of their own.
    pub const PROGRAMMES: [Self; 3] = [Self::Off, Self::Shuffle, Self::Auto];

    /// The sixteen styles.
    pub fn styles() -> impl Iterator<Item = Self> {
        let choices = <Self as clap::ValueEnum>::value_variants().iter().copied();
        choices.filter(|choice| choice.arrangement().is_some())
    }

    pub(super) fn arrangement(self) -> Option<&'static Arrangement> {
        Some(match self {
            Self::Drift => &quiet::DRIFT,
            Self::Nocturne => &quiet::NOCTURNE,
            Self::Lounge => &quiet::LOUNGE,
            Self::Carousel => &quiet::CAROUSEL,
            Self::Classical => &concert::CLASSICAL,
            Self::Cinematic => &concert::CINEMATIC,
            Self::Tango => &concert::TANGO,
            Self::Jazz => &concert::JAZZ,
            Self::Lofi => &electronic::LOFI,
            Self::Chiptune => &electronic::CHIPTUNE,
            Self::Synthwave => &electronic::SYNTHWAVE,
            Self::Techno => &electronic::TECHNO,
            Self::Funk => &bands::FUNK,
            Self::Bossa => &bands::BOSSA,
            Self::Reggae => &bands::REGGAE,
            Self::Disco => &bands::DISCO,
            Self::Shuffle | Self::Auto | Self::Off => return None,
        })
    }
}

/// A kind of place, as far as the music cares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MusicVenue {
    Sky,
    Greenery,
    Shore,
    Downtown,
    OldTown,
    QuietStreets,
    LivelyStreets,
    Works,
}

/// Where and when the listener is.
#[derive(Clone, Copy, Debug)]
pub struct MusicOccasion {
    /// The city's stream for music, so that each city has songs of its own.
    pub stream: RandomStream,
    pub hour: f32,
    pub venue: MusicVenue,
}

impl MusicOccasion {
    pub fn new(seed: Seed, hour: f32, venue: MusicVenue) -> Self {
        Self {
            stream: seed.stream("music"),
            hour,
            venue,
        }
    }

    /// The style that [`MusicStyle::Auto`] plays.
    pub fn fitting_style(&self) -> MusicStyle {
        use MusicStyle::*;
        let [morning, afternoon, evening, night] = match self.venue {
            MusicVenue::Sky => [Drift, Cinematic, Cinematic, Drift],
            MusicVenue::Greenery => [Classical, Carousel, Drift, Nocturne],
            MusicVenue::Shore => [Bossa, Reggae, Bossa, Drift],
            MusicVenue::Downtown => [Lounge, Funk, Jazz, Synthwave],
            MusicVenue::OldTown => [Classical, Carousel, Tango, Jazz],
            MusicVenue::QuietStreets => [Lofi, Bossa, Lounge, Nocturne],
            MusicVenue::LivelyStreets => [Reggae, Chiptune, Funk, Disco],
            MusicVenue::Works => [Lofi, Chiptune, Synthwave, Techno],
        };
        match self.hour as u32 {
            5..12 => morning,
            12..18 => afternoon,
            18..22 => evening,
            _ => night,
        }
    }
}

/// For as long as no city has been heard.
impl Default for MusicOccasion {
    fn default() -> Self {
        Self::new(Seed::from_text(""), 0.0, MusicVenue::Sky)
    }
}

/// Deals every style once before any comes again.
#[derive(Default)]
pub struct StyleDeck {
    left: Vec<MusicStyle>,
}

impl StyleDeck {
    /// The next style, which is never the one that was just `played`.
    pub fn deal(&mut self, played: MusicStyle, rng: &mut Rng) -> MusicStyle {
        if self.left.iter().all(|&style| style == played) {
            self.left = MusicStyle::styles().collect();
        }
        let choices = Vec::from_iter(self.left.iter().copied().filter(|&style| style != played));
        let dealt = rng.pick(&choices);
        self.left.retain(|&style| style != dealt);
        dealt
    }
}
