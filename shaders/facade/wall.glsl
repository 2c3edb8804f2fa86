// The colour of the wall round a window: masonry, stains, trim and shutters.

#include "facade/wear.glsl"

// Bricks or stones of one size, in a running bond.
vec3 masonry(vec3 color, vec2 on_wall_m, vec2 pixel_size_m, vec2 unit_m) {
    const float MORTAR_M = 0.014;
    vec2 units = on_wall_m / unit_m;
    units.x += 0.5 * floor(units.y);
    vec2 joint = MORTAR_M / unit_m;
    vec2 pixel = pixel_size_m / unit_m;
    float on_face = stripes(units.x, joint.x, 1.0, pixel.x)
        * stripes(units.y, joint.y, 1.0, pixel.y);
    bool is_brick = unit_m.y < 0.1;
    float own_tone = (random_in_cell(units).x - 0.5) * ramp(1.2, 0.3, max(pixel.x, pixel.y));
    // The joints are raked out, so each course throws a line of shade on the mortar under it.
    float in_shade = stripes(units.y, 0.5 * joint.y, joint.y, pixel.y);
    color *= 1.06 - 0.6 * in_shade;
    vec3 mortar = is_brick ? color * 0.55 + 0.12 * (1.0 - 0.8 * in_shade) : color * 0.5;
    return mix(mortar, color * (1.0 + own_tone * (is_brick ? 0.62 : 0.24)), on_face);
}

// Adds what shows only from near: the courses, fine stains, streaks, damp and repairs.
vec3 add_courses_and_wear(vec3 color, Bay bay, Window window) {
    // The two lowest floors of an office are faced with stones of this size.
    const vec2 PLINTH_STONE_M = vec2(1.3, 0.6);
    Walling walling = building_walling();
    vec2 on_wall_m = position_in_bays() * bay.size_m;
    vec2 unit_m = bay.cell.y < 2.0 && bay.is_office ? PLINTH_STONE_M : walling.unit_m;
    bool shows_courses = bay.pixel_m < unit_m.y * 1.5 && !bay.is_stuccoed;
    if (shows_courses) {
        float merged = ramp(0.8, 1.5, bay.pixel_m / unit_m.y);
        color = mix(masonry(color, on_wall_m, bay.pixel_size_m, unit_m), color, merged);
    }
    vec2 in_fine_stains = on_wall_m * vec2(0.16, 0.02) + float(bay.wall_key & 63u) * 0.07;
    vec4 fine_stain = texture(u_noise, in_fine_stains);
    color *= 0.89 + 0.24 * fine_stain.r;
    color *= sill_streaks(bay, window, fine_stain) * rising_damp(on_wall_m.y, fine_stain);
#ifndef BAKED
    bool is_brick = walling.unit_m.y < 0.1 && !bay.is_stuccoed;
    if (is_brick) color *= repairs(bay, on_wall_m);
    bool is_party_wall = bay.has_window == 0.0 && !bay.is_stuccoed;
    if (is_party_wall) color = mark_party_wall(color, bay, on_wall_m, fine_stain);
#endif
    return color;
}

// The bare wall, with the stains that rain leaves on it.
vec3 weathered_wall(Bay bay, Window window) {
    vec3 color = v_color * (1.0 - building_walling().spandrel_shade * window.in_column);
    // Stretched, so that the stains run down the wall.
    vec2 in_stains = position_in_bays() * bay.size_m * vec2(0.021, 0.0042);
    vec4 stain = UNLESS_BAKED(texture(u_noise, in_stains + float(bay.wall_key & 255u) * 0.013));
    if (is_curtain_wall()) return color;
#ifndef ONLY_DISTANT_WALLS
    color = add_courses_and_wear(color, bay, window);
#endif
    return color * (0.55 + 0.56 * stain.r + 0.32 * stain.g);
}

// The share of the pixel that is in line with the window or up to `margin` beside it, but no nearer
// than `clearance` to the bay's edge. Both are shares of the bay.
float in_wider_column(Bay bay, Window window, float margin, float clearance) {
    float left = max(window.low.x - margin, clearance);
    float right = min(window.high.x + margin, 1.0 - clearance);
    return between_columns(bay, left, right);
}

// A sill with its shadow, and a lintel.
vec3 add_trim(vec3 color, Bay bay, Window window) {
    const vec3 STONE = vec3(0.56, 0.52, 0.44);
    const vec3 PLASTER = vec3(0.78, 0.76, 0.7);
    float in_column = in_wider_column(bay, window, 0.045, 0.0) * bay.has_window
        * ramp(0.0, 0.1, window.joinery.trim);
    float sill = between_rows(bay, window.low.y - 0.035, window.low.y);
    float lintel = between_rows(bay, window.high.y, min(window.high.y + 0.07, 1.0));
    float sill_shadow = between_rows(bay, window.low.y - 0.055, window.low.y - 0.035);
    color *= 1.0 - 0.5 * in_column * sill_shadow;
    // Trim that shows less is nearer to the wall's own colour, but still hides its joints.
    vec3 trim = mix(v_color * 0.8, bay.is_stuccoed ? PLASTER : STONE, window.joinery.trim);
    return mix(color, trim, in_column * (sill + lintel));
}

// Three stuccoed buildings in five have them.
vec3 add_shutters(vec3 color, Bay bay, Window window) {
    const vec3 GREEN = vec3(0.035, 0.075, 0.05);
    const vec3 BLUE = vec3(0.09, 0.13, 0.18);
    const vec3 BROWN = vec3(0.11, 0.055, 0.035);
    const float SLATS_PER_M = 14.0;
    vec4 random = random4(thing_id() + 0x20000000u);
    float has_shutters = step(random.x, 0.6);
    float beside_window = in_wider_column(bay, window, 0.17, 0.02) * bay.has_window
        - window.in_column;
    float slats = stripes(bay.at_m.y * SLATS_PER_M, 0.0, 0.5, bay.pixel_size_m.y * SLATS_PER_M);
    // The louvres lie in a frame with a rail across it, and each shutter has faded in its own way.
    float middle = 0.5 * (window.low.y + window.high.y);
    float in_panel = (in_wider_column(bay, window, 0.145, 0.045)
        - in_wider_column(bay, window, 0.025, 0.02))
        * between_rows(bay, window.low.y + 0.03, window.high.y - 0.03)
        * (1.0 - between_rows(bay, middle - 0.015, middle + 0.015));
    vec3 paint = random.z < 0.3 ? BROWN : mix(GREEN, BLUE, random.y);
    paint *= mix(1.15, 0.3 + 0.9 * slats, saturate(in_panel)) * (0.8 + 0.5 * bay.random.z);
    float in_row = between_rows(bay, window.low.y, window.high.y);
    float under_shutter = between_rows(bay, window.low.y - 0.025, window.low.y);
    color *= 1.0 - 0.5 * beside_window * under_shutter * has_shutters;
    return mix(color, paint, beside_window * in_row * has_shutters);
}

vec3 wall_color(Bay bay, Window window) {
    const vec3 SHOP_FRAME = vec3(0.05, 0.047, 0.044);
    if (bay.is_shop && is_curtain_wall()) return SHOP_FRAME;
    vec3 color = add_trim(weathered_wall(bay, window), bay, window);
    if (bay.is_stuccoed && !bay.is_shop) color = add_shutters(color, bay, window);
    return mix(color * street_dirt(), SHOP_FRAME, bay.is_shop ? window.in_opening : 0.0);
}
