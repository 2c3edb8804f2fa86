// Aerial perspective: the air between a point and the eye hides it behind the horizon's colour.

#include "common/environment.glsl"
#include "common/view.glsl"

// The air's extinction at sea level, per metre.
uniform float u_haze;

// The share of each colour that gets through the air. By the Beer-Lambert law it is exp(-k d),
// where k is the extinction and d the distance.
vec3 transmittance(vec3 from_eye) {
    // The air is half as dense at this height. Its density is taken at the middle of the ray.
    const float HALF_DENSITY_M = 260.0;
    // The extinction grows by its own value over this distance, which hides the world's edge.
    const float THICKENING_M = 45000.0;
    float distance_m = length(from_eye);
    float middle_height_m = max(u_eye.z + from_eye.z * 0.5, 0.0);
    float density = 1.0 / (1.0 + middle_height_m / HALF_DENSITY_M);
#if QUALITY > QUALITY_LOW && LAMPS
    // Fog lies low and in drifting banks, so that towers stand out of it.
    const float FOG_HEIGHT_M = 70.0;
    vec2 banks = sin((u_eye.xy + from_eye.xy * 0.7) * vec2(0.009, 0.013) - u_seconds * PI / 60.0);
    float in_fog = (1.15 + 0.3 * (banks.x + banks.y))
        / (1.0 + pow(middle_height_m / FOG_HEIGHT_M, 2.0));
    density = mix(density, in_fog, ramp(0.0007, 0.002, u_haze));
#endif
    float optical_depth = u_haze * distance_m * (density + distance_m / THICKENING_M);
#if QUALITY == QUALITY_LOW
    return vec3(exp(-optical_depth));
#else
    // Clear air scatters blue most, and mist scatters all colours alike.
    const vec3 CLEAR_AIR = vec3(0.8, 0.95, 1.25);
    return exp(-optical_depth * mix(CLEAR_AIR, vec3(1.0), u_cloud));
#endif
}
