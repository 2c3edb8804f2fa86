// Asphalt and its paint. The paint follows the same measures as the lanes and the crossings.

#include "common/tone_mapping.glsl"
#include "light/shade.glsl"

const vec3 ASPHALT = vec3(0.074, 0.072, 0.07);
const vec3 WHITE = vec3(0.58, 0.57, 0.53);
const vec3 YELLOW = vec3(0.56, 0.36, 0.05);
// This near to a crossing, the lines between the lanes that arrive at it are solid.
const float SOLID_LINES_M = 20.0;

// Where on its road a pixel is.
struct Road {
    // From the road's start, and to the left of its middle; and the pixel's size in those
    // directions.
    float along_m;
    float left_m;
    vec2 pixel_m;
    float length_m;
    float half_width_m;
    // From the middle to the outer edge of the moving lanes, and to the line between the two
    // directions.
    float half_lanes_m;
    float centre_line_m;
    // Counted from the right, with the share of the way across as its fraction.
    float lane;
    // To the nearer end.
    float from_end_m;
    bool is_at_start;
    // Each is 1 or 0. A junction has no lanes.
    float has_lanes;
    float is_two_way;
    float has_crossing;
    // The same for what the traffic does at the nearer end, and for the road's layout.
    float gives_way;
    float has_priority;
    float has_setts;
    float has_bus_lanes;
    float has_cycle_lanes;
    // Whether the lanes that lead to the nearer end lie to the left of the centre line.
    bool arrives_on_left;
};

float bit_of(int bits, int bit) {
    return float((bits & bit) != 0);
}

Road find_road() {
    float lanes_forward = floor(v_color.r + 0.5);
    float lanes_back = floor(v_color.g + 0.5);
    int layout_bits = int(v_color.b + 0.5);
    bool keeps_left = (layout_bits & LAYOUT_KEEPS_LEFT) != 0;
    Road road;
    road.along_m = v_data.x;
    road.left_m = v_data.y;
    road.pixel_m = fwidth(v_data.xy) + 1e-4;
    road.length_m = v_data.z;
    road.half_width_m = v_data.w;
    road.half_lanes_m = (lanes_forward + lanes_back) * LANE_WIDTH_M * 0.5;
    float lanes_on_right = keeps_left ? lanes_back : lanes_forward;
    road.centre_line_m = lanes_on_right * LANE_WIDTH_M - road.half_lanes_m;
    road.lane = (road.left_m + road.half_lanes_m) / LANE_WIDTH_M;
    road.is_at_start = road.along_m < road.length_m * 0.5;
    road.from_end_m = road.is_at_start ? road.along_m : road.length_m - road.along_m;
    road.arrives_on_left = road.is_at_start != keeps_left;
    road.has_lanes = min(lanes_forward + lanes_back, 1.0);
    road.is_two_way = min(min(lanes_forward, lanes_back), 1.0);
    int shift = road.is_at_start ? 0 : END_FLAG_BITS;
    road.has_crossing = float(has_flag(END_HAS_CROSSING << shift));
    road.gives_way = float(has_flag(END_GIVES_WAY << shift));
    road.has_priority = float(has_flag(END_HAS_PRIORITY << shift));
    road.has_setts = bit_of(layout_bits, LAYOUT_SETTS);
    road.has_bus_lanes = bit_of(layout_bits, LAYOUT_BUS_LANES);
    // A carriageway of a divided road has one by its kerb, and none by the median.
    bool is_by_kerb =
        road.left_m < 0.0 ? lanes_on_right > 0.0 : lanes_forward + lanes_back > lanes_on_right;
    road.has_cycle_lanes = bit_of(layout_bits, LAYOUT_CYCLE_LANES) * float(is_by_kerb);
    return road;
}

// Each of the next few gives the share of the pixel that is in what it names.

float between_stop_lines(Road road) {
    return max(band(road.from_end_m, STOP_LINE_M, 1e4, road.pixel_m.x), 1.0 - road.has_crossing);
}

// The lanes that lead to the nearer end.
float arriving_lanes(Road road) {
    return road.arrives_on_left
        ? band(road.left_m, road.centre_line_m, road.half_lanes_m, road.pixel_m.y)
        : band(road.left_m, -road.half_lanes_m, road.centre_line_m, road.pixel_m.y);
}

float zebra(Road road) {
    return band(road.from_end_m, CROSSING_NEAR_M, CROSSING_FAR_M, road.pixel_m.x)
        * stripes(road.left_m / ZEBRA_PITCH_M + 0.25, 0.0, 0.5, road.pixel_m.y / ZEBRA_PITCH_M)
        * nearer_than(abs(road.left_m), road.half_width_m - ZEBRA_MARGIN_M, road.pixel_m.y);
}

