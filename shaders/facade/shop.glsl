// A store with shelves, or a panelled café with lamps over its tables or its counter, as it is seen
// through its window.

#include "common/noise.glsl"
#include "facade/cafe.glsl"

const float SHOP_DEPTH_M = 5.0;

struct Shop {
    // One of INTERIOR_*.
    int interior_kind;
    // Four numbers of the shop's own, from 0 to 1, which choose its colours.
    vec4 random;
    vec3 timber;
    float pixel_m;
};

Shop describe_shop(int interior_kind, vec4 random, float pixel_m) {
    const vec3 OAK = vec3(0.3, 0.17, 0.085);
    const vec3 WHITE_PAINT = vec3(0.7, 0.68, 0.62);
    return Shop(interior_kind, random, random.y < 0.6 ? OAK : WHITE_PAINT, pixel_m);
}

bool is_cafe(Shop shop) {
    return shop.interior_kind == INTERIOR_TABLES || shop.interior_kind == INTERIOR_COUNTER;
}

// How many items stand in a metre of shelf, and how many shelves there are in a metre of height.
vec2 slots_per_m(int interior_kind) {
    if (interior_kind == INTERIOR_CLOTHES) return vec2(6.0, 0.9);
    if (interior_kind == INTERIOR_FRESH) return vec2(1.9, 2.4);
    if (interior_kind == INTERIOR_DISPLAY) return vec2(2.53, 2.1);
    return vec2(interior_kind == INTERIOR_BOOKS ? 15.0 : 3.6, 2.4);
}

// The place of one item on a shelf or a rail.
struct Slot {
    // From 0 to 1 across and up it.
    vec2 within;
    // Random numbers of the item's own, and of the run of like items that it is in.
    vec4 item;
    vec4 run;
};

Slot find_slot(vec2 on_shelves_m, int interior_kind) {
    const vec2 RUN_SLOTS = vec2(3.0, 1.0);
    vec2 slots = on_shelves_m * slots_per_m(interior_kind);
    vec4 item = random_in_cell(slots);
    vec4 run = interior_kind == INTERIOR_SHELVES
        ? random4(cell_key(floor(slots / RUN_SLOTS)) + 7u)
        : item;
    return Slot(fract(slots), item, run);
}

// Between cardboard and a hue near the shop's own, which `hue` gives from 0 to 1.
vec3 goods_color(Slot slot, float hue) {
    const vec3 CARDBOARD = vec3(0.8, 0.7, 0.52);
    vec3 dye = 0.45 + 0.42 * cos(6.3 * (hue + slot.run.x * 0.45) + vec3(0.0, 1.2, 2.6));
    return mix(CARDBOARD, dye, slot.run.y) * (0.15 + 0.9 * slot.run.z);
}

// Half the width of a vase, a bottle, a stack of boxes or a lamp, at a share of its height.
float piece_half_width(float up, vec4 item) {
    if (item.w < 0.25) return 0.13 + 0.09 * sin(up * 5.6 + 0.3);
    if (item.w < 0.5) return 0.11 - 0.08 * smoothstep(0.5, 0.72, up);
    if (item.w < 0.8) return 0.36 - 0.09 * floor(up * 3.0);
    return up > 0.55 ? 0.4 - 0.3 * up : 0.025 + 0.12 * ramp(0.15, 0.0, up);
}

// One piece that stands alone with its ticket, against dark cloth and under its own small lamp.
vec3 display_case(Slot slot, vec3 goods, vec3 timber) {
    float aside = slot.within.x - 0.5;
    float up = (slot.within.y - 0.08) / (0.42 + 0.36 * slot.item.x);
    float across = aside / piece_half_width(up, slot.item);
    float spotlight = slot.within.y * saturate(1.0 - 5.0 * aside * aside);
    vec3 color = mix(timber, vec3(0.3, 0.26, 0.22), 0.5) * (0.1 + 1.5 * spotlight * spotlight);
    if (abs(across) < 1.0 && up < 1.0) {
        float glint = ramp(0.2, 0.0, abs(across + 0.4));
        color = (goods + 0.08) * (1.5 - across * across - 0.3 * across) + 0.5 * glint;
    }
    return abs(aside - 0.36) < 0.06 && slot.within.y < 0.17 ? vec3(0.9) : color;
}

