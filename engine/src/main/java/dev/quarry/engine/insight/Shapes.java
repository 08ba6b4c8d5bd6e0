package dev.quarry.engine.insight;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statistics of all statements, by shape. */
public final class Shapes {
  private record Key(@Nullable String database, String text) {}

  private final int capacity;
  private final ConcurrentMap<Key, Shape> byText = new ConcurrentHashMap<>();

  /** Of the shapes that were cleared away, since the totals must never fall. */
  private final Tally forgotten = new Tally();

  private volatile Shape others = new Shape(null, null);

  public Shapes(int capacity) {
    this.capacity = capacity;
  }

  public Shape of(@Nullable String database, String text) {
    Key key = new Key(database, text);
    Shape known = byText.get(key);
    return known != null
        ? known
        : byText.size() >= capacity
            ? others
            : byText.computeIfAbsent(key, unused -> new Shape(database, text));
  }

  /** For a statement that could not be parsed, or that came when there was no more room. */
  public Shape others() {
    return others;
  }

  public List<Shape> all() {
    return Stream.concat(byText.values().stream(), Stream.of(others)).toList();
  }

  public synchronized Tally total() {
    Tally total = new Tally();
    total.add(forgotten);
    all().forEach(shape -> shape.addTo(total));
    return total;
  }

  public synchronized void clear() {
    List<Shape> cleared = all();
    others = new Shape(null, null);
    byText.values().removeAll(Set.copyOf(cleared));
    for (Shape shape : cleared) {
      shape.forgotten = true;
      shape.addTo(forgotten);
    }
  }
}
