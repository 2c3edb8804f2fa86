// From the scene's linear light to the screen: ambient occlusion, sunbeams, bloom, the tone curve,
// and the average of each pixel's samples.

#include "common/tone_mapping.glsl"
#include "light/sky.glsl"

uniform sampler2D u_scene;
uniform sampler2D u_bloom;
uniform sampler2D u_occlusion;
// What is out of focus, if `u_has_blur` is 1.
uniform sampler2D u_blurred;
uniform float u_has_blur;
// The share of the bloom that is added.
uniform float u_bloom_strength;
// How many samples each way make one pixel.
uniform int u_supersamples;
in vec2 v_screen;
out vec4 o_color;

// The openness, which is less in a crease, and the root of the sunbeams' light. Four bilinear taps
// average the 4 by 4 pixels over which their noise repeats.
vec2 openness_and_beams() {
#if QUALITY == QUALITY_HIGH
    vec2 texel = 1.0 / vec2(textureSize(u_occlusion, 0));
    vec2 mean = vec2(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec2 offset_px = vec2(tap & 1, tap >> 1) * 2.0 - 1.5;
        mean += 0.25 * textureLod(u_occlusion, v_screen + offset_px * texel, 0.0).rg;
    }
    return mean;
#else
    return vec2(1.0, 0.0);
#endif
}

// What is bright is lit by the sun or by itself, and no crease dims that.
vec3 occlude(vec3 light, float openness) {
    float is_bright = ramp(0.25, 2.0, max(light.r, light.g));
    return light * mix(openness, 1.0, is_bright);
}

// The samples are averaged after the curve, or a bright one would leave its edge jagged.
vec3 tone_mapped_average(float openness, vec3 bloom) {
    ivec2 first_sample = ivec2(gl_FragCoord.xy) * u_supersamples;
    int sample_count = u_supersamples * u_supersamples;
    vec3 sum = vec3(0.0);
    for (int index = 0; index < sample_count; index++) {
        ivec2 texel = first_sample + ivec2(index % u_supersamples, index / u_supersamples);
        sum += tone_map(occlude(texelFetch(u_scene, texel, 0).rgb, openness) + bloom);
    }
    return sum / float(sample_count);
}

void main() {
    vec3 bloom = textureLod(u_bloom, v_screen, 0.0).rgb * u_bloom_strength;
    vec2 shade = openness_and_beams();
    bloom += u_light_color * shade.y * shade.y;
    vec3 color = tone_mapped_average(shade.x, bloom);
    vec4 blurred = textureLod(u_blurred, v_screen, 0.0);
    color = mix(color, tone_map(blurred.rgb + bloom), blurred.a * u_has_blur);
    o_color = dither(to_srgb(max(color, 0.0)));
}
