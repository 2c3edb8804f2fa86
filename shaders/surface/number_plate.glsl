// A vehicle's registration, which follows from its id: three letters, a gap and three digits.

#include "common/noise.glsl"
#include "common/varyings.glsl"

#ifdef HAS_CABINS
// Glyphs of 3 by 5 dots, with an octal digit for each row from the top: ten digits, then A, C, E,
// F, H, J, K, L, P, R, T, U, V, X, Y and Z.
const int PLATE_GLYPHS[26] = int[26](
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071222, 075757, 075717,
    025755, 034443, 074647, 074644, 055755, 011152, 055655, 044447,
    065644, 065655, 072222, 055557, 055552, 055255, 055222, 071247);

// The share of the pixel that is ink. On a plate, `v_data.xy` runs from 0 to 1 across and up it.
float registration_ink(float pixel_m) {
    const vec2 DOTS = vec2(29.0, 7.0);
    const float MEAN_INK = 0.25;
    ivec2 dot_at = ivec2(floor(v_data.xy * DOTS)) - 1;
    int place = max(dot_at.x, 0) / 4;
    int column = dot_at.x - 4 * place;
    float random = random4(thing_id() * 8u + uint(place)).x;
    int glyph = PLATE_GLYPHS[place < 3 ? 10 + int(random * 16.0) : int(random * 10.0)];
    bool is_in_glyph = place != 3 && place < 7 && column >= 0 && column < 3 && dot_at.y >= 0;
    bool is_ink = is_in_glyph && (glyph >> (3 * max(dot_at.y, 0) + 2 - column) & 1) != 0;
    return mix(float(is_ink), MEAN_INK, ramp(0.02, 0.05, pixel_m));
}
#endif
