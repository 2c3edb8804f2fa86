// Roofs, parts, furniture, vehicles and people, by their finish.

// `weathering` is noise from 0 to 1, and `at` is a position in the surface, in metres.
Surface finished(float weathering, vec2 at, float pixel_m) {
    Surface surface = matte(v_color);
#ifdef FIGURE
    surface.holds_snow = 0.0;
#else
    int finish = v_kind.x;
    // The engine's warmth and the wind keep a running vehicle clear.
    surface.holds_snow = finish == FINISH_FOLIAGE ? 0.5 : 1.0 - v_state.y;
    if (finish == FINISH_MASONRY) {
        surface.albedo *= 0.68 + 0.56 * weathering;
    } else if (finish == FINISH_ROOFING) {
        surface.albedo *= (0.55 + 0.9 * weathering) * (0.75 + 0.25 * stripes(at.x / 1.8, 0.05, 1.0, pixel_m / 1.8));
    } else if (finish == FINISH_SLATES) {
        surface.albedo *= (0.7 + 0.6 * weathering) * (0.55 + 0.55 * stripes(world_position().z / 0.2, 0.2, 1.0, pixel_m / 0.2));
    } else if (finish == FINISH_AWNING) {
        surface.albedo = mix(surface.albedo, vec3(0.72, 0.69, 0.62), stripes(v_data.x / 0.5, 0.0, 0.5, pixel_m / 0.5));
    } else if (finish == FINISH_CORRUGATED) {
        surface.albedo *= (0.7 + 0.5 * weathering) * (0.72 + 0.4 * stripes(at.x / 0.3, 0.0, 0.6, pixel_m / 0.3));
    } else if (finish == FINISH_FLOODLIT) {
        surface.albedo *= 0.74 + 0.44 * weathering;
        surface.glow = surface.albedo * vec3(0.62, 0.52, 0.38) * u_lamps * power() * (0.6 - 0.35 * surface.normal.z + 0.25 * surface.normal.x);
    } else if (finish == FINISH_METAL) {
        surface.gloss = 0.35;
    } else if (finish == FINISH_GLASS || finish == FINISH_BODYWORK) {
        surface.gloss = 1.0;
        surface.reflectance = vec3(finish == FINISH_GLASS ? 0.12 : 0.075);
        surface.albedo *= 0.85;
    } else if (finish == FINISH_LAMP) {
        surface.albedo = vec3(0.55, 0.56, 0.52);
        surface.gloss = 1.0;
        surface.glow = v_color * 14.0 * u_lamps * power();
    } else if (finish == FINISH_SIGN) {
        surface.gloss = 0.6;
        surface.glow = v_color * (0.12 + 0.9 * u_lamps) * power();
    } else if (finish == FINISH_BEACON) {
        surface.glow = v_color * 16.0 * u_lamps * step(fract(u_seconds * 0.5), 0.6);
    } else if (finish == FINISH_HEADLIGHT) {
        surface.albedo *= 0.6;
        surface.gloss = 1.0;
        surface.glow = v_color * v_state.y * (0.25 + 12.0 * u_lamps);
    } else if (finish == FINISH_TAILLIGHT) {
        surface.albedo *= 0.35;
        surface.gloss = 1.0;
        surface.glow = v_color * v_state.y * (1.8 * u_lamps + v_state.x * (1.3 + 4.0 * u_lamps));
    } else if (finish == FINISH_INDICATOR) {
        surface.albedo *= 0.3;
        surface.gloss = 1.0;
        surface.glow = v_color * v_state.x * (3.5 + 5.0 * u_lamps);
    } else if (finish == FINISH_SALOON) {
        surface.albedo = vec3(0.012, 0.016, 0.02);
        surface.gloss = 1.0;
        surface.reflectance = vec3(0.12);
        surface.glow = v_color * v_state.y * 0.22 * u_lamps;
    } else if (finish >= FINISH_SIGNAL_RED && finish <= FINISH_SIGNAL_GREEN) {
        surface.albedo *= 0.04;
        surface.glow = int(v_state.x) == finish - FINISH_SIGNAL_RED ? v_color * (2.2 + 4.0 * u_lamps) : vec3(0.0);
    }
#endif
    return surface;
}
