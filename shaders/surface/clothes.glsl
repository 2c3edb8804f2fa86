// The cut of a person's clothes, painted on the figure by where each point lies when it stands at
// rest.

#include "common/srgb.glsl"
#include "common/surface.glsl"
#include "surface/face.glsl"

#if defined(FIGURE) && QUALITY > QUALITY_LOW
// On skin their hair's colour, and elsewhere their skin's. In alpha, their wardrobe's code.
flat in vec4 v_wearer;
// The textures of a figure from a file.
uniform sampler2D u_figure_atlas;

// A point of the figure at rest.
struct BodyPoint {
    // Ahead, to the left and up.
    vec3 at_m;
    // From the middle, to either side.
    float aside_m;
    float pixel_m;
    // 1 on the front of the body, and else 0.
    float is_front;
    // The share of the sky that the rest of the body leaves it.
    float openness;
};

// The share of the pixel that is on a seam, from a distance to it.
float on_seam(float from_seam_m, BodyPoint point) {
    return band(from_seam_m, -0.002, 0.002, point.pixel_m);
}

float on_stripes(float position_m, float period_m, float share, BodyPoint point) {
    return stripes(position_m / period_m, 0.0, share, point.pixel_m / period_m);
}

float on_buttons(BodyPoint point, float aside_m, float spacing_m, float radius_m) {
    vec2 from_button_m = vec2(point.aside_m - aside_m, mod(point.at_m.z, spacing_m) - spacing_m / 2.0);
    return nearer_than(length(from_button_m), radius_m, point.pixel_m) * point.is_front;
}

// A jacket with lapels and pockets, which hangs open over a shirt and perhaps a tie.
vec3 jacket(vec3 color, BodyPoint point, Wardrobe wardrobe) {
    const vec3 WHITE_SHIRT = vec3(0.62, 0.63, 0.64);
    float height_m = point.at_m.z;
    vec4 cut = wardrobe.cut;
    bool is_buttoned = cut.z < 0.5 || wears(wardrobe, COAT_BIT);
    float half_gap_m = is_buttoned ? 0.2 * (height_m - 1.2) : 0.03 + 0.03 * ramp(1.2, 1.5, height_m);
    float from_edge_m = point.aside_m - max(half_gap_m, 0.0);
    float lapel_m = 0.05 * ramp(1.13, 1.38, height_m) * ramp(1.46, 1.4, height_m);
    float on_lapel = band(from_edge_m, 0.0, lapel_m, point.pixel_m);
    float under_lapel = ramp(0.014, 0.0, from_edge_m - lapel_m) * (1.0 - on_lapel);
    float pocket = on_seam(height_m - 0.99, point) * band(point.aside_m, 0.07, 0.15, point.pixel_m);
    color *= 1.0 + point.is_front * (0.18 * on_lapel - 0.5 * under_lapel - 0.6 * pocket);
    color *= 1.0 - 0.75 * on_buttons(point, 0.022, 0.1, 0.008) * step(height_m, 1.22);

    vec3 shirt = cut.y < 0.55 ? WHITE_SHIRT : 0.02 + cut.zwy * cut.zwy * 0.25;
    bool has_tie = cut.y < 0.25 && !wears(wardrobe, LONG_HAIR_BIT);
    float on_tie = nearer_than(point.aside_m, 0.012 + 0.07 * (1.47 - height_m), point.pixel_m);
    shirt = mix(shirt, wardrobe.looks.xwz * 0.09, has_tie ? on_tie : 0.0);
    shirt *= point.openness * (0.45 + 0.55 * ramp(0.0, -0.022, from_edge_m));
    return mix(color, shirt, nearer_than(point.aside_m, half_gap_m, point.pixel_m) * point.is_front
        * step(0.0, half_gap_m));
}

// Half of the tops are jackets. The rest are pullovers, or shirts that are striped, checked,
// buttoned or printed.
vec3 top_color(vec3 color, BodyPoint point, Wardrobe wardrobe) {
    float kind = wardrobe.cut.x;
    float height_m = point.at_m.z;
    float around_m = point.at_m.y + point.at_m.x * sign(point.at_m.y) * -0.7;
    float armhole = on_seam(point.aside_m - 0.168, point) * step(1.3, height_m);
    color *= 1.0 - 0.4 * armhole;
    if (kind < 0.46 || wears(wardrobe, COAT_BIT)) return jacket(color, point, wardrobe);

    float in_welt = band(height_m, 0.88, 0.935, point.pixel_m);
    if (kind < 0.62) return color * (1.0 - in_welt * (0.1 + 0.4 * on_stripes(around_m, 0.012, 0.5, point)));
    vec3 pale = vec3(0.55) * point.openness;
    if (kind < 0.69) return mix(color, pale, on_stripes(height_m, 0.036, 0.4, point));
    if (kind < 0.78) {
        color *= 1.25 - 0.42 * (on_stripes(height_m, 0.06, 0.45, point) + on_stripes(around_m, 0.06, 0.45, point));
    }
    if (kind < 0.88) {
        color *= 1.0 - 0.45 * on_seam(point.aside_m - 0.014, point) * point.is_front;
        return mix(color, pale, on_buttons(point, 0.0, 0.085, 0.005));
    }
    float from_badge_m = length(vec2(point.aside_m, height_m - 1.3));
    float on_print = nearer_than(from_badge_m, 0.07, point.pixel_m) * point.is_front
        * on_stripes(height_m + point.at_m.y * wardrobe.cut.y, 0.03, 0.7, point);
    return mix(color, wardrobe.looks.xyz * pale, on_print);
}