float lane_lines(Road road) {
    float line = stripes(road.lane + 0.02, 0.0, 0.04, road.pixel_m.y / LANE_WIDTH_M);
    float is_inner = step(abs(road.left_m), road.half_lanes_m - 1.0);
    float is_off_centre_line = step(1.0, abs(road.left_m - road.centre_line_m));
    float dash =
        stripes(road.along_m / DASH_PITCH_M, 0.0, DASH_SHARE, road.pixel_m.x / DASH_PITCH_M);
    float solid = step(road.from_end_m, SOLID_LINES_M) * road.has_crossing * arriving_lanes(road);
    return line * is_inner * is_off_centre_line * max(dash, max(solid, road.has_bus_lanes));
}

// It is solid for a signal or a stop sign, and a row of triangles that point at a driver who gives
// way. The main road has none.
float stop_line(Road road) {
    const float TRIANGLE_M = 0.9;
    float solid =
        band(road.from_end_m, STOP_LINE_M - STOP_LINE_WIDTH_M, STOP_LINE_M, road.pixel_m.x);
    float base_m = STOP_LINE_M - STOP_LINE_WIDTH_M;
    float half_share = 0.38 * saturate(1.0 - (road.from_end_m - base_m) / TRIANGLE_M);
    float triangles = band(road.from_end_m, base_m, base_m + TRIANGLE_M, road.pixel_m.x)
        * stripes(road.left_m / GIVE_WAY_PITCH_M, 0.5 - half_share, 0.5 + half_share,
            road.pixel_m.y / GIVE_WAY_PITCH_M);
    return mix(solid, triangles, road.gives_way) * (1.0 - road.has_priority) * arriving_lanes(road);
}

// They are fainter than the other lines.
float edge_lines(Road road) {
    float edge_m = road.half_lanes_m;
    return band(abs(road.left_m), edge_m - 0.05, edge_m + 0.05, road.pixel_m.y) * 0.6;
}

float white_paint(Road road) {
    float across = (zebra(road) + stop_line(road)) * road.has_crossing;
    float along = (lane_lines(road) + edge_lines(road)) * between_stop_lines(road);
    along *= 1.0 - road.has_setts;
    return saturate((across + along) * road.has_lanes);
}

float double_yellow_line(Road road) {
    return band(abs(road.left_m - road.centre_line_m), 0.06, 0.17, road.pixel_m.y)
        * road.is_two_way * (1.0 - road.has_setts) * between_stop_lines(road);
}

// How plainly the marks of traffic show: only in the lanes, away from the junctions, and from near
// by.
float traffic_marks(Road road) {
    float is_in_lane = step(abs(road.left_m), road.half_lanes_m);
    return road.has_lanes * is_in_lane * ramp(0.0, 9.0, road.from_end_m)
        * ramp(1.5, 0.3, road.pixel_m.y);
}

// These two are in lane widths.

float from_lane_middle(Road road) {
    return abs(fract(road.lane) - 0.5);
}

float from_tyre_track(Road road) {
    return abs(from_lane_middle(road) - 0.25);
}

float from_kerb_m(Road road) {
    return road.half_width_m - abs(road.left_m);
}

// A factor for the asphalt's colour. Tyres polish two tracks in each lane, engines drip between
// them, and dirt gathers at the kerb.
float worn_tone(Road road, vec4 broad) {
    float polish = 0.24 * ramp(0.16, 0.0, from_tyre_track(road));
    float oil = 0.5 * broad.b * ramp(0.14, 0.0, from_lane_middle(road));
    float tone = 0.72 + 0.36 * broad.r + 0.2 * broad.g;
    tone *= 1.0 + traffic_marks(road) * (polish - oil);
    return tone * (1.0 - 0.28 * road.has_lanes * ramp(0.7, 0.0, from_kerb_m(road)));
}

#if QUALITY > QUALITY_LOW
// Each of the next few is a further factor.

float grain_and_patches(Road road, vec4 fine) {
    vec2 patch_cell = floor(vec2(road.along_m, road.left_m) / vec2(7.0, LANE_WIDTH_M));
    // The length is interpolated, so a round one would fall to either side of a whole number.
    vec4 random = random4(cell_key(patch_cell) + uint(road.length_m * 8.0 + 0.37));
    bool is_patched = random.x < 0.11 * road.has_lanes;
    // The binder has worn off the palest chippings.
    float aggregate = 0.36 + 0.9 * fine.a + 0.3 * fine.b + 0.8 * ramp(0.72, 0.82, fine.a);
    return aggregate * (is_patched ? 0.62 + 0.7 * random.y : 1.0);
}

