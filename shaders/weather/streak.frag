// Draws a reflection out up and down the picture, as a rough, level surface does.

uniform sampler2D u_source;
uniform vec2 u_reach;
in vec2 v_screen;
out vec4 o_color;

void main() {
    const int TAPS = 6;
    vec4 sum = vec4(0.0);
    for (int tap = -TAPS; tap <= TAPS; tap++) {
        float share = float(tap) / float(TAPS + 1);
        vec2 way = vec2((tap & 1) * 2 - 1, share);
        sum += min(textureLod(u_source, v_screen + way * u_reach, 0.0), 40.0) * (1.0 - abs(share));
    }
    o_color = sum / float(TAPS + 1);
}
