// A card cut to a spray of leaves.

uniform sampler2D u_leaf_mask;

void main() {
    vec2 leaf = texture(u_leaf_mask, v_data.xy).rg;
    // Mipmaps blur the coverage, so the cut is lowered with distance to keep the crown full.
    if (leaf.r < 0.5 - min(length(fwidth(v_data.xy)) * 1.6, 0.2)) discard;
#if defined(SHADING_CORNERS)
    o_color = vec4(v_lit * (0.45 + 0.75 * leaf.g), 1.0);
#elif defined(SHADING_FULL)
    // No two leaves are quite the same colour, or tilted the same way.
    Surface surface = matte(v_color * (0.2 + 1.05 * leaf.g * leaf.g) * mix(vec3(0.85, 1.0, 1.1), vec3(1.15, 1.0, 0.8), leaf.g));
    surface.holds_snow = 0.25 + 0.35 * leaf.g;
    o_color = vec4(shade(surface), 1.0);
#endif
}