// Mottling at the scale of a stride, drips of oil, and old trenches with their tarred edges.
float mottling(vec2 at_m, vec2 pixel_m, vec4 medium, vec4 fine) {
    const vec2 TRENCH_M = vec2(9.0, 2.3);
    const float DRIP_CELL_M = 0.9;
    vec2 trenches = (at_m + 0.06 * fine.rg) / TRENCH_M;
    vec4 random = random_in_cell(trenches);
    vec2 seam = 0.07 / TRENCH_M;
    float off_seam = stripes(trenches.x, seam.x, 1.0 - seam.x, pixel_m.x / TRENCH_M.x)
        * stripes(trenches.y, seam.y, 1.0 - seam.y, pixel_m.y / TRENCH_M.y);
    float trench = random.x < 0.05 ? (0.68 + 0.6 * random.y) * (0.5 + 0.5 * off_seam) : 1.0;
    vec4 drip = random_in_cell(at_m / DRIP_CELL_M);
    float from_drip = length(fract(at_m / DRIP_CELL_M) - 0.3 - 0.4 * drip.xy) + 0.3 * fine.r - 0.15;
    float oil = ramp(0.24 * drip.z, 0.0, from_drip) * step(drip.w, 0.16);
    return (0.5 + 0.6 * medium.g + 0.4 * medium.b) * (1.0 - 0.5 * oil) * trench;
}

// Frost cracks the asphalt across and along the street, in jagged lines that are sealed with tar.
float sealed_cracks(vec2 at_m, vec2 pixel_m, vec4 broad, vec4 medium, vec4 fine) {
    const vec2 SPACING_M = vec2(4.3, 5.9);
    vec2 slabs = (at_m + 1.1 * medium.gr + 0.16 * fine.rg) / SPACING_M;
    vec2 width = (0.012 + 0.06 * ramp(0.5, 0.62, broad.g)) / SPACING_M;
    vec2 pixel = pixel_m / SPACING_M;
    vec2 is_cracked = step(random_in_cell(slabs + 0.5).xy, vec2(0.34));
    float cracks = is_cracked.x * stripes(slabs.x, 0.0, width.x, pixel.x)
        + is_cracked.y * stripes(slabs.y, 0.0, width.y, pixel.y);
    return 1.0 - 0.7 * saturate(cracks) * ramp(0.38, 0.5, medium.r);
}

// A gutter of concrete slabs runs along each kerb, with a drain now and then.
vec3 add_gutter(vec3 color, Road road, vec4 medium) {
    const vec3 CONCRETE = vec3(0.17, 0.16, 0.145);
    const float WIDTH_M = 0.42;
    const float DRAIN_SPACING_M = 23.0;
    float along_m = road.along_m + 7.0 * sign(road.left_m);
    float in_gutter = nearer_than(from_kerb_m(road), WIDTH_M, road.pixel_m.y) * road.has_lanes;
    float on_slab = stripes(along_m / 1.5, 0.02, 1.0, road.pixel_m.x / 1.5);
    float silt = ramp(0.3 * medium.b, 0.0, from_kerb_m(road) - 0.05);
    float on_drain =
        stripes(along_m / DRAIN_SPACING_M, 0.5, 0.53, road.pixel_m.x / DRAIN_SPACING_M);
    float on_bar = stripes(along_m * 14.0, 0.0, 0.5, road.pixel_m.x * 14.0);
    vec3 gutter = CONCRETE * (0.4 + 1.2 * medium.g) * (0.5 + 0.5 * on_slab) * (1.0 - 0.55 * silt);
    return mix(color, mix(gutter, vec3(0.004 + 0.07 * on_bar), on_drain), in_gutter);
}

float manhole_cover(Road road) {
    const float RADIUS_M = 0.42;
    const float RIBS_PER_M = 9.0;
    float from_centre_m = length(vec2(road.along_m - road.length_m * 0.37, road.left_m - 1.1));
    float ribs = stripes(from_centre_m * RIBS_PER_M, 0.0, 0.5, road.pixel_m.x * RIBS_PER_M);
    return 1.0 - nearer_than(from_centre_m, RADIUS_M, road.pixel_m.x) * road.has_lanes
        * (0.3 + 0.25 * ribs);
}
#endif

