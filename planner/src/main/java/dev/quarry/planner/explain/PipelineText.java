package dev.quarry.planner.explain;

import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.planner.logical.Plans;
import dev.quarry.planner.physical.Apply;
import dev.quarry.planner.physical.HashAgg;
import dev.quarry.planner.physical.HashJoin;
import dev.quarry.planner.physical.Let;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.Sort;
import dev.quarry.planner.physical.TopN;
import dev.quarry.planner.physical.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * EXPLAIN FORMAT=PIPELINE: the plan cut at each operator that must read all of an input before it
 * goes on. A pipeline is listed after those whose results it needs.
 */
public final class PipelineText {
  private final Explain.Facts facts;
  private final List<String> lines = new ArrayList<>();
  private int count;

  /** Steps through which rows stream, and on how many threads they start. */
  private record Pipeline(int lanes, List<String> steps) {
    Pipeline then(String step) {
      return new Pipeline(lanes, Plans.concat(steps, List.of(step)));
    }
  }

  private PipelineText(Explain.Facts facts) {
    this.facts = facts;
  }

  public static List<String> format(PhysicalPlan plan, Explain.Facts facts) {
    PipelineText text = new PipelineText(facts);
    text.finish(text.upTo(plan).then("Result"));
    return text.lines;
  }

  /** The pipeline that gives a node's rows, after listing all that it waits for. */
  private Pipeline upTo(PhysicalPlan node) {
    String step = Explain.describe(node);
    List<PhysicalPlan> inputs = node.inputs();
    if (node instanceof Pushdown) {
      return upTo(inputs.get(0));
    } else if (node instanceof HashJoin join) {
      int built = finish(upTo(inputs.get(join.buildLeft() ? 0 : 1)).then("Build hash table"));
      return upTo(inputs.get(join.buildLeft() ? 1 : 0)).then(step + ", probing pipeline " + built);
    } else if (node instanceof Let let) {
      finish(upTo(let.definition()).then("Store common table"));
      return upTo(let.body());
    } else if (node instanceof Apply apply) {
      int inner = finish(upTo(apply.right()).then("Pass to " + step));
      return upTo(apply.left()).then(step + ", running pipeline " + inner);
    } else if (inputs.size() == 1 && !blocks(node)) {
      return upTo(inputs.get(0)).then(step);
    }
    StringJoiner sources = new StringJoiner(", ", ", from pipeline ", "").setEmptyValue("");
    for (PhysicalPlan input : inputs) {
      sources.add(Integer.toString(finish(upTo(input).then(sink(node)))));
    }
    return new Pipeline(Math.max(1, facts.lanes(node)), List.of(step + sources));
  }

  private static boolean blocks(PhysicalPlan node) {
    return node instanceof Sort
        || node instanceof TopN
        || node instanceof Window
        || (node instanceof HashAgg aggregate && aggregate.mode() != AggregateMode.PARTIAL);
  }

  private String sink(PhysicalPlan node) {
    if (!blocks(node)) {
      return "Pass to " + node.getClass().getSimpleName();
    }
    return (facts.lanes(node) > 1 ? "Repartition for " : "Collect for ")
        + node.getClass().getSimpleName();
  }

  /** Returns its number. */
  private int finish(Pipeline pipeline) {
    lines.add(
        "Pipeline "
            + ++count
            + " ("
            + pipeline.lanes
            + (pipeline.lanes == 1 ? " lane)" : " lanes)"));
    pipeline.steps.forEach(step -> lines.add("   -> " + step));
    return count;
  }
}
