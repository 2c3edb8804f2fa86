// Cumulus, which turns into a grey stratus as the cover grows, and cirrus above it.

#include "common/noise.glsl"
#include "common/wind.glsl"
#include "light/sky.glsl"

// A cloud begins at this density, in clear weather.
const float CLOUD_EDGE = 0.55;

// What the eye meets in the cumulus.
struct Cloud {
    float cover;
    // At its base, from 0 to 1.
    float density;
    // How much sunlight it lets through here.
    float translucence;
};

// Where a ray meets the clouds' base, in repeats of their texture and before they drift.
vec2 on_cloud_layer(vec3 ray) {
    return ray.xy / (max(ray.z, 0.0) + 0.1) * 0.052;
}

#if QUALITY == QUALITY_LOW
Cloud find_cloud(vec3 ray) {
    vec4 broad = texture(u_noise, on_cloud_layer(ray) + cloud_drift());
    float density = broad.r * 0.75 + broad.b * 0.25;
    float cover = smoothstep(0.0, 0.09, density + 0.45 * u_cloud - CLOUD_EDGE);
    return Cloud(cover, density, ramp(0.74, 0.52, density));
}

#else
float cloud_density(vec2 on_layer, float lod) {
    vec4 broad = textureLod(u_noise, on_layer, lod);
    vec4 billows = textureLod(u_noise, on_layer * 4.0 + broad.gb * 0.02, lod + 0.5);
    return broad.r * 0.72 + billows.g * 0.2 + billows.b * 0.08;
}

// A ray climbs through slices of the layer. Each needs more density than the one below, which
// heaps the clouds up over flat bases, and each is nearer to the light.
Cloud find_cloud(vec3 ray) {
    const int SLICES = QUALITY == QUALITY_HIGH ? 12 : 1;
    // As a share of the base's height.
    const float THICKNESS = 0.24;
    vec2 on_base = on_cloud_layer(ray);
    float lod = max(log2(length(fwidth(on_base)) * 512.0), 0.0);
    vec2 to_sun = normalize(u_light_direction.xy + TINY) * 0.006;
    // Staggered slices show no steps.
    float jitter = SLICES > 1 ? fract(dot(gl_FragCoord.xy, vec2(49.0, 37.0) / 64.0)) : 0.0;
    Cloud cloud = Cloud(0.0, 0.0, 0.0);
    for (int slice = 0; slice < SLICES; slice++) {
        float height = (float(slice) + jitter) / float(SLICES);
        vec2 on_slice = on_base * (1.0 + THICKNESS * height) + cloud_drift();
        float density = cloud_density(on_slice, lod);
        float depth = density + 0.45 * u_cloud - CLOUD_EDGE - 0.13 * height * height;
        float seen = smoothstep(0.0, 0.06, depth) * (1.0 - cloud.cover);
        // It is brightest where it thins towards the sun.
#if QUALITY == QUALITY_HIGH
        float thinning = density - cloud_density(on_slice + to_sun, lod);
#else
        float thinning = density - 0.11 - 0.72 * textureLod(u_noise, on_slice + to_sun, lod).r;
#endif
        float lit = 0.4 * ramp(0.11, 0.0, depth) + 0.7 * height + 0.05 + 8.0 * thinning;
        cloud.cover += seen;
        cloud.translucence += seen * saturate(lit);
        if (slice == 0) cloud.density = density;
    }
    cloud.translucence /= cloud.cover + TINY;
    return cloud;
}
#endif

// Thin streaks, which stay in the sun after the ground has lost it.
vec3 add_cirrus(vec3 sky, vec3 ray) {
#if QUALITY > QUALITY_LOW
    const mat2 DRAWN_OUT = mat2(0.8, 2.2, 0.9, -2.6);
    // They drift as the day goes by.
    vec2 on_layer = on_cloud_layer(ray) + 0.5 * u_sun_direction.xy;
    vec4 patches = texture(u_noise, on_layer * 0.8);
    float fibres = texture(u_noise, DRAWN_OUT * on_layer * vec2(0.6, 1.3) + patches.gb * 0.03).g;
    // Small cells break the fibres up into a mackerel sky.
    float cells = QUALITY == QUALITY_HIGH
        ? texture(u_noise, on_layer * 7.0 + patches.gb * 0.05).g : patches.b;
    float veil = smoothstep(0.5, 0.82, 0.54 * patches.r + 0.26 * fibres + 0.2 * cells)
        * ramp(0.0, 0.12, ray.z);
    vec3 light = 0.8 * u_horizon_sunward + 0.2 * u_light_color + 0.2 * u_skylight;
    return mix(sky, light, 0.8 * veil * (1.0 - u_cloud));
#else
    return sky;
#endif
}

// Lays the clouds over the sky and the `celestial` light beyond them.
vec3 add_clouds(vec3 sky, vec3 celestial, vec3 ray) {
    Cloud cloud = find_cloud(ray);
    float sunward = 0.5 + 0.5 * dot(ray, u_light_direction);
    float sunlit = 0.03 + cloud.translucence * (0.6 + 0.4 * sunward * sunward * sunward);
    // Once the sun has set, the afterglow still lights the thinner parts.
    vec3 afterglow = (0.5 * horizon_color(ray) + 0.2 * u_horizon_sunward)
        * (0.12 + cloud.translucence * u_darkness);
    vec3 cumulus = u_skylight * (0.42 + 0.4 * cloud.translucence) + horizon_color(ray) * 0.14
        + afterglow + u_light_color * sunlit;
    vec3 stratus = sky * (1.5 - 1.15 * cloud.density + 0.12 * cloud.translucence);
    vec3 behind = add_cirrus(sky, ray) + celestial * (1.0 - u_cloud);
    float cover = 0.97 * cloud.cover * ramp(0.01, 0.13, ray.z);
    return mix(behind, mix(cumulus, stratus, u_cloud), cover);
}
