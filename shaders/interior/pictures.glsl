// What is painted, woven, shown on a screen or set in stained glass. `v_data` holds the place on
// the face from 0 to 1, a seed, and the face's height over its width.

#include "common/noise.glsl"
#include "common/varyings.glsl"

vec4 picture_random(uint choice) {
    return random4(uint(v_data.z * 16.0 + 0.5) * 7u + choice);
}

// One of a few strong, earthy colours.
vec3 pigment(float choice) {
    if (choice < 0.2) return vec3(0.45, 0.06, 0.04);
    if (choice < 0.4) return vec3(0.75, 0.46, 0.08);
    if (choice < 0.65) return vec3(0.04, 0.13, 0.33);
    if (choice < 0.8) return vec3(0.07, 0.24, 0.16);
    return vec3(0.72, 0.66, 0.54);
}

// Ranges of hills, each nearer and darker than the last, under a low sun.
vec3 landscape(vec2 place, vec4 random) {
    vec3 horizon = mix(vec3(0.85, 0.6, 0.3), vec3(0.66, 0.72, 0.72), random.x);
    float clouds = textureLod(u_noise, place * vec2(0.2, 0.5) + random.yz, 0.0).g;
    vec3 color =
        mix(horizon, vec3(0.14, 0.28, 0.46), saturate((place.y - 0.5) * 2.0 - clouds + 0.4));
    color += 0.6 * ramp(0.07, 0.05, length((place - vec2(random.y, 0.68)) * vec2(1.0, v_data.w)));
    vec3 land = mix(vec3(0.05, 0.1, 0.04), vec3(0.16, 0.08, 0.03), random.z);
    for (int range = 0; range < 3; range++) {
        float nearness = float(range + 1) / 3.0;
        float ridge = textureLod(u_noise, vec2(place.x * 0.2, nearness) + random.zw, 0.0).r;
        bool is_land = place.y < 0.42 - 0.42 * nearness + 0.55 * ridge;
        if (is_land) color =
            mix(horizon * 0.6, land * (0.6 + 1.4 * clouds), 0.35 + 0.65 * nearness);
    }
    return color;
}

// Discs and blocks of flat colour.
vec3 abstract_print(vec2 place, vec4 random) {
    vec2 cells = place * floor(2.0 + 2.0 * random.xy);
    vec4 own = picture_random(cell_key(floor(cells)));
    bool is_in_disc = length(fract(cells) - step(0.5, own.zw)) < 0.95;
    return pigment(is_in_disc ? own.x : max(own.y, 0.5));
}

vec3 canvas_color() {
    vec4 random = picture_random(0u);
    return random.w < 0.65
        ? landscape(v_data.xy, picture_random(1u)) : abstract_print(v_data.xy, random);
}

vec3 rug_color(vec3 ground) {
    const vec3 CREAM = vec3(0.6, 0.54, 0.42);
    vec2 from_edge = (0.5 - abs(v_data.xy - 0.5)) * vec2(1.0, v_data.w);
    float edge = min(from_edge.x, from_edge.y);
    vec2 lozenges = abs(fract(v_data.xy * vec2(4.0, 6.0)) - 0.5);
    float is_figure = edge < 0.12
        ? step(0.5, fract(edge * 17.0)) : step(0.7, fract(2.0 * (lozenges.x + lozenges.y)));
    return mix(ground * 0.7, CREAM, 0.7 * is_figure);
}

// A window of text beside a bar, or a picture.
vec3 screen_color(float pixel) {
    vec4 random = picture_random(2u);
    vec2 place = v_data.xy;
    if (random.x < 0.08) return landscape(place, picture_random(3u));
    if (random.x < 0.4) {
        float bar_height = 0.25 + 0.55 * random4(cell_key(vec2(floor(place.x * 11.0), round(v_data.z)))).x;
        float bar = stripes(place.x * 11.0, 0.2, 0.8, pixel * 11.0) * band(place.y, 0.12, bar_height, pixel);
        return place.y > 0.92 ? vec3(0.05, 0.08, 0.14) : mix(vec3(0.8, 0.84, 0.9), pigment(random.z), bar);
    }
    float line_length = random4(cell_key(vec2(floor(place.y * 14.0), round(v_data.z)))).x;
    float ink = stripes(place.y * 14.0, 0.3, 0.65, pixel * 14.0)
        * band(place.x, 0.26, 0.45 + 0.5 * line_length, pixel);
    vec3 page = random.y < 0.6 ? mix(vec3(0.8, 0.84, 0.9), vec3(0.25),
        ink) : mix(vec3(0.02, 0.03, 0.05), vec3(0.3, 0.55, 0.5), ink);
    return place.x < 0.2 || place.y > 0.92 ? pigment(random.z) : page;
}

vec3 glass_color(float choice) {
    if (choice < 0.42) return vec3(0.04, 0.16, 0.8);
    if (choice < 0.64) return vec3(0.85, 0.05, 0.05);
    if (choice < 0.8) return vec3(1.0, 0.62, 0.1);
    if (choice < 0.9) return vec3(0.06, 0.5, 0.2);
    return vec3(0.9, 0.88, 0.72);
}

// A column of medallions on a ground of lozenges, all in leads.
vec3 stained_glass_color(float pixel) {
    vec2 place = vec2(v_data.x, v_data.y * v_data.w);
    vec2 from_medallion = vec2(place.x, fract(place.y)) - 0.5;
    float radius = length(from_medallion);
    vec2 quarries = vec2(place.x + place.y, place.x - place.y) * 5.0;
    bool is_medallion = radius < 0.42;
    if (is_medallion) quarries =
        vec2(radius * 7.14, atan(from_medallion.y, from_medallion.x) * 6.0 / PI);
    // A medallion's petals are alike by turns.
    vec2 key = is_medallion ? vec2(floor(quarries.x) + 9.0 * floor(place.y),
        mod(floor(quarries.y), 2.0)) : floor(quarries);
    vec4 random = picture_random(cell_key(key));
    vec3 color = glass_color(is_medallion ? 0.3 + 0.7 * random.x : 0.55 * random.x)
        * (0.55 + 0.6 * random.y);
    float width = pixel * 8.0;
    return color * stripes(quarries.x, 0.08, 0.92, width) * stripes(quarries.y, 0.08, 0.92, width);
}
