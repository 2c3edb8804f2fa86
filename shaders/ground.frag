// Paving, gravel, lawn and open country.

const float SLAB_M = 1.4;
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
    if (finish == FINISH_PAVING) {
        vec2 slabs = at / SLAB_M;
        float joints = stripes(slabs.x, 0.014, 1.0, blur.x / SLAB_M) * stripes(slabs.y, 0.014, 1.0, blur.y / SLAB_M);
        float slab = (dice(cell_key(floor(slabs))).x - 0.5) * ramp(1.5, 0.4, max(blur.x, blur.y));
        color *= (0.45 + 0.55 * joints) * (0.7 + 0.18 * slab + 0.3 * broad.b + 0.16 * fine.r + 0.14 * fine.a);
    } else if (finish == FINISH_LAWN) {
        color *= mix(vec3(0.72, 0.82, 0.8), vec3(1.34, 1.16, 1.0), broad.r * 0.6 + broad.b * 0.4) * (0.6 + 0.45 * fine.a + 0.35 * fine.b);
    } else if (finish == FINISH_COUNTRY) {
        vec4 field = dice(cell_key(floor((at + at.yx * vec2(0.4, -0.4) + broad.gb * 300.0) / FIELD_M)));
        vec3 crop = mix(color * (0.9 + 0.7 * field.y), vec3(0.26, 0.23, 0.1), field.x * field.x * 0.7);
        crop = mix(crop, color * 1.4, ramp(60.0, 250.0, max(blur.x, blur.y)));
        vec3 woods = color * vec3(0.42, 0.56, 0.5) * (0.35 + 1.3 * fine.b);
        color = mix(crop, woods, ramp(0.45, 0.49, broad.r * 0.6 + broad.g * 0.3 + fine.r * 0.1));
        color = mix(color, vec3(0.36, 0.32, 0.23), ramp(1.1, 0.5, world_position().z));
    } else {
        color *= 0.62 + 0.4 * broad.b + 0.36 * fine.a;
    }
    o_color = vec4(shade(matte(color)), 1.0);
}
