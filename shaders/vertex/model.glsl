// An instance of a model: a vehicle, a tree or a piece of street furniture.

#include "common/srgb.glsl"
#include "common/varyings.glsl"
#include "surface/seasons.glsl"
#include "vertex/attributes.glsl"

#if defined(INSTANCED) && !defined(FIGURE)
mat2 rotation_2d(float angle_rad) {
    return mat2(cos(angle_rad), sin(angle_rad), -sin(angle_rad), cos(angle_rad));
}

vec3 sway_in_wind(vec3 point) {
    const float SWAY_M = 0.05;
    point.xy += SWAY_M
        * sin(u_seconds * PI * vec2(0.5, 0.7) + i_position_scale.xy + point.zx * 1.3);
    return point;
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

vec3 deciduous_color(vec3 summer_color) {
    float variation = i_state.x;
    vec3 color = seasonal_leaf(summer_color, variation);
#ifdef MATERIAL_LEAVES
    // Sprays fall one by one, and leave their twigs.
    float falls_at = a_data.z;
    float is_bare = step(season_foliage(), falls_at);
    v_data.w = is_bare;
    return mix(color, BARE_TWIGS * 1.5, is_bare);
#else
    return mix(BARE_TWIGS * 1.6, color, season_foliage());
#endif
}

// Multiplies the instance's colour into those finishes that take it.
void apply_tint(int finish) {
    vec3 tint = from_srgb(vec3(i_tint.rgb) / 255.0);
    bool is_deciduous = finish == FINISH_FOLIAGE && i_state.w > 0.0;
    if (is_deciduous) tint = deciduous_color(tint);
    bool takes_tint = finish >= FINISH_BODYWORK && finish <= FINISH_CORRUGATED;
    if (takes_tint) v_color *= tint;
}

void switch_lights(int finish) {
    v_light_and_engine = i_state.zw;
    int own_side = a_position.y > 0.0 ? LEFT_INDICATOR : RIGHT_INDICATOR;
    if (finish == FINISH_INDICATOR) v_light_and_engine.x = float(int(i_tint.a) == own_side);
}

// Sets the varyings, and returns the vertex's position in the model's own frame.
vec3 prepare_vertex() {
    switch_lights(paint_finish());
    apply_tint(paint_finish());
    int motion = a_normal_flags.w;
    if (motion == MOTION_FIXED) return a_position;
    return motion == MOTION_SWAYING
        ? sway_in_wind(a_position)
        : turn_about_pivot(a_position, motion);
}
#endif
