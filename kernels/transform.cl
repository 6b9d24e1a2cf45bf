// The number-theoretic transform of lines of residues, in place. Each level halves every piece of
// a line, and piece number b uses root number b at any level. The way back takes the same roots in
// the opposite order, so it gives the line reversed and multiplied by its length.
//
//   ROOTS       for each prime, the table has so many roots, then as many at multiples of that
//   FAR_LEVELS  4 or 5: the most levels that a work-item takes in one pass over memory
//
// A group's index is its place in a line, its prime and its block.

#define CHUNK 4096

// A work-item takes 16 values of a chunk through four levels at a time.
#define CHUNK_ITEMS (CHUNK / 16)
#define FOR_EACH_OF_16 _Pragma("unroll") for (int k = 0; k < 16; k++)
#define FOR_EACH_ITEM for (int item = ITEM; item < CHUNK_ITEMS; item += GROUP)

// The roots of some levels are a heap: number 1 halves the whole, and 2 and 3 its halves.
#define DEPTH(node) (31 - (int)clz(node))
#define DESCENDANT(piece, node) ((((piece) - 1) << DEPTH(node)) + (node))

// Loops have constant bounds, or AMD's compiler would keep the values in memory.
#define FOR_EACH_BELOW(k, count) \
  _Pragma("unroll") for (int k = 0; k < 1 << FAR_LEVELS; k++) if (k < (count))

INLINE void split(uint *values, const uint *turns, const int levels, Modulus m) {
#pragma unroll
  for (int depth = 0; depth < FAR_LEVELS; depth++) {
    FOR_EACH_BELOW(n, depth < levels ? 1 << levels - 1 : 0) {
      int gap = 1 << levels - 1 - depth, piece = n / gap, i = n + piece * gap;
      uint turned = times(values[i + gap], turns[(1 << depth) + piece], m);
      values[i + gap] = minus(values[i], turned, m);
      values[i] = plus(values[i], turned, m);
    }
  }
}

INLINE void join(uint *values, const uint *turns, const int levels, Modulus m) {
#pragma unroll
  for (int depth = FAR_LEVELS - 1; depth >= 0; depth--) {
    FOR_EACH_BELOW(n, depth < levels ? 1 << levels - 1 : 0) {
      int gap = 1 << levels - 1 - depth, piece = n / gap, i = n + piece * gap;
      uint difference = values[i] - values[i + gap] + m.prime;
      values[i] = plus(values[i], values[i + gap], m);
      values[i + gap] = times(difference, turns[(1 << depth) + piece], m);
    }
  }
}

INLINE void take_levels(global uint *first, int stride, global const uint *roots, int piece,
                        const int levels, int isBack, Modulus m) {
  uint values[1 << FAR_LEVELS], turns[1 << FAR_LEVELS];
  FOR_EACH_BELOW(k, 1 << levels) values[k] = first[k * stride];
  FOR_EACH_BELOW(k, (1 << levels) - 1) turns[k + 1] = roots[DESCENDANT(piece, k + 1)];
  if (isBack) {
    join(values, turns, levels, m);
  } else {
    split(values, turns, levels, m);
  }
  FOR_EACH_BELOW(k, 1 << levels) first[k * stride] = values[k];
}

// Some of the levels whose pieces are longer than a chunk, with so many levels below them.
KERNEL transform_far(int4 firstGroup, global uint *restrict lines, int16 cut,
                     global const uint *restrict roots, int levels, int below, int isBack) {
  int3 group = GROUP_INDEX;
  Modulus m = modulus(group.y);
  int piece = group.x * GROUP >> below, stride = 1 << below;
  lines += line_start(cut, group.z, group.y) + (piece << below + levels);
  lines += (group.x * GROUP & stride - 1) + ITEM;
  roots += group.y * 2 * ROOTS;
  if (levels == 1) take_levels(lines, stride, roots, piece, 1, isBack, m);
  if (levels == 2) take_levels(lines, stride, roots, piece, 2, isBack, m);
  if (levels == 3) take_levels(lines, stride, roots, piece, 3, isBack, m);
  if (levels == 4) take_levels(lines, stride, roots, piece, 4, isBack, m);
#if FAR_LEVELS == 5
  if (levels == 5) take_levels(lines, stride, roots, piece, 5, isBack, m);
#endif
}

