// Over the finished picture: an overlay's tints, and outlines round the hovered and the chosen thing.

uniform sampler2D u_ids;
// The buildings' tints, and after them the roads'.
uniform sampler2D u_tints;
uniform int u_building_count;
uniform int u_road_count;
uniform int u_first_road;
uniform int u_hovered;
uniform int u_chosen;
// The outline's width in pixels.
uniform int u_width;
out vec4 o_color;

int id_at(ivec2 offset) {
    vec2 halves = texelFetch(u_ids, clamp(ivec2(gl_FragCoord.xy) + offset, ivec2(0), textureSize(u_ids, 0) - 1), 0).rg;
    return int(uint(halves.x) << 16 | uint(halves.y) & 65535u);
}

vec4 tint(int index) {
    int width = textureSize(u_tints, 0).x;
    return texelFetch(u_tints, ivec2(index % width, index / width), 0);
}

void main() {
    int id = id_at(ivec2(0));
    o_color = vec4(0.0);
    if (id > 0 && id <= u_building_count) {
        o_color = vec4(tint(id - 1).rgb * texelFetch(u_ids, ivec2(gl_FragCoord.xy), 0).a, 0.88);
    } else if (id >= u_first_road && id - u_first_road < u_road_count) {
        o_color = vec4(tint(u_building_count + id - u_first_road).rgb, 0.85);
    }
    ivec4 near = ivec4(id_at(ivec2(u_width, 0)), id_at(ivec2(-u_width, 0)), id_at(ivec2(0, u_width)), id_at(ivec2(0, -u_width)));
    for (int pass = 0; pass < 2; pass++) {
        int wanted = pass == 0 ? u_hovered : u_chosen;
        vec3 color = pass == 0 ? vec3(1.0) : vec3(1.0, 0.74, 0.3);
        if (wanted != 0 && id != wanted && any(equal(near, ivec4(wanted)))) o_color = vec4(color, 0.95);
        if (wanted != 0 && id == wanted && o_color.a == 0.0) o_color = vec4(color, 0.12);
    }
}
