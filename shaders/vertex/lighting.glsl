// The lighting that Low does at the vertices: all of it for triangles that are too small to be
// worth lighting pixel by pixel, and for the rest whatever changes slowly across a triangle.

#include "common/tone_mapping.glsl"
#include "facade/style.glsl"
#include "light/shade.glsl"
#include "surface/finishes.glsl"
#include "surface/seasons.glsl"

#if defined(SHADING_PER_VERTEX) && defined(MATERIAL_FACADE)
// Lights the wall and a dark window apart, for `facade_distant.frag` to choose between.
void light_facade(Ambient ambient, float in_sun) {
    Walling walling = building_walling();
    float wall_tone = is_curtain_wall() ? 0.7 : 0.92 - 0.4 * walling.spandrel_shade;
    vec3 framed_glass = vec3(0.07 + 0.15 * building_joinery().frame_brightness);
    Surface pane = matte_surface(is_curtain_wall() ? v_color * 0.14 : framed_glass);
    pane.reflectance = glass_reflectance(walling.glass_coating);
    pane.gloss = 0.85;
    float lamp_gain = transmittance(v_from_eye).g * u_darkness * 0.42;
    v_lit = shade_with(matte_surface(v_color * wall_tone), ambient, in_sun);
    v_pane = vec4(shade_with(pane, ambient, in_sun), lamp_gain);
#if !LAMPS
    // No light is added later, so the tone curve need not wait for the pixels.
    v_lit = tone_map(v_lit);
    v_pane.rgb = tone_map(v_pane.rgb);
#endif
}

void pass_distant_window() {
    Opening opening = building_opening();
    float half_width = has_flag(WALL_BLANK) ? 0.0 : opening.half_width;
    bool is_office = is_office_family(building_family());
    v_distant_window = pack_distant_window(
        DistantWindow(
            half_width, opening.sill, opening.head, thing_id(), is_office, light_state()));
}

#elif defined(SHADING_PER_VERTEX)
// The vertex's colour holds how wooded the land is, in red, and how exactly the mesh knows that, in
// green.
vec3 average_country_color() {
    vec4 noise = textureLod(u_noise, world_position().xy * 0.0004, 1.0);
    float woods = ramp(0.4, 0.6, v_color.r + (noise.r - 0.5) * (1.5 - v_color.g));
    return mix(seasonal_grass(PASTURE * (0.8 + noise.g)), woods_color(noise), woods);
}

// This material with its patterns averaged out.
Surface average_surface() {
#if defined(MATERIAL_SOLID)
    return surface_of_finish(AVERAGE_POINT);
#elif defined(MATERIAL_ROAD)
    Surface asphalt = matte_surface(vec3(0.088));
    asphalt.snow_retention = 0.3;
    return asphalt;
#else
    vec3 color = v_color;
#ifdef MATERIAL_GROUND
    if (paint_finish() == FINISH_LAWN) color = seasonal_grass(color);
    if (paint_finish() == FINISH_COUNTRY) color = average_country_color();
#endif
    return matte_surface(color);
#endif
}
#endif

#if defined(SHADING_PER_VERTEX)
void light_vertex() {
    vec3 normal = normalize(v_normal);
    Ambient ambient = ambient_at(world_position(), normal);
    // A vertex stands for much of its face, so it looks for the sun from a little way out.
    float in_sun = sun_visibility(world_position(), normal * 2.0);
#if defined(MATERIAL_FACADE)
    light_facade(ambient, in_sun);
    pass_distant_window();
#elif defined(MATERIAL_LEAVES)
    vec3 light = shade_with(average_surface(), ambient, in_sun);
    v_brightest = to_screen_color(1.2 * light);
    v_lit = to_screen_color(0.5 * light);
#else
    v_lit = to_screen_color(shade_with(average_surface(), ambient, in_sun));
#endif
}

#elif defined(SHADING_PER_PIXEL) && QUALITY == QUALITY_LOW
void pass_smooth_light() {
    Ambient ambient = ambient_at(world_position(), normalize(v_normal + TINY));
    v_ambient = vec4(ambient.light, ambient.canyon_depth_m);
    v_haze_color = horizon_color(view_ray());
#ifdef MATERIAL_FACADE
    float fresnel = 0.6 * fresnel_weight(-dot(view_ray(), v_normal));
    vec3 head_on = glass_reflectance(building_walling().glass_coating);
    vec3 image = surroundings(reflect(view_ray(), v_normal), ambient, 1.0);
    v_reflected = mix(head_on, GRAZING_REFLECTANCE, fresnel) * image;
#endif
#ifdef MATERIAL_SOLID
    Surface surface = surface_of_finish(AVERAGE_POINT);
    v_shaded = to_screen_color(shade_with(surface, ambient, 0.0));
    v_sunlit = to_screen_color(shade_with(surface, ambient, 1.0));
#endif
}
#endif
