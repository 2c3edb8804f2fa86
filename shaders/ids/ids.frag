// Writes which thing is seen, and how far off.

#include "ids/encoding.glsl"

void main() {
    o_color = encode_ids();
}
