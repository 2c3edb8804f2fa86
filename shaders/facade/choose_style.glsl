// Each building's windows and walling, chosen from its family and its id.

#include "common/noise.glsl"
#include "facade/style.glsl"

#ifdef MATERIAL_FACADE
struct FacadeStyle {
    Opening opening;
    Joinery joinery;
    Walling walling;
};

// A building's own random numbers, each from 0 to 1, named for what they mostly choose.
struct StyleDraws {
    float width;
    float panes;
    float trim;
    float stone;
    float frame;
};

const vec2 BRICK_M = vec2(0.23, 0.078);
const vec2 CONCRETE_PANEL_M = vec2(3.0, 1.8);

// Half of the homes have white frames, and half dark.
float home_frame_brightness(StyleDraws draws) {
    return draws.frame < 0.5 ? 0.62 : 0.025;
}

FacadeStyle glass_tower(StyleDraws draws) {
    Opening opening = opening_from(OPENING_GLASS_TOWER, draws.width);
    bool is_glazed_to_the_floor = draws.width < 0.4;
    if (is_glazed_to_the_floor) opening.sill = 0.03;
    return FacadeStyle(
        opening,
        Joinery(draws.panes < 0.6 ? 2.0 : 3.0, 0.0, draws.frame < 0.4 ? 0.3 : 0.03, 0.0),
        Walling(vec2(0.0), 0.0, 1.0));
}

FacadeStyle concrete_office(StyleDraws draws) {
    const Opening RIBBON_WINDOW = Opening(0.5, 0.34, 0.86, 0.14);
    Opening opening = opening_from(OPENING_CONCRETE_OFFICE, draws.panes);
    if (draws.width < 0.45) opening = RIBBON_WINDOW;
    return FacadeStyle(
        opening,
        Joinery(2.0, 0.0, 0.04, 0.0),
        Walling(CONCRETE_PANEL_M, draws.width > 0.75 ? 0.75 : 0.0, 0.45));
}

// Dark spandrels make its piers stand out.
FacadeStyle deco_tower(StyleDraws draws) {
    return FacadeStyle(
        opening_from(OPENING_DECO_TOWER, draws.width),
        Joinery(2.0, 0.55, 0.04, 0.0),
        Walling(vec2(1.2, 0.6), 0.3 + 0.45 * draws.panes, 0.15));
}

FacadeStyle masonry_office(StyleDraws draws) {
    return FacadeStyle(
        opening_from(OPENING_MASONRY_OFFICE, draws.width),
        Joinery(draws.panes < 0.6 ? 2.0 : 3.0, 0.68, draws.frame < 0.25 ? 0.5 : 0.03, 0.45),
        Walling(vec2(1.1, 0.45), 0.25 * draws.trim, 0.1));
}

FacadeStyle apartments(StyleDraws draws) {
    // The wider windows have three panes.
    float panes_across = draws.width < 0.6 ? 2.0 : 3.0;
    float transom = draws.panes < 0.5 ? 0.5 : 0.0;
    return FacadeStyle(
        opening_from(OPENING_APARTMENTS, draws.width),
        Joinery(panes_across, transom, home_frame_brightness(draws), draws.trim < 0.5 ? 0.8 : 0.3),
        Walling(BRICK_M, 0.0, 0.08));
}

FacadeStyle civic_building(StyleDraws draws, bool is_brick) {
    return FacadeStyle(
        opening_from(OPENING_CIVIC, draws.width),
        Joinery(3.0, 0.7, 0.04, 0.0),
        Walling(is_brick ? BRICK_M : vec2(1.2, 0.5), 0.0, 0.1));
}

FacadeStyle garage(StyleDraws draws) {
    return FacadeStyle(
        opening_from(OPENING_GARAGE, draws.width),
        Joinery(1.0, 0.0, 0.02, 0.0),
        Walling(CONCRETE_PANEL_M, 0.0, 0.0));
}

FacadeStyle house(StyleDraws draws) {
    return FacadeStyle(
        opening_from(OPENING_HOUSE, draws.width),
        Joinery(2.0, 0.5, 0.7, 0.9),
        Walling(BRICK_M, 0.0, 0.05));
}

FacadeStyle warehouse(StyleDraws draws) {
    return FacadeStyle(
        opening_from(OPENING_WAREHOUSE, draws.width),
        Joinery(5.0, 0.5, 0.03, 0.4),
        Walling(BRICK_M, 0.0, 0.05));
}

// A tenement or a row house, with sash windows. Two row houses in five are of brownstone.
FacadeStyle terrace(StyleDraws draws, bool is_row_house) {
    const vec2 BROWNSTONE_M = vec2(0.9, 0.36);
    float panes_across = draws.panes < 0.5 ? 1.0 : 2.0;
    return FacadeStyle(
        opening_from(OPENING_TENEMENT, draws.width),
        Joinery(panes_across, 0.5, home_frame_brightness(draws), draws.trim < 0.7 ? 1.0 : 0.4),
        Walling(is_row_house && draws.stone < 0.4 ? BROWNSTONE_M : BRICK_M, 0.0, 0.05));
}

FacadeStyle choose_style(int family, uint building, bool is_brick) {
    vec4 random = random4(building);
    float frame = random4(building + 0x40000000u).x;
    StyleDraws draws = StyleDraws(random.x, random.y, random.z, random.w, frame);
    if (family == FAMILY_GLASS_TOWER) return glass_tower(draws);
    if (family == FAMILY_CONCRETE_OFFICE) return concrete_office(draws);
    if (family == FAMILY_DECO_TOWER) return deco_tower(draws);
    if (family == FAMILY_MASONRY_OFFICE) return masonry_office(draws);
    if (family == FAMILY_APARTMENTS) return apartments(draws);
    if (family == FAMILY_CIVIC) return civic_building(draws, is_brick);
    if (family == FAMILY_GARAGE) return garage(draws);
    if (family == FAMILY_HOUSE) return house(draws);
    if (family == FAMILY_WAREHOUSE) return warehouse(draws);
    return terrace(draws, family == FAMILY_ROW_HOUSE);
}

// Packs a style into the varyings.
void pass_style(FacadeStyle style) {
    Opening opening = style.opening;
    Joinery joinery = style.joinery;
    Walling walling = style.walling;
    v_opening = vec4(opening.half_width, opening.sill, opening.head, opening.recess_m);
    v_joinery = vec4(joinery.panes_across, joinery.transom, joinery.frame_brightness, joinery.trim);
    v_walling = vec4(walling.unit_m, walling.spandrel_shade, walling.glass_coating);
}
#endif
