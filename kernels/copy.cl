// The output may be a part of a larger block, at an offset.
KERNEL copy(BLOCKS) {
  out += outLayout.LAYOUT_OFFSET;
  Block source = block_of(inLayout);
  STORE_EACH(in[offset_of(source, p)]);
}
