// A wall and its windows at Low: flat, with frames, and with no room behind the glass. The ambient
// light, the reflection and the haze's colour come from the vertices.

#include "common/tone_mapping.glsl"
#include "facade/room_lights.glsl"
#include "facade/style.glsl"
#include "light/ambient.glsl"
#include "light/haze.glsl"
#include "light/shadows.glsl"
#include "surface/cutaway.glsl"

// The part of the wall that this pixel is in: one window wide and one floor high.
struct Bay {
    // Its column and its floor, where in it the pixel is from 0 to 1, and the pixel's size in bays.
    vec2 cell;
    vec2 within;
    vec2 pixel;
    // Across and up: 0 while windows can be told apart, and 1 once they merge.
    vec2 merged;
    bool is_shop;
};

// The shares of the pixel that are in line with the window, across and up, and that are glass.
struct Coverage {
    vec2 opening;
    float glass;
};

Bay find_bay() {
    Bay bay;
    bay.cell = floor(position_in_bays());
    bay.within = fract(position_in_bays());
    bay.pixel = pixel_size_in_bays();
    bay.merged = clamp(bay.pixel * 3.0 - 0.6, 0.0, 1.0);
    bay.is_shop = is_shop_floor(bay.cell.y);
    return bay;
}

Coverage find_coverage(Bay bay) {
    const float FRAME_M = 0.07;
    Opening opening = building_opening();
    if (bay.is_shop) opening = opening_from(OPENING_SHOP, 0.0);
    vec2 from_middle = abs(bay.within - vec2(0.5, 0.5 * (opening.sill + opening.head)));
    vec2 half_size = vec2(opening.half_width, 0.5 * (opening.head - opening.sill));
    vec2 inside_px = (half_size - from_middle) / bay.pixel + 0.5;
    vec2 frame_px = FRAME_M / (bay_size_m() * bay.pixel);

    float has_window = has_flag(WALL_BLANK) ? 0.0 : 1.0;
    vec2 in_opening = mix(clamp(inside_px, 0.0, 1.0), 2.0 * half_size, bay.merged) * has_window;
    vec2 in_frame = mix(clamp(inside_px - frame_px, 0.0, 1.0), in_opening * 0.9, bay.merged);
    float off_mullion = saturate(from_middle.x / bay.pixel.x - 0.4 * frame_px.x + 0.5);
    off_mullion = bay.is_shop ? 1.0 : mix(off_mullion, 1.0, bay.merged.x);
    vec2 on_glass = min(in_frame, in_opening);
    return Coverage(in_opening, on_glass.x * on_glass.y * off_mullion);
}

// The light from the wall and the window's frame.
vec3 wall_light(Coverage coverage) {
    float spandrel = 0.92 - building_walling().spandrel_shade * coverage.opening.x;
    vec3 wall = v_color * spandrel * street_dirt() * (is_curtain_wall() ? 0.7 : 1.0);
    vec3 frame = vec3(building_joinery().frame_brightness);
    vec3 albedo = mix(wall, frame, coverage.opening.x * coverage.opening.y);
    float sun = saturate(dot(v_normal, u_light_direction))
        * sun_visibility(world_position(), v_normal);
    return albedo * (v_ambient.rgb + u_light_color * sun + lamp_light(world_position(), v_normal));
}

vec3 indoor_lamp_light(Bay bay) {
    const vec3 SHOP_LIGHT = vec3(1.1, 0.85, 0.55);
    if (bay.is_shop) return SHOP_LIGHT * (0.2 + 0.7 * u_darkness) * power_factor();
#if LAMPS
    LitWall wall = any_wall_of(thing_id(), is_office_family(building_family()), light_state());
    return room_light(wall, bay.cell, bay.pixel) * 0.8 * u_darkness;
#else
    return vec3(0.0);
#endif
}

// The light from the glass: its reflection, a blind, and the lamps, which are brightest at the top.
vec3 glass_light(Bay bay) {
    // Cheaper than a hash, and irregular enough.
    float random = fract(dot(bay.cell, vec2(0.618, 0.383)) * (bay.cell.x + 3.7));
    float on_blind = step(1.35 - 0.9 * random, bay.within.y) * (1.0 - bay.merged.y);
    float albedo = 0.03 + 0.2 * on_blind * (1.0 - building_walling().glass_coating);
    return v_reflected + v_ambient.rgb * albedo
        + indoor_lamp_light(bay) * (0.2 + 0.7 * bay.within.y);
}

void main() {
    cut_away();
    Bay bay = find_bay();
    Coverage coverage = find_coverage(bay);
    vec3 light = mix(wall_light(coverage), glass_light(bay), coverage.glass);
    o_color = to_frame_buffer(mix(v_haze_color, light, transmittance(v_from_eye)));
}
