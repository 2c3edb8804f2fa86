// The patterns and the shine of floors, walls and furniture indoors.

#include "common/surface.glsl"
#include "interior/pictures.glsl"

// A point of a face, in the plane of the two axes of the plan that it most nearly lies along.
struct LinedPoint {
    vec2 at_m;
    float pixel_m;
};

// A cell of a pattern of courses.
struct Course {
    vec2 cell;
    vec4 random;
    // The share of the pixel that is on the cell's face, and not in a joint.
    float on_face;
};

// Each course is shifted by `stagger` cells against the last.
Course find_course(LinedPoint point, vec2 size_m, float joint_m, float stagger) {
    vec2 cells = point.at_m / size_m;
    cells.x += stagger * floor(cells.y);
    vec2 pixel = point.pixel_m / size_m;
    vec2 joint = joint_m / size_m;
    Course course;
    course.cell = floor(cells);
    course.random = mix(random_in_cell(cells), vec4(0.5), ramp(0.4, 1.2, max(pixel.x, pixel.y)));
    course.on_face =
        stripes(cells.x, joint.x, 1.0, pixel.x) * stripes(cells.y, joint.y, 1.0, pixel.y);
    return course;
}

// A factor for the colour of timber whose grain runs along x.
float wood_grain(vec2 at_m) {
    vec4 noise = texture(u_noise, at_m * vec2(0.05, 0.9));
    return 0.62 + 0.45 * noise.g + 0.3 * noise.b;
}

void add_boards(inout Surface surface, LinedPoint point, vec2 size_m, float contrast) {
    Course board = find_course(point, size_m, 0.004, 0.37);
    surface.albedo *= wood_grain(point.at_m + 9.0 * board.random.zw)
        * (1.0 + contrast * (board.random.x - 0.5)) * (0.35 + 0.65 * board.on_face);
    surface.gloss = 0.45;
}

void add_tiles(inout Surface surface, LinedPoint point, bool is_chequer) {
    const vec3 WHITE_TILE = vec3(0.66, 0.63, 0.56);
    bool is_floor = abs(surface.normal.z) > LEVEL_NORMAL_Z;
    vec2 size_m = is_floor ? vec2(0.4) : vec2(0.2, 0.1);
    if (is_chequer) point.at_m =
        vec2(point.at_m.x + point.at_m.y, point.at_m.x - point.at_m.y) * 0.707;
    Course tile = find_course(point, size_m, 0.005, is_floor ? 0.0 : 0.5);
    if (is_chequer) {
        vec2 pairs = point.at_m / (2.0 * size_m);
        float width = point.pixel_m / (2.0 * size_m.x);
        vec2 halves = vec2(stripes(pairs.x, 0.0, 0.5, width), stripes(pairs.y, 0.0, 0.5, width));
        surface.albedo = mix(surface.albedo, WHITE_TILE, abs(halves.x - halves.y));
    }
    float mottle = texture(u_noise, point.at_m * 0.3 + tile.random.zw).b;
    surface.albedo *= (0.78 + 0.16 * tile.random.x + 0.26 * mottle) * (0.5 + 0.5 * tile.on_face);
    surface.gloss = 0.8 * tile.on_face;
}

void add_marble(inout Surface surface, LinedPoint point) {
    Course slab = find_course(point, vec2(1.2), 0.004, 0.0);
    vec4 noise = texture(u_noise, point.at_m * 0.16 + slab.random.zw);
    float vein = ramp(0.03, 0.0, abs(noise.g + 0.3 * noise.b - 0.65));
    surface.albedo *= (0.8 + 0.2 * noise.r + 0.16 * slab.random.x - 0.2 * vein)
        * (0.5 + 0.5 * slab.on_face);
    surface.gloss = 0.9;
}

void add_masonry(inout Surface surface, LinedPoint point, vec2 size_m, float contrast) {
    Course block = find_course(point, size_m, 0.011, 0.5);
    vec4 noise = texture(u_noise, point.at_m * 0.21);
    vec3 mortar = mix(surface.albedo * 0.62, vec3(0.42, 0.39, 0.34), contrast);
    vec3 face = surface.albedo * (1.0 + contrast * (block.random.x - 0.55));
    surface.albedo = mix(mortar, face, block.on_face) * (0.66 + 0.36 * noise.r + 0.3 * noise.b);
}

