// The light in a storey, from the two maps that `mesh/interior/light_map.rs` draws of it.

#include "common/environment.glsl"
#include "light/sky.glsl"

#ifdef ONLY_INDOORS
// The origin and the x axis of the building's plan frame.
uniform vec4 u_plan_frame;
// The maps' least corner in that frame, and the reciprocal of their size.
uniform vec4 u_light_map_area;
uniform sampler2D u_direct_light;
uniform sampler2D u_room_surroundings;
// The floor's level, the ceiling's height, 1 if there is power, and 1 if the glass is stained.
uniform vec4 u_storey;

struct RoomLight {
    // What a white surface here would show, out of the sun.
    vec3 total;
    // The part of that which has no direction.
    vec3 bounced;
    // The light of the windows, and the unit vector towards them.
    vec3 daylight;
    vec3 to_windows;
};

vec3 direction_in_plan(vec3 direction) {
    vec2 axis = u_plan_frame.zw;
    return vec3(dot(direction.xy, axis), dot(direction.xy, vec2(-axis.y, axis.x)), direction.z);
}

// A point in the plan frame, with its height above the floor.
vec3 position_in_plan(vec3 position) {
    return direction_in_plan(position - vec3(u_plan_frame.xy, u_storey.x));
}

float ceiling_height_m() {
    return u_storey.y;
}

float room_power() {
    return u_storey.z;
}

// What a window lets in: the sky, and the sunlit street.
vec3 window_light() {
    vec3 light = u_skylight * 0.9 + u_light_color * 0.13;
    return mix(light, vec3(grey_of(light)), 0.55) + vec3(0.006, 0.007, 0.011);
}

// What the two maps hold at a point.
struct MappedLight {
    // As a share of the sky's, compressed. The way that it comes from is shorter if it is diffuse.
    float daylight;
    vec2 way_to_windows;
    float bounced_daylight;
    // As a multiple of its mean over the space.
    float lamplight;
    // Each is 1 well away from them.
    float clear_of_walls;
    float clear_of_furniture;
};

// A point of a surface, in the plan frame.
struct RoomPoint {
    vec3 normal;
    float height_m;
    // Of the way up to the ceiling.
    float height_share;
    // From 0 in a room to 1 in a cathedral. A lofty hall is dim under its roof.
    float loftiness;
    // From -1 to 1, as it faces the side of the building that the sun is on.
    float towards_sun;
};

MappedLight mapped_light_at(vec2 point) {
    vec2 in_map = (point - u_light_map_area.xy) * u_light_map_area.zw;
    vec4 direct = textureLod(u_direct_light, in_map, 0.0);
    vec4 surroundings = textureLod(u_room_surroundings, in_map, 0.0);
    float lamplight = direct.a * direct.a / (1.0 - 0.6 * direct.a);
    return MappedLight(
        direct.r, direct.gb * 2.0 - 1.0, surroundings.b, lamplight, surroundings.r, surroundings.g);
}

// The eye that has adapted to daylight makes less of the lamps, where there is any.
vec3 indoor_lamp_color(MappedLight mapped) {
    const vec3 WARM_WHITE = vec3(1.0, 0.83, 0.62);
    const float DIM_DAYLIGHT = 0.2;
    float daylit = (1.0 - u_darkness) * ramp(0.0, DIM_DAYLIGHT, mapped.bounced_daylight);
    return WARM_WHITE * room_power() * mix(0.88, 0.22, daylit);
}

// The share of the light that the corners of the room and the furniture leave.
float room_occlusion(MappedLight mapped, RoomPoint point) {
    const float CORNER_M = 0.7;
    // A wall is as open as can be at the distance from which it is looked up.
    const float CLEAR_BEFORE_WALL = 0.7;
    // A ceiling has only what the floor sends back.
    const float CEILING_LOSS = 0.3;
    float is_level = abs(point.normal.z);
    float from_edge_m = min(abs(point.height_m), abs(ceiling_height_m() - point.height_m));
    float near_edge = ramp(CORNER_M, 0.0, from_edge_m);
    float by_walls =
        mix(saturate(mapped.clear_of_walls / CLEAR_BEFORE_WALL), mapped.clear_of_walls, is_level);
    by_walls = mix(1.0, by_walls, mix(0.8, near_edge, is_level));
    by_walls *= 1.0 - 0.28 * near_edge * near_edge * (1.0 - is_level);
    float by_furniture = mix(mapped.clear_of_furniture, 1.0, ramp(0.05, 0.75, abs(point.height_m)));
    return by_walls * by_furniture * (1.0 - CEILING_LOSS * saturate(-point.normal.z));
}

