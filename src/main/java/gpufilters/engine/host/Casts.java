package gpufilters.engine.host;

/**
 * Converts runs of 8-bit and 16-bit levels to floats and ints, and back. Both ways give the same
 * values. Writing a float adds the rounding, clamps and truncates; NaN gives 0.
 */
enum Casts {
  PLAIN,

  /**
   * Java 21 vectorises a cast between a float and any whole type, but none between two whole types,
   * nor a mask on a narrow one. So each value takes a detour through a float, which holds it
   * exactly. Earlier versions vectorise no cast, and the detour would only slow them.
   */
  BY_WAY_OF_FLOATS {
    @Override
    void read(byte[] levels, int index, float[] row, int at, int count) {
      for (int i = 0; i < count; i++) {
        row[at + i] = (int) (float) levels[index + i] & 0xff;
      }
    }

    @Override
    void read(short[] levels, int index, float[] row, int at, int count) {
      for (int i = 0; i < count; i++) {
        row[at + i] = (int) (float) levels[index + i] & 0xffff;
      }
    }

    @Override
    void read(byte[] levels, int index, int[] keys, int at, int count) {
      for (int i = 0; i < count; i++) {
        keys[at + i] = (int) (float) levels[index + i] & 0xff;
      }
    }

    @Override
    void read(short[] levels, int index, int[] keys, int at, int count) {
      for (int i = 0; i < count; i++) {
        keys[at + i] = (int) (float) levels[index + i] & 0xffff;
      }
    }

    @Override
    void write(float[] row, float rounding, byte[] levels, int index, int count) {
      for (int i = 0; i < count; i++) {
        levels[index + i] = (byte) (float) Math.min(Math.max((int) (row[i] + rounding), 0), 0xff);
      }
    }

    @Override
    void write(float[] row, float rounding, short[] levels, int index, int count) {
      for (int i = 0; i < count; i++) {
        levels[index + i] =
            (short) (float) Math.min(Math.max((int) (row[i] + rounding), 0), 0xffff);
      }
    }

    @Override
    void write(int[] keys, int at, byte[] levels, int index, int count) {
      for (int i = 0; i < count; i++) {
        levels[index + i] = (byte) (float) keys[at + i];
      }
    }

    @Override
    void write(int[] keys, int at, short[] levels, int index, int count) {
      for (int i = 0; i < count; i++) {
        levels[index + i] = (short) (float) keys[at + i];
      }
    }
  };

  static final Casts FASTEST = Jit.IS_RECENT ? BY_WAY_OF_FLOATS : PLAIN;

  void read(byte[] levels, int index, float[] row, int at, int count) {
    for (int i = 0; i < count; i++) {
      row[at + i] = levels[index + i] & 0xff;
    }
  }

  void read(short[] levels, int index, float[] row, int at, int count) {
    for (int i = 0; i < count; i++) {
      row[at + i] = levels[index + i] & 0xffff;
    }
  }

  void read(byte[] levels, int index, int[] keys, int at, int count) {
    for (int i = 0; i < count; i++) {
      keys[at + i] = levels[index + i] & 0xff;
    }
  }

  void read(short[] levels, int index, int[] keys, int at, int count) {
    for (int i = 0; i < count; i++) {
      keys[at + i] = levels[index + i] & 0xffff;
    }
  }

  void write(float[] row, float rounding, byte[] levels, int index, int count) {
    for (int i = 0; i < count; i++) {
      levels[index + i] = (byte) Math.min(Math.max((int) (row[i] + rounding), 0), 0xff);
    }
  }

  void write(float[] row, float rounding, short[] levels, int index, int count) {
    for (int i = 0; i < count; i++) {
      levels[index + i] = (short) Math.min(Math.max((int) (row[i] + rounding), 0), 0xffff);
    }
  }

  /** The keys must be levels. */
  void write(int[] keys, int at, byte[] levels, int index, int count) {
    for (int i = 0; i < count; i++) {
      levels[index + i] = (byte) keys[at + i];
    }
  }

  void write(int[] keys, int at, short[] levels, int index, int count) {
    for (int i = 0; i < count; i++) {
      levels[index + i] = (short) keys[at + i];
    }
  }
}
