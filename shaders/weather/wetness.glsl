// What rain and snow do to a surface.

#include "common/surface.glsl"
#include "light/planar_reflection.glsl"
#include "light/surroundings.glsl"

#if WEATHER
// Water darkens what is porous, and snow lies on what is level.
void apply_rain_and_snow(inout Surface surface) {
    const vec3 SNOW = vec3(0.68, 0.73, 0.82);
    float is_level = ramp(0.35, 0.8, surface.normal.z);
    float darkening = u_wetness * (0.18 + 0.4 * is_level) * (1.0 - surface.gloss)
        * step(0.0, surface.snow_retention);
    surface.albedo *= 1.0 - darkening;

    float retention = surface.snow_retention;
    float snow_depth = u_snow * 1.3 + retention - 1.5 + 0.5 * retention;
    float snow_cover = is_level * ramp(0.0, 0.3, snow_depth) * ramp(0.0, 0.1, u_snow);
    surface.albedo = mix(surface.albedo, SNOW, snow_cover);
    surface.gloss *= 1.0 - snow_cover;
    // The least snow hides a puddle.
    surface.puddle -= 9.0 * snow_cover;
}
#endif

#if WEATHER && (defined(MATERIAL_ROAD) || defined(MATERIAL_GROUND)) && !defined(VERTEX)
// Noise from 0 to 1 that drifts as the water of a flood does.
vec4 flood_waves(vec2 position_m) {
    vec4 swell = textureLod(u_noise, position_m * 0.045 + u_seconds * vec2(0.011, 0.007), 0.0);
    vec4 chop = textureLod(u_noise, position_m * 0.13 - u_seconds * vec2(0.017, 0.029), 0.0);
    return mix(swell, chop, 0.45);
}

#if QUALITY > QUALITY_LOW
// The slope of the rings that raindrops make in a puddle. Each cell of a grid has one drop.
vec2 raindrop_ring_slope(vec2 position_m) {
    const float CELLS_PER_M = 3.0;
    const float DROPS_PER_S = 1.5;
    const float FULL_RADIUS_CELLS = 0.33;
    vec2 cells = position_m * CELLS_PER_M;
    vec4 random = random_in_cell(cells);
    vec2 from_drop = fract(cells) - 0.35 - 0.3 * random.xy;
    float age = fract(u_seconds * DROPS_PER_S + random.z);
    // From -1 at the ring's inner edge to 1 at its outer.
    float across = (length(from_drop) - age * FULL_RADIUS_CELLS) * 22.0;
    return from_drop * (across * saturate(1.0 - across * across) * (1.0 - age) * u_rain * 9.0);
}

// The city as wet ground reflects it: in streaks from a film of water, and sharply from a puddle.
vec3 reflection_in_wet_ground(vec3 reflected, vec3 fallback, float puddle, float flood) {
    vec2 position_m = world_position().xy;
    vec4 grain = texture(u_noise, position_m * 0.21);
    vec2 ripple = (grain.gb - 0.5) * vec2(0.012, 0.03) * (1.0 - 0.9 * puddle)
        + raindrop_ring_slope(position_m) * puddle * 0.02 / (1.0 + length(v_from_eye) * 0.3);
    if (flood > 0.0) ripple += flood * (flood_waves(position_m).gb - 0.5) * vec2(0.05, 0.12);
    float roughness = 1.0 - 0.55 * puddle - 0.3 * flood;
    float speckle = mix(0.35 + 1.3 * grain.a, 1.0, puddle);
    return planar_reflection(rough_sky(reflected), fallback, ripple, roughness) * speckle;
}
#endif

// How deep the water of a flood is, and that map's least corner and the reciprocal of its size.
uniform sampler2D u_floods;
uniform vec4 u_flood_frame;

// Covers a surface with muddy water, if its street is flooded.
void apply_flood(inout Surface surface) {
    const vec3 MUD = vec3(0.3, 0.22, 0.1);
    const vec3 FOAM = vec3(0.8, 0.76, 0.66);
    if (u_flood_frame.z == 0.0) return;
    vec2 on_map = (world_position().xy - u_flood_frame.xy) * u_flood_frame.zw;
    vec4 waves = flood_waves(world_position().xy);
    float depth = textureLod(u_floods, on_map, 0.0).r + 0.12 * (waves.r - 0.5);
    float cover = ramp(0.44, 0.445, depth);
    float murk = cover * mix(0.7, 1.0, ramp(0.45, 0.6, depth));
    // Scum gathers along the shore, and drifts on the crests.
    float foam = cover * (ramp(0.465, 0.445, depth) * waves.a + 0.6 * ramp(0.66, 0.74, waves.b));
    surface.albedo = mix(surface.albedo, MUD * (0.55 + 0.9 * waves.g), murk);
    surface.albedo = mix(surface.albedo, FOAM, saturate(foam));
    surface.flood = cover;
    surface.normal = mix(surface.normal, vec3(0.0, 0.0, 1.0), cover);
    surface.puddle = max(surface.puddle, 2.0 * cover - 1.0);
}

// Lays the reflection in a film of water or a puddle over the ground's own `color`.
vec3 add_standing_water(vec3 color, Surface surface, vec3 ray, Ambient ambient) {
    // The lamps that are reflected stand about this far beyond the point.
    const float LAMPS_AHEAD_M = 7.0;
    float puddle = saturate(surface.puddle);
    vec3 reflected = vec3(ray.xy, -ray.z);
    vec3 under_lamps = world_position() + vec3(ray.xy * LAMPS_AHEAD_M, 0.0);
    vec3 image = surroundings(reflected, ambient, 0.0) + lamp_light(under_lamps, reflected) * 0.7;
#if QUALITY > QUALITY_LOW
    image = reflection_in_wet_ground(reflected, image, puddle, surface.flood);
#endif
    float water = u_wetness * saturate(1.0 + surface.puddle) * (0.5 + 0.5 * puddle);
    float reflectance = 0.07 + 0.8 * fresnel_weight(-ray.z);
    return mix(color, image, reflectance * water);
}
#endif
