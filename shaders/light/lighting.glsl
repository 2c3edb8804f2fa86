// The light that reaches a point: from the sun, the sky and the walls around, and the lamps.

uniform sampler2DShadow u_shadows;
uniform mat3 u_light_axes;
// Each cascade's centre in the light's axes, and the reciprocal of its radius.
uniform vec4 u_cascades[CASCADES];
// The light of the street lamps on the ground (as a square root), the way to them, and that ground's height.
uniform sampler2D u_lamp_map;
// The mean height of the buildings round about, and how shallow the water is.
uniform sampler2D u_canyon_map;
// The maps' corner, and the reciprocal of their size.
uniform vec4 u_map_area;

const vec3 LAMPLIGHT = vec3(1.0, 0.72, 0.42);

vec2 on_map(vec3 at) {
    return (at.xy - u_map_area.xy) * u_map_area.zw;
}

float sun_visibility(vec3 position, vec3 normal) {
    vec3 at = u_light_axes * position;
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

vec3 lamplight(vec3 at, vec3 normal) {
#if LAMPS
    vec4 lamps = textureLod(u_lamp_map, on_map(at), 0.0);
    float height_m = abs(at.z - STREET_LEVEL_M - lamps.a * LAMP_RANGE_M);
    vec3 toward = normalize(vec3(lamps.gb * 2.0 - 1.0, (8.0 - height_m) * 0.11) + 1e-4);
    float falloff = ramp(15.0, 4.0, height_m);
    return LAMPLIGHT * (u_lamps * lamps.r * lamps.r * falloff * falloff * (0.35 + 1.1 * saturate(dot(normal, toward))));
#else
    return vec3(0.0);
#endif
}

// The light from all around, and in w how far the buildings round about rise above this point.
vec4 ambient_light(vec3 at, vec3 normal) {
    float height_m = at.z - STREET_LEVEL_M;
    float canyon = textureLod(u_canyon_map, on_map(at), 0.0).r;
    float walled_m = max(canyon * canyon * CANYON_RANGE_M - height_m, 0.0);
    // Down a canyon, warm light off the walls takes the place of part of the sky.
    float enclosure = walled_m / (walled_m + 30.0);
    vec3 bounce = (u_light_color * (0.25 + 0.75 * saturate(u_light_direction.z)) + u_skylight)
                * (vec3(0.19, 0.165, 0.13) + 0.16 * u_snow);
    vec3 sky = mix(u_skylight, horizon_color(normal) * 0.6 + u_skylight * 0.5, 0.6 * (1.0 - abs(normal.z)));
    vec3 ambient = mix(bounce * 0.8, sky, (0.58 + 0.42 * normal.z) * (1.0 - 0.62 * enclosure)) + bounce * 0.3;
    ambient *= 1.0 - 0.2 * enclosure;
    // A diorama is lit to be read, even at night.
    ambient += vec3(0.03, 0.045, 0.085) * u_darkness * u_parallel.w;
    // The city's own glow, which is strongest near the street.
    ambient += vec3(0.034, 0.027, 0.02) * u_lamps * (0.12 + enclosure) / (1.0 + max(height_m, 0.0) / 50.0);
    return vec4(ambient, walled_m);
}

// The share of each colour that gets through the air from `offset`. The air thins with height, so
// its density is averaged along the ray.
vec3 clearness(vec3 offset) {
    float distance_m = length(offset);
    float thinning = 1.0 / (1.0 + max(u_eye.z + offset.z * 0.5, 0.0) / 900.0);
    float depth = u_haze * distance_m * (thinning + distance_m / 45000.0);
#if QUALITY == 0
    return vec3(exp(-depth));
#else
    return exp(-depth * mix(vec3(0.8, 0.95, 1.25), vec3(1.0), u_cloud));
#endif
}
