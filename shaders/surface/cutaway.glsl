// The hole that the iso view may cut through whatever hides a point of the street.

#include "common/varyings.glsl"

#if CUTAWAY && !defined(INSTANCED) && !defined(MATERIAL_GROUND) && !defined(MATERIAL_ROAD)
// The point of the ground, and the hole's radius.
uniform vec4 u_cutaway;

// Discards what is in front of that point and over the ground floor. Towards the hole's edge, ever
// fewer pixels are discarded.
void cut_away() {
    const float KEPT_HEIGHT_M = 4.2;
    vec3 offset = world_position() - u_cutaway.xyz;
    vec3 ray = orthographic_direction();
    float from_axis = length(offset - ray * dot(offset, ray)) / u_cutaway.w;
    float noise = fract(dot(gl_FragCoord.xy, vec2(49.0, 37.0) / 64.0));
    bool is_in_front = dot(offset.xy, ray.xy) < 0.5 * u_cutaway.w;
    if (is_in_front && offset.z > KEPT_HEIGHT_M && from_axis < 1.0 - 0.15 * noise) discard;
}
#else
void cut_away() {}
#endif
