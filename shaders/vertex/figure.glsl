// A person, posed by vertex animation: each frame of each clip is a row of a texture, with a texel
// for every vertex. From close by they are skinned instead, and it has a texel for every bone.

#include "common/srgb.glsl"
#include "common/varyings.glsl"
#include "surface/wardrobe.glsl"
#include "vertex/attributes.glsl"

#ifdef FIGURE
uniform sampler2D u_frames;
uniform int u_is_skinned;
// The colours of clothes, skin and hair, in sRGB.
uniform vec3 u_person_palette[PERSON_PALETTE_SIZE];
uniform float u_atlas_tiles_per_side;

#if defined(SHADING_PER_PIXEL) && QUALITY > QUALITY_LOW
// On skin their hair's colour, and elsewhere their skin's. In alpha, their wardrobe's code.
flat out vec4 v_wearer;
#endif

const int CLIP_WALK = 0;
const int CLIP_IDLE = 1;
const int CLIP_COUNT = 2;
// Positions and then normals, or translations and then rotations.
const int ROWS_PER_FRAME = 2;

struct Person {
    // From 0 to 1 over a stride.
    float walk_phase;
    // 0 when standing and 1 when walking.
    float walk_weight;
    float girth;
    // How far the head is turned to the left.
    float glance_rad;
    float wardrobe_code;
    Wardrobe wardrobe;
};

Person find_person() {
    const float MAX_CHILD_SCALE = 0.8;
    float girth = i_state.w;
    float scale = i_position_scale.w;
    int worn = int(i_state.z) | (scale < MAX_CHILD_SCALE ? CHILD_BIT : 0);
    float code = float(worn) + floor(fract(girth * 311.0 + scale * 97.0) * 4096.0) / 4096.0;
    float glance_rad = (fract(i_state.z + 0.5) - 0.5) * PI;
    return Person(i_state.x, i_state.y, girth, glance_rad, code, open_wardrobe(code));
}

// The file has y up and z ahead.
vec3 position_at_rest() {
    return a_position.zxy;
}

// One texel from each of a frame's two rows.
mat2x4 fetch_frame(int frame, int column) {
    // Columns past the texture's width go on in a further block of rows.
    int row = (column / FOLDED_WIDTH * CLIP_COUNT * FRAMES + frame) * ROWS_PER_FRAME;
    ivec2 texel = ivec2(column % FOLDED_WIDTH, row);
    return mat2x4(texelFetch(u_frames, texel, 0), texelFetch(u_frames, texel + ivec2(0, 1), 0));
}

// This vertex's position and normal in one frame.
mat2x3 pose_in_frame(int frame) {
    if (u_is_skinned == 0) return mat2x3(fetch_frame(frame, gl_VertexID));
    ivec3 bones = ivec3(a_data.x) >> ivec3(0, 8, 16) & 255;
    vec2 lighter = vec2(ivec2(a_data.y) >> ivec2(0, 8) & 255) / 255.0;
    vec3 weights = vec3(1.0 - lighter.x - lighter.y, lighter);
    mat2x3 posed = mat2x3(0.0);
    for (int rank = 0; rank < 3 && weights[rank] > 0.0; rank++) {
        mat2x4 bone = fetch_frame(frame, bones[rank]);
        vec3 position = bone[0].xyz + rotate_by(bone[1], a_position);
        posed += mat2x3(position, rotate_by(bone[1], v_normal)) * weights[rank];
    }
    return posed;
}

// The same between the two frames of a clip on either side of `phase`.
mat2x3 pose_in_clip(int clip, float phase) {
    float frame = phase * float(FRAMES);
    ivec2 frames = clip * FRAMES + (int(frame) + ivec2(0, 1)) % FRAMES;
    return pose_in_frame(frames.x) * (1.0 - fract(frame)) + pose_in_frame(frames.y) * fract(frame);
}

mat2x3 blend_clips(Person person) {
    const float IDLE_PERIOD_S = 6.0;
    // The walk's phase, which stays where they stopped, keeps people from swaying in step.
    float idle_phase = fract(u_seconds / IDLE_PERIOD_S + person.walk_phase * 7.0);
    return pose_in_clip(CLIP_IDLE, idle_phase) * (1.0 - person.walk_weight)
        + pose_in_clip(CLIP_WALK, person.walk_phase) * person.walk_weight;
}

