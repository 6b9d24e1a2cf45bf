package gpufilters.graph;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Arithmetic on two pixels. Each operation is in float, and all but HYPOT round as Java's do. */
public final class Formula {
  /** What a formula does last. */
  public enum Operator {
    FIRST,
    SECOND,
    CONSTANT,
    PLUS,
    MINUS,
    TIMES,
    OVER,
    /** The same, but the third operand where the divisor is 0. */
    OVER_OR,
    /** The root of the sum of two squares. */
    HYPOT,
    /** The third operand where the first is less than the second, and else the fourth. */
    IF_LESS
  }

  public static final Formula FIRST = new Formula(Operator.FIRST, 0);
  public static final Formula SECOND = new Formula(Operator.SECOND, 0);

  public final Operator operator;
  public final float constant;

  /** Empty for a pixel and for a constant. */
  public final List<Formula> operands;

  private Formula(Operator operator, float constant, Formula... operands) {
    this.operator = operator;
    this.constant = constant;
    this.operands = Collections.unmodifiableList(Arrays.asList(operands));
  }

  public static Formula of(float constant) {
    return new Formula(Operator.CONSTANT, constant);
  }

  boolean isExact() {
    return operator != Operator.HYPOT && operands.stream().allMatch(Formula::isExact);
  }

  public Formula plus(Formula other) {
    return new Formula(Operator.PLUS, 0, this, other);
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
    return new Formula(Operator.OVER_OR, 0, this, other, of(ifZero));
  }

  public Formula hypot(Formula other) {
    return new Formula(Operator.HYPOT, 0, this, other);
  }

  public Formula ifLess(Formula other, Formula then, Formula otherwise) {
    return new Formula(Operator.IF_LESS, 0, this, other, then, otherwise);
  }
}
