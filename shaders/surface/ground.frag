// Paving, gravel, sand, lawn and open country.

#include "common/tone_mapping.glsl"
#include "light/shade.glsl"
#include "surface/country.glsl"

const vec3 SHINGLE = vec3(0.36, 0.32, 0.23);
const vec3 SHALLOWS = vec3(0.06, 0.14, 0.15);
const vec3 FOAM = vec3(0.8);
const float PAVING_JOINT_M = 0.018;

struct Ground {
    // Where the pixel is, and its size.
    vec2 at_m;
    vec2 pixel_m;
    // Four values of noise at each of three scales.
    vec4 broad;
    vec4 medium;
    vec4 fine;
};

Ground find_ground(int finish) {
    Ground ground;
    ground.at_m = world_position().xy;
    ground.pixel_m = fwidth(v_from_eye.xy) + 1e-4;
    float broad_repeats_per_m = finish == FINISH_COUNTRY ? 0.00013 : 0.011;
    ground.broad = UNLESS_BAKED(texture(u_noise, ground.at_m * broad_repeats_per_m));
    ground.medium = vec4(0.5);
    ground.fine = vec4(0.5);
#if QUALITY > QUALITY_LOW
    ground.medium = texture(u_noise, ground.at_m * 0.047);
    float fine_repeats_per_m = finish == FINISH_COUNTRY ? 0.004 : 0.31;
    ground.fine = texture(u_noise, ground.at_m * fine_repeats_per_m, SLANT_MIP_BIAS);
#endif
    return ground;
}

void add_gum_and_stains(inout Surface surface, Ground ground) {
    const float CELLS_PER_M = 1.7;
    vec2 cells = ground.at_m * CELLS_PER_M;
    vec4 random = random_in_cell(cells);
    float from_gum = length(fract(cells) - 0.1 - 0.8 * random.xy);
    float gum = nearer_than(from_gum, 0.035 * random.w * ground.fine.b + 0.018,
        ground.pixel_m.x + ground.pixel_m.y);
    surface.albedo *= 1.0 - 0.5 * step(random.z, 0.3) * gum;

    vec4 medium = ground.medium;
    // Spills have dried to sharp edges, and grime has none.
    float spill = ramp(0.66, 0.68, 0.6 * medium.b + 0.4 * ground.fine.r + 0.04 * ground.fine.b);
    float grime = 0.3 * ramp(0.42, 0.72, medium.g) + 0.14 * ramp(0.5, 0.7, ground.fine.r)
        + 0.22 * spill;
    surface.albedo *= 1.0 - grime * vec3(0.9, 1.0, 1.12);
}

// Dirt gathers along a unit's edges, and no two lie level.
void weather_unit(inout Surface surface, Ground ground, vec2 within_m, vec2 unit_m, vec4 random) {
    float nearness = ramp(0.3, 0.04, ground.pixel_m.x + ground.pixel_m.y);
    vec2 from_edges_m = min(within_m, unit_m - within_m);
    float dirt = ramp(0.16 * unit_m.x * ground.fine.g, 0.0, min(from_edges_m.x, from_edges_m.y));
    surface.albedo *= 1.0 - 0.45 * dirt * ramp(0.3, 0.6, ground.fine.r) * nearness;
    // No two were cast from quite the same sand.
    surface.albedo *= 1.0 + (random.w - 0.4) * vec3(0.09, 0.02, -0.1) * nearness;
    surface.normal = normalize(surface.normal + vec3(random.yz - 0.5, 0.0) * 0.07 * nearness);
}

// A factor for a slab's colour. One in six has cracked from edge to edge.
float slab_crack(Ground ground, vec2 within_m, vec4 random) {
    vec2 across = normalize(random.yw - 0.5 + TINY);
    float from_crack_m = dot(within_m - SLAB_M * random.zy, across) + 0.22 * (ground.fine.r - 0.5);
    float crack = band(from_crack_m, -0.004, 0.004, dot(ground.pixel_m, abs(across)));
    return 1.0 - 0.7 * crack * step(fract(random.x * 31.0), 0.17);
}

