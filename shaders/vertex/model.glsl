// An instance of a model: a vehicle, a tree or a piece of street furniture.

#include "common/srgb.glsl"
#include "common/varyings.glsl"
#include "common/wind.glsl"
#include "surface/seasons.glsl"
#include "vertex/attributes.glsl"
#include "vertex/particles.glsl"

#if defined(INSTANCED) && !defined(FIGURE)
// What stands higher leans further, and each part trembles on its own.
vec3 sway_in_wind(vec3 point) {
    vec2 wind = wind_at(i_position_scale.xy);
    float give_m = 0.12 * sqrt(max(point.z, 0.0));
    float tremble = 0.22 * flutter_at(point + i_position_scale.xyz);
    return point
        + give_m * unrotate_by_instance(vec3(wind * (1.0 + tremble), tremble * length(wind)));
}

// A banner hangs in the model's x-z plane, so it can only swing along y.
vec3 flutter_in_wind(vec3 point) {
    vec2 wind = wind_at(i_position_scale.xy);
    float pushed = unrotate_by_instance(vec3(wind, 0.0)).y;
    float is_free = a_data.y;
    float tremble = length(wind) * flutter_at(point + i_position_scale.xyz);
    point.y += is_free * (0.25 * pushed + 0.16 * tremble);
    return point;
}

// A dog's legs swing about their tops, in diagonal pairs that the data's w tells apart.
vec3 swing_leg(vec3 point) {
    const float STRIDES_PER_WHEEL_TURN = 3.0;
    float angle_rad = 0.5 * i_state.y * a_data.w * sin(i_state.x * STRIDES_PER_WHEEL_TURN);
    point.zx = a_data.zx + rotation_2d(angle_rad) * (point.zx - a_data.zx);
    return point;
}

// The tip of a wing lags behind its root.
vec3 flap_wing(vec3 point) {
    point.z += 0.7 * i_state.y * abs(point.y) * sin(i_state.x - 2.0 * abs(point.y));
    return point;
}

// A wiper sweeps up the windscreen and back while it rains.
vec3 sweep_wiper(vec3 point) {
    const vec3 UP_WINDSCREEN = vec3(-0.815, 0.0, 0.58);
    const float SWEEP_RAD = 1.75;
    const float SWEEPS_PER_S = 0.8;
    float angle_rad = step(0.05, u_rain) * SWEEP_RAD
        * (0.5 - 0.5 * cos(2.0 * PI * SWEEPS_PER_S * u_seconds));
    vec3 arm = point - a_data.xyz;
    vec2 on_glass = vec2(-arm.y, dot(arm, UP_WINDSCREEN));
    vec2 moved = rotation_2d(angle_rad) * on_glass - on_glass;
    return point + vec3(0.0, -moved.x, 0.0) + UP_WINDSCREEN * moved.y;
}

// Turns a wheel or a rotor about its pivot, and its normal with it.
vec3 turn_about_pivot(vec3 point, int motion) {
    vec3 pivot = a_data.xyz;
    float spin_rad = i_state.x;
    float steering_rad = motion == MOTION_ROLLING ? 0.0 : i_state.y;
    mat2 about_axle = rotation_2d(motion == MOTION_ROTOR ? 0.0 : spin_rad);
    mat2 about_upright = rotation_2d(motion == MOTION_ROTOR ? spin_rad : steering_rad);
    point -= pivot;
    point.zx = about_axle * point.zx;
    point.xy = about_upright * point.xy;
    v_normal.zx = about_axle * v_normal.zx;
    v_normal.xy = about_upright * v_normal.xy;
    return point + pivot;
}

// Dips and leans a vehicle's body about a point between its axles. On any other model the state
// holds no attitude.
vec3 tilt_on_springs(vec3 point) {
    const float PIVOT_HEIGHT_M = 0.4;
    int bytes = max(int(i_state.w) - 1, 0);
    vec2 attitude_rad = vec2((ivec2(bytes, bytes >> 8) + 128 & 255) - 128) * ATTITUDE_STEP_RAD;
    return point + vec3(-attitude_rad * (point.z - PIVOT_HEIGHT_M), dot(attitude_rad, point.xy));
}

// Turns a distant tree's card to the eye, and rounds its normals like a crown. It stands on the
// crown's near side, but casts its shadow from the far side, so that it does not shade itself.
vec3 face_eye() {
    vec3 centre = vec3(0.0, 0.0, a_data.z);
    vec2 corner = a_data.xy * 2.0 - 1.0;
    vec2 radii_m = abs(a_position.yz - centre.yz);
    vec3 ray = is_orthographic() ? orthographic_direction() : i_position_scale.xyz + centre - u_eye;
    ray = normalize(unrotate_by_instance(ray));
    vec3 right = normalize(vec3(ray.y + TINY, -ray.x, 0.0));
    vec3 up = cross(right, ray);
    radii_m.y = mix(radii_m.y, radii_m.x, abs(ray.z));
    v_normal = normalize(right * corner.x + up * corner.y - 0.7 * ray + vec3(0.0, 0.0, 0.3));
#ifdef SHADING_DEPTH
    centre += 0.8 * ray * radii_m.x;
#else
    centre -= 0.4 * ray * radii_m.x;
#endif
    return centre + right * corner.x * radii_m.x + up * corner.y * radii_m.y;
}

