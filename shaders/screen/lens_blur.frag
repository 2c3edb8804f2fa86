// Depth of field, by gathering: a pixel takes the light of each neighbour whose circle of confusion
// reaches it. In alpha it writes how far that takes the place of the sharp picture.

#include "screen/depth.glsl"

uniform sampler2D u_scene;
// The distance that is sharp, the circle's radius in pixels for each unit of defocus, and its
// limit.
uniform vec3 u_blur_terms;
out vec4 o_color;

const int TAPS = 80;
const float GOLDEN_ANGLE_RAD = 2.39996;
// Keeps one glint from becoming a pattern of dots.
const float MAX_BRIGHTNESS = 5.0;

// A thin lens blurs by |1 - focus / depth|. An orthographic view's focus is at depth 0.
float confusion_radius_px(float depth_m) {
    float defocus = is_perspective() ? 1.0 - u_blur_terms.x / depth_m : depth_m;
    return min(abs(defocus) * u_blur_terms.y, u_blur_terms.z);
}

vec3 light_at(vec2 pixel) {
    vec2 in_texture = pixel * float(u_supersamples) / vec2(textureSize(u_scene, 0));
    return min(textureLod(u_scene, in_texture, 0.0).rgb, MAX_BRIGHTNESS);
}

void main() {
    float depth_m = depth_m_at(gl_FragCoord.xy);
    float own_radius_px = confusion_radius_px(depth_m);
    vec3 mean = light_at(gl_FragCoord.xy);
    float widest_px = own_radius_px;
    // The taps crowd towards the middle, where a slight blur needs them.
    for (int tap = 1; tap <= TAPS; tap++) {
        float distance_px = u_blur_terms.z * pow(float(tap) / float(TAPS), 0.7);
        float angle_rad = float(tap) * GOLDEN_ANGLE_RAD;
        vec2 pixel = gl_FragCoord.xy + vec2(cos(angle_rad), sin(angle_rad)) * distance_px;
        float tap_depth_m = depth_m_at(pixel);
        float radius_px = confusion_radius_px(tap_depth_m);
        // What is behind does not spread over what is sharp.
        if (tap_depth_m > depth_m) radius_px = min(radius_px, 1.5 * own_radius_px);
        float reaches = ramp(-0.5, 0.5, radius_px - distance_px);
        mean = mix(mean, light_at(pixel), reaches / float(tap + 1));
        widest_px = max(widest_px, reaches * distance_px);
    }
    o_color = vec4(mean, ramp(0.4, 1.2, widest_px));
}
