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
// From 0 to 1: how far lamps are on and lit windows show, and the weather.
#if LAMPS
uniform float u_lamps;
uniform float u_darkness;
#else
const float u_lamps = 0.0;
const float u_darkness = 0.0;
#endif
uniform float u_cloud;
uniform float u_rain;
#if WEATHER
uniform float u_wetness;
uniform float u_snow;
#else
const float u_wetness = 0.0;
const float u_snow = 0.0;
#endif
// Per metre at sea level.
uniform float u_haze;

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
