fn srgbToLinear(color: vec3f) -> vec3f {
  return select(color / 12.92, pow((color + 0.055) / 1.055, vec3f(2.4)), color >= vec3f(0.04045));
}

fn linearToSrgb(color: vec3f) -> vec3f {
  return select(color * 12.92, 1.055 * pow(color, vec3f(1.0 / 2.4)) - 0.055, color >= vec3f(0.0031308));
}
