// The cut of a person's clothes, painted on the figure by where each point lies when it stands at
// rest.

#include "common/environment.glsl"
#include "common/noise.glsl"
#include "common/srgb.glsl"
#include "common/varyings.glsl"

#if defined(FIGURE) && QUALITY > QUALITY_LOW
// Their skin's colour, and a number from 0 to 1 that picks their style, plus 1 if they wear a
// skirt.
flat in vec4 v_wearer;
// The textures of a figure from a file.
uniform sampler2D u_figure_atlas;

// A point of the figure at rest.
struct BodyPoint {
    float left_m;
    float height_m;
    float forward_m;
    // From the middle, to either side.
    float aside_m;
    float pixel_m;
};

// Only in full summer, and under a fair sky.
bool is_warm_weather() {
    return season_foliage() > 0.99 && u_cloud < 0.5;
}

// `style` is four random numbers of the wearer's own.
bool is_bare_limb(int garment, BodyPoint point, vec4 style) {
    bool is_forearm = point.aside_m > 0.185 && point.height_m > 0.85 && point.height_m < 1.22;
    bool has_short_sleeves = style.x > 0.55;
    bool is_shin = point.height_m < 0.495;
    bool wears_shorts = style.w < 0.16 || v_wearer.a >= 1.0;
    bool is_bare_arm = garment == GARMENT_TOP && has_short_sleeves && is_forearm;
    bool is_bare_leg = garment == GARMENT_BOTTOM && wears_shorts && is_shin;
    return is_warm_weather() && (is_bare_arm || is_bare_leg);
}

// Half of the tops are jackets that hang open over a shirt, and one in eight is striped.
vec3 top_color(vec3 color, BodyPoint point, vec4 style) {
    const vec3 WHITE_SHIRT = vec3(0.7, 0.7, 0.68);
    const float STRIPES_PER_M = 16.0;
    if (style.x < 0.5) {
        float half_gap_m = 0.022 + 0.05 * ramp(1.15, 1.5, point.height_m);
        float is_chest = step(0.0, point.forward_m) * step(0.95, point.height_m);
        float on_shirt = nearer_than(point.aside_m, half_gap_m, point.pixel_m) * is_chest;
        color = mix(color, style.y < 0.6 ? WHITE_SHIRT : style.zwy * 0.3, on_shirt);
    } else if (style.x < 0.62) {
        float on_stripe =
            stripes(point.height_m * STRIPES_PER_M, 0.0, 0.35, point.pixel_m * STRIPES_PER_M);
        color = mix(color, vec3(0.6), on_stripe);
    }
    // The arm shades the side of the body, up to the armpit.
    float from_crease_m = abs(point.aside_m - 0.18) + max(point.height_m - 1.36, 0.0);
    return color * (0.72 + 0.28 * ramp(0.0, 0.04, from_crease_m));
}

// Lips, and the chin's shadow on the neck.
vec3 skin_color(vec3 color, BodyPoint point) {
    const vec3 LIP_TINT = vec3(0.6, 0.35, 0.35);
    float on_lips = band(point.height_m, 1.583, 1.591, point.pixel_m)
        * nearer_than(point.aside_m, 0.02, point.pixel_m) * step(0.05, point.forward_m);
    float is_hand = step(point.height_m, 1.3);
    float chin_shadow = 0.7 + 0.3 * ramp(1.5, 1.58, point.height_m + is_hand);
    return color * mix(vec3(1.0), LIP_TINT, on_lips) * chin_shadow;
}

// Folds in cloth, or strands of hair.
vec3 add_folds(vec3 color, int garment, BodyPoint point, vec4 style) {
    vec2 repeats_per_m = garment == GARMENT_HAIR ? vec2(3.0, 0.2) : vec2(0.35, 0.55);
    vec2 in_noise = vec2(point.left_m + point.forward_m, point.height_m) * repeats_per_m + style.xy;
    return color * (0.62 + 0.76 * texture(u_noise, in_noise).g) + 0.004;
}

// On a figure, `v_data` is the position at rest, and the garment stands in the place of the id.
vec3 clothed_color(float pixel_m) {
    BodyPoint point = BodyPoint(v_data.x, v_data.y, v_data.z, abs(v_data.x), pixel_m);
    int garment = int(thing_id());
    vec4 style = random4(uint(v_wearer.a * 4096.0));
    vec3 texel = texture(u_figure_atlas, v_data.xy).rgb;
    if (v_data.w > 0.5) return from_srgb(texel);
    if (garment == 0) return v_color;
    if (garment == GARMENT_SKIN) return skin_color(v_color, point);
    if (is_bare_limb(garment, point, style)) return v_wearer.rgb;
    vec3 color = garment == GARMENT_TOP ? top_color(v_color, point, style) : v_color;
    return add_folds(color, garment, point, style);
}
#endif
