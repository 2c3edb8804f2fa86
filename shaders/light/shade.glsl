// From a `Surface` and the light on it to the colour that reaches the eye.

#include "common/srgb.glsl"
#include "common/surface.glsl"
#include "light/haze.glsl"
#include "light/shadows.glsl"
#include "light/surroundings.glsl"
#include "weather/wetness.glsl"

// Hides a colour behind the air between this point and the eye.
vec3 add_haze(vec3 color, vec3 ray) {
#if defined(SHADING_PER_PIXEL) && QUALITY == QUALITY_LOW && !defined(MATERIAL_WATER)
    return mix(v_haze_color, color, transmittance(v_from_eye));
#else
    return mix(horizon_color(ray), color, transmittance(v_from_eye));
#endif
}

// Lambert's law, albedo * (sun * n.l + ambient + lamps), for the normal n and the way to the sun l.
// `in_sun` is 1 in the sun and 0 in the shade.
vec3 diffuse_color(Surface surface, vec3 ray, Ambient ambient, float in_sun) {
    float facing_sun = dot(surface.normal, u_light_direction);
#ifdef MATERIAL_LEAVES
    // Leaves pass light as well as reflect it, most of all with the sun behind them.
    float backlit = saturate(dot(ray, u_light_direction));
    facing_sun = 0.36 + 0.55 * max(facing_sun, -0.3) + 0.45 * backlit;
    in_sun = 0.1 + 0.9 * in_sun;
#endif
#ifdef MATERIAL_SOLID
    // Most of the sky's light comes from the sun's side of it, which gives small things their form.
    vec3 brightest_sky = normalize(u_light_direction + vec3(0.0, 0.0, 0.5));
    surface.sky_share *= 0.92 + 0.3 * dot(surface.normal, brightest_sky);
#endif
    vec3 light = u_light_color * (saturate(facing_sun) * in_sun)
        + ambient.light * surface.sky_share + lamp_light(world_position(), surface.normal);
#if defined(FIGURE) && QUALITY > QUALITY_LOW
    // Light scatters through skin, and comes out red at the edge of the shade.
    const vec3 SCATTERED = vec3(0.12, 0.045, 0.027);
    float at_edge = ramp(0.55, 0.0, abs(facing_sun));
    light += SCATTERED * surface.scattering * u_light_color * in_sun * at_edge;
#endif
    return surface.albedo * light;
}

#if defined(MATERIAL_FACADE) || defined(MATERIAL_SOLID) && !defined(FIGURE)
// The screen cannot show how bright a lamp is, but its reflection in the water should.
#ifdef MATERIAL_FACADE
const float REFLECTED_EMISSION_GAIN = 1.7;
#else
const float REFLECTED_EMISSION_GAIN = 5.0;
#endif

// Adds what a wall or a model emits, and what it reflects as a mirror.
vec3 add_specular_and_emission(
    vec3 diffuse, Surface surface, vec3 ray, Ambient ambient, float in_sun
) {
    vec3 reflected = reflect(ray, surface.normal);
    float fresnel = fresnel_weight(-dot(ray, surface.normal)) * 0.8;
    vec3 reflected_share = mix(surface.reflectance, GRAZING_REFLECTANCE, fresnel) * surface.gloss;
    vec3 image = surroundings(reflected, ambient, surface.gloss);
#if QUALITY > QUALITY_LOW
    // The highlights of the sun, and of the street lamps overhead.
    float off_sun = 1.0 - dot(reflected, u_light_direction);
    float falloff = 1.0 + max(off_sun, 0.0) * (260.0 + 30000.0 * off_sun);
    image += u_light_color * (in_sun * (1.0 - u_cloud) * 14.0 / falloff);
    image += lamp_light(world_position(), reflected) * (0.5 * ramp(0.7, 1.0, reflected.z));
#endif
    vec3 emission = surface.emission * (is_drawing_reflection() ? REFLECTED_EMISSION_GAIN : 1.0);
    return (diffuse + emission) * (1.0 - reflected_share) + reflected_share * image;
}

