package dev.quarry.planner.explain;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.IndexPart;
import dev.quarry.catalog.schema.Partition;
import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Constant;
import dev.quarry.expression.Expression;
import dev.quarry.expression.aggregate.AggregateMode;
import dev.quarry.planner.physical.Apply;
import dev.quarry.planner.physical.Calc;
import dev.quarry.planner.physical.Delete;
import dev.quarry.planner.physical.FileRead;
import dev.quarry.planner.physical.HashAgg;
import dev.quarry.planner.physical.HashJoin;
import dev.quarry.planner.physical.IndexRange;
import dev.quarry.planner.physical.Insert;
import dev.quarry.planner.physical.Limit;
import dev.quarry.planner.physical.Locking;
import dev.quarry.planner.physical.LooseScan;
import dev.quarry.planner.physical.PartitionChoice;
import dev.quarry.planner.physical.PhysicalPlan;
import dev.quarry.planner.physical.Pushdown;
import dev.quarry.planner.physical.Sort;
import dev.quarry.planner.physical.StreamAgg;
import dev.quarry.planner.physical.SystemScan;
import dev.quarry.planner.physical.TableScan;
import dev.quarry.planner.physical.TextSearch;
import dev.quarry.planner.physical.TopN;
import dev.quarry.planner.physical.Update;
import dev.quarry.planner.physical.Window;
import dev.quarry.planner.physical.WriteTarget;
import dev.quarry.types.Lists;
import dev.quarry.types.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of EXPLAIN: one line for each operator, with its inputs indented beneath it. */
public final class Explain {
  private Explain() {}

  /** What the executor knows of a plan's nodes. */
  public interface Facts {
    /** How many threads return the node's rows. */
    int lanes(PhysicalPlan node);

    /** What running the node took. */
    String actual(PhysicalPlan node);
  }

  public static List<String> format(PhysicalPlan plan) {
    return format(plan, null);
  }

  /** With the figures of a run, if there has been one. */
  public static List<String> format(PhysicalPlan plan, @Nullable Facts run) {
    List<String> lines = new ArrayList<>();
    addLines(plan, "", run, lines);
    return lines;
  }

  /** The same in Graphviz's language. */
  public static List<String> formatAsGraph(PhysicalPlan plan, @Nullable Facts run) {
    return DotText.format(plan, node -> figures(node, run));
  }

  private static void addLines(
      PhysicalPlan node, String indent, @Nullable Facts run, List<String> lines) {
    lines.add(indent + "-> " + describe(node) + "  " + figures(node, run));
    node.inputs().forEach(input -> addLines(input, indent + "   ", run, lines));
  }

  private static String figures(PhysicalPlan node, @Nullable Facts run) {
    return "(rows=" + Math.round(node.rows()) + ")" + (run == null ? "" : " " + run.actual(node));
  }

  static String describe(PhysicalPlan node) {
    if (node instanceof TableScan scan) {
      return scan(scan);
    }
    if (node instanceof TextSearch search) {
      return (search.drives() ? "FullTextSearch" : "Relevance")
          + section("against", search.searches());
    }
    if (node instanceof Calc calc) {
      return "Calc" + section("filter", calc.conditions()) + section("output", projections(calc));
    }
    if (node instanceof HashAgg agg) {
      String mode = agg.mode() == AggregateMode.COMPLETE ? "" : " " + words(agg.mode());
      return "HashAgg"
          + mode
          + section("GroupByItems", agg.groupByItems())
          + section("AggFuncs", agg.aggFuncs());
    }
    if (node instanceof LooseScan loose) {
      return (loose.extremes() ? "LooseScan both ends" : "LooseScan")
          + section(
              "of each",
              Lists.map(
                  loose.scan().index().parts().subList(0, loose.parts()),
                  part -> part.column().name()));
    }
    if (node instanceof StreamAgg agg) {
      return (agg.parallel() ? "StreamAgg parallel" : "StreamAgg")
          + section("GroupByItems", agg.groupByItems())
          + section("AggFuncs", agg.aggFuncs());
    }
    if (node instanceof HashJoin join) {
      return hashJoin(join);
    }
    if (node instanceof Apply apply) {
      return (apply.indexJoin() ? "IndexJoin " : "Apply ")
          + words(apply.type())
          + section("test", Stream.ofNullable(apply.test()).toList());
    }
    if (node instanceof Window window) {
      return "Window"
          + section("partition", window.window().partition())
          + section("calls", window.window().calls());
    }
    if (node instanceof Sort sort) {
      return "Sort" + section("by", sort.keys());
    }
    if (node instanceof TopN top) {
      return "TopN " + rowRange(top.offset(), top.count()) + section("by", top.keys());
    }
    if (node instanceof Limit limit) {
      return "Limit " + rowRange(limit.offset(), limit.count());
    }
    if (node instanceof FileRead read) {
      return "FileRead " + ValueText.quoted(read.path()) + section("columns", read.output());
    }
    if (node instanceof Pushdown) {
      return "Coprocessor";
    }
    return node.getClass().getSimpleName() + tableOf(node);
  }

