// From linear light to the screen: one tone curve, sRGB and dither.

// The photographer's own exposure, as a factor.
uniform float u_exposure;

// A short toe, straight mid-tones, and a shoulder that reaches white only at infinity.
vec3 tone(vec3 light) {
    light *= u_exposure;
    // Very bright colours pale, as they do on film.
    light += max(max(light.r, max(light.g, light.b)) - 1.0, 0.0) * 0.045;
    vec3 over = 1.16 * light * (light + 0.012);
    vec3 under = light + 0.024;
    return over * inversesqrt(over * over + under * under);
}

// Close to sRGB, with no power function.
vec3 roughly_srgb(vec3 toned) {
    vec3 root = sqrt(toned);
    return root + (1.0 - root) * (root * (0.248 - 0.11 * root) - min(root.g * 0.33, 0.02));
}

vec3 on_screen(vec3 light) {
    return roughly_srgb(tone(light));
}

#ifndef VERTEX
// The dither repeats every 64 pixels, so that a tiled picture has no seams.
vec4 dithered(vec3 encoded) {
    return vec4(encoded + (fract(dot(gl_FragCoord.xy, vec2(49.0, 37.0) / 64.0)) - 0.5) / 255.0, 1.0);
}

// What a surface writes for its light. Low draws straight onto the screen, and the others onto film that is toned later.
vec4 exposed(vec3 light) {
#if QUALITY == 0 && !defined(BAKED)
    return dithered(on_screen(light));
#else
    return vec4(light, 1.0);
#endif
}
#endif
