// A wall and its windows. Every pattern is filtered, so it fades to its average with distance.

flat in vec4 v_opening;
flat in vec4 v_joinery;
flat in vec4 v_walling;

const vec3 TRIM_STONE = vec3(0.56, 0.52, 0.44);
const vec3 TRIM_PLASTER = vec3(0.78, 0.76, 0.7);
const float MORTAR_M = 0.014;
// The two lowest floors of an office are faced with stones of this size.
const vec2 PLINTH_STONE_M = vec2(1.3, 0.6);
const float BAYS_PER_SHOP = 3.0;
// The average of a room: its colour, and how near to the window its walls are.
const vec4 DISTANT_ROOM = vec4(0.6, 0.56, 0.5, 0.45);

// The part of the wall that this pixel is in: one window wide and one floor high.
struct Bay {
    // Its column and its floor.
    vec2 cell;
    vec2 size_m;
    // Where the pixel is, from the bay's lower left.
    vec2 at_m;
    // The size of the pixel in bays and in metres, and its longer side.
    vec2 blur;
    vec2 blur_m;
    float pixel_m;
    // 1 while bays can be told apart, and 0 once they merge.
    float distinct;
    // Unit vectors out of the wall and along it.
    vec3 outward;
    vec3 along;
    // A key for random numbers that all of this wall shares, and four random numbers of the bay's own.
    uint wall_key;
    vec4 random;
    int family;
    bool is_curtain_wall;
    bool is_office;
    bool is_shop;
    bool is_stuccoed;
    // 0 on a blank wall, and otherwise 1.
    float glazed;
};

struct Window {
    // Its lower left and upper right corners, and half its width, as shares of the bay.
    vec2 low;
    vec2 high;
    float half_width;
    float recess_m;
    float panes;
    // As a share of the window's height.
    float transom;
    float frame_brightness;
    float trim;
    // The shares of this pixel that are in line with the window, and that are in the window.
    float in_column;
    float in_opening;
};

// What the eye meets when it looks into a window's recess.
struct Recess {
    // Along the wall, up and inwards.
    vec3 ray;
    // Where the ray meets the plane of the glass, from the bay's lower left.
    vec2 on_glass_m;
    // The share of the pixel in which it does so inside the window, and not at a reveal.
    float in_pane;
};

struct Glazing {
    // Where the pixel is, and its size, as shares of the window.
    vec2 across;
    vec2 blur;
    // The shares of the pixel that are glass and not frame, and that have a blind or a curtain behind them.
    float glass;
    float blind;
};

Bay find_bay() {
    Bay bay;
    bay.cell = floor(v_data.xy);
    bay.size_m = v_data.zw;
    bay.at_m = fract(v_data.xy) * bay.size_m;
    bay.blur = fwidth(v_data.xy) * 1.15 + 1e-4;
    bay.blur_m = bay.blur * bay.size_m;
    bay.pixel_m = max(bay.blur_m.x, bay.blur_m.y);
    bay.distinct = ramp(1.3, 0.4, max(bay.blur.x, bay.blur.y));
    bay.outward = normalize(v_normal);
    bay.along = vec3(-bay.outward.y, bay.outward.x, 0.0);

    int side = int(bay.outward.x * 1.6 + 2.0) * 4 + int(bay.outward.y * 1.6 + 2.0);
    bay.wall_key = scramble(uint(v_kind.z) * 8u + uint(side));
    bay.random = mix(vec4(0.5), random4(cell_key(bay.cell) + bay.wall_key), bay.distinct);

    int flags = v_kind.y;
    bay.family = v_kind.x;
    bay.is_curtain_wall = bay.family == FAMILY_GLASS_TOWER;
    bay.is_office = bay.family <= FAMILY_CONCRETE_OFFICE;
    bay.is_shop = bay.cell.y == 0.0 && ((flags & WALL_SHOPS) != 0 || bay.is_curtain_wall);
    bay.is_stuccoed = (flags & WALL_STUCCO) != 0;
    bay.glazed = (flags & WALL_BLANK) != 0 ? 0.0 : 1.0;
    return bay;
}

// The share of the pixel that a semicircular head leaves of a window.
float under_arch(Bay bay, Window window) {
    float radius_m = window.half_width * bay.size_m.x;
    float above_springing_m = max(bay.at_m.y - window.high.y * bay.size_m.y + radius_m, 0.0);
    float from_centre_m = length(vec2(bay.at_m.x - 0.5 * bay.size_m.x, above_springing_m));
    return max(band(from_centre_m, -9.0, radius_m, bay.pixel_m), ramp(0.5, 1.5, bay.pixel_m));
}

