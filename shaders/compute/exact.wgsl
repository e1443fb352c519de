// Division and square roots that give the same bits as a CPU. WGSL lets its own be off by a few units in the last place.

fn exponentOf(value: f32) -> i32 {
  return (bitcast<i32>(value) >> 23u) & 0xff;
}

fn mantissaOf(value: f32) -> i32 {
  return (bitcast<i32>(value) & 0x7fffff) | 0x800000;
}

fn isOrdinary(exponent: i32) -> bool {
  return (exponent > 0) & (exponent < 255);
}

// The hardware's quotient is close, so the remainder is small, and wrapping integer products give it exactly.
fn divide(a: f32, b: f32) -> f32 {
  let divisor = mantissaOf(b);
  let shift = u32(mantissaOf(a) < divisor);
  let dividend = mantissaOf(a) << shift;
  let exponent = exponentOf(a) - exponentOf(b) + 127 - i32(shift);

  var quotient = i32(f32(dividend) / f32(divisor) * 8388608.0);
  quotient += i32(round(f32((dividend << 23u) - quotient * divisor) / f32(divisor)));
  let twiceRemainder = 2 * ((dividend << 23u) - quotient * divisor);
  quotient += i32(twiceRemainder > divisor) - i32(twiceRemainder < -divisor);

  let signBit = (bitcast<u32>(a) ^ bitcast<u32>(b)) & 0x80000000u;
  let exact = bitcast<f32>(signBit | u32(((exponent - 1) << 23u) + quotient));
  return select(a / b, exact, isOrdinary(exponentOf(a)) & isOrdinary(exponentOf(b)) & isOrdinary(exponent));
}

// r is the nearest integer to the root of n when -r < n - r * r <= r.
fn squareRoot(value: f32) -> f32 {
  let shift = u32((exponentOf(value) & 1) == 0);
  let radicand = mantissaOf(value) << shift;
  let exponent = (exponentOf(value) + 127) >> 1u;

  var root = i32(sqrt(f32(radicand) * 8388608.0));
  root += i32(round(f32((radicand << 23u) - root * root) / f32(2 * root)));
  let remainder = (radicand << 23u) - root * root;
  root += i32(remainder > root) - i32(remainder <= -root);

  let exact = bitcast<f32>(((exponent - 1) << 23u) + root);
  return select(sqrt(value), exact, (value > 0.0) & isOrdinary(exponentOf(value)));
}
