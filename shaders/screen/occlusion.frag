// Screen-space ambient occlusion, from the depth buffer. It writes 1 in the open and less in a
// crease, and in green the root of the sunbeams' light.
//
// Each tap that stands above the plane of the surface hides sky, by the sine of its elevation.

#include "screen/depth.glsl"
#include "screen/sunbeams.glsl"

in vec2 v_screen;
out vec4 o_color;

const int TAPS = 14;
// The taps reach this far, but never so few pixels that nothing shows, nor more than the margin of
// a tile.
const float RADIUS_M = 2.6;
const float MIN_RADIUS_PX = 22.0;
const float MAX_RADIUS_PX = 120.0;
const float STRENGTH = 3.8;
const float MAX_OCCLUSION = 0.8;

// The point whose occlusion is wanted. Its frame has x and y along the picture and z to the eye.
struct Centre {
    vec2 pixel;
    float depth_m;
    float pixel_m;
    float radius_px;
    vec3 normal;
};

// How much nearer than the centre a tap is. Under perspective it is the reciprocal of the depth
// that is even across a plane, so that is what this is in proportion to.
float rise_m(Centre centre, vec2 offset) {
    float tap_m = depth_m_at(centre.pixel + offset);
    return (centre.depth_m - tap_m) * (is_perspective() ? centre.depth_m / tap_m : 1.0);
}

bool leaves_picture(Centre centre, vec2 offset) {
    vec2 tap = (centre.pixel + offset) * float(u_supersamples);
    return any(lessThan(tap, vec2(0.0))) || any(greaterThan(tap, vec2(textureSize(u_depth, 0))));
}

// The surface's rise for each pixel along an axis, on whichever side has no edge.
float slope_m(Centre centre, vec2 axis) {
    float ahead_m = rise_m(centre, axis);
    float behind_m = -rise_m(centre, -axis);
    bool is_ahead_flatter = abs(ahead_m) < abs(behind_m);
    if (leaves_picture(centre, axis)) return behind_m;
    if (leaves_picture(centre, -axis)) return ahead_m;
    return is_ahead_flatter ? ahead_m : behind_m;
}

Centre find_centre() {
    Centre centre;
    centre.pixel = floor(gl_FragCoord.xy) + 0.25;
    centre.depth_m = depth_m_at(centre.pixel);
    centre.pixel_m = pixel_size_m(centre.depth_m);
    centre.radius_px = clamp(RADIUS_M / centre.pixel_m, MIN_RADIUS_PX, MAX_RADIUS_PX);
    vec2 slopes_m = vec2(slope_m(centre, vec2(1.0, 0.0)), slope_m(centre, vec2(0.0, 1.0)));
    centre.normal = normalize(vec3(-slopes_m, centre.pixel_m));
    return centre;
}

// From 0 to 1. It differs in each pixel of a 4 by 4 block; `present.frag` averages over that many.
float block_jitter() {
    ivec2 in_block = ivec2(gl_FragCoord.xy) & 3;
    return (float((in_block.x * 4 + in_block.y) * 7 & 15) + 0.5) / 16.0;
}

// The way to one tap, in whole pixels. The taps lie on a spiral, most of them near its middle.
vec2 tap_offset(Centre centre, int tap, float jitter) {
    const float GOLDEN_ANGLE_RAD = 2.4;
    float outward = (float(tap) + jitter) / float(TAPS);
    float angle = float(tap) * GOLDEN_ANGLE_RAD + fract(jitter * 5.0) * 2.0 * PI;
    float distance_px = 1.5 + centre.radius_px * outward * outward;
    return floor(vec2(cos(angle), sin(angle)) * distance_px + 0.5);
}

float hidden_by(Centre centre, vec2 offset) {
    // Flat ground would otherwise darken itself.
    const float BIAS = 0.08;
    vec3 to_tap_m = vec3(offset * centre.pixel_m, rise_m(centre, offset));
    float distance_m = length(to_tap_m);
    // What stands far in front of the centre casts no shade on it.
    float in_range = ramp(2.4, 0.8, distance_m / (centre.radius_px * centre.pixel_m));
    return saturate(dot(to_tap_m, centre.normal) / distance_m - BIAS) * in_range;
}

// Occlusion fades with distance, and faster in thick air.
float distance_fade(float depth_m) {
    const float FADE_M = 5000.0;
    return is_perspective() ? exp(-depth_m * (2.0 * u_haze + 1.0 / FADE_M)) : 1.0;
}

void main() {
    Centre centre = find_centre();
    float jitter = block_jitter();
    float hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 offset = tap_offset(centre, tap, jitter);
        if (!leaves_picture(centre, offset)) hidden += hidden_by(centre, offset);
    }
    // Where the taps span whole streets, the canyon map has already done most of the shading.
    float share = 0.15 + 0.85 / (1.0 + centre.pixel_m * 1.2);
    float occlusion = share * min(STRENGTH * hidden / float(TAPS), MAX_OCCLUSION);
    float beams = sunbeams(v_screen, is_perspective() ? centre.depth_m : 0.0, jitter);
    o_color = vec4(1.0 - occlusion * distance_fade(centre.depth_m), sqrt(beams), 0.0, 1.0);
}
