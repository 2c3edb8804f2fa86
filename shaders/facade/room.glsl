// A living room or an office, as it is seen through its window. `random` is four numbers of the
// room's own, from 0 to 1, which choose its colours and place its furniture.

#include "facade/interior_mapping.glsl"

const float ROOM_DEPTH_M = 4.6;
// As shares of the room's size.
const vec3 CEILING_LAMP = vec3(0.5, 0.85, 0.4);

vec3 room_ceiling(RoomHit hit, vec3 size_m) {
    vec2 from_lamp_m = hit.point_m.xz - CEILING_LAMP.xz * size_m.xz;
    float on_lamp = ramp(0.42, 0.3, length(from_lamp_m * vec2(0.8, 1.3)));
    return vec3(0.2 + 0.9 / (1.0 + dot(from_lamp_m, from_lamp_m)) + 3.5 * on_lamp);
}

// Paint, with a picture and a door or a bookcase.
vec3 room_wall(RoomHit hit, vec3 size_m, vec4 random) {
    const vec3 MAGNOLIA = vec3(0.78, 0.74, 0.66);
    const vec3 TIMBER = vec3(0.26, 0.17, 0.1);
    const float DOOR_HEIGHT_M = 2.1;
    const float SHELVES_PER_M = 2.6;
    vec2 on_wall_m = position_on_wall_m(hit);
    vec3 color = mix(MAGNOLIA, random.gbr, 0.22);

    vec2 from_picture_m = abs(on_wall_m - vec2(0.8 + 1.6 * random.x, 1.75));
    bool is_picture = from_picture_m.x < 0.25 + 0.3 * random.y && from_picture_m.y < 0.34;
    if (is_picture) color = mix(random.brg, vec3(0.4), 0.6) * 0.5;

    bool is_door = abs(on_wall_m.x - 3.4 + 2.6 * random.w) < 0.42 && on_wall_m.y < DOOR_HEIGHT_M;
    bool has_shelves = random.z < 0.5;
    float shelf_shadows = has_shelves ? 0.4 + step(0.3, fract(on_wall_m.y * SHELVES_PER_M)) : 1.0;
    if (is_door) color = TIMBER * shelf_shadows;

    // The lamp's light falls off into the corners.
    vec3 from_lamp_m = hit.point_m - CEILING_LAMP * size_m;
    float lamp_light = 0.16 + 2.6 / (1.6 + 0.75 * dot(from_lamp_m, from_lamp_m));
    return color * ((hit.is_side_wall ? 0.72 : 1.0) * lamp_light);
}

// Whether the ray meets the desk or the sofa that stands part of the way in.
bool meets_furniture(RoomRay ray, RoomHit hit, float room_width_m, vec4 random) {
    const float DEPTH_M = 1.5;
    float height_m = 0.8 + 0.4 * random.z;
    float middle_m = room_width_m * random.w;
    float half_width_m = 0.4 + 0.6 * random.y;
    vec2 point_m = position_at_depth_m(ray, DEPTH_M);
    bool is_within_outline = point_m.y < height_m && abs(point_m.x - middle_m) < half_width_m;
    return hit.point_m.z > DEPTH_M && is_within_outline;
}

Interior look_into_room(RoomRay ray, vec2 bay_size_m, vec4 random) {
    const vec3 FLOORBOARDS = vec3(0.3, 0.21, 0.14);
    const vec3 UPHOLSTERY = vec3(0.2, 0.14, 0.1);
    vec3 size_m = vec3(bay_size_m.x, bay_size_m.y * 0.9, ROOM_DEPTH_M);
    RoomHit hit = hit_room(ray, size_m);
    vec3 color;
    if (hit.is_floor_or_ceiling) {
        color = looks_down(ray) ? FLOORBOARDS : room_ceiling(hit, size_m);
    } else {
        color = room_wall(hit, size_m, random);
    }
    if (meets_furniture(ray, hit, size_m.x, random)) color = mix(UPHOLSTERY, random.rbg * 0.3, 0.4);
    return Interior(color, 1.0 - hit.point_m.z / size_m.z);
}
