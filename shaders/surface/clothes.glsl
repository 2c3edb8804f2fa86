// The cut of a person's clothes, drawn over the figure as it stands at rest.

#if defined(FIGURE) && QUALITY > 0
// Their skin, and a number from 0 to 1 that picks their style.
flat in vec4 v_wearer;
uniform vec3 u_season;

// `rest` is left, up and forwards on the figure. `v_kind.z` is the slot of the outfit.
vec3 tailored(vec3 color, vec4 rest, float blur) {
    vec4 style = random4(uint(v_wearer.a * 4096.0));
    float aside = abs(rest.x);
    bool is_warm = u_season.x > 0.99 && u_cloud < 0.5;
    if (v_kind.z == 1) {
        bool is_sleeve = aside > 0.185 && rest.y > 0.85;
        // A jacket hangs open over a shirt; otherwise there may be stripes.
        float opening = band(aside, -1.0, 0.022 + 0.05 * ramp(1.15, 1.5, rest.y), blur) * step(0.0, rest.z) * step(0.95, rest.y);
        if (style.x < 0.5) color = mix(color, style.y < 0.6 ? vec3(0.7, 0.7, 0.68) : style.zwy * 0.3, opening);
        else if (style.x < 0.62) color = mix(color, vec3(0.6), stripes(rest.y * 16.0, 0.0, 0.35, blur * 16.0));
        color *= 0.72 + 0.28 * ramp(0.0, 0.04, abs(aside - 0.18) + max(rest.y - 1.36, 0.0));
        if (is_warm && is_sleeve && style.x > 0.55 && rest.y < 1.22) return v_wearer.rgb;
    } else if (v_kind.z == 2) {
        if (is_warm && style.w < 0.16 && rest.y < 0.55) return v_wearer.rgb;
    } else if (v_kind.z == 3) {
        float lips = band(rest.y, 1.583, 1.591, blur) * band(aside, -1.0, 0.02, blur) * step(0.05, rest.z);
        return color * mix(vec3(1.0), vec3(0.6, 0.35, 0.35), lips) * (0.7 + 0.3 * ramp(1.5, 1.58, rest.y + step(rest.y, 1.3)));
    }
    // Folds, or strands of hair.
    vec2 weave = vec2(rest.x + rest.z, rest.y) * (v_kind.z == 4 ? vec2(3.0, 0.2) : vec2(0.35, 0.55)) + style.xy;
    return color * (0.62 + 0.76 * texture(u_noise, weave).g) + 0.004;
}
#endif
