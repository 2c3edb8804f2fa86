// Screen-space ambient occlusion, from the depth buffer. It writes 1 in the open and less in a
// crease.
//
// A point lies in a crease if the depths on two opposite sides of it are, on average, nearer than
// its own. On a flat surface they cancel, whatever its tilt.

#include "screen/depth.glsl"

// The air's extinction, per metre.
uniform float u_haze;
out vec4 o_color;

const int TAP_PAIRS = 6;
// The taps reach this far, but never so few pixels that nothing shows, nor more than the margin of
// a tile.
const float RADIUS_M = 1.3;
const float MIN_RADIUS_PX = 14.0;
const float MAX_RADIUS_PX = 90.0;
const float STRENGTH = 1.25;
const float MAX_OCCLUSION = 0.62;

// The point whose occlusion is wanted.
struct Centre {
    vec2 pixel;
    float depth_m;
    float pixel_m;
    float radius_px;
};

Centre find_centre() {
    Centre centre;
    centre.pixel = floor(gl_FragCoord.xy) + 0.25;
    centre.depth_m = depth_m_at(centre.pixel);
    centre.pixel_m = pixel_size_m(centre.depth_m);
    centre.radius_px = clamp(RADIUS_M / centre.pixel_m, MIN_RADIUS_PX, MAX_RADIUS_PX);
    return centre;
}

// The way to one tap of a pair, in whole pixels. The pairs lie on a spiral, which is turned
// differently in each pixel of a 4 by 4 block; `present.frag` averages over that many.
vec2 tap_offset(Centre centre, int pair) {
    const float GOLDEN_ANGLE_RAD = 2.4;
    ivec2 in_block = ivec2(centre.pixel) & 3;
    float jitter = float((in_block.x * 4 + in_block.y) * 7 & 15) / 16.0;
    float outward = (float(pair) + jitter + 0.3) / float(TAP_PAIRS);
    float angle = float(pair) * GOLDEN_ANGLE_RAD + fract(jitter * 5.0) * PI;
    float distance_px = 1.5 + centre.radius_px * outward * sqrt(outward);
    return floor(vec2(cos(angle), sin(angle)) * distance_px + 0.5);
}

bool leaves_picture(Centre centre, vec2 offset) {
    vec2 far_tap = (centre.pixel + abs(offset)) * float(u_supersamples);
    return any(lessThan(centre.pixel, abs(offset)))
        || any(greaterThan(far_tap, vec2(textureSize(u_depth, 0))));
}

// How sharp a crease the two taps at +offset and -offset find: the sum of the sines of their
// elevations above the centre.
float crease_between(Centre centre, vec2 offset) {
    // Flat ground would otherwise darken itself.
    const float BIAS = 0.06;
    vec2 taps_m = vec2(depth_m_at(centre.pixel + offset), depth_m_at(centre.pixel - offset));
    vec2 nearer_m = centre.depth_m - taps_m;
    // Under perspective it is the reciprocal of the depth that is even across a plane.
    vec2 correction = is_perspective() ? centre.depth_m / (centre.depth_m - nearer_m) : vec2(1.0);
    vec2 tangents = nearer_m * correction / (length(offset) * centre.pixel_m);
    vec2 sines = tangents * inversesqrt(1.0 + tangents * tangents);
    // What stands far in front of the centre casts no shade on it.
    float radius_m = centre.radius_px * centre.pixel_m;
    float in_range = ramp(2.6, 1.0, max(nearer_m.x, nearer_m.y) / radius_m);
    return saturate(sines.x + sines.y - BIAS) * in_range;
}

// Occlusion fades with distance, and faster in thick air.
float distance_fade(float depth_m) {
    const float FADE_M = 5000.0;
    return is_perspective() ? exp(-depth_m * (2.0 * u_haze + 1.0 / FADE_M)) : 1.0;
}

void main() {
    Centre centre = find_centre();
    float creases = 0.0;
    for (int pair = 0; pair < TAP_PAIRS; pair++) {
        vec2 offset = tap_offset(centre, pair);
        if (!leaves_picture(centre, offset)) creases += crease_between(centre, offset);
    }
    float occlusion = min(STRENGTH * creases / float(TAP_PAIRS), MAX_OCCLUSION);
    o_color = vec4(1.0 - occlusion * distance_fade(centre.depth_m));
}
