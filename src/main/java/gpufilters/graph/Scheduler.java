package gpufilters.graph;

import gpufilters.image.Axis;
import gpufilters.image.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a graph into an engine's steps for one tile. Each node is computed once, for all that its
 * readers need, and its blocks are freed as soon as the last of them has run.
 */
public final class Scheduler {
  private final Node result;

  /** Each node comes after its inputs. */
  private final List<Node> order = new ArrayList<>();

  private final Map<Node, Node> lastReader = new HashMap<>();

  public Scheduler(Node result) {
    this.result = result;
    add(result);
  }

  private void add(Node node) {
    for (Node input : node.inputs()) {
      if (!lastReader.containsKey(input)) {
        add(input);
      }
    }
    node.inputs().forEach(input -> lastReader.put(input, node));
    lastReader.put(node, node);
    order.add(node);
  }

  public Node result() {
    return result;
  }

  /** The bounds of the volume that is filtered. */
  public Region volume() {
    return order.get(0).bounds();
  }

  /** Roughly the arithmetic steps per pixel on a CPU. */
  public double cost() {
    return order.stream().mapToDouble(Node::cost).sum();
  }

  /** Whether every engine gives the same bits, so that any of them may make any tile. */
  public boolean isExact() {
    return order.stream().allMatch(Node::isExact);
  }

  /** Equal for graphs whose steps take about the same time: those of one filter, size and type. */
  public String kind() {
    StringBuilder kind = new StringBuilder();
    for (Node node : order) {
      kind.append(node.getClass().getName()).append(' ').append(node.type());
      for (Axis axis : Axis.SPACE) {
        kind.append(' ').append(node.halo().on(axis));
      }
      kind.append(' ').append((long) node.cost()).append('\n');
    }
    return kind.toString();
  }

  /** Whether any step reads on at the far edge. */
  public boolean wraps() {
    return order.stream()
        .anyMatch(node -> node instanceof Stencil && ((Stencil) node).outside().wraps());
  }

  /** Returns a block that is exactly the tile. */
  public <B> B run(Kernels<B> kernels, Region tile) {
    Map<Node, Region> needed = needed(tile);
    Map<Node, Map<Region, B>> made = new HashMap<>();
    for (Node node : order) {
      Map<Region, B> blocks = new LinkedHashMap<>();
      for (Piece piece : Piece.of(needed.get(node), node.bounds())) {
        blocks.put(piece.inImage, compute(kernels, node, piece.inImage, made));
      }
      made.put(node, blocks);
      for (Node input : node.inputs()) {
        if (lastReader.get(input).equals(node) && made.containsKey(input)) {
          made.remove(input).values().forEach(kernels::free);
        }
      }
    }
    return made.get(result).get(tile);
  }

  /** One region for each node. Under the wrap border it runs past an edge, and so has pieces. */
  private Map<Node, Region> needed(Region tile) {
    Map<Node, Region> needed = new HashMap<>();
    needed.put(result, tile);
    for (int i = order.size() - 1; i >= 0; i--) {
      Node node = order.get(i);
      for (int k = 0; k < node.inputs().size(); k++) {
        Node input = node.inputs().get(k);
        needed.merge(input, node.needs(k, needed.get(node)), (a, b) -> span(a, b, input.bounds()));
      }
    }
    return needed;
  }

  private static Region span(Region one, Region other, Region image) {
    Region span = one;
    for (Axis axis : Axis.SPACE) {
      int from = Math.min(one.start(axis), other.start(axis));
      long size = (long) Math.max(one.end(axis), other.end(axis)) - from;
      span = size < image.size(axis) ? span.with(axis, from, (int) size) : span.with(axis, image);
    }
    return span;
  }

  private static <B> B compute(
      Kernels<B> kernels, Node node, Region target, Map<Node, Map<Region, B>> made) {
    List<B> inputs = new ArrayList<>();
    List<B> pasted = new ArrayList<>();
    for (Node input : node.inputs()) {
      Region reach = node.needs(inputs.size(), target);
      if (input.bounds().contains(reach)) {
        inputs.add(holding(reach, made.get(input)));
        continue;
      }
      B whole = kernels.allocate(input.type(), reach);
      for (Piece piece : Piece.of(reach, input.bounds())) {
        B from = holding(piece.inImage, made.get(input));
        kernels.paste(from, piece.inImage, whole, piece.inReach);
      }
      inputs.add(whole);
      pasted.add(whole);
    }
    B block = node.compute(kernels, inputs, target);
    pasted.forEach(kernels::free);
    return block;
  }

  private static <B> B holding(Region region, Map<Region, B> blocks) {
    for (Map.Entry<Region, B> block : blocks.entrySet()) {
      if (block.getKey().contains(region)) {
        return block.getValue();
      }
    }
    throw new IllegalStateException("A step read " + region + ", beyond what it said it needs");
  }
}
