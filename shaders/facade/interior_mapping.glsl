// Interior mapping: the room behind a window is a box, and one ray-box test says what shows of it.
//
// A room's frame has x along the window, y up and z inwards, in metres from its lower left corner.

struct RoomRay {
    // Where it passes through the glass.
    vec2 entry_m;
    vec3 direction;
};

struct RoomHit {
    vec3 point_m;
    bool is_floor_or_ceiling;
    bool is_side_wall;
};

// What is seen through a window.
struct Interior {
    vec3 color;
    // 1 at the glass and 0 at the back wall. Daylight falls off with it.
    float nearness;
};

RoomHit hit_room(RoomRay ray, vec3 size_m) {
    vec3 origin = vec3(ray.entry_m, 0.0);
    // To the side wall, the floor or ceiling, and the back wall that the ray is heading for.
    vec3 distances_m = abs(step(0.0, ray.direction) * size_m - origin)
        / max(abs(ray.direction), 1e-4);
    float distance_m = min(min(distances_m.x, distances_m.y), distances_m.z);
    vec3 point_m = origin + ray.direction * distance_m;
    return RoomHit(point_m, distance_m == distances_m.y, distance_m == distances_m.x);
}

// How far along its wall a hit is, and how high.
vec2 position_on_wall_m(RoomHit hit) {
    return vec2(hit.is_side_wall ? hit.point_m.z : hit.point_m.x, hit.point_m.y);
}

// Where a ray crosses an upright plane so far behind the glass. Furniture is drawn flat on these.
vec2 position_at_depth_m(RoomRay ray, float depth_m) {
    return ray.entry_m + ray.direction.xy * (depth_m / ray.direction.z);
}

bool looks_down(RoomRay ray) {
    return ray.direction.y < 0.0;
}
