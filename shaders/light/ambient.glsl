// The light that reaches a point from the sky, the walls around and the street lamps.

#include "common/environment.glsl"
#include "common/view.glsl"
#include "light/ground_maps.glsl"
#include "light/indoors.glsl"
#include "light/sky.glsl"

// An eye that is down among tall buildings adapts to their shade. It is 1 in the open.
uniform float u_shade_gain;

struct Ambient {
    // What a white surface here would show with no sun or lamp on it.
    vec3 light;
    // How far the buildings round about rise above this point.
    float canyon_depth_m;
};

// Each quarter of the town has its own kind of lamp: sodium at 2,200 K, or white at up to 4,500 K.
vec3 street_lamp_color(vec3 position) {
    const vec3 SODIUM = vec3(1.15, 0.64, 0.26);
    const vec3 WHITE = vec3(0.95, 0.86, 0.7);
    const float QUARTER_M = 330.0;
    vec2 waves = abs(fract(position.xy / (2.0 * QUARTER_M)) * 2.0 - 1.0);
    return mix(SODIUM, WHITE, ramp(0.75, 1.25, waves.x + waves.y));
}

// What the street lamps add to a white surface.
vec3 lamp_light(vec3 position, vec3 normal) {
#if LAMPS && !defined(ONLY_INDOORS)
    const float LAMP_HEIGHT_M = 8.0;
    LampPool pool = lamp_pool_at(position);
    float height_m = abs(position.z - ground_level_m(position) - pool.ground_height_m);
    vec3 to_lamps = normalize(vec3(pool.towards_lamps, (LAMP_HEIGHT_M - height_m) * 0.11) + 1e-4);
    // An isometric picture sees the pools from afar, and they are all that lights its streets.
    float falloff = ramp(15.0, 4.0, height_m) * (1.0 + 0.6 * orthographic_factor());
    // A lantern's reflector keeps more of its light in the pool than a bare bulb would.
    float focus = 0.18 + 1.9 * pool.root_of_light * pool.root_of_light;
    float brightness = u_lamp_brightness * pool.root_of_light * pool.root_of_light * focus
        * falloff * falloff;
    // A face that is turned from the lamps still has their light off the ground.
    float facing = 0.35 + 1.1 * saturate(dot(normal, to_lamps));
    return street_lamp_color(position) * (brightness * facing);
#else
    return vec3(0.0);
#endif
}

// The sun's and the sky's light, after one bounce off the walls and the ground.
vec3 bounced_light() {
    const vec3 TOWN_ALBEDO = vec3(0.225, 0.18, 0.12);
    const float SNOW_EXTRA_ALBEDO = 0.16;
    vec3 incoming = u_light_color * (0.25 + 0.75 * saturate(u_light_direction.z)) + u_skylight;
    return incoming * (TOWN_ALBEDO + SNOW_EXTRA_ALBEDO * u_snow);
}

// The sky's light on a surface in the open. A wall sees more of the horizon than a roof does.
vec3 open_sky_light(vec3 normal) {
    vec3 from_low_sky = horizon_color(normal) * 0.6 + u_skylight * 0.5;
    return mix(u_skylight, from_low_sky, 0.6 * (1.0 - abs(normal.z)));
}

Ambient ambient_at(vec3 position, vec3 normal) {
#ifdef ONLY_INDOORS
    return Ambient(room_light_at(position, normal).total, 0.0);
#endif
    // A street with walls this high is half enclosed.
    const float HALF_ENCLOSED_M = 30.0;
    // An isometric picture is lit to be read, even at night.
    const vec3 ISOMETRIC_NIGHT_LIGHT = vec3(0.045, 0.07, 0.135);
    // The city's own glow is strongest near the street, and halves over this height.
    const vec3 CITY_GLOW = vec3(0.036, 0.042, 0.06);
    const float CITY_GLOW_HEIGHT_M = 50.0;

    float height_m = position.z - ground_level_m(position);
    float canyon_depth_m = max(mean_building_height_m(position) - height_m, 0.0);
    float enclosure = canyon_depth_m / (canyon_depth_m + HALF_ENCLOSED_M);
    // Down a canyon, warm light off the walls takes the place of part of the sky.
    float sky_share = (0.55 + 0.45 * normal.z) * (1.0 - 0.75 * enclosure);
    // A wall in the shade faces one that is in the sun, and a ceiling faces the sunlit ground.
    float facing_sunlit = 0.5 - 0.5 * dot(normal, u_light_direction);
    vec3 bounced = bounced_light() * (0.3 + 0.85 * facing_sunlit) * (1.0 - 0.45 * enclosure);
    vec3 light = mix(bounced, open_sky_light(normal), sky_share) + bounced * 0.42;
    // A wall darkens to its foot, where the street hides half of what it would see.
    light *= 1.0 - 0.22 * (1.0 - abs(normal.z)) * enclosure * ramp(14.0, 0.0, height_m);
    light *= u_shade_gain;
    light += ISOMETRIC_NIGHT_LIGHT * u_darkness * orthographic_factor()
        * (1.1 + dot(normal, vec3(0.5, 0.2, 0.3)));
    light += CITY_GLOW * u_lamp_brightness * (0.12 + enclosure)
        / (1.0 + max(height_m, 0.0) / CITY_GLOW_HEIGHT_M);
    return Ambient(light, canyon_depth_m);
}
