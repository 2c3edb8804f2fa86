// Aerial perspective: the air between a point and the eye hides it behind the horizon's colour.

#include "common/environment.glsl"
#include "common/view.glsl"

// The air's extinction at sea level, per metre.
uniform float u_haze;

// The share of each colour that gets through the air. By the Beer-Lambert law it is exp(-k d),
// where k is the extinction and d the distance.
vec3 transmittance(vec3 from_eye) {
    // The air is half as dense at this height. Its density is taken at the middle of the ray.
    const float HALF_DENSITY_M = 900.0;
    // The extinction grows by its own value over this distance, which hides the world's edge.
    const float THICKENING_M = 45000.0;
    float distance_m = length(from_eye);
    float middle_height_m = max(u_eye.z + from_eye.z * 0.5, 0.0);
    float density = 1.0 / (1.0 + middle_height_m / HALF_DENSITY_M);
    float optical_depth = u_haze * distance_m * (density + distance_m / THICKENING_M);
#if QUALITY == QUALITY_LOW
    return vec3(exp(-optical_depth));
#else
    // Clear air scatters blue most, and mist scatters all colours alike.
    const vec3 CLEAR_AIR = vec3(0.8, 0.95, 1.25);
    return exp(-optical_depth * mix(CLEAR_AIR, vec3(1.0), u_cloud));
#endif
}