INLINE uint root(global const uint *roots, uint number, Modulus m) {
  return times(roots[number % ROOTS], roots[ROOTS + number / ROOTS], m);
}

INLINE void copy_turns(uint *turns, local const uint *heap, int node) {
#pragma unroll
  for (int k = 1; k < 16; k++) turns[k] = heap[DESCENDANT(node, k)];
}

// The last four levels have nearly as many roots as values, so they are made from one.
INLINE void make_turns(uint *turns, global const uint *roots, int piece, Modulus m) {
  turns[8] = root(roots, 8 * piece, m);
#pragma unroll
  for (int k = 4; k > 0; k /= 2) turns[k] = times(turns[2 * k], turns[2 * k], m);
#pragma unroll
  for (int k = 3; k < 16; k++) {
    int leftmost = 1 << DEPTH(k);
    if (k > leftmost) turns[k] = times(turns[leftmost], roots[k - leftmost], m);
  }
}

// A gap after every 16 values keeps each of the three strides free of bank conflicts.
#define TOP(item, k) (272 * (k) + (item) + (item) / 16)
#define MIDDLE(item, k) ((item) / 16 * 272 + 17 * (k) + (item) % 16)
#define BOTTOM(item, k) (17 * (item) + (k))

// The last twelve levels, in local memory. A mask's line stops there, as its spectrum. A block's is
// multiplied by that spectrum, and taken back through the same levels.
KERNEL transform_near(int4 firstGroup, global uint *lines, int16 cut,
                      global const uint *restrict roots, global const uint *spectrum, int isMask) {
  local uint chunk[17 * CHUNK_ITEMS], heap[CHUNK_ITEMS];
  uint values[16], turns[16];
  int3 group = GROUP_INDEX;
  Modulus m = modulus(group.y);
  lines += line_start(cut, group.z, group.y) + group.x * CHUNK;
  spectrum += line_start(cut, 0, group.y) + group.x * CHUNK;
  roots += group.y * 2 * ROOTS;

  FOR_EACH_ITEM heap[item] = root(roots, DESCENDANT(group.x, max(item, 1)), m);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_ITEM {
    FOR_EACH_OF_16 values[k] = lines[k * CHUNK_ITEMS + item];
    copy_turns(turns, heap, 1);
    split(values, turns, 4, m);
    FOR_EACH_OF_16 chunk[TOP(item, k)] = values[k];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_ITEM {
    FOR_EACH_OF_16 values[k] = chunk[MIDDLE(item, k)];
    copy_turns(turns, heap, 16 + item / 16);
    split(values, turns, 4, m);
    FOR_EACH_OF_16 chunk[MIDDLE(item, k)] = values[k];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_ITEM {
    FOR_EACH_OF_16 values[k] = chunk[BOTTOM(item, k)];
    make_turns(turns, roots, group.x * CHUNK_ITEMS + item, m);
    split(values, turns, 4, m);
    if (isMask) {
      FOR_EACH_OF_16 lines[k * CHUNK_ITEMS + item] = values[k];
    } else {
      FOR_EACH_OF_16 values[k] = times(values[k], spectrum[k * CHUNK_ITEMS + item], m);
      join(values, turns, 4, m);
      FOR_EACH_OF_16 chunk[BOTTOM(item, k)] = values[k];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!isMask) FOR_EACH_ITEM {
    FOR_EACH_OF_16 values[k] = chunk[MIDDLE(item, k)];
    copy_turns(turns, heap, 16 + item / 16);
    join(values, turns, 4, m);
    FOR_EACH_OF_16 chunk[MIDDLE(item, k)] = values[k];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!isMask) FOR_EACH_ITEM {
    FOR_EACH_OF_16 values[k] = chunk[TOP(item, k)];
    copy_turns(turns, heap, 1);
    join(values, turns, 4, m);
    FOR_EACH_OF_16 lines[k * CHUNK_ITEMS + item] = values[k];
  }
}
