// Paving, gravel, lawn and open country.

const vec3 PASTURE = vec3(0.07, 0.112, 0.036);
const float FIELD_M = 260.0;

void main() {
    int finish = v_kind.x;
    vec2 at = world_position().xy;
    vec2 blur = fwidth(v_offset.xy) + 1e-4;
    vec4 broad = BROAD(texture(u_noise, at * (finish == FINISH_COUNTRY ? 0.00013 : 0.011)));
    vec4 fine = vec4(0.5);
#if QUALITY > 0
    fine = texture(u_noise, at * (finish == FINISH_COUNTRY ? 0.004 : 0.31), SLANT_BIAS);
#endif
    vec3 color = v_color;
    Surface surface = matte(color);
    if (finish >= FINISH_PAVING && finish <= FINISH_PLANKS) {
        vec2 unit = finish == FINISH_PAVING ? vec2(1.4) : finish == FINISH_SETTS ? vec2(0.3, 0.15) : vec2(0.2, 3.6);
        vec2 slabs = at / unit;
        slabs += finish == FINISH_PAVING ? vec2(0.0) : floor(slabs.yx) * 0.5 * step(unit.yx, unit);
        vec2 spread = blur / unit;
        float joints = stripes(slabs.x, 0.018 / unit.x, 1.0, spread.x) * stripes(slabs.y, 0.018 / unit.y, 1.0, spread.y);
        float slab = (random4(cell_key(floor(slabs))).x - 0.5) * ramp(1.1, 0.3, max(spread.x, spread.y));
        slab *= finish == FINISH_PAVING ? 0.18 : 0.45;
        color *= (0.45 + 0.55 * joints) * (0.7 + slab + 0.3 * broad.b + 0.16 * fine.r + 0.14 * fine.a);
#if QUALITY > 0
        // Old stains and spots of gum.
        vec4 spot = random4(cell_key(floor(at * 1.7)));
        color *= 1.0 - 0.4 * step(spot.z, 0.16) * band(length(fract(at * 1.7) - 0.1 - 0.8 * spot.xy), -1.0, 0.05 * spot.w + 0.02, blur.x + blur.y);
        color *= 1.0 - 0.2 * ramp(0.55, 0.7, texture(u_noise, at * 0.047).g);
#endif
        surface.puddle = ramp(0.0, 0.05, 0.3 * u_wetness - 0.6 * broad.b - 0.3 * broad.g - slab * 0.3);
        surface.holds_snow = -0.12 + 0.55 * broad.b + 0.3 * fine.b;
    } else if (finish == FINISH_SAND) {
        // Dry and trodden, then wet, then under the wash of the waves, which hides where the water's own edge is.
        float level_m = world_position().z + 0.35 * (broad.b - 0.5);
        float wash_m = level_m - 0.3 - 0.08 * sin(u_seconds * PI * 0.25 + at.y * 0.05);
        color *= (0.55 + 0.3 * broad.g + 0.35 * fine.b + 0.25 * fine.a) * mix(0.5, 1.0, ramp(0.45, 0.85, level_m));
        color *= 1.0 - 0.45 * band(level_m + 0.2 * fine.r, 1.0, 1.05, 0.05) * step(0.5, fine.g);
        color = mix(color, vec3(0.06, 0.14, 0.15), ramp(0.0, -0.3, wash_m));
        color = mix(color, vec3(0.8), ramp(0.05, 0.0, abs(wash_m + 0.1 * (fine.r - 0.5))) * ramp(0.3, 0.55, fine.b));
    } else if (finish == FINISH_LAWN) {
        surface.puddle = -0.9;
        color = seasonal_grass(color);
        color *= mix(vec3(0.72, 0.82, 0.8), vec3(1.34, 1.16, 1.0), broad.r * 0.6 + broad.b * 0.4) * (0.6 + 0.45 * fine.a + 0.35 * fine.b);
        float fallen = ramp(0.0, 0.06, fine.a * 0.6 + broad.g * 0.5 + 0.2 * u_season.y - 0.82) * u_season.y;
        color = mix(color, vec3(0.42, 0.1 + 0.2 * fine.g, 0.03), fallen);
    } else if (finish == FINISH_COUNTRY) {
        vec4 field = random4(cell_key(floor((at + at.yx * vec2(0.4, -0.4) + broad.gb * 300.0) / FIELD_M)));
        color = PASTURE;
        vec3 crop = mix(color * (0.9 + 0.7 * field.y), vec3(0.19, 0.165, 0.08), field.x * field.x * 0.7);
        crop = mix(crop, color * 1.4, ramp(60.0, 250.0, max(blur.x, blur.y)));
        float woods = ramp(0.46, 0.54, v_color.r + (fine.r - 0.5) * 0.7 + (broad.r + broad.b - 1.0) * (1.0 - v_color.g));
        color = country(crop, woods, fine);
        surface.puddle = -1.0;
        surface.holds_snow = 1.0 - 0.72 * woods;
        color = mix(color, vec3(0.36, 0.32, 0.23), ramp(1.1, 0.5, world_position().z));
    } else {
        color *= 0.62 + 0.4 * broad.b + 0.36 * fine.a;
    }
    surface.albedo = color;
    o_color = exposed(shade(surface));
}
