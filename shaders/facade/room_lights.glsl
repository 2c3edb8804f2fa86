// Which windows are lit tonight, and in what colour.

#include "common/noise.glsl"

// A number that changes each night.
uniform int u_night;

// The wall that a room looks out of.
struct LitWall {
    uint building;
    // A key for random numbers that tells this wall from the building's others.
    uint key;
    bool is_office;
    // The share of the building's windows that are lit, or less than 0 if it has no power.
    float lit_share;
};

// For the cheaper shaders, which light all of a building's walls alike.
LitWall any_wall_of(uint building, bool is_office, float lit_share) {
    return LitWall(building, building * GOLDEN_MULTIPLIER, is_office, lit_share);
}

// The light of a room's own lamps. `bay` is its column and floor. As `pixel_in_bays` grows and the
// windows merge, it fades to the building's average.
vec3 room_light(LitWall wall, vec2 bay, vec2 pixel_in_bays) {
    const vec3 FLUORESCENT = vec3(0.78, 0.9, 1.0);
    const vec3 INCANDESCENT = vec3(1.25, 0.74, 0.34);
    uint night_key = uint(u_night) * 0x632be5abu;
    vec4 building_random = random4(wall.building + night_key);
    float lit_share = max(wall.lit_share, 0.0) * (0.45 + building_random.x);
    float office_warmth = building_random.y;

    // Offices are lit several bays at a time.
    vec2 room = vec2(floor(bay.x / (wall.is_office ? BAYS_PER_OFFICE : 1.0)), bay.y);
    vec4 room_random = random4(cell_key(room) + wall.key + night_key);
    float is_on = step(room_random.x, lit_share);
    float brightness = is_on * (0.4 + 1.2 * room_random.z * room_random.z);
    float warmth = wall.is_office
        ? office_warmth * 0.75 + 0.15 * room_random.y
        : 1.0 - room_random.y * room_random.y * room_random.y * 0.8;

    float mean_brightness = lit_share * 0.8;
    float mean_warmth = wall.is_office ? office_warmth : 0.85;
    float pixel_in_rooms = max(pixel_in_bays.x / (wall.is_office ? 2.0 : 1.0), pixel_in_bays.y);
    float merged = ramp(0.9, 2.6, pixel_in_rooms);
    vec3 color = mix(FLUORESCENT, INCANDESCENT, mix(warmth, mean_warmth, merged));
    return color * mix(brightness, mean_brightness, merged);
}
