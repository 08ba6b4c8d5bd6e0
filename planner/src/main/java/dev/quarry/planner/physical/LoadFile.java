package dev.quarry.planner.physical;

import dev.quarry.expression.ColumnRef;
import dev.quarry.expression.Expression;
import java.util.List;
import java.util.Map;

/**
 * Splits the file of a LOAD DATA into fields.
 *
 * @param local whether the client has it, and not the server
 * @param output one string column for each field of a line
 * @param fillers by position, what stands for a field that a line lacks; NULL does for the others
 * @param variables the user variables that take fields, and are left with those of the last line
 * @param widths the bytes of each field if nothing separates them, and otherwise empty
 * @param enclosedBy empty if fields are never quoted
 * @param escapedBy empty if nothing is escaped
 */
public record LoadFile(
    String path,
    boolean local,
    String fieldsTerminatedBy,
    String enclosedBy,
    String escapedBy,
    String linesStartingBy,
    String linesTerminatedBy,
    long ignoredLines,
    List<ColumnRef> output,
    Map<Integer, String> fillers,
    Map<String, Expression> variables,
    List<Integer> widths,
    double rows)
    implements PhysicalPlan {
  @Override
  public List<PhysicalPlan> inputs() {
    return List.of();
  }
}
