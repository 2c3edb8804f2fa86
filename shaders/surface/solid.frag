// Roofs, building parts, street furniture, vehicles and people: whatever has a finish.

#include "common/tone_mapping.glsl"
#include "light/shade.glsl"
#include "surface/cabin.glsl"
#include "surface/clothes.glsl"
#include "surface/cutaway.glsl"
#include "surface/finishes.glsl"
#include "surface/number_plate.glsl"
#include "surface/upholstery.glsl"

#if QUALITY > QUALITY_LOW
// Where a pixel is, in the plane of the two axes that its face most nearly lies along.
vec2 on_face_m(vec3 position) {
    if (abs(v_normal.z) > LEVEL_NORMAL_Z) return position.xy;
    return vec2(abs(v_normal.x) > abs(v_normal.y) ? position.y : position.x, position.z);
}

#ifndef FIGURE
// The road throws a dull film up the sides, more on some cars than on others.
void add_road_film(inout Surface surface, float along, float height_m, float pixel_m) {
    const vec3 ROAD_FILM = vec3(0.13, 0.115, 0.095);
    float speckle = textureLod(u_noise, vec2(along * 1.7, height_m), log2(1.0 + 250.0 * pixel_m)).b;
    float film = ramp(0.3 + 0.8 * speckle, 0.2, height_m) * random4(thing_id()).x;
    surface.albedo = mix(surface.albedo, ROAD_FILM, 0.75 * film);
    surface.gloss *= 1.0 - film;
}

// The seams of doors, lids and bumpers, the handles, and the road's grime on the sills.
void add_car_doors(inout Surface surface, float pixel_m) {
    const float CAR_LENGTH_M = 4.6;
    // On bodywork, `v_data` holds these four. The first is a share of the car's length.
    float along = v_data.x;
    float height_m = v_data.y;
    float belt_line_m = v_data.z;
    bool is_van = v_data.w > 1.0;
    float is_side = step(height_m, belt_line_m - 0.02) * ramp(0.5, 0.3, abs(v_normal.z));
    vec3 seams = is_van ? vec3(0.33, 0.59, 0.74) : vec3(0.27, 0.452, 0.7);
    vec3 from_seams_m = abs(along - seams) * CAR_LENGTH_M;
    float seam =
        band(min(min(from_seams_m.x, from_seams_m.y), from_seams_m.z), -0.006, 0.006, pixel_m);
    vec2 from_handles_m = abs(along - (is_van ? vec2(0.55, 0.62) : vec2(0.31, 0.495)))
        * CAR_LENGTH_M;
    float handle = band(min(from_handles_m.x, from_handles_m.y), -0.09, 0.09, pixel_m)
        * band(belt_line_m - height_m, 0.11, 0.14, pixel_m);
    // The bonnet and the boot are shut along the belt line's inner edge.
    float from_end_m = min(along, 1.0 - along) * CAR_LENGTH_M;
    float lid = band(height_m - belt_line_m, 0.02, 0.024, 0.3 * pixel_m) * step(from_end_m, 1.2);
    float bumper = band(height_m, 0.52, 0.53, pixel_m) * step(from_end_m, 0.55);
    add_road_film(surface, along, height_m, pixel_m);
    float grime = max(0.6 * ramp(0.36, 0.26, height_m), 0.8 * max(lid, bumper));
    float dullness = max(max(seam, 0.7 * handle) * is_side, grime);
    surface.albedo = mix(surface.albedo, vec3(0.015), dullness);
    surface.gloss *= 1.0 - dullness;
    surface.sky_share = 0.55 + 0.45 * ramp(0.15, 0.8, height_m);
}

// A factor for the colour of a clipped shrub: each small leaf has its own, and some are gaps.
// `sprays` is noise from 0 to 1, at the scale of a twig.
float dense_leaves(vec3 position, float pixel_m, float sprays) {
    const float LEAF_M = 0.036;
    // The cells are cubes, turned and warped so that no face of a hedge lies along them.
    const mat3 TURN = mat3(0.67, 0.67, -0.33, -0.33, 0.67, 0.67, 0.67, -0.33, 0.67);
    vec3 leaves = TURN * position / LEAF_M;
    vec3 waves = sin(leaves.yzx * 0.9);
    leaves += 0.7 * waves;
    float random = random4(cell_key(floor(leaves.xy)) + uint(int(floor(leaves.z))) * 977u).x;
    float on_leaf = ramp(0.75, 0.4, length(fract(leaves) - 0.5));
    float leaf = mix(0.3 + on_leaf * (0.3 + 1.4 * random), 0.85, ramp(0.4, 1.5, pixel_m / LEAF_M));
    return leaf * (0.2 + 1.6 * sprays);
}

// A factor for the colour of blocks of dressed stone.
float ashlar(vec2 at_m, float pixel_m) {
    const vec2 BLOCK_M = vec2(1.1, 0.5);
    vec2 blocks = at_m / BLOCK_M;
    blocks.x += 0.5 * floor(blocks.y);
    float on_face = stripes(blocks.x, 0.015, 1.0, pixel_m / BLOCK_M.x)
        * stripes(blocks.y, 0.03, 1.0, pixel_m / BLOCK_M.y);
    float own_tone = random_in_cell(blocks).x - 0.5;
    return 0.62 + 0.4 * on_face + 0.14 * own_tone * ramp(0.5, 0.15, pixel_m);
}
#endif

