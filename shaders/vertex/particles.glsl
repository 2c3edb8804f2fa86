// Soft spots that face the eye: steam, smoke, flames, jets of water, spray from tyres, and
// lamps' halos. Each lives its life over and over, so nothing is kept from frame to frame.

#include "common/noise.glsl"
#include "common/varyings.glsl"
#include "common/wind.glsl"
#include "light/ambient.glsl"
#include "vertex/attributes.glsl"

#if defined(INSTANCED) && defined(MATERIAL_DECAL)
struct Particle {
    // From its source, in the grid frame.
    vec3 offset_m;
    float radius_m;
    float opacity;
};

// From 0 to 1. A lifetime must divide the hour.
float particle_age(float lifetime_s) {
    float rank = a_data.z;
    return fract(u_seconds / lifetime_s + rank);
}

// It rises, slows, swells and leans with the wind. The cold makes it thicker.
Particle steam(vec4 random) {
    float age = particle_age(5.0);
    vec2 drift_m = DOWNWIND * wind_strength() * 4.0 * age * age + (random.xy - 0.5) * 1.3 * age;
    float opacity =
        (0.6 - 0.25 * season_foliage()) * ramp(0.0, 0.06, age) * (1.0 - age) * (1.0 - age);
    return Particle(vec3(drift_m, 4.2 * age * (1.0 - 0.3 * age)), 0.25 + 1.3 * age, opacity);
}

// A splash flies out along one of twelve jets, and falls into the basin.
Particle fountain_water(vec4 random) {
    const float FLIGHT_S = 1.25;
    const float GRAVITY_MPS2 = 9.81;
    float age = particle_age(FLIGHT_S);
    float time_s = age * FLIGHT_S;
    float angle_rad = floor(random.x * 12.0) * PI / 6.0 + 0.1 * random.y;
    vec2 outward_mps = vec2(cos(angle_rad), sin(angle_rad)) * (1.6 + 0.3 * random.z);
    vec2 drift_m = DOWNWIND * wind_strength() * 0.3 * age * age;
    float rise_m = (3.4 - 0.5 * GRAVITY_MPS2 * time_s) * time_s;
    return Particle(
        vec3(outward_mps * time_s + drift_m, rise_m), 0.07 + 0.13 * age, 0.75 - 0.4 * age);
}

// It is left behind as the vehicle drives on.
Particle spray(vec4 random) {
    float speed_mps = float(i_tint.a >> INDICATOR_BITS);
    float age = particle_age(0.5);
    vec3 behind_m = vec3(-0.3 * speed_mps * age, (random.x - 0.5) * age, 0.15 + 0.45 * age);
    float opacity =
        0.3 * u_wetness * ramp(2.0, 11.0, speed_mps) * ramp(0.0, 0.1, age) * (1.0 - age);
    return Particle(rotate_by_instance(behind_m), 0.2 + 0.6 * age, opacity);
}

// It rises from a stack or a fire, bends over in the wind, and spreads as it thins.
Particle smoke(vec4 random) {
    float age = particle_age(12.0);
    float scale = i_position_scale.w;
    vec2 drift_m = DOWNWIND * (6.0 + 14.0 * wind_strength()) * age * sqrt(age);
    vec3 offset_m = vec3(drift_m + (random.xy - 0.5) * 5.0 * age, 17.0 * age * (1.0 - 0.35 * age));
    float opacity = 0.8 * ramp(0.0, 0.03, age) * (1.0 - age) * (1.0 - age);
    return Particle(offset_m * scale, (1.3 + 6.0 * age) * scale, opacity);
}

// A tongue of flame, which starts anywhere in the fire and shrinks as it rises.
Particle flame(vec4 random) {
    float age = particle_age(1.2);
    float scale = i_position_scale.w;
    vec2 start_m = (random.xy - 0.5) * 9.0 * (1.0 - 0.4 * age);
    vec3 offset_m = vec3(start_m, (3.5 + 4.0 * random.z) * age);
    float opacity = ramp(0.0, 0.15, age) * (1.0 - age * age);
    return Particle(offset_m * scale, (2.2 - 1.4 * age) * scale, opacity);
}

