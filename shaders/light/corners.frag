// What was lit at its corners. Only a facade's windows are left to draw.

void main() {
#ifdef MATERIAL_FACADE
    vec2 blur = fwidth(v_data.xy) * 1.15 + 1e-4;
    float window = stripes(v_data.x, 0.5 - v_window.x, 0.5 + v_window.x, blur.x) * stripes(v_data.y, v_window.y, v_window.z, blur.y);
#if LAMPS
    uint building = uint(abs(v_window.w));
    vec3 pane = v_pane.rgb + v_pane.a * room_lamps(floor(v_data.xy), building, building * 0x9e3779b1u, v_window.w < 0.0, fract(abs(v_window.w)) / 0.9, blur);
    o_color = exposed(mix(v_lit, pane, window));
#else
    o_color = vec4(roughly_srgb(mix(v_lit, v_pane.rgb, window)), 1.0);
#endif
#else
    o_color = dithered(v_lit);
#endif
}
