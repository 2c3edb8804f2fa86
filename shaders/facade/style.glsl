// How a building's windows and walls look. `choose_style.glsl` picks it once a vertex.
//
// A wall is a grid of bays, each one window wide and one floor high. On a facade, `v_data` holds
// the position in bays and floors, and a bay's size in metres.

#include "common/varyings.glsl"

#ifdef MATERIAL_FACADE
// The hole in the wall.
struct Opening {
    // As a share of the bay's width.
    float half_width;
    // As shares of the floor's height.
    float sill;
    float head;
    // How far the glass lies behind the wall's face.
    float recess_m;
};

struct Joinery {
    float panes_across;
    // The height of the cross bar as a share of the opening, or 0 for none.
    float transom;
    float frame_brightness;
    // How plainly the stone sill and lintel show, from 0 to 1.
    float trim;
};

struct Walling {
    // The size of a brick or a stone.
    vec2 unit_m;
    // How much darker the wall is between one window and the next above it.
    float spandrel_shade;
    // How much the glass is coated to be a mirror, from 0 to 1.
    float glass_coating;
};

// Each holds the fields of its struct, in order.
PER_PIXEL_FLAT vec4 v_opening;
PER_PIXEL_FLAT vec4 v_joinery;
PER_PIXEL_FLAT vec4 v_walling;

Opening building_opening() {
    return Opening(v_opening.x, v_opening.y, v_opening.z, v_opening.w);
}

Joinery building_joinery() {
    return Joinery(v_joinery.x, v_joinery.y, v_joinery.z, v_joinery.w);
}

Walling building_walling() {
    return Walling(v_walling.xy, v_walling.z, v_walling.w);
}

// `variation`, from 0 to 1, is the building's own.
Opening opening_from(OpeningRule rule, float variation) {
    float half_width = rule.min_half_width + rule.half_width_spread * variation;
    return Opening(half_width, rule.sill, rule.head, rule.recess_m);
}

vec2 position_in_bays() {
    return v_data.xy;
}

vec2 bay_size_m() {
    return v_data.zw;
}

bool is_curtain_wall() {
    return building_family() == FAMILY_GLASS_TOWER;
}

bool is_shop_floor(float floor_number) {
    return floor_number == 0.0 && (has_flag(WALL_SHOPS) || is_curtain_wall());
}

// The share of light that the glass reflects head-on. A curtain wall's coating is tinted.
vec3 glass_reflectance(float coating) {
    const vec3 PLAIN_GLASS = vec3(0.075);
    const vec3 COATED_GLASS = vec3(0.3, 0.36, 0.4);
    vec3 tinted = 0.07 + 0.75 * v_color + 0.36 * v_color.g;
    return mix(PLAIN_GLASS, is_curtain_wall() ? tinted : COATED_GLASS, coating);
}

// A factor for the wall's colour, which is darkest at the pavement.
float street_dirt() {
    return 0.62 + 0.38 * ramp(0.0, 0.25, position_in_bays().y);
}

#ifndef VERTEX
// A little wider than it is, which keeps rows of windows from shimmering.
vec2 pixel_size_in_bays() {
    return fwidth(position_in_bays()) * 1.15 + 1e-4;
}
#endif

// All that a facade lit at its vertices knows of its windows.
struct DistantWindow {
    float half_width;
    float sill;
    float head;
    uint building;
    bool is_office;
    // The share of the building's windows that are lit.
    float lit_share;
};

// The last three fields share one float: the id is its whole part, the lit share its fraction, and
// an office is negative.
const float LIT_SHARE_SCALE = 0.9;

vec4 pack_distant_window(DistantWindow window) {
    float id_and_share = float(window.building) + LIT_SHARE_SCALE * max(window.lit_share, 0.0);
    float signed_id = window.is_office ? -id_and_share : id_and_share;
    return vec4(window.half_width, window.sill, window.head, signed_id);
}

DistantWindow unpack_distant_window(vec4 fields) {
    float id_and_share = abs(fields.w);
    float lit_share = fract(id_and_share) / LIT_SHARE_SCALE;
    return DistantWindow(
        fields.x, fields.y, fields.z, uint(id_and_share), fields.w < 0.0, lit_share);
}
#endif

bool is_office_family(int family) {
    return (OFFICE_FAMILY_BITS >> family & 1) != 0;
}
