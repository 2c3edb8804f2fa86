// Places a raindrop or a snowflake in a box that moves with the eye. A drop that leaves the box
// comes back in on the other side, so each keeps its place in the world as the eye moves.

uniform mat4 u_projection;
// How hard it is falling, 1 for snow, and the size of a pixel as x + y * distance.
uniform vec4 u_fall;

layout(location = 0) in vec3 position;
layout(location = 3) in vec4 data;
out vec2 v_corner;
out vec4 v_veil;

void main() {
    bool is_snow = u_fall.y > 0.5;
    // Three nested boxes, so that the fall is dense close by and still reaches far.
    float layer = floor(fract(data.z * 97.0) * 3.0);
    float box_m = u_parallel.w > 0.0 ? exp2(ceil(log2(u_fall.z * 1500.0))) : 11.0 * exp2(layer * 1.2);
    vec3 velocity = is_snow ? vec3(0.5, 0.3, -1.1) : vec3(1.2, 0.7, -9.0);
    // Whole boxes an hour, so that nothing jumps when the clock wraps.
    vec3 laps = floor(velocity * (0.8 + 0.4 * position.yzx) * 3600.0 / box_m);
    vec3 offset = (fract(position + fract(laps * (u_seconds / 3600.0)) - u_eye / box_m) - 0.5) * box_m;
    if (is_snow) offset.xy += 0.25 * sin(u_seconds * PI * vec2(0.4, 0.3) + position.zx * 90.0);

    float distance_m = length(offset);
    vec3 ray = u_parallel.w > 0.0 ? u_parallel.xyz : offset / distance_m;
    float pixel_m = u_fall.z + u_fall.w * distance_m;
    vec2 true_m = is_snow ? vec2(0.012 + 0.012 * position.x) : vec2(0.0013, 0.11);
    // A drop is drawn at least a pixel wide, and fainter to make up for it.
    vec2 half_m = max(true_m, pixel_m * (is_snow ? vec2(1.1) : vec2(0.7, 5.0)));
    vec3 across = normalize(cross(velocity, ray) + 1e-5);
    vec3 along = is_snow ? cross(across, ray) : normalize(velocity);
    float opacity = (is_snow ? 0.9 : 0.26) * max(true_m.x / half_m.x, 0.4) * step(data.z, u_fall.x);
    opacity *= ramp(0.5, 0.4, distance_m / box_m) * ramp(0.7, 2.0, distance_m);

    vec3 at = u_eye + offset;
    vec3 light = ambient_light(at, vec3(0.0, 0.0, 1.0)).rgb * 1.25 + lamplight(at, vec3(0.0, 0.0, 1.0)) * 1.1;
    v_corner = data.xy;
    v_veil = vec4(light, opacity);
    gl_Position = u_projection * vec4(offset + (across * data.x * half_m.x + along * data.y * half_m.y) * sign(opacity), 1.0);
}
