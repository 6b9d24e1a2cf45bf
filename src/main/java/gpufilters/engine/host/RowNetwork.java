package gpufilters.engine.host;

import gpufilters.engine.network.SelectionNetwork;
import gpufilters.engine.network.Wiring;
import gpufilters.graph.Footprint;
import gpufilters.image.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A selection network as instructions on a few reused rows, which run it for many pixels. */
final class RowNetwork {
  /** Copies a row of the input, at offsets from the first corner of the outputs' halo. */
  interface Input {
    void copy(int x, int y, int z, int[] row);
  }

  private static final int NONE = -1;
  private static final int REMEMBERED = 8;
  private static final Map<String, RowNetwork> RECENT = new LinkedHashMap<>();

  private final Instruction[] instructions;
  private final int[] resultRows;
  private final int rows;

  private RowNetwork(Footprint window, Region outputs, int rank) {
    Builder builder = new Builder((int) outputs.voxels());
    SelectionNetwork.wire(window, outputs, rank, builder);
    builder.countReaders();
    instructions = builder.schedule();
    resultRows = Arrays.stream(builder.results).map(i -> builder.values.get(i).row).toArray();
    rows = builder.rows;
  }

  static synchronized RowNetwork of(Footprint window, Region outputs, int rank) {
    String name = window + " " + outputs + " " + rank;
    RowNetwork network = RECENT.computeIfAbsent(name, key -> new RowNetwork(window, outputs, rank));
    if (RECENT.size() > REMEMBERED) {
      RECENT.remove(RECENT.keySet().iterator().next());
    }
    return network;
  }

  int[][] newRows(int length) {
    return Scratch.ints(rows, length);
  }

  /** The row that holds an output after a run. */
  int resultRow(int output) {
    return resultRows[output];
  }

  void run(Input input, int[][] row, int count) {
    for (Instruction step : instructions) {
      if (step.pixel != null) {
        input.copy(step.pixel[0], step.pixel[1], step.pixel[2], row[step.low]);
      } else if (step.high == NONE) {
        KeyRows.FASTEST.least(row[step.low], row[step.first], row[step.second], count);
      } else if (step.low == NONE) {
        KeyRows.FASTEST.greatest(row[step.high], row[step.first], row[step.second], count);
      } else {
        KeyRows.FASTEST.order(
            row[step.low], row[step.high], row[step.first], row[step.second], count);
      }
    }
  }

  /** Loads a pixel into the low row, or compares two rows into a low row, a high row or both. */
  private static final class Instruction {
    private int[] pixel;
    private int first;
    private int second;
    private int low = NONE;
    private int high = NONE;
  }

  /** A pixel, or one result of a comparison: the high one is numbered after the low one. */
  private static final class Value {
    private int[] pixel;
    private int readers;
    private int row = NONE;
  }

  private static final class Builder implements Wiring {
    private final List<Value> values = new ArrayList<>();
    private final Map<List<Integer>, Integer> pixels = new HashMap<>();
    private final Map<Long, Integer> lowsOfPairs = new HashMap<>();

    /** The two operands, the low result and the high result of each comparison, in order. */
    private final List<Value[]> comparisons = new ArrayList<>();

    private final int[] results;
    private final List<Instruction> instructions = new ArrayList<>();
    private final Deque<Integer> freeRows = new ArrayDeque<>();
    private int rows;

    Builder(int outputs) {
      results = new int[outputs];
    }

    @Override
    public int load(int x, int y, int z) {
      return pixels.computeIfAbsent(
          Arrays.asList(x, y, z),
          key -> {
            newValue().pixel = new int[] {x, y, z};
            return values.size() - 1;
          });
    }

    @Override
    public int low(int a, int b) {
      long later = Math.max(a, b);
      return lowsOfPairs.computeIfAbsent(
          later * (later + 1) / 2 + Math.min(a, b),
          key -> {
            comparisons.add(new Value[] {values.get(a), values.get(b), newValue(), newValue()});
            return values.size() - 2;
          });
    }

    @Override
    public int high(int a, int b) {
      return low(a, b) + 1;
    }

    @Override
    public void setResult(int index, int value) {
      results[index] = value;
      values.get(value).readers++;
    }

    private Value newValue() {
      Value value = new Value();
      values.add(value);
      return value;
    }

    void countReaders() {
      for (int i = comparisons.size() - 1; i >= 0; i--) {
        Value[] comparison = comparisons.get(i);
        if (isUsed(comparison)) {
          comparison[0].readers++;
          comparison[1].readers++;
        }
      }
    }

    private static boolean isUsed(Value[] comparison) {
      return comparison[2].readers + comparison[3].readers > 0;
    }

    Instruction[] schedule() {
      for (Value[] comparison : comparisons) {
        if (isUsed(comparison)) {
          Instruction step = new Instruction();
          step.first = rowOf(comparison[0]);
          step.second = rowOf(comparison[1]);
          release(comparison[0]);
          release(comparison[1]);
          step.low = comparison[2].readers > 0 ? claimRow(comparison[2]) : NONE;
          step.high = comparison[3].readers > 0 ? claimRow(comparison[3]) : NONE;
          instructions.add(step);
        }
      }
      // A window of one pixel has no comparison to load it.
      Arrays.stream(results).forEach(value -> rowOf(values.get(value)));
      return instructions.toArray(new Instruction[0]);
    }

    /** A pixel is loaded when it is first read, which keeps few rows in use. */
    private int rowOf(Value value) {
      if (value.row == NONE) {
        Instruction step = new Instruction();
        step.pixel = value.pixel;
        step.low = claimRow(value);
        instructions.add(step);
      }
      return value.row;
    }

    private int claimRow(Value value) {
      value.row = freeRows.isEmpty() ? rows++ : freeRows.pop();
      return value.row;
    }

    private void release(Value value) {
      if (--value.readers == 0) {
        freeRows.push(value.row);
      }
    }
  }
}
