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

// These, and the bare measures below, follow the body in `examples/make_figure/body.rs`.
const float COLLAR_Z = 1.47;
const float LEG_OFFSET_M = 0.088;
const vec3 PALE_CLOTH = vec3(0.44, 0.43, 0.4);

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

// Two columns of them down the front, or one if `aside_m` is 0.
float on_buttons(BodyPoint point, float aside_m, float spacing_m, float radius_m) {
    float above_m = mod(point.at_m.z, spacing_m) - spacing_m / 2.0;
    float from_button_m = length(vec2(point.aside_m - aside_m, above_m));
    return nearer_than(from_button_m, radius_m, point.pixel_m) * point.is_front;
}

// What shows in a jacket's opening: a shirt, and perhaps a tie that widens from its knot.
vec3 shirt_front(BodyPoint point, Wardrobe wardrobe) {
    const vec3 WHITE = vec3(0.62, 0.63, 0.64);
    vec3 shirt = wardrobe.has_white_shirt ? WHITE : 0.02 + 0.25 * wardrobe.accent * wardrobe.accent;
    float half_tie_m = 0.012 + 0.07 * (COLLAR_Z - point.at_m.z);
    float on_tie = nearer_than(point.aside_m, half_tie_m, point.pixel_m) * float(wardrobe.has_tie);
    return mix(shirt, 0.09 * wardrobe.accent, on_tie) * point.openness;
}

// A jacket with lapels and pockets. It opens in a V from its top button, or else hangs open.
vec3 jacket(vec3 color, BodyPoint point, Wardrobe wardrobe) {
    const float TOP_BUTTON_Z = 1.2;
    const float LAPEL_M = 0.05;
    float height_m = point.at_m.z;
    float half_gap_m = wardrobe.is_buttoned
        ? 0.2 * (height_m - TOP_BUTTON_Z)
        : 0.03 + 0.03 * ramp(TOP_BUTTON_Z, COLLAR_Z, height_m);
    float from_edge_m = point.aside_m - max(half_gap_m, 0.0);
    float lapel_m = LAPEL_M * ramp(1.13, 1.38, height_m) * ramp(COLLAR_Z, 1.4, height_m);
    float on_lapel = band(from_edge_m, 0.0, lapel_m, point.pixel_m);
    float under_lapel = ramp(0.014, 0.0, from_edge_m - lapel_m) * (1.0 - on_lapel);
    float pocket = on_seam(height_m - 0.99, point) * band(point.aside_m, 0.07, 0.15, point.pixel_m);
    color *= 1.0 + point.is_front * (0.18 * on_lapel - 0.5 * under_lapel - 0.6 * pocket);
    color *= 1.0 - 0.75 * on_buttons(point, 0.022, 0.1, 0.008) * step(height_m, TOP_BUTTON_Z);

    float in_gap = nearer_than(point.aside_m, half_gap_m, point.pixel_m) * step(0.0, half_gap_m);
    float out_of_shade = 0.45 + 0.55 * ramp(0.0, -0.022, from_edge_m);
    return mix(color, shirt_front(point, wardrobe) * out_of_shade, in_gap * point.is_front);
}

// A shirt with a buttoned placket.
vec3 add_placket(vec3 color, BodyPoint point) {
    color *= 1.0 - 0.45 * on_seam(point.aside_m - 0.014, point) * point.is_front;
    return mix(color, PALE_CLOTH * point.openness, on_buttons(point, 0.0, 0.085, 0.005));
}

// A striped roundel on the chest.
vec3 add_print(vec3 color, BodyPoint point, vec3 ink) {
    float from_middle_m = length(vec2(point.aside_m, point.at_m.z - 1.3));
    float on_print = nearer_than(from_middle_m, 0.07, point.pixel_m) * point.is_front
        * on_stripes(point.at_m.z + point.at_m.y * ink.r, 0.03, 0.7, point);
    return mix(color, ink * PALE_CLOTH * point.openness, on_print);
}

vec3 top_color(vec3 color, BodyPoint point, Wardrobe wardrobe) {
    const float CHECK_M = 0.06;
    float height_m = point.at_m.z;
    // Roughly the distance round the body, from the front.
    float around_m = point.aside_m - 0.7 * point.at_m.x;
    float armhole = on_seam(point.aside_m - 0.168, point) * step(1.3, height_m);
    color *= 1.0 - 0.4 * armhole;
    if (wardrobe.top == TOP_JACKET) return jacket(color, point, wardrobe);
    if (wardrobe.top == TOP_PRINTED) return add_print(color, point, wardrobe.accent);
    if (wardrobe.top == TOP_STRIPED) {
        return mix(color, PALE_CLOTH * point.openness, on_stripes(height_m, 0.036, 0.4, point));
    }
    if (wardrobe.top == TOP_PULLOVER) {
        float ribbing = 0.1 + 0.4 * on_stripes(around_m, 0.012, 0.5, point);
        return color * (1.0 - ribbing * band(height_m, 0.88, 0.945, point.pixel_m));
    }
    float checks =
        on_stripes(height_m, CHECK_M, 0.45, point) + on_stripes(around_m, CHECK_M, 0.45, point);
    return add_placket(color * (wardrobe.top == TOP_CHECKED ? 1.25 - 0.42 * checks : 1.0), point);
}