// Upright things side by side, each of its own colour if `is_varied`, with a label.
void add_spines(inout Surface surface, LinedPoint point, float width_m, bool is_varied) {
    float across = point.at_m.x / width_m;
    vec4 random = random_in_cell(vec2(across, floor(point.at_m.y / 2.5)));
    if (is_varied) surface.albedo = pigment(random.x) * (0.4 + 0.7 * random.y);
    float label =
        stripes(point.at_m.y * 7.0 + (is_varied ? random.z : 0.0), 0.3, 0.55, point.pixel_m * 7.0);
    surface.albedo = mix(surface.albedo, vec3(0.7, 0.66, 0.56), 0.55 * label);
    surface.albedo *= 0.25 + 0.75 * stripes(across, 0.1, 1.0, point.pixel_m / width_m);
}

// What is plain but for its texture.
void add_grain(inout Surface surface, int lining, LinedPoint point) {
    vec4 fine = texture(u_noise, point.at_m * 1.3);
    vec4 broad = texture(u_noise, point.at_m * 0.11);
    if (lining == LINING_CARPET) {
        Course tile = find_course(point, vec2(0.5), 0.004, 0.0);
        surface.albedo *= (0.56 + 0.5 * fine.a + 0.2 * fine.b + 0.2 * tile.random.x)
            * (0.7 + 0.3 * tile.on_face);
    } else if (lining == LINING_CONCRETE) {
        surface.albedo *= 0.55 + 0.45 * broad.r + 0.3 * broad.b + 0.15 * fine.a;
        surface.gloss = 0.2;
    } else if (lining == LINING_CEILING_TILES) {
        surface.albedo *= (0.92 + 0.12 * fine.a)
            * (0.55 + 0.45 * find_course(point, vec2(0.6), 0.018, 0.0).on_face);
    } else if (lining == LINING_CLOTH) {
        surface.albedo *= 0.72 + 0.36 * fine.a + 0.2 * fine.g;
    } else if (lining == LINING_METAL) {
        surface.reflectance = 0.05 + 0.7 * surface.albedo;
        surface.albedo *= 0.45 + 0.2 * broad.b;
        surface.gloss = 0.8;
    } else if (lining == LINING_GLOSS) {
        surface.gloss = 0.9;
    } else {
        surface.albedo *= 0.88 + 0.14 * broad.g + 0.06 * fine.b;
    }
}

// What shines by itself, or by the daylight behind it.
void add_glow(inout Surface surface, int lining, float picture_pixel) {
    if (lining == LINING_SCREEN) {
        surface.emission = 0.6 * screen_color(picture_pixel) * room_power();
        surface.gloss = 0.6;
    } else if (lining == LINING_STAINED_GLASS) {
        surface.emission =
            v_color * stained_glass_color(picture_pixel) * (0.12 + 3.2 * grey_of(window_light()));
    } else if (lining == LINING_LAMP) {
        surface.emission = v_color * 3.2 * room_power();
    } else if (lining == LINING_FLAME) {
        surface.emission = v_color * (6.0 + sin(u_seconds * 4.0 * PI + 40.0 * world_position().x));
    } else {
        surface.emission = v_color * 2.2 * window_light();
    }
    surface.albedo = lining == LINING_LAMP ? vec3(0.6) : vec3(0.01);
}

Surface lined_surface(LinedPoint point) {
    Surface surface = matte_surface(v_color);
    int lining = paint_finish();
    float picture_pixel = length(fwidth(v_data.xy)) + 1e-4;
    if (lining >= LINING_SCREEN) {
        add_glow(surface, lining, picture_pixel);
    } else if (lining == LINING_FLOORBOARDS) {
        add_boards(surface, point, vec2(1.5, 0.13), 0.5);
    } else if (lining == LINING_PANELLING) {
        add_boards(surface, LinedPoint(point.at_m.yx, point.pixel_m), vec2(40.0, 0.11), 0.16);
    } else if (lining == LINING_WOOD) {
        surface.albedo *= wood_grain(point.at_m.yx);
        surface.gloss = 0.5;
    } else if (lining == LINING_TILES || lining == LINING_CHEQUER) {
        add_tiles(surface, point, lining == LINING_CHEQUER);
    } else if (lining == LINING_MARBLE) {
        add_marble(surface, point);
    } else if (lining == LINING_BRICK) {
        add_masonry(surface, point, vec2(0.23, 0.078), 0.75);
    } else if (lining == LINING_STONE) {
        add_masonry(surface, point, vec2(0.85, 0.42), 0.26);
    } else if (lining == LINING_BOOKS || lining == LINING_PACKETS) {
        add_spines(surface, point, lining == LINING_BOOKS ? 0.034 : 0.1, lining == LINING_BOOKS);
    } else if (lining == LINING_CANVAS) {
        surface.albedo = canvas_color();
    } else if (lining == LINING_RUG) {
        surface.albedo = rug_color(v_color);
    } else {
        add_grain(surface, lining, point);
    }
    return surface;
}
