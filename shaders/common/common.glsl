// What every stage may use. Positions are metres in the grid frame; colours are linear.

#ifdef GL_ES
precision highp sampler2D;
precision highp sampler2DShadow;
#endif

const float PI = 3.14159265;

uniform vec3 u_eye;
// In a parallel projection, the direction of view and 1; otherwise zero.
uniform vec4 u_parallel;
// In a reflection, the mirror's height: what lies under it is flattened onto it, and then faces away.
uniform float u_floor;
// Wraps every hour.
uniform float u_seconds;

// Mipmaps blur the ground far too soon at a slant. Anisotropic filtering would cure it, but all but
// halts Mesa's software renderer, so a finer level is asked for instead.
const float SLANT_BIAS = -1.3;

// Noise that is broader than a baked texture would show its seams, so baking leaves it out.
#ifdef BAKED
#define BROAD(noise) vec4(0.5)
#else
#define BROAD(noise) (noise)
#endif

uint scramble(uint x) {
    x = (x ^ (x >> 16)) * 0x45d9f3b5u;
    x = (x ^ (x >> 15)) * 0x2c1b3c6du;
    return x ^ (x >> 16);
}

// Four independent values from 0 to 1.
vec4 random4(uint key) {
    return (vec4((uvec4(scramble(key)) >> uvec4(0, 8, 16, 24)) & 255u) + 0.5) / 256.0;
}

uint cell_key(vec2 cell) {
    ivec2 whole = ivec2(cell);
    return uint(whole.x) * 0x9e3779b1u + uint(whole.y) * 0x7f4a7c15u;
}

vec3 from_srgb(vec3 encoded) {
    return encoded * encoded * (0.72 + 0.28 * encoded);
}

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// Like smoothstep, but straight, and `from` may be the larger.
float ramp(float from, float to, float x) {
    return saturate((x - from) / (to - from));
}

// The share of a pixel `blur` wide, at `x`, that lies between `from` and `to`.
float band(float x, float from, float to, float blur) {
    return saturate((min(x + blur * 0.5, to) - max(x - blur * 0.5, from)) / blur);
}

// The same for a band that repeats at every whole number; from afar it fades to its average.
float stripes(float x, float from, float to, float blur) {
    vec2 ends = fract(x) + vec2(-0.5, 0.5) * blur;
    vec2 covered = floor(ends) * (to - from) + clamp(fract(ends) - from, 0.0, to - from);
    return (covered.y - covered.x) / blur;
}
