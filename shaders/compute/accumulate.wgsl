// Turns word 0 of each record from an amount into the sum of the amounts before it. One workgroup does it all.

@group(0) @binding(0) var<storage, read_write> stream: array<u32>;

override WIDTH: u32;
override HEADER_WORDS: u32;
override COUNT_WORD: u32;
override TOTAL_WORD: u32;

// Sums stop here, well short of overflow and past any count that a stream can hold.
const LARGEST = 0x40000000u;
const LANES = 256u;

var<workgroup> sums: array<u32, LANES>;

@compute @workgroup_size(LANES)
fn accumulate(@builtin(local_invocation_index) lane: u32) {
  let count = stream[COUNT_WORD];
  let share = (count + LANES - 1u) / LANES;
  let end = min(count, (lane + 1u) * share);
  var sum = 0u;
  for (var entry = lane * share; entry < end; entry++) {
    sum = min(sum + stream[HEADER_WORDS + entry * WIDTH], LARGEST);
  }
  sums[lane] = sum;
  workgroupBarrier();
  sum = 0u;
  for (var other = 0u; other < min(lane, count); other++) {
    sum = min(sum + sums[other], LARGEST);
  }
  for (var entry = lane * share; entry < end; entry++) {
    let amount = stream[HEADER_WORDS + entry * WIDTH];
    stream[HEADER_WORDS + entry * WIDTH] = sum;
    sum = min(sum + amount, LARGEST);
  }
  if (lane == LANES - 1u) {
    stream[TOTAL_WORD] = sum;
  }
}
