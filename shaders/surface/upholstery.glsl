// The leather and the cloth inside the player's car. `v_data.xyz` is the point in its model's
// frame, and `v_data.w` how much of the sky it sees past the roof and the dashboard.

#include "common/noise.glsl"
#include "common/surface.glsl"

#ifdef HAS_CABINS
bool is_upholstery(int finish) {
    return finish == FINISH_LEATHER || finish == FINISH_FABRIC;
}

void add_upholstery(inout Surface surface, int finish) {
    const mat3x2 FLATTENED = mat3x2(0.8, 0.5, -0.6, 0.8, 0.3, -0.9);
    vec2 at_m = FLATTENED * v_data.xyz;
    // Whatever needs derivatives comes before the branch.
    vec4 grain = texture(u_noise, at_m * 2.6);
    float creases_m = 0.0016 * sin(at_m.y * 130.0 + 5.0 * sin(at_m.x * 47.0));
    float relief_m = finish == FINISH_FABRIC ? creases_m : 0.0005 * grain.b + 0.06 * creases_m;
    vec3 normal = QUALITY == QUALITY_HIGH ? bumped(surface.normal, relief_m) : surface.normal;
    if (!is_upholstery(finish)) return;
    surface.normal = normal;
    surface.albedo *= 0.55 + 0.3 * grain.r + 0.6 * grain.a;
    surface.gloss = finish == FINISH_LEATHER ? 0.1 + 0.4 * grain.a : 0.0;
    surface.sky_share = v_data.w;
    surface.snow_retention = 0.0;
}
#endif