// Trousers have seams and back pockets, and are worn pale on the thighs and the knees.
vec3 trouser_color(vec3 color, BodyPoint point) {
    float height_m = point.at_m.z;
    float wear = ramp(0.06, 0.0, abs(point.aside_m - 0.088)) * ramp(0.3, 0.0, abs(height_m - 0.63));
    vec2 from_pocket_m = abs(vec2(point.aside_m - 0.085, height_m - 0.84)) - 0.052;
    float pocket = on_seam(max(from_pocket_m.x, from_pocket_m.y), point) * (1.0 - point.is_front);
    return color * (0.9 + 0.55 * wear) * (1.0 - 0.45 * max(pocket, on_seam(point.at_m.x, point)));
}

// Black or brown leather, or trainers with a stripe.
vec3 shoe_color(BodyPoint point, Wardrobe wardrobe) {
    const vec3 TAN = vec3(0.13, 0.055, 0.022);
    const vec3 CANVAS = vec3(0.56, 0.55, 0.52);
    float kind = wardrobe.cut.y;
    if (point.at_m.z < 0.022) return kind > 0.6 ? CANVAS : vec3(0.025);
    vec3 color = kind > 0.75 ? CANVAS : kind > 0.45 && kind < 0.6 ? TAN : v_color;
    float on_laces = nearer_than(abs(point.aside_m - 0.088), 0.014, point.pixel_m)
        * band(point.at_m.x, 0.04, 0.115, point.pixel_m) * on_stripes(point.at_m.x, 0.016, 0.5, point);
    return mix(color, vec3(0.16), on_laces);
}

// Strands run down from the parting, and catch the light.
void comb_hair(inout Surface surface, BodyPoint point, Wardrobe wardrobe) {
    float around = atan(point.at_m.y, abs(point.at_m.x) + 0.02);
    vec2 strands = textureLod(u_noise, vec2(around * 0.45, point.at_m.z * 0.25) + wardrobe.cut.xy,
        log2(max(point.pixel_m * 1200.0, 1.0))).gb;
    surface.albedo *= 0.1 + 0.8 * (strands.x + strands.y);
    surface.gloss = 0.9 * strands.y;
}

// The height of small folds. They wander round the limbs, and gather at the waist and the joints.
float wrinkle_m(BodyPoint point, Wardrobe wardrobe) {
    vec3 at = point.at_m + wardrobe.cut.xyz;
    float wander = 2.2 * sin(at.y * 23.0 + at.z * 9.0) + 1.6 * sin(at.x * 29.0 - at.z * 13.0);
    float patches = smoothstep(-0.2, 1.0, sin(at.z * 15.0 + 2.0 * sin(at.y * 17.0 + at.x * 13.0)));
    float fold = sin(at.z * 62.0 + 1.5 * wander);
    return 0.0028 * patches * fold * abs(fold) * ramp(0.03, 0.01, point.pixel_m);
}

// On a figure, `v_data` is the position at rest and minus the openness. The garment stands in the
// place of the id, and the accessory in that of the flags.
void add_clothes(inout Surface surface, float pixel_m) {
    const float SKIN_GLOSS = 0.45;
    BodyPoint point =
        BodyPoint(v_data.xyz, abs(v_data.y), 0.6 * pixel_m, step(0.0, v_data.x), -v_data.w);
    int garment = int(thing_id());
    Wardrobe wardrobe = open_wardrobe(v_wearer.a);
    bool is_bare = vertex_flags() == 0 && is_bare_limb(wardrobe, garment, point.at_m);
    bool is_cloth = (garment == GARMENT_TOP || garment == GARMENT_BOTTOM) && !is_bare;
    // Whatever needs derivatives comes before the branches.
    vec3 texel = texture(u_figure_atlas, v_data.xy).rgb;
    vec4 weave = texture(u_noise, vec2(v_data.x + v_data.y, v_data.z) * 1.1);
    surface.normal = bumped(surface.normal, wrinkle_m(point, wardrobe) * float(is_cloth));

    if (v_data.w > 0.5) {
        surface.albedo = from_srgb(texel);
    } else if (is_cloth) {
        vec3 cloth = v_color * (0.6 + 0.3 * weave.r + 0.5 * weave.a) + 0.005;
        bool is_trousers = garment == GARMENT_BOTTOM && vertex_flags() == 0;
        surface.albedo = garment == GARMENT_TOP ? top_color(cloth, point, wardrobe)
            : is_trousers ? trouser_color(cloth, point) : cloth;
    } else if (is_bare) {
        surface.albedo = v_wearer.rgb * point.openness;
        surface.gloss = SKIN_GLOSS;
    } else if (garment == GARMENT_SKIN) {
        surface.albedo = face_color(v_color, v_wearer.rgb, point.at_m, wardrobe, point.pixel_m);
        surface.gloss = SKIN_GLOSS;
    } else if (garment == GARMENT_HAIR) {
        comb_hair(surface, point, wardrobe);
    } else if (point.openness > 0.0 && point.at_m.z < 0.12) {
        surface.albedo = shoe_color(point, wardrobe);
        surface.gloss = SKIN_GLOSS;
    }
}
#endif
