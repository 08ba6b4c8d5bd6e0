package dev.quarry.executor;

import dev.quarry.operators.Meter;
import dev.quarry.operators.Resources;
import dev.quarry.planner.explain.Explain;
import dev.quarry.planner.physical.PhysicalPlan;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.StringJoiner;

/** The meters of a plan's nodes, for EXPLAIN. */
public final class Profile implements Explain.Facts {
  private final Resources resources;
  private final IdentityHashMap<PhysicalPlan, Meter> meters = new IdentityHashMap<>();

  public Profile(Resources resources) {
    this.resources = resources;
  }

  Meter of(PhysicalPlan node) {
    return meters.computeIfAbsent(node, unused -> new Meter(resources));
  }

  @Override
  public int lanes(PhysicalPlan node) {
    return of(node).lanes();
  }

  @Override
  public String actual(PhysicalPlan node) {
    Meter meter = of(node);
    if (meter.starts() == 0) {
      return meter.lanes() == 0 ? "(not measured)" : "(never executed)";
    }
    StringJoiner text = new StringJoiner(" ", "(actual ", ")");
    text.add("rows=" + meter.rows());
    text.add(String.format(Locale.ROOT, "time=%.3fms", meter.nanoseconds() / 1e6));
    if (meter.lanes() > 1) {
      text.add("lanes=" + meter.lanes());
    }
    if (meter.starts() > meter.lanes()) {
      text.add("loops=" + meter.starts());
    }
    addSize(text, "memory", meter.resources().memory().peak());
    addSize(text, "spill", meter.resources().spill().bytesWritten().sum());
    return text.toString();
  }

  private static void addSize(StringJoiner text, String name, long bytes) {
    if (bytes >= 1 << 20) {
      text.add(String.format(Locale.ROOT, "%s=%.1fMB", name, bytes / (double) (1 << 20)));
    } else if (bytes > 0) {
      text.add(name + "=" + ((bytes + 1023) >> 10) + "KB");
    }
  }
}
