// What a material says of a point, before it is lit.

#include "common/varyings.glsl"

struct Surface {
    vec3 albedo;
    vec3 normal;
    // The share of light that is reflected head-on (F0), and how much of a mirror the surface is
    // at all, from 0 to 1.
    vec3 reflectance;
    float gloss;
    vec3 emission;
    // How far light spreads under it, from 0 to 1 for skin.
    float scattering;
    // The shares of the sun and of the sky that small things close by let through.
    float sun_share;
    float sky_share;
    // How well snow lies on it, from 0 to 1. It is -1 where no rain falls either.
    float snow_retention;
    // In the rain: 1 is a puddle, 0 a film of water, and -1 or less ground that soaks it up.
    float puddle;
    // 1 under the moving water of a flood.
    float flood;
};

// A plain, dull surface that faces as the triangle does.
Surface matte_surface(vec3 albedo) {
    Surface surface;
    surface.albedo = albedo;
    surface.normal = normalize(v_normal);
    surface.reflectance = vec3(0.04);
    surface.gloss = 0.0;
    surface.emission = vec3(0.0);
    surface.scattering = 0.0;
    surface.sun_share = 1.0;
    surface.sky_share = 1.0;
    surface.snow_retention = 1.0;
    surface.puddle = 0.0;
    surface.flood = 0.0;
    return surface;
}

#ifndef VERTEX
// Tilts a normal by the slope of a relief whose height at this pixel is `height_m`.
vec3 bumped(vec3 normal, float height_m) {
    vec3 along_x = cross(dFdy(v_from_eye), normal);
    vec3 along_y = cross(normal, dFdx(v_from_eye));
    float area = dot(dFdx(v_from_eye), along_x);
    vec3 slope = dFdx(height_m) * along_x + dFdy(height_m) * along_y;
    return normalize(normal - slope * (sign(area) / (abs(area) + 1e-12)));
}
#endif
