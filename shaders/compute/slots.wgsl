// Hands out slots by prefix sum, so that kept items stay in order. A first pass marks one bit for each kept item, a
// second sums the marks of the groups before each one, and a third writes each item to its slot.

// For each target, a row with the number of items kept in each group, and a row with the number kept before it. Then
// come 8 words of marks for each target and group.
@group(0) @binding(1) var<storage, read_write> slots: array<u32>;

var<workgroup> marks: array<atomic<u32>, 8u * TARGETS>;
var<workgroup> tallies: array<u32, GROUP_SIZE>;
var<workgroup> earlier: array<atomic<u32>, TARGETS>;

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

// Each lane has one group. A workgroup adds up the groups before its own by itself, which spares another pass. The
// last lane of the last workgroup returns the number of items kept.
fn sumMarks(workgroup: u32, lane: u32, stream: u32) -> u32 {
  let first = workgroup * GROUP_SIZE;
  var sum = 0u;
  for (var group = lane; group < first; group += GROUP_SIZE) {
    sum += slots[tallyOf(group, stream)];
  }
  let isGroup = first + lane < groupCount();
  let own = select(0u, slots[tallyOf(first + lane, stream)], isGroup);
  workgroupBarrier();
  if (sum > 0u) { atomicAdd(&earlier[stream], sum); }
  tallies[lane] = own;
  workgroupBarrier();
  sum = atomicLoad(&earlier[stream]);
  for (var other = 0u; other < min(lane, groupCount() - first); other++) {
    sum += tallies[other];
  }
  if (isGroup) { slots[startOf(first + lane, stream)] = sum; }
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
