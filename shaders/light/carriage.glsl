// The bus, the train or the ferry's saloon that the player is in.

#include "common/environment.glsl"

// The middle of its floor on the map, and the unit vector along it.
uniform vec4 u_carriage_frame;
// Half its length, half its width, and the levels of its floor and its roof. All are 0 for none.
uniform vec4 u_carriage_box;

const vec3 CARRIAGE_LAMPS = vec3(1.0, 0.96, 0.88);

bool is_in_carriage(vec3 position) {
    vec2 offset = position.xy - u_carriage_frame.xy;
    vec2 axis = u_carriage_frame.zw;
    vec2 local = vec2(dot(offset, axis), dot(offset, vec2(-axis.y, axis.x)));
    return all(lessThan(abs(local), u_carriage_box.xy))
        && position.z > u_carriage_box.z && position.z < u_carriage_box.w;
}

// What the lamps of any such vehicle add to a white surface in it. They are on all day, but an eye
// that has adapted to daylight makes little of them.
vec3 carriage_lamplight(vec3 normal) {
    float facing_lamps = 0.8 + 0.12 * normal.z + 0.2 * abs(normal.z) + 0.12 * normal.x;
    return CARRIAGE_LAMPS * mix(0.26, 0.6, u_lamp_brightness) * facing_lamps;
}
