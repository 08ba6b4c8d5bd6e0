package dev.quarry.engine.system;

import dev.quarry.catalog.schema.Table;
import java.util.function.BiConsumer;

/** A table's definition with the code that gives its rows. */
record SystemTable(Table table, BiConsumer<SystemView, TextRows> filler) {
  /**
   * @param columns each a name; one that ends in {@code #} is a number, and any other is text
   */
  static SystemTable of(
      String database, String name, String columns, BiConsumer<SystemView, TextRows> filler) {
    return new SystemTable(Table.system(database, name, TextRows.columns(columns)), filler);
  }
}
