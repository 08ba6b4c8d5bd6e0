package dev.quarry.planner.explain;

import dev.quarry.planner.physical.PhysicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** EXPLAIN FORMAT=DOT: the plan as a graph for Graphviz, with edges that follow the rows. */
final class DotText {
  private final Function<PhysicalPlan, String> figures;
  private final List<String> lines = new ArrayList<>();
  private int count;

  private DotText(Function<PhysicalPlan, String> figures) {
    this.figures = figures;
  }

  static List<String> format(PhysicalPlan plan, Function<PhysicalPlan, String> figures) {
    DotText text = new DotText(figures);
    text.lines.addAll(List.of("digraph plan {", "  rankdir=BT;", "  node [shape=box];"));
    text.add(plan);
    text.lines.add("}");
    return text.lines;
  }

  /** Returns the node's name. */
  private String add(PhysicalPlan node) {
    String name = "n" + count++;
    lines.add(
        "  "
            + name
            + " [label=\""
            + escape(Explain.describe(node))
            + "\\n"
            + figures.apply(node)
            + "\"];");
    for (PhysicalPlan input : node.inputs()) {
      lines.add("  " + add(input) + " -> " + name + ";");
    }
    return name;
  }

  /** Names and strings from the statement must stay text. */
  private static String escape(String text) {
    return text.replace("\\", "\\\\")
        .replace("\"", "\\\"")
        .replace("&", "&amp;")
        .replace("\n", "\\n")
        .replace("\r", "");
  }
}
