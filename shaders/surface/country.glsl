// Open country from afar: hedged fields, the lanes between them, farms and woods.

#include "common/noise.glsl"
#include "surface/seasons.glsl"

const vec3 RIPE_CROP = vec3(0.2, 0.17, 0.085);
const vec3 PLOUGHED = vec3(0.125, 0.1, 0.065);
const vec3 LANE = vec3(0.23, 0.215, 0.185);
// A lane runs round each estate, which is parted into strips and then into fields.
const float ESTATE_M = 620.0;

struct Farmland {
    vec3 color;
    // The shares of the pixel that are hedge, and that are lane or farm.
    float hedge;
    float built;
};

// A farm stands in one corner of most estates: a yard, and a few roofs round it.
vec4 farm(vec2 from_corner_m, vec4 estate, float pixel_m) {
    const float BARN_M = 19.0;
    vec2 barns = (from_corner_m - 8.0) / BARN_M;
    vec4 random = random4(cell_key(floor(barns)) + uint(estate.z * 999.0));
    vec2 pixel = vec2(pixel_m / BARN_M);
    float on_roof = stripes(barns.x, 0.15, 0.9, pixel.x) * stripes(barns.y, 0.2, 0.65, pixel.y);
    vec3 roof = mix(vec3(0.3, 0.11, 0.06), vec3(0.42), step(0.55, random.y));
    float in_yard = band(barns.x, 0.0, 2.0 + floor(3.0 * estate.x), pixel.x)
        * band(barns.y, 0.0, 2.0, pixel.y) * step(estate.w, 0.75);
    return vec4(mix(0.6 * LANE, roof, on_roof * step(random.x, 0.7)), in_yard);
}

// `at_m` has been warped, so that no line runs straight. `gaps` is noise from 0 to 1.
Farmland find_farmland(vec2 at_m, float pixel_m, float gaps) {
    vec2 estates = at_m / ESTATE_M;
    vec4 estate = random_in_cell(estates);
    uint estate_key = cell_key(floor(estates));
    vec2 within = estate.x < 0.5 ? fract(estates) : fract(estates).yx;
    float strip_count = 3.0 + floor(3.0 * estate.y);
    vec4 strip = random4(estate_key + uint(within.x * strip_count) + 1u);
    float field_count = 2.0 + floor(4.0 * strip.x);
    vec2 counts = vec2(strip_count, field_count);
    vec2 fields = within * counts;
    vec4 field = random4(cell_key(floor(fields)) ^ hash(estate_key));

    vec3 crop = PASTURE * (0.95 + 0.75 * field.y) * mix(vec3(1.0), vec3(1.25, 1.05, 0.8), field.w);
    crop = mix(crop, field.x > 0.92 ? PLOUGHED : RIPE_CROP, ramp(0.55, 0.9, field.x));
    float across_m = field.z < 0.5 ? at_m.x : at_m.y;
    crop *= 1.0 + field.w * (0.3 * stripes(across_m / 9.0, 0.0, 0.5, pixel_m / 9.0) - 0.15);
    crop = mix(crop, PASTURE * 1.45, ramp(60.0, 250.0, pixel_m));

    vec2 pixel = pixel_m * counts / ESTATE_M;
    vec2 hedge = 8.0 * ramp(0.3, 0.5, gaps) * counts / ESTATE_M + 1e-4;
    float in_field =
        stripes(fields.x, hedge.x, 1.0, pixel.x) * stripes(fields.y, hedge.y, 1.0, pixel.y);
    float off_lane = stripes(estates.x, 0.011, 1.0, pixel_m / ESTATE_M)
        * stripes(estates.y, 0.011, 1.0, pixel_m / ESTATE_M);
    vec4 farmstead = farm(fract(estates) * ESTATE_M, estate, pixel_m);
    vec3 color = mix(mix(seasonal_grass(crop), farmstead.rgb, farmstead.a), LANE, 1.0 - off_lane);
    return Farmland(color, 1.0 - in_field, max(farmstead.a, 1.0 - off_lane));
}
