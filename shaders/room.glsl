// Interior mapping: the room behind a window, from one ray-box test.

const float ROOM_DEPTH_M = 4.6;

// Rows of goods on shelves, which fade to their average with `blur`.
vec3 shelves(vec2 at, vec4 taste, float blur) {
    vec2 slot = at * vec2(4.5, 2.3);
    vec4 item = dice(cell_key(floor(slot)));
    vec3 goods = mix(taste.rgb, item.rgb, 0.55);
    float filled = step(0.12, fract(slot.y)) * step(fract(slot.y), 0.4 + 0.5 * item.a) * step(0.14, fract(slot.x));
    return mix(mix(vec3(0.42, 0.36, 0.28), goods * goods * 1.3, filled), vec3(0.4, 0.36, 0.3), saturate(blur * 5.0));
}

// `at` is where the ray enters, in metres from the bay's lower left; `ray` is along, up and inwards.
// Returns the colour of what it meets, and in w how near to the window that is.
vec4 room(vec2 at, vec3 ray, vec2 size, vec4 taste, bool is_shop, float blur) {
    vec3 box = vec3(size.x, size.y * 0.9, ROOM_DEPTH_M);
    vec3 reach = (step(0.0, ray) * box - vec3(at, 0.0)) / ray;
    float distance_m = min(min(reach.x, reach.y), reach.z);
    vec3 hit = vec3(at, 0.0) + ray * distance_m;
    vec3 color = mix(vec3(0.78, 0.74, 0.66), taste.gbr, 0.22);
    if (distance_m == reach.y) {
        vec2 from_lamp = hit.xz - vec2(0.5, 0.4) * box.xz;
        float lamp = ramp(0.42, 0.3, length(from_lamp * vec2(0.8, 1.3)));
        color = ray.y < 0.0 ? vec3(0.3, 0.21, 0.14) : vec3(0.55 + 0.5 / (1.0 + dot(from_lamp, from_lamp)) + 2.5 * lamp);
    } else {
        vec2 on_wall = vec2(distance_m == reach.x ? hit.z : hit.x, hit.y);
        vec2 from_picture = abs(on_wall - vec2(0.8 + 1.6 * taste.x, 1.75));
        if (is_shop && hit.y < 2.2) color = shelves(on_wall + taste.xy * vec2(40.0, 0.0), taste, blur);
        else if (from_picture.x < 0.25 + 0.3 * taste.y && from_picture.y < 0.34) color = taste.brg * 0.4;
        color *= (distance_m == reach.x ? 0.68 : 0.85) * (0.62 + 0.15 * hit.y);
    }
    // A desk, a sofa or a counter stands part of the way in.
    vec2 midway = at + ray.xy * (1.5 / ray.z);
    if (hit.z > 1.5 && midway.y < 0.8 + 0.4 * taste.z && abs(midway.x - size.x * taste.w) < 0.4 + 0.6 * taste.y) {
        color = mix(vec3(0.2, 0.14, 0.1), taste.rbg * 0.3, 0.4);
    }
    return vec4(color, 1.0 - hit.z / ROOM_DEPTH_M);
}
