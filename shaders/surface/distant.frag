// Whatever was lit and tone-mapped at its vertices, other than a facade or leaves.

#include "common/tone_mapping.glsl"
#include "common/varyings.glsl"

void main() {
    o_color = dither(v_lit);
}
