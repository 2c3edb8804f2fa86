// Sun, shadow, sky, lamps and haze on a surface.

in vec3 v_offset;
in vec3 v_normal;
in vec3 v_color;
in vec4 v_data;
flat in ivec3 v_kind;
flat in vec2 v_state;
out vec4 o_color;

uniform sampler2DShadow u_shadows;
uniform mat3 u_light_axes;
// Each cascade's centre in the light's axes, and the reciprocal of its radius.
uniform vec4 u_cascades[CASCADES];
// The light of the street lamps on the ground (as a square root), and the way to them.
uniform sampler2D u_lamp_map;
// The mean height of the buildings round about.
uniform sampler2D u_canyon_map;
// The maps' corner, and the reciprocal of their size.
uniform vec4 u_map_area;
// How far lamps are on, and how far lit windows show, from 0 to 1.
uniform float u_lamps;
uniform float u_darkness;
// Per metre at sea level.
uniform float u_haze;

const vec3 LAMPLIGHT = vec3(1.0, 0.72, 0.42);

struct Surface {
    vec3 albedo;
    vec3 normal;
    // The share of light mirrored head-on, and how much of a mirror the surface is at all.
    vec3 reflectance;
    float gloss;
    vec3 glow;
    // The shares of the sun and of the sky that small things close by let through.
    float sunlit;
    float openness;
};

Surface matte(vec3 albedo) {
    return Surface(albedo, normalize(v_normal), vec3(0.04), 0.0, vec3(0.0), 1.0, 1.0);
}

vec3 world_position() {
    return v_offset + u_eye;
}

// From the eye to this point.
vec3 view_ray() {
    return u_parallel.w > 0.0 ? u_parallel.xyz : normalize(v_offset);
}

// Coordinates that lie in a level or an upright surface, in metres.
vec2 surface_coordinates() {
    vec3 at = world_position();
    return abs(v_normal.z) > 0.7 ? at.xy : vec2(abs(v_normal.x) > abs(v_normal.y) ? at.y : at.x, at.z);
}

float sun_visibility(vec3 normal) {
    vec3 at = u_light_axes * world_position();
    vec4 cascade = u_cascades[CASCADES - 1];
    int chosen = CASCADES - 1;
    for (int finer = CASCADES - 2; finer >= 0; finer--) {
        vec2 reach = abs(at.xy - u_cascades[finer].xy) * u_cascades[finer].w;
        if (max(reach.x, reach.y) < 0.98) {
            cascade = u_cascades[finer];
            chosen = finer;
        }
    }
    // Looking up a little way off the surface keeps it from shadowing itself.
    float texel_m = 2.0 / (cascade.w * SHADOW_TEXELS);
    at += (u_light_axes * normal * 1.5 + vec3(0.0, 0.0, 0.7)) * texel_m - cascade.xyz;
    vec2 within = at.xy * cascade.w;
    vec2 tile = vec2(chosen & 1, chosen >> 1);
    const vec2 TILES = vec2(2.0, float((CASCADES + 1) / 2));
    vec3 lookup = vec3((within * 0.5 + 0.5 + tile) / TILES, 0.5 - 0.5 * at.z / SHADOW_DEPTH_M);
#if QUALITY == 0
    float lit = textureLod(u_shadows, lookup, 0.0);
#else
    vec3 texel = vec3(1.0 / (TILES * SHADOW_TEXELS), 0.0);
    float lit = 0.25 * (textureLod(u_shadows, lookup + texel * vec3(0.8, 0.3, 0.0), 0.0)
        + textureLod(u_shadows, lookup + texel * vec3(-0.3, 0.8, 0.0), 0.0)
        + textureLod(u_shadows, lookup + texel * vec3(-0.8, -0.3, 0.0), 0.0)
        + textureLod(u_shadows, lookup + texel * vec3(0.3, -0.8, 0.0), 0.0));
#endif
    return mix(lit, 1.0, chosen == CASCADES - 1 ? ramp(0.85, 0.98, max(abs(within.x), abs(within.y))) : 0.0);
}

vec3 lamplight(vec2 on_map, vec3 normal, float height_m) {
    vec4 lamps = textureLod(u_lamp_map, on_map, 0.0);
    height_m = abs(height_m - lamps.a * LAMP_RANGE_M);
    vec3 toward = normalize(vec3(lamps.gb * 2.0 - 1.0, (8.0 - height_m) * 0.11) + 1e-4);
    float falloff = ramp(15.0, 4.0, height_m);
    return LAMPLIGHT * (u_lamps * lamps.r * lamps.r * falloff * falloff * (0.35 + 1.1 * saturate(dot(normal, toward))));
}

