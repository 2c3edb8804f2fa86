// The colours of leaves, grass and woods through the year.

#include "common/environment.glsl"

const vec3 BARE_TWIGS = vec3(0.1, 0.078, 0.062);
const vec3 PASTURE = vec3(0.07, 0.104, 0.042);

// `variation` is a tree's own number from 0 to 1. It says which colour the tree turns and how
// early, and the lowest numbers blossom.
vec3 seasonal_leaf(vec3 summer_color, float variation) {
    const vec3 WHITE_BLOSSOM = vec3(1.25, 1.1, 0.86);
    const float WHITE_BLOSSOM_SHARE = 0.05;
    vec3 autumn_color = variation < 0.5
        ? mix(AUTUMN_YELLOW, AUTUMN_ORANGE, variation * 2.0)
        : mix(AUTUMN_ORANGE, AUTUMN_RED, variation * 2.0 - 1.0);
    // Scrambled, so that trees of one colour do not all turn together.
    float delay = fract(variation * 17.0);
    float turned = ramp(0.0, AUTUMN_TURNING_SPAN, season_autumn() * AUTUMN_PACE - delay);
    vec3 blossom_color = variation < WHITE_BLOSSOM_SHARE ? WHITE_BLOSSOM : PINK_BLOSSOM;
    float in_blossom = season_blossom() * step(variation, BLOSSOM_SHARE);
    return mix(mix(summer_color, autumn_color, turned), blossom_color, in_blossom);
}

// Grass turns to straw, a little in autumn and mostly in winter.
vec3 seasonal_grass(vec3 summer_color) {
    const vec3 STRAW = vec3(0.95, 0.82, 0.42);
    float withered = max(0.75 * (1.0 - season_foliage()), 0.3 * season_autumn());
    return mix(summer_color, summer_color.g * STRAW, withered);
}

// A wood seen from afar. A quarter of it is evergreen. `noise` is smooth at the scale of a copse.
vec3 woods_color(vec4 noise) {
    const vec3 SUMMER_CANOPY = vec3(0.052, 0.082, 0.034);
    vec3 autumn_canopy = vec3(0.1 + 0.16 * noise.g, 0.085, 0.02);
    vec3 canopy = mix(SUMMER_CANOPY, autumn_canopy, season_autumn() * 0.8);
    return mix(BARE_TWIGS * 0.8, canopy, 0.25 + 0.75 * season_foliage())
        * (0.45 + 1.1 * ramp(0.3, 0.7, noise.b));
}
