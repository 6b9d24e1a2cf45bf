// What Oclgrind must report, or its silence on the real kernels means nothing.
KERNEL race_and_overrun(BLOCKS) {
  volatile local int shared;
  shared = ITEM;
  out[ITEM] = shared;
}
