// Which windows are lit.

// A number that changes each night.
uniform int u_night;

// The light that a room's own lamps give, fading to the building's average as windows merge.
vec3 room_lamps(vec2 cell, uint building, uint wall, bool is_office, float share, vec2 blur) {
    uint night = uint(u_night) * 0x632be5abu;
    vec4 habits = random4(building + night);
    float occupancy = max(share, 0.0) * (0.45 + habits.x);
    // Offices are lit several bays at a time.
    vec2 suite = vec2(floor(cell.x / (is_office ? 3.0 : 1.0)), cell.y);
    vec4 tonight = random4(cell_key(suite) + wall + night);
    float warmth = is_office ? habits.y * 0.75 + 0.15 * tonight.y : 1.0 - tonight.y * tonight.y * tonight.y * 0.8;
    float merged = ramp(0.9, 2.6, max(blur.x / (is_office ? 2.0 : 1.0), blur.y));
    float lit = mix(step(tonight.x, occupancy) * (0.4 + 1.2 * tonight.z * tonight.z), occupancy * 0.8, merged);
    return mix(vec3(0.78, 0.9, 1.0), vec3(1.25, 0.74, 0.34), mix(warmth, is_office ? habits.y : 0.85, merged)) * lit;
}
