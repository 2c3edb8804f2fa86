// The street as it is seen from the eye, all the way round. Glass and paint nearby mirror that.

#include "common/varyings.glsl"

#if QUALITY == QUALITY_HIGH && !defined(VERTEX)
// Four faces, two to a row, which look along x, y, -x and -y.
uniform sampler2D u_probe;
// Where each was drawn from.
uniform vec3 u_probe_eyes[4];
// How far it may be trusted, from 0 to 1.
uniform float u_probe_weight;
// The height of the ground under it.
uniform float u_probe_ground_m;

// How much of this pixel's reflection comes from the probe.
float probe_share() {
    return u_probe_weight * ramp(170.0, 110.0, length(v_from_eye));
}

// Where a reflected ray is taken to end: on the ground, or on a wall across the street. The guess
// is smooth, so the image is never torn, even where its parallax is wrong.
vec3 guess_reflected_point(vec3 ray) {
    const float STREET_WIDTH_M = 26.0;
    vec3 origin = world_position();
#ifdef MATERIAL_FACADE
    float to_wall_m = STREET_WIDTH_M / max(dot(ray, v_normal), 0.2);
#else
    float to_wall_m = STREET_WIDTH_M;
#endif
    float to_ground_m = max(origin.z - u_probe_ground_m, 0.1) / max(-ray.z, TINY);
    return origin + ray * min(to_wall_m, to_ground_m);
}

// What is seen along a reflected ray, blurred over 2 to the `lod` texels. Alpha falls to 0 above
// the faces' top.
vec4 look_in_probe(vec3 ray, float lod) {
    vec3 point = guess_reflected_point(ray);
    vec2 way = point.xy - u_eye.xy;
    int face = abs(way.x) > abs(way.y) ? (way.x > 0.0 ? 0 : 2) : (way.y > 0.0 ? 1 : 3);
    vec2 ahead = vec2(face & 1 ^ 1, face & 1) * (face < 2 ? 1.0 : -1.0);
    vec3 offset = point - u_probe_eyes[face];
    vec2 slopes = vec2(dot(offset.xy, vec2(ahead.y, -ahead.x)), offset.z)
        / max(dot(offset.xy, ahead), 0.01);
    vec2 in_face = vec2(slopes.x / PROBE_HALF_WIDTH, (slopes.y - PROBE_RISE) / PROBE_HALF_HEIGHT);
    // It keeps far enough from the edges that no other face is blurred in.
    float edge = 1.0 - 6.0 * exp2(lod) / float(textureSize(u_probe, 0).x);
    vec2 in_texture = (clamp(in_face, -edge, edge) * 0.5 + 0.5 + vec2(face & 1, face >> 1)) * 0.5;
    float steepness = offset.z / (length(offset.xy) + TINY);
    return vec4(textureLod(u_probe, in_texture, lod).rgb, ramp(1.65, 1.25, steepness));
}
#endif
