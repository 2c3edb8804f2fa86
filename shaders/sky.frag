// The sky, with its sun, moon, stars and clouds.

// From a point of the picture to the ray through it.
uniform mat3 u_rays;
uniform float u_darkness;
in vec2 v_screen;
out vec4 o_color;

// In radians. Both are drawn half as large again as life, as the eye remembers them.
const float DISC_RADIUS = 0.007;

float stars(vec3 ray, float pixel) {
    vec2 cells = ray.xy / (1.0 + ray.z) * 70.0;
    vec4 star = dice(cell_key(floor(cells)));
    float apart = length(fract(cells) - 0.2 - 0.6 * star.xy) * (1.0 + ray.z) / 70.0;
    float size = max(pixel, 0.0005);
    return ramp(size * 1.3, 0.0, apart) * pow(star.z, 14.0) * (0.0005 / size) * ramp(0.05, 0.4, ray.z);
}

void main() {
    vec3 ray = normalize(u_rays * vec3(v_screen * 2.0 - 1.0, 1.0));
    float pixel = length(fwidth(ray));
    vec3 color = clear_sky(ray);
    float disc = band(length(ray - u_light_direction), -1.0, DISC_RADIUS, pixel + 1e-5) * step(0.0, ray.z);
    color += u_light_color * disc * 90.0;
#if QUALITY > 0
    color += stars(ray, pixel) * u_darkness * u_darkness * 1.4;
    vec4 cloud = clouds(ray);
    color = mix(color, cloud.rgb, cloud.a);
#endif
    o_color = vec4(color, 1.0);
}
