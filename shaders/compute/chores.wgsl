// All that a batch does besides kernels, in one pipeline. It follows `batch.wgsl`. A chore's record holds the number of
// its workgroups, its kind, and then its arguments, which `chores.ts` writes.

// A stream with a buffer of its own, another arena, or the buffer that goes back to the host.
@group(0) @binding(4) var<storage, read_write> other: array<u32>;

// Sums stop here, well short of overflow and past any count that a stream can hold.
const LARGEST = 0x40000000u;

struct Stream { header: u32, entries: u32, stride: u32, count: u32 }

var<workgroup> sums: array<u32, GROUP_SIZE>;
var<private> record: u32;
// This thread's number among all that share the chore, and how many they are.
var<private> worker: u32;
var<private> workers: u32;

fn load(address: u32) -> u32 {
  if (address >= OUTSIDE) { return other[address - OUTSIDE]; }
  return arena[address];
}

fn store(address: u32, value: u32) {
  if (address >= OUTSIDE) {
    other[address - OUTSIDE] = value;
  } else if (address >= IN_SCRATCH) {
    scratch[address - IN_SCRATCH] = value;
  } else {
    arena[address] = value;
  }
}

fn argument(index: u32) -> u32 {
  return table[record + 2u + index];
}

// A stream takes two arguments: its place and its bound.
fn streamAt(index: u32) -> Stream {
  let header = table[argument(index)];
  let count = min(load(header + COUNT_WORD), argument(index + 1u));
  return Stream(header, header + HEADER_WORDS, table[argument(index) + 1u], count);
}

// From, to, the words of an entry in each column, the number of columns, and the old number of each, or -1 for zeros.
fn moveStream() {
  let old = streamAt(0u);
  let moved = streamAt(2u);
  // The rest of a draw's arguments must stay zero.
  let isKept = worker == COUNT_WORD || (worker >= OFFERED_WORD && worker < HEADER_WORDS);
  if (isKept) { store(moved.header + worker, load(old.header + worker)); }
  for (var column = 0u; column < argument(5u); column++) {
    let was = argument(6u + column);
    for (var word = worker; word < old.count * argument(4u); word += workers) {
      let value = select(load(old.entries + was * old.stride + word), 0u, i32(was) < 0);
      store(moved.entries + column * moved.stride + word, value);
    }
  }
}

// Pairs of the address of a header and the address to copy its status to.
fn poll() {
  for (var word = worker; word < argument(0u) * STATUS_WORDS; word += workers) {
    let pair = 1u + 2u * (word / STATUS_WORDS);
    other[argument(pair + 1u) + word % STATUS_WORDS] = arena[argument(pair) + word % STATUS_WORDS];
  }
}

// The stream, and where its header and records go.
fn readStream() {
  let stream = streamAt(0u);
  for (var word = worker; word < HEADER_WORDS + stream.count * stream.stride; word += workers) {
    other[argument(2u) + word] = arena[stream.header + word];
  }
}

// The keys, the records and the target. A record's place is the number of those that come before it.
fn sort() {
  let keys = streamAt(0u);
  let records = streamAt(2u);
  let sorted = streamAt(4u);
  for (var item = worker; item < keys.count; item += workers) {
    let key = arena[keys.entries + item];
    var rank = 0u;
    for (var rival = 0u; rival < keys.count; rival++) {
      let rivalKey = arena[keys.entries + rival];
      rank += u32(rivalKey < key) + u32((rivalKey == key) & (rival < item));
    }
    for (var word = 0u; word < records.stride; word++) {
      store(sorted.entries + rank * records.stride + word, arena[records.entries + item * records.stride + word]);
    }
  }
  if (worker == 0u) { store(sorted.header + COUNT_WORD, keys.count * (records.stride / sorted.stride)); }
}

// A row's arguments are its target, the number of its pieces, and where their addresses are listed.
fn pieceAt(index: u32) -> u32 {
  return table[argument(3u) + index] - IN_SCRATCH;
}

// Each piece has been given its base.
fn copyRow() {
  let row = streamAt(0u);
  let last = pieceAt(argument(2u) - 1u);
  let end = scratch[last + BASE_WORD] + scratch[last + COUNT_WORD];
  for (var entry = scratch[pieceAt(0u) + BASE_WORD] + worker; entry < end; entry += workers) {
    var low = 0u;
    for (var high = argument(2u); high - low > 1u;) {
      let middle = (low + high) / 2u;
      if (scratch[pieceAt(middle) + BASE_WORD] <= entry) { low = middle; } else { high = middle; }
    }
    let piece = pieceAt(low);
    let record = piece + HEADER_WORDS + (entry - scratch[piece + BASE_WORD]) * row.stride;
    for (var word = 0u; word < row.stride; word++) { store(row.entries + entry * row.stride + word, scratch[record + word]); }
  }
  if (worker == 0u) { store(row.header + COUNT_WORD, end); }
}

fn amountAt(index: u32, isRow: bool, stream: Stream) -> u32 {
  if (isRow) { return scratch[pieceAt(index) + COUNT_WORD]; }
  return load(stream.entries + index * stream.stride);
}

// Gives each piece of a row its base, or turns word 0 of each record from an amount into the sum of those before it.
fn sumUp(lane: u32, isRow: bool) {
  let stream = streamAt(0u);
  let count = select(stream.count, argument(2u), isRow);
  let share = (count + GROUP_SIZE - 1u) / GROUP_SIZE;
  let end = min(count, (lane + 1u) * share);
  var sum = 0u;
  for (var index = lane * share; index < end; index++) {
    sum = min(sum + amountAt(index, isRow, stream), LARGEST);
  }
  sums[lane] = sum;
  workgroupBarrier();
  sum = select(0u, stream.count, isRow);
  for (var earlier = 0u; earlier < min(lane, count); earlier++) {
    sum = min(sum + sums[earlier], LARGEST);
  }
  for (var index = lane * share; index < end; index++) {
    let amount = amountAt(index, isRow, stream);
    if (isRow) { scratch[pieceAt(index) + BASE_WORD] = sum; } else { store(stream.entries + index * stream.stride, sum); }
    sum = min(sum + amount, LARGEST);
  }
  if (lane == GROUP_SIZE - 1u && !isRow) { store(stream.header + TOTAL_WORD, sum); }
}

@compute @workgroup_size(GROUP_SIZE)
fn chores(@builtin(local_invocation_index) lane: u32) {
  if (lane == 0u) { takeTicket(); }
  let task = workgroupUniformLoad(&taken);
  record = task.job;
  worker = task.slice * GROUP_SIZE + lane;
  workers = table[task.job] * GROUP_SIZE;
  let kind = table[task.job + 1u];
  switch (kind) {
    case CHORE_move: { moveStream(); }
    case CHORE_read: { readStream(); }
    case CHORE_poll: { poll(); }
    case CHORE_sort: { sort(); }
    case CHORE_copyRow: { copyRow(); }
    default: { sumUp(lane, kind == CHORE_placeRow); }
  }
}
