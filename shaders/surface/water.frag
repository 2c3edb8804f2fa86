// Rivers, sea and lakes: ripples that mirror the sky and the skyline, and glitter in the sun.

void main() {
    vec3 at = world_position();
    vec3 ray = view_ray();
    // Speeds are whole tiles an hour, so that nothing jumps when the clock wraps.
    float hours = u_seconds / 3600.0;
    vec4 swell = texture(u_noise, at.xy * vec2(0.0062, 0.0035) + hours * vec2(11.0, 4.0));
    vec2 slope = (swell.gb - 0.5) * 0.2;
#if QUALITY > 0
    slope += (texture(u_noise, at.xy * vec2(0.031, 0.047) - hours * vec2(37.0, 61.0)).gb - 0.5) * 0.22;
    // Wavelets, which only show close by and catch the sun as glitter.
    slope += (texture(u_noise, at.xy * vec2(0.13, 0.09) + hours * vec2(190.0, -140.0)).gb - 0.5) * 0.2;
#endif
    slope *= (at.z > 1.0 ? 0.3 : 0.6 + 0.8 * swell.r) * (0.4 + 0.6 / (1.0 + max(u_eye.z, 0.0) / 150.0));
    vec3 normal = normalize(vec3(slope, 1.0));
    vec3 mirrored = reflect(ray, normal);
    // Far off, the waves that face the eye show more than those that face away.
    mirrored = normalize(vec3(mirrored.xy, abs(mirrored.z) + 0.05));
#if QUALITY > 0
    vec3 sky = clear_sky(mirrored);
    // At night the eye picks out the lights, which the ripples draw out into columns.
    vec3 seen = reflection(sky, sky, slope * vec2(0.05, 0.16), at.z > 1.0 ? 0.1 + 0.5 * u_lamps : 0.4 + 0.5 * u_lamps);
#else
    vec3 seen = rough_sky(mirrored);
#endif
    float grazing = 1.0 - saturate(-dot(ray, normal));
    float fresnel = 0.07 + 0.68 * grazing * grazing * grazing * grazing;
#if QUALITY > 0
    float sun = sun_visibility(at, vec3(0.0, 0.0, 1.0));
#else
    const float sun = 1.0;
#endif
    float off_sun = max(1.0 - dot(reflect(ray, normal), u_light_direction), 0.0);
    vec3 glitter = u_light_color * (sun * (1.0 - u_cloud) * (30.0 * exp(-off_sun * 1400.0) + 1.2 * exp(-off_sun * 110.0)));
    vec3 body = v_color * (0.75 + 0.5 * swell.r);
#if QUALITY > 0
    body = mix(body, vec3(0.05, 0.15, 0.14), textureLod(u_canyon_map, on_map(at), 0.0).g * step(at.z, 1.0));
    body *= 0.7 + 0.6 * textureLod(u_noise, at.xy * vec2(0.00016, 0.00006), 0.0).r;
#endif
    vec3 deep = body * (u_skylight + u_light_color * saturate(dot(normal, u_light_direction)) * (0.45 + 0.55 * sun));
    o_color = exposed(hazed(mix(deep, seen + glitter, fresnel), ray));
}
