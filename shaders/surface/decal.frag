// What is blended over the picture: a contact shadow, a rotor's blur, a headlight's pool, a
// lighthouse's beam, or a particle.
//
// Each function returns light to add, and in alpha what the picture is first multiplied by.

#include "common/noise.glsl"
#include "common/tone_mapping.glsl"
#include "common/varyings.glsl"
#include "common/wind.glsl"
#include "light/haze.glsl"
#include "light/sky.glsl"

struct Decal {
    // From -1 to 1 across it. On a beam, x runs from 0 at the lamp to 1 at the far end.
    vec2 position;
    float opacity;
    // The share of its light that the haze lets through.
    float transmittance;
};

vec4 lighthouse_beam(Decal decal) {
    // The eye looks through most air down the middle of the cone.
    float thickness = dot(normalize(v_normal), view_ray());
    float along = decal.position.x;
    float falloff = (1.0 - along) * (1.0 - along) / (0.25 + 3.0 * along);
    float scattering = saturate(u_lamp_brightness * 5.0) * (0.025 + 0.3 * saturate(u_haze * 400.0));
    // The mist that it lights is thicker here and thinner there.
    vec3 position = world_position();
    vec2 in_mist = vec2(position.x + position.y, 3.0 * position.z) * 0.003 + cloud_drift() * 9.0;
    float mist = textureLod(u_noise, in_mist, 0.0).r;
    return vec4(v_color * pow(abs(thickness), 7.0) * 1.1 * mist * falloff * scattering
        * sqrt(decal.transmittance),
        1.0);
}

vec4 headlight_pool(Decal decal) {
    float along = 0.5 + 0.5 * decal.position.x;
    float half_width = 0.22 + 0.78 * along;
    float across = smoothstep(0.0, 1.0, ramp(half_width, 0.0, abs(decal.position.y)));
    float beam = across * ramp(0.0, 0.14, along) * (1.0 - along) * (1.0 - along);
    float road_albedo = 0.4 + 0.5 * u_snow + 0.1 * u_wetness;
    vec3 light = v_color * beam * road_albedo * u_lamp_brightness * engine_factor();
    return vec4(light * decal.transmittance, 1.0);
}

// A disc that is darkest just behind each of four blades.
vec4 rotor_blur(Decal decal) {
    const float BLADES_PER_S = 19.7;
    float angle = atan(decal.position.y, decal.position.x + TINY);
    float towards_blade = fract(angle * 2.0 / PI - u_seconds * BLADES_PER_S);
    float in_disc = ramp(1.0, 0.97, length(decal.position));
    return vec4(
        vec3(0.0), 1.0 - decal.opacity * in_disc * (0.4 + 1.6 * towards_blade * towards_blade));
}

// In the shape of a square with round corners.
vec4 contact_shadow(Decal decal) {
    float inside = smoothstep(0.0, 0.62, 1.0 - length(decal.position * decal.position));
    return vec4(vec3(0.0), 1.0 - decal.transmittance * decal.opacity * inside);
}

// A ragged spot of steam or water.
vec4 puff(Decal decal) {
    float raggedness = textureLod(u_noise, decal.position * 0.07 + v_data.w, 0.0).g;
    float inside = smoothstep(0.0, 1.0, 1.0 - length(decal.position));
    float cover = saturate(decal.opacity * inside * (3.0 * raggedness - 0.4)) * decal.transmittance;
    return vec4(v_color * cover, 1.0 - cover);
}

vec4 lamp_halo(Decal decal) {
    float from_lamp = length(decal.position);
    float glow = smoothstep(0.0, 0.8, 1.0 - from_lamp) * 0.045 / (0.05 + from_lamp);
    return vec4(v_color * glow * decal.opacity * decal.transmittance, 1.0);
}

// A decal's motion and finish say which it is.
vec4 decal_color(Decal decal) {
    if (vertex_flags() == MOTION_GLOWING) return lamp_halo(decal);
    if (vertex_flags() >= MOTION_STEAMING) return puff(decal);
    if (paint_finish() == FINISH_BEACON) return lighthouse_beam(decal);
    if (paint_finish() == FINISH_HEADLIGHT) return headlight_pool(decal);
    if (paint_finish() == FINISH_METAL) return rotor_blur(decal);
    return contact_shadow(decal);
}

// Low blends in the screen's values, which go nearly as the root of the light. How much a light
// adds to them therefore depends on a guess at what is behind it.
vec4 to_screen_blend(vec4 color) {
    // A puff hides as much as it adds. Taken as a light, a few in a row would burn out to white.
    if (vertex_flags() >= MOTION_STEAMING && vertex_flags() != MOTION_GLOWING) {
        return vec4(to_screen_color(v_color) * (1.0 - color.a), color.a);
    }
    vec3 behind = paint_finish() == FINISH_BEACON ? u_horizon_opposite : 0.025 + 0.08 * u_skylight;
    return vec4(
        to_screen_color(color.rgb + behind) - to_screen_color(behind), sqrt(max(color.a, 0.0)));
}

void main() {
    o_color = decal_color(Decal(v_data.xy, v_data.z, transmittance(v_from_eye).g));
#if QUALITY == QUALITY_LOW
    o_color = to_screen_blend(o_color);
#endif
}
