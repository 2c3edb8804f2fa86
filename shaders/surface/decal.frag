// What is laid over the picture: contact shade, a headlight's pool, or a lighthouse's beam.
// The colour is added to the picture after the picture is multiplied by alpha.

void main() {
    vec2 at = v_data.xy;
    float clear = clearness(v_offset).g;
    vec4 laid;
    if (v_kind.x == FINISH_BEACON) {
        // The eye looks through most air down the middle of the cone.
        float thickness = dot(normalize(v_normal), view_ray());
        float fading = (1.0 - at.x) * (1.0 - at.x) / (0.25 + 3.0 * at.x);
        float shown = saturate(u_lamps * 5.0) * (0.025 + 0.3 * saturate(u_haze * 400.0));
        laid = vec4(v_color * thickness * thickness * fading * shown * sqrt(clear), 1.0);
    } else if (v_kind.x == FINISH_HEADLIGHT) {
        float along = 0.5 + 0.5 * at.x;
        float beam = smoothstep(0.0, 1.0, ramp(0.22 + 0.78 * along, 0.0, abs(at.y))) * ramp(0.0, 0.14, along) * (1.0 - along) * (1.0 - along);
        laid = vec4(v_color * beam * (0.22 + 0.5 * u_snow - 0.08 * u_wetness) * u_lamps * v_state.y * clear, 1.0);
    } else if (v_kind.x == FINISH_METAL) {
        float sweep = fract(atan(at.y, at.x + 1e-6) * 2.0 / PI - u_seconds * 19.7);
        laid = vec4(0.0, 0.0, 0.0, 1.0 - v_data.z * ramp(1.0, 0.97, length(at)) * (0.4 + 1.6 * sweep * sweep));
    } else {
        vec2 edge = at * at;
        laid = vec4(0.0, 0.0, 0.0, 1.0 - clear * v_data.z * smoothstep(0.0, 0.62, 1.0 - length(edge)));
    }
#if QUALITY == 0
    // The screen's values go nearly as the root of the light, so what light adds depends on a guess at what is behind it.
    vec3 behind = v_kind.x == FINISH_BEACON ? u_horizon_opposite : 0.025 + 0.08 * u_skylight;
    laid = vec4(on_screen(laid.rgb + behind) - on_screen(behind), sqrt(max(laid.a, 0.0)));
#endif
    o_color = laid;
}