// What a mirror shows: the sky, above a made-up skyline as high as the buildings round about.
vec3 surroundings(vec3 ray, float walled_m, vec3 ambient) {
    vec3 sky = rough_sky(ray);
    float skyline = walled_m / (walled_m + 45.0);
    vec3 town = ambient * 0.42 + u_light_color * 0.05;
#if QUALITY > 0
    vec3 at = world_position() + ray / (length(ray.xy) + 0.05) * 70.0;
    vec4 tower = dice(cell_key(floor(at.xy / 26.0)));
    skyline *= 0.35 + tower.x;
    town *= (0.45 + 1.1 * tower.y) * (1.0 - 0.3 * step(0.5, fract(at.z / 3.6)) * ramp(220.0, 60.0, length(v_offset)));
#endif
    return mix(town, sky, ramp(-0.03, 0.03, ray.z - skyline + 0.06));
}

// The air thins with height, so haze is averaged along the ray.
vec3 hazed(vec3 color, vec3 ray) {
    float distance_m = length(v_offset);
    float thinning = 1.0 / (1.0 + max(u_eye.z + v_offset.z * 0.5, 0.0) / 1100.0);
    float depth = u_haze * distance_m * (thinning + distance_m / 70000.0);
    return mix(horizon_color(ray), color, exp(-depth * vec3(0.82, 0.95, 1.2)));
}

vec3 shade(Surface surface) {
    vec3 ray = view_ray();
    vec3 at = world_position();
    vec3 normal = surface.normal;
    vec2 on_map = (at.xy - u_map_area.xy) * u_map_area.zw;
    float height_m = at.z - STREET_LEVEL_M;
    float canyon = textureLod(u_canyon_map, on_map, 0.0).r;
    float walled_m = max(canyon * canyon * CANYON_RANGE_M - height_m, 0.0);

    // Down a canyon, warm light off the walls takes the place of part of the sky.
    float enclosure = walled_m / (walled_m + 30.0);
    vec3 bounce = (u_light_color * (0.25 + 0.75 * saturate(u_light_direction.z)) + u_skylight) * vec3(0.19, 0.165, 0.13);
    vec3 sky = mix(u_skylight, horizon_color(normal) * 0.6 + u_skylight * 0.5, 0.6 * (1.0 - abs(normal.z)));
    vec3 ambient = mix(bounce * 0.8, sky, (0.58 + 0.42 * normal.z) * (1.0 - 0.62 * enclosure)) + bounce * 0.3;
    ambient *= 1.0 - 0.25 * enclosure;
    // The city's own glow, which is strongest near the street.
    ambient += vec3(0.034, 0.027, 0.02) * u_lamps * (0.12 + enclosure) / (1.0 + max(height_m, 0.0) / 50.0);

    float sun = surface.sunlit * sun_visibility(normalize(v_normal));
    float facing = dot(normal, u_light_direction);
#ifdef MATERIAL_LEAVES
    // Leaves pass light as well as reflect it.
    facing = 0.42 + 0.5 * max(facing, -0.3);
    sun = 0.14 + 0.86 * sun;
#endif
    vec3 light = u_light_color * (saturate(facing) * sun) + ambient * surface.openness;
    if (u_lamps > 0.0) light += lamplight(on_map, normal, height_m);
    vec3 color = surface.albedo * light + surface.glow;

#if !defined(MATERIAL_LEAVES) && !defined(MATERIAL_GROUND) && !defined(MATERIAL_ROAD) && !defined(FIGURE)
    if (surface.gloss > 0.0) {
        vec3 mirrored = reflect(ray, normal);
        float grazing = 1.0 - saturate(-dot(ray, normal));
        grazing *= grazing;
        vec3 fresnel = mix(surface.reflectance, vec3(0.9), grazing * grazing * 0.8) * surface.gloss;
        float off_sun = 1.0 - dot(mirrored, u_light_direction);
        vec3 glint = u_light_color * (sun * 14.0 / (1.0 + off_sun * (260.0 + 30000.0 * off_sun)));
        color = color * (1.0 - fresnel) + fresnel * (surroundings(mirrored, walled_m, ambient) + glint);
    }
#endif
    return hazed(color, ray);
}
