// What is seen through a vehicle's glass: seats, people and the far windows, found by tracing the
// view ray through a few ellipsoids.
//
// The frame is the vehicle's own, moved to the middle of the driver's row at the height of the
// heads.

#include "common/environment.glsl"
#include "common/noise.glsl"
#include "common/varyings.glsl"

#ifdef HAS_CABINS
// 1 where drivers sit on the left, and -1 on the right.
uniform float u_driver_side;

const vec3 UPHOLSTERY = vec3(0.035, 0.034, 0.036);
// What the far windows show, as a surface's colour.
const vec3 OUTSIDE = vec3(0.42, 0.45, 0.47);
const float BUS_ROW_M = 0.85;

struct CabinHit {
    float distance_m;
    vec3 color;
};

// Brings `hit` forward to an ellipsoid, if the ray meets that first. Its top is the brightest.
void trace_ellipsoid(inout CabinHit hit, vec3 ray, vec3 centre, vec3 radii, vec3 color) {
    vec3 origin = (v_data.xyz - centre) / radii;
    vec3 direction = ray / radii;
    float length_squared = dot(direction, direction);
    float half_b = dot(origin, direction);
    float discriminant = half_b * half_b - length_squared * (dot(origin, origin) - 1.0);
    float distance_m = (-half_b - sqrt(max(discriminant, 0.0))) / length_squared;
    if (discriminant > 0.0 && distance_m > -0.1 && distance_m < hit.distance_m) {
        float upness = origin.z + direction.z * distance_m;
        hit = CabinHit(distance_m, color * (0.75 + 0.4 * upness));
    }
}

// Where the ray leaves the cabin: by a window, or at the roof, a pillar or a door.
CabinHit trace_walls(vec3 ray, bool is_bus) {
    vec3 low = is_bus ? vec3(-9.3, -1.2, -1.3) : vec3(-1.7, -0.78, -0.8);
    vec3 high = is_bus ? vec3(1.05, 1.2, 0.85) : vec3(1.1, 0.78, 0.2);
    vec3 distances_m = abs(mix(low, high, step(0.0, ray)) - v_data.xyz) / max(abs(ray), 1e-4);
    float distance_m = min(min(distances_m.x, distances_m.y), distances_m.z);
    vec3 exit = v_data.xyz + ray * distance_m;
    vec2 glass_z = is_bus ? vec2(-0.45, 0.62) : vec2(-0.24, 0.11);
    bool is_pillar = distance_m == distances_m.y && fract((exit.x + 0.3) / 1.45) < 0.09;
    bool is_window = exit.z > glass_z.x && exit.z < glass_z.y && !is_pillar;
    vec3 lining = exit.z > 0.0 ? vec3(is_bus ? 0.3 : 0.1) : UPHOLSTERY;
    return CabinHit(distance_m, is_window ? OUTSIDE : lining);
}

// A seat whose headrest is just behind `head`, and someone in it if `random.x` is under `fullness`.
void trace_seat(inout CabinHit hit, vec3 ray, vec3 head, vec4 random, float fullness) {
    const vec3 DARK_SKIN = vec3(0.14, 0.07, 0.04);
    const vec3 PALE_SKIN = vec3(0.75, 0.48, 0.36);
    trace_ellipsoid(hit, ray, head - vec3(0.24, 0.0, 0.48), vec3(0.1, 0.26, 0.38), UPHOLSTERY);
    trace_ellipsoid(hit, ray, head - vec3(0.2, 0.0, 0.02), vec3(0.055, 0.12, 0.09), UPHOLSTERY);
    // An empty seat's sitter is moved out of sight.
    head.z -= random.x < fullness ? 0.0 : 100.0;
    vec3 skin = mix(DARK_SKIN, PALE_SKIN, random.y);
    vec3 clothes = (0.02 + 0.25 * random.z * random.z) * (0.6 + 0.8 * random.wzy);
    trace_ellipsoid(hit, ray, head, vec3(0.095, 0.078, 0.112), skin);
    trace_ellipsoid(
        hit, ray, head + vec3(-0.02, 0.0, 0.035), vec3(0.098, 0.085, 0.09), skin * 0.08);
    // The eyes and the mouth are marks on the front of the head.
    vec3 on_head = v_data.xyz + ray * hit.distance_m - head;
    float from_eye_m = length(vec2(abs(on_head.y) - 0.031, 1.7 * (on_head.z - 0.008)));
    float from_mouth_m = length(vec2(0.6 * on_head.y, 2.6 * (on_head.z + 0.056)));
    float on_mark = ramp(0.02, 0.008, min(from_eye_m, from_mouth_m));
    hit.color *= 1.0 - 0.75 * on_mark * step(abs(on_head.x - 0.08), 0.03);
    trace_ellipsoid(hit, ray, head - vec3(0.04, 0.0, 0.4), vec3(0.14, 0.23, 0.3), clothes);
}

// The colour behind this pixel of glass. On anything but glass it does next to no work, since a
// software renderer skips only the further turns of a loop.
vec3 cabin_color(int finish) {
    bool is_bus = finish == FINISH_BUS_GLASS;
    int seat_count = is_bus ? 3 : finish == FINISH_CABIN_GLASS ? 2 : 0;
    vec3 ray = normalize(v_ray_in_model);
    CabinHit hit = trace_walls(ray, is_bus);
    for (int seat = 0; seat < seat_count; seat++) {
        float side = seat == 1 ? -u_driver_side : u_driver_side;
        vec3 head = vec3(0.0, side * (is_bus ? 0.72 : 0.37), 0.0);
        float row = 0.0;
        bool is_passenger_row = is_bus && seat > 0;
        if (is_passenger_row) {
            // Of the rows on one side, the one that the ray passes nearest to.
            float to_side_m = clamp((head.y - v_data.y) / (ray.y + TINY), 0.0, 9.0);
            row = clamp(floor(0.6 + (v_data.x + ray.x * to_side_m) / BUS_ROW_M), -10.0, -2.0);
            head.x = row * BUS_ROW_M;
        }
        vec4 random = random4(thing_id() * 64u + uint(seat) + 4u * uint(-row));
        float fullness = seat == 0 ? 1.0 : is_bus ? 0.55 : 0.25;
        trace_seat(hit, ray, head, random, fullness * engine_factor());
    }
    // The far windows show the night too.
    return hit.color * (is_bus ? 1.0 : 1.0 - 0.7 * u_darkness);
}
#endif
