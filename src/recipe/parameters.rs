//! Every model constant, with its key, default, range and meaning.

/// Describes one numeric key of the recipe.
pub struct ParameterKey {
    /// The key as users write it, such as `heights.beta`.
    pub name: &'static str,
    pub description: &'static str,
    pub min: f32,
    pub max: f32,
    /// Selects the field that holds this key's value.
    pub field_mut: fn(&mut Parameters) -> &mut f32,
}

impl ParameterKey {
    /// Looks up a key that the program itself names.
    ///
    /// # Panics
    /// There is no such key. Users' text goes through `Recipe::set`.
    pub fn named(name: &str) -> &'static Self {
        KEYS.iter()
            .find(|key| key.name == name)
            .expect("it is a key of the recipe")
    }

    /// This key's value in a set of parameters.
    pub(super) fn value_in(&self, mut parameters: Parameters) -> f32 {
        *(self.field_mut)(&mut parameters)
    }
}

/// Declares [`Parameters`], its defaults and [`KEYS`] from one table. Each row reads
/// `field: "key" = default in min..=max, "description";`.
macro_rules! parameters {
    ($($field:ident: $name:literal = $default:literal in $min:literal ..= $max:literal, $description:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Parameters {
            $(#[doc = $description] pub $field: f32,)*
        }

        impl Default for Parameters {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        /// Every numeric key. Those of one section stand together, and those with no section first.
        pub const KEYS: &[ParameterKey] = &[
            $(ParameterKey { name: $name, description: $description, min: $min, max: $max, field_mut: |parameters| &mut parameters.$field },)*
        ];
    };
}

parameters! {
    scale: "scale" = 1.0 in 0.05..=25.0, "Land area, as a multiple of the default";

    latitude_deg: "site.latitude_deg" = 40.7 in -90.0..=90.0, "Latitude of the island's centre, north positive";
    longitude_deg: "site.longitude_deg" = -45.0 in -180.0..=180.0, "Longitude of the island's centre, east positive";

    island_width_m: "island.width_m" = 2200.0 in 1800.0..=4000.0, "Greatest width of the island at scale 1";
    island_length_m: "island.length_m" = 6500.0 in 4000.0..=9000.0, "Length of the island at scale 1";
    river_width_m: "island.river_width_m" = 750.0 in 400.0..=2000.0, "Typical width of the two rivers";

    water: "land.water" = 1.0 in 0.0..=2.0, "Depth of the bays and size of the lakes, as a multiple of the usual";
    hills: "land.hills" = 1.0 in 0.0..=2.0, "Height of the hills in the parks and on the far shores, as a multiple of the usual";
    trees: "land.trees" = 1.0 in 0.0..=2.0, "Number of trees, as a multiple of the usual";
    rotation_deg: "grid.rotation_deg" = 29.0 in -180.0..=180.0, "Heading of the avenues, clockwise from true north";
    avenue_pitch_m: "grid.avenue_pitch_m" = 150.0 in 100.0..=300.0, "Distance between avenues";
    street_pitch_m: "grid.street_pitch_m" = 70.0 in 60.0..=150.0, "Distance between streets";

    lambda_m: "heights.lambda_m" = 700.0 in 200.0..=3000.0, "Distance over which land value falls by a factor of e";
    beta: "heights.beta" = 1.35 in 0.2..=3.0, "Elasticity of height to land value";
    midtown_h0_m: "heights.midtown_h0_m" = 380.0 in 20.0..=600.0, "Median height at the heart of midtown";
    downtown_h0_m: "heights.downtown_h0_m" = 330.0 in 20.0..=600.0, "Median height at the heart of downtown";
    sigma: "heights.sigma" = 0.28 in 0.0..=0.5, "Standard deviation of the logarithm of height";
    park_bonus: "heights.park_bonus" = 0.25 in 0.0..=1.0, "Extra height of lots that face a park, as a fraction";
    floor_m: "heights.floor_m" = 3.6 in 3.0..=5.0, "Height of a floor";
    min_height_m: "heights.minimum_m" = 9.0 in 6.0..=20.0, "Height of the lowest building";

    peak_vehicles: "traffic.peak_vehicles" = 6000.0 in 0.0..=20000.0, "Vehicles at the busiest hour, at scale 1";
    acceleration_mps2: "traffic.acceleration_mps2" = 1.4 in 0.5..=3.0, "IDM a: greatest acceleration";
    braking_mps2: "traffic.braking_mps2" = 2.0 in 1.5..=3.0, "IDM b: comfortable deceleration";
    headway_min_s: "traffic.headway_min_s" = 1.1 in 0.8..=3.0, "IDM T at one end of the drivers' range";
    headway_max_s: "traffic.headway_max_s" = 1.6 in 0.8..=3.0, "IDM T at the other end";
    standing_gap_m: "traffic.standing_gap_m" = 2.0 in 1.0..=4.0, "IDM s0: gap between standing vehicles";
    car_length_m: "traffic.car_length_m" = 4.6 in 3.8..=5.0, "Length of a car";
    avenue_speed_kmh: "traffic.avenue_speed_kmh" = 54.0 in 20.0..=70.0, "IDM v0 on avenues and the shore drive";
    street_speed_kmh: "traffic.street_speed_kmh" = 40.0 in 20.0..=70.0, "IDM v0 on streets";
    diagonal_speed_kmh: "traffic.diagonal_speed_kmh" = 47.0 in 20.0..=70.0, "IDM v0 on the diagonal";

    cycle_s: "signals.cycle_s" = 48.0 in 40.0..=120.0, "Signal cycle; junctions with three phases run a double one";
    all_red_s: "signals.all_red_s" = 1.5 in 1.0..=3.0, "Time with every signal red after each amber";

    peak_people: "crowd.peak_people" = 30000.0 in 0.0..=80000.0, "People outdoors at the busiest hour, at scale 1";
    walking_speed_kmh: "crowd.walking_speed_kmh" = 5.0 in 3.0..=7.0, "Mean walking speed, and the player's";
}
