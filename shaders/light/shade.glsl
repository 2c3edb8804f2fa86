// From a surface and the light on it to the colour that reaches the eye.

#ifdef MATERIAL_FACADE
const float MIRRORED_GLOW = 1.7;
#else
const float MIRRORED_GLOW = 5.0;
#endif

// What a mirror shows: the sky, above a made-up skyline as high as the buildings round about.
vec3 surroundings(vec3 ray, vec4 ambient) {
    float skyline = ambient.w / (ambient.w + 45.0);
    vec3 town = ambient.rgb * 0.36 + u_light_color * 0.045;
#if QUALITY > 0
    // The ray meets a wall across the street, or for a small thing a ring of walls around it.
#ifdef MATERIAL_FACADE
    float reach_m = 28.0 / max(dot(ray, v_normal), 0.04);
    vec3 at = world_position() + ray * reach_m;
    float along_m = dot(at.xy, vec2(-v_normal.y, v_normal.x));
#else
    float reach_m = 22.0 / (length(ray.xy) + 0.05);
    vec3 at = world_position() + ray * reach_m;
    float along_m = at.x + at.y;
#endif
    vec4 tower = random4(cell_key(vec2(floor(along_m / 24.0), 3.0)));
    // The pattern fades before it is finer than the pixels.
    float blur_m = (length(v_offset) + 1e3 * u_parallel.w + reach_m) * reach_m * 8e-5;
    float distinct = ramp(2.5, 0.6, blur_m);
    town *= mix(vec3(1.0), (0.65 + 1.1 * tower.y * tower.y) * mix(vec3(1.08, 1.0, 0.92), vec3(0.9, 1.0, 1.15), tower.z), distinct);
#ifdef MATERIAL_FACADE
    town *= 1.1 - 0.3 * stripes(at.z / 3.6, 0.25, 0.8, blur_m + 0.1);
#endif
    float is_above = ramp(-1.0, 1.0, (at.z - world_position().z - ambient.w * (0.3 + 1.1 * tower.x)) / (0.3 + blur_m));
    is_above = mix(ramp(-0.03, 0.33, ray.z - 0.85 * skyline + 0.06), is_above, distinct);
    return mix(town * (at.z < STREET_LEVEL_M ? 0.5 : 1.0), rough_sky(ray), is_above);
#else
    return mix(town, mix(u_horizon_opposite, u_zenith, saturate(ray.z * 1.6)), ramp(-0.1, 0.2, ray.z - skyline));
#endif
}

vec3 hazed(vec3 color, vec3 ray) {
#if defined(SHADING_FULL) && QUALITY == 0 && !defined(MATERIAL_WATER)
    return mix(v_haze, color, clearness(v_offset));
#else
    return mix(horizon_color(ray), color, clearness(v_offset));
#endif
}

// `mirror` is how much a building's glass is coated to mirror; a curtain wall's is tinted too.
vec3 glass_reflectance(int family, vec3 color, float mirror) {
    return mix(vec3(0.075), family == FAMILY_GLASS_TOWER ? 0.1 + color * 1.25 : vec3(0.3, 0.36, 0.4), mirror);
}

float fresnel(float cosine) {
    float grazing = 1.0 - saturate(cosine);
    grazing *= grazing;
    return grazing * grazing;
}

#if WEATHER && (defined(MATERIAL_ROAD) || defined(MATERIAL_GROUND)) && !defined(VERTEX)
// A film of water mirrors the street in streaks, and a puddle mirrors it sharply.
vec3 under_water(vec3 color, Surface surface, vec3 ray, vec4 ambient) {
    float puddle = saturate(surface.puddle);
    vec3 mirrored = vec3(ray.xy, -ray.z);
    vec3 seen = surroundings(mirrored, ambient) + lamplight(world_position() + vec3(ray.xy * 7.0, 0.0), mirrored) * 0.7;
#if QUALITY > 0
    vec2 at = world_position().xy;
    vec4 grain = texture(u_noise, at * 0.21);
    vec2 ripple = (grain.gb - 0.5) * vec2(0.012, 0.03) * (1.0 - 0.9 * puddle) + rain_rings(at) * puddle * 0.02 / (1.0 + length(v_offset) * 0.3);
    seen = reflection(rough_sky(mirrored), seen, ripple, 1.0 - 0.55 * puddle) * mix(0.35 + 1.3 * grain.a, 1.0, puddle);
#endif
    float shine = u_wetness * saturate(1.0 + surface.puddle) * (0.5 + 0.5 * puddle);
    return mix(color, seen, (0.07 + 0.8 * fresnel(-ray.z)) * shine);
}
#endif