// Trousers have seams and back pockets, and are worn pale on the thighs and the knees.
vec3 trouser_color(vec3 color, BodyPoint point) {
    float height_m = point.at_m.z;
    float wear =
        ramp(0.06, 0.0, abs(point.aside_m - LEG_OFFSET_M)) * ramp(0.3, 0.0, abs(height_m - 0.63));
    vec2 from_pocket_m = abs(vec2(point.aside_m - 0.085, height_m - 0.84)) - 0.052;
    float pocket = on_seam(max(from_pocket_m.x, from_pocket_m.y), point) * (1.0 - point.is_front);
    return color * (0.9 + 0.55 * wear) * (1.0 - 0.45 * max(pocket, on_seam(point.at_m.x, point)));
}

vec3 shoe_color(BodyPoint point, int shoes) {
    const vec3 TAN = vec3(0.13, 0.055, 0.022);
    const vec3 RUBBER = vec3(0.025);
    const vec3 LACE = vec3(0.16);
    const float SOLE_M = 0.022;
    if (point.at_m.z < SOLE_M) return shoes >= SHOES_DARK_TRAINERS ? PALE_CLOTH : RUBBER;
    vec3 color = shoes == SHOES_PALE_TRAINERS
        ? 0.7 * PALE_CLOTH * point.openness : shoes == SHOES_TAN ? TAN : v_color;
    float on_instep = nearer_than(abs(point.aside_m - LEG_OFFSET_M), 0.014, point.pixel_m)
        * band(point.at_m.x, 0.04, 0.115, point.pixel_m);
    return mix(color, LACE, on_instep * on_stripes(point.at_m.x, 0.016, 0.5, point));
}

// Strands run down from the parting, and catch the light.
void comb_hair(inout Surface surface, BodyPoint point, Wardrobe wardrobe) {
    float around = atan(point.at_m.y, abs(point.at_m.x) + 0.02);
    vec2 in_noise = vec2(around * 0.45, point.at_m.z * 0.25) + wardrobe.accent.xy;
    vec2 strands = textureLod(u_noise, in_noise, log2(max(point.pixel_m * 1200.0, 1.0))).gb;
    surface.albedo *= 0.1 + 0.8 * (strands.x + strands.y);
    surface.gloss = 0.9 * strands.y;
}

// The height of small folds. They wander round the limbs, and gather at the waist and the joints.
float wrinkle_m(BodyPoint point, Wardrobe wardrobe) {
    vec3 at = point.at_m + wardrobe.accent;
    float wander = 2.2 * sin(at.y * 23.0 + at.z * 9.0) + 1.6 * sin(at.x * 29.0 - at.z * 13.0);
    float patches = smoothstep(-0.2, 1.0, sin(at.z * 15.0 + 2.0 * sin(at.y * 17.0 + at.x * 13.0)));
    float fold = sin(at.z * 62.0 + 1.5 * wander);
    // Between those, the cloth hangs in long folds that slant a little.
    float drape = sin((at.y + 0.6 * at.x + 0.16 * at.z) * 48.0 + 0.4 * wander);
    float height_m = 0.0022 * patches * fold * abs(fold)
        + 0.0022 * (1.0 - patches) * drape * abs(drape);
    return height_m * ramp(0.03, 0.01, point.pixel_m);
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
    float fold_m = wrinkle_m(point, wardrobe) * float(is_cloth);
    surface.normal = bumped(surface.normal, fold_m);

    surface.scattering = float(is_bare || garment == GARMENT_SKIN);
    if (v_data.w > 0.5) {
        surface.albedo = from_srgb(texel);
    } else if (is_cloth) {
        // Washing has faded the dye, most of all on the crests of the folds.
        vec3 dye = mix(v_color, vec3(grey_of(v_color)), 0.16);
        vec3 cloth = dye * (0.58 + 0.4 * weave.r + 0.3 * weave.a + 28.0 * fold_m) + 0.005;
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
        surface.albedo = shoe_color(point, wardrobe.shoes);
        surface.gloss = SKIN_GLOSS;
    }
}
#endif
