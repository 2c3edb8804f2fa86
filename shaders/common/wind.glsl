// The one wind that moves leaves, cloth, steam, rain and clouds.

#include "common/environment.glsl"
#include "common/view.glsl"

const vec2 DOWNWIND = vec2(0.864, 0.504);

// About 0.4 on a fair day, and 1.2 in a storm.
float wind_strength() {
    return 0.4 + 0.3 * u_cloud + 0.5 * u_rain;
}

// The wind at a place. Gusts travel downwind, so they reach one tree after another.
vec2 wind_at(vec2 position_m) {
    float downwind_m = dot(position_m, DOWNWIND);
    float gust = 0.6 * sin(u_seconds * PI * 0.3 - downwind_m * 0.11)
        + 0.4 * sin(u_seconds * PI * 0.7 - downwind_m * 0.29);
    return DOWNWIND * wind_strength() * (0.55 + 0.45 * gust);
}

// A quick tremble from -1 to 1, which differs from one point to the next.
float flutter_at(vec3 position_m) {
    return sin(u_seconds * PI * 1.9 + dot(position_m, vec3(2.1, 1.7, 3.1)));
}

// How far the clouds' texture has moved. It goes nearly downwind, by whole repeats in an hour.
vec2 cloud_drift() {
    return vec2(0.0, 0.37) - vec2(2.0, 1.0) * share_of_hour();
}
