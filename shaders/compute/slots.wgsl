// Hands out slots by prefix sum, so that kept items stay in order. A first pass marks one bit for each kept item, a
// second sums the marks of the workgroups before each one, and a third writes each item to its slot.

// For each target and workgroup, the number of items kept: in it, and after the second pass, before it. They lie
// together so that one workgroup can sum them quickly. Then come 8 words of marks for each.
@group(0) @binding(1) var<storage, read_write> slots: array<u32>;

var<workgroup> marks: array<atomic<u32>, 8u * TARGETS>;
var<workgroup> sums: array<u32, GROUP_SIZE>;

fn tallyOf(group: u32, stream: u32) -> u32 {
  return stream * groupCount() + group;
}

fn marksOf(group: u32, stream: u32) -> u32 {
  return TARGETS * groupCount() + 8u * tallyOf(group, stream);
}

fn markItem(lane: u32, stream: u32) {
  atomicOr(&marks[stream * 8u + lane / 32u], 1u << (lane % 32u));
}

fn saveMarks(group: u32, lane: u32) {
  workgroupBarrier();
  if (lane < 8u * TARGETS) {
    slots[marksOf(group, lane / 8u) + lane % 8u] = atomicLoad(&marks[lane]);
  }
  if (lane < TARGETS) {
    var kept = 0u;
    for (var word = 0u; word < 8u; word++) {
      kept += countOneBits(atomicLoad(&marks[lane * 8u + word]));
    }
    slots[tallyOf(group, lane)] = kept;
  }
}

fn marksBefore(at: u32, words: u32) -> u32 {
  var count = 0u;
  for (var word = 0u; word < words; word++) {
    count += countOneBits(slots[at + word]);
  }
  return count;
}

// Run by one workgroup, each lane taking a share of the groups. The last lane returns the number of items kept.
fn sumMarks(lane: u32, stream: u32, items: u32) -> u32 {
  let groups = (items + GROUP_SIZE - 1u) / GROUP_SIZE;
  let share = (groups + GROUP_SIZE - 1u) / GROUP_SIZE;
  let end = min(groups, (lane + 1u) * share);
  var sum = 0u;
  for (var group = lane * share; group < end; group++) {
    sum += slots[tallyOf(group, stream)];
  }
  workgroupBarrier();
  sums[lane] = sum;
  workgroupBarrier();
  sum = 0u;
  for (var other = 0u; other < min(lane, groups); other++) {
    sum += sums[other];
  }
  for (var group = lane * share; group < end; group++) {
    let kept = slots[tallyOf(group, stream)];
    slots[tallyOf(group, stream)] = sum;
    sum += kept;
  }
  return sum;
}

// The item's place among those kept, or -1.
fn slotOf(item: u32, stream: u32) -> i32 {
  let at = marksOf(item / GROUP_SIZE, stream);
  let word = (item % GROUP_SIZE) / 32u;
  let bit = 1u << (item % 32u);
  let slot = slots[tallyOf(item / GROUP_SIZE, stream)] + marksBefore(at, word) + countOneBits(slots[at + word] & (bit - 1u));
  return select(-1, i32(slot), (slots[at + word] & bit) != 0u);
}
