// Whatever has a finish.

void main() {
    vec3 position = world_position();
#if QUALITY == 0
    o_color = dithered(mix(v_shaded, v_sunlit, sun_visibility(position, v_normal)));
#else
    vec2 at = abs(v_normal.z) > 0.7 ? position.xy : vec2(abs(v_normal.x) > abs(v_normal.y) ? position.y : position.x, position.z);
    float pixel_m = length(fwidth(v_offset)) + 1e-4;
    vec4 noise = BROAD(texture(u_noise, at * 0.027));
    float grain = texture(u_noise, at * 0.41).b;
    Surface surface = finished(noise.r * 0.45 + noise.b * 0.3 + grain * 0.25, at, pixel_m);
#ifdef FIGURE
    surface.albedo = tailored(v_color, v_data, pixel_m);
#else
    if (v_kind.x == FINISH_BODYWORK && v_data.w > 0.0) {
        // Door seams and handles, and the road's grime on the sills.
        float is_side = step(v_data.y, v_data.z - 0.02) * ramp(0.5, 0.3, abs(v_normal.z));
        vec3 from_seams = abs(v_data.x - (v_data.w > 1.0 ? vec3(0.33, 0.59, 0.74) : vec3(0.27, 0.452, 0.7))) * 4.6;
        float seam = band(min(min(from_seams.x, from_seams.y), from_seams.z), -0.006, 0.006, pixel_m);
        vec2 from_handles = abs(v_data.x - (v_data.w > 1.0 ? vec2(0.55, 0.62) : vec2(0.31, 0.495))) * 4.6;
        float handle = band(min(from_handles.x, from_handles.y), -0.09, 0.09, pixel_m) * band(v_data.z - v_data.y, 0.11, 0.14, pixel_m);
        float dull = max(max(seam, 0.7 * handle) * is_side, 0.8 * ramp(0.36, 0.26, v_data.y));
        surface.albedo = mix(surface.albedo, vec3(0.015), dull);
        surface.gloss *= 1.0 - dull;
    } else if (v_kind.x == FINISH_ROUGH) {
        surface.albedo *= 0.35 + 1.3 * texture(u_noise, at * vec2(1.1, 0.3)).b;
    } else if (v_kind.x == FINISH_MASONRY || v_kind.x == FINISH_FLOODLIT) {
        // Blocks of dressed stone.
        vec2 blocks = at / vec2(1.1, 0.5);
        blocks.x += 0.5 * floor(blocks.y);
        float face = stripes(blocks.x, 0.015, 1.0, pixel_m / 1.1) * stripes(blocks.y, 0.03, 1.0, pixel_m / 0.5);
        surface.albedo *= 0.62 + 0.4 * face + 0.14 * (random4(cell_key(floor(blocks))).x - 0.5) * ramp(0.5, 0.15, pixel_m);
    }
#endif
    o_color = exposed(shade(surface));
#endif
}
