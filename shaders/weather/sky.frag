// The sky, with its sun, moon, stars and clouds.

#include "common/noise.glsl"
#include "common/tone_mapping.glsl"
#include "light/haze.glsl"
#include "weather/clouds.glsl"

// From a point of the picture, from -1 to 1, to the ray through it.
uniform mat3 u_screen_to_ray;
uniform vec3 u_moon_direction;
in vec2 v_screen;
out vec4 o_color;

// Half as large again as life, as the eye remembers it. The moon is drawn larger still.
const float SUN_RADIUS_RAD = 0.007;
const float MOON_RADIUS_RAD = SUN_RADIUS_RAD * 1.5;

// The sky is projected stereographically onto a grid, and each cell has one star. Most are faint.
float star_brightness(vec3 ray, float pixel_rad) {
    const float CELLS_TO_HORIZON = 70.0;
    const float STAR_RADIUS_RAD = 0.0005;
    vec2 cells = ray.xy / (1.0 + ray.z) * CELLS_TO_HORIZON;
    vec4 random = random_in_cell(cells);
    float from_star_cells = length(fract(cells) - 0.2 - 0.6 * random.xy);
    float from_star_rad = from_star_cells * (1.0 + ray.z) / CELLS_TO_HORIZON;
    // A star is drawn at least a pixel wide, and fainter to make up for it.
    float radius_rad = max(pixel_rad, STAR_RADIUS_RAD);
    float on_star = ramp(radius_rad * 1.3, 0.0, from_star_rad);
    float above_horizon = ramp(0.05, 0.4, ray.z);
    return on_star * pow(random.z, 14.0) * (STAR_RADIUS_RAD / radius_rad) * above_horizon;
}

// The moon, as a ball that the sun lights, with its dark seas and the halo round it.
vec3 moon_light(vec3 ray, float pixel_rad) {
    const vec3 MOON_COLOR = vec3(1.0, 0.97, 0.88);
    const float EARTHSHINE = 0.012;
    vec3 from_centre = ray - u_moon_direction;
    vec3 on_disc = from_centre / MOON_RADIUS_RAD;
    vec3 normal = on_disc - u_moon_direction * sqrt(saturate(1.0 - dot(on_disc, on_disc)));
    float sunlit = ramp(-0.05, 0.2, dot(normal, u_sun_direction)) + EARTHSHINE * u_darkness;
    vec2 on_face = vec2(from_centre.x + from_centre.y, from_centre.z) * 11.0 + 0.3;
    float highlands = ramp(0.42, 0.58, textureLod(u_noise, on_face, 1.0).r);
    float face =
        nearer_than(length(from_centre), MOON_RADIUS_RAD, pixel_rad) * sunlit * (1.0 + highlands);
    float lit_share = 0.5 - 0.5 * dot(u_moon_direction, u_sun_direction);
    float halo = 0.06 * lit_share * u_darkness / (1.0 + dot(from_centre, from_centre) * 900.0);
    return MOON_COLOR * (face * (0.2 + 1.2 * u_darkness) + halo);
}

// The light of the sun, the moon and the stars.
vec3 celestial_light(vec3 ray) {
    float pixel_rad = length(fwidth(ray)) + 1e-5;
    float on_sun = nearer_than(length(ray - u_sun_direction), SUN_RADIUS_RAD, pixel_rad);
    // The setting sun is dim enough to look at.
    vec3 light = u_light_color * on_sun * mix(9.0, 90.0, ramp(0.04, 0.3, ray.z));
#if LAMPS || QUALITY == QUALITY_HIGH
    light += moon_light(ray, pixel_rad);
#endif
#if LAMPS
    light += star_brightness(ray, pixel_rad) * ramp(0.12, 0.04, u_zenith.b) * 1.4;
#endif
    return light * step(0.0, ray.z);
}

// Fog and rain hide the sky as they do everything else.
vec3 add_mist(vec3 sky, vec3 ray) {
    const float MIST_HEIGHT_M = 700.0;
    float through_mist = exp(-u_haze * MIST_HEIGHT_M * u_cloud / max(ray.z, 0.02));
    vec3 mist = horizon_color(ray);
#if QUALITY > QUALITY_LOW && LAMPS
    // Its banks are paler and darker overhead.
    float bank = textureLod(u_noise, 0.5 * on_cloud_layer(ray) + 3.0 * cloud_drift(), 1.0).r;
    mist *= 1.0 + (bank - 0.5) * 1.3 * ramp(0.0, 0.25, ray.z);
#endif
    return mix(mist, sky, through_mist);
}

void main() {
    vec3 ray = normalize(u_screen_to_ray * vec3(v_screen * 2.0 - 1.0, 1.0));
    vec3 sky = add_clouds(clear_sky(ray), celestial_light(ray), ray);
    o_color = to_frame_buffer(add_mist(sky, ray));
}
