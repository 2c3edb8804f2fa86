// Ramps, and patterns that are box-filtered over a pixel so that they do not alias. Every shader
// begins with this file.

const float PI = 3.14159265;
// Added to a vector before it is normalised, or to a divisor, in case it is zero.
const float TINY = 1e-6;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// The grey that is about as light as a colour.
float grey_of(vec3 color) {
    return dot(color, vec3(0.3, 0.5, 0.2));
}

// Rises in a straight line from 0 at `from` to 1 at `to`, and is flat outside them. `from` may be
// the larger.
float ramp(float from, float to, float x) {
    return saturate((x - from) / (to - from));
}

// The share of a pixel `width` wide, centred on `x`, that lies between `from` and `to`.
float band(float x, float from, float to, float width) {
    return saturate((min(x + width * 0.5, to) - max(x - width * 0.5, from)) / width);
}

// The same for a band that repeats at every whole number. From afar it fades to its average.
float stripes(float x, float from, float to, float width) {
    vec2 pixel_ends = fract(x) + vec2(-0.5, 0.5) * width;
    // The pattern's integral from 0 to each end of the pixel.
    vec2 integral = floor(pixel_ends) * (to - from)
        + clamp(fract(pixel_ends) - from, 0.0, to - from);
    return (integral.y - integral.x) / width;
}

// The share of such a pixel in which the distance `x` is under `limit`.
float nearer_than(float x, float limit, float width) {
    return band(x, -1.0, limit, width);
}
