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

// Each material has its own `prepare`. It returns the vertex's position in its model, and sets what is passed on.

#if defined(FIGURE)
vec3 prepare() {
    int needed_extras = normal.w;
    int worn_extras = int(state.z);
    float girth = state.w;
    uint garment = paint.a;
    v_normal = animated(1) + 1e-6;
    if (garment > 0u) v_color = from_srgb(u_wardrobe[tint[garment - 1u]]);
    v_kind = ivec3(FINISH_MATTE, 0, garment);
    v_data = vec4(position, 0.0);
#if defined(SHADING_FULL) && QUALITY > 0
    v_wearer = vec4(from_srgb(u_wardrobe[tint.z]), fract(girth * 311.0 + place.w * 97.0));
#endif
    // What is not worn shrinks to a point.
    bool is_worn = (needed_extras & worn_extras) == needed_extras;
    return is_worn ? animated(0) * vec3(1.0, girth, 1.0) : vec3(0.0);
}

#elif defined(INSTANCED)
// A branch sways, and a wheel or a rotor turns about its pivot along with its normal.
vec3 moved(int motion) {
    vec3 point = position;
    if (motion == MOTION_SWAYING) {
        point.xy += 0.05 * sin(u_seconds * PI * vec2(0.5, 0.7) + place.xy + point.zx * 1.3);
    } else if (motion != MOTION_FIXED) {
        vec3 pivot = data.xyz;
        float spin = state.x;
        float steering = motion == MOTION_ROLLING ? 0.0 : state.y;
        mat2 about_axle = turning(motion == MOTION_ROTOR ? 0.0 : spin);
        mat2 about_upright = turning(motion == MOTION_ROTOR ? spin : steering);
        point -= pivot;
        point.zx = about_axle * point.zx;
        point.xy = about_upright * point.xy;
        point += pivot;
        v_normal.zx = about_axle * v_normal.zx;
        v_normal.xy = about_upright * v_normal.xy;
    }
    return point;
}

vec3 deciduous(vec3 summer_color) {
    float in_leaf = u_season.x;
    vec3 color = seasonal_leaf(summer_color, state.x);
#ifdef MATERIAL_LEAVES
    // Sprays fall one by one, and leave their twigs.
    v_data.w = step(in_leaf, data.z);
    return mix(color, BARE_TWIGS * 1.5, v_data.w);
#else
    return mix(BARE_TWIGS * 1.6, color, in_leaf);
#endif
}

vec3 prepare() {
    const uint LEFT_INDICATOR = 1u;
    const uint RIGHT_INDICATOR = 2u;
    int finish = v_kind.x;
    v_state = state.zw;
    if (finish == FINISH_INDICATOR) v_state.x = float(tint.a == (position.y > 0.0 ? LEFT_INDICATOR : RIGHT_INDICATOR));
    vec3 own_color = from_srgb(vec3(tint.rgb) / 255.0);
    if (finish == FINISH_FOLIAGE && state.w > 0.0) own_color = deciduous(own_color);
    bool is_tinted = finish >= FINISH_BODYWORK && finish <= FINISH_CORRUGATED;
    if (is_tinted) v_color *= own_color;
    return moved(normal.w);
}

#else
vec3 prepare() {
#if defined(MATERIAL_WATER)
    return vec3(position.xy + u_shift, position.z);
#else
#if defined(MATERIAL_ROAD)
    // A road's paint holds its numbers of lanes, and the country's how wooded it is.
    v_color = vec3(paint.rgb);
#elif defined(MATERIAL_GROUND)
    if (v_kind.x == FINISH_COUNTRY) v_color = vec3(paint.rgb) / 255.0;
#elif defined(MATERIAL_FACADE)
    bool is_brick_red = paint.r > paint.g + 40u;
    choose_style(int(paint.a), thing, is_brick_red);
    v_state.x = lit_share();
#elif defined(MATERIAL_SOLID)
    v_state.x = min(lit_share(), 0.0);
#endif
    return position;
#endif
}
#endif

void unpack_attributes() {
    v_normal = vec3(normal.xyz) / 127.0;
    v_color = from_srgb(vec3(paint.rgb) / 255.0);
    v_data = data;
    v_kind = ivec3(paint.a, normal.w, thing);
    v_state = vec2(0.0);
}

void place_before_eye(vec3 point) {
#ifdef INSTANCED
    float scale = place.w;
    v_normal = rotate(v_normal);
    v_offset = rotate(point) * scale + (place.xyz - u_eye);
#else
    v_offset = point - u_eye;
#endif
    v_offset.z = max(v_offset.z, u_floor - u_eye.z);
    gl_Position = u_projection * vec4(v_offset, 1.0);
}

#if defined(SHADING_IDS)
void pass_identity() {
#if defined(FIGURE)
    v_thing = uvec2(own_thing, normal.w);
#elif defined(INSTANCED)
    v_thing = uvec2(own_thing, paint.a);
#else
    v_thing = uvec2(thing, paint.a);
#endif
    float brightness = 0.72 + 0.42 * dot(normalize(v_normal + 1e-6), vec3(0.45, -0.3, 0.84));
    v_sight = vec2(dot(v_offset, u_forward), brightness);
}

#elif defined(SHADING_FULL) && QUALITY == 0
// At Low, whatever changes slowly across a triangle is worked out at its corners.
void pass_smooth_light() {
    v_ambient = ambient_light(world_position(), normalize(v_normal + 1e-6));
    v_haze = horizon_color(view_ray());
#ifdef MATERIAL_FACADE
    float grazing = 0.6 * fresnel(-dot(view_ray(), v_normal));
    vec3 reflectance = mix(glass_reflectance(v_kind.x, v_color, v_walling.w), vec3(0.9), grazing);
    v_mirrored = reflectance * surroundings(reflect(view_ray(), v_normal), v_ambient);
#endif
#ifdef MATERIAL_SOLID
    Surface surface = finished(0.5, vec2(0.0), 9.0);
    v_shaded = on_screen(lit(surface, v_ambient, 0.0));
    v_sunlit = on_screen(lit(surface, v_ambient, 1.0));
#endif
}
#endif

void main() {
    unpack_attributes();
    place_before_eye(prepare());
#if defined(SHADING_IDS)
    pass_identity();
#elif defined(SHADING_CORNERS)
    light_corner();
#elif defined(SHADING_FULL) && QUALITY == 0
    pass_smooth_light();
#endif
}
