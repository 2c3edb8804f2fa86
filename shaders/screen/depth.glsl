// Reading distances back from the depth buffer.

uniform sampler2D u_depth;
// The projection's two depth terms, and the size of a pixel as z + w * distance.
uniform vec4 u_depth_terms_and_pixel;
// How many depth samples each way make one pixel.
uniform int u_supersamples;

bool is_perspective() {
    return u_depth_terms_and_pixel.w > 0.0;
}

float pixel_size_m(float depth_m) {
    return u_depth_terms_and_pixel.z + u_depth_terms_and_pixel.w * depth_m;
}

// The distance to what a pixel shows, along the view's axis.
float depth_m_at(vec2 pixel) {
    ivec2 last_texel = textureSize(u_depth, 0) - 1;
    ivec2 texel = clamp(ivec2(pixel * float(u_supersamples)), ivec2(0), last_texel);
    float clip_depth = texelFetch(u_depth, texel, 0).r * 2.0 - 1.0;
    float scale = u_depth_terms_and_pixel.x;
    float offset = u_depth_terms_and_pixel.y;
    return is_perspective() ? offset / min(clip_depth - scale, -1e-7) : clip_depth / scale;
}
