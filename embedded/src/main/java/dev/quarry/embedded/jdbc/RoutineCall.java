package dev.quarry.embedded.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.quarry.embedded.client.LocalConnection;
import dev.quarry.embedded.client.LocalResult;
import dev.quarry.embedded.client.SqlErrors;
import dev.quarry.embedded.client.SqlText;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.Invocation;
import dev.quarry.parser.ast.Query;
import dev.quarry.parser.ast.Statement;
import dev.quarry.parser.ast.TableName;
import dev.quarry.types.ProgramKind;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The text of a callable statement: {@code {call p(?)}}, or {@code {? = call f(?)}}, which is run
 * as a query.
 */
final class RoutineCall {
  private static final Pattern RESULT_MARKER =
      Pattern.compile("(?i)^(\\s*\\{?)\\s*\\?\\s*=\\s*call\\b");

  final SqlText text;

  /** If so, JDBC's parameter 1 is the result, which has no marker in the text. */
  final boolean isFunction;

  private final LocalConnection connection;
  private @Nullable Map<String, Integer> indexes;

  RoutineCall(LocalConnection connection, String sql) throws SQLException {
    this.connection = connection;
    Matcher result = RESULT_MARKER.matcher(sql);
    isFunction = result.find();
    text = connection.prepare(result.replaceFirst("$1SELECT"));
  }

  /** JDBC's index of the first marker. */
  int firstIndex() {
    return isFunction ? 2 : 1;
  }

  /** JDBC's index of the routine's parameter of that name. */
  int indexOf(String name) throws SQLException {
    if (indexes == null) {
      indexes = readNames();
    }
    Integer index = indexes.get(name);
    if (index == null) {
      throw SqlErrors.misuse("No parameter named '" + name + "'");
    }
    return index;
  }

  private Map<String, Integer> readNames() throws SQLException {
    Statement statement = connection.call(session -> text.parse());
    Expr selected =
        statement instanceof Query.Select select
                && select.items().get(0) instanceof Query.Value item
            ? item.expression()
            : null;
    if (statement instanceof Invocation.Call call) {
      return readNames(ProgramKind.PROCEDURE, call.procedure(), call.arguments());
    } else if (selected instanceof Expr.StoredCall call) {
      return readNames(ProgramKind.FUNCTION, call.function(), call.arguments());
    }
    return selected instanceof Expr.Operation call
        ? readNames(ProgramKind.FUNCTION, new TableName(null, call.name()), call.arguments())
        : Map.of();
  }

  private Map<String, Integer> readNames(ProgramKind kind, TableName routine, List<Expr> arguments)
      throws SQLException {
    LocalResult names =
        connection.execute(
            """
        SELECT PARAMETER_NAME FROM information_schema.PARAMETERS
        WHERE SPECIFIC_SCHEMA = COALESCE(?, DATABASE()) AND SPECIFIC_NAME = ? AND ROUTINE_TYPE = ? AND ORDINAL_POSITION > 0
        ORDER BY ORDINAL_POSITION""",
            routine.database(),
            routine.name(),
            kind.name());
    Map<String, Integer> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < arguments.size() && names.next(); i++) {
      if (arguments.get(i) instanceof Expr.Marker marker) {
        found.put(
            new String((byte[]) requireNonNull(names.window().column(0).boxed(i)), UTF_8),
            marker.index() + firstIndex());
      }
    }
    return found;
  }
}
