// The sky's colour: exactly, from the scattering table, and roughly, for haze and reflections.

// By angle round from the sun, and the square root of the sine of the elevation.
uniform sampler2D u_sky;
uniform sampler2D u_noise;
uniform vec3 u_sun_direction;
// The sun by day and the moon by night; the colour is what a white surface facing it would show.
uniform vec3 u_light_direction;
uniform vec3 u_light_color;
uniform vec3 u_zenith;
uniform vec3 u_horizon_sunward;
uniform vec3 u_horizon_opposite;
// What a white, level surface in the open would show with no sun on it.
uniform vec3 u_skylight;

float sunwardness(vec3 ray) {
    return dot(normalize(ray.xy + 1e-6), normalize(u_sun_direction.xy + 1e-6));
}

vec3 horizon_color(vec3 ray) {
    float toward = 0.5 + 0.5 * sunwardness(ray);
    toward *= toward;
    return mix(u_horizon_opposite, u_horizon_sunward, toward * toward);
}

vec3 rough_sky(vec3 ray) {
    float low = 1.0 - saturate(ray.z);
    low *= low;
    return mix(u_zenith, horizon_color(ray), low * low);
}

vec3 clear_sky(vec3 ray) {
    vec2 at = vec2(sqrt(saturate(0.5 - 0.5 * sunwardness(ray))), sqrt(saturate(ray.z)));
    vec3 sky = textureLod(u_sky, (at * (SKY_TEXELS - 1.0) + 0.5) / SKY_TEXELS, 0.0).rgb;
    // It meets the haze at the horizon, so that the world has no edge.
    return mix(sky, horizon_color(ray), smoothstep(0.0, 1.0, ramp(0.07, 0.0, ray.z)));
}

// One layer of cloud: its colour, and how much of the sky it covers.
vec4 clouds(vec3 ray) {
    vec2 at = ray.xy / (max(ray.z, 0.0) + 0.12) * 0.045 + vec2(u_seconds / 3600.0, 0.37);
    vec4 broad = texture(u_noise, at);
    float density = broad.r * 0.72 + texture(u_noise, at * 4.0 + broad.gb * 0.05).g * 0.28;
    float cover = smoothstep(0.53, 0.66, density) * ramp(0.02, 0.2, ray.z);
    float thin = ramp(0.74, 0.52, density);
    float toward = 0.5 + 0.5 * dot(ray, u_light_direction);
    vec3 lit = u_light_color * (0.22 + thin * (0.36 + 0.5 * toward * toward * toward));
    return vec4(u_skylight * 0.75 + horizon_color(ray) * 0.22 + lit, cover * 0.94);
}
