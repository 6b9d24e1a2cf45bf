// Turns the residues of a round back into sums, and the total of all rounds into pixels.
//
//   RUN                      the outputs that a work-item takes
//   OVER_0_IN_1 and so on    the inverse of one prime modulo another
//   ROUNDS_PRODUCTS          1 if ImageJ rounds whole products, and the result must be ImageJ's

#define INFINITE ((ulong)NOT_FINITE << 52)

INLINE int nearest_zero(uint value, Modulus m) {
  return value > m.prime / 2 ? value - m.prime : value;
}

INLINE uint next_digit(uint value, int digit, uint over, Modulus m) {
  return times(minus(value, residue(digit, m), m), over, m);
}

INLINE ulong signed_wide(long whole, int power) {
  return (whole & SIGN) | nearest_wide(abs(whole), power);
}

// Garner's method, with digits of both signs. It is exact up to 2^53.
INLINE ulong sum_of_residues(global const uint *first, int16 cut, int power) {
  int low = nearest_zero(first[0], modulus(0));
  long upper = 0;
  if (cut.CUT_PRIMES > 1) {
    Modulus m = modulus(1);
    upper = nearest_zero(next_digit(first[line_start(cut, 0, 1)], low, OVER_0_IN_1, m), m);
  }
  if (cut.CUT_PRIMES > 2) {
    Modulus m = modulus(2);
    uint rest = next_digit(first[line_start(cut, 0, 2)], low, OVER_0_IN_2, m);
    upper += (long)PRIME_1 * nearest_zero(next_digit(rest, (int)upper, OVER_1_IN_2, m), m);
  }
  return abs(upper) >> 31 == 0 ? signed_wide(low + upper * PRIME_0, power)
                               : (upper & SIGN) | nearest_product(abs(upper), PRIME_0, power);
}

// MARKS counts the pixels that are not finite, and leaves that count in the digits of a NaN. If
// the SIGNS of the infinite products add up to as many, they are all alike.
INLINE ulong add_round(ulong total, ulong sum, int kind) {
  if (sum << 1 == 0) return total;
  if (kind == DIGITS) return add_wide(total, sum);
  ulong counted = INFINITE | (uint)fabs(narrow(sum));
  return kind == MARKS ? counted : total == counted ? INFINITE | (sum & SIGN) : total;
}

INLINE OUT output_of(ulong total, ulong scale) {
  float infinity = (total ^ scale) & SIGN ? -INFINITY : INFINITY;
  float value = exponent_of(total) != NOT_FINITE ? narrow(multiply_wide(total, scale))
                : total << 12 == 0               ? infinity
                                                 : NAN;
  return to_output(value, 0.5f);
}

// ImageJ's sum lies within 2^-24 of the exact one, and within the slack besides.
INLINE bool is_in_doubt(ulong total, ulong scale, ulong slack) {
  ulong error = add_wide(total << 1 == 0 ? 0 : (total & ~SIGN) - (24UL << 52), slack);
  return output_of(add_wide(total, error), scale) != output_of(add_wide(total, error | SIGN), scale);
}

// One work-item's share of ImageJ's sum. Whole numbers can be added in any order.
INLINE long rounded_products(global const IN *in, Block block, int3 corner,
                             global const float *weights, int3 size) {
  long sum = 0;
  for (int row = ITEM / 32; row < size.y * size.z; row += GROUP / 32) {
    int y = locate(block.y, corner.y + row % size.y), z = locate(block.z, corner.z + row / size.y);
    for (int x = ITEM % 32; x < size.x; x += 32) {
      IN value = pixel_at(in, block.fill, locate(block.x, corner.x + x), y, z);
      sum += (long)(weights[row * size.x + x] * value);
    }
  }
  return sum;
}

KERNEL recombine(BLOCKS, global const uint *restrict lines, int16 cut, int kind, int power,
                 global ulong *restrict totals, int isFirst, int isLast, ulong scale,
                 global const float *restrict weights, int4 maskSize, ulong slack) {
  Block target = block_of(outLayout);
  int3 group = GROUP_INDEX;
  int3 corner = start_of(target) + block_corner(cut, group.z);
  lines += line_start(cut, group.z, 0);
#if ROUNDS_PRODUCTS
  local int doubts[RUN * GROUP], doubtCount;
  local long shares[GROUP];
  if (ITEM == 0) doubtCount = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
#endif

  for (int n = 0; n < RUN; n++) {
    int i = (group.x * RUN + n) * GROUP + ITEM;
    int3 p = unravel(i, cut.CUT_STEP_X, cut.CUT_STEP_Y);
    if (p.z >= cut.CUT_STEP_Z || !holds_voxel(target, corner + p)) continue;
    int at = offset_of(target, corner + p);
    ulong sum =
        sum_of_residues(lines + (p.z * cut.CUT_HEIGHT + p.y) * cut.CUT_WIDTH + p.x, cut, power);
    ulong total = isFirst ? sum : add_round(totals[at], sum, kind);
    if (!isLast) {
      totals[at] = total;
#if ROUNDS_PRODUCTS
    } else if (is_in_doubt(total, scale, slack)) {
      doubts[atomic_inc(&doubtCount)] = i;
#endif
    } else {
      out[at] = output_of(total, scale);
    }
  }

#if ROUNDS_PRODUCTS
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int n = 0; n < doubtCount; n++) {
    int3 p = corner + unravel(doubts[n], cut.CUT_STEP_X, cut.CUT_STEP_Y);
    shares[ITEM] =
        rounded_products(in, block_of(inLayout), p - maskSize.xyz / 2, weights, maskSize.xyz);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (ITEM == 0) {
      long sum = 0;
      for (int i = 0; i < GROUP; i++) sum += shares[i];
      out[offset_of(target, p)] = output_of(signed_wide(sum, 0), scale);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
}