Window find_window(Bay bay) {
    // `facade_style.glsl` says what these hold.
    vec4 opening = bay.is_shop ? vec4(0.44, 0.13, 0.79, 0.22) : v_opening;
    vec4 joinery = bay.is_shop ? vec4(1.0, 0.82, 0.02, 0.0) : v_joinery;
    Window window;
    window.half_width = opening.x;
    window.low = vec2(0.5 - opening.x, opening.y);
    window.high = vec2(0.5 + opening.x, opening.z);
    window.recess_m = opening.w;
    window.panes = joinery.x;
    window.transom = joinery.y;
    window.frame_brightness = joinery.z;
    window.trim = joinery.w;
    window.in_column = stripes(v_data.x, window.low.x, window.high.x, bay.blur.x) * bay.glazed;
    window.in_opening = window.in_column * stripes(v_data.y, window.low.y, window.high.y, bay.blur.y);
    if (bay.family == FAMILY_CIVIC) window.in_opening *= under_arch(bay, window);
    return window;
}

// Bricks or stones of one size, in a running bond.
vec3 masonry(vec3 color, vec2 at_m, vec2 blur_m, vec2 unit_m) {
    vec2 units = at_m / unit_m;
    units.x += 0.5 * floor(units.y);
    vec2 joint = MORTAR_M / unit_m;
    vec2 blur = blur_m / unit_m;
    float on_face = stripes(units.x, joint.x, 1.0, blur.x) * stripes(units.y, joint.y, 1.0, blur.y);
    bool is_brick = unit_m.y < 0.1;
    float firing = (random4(cell_key(floor(units))).x - 0.5) * ramp(1.2, 0.3, max(blur.x, blur.y));
    vec3 mortar = is_brick ? color * 0.55 + 0.11 : color * 0.5;
    return mix(mortar, color * (1.0 + firing * (is_brick ? 0.55 : 0.15)), on_face);
}

// The bare wall, with the stains that rain leaves on it.
vec3 weathered_wall(Bay bay, Window window) {
    float spandrel_shade = v_walling.z;
    vec3 color = v_color * (1.0 - spandrel_shade * window.in_column);
    vec2 on_wall_m = v_data.xy * bay.size_m;
    vec4 stain = BROAD(texture(u_noise, on_wall_m * vec2(0.021, 0.0042) + float(bay.wall_key & 255u) * 0.013));
    if (bay.is_curtain_wall) return color;

    vec2 unit_m = bay.cell.y < 2.0 && bay.is_office ? PLINTH_STONE_M : v_walling.xy;
    if (bay.pixel_m < unit_m.y * 1.5 && !bay.is_stuccoed) {
        color = mix(masonry(color, on_wall_m, bay.blur_m, unit_m), color, ramp(0.8, 1.5, bay.pixel_m / unit_m.y));
    }
    float height = fract(v_data.y);
    float under_sill = window.in_column * bay.distinct * ramp(0.0, window.low.y, height) * step(height, window.low.y);
    float blotch = texture(u_noise, on_wall_m * 0.06 + float(bay.wall_key & 63u) * 0.07).g;
    return color * (0.56 + 0.42 * stain.r + 0.24 * stain.g + 0.22 * blotch - 0.5 * under_sill * stain.b);
}

// The share of the pixel that is in line with the window, or up to `margin` beside it but within `limit` of the bay's edge.
float in_wider_column(Bay bay, Window window, float margin, float limit) {
    return stripes(v_data.x, max(window.low.x - margin, limit), min(window.high.x + margin, 1.0 - limit), bay.blur.x);
}

// A sill with its shadow, and a lintel.
vec3 with_trim(vec3 color, Bay bay, Window window) {
    float in_column = in_wider_column(bay, window, 0.045, 0.0) * window.trim * bay.glazed;
    float sill = stripes(v_data.y, window.low.y - 0.035, window.low.y, bay.blur.y);
    float lintel = stripes(v_data.y, window.high.y, min(window.high.y + 0.07, 1.0), bay.blur.y);
    float sill_shadow = stripes(v_data.y, window.low.y - 0.055, window.low.y - 0.035, bay.blur.y);
    color *= 1.0 - 0.5 * in_column * sill_shadow;
    return mix(color, bay.is_stuccoed ? TRIM_PLASTER : TRIM_STONE, in_column * (sill + lintel));
}

