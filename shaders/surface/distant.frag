// Whatever was lit and tone-mapped at its vertices, other than a facade or leaves.

#include "common/tone_mapping.glsl"
#include "common/varyings.glsl"
#include "surface/cutaway.glsl"

void main() {
    cut_away();
    o_color = dither(v_lit);
}
