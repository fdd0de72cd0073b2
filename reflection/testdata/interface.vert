#version 460
layout(location = 2) in mat2x3 turn;
layout(location = 0) in ivec2 cell;
layout(location = 0, component = 2) in int layer;
layout(location = 3) out Varyings { dvec3 place; vec2 uv[2]; layout(location = 9) uint id; } next;
out gl_PerVertex { vec4 gl_Position; };
void main() { gl_Position = vec4(turn * vec2(cell), layer); next.id = gl_VertexIndex; }
