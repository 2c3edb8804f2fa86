// A wall and its windows at Low: flat, with frames, and with no room behind the glass.

flat in vec4 v_opening;
flat in vec4 v_joinery;
flat in vec4 v_walling;

void main() {
    vec2 cell = floor(v_data.xy);
    vec2 blur = fwidth(v_data.xy) * 1.15 + 1e-4;
    bool is_curtain = v_kind.x == FAMILY_GLASS_TOWER;
    bool is_shop = cell.y == 0.0 && ((v_kind.y & WALL_SHOPS) != 0 || is_curtain);
    vec3 opening = is_shop ? vec3(0.44, 0.13, 0.79) : v_opening.xyz;
    // How far inside the opening this pixel lies, in pixels.
    vec2 from_middle = abs(fract(v_data.xy) - vec2(0.5, 0.5 * (opening.y + opening.z)));
    vec2 half_size = vec2(opening.x, 0.5 * (opening.z - opening.y));
    vec2 inside = (half_size - from_middle) / blur + 0.5;
    vec2 merged = clamp(blur * 3.0 - 0.6, 0.0, 1.0);
    vec2 open = mix(clamp(inside, 0.0, 1.0), 2.0 * half_size, merged) * ((v_kind.y & WALL_BLANK) != 0 ? 0.0 : 1.0);
    vec2 frame = 0.07 / (v_data.zw * blur);
    vec2 glazed = mix(clamp(inside - frame, 0.0, 1.0), open * 0.9, merged);
    float mullion = is_shop ? 1.0 : mix(saturate(from_middle.x / blur.x - 0.4 * frame.x + 0.5), 1.0, merged.x);
    float glass = min(glazed.x, open.x) * min(glazed.y, open.y) * mullion;

    vec3 wall = v_color * (0.92 - v_walling.z * open.x) * (0.62 + 0.38 * ramp(0.0, 0.25, v_data.y)) * (is_curtain ? 0.7 : 1.0);
    vec3 albedo = mix(wall, vec3(v_joinery.z), open.x * open.y);
    float sun = saturate(dot(v_normal, u_light_direction)) * sun_visibility(world_position(), v_normal);
    vec3 color = albedo * (v_ambient.rgb + u_light_color * sun + lamplight(world_position(), v_normal));

    float height = fract(v_data.y);
    float blind = step(1.35 - 0.9 * fract(dot(cell, vec2(0.618, 0.383)) * (cell.x + 3.7)), height) * (1.0 - merged.y);
    vec3 pane = v_mirrored + v_ambient.rgb * (0.03 + 0.2 * blind * (1.0 - v_walling.w));
    vec3 lamps = vec3(0.0);
#if LAMPS
    uint building = uint(v_kind.z);
    lamps = room_lamps(cell, building, building * 0x9e3779b1u, v_kind.x <= FAMILY_CONCRETE_OFFICE, v_state.x, blur) * 0.8 * u_darkness;
#endif
    pane += (is_shop ? vec3(1.1, 0.85, 0.55) * (0.2 + 0.7 * u_darkness) * power() : lamps) * (0.2 + 0.7 * height);
    o_color = exposed(mix(v_haze, mix(color, pane, glass), clearness(v_offset)));
}
