// Places a raindrop or a snowflake in a box that moves with the eye. A drop that leaves the box
// comes back in on the other side, so each keeps its place in the world as the eye moves.

#include "common/wind.glsl"
#include "light/ambient.glsl"
#include "light/carriage.glsl"

uniform mat4 u_projection;
// Read it through the three functions below.
uniform vec4 u_fall;

// Where the drop starts, from 0 to 1 across the box. It serves as three random numbers too.
layout(location = 0) in vec3 a_start;
// Which corner of the drop's quad this is, and in z the least intensity at which the drop falls.
layout(location = 3) in vec4 a_corner_and_rank;

out vec2 v_on_quad;
// The drop's light, and its opacity in the middle.
out vec4 v_drop;

// How hard it is falling, from 0 to 1.
float intensity() {
    return u_fall.x;
}

bool is_snow() {
    return u_fall.y > 0.5;
}

float pixel_size_m(float distance_m) {
    return u_fall.z + u_fall.w * distance_m;
}

vec3 fall_velocity_mps() {
    return is_snow() ? vec3(0.6 * DOWNWIND, -1.1) : vec3(1.4 * DOWNWIND, -9.0);
}

// The side of this drop's box. Under perspective there are three nested boxes, so that the fall is
// dense close by and still reaches far.
float box_side_m(float rank) {
    const float SMALLEST_BOX_M = 11.0;
    const float ORTHOGRAPHIC_BOX_PX = 1500.0;
    if (is_orthographic()) return exp2(ceil(log2(pixel_size_m(0.0) * ORTHOGRAPHIC_BOX_PX)));
    float box_index = floor(fract(rank * 97.0) * 3.0);
    return SMALLEST_BOX_M * exp2(box_index * 1.2);
}

vec3 drop_from_eye(float box_m) {
    vec3 own_velocity_mps = fall_velocity_mps() * (0.8 + 0.4 * a_start.yzx);
    vec3 boxes_per_hour = floor(own_velocity_mps * SECONDS_PER_HOUR / box_m);
    vec3 in_box = fract(a_start + fract(boxes_per_hour * share_of_hour()) - u_eye / box_m);
    vec3 from_eye = (in_box - 0.5) * box_m;
    if (is_snow()) {
        const float FLUTTER_M = 0.25;
        from_eye.xy += FLUTTER_M * sin(u_seconds * PI * vec2(0.4, 0.3) + a_start.zx * 90.0);
    }
    return from_eye;
}

// A quad that faces the eye.
struct Billboard {
    // Unit vectors across the drop and along it, and its half size in those directions.
    vec3 across;
    vec3 along;
    vec2 half_size_m;
    float opacity;
};

// A drop is drawn at least a pixel wide, and fainter to make up for it.
Billboard shape_drop(vec3 from_eye) {
    float distance_m = length(from_eye);
    vec3 ray = is_orthographic() ? orthographic_direction() : from_eye / distance_m;
    vec2 true_half_size_m = is_snow() ? vec2(0.012 + 0.012 * a_start.x) : vec2(0.0013, 0.11);
    vec2 min_half_size_px = is_snow() ? vec2(1.1) : vec2(0.7, 5.0);
    Billboard drop;
    drop.half_size_m = max(true_half_size_m, pixel_size_m(distance_m) * min_half_size_px);
    drop.across = normalize(cross(fall_velocity_mps(), ray) + 1e-5);
    drop.along = is_snow() ? cross(drop.across, ray) : normalize(fall_velocity_mps());
    drop.opacity = (is_snow() ? 0.9 : 0.17) * max(true_half_size_m.x / drop.half_size_m.x, 0.4);
    return drop;
}

// A drop fades out before the side of its box, and before it would fill the view.
float distance_fade(float distance_m, float box_m) {
    return ramp(0.5, 0.4, distance_m / box_m) * ramp(0.7, 2.0, distance_m);
}

vec3 light_on_drop(vec3 position) {
    const vec3 UP = vec3(0.0, 0.0, 1.0);
    return ambient_at(position, UP).light * 1.25 + lamp_light(position, UP) * 1.1;
}

void main() {
    vec2 corner = a_corner_and_rank.xy;
    float rank = a_corner_and_rank.z;
    float box_m = box_side_m(rank);
    vec3 from_eye = drop_from_eye(box_m);
    Billboard drop = shape_drop(from_eye);
    float opacity = drop.opacity * step(rank, intensity()) * distance_fade(length(from_eye), box_m);
    if (is_in_carriage(u_eye + from_eye)) opacity = 0.0;

    v_on_quad = corner;
    v_drop = vec4(light_on_drop(u_eye + from_eye), opacity);
    vec3 to_corner = drop.across * corner.x * drop.half_size_m.x
        + drop.along * corner.y * drop.half_size_m.y;
    // An unseen drop shrinks to a point, which costs no pixels.
    gl_Position = u_projection * vec4(from_eye + to_corner * sign(opacity), 1.0);
}
