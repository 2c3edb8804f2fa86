// The sun's light, and the sky's colour: exactly, from the scattering table, and roughly, for haze
// and reflections.

// The scattering table. Its x is the sine of half the angle round from the sun, and its y the
// square root of the sine of the elevation, which spends most texels near the horizon.
uniform sampler2D u_sky;
uniform vec3 u_sun_direction;
// The sun by day and the moon by night. The colour is what a white surface facing it would show.
uniform vec3 u_light_direction;
uniform vec3 u_light_color;
// The sky's colour overhead, and at the horizon under the sun and across from it.
uniform vec3 u_zenith;
uniform vec3 u_horizon_sunward;
uniform vec3 u_horizon_opposite;
// What a white, level surface in the open would show with no sun on it.
uniform vec3 u_skylight;

// The cosine of the angle between a ray and the sun, seen from above.
float cos_azimuth_from_sun(vec3 ray) {
    return dot(normalize(ray.xy + TINY), normalize(u_sun_direction.xy + TINY));
}

vec3 horizon_color(vec3 ray) {
    float sunward = 0.5 + 0.5 * cos_azimuth_from_sun(ray);
    float sunward_squared = sunward * sunward;
    return mix(u_horizon_opposite, u_horizon_sunward, sunward_squared * sunward_squared);
}

// A gradient from the horizon to the zenith, which needs no texture.
vec3 rough_sky(vec3 ray) {
    float lowness = 1.0 - saturate(ray.z);
    float lowness_squared = lowness * lowness;
    return mix(u_zenith, horizon_color(ray), lowness_squared * lowness_squared);
}

// The sky without its clouds, from the scattering table.
vec3 clear_sky(vec3 ray) {
    vec2 in_table = sqrt(vec2(saturate(0.5 - 0.5 * cos_azimuth_from_sun(ray)), saturate(ray.z)));
    vec3 sky = textureLod(u_sky, (in_table * (SKY_TEXELS - 1.0) + 0.5) / SKY_TEXELS, 0.0).rgb;
    // It meets the haze at the horizon, so that the world has no edge.
    float at_horizon = smoothstep(0.0, 1.0, ramp(0.07, 0.0, ray.z));
    return mix(sky, horizon_color(ray), at_horizon);
}