// A jet arcs to the point that the state gives from its nozzle, and breaks up on the way.
Particle hose_water(vec4 random) {
    float age = particle_age(1.5);
    vec3 target_m = i_state.xyz;
    float arch_m = 0.22 * length(target_m) * 4.0 * age * (1.0 - age);
    vec3 scatter_m = (random.xyz - 0.5) * 1.6 * age * age;
    return Particle(
        target_m * age + vec3(0.0, 0.0, arch_m) + scatter_m, 0.1 + 0.5 * age * age,
            0.8 - 0.55 * age);
}

Particle halo() {
    float dampness = max(u_rain, saturate(u_haze * 400.0));
    bool has_power = i_state.z >= 0.0;
    return Particle(vec3(0.0), 2.8, has_power ? dampness * u_lamp_brightness : 0.0);
}

// Sets a spot's light and opacity, and returns its corner in the model's own frame. An unseen spot
// shrinks to a point.
vec3 place_particle(int motion) {
    const vec3 UP = vec3(0.0, 0.0, 1.0);
    const vec3 FLAME_CORE = vec3(2.6, 0.7, 0.06);
    const vec3 FLAME_TIP = vec3(1.2, 0.09, 0.01);
    vec4 random = random4(uint(a_data.z * 4096.0));
    Particle particle = halo();
    if (motion == MOTION_STEAMING) particle = steam(random);
    if (motion == MOTION_SPOUTING) particle = fountain_water(random);
    if (motion == MOTION_SPRAYING) particle = spray(random);
    if (motion == MOTION_SMOKING) particle = smoke(random);
    if (motion == MOTION_FLAMING) particle = flame(random);
    if (motion == MOTION_HOSING) particle = hose_water(random);

    vec3 centre = i_position_scale.xyz + rotate_by_instance(a_position) + particle.offset_m;
    vec3 paint_color = v_color;
    v_color = motion == MOTION_GLOWING
        ? street_lamp_color(centre)
        : 0.9 * (ambient_at(centre, UP).light + lamp_light(centre, UP)) + 0.22 * u_light_color;
    if (motion == MOTION_SMOKING) v_color *= paint_color;
    if (motion == MOTION_FLAMING) {
        v_color = mix(FLAME_CORE, FLAME_TIP, particle_age(1.2)) * (0.6 + 0.5 * length(v_color));
    }
    v_data = vec4(a_data.xy, particle.opacity, random.w);

    vec3 ray = is_orthographic() ? orthographic_direction() : normalize(centre - u_eye);
    vec3 right = normalize(cross(ray, UP) + TINY);
    vec3 to_corner = (right * a_data.x + cross(right, ray) * a_data.y) * particle.radius_m;
    return a_position
        + unrotate_by_instance(particle.offset_m + to_corner * sign(particle.opacity));
}

// Lays a person's shadow away from the lamps around them: long at the edge of a pool of light, and
// short under a lamp.
vec3 place_lamp_shadow() {
    const float HALF_WIDTH_M = 0.36;
    LampPool pool = lamp_pool_at(i_position_scale.xyz);
    float slant = length(pool.towards_lamps);
    vec2 away = -pool.towards_lamps / (slant + TINY);
    float length_m = 0.3 + 3.4 * slant * slant;
    vec2 on_ground_m = away * (length_m * 0.5 + a_data.x * (length_m * 0.5 + 0.3))
        + vec2(-away.y, away.x) * a_data.y * HALF_WIDTH_M;
    v_data.z *= u_lamp_brightness * ramp(0.15, 0.5, pool.root_of_light);
    return unrotate_by_instance(vec3(on_ground_m * sign(v_data.z), a_position.z));
}
#endif