// Furniture casts a soft shadow away from the windows, on whatever is lower than it.
float daylight_past_furniture(MappedLight mapped, vec2 place, float height_m) {
    const float FURNITURE_M = 0.75;
    float nearer = mapped_light_at(place + mapped.way_to_windows * 0.6).clear_of_furniture;
    float further = mapped_light_at(place + mapped.way_to_windows * 1.3).clear_of_furniture;
    return mix(nearer * mix(1.0, further, 0.7), 1.0, ramp(0.0, FURNITURE_M, abs(height_m)));
}

// Light comes mostly from the sunny side, which is what gives a hall's piers their shape.
float sunny_side_gain(RoomPoint point) {
    return 1.0 + mix(0.14, 0.74, point.loftiness) * point.towards_sun;
}

vec3 bounced_light(MappedLight mapped, RoomPoint point) {
    const vec3 TINT_OF_FLOORS = vec3(1.06, 0.98, 0.86);
    const vec3 LOW_IN_HALL = vec3(0.4, 0.34, 0.27);
    const vec3 HIGH_IN_HALL = vec3(0.11, 0.12, 0.15);
    vec3 sources =
        window_light() * 0.62 * mapped.bounced_daylight + indoor_lamp_color(mapped) * 0.26;
    vec3 in_hall = mix(LOW_IN_HALL, HIGH_IN_HALL, point.height_share);
    return TINT_OF_FLOORS * sources * sunny_side_gain(point)
        * mix(vec3(1.0), in_hall, point.loftiness);
}

// In a hall the lamps light little but the floor.
vec3 lamplight_on(MappedLight mapped, RoomPoint point) {
    float facing_lamps = 0.5 + 0.38 * point.normal.z + 0.07 * point.normal.x;
    float loss_in_hall = point.loftiness * mix(0.3, 0.97, sqrt(sqrt(point.height_share)));
    return indoor_lamp_color(mapped) * 1.9 * mapped.lamplight * facing_lamps * (1.0 - loss_in_hall);
}

RoomLight room_light_at(vec3 position, vec3 world_normal) {
    const float LOOKUP_OFFSET_M = 0.2;
    vec3 in_plan = position_in_plan(position);
    RoomPoint point = RoomPoint(
        direction_in_plan(world_normal),
        in_plan.z,
        saturate(in_plan.z / ceiling_height_m()),
        ramp(5.0, 22.0, ceiling_height_m()),
        dot(normalize(u_light_direction.xy + TINY), world_normal.xy) * (1.0 - u_darkness));
    MappedLight mapped = mapped_light_at(in_plan.xy + point.normal.xy * LOOKUP_OFFSET_M);

    // Daylight slants down to the floor, and comes up to the ceiling from the street.
    vec2 way = mapped.way_to_windows;
    vec3 to_windows = normalize(vec3(way, mix(0.6, -0.35, point.height_share)) + TINY);
    float facing_windows = mix(
        0.4 + 0.2 * point.normal.z,
        saturate(0.12 + dot(point.normal, to_windows)),
        saturate(1.3 * length(way)));

    RoomLight light;
    light.daylight = window_light() * 2.3 * mapped.daylight
        * daylight_past_furniture(mapped, in_plan.xy, point.height_m)
        * mix(1.0, 0.4 * sunny_side_gain(point), point.loftiness);
    light.bounced = bounced_light(mapped, point);
    light.total = (light.daylight * facing_windows + lamplight_on(mapped, point) + light.bounced)
        * room_occlusion(mapped, point);
    vec2 axis = u_plan_frame.zw;
    light.to_windows =
        vec3(axis * to_windows.x + vec2(-axis.y, axis.x) * to_windows.y, to_windows.z);
    return light;
}
#endif