// A wicker tray that is heaped with round things: loaves, or else of the `goods`' colour.
vec3 heaped_tray(vec3 behind, Slot slot, vec3 goods) {
    const vec3 WICKER = vec3(0.42, 0.26, 0.11);
    const vec3 CRUST = vec3(0.85, 0.45, 0.14);
    vec2 heap = slot.within * vec2(3.0 + floor(3.0 * slot.item.x), 4.6);
    heap.x += 0.5 * floor(heap.y);
    vec2 on_piece = fract(heap) * 2.0 - 1.0;
    float aside = abs(slot.within.x - 0.5);
    bool is_piece = dot(on_piece, on_piece) < 1.15 && heap.y < 3.0 && aside < 0.6 - 0.1 * heap.y;
    vec3 color = slot.item.w < 0.6 ? CRUST * (0.5 + 0.6 * slot.item.y) : 1.6 * goods;
    color = is_piece ? color * (1.0 + 0.45 * on_piece.y - 0.4 * dot(on_piece, on_piece)) : behind;
    float withies = slot.within.x * 14.0 + 0.5 * floor(slot.within.y * 16.0);
    float weave = 0.7 + 0.4 * step(0.5, fract(withies));
    return slot.within.y < 0.28 && aside < 0.45 ? WICKER * weave : color;
}

// 1 on a garment that hangs from a rail, and else 0.
float on_garment(Slot slot) {
    float hem = 0.12 + 0.3 * slot.item.x;
    float shoulders = 0.86 - 0.2 * abs(slot.within.x - 0.5);
    return step(hem, slot.within.y) * step(slot.within.y, shoulders) * step(0.1, slot.within.x);
}

// 1 on a packet or a book, and else 0. One slot in eight is empty.
float on_packet(Slot slot) {
    float top = 0.5 + 0.25 * slot.run.w + 0.1 * slot.item.x;
    return step(slot.within.y, top) * step(0.16, slot.within.x) * step(0.12, slot.item.y);
}

// Cases of shelves, or rails, with their goods. It fades to its average with distance.
vec3 shelves(Shop shop, vec2 on_shelves_m) {
    const float CASE_WIDTH_M = 1.58;
    Slot slot = find_slot(on_shelves_m, shop.interior_kind);
    vec3 goods = goods_color(slot, shop.random.w);
    bool is_rail = shop.interior_kind == INTERIOR_CLOTHES;
    vec3 back = shop.timber * (0.55 - 0.42 * slot.within.y);
    vec3 color = shop.interior_kind == INTERIOR_DISPLAY
        ? display_case(slot, goods, shop.timber)
        : mix(back, goods, is_rail ? on_garment(slot) : on_packet(slot));
    if (shop.interior_kind == INTERIOR_FRESH) color = heaped_tray(back, slot, goods);
    bool is_board = slot.within.y < 0.08 || fract(on_shelves_m.x / CASE_WIDTH_M) < 0.04;
    if (is_board && !is_rail) color = shop.timber;
    return mix(color, shop.timber * 0.4 + 0.1, saturate(shop.pixel_m * 7.0));
}

vec3 chequered_floor(Shop shop, vec3 point_m) {
    const float TILES_PER_M = 2.0;
    float is_pale = mod(floor(point_m.x * TILES_PER_M) + floor(point_m.z * TILES_PER_M), 2.0);
    return shop.timber * (0.6 + 0.25 * (is_pale * ramp(0.2, 0.05, shop.pixel_m)));
}

vec3 ceiling_with_downlights(vec3 point_m) {
    const float SPACING_M = 1.7;
    float from_lamp_m = length(fract(point_m.xz / SPACING_M) - 0.5) * SPACING_M;
    return vec3(0.42 + 4.0 * ramp(0.2, 0.12, from_lamp_m));
}

// Paint, with scallops of light from the downlights.
vec3 painted_wall(Shop shop, vec2 on_wall_m) {
    const vec3 CREAM = vec3(0.72, 0.62, 0.46);
    vec3 own_color = vec3(0.36, 0.32, 0.22) + 0.16 * cos(4.0 * shop.random.w + vec3(0.0, 1.5, 2.2));
    float light = 0.55 + 0.6 * ramp(1.2, 2.6, on_wall_m.y) * (0.6 + 0.4 * cos(on_wall_m.x * 3.7));
    return mix(CREAM, own_color, 0.75) * light;
}

