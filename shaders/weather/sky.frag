// The sky, with its sun, moon, stars and clouds.

// From a point of the picture to the ray through it.
uniform mat3 u_rays;
in vec2 v_screen;
out vec4 o_color;

// In radians. Both are drawn half as large again as life, as the eye remembers them.
const float DISC_RADIUS = 0.007;

float stars(vec3 ray, float pixel) {
    vec2 cells = ray.xy / (1.0 + ray.z) * 70.0;
    vec4 star = random4(cell_key(floor(cells)));
    float apart = length(fract(cells) - 0.2 - 0.6 * star.xy) * (1.0 + ray.z) / 70.0;
    float size = max(pixel, 0.0005);
    return ramp(size * 1.3, 0.0, apart) * pow(star.z, 14.0) * (0.0005 / size) * ramp(0.05, 0.4, ray.z);
}

float cloud_density(vec2 at) {
    vec4 broad = texture(u_noise, at);
#if QUALITY == 0
    return broad.r * 0.75 + broad.b * 0.25;
#else
    return broad.r * 0.7 + texture(u_noise, at * 4.0 + broad.gb * 0.05).g * 0.3;
#endif
}

// One layer of cloud over `sky`. It is bright where it thins towards the light.
vec3 clouded(vec3 sky, vec3 behind, vec3 ray) {
    vec2 at = ray.xy / (max(ray.z, 0.0) + 0.12) * 0.045 + vec2(u_seconds / 3600.0, 0.37);
    float density = cloud_density(at);
    float cover = smoothstep(0.54, 0.64, density + 0.45 * u_cloud) * ramp(0.02, 0.2, ray.z);
    float thin = ramp(0.74, 0.52, density);
#if QUALITY > 0
    thin = saturate(0.6 * thin + 0.2 + 7.0 * (density - cloud_density(at + normalize(u_light_direction.xy + 1e-6) * 0.005)));
#endif
    float toward = 0.5 + 0.5 * dot(ray, u_light_direction);
    vec3 heaped = u_skylight * 0.72 + horizon_color(ray) * 0.22 + u_light_color * (0.1 + thin * (0.45 + 0.5 * toward * toward * toward));
    vec3 sheet = sky * (1.5 - 1.15 * density + 0.12 * thin);
    return mix(sky + behind * (1.0 - u_cloud), mix(heaped, sheet, u_cloud), cover * 0.96);
}

void main() {
    vec3 ray = normalize(u_rays * vec3(v_screen * 2.0 - 1.0, 1.0));
    float pixel = length(fwidth(ray));
    vec3 from_light = ray - u_light_direction;
    bool is_moon = dot(u_light_direction, u_sun_direction) < 0.0;
    float disc = band(length(from_light), -1.0, DISC_RADIUS * (is_moon ? 1.5 : 1.0), pixel + 1e-5) * step(0.0, ray.z);
    vec3 beyond = u_light_color * disc * mix(9.0, 90.0, ramp(0.04, 0.3, ray.z));
#if LAMPS
    if (is_moon) {
        float seas = ramp(0.42, 0.58, textureLod(u_noise, vec2(from_light.x + from_light.y, from_light.z) * 11.0 + 0.3, 1.0).r);
        beyond = u_light_color.b * vec3(1.0, 0.97, 0.88) * (disc * (11.0 + 12.0 * seas) + 0.5 / (1.0 + dot(from_light, from_light) * 900.0));
    }
    beyond += stars(ray, pixel) * u_darkness * u_darkness * 1.4 * (1.0 - disc);
#endif
    // Fog and rain hide the sky as they do everything else.
    float clear = exp(-u_haze * 700.0 * u_cloud / max(ray.z, 0.02));
    o_color = exposed(mix(horizon_color(ray), clouded(clear_sky(ray), beyond, ray), clear));
}
