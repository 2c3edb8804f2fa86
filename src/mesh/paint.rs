//! What a surface looks like, and how it moves. The shaders get these names as constants.

/// Declares an enum whose variants the shaders know by number.
macro_rules! shader_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }
    };
}
pub(super) use shader_enum;

shader_enum! {
    /// How a surface responds to light, and which pattern it carries. The order matters: the tinted
    /// finishes, the signal's lenses and the pavings are each tested as a range.
    Finish {
        Matte,
        /// Weathered stone, brick or concrete.
        Masonry,
        /// Old timber, soil and rock.
        Rough,
        Bark,
        /// Small dense leaves.
        Shrub,
        /// A card of flowers, which are only leaves out of season.
        Petals,
        /// Felt and gravel on a flat roof.
        Roofing,
        /// Courses of slate or tile.
        Slates,
        Metal,
        /// Grained leather or soft plastic, inside the player's car.
        Leather,
        /// Cloth in there.
        Fabric,
        Glass,
        /// Glossy, in the instance's colour.
        Bodywork,
        /// Matte, in the instance's colour.
        Tinted,
        /// The same, but it turns with the seasons.
        Foliage,
        /// Ribbed sheet metal, in the instance's colour.
        Corrugated,
        /// Stone that is lit from below after dusk.
        Floodlit,
        FloodlitSteel,
        /// Striped canvas.
        Awning,
        /// Glows after dusk.
        Lamp,
        /// Glows gently after dusk.
        Sign,
        /// Glows by day, and fiercely after dusk.
        Neon,
        /// Blinks after dusk.
        Beacon,
        Headlight,
        Taillight,
        Indicator,
        /// Glass with lights on behind it after dusk.
        LitCabin,
        /// A car's window, with seats behind it.
        CabinGlass,
        /// A bus's, which is lit after dusk.
        BusGlass,
        /// The panels inside a bus, a train or a ferry, which its lamps light and no rain wets. A
        /// vertex's data holds the floor's height.
        Lining,
        /// The patterned cloth of its seats, and its speckled floor.
        Moquette,
        Linoleum,
        NumberPlate,
        /// A driver's mirror, which shows the view to the rear.
        Mirror,
        SignalRed,
        SignalAmber,
        SignalGreen,
        Paving,
        /// Bricks laid flat.
        Setts,
        Planks,
        Gravel,
        Sand,
        Lawn,
        /// Fields and woods, seen from afar.
        Country,
    }
}

shader_enum! {
    /// How part of a model moves. Those from `Steaming` on are soft spots that face the eye.
    Motion {
        Fixed,
        /// This, the next three and `Wiping` turn about the pivot in their vertices' data.
        Rolling,
        RollingAndSteering,
        Rotor,
        /// A dog's leg. Each swings with the one diagonally across.
        Trotting,
        Flapping,
        Wiping,
        /// A wind turbine's blades, which turn about x through the pivot in their data.
        Milling,
        /// Leaves and grass, in the wind.
        Swaying,
        /// A banner or an awning.
        Fluttering,
        /// A distant tree's card, which turns to the eye.
        Facing,
        Steaming,
        /// A fountain's water.
        Spouting,
        /// What a tyre throws up from a wet road.
        Spraying,
        /// A lamp's halo in wet air.
        Glowing,
        /// A chimney's plume, in the paint's colour.
        Smoking,
        Flaming,
        /// The water from a fire engine.
        Hosing,
    }
}

/// The colour and the finish of a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Paint {
    /// sRGB.
    pub color: [u8; 3],
    /// A [`Finish`], or on a facade the building's family.
    pub style: u8,
}

impl Finish {
    /// Returns a paint with this finish and an sRGB colour.
    pub const fn colored(self, color: [u8; 3]) -> Paint {
        Paint {
            color,
            style: self as u8,
        }
    }
}

impl Paint {
    pub const IRON: Self = Finish::Metal.colored([38, 40, 42]);
    pub const STEEL: Self = Finish::Metal.colored([148, 152, 156]);
    pub const GLAZING: Self = Finish::Glass.colored([22, 28, 34]);
    pub const LIMESTONE: Self = Finish::Masonry.colored([200, 192, 176]);
    pub const GRANITE: Self = Finish::Masonry.colored([150, 147, 142]);
    pub const TIMBER: Self = Finish::Matte.colored([124, 92, 62]);
    pub const COPPER: Self = Finish::Slates.colored([96, 130, 118]);
    pub const BEACON: Self = Finish::Beacon.colored([255, 40, 24]);
    pub const LANTERN: Self = Finish::Lamp.colored([255, 222, 168]);
    /// White, so that it takes its instance's colour as it is.
    pub const BODYWORK: Self = Finish::Bodywork.colored([255; 3]);

    /// Returns the paint with each channel multiplied by `factor`: darker below 1, lighter above.
    pub fn shaded(self, factor: f32) -> Self {
        Self {
            color: self
                .color
                .map(|channel| (f32::from(channel) * factor) as u8),
            ..self
        }
    }
}