// Granite blocks in courses across the lane. From afar they blend to their mean colour.
vec3 setts(Road road, vec2 at_m, vec2 world_pixel_m) {
    const vec3 GRANITE = vec3(0.15, 0.138, 0.128);
    const vec2 BLOCK_M = vec2(0.17, 0.27);
    const float JOINT_SHARE = 0.12;
    vec2 in_blocks = mix(at_m, vec2(road.along_m, road.left_m), road.has_lanes) / BLOCK_M;
    vec2 pixel = mix(world_pixel_m, road.pixel_m, road.has_lanes) / BLOCK_M + 1e-4;
    in_blocks.y += 0.37 * floor(in_blocks.x);
    vec4 random = random_in_cell(in_blocks);
    float on_block = stripes(in_blocks.x, JOINT_SHARE, 1.0, pixel.x)
        * stripes(in_blocks.y, 0.7 * JOINT_SHARE, 1.0, pixel.y);
    vec3 variation = (random.x - 0.5) * 0.7 + (random.y - 0.5) * vec3(0.16, 0.0, -0.14);
    // Each block is worn to a dome, and dirt lies round its foot.
    vec2 from_middle = 2.0 * fract(in_blocks) - 1.1;
    vec2 squares = from_middle * from_middle;
    variation += 0.2 - 0.55 * dot(squares, squares) + 0.14 * from_middle.x;
    return GRANITE * (1.0 + variation * ramp(1.2, 0.3, pixel.x + pixel.y))
        * (0.3 + 0.66 * on_block);
}

// The colour of the asphalt, with that of any bus lanes and cycle lanes.
vec3 surfacing(Road road) {
    const vec3 BUS_LANE = vec3(0.17, 0.06, 0.05);
    const vec3 CYCLE_LANE = vec3(0.055, 0.135, 0.085);
    float beyond_lanes_m = abs(road.left_m) - road.half_lanes_m;
    float in_bus_lane = band(beyond_lanes_m, -LANE_WIDTH_M, 0.0, road.pixel_m.y);
    float in_cycle_lane = band(beyond_lanes_m, 0.0, 1e3, road.pixel_m.y);
    vec3 color =
        mix(ASPHALT, BUS_LANE, road.has_bus_lanes * in_bus_lane * between_stop_lines(road));
    return mix(color, CYCLE_LANE, road.has_cycle_lanes * in_cycle_lane * between_stop_lines(road));
}

// `broad`, `medium` and `fine` are each four values of noise, at ever smaller scales.
vec3 road_color(Road road, vec2 at_m, vec4 broad) {
    vec2 pixel_m = fwidth(at_m) + 1e-4;
    float tone = worn_tone(road, broad);
    float paint_remaining = 0.9;
#if QUALITY > QUALITY_LOW
    vec4 fine = texture(u_noise, at_m * 0.37, SLANT_MIP_BIAS);
    vec4 medium = texture(u_noise, at_m * ASPHALT_REPEATS_PER_M + 0.3, SLANT_MIP_BIAS);
    tone *= grain_and_patches(road, fine);
    tone *= mottling(at_m, pixel_m, medium, fine)
        * sealed_cracks(at_m, pixel_m, broad, medium, fine);
    tone *= manhole_cover(road);
    // Paint flakes off the chippings first, and tyres grey what is left.
    float hold = 0.3 * fine.a + 0.22 * fine.b + 0.28 * medium.b + 0.2 * broad.b;
    paint_remaining = (0.15 + 0.85 * ramp(0.39, 0.46, hold)) * saturate(0.3 + 0.55 * tone);
#endif
    vec3 bare = surfacing(road) * tone;
#if QUALITY > QUALITY_LOW
    bare = add_gutter(bare, road, medium);
#endif
    if (road.has_setts > 0.5) {
        bare = setts(road, at_m, pixel_m) * mix(worn_tone(road, broad), tone, 0.6);
    }
    vec3 color = mix(bare, WHITE, white_paint(road) * paint_remaining);
    return mix(color, YELLOW, double_yellow_line(road) * paint_remaining);
}

// Water gathers in the gutters and the hollows.
float puddle_depth(Road road, vec4 broad) {
    float gutter = road.has_lanes * ramp(2.2, 0.2, from_kerb_m(road));
    return ramp(0.0, 0.05, 0.3 * gutter + 0.32 * u_wetness - 0.5 * broad.g - 0.4 * broad.b);
}

// Traffic clears most of the snow, and tyres all of it from their tracks.
float snow_retention(Road road, vec4 broad) {
    float in_lanes = ramp(0.4, -0.4, abs(road.left_m) - road.half_lanes_m);
    float driven_on = road.has_lanes * in_lanes + 1.0 - road.has_lanes;
    float in_track = ramp(0.2, 0.05, from_tyre_track(road));
    // Tyres cross a junction everywhere.
    float cleared = mix(0.6, in_track, traffic_marks(road));
    return 0.95 - driven_on * (0.84 - 0.12 * broad.b + 0.14 * cleared);
}

void main() {
    Road road = find_road();
    vec2 at_m = world_position().xy;
    vec4 broad = UNLESS_BAKED(texture(u_noise, at_m * 0.013));
    Surface surface = matte_surface(road_color(road, at_m, broad));
    surface.puddle = puddle_depth(road, broad);
    surface.snow_retention = snow_retention(road, broad);
#if WEATHER
    apply_flood(surface);
#endif
    o_color = to_frame_buffer(shade(surface));
}
