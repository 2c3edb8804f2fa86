// Rivers, sea and lakes: ripples that mirror the sky and the skyline, and glitter in the sun.

// The city seen from under the water, with alpha 0 where the sky shows.
uniform sampler2D u_mirror;
// The reciprocal of the picture's size, the mirror's height, and 1 if it was drawn.
uniform vec4 u_mirror_frame;

void main() {
    vec3 at = world_position();
    vec3 ray = view_ray();
    // Speeds are whole tiles an hour, so that nothing jumps when the clock wraps.
    float hours = u_seconds / 3600.0;
    vec4 swell = texture(u_noise, at.xy * vec2(0.0062, 0.0035) + hours * vec2(11.0, 4.0));
    vec2 slope = (swell.gb - 0.5) * 0.2;
#if QUALITY > 0
    slope += (texture(u_noise, at.xy * vec2(0.031, 0.047) - hours * vec2(37.0, 61.0)).gb - 0.5) * 0.22;
#endif
    slope *= at.z > 1.0 ? 0.3 : 0.6 + 0.8 * swell.r;
    vec3 normal = normalize(vec3(slope, 1.0));
    vec3 mirrored = reflect(ray, normal);
    // Far off, the waves that face the eye show more than those that face away.
    mirrored = normalize(vec3(mirrored.xy, abs(mirrored.z) + 0.05));
#if QUALITY > 0
    vec3 seen = clear_sky(mirrored);
    vec2 on_mirror = gl_FragCoord.xy * u_mirror_frame.xy + slope * vec2(0.05, 0.22) * (1.0 - 0.8 * u_parallel.w);
    vec4 town = 0.5 * (textureLod(u_mirror, on_mirror + vec2(0.0, 0.002), 0.0) + textureLod(u_mirror, on_mirror - vec2(0.0, 0.002), 0.0));
    town *= abs(at.z - u_mirror_frame.z) < 1.0 ? u_mirror_frame.w : 0.0;
    seen = seen * (1.0 - town.a) + town.rgb;
#else
    vec3 seen = rough_sky(mirrored);
#endif
    float grazing = 1.0 - saturate(-dot(ray, normal));
    float fresnel = 0.07 + 0.68 * grazing * grazing * grazing * grazing;
    float sun = sun_visibility(vec3(0.0, 0.0, 1.0));
    float off_sun = 1.0 - dot(reflect(ray, normal), u_light_direction);
    vec3 glitter = u_light_color * (sun * 9.0 / (1.0 + off_sun * (160.0 + 9000.0 * off_sun)));
    vec3 deep = v_color * (u_skylight + u_light_color * saturate(dot(normal, u_light_direction)) * (0.45 + 0.55 * sun));
    o_color = vec4(hazed(mix(deep, seen + glitter, fresnel), ray), 1.0);
}
