// Two textures that are laid over the city from above, and stand in for lamps and walls.

// Red is the square root of the street lamps' light on the ground, green and blue are the way
// towards the lamps, and alpha is that ground's height as a share of LAMP_RANGE_M.
uniform sampler2D u_lamp_map;
// Red is the square root of the mean height of the buildings round about, as a share of
// CANYON_RANGE_M. Green is how shallow the water is. Blue is the rise of the ground, as a share of
// RISE_RANGE_M from LOWEST_RISE_M. Alpha is 1 where a road lies below the sea, which is kept out.
uniform sampler2D u_canyon_map;
// The maps' south-west corner, and the reciprocal of their size.
uniform vec4 u_map_area;

struct LampPool {
    float root_of_light;
    // Each component runs from -1 to 1.
    vec2 towards_lamps;
    // Above the open ground there.
    float ground_height_m;
};

vec2 ground_map_uv(vec3 position) {
    return (position.xy - u_map_area.xy) * u_map_area.zw;
}

LampPool lamp_pool_at(vec3 position) {
    vec4 texel = textureLod(u_lamp_map, ground_map_uv(position), 0.0);
    return LampPool(texel.r, texel.gb * 2.0 - 1.0, texel.a * LAMP_RANGE_M);
}

float mean_building_height_m(vec3 position) {
    float root = textureLod(u_canyon_map, ground_map_uv(position), 0.0).r;
    return root * root * CANYON_RANGE_M;
}

// 1 at the shore and 0 in deep water.
float shallowness(vec3 position) {
    return textureLod(u_canyon_map, ground_map_uv(position), 0.0).g;
}

// The height above the sea of the open ground, to within a metre or two.
float ground_level_m(vec3 position) {
    float share = textureLod(u_canyon_map, ground_map_uv(position), 0.0).b;
    return STREET_LEVEL_M + LOWEST_RISE_M + share * RISE_RANGE_M;
}

bool is_kept_dry(vec3 position) {
    return textureLod(u_canyon_map, ground_map_uv(position), 0.0).a > 0.5;
}
