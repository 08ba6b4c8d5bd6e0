package dev.quarry.planner.bind;

import dev.quarry.catalog.schema.Index;
import dev.quarry.catalog.schema.Table;
import dev.quarry.types.Lists;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;

/** Checks the index hints on a table. They cannot change an answer, and are not followed. */
final class IndexHints {
  private IndexHints() {}

  static void check(List<String> indexNames, Source source) {
    List<String> known =
        source.relation() instanceof Table table
            ? table.namedIndexes().stream().filter(Index::visible).map(Index::name).toList()
            : List.of();
    for (String name : indexNames) {
      // The start of a name will do, if only one has it.
      long starts =
          known.stream()
              .filter(each -> each.regionMatches(true, 0, name, 0, name.length()))
              .count();
      if (starts != 1 && !Lists.anyMatch(known, name::equalsIgnoreCase)) {
        throw new SqlException(ErrorCode.KEY_DOES_NOT_EXIST, name, source.alias());
      }
    }
  }
}
