// Writes which thing is seen, and how far off.

#include "ids/encoding.glsl"
#include "surface/cutaway.glsl"

void main() {
    // Roads, ground and water share this program with what is cut.
    if (u_class == CLASS_BUILDING) cut_away();
    o_color = encode_ids();
}