vec3 deciduous_color(vec3 summer_color) {
    float variation = i_state.x;
    vec3 color = seasonal_leaf(summer_color, variation);
#ifdef MATERIAL_LEAVES
    if (a_normal_flags.w != MOTION_FACING) {
        // Some sprays turn late, and some wither early.
        float lateness = fract(a_data.z * 13.0);
        color = mix(color, summer_color * vec3(1.5, 1.1, 0.7),
            0.7 * season_autumn() * lateness * lateness);
        color *= mix(vec3(0.86, 0.92, 1.0), vec3(1.14, 1.06, 0.9), fract(a_data.z * 29.0));
        // Sprays fall one by one, and leave their twigs.
        float falls_at = a_data.z;
        float is_bare = step(season_foliage(), falls_at);
        v_data.w = is_bare;
        return mix(color, BARE_TWIGS * 1.5, is_bare);
    }
#endif
    return mix(BARE_TWIGS * 1.6, color, season_foliage());
}

// Multiplies the instance's colour into those finishes that take it.
void apply_tint(int finish) {
    vec3 tint = from_srgb(vec3(i_tint.rgb) / 255.0);
    bool is_deciduous = finish == FINISH_FOLIAGE && i_state.w > 0.0;
    if (is_deciduous) tint = deciduous_color(tint);
    bool takes_tint = finish >= FINISH_BODYWORK && finish <= FINISH_CORRUGATED;
    if (takes_tint) v_color *= tint;
#ifdef MATERIAL_LEAVES
    const vec3 SPENT = vec3(0.06, 0.11, 0.035);
    float in_flower = season_foliage() * (1.0 - 0.6 * season_autumn());
    if (finish == FINISH_PETALS) v_color = mix(SPENT, v_color, in_flower);
#endif
}

void switch_lights(int finish) {
    v_light_and_engine = vec2(i_state.z, min(i_state.w, 1.0));
    int own_side = a_position.y > 0.0 ? LEFT_INDICATOR : RIGHT_INDICATOR;
    bool is_white = a_paint.b > 200u;
    int lit_lamps = int(i_tint.a) & ((1 << INDICATOR_BITS) - 1);
    if (finish == FINISH_INDICATOR) {
        v_light_and_engine.x = float(lit_lamps == (is_white ? REVERSING_LAMPS : own_side));
    }
}

// The steering wheel is a model of its own, which lies about its hub.
void pass_upholstery() {
    const float FOOTWELL_Z = 0.7;
    const float DASHBOARD_Z = 0.96;
    bool is_on_wheel = a_position.z < 0.25;
    float openness = 0.12 + 0.6 * ramp(FOOTWELL_Z, DASHBOARD_Z, a_position.z);
    float on_wheel = 0.35 + 0.5 * ramp(-0.15, 0.15, a_position.z);
    v_data = vec4(a_position, (is_on_wheel ? on_wheel : openness) * (1.0 + 0.4 * v_normal.z));
}

// Whatever stands on the ground sees less sky at its foot, and is splashed there.
void soil_foot(int finish) {
    const vec3 SOILED = vec3(0.56, 0.53, 0.48);
    const int SOILED_BITS = 1 << FINISH_MATTE | 1 << FINISH_MASONRY | 1 << FINISH_ROUGH
        | 1 << FINISH_BARK | 1 << FINISH_METAL | 1 << FINISH_TINTED;
    bool is_soiled = finish <= FINISH_TINTED && (SOILED_BITS >> finish & 1) != 0;
    float nearness = ramp(0.7, 0.0, a_position.z) * step(-0.3, a_position.z) * u_stands_still;
    if (is_soiled) v_color *= mix(vec3(1.0), SOILED, nearness);
}

// Turns a wind turbine's blades. No two turbines are in step.
vec3 turn_in_wind(vec3 point) {
    const float PERIOD_S = 5.0;
    vec3 pivot = a_data.xyz;
    mat2 about_shaft = rotation_2d(2.0 * PI * fract(u_seconds / PERIOD_S) + i_position_scale.x);
    point -= pivot;
    point.yz = about_shaft * point.yz;
    v_normal.yz = about_shaft * v_normal.yz;
    return point + pivot;
}

// Sets the varyings, and returns the vertex's position in the model's own frame.
vec3 prepare_vertex() {
    switch_lights(paint_finish());
    apply_tint(paint_finish());
    int motion = a_normal_flags.w;
#if defined(MATERIAL_DECAL)
    if (motion >= MOTION_STEAMING) return place_particle(motion);
    return paint_finish() == FINISH_LAMP ? place_lamp_shadow() : a_position;
#elif defined(MATERIAL_LEAVES)
    return motion == MOTION_FACING ? face_eye() : sway_in_wind(a_position);
#else
    if (paint_finish() == FINISH_LEATHER || paint_finish() == FINISH_FABRIC) pass_upholstery();
    if (paint_finish() == FINISH_TAILLIGHT) v_data.xyz = a_position;
    if (paint_finish() >= FINISH_LINING && paint_finish() <= FINISH_LINOLEUM) {
        v_data = vec4(a_position - vec3(0.0, 0.0, a_data.x), 0.0);
    }
    if (motion == MOTION_FIXED) {
        soil_foot(paint_finish());
        return tilt_on_springs(a_position);
    }
    if (motion <= MOTION_ROTOR) return turn_about_pivot(a_position, motion);
    if (motion == MOTION_TROTTING) return swing_leg(a_position);
    if (motion == MOTION_FLAPPING) return flap_wing(a_position);
    if (motion == MOTION_WIPING) return sweep_wiper(a_position);
    if (motion == MOTION_MILLING) return turn_in_wind(a_position);
    if (motion == MOTION_FLUTTERING) return flutter_in_wind(a_position);
    // Grass withers, and is buried by snow.
    v_color = seasonal_grass(v_color);
    return sway_in_wind(a_position * vec3(1.0, 1.0, 1.0 - 0.8 * u_snow));
#endif
}
#endif
