// What glass and bodywork reflect. At High that is the probe, and beyond its reach the sky and the
// real buildings round about. Below High, the sky shows above a made-up skyline that is as
// high as those.

#include "common/noise.glsl"
#include "common/varyings.glsl"
#include "common/wind.glsl"
#include "light/neighbours.glsl"
#include "light/probe.glsl"

// The weight in Schlick's approximation of the Fresnel term, (1 - cos t)^4, where t is the angle of
// incidence. Schlick's own power is 5; this one is cheaper.
float fresnel_weight(float cos_incidence) {
    float grazing = 1.0 - saturate(cos_incidence);
    float grazing_squared = grazing * grazing;
    return grazing_squared * grazing_squared;
}

// What glass and bodywork reflect at a grazing angle (F90).
const vec3 GRAZING_REFLECTANCE = vec3(0.9);

// The sine of the skyline's elevation, roughly.
float skyline_sine(Ambient ambient) {
    return ambient.canyon_depth_m / (ambient.canyon_depth_m + 45.0);
}

vec3 mean_wall_color(Ambient ambient) {
    return ambient.light * 0.36 + u_light_color * 0.045;
}

#if QUALITY == QUALITY_LOW
// What is seen along a reflected ray.
vec3 surroundings(vec3 ray, Ambient ambient, float gloss) {
    vec3 sky = mix(u_horizon_opposite, u_zenith, saturate(ray.z * 1.6));
    float above_skyline = ramp(-0.1, 0.2, ray.z - skyline_sine(ambient));
    return mix(mean_wall_color(ambient), sky, above_skyline);
}

#elif QUALITY == QUALITY_HIGH
// The sky with a rough likeness of its clouds.
vec3 reflected_sky(vec3 ray) {
    vec2 on_layer = ray.xy / (max(ray.z, 0.0) + 0.12) * 0.045 + cloud_drift();
    float density = textureLod(u_noise, on_layer, 0.0).r;
    float cover = ramp(0.52, 0.68, density) * ramp(0.02, 0.2, ray.z) * (1.0 - u_cloud);
    return mix(rough_sky(ray), u_skylight + u_light_color * 0.45, cover);
}

// What the map of roofs says of a reflected ray. With no `search`, it meets only sky or ground.
vec3 mapped_surroundings(vec3 ray, Ambient ambient, bool search) {
    vec3 origin = world_position() + v_normal * 2.5;
    Neighbour neighbour = find_neighbour(origin, ray, search);
    float path_m = length(v_from_eye) + 400.0 * orthographic_factor() + neighbour.distance_m;
#ifdef MATERIAL_FACADE
    float pixel_m = 0.2 + 0.002 * path_m;
#else
    // A curved panel takes in much of the street in each pixel.
    float pixel_m = 1.2 + 0.03 * path_m;
#endif
    float is_under_horizon = ramp(0.02, -0.12, ray.z);
    vec3 open = mix(reflected_sky(ray), 0.4 * mean_wall_color(ambient), is_under_horizon);
    bool meets_ground_first = neighbour.position.z < ground_level_m(origin);
    if (!neighbour.is_hit || meets_ground_first) return open;
#ifdef MATERIAL_FACADE
    return neighbour_color(neighbour, ray, pixel_m);
#else
    // The map's texels would show as blotches on a smooth panel.
    return mix(neighbour_color(neighbour, ray, pixel_m), mean_wall_color(ambient), 0.6);
#endif
}

