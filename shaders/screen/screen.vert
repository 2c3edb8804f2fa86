// One triangle that covers the picture, at the far plane.

in vec2 a_on_screen;
// From 0 to 1 across the picture.
out vec2 v_screen;

void main() {
    v_screen = a_on_screen;
    gl_Position = vec4(v_screen * 2.0 - 1.0, 1.0, 1.0);
}
