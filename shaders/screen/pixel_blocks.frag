// Enlarges the pixel picture by a whole number, from its top left corner.

// Its top row comes first.
uniform sampler2D u_art;
uniform int u_block_px;
uniform int u_height_px;
out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 from_top_left = ivec2(pixel.x, u_height_px - 1 - pixel.y);
    o_color = texelFetch(u_art, from_top_left / u_block_px, 0);
}
