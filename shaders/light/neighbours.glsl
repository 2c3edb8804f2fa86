// The real buildings that a reflected ray meets, found by marching it over a map of the roofs.

#include "common/noise.glsl"
#include "common/srgb.glsl"
#include "light/ambient.glsl"

#if QUALITY == QUALITY_HIGH
// The walls' sRGB colour, and in alpha the square root of the roof's height as a share of
// ROOF_RANGE_M.
uniform sampler2D u_roof_map;

struct Neighbour {
    bool is_hit;
    vec3 position;
    float distance_m;
    vec3 albedo;
};

// The roof map's texel, if a point lies inside its building, and else zero.
vec4 building_at(vec3 point, float ground_m) {
    vec4 texel = textureLod(u_roof_map, ground_map_uv(point), 0.0);
    return point.z - ground_m < texel.a * texel.a * ROOF_RANGE_M ? texel : vec4(0.0);
}

// The steps lengthen until one ends in a building, and are then halved to find its wall. The ray
// starts far enough out to be clear of the texels of its own building.
Neighbour find_neighbour(vec3 origin, vec3 ray, bool is_wanted) {
    const int STEPS = 15;
    const int HALVINGS = 4;
    const float GROWTH = 1.26;
    float ground_m = ground_level_m(origin);
    float outside_m = 8.0;
    float inside_m = 0.0;
    vec4 met = vec4(0.0);
    for (int tried = 0; is_wanted && tried < STEPS && met.a == 0.0; tried++) {
        inside_m = outside_m * GROWTH + 2.0;
        met = building_at(origin + ray * inside_m, ground_m);
        if (met.a == 0.0) outside_m = inside_m;
    }
    for (int halving = 0; met.a > 0.0 && halving < HALVINGS; halving++) {
        float middle_m = 0.5 * (outside_m + inside_m);
        vec4 there = building_at(origin + ray * middle_m, ground_m);
        if (there.a > 0.0) {
            inside_m = middle_m;
            met = there;
        } else {
            outside_m = middle_m;
        }
    }
    return Neighbour(met.a > 0.0, origin + ray * inside_m, inside_m, from_srgb(met.rgb));
}

// A wall that faces back along the ray, with rows of windows. `pixel_m` is the pixel's size on it.
vec3 neighbour_color(Neighbour neighbour, vec3 ray, float pixel_m) {
    const vec2 BAY_M = vec2(3.2, 3.6);
    const vec3 LIT_WINDOW = vec3(0.5, 0.4, 0.26);
    vec3 position = neighbour.position;
    vec3 normal = vec3(-normalize(ray.xy + TINY), 0.0);
    Ambient ambient = ambient_at(position, normal);
    // The sun reaches down a canyon about as far as the street is wide.
    float in_sun = ramp(34.0, 8.0, ambient.canyon_depth_m * (1.1 - u_light_direction.z));
    vec3 light = ambient.light + u_light_color * saturate(dot(normal, u_light_direction)) * in_sun;

    vec2 bays = vec2(position.x + position.y, position.z) / BAY_M;
    vec2 pixel = pixel_m / BAY_M;
    float in_window =
        stripes(bays.x, 0.2, 0.8, pixel.x + 0.4) * stripes(bays.y, 0.25, 0.8, pixel.y);
    float is_lit = mix(step(random_in_cell(bays).x, 0.3), 0.3, ramp(0.5, 1.5, pixel.y));
    return neighbour.albedo * light * (1.0 - 0.5 * in_window)
        + LIT_WINDOW * (in_window * is_lit * u_darkness);
}
#endif
