// Blurs a reflection up and down the picture, as a rough, level surface does, with a tent filter.

uniform sampler2D u_source;
// How far the filter reaches to each side, as shares of the picture.
uniform vec2 u_reach;
in vec2 v_screen;
out vec4 o_color;

const int TAPS_EACH_WAY = 6;
// Keeps one glint from flooding its streak.
const float MAX_BRIGHTNESS = 40.0;

void main() {
    vec4 sum = vec4(0.0);
    for (int tap = -TAPS_EACH_WAY; tap <= TAPS_EACH_WAY; tap++) {
        float upward = float(tap) / float(TAPS_EACH_WAY + 1);
        // The taps fall left and right in turn, which widens the streak a little.
        float sideways = float((tap & 1) * 2 - 1);
        vec4 light = textureLod(u_source, v_screen + vec2(sideways, upward) * u_reach, 0.0);
        sum += min(light, MAX_BRIGHTNESS) * (1.0 - abs(upward));
    }
    o_color = sum / float(TAPS_EACH_WAY + 1);
}