void add_pattern(inout Surface surface, vec2 at_m, float pixel_m) {
#ifdef FIGURE
    add_clothes(surface, pixel_m);
    if (surface.snow_retention < 0.0) shelter_in_carriage(surface);
#else
    int finish = paint_finish();
    if (finish == FINISH_BODYWORK) {
        // Metallic paint is brightest where it faces the eye.
        surface.albedo *= 0.5 + 0.62 * saturate(-dot(view_ray(), surface.normal));
    }
    // Bark is furrowed up and down.
    vec4 grain = texture(u_noise, at_m * (finish == FINISH_BARK ? vec2(1.3, 0.16) : vec2(0.7)));
    bool has_doors = v_data.w > 0.0;
    if (finish == FINISH_BODYWORK && has_doors) {
        add_car_doors(surface, pixel_m);
    } else if (finish == FINISH_SHRUB) {
        surface.albedo *= dense_leaves(world_position() + 0.09 * grain.rgb, pixel_m,
            0.25 + 0.5 * grain.g);
        // The sprays lie this way and that, and the new growth is yellower.
        surface.normal = normalize(surface.normal + 1.4 * (grain.rgb - 0.5));
        surface.albedo.r *= 0.7 + 0.5 * grain.r;
    } else if (finish == FINISH_ROUGH || finish == FINISH_BARK) {
        float furrows = 0.35 + 0.85 * ramp(0.0, 0.14, abs(grain.g - 0.5));
        surface.albedo *= (0.35 + 1.3 * grain.b) * (finish == FINISH_BARK ? furrows : 1.0);
    } else if (finish == FINISH_MASONRY || finish == FINISH_FLOODLIT) {
        surface.albedo *= ashlar(at_m, pixel_m);
    }
#endif
}

#ifdef HAS_CABINS
// The view behind the player's car, as one who faces backwards sees it.
uniform sampler2D u_rear_view;

// Shows the seats behind a vehicle's glass, letters its plates and fills its mirrors.
void add_vehicle_details(inout Surface surface, float pixel_m) {
    int finish = paint_finish();
    vec3 cabin = cabin_color(finish);
    add_upholstery(surface, finish);
    add_carriage_patterns(surface, finish, pixel_m);
    if (finish == FINISH_CABIN_GLASS || finish == FINISH_BUS_GLASS) {
        surface.albedo = cabin;
        surface.sun_share = 0.05;
        surface.sky_share = 0.38;
        surface.emission *= 0.3 + 5.0 * cabin;
    } else if (finish == FINISH_TAILLIGHT) {
        // A lens is moulded in prisms, over a row of bulbs.
        vec2 on_lens_m = vec2(v_data.x + v_data.y, v_data.z);
        float prisms = stripes(on_lens_m.y * 45.0, 0.0, 0.6, pixel_m * 45.0);
        float bulbs = stripes(on_lens_m.x * 9.0, 0.0, 0.7, pixel_m * 9.0);
        surface.albedo *= 0.55 + 0.75 * prisms;
        surface.emission *= (0.3 + 1.2 * prisms) * (0.5 + 0.7 * bulbs);
        surface.emission.g += 0.04 * surface.emission.r * bulbs;
    } else if (finish == FINISH_NUMBER_PLATE) {
        surface.albedo *= 1.0 - 0.93 * registration_ink(pixel_m);
    } else if (finish == FINISH_MIRROR) {
        surface.albedo = vec3(0.0);
        surface.emission = 0.8 * textureLod(u_rear_view, vec2(1.0 - v_data.x, v_data.y), 0.0).rgb;
    }
}
#endif

// Noise from 0 to 1, at several scales.
float mottling(vec2 at_m) {
    vec4 broad = UNLESS_BAKED(texture(u_noise, at_m * 0.027));
    // Rain draws the finer marks out down whatever stands upright.
    vec4 fine = texture(u_noise, at_m * vec2(0.41, abs(v_normal.z) > LEVEL_NORMAL_Z ? 0.41 : 0.13));
    return broad.r * 0.4 + broad.b * 0.3 + fine.b * 0.12 + fine.r * 0.3 - 0.06;
}
#endif

void main() {
    cut_away();
#if QUALITY == QUALITY_LOW
    o_color = dither(mix(v_shaded, v_sunlit, sun_visibility(world_position(), v_normal)));
#else
    vec2 at_m = on_face_m(world_position());
    float pixel_m = length(fwidth(v_from_eye)) + 1e-4;
    float weathering = mix(0.5, mottling(at_m), u_stands_still);
    Surface surface = surface_of_finish(FacePoint(at_m, pixel_m, weathering));
    add_pattern(surface, at_m, pixel_m);
#ifdef HAS_CABINS
    add_vehicle_details(surface, pixel_m);
#endif
    o_color = to_frame_buffer(shade(surface));
#endif
}
