#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x_id = 4, local_size_y = 2, local_size_x = 16) in;
layout(constant_id = 2) const int BIAS = -3;
layout(constant_id = 1) const float16_t GAIN = 1.5hf;
layout(constant_id = 0) const bool FOG = true;
layout(constant_id = 3) const uint LIGHTS = 5;
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { uint value; Node next; };
struct Light { vec3 direction; float power[2]; };
layout(set = 1, binding = 2) uniform Scene { layout(row_major) mat4x3 view; Light lights[LIGHTS]; } scene;
layout(set = 0, binding = 7) buffer Results { uint count; float values[]; } results;
layout(set = 0, binding = 1, rg16f) uniform image2DArray target;
layout(set = 0, binding = 3) uniform sampler2DShadow shadows[];
layout(set = 2, binding = 0) uniform usamplerBuffer unused[6];
layout(push_constant) uniform Push { layout(offset = 16) Node first; float16_t scale; } push;
float measure() { return textureLod(shadows[BIAS + 4], scene.lights[1].direction, 0.0); }
void main() {
  results.values[push.first.next.value] = FOG ? measure() : float(GAIN);
  imageStore(target, ivec3(gl_GlobalInvocationID), imageLoad(target, ivec3(1)));
}
