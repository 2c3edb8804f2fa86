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

// 1 if a dot of a glyph is ink. Beyond the glyph there is none.
float glyph_dot(int glyph, ivec2 dot_at) {
    bool is_inside = dot_at.x >= 0 && dot_at.x < 3 && dot_at.y >= 0 && dot_at.y < 5;
    return is_inside ? float(glyph >> (3 * dot_at.y + 2 - dot_at.x) & 1) : 0.0;
}

// The share of the pixel that is ink. On a plate, `v_data.xy` runs from 0 to 1 across and up it.
// The dots are blended before they are cut out, which rounds the corners and joins the diagonals.
float registration_ink(float pixel_m) {
    const vec2 DOTS = vec2(29.0, 7.0);
    const float MEAN_INK = 0.25;
    vec2 dots = v_data.xy * DOTS - 1.5;
    int place = int(max(dots.x + 1.0, 0.0)) / 4;
    float random = random4(thing_id() * 8u + uint(place)).x;
    int glyph = PLATE_GLYPHS[place < 3 ? 10 + int(random * 16.0) : int(random * 10.0)];
    if (place == 3 || place > 6) glyph = 0;
    ivec2 first = ivec2(floor(dots)) - ivec2(4 * place, 0);
    vec2 lower = vec2(glyph_dot(glyph, first), glyph_dot(glyph, first + ivec2(1, 0)));
    vec2 upper = vec2(glyph_dot(glyph, first + ivec2(0, 1)), glyph_dot(glyph, first + 1));
    vec2 row = mix(lower, upper, fract(dots.y));
    float ink = ramp(0.34, 0.5, mix(row.x, row.y, fract(dots.x)));
    return mix(ink, MEAN_INK, ramp(0.02, 0.05, pixel_m));
}
#endif
