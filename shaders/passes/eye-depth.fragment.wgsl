varying screenPoint: vec2f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  fragmentOutputs.color = vec4f(inMetres(storedDepth(fragmentInputs.screenPoint * fullSize())), 0.0, 0.0, 1.0);
}
