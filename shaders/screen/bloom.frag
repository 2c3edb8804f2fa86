// One step of the bloom: a tent filter, used both to halve the picture and to double it again.

uniform sampler2D u_source;
// How far the filter reaches to each side, as shares of the picture.
uniform vec2 u_reach;
// Only light above this blooms.
uniform float u_threshold;
in vec2 v_screen;
out vec4 o_color;

// Keeps one glint from flooding the picture.
const float MAX_BRIGHTNESS = 24.0;
const float CENTRE_WEIGHT = 0.25;
const float CORNER_WEIGHT = (1.0 - CENTRE_WEIGHT) / 4.0;

vec3 bright_light_at(float right, float up) {
    vec3 light = textureLod(u_source, v_screen + vec2(right, up) * u_reach, 0.0).rgb;
    return clamp(light - u_threshold, 0.0, MAX_BRIGHTNESS);
}

void main() {
    vec3 corners = bright_light_at(1.0, 1.0) + bright_light_at(-1.0, 1.0)
        + bright_light_at(1.0, -1.0) + bright_light_at(-1.0, -1.0);
    o_color = vec4(corners * CORNER_WEIGHT + bright_light_at(0.0, 0.0) * CENTRE_WEIGHT, 1.0);
}
