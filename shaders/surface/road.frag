// Asphalt and its paint. The paint follows the same measures as the lanes and the crossings.

const vec3 WHITE = vec3(0.66, 0.66, 0.63);
const vec3 YELLOW = vec3(0.62, 0.42, 0.05);

void main() {
    vec2 blur = fwidth(v_data.xy) + 1e-4;
    vec2 lanes = floor(v_color.xy + 0.5);
    float left = v_data.y;
    float half_lanes_m = (lanes.x + lanes.y) * LANE_WIDTH_M * 0.5;
    bool at_start = v_data.x < v_data.z * 0.5;
    float from_mouth = at_start ? v_data.x : v_data.z - v_data.x;
    float has_crossing = (v_kind.y & (at_start ? 1 : 2)) != 0 ? 1.0 : 0.0;
    float is_road = min(lanes.x, 1.0);

    float zebra = band(from_mouth, CROSSING_NEAR_M, CROSSING_FAR_M, blur.x) * stripes(left / 1.1 + 0.25, 0.0, 0.5, blur.y / 1.1)
        * band(abs(left), -1.0, v_data.w - 0.45, blur.y);
    // Traffic keeps right, so the lanes that run along the road are those furthest to the right.
    float divide = lanes.x * LANE_WIDTH_M - half_lanes_m;
    float arriving = at_start ? band(left, divide, half_lanes_m, blur.y) : band(left, -half_lanes_m, divide, blur.y);
    float stop_line = band(from_mouth, STOP_LINE_M - 0.45, STOP_LINE_M, blur.x) * arriving;
    float between = max(band(from_mouth, STOP_LINE_M, 1e4, blur.x), 1.0 - has_crossing);
    float lane = (left + half_lanes_m) / LANE_WIDTH_M;
    float dashes = stripes(lane + 0.02, 0.0, 0.04, blur.y / LANE_WIDTH_M) * step(abs(left), half_lanes_m - 1.0) * step(1.0, abs(left - divide))
        * max(stripes(v_data.x / 9.0, 0.0, 0.36, blur.x / 9.0), step(from_mouth, 20.0) * has_crossing * arriving);
    float edge = band(abs(left), half_lanes_m - 0.05, half_lanes_m + 0.05, blur.y) * 0.6;
    float centre = band(abs(left - divide), 0.06, 0.17, blur.y) * min(lanes.y, 1.0) * between;
    float white = ((zebra + stop_line) * has_crossing + (dashes + edge) * between) * is_road;

    vec2 at = world_position().xy;
    vec4 broad = BROAD(texture(u_noise, at * 0.013));
    float tone = 0.72 + 0.36 * broad.r + 0.2 * broad.g;
    float wear = 0.9;
    // Tyres polish two tracks in each lane, and engines drip between them.
    float from_middle = abs(fract(lane) - 0.5);
    float tracks = is_road * step(abs(left), half_lanes_m) * ramp(0.0, 9.0, from_mouth) * ramp(1.5, 0.3, blur.y);
    tone *= 1.0 + tracks * (0.12 * ramp(0.16, 0.0, abs(from_middle - 0.25)) - 0.3 * broad.b * ramp(0.14, 0.0, from_middle));
    tone *= 1.0 - 0.28 * is_road * ramp(0.7, 0.0, v_data.w - abs(left));
#if QUALITY > 0
    vec4 fine = texture(u_noise, at * 0.37, SLANT_BIAS);
    vec4 repair = random4(cell_key(floor(v_data.xy / vec2(7.0, LANE_WIDTH_M))) + uint(v_data.z * 64.0));
    float crack = ramp(0.004 + blur.y * 0.02, 0.0, abs(broad.g - 0.5)) * ramp(0.5, 0.62, broad.r) * ramp(0.25, 0.03, blur.y);
    tone *= (0.55 + 0.7 * fine.a + 0.2 * fine.b) * (repair.x < 0.05 * is_road ? 0.74 : 1.0) * (1.0 - 0.5 * crack);
    // Mottling at the scale of a stride, sealed cracks, and old trenches.
    vec4 middling = texture(u_noise, at * 0.071 + 0.3, SLANT_BIAS);
    float seal = ramp(0.006 + 0.01 * length(fwidth(at)), 0.002, abs(middling.r - 0.5)) * ramp(0.52, 0.6, broad.b) * ramp(0.5, 0.05, length(fwidth(at)));
    vec4 trench = random4(cell_key(floor(at / vec2(9.0, 2.3))));
    tone *= (0.62 + 0.46 * middling.g + 0.3 * middling.b) * (1.0 - 0.55 * seal) * (trench.x < 0.035 ? 0.72 + 0.5 * trench.y : 1.0);
    wear = 0.35 + 0.6 * ramp(0.3, 0.5, fine.a * 0.25 + middling.b * 0.4 + broad.b * 0.35);
    float from_cover = length(vec2(v_data.x - v_data.z * 0.37, left - 1.1));
    tone *= 1.0 - band(from_cover, -1.0, 0.42, blur.x) * is_road * (0.3 + 0.25 * stripes(from_cover * 9.0, 0.0, 0.5, blur.x * 9.0));
#endif
    vec3 color = vec3(0.08, 0.08, 0.084) * tone;
    color = mix(mix(color, WHITE, saturate(white) * wear), YELLOW, centre * wear);
    Surface surface = matte(color);
    // Water gathers in the gutters and the hollows; tyres clear the snow from their tracks.
    float gutter = is_road * ramp(2.2, 0.2, v_data.w - abs(left));
    surface.puddle = ramp(0.0, 0.05, 0.3 * gutter + 0.32 * u_wetness - 0.5 * broad.g - 0.4 * broad.b);
    float driven = is_road * ramp(0.4, -0.4, abs(left) - half_lanes_m) + 1.0 - is_road;
    surface.holds_snow = 0.95 - driven * (0.84 - 0.12 * broad.b + 0.14 * tracks * ramp(0.2, 0.05, abs(from_middle - 0.25)));
    o_color = exposed(shade(surface));
}
