// Places a vertex: as it is, on an instance (INSTANCED), or in a baked animation (FIGURE).

uniform mat4 u_projection;
// What lies under the water is flattened onto it in the reflection, where it then faces away.
uniform float u_floor;
// Moves the sea's disc under the eye.
uniform vec2 u_shift;

in vec3 position;
in ivec4 normal;
in uvec4 paint;
in vec4 data;
in uint thing;

out vec3 v_offset;
out vec3 v_normal;
out vec3 v_color;
out vec4 v_data;
// The paint's style, the vertex's flags and the thing's id.
flat out ivec3 v_kind;
flat out vec2 v_state;

#ifdef INSTANCED
in vec4 place;
in vec4 rotation;
in uvec4 tint;
in vec4 state;

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

mat2 turning(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}
#endif

#ifdef FIGURE
uniform sampler2D u_frames;
uniform vec3 u_wardrobe[WARDROBE_SIZE];

// `kind` is 0 for the position and 1 for the normal.
vec3 baked(int clip, float phase, int kind) {
    float frame = phase * float(FRAMES);
    ivec2 rows = (clip * FRAMES + (int(frame) + ivec2(0, 1)) % FRAMES) * 2 + kind;
    vec3 before = texelFetch(u_frames, ivec2(gl_VertexID, rows.x), 0).xyz;
    return mix(before, texelFetch(u_frames, ivec2(gl_VertexID, rows.y), 0).xyz, fract(frame));
}

vec3 animated(int kind) {
    return mix(baked(1, fract(u_seconds / 6.0 + state.x * 7.0), kind), baked(0, state.x, kind), state.y);
}
#endif

void main() {
    vec3 point = position;
    v_normal = vec3(normal.xyz) / 127.0;
    v_color = from_srgb(vec3(paint.rgb) / 255.0);
    v_data = data;
    v_kind = ivec3(paint.a, normal.w, thing);
    v_state = vec2(0.0);

#if defined(FIGURE)
    bool is_worn = (normal.w & int(state.z)) == normal.w;
    point = is_worn ? animated(0) * vec3(1.0, state.w, 1.0) : vec3(0.0);
    v_normal = animated(1);
    if (paint.a > 0u) v_color = from_srgb(u_wardrobe[tint[paint.a - 1u]]);
    v_kind.x = FINISH_MATTE;
#elif defined(INSTANCED)
    if (normal.w == MOTION_SWAYING) {
        point.xy += 0.05 * sin(u_seconds * PI * vec2(0.5, 0.7) + place.xy + point.zx * 1.3);
    } else if (normal.w != MOTION_FIXED) {
        mat2 roll = turning(normal.w == MOTION_ROTOR ? 0.0 : state.x);
        mat2 steer = turning(normal.w == MOTION_ROTOR ? state.x : normal.w == MOTION_ROLLING ? 0.0 : state.y);
        point -= data.xyz;
        point.zx = roll * point.zx;
        point.xy = steer * point.xy;
        point += data.xyz;
        v_normal.zx = roll * v_normal.zx;
        v_normal.xy = steer * v_normal.xy;
    }
    if (v_kind.x == FINISH_BODYWORK || v_kind.x == FINISH_FOLIAGE || v_kind.x == FINISH_CORRUGATED) {
        v_color *= from_srgb(vec3(tint.rgb) / 255.0);
    }
    v_state = state.zw;
#elif defined(MATERIAL_WATER)
    point.xy += u_shift;
#elif defined(MATERIAL_ROAD)
    v_color = vec3(paint.rgb);
#elif defined(MATERIAL_GROUND)
    if (v_kind.x == FINISH_COUNTRY) v_color = vec3(paint.rgb) / 255.0;
#elif defined(MATERIAL_FACADE)
    choose_style(int(paint.a), thing, paint.r > paint.g + 40u);
#endif

#ifdef INSTANCED
    v_normal = rotate(v_normal);
    v_offset = rotate(point) * place.w + (place.xyz - u_eye);
#else
    v_offset = point - u_eye;
#endif
    v_offset.z = max(v_offset.z, u_floor - u_eye.z);
    gl_Position = u_projection * vec4(v_offset, 1.0);
}
