// A card cut to a spray of leaves.

uniform sampler2D u_leaf_mask;

void main() {
    vec2 leaf = texture(u_leaf_mask, v_data.xy).rg;
    // Mipmaps blur the coverage, so the cut is lowered with distance to keep the crown full.
    float blur = length(fwidth(v_data.xy));
    // Twigs fan out from one edge of a bare card.
    vec2 fan = v_data.xy - vec2(0.5, -0.1);
    float off_twig = abs(fract(fan.x / fan.y * 3.0 + 0.25 * sin(fan.y * 9.0)) - 0.5) * fan.y / 3.0;
    bool is_twig = off_twig < 0.006 + min(0.12 * blur, 0.008) && length(v_data.xy - 0.5) < 0.5;
    if (v_data.w > 0.5 ? !is_twig : leaf.r < 0.5 - min(blur * 1.6, 0.2)) discard;
#if defined(SHADING_IDS)
    o_color = identity();
#elif defined(SHADING_CORNERS)
    o_color = vec4(mix(v_lit, v_bright, leaf.g), 1.0);
#elif defined(SHADING_FULL)
    // No two leaves are quite the same colour, or tilted the same way.
    Surface surface = matte(v_color * (0.2 + 1.05 * leaf.g * leaf.g) * mix(vec3(0.85, 1.0, 1.1), vec3(1.15, 1.0, 0.8), leaf.g));
    surface.holds_snow = 0.25 + 0.35 * leaf.g;
    o_color = exposed(shade(surface));
#endif
}
