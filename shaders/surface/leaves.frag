// A card that is cut to a spray of leaves, or in winter to its twigs. The cut is made in every
// pass, so that it shapes shadows and ids too.

#include "common/tone_mapping.glsl"
#include "ids/encoding.glsl"
#include "light/shade.glsl"

// Red is whether there is a leaf, and green that leaf's brightness. Blue and alpha are the same for
// a whole crown.
uniform sampler2D u_leaf_mask;

struct Card {
    // From 0 to 1 across it, and the pixel's size in those units.
    vec2 position;
    float pixel;
    bool is_bare;
    float leaf_coverage;
    float leaf_brightness;
};

Card find_card() {
    vec4 masks = texture(u_leaf_mask, v_data.xy);
    // A spray's z is a share, and a crown's is its height in metres.
    bool is_whole_crown = v_data.z > 1.5;
    vec2 mask = is_whole_crown ? masks.ba : masks.rg;
    return Card(v_data.xy, length(fwidth(v_data.xy)), v_data.w > 0.5, mask.r, mask.g);
}

// Wavy twigs fan out from a point just under the card.
bool is_on_twig(Card card) {
    const float TWIGS_PER_UNIT_SLOPE = 3.0;
    vec2 from_root = card.position - vec2(0.5, -0.1);
    float twigs = from_root.x / from_root.y * TWIGS_PER_UNIT_SLOPE + 0.25 * sin(from_root.y * 9.0);
    float from_twig = abs(fract(twigs) - 0.5) * from_root.y / TWIGS_PER_UNIT_SLOPE;
    float half_width = 0.006 + min(0.12 * card.pixel, 0.008);
    return from_twig < half_width && length(card.position - 0.5) < 0.5;
}

// A card that is nearly edge-on would show as streaks, so it loses its leaves one by one.
bool is_edge_on(Card card) {
    vec2 along_x = dFdx(card.position);
    vec2 along_y = dFdy(card.position);
    float area = abs(along_x.x * along_y.y - along_x.y * along_y.x);
    float squares = dot(along_x, along_x) + dot(along_y, along_y);
    return area < squares * (0.36 - 0.28 * card.leaf_brightness);
}

// Mipmaps blur the coverage, so the threshold is lowered with distance to keep the crown full.
bool is_on_leaf(Card card) {
    return card.leaf_coverage >= 0.5 - min(card.pixel * 1.6, 0.2);
}

// No two leaves are quite the same colour: the brighter ones are yellower.
Surface leaf_surface(float brightness) {
    vec3 hue = mix(vec3(0.85, 1.0, 1.1), vec3(1.15, 1.0, 0.8), brightness);
    // A leaf's wax mirrors a little of the grey of the sky.
    vec3 color = mix(v_color, vec3(v_color.g * 0.85), 0.14);
    Surface surface = matte_surface(color * (0.14 + 1.08 * brightness * brightness) * hue);
    surface.snow_retention = 0.25 + 0.35 * brightness;
    return surface;
}

void main() {
    Card card = find_card();
#if QUALITY > QUALITY_LOW && !defined(SHADING_DEPTH)
    if (is_edge_on(card)) discard;
#endif
    if (!(card.is_bare ? is_on_twig(card) : is_on_leaf(card))) discard;
#if defined(SHADING_IDS)
    o_color = encode_ids();
#elif defined(SHADING_PER_VERTEX)
    o_color = vec4(mix(v_lit, v_brightest, card.leaf_brightness), 1.0);
#elif defined(SHADING_PER_PIXEL)
    o_color = to_frame_buffer(shade(leaf_surface(card.leaf_brightness)));
#endif
}
