// Cascaded shadow maps. The cascades are squares in one texture, two to a row, finest first.

uniform sampler2DShadow u_shadows;
// From the grid frame to the light's, whose z points at the sun.
uniform mat3 u_light_axes;
// Each cascade's centre in the light's frame, and in w the reciprocal of its radius.
uniform vec4 u_cascades[CASCADES];

const vec2 CASCADE_GRID = vec2(2.0, float((CASCADES + 1) / 2));
// A cascade is used out to this share of its radius, which leaves room for the filter.
const float CASCADE_EDGE = 0.98;

struct Cascade {
    int index;
    vec3 centre;
    float inverse_radius;
};

Cascade cascade_at(int index) {
    return Cascade(index, u_cascades[index].xyz, u_cascades[index].w);
}

// The finest cascade that holds a point in the light's frame, or else the coarsest.
Cascade choose_cascade(vec3 point) {
    Cascade chosen = cascade_at(CASCADES - 1);
    for (int index = CASCADES - 2; index >= 0; index--) {
        Cascade finer = cascade_at(index);
        vec2 from_centre = abs(point.xy - finer.centre.xy) * finer.inverse_radius;
        if (max(from_centre.x, from_centre.y) < CASCADE_EDGE) chosen = finer;
    }
    return chosen;
}

// Percentage-closer filtering: one tap at Low, and otherwise four on a rotated grid. `lookup` is a
// place in the texture and the depth to compare.
float filter_shadow_map(vec3 lookup) {
#if QUALITY == QUALITY_LOW
    return textureLod(u_shadows, lookup, 0.0);
#else
    vec3 texel = vec3(1.0 / (CASCADE_GRID * SHADOW_TEXELS), 0.0);
    return 0.25 * (textureLod(u_shadows, lookup + texel * vec3(0.8, 0.3, 0.0), 0.0)
                 + textureLod(u_shadows, lookup + texel * vec3(-0.3, 0.8, 0.0), 0.0)
                 + textureLod(u_shadows, lookup + texel * vec3(-0.8, -0.3, 0.0), 0.0)
                 + textureLod(u_shadows, lookup + texel * vec3(0.3, -0.8, 0.0), 0.0));
#endif
}

// 1 in the sun and 0 in the shade.
float sun_visibility(vec3 position, vec3 normal) {
    // Looking up a little way off the surface keeps it from shadowing itself.
    const float NORMAL_BIAS_TEXELS = 1.5;
    const float DEPTH_BIAS_TEXELS = 0.7;
    vec3 point = u_light_axes * position;
    Cascade cascade = choose_cascade(point);
    float texel_m = 2.0 / (cascade.inverse_radius * SHADOW_TEXELS);
    vec3 bias = u_light_axes * normal * NORMAL_BIAS_TEXELS + vec3(0.0, 0.0, DEPTH_BIAS_TEXELS);
    vec3 from_centre_m = point + (bias * texel_m - cascade.centre);

    // From -1 to 1.
    vec2 in_cascade = from_centre_m.xy * cascade.inverse_radius;
    vec2 column_and_row = vec2(cascade.index & 1, cascade.index >> 1);
    vec2 in_texture = (in_cascade * 0.5 + 0.5 + column_and_row) / CASCADE_GRID;
    float depth = 0.5 - 0.5 * from_centre_m.z / SHADOW_DEPTH_M;
    float visibility = filter_shadow_map(vec3(in_texture, depth));

    // Shadows fade out at the edge of the last cascade.
    float near_edge = ramp(0.85, CASCADE_EDGE, max(abs(in_cascade.x), abs(in_cascade.y)));
    return mix(visibility, 1.0, cascade.index == CASCADES - 1 ? near_edge : 0.0);
}
