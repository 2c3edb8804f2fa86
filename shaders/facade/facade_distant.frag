// A facade that was lit at its vertices. Only the windows are left to draw, as plain rectangles.

#include "common/tone_mapping.glsl"
#include "facade/room_lights.glsl"
#include "facade/style.glsl"
#include "surface/cutaway.glsl"

// The share of the pixel that is window.
float window_share(DistantWindow window, vec2 pixel_in_bays) {
    vec2 bays = position_in_bays();
    return stripes(bays.x, 0.5 - window.half_width, 0.5 + window.half_width, pixel_in_bays.x)
        * stripes(bays.y, window.sill, window.head, pixel_in_bays.y);
}

void main() {
    cut_away();
    DistantWindow window = unpack_distant_window(v_distant_window);
    vec2 pixel_in_bays = pixel_size_in_bays();
    float in_window = window_share(window, pixel_in_bays);
#if LAMPS
    LitWall wall = any_wall_of(window.building, window.is_office, window.lit_share);
    vec3 pane = v_pane.rgb + v_pane.a * room_light(wall, floor(position_in_bays()), pixel_in_bays);
    o_color = to_frame_buffer(mix(v_lit, pane, in_window));
#else
    // By day the vertices are tone-mapped already.
    o_color = vec4(to_rough_srgb(mix(v_lit, v_pane.rgb, in_window)), 1.0);
#endif
}