// Panelling, and over it a row of framed pictures with some left out.
vec3 cafe_wall(Shop shop, vec2 on_wall_m) {
    const float PANELLING_M = 1.1;
    const float PICTURE_SPACING_M = 1.7;
    const float PICTURE_HEIGHT_M = 1.85;
    float panels = 0.45 + 0.2 * step(0.12, fract(on_wall_m.x * 1.6));
    if (on_wall_m.y < PANELLING_M) return shop.timber * (on_wall_m.y > 1.0 ? 0.9 : panels);
    // Behind a counter there are shelves of jars.
    if (shop.interior_kind == INTERIOR_COUNTER && abs(on_wall_m.y - 1.67) < 0.42) {
        return shelves(shop, on_wall_m);
    }

    vec4 random = random4(uint(on_wall_m.x / PICTURE_SPACING_M) + uint(shop.random.z * 999.0));
    float along_m = mod(on_wall_m.x, PICTURE_SPACING_M) - PICTURE_SPACING_M / 2.0;
    float is_left_out = step(random.z, 0.3);
    vec2 from_middle = abs(vec2(along_m, on_wall_m.y - PICTURE_HEIGHT_M)) / (0.5 + 1.2 * random.xy)
        + is_left_out;
    float outward = max(from_middle.x, from_middle.y * 1.2);
    bool is_in_frame = outward < 0.42;
    vec3 picture = 0.04 + mix(random.wxy, vec3(0.6), 0.5) * 0.6 * step(outward, 0.36);
    return is_in_frame ? picture : painted_wall(shop, on_wall_m);
}

vec3 shop_wall(Shop shop, RoomHit hit) {
    const float SHELVING_M = 2.4;
    vec2 on_wall_m = position_on_wall_m(hit);
    vec3 color;
    if (is_cafe(shop)) {
        color = cafe_wall(shop, on_wall_m);
    } else {
        color = on_wall_m.y < SHELVING_M ? shelves(shop, on_wall_m) : painted_wall(shop, on_wall_m);
    }
    // The light falls off into the corners, and towards the floor.
    float from_corner_m = hit.is_side_wall ? SHOP_DEPTH_M - hit.point_m.z : 1.0;
    float openness = ramp(-0.9, 1.6, on_wall_m.y) * ramp(-1.2, 1.0, from_corner_m);
    return color * openness * (hit.is_side_wall ? 0.6 : 0.8);
}

// Where a ray crosses a row of furniture.
struct RowPoint {
    // 0 is the row at the window, and 1 the row behind it.
    int row;
    vec2 position_m;
    // From the middle of the nearest piece.
    float aside_m;
};

// Draws a store's row of low stands over what is `behind` it.
vec3 add_store_row(vec3 behind, Shop shop, RowPoint point) {
    bool is_stand = point.aside_m < 0.75 && point.position_m.y < 0.83 + 0.42 * float(point.row);
    if (!is_stand) return behind;
    // Shifted, so that they do not repeat the goods on the wall.
    return shelves(shop, point.position_m + vec2(11.0, 0.0));
}

// Two rows of stands lie between the window and the wall. The far one is drawn first.
vec3 add_stands(vec3 color, Shop shop, RoomRay ray, RoomHit hit) {
    const float SPACING_M = 2.3;
    for (int row = 1; row >= 0; row--) {
        float depth_m = 0.7 + 1.9 * float(row);
        if (hit.point_m.z < depth_m) continue;
        vec2 position_m = position_at_depth_m(ray, depth_m);
        float stagger_m = float(row) * 0.9;
        float aside_m = abs(mod(position_m.x + stagger_m, SPACING_M) - SPACING_M / 2.0);
        RowPoint point = RowPoint(row, position_m, aside_m);
        color = add_store_row(color, shop, point);
    }
    return color;
}

Interior look_into_shop(Shop shop, RoomRay ray, vec2 front_size_m) {
    vec3 size_m = vec3(front_size_m.x, front_size_m.y * 0.88, SHOP_DEPTH_M);
    RoomHit hit = hit_room(ray, size_m);
    vec3 color;
    if (hit.is_floor_or_ceiling) {
        color = looks_down(ray)
            ? chequered_floor(shop, hit.point_m)
            : ceiling_with_downlights(hit.point_m);
    } else {
        color = shop_wall(shop, hit);
    }
    uint key = uint(shop.random.z * 9999.0);
    if (shop.interior_kind == INTERIOR_TABLES) {
        color = add_cafe_furniture(color, ray, hit, shop.timber, key);
    } else if (shop.interior_kind == INTERIOR_COUNTER) {
        color = add_counter(color, ray, hit, shop.timber, key);
    } else {
        color = add_stands(color, shop, ray, hit);
    }
    return Interior(1.25 * color, 1.0 - hit.point_m.z / size_m.z);
}
