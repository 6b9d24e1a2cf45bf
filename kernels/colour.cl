// Brightness, for a block whose planes are red, green and blue in turn. Each rounding is that of
// Java's conversions to and from HSB, with hue and saturation cut to 8 bits as ImageJ does.

INLINE int3 colours_at(global const IN *in, Block block, int2 p, int plane) {
  in += offset_of(block, (int3)(p, 3 * plane));
  return (int3)(in[0], in[block.z.stride], in[2 * block.z.stride]);
}

INLINE int highest(int3 rgb) { return max(max(rgb.x, rgb.y), rgb.z); }

KERNEL brightness(BLOCKS) {
  Block source = block_of(inLayout);
  STORE_EACH((OUT)highest(colours_at(in, source, p.xy, p.z)));
}

// Rounds down to a whole number of 255ths. The residual shows where the product was rounded up.
INLINE float in_bytes(float share) {
  float level = floor(share * 255);
  return over(level - (fma(share, 255, -level) < 0), 255);
}

INLINE float hue_of(int3 rgb, int top, int range) {
  float3 lack = (float3)(over(top - rgb.x, range), over(top - rgb.y, range), over(top - rgb.z, range));
  float sixths = rgb.x == top ? lack.z - lack.y : rgb.y == top ? 2 + lack.x - lack.z : 4 + lack.y - lack.x;
  return over(sixths, 6) + (sixths < 0);
}

// One colour, counted from red, of a pixel with another brightness.
float relit(int3 rgb, int colour, int level) {
  // Not highest(-rgb), which gives wrong pixels on an NVIDIA H200.
  int top = highest(rgb), range = top - min(min(rgb.x, rgb.y), rgb.z);
  if (range == 0) return level;
  float saturation = in_bytes(over(range, top)), hue = in_bytes(hue_of(rgb, top, range));
  float sixths = product_of(hue - floor(hue), 6), part = sixths - floor(sixths);
  // Round the circle, a colour is full, falls, is lowest for two sixths, rises, and is full again.
  int phase = ((int)sixths + 6 - 2 * colour) % 6;
  float lack = phase == 1 ? part : phase == 4 ? 1 - part : phase == 2 || phase == 3;
  return product_of(over(level, 255) * (1 - product_of(saturation, lack)), 255);
}

KERNEL relight(BLOCKS, global const IN *restrict light, int16 lightLayout) {
  Block source = block_of(inLayout), lights = block_of(lightLayout);
  STORE_EACH(to_output(relit(colours_at(in, source, p.xy, p.z / 3), p.z % 3,
                             light[offset_of(lights, (int3)(p.xy, p.z / 3))]), 0.5f));
}
