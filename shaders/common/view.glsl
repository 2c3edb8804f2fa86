// The camera and the clock. Positions are metres in the grid frame, with z up from sea level.

uniform vec3 u_eye;
// In an orthographic view, the direction of view and 1. Under perspective it is zero.
uniform vec4 u_orthographic;
// While a reflection is drawn, the mirror's height; otherwise far under the ground.
uniform float u_mirror_height;
// Wraps to 0 every hour.
uniform float u_seconds;

const float SECONDS_PER_HOUR = 3600.0;

bool is_orthographic() {
    return u_orthographic.w > 0.0;
}

// `is_orthographic` as 1 or 0.
float orthographic_factor() {
    return u_orthographic.w;
}

vec3 orthographic_direction() {
    return u_orthographic.xyz;
}

bool is_drawing_reflection() {
    return u_mirror_height > -1e3;
}

// From 0 to 1. Whatever drifts moves by whole repeats in an hour, so nothing jumps when this wraps.
float share_of_hour() {
    return u_seconds / SECONDS_PER_HOUR;
}
