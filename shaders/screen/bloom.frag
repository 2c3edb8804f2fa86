// A tent filter, used both to halve the picture and to double it again.

uniform sampler2D u_source;
// The filter's reach, and the least brightness that passes.
uniform vec2 u_reach;
uniform float u_threshold;
in vec2 v_screen;
out vec4 o_color;

vec3 tap(vec2 way) {
    // The upper limit keeps one glint from flooding the picture.
    return clamp(textureLod(u_source, v_screen + way * u_reach, 0.0).rgb - u_threshold, 0.0, 24.0);
}

void main() {
    vec3 corners = tap(vec2(1.0, 1.0)) + tap(vec2(-1.0, 1.0)) + tap(vec2(1.0, -1.0)) + tap(vec2(-1.0, -1.0));
    o_color = vec4(corners * 0.1875 + tap(vec2(0.0)) * 0.25, 1.0);
}
