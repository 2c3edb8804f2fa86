// A pixel of the id buffer, from which picking, outlines and labels are read.

#include "common/varyings.glsl"

#ifdef SHADING_IDS
// The class of what is being drawn, before its finish and its id refine that.
uniform int u_class;

// Red is the id's upper half and the class, green its lower half and the paint's style, blue the
// depth in metres, and alpha a brightness. Half an id and a byte above it make 24 bits, which a
// float holds exactly.
vec4 encode_ids() {
    uint id = v_id_style.x;
    uint style = v_id_style.y;
    return vec4(id >> 16 | uint(u_class) << 16, id & 65535u | style << 16, v_depth_brightness);
}
#endif
