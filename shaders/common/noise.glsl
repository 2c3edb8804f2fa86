// Hashes, and a tiling texture of smooth noise.

// Four channels of noise from 0 to 1, each finer than the one before. Alpha is white noise.
uniform sampler2D u_noise;

// Mipmaps blur the ground far too soon at a slant. Anisotropic filtering would cure it, but all but
// halts Mesa's software renderer, so a finer level is asked for instead.
const float SLANT_MIP_BIAS = -1.3;

// Noise that is broader than a baked texture would show its seams, so baking leaves it out.
#ifdef BAKED
#define UNLESS_BAKED(noise) vec4(0.5)
#else
#define UNLESS_BAKED(noise) (noise)
#endif

// 2^32 divided by the golden ratio. Multiplying by it spreads neighbouring keys far apart.
const uint GOLDEN_MULTIPLIER = 0x9e3779b1u;

uint hash(uint key) {
    key = (key ^ (key >> 16)) * 0x45d9f3b5u;
    key = (key ^ (key >> 15)) * 0x2c1b3c6du;
    return key ^ (key >> 16);
}

// Four independent values from 0 to 1, one from each byte of the key's hash.
vec4 random4(uint key) {
    uvec4 bytes = (uvec4(hash(key)) >> uvec4(0, 8, 16, 24)) & 255u;
    return (vec4(bytes) + 0.5) / 256.0;
}

// A key for `random4` that tells one cell of a grid from the next.
uint cell_key(vec2 cell) {
    ivec2 index = ivec2(cell);
    return uint(index.x) * GOLDEN_MULTIPLIER + uint(index.y) * 0x7f4a7c15u;
}

// Four random values that are the same all over the unit square that holds `point`.
vec4 random_in_cell(vec2 point) {
    return random4(cell_key(floor(point)));
}
