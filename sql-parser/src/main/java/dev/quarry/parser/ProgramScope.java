package dev.quarry.parser;

import static java.util.Objects.requireNonNull;

import dev.quarry.parser.ast.Body;
import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Step;
import dev.quarry.types.ProgramKind;
import dev.quarry.types.TriggerTime;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the names mean at the place in a stored program that is being read. */
final class ProgramScope {
  final ProgramKind kind;
  final List<Body.Variable> variables = new ArrayList<>();
  final Set<Integer> readFields = new HashSet<>();
  final Set<Integer> assignedFields = new HashSet<>();
  private final @Nullable TriggerTime time;
  private final Names fields = new Names();

  /** Innermost first. */
  private final Deque<Names> blocks = new ArrayDeque<>(List.of(new Names()));

  /** A declared cursor. */
  record Cursor(int number, Query query) {}

  /** What one block declares. */
  static final class Names {
    final Map<String, Integer> slots = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<String, Step.Condition> conditions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<String, Cursor> cursors = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  }

  /**
   * @param time null unless it is a trigger
   */
  ProgramScope(ProgramKind kind, @Nullable TriggerTime time) {
    this.kind = kind;
    this.time = time;
  }

  Names enterBlock() {
    blocks.push(new Names());
    return blocks.element();
  }

  void leaveBlock() {
    blocks.pop();
  }

  /** Returns the new variable's slot. */
  int declare(String name, Body.Role role, DataType type) {
    if (blocks.element().slots.putIfAbsent(name, variables.size()) != null) {
      throw new SqlException(
          role.isParameter() ? ErrorCode.DUPLICATE_PARAMETER : ErrorCode.DUPLICATE_VARIABLE, name);
    }
    variables.add(new Body.Variable(name, role, type));
    return variables.size() - 1;
  }

  private <T> @Nullable T find(String name, Function<Names, Map<String, T>> declared) {
    for (Names block : blocks) {
      T found = declared.apply(block).get(name);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  Expr.@Nullable Local variable(String name) {
    Integer slot = find(name, block -> block.slots);
    return slot == null ? null : new Expr.Local(slot, name);
  }

  Step.Condition condition(String name) {
    Step.Condition found = find(name, block -> block.conditions);
    if (found == null) {
      throw new SqlException(ErrorCode.UNDEFINED_CONDITION, name);
    }
    return found;
  }

  Cursor cursor(String name) {
    Cursor found = find(name, block -> block.cursors);
    if (found == null) {
      throw new SqlException(ErrorCode.UNDEFINED_CURSOR, name);
    }
    return found;
  }

  /** What a name in an expression means. As in MySQL, a variable hides a column. */
  Expr read(Expr.Name name) {
    Body.Role row = rowOf(name);
    if (row == null) {
      return Objects.requireNonNullElse(
          name.table() == null ? variable(name.column()) : null, name);
    }
    Expr.Local field = field(row, name);
    readFields.add(field.slot());
    return field;
  }

  /** The column of a trigger's row that SET names. */
  Expr.Local assigned(Expr.Name name) {
    Body.Role row = rowOf(name);
    if (row == null) {
      throw new SqlException(ErrorCode.UNKNOWN_SYSTEM_VARIABLE, name);
    }
    if (row == Body.Role.OLD) {
      throw new SqlException(ErrorCode.TRIGGER_ROW_READ_ONLY, row, "");
    }
    Expr.Local field = field(row, name);
    if (!requireNonNull(time).isBefore()) {
      throw new SqlException(ErrorCode.TRIGGER_ROW_READ_ONLY, row, "after ");
    }
    assignedFields.add(field.slot());
    return field;
  }

  private Body.@Nullable Role rowOf(Expr.Name name) {
    if (time == null || name.database() != null) {
      return null;
    }
    return "NEW".equalsIgnoreCase(name.table())
        ? Body.Role.NEW
        : "OLD".equalsIgnoreCase(name.table()) ? Body.Role.OLD : null;
  }

  private Expr.Local field(Body.Role row, Expr.Name name) {
    String write = requireNonNull(time).write();
    if (write.equals(row == Body.Role.NEW ? "DELETE" : "INSERT")) {
      throw new SqlException(ErrorCode.NO_SUCH_TRIGGER_ROW, row, write);
    }
    int slot = fields.slots.computeIfAbsent(row + "." + name.column(), unused -> variables.size());
    if (slot == variables.size()) {
      variables.add(new Body.Variable(name.column(), row, null));
    }
    return new Expr.Local(slot, name.toString());
  }

  void checkIsInteger(Expr.Local count) {
    if (!requireNonNull(variables.get(count.slot()).type()).type().kind().isInteger()) {
      throw SqlException.withMessage(
          ErrorCode.PARSE_ERROR,
          "The variable \"" + count.name() + "\" in LIMIT is not of an integer type");
    }
  }
}
