// Shafts of sunlight: the air along a pixel's ray glows towards the sun, wherever no shadow lies on
// it.

#include "common/environment.glsl"
#include "common/view.glsl"
#include "light/haze.glsl"
#include "light/shadows.glsl"
#include "light/sky.glsl"

// From a point of the picture, from -1 to 1, to the ray through it at a depth of one metre.
uniform mat3 u_screen_to_ray;

// The share of the sun's light that reaches the eye from the air in front of a point at `depth_m`.
// `jitter`, from 0 to 1, staggers the steps from pixel to pixel.
float sunbeams(vec2 on_screen, float depth_m, float jitter) {
    const int STEPS = 12;
    const float REACH_M = 420.0;
    // The air of a street is this much dustier than the haze above it, per metre.
    const float DUST_PER_M = 0.0004;
    vec3 per_depth = u_screen_to_ray * vec3(on_screen * 2.0 - 1.0, 1.0);
    vec3 ray = normalize(per_depth);
    float length_m = min(depth_m * length(per_depth), REACH_M);
    // Haze scatters mostly forwards, and a high sun is seldom ahead.
    float off_sun = 1.0 - dot(ray, u_light_direction);
    float phase = 1.0 / (1.0 + off_sun * (9.0 + 14.0 * off_sun));
    float dust_per_m = DUST_PER_M / (1.0 + max(u_eye.z, 0.0) / 25.0);
    float strength = (1.0 - exp(-(0.5 * u_haze + dust_per_m) * length_m)) * phase;
    int step_count = strength > 0.004 ? STEPS : 0;
    float sunlit = 0.0;
    for (int index = 0; index < step_count; index++) {
        vec3 point = u_eye + ray * (length_m * (float(index) + jitter) / float(STEPS));
        sunlit += sun_visibility(point, vec3(0.0));
    }
    return max(strength - 0.004, 0.0) * sunlit / float(STEPS);
}
