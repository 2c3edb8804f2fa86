// The time of day, the weather and the season. All run from 0 to 1.
//
// LAMPS and WEATHER are 0 in programs that are compiled for broad day and for dry ground.

#if LAMPS
// How far the street lamps are on, and how far lit windows show.
uniform float u_lamp_brightness;
uniform float u_darkness;
#else
const float u_lamp_brightness = 0.0;
const float u_darkness = 0.0;
#endif

// How much of the sky is covered, and how hard it is raining.
uniform float u_cloud;
uniform float u_rain;

#if WEATHER
// How wet the ground is, and how much snow lies on it.
uniform float u_wetness;
uniform float u_snow;
#else
const float u_wetness = 0.0;
const float u_snow = 0.0;
#endif

// Read it through the three functions below.
uniform vec3 u_season;

// How far the trees are in leaf.
float season_foliage() {
    return u_season.x;
}

// How far the leaves have turned.
float season_autumn() {
    return u_season.y;
}

float season_blossom() {
    return u_season.z;
}
