package gpufilters.bench;

/** The parts of a run that each need a JVM of their own. */
enum Part {
  FILTERS(120),
  COMPILE(10),
  EMPTY_CACHES(10),
  FIRST_CALL(10),
  FIRST_IN_JAVA(10),
  HEAP(10),
  IMAGE_KINDS(20),
  MACROS(60),
  LARGE(120),
  CLIJ2(10);

  final int minutesAllowed;

  Part(int minutesAllowed) {
    this.minutesAllowed = minutesAllowed;
  }
}
