// What a vehicle or a person does to the ground under it: contact shade, or a headlight's pool.
// The colour is added to the picture after the picture is multiplied by alpha.

void main() {
    vec2 at = v_data.xy;
    if (v_kind.x == FINISH_HEADLIGHT) {
        float along = 0.5 + 0.5 * at.x;
        float beam = ramp(0.22 + 0.78 * along, 0.0, abs(at.y)) * ramp(0.0, 0.12, along) * (1.0 - along) * (1.0 - along);
        o_color = vec4(v_color * beam * 0.2 * u_lamps * v_state.y, 1.0);
    } else {
        vec2 edge = at * at;
        o_color = vec4(0.0, 0.0, 0.0, 1.0 - v_data.z * smoothstep(0.0, 0.75, 1.0 - length(edge)));
    }
}
