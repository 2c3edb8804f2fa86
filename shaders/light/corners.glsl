// Lights a vertex, for triangles that are too small to be worth lighting pixel by pixel.

#ifdef SHADING_CORNERS
void light_corner() {
    vec4 ambient = ambient_light(world_position(), normalize(v_normal));
    // A corner stands for much of its face, so it looks for the sun from a little way out.
    float sun = sun_visibility(world_position(), normalize(v_normal) * 2.0);
#if defined(MATERIAL_FACADE)
    bool is_curtain = v_kind.x == FAMILY_GLASS_TOWER;
    Surface wall = matte(v_color * (is_curtain ? 0.7 : 0.92 - 0.4 * v_walling.z));
    Surface pane = matte(is_curtain ? v_color * 0.14 : vec3(0.07 + 0.15 * v_joinery.z));
    pane.reflectance = glass_reflectance(v_kind.x, v_color, v_walling.w);
    pane.gloss = 0.85;
    v_lit = lit(wall, ambient, sun);
    v_pane = vec4(lit(pane, ambient, sun), clearness(v_offset).g * u_darkness * 0.42);
    // Offices are marked by a negative id, and the share of lit windows is its fraction.
    float building = float(v_kind.z) + 0.9 * max(v_state.x, 0.0);
    v_window = vec4((v_kind.y & WALL_BLANK) != 0 ? 0.0 : v_opening.x, v_opening.yz, v_kind.x <= FAMILY_CONCRETE_OFFICE ? -building : building);
#elif defined(MATERIAL_SOLID)
    v_lit = lit(finished(0.5, vec2(0.0), 9.0), ambient, sun);
#elif defined(MATERIAL_ROAD)
    Surface road = matte(vec3(0.088));
    road.holds_snow = 0.3;
    v_lit = lit(road, ambient, sun);
#else
    vec3 color = v_color;
#ifdef MATERIAL_GROUND
    if (v_kind.x == FINISH_LAWN) color = seasonal_grass(color);
    if (v_kind.x == FINISH_COUNTRY) {
        vec4 noise = textureLod(u_noise, world_position().xy * 0.0004, 1.0);
        float woods = ramp(0.4, 0.6, v_color.r + (noise.r - 0.5) * (1.5 - v_color.g));
        color = country(vec3(0.07, 0.112, 0.036) * (0.8 + noise.g), woods, noise);
    }
#endif
    v_lit = lit(matte(color), ambient, sun);
#endif

#if defined(MATERIAL_LEAVES)
    v_bright = on_screen(1.2 * v_lit);
    v_lit = on_screen(0.5 * v_lit);
#elif !defined(MATERIAL_FACADE)
    v_lit = on_screen(v_lit);
#elif !LAMPS
    // No light is added later, so the curve need not wait for the pixels.
    v_lit = tone(v_lit);
    v_pane.rgb = tone(v_pane.rgb);
#endif
}
#endif
