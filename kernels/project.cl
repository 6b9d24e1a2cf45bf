// Adds planes to the running totals of a projection, in order, as ImageJ's Z Project does.
//
//   METHOD  one of those below
//   WIDE    1 for the mean of floats, which ImageJ adds in 64 bits and without NaN.
//           Projection.java has the layout of those bits.

#define PROJECT_MAX 0
#define PROJECT_MIN 1
#define PROJECT_MEAN 2
#define PROJECT_SUM 3

#define WORD_BITS 22
#define COUNT 3

INLINE float add(float total, float value) {
#if METHOD == PROJECT_MAX
  return value > total ? value : total;
#elif METHOD == PROJECT_MIN
  return value < total ? value : total;
#else
  return total + value;
#endif
}

KERNEL project(BLOCKS, global const float *restrict totals, int16 totalsLayout, int firstPlane,
               int planes) {
  Block source = block_of(inLayout), earlier = block_of(totalsLayout), target = block_of(outLayout);
  for (int n = 0; n < SHEET_RUN; n++) {
    int3 p = sheet_voxel(target, GROUP_INDEX, n);
    if (!holds_voxel(target, p)) continue;
    global const IN *column = in + offset_of(source, (int3)(p.xy, firstPlane));
    global const float *before = totals + offset_of(earlier, p);
    global float *after = out + offset_of(target, p);
#if WIDE
    ulong sum = 0;
    for (int word = 0; word < COUNT; word++) {
      sum |= (ulong)before[word * earlier.z.stride] << word * WORD_BITS;
    }
    float count = before[COUNT * earlier.z.stride];
    for (int z = 0; z < planes; z++) {
      float value = column[z * source.z.stride];
      if (isnan(value)) continue;
      sum = add_wide(sum, widen(value));
      count += 1;
    }
    for (int word = 0; word < COUNT; word++) {
      after[word * target.z.stride] = (float)(sum >> word * WORD_BITS & ((1 << WORD_BITS) - 1));
    }
    after[COUNT * target.z.stride] = count;
#else
    float total = *before;
    for (int z = 0; z < planes; z++) total = add(total, column[z * source.z.stride]);
    *after = total;
#endif
  }
}
