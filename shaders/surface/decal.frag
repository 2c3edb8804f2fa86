// What is laid over the picture: contact shade, a rotor's blur, a headlight's pool, or a lighthouse's beam.
//
// Each function returns light to add, and in alpha what the picture is first multiplied by. `at` is the position on the
// decal, and `clear` the share of light that the haze lets through.

vec4 lighthouse_beam(vec2 at, float clear) {
    // The eye looks through most air down the middle of the cone.
    float thickness = dot(normalize(v_normal), view_ray());
    float fading = (1.0 - at.x) * (1.0 - at.x) / (0.25 + 3.0 * at.x);
    float scattering = saturate(u_lamps * 5.0) * (0.025 + 0.3 * saturate(u_haze * 400.0));
    return vec4(v_color * thickness * thickness * fading * scattering * sqrt(clear), 1.0);
}

vec4 headlight_pool(vec2 at, float clear) {
    float along = 0.5 + 0.5 * at.x;
    float across = smoothstep(0.0, 1.0, ramp(0.22 + 0.78 * along, 0.0, abs(at.y)));
    float beam = across * ramp(0.0, 0.14, along) * (1.0 - along) * (1.0 - along);
    float road_albedo = 0.22 + 0.5 * u_snow - 0.08 * u_wetness;
    return vec4(v_color * beam * road_albedo * u_lamps * v_state.y * clear, 1.0);
}

vec4 rotor_blur(vec2 at, float opacity) {
    float behind_blade = fract(atan(at.y, at.x + 1e-6) * 2.0 / PI - u_seconds * 19.7);
    float in_disc = ramp(1.0, 0.97, length(at));
    return vec4(0.0, 0.0, 0.0, 1.0 - opacity * in_disc * (0.4 + 1.6 * behind_blade * behind_blade));
}

// In the shape of a square with round corners.
vec4 contact_shade(vec2 at, float opacity, float clear) {
    return vec4(0.0, 0.0, 0.0, 1.0 - clear * opacity * smoothstep(0.0, 0.62, 1.0 - length(at * at)));
}

vec4 decal(int finish) {
    vec2 at = v_data.xy;
    float opacity = v_data.z;
    float clear = clearness(v_offset).g;
    if (finish == FINISH_BEACON) return lighthouse_beam(at, clear);
    if (finish == FINISH_HEADLIGHT) return headlight_pool(at, clear);
    if (finish == FINISH_METAL) return rotor_blur(at, opacity);
    return contact_shade(at, opacity, clear);
}

void main() {
    int finish = v_kind.x;
    vec4 laid = decal(finish);
#if QUALITY == 0
    // The screen's values go nearly as the root of the light, so what light adds depends on a guess at what is behind it.
    vec3 behind = finish == FINISH_BEACON ? u_horizon_opposite : 0.025 + 0.08 * u_skylight;
    laid = vec4(on_screen(laid.rgb + behind) - on_screen(behind), sqrt(max(laid.a, 0.0)));
#endif
    o_color = laid;
}
