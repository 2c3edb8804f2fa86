// The vertex shader of every surface. Each of `fixed.glsl`, `model.glsl` and `figure.glsl` has a
// `prepare_vertex`, and INSTANCED and FIGURE choose among them.

#include "vertex/figure.glsl"
#include "vertex/fixed.glsl"
#include "vertex/lighting.glsl"
#include "vertex/model.glsl"

// From an offset from the eye to clip space.
uniform mat4 u_projection;

void unpack_attributes() {
    v_normal = vec3(a_normal_flags.xyz) / 127.0;
    v_color = from_srgb(vec3(a_paint.rgb) / 255.0);
    v_data = a_data;
    v_style_flags_id = ivec3(a_paint.a, a_normal_flags.w, a_thing_id);
    v_light_and_engine = vec2(0.0);
}

// Positions are taken from the eye before they are projected, which keeps floats exact nearby.
void project(vec3 point) {
#ifdef INSTANCED
    v_normal = rotate_by_instance(v_normal);
    v_from_eye = rotate_by_instance(point) * i_position_scale.w + (i_position_scale.xyz - u_eye);
#else
    v_from_eye = point - u_eye;
#endif
#ifdef HAS_CABINS
    vec3 ray = is_orthographic() ? orthographic_direction() : v_from_eye;
    v_ray_in_model = unrotate_by_instance(ray);
    v_style_flags_id.z = int(i_thing_id);
#endif
    // In a reflection, what lies under the mirror is flattened onto it, and then faces away.
    v_from_eye.z = max(v_from_eye.z, u_mirror_height - u_eye.z);
    gl_Position = u_projection * vec4(v_from_eye, 1.0);
}

#ifdef SHADING_IDS
// The view's axis.
uniform vec3 u_forward;

void pass_ids() {
    const vec3 TOWARDS_LIGHT = vec3(0.45, -0.3, 0.84);
#if defined(FIGURE)
    v_id_style = uvec2(i_thing_id, a_normal_flags.w & 255);
#elif defined(INSTANCED)
    v_id_style = uvec2(i_thing_id, a_paint.a);
#else
    v_id_style = uvec2(a_thing_id, a_paint.a);
#endif
    float brightness = 0.72 + 0.42 * dot(normalize(v_normal + TINY), TOWARDS_LIGHT);
    v_depth_brightness = vec2(dot(v_from_eye, u_forward), brightness);
}
#endif

void main() {
    unpack_attributes();
    project(prepare_vertex());
#if defined(SHADING_IDS)
    pass_ids();
#elif defined(SHADING_PER_VERTEX)
    light_vertex();
#elif defined(SHADING_PER_PIXEL) && QUALITY == QUALITY_LOW
    pass_smooth_light();
#endif
}
