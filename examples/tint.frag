#version 450
// tint.spv is this file compiled by: glslang -V tint.frag -o tint.spv

layout(set = 0, binding = 0) uniform sampler2D photo;
layout(set = 0, binding = 1) uniform Look {
    vec4 tint;
    int passes;
} look;
layout(set = 1, binding = 0) uniform sampler2D mask;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
    vec4 color = texture(photo, uv);
    for (int i = 0; i < look.passes; i++) {
        if (color.a < 0.5)
            break;
        color *= look.tint;
    }
    pixel = color * texture(mask, uv);
}
