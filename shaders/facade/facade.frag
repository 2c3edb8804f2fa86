// A wall and its windows, drawn on one flat quad. Every pattern is filtered, so it fades to its
// average with distance.

#include "common/tone_mapping.glsl"
#include "facade/room.glsl"
#include "facade/room_lights.glsl"
#include "facade/shop.glsl"
#include "facade/wall.glsl"
#include "light/shade.glsl"
#include "surface/cutaway.glsl"

const float BAYS_PER_SHOP = 3.0;

// What the eye meets when it looks into a window's recess.
struct Recess {
    // The view ray where it meets the plane of the glass, in the bay's frame.
    RoomRay ray;
    // The share of the pixel in which it does so inside the window, and not at a reveal.
    float in_pane;
};

struct Glazing {
    // Where the pixel is, and its size, as shares of the window.
    vec2 across;
    vec2 pixel;
    // The shares of the pixel that are glass and not frame, and that have a blind or a curtain
    // behind them.
    float glass;
    float blind;
};

// Looking into the recess, the eye meets the glass further along, or else a reveal (the side of the
// hole). This turns the surface to face as the reveals do, and shades the glass where they keep the
// sun off it.
Recess look_into_recess(inout Surface surface, Bay bay, Window window) {
    const float PENUMBRA_M = 0.03;
    mat3 to_bay_frame = transpose(mat3(bay.along, vec3(0.0, 0.0, 1.0), -bay.outward));
    vec3 ray = to_bay_frame * view_ray();
    ray.z = max(ray.z, 0.02);
    float recess_m = window.opening.recess_m;
    vec2 on_glass_m = bay.at_m + ray.xy * (recess_m / ray.z);
    vec2 low_m = window.low * bay.size_m;
    vec2 high_m = window.high * bay.size_m;
    vec2 pixel_m = bay.pixel_size_m;

    vec2 misses_reveal = vec2(
        band(on_glass_m.x, low_m.x, high_m.x, pixel_m.x),
        band(on_glass_m.y, low_m.y, high_m.y, pixel_m.y));
    vec2 on_average = clamp(1.0 - abs(on_glass_m - bay.at_m) / (high_m - low_m), 0.0, 1.0);
    misses_reveal = mix(on_average, misses_reveal, clamp(1.4 - bay.pixel_in_bays * 5.0, 0.0, 1.0));
    bool is_ribbon = window.opening.half_width > 0.48;
    if (is_ribbon) misses_reveal.x = 1.0;
    float in_pane = window.in_opening * misses_reveal.x * misses_reveal.y;
    vec2 on_reveal = window.in_opening * (1.0 - misses_reveal);
    // A reveal that is thinner than a pixel would catch the sun in dashes.
    vec2 turned = on_reveal * ramp(1.2, 0.4, bay.pixel_m / (recess_m + TINY));
    vec3 sideways = mix(bay.outward, -bay.along * sign(ray.x), turned.x * 0.9);
    surface.normal = normalize(sideways - vec3(0.0, 0.0, sign(ray.y) * turned.y));
    // The sky reaches less far into the recess, and least under its head.
    float under_head = ramp(0.5, 0.0, high_m.y - on_glass_m.y) * bay.detail;
    float revealed = max(on_reveal.x, on_reveal.y);
    surface.sky_share = 1.0 - window.in_opening * (0.22 + 0.33 * under_head) - 0.25 * revealed;
    if (!bay.is_shop) surface.albedo = mix(surface.albedo, 0.72 * v_color, revealed);

    vec3 to_sun = to_bay_frame * u_light_direction;
    vec2 sun_entry_m = on_glass_m + to_sun.xy * (recess_m / max(-to_sun.z, 0.02));
    float in_sun = band(sun_entry_m.x, low_m.x, high_m.x, pixel_m.x + PENUMBRA_M)
        * band(sun_entry_m.y, low_m.y, high_m.y, pixel_m.y + PENUMBRA_M);
    surface.sun_share = mix(1.0, mix(0.6, in_sun, bay.detail), in_pane);
    return Recess(RoomRay(on_glass_m, ray), in_pane);
}

