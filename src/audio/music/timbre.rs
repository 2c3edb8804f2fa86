//! What makes an instrument: the settings of the synthesiser.

#[derive(Clone, Copy)]
pub enum ToneSource {
    /// For an instrument that is all hiss.
    Silent,
    /// Up to twelve sine waves at ratios to the pitch. The higher ones die sooner, by the damping.
    Partials {
        ratios: &'static [f32],
        levels: &'static [f32],
        damping_per_s: f32,
    },
    /// A sine wave whose phase is modulated by another, at a ratio to the pitch.
    Fm {
        ratio: f32,
        depth_turns: f32,
    },
    /// Two sawtooth waves, which are this share of the pitch flat and sharp.
    Saws {
        detune: f32,
    },
    Pulse {
        width: f32,
    },
}

impl ToneSource {
    const SINE: Self = Self::Fm {
        ratio: 1.0,
        depth_turns: 0.0,
    };
}

/// The decay and the release are time constants.
#[derive(Clone, Copy)]
pub struct NoteEnvelope {
    pub attack_s: f32,
    pub decay_s: f32,
    pub sustain: f32,
    pub release_s: f32,
}

#[derive(Clone, Copy)]
pub struct LowPass {
    /// How far above the pitch it cuts off.
    pub cutoff_hz: f32,
    /// How much higher it is at the start of a note.
    pub bite_hz: f32,
    /// 1/Q.
    pub damping: f32,
}

/// A band of noise: breath, a pick, snares or a cymbal.
#[derive(Clone, Copy)]
pub struct Hiss {
    pub level: f32,
    pub centre_hz: f32,
    /// 1/Q.
    pub damping: f32,
    pub decay_s: f32,
}

#[derive(Clone, Copy)]
pub struct Timbre {
    pub source: ToneSource,
    pub envelope: NoteEnvelope,
    pub filter: Option<LowPass>,
    pub hiss: Option<Hiss>,
    /// A drum's pitch.
    pub fixed_hz: Option<f32>,
    /// The time constant with which the attack's brightness fades.
    pub bite_s: f32,
    /// The share by which a note starts sharp, and the time constant with which that fades.
    pub bend: f32,
    pub bend_s: f32,
    /// The shares by which the pitch and the level wobble.
    pub vibrato: f32,
    pub tremolo: f32,
    pub wobble_hz: f32,
    /// The time between the notes of a chord.
    pub strum_s: f32,
}

impl Timbre {
    /// An instrument that dies away at once, and faster when it is let go.
    pub const fn struck(source: ToneSource, decay_s: f32, release_s: f32) -> Self {
        Self {
            source,
            envelope: NoteEnvelope {
                attack_s: 0.004,
                decay_s,
                sustain: 0.0,
                release_s,
            },
            filter: None,
            hiss: None,
            fixed_hz: None,
            bite_s: decay_s,
            bend: 0.0,
            bend_s: 1.0,
            vibrato: 0.0,
            tremolo: 0.0,
            wobble_hz: 5.5,
            strum_s: 0.0,
        }
    }

    /// An instrument that sounds for as long as it is held.
    pub const fn held(source: ToneSource, attack_s: f32, release_s: f32) -> Self {
        Self {
            envelope: NoteEnvelope {
                attack_s,
                decay_s: 0.5,
                sustain: 0.75,
                release_s,
            },
            ..Self::struck(source, 0.5, release_s)
        }
    }

    /// A drum head, whose pitch falls as it slackens.
    pub const fn skin(hz: f32, decay_s: f32, bend: f32) -> Self {
        let mut drum = Self::struck(ToneSource::SINE, decay_s, decay_s).bent(bend, 0.018);
        drum.envelope.attack_s = 0.002;
        drum.fixed_hz = Some(hz);
        drum
    }

    /// A cymbal, a shaker or a brush.
    pub const fn rattle(attack_s: f32, centre_hz: f32, damping: f32, decay_s: f32) -> Self {
        let mut drum = Self::struck(ToneSource::Silent, 0.001, decay_s)
            .hissing(2.0, centre_hz, damping, decay_s);
        drum.envelope.attack_s = attack_s;
        drum
    }

    pub const fn filtered(self, cutoff_hz: f32, damping: f32) -> Self {
        self.biting(cutoff_hz, damping, 0.0, self.bite_s)
    }

    pub const fn biting(self, cutoff_hz: f32, damping: f32, bite_hz: f32, bite_s: f32) -> Self {
        Self {
            filter: Some(LowPass {
                cutoff_hz,
                bite_hz,
                damping,
            }),
            bite_s,
            ..self
        }
    }

    pub const fn hissing(self, level: f32, centre_hz: f32, damping: f32, decay_s: f32) -> Self {
        Self {
            hiss: Some(Hiss {
                level,
                centre_hz,
                damping,
                decay_s,
            }),
            ..self
        }
    }

    pub const fn bent(self, bend: f32, bend_s: f32) -> Self {
        Self {
            bend,
            bend_s,
            ..self
        }
    }

    pub const fn vibrato(self, vibrato: f32, wobble_hz: f32) -> Self {
        Self {
            vibrato,
            wobble_hz,
            ..self
        }
    }

    pub const fn tremolo(self, tremolo: f32, wobble_hz: f32) -> Self {
        Self {
            tremolo,
            wobble_hz,
            ..self
        }
    }

    pub const fn strummed(self, strum_s: f32) -> Self {
        Self { strum_s, ..self }
    }
}