// The odd slab holds a studded iron cover, which is round or oblong.
vec3 add_cover(vec3 color, Ground ground, vec2 within_m, vec4 random) {
    const vec3 IRON = vec3(0.075, 0.065, 0.058);
    const float SHARE_OF_SLABS = 0.03;
    const float STUDS_PER_M = 22.0;
    float pixel_m = ground.pixel_m.x + ground.pixel_m.y;
    vec2 aside_m = abs(within_m - 0.5 * SLAB_M);
    float out_m = random.z < 0.5 ? length(aside_m) : max(aside_m.x, 1.4 * aside_m.y);
    float radius_m = 0.1 + 0.3 * random.y;
    float studs = stripes(within_m.x * STUDS_PER_M, 0.0, 0.55, pixel_m * STUDS_PER_M)
        * stripes(within_m.y * STUDS_PER_M, 0.0, 0.55, pixel_m * STUDS_PER_M);
    float frame = band(out_m, radius_m - 0.03, radius_m, pixel_m);
    float on_cover = nearer_than(out_m, radius_m, pixel_m) * step(random.w, SHARE_OF_SLABS);
    return mix(color, IRON * (0.7 + max(studs, frame)), on_cover * ramp(1.0, 0.3, pixel_m));
}

vec2 paving_unit_m(int finish) {
    const vec2 SETT_M = vec2(0.3, 0.15);
    const vec2 PLANK_M = vec2(0.2, 3.6);
    return finish == FINISH_PAVING ? vec2(SLAB_M) : finish == FINISH_SETTS ? SETT_M : PLANK_M;
}

// Square slabs in a grid, or setts or planks in a running bond.
void add_paving(inout Surface surface, Ground ground, int finish) {
    bool is_slab = finish == FINISH_PAVING;
    vec2 unit_m = paving_unit_m(finish);
    vec2 units = ground.at_m / unit_m;
    // Each course is shifted by half a unit along the unit's longer side.
    units += is_slab ? vec2(0.0) : floor(units.yx) * 0.5 * step(unit_m.yx, unit_m);
    vec2 pixel = ground.pixel_m / unit_m;
    vec2 joint = PAVING_JOINT_M / unit_m;
    float on_face = stripes(units.x, joint.x, 1.0, pixel.x)
        * stripes(units.y, joint.y, 1.0, pixel.y);
    float own_tone = (random_in_cell(units).x - 0.5) * ramp(1.1, 0.3, max(pixel.x, pixel.y));
    // A few slabs have been relaid, and are much paler or darker than the rest.
    own_tone *= is_slab ? 0.26 + 0.3 * step(0.44, abs(own_tone)) : 0.5;
    float tone = 0.6 + own_tone + 0.3 * ground.broad.b + 0.16 * ground.fine.r
        + 0.4 * (ground.fine.a - 0.38);
    surface.albedo *= (0.32 + 0.68 * on_face) * tone;
#if QUALITY > QUALITY_LOW
    add_gum_and_stains(surface, ground);
    vec2 within_m = fract(units) * unit_m;
    vec4 random = random_in_cell(units);
    weather_unit(surface, ground, within_m, unit_m, random);
    if (is_slab) {
        vec3 slab = surface.albedo * slab_crack(ground, within_m, random);
        surface.albedo = add_cover(slab, ground, within_m, random);
    }
#endif
    // The noise stands for the ground's unevenness, and a dark unit lies low.
    float water_depth = 0.3 * u_wetness - 0.6 * ground.broad.b - 0.3 * ground.broad.g
        - own_tone * 0.3;
    surface.puddle = ramp(0.0, 0.05, water_depth);
    // Feet tread the snow to slush.
    surface.snow_retention = -0.06 + 0.26 * ground.broad.b + 0.3 * ground.fine.b;
}

