// The true reflection of the city in one level surface: the water, or a wet street.

#include "common/varyings.glsl"

#if !defined(VERTEX) && QUALITY > QUALITY_LOW
// The city as it is seen from under the surface, with alpha 0 where the sky shows. The second is
// the same picture, blurred into upright streaks.
uniform sampler2D u_mirror;
uniform sampler2D u_streaks;
// The reciprocal of the picture's size, and in z the surface's height.
uniform vec3 u_mirror_texel_and_height;
// From shares of the whole picture to shares of the tile that is being drawn.
uniform vec2 u_ripple_scale;

// The reflected city over `sky`, or `fallback` if it was drawn for a surface at another height.
// `ripple` shifts it by a share of the picture, and `roughness` draws it out into streaks.
vec3 planar_reflection(vec3 sky, vec3 fallback, vec2 ripple, float roughness) {
    const float LEVEL_TOLERANCE_M = 0.4;
    vec2 shift = ripple * u_ripple_scale * (1.0 - 0.8 * orthographic_factor());
    vec2 texel_size = u_mirror_texel_and_height.xy;
    float mirror_height_m = u_mirror_texel_and_height.z;
    vec2 on_screen = gl_FragCoord.xy * texel_size + shift;
    vec4 sharp = textureLod(u_mirror, on_screen, 0.0);
    vec4 streaked = textureLod(u_streaks, on_screen, 0.0);
    vec4 city = mix(sharp, streaked, roughness);
    bool is_on_mirror = abs(world_position().z - mirror_height_m) < LEVEL_TOLERANCE_M;
    return is_on_mirror ? sky * (1.0 - city.a) + city.rgb : fallback;
}
#endif
