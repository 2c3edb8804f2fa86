// From linear light to the screen: contact shade, bloom, one tone curve, sRGB and dither.

uniform sampler2D u_scene;
uniform sampler2D u_bloom;
uniform sampler2D u_occlusion;
uniform float u_glare;
// The photographer's own exposure, as a factor.
uniform float u_exposure;
// How many samples each way make one pixel.
uniform int u_samples;
out vec4 o_color;
in vec2 v_screen;

// A short toe, straight mid-tones, and a shoulder that reaches white only at infinity.
vec3 tone(vec3 light) {
    light *= u_exposure;
    // Very bright colours pale, as they do on film.
    light += max(max(light.r, max(light.g, light.b)) - 1.0, 0.0) * 0.045;
    light *= 1.16 * (light + 0.012) / (light + 0.024);
    return light * inversesqrt(1.0 + light * light);
}

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * u_samples;
#if QUALITY == 0
    vec3 color = tone(texelFetch(u_scene, first, 0).rgb);
    // Close to sRGB, with no power function.
    vec3 root = sqrt(color);
    vec3 encoded = root * (1.138 - 0.138 * root) + 0.11 * root * (1.0 - root) * (1.0 - root) - 0.02 * ramp(0.0, 0.06, root.g) * (1.0 - root);
#else
    vec3 glow = textureLod(u_bloom, v_screen, 0.0).rgb * u_glare;
    float openness = 1.0;
#if QUALITY == 2
    vec2 texel = 1.0 / vec2(textureSize(u_occlusion, 0));
    openness = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        openness += 0.25 * textureLod(u_occlusion, v_screen + (vec2(tap & 1, tap >> 1) * 2.0 - 1.5) * texel, 0.0).r;
    }
#endif
    // Averaged after the curve, or a bright sample would leave its edge jagged.
    vec3 color = vec3(0.0);
    for (int index = 0; index < u_samples * u_samples; index++) {
        vec3 light = texelFetch(u_scene, first + ivec2(index % u_samples, index / u_samples), 0).rgb;
        // What is bright is lit by the sun or by itself, and no crease dims that.
        color += tone(light * mix(openness, 1.0, ramp(0.15, 1.1, max(light.r, light.g))) + glow);
    }
    color = max(color / float(u_samples * u_samples), 0.0);
    vec3 encoded = to_srgb(color);
#endif
    // The dither repeats every 64 pixels, so that a tiled picture has no seams.
    o_color = vec4(encoded + (fract(dot(gl_FragCoord.xy, vec2(49.0, 37.0) / 64.0)) - 0.5) / 255.0, 1.0);
}
