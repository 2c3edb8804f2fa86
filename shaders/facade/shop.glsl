// A store with shelves, or a panelled café with lamps over its tables or its counter, as it is seen
// through its window.

#include "common/noise.glsl"
#include "facade/cafe.glsl"
#include "facade/goods.glsl"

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

// Cases of shelves, or rails, with their goods. It fades to its average with distance.
vec3 shelves(Shop shop, vec2 on_shelves_m) {
    const float CASE_WIDTH_M = 1.58;
    Slot slot = find_slot(on_shelves_m, shop.interior_kind);
    vec3 goods = goods_color(slot, shop.random.w);
    bool is_rail = shop.interior_kind == INTERIOR_CLOTHES;
    vec3 back = shop.timber * (0.55 - 0.42 * slot.within.y);
    vec3 color = has_display_cases(shop.interior_kind)
        ? display_case(shop.interior_kind, slot, goods, shop.timber)
        : is_rail ? mix(back, goods, on_garment(slot))
            : packet(back, slot, goods, shop.interior_kind);
    if (shop.interior_kind == INTERIOR_FRESH) color = heaped_tray(back, slot, goods);
    if (shop.interior_kind == INTERIOR_FLOWERS) color = bouquet(back, slot);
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

// A dressed dummy. `at_m` is from its foot, to either side.
vec3 add_mannequin(vec3 color, vec2 at_m, vec4 random) {
    const vec3 PLASTER = vec3(0.95, 0.9, 0.82);
    vec3 top = 0.08 + 0.5 * random.xyz * random.w;
    vec3 bottom = 0.04 + 0.2 * random.wzy * random.x;
    color = add_ball(color, at_m - vec2(0.075, 0.62), vec2(0.085, 0.56), bottom);
    color = add_ball(color, at_m - vec2(0.21, 1.22), vec2(0.048, 0.3), 0.8 * top);
    color = add_ball(color, at_m - vec2(0.0, 1.55), vec2(0.04, 0.12), PLASTER);
    color = add_ball(color, at_m - vec2(0.0, 1.2), vec2(0.17, 0.32), top);
    color = add_ball(color, at_m - vec2(0.0, 1.43), vec2(0.22, 0.1), top);
    return add_ball(color, at_m - vec2(0.0, 1.72), vec2(0.08, 0.11), PLASTER);
}

// Draws a store's row of low stands over what is `behind` it.
vec3 add_store_row(vec3 behind, Shop shop, RowPoint point) {
    if (shop.interior_kind == INTERIOR_CLOTHES && point.row == 0) {
        const float DUMMY_SPACING_M = 0.95;
        float dummies = point.position_m.x / DUMMY_SPACING_M;
        vec2 at_m = vec2(abs(fract(dummies) - 0.5) * DUMMY_SPACING_M, point.position_m.y);
        return add_mannequin(behind, at_m,
            random4(cell_key(floor(vec2(dummies, 99.0 * shop.random.z)))));
    }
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
    // The lamps are brightest in the window, and the back of the shop is dim.
    color *= 1.0 - 0.38 * hit.point_m.z / size_m.z;
    uint key = uint(shop.random.z * 9999.0);
    if (shop.interior_kind == INTERIOR_TABLES) {
        color = add_cafe_furniture(color, ray, hit, shop.timber, key);
    } else if (shop.interior_kind == INTERIOR_COUNTER) {
        color = add_counter(color, ray, hit, shop.timber, key);
    } else {
        color = add_stands(color, shop, ray, hit);
    }
    return Interior(1.4 * color, 1.0 - hit.point_m.z / size_m.z);
}
