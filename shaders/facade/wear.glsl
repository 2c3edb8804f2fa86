// What the years do to a wall: streaks, damp, repairs, and old paint on party walls. Most of these
// return a factor for the wall's colour.

#include "facade/bay.glsl"

// Rain runs off both ends of each sill, and carries its dirt down the wall.
float sill_streaks(Bay bay, Window window, vec4 fine_stain) {
    float below_sill = fract(window.opening.sill - position_in_bays().y) * bay.size_m.y;
    float from_end_m =
        abs(abs(bay.at_m.x - 0.5 * bay.size_m.x) - window.opening.half_width * bay.size_m.x);
    float under_end = ramp(0.2 + bay.pixel_m, 0.0, from_end_m);
    float streak = (0.55 * window.in_column + under_end)
        * ramp(0.3 + 2.6 * fine_stain.b, 0.0, below_sill);
    return 1.0 - 0.5 * saturate(streak) * ramp(0.25, 0.7, fine_stain.g) * bay.detail
        * bay.has_window;
}

// Damp rises from the pavement to a ragged line, and leaves the wall a little green.
vec3 rising_damp(float height_m, vec4 stain) {
    const vec3 DAMP = vec3(0.66, 0.7, 0.62);
    float line_m = 2.6 * stain.b - 0.4;
    return mix(vec3(1.0), DAMP, ramp(line_m + 0.35, line_m - 0.2, height_m));
}

// Here and there a stretch of brickwork has been rebuilt, and never quite matches.
vec3 repairs(Bay bay, vec2 on_wall_m) {
    const vec2 PATCH_M = vec2(2.3, 1.56);
    const float COURSE_M = 0.078;
    // Its ends are toothed, course by course.
    on_wall_m.x += 0.115 * mod(floor(on_wall_m.y / COURSE_M), 2.0);
    vec4 random = random4(cell_key(floor(on_wall_m / PATCH_M)) + bay.wall_key);
    vec3 mismatch = 0.74 + 0.5 * random.y + vec3(0.1, 0.0, -0.06) * (random.z - 0.3);
    return mix(vec3(1.0), mismatch, step(random.x, 0.09) * ramp(0.6, 0.2, bay.pixel_m));
}

// The share of the pixel that is a letter of some big, half-legible word. Each letter is 4 by 6
// units, with its gaps.
float block_letters(vec2 units, float pixel, uint key) {
    // Three dots by five, with an octal digit for each row: A, E, L, O, R, S, T, C, H and U.
    const int GLYPHS[10] = int[10](
        075755, 074647, 044447, 075557, 075655, 074717, 072222, 074447, 055755, 055557);
    const float MEAN_COVER = 0.42;
    vec2 letter = floor(units / vec2(4.0, 6.0));
    ivec2 dot_at = ivec2(units - letter * vec2(4.0, 6.0));
    int glyph = GLYPHS[int(random4(cell_key(letter) + key).x * 10.0)];
    bool is_paint = dot_at.x < 3 && (glyph >> (3 * dot_at.y + 2 - min(dot_at.x, 2)) & 1) != 0;
    return mix(float(is_paint), MEAN_COVER, ramp(0.4, 1.4, pixel));
}

// A party wall shows its chimney breasts and the lines of its floors, and every other one a faded
// advertisement.
vec3 mark_party_wall(vec3 color, Bay bay, vec2 on_wall_m, vec4 stain) {
    const vec2 BOARD_M = vec2(8.0, 4.2);
    const float UNIT_M = 0.28;
    const vec3 OLD_WHITE = vec3(0.6, 0.56, 0.46);
    vec4 random = random4(bay.wall_key);
    float flue = stripes(on_wall_m.x / 6.5 + random.x, 0.0, 0.16, bay.pixel_size_m.x / 6.5);
    float floor_line = between_rows(bay, 0.0, 0.07);
    color *= (1.0 - 0.22 * flue) * (1.0 - 0.14 * floor_line);

    // The boards repeat up a tall wall, so that one shows over whatever stands next door.
    vec2 on_board_m = vec2(on_wall_m.x - 1.2, mod(on_wall_m.y + 9.0 * random.y, 13.0));
    float in_board = band(on_board_m.x, 0.0, BOARD_M.x, bay.pixel_size_m.x)
        * band(on_board_m.y, 0.0, BOARD_M.y, bay.pixel_size_m.y) * step(random.z, 0.5);
    vec2 units = (on_board_m - vec2(0.75, 0.55)) / UNIT_M;
    bool is_in_text = all(greaterThan(units, vec2(0.0))) && all(lessThan(units, vec2(24.0, 12.0)));
    float letters = is_in_text ? block_letters(units, bay.pixel_m / UNIT_M, bay.wall_key) : 0.0;
    vec3 ground = mix(vec3(0.03, 0.07, 0.1), vec3(0.2, 0.035, 0.025), step(0.5, random.w));
    float remaining = 0.15 + 0.5 * ramp(0.3, 0.65, stain.b);
    return mix(
        color, mix(ground, OLD_WHITE, letters), in_board * remaining * step(7.0, on_wall_m.y));
}
