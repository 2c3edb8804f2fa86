// Blended over the finished picture: an overlay's tints, and outlines round the thing under the
// pointer and the selected one.

// The id buffer, as `ids/encoding.glsl` writes it.
uniform sampler2D u_ids;
// The buildings' tints, and after them the roads'.
uniform sampler2D u_tints;
uniform int u_building_count;
uniform int u_road_count;
// Ids. Those of buildings count from 1, and 0 is nothing.
uniform int u_first_road;
uniform int u_hovered;
uniform int u_selected;
uniform int u_outline_px;
out vec4 o_color;

const vec3 HOVERED_COLOR = vec3(1.0);
const vec3 SELECTED_COLOR = vec3(1.0, 0.74, 0.3);
const float BUILDING_TINT_OPACITY = 0.88;
const float ROAD_TINT_OPACITY = 0.85;
const float OUTLINE_OPACITY = 0.95;
const float FILL_OPACITY = 0.12;

// The id of what is seen so many pixels from this one.
int id_at(int right, int up) {
    ivec2 last_pixel = textureSize(u_ids, 0) - 1;
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(right, up), ivec2(0), last_pixel);
    vec2 halves = texelFetch(u_ids, pixel, 0).rg;
    return int(uint(halves.x) << 16 | uint(halves.y) & 65535u);
}

vec3 tint_at(int index) {
    int width = textureSize(u_tints, 0).x;
    return texelFetch(u_tints, ivec2(index % width, index / width), 0).rgb;
}

// The overlay's colour for a building or a road, and nothing for anything else.
vec4 overlay_tint(int id) {
    bool is_building = id > 0 && id <= u_building_count;
    if (is_building) {
        float face_brightness = texelFetch(u_ids, ivec2(gl_FragCoord.xy), 0).a;
        return vec4(tint_at(id - 1) * face_brightness, BUILDING_TINT_OPACITY);
    }
    bool is_road = id >= u_first_road && id - u_first_road < u_road_count;
    if (is_road) return vec4(tint_at(u_building_count + id - u_first_road), ROAD_TINT_OPACITY);
    return vec4(0.0);
}

// The ids that this pixel shows, and that lie an outline's width from it on each side.
struct Neighbourhood {
    int own;
    ivec4 around;
};

Neighbourhood read_neighbourhood() {
    int away = u_outline_px;
    ivec4 around = ivec4(id_at(away, 0), id_at(-away, 0), id_at(0, away), id_at(0, -away));
    return Neighbourhood(id_at(0, 0), around);
}

// Outlines the thing with the id `wanted`, and fills it faintly where nothing else tints it.
vec4 highlight(vec4 under, Neighbourhood ids, int wanted, vec3 color) {
    if (wanted == 0) return under;
    if (ids.own == wanted) return under.a == 0.0 ? vec4(color, FILL_OPACITY) : under;
    bool is_beside_it = any(equal(ids.around, ivec4(wanted)));
    return is_beside_it ? vec4(color, OUTLINE_OPACITY) : under;
}

void main() {
    Neighbourhood ids = read_neighbourhood();
    o_color = overlay_tint(ids.own);
    o_color = highlight(o_color, ids, u_hovered, HOVERED_COLOR);
    o_color = highlight(o_color, ids, u_selected, SELECTED_COLOR);
}
