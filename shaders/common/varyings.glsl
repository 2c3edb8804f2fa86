// What the vertex stage knows of a surface. Where only the corners are lit, most of it goes no further.

#if !defined(VERTEX)
#define PASSED in
#define PASSED_FLAT flat in
out vec4 o_color;
#else
#define PASSED out
#define PASSED_FLAT flat out
#endif

#ifdef SHADING_FULL
#define LOCAL PASSED
#define LOCAL_FLAT PASSED_FLAT
#define LOCAL_CENTROID centroid PASSED
#else
#define LOCAL
#define LOCAL_FLAT
#define LOCAL_CENTROID
#endif

// From the eye.
LOCAL vec3 v_offset;
// With several samples a pixel, these would otherwise be extrapolated far beyond a thin triangle.
LOCAL_CENTROID vec3 v_normal;
LOCAL_CENTROID vec3 v_color;
// The paint's style, the vertex's flags and the thing's id.
LOCAL_FLAT ivec3 v_kind;
// Of a model, as in `Instance`; of a building, x is the share of lit windows. It is -1 for whatever has no power.
LOCAL_FLAT vec2 v_state;

#if defined(SHADING_FULL) || defined(MATERIAL_LEAVES) || defined(MATERIAL_FACADE)
PASSED vec4 v_data;
#else
vec4 v_data;
#endif

#if defined(SHADING_FULL) && QUALITY == 0
// The light of the sky and the walls, how deep a canyon this is, and the colour of the haze.
PASSED vec4 v_ambient;
PASSED vec3 v_haze;
#ifdef MATERIAL_FACADE
// What its glass shows of the surroundings.
PASSED vec3 v_mirrored;
#endif
#ifdef MATERIAL_SOLID
// The screen's colour in the shade and in the sun.
PASSED vec3 v_shaded;
PASSED vec3 v_sunlit;
#endif
#endif

#ifdef SHADING_CORNERS
// The screen's colour, except on a facade, where it is the wall's light.
PASSED vec3 v_lit;
#ifdef MATERIAL_LEAVES
// That of the brightest leaf, where `v_lit` is of the darkest.
PASSED vec3 v_bright;
#endif
#ifdef MATERIAL_FACADE
// The light of a dark window and a lit one's glow, and the opening.
PASSED vec4 v_pane;
PASSED_FLAT vec4 v_window;
#endif
#endif

#ifdef SHADING_IDS
uniform vec3 u_forward;
// The class of what is being drawn, before its finish and its id refine that.
uniform int u_class;
// The id, and the paint's style.
PASSED_FLAT uvec2 v_thing;
// The distance along the view's axis, and a brightness that tells one face from the next.
PASSED vec2 v_sight;

// Half of the id and a byte above it make 24 bits, which a float holds exactly.
vec4 identity() {
    return vec4(v_thing.x >> 16 | uint(u_class) << 16, v_thing.x & 65535u | v_thing.y << 16, v_sight);
}
#endif

float power() {
    return step(-0.5, v_state.x);
}

vec3 world_position() {
    return v_offset + u_eye;
}

// From the eye to this point.
vec3 view_ray() {
    return u_parallel.w > 0.0 ? u_parallel.xyz : normalize(v_offset);
}

struct Surface {
    vec3 albedo;
    vec3 normal;
    // The share of light mirrored head-on, and how much of a mirror the surface is at all.
    vec3 reflectance;
    float gloss;
    vec3 glow;
    // The shares of the sun and of the sky that small things close by let through.
    float sunlit;
    float openness;
    // How well snow lies on it, and how deep a puddle it is in the rain, from 0 to 1.
    float holds_snow;
    float puddle;
};

Surface matte(vec3 albedo) {
    return Surface(albedo, normalize(v_normal), vec3(0.04), 0.0, vec3(0.0), 1.0, 1.0, 1.0, 0.0);
}