// Dry and trodden, then wet, then under the wash of the waves, which hides where the water's own
// edge is.
vec3 beach_color(vec3 sand, Ground ground) {
    vec4 fine = ground.fine;
    float level_m = world_position().z + 0.35 * (ground.broad.b - 0.5);
    float above_wash_m = level_m - 0.3 - 0.08 * sin(u_seconds * PI * 0.25 + ground.at_m.y * 0.05);
    float dryness = mix(0.5, 1.0, ramp(0.45, 0.85, level_m));
    float tide_line = band(level_m + 0.2 * fine.r, 1.0, 1.05, 0.05) * step(0.5, fine.g);
    float foam = ramp(0.05, 0.0, abs(above_wash_m + 0.1 * (fine.r - 0.5)))
        * ramp(0.3, 0.55, fine.b);
    sand *= (0.55 + 0.3 * ground.broad.g + 0.35 * fine.b + 0.25 * fine.a) * dryness;
    sand *= 1.0 - 0.45 * tide_line;
    return mix(mix(sand, SHALLOWS, ramp(0.0, -0.3, above_wash_m)), FOAM, foam);
}

// A factor for the colour of gravel: trodden patches, and from close by each stone.
float gravel_tone(Ground ground) {
    const float STONE_M = 0.03;
    float tone = 0.26 + 0.4 * ground.broad.b + 0.3 * ground.fine.a + 0.3 * ground.fine.r;
#if QUALITY > QUALITY_LOW
    float is_near = ramp(2.0, 0.6, min(ground.pixel_m.x, ground.pixel_m.y) / STONE_M);
    tone *= 1.0 + 0.6 * (random_in_cell(ground.at_m / STONE_M).x - 0.5) * is_near;
    tone *= 0.72 + 0.5 * ground.medium.g;
#endif
    return tone;
}

// A factor for the colour of grass from close by, whose blades lie in tufts.
float grass_blades(Ground ground) {
    const vec2 BLADE_M = vec2(0.014, 0.07);
    vec2 lie = normalize(ground.fine.rg - 0.5 + TINY);
    vec2 in_tuft_m = fract(ground.at_m * 4.0) * 0.25;
    vec2 blades = vec2(dot(in_tuft_m, vec2(lie.y, -lie.x)), dot(in_tuft_m, lie)) / BLADE_M;
    float own_tone = random_in_cell(blades + floor(ground.at_m * 4.0)).x - 0.5;
    return 1.0 + 0.9 * own_tone * ramp(0.05, 0.01, min(ground.pixel_m.x, ground.pixel_m.y));
}

// One leaf may lie in each cell of a grid, in a share `cover` of them. From afar they merge. The
// grid is warped, so that no rows show.
vec3 add_fallen_leaves(vec3 color, Ground ground, float cover) {
    const float CELL_M = 0.11;
    const float LEAF_SHARE = 0.3;
    vec2 cells = ground.at_m / CELL_M;
    cells += 0.55 * sin(cells.yx * vec2(0.9, 1.3)) + 2.0 * sin(cells.yx * vec2(0.23, 0.17));
    vec4 random = random_in_cell(cells);
    float size = 0.6 + 0.4 * fract(random.y * 7.0);
    vec2 from_middle = (fract(cells) - 0.5 - (1.0 - size) * (fract(random.zw * 9.0) - 0.5)) / size;
    vec2 along = normalize(random.zw - 0.5 + TINY);
    float from_midrib = abs(dot(from_middle, vec2(along.y, -along.x)));
    // The wind gathers them into drifts.
    cover *= 0.15 + 1.2 * ramp(0.38, 0.66, ground.fine.r);
    float on_leaf = step(length(from_middle) + 0.6 * from_midrib, 0.55) * step(random.x, cover);
    float merged = ramp(0.25, 1.0, min(ground.pixel_m.x, ground.pixel_m.y) / CELL_M);
    vec3 leaf = mix(vec3(0.14, 0.05, 0.02), vec3(0.44, 0.26, 0.06), mix(random.y, 0.5, merged));
    return mix(color, leaf, mix(on_leaf, LEAF_SHARE * cover, merged));
}