// The share of the pixel that is glass, and not frame, mullion or transom.
float glass_share(Joinery joinery, vec2 across, vec2 pixel, vec2 window_size_m) {
    vec2 bar = (is_curtain_wall() ? 0.025 : 0.04) / window_size_m;
    float panes = joinery.panes_across;
    float between_mullions =
        stripes(across.x * panes, bar.x * panes, 1.0 - bar.x * panes, pixel.x * panes);
    float between_rails = stripes(across.y, bar.y * 1.5, 1.0 - bar.y * 1.5, pixel.y);
    float on_transom = stripes(across.y - joinery.transom + bar.y, 0.0, bar.y * 1.5, pixel.y);
    return between_mullions * between_rails * (1.0 - on_transom);
}

// The share of the pixel that a blind or a curtain covers. Half of the blinds are right up.
float blind_share(Bay bay, vec2 across, vec2 pixel) {
    const float MEAN_SHARE = 0.14;
    float lowered = max(bay.random.x * 1.7 - 0.85, 0.0) * (is_curtain_wall() ? 0.6 : 1.0);
    if (bay.is_shop) lowered = 0.0;
    float blind = mix(MEAN_SHARE, band(across.y, 1.0 - lowered, 2.0, pixel.y), bay.detail);
    bool has_curtains = !bay.is_office && !bay.is_shop && bay.random.y > 0.62;
    float curtain = band(abs(across.x - 0.5), 0.14 + 0.25 * bay.random.z, 1.0, pixel.x);
    return has_curtains ? max(blind, curtain) : blind;
}

Glazing find_glazing(Bay bay, Window window, Recess recess) {
    vec2 low_m = window.low * bay.size_m;
    vec2 size_m = window.high * bay.size_m - low_m;
    Glazing glazing;
    glazing.across = (recess.ray.entry_m - low_m) / size_m;
    glazing.pixel = bay.pixel_size_m / size_m;
    glazing.glass = glass_share(window.joinery, glazing.across, glazing.pixel, size_m);
    glazing.blind = blind_share(bay, glazing.across, glazing.pixel);
    return glazing;
}

// Which of its shop's bays this is, from 0.
float bay_of_shop(Bay bay) {
    return mod(bay.cell.x + 2.0, BAYS_PER_SHOP);
}

// Four random numbers that all of a shop's bays share.
vec4 shop_random(Bay bay) {
    return random4(cell_key(vec2(bay.cell.x - bay_of_shop(bay), 0.0)) + bay.wall_key);
}

Interior find_shop(Bay bay, RoomRay ray) {
    Shop shop = describe_shop(vertex_flags() >> WALL_FLAG_BITS, shop_random(bay), bay.pixel_m);
    ray.entry_m.x += bay_of_shop(bay) * bay.size_m.x;
    return look_into_shop(shop, ray, bay.size_m * vec2(BAYS_PER_SHOP, 1.0));
}

const Interior AVERAGE_INTERIOR = Interior(vec3(0.6, 0.56, 0.5), 0.45);

// Each program looks only for what its facades can show.
Interior look_inside(Bay bay, RoomRay ray) {
#if defined(ONLY_DISTANT_WALLS)
    return AVERAGE_INTERIOR;
#elif defined(ONLY_SHOP_WINDOWS)
    return find_shop(bay, ray);
#else
#ifdef BAKED
    if (bay.is_shop) return find_shop(bay, ray);
#endif
    return look_into_room(ray, bay.size_m, bay.random);
#endif
}

// The room or the shop behind the glass. From afar it fades to the average of all rooms.
Interior find_interior(Bay bay, Recess recess) {
    const float MERGED_PIXEL_M = 0.7;
    if (bay.pixel_m >= MERGED_PIXEL_M || recess.in_pane <= 0.0) return AVERAGE_INTERIOR;
    Interior seen = look_inside(bay, recess.ray);
    float merged = ramp(0.25, MERGED_PIXEL_M, bay.pixel_m);
    return Interior(
        mix(seen.color, AVERAGE_INTERIOR.color, merged),
        mix(seen.nearness, AVERAGE_INTERIOR.nearness, merged));
}

// The light of the lamps indoors. A shop's are always on.
vec3 indoor_lamp_light(Bay bay) {
    const vec3 WARM = vec3(1.2, 0.86, 0.52);
    const vec3 COOL = vec3(1.0, 0.95, 0.85);
    if (bay.is_shop) {
        return mix(WARM, COOL, shop_random(bay).z) * (0.36 + 0.8 * u_darkness) * power_factor();
    }
    LitWall wall = LitWall(thing_id(), bay.wall_key, bay.is_office, light_state());
    return room_light(wall, bay.cell, bay.pixel_in_bays)
        * (0.06 + 0.9 * u_darkness * (1.0 + 1.5 * orthographic_factor()));
}