  private static String tableOf(PhysicalPlan node) {
    if (node instanceof SystemScan scan) {
      return " "
          + scan.table().name()
          + scan.keyLookups()
              .map(key -> " by " + key.column().name())
              .collect(Collectors.joining());
    }
    if (node instanceof Insert insert) {
      return " " + insert.table().name();
    }
    if (node instanceof Update update) {
      return names(Lists.map(update.changes(), Update.Change::target));
    }
    return node instanceof Delete delete ? names(delete.targets()) : "";
  }

  private static String names(List<WriteTarget> targets) {
    return targets.stream()
        .map(target -> target.table().name())
        .collect(Collectors.joining(", ", " ", ""));
  }

  private static String partitions(PartitionChoice choice) {
    List<Partition> read = choice.partitions();
    String names =
        read.isEmpty()
            ? "none"
            : read.size() == choice.partitioning().partitions().size()
                ? "all"
                : String.join(", ", Lists.map(read, Partition::name));
    return section(
        "partitions", List.of(choice.narrowsAtRunTime() ? names + ", pruned at run time" : names));
  }

  private static String scan(TableScan scan) {
    Index index = scan.index();
    boolean bounded = !scan.ranges().contains(IndexRange.ALL);
    boolean covering = Lists.allMatch(scan.columns(), column -> scan.table().covers(index, column));
    StringBuilder text = new StringBuilder();
    if (!index.isClustered()) {
      text.append(covering ? "IndexScan" : "IndexLookup");
    } else if (Lists.allMatch(
        scan.ranges(), range -> range.prefix().size() == index.parts().size())) {
      text.append("PointGet");
    } else {
      text.append(bounded ? "RangeScan" : "TableScan");
    }
    text.append(' ').append(scan.table().name());
    if (!scan.alias().equals(scan.table().name())) {
      text.append(" as ").append(scan.alias());
    }
    if (!index.isClustered()) {
      text.append(" using ").append(index.name());
    }
    if (scan.partitions() != null) {
      text.append(partitions(scan.partitions()));
    }
    if (scan.order() != TableScan.Order.ANY) {
      text.append(' ').append(words(scan.order()));
    }
    if (scan.locking().mode() != Locking.Mode.NONE) {
      text.append(" lock ").append(words(scan.locking().mode()));
    }
    if (index.array() != null) {
      text.append(section("elements", scan.ranges().get(0).prefix().get(0).values()));
      List<String> others =
          Lists.map(scan.ranges(), range -> range(index.withoutArray(), range.afterFirstPart()));
      text.append(section("ranges", Lists.filter(others, range -> !range.isEmpty())));
    } else if (bounded) {
      text.append(section("ranges", Lists.map(scan.ranges(), range -> range(index, range))));
    }
    return text.toString();
  }

  private static String range(Index index, IndexRange range) {
    StringJoiner terms = new StringJoiner(" and ");
    int part = 0;
    for (IndexRange.Choices choices : range.prefix()) {
      List<String> values = new ArrayList<>(Lists.map(choices.values(), Object::toString));
      if (choices.orNull()) {
        values.add("NULL");
      }
      String name = index.parts().get(part++).column().name();
      terms.add(
          name
              + (values.size() == 1
                  ? " = " + values.get(0)
                  : " in (" + String.join(", ", values) + ")"));
    }
    if (range.low() != null) {
      terms.add(bound(index.parts().get(part), ">", range.low()));
    }
    if (range.high() != null) {
      terms.add(bound(index.parts().get(part), "<", range.high()));
    }
    if (range.skipsNull()) {
      terms.add(index.parts().get(part).column().name() + " is not NULL");
    }
    return terms.toString();
  }

  private static String bound(IndexPart part, String operator, IndexRange.Bound bound) {
    return part.column().name()
        + " "
        + operator
        + (bound.inclusive() ? "= " : " ")
        + bound.value()
        + (bound.isStart() ? "..." : "");
  }

  private static String hashJoin(HashJoin join) {
    List<String> keys =
        IntStream.range(0, join.leftKeys().size())
            .mapToObj(i -> join.leftKeys().get(i) + " = " + join.rightKeys().get(i))
            .toList();
    return (keys.isEmpty() ? "NestedLoopJoin " : "HashJoin ")
        + (join.nullAware() ? "null-aware " : "")
        + words(join.type())
        + (join.buildLeft() ? " build left" : " build right")
        + section("keys", keys)
        + section("filter", join.conditions());
  }

  private static List<String> projections(Calc calc) {
    List<String> items = new ArrayList<>();
    for (int i = 0; i < calc.output().size(); i++) {
      String value = calc.projections().get(i).toString();
      ColumnRef column = calc.output().get(i);
      items.add(column.equals(calc.projections().get(i)) ? value : value + " as " + column);
    }
    return items;
  }

  private static String rowRange(Expression offset, Expression count) {
    return count + (offset.equals(Constant.of(0)) ? "" : " offset " + offset);
  }

  private static String section(String title, List<?> items) {
    return items.isEmpty() ? "" : " " + title + ": " + items;
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
