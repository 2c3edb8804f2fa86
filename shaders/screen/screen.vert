// One triangle that covers the picture, at the far plane.

in vec2 corner;
out vec2 v_screen;

void main() {
    v_screen = corner;
    gl_Position = vec4(v_screen * 2.0 - 1.0, 1.0, 1.0);
}