// `ambient` and `sun` are passed in, so that two surfaces at one point can share them.
vec3 lit(Surface surface, vec4 ambient, float sun) {
    vec3 ray = view_ray();
#if WEATHER
    weather(surface);
#endif
    vec3 normal = surface.normal;
    float facing = dot(normal, u_light_direction);
    sun *= surface.sunlit;
#ifdef MATERIAL_LEAVES
    // Leaves pass light as well as reflect it.
    facing = 0.4 + 0.5 * max(facing, -0.3) + 0.25 * saturate(dot(ray, u_light_direction));
    sun = 0.12 + 0.88 * sun;
#endif
    vec3 light = u_light_color * (saturate(facing) * sun) + ambient.rgb * surface.openness + lamplight(world_position(), normal);
    vec3 color = surface.albedo * light;

#if defined(MATERIAL_FACADE) || defined(MATERIAL_SOLID) && !defined(FIGURE)
    vec3 mirrored = reflect(ray, normal);
    vec3 share = mix(surface.reflectance, vec3(0.9), fresnel(-dot(ray, normal)) * 0.8) * surface.gloss;
    vec3 seen = surroundings(mirrored, ambient);
#if QUALITY > 0
    float off_sun = 1.0 - dot(mirrored, u_light_direction);
    seen += u_light_color * (sun * (1.0 - u_cloud) * 14.0 / (1.0 + max(off_sun, 0.0) * (260.0 + 30000.0 * off_sun)));
    seen += lamplight(world_position(), mirrored) * (0.5 * ramp(0.7, 1.0, mirrored.z));
#endif
    // The screen cannot show how bright a lamp is, but its reflection should.
    color = (color + surface.glow * (u_floor > -1e3 ? MIRRORED_GLOW : 1.0)) * (1.0 - share) + share * seen;
#elif (defined(MATERIAL_ROAD) || defined(MATERIAL_GROUND)) && !defined(VERTEX)
#if QUALITY > 0
    // Even dry paving shines towards a low sun.
    float off_sun = max(1.0 - dot(reflect(ray, normal), u_light_direction), 0.0);
    color += u_light_color * sqrt(abs(surface.albedo)) * (sun * fresnel(-ray.z) * saturate(1.0 + surface.puddle) * 1.5 / (1.0 + off_sun * 45.0));
#endif
#if WEATHER
    if (u_wetness > 0.0) color = under_water(color, surface, ray, ambient);
#endif
#endif
    return hazed(color, ray);
}

#ifdef BAKED
// Which of glTF's textures is wanted: the colour, the glow, or roughness and metalness.
uniform int u_layer;

vec3 baked(Surface surface) {
    float metal = surface.gloss * ramp(0.09, 0.25, surface.reflectance.g);
    if (u_layer == 2) return vec3(1.0, mix(0.9, 0.07, surface.gloss), metal);
    return to_srgb(max(u_layer == 0 ? mix(surface.albedo * surface.openness, surface.reflectance, metal) : surface.glow, 0.0));
}
#endif

vec3 shade(Surface surface) {
#ifdef BAKED
    return baked(surface);
#endif
#if defined(SHADING_FULL) && QUALITY == 0
    vec4 ambient = v_ambient;
#else
    vec4 ambient = ambient_light(world_position(), surface.normal);
#endif
    return lit(surface, ambient, sun_visibility(world_position(), normalize(v_normal)));
}
