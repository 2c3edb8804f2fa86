// Rivers, sea and lakes: ripples that mirror the sky and the skyline, and glitter in the sun.

// Water that lies higher than this is a lake.
const float LAKE_M = 1.0;
const vec3 SHOAL = vec3(0.05, 0.15, 0.14);

// Speeds are whole tiles of noise an hour, so that nothing jumps when the clock wraps.
float hours() {
    return u_seconds / 3600.0;
}

// Of the surface, along x and y. Lakes are calm, and from high above the waves are smoothed.
vec2 wave_slope(vec3 at, vec4 swell) {
    vec2 slope = (swell.gb - 0.5) * 0.2;
#if QUALITY > 0
    slope += (texture(u_noise, at.xy * vec2(0.031, 0.047) - hours() * vec2(37.0, 61.0)).gb - 0.5) * 0.22;
    // Wavelets, which only show close by and catch the sun as glitter.
    slope += (texture(u_noise, at.xy * vec2(0.13, 0.09) + hours() * vec2(190.0, -140.0)).gb - 0.5) * 0.2;
#endif
    float roughness = at.z > LAKE_M ? 0.3 : 0.6 + 0.8 * swell.r;
    float nearness = 0.4 + 0.6 / (1.0 + max(u_eye.z, 0.0) / 150.0);
    return slope * (roughness * nearness);
}

vec3 mirror_image(vec3 at, vec3 reflected, vec2 slope) {
    // Far off, the waves that face the eye show more than those that face away.
    vec3 raised = normalize(vec3(reflected.xy, abs(reflected.z) + 0.05));
#if QUALITY > 0
    vec3 sky = clear_sky(raised);
    // At night the eye picks out the lights, which the ripples draw out into columns.
    float streaks = (at.z > LAKE_M ? 0.1 : 0.4) + 0.5 * u_lamps;
    return reflection(sky, sky, slope * vec2(0.05, 0.16), streaks);
#else
    return rough_sky(raised);
#endif
}

// A sharp lobe for the sun's disc, and a wide one for its glare.
vec3 glitter(vec3 reflected, float sun) {
    float off_sun = max(1.0 - dot(reflected, u_light_direction), 0.0);
    return u_light_color * (sun * (1.0 - u_cloud) * (30.0 * exp(-off_sun * 1400.0) + 1.2 * exp(-off_sun * 110.0)));
}

// The light that comes back out of the water.
vec3 upwelling(vec3 at, vec3 normal, vec4 swell, float sun) {
    vec3 color = v_color * (0.75 + 0.5 * swell.r);
#if QUALITY > 0
    float near_shore = textureLod(u_canyon_map, on_map(at), 0.0).g;
    color = mix(color, SHOAL, near_shore * step(at.z, LAKE_M));
    color *= 0.7 + 0.6 * textureLod(u_noise, at.xy * vec2(0.00016, 0.00006), 0.0).r;
#endif
    return color * (u_skylight + u_light_color * saturate(dot(normal, u_light_direction)) * (0.45 + 0.55 * sun));
}

// After Schlick, R = R0 + (R90 - R0)(1 - cos t)^4, where t is the angle of incidence. R90 is under 1, since waves
// never lie quite flat.
float reflectance(vec3 ray, vec3 normal) {
    const float R0 = 0.07;
    const float R90 = 0.75;
    float grazing = 1.0 - saturate(-dot(ray, normal));
    return R0 + (R90 - R0) * grazing * grazing * grazing * grazing;
}

float sun_on_water(vec3 at) {
#if QUALITY > 0
    return sun_visibility(at, vec3(0.0, 0.0, 1.0));
#else
    return 1.0;
#endif
}

void main() {
    vec3 at = world_position();
    vec3 ray = view_ray();
    vec4 swell = texture(u_noise, at.xy * vec2(0.0062, 0.0035) + hours() * vec2(11.0, 4.0));
    vec2 slope = wave_slope(at, swell);
    vec3 normal = normalize(vec3(slope, 1.0));
    vec3 reflected = reflect(ray, normal);
    float sun = sun_on_water(at);
    vec3 from_above = mirror_image(at, reflected, slope) + glitter(reflected, sun);
    vec3 from_below = upwelling(at, normal, swell, sun);
    o_color = exposed(hazed(mix(from_below, from_above, reflectance(ray, normal)), ray));
}