// Colours the vertex from the palette, unless its garment is 0 and it keeps its own colour. A
// garment's own colour is how much of the sky it sees.
void dress(Person person) {
    uint garment = a_paint.a;
    // A figure from a file is given no openness, which keeps all paint off it.
    v_data = vec4(position_at_rest(), -v_color.g * float(a_data.z < 0.0));
    if (garment > 0u) v_color *= from_srgb(u_person_palette[i_tint[garment - 1u]]);
    v_style_flags_id = ivec3(FINISH_MATTE, a_normal_flags.w & 255, garment);
#if defined(SHADING_PER_PIXEL) && QUALITY > QUALITY_LOW
    uint other = garment == uint(GARMENT_SKIN) ? i_tint.w : i_tint.z;
    v_wearer = vec4(from_srgb(u_person_palette[other]), person.wardrobe_code);
    // A textured vertex passes on its place in the atlas instead, with a w of 1.
    float tile = a_data.z - 1.0;
    vec2 tile_corner =
        vec2(mod(tile, u_atlas_tiles_per_side), floor(tile / u_atlas_tiles_per_side));
    // It keeps off the very edge, where the next tile would be blended in.
    vec2 in_tile = clamp(a_data.xy, 0.004, 0.996);
    if (tile >= 0.0) v_data = vec4((tile_corner + in_tile) / u_atlas_tiles_per_side, 0.0, 1.0);
#endif
}

// A bell that is 1 at `middle` and 0 from `reach` on.
float bell(float x, float middle, float reach) {
    return smoothstep(0.0, 1.0, 1.0 - abs(x - middle) / reach);
}

// How far a woman's figure lies from a man's: narrow shoulders, a waist, a bust and a slighter jaw.
vec3 feminine_offset(vec3 at_rest, int garment) {
    float aside_m = abs(at_rest.y);
    float is_arm = ramp(0.18, 0.195, aside_m) * float(garment != GARMENT_BOTTOM)
        * step(0.7, at_rest.z);
    float inward_m = 0.02 * ramp(0.0, 0.17, aside_m) * max(is_arm, ramp(0.92, 1.08, at_rest.z))
        * (1.0 - a_data.w);
    inward_m += 0.09 * aside_m * bell(at_rest.z, 1.56, 0.07) * float(garment == GARMENT_SKIN);
    float bust_m = 0.03 * bell(at_rest.z, 1.3, 0.12) * bell(aside_m, 0.065, 0.12)
        * ramp(0.03, 0.1, at_rest.x);
    return vec3(bust_m, -sign(at_rest.y) * inward_m, 0.0);
}

// How far this vertex of the built-in figure moves for a person's age, build, hair and clothes.
vec3 build_offset(Person person) {
    const vec3 CROWN = vec3(0.02, 0.0, 1.79);
    Wardrobe wardrobe = person.wardrobe;
    vec3 at_rest = position_at_rest();
    int garment = int(a_paint.a);
    float childishness = ramp(0.85, 0.6, i_position_scale.w);
    vec3 offset = (at_rest - CROWN) * (0.05 + 0.23 * childishness) * a_data.w;
    if (garment == 0) return offset;

    bool is_woman = wears(wardrobe, LONG_HAIR_BIT) && !wears(wardrobe, CHILD_BIT);
    if (is_woman) offset += feminine_offset(at_rest, garment);
    float paunch_m = 0.22 * max(person.girth - 1.0, 0.0) * (1.0 - childishness);
    offset.x += paunch_m * bell(at_rest.z, 1.06, 0.26) * ramp(0.04, 0.11, at_rest.x);
    // Some long hair is cut to a bob.
    float cut_share = garment == GARMENT_HAIR ? 0.7 * wardrobe.haircut : 0.0;
    offset.z += cut_share * max(1.6 - at_rest.z, 0.0);
    // Short hair is cropped or full, and fuller on one side of its parting. It grows only sideways,
    // where the shoulders keep it within the person's labelled box.
    float sweep = 1.0 + sin(at_rest.y * 30.0 + 6.0 * wardrobe.accent.x);
    float fullness_m = 0.012 * wardrobe.accent.y * wardrobe.accent.y * sweep;
    bool is_bareheaded = garment == GARMENT_HAIR && !wears(wardrobe, CAP_BIT);
    fullness_m *= ramp(1.7, 1.76, at_rest.z) * float(is_bareheaded);
    offset.y += normalize(v_normal).y * fullness_m;
    float cloth_m = 0.006 + 0.013 * ramp(0.36, 0.1, at_rest.z);
    return offset - normalize(v_normal) * cloth_m * float(is_bare_limb(wardrobe, garment, at_rest));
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
    Person person = find_person();
    mat2x3 posed = blend_clips(person);
    v_normal = posed[1] + TINY;
    dress(person);
    vec3 point = turn_head(posed[0] + build_offset(person), person);
    // What is not worn shrinks to a point.
    int needed = a_normal_flags.w & 255;
    bool is_worn = (needed & person.wardrobe.worn) == needed;
    return is_worn ? point * vec3(1.0, person.girth, 1.0) : vec3(0.0);
}
#endif