// Three stuccoed buildings in five have them, in green or blue.
vec3 with_shutters(vec3 color, Bay bay, Window window) {
    const float SLATS_PER_M = 14.0;
    vec4 random = random4(uint(v_kind.z) + 0x20000000u);
    float beside_window = in_wider_column(bay, window, 0.17, 0.02) * bay.glazed - window.in_column;
    float slats = stripes(bay.at_m.y * SLATS_PER_M, 0.0, 0.5, bay.blur_m.y * SLATS_PER_M);
    vec3 paint = mix(vec3(0.03, 0.1, 0.07), vec3(0.05, 0.09, 0.2), random.y) * (0.8 + 0.5 * slats);
    float in_row = stripes(v_data.y, window.low.y, window.high.y, bay.blur.y);
    return mix(color, paint, beside_window * in_row * step(random.x, 0.6));
}

vec3 wall_color(Bay bay, Window window) {
    vec3 color = with_trim(weathered_wall(bay, window), bay, window);
    if (bay.is_stuccoed && !bay.is_shop) color = with_shutters(color, bay, window);
    float clear_of_street_dirt = ramp(0.0, 0.25, v_data.y);
    return color * (0.62 + 0.38 * clear_of_street_dirt);
}

// Looking into the recess, the eye meets the glass further along, or else a reveal. This turns the surface to face as
// the reveals do, and shades the glass where they keep the sun off it.
Recess look_into_recess(inout Surface surface, Bay bay, Window window) {
    mat3 to_wall = transpose(mat3(bay.along, vec3(0.0, 0.0, 1.0), -bay.outward));
    vec3 ray = to_wall * view_ray();
    ray.z = max(ray.z, 0.02);
    vec2 on_glass_m = bay.at_m + ray.xy * (window.recess_m / ray.z);
    vec2 low_m = window.low * bay.size_m;
    vec2 high_m = window.high * bay.size_m;

    vec2 misses_reveal = vec2(
        band(on_glass_m.x, low_m.x, high_m.x, bay.blur_m.x),
        band(on_glass_m.y, low_m.y, high_m.y, bay.blur_m.y));
    vec2 on_average = clamp(1.0 - abs(on_glass_m - bay.at_m) / (high_m - low_m), 0.0, 1.0);
    misses_reveal = mix(on_average, misses_reveal, clamp(1.4 - bay.blur * 5.0, 0.0, 1.0));
    bool is_ribbon = window.half_width > 0.48;
    if (is_ribbon) misses_reveal.x = 1.0;
    float in_pane = window.in_opening * misses_reveal.x * misses_reveal.y;
    vec2 reveal = window.in_opening * (1.0 - misses_reveal);
    vec3 sideways = mix(bay.outward, -bay.along * sign(ray.x), reveal.x * 0.9);
    surface.normal = normalize(sideways - vec3(0.0, 0.0, sign(ray.y) * reveal.y));
    surface.openness = 1.0 - 0.3 * window.in_opening;

    const float PENUMBRA_M = 0.03;
    vec3 to_sun = to_wall * u_light_direction;
    vec2 sun_entry_m = on_glass_m + to_sun.xy * (window.recess_m / max(-to_sun.z, 0.02));
    float in_sun = band(sun_entry_m.x, low_m.x, high_m.x, bay.blur_m.x + PENUMBRA_M)
        * band(sun_entry_m.y, low_m.y, high_m.y, bay.blur_m.y + PENUMBRA_M);
    surface.sunlit = mix(1.0, mix(0.6, in_sun, bay.distinct), in_pane);
    return Recess(ray, on_glass_m, in_pane);
}

Glazing find_glazing(Bay bay, Window window, Recess recess) {
    vec2 low_m = window.low * bay.size_m;
    vec2 size_m = window.high * bay.size_m - low_m;
    vec2 across = (recess.on_glass_m - low_m) / size_m;
    vec2 blur = bay.blur_m / size_m;

    vec2 bar = (bay.is_curtain_wall ? 0.025 : 0.04) / size_m;
    float panes = window.panes;
    float between_mullions = stripes(across.x * panes, bar.x * panes, 1.0 - bar.x * panes, blur.x * panes);
    float between_rails = stripes(across.y, bar.y * 1.5, 1.0 - bar.y * 1.5, blur.y);
    float on_transom = stripes(across.y - window.transom + bar.y, 0.0, bar.y * 1.5, blur.y);

    float lowered = bay.is_shop ? 0.0 : max(bay.random.x * 1.7 - 0.85, 0.0) * (bay.is_curtain_wall ? 0.6 : 1.0);
    float blind = mix(0.14, band(across.y, 1.0 - lowered, 2.0, blur.y), bay.distinct);
    bool has_curtains = !bay.is_office && !bay.is_shop && bay.random.y > 0.62;
    if (has_curtains) blind = max(blind, band(abs(across.x - 0.5), 0.14 + 0.25 * bay.random.z, 1.0, blur.x));
    return Glazing(across, blur, between_mullions * between_rails * (1.0 - on_transom), blind);
}

