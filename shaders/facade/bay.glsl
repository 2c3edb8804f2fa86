// The part of a wall that a pixel is in, one window wide and one floor high, and that window.

#include "common/noise.glsl"
#include "facade/style.glsl"

struct Bay {
    // Its column and its floor.
    vec2 cell;
    vec2 size_m;
    // Where the pixel is, from the bay's lower left.
    vec2 at_m;
    // The pixel's size in bays and in metres, and its longer side.
    vec2 pixel_in_bays;
    vec2 pixel_size_m;
    float pixel_m;
    // 1 while bays can be told apart, and 0 once they merge.
    float detail;
    // Unit vectors out of the wall and along it.
    vec3 outward;
    vec3 along;
    // A key for random numbers that all of this wall shares, and four random numbers of the bay's
    // own.
    uint wall_key;
    vec4 random;
    bool is_office;
    bool is_shop;
    bool is_stuccoed;
    // 0 on a blank wall, and otherwise 1.
    float has_window;
};

struct Window {
    // Its lower left and upper right corners, as shares of the bay.
    vec2 low;
    vec2 high;
    Opening opening;
    Joinery joinery;
    // The shares of this pixel that are in line with the window, and that are in the window.
    float in_column;
    float in_opening;
};

// The shares of the pixel that lie between two upright lines, or two level ones, of every bay.
float between_columns(Bay bay, float left, float right) {
    return stripes(position_in_bays().x, left, right, bay.pixel_in_bays.x);
}

float between_rows(Bay bay, float bottom, float top) {
    return stripes(position_in_bays().y, bottom, top, bay.pixel_in_bays.y);
}

Bay find_bay() {
    Bay bay;
    bay.cell = floor(position_in_bays());
    bay.size_m = bay_size_m();
    bay.at_m = fract(position_in_bays()) * bay.size_m;
    bay.pixel_in_bays = pixel_size_in_bays();
    bay.pixel_size_m = bay.pixel_in_bays * bay.size_m;
    bay.pixel_m = max(bay.pixel_size_m.x, bay.pixel_size_m.y);
    bay.detail = ramp(1.3, 0.4, max(bay.pixel_in_bays.x, bay.pixel_in_bays.y));
    bay.outward = normalize(v_normal);
    bay.along = vec3(-bay.outward.y, bay.outward.x, 0.0);

    // The way that the wall faces, rounded to one of sixteen numbers.
    int facing = int(bay.outward.x * 1.6 + 2.0) * 4 + int(bay.outward.y * 1.6 + 2.0);
    bay.wall_key = hash(thing_id() * 8u + uint(facing));
    bay.random = mix(vec4(0.5), random4(cell_key(bay.cell) + bay.wall_key), bay.detail);

    bay.is_office = is_office_family(building_family());
    bay.is_shop = is_shop_floor(bay.cell.y);
    bay.is_stuccoed = has_flag(WALL_STUCCO);
    bay.has_window = has_flag(WALL_BLANK) ? 0.0 : 1.0;
    return bay;
}

// The share of the pixel that a semicircular head leaves of a window.
float under_arch(Bay bay, Window window) {
    float radius_m = window.opening.half_width * bay.size_m.x;
    float above_springing_m = max(bay.at_m.y - window.high.y * bay.size_m.y + radius_m, 0.0);
    float from_centre_m = length(vec2(bay.at_m.x - 0.5 * bay.size_m.x, above_springing_m));
    float too_far_to_tell = ramp(0.5, 1.5, bay.pixel_m);
    return max(band(from_centre_m, -9.0, radius_m, bay.pixel_m), too_far_to_tell);
}

Window find_window(Bay bay) {
    // One dark-framed sheet of plate glass, with a fanlight.
    const Joinery SHOP_JOINERY = Joinery(1.0, 0.82, 0.02, 0.0);
    Window window;
    window.opening = building_opening();
    window.joinery = building_joinery();
    if (bay.is_shop) {
        window.opening = opening_from(OPENING_SHOP, 0.0);
        window.joinery = SHOP_JOINERY;
    }
    window.low = vec2(0.5 - window.opening.half_width, window.opening.sill);
    window.high = vec2(0.5 + window.opening.half_width, window.opening.head);
    window.in_column = between_columns(bay, window.low.x, window.high.x) * bay.has_window;
    window.in_opening = window.in_column * between_rows(bay, window.low.y, window.high.y);
    if (building_family() == FAMILY_CIVIC) window.in_opening *= under_arch(bay, window);
    return window;
}
