// A vertex of what is meshed where it stands: buildings, roads, ground and water.

#include "common/wind.glsl"
#include "facade/choose_style.glsl"
#include "vertex/attributes.glsl"

#ifndef INSTANCED
// Moves the sea's disc under the eye.
uniform vec2 u_sea_offset;

#if defined(MATERIAL_FACADE) || defined(MATERIAL_SOLID)
// A texel for each building, by id: 0 for no power, and else its share of lit windows from 1 to
// 255.
uniform sampler2D u_buildings;
uniform int u_counted_buildings;
// The shares in homes and in offices at this hour, for a building that the texture does not hold.
uniform vec2 u_occupancy;

// The share of this building's windows that are lit, or -1 if it has no power.
float building_lit_share() {
    if (a_thing_id >= uint(u_counted_buildings)) {
        return is_office_family(building_family()) ? u_occupancy.y : u_occupancy.x;
    }
    uint per_row = uint(BUILDINGS_PER_ROW);
    float level = 255.0
        * texelFetch(u_buildings, ivec2(a_thing_id % per_row, a_thing_id / per_row), 0).r;
    return level < 0.5 ? -1.0 : max(level - 1.01, 0.0) / 254.0;
}
#endif

#ifdef SHADING_DEPTH
// The id of a building whose facades cast no shadow, because the sun is let into it; or 0.
uniform int u_hollow_building;
#endif

// Sets the varyings, and returns the vertex's position in the grid frame.
vec3 prepare_vertex() {
#ifdef SHADING_DEPTH
    if (u_hollow_building != 0 && a_thing_id == uint(u_hollow_building)) return vec3(0.0);
#endif
#if defined(ONLY_INDOORS)
    return a_position;
#elif defined(MATERIAL_WATER)
    return vec3(a_position.xy + u_sea_offset, a_position.z);
#elif defined(MATERIAL_ROAD)
    // A road's paint is no colour: it holds the numbers of lanes.
    v_color = vec3(a_paint.rgb);
#elif defined(MATERIAL_GROUND)
    // Nor is the country's, which holds how wooded it is.
    if (paint_finish() == FINISH_COUNTRY) v_color = vec3(a_paint.rgb) / 255.0;
#elif defined(MATERIAL_FACADE)
    bool is_brick_red = a_paint.r > a_paint.g + 40u;
    pass_style(choose_style(building_family(), a_thing_id, is_brick_red));
    v_light_and_engine.x = building_lit_share();
#elif defined(MATERIAL_SOLID)
    // A building's lamps and signs need to know only whether it has power.
    v_light_and_engine.x = min(building_lit_share(), 0.0);
#if defined(SHADING_PER_PIXEL) && QUALITY > QUALITY_LOW
    if (vertex_flags() == MOTION_FLUTTERING) {
        const float MAX_FLUTTER_M = 0.05;
        float is_free = a_data.y;
        float swing_m = is_free * MAX_FLUTTER_M * flutter_at(a_position);
        return a_position + vec3(wind_at(a_position.xy) * swing_m, 0.0);
    }
#endif
#endif
    return a_position;
}
#endif
