// Arithmetic modulo a prime below 2^31, and the blocks that a target is cut into for a transform.
//
//   PRIME_0 to PRIME_2      the primes, largest first
//   INVERSE_0 to INVERSE_2  their inverses modulo 2^32

typedef struct {
  uint prime, inverse;
} Modulus;

INLINE Modulus modulus(int n) {
  Modulus m = {n == 0 ? PRIME_0 : n == 1 ? PRIME_1 : PRIME_2,
               n == 0 ? INVERSE_0 : n == 1 ? INVERSE_1 : INVERSE_2};
  return m;
}

// Of a number between minus the prime and the prime.
INLINE uint residue(uint number, Modulus m) { return min(number, number + m.prime); }

INLINE uint plus(uint a, uint b, Modulus m) { return min(a + b, a + b - m.prime); }

INLINE uint minus(uint a, uint b, Modulus m) { return residue(a - b, m); }

// Montgomery's reduction, which divides by 2^32. Constant factors come multiplied by as much.
INLINE uint reduced(ulong number, Modulus m) {
  return residue((uint)(number >> 32) - mul_hi((uint)number * m.inverse, m.prime), m);
}

INLINE uint times(uint a, uint b, Modulus m) { return reduced((ulong)a * b, m); }

// Each block has one line of residues for each prime.
INLINE int line_start(int16 cut, int block, int prime) {
  return (block * cut.CUT_PRIMES + prime) << cut.CUT_LEVELS;
}

// The place of a number in a box, with x fastest.
INLINE int3 unravel(uint index, uint width, uint height) {
  uint row = index / width, plane = row / height;
  return (int3)(index - row * width, row - plane * height, plane);
}

// Where a block of this batch starts, counted from the first of all.
INLINE int3 block_corner(int16 cut, int block) {
  return unravel(cut.CUT_FIRST_BLOCK + block, cut.CUT_ACROSS, cut.CUT_DOWN) *
         (int3)(cut.CUT_STEP_X, cut.CUT_STEP_Y, cut.CUT_STEP_Z);
}

// What a round takes of each float in its band: see Round.java.
#define DIGITS 0
#define MARKS 1
#define SIGNS 2
