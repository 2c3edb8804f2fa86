// A soft spot, which a raindrop's quad stretches into a streak.

#include "common/tone_mapping.glsl"

// From -1 to 1 across the quad.
in vec2 v_on_quad;
// The drop's light, and its opacity in the middle.
in vec4 v_drop;
// Light to add, and in alpha what the picture is first multiplied by.
out vec4 o_color;

void main() {
    float opacity = v_drop.a * clamp(1.5 - 1.5 * dot(v_on_quad, v_on_quad), 0.0, 1.0);
#if QUALITY == QUALITY_LOW
    // Light blended in the screen's own values shows about half as much against the dark.
    opacity *= 2.0 - opacity;
#endif
    o_color = vec4(to_frame_buffer(v_drop.rgb).rgb * opacity, 1.0 - opacity);
}
