// A person, posed by vertex animation: each frame of each clip is a row of a texture, with a texel
// for every vertex.

#include "common/srgb.glsl"
#include "common/varyings.glsl"
#include "vertex/attributes.glsl"

#ifdef FIGURE
uniform sampler2D u_frames;
// The colours of clothes, skin and hair, in sRGB.
uniform vec3 u_person_palette[PERSON_PALETTE_SIZE];
uniform float u_atlas_tiles_per_side;

#if defined(SHADING_PER_PIXEL) && QUALITY > QUALITY_LOW
// Their skin's colour, and a number from 0 to 1 that picks their style, plus 1 if they wear a
// skirt.
flat out vec4 v_wearer;
#endif

const int CLIP_WALK = 0;
const int CLIP_IDLE = 1;
const int CLIP_COUNT = 2;
// Each frame has a row of each.
const int ROW_POSITIONS = 0;
const int ROW_NORMALS = 1;
const int ROWS_PER_FRAME = 2;

struct Person {
    // From 0 to 1 over a stride.
    float walk_phase;
    // 0 when standing and 1 when walking.
    float walk_weight;
    // A bit for each hat, bag or coat that is worn.
    int worn_extras;
    float girth;
    // How far the head is turned to the left.
    float glance_rad;
};

// This vertex's position or normal in a clip, between the two frames on either side of `phase`.
vec3 sample_clip(int clip, float phase, int row_in_frame) {
    float frame = phase * float(FRAMES);
    ivec2 frames = (int(frame) + ivec2(0, 1)) % FRAMES;
    ivec2 rows = (clip * FRAMES + frames) * ROWS_PER_FRAME + row_in_frame;
    // Vertices past the texture's width go on in a further block of rows.
    rows += gl_VertexID / FOLDED_WIDTH * CLIP_COUNT * ROWS_PER_FRAME * FRAMES;
    int column = gl_VertexID % FOLDED_WIDTH;
    vec3 before = texelFetch(u_frames, ivec2(column, rows.x), 0).xyz;
    vec3 after = texelFetch(u_frames, ivec2(column, rows.y), 0).xyz;
    return mix(before, after, fract(frame));
}

vec3 blend_clips(Person person, int row_in_frame) {
    const float IDLE_PERIOD_S = 6.0;
    // The walk's phase, which stays where they stopped, keeps people from swaying in step.
    float idle_phase = fract(u_seconds / IDLE_PERIOD_S + person.walk_phase * 7.0);
    vec3 standing = sample_clip(CLIP_IDLE, idle_phase, row_in_frame);
    vec3 walking = sample_clip(CLIP_WALK, person.walk_phase, row_in_frame);
    return mix(standing, walking, person.walk_weight);
}

// Colours the vertex from the palette, unless its garment is 0 and it keeps its own colour.
void dress(Person person) {
    uint garment = a_paint.a;
    if (garment > 0u) v_color = from_srgb(u_person_palette[i_tint[garment - 1u]]);
    v_style_flags_id = ivec3(FINISH_MATTE, 0, garment);
    v_data = vec4(a_position, 0.0);
#if defined(SHADING_PER_PIXEL) && QUALITY > QUALITY_LOW
    uint skin = i_tint.z;
    float scale = i_position_scale.w;
    float style = fract(person.girth * 311.0 + scale * 97.0);
    float has_skirt = float((person.worn_extras & SKIRT_BIT) != 0);
    v_wearer = vec4(from_srgb(u_person_palette[skin]), style + has_skirt);
    // A textured vertex passes on its place in the atlas instead, with a w of 1.
    float tile = a_data.z - 1.0;
    vec2 tile_corner =
        vec2(mod(tile, u_atlas_tiles_per_side), floor(tile / u_atlas_tiles_per_side));
    if (tile >= 0.0) v_data = vec4((tile_corner + a_data.xy) / u_atlas_tiles_per_side, 0.0, 1.0);
#endif
}

// Gives a posed vertex this person's build: a child's large head, and with long hair a waist and
// narrow shoulders. The figure at rest has y up and z ahead.
vec3 apply_build(vec3 point, Person person) {
    const vec3 CROWN = vec3(0.02, 0.0, 1.77);
    vec3 at_rest = a_position.zxy;
    float head_share = a_data.w;
    float childishness = ramp(0.85, 0.6, i_position_scale.w);
    point += (at_rest - CROWN) * 0.28 * childishness * head_share;
    bool is_slight = (person.worn_extras & LONG_HAIR_BIT) != 0 && a_paint.a == uint(GARMENT_TOP);
    if (is_slight) point.y *= 1.0 - 0.11 * ramp(0.92, 1.1, at_rest.z);
    return point * vec3(1.0, person.girth, 1.0);
}

// Turns the head, and its normal, about the neck of an upright figure.
vec3 turn_head(vec3 point, Person person) {
    const vec2 NECK = vec2(0.03, 0.0);
    mat2 turn = rotation_2d(person.glance_rad * a_data.w);
    v_normal.xy = turn * v_normal.xy;
    return vec3(NECK + turn * (point.xy - NECK), point.z);
}

// Sets the varyings, and returns the vertex's position in the figure's own frame.
vec3 prepare_vertex() {
    float glance_rad = (fract(i_state.z + 0.5) - 0.5) * PI;
    Person person = Person(i_state.x, i_state.y, int(i_state.z), i_state.w, glance_rad);
    v_normal = blend_clips(person, ROW_NORMALS) + TINY;
    dress(person);
    // What is not worn shrinks to a point.
    int needed_extras = a_normal_flags.w & 255;
    bool is_worn = (needed_extras & person.worn_extras) == needed_extras;
    vec3 posed = turn_head(blend_clips(person, ROW_POSITIONS), person);
    return is_worn ? apply_build(posed, person) : vec3(0.0);
}
#endif
