// Reflections in level surfaces, and what rain and snow do to a surface.

// The city seen from under the mirroring surface, with alpha 0 where the sky shows; sharp and drawn out.
uniform sampler2D u_mirror;
uniform sampler2D u_streaks;
// The reciprocal of the picture's size, and the mirror's height.
uniform vec3 u_mirror_frame;
// From shares of the whole picture to shares of the tile that is being drawn.
uniform vec2 u_ripple_scale;

#if !defined(VERTEX) && QUALITY > 0
// `sky` where the mirror shows nothing; `otherwise` if it was drawn for another surface.
vec3 reflection(vec3 sky, vec3 otherwise, vec2 ripple, float roughness) {
    vec2 at = gl_FragCoord.xy * u_mirror_frame.xy + ripple * u_ripple_scale * (1.0 - 0.8 * u_parallel.w);
    vec4 town = mix(textureLod(u_mirror, at, 0.0), textureLod(u_streaks, at, 0.0), roughness);
    return abs(world_position().z - u_mirror_frame.z) < 0.4 ? sky * (1.0 - town.a) + town.rgb : otherwise;
}

// The slope of the rings that raindrops make in a puddle.
vec2 rain_rings(vec2 at) {
    vec2 cells = at * 3.0;
    vec4 drop = random4(cell_key(floor(cells)));
    vec2 from_drop = fract(cells) - 0.35 - 0.3 * drop.xy;
    float age = fract(u_seconds * 1.5 + drop.z);
    float ring = (length(from_drop) - age * 0.33) * 22.0;
    return from_drop * (ring * saturate(1.0 - ring * ring) * (1.0 - age) * u_rain * 9.0);
}
#endif

#if WEATHER
// Water darkens what is porous, and snow lies on what is level.
void weather(inout Surface surface) {
    float upward = ramp(0.35, 0.8, surface.normal.z);
    surface.albedo *= 1.0 - u_wetness * (0.18 + 0.4 * upward) * (1.0 - surface.gloss);
    float lying = upward * ramp(0.0, 0.3, u_snow * 1.3 + surface.holds_snow - 1.5 + 0.5 * surface.holds_snow) * ramp(0.0, 0.1, u_snow);
    surface.albedo = mix(surface.albedo, vec3(0.82, 0.85, 0.9), lying);
    surface.gloss *= 1.0 - lying;
    surface.puddle -= 9.0 * lying;
}
#endif
