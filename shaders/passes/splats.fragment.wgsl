varying screenPoint: vec2f;
// The size of the buffer in pixels, and the light of one unit.
uniform splatLight: vec3f;
var<storage, read> light: array<u32>;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let pixel = vec2u(fragmentInputs.screenPoint * uniforms.splatLight.xy);
  let at = 3u * (pixel.y * u32(uniforms.splatLight.x) + pixel.x);
  let units = vec3f(vec3u(light[at], light[at + 1u], light[at + 2u]));
  // A half float ends at 65,504.
  fragmentOutputs.color = vec4f(min(units * uniforms.splatLight.z, vec3f(32768.0)), 0.0);
}