// Adds the frame, the blind, and the light that comes out of the room or the shop.
void add_interior(inout Surface surface, Bay bay, Window window, Recess recess, Glazing glazing) {
    float bay_of_shop = mod(bay.cell.x + 2.0, BAYS_PER_SHOP);
    vec4 shop_random = random4(cell_key(vec2(bay.cell.x - bay_of_shop, 0.0)) + bay.wall_key);
    vec4 interior = DISTANT_ROOM;
    if (bay.pixel_m < 0.7 && recess.in_pane > 0.0) {
        vec2 on_shop_m = recess.on_glass_m + vec2(bay_of_shop * bay.size_m.x, 0.0);
        vec4 seen = bay.is_shop
            ? shop(on_shop_m, recess.ray, bay.size_m * vec2(BAYS_PER_SHOP, 1.0), shop_random, bay.pixel_m)
            : room(recess.on_glass_m, recess.ray, bay.size_m, bay.random);
        interior = mix(seen, interior, ramp(0.25, 0.7, bay.pixel_m));
    }

    float lit_share = v_state.x;
    vec3 lamps = bay.is_shop
        ? mix(vec3(1.2, 0.86, 0.52), vec3(1.0, 0.95, 0.85), shop_random.z) * (0.42 + 0.6 * u_darkness) * power()
        : room_lamps(bay.cell, uint(v_kind.z), bay.wall_key, bay.is_office, lit_share, bay.blur) * (0.06 + 0.8 * u_darkness);
    float nearness = interior.w;
    vec3 daylight = (u_skylight + u_light_color * 0.12) * (0.012 + 0.085 * nearness * nearness);

    const float FOLDS = 11.0;
    float folds = stripes(glazing.across.x * FOLDS, 0.0, 0.5, glazing.blur.x * FOLDS + 0.3);
    float translucence = 0.3 + 0.3 * saturate(glazing.across.y) + 0.3 * folds;
    vec3 cloth = mix(vec3(0.62, 0.6, 0.54), vec3(0.5, 0.42, 0.32), bay.random.w);
    vec3 glow = mix(interior.rgb * (lamps + daylight), cloth * lamps * translucence, glazing.blind);
    surface.glow = glow * recess.in_pane * glazing.glass;
    vec3 pane = mix(vec3(window.frame_brightness), cloth * glazing.blind * 0.55, glazing.glass);
    surface.albedo = mix(surface.albedo, pane, recess.in_pane);
}

// A garage's decks have no glass, and are dimly lit all night.
void open_to_the_air(inout Surface surface, Recess recess, inout Glazing glazing) {
    vec3 lamps = vec3(0.5, 0.56, 0.5) * (0.02 + 0.25 * u_darkness) * power();
    surface.albedo *= 1.0 - 0.85 * recess.in_pane;
    surface.glow = lamps * recess.in_pane * saturate(glazing.across.y);
    glazing.glass = 0.0;
}

void add_reflections(inout Surface surface, Bay bay, Window window, Recess recess, Glazing glazing) {
    float coating = bay.is_shop ? 0.0 : v_walling.w;
    float on_glass = recess.in_pane * glazing.glass;
    surface.reflectance = glass_reflectance(bay.family, v_color, coating);
    surface.gloss = on_glass;
    if (bay.is_curtain_wall && !bay.is_shop) {
        surface.gloss = mix(0.6 * (1.0 - window.in_opening), 1.0, on_glass);
        surface.albedo = mix(surface.albedo * 0.7, v_color * 0.14, on_glass * (1.0 - glazing.blind * 0.6));
    }
    // No two panes lie quite in one plane.
    vec3 tilt = bay.along * (bay.random.z - 0.5) + vec3(0.0, 0.0, bay.random.w - 0.5);
    surface.normal = normalize(surface.normal + tilt * 0.022 * recess.in_pane);
}

void main() {
    Bay bay = find_bay();
    Window window = find_window(bay);
    Surface surface = matte(wall_color(bay, window));
    Recess recess = look_into_recess(surface, bay, window);
    Glazing glazing = find_glazing(bay, window, recess);
    add_interior(surface, bay, window, recess, glazing);
    if (bay.family == FAMILY_GARAGE) open_to_the_air(surface, recess, glazing);
    add_reflections(surface, bay, window, recess, glazing);
    o_color = exposed(shade(surface));
}
