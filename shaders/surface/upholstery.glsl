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

// The inside of a bus, a train or a ferry. Here `v_data.z` is the height above the floor.
void add_carriage_patterns(inout Surface surface, int finish, float pixel_m) {
    const float WEAVE_M = 0.05;
    vec2 at_m = v_data.xy + v_data.z * vec2(0.31, 1.0);
    vec4 grain = texture(u_noise, at_m * 1.9);
    vec4 wear = texture(u_noise, at_m * vec2(0.07, 0.3));
    if (finish < FINISH_LINING || finish > FINISH_LINOLEUM) return;
    vec3 tone = vec3(0.9 + 0.2 * wear.r);
    if (finish == FINISH_MOQUETTE) {
        vec4 tuft = random_in_cell(at_m / vec2(WEAVE_M, 0.4 * WEAVE_M));
        float is_sharp = ramp(0.6, 0.15, pixel_m / WEAVE_M);
        vec3 flecks = step(0.88, tuft.x) * vec3(2.4, 1.2, 0.3) - 0.4 * step(0.7, tuft.y);
        tone *= 0.7 + 0.6 * grain.a + is_sharp * flecks;
    } else if (finish == FINISH_LINOLEUM) {
        float chip = random_in_cell(v_data.xy / 0.012).x - 0.5;
        tone *= (0.75 + 0.5 * wear.b) * (1.0 + 1.1 * chip * ramp(0.012, 0.003, pixel_m));
        surface.gloss = 0.25 * wear.g;
    } else {
        surface.gloss = 0.12;
    }
    // The seats shade what is under and between them, and the ceiling has only what comes back up.
    float aside_m = abs(v_data.y);
    float under_seats = ramp(0.55, 0.05, v_data.z) * (0.25 + 0.75 * ramp(0.3, 1.0, aside_m));
    float under_roof = ramp(1.8, 2.4, v_data.z) * (0.1 + 0.45 * ramp(0.0, 0.7, abs(aside_m - 0.72)));
    tone *= 1.0 - 0.7 * under_seats - 0.6 * under_roof;
    surface.albedo *= tone;
    surface.emission *= tone;
}
#endif