// Adds the frame, the blind, and the light that comes out of the room or the shop.
void add_interior(inout Surface surface, Bay bay, Window window, Recess recess, Glazing glazing) {
    const float CLOTH_FOLDS = 11.0;
    Interior interior = find_interior(bay, recess);
    vec3 lamps = indoor_lamp_light(bay);
    vec3 daylight = (u_skylight + u_light_color * 0.12)
        * (0.012 + 0.085 * interior.nearness * interior.nearness);

    float folds =
        stripes(glazing.across.x * CLOTH_FOLDS, 0.0, 0.5, glazing.pixel.x * CLOTH_FOLDS + 0.3);
    float translucence = 0.3 + 0.3 * saturate(glazing.across.y) + 0.3 * folds;
    vec3 cloth = mix(vec3(0.62, 0.6, 0.54), vec3(0.5, 0.42, 0.32), bay.random.w);
    vec3 light =
        mix(interior.color * (lamps + daylight), cloth * lamps * translucence, glazing.blind);
    surface.emission = light * recess.in_pane * glazing.glass;

    vec3 pane =
        mix(vec3(window.joinery.frame_brightness), cloth * glazing.blind * 0.55, glazing.glass);
    surface.albedo = mix(surface.albedo, pane, recess.in_pane);
}

// A garage's decks have no glass, and are dimly lit all night.
void open_to_the_air(inout Surface surface, Recess recess, inout Glazing glazing) {
    vec3 lamps = vec3(0.5, 0.56, 0.5) * (0.02 + 0.25 * u_darkness) * power_factor();
    surface.albedo *= 1.0 - 0.85 * recess.in_pane;
    surface.emission = lamps * recess.in_pane * saturate(glazing.across.y);
    glazing.glass = 0.0;
}

void add_reflections(
    inout Surface surface, Bay bay, Window window, Recess recess, Glazing glazing) {
    float on_glass = recess.in_pane * glazing.glass;
    surface.reflectance = glass_reflectance(bay.is_shop ? 0.22 : building_walling().glass_coating);
    surface.gloss = on_glass;
    if (is_curtain_wall() && !bay.is_shop) {
        // Its spandrels are glass too.
        surface.gloss = mix(0.6 * (1.0 - window.in_opening), 1.0, on_glass);
        surface.albedo =
            mix(surface.albedo * 0.7, v_color * 0.14, on_glass * (1.0 - glazing.blind * 0.6));
    }
    // No two panes lie quite in one plane.
    vec3 tilt = bay.along * (bay.random.z - 0.5) + vec3(0.0, 0.0, bay.random.w - 0.5);
    surface.normal = normalize(surface.normal + tilt * 0.011 * recess.in_pane);
}

// The faces of bricks and stones are never flat. It shows where the light grazes them.
void roughen(inout Surface surface, Bay bay, Window window) {
#if QUALITY == QUALITY_HIGH && !defined(BAKED) && !defined(ONLY_DISTANT_WALLS)
    vec4 grain = texture(u_noise, position_in_bays() * bay.size_m * 0.9) - 0.5;
    float roughness = is_curtain_wall() ? 0.0 : 1.0 - window.in_opening;
    surface.normal = normalize(
        surface.normal + (bay.along * grain.b + vec3(0.0, 0.0, grain.a)) * 0.16 * roughness);
    surface.albedo *= 1.0 + (0.45 * grain.a + 0.3 * grain.b) * roughness;
#endif
}

void main() {
    cut_away();
    Bay bay = find_bay();
    Window window = find_window(bay);
    Surface surface = matte_surface(wall_color(bay, window));
    Recess recess = look_into_recess(surface, bay, window);
    roughen(surface, bay, window);
    Glazing glazing = find_glazing(bay, window, recess);
    add_interior(surface, bay, window, recess, glazing);
    if (building_family() == FAMILY_GARAGE) open_to_the_air(surface, recess, glazing);
    add_reflections(surface, bay, window, recess, glazing);
    o_color = to_frame_buffer(shade(surface));
}
