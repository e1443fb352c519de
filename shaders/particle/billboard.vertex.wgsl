attribute position: vec3f;
attribute centerAndRoll: vec4f;
attribute size: vec2f;
attribute tint: vec4f;

uniform view: mat4x4f;
uniform projection: mat4x4f;
uniform screenSizeRange: vec2f;

varying texturePoint: vec2f;
varying particleColor: vec4f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let center = uniforms.view * vec4f(vertexInputs.centerAndRoll.xyz, 1.0);

  let viewWidth = 2.0 * abs((uniforms.projection * center).w / uniforms.projection[0][0]);
  let longest = max(max(vertexInputs.size.x, vertexInputs.size.y), 1e-20);
  let allowed = min(max(longest, uniforms.screenSizeRange.x * viewWidth), uniforms.screenSizeRange.y * viewWidth);

  // Corners spread along the camera's axes, and a positive roll is clockwise.
  let corner = vertexInputs.position.xy * vertexInputs.size / longest * allowed;
  let roll = radians(vertexInputs.centerAndRoll.w % 360.0);
  let offset = corner * cos(roll) + vec2f(corner.y, -corner.x) * sin(roll);

  vertexOutputs.position = uniforms.projection * (center + vec4f(offset, 0.0, 0.0));
  vertexOutputs.texturePoint = vertexInputs.position.xy + 0.5;
  vertexOutputs.particleColor = vec4f(srgbToLinear(vertexInputs.tint.rgb), vertexInputs.tint.a);
}
