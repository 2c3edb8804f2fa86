// From linear light to the screen: one tone curve, sRGB and dither.

#include "common/environment.glsl"
#include "common/srgb.glsl"

// The exposure compensation of photo mode, as a factor.
uniform float u_exposure;

// Maps light L from 0 to infinity onto 0 to 1, as t / sqrt(1 + t^2) where
// t = GAIN L (L + toe / 2) / (L + toe).
// That gives a short toe, straight mid-tones, and a shoulder that reaches white only at infinity.
vec3 tone_map(vec3 light) {
    const float GAIN = 1.36;
    // An eye that has adapted to the night sees further into the dark.
    float toe = mix(0.11, 0.03, u_darkness);
    // Very bright colours pale, as they do on film.
    const float DESATURATION = 0.045;
    light *= u_exposure;
    float above_white = max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    light += above_white * DESATURATION;
    vec3 numerator = GAIN * light * (light + toe / 2.0);
    vec3 denominator = light + toe;
    return numerator * inversesqrt(numerator * numerator + denominator * denominator);
}

vec3 to_screen_color(vec3 light) {
    return to_rough_srgb(tone_map(light));
}

#ifndef VERTEX
// Adds up to half a level either way, which hides banding. The pattern repeats every 64 pixels, so
// that a picture drawn in tiles has no seams.
vec4 dither(vec3 screen_color) {
    float noise = fract(dot(gl_FragCoord.xy, vec2(49.0, 37.0) / 64.0));
    return vec4(screen_color + (noise - 0.5) / 255.0, 1.0);
}

// What a fragment writes for its light. Low draws straight onto the screen. The other qualities
// draw into a buffer of floats, which `screen/present.frag` tone-maps.
vec4 to_frame_buffer(vec3 light) {
#if QUALITY == QUALITY_LOW && !defined(BAKED)
    return dither(to_screen_color(light));
#else
    return vec4(light, 1.0);
#endif
}
#endif
