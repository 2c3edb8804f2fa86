// What `vertex/surface.vert` passes to the fragment shaders. Both stages include this file.
//
// Each varying costs a software renderer dearly, so small values are packed into vectors, which are
// read through the functions at the end, and a program passes on only what it needs.

#include "common/view.glsl"

#ifdef VERTEX
#define VARYING out
#define FLAT_VARYING flat out
#else
#define VARYING in
#define FLAT_VARYING flat in
// Every fragment shader that includes this file writes one colour.
out vec4 o_color;
#endif

// These are varyings where each pixel is lit, and elsewhere plain globals of the vertex stage.
#ifdef SHADING_PER_PIXEL
#define PER_PIXEL VARYING
#define PER_PIXEL_FLAT FLAT_VARYING
#define PER_PIXEL_CENTROID centroid VARYING
#else
#define PER_PIXEL
#define PER_PIXEL_FLAT
#define PER_PIXEL_CENTROID
#endif

#if CUTAWAY && !defined(SHADING_DEPTH)
VARYING vec3 v_from_eye;
#else
PER_PIXEL vec3 v_from_eye;
#endif
// With several samples a pixel, these would otherwise be extrapolated far beyond a thin triangle.
PER_PIXEL_CENTROID vec3 v_normal;
PER_PIXEL_CENTROID vec3 v_color;
// The paint's style, the vertex's flags and the thing's id.
PER_PIXEL_FLAT ivec3 v_style_flags_id;
// Which lights are on, and whether an engine is running.
PER_PIXEL_FLAT vec2 v_light_and_engine;

// Texture coordinates and sizes. Each material says what it keeps here.
#if defined(SHADING_PER_PIXEL) || defined(MATERIAL_LEAVES) || defined(MATERIAL_FACADE)
VARYING vec4 v_data;
#else
vec4 v_data;
#endif

// At Low, whatever changes slowly across a triangle is worked out at its vertices.
#if defined(SHADING_PER_PIXEL) && QUALITY == QUALITY_LOW
// An `Ambient`: its light, and in w its canyon's depth.
VARYING vec4 v_ambient;
VARYING vec3 v_haze_color;
#ifdef MATERIAL_FACADE
// What the glass reflects of the surroundings.
VARYING vec3 v_reflected;
#endif
#ifdef MATERIAL_SOLID
// The screen's colour in the shade and in the sun.
VARYING vec3 v_shaded;
VARYING vec3 v_sunlit;
#endif
#endif

#if defined(INSTANCED) && !defined(FIGURE) && defined(MATERIAL_SOLID)
#if defined(SHADING_PER_PIXEL) && QUALITY > QUALITY_LOW
#define HAS_CABINS
// The view ray in the model's own frame, of any length.
VARYING vec3 v_ray_in_model;
#endif
#endif

#ifdef SHADING_PER_VERTEX
// The screen's colour, except on a facade, where it is the wall's light.
VARYING vec3 v_lit;
#ifdef MATERIAL_LEAVES
// The colour of the brightest leaf; `v_lit` is that of the darkest.
VARYING vec3 v_brightest;
#endif
#ifdef MATERIAL_FACADE
// The light of a dark window, and in alpha how strongly a lit one glows.
VARYING vec4 v_pane;
// A `DistantWindow`, packed.
FLAT_VARYING vec4 v_distant_window;
#endif
#endif

#ifdef SHADING_IDS
// The thing's id, and the paint's style.
FLAT_VARYING uvec2 v_id_style;
// The distance along the view's axis, and a brightness that tells one face from the next.
VARYING vec2 v_depth_brightness;
#endif

#ifdef INSTANCED
// 0 on a model that can move, over which the world's noise would slide, and else 1.
uniform float u_stands_still;
#else
const float u_stands_still = 1.0;
#endif

vec3 world_position() {
    return v_from_eye + u_eye;
}

// The unit vector from the eye towards this point.
vec3 view_ray() {
    return is_orthographic() ? orthographic_direction() : normalize(v_from_eye);
}

// One of FINISH_*, on anything but a facade.
int paint_finish() {
    return v_style_flags_id.x;
}

// One of FAMILY_*, on a facade.
int building_family() {
    return v_style_flags_id.x;
}

int vertex_flags() {
    return v_style_flags_id.y;
}

bool has_flag(int flag) {
    return (vertex_flags() & flag) != 0;
}

uint thing_id() {
    return uint(v_style_flags_id.z);
}

// On a vehicle, 1 while this brake light or indicator is on. On a signal, the lens that is lit. On
// a building, the share of its windows that are lit. On whatever has lost its power, -1.
float light_state() {
    return v_light_and_engine.x;
}

// 1 while it has power, and 0 once that is cut.
float power_factor() {
    return step(-0.5, light_state());
}

// 1 on a vehicle whose engine is running, and 0 on a parked one.
float engine_factor() {
    return v_light_and_engine.y;
}
