// A vertex as `render/scene/geometry.rs` lays it out, and the instance that it belongs to.

layout(location = 0) in vec3 a_position;
// The normal in 127ths, and in w the vertex's flags.
layout(location = 1) in ivec4 a_normal_flags;
// An sRGB colour, and in alpha a finish, a building's family or a figure's garment.
layout(location = 2) in uvec4 a_paint;
// Texture coordinates and sizes, or on a moving part its pivot.
layout(location = 3) in vec4 a_data;
layout(location = 4) in uint a_thing_id;

#ifdef INSTANCED
layout(location = 5) in vec4 i_position_scale;
// A unit quaternion.
layout(location = 6) in vec4 i_rotation;
// An sRGB colour and a vehicle's indicator and speed, or a person's four places in the palette.
layout(location = 7) in uvec4 i_tint;
// `model.glsl` and `figure.glsl` say what it holds.
layout(location = 8) in vec4 i_state;
layout(location = 9) in uint i_thing_id;

// v + 2 u x (u x v + w v), for a unit quaternion (u, w).
vec3 rotate_by(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

vec3 rotate_by_instance(vec3 v) {
    return rotate_by(i_rotation, v);
}

// From the grid frame's axes to the model's.
vec3 unrotate_by_instance(vec3 v) {
    return rotate_by(vec4(i_rotation.xyz, -i_rotation.w), v);
}
#endif

mat2 rotation_2d(float angle_rad) {
    return mat2(cos(angle_rad), sin(angle_rad), -sin(angle_rad), cos(angle_rad));
}
