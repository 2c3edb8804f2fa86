// What stands on a shop's shelves and hangs from its rails, by its trade.

#include "common/noise.glsl"

// These show their goods piece by piece.
bool has_display_cases(int interior_kind) {
    const int KIND_BITS = 1 << INTERIOR_DISPLAY | 1 << INTERIOR_SPECTACLES | 1 << INTERIOR_CLOCKS
        | 1 << INTERIOR_JEWELLERY | 1 << INTERIOR_SHOES | 1 << INTERIOR_CAMERAS;
    return (KIND_BITS >> interior_kind & 1) != 0;
}

// How many items stand in a metre of shelf, and how many shelves there are in a metre of height.
vec2 slots_per_m(int interior_kind) {
    if (interior_kind == INTERIOR_CLOTHES) return vec2(6.0, 0.9);
    if (interior_kind == INTERIOR_FRESH) return vec2(1.9, 2.4);
    if (interior_kind == INTERIOR_FLOWERS) return vec2(2.53, 1.25);
    if (interior_kind == INTERIOR_DISPLAY) return vec2(2.53, 2.1);
    if (interior_kind == INTERIOR_SPECTACLES) return vec2(3.8, 4.6);
    if (has_display_cases(interior_kind)) return vec2(2.53, 2.7);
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

// Each of the next few draws one piece over what is `behind` it. `at` is from the middle of the
// slot's floor, in shares of the slot.
vec3 add_ornament(vec3 behind, vec2 at, Slot slot, vec3 goods) {
    float up = at.y / (0.42 + 0.36 * slot.item.x);
    float across = at.x / piece_half_width(up, slot.item);
    float glint = ramp(0.2, 0.0, abs(across + 0.4));
    vec3 color = (goods + 0.08) * (1.5 - across * across - 0.3 * across) + 0.5 * glint;
    return abs(across) < 1.0 && up < 1.0 ? color : behind;
}

vec3 add_spectacles(vec3 behind, vec2 at, Slot slot, vec3 goods) {
    vec2 on_lens = vec2(abs(at.x) - 0.17, at.y - 0.4) / vec2(0.15, 0.13 + 0.04 * slot.item.x);
    float outward = mix(length(on_lens), max(abs(on_lens.x), abs(on_lens.y)), slot.item.y);
    vec3 lens = slot.item.w < 0.35 ? vec3(0.03) : 0.85 * behind;
    return outward < 0.72 ? lens : outward < 1.05 ? 0.25 * goods : behind;
}

vec3 add_clock(vec3 behind, vec2 at, Slot slot) {
    const vec3 BRASS = vec3(0.8, 0.52, 0.16);
    float radius = 0.2 + 0.16 * slot.item.x;
    vec2 on_dial = (at - vec2(0.0, radius)) / radius;
    // The hands stand at ten past ten.
    bool is_hand = abs(on_dial.y - 0.6 * abs(on_dial.x)) < 0.08 && abs(on_dial.x - 0.08) < 0.5;
    vec3 rim = slot.item.w < 0.5 ? BRASS * (1.0 + 0.5 * on_dial.y) : vec3(0.05, 0.03, 0.02);
    float outward = length(on_dial);
    return outward < 0.8 ? vec3(is_hand ? 0.03 : 1.0) : outward < 1.0 ? rim : behind;
}

// A necklace on a velvet bust.
vec3 add_necklace(vec3 behind, vec2 at, Slot slot) {
    const vec3 VELVET = vec3(0.02, 0.025, 0.06);
    at /= 0.75 + 0.25 * slot.item.x;
    float half_width = mix(0.16 + 0.4 * at.y, 0.08, smoothstep(0.42, 0.56, at.y));
    float from_chain = abs(at.y - 0.24 - 0.25 * slot.item.y * slot.item.y - 14.0 * at.x * at.x);
    vec3 metal = slot.item.w < 0.6 ? vec3(1.8, 1.2, 0.4) : vec3(1.5);
    vec3 color = from_chain < 0.035 && at.y < 0.54 ? metal : VELVET * (1.0 + 3.0 * at.y);
    return abs(at.x) < half_width && at.y < 0.72 ? color : behind;
}

// A shoe or a boot, from its side.
vec3 add_shoe(vec3 behind, vec2 at, Slot slot, vec3 goods) {
    float ankle = slot.item.x < 0.3 ? 0.6 : 0.28;
    float top = mix(ankle, 0.15, smoothstep(-0.14, 0.12, at.x)) * sqrt(ramp(0.36, 0.24, at.x));
    bool is_under_arch = at.y < 0.035 && abs(at.x + 0.08) < 0.08;
    vec3 color = at.y < 0.055 ? vec3(0.5 * step(0.6, slot.item.w) + 0.02)
        : goods * (0.2 + 1.5 * at.y);
    return at.x > -0.32 && at.y < top && !is_under_arch ? color : behind;
}

vec3 add_camera(vec3 behind, vec2 at, Slot slot) {
    float from_lens = length(at - vec2(0.03, 0.15));
    float top = abs(at.x - 0.03) < 0.07 ? 0.37 : 0.3;
    vec3 body = vec3(at.y > 0.22 && slot.item.w < 0.5 ? 0.7 : 0.03);
    vec3 lens = from_lens < 0.075 ? vec3(0.03, 0.05, 0.14) : vec3(0.4);
    return from_lens < 0.11 ? lens : abs(at.x) < 0.25 && at.y < top ? body : behind;
}

// One piece that stands alone with its ticket, under its own small lamp.
vec3 display_case(int interior_kind, Slot slot, vec3 goods, vec3 timber) {
    vec2 at = slot.within - vec2(0.5, 0.08);
    float spotlight = slot.within.y * saturate(1.0 - 5.0 * at.x * at.x);
    vec3 color = mix(timber, vec3(0.5, 0.46, 0.4), 0.5) * (0.35 + 1.3 * spotlight * spotlight);
    if (interior_kind == INTERIOR_SPECTACLES) return add_spectacles(color + 0.4, at, slot, goods);
    if (abs(at.x - 0.42) < 0.05 && at.y < 0.09) return vec3(0.9);
    if (interior_kind == INTERIOR_CLOCKS) return add_clock(color, at, slot);
    if (interior_kind == INTERIOR_JEWELLERY) return add_necklace(color, at, slot);
    if (interior_kind == INTERIOR_SHOES) return add_shoe(color, at, slot, goods);
    if (interior_kind == INTERIOR_CAMERAS) return add_camera(color, at, slot);
    return add_ornament(color, at, slot, goods);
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

// A zinc bucket with a bunch of one kind of flower.
vec3 bouquet(vec3 behind, Slot slot) {
    const vec3 ZINC = vec3(0.4, 0.42, 0.44);
    const vec3 LEAF = vec3(0.07, 0.2, 0.04);
    const vec3 RED = vec3(0.8, 0.05, 0.1);
    const vec3 YELLOW = vec3(1.1, 0.7, 0.08);
    const vec3 CREAM = vec3(1.1, 0.95, 0.9);
    vec2 at = slot.within - vec2(0.5, 0.08);
    vec2 blooms = at * vec2(6.0, 12.0);
    vec4 bloom = random_in_cell(blooms + 40.0 * slot.item.xy);
    vec3 petals = mix(mix(RED, YELLOW, step(0.6, slot.item.z)), CREAM, slot.item.w * slot.item.w);
    float from_bloom = length(fract(blooms + 40.0 * slot.item.xy) - 0.5);
    vec3 bunch = from_bloom < 0.5 && bloom.x < 2.6 * at.y - 0.7
        ? petals * (1.2 - from_bloom) : LEAF * (0.3 + bloom.y);
    bool is_in_bunch = length((at - vec2(0.0, 0.48)) / vec2(0.46, 0.27)) < 0.7 + 0.4 * bloom.z;
    bool is_bucket = at.y < 0.28 && abs(at.x) < 0.16 + 0.25 * at.y;
    return is_in_bunch ? bunch : is_bucket ? ZINC * (1.0 - 2.5 * abs(at.x + 0.05)) : behind;
}

// 1 on a garment that hangs from a rail, and else 0.
float on_garment(Slot slot) {
    float hem = 0.12 + 0.3 * slot.item.x;
    float shoulders = 0.86 - 0.2 * abs(slot.within.x - 0.5);
    return step(hem, slot.within.y) * step(slot.within.y, shoulders) * step(0.1, slot.within.x);
}

// Packets, bottles or books, with their labels. One slot in eight is empty.
vec3 packet(vec3 behind, Slot slot, vec3 goods, int interior_kind) {
    const vec3 PAPER = vec3(0.9, 0.86, 0.76);
    bool is_book = interior_kind == INTERIOR_BOOKS;
    float pieces = is_book ? 1.0 : 2.0 + floor(2.0 * slot.run.y);
    float across = 2.0 * fract(slot.within.x * pieces) - 1.0;
    float up = slot.within.y / (0.45 + 0.3 * slot.run.w + 0.1 * slot.item.x * float(is_book));
    bool is_bottle = !is_book && slot.run.z < 0.45;
    float half_width = is_bottle ? 0.76 - 0.5 * smoothstep(0.6, 0.8, up) : 0.86;
    vec3 color = abs(up - 0.4 - 0.3 * float(is_book)) < 0.04 + 0.12 * slot.run.x
        ? PAPER : goods + 0.03;
    color *= is_bottle ? 1.3 - 1.2 * (across + 0.3) * (across + 0.3) * 0.7
        : 1.15 - 0.5 * step(0.6, across);
    return up < 1.0 && abs(across) < half_width && slot.item.y > 0.12 ? color : behind;
}
