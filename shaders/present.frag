// From linear light to the screen: bloom, one tone curve, sRGB and dither.

uniform sampler2D u_scene;
uniform sampler2D u_bloom;
// How many samples each way make one pixel.
uniform int u_samples;
out vec4 o_color;
in vec2 v_screen;

// Straight through the shadows and mid-tones, with a shoulder that reaches white only at infinity.
vec3 tone(vec3 light) {
    // Very bright colours pale, as they do on film.
    light += max(max(light.r, max(light.g, light.b)) - 1.0, 0.0) * 0.045;
    return light * inversesqrt(1.0 + light * light);
}

void main() {
#if QUALITY == 0
    vec3 glow = vec3(0.0);
#else
    vec3 glow = textureLod(u_bloom, v_screen, 0.0).rgb * 0.075;
#endif
    ivec2 first = ivec2(gl_FragCoord.xy) * u_samples;
    vec3 color = tone(texelFetch(u_scene, first, 0).rgb + glow);
    // Averaged after the curve, or a bright sample would leave its edge jagged.
    for (int other = 1; other < u_samples * u_samples; other++) {
        color += tone(texelFetch(u_scene, first + ivec2(other % u_samples, other / u_samples), 0).rgb + glow);
    }
    color = max(color / float(u_samples * u_samples), 0.0);
    vec3 encoded = mix(color * 12.92, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, color));
    // The dither repeats every 64 pixels, so that a tiled picture has no seams.
    o_color = vec4(encoded + (dice(cell_key(mod(gl_FragCoord.xy, 64.0))).x - 0.5) / 255.0, 1.0);
}