// What is seen along a reflected ray. A surface with little `gloss` is not worth a search, and
// blurs what it mirrors.
vec3 surroundings(vec3 ray, Ambient ambient, float gloss) {
#if defined(VERTEX) || !(defined(MATERIAL_FACADE) || defined(MATERIAL_SOLID))
    return mapped_surroundings(ray, ambient, gloss > 0.5);
#else
#ifdef MATERIAL_FACADE
    float lod = ramp(15.0, 100.0, length(v_from_eye));
#else
    const float TEXELS_PER_RAD = 260.0;
    float lod = clamp(log2(length(fwidth(ray)) * TEXELS_PER_RAD), 4.0 - 4.0 * gloss, 4.0);
#endif
    vec4 probed = look_in_probe(ray, lod);
    vec3 mapped = mapped_surroundings(ray, ambient, gloss > 0.5 && probe_share() < 1.0);
    // Too steep for the probe, a ray meets the sky or else the towers round about.
    vec3 overhead = mix(reflected_sky(ray), mean_wall_color(ambient), 0.7 * skyline_sine(ambient));
    return mix(mapped, mix(overhead, probed.rgb, probed.a), probe_share());
#endif
}

#else
struct WallHit {
    vec3 position;
    float distance_m;
    // How far along the row of made-up buildings it is.
    float along_m;
};

// A facade reflects a wall across the street, and a small thing a ring of walls around it.
WallHit hit_made_up_wall(vec3 ray) {
    WallHit hit;
#ifdef MATERIAL_FACADE
    const float STREET_WIDTH_M = 28.0;
    hit.distance_m = STREET_WIDTH_M / max(dot(ray, v_normal), 0.04);
    hit.position = world_position() + ray * hit.distance_m;
    hit.along_m = dot(hit.position.xy, vec2(-v_normal.y, v_normal.x));
#else
    const float RING_RADIUS_M = 22.0;
    hit.distance_m = RING_RADIUS_M / (length(ray.xy) + 0.05);
    hit.position = world_position() + ray * hit.distance_m;
    hit.along_m = hit.position.x + hit.position.y;
#endif
    return hit;
}

struct MadeUpBuilding {
    // Above the reflecting point.
    float height_m;
    // A factor for the walls' mean colour.
    vec3 tint;
};

MadeUpBuilding made_up_building(float along_m, Ambient ambient) {
    const float FRONTAGE_M = 24.0;
    const vec3 WARM = vec3(1.08, 1.0, 0.92);
    const vec3 COOL = vec3(0.9, 1.0, 1.15);
    vec4 random = random4(cell_key(vec2(floor(along_m / FRONTAGE_M), 3.0)));
    float height_m = ambient.canyon_depth_m * (0.3 + 1.1 * random.x);
    float brightness = 0.65 + 1.1 * random.y * random.y;
    return MadeUpBuilding(height_m, brightness * mix(WARM, COOL, random.z));
}

// What is seen along a reflected ray.
vec3 surroundings(vec3 ray, Ambient ambient, float gloss) {
    WallHit hit = hit_made_up_wall(ray);
    MadeUpBuilding building = made_up_building(hit.along_m, ambient);
    // The buildings fade to an even skyline before they are finer than the pixels.
    float path_m = length(v_from_eye) + 1e3 * orthographic_factor() + hit.distance_m;
    float pixel_m = path_m * hit.distance_m * 8e-5;
    float detail = ramp(2.5, 0.6, pixel_m);

    vec3 wall = mean_wall_color(ambient) * mix(vec3(1.0), building.tint, detail);
#ifdef MATERIAL_FACADE
    const float FLOOR_HEIGHT_M = 3.6;
    float in_windows = stripes(hit.position.z / FLOOR_HEIGHT_M, 0.25, 0.8, pixel_m + 0.1);
    wall *= 1.1 - 0.3 * in_windows;
#endif
    bool hits_ground = hit.position.z < ground_level_m(world_position());
    wall *= hits_ground ? 0.5 : 1.0;

    float above_roof_m = hit.position.z - world_position().z - building.height_m;
    float above_roof = ramp(-1.0, 1.0, above_roof_m / (0.3 + pixel_m));
    float above_skyline = ramp(-0.03, 0.33, ray.z - 0.85 * skyline_sine(ambient) + 0.06);
    return mix(wall, rough_sky(ray), mix(above_skyline, above_roof, detail));
}
#endif
