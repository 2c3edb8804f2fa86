// The floors, walls and furniture of a storey.

#include "common/tone_mapping.glsl"
#include "light/indoors.glsl"
#include "light/shadows.glsl"
#include "interior/linings.glsl"

LinedPoint find_lined_point() {
    vec3 point = position_in_plan(world_position());
    vec3 normal = abs(direction_in_plan(v_normal));
    vec2 at_m = normal.z > LEVEL_NORMAL_Z
        ? point.xy : vec2(normal.x > normal.y ? point.y : point.x, point.z);
    return LinedPoint(at_m, length(fwidth(v_from_eye)) * 0.7 + 1e-4);
}

// The sun that comes in at the windows. Stained glass throws its colours along the rays.
vec3 sunlight_on(vec3 normal) {
    const float DIMMING = 0.85;
    vec2 across_rays = (u_light_axes * world_position()).xy;
    vec3 stain =
        0.3 + 1.6 * glass_color(textureLod(u_noise, across_rays * 0.06, 0.0).b * 2.4 - 0.65);
    return DIMMING * u_light_color * mix(vec3(1.0), stain, u_storey.w)
        * saturate(dot(normal, u_light_direction)) * sun_visibility(world_position(), normal);
}

// What a polished surface mirrors: a broad gleam of the windows, and the room at large.
vec3 gleam(Surface surface, RoomLight light) {
    vec3 ray = view_ray();
    vec3 reflected = reflect(ray, surface.normal);
    float grazing = pow(1.0 - saturate(-dot(ray, surface.normal)), 4.0);
    float towards_windows = pow(saturate(dot(reflected, light.to_windows)), 10.0);
    vec3 image = light.daylight * 3.5 * towards_windows
        + (light.total + light.bounced) * (0.55 + 0.35 * reflected.z);
    return image * surface.gloss * mix(surface.reflectance, vec3(0.55), grazing);
}

void main() {
    Surface surface = lined_surface(find_lined_point());
    RoomLight light = room_light_at(world_position(), surface.normal);
    vec3 diffuse = surface.albedo * (light.total + sunlight_on(surface.normal));
    o_color = to_frame_buffer(diffuse + gleam(surface, light) + surface.emission);
}
