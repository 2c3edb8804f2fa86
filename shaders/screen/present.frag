// From film to the screen, with contact shade and bloom.

uniform sampler2D u_scene;
uniform sampler2D u_bloom;
uniform sampler2D u_occlusion;
uniform float u_glare;
// How many samples each way make one pixel.
uniform int u_samples;
out vec4 o_color;
in vec2 v_screen;

void main() {
    ivec2 first = ivec2(gl_FragCoord.xy) * u_samples;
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
    o_color = dithered(to_srgb(max(color / float(u_samples * u_samples), 0.0)));
}
