// Paving, gravel, lawn and open country.

const vec3 PASTURE = vec3(0.088, 0.15, 0.042);
const float FIELD_M = 260.0;

void main() {
    int finish = v_kind.x;
    vec2 at = world_position().xy;
    vec2 blur = fwidth(v_offset.xy) + 1e-4;
    vec4 broad = texture(u_noise, at * (finish == FINISH_COUNTRY ? 0.00013 : 0.011));
    vec4 fine = vec4(0.5);
#if QUALITY > 0
    fine = texture(u_noise, at * (finish == FINISH_COUNTRY ? 0.004 : 0.31));
#endif
    vec3 color = v_color;
    if (finish >= FINISH_PAVING && finish <= FINISH_PLANKS) {
        vec2 unit = finish == FINISH_PAVING ? vec2(1.4) : finish == FINISH_SETTS ? vec2(0.3, 0.15) : vec2(0.2, 3.6);
        vec2 slabs = at / unit;
        slabs += finish == FINISH_PAVING ? vec2(0.0) : floor(slabs.yx) * 0.5 * step(unit.yx, unit);
        vec2 spread = blur / unit;
        float joints = stripes(slabs.x, 0.018 / unit.x, 1.0, spread.x) * stripes(slabs.y, 0.018 / unit.y, 1.0, spread.y);
        float slab = (dice(cell_key(floor(slabs))).x - 0.5) * ramp(1.1, 0.3, max(spread.x, spread.y));
        slab *= finish == FINISH_PAVING ? 0.18 : 0.45;
        color *= (0.45 + 0.55 * joints) * (0.7 + slab + 0.3 * broad.b + 0.16 * fine.r + 0.14 * fine.a);
    } else if (finish == FINISH_LAWN) {
        color *= mix(vec3(0.72, 0.82, 0.8), vec3(1.34, 1.16, 1.0), broad.r * 0.6 + broad.b * 0.4) * (0.6 + 0.45 * fine.a + 0.35 * fine.b);
    } else if (finish == FINISH_COUNTRY) {
        vec4 field = dice(cell_key(floor((at + at.yx * vec2(0.4, -0.4) + broad.gb * 300.0) / FIELD_M)));
        color = PASTURE;
        vec3 crop = mix(color * (0.9 + 0.7 * field.y), vec3(0.26, 0.23, 0.1), field.x * field.x * 0.7);
        crop = mix(crop, color * 1.4, ramp(60.0, 250.0, max(blur.x, blur.y)));
        vec3 woods = color * vec3(0.42, 0.56, 0.5) * (0.35 + 1.3 * fine.b);
        color = mix(crop, woods, ramp(0.46, 0.54, v_color.r + (fine.r - 0.5) * 0.7 + (broad.r + broad.b - 1.0) * (1.0 - v_color.g)));
        color = mix(color, vec3(0.36, 0.32, 0.23), ramp(1.1, 0.5, world_position().z));
    } else {
        color *= 0.62 + 0.4 * broad.b + 0.36 * fine.a;
    }
    o_color = vec4(shade(matte(color)), 1.0);
}