#elif (defined(MATERIAL_ROAD) || defined(MATERIAL_GROUND)) && !defined(VERTEX)
// Adds the sheen that even dry paving has towards a low sun, and the water that lies on it.
vec3 add_specular_and_emission(
    vec3 diffuse, Surface surface, vec3 ray, Ambient ambient, float in_sun
) {
    vec3 color = diffuse;
#if QUALITY > QUALITY_LOW
    float off_sun = max(1.0 - dot(reflect(ray, surface.normal), u_light_direction), 0.0);
    float hardness = saturate(1.0 + surface.puddle);
    float sheen = in_sun * fresnel_weight(-ray.z) * hardness * 1.5 / (1.0 + off_sun * 45.0);
    // It follows the grain of the stone, but is no brighter on paint.
    color += u_light_color * sheen * min(2.9 * surface.albedo, 0.4);
#endif
#if WEATHER
    if (u_wetness > 0.0) color = add_standing_water(color, surface, ray, ambient);
#endif
    return color;
}

#elif defined(FIGURE) && QUALITY > QUALITY_LOW
// Adds the sheen that cloth has at its edges, and the broad highlight of skin and hair.
vec3 add_specular_and_emission(
    vec3 diffuse, Surface surface, vec3 ray, Ambient ambient, float in_sun
) {
    vec3 reflected = reflect(ray, surface.normal);
    float edge = fresnel_weight(-dot(ray, surface.normal));
    float skyward = saturate(0.7 + reflected.z);
    vec3 sheen = ambient.light * sqrt(abs(surface.albedo)) * 0.45 * edge * skyward;
    float towards_sun = saturate(dot(reflected, u_light_direction));
    vec3 highlight = u_light_color * in_sun * pow(towards_sun, 9.0) * 0.09
        + ambient.light * pow(saturate(reflected.z), 4.0) * 0.09;
    return diffuse + sheen + highlight * surface.gloss + surface.emission;
}

#else
// Leaves, and whatever is lit at its vertices, have no shine.
vec3 add_specular_and_emission(
    vec3 diffuse, Surface surface, vec3 ray, Ambient ambient, float in_sun
) {
    return diffuse;
}
#endif

// The light that reaches the eye from a surface. `ambient` and `in_sun` are passed in, so that two
// surfaces at one point can share them.
vec3 shade_with(Surface surface, Ambient ambient, float in_sun) {
    vec3 ray = view_ray();
#if WEATHER && !defined(ONLY_INDOORS)
    apply_rain_and_snow(surface);
#endif
    in_sun *= surface.sun_share;
    vec3 diffuse = diffuse_color(surface, ray, ambient, in_sun);
    return add_haze(add_specular_and_emission(diffuse, surface, ray, ambient, in_sun), ray);
}

#ifdef BAKED
// Which of glTF's textures is being baked.
uniform int u_layer;
const int LAYER_BASE_COLOR = 0;
const int LAYER_EMISSION = 1;
const int LAYER_METALLIC_ROUGHNESS = 2;

// A surface as a texel of an exported material, with no light on it.
vec3 baked_texel(Surface surface) {
    // glTF has no reflectance of its own, so coated glass becomes metal.
    float metallic = surface.gloss * ramp(0.09, 0.25, surface.reflectance.g);
    float roughness = mix(0.9, 0.07, surface.gloss);
    if (u_layer == LAYER_METALLIC_ROUGHNESS) return vec3(1.0, roughness, metallic);
    vec3 base_color = mix(surface.albedo * surface.sky_share, surface.reflectance, metallic);
    return to_srgb(max(u_layer == LAYER_BASE_COLOR ? base_color : surface.emission, 0.0));
}
#endif

// The share of the sun that the clouds let through. The eye itself is always left in the sun, which
// it may be able to see.
float cloud_shade() {
#if QUALITY == QUALITY_HIGH
    const float REPEATS_PER_M = 1.0 / 9000.0;
    float density = textureLod(u_noise, world_position().xy * REPEATS_PER_M + cloud_drift(), 0.0).g;
    float is_far = ramp(500.0, 1100.0, length(v_from_eye.xy));
    return 1.0 - 0.8 * ramp(0.55, 0.62, density) * is_far;
#else
    return 1.0;
#endif
}

// The light that reaches the eye from a surface at this pixel.
vec3 shade(Surface surface) {
#ifdef BAKED
    return baked_texel(surface);
#endif
#if defined(SHADING_PER_PIXEL) && QUALITY == QUALITY_LOW
    Ambient ambient = Ambient(v_ambient.rgb, v_ambient.w);
#else
    Ambient ambient = ambient_at(world_position(), surface.normal);
#endif
    float in_sun = sun_visibility(world_position(), normalize(v_normal)) * cloud_shade();
    return shade_with(surface, ambient, in_sun);
}
