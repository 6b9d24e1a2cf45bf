package gpufilters.engine.opencl;

import java.math.BigInteger;
import java.util.Map;
import java.util.TreeMap;

/** The three primes of the number-theoretic transform, and the constants that kernels need. */
final class Primes {
  static final int COUNT = 3;

  /** Each prime is one more than a multiple of 2^25, which is the longest line. */
  static final int MOST_LEVELS = 25;

  private static final long[] PRIMES = {(63L << 25) + 1, (60L << 25) + 1, (54L << 25) + 1};

  /** For each prime, a number that is no square. */
  private static final int[] NON_SQUARES = {5, 11, 11};

  private static final long MONTGOMERY = 1L << 32;
  private static final int TABLE_LEVELS = 12;
  private static final int ROOTS = 1 << TABLE_LEVELS;
  private static final Map<String, String> CONSTANTS = constants();

  static final Table ROOT_TABLE = new Table("roots of unity", Primes::roots);

  private Primes() {}

  /** Sums of either sign up to this size can be told from their residues by so many primes. */
  static double capacity(int count) {
    // A little under half, so that no rounding in a mask's magnitude matters.
    double size = 0.499;
    for (int k = 0; k < count; k++) {
      size *= PRIMES[k];
    }
    return size;
  }

  /** Gives a program the names that modular.cl, transform.cl and recombine.cl use. */
  static Program defineIn(Program program) {
    CONSTANTS.forEach(program::symbol);
    return program.define("ROOTS", ROOTS);
  }

  private static Map<String, String> constants() {
    Map<String, String> constants = new TreeMap<>();
    for (int k = 0; k < COUNT; k++) {
      constants.put("PRIME_" + k, PRIMES[k] + "u");
      constants.put("INVERSE_" + k, power(PRIMES[k], -1, MONTGOMERY) + "u");
      for (int before = 0; before < k; before++) {
        long over = power(PRIMES[before], -1, PRIMES[k]) * MONTGOMERY % PRIMES[k];
        constants.put("OVER_" + before + "_IN_" + k, over + "u");
      }
    }
    return constants;
  }

  /** Two to this power, modulo each prime. */
  static int[] powersOfTwo(int exponent) {
    int[] powers = new int[COUNT];
    for (int k = 0; k < COUNT; k++) {
      powers[k] = (int) power(2, exponent, PRIMES[k]);
    }
    return powers;
  }

  /** Root number 2^j has the order 2^(j + 2). Any other is the product of those of its bits. */
  private static int[] roots() {
    int[] words = new int[COUNT * 2 * ROOTS];
    for (int table = 0; table < 2 * COUNT; table++) {
      long prime = PRIMES[table / 2];
      int first = table * ROOTS;
      words[first] = (int) (MONTGOMERY % prime);
      for (int bit = 0; bit < TABLE_LEVELS; bit++) {
        int order = table % 2 * TABLE_LEVELS + bit + 2;
        long root = power(NON_SQUARES[table / 2], (prime - 1) >> order, prime);
        for (int i = first; i < first + (1 << bit); i++) {
          words[i + (1 << bit)] = (int) (words[i] * root % prime);
        }
      }
    }
    return words;
  }

  private static long power(long base, long exponent, long modulus) {
    return BigInteger.valueOf(base)
        .modPow(BigInteger.valueOf(exponent), BigInteger.valueOf(modulus))
        .longValue();
  }
}
