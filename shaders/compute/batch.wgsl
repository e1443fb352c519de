// What every pipeline of a batch shares. The host defines the constants of `calling.ts`.

// The records of the batch's jobs, the places of their streams, and a ticket for each workgroup.
@group(0) @binding(0) var<storage, read> table: array<u32>;
@group(0) @binding(1) var<storage, read_write> arena: array<u32>;
@group(0) @binding(2) var<storage, read_write> ticketsTaken: atomic<u32>;
// Streams that last for one batch.
@group(0) @binding(3) var<storage, read_write> scratch: array<u32>;

struct Task { job: u32, slice: u32, items: u32, held: vec2u }
struct Marked { before: u32, total: u32 }

const MARK_WORDS = GROUP_SIZE / 32u;

var<workgroup> taken: Task;
// A bit for each lane and target. Rounds take turns with two sets, so that each needs only one barrier.
var<workgroup> marks: array<atomic<u32>, 4u * MARK_WORDS>;

// Dispatches run one after another, so each draws its own tickets, and none needs a bind group to say which they are.
fn takeTicket() -> u32 {
  let ticket = table[TICKETS_WORD] + 2u * atomicAdd(&ticketsTaken, 1u);
  taken.job = table[ticket];
  taken.slice = table[ticket + 1u];
  return taken.job;
}

fn marksOf(first: u32, stream: u32) -> u32 {
  return ((first / GROUP_SIZE) % 2u * 2u + stream) * MARK_WORDS;
}

fn mark(first: u32, lane: u32, stream: u32, keeps: bool) {
  let word = &marks[marksOf(first, stream) + lane / 32u];
  let bit = 1u << (lane % 32u);
  if (((atomicLoad(word) & bit) != 0u) != keeps) { atomicXor(word, bit); }
}

fn countMarks(first: u32, lane: u32, stream: u32) -> Marked {
  var marked = Marked();
  for (var word = 0u; word < MARK_WORDS; word++) {
    let bits = atomicLoad(&marks[marksOf(first, stream) + word]);
    if (word == lane / 32u) { marked.before = marked.total + countOneBits(bits & ((1u << (lane % 32u)) - 1u)); }
    marked.total += countOneBits(bits);
  }
  return marked;
}
