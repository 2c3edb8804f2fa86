// Places a vertex: as it is, on an instance (INSTANCED), or in a baked animation (FIGURE).

uniform mat4 u_projection;

// Moves the sea's disc under the eye.
uniform vec2 u_shift;

layout(location = 0) in vec3 position;
layout(location = 1) in ivec4 normal;
layout(location = 2) in uvec4 paint;
layout(location = 3) in vec4 data;
layout(location = 4) in uint thing;

#ifdef INSTANCED
layout(location = 5) in vec4 place;
layout(location = 6) in vec4 rotation;
layout(location = 7) in uvec4 tint;
layout(location = 8) in vec4 state;
layout(location = 9) in uint own_thing;

vec3 rotate(vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

mat2 turning(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}
#endif

#if !defined(INSTANCED) && (defined(MATERIAL_FACADE) || defined(MATERIAL_SOLID))
// By id: 0 for no power, and else the share of lit windows, from 1 to 255.
uniform sampler2D u_buildings;
uniform int u_counted_buildings;
// The shares in homes and in offices at this hour, for a building that nobody has counted.
uniform vec2 u_occupancy;

// The share of this building's windows that are lit, or -1 if it has no power.
float lit_share() {
    if (thing >= uint(u_counted_buildings)) return v_kind.x <= FAMILY_CONCRETE_OFFICE ? u_occupancy.y : u_occupancy.x;
    float level = 255.0 * texelFetch(u_buildings, ivec2(thing & 1023u, thing >> 10), 0).r;
    return level < 0.5 ? -1.0 : max(level - 1.01, 0.0) / 254.0;
}
#endif

#ifdef FIGURE
uniform sampler2D u_frames;
#if defined(SHADING_FULL) && QUALITY > 0
flat out vec4 v_wearer;
#endif
uniform vec3 u_wardrobe[WARDROBE_SIZE];

// `kind` is 0 for the position and 1 for the normal.
vec3 baked(int clip, float phase, int kind) {
    float frame = phase * float(FRAMES);
    ivec2 rows = (clip * FRAMES + (int(frame) + ivec2(0, 1)) % FRAMES) * 2 + kind;
    // Vertices past the texture's width go on in a further block of rows: two clips, with two rows a frame.
    rows += gl_VertexID / FOLDED_WIDTH * 4 * FRAMES;
    int column = gl_VertexID % FOLDED_WIDTH;
    vec3 before = texelFetch(u_frames, ivec2(column, rows.x), 0).xyz;
    return mix(before, texelFetch(u_frames, ivec2(column, rows.y), 0).xyz, fract(frame));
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
    v_normal = animated(1) + 1e-6;
    if (paint.a > 0u) v_color = from_srgb(u_wardrobe[tint[paint.a - 1u]]);
    v_kind = ivec3(FINISH_MATTE, 0, paint.a);
    v_data = vec4(position, 0.0);
#if defined(SHADING_FULL) && QUALITY > 0
    v_wearer = vec4(from_srgb(u_wardrobe[tint.z]), fract(state.w * 311.0 + place.w * 97.0));
#endif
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
    vec3 own = from_srgb(vec3(tint.rgb) / 255.0);
    v_state = state.zw;
    if (v_kind.x == FINISH_INDICATOR) v_state.x = float(tint.a == (position.y > 0.0 ? 1u : 2u));
    if (v_kind.x == FINISH_FOLIAGE && state.w > 0.0) {
        own = seasonal_leaf(own, state.x);
#ifdef MATERIAL_LEAVES
        // Sprays fall one by one, and leave their twigs.
        v_data.w = step(u_season.x, data.z);
        own = mix(own, BARE_TWIGS * 1.5, v_data.w);
#else
        own = mix(BARE_TWIGS * 1.6, own, u_season.x);
#endif
    }
    if (v_kind.x >= FINISH_BODYWORK && v_kind.x <= FINISH_CORRUGATED) v_color *= own;
#elif defined(MATERIAL_WATER)
    point.xy += u_shift;
#elif defined(MATERIAL_ROAD)
    v_color = vec3(paint.rgb);
#elif defined(MATERIAL_GROUND)
    if (v_kind.x == FINISH_COUNTRY) v_color = vec3(paint.rgb) / 255.0;
#elif defined(MATERIAL_FACADE)
    choose_style(int(paint.a), thing, paint.r > paint.g + 40u);
    v_state.x = lit_share();
#elif defined(MATERIAL_SOLID)
    v_state.x = min(lit_share(), 0.0);
#endif

#ifdef INSTANCED
    v_normal = rotate(v_normal);
    v_offset = rotate(point) * place.w + (place.xyz - u_eye);
#else
    v_offset = point - u_eye;
#endif
    v_offset.z = max(v_offset.z, u_floor - u_eye.z);
    gl_Position = u_projection * vec4(v_offset, 1.0);
#if defined(SHADING_IDS)
#if defined(FIGURE)
    v_thing = uvec2(own_thing, normal.w);
#elif defined(INSTANCED)
    v_thing = uvec2(own_thing, paint.a);
#else
    v_thing = uvec2(thing, paint.a);
#endif
    v_sight = vec2(dot(v_offset, u_forward), 0.72 + 0.42 * dot(normalize(v_normal + 1e-6), vec3(0.45, -0.3, 0.84)));
#elif defined(SHADING_CORNERS)
    light_corner();
#elif defined(SHADING_FULL) && QUALITY == 0
    v_ambient = ambient_light(world_position(), normalize(v_normal + 1e-6));
    v_haze = horizon_color(view_ray());
#ifdef MATERIAL_FACADE
    vec3 reflectance = mix(glass_reflectance(v_kind.x, v_color, v_walling.w), vec3(0.9), 0.6 * fresnel(-dot(view_ray(), v_normal)));
    v_mirrored = reflectance * surroundings(reflect(view_ray(), v_normal), v_ambient);
#endif
#ifdef MATERIAL_SOLID
    Surface surface = finished(0.5, vec2(0.0), 9.0);
    v_shaded = on_screen(lit(surface, v_ambient, 0.0));
    v_sunlit = on_screen(lit(surface, v_ambient, 1.0));
#endif
#endif
}
