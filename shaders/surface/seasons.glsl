// The colours of leaves and grass through the year.

// How far the trees are in leaf, have turned, and are in blossom.
uniform vec3 u_season;

const vec3 BARE_TWIGS = vec3(0.1, 0.078, 0.062);

// `whim` is a tree's own number from 0 to 1.
vec3 seasonal_leaf(vec3 green, float whim) {
    vec3 turned = whim < 0.5 ? mix(vec3(0.62, 0.4, 0.04), vec3(0.56, 0.2, 0.025), whim * 2.0)
                             : mix(vec3(0.56, 0.2, 0.025), vec3(0.36, 0.05, 0.025), whim * 2.0 - 1.0);
    float earliness = fract(whim * 17.0);
    vec3 leaf = mix(green, turned, ramp(0.0, 0.45, u_season.y * 1.25 - earliness));
    return mix(leaf, whim < 0.05 ? vec3(1.5, 1.32, 1.08) : vec3(1.3, 0.72, 0.76), u_season.z * step(whim, 0.13));
}

vec3 seasonal_grass(vec3 green) {
    return mix(green, green.g * vec3(0.95, 0.82, 0.42), max(0.75 * (1.0 - u_season.x), 0.3 * u_season.y));
}

// A wood seen from afar.
vec3 seasonal_woods(vec3 green, float whim) {
    return mix(BARE_TWIGS * 0.8, mix(green, vec3(0.1 + 0.16 * whim, 0.085, 0.02), u_season.y * 0.8), 0.25 + 0.75 * u_season.x);
}

// `woods` is how wooded the country is here, and `noise` is smooth noise at the scale of fields.
vec3 country(vec3 fields, float woods, vec4 noise) {
    vec3 trees = seasonal_woods(vec3(0.034, 0.075, 0.022), noise.g) * (0.35 + 1.3 * noise.b);
    return mix(seasonal_grass(fields), trees, woods);
}
