uniform firstColor: vec3f;
uniform secondColor: vec3f;
varying screenPoint: vec2f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  fragmentOutputs.color = vec4f(backdrop(uniforms.firstColor, uniforms.secondColor), 1.0);
}
