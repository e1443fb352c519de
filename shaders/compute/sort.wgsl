// A stable radix sort, eight bits a pass from the lowest. In each pass `count` tallies the digits of every tile,
// `sum` adds up the tallies of the tiles before each one, and `scatter` moves each key to its place. Then `gather`
// copies the records in that order. The host defines ROUNDS and the constants of `calling.ts`.

// One lane looks after each digit.
const DIGITS = GROUP_SIZE;
const TILE = GROUP_SIZE * ROUNDS;
const MASK_WORDS = GROUP_SIZE / 32u;

struct Pass { shift: u32, recordVectors: u32, entryVectors: u32, mostHeld: u32 }
struct Entry { key: u32, item: u32 }

@group(0) @binding(0) var<storage, read> current: Pass;
@group(0) @binding(1) var<storage, read> keys: array<u32>;
@group(0) @binding(2) var<storage, read> entries: array<Entry>;
@group(0) @binding(3) var<storage, read_write> moved: array<Entry>;
// The total of each digit, and then a row for each digit with a tally for each tile.
@group(0) @binding(4) var<storage, read_write> tallies: array<u32>;
@group(0) @binding(5) var<storage, read> records: array<vec4u>;
@group(0) @binding(6) var<storage, read_write> sorted: array<vec4u>;

var<workgroup> histogram: array<atomic<u32>, DIGITS>;
var<workgroup> sums: array<u32, GROUP_SIZE>;
// For each digit, a bit for each lane that holds it.
var<workgroup> holders: array<atomic<u32>, DIGITS * MASK_WORDS>;

fn tileCount() -> u32 {
  return (keys[COUNT_WORD] + TILE - 1u) / TILE;
}

fn tallyOf(digit: u32, tile: u32) -> u32 {
  return DIGITS + digit * tileCount() + tile;
}

fn entryAt(place: u32) -> Entry {
  if (current.shift == 0u) {
    return Entry(keys[HEADER_WORDS + place], place);
  }
  return entries[place];
}

fn digitOf(entry: Entry) -> u32 {
  return (entry.key >> current.shift) % DIGITS;
}

// Shares each lane's value with the workgroup, and adds up those of the first `lanes`.
fn sumOfFirst(lanes: u32, lane: u32, value: u32) -> u32 {
  sums[lane] = value;
  workgroupBarrier();
  var total = 0u;
  for (var other = 0u; other < lanes; other++) {
    total += sums[other];
  }
  return total;
}

fn holdersBefore(lane: u32, digit: u32) -> u32 {
  var total = 0u;
  for (var word = 0u; word < lane / 32u; word++) {
    total += countOneBits(atomicLoad(&holders[word * DIGITS + digit]));
  }
  return total + countOneBits(atomicLoad(&holders[lane / 32u * DIGITS + digit]) & ((1u << (lane % 32u)) - 1u));
}

@compute @workgroup_size(GROUP_SIZE)
fn count(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (tile.x + lane == 0u) { sorted[BASE_WORD / 4u][BASE_WORD % 4u] = min(sorted[COUNT_WORD / 4u][COUNT_WORD % 4u], current.mostHeld); }
  if (tile.x >= tileCount()) { return; }
  let end = min((tile.x + 1u) * TILE, keys[COUNT_WORD]);
  for (var place = tile.x * TILE + lane; place < end; place += GROUP_SIZE) {
    atomicAdd(&histogram[digitOf(entryAt(place))], 1u);
  }
  workgroupBarrier();
  tallies[tallyOf(lane, tile.x)] = atomicLoad(&histogram[lane]);
}

// One workgroup for each digit, each lane taking a share of the tiles.
@compute @workgroup_size(GROUP_SIZE)
fn sum(@builtin(workgroup_id) digit: vec3u, @builtin(local_invocation_index) lane: u32) {
  let tiles = tileCount();
  let share = (tiles + GROUP_SIZE - 1u) / GROUP_SIZE;
  let end = min(tiles, (lane + 1u) * share);
  var own = 0u;
  for (var tile = lane * share; tile < end; tile++) {
    own += tallies[tallyOf(digit.x, tile)];
  }
  var before = sumOfFirst(min(lane, tiles), lane, own);
  for (var tile = lane * share; tile < end; tile++) {
    let tally = tallies[tallyOf(digit.x, tile)];
    tallies[tallyOf(digit.x, tile)] = before;
    before += tally;
  }
  if (lane == GROUP_SIZE - 1u) { tallies[digit.x] = before; }
}

// Lanes with the same digit take their places in lane order, which keeps the sort stable.
@compute @workgroup_size(GROUP_SIZE)
fn scatter(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (tile.x >= tileCount()) { return; }
  var nextPlace = sumOfFirst(lane, lane, tallies[lane]) + tallies[tallyOf(lane, tile.x)];
  let end = min((tile.x + 1u) * TILE, keys[COUNT_WORD]);
  for (var first = tile.x * TILE; first < end; first += GROUP_SIZE) {
    let entry = entryAt(min(first + lane, end - 1u));
    let digit = digitOf(entry);
    workgroupBarrier();
    sums[lane] = nextPlace;
    if (first + lane < end) { atomicOr(&holders[lane / 32u * DIGITS + digit], 1u << (lane % 32u)); }
    workgroupBarrier();
    if (first + lane < end) { moved[sums[digit] + holdersBefore(lane, digit)] = entry; }
    workgroupBarrier();
    for (var word = 0u; word < MASK_WORDS; word++) {
      nextPlace += countOneBits(atomicExchange(&holders[word * DIGITS + lane], 0u));
    }
  }
}

@compute @workgroup_size(GROUP_SIZE)
fn gather(@builtin(global_invocation_id) place: vec3u) {
  let vectors = current.recordVectors;
  let base = sorted[BASE_WORD / 4u][BASE_WORD % 4u];
  if (place.x == 0u) { sorted[COUNT_WORD / 4u][COUNT_WORD % 4u] = base + keys[COUNT_WORD] * (vectors / current.entryVectors); }
  if (place.x >= keys[COUNT_WORD]) { return; }
  let item = entries[place.x].item;
  for (var i = 0u; i < vectors; i++) {
    sorted[HEADER_WORDS / 4u + base * current.entryVectors + place.x * vectors + i] = records[HEADER_WORDS / 4u + item * vectors + i];
  }
}
