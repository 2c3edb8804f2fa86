// A card cut to a spray of leaves.

uniform sampler2D u_leaf_mask;

void main() {
    vec2 leaf = texture(u_leaf_mask, v_data.xy).rg;
    // Mipmaps blur the coverage, so the cut is lowered with distance to keep the crown full.
    if (leaf.r < 0.5 - min(length(fwidth(v_data.xy)) * 1.6, 0.2)) discard;
#ifndef SHADOW
    o_color = vec4(shade(matte(v_color * (0.45 + 0.75 * leaf.g))), 1.0);
#endif
}
