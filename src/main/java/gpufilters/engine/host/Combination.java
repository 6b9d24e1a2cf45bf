package gpufilters.engine.host;

import gpufilters.engine.Job;
import gpufilters.graph.Formula;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Works out a formula row by row, with one simple loop for each operator. */
final class Combination extends HostStep {
  /** A row for each pixel and operator of any usual formula. */
  private static final int ROWS = 8;

  private final HostBlock first;
  private final HostBlock second;
  private final Formula formula;

  Combination(HostBlock first, HostBlock second, Formula formula, HostBlock output) {
    super(output, output.region);
    this.first = first;
    this.second = second;
    this.formula = formula;
  }

  @Override
  long scratchBytes() {
    return (long) ROWS * Float.BYTES * patch().width();
  }

  @Override
  Consumer<Region> worker(Job job) {
    List<float[]> rows = new ArrayList<>();
    return patch ->
        forEachRow(
            job,
            patch,
            (y, z) -> {
              float[] row = evaluate(formula, patch, y, z, rows, 0);
              output.write(row, 0.5f, output.index(patch.x(), y, z), patch.width());
            });
  }

  /** The rows are a stack, of which those from the top on are free. */
  private float[] evaluate(Formula part, Region patch, int y, int z, List<float[]> rows, int top) {
    if (rows.size() == top) {
      rows.add(Scratch.floats(patch().width()));
    }
    float[] row = rows.get(top);
    int operands = part.operands.size();
    if (operands > 0) {
      for (int i = 0; i < operands; i++) {
        evaluate(part.operands.get(i), patch, y, z, rows, top + i);
      }
      apply(part.operator, rows, top, operands, patch.width());
    } else if (part.operator == Formula.Operator.CONSTANT) {
      Arrays.fill(row, part.constant);
    } else {
      HostBlock block = part.operator == Formula.Operator.FIRST ? first : second;
      block.readRow(patch, y, z, row);
    }
    return row;
  }

  /** The result takes the place of the first operand. */
  private static void apply(
      Formula.Operator operator, List<float[]> rows, int top, int operands, int count) {
    float[] row = rows.get(top);
    float[] other = rows.get(top + 1);
    float[] last = rows.get(top + operands - 1);
    if (operator == Formula.Operator.PLUS) {
      for (int i = 0; i < count; i++) {
        row[i] += other[i];
      }
    } else if (operator == Formula.Operator.MINUS) {
      for (int i = 0; i < count; i++) {
        row[i] -= other[i];
      }
    } else if (operator == Formula.Operator.TIMES) {
      for (int i = 0; i < count; i++) {
        row[i] *= other[i];
      }
    } else if (operator == Formula.Operator.OVER) {
      for (int i = 0; i < count; i++) {
        row[i] /= other[i];
      }
    } else if (operator == Formula.Operator.OVER_OR) {
      for (int i = 0; i < count; i++) {
        row[i] = other[i] == 0 ? last[i] : row[i] / other[i];
      }
    } else if (operator == Formula.Operator.HYPOT) {
      for (int i = 0; i < count; i++) {
        row[i] = (float) Math.sqrt((double) row[i] * row[i] + (double) other[i] * other[i]);
      }
    } else {
      float[] then = rows.get(top + 2);
      for (int i = 0; i < count; i++) {
        row[i] = row[i] < other[i] ? then[i] : last[i];
      }
    }
  }
}
