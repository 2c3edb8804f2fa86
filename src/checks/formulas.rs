//! Each check's closed form, in words.

pub fn of(check: &str) -> Option<&'static str> {
    Some(match check {
        "height slope" => {
            "Land value falls off exponentially from a centre and height is a power of value, so the logarithm of height falls in a straight line, by β/λ a metre."
        }
        "height scatter" => {
            "Heights scatter about that line in a bell curve whose standard deviation is σ."
        }
        "fundamental diagram" => {
            "Flow is density times the speed at which a driver is content with the gap that this density leaves."
        }
        "queue discharge" => {
            "Vehicles leave a queue at close to the greatest flow of the fundamental diagram."
        }
        "stop-and-go onset" => {
            "A small disturbance grows into a wave when drivers answer a change of gap more keenly than they damp a change of speed."
        }
        "Little's law" => {
            "The mean number inside a cordon is the rate of arrival times the mean stay."
        }
        "detour ratio" => {
            "On a grid a route is |cos θ| + |sin θ| times the straight line, which is 4/π over all directions."
        }
        "block walking time" => {
            "The time to walk a block is the distance between streets over the walking speed."
        }
        "dry braking distance" | "wet braking distance" => {
            "The distance to stop is the speed squared, over twice the tyres' grip times gravity."
        }
        "tour lap" => "A lap takes the tour's length over its speed.",
        "tour speed" => "Flown by arc length, the tour has the same speed everywhere.",
        "sun direction" => {
            "The sun's altitude and azimuth follow from the latitude, its declination and the hour angle."
        }
        "day length" => {
            "The cosine of half the day's arc is minus the tangent of the latitude times that of the declination."
        }
        "shadow length" => {
            "A shadow is as long as its pole's height over the tangent of the sun's altitude."
        }
        "shadow bearing" => "A shadow points straight away from the sun.",
        "iso slope" => {
            "Seen from 30° above and 45° round, an edge climbs sin 30°, or one pixel, for two across."
        }
        "reproducibility" => "Equal recipes and commands give equal worlds.",
        _ => return None,
    })
}