void add_lawn(inout Surface surface, Ground ground) {
    vec4 fine = ground.fine;
    float autumn = season_autumn();
    vec3 hue = mix(vec3(0.7, 0.7, 0.85), vec3(1.24, 1.0, 1.1),
        ground.broad.r * 0.6 + ground.broad.b * 0.4);
    vec3 grass = seasonal_grass(surface.albedo) * (hue * (0.6 + 0.45 * fine.a + 0.35 * fine.b));
    // It is worn and dry in patches.
    float dryness = 0.55 * ramp(0.55, 0.75, ground.broad.g + 0.2 * fine.r - 0.1);
    grass = mix(grass, grass.g * vec3(1.1, 0.95, 0.5), dryness);
#if QUALITY > QUALITY_LOW
    // Clover grows dark in drifts, and between them the earth shows through.
    vec4 medium = UNLESS_BAKED(ground.medium);
    vec3 clover = mix(vec3(0.68, 0.78, 0.8), vec3(1.22, 1.12, 1.0), ramp(0.3, 0.7, medium.g));
    grass *= grass_blades(ground) * clover;
    grass = mix(grass, vec3(0.13, 0.1, 0.06), 0.6 * ramp(0.6, 0.74, 0.7 * medium.r + 0.3 * fine.b));
    surface.snow_retention = 0.12 + 0.9 * medium.b;
#endif
    float leaf_cover = ramp(0.35, 0.8, ground.broad.g + 0.2 * fine.r - 0.1) * autumn;
    surface.albedo = add_fallen_leaves(grass, ground, leaf_cover);
    surface.puddle = -0.9;
}

// Grass creeps over the edges of a path, and earth shows before it. `v_data.x` runs from -1 to 1
// across a path, and is 0 on any other gravel.
void fray_path(inout Surface surface, inout int finish, Ground ground) {
    const vec3 GRASS = vec3(0.105, 0.175, 0.048);
    const vec3 EARTH = vec3(0.5, 0.44, 0.36);
    float outward = abs(v_data.x) + 0.4 * (ground.fine.r - 0.5) + 0.14 * (ground.fine.b - 0.5);
    surface.albedo *= mix(vec3(1.0), EARTH, ramp(0.6, 0.9, outward));
    if (outward > 0.88) {
        surface.albedo = GRASS;
        finish = FINISH_LAWN;
    }
}

// Fields and woods, with shingle at the water. Here the vertex's colour holds how wooded the land
// is, in red, and how exactly the mesh knows that, in green.
void add_fields_and_woods(inout Surface surface, Ground ground) {
    vec4 broad = ground.broad;
    float pixel_m = max(ground.pixel_m.x, ground.pixel_m.y);
    // The noise's own finest octaves would fray the lanes.
    vec2 warped_m = ground.at_m + ground.at_m.yx * vec2(0.3, -0.3)
        + 90.0 * sin(ground.at_m.yx * vec2(0.0023, 0.0031)) + 22.0 * sin(ground.at_m * 0.007);
    Farmland farmland = find_farmland(warped_m, pixel_m, ground.fine.b);
    float tree_cover = v_color.r + (ground.fine.r - 0.5) * 0.5
        + (broad.r + broad.b - 1.0) * (1.0 - v_color.g);
    float woods = max(ramp(0.52, 0.57, tree_cover), farmland.hedge) * (1.0 - 0.8 * farmland.built);
    vec3 color = mix(farmland.color, woods_color(ground.fine), woods);
    surface.albedo = mix(color, SHINGLE, ramp(1.1, 0.5, world_position().z));
    surface.puddle = -1.0;
    surface.snow_retention = 1.0 - 0.72 * woods;
}

void add_town_ground(inout Surface surface, int finish) {
    Ground ground = find_ground(finish);
    if (finish == FINISH_GRAVEL) fray_path(surface, finish, ground);
    if (finish >= FINISH_PAVING && finish <= FINISH_PLANKS) {
        add_paving(surface, ground, finish);
    } else if (finish == FINISH_SAND) {
        surface.albedo = beach_color(surface.albedo, ground);
    } else if (finish == FINISH_LAWN) {
        add_lawn(surface, ground);
    } else {
        surface.albedo *= gravel_tone(ground);
    }
}

// The country has a program to itself, except in baking.
bool is_country() {
#if defined(ONLY_COUNTRY)
    return true;
#elif defined(BAKED)
    return paint_finish() == FINISH_COUNTRY;
#else
    return false;
#endif
}

void main() {
    Surface surface = matte_surface(v_color);
    if (is_country()) {
        add_fields_and_woods(surface, find_ground(FINISH_COUNTRY));
    } else {
        add_town_ground(surface, paint_finish());
#if WEATHER
        apply_flood(surface);
#endif
    }
    o_color = to_frame_buffer(shade(surface));
}
