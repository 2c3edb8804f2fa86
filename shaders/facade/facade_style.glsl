// Each building's windows and walling, chosen once a vertex.

// The opening's half width as a share of the bay, its sill and head as shares of the floor, and
// its recess in metres.
LOCAL_FLAT vec4 v_opening;
// Panes across, the transom's height as a share of the opening, the frame's brightness, and how
// much stone trim a window has.
LOCAL_FLAT vec4 v_joinery;
// The size of a brick or stone in metres, how much the strip between floors is darkened, and how
// much the glass mirrors.
LOCAL_FLAT vec4 v_walling;

void choose_style(int family, uint building, bool paint_is_brick) {
    vec4 a = random4(building);
    vec4 b = random4(building + 0x40000000u);
    const vec2 BRICK = vec2(0.23, 0.078);
    float frame = b.x < 0.5 ? 0.62 : 0.025;
    if (family == FAMILY_GLASS_TOWER) {
        v_opening = vec4(0.485, a.x < 0.4 ? 0.03 : 0.27, 0.985, 0.04);
        v_joinery = vec4(a.y < 0.6 ? 2.0 : 3.0, 0.0, b.x < 0.4 ? 0.3 : 0.03, 0.0);
        v_walling = vec4(0.0, 0.0, 0.0, 1.0);
    } else if (family == FAMILY_CONCRETE_OFFICE) {
        v_opening = a.x < 0.45 ? vec4(0.5, 0.34, 0.86, 0.14) : vec4(0.33 + 0.08 * a.y, 0.18, 0.88, 0.36);
        v_joinery = vec4(2.0, 0.0, 0.04, 0.0);
        v_walling = vec4(3.0, 1.8, a.x > 0.75 ? 0.75 : 0.0, 0.45);
    } else if (family == FAMILY_DECO_TOWER) {
        v_opening = vec4(0.25 + 0.07 * a.x, 0.26, 0.84, 0.26);
        v_joinery = vec4(2.0, 0.55, 0.04, 0.0);
        v_walling = vec4(1.2, 0.6, 0.3 + 0.45 * a.y, 0.15);
    } else if (family == FAMILY_MASONRY_OFFICE) {
        v_opening = vec4(0.27 + 0.08 * a.x, 0.24, 0.82, 0.32);
        v_joinery = vec4(a.y < 0.6 ? 2.0 : 3.0, 0.68, b.x < 0.25 ? 0.5 : 0.03, 0.45);
        v_walling = vec4(1.1, 0.45, 0.25 * a.z, 0.1);
    } else if (family == FAMILY_APARTMENTS) {
        v_opening = vec4(0.22 + 0.11 * a.x, 0.26, 0.76, 0.18);
        v_joinery = vec4(a.x < 0.6 ? 2.0 : 3.0, a.y < 0.5 ? 0.5 : 0.0, frame, a.z < 0.5 ? 0.8 : 0.3);
        v_walling = vec4(BRICK, 0.0, 0.08);
    } else if (family == FAMILY_CIVIC) {
        v_opening = vec4(0.21, 0.22, 0.84, 0.4);
        v_joinery = vec4(3.0, 0.7, 0.04, 0.0);
        v_walling = vec4(paint_is_brick ? BRICK : vec2(1.2, 0.5), 0.0, 0.1);
    } else if (family == FAMILY_GARAGE) {
        v_opening = vec4(0.5, 0.3, 0.88, 0.3);
        v_joinery = vec4(1.0, 0.0, 0.02, 0.0);
        v_walling = vec4(3.0, 1.8, 0.0, 0.0);
    } else if (family == FAMILY_HOUSE) {
        v_opening = vec4(0.18 + 0.05 * a.x, 0.3, 0.76, 0.1);
        v_joinery = vec4(2.0, 0.5, 0.7, 0.9);
        v_walling = vec4(BRICK, 0.0, 0.05);
    } else if (family == FAMILY_WAREHOUSE) {
        v_opening = vec4(0.32, 0.26, 0.82, 0.24);
        v_joinery = vec4(5.0, 0.5, 0.03, 0.4);
        v_walling = vec4(BRICK, 0.0, 0.05);
    } else {
        v_opening = vec4(0.2 + 0.04 * a.x, 0.25, 0.8, 0.2);
        v_joinery = vec4(a.y < 0.5 ? 1.0 : 2.0, 0.5, frame, a.z < 0.7 ? 1.0 : 0.4);
        v_walling = vec4(family == FAMILY_ROW_HOUSE && a.w < 0.4 ? vec2(0.9, 0.36) : BRICK, 0.0, 0.05);
    }
}
