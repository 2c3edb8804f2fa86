// A soft spot, which a raindrop's quad stretches into a streak.

in vec2 v_corner;
in vec4 v_veil;
out vec4 o_color;

void main() {
    float opacity = v_veil.a * clamp(1.5 - 1.5 * dot(v_corner, v_corner), 0.0, 1.0);
#if QUALITY == 0
    // Light blended in the screen's own values shows about half as much against the dark.
    opacity *= 2.0 - opacity;
#endif
    o_color = vec4(exposed(v_veil.rgb).rgb * opacity, 1.0 - opacity);
}
