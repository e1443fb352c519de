// Hands out slots by prefix sum, so that kept items stay in order. A first pass marks one bit for each kept item, a
// second sums the marks of the groups before each one, and a third writes each item to its slot.

// For each target, a row with the number of items kept in each group, and a row with the number kept before it. Then
// come 8 words of marks for each target and group.
@group(0) @binding(1) var<storage, read_write> slots: array<u32>;

var<workgroup> marks: array<atomic<u32>, 8u * TARGETS>;
var<workgroup> tallies: array<u32, GROUP_SIZE>;
// For each target, what is kept before the workgroup's groups, and in each sixteen of them.
var<workgroup> subtotals: array<array<atomic<u32>, 17>, TARGETS>;

fn tallyOf(group: u32, stream: u32) -> u32 {
  return stream * groupCount() + group;
}

fn startOf(group: u32, stream: u32) -> u32 {
  return TARGETS * groupCount() + tallyOf(group, stream);
}

fn marksOf(group: u32, stream: u32) -> u32 {
  return 2u * TARGETS * groupCount() + 8u * tallyOf(group, stream);
}

fn markItem(lane: u32, stream: u32) {
  atomicOr(&marks[stream * 8u + lane / 32u], 1u << (lane % 32u));
}

// Leaves the marks clear for the workgroup's next group.
fn saveMarks(group: u32, lane: u32) {
  workgroupBarrier();
  if (lane < TARGETS) {
    var kept = 0u;
    for (var word = 0u; word < 8u; word++) {
      let bits = atomicExchange(&marks[lane * 8u + word], 0u);
      slots[marksOf(group, lane) + word] = bits;
      kept += countOneBits(bits);
    }
    slots[tallyOf(group, lane)] = kept;
  }
  workgroupBarrier();
}

fn tallyBefore(end: u32, group: u32, stream: u32) -> u32 {
  return select(0u, slots[tallyOf(group, stream)], group < end);
}

// Each lane has one group. A workgroup adds up the groups before its own by itself, which spares another pass. The
// last lane of the last workgroup returns the number of items kept. Inner loops of a fixed count load all at once.
fn sumMarks(workgroup: u32, lane: u32, stream: u32) -> u32 {
  let first = workgroup * GROUP_SIZE;
  var earlier = 0u;
  for (var group = lane; group < first; group += 8u * GROUP_SIZE) {
    for (var i = 0u; i < 8u; i++) {
      earlier += tallyBefore(first, group + i * GROUP_SIZE, stream);
    }
  }
  let own = tallyBefore(groupCount(), first + lane, stream);
  workgroupBarrier();
  if (earlier > 0u) { atomicAdd(&subtotals[stream][16], earlier); }
  if (own > 0u) { atomicAdd(&subtotals[stream][lane / 16u], own); }
  tallies[lane] = own;
  workgroupBarrier();
  var sum = atomicLoad(&subtotals[stream][16]);
  for (var i = 0u; i < 15u; i++) {
    sum += select(0u, atomicLoad(&subtotals[stream][i]), i < lane / 16u) + select(0u, tallies[(lane & ~15u) + i], i < lane % 16u);
  }
  if (first + lane < groupCount()) { slots[startOf(first + lane, stream)] = sum; }
  return sum + own;
}

// The item's place among those kept, or -1.
fn slotOf(item: u32, stream: u32) -> i32 {
  let at = marksOf(item / GROUP_SIZE, stream);
  let word = (item % GROUP_SIZE) / 32u;
  let bit = 1u << (item % 32u);
  var slot = slots[startOf(item / GROUP_SIZE, stream)] + countOneBits(slots[at + word] & (bit - 1u));
  // A fixed count lets the loads go out together.
  for (var other = 0u; other < 7u; other++) {
    slot += select(0u, countOneBits(slots[at + other]), other < word);
  }
  return select(-1, i32(slot), (slots[at + word] & bit) != 0u);
}
