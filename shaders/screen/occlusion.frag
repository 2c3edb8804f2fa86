// Contact shade from the depth buffer. A point lies in a crease if the depths on two opposite sides
// of it are, on average, nearer than its own; on a flat surface they cancel, whatever its tilt.

uniform sampler2D u_depth;
// The projection's two depth terms, and the size of a pixel as z + w * distance.
uniform vec4 u_lens;
uniform int u_samples;
uniform float u_haze;
out vec4 o_color;

// Along the view axis.
float distance_at(vec2 pixel) {
    ivec2 texel = clamp(ivec2(pixel * float(u_samples)), ivec2(0), textureSize(u_depth, 0) - 1);
    float depth = texelFetch(u_depth, texel, 0).r * 2.0 - 1.0;
    return u_lens.w > 0.0 ? u_lens.y / min(depth - u_lens.x, -1e-7) : depth / u_lens.x;
}

void main() {
    const int PAIRS = 6;
    vec2 here = floor(gl_FragCoord.xy) + 0.25;
    float own_m = distance_at(here);
    float pixel_m = u_lens.z + u_lens.w * own_m;
    // About a metre, but never so few pixels that nothing shows, nor more than a tile's margin.
    float reach = clamp(1.3 / pixel_m, 14.0, 90.0);
    // The pattern repeats every 4 pixels each way, and the tone pass averages over that many.
    ivec2 place = ivec2(here) & 3;
    float phase = float((place.x * 4 + place.y) * 7 & 15) / 16.0;
    float shade = 0.0;
    for (int pair = 0; pair < PAIRS; pair++) {
        float share = (float(pair) + phase + 0.3) / float(PAIRS);
        float angle = float(pair) * 2.4 + fract(phase * 5.0) * PI;
        vec2 offset = floor(vec2(cos(angle), sin(angle)) * (1.5 + reach * share * sqrt(share)) + 0.5);
        if (any(lessThan(here, abs(offset))) || any(greaterThan((here + abs(offset)) * float(u_samples), vec2(textureSize(u_depth, 0))))) continue;
        vec2 nearer_m = own_m - vec2(distance_at(here + offset), distance_at(here - offset));
        // Under perspective it is the reciprocal of the distance that is even across a plane.
        vec2 rise = nearer_m * (u_lens.w > 0.0 ? own_m / (own_m - nearer_m) : vec2(1.0)) / (length(offset) * pixel_m);
        float crease = dot(rise * inversesqrt(1.0 + rise * rise), vec2(1.0));
        shade += saturate(crease - 0.06) * ramp(2.6, 1.0, max(nearer_m.x, nearer_m.y) / (reach * pixel_m));
    }
    float clear = u_lens.w > 0.0 ? exp(-own_m * (2.0 * u_haze + 1.0 / 5000.0)) : 1.0;
    o_color = vec4(1.0 - min(1.25 * shade / float(PAIRS), 0.62) * clear);
}
