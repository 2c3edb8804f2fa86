// Rivers, sea and lakes: ripples that mirror the sky and the skyline, and glitter in the sun.

#include "common/tone_mapping.glsl"
#include "light/shade.glsl"

// Water that lies higher than this is a lake.
const float LAKE_M = 1.0;
const vec3 SHOAL = vec3(0.05, 0.15, 0.14);

// The slope of the surface, along x and y. Lakes are calm, and from high above the waves are
// smoothed.
vec2 wave_slope(vec3 position, vec4 swell) {
    vec2 slope = (swell.gb - 0.5) * 0.2;
#if QUALITY > QUALITY_LOW
    vec2 in_waves = position.xy * vec2(0.031, 0.047) - share_of_hour() * vec2(37.0, 61.0);
    slope += (texture(u_noise, in_waves).gb - 0.5) * 0.22;
    // Wavelets only show close by, where they catch the sun as glitter.
    vec2 in_wavelets = position.xy * vec2(0.13, 0.09) + share_of_hour() * vec2(190.0, -140.0);
    slope += (texture(u_noise, in_wavelets).gb - 0.5) * 0.2;
#endif
    float roughness = position.z > LAKE_M ? 0.3 : 0.6 + 0.8 * swell.r;
    float nearness = 0.4 + 0.6 / (1.0 + max(u_eye.z, 0.0) / 150.0);
    return slope * (roughness * nearness);
}

// What the water reflects: the sky, and above Low the city too.
vec3 mirror_image(vec3 position, vec3 reflected, vec2 slope) {
    // Far off, the waves that face the eye show more than those that face away.
    vec3 raised = normalize(vec3(reflected.xy, abs(reflected.z) + 0.05));
#if QUALITY > QUALITY_LOW
    vec3 sky = clear_sky(raised);
    // At night the eye picks out the lights, which the ripples draw out into columns.
    float streaks = (position.z > LAKE_M ? 0.1 : 0.4) + 0.5 * u_lamp_brightness;
    return planar_reflection(sky, sky, slope * vec2(0.05, 0.16), streaks);
#else
    return rough_sky(raised);
#endif
}

// A sharp lobe for the sun's disc, and a wide one for its glare.
vec3 glitter(vec3 reflected, float in_sun) {
    float off_sun = max(1.0 - dot(reflected, u_light_direction), 0.0);
    float lobes = 30.0 * exp(-off_sun * 1400.0) + 1.2 * exp(-off_sun * 110.0);
    return u_light_color * (in_sun * (1.0 - u_cloud) * lobes);
}

// From 0 over deep water to 1 at the shore. At High the bed shelves from further out.
float shoaling(vec3 position, vec4 swell) {
    float shallow = shallowness(position);
#if QUALITY == QUALITY_HIGH
    float shelf = 0.0;
    for (int tap = 0; tap < 6; tap++) {
        float angle = float(tap) * 2.4 + 3.0 * swell.r;
        shelf += shallowness(position + vec3(cos(angle), sin(angle), 0.0) * 40.0 * float(tap + 1));
    }
    shallow = shallow * 0.6 + shelf * 0.42;
#endif
    return saturate(shallow);
}

// The light that comes back out of the water.
vec3 upwelling(vec3 position, vec3 normal, vec4 swell, float in_sun) {
    vec3 color = v_color * (0.75 + 0.5 * swell.r);
#if QUALITY > QUALITY_LOW
    color = mix(color, SHOAL, shoaling(position, swell) * step(position.z, LAKE_M));
    color *= 0.7 + 0.6 * textureLod(u_noise, position.xy * vec2(0.00016, 0.00006), 0.0).r;
#endif
    float facing_sun = saturate(dot(normal, u_light_direction));
    vec3 sunlight = u_light_color * facing_sun * (0.45 + 0.55 * in_sun);
    return color * (u_skylight + sunlight);
}

// How much foam lies here: lines of it roll in over the shallows, and break up.
float foam_cover(vec3 position, vec4 swell) {
#if QUALITY > QUALITY_LOW
    float shallow = shallowness(position) * step(position.z, LAKE_M);
    float crest = ramp(0.6, 1.0, fract(shallow * 5.0 + 2.0 * swell.g - u_seconds / 8.0));
    float lace = texture(u_noise, position.xy * 0.045).b;
    return 0.6 * ramp(0.45, 0.9, shallow) * ramp(0.75, 0.95, 0.45 * crest + lace);
#else
    return 0.0;
#endif
}

// After Schlick, R = R0 + (R90 - R0)(1 - cos t)^4, where t is the angle of incidence. R90 is under
// 1, since waves never lie quite flat.
float water_reflectance(vec3 ray, vec3 normal) {
    const float R0 = 0.07;
    const float R90 = 0.75;
    float grazing = 1.0 - saturate(-dot(ray, normal));
    return R0 + (R90 - R0) * grazing * grazing * grazing * grazing;
}

float sun_on_water(vec3 position) {
#if QUALITY > QUALITY_LOW
    return sun_visibility(position, vec3(0.0, 0.0, 1.0));
#else
    return 1.0;
#endif
}

void main() {
    vec3 position = world_position();
#ifdef ONLY_DYKED_SEA
    if (is_kept_dry(position)) discard;
#endif
    vec3 ray = view_ray();
    vec4 swell =
        texture(u_noise, position.xy * vec2(0.0062, 0.0035) + share_of_hour() * vec2(11.0, 4.0));
    vec2 slope = wave_slope(position, swell);
    vec3 normal = normalize(vec3(slope, 1.0));
    vec3 reflected = reflect(ray, normal);
    float in_sun = sun_on_water(position);
    vec3 from_above = mirror_image(position, reflected, slope) + glitter(reflected, in_sun);
    vec3 from_below = upwelling(position, normal, swell, in_sun);
    vec3 color = mix(from_below, from_above, water_reflectance(ray, normal));
    vec3 foam = 0.7 * (u_skylight + u_light_color * saturate(u_light_direction.z) * in_sun);
    o_color = to_frame_buffer(add_haze(mix(color, foam, foam_cover(position, swell)), ray));
}
