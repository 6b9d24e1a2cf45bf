package gpufilters.graph;

/** Arithmetic on two pixels. Each operation is in float and rounds as Java's does. */
public final class Formula {
  /** What a formula does last. */
  public enum Operator {
    FIRST,
    SECOND,
    CONSTANT,
    MINUS,
    TIMES,
    OVER,
    /** The same, but the constant where the divisor is 0. */
    OVER_OR
  }

  public static final Formula FIRST = new Formula(Operator.FIRST, 0, null, null);
  public static final Formula SECOND = new Formula(Operator.SECOND, 0, null, null);

  public final Operator operator;
  public final float constant;

  /** Null for a pixel and for a constant. */
  public final Formula left;

  public final Formula right;

  private Formula(Operator operator, float constant, Formula left, Formula right) {
    this.operator = operator;
    this.constant = constant;
    this.left = left;
    this.right = right;
  }

  public static Formula of(float constant) {
    return new Formula(Operator.CONSTANT, constant, null, null);
  }

  public Formula minus(Formula other) {
    return new Formula(Operator.MINUS, 0, this, other);
  }

  public Formula times(Formula other) {
    return new Formula(Operator.TIMES, 0, this, other);
  }

  public Formula over(Formula other) {
    return new Formula(Operator.OVER, 0, this, other);
  }

  public Formula over(Formula other, float ifZero) {
    return new Formula(Operator.OVER_OR, ifZero, this, other);
  }
}
