package dev.quarry.engine.ddl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.catalog.schema.SchemaName;
import dev.quarry.parser.Parser;
import dev.quarry.parser.ParserOptions;
import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Prints an expression as MySQL does in a table's definition. The text means the same under every
 * sql_mode and connection.
 */
final class ExpressionText {
  private static final Set<String> INFIX =
      Set.of(
          "=", "<>", "<", "<=", ">", ">=", "<=>", "+", "-", "*", "/", "%", "&", "|", "^", "<<",
          ">>", "xor", "like");
  private static final Set<String> PREDICATES =
      Set.of(
          "=",
          "<>",
          "<",
          "<=",
          ">",
          ">=",
          "<=>",
          "and",
          "or",
          "xor",
          "not",
          "like",
          "regexp_like",
          "isnull",
          "istrue",
          "isfalse",
          "member_of",
          "json_valid",
          "json_contains",
          "json_overlaps",
          "json_schema_valid",
          "is_ipv4",
          "is_ipv6",
          "is_uuid");
  private static final Map<String, String> OPPOSITES =
      Map.of(
          "=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">", "and", "or", "or",
          "and");
  private static final Map<String, String> TESTS =
      Map.of("isnull", "null", "istrue", "true", "isfalse", "false");
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "substring",
          "substr",
          "mid",
          "substr",
          "ucase",
          "upper",
          "lcase",
          "lower",
          "character_length",
          "char_length",
          "octet_length",
          "length",
          "power",
          "pow",
          "ceil",
          "ceiling",
          "day",
          "dayofmonth");

  /** The names that the expression reads. */
  final Set<String> columns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  final Set<String> functions = new LinkedHashSet<>();

  /** The first part that no definition may hold, such as a variable or a subquery. */
  @Nullable Expr forbidden;

  final String sql;

  ExpressionText(Expr expression) {
    sql = print(expression);
  }

  static Set<String> columnsOf(String sql) {
    return new ExpressionText(Parser.parseExpression(sql, ParserOptions.DEFAULT)).columns;
  }

  static boolean isPredicate(Expr expression) {
    return expression instanceof Expr.Between
        || expression instanceof Expr.InList
        || (expression instanceof Expr.Operation call && PREDICATES.contains(call.name()))
        || (expression instanceof Expr.Literal literal
            && (literal.kind() == LiteralKind.TRUE || literal.kind() == LiteralKind.FALSE));
  }

  private String print(Expr expression) {
    if (expression instanceof Expr.Literal literal) {
      return literal(literal);
    } else if (expression instanceof Expr.Name name) {
      columns.add(name.column());
      return SchemaName.quote(name.column());
    } else if (expression instanceof Expr.Operation call) {
      return operation(call.name(), call.arguments());
    } else if (expression instanceof Expr.Between || expression instanceof Expr.InList) {
      return membership(expression, "");
    } else if (expression instanceof Expr.Case choice) {
      return choice(choice);
    } else if (expression instanceof Expr.Cast cast) {
      return "cast(" + print(cast.value()) + " as " + castType(cast.type()) + ")";
    } else if (expression instanceof Expr.Collate collate) {
      return "(" + print(collate.value()) + " collate " + collate.collation() + ")";
    } else if (expression instanceof Expr.DateAdd add) {
      return "("
          + print(add.date())
          + (add.subtract() ? " - " : " + ")
          + "interval "
          + print(add.amount())
          + " "
          + add.unit().toLowerCase(Locale.ROOT)
          + ")";
    } else if (expression instanceof Expr.Extract extract) {
      return "extract("
          + extract.unit().toLowerCase(Locale.ROOT)
          + " from "
          + print(extract.value())
          + ")";
    } else if (expression instanceof Expr.Row row) {
      return list(row.values());
    } else if (expression instanceof Expr.JsonValue) {
      throw SqlException.notSupported("JSON_VALUE in a table's definition");
    }
    forbidden = forbidden != null ? forbidden : expression;
    return "NULL";
  }

  private String list(List<Expr> values) {
    return values.stream().map(this::print).collect(Collectors.joining(",", "(", ")"));
  }

  private String operation(String name, List<Expr> arguments) {
    functions.add(name);
    if (name.equals("and") || name.equals("or")) {
      return logic(name, arguments, false);
    }
    if (arguments.size() == 1) {
      Expr only = arguments.get(0);
      if (name.equals("not")) {
        return negation(only);
      }
      if (TESTS.containsKey(name)) {
        return test(name, only, "");
      }
      if (name.equals("negate")) {
        return "-" + list(arguments);
      }
    } else if (arguments.size() == 2) {
      if (INFIX.contains(name) || name.equals("div")) {
        return "("
            + print(arguments.get(0))
            + " "
            + name.replace("div", "DIV")
            + " "
            + print(arguments.get(1))
            + ")";
      }
      if (name.equals("member_of")) {
        return print(arguments.get(0)) + " member of " + list(arguments.subList(1, 2));
      }
      if (name.endsWith("trim")) {
        String side = name.equals("trim") ? "" : name.equals("ltrim") ? "leading " : "trailing ";
        return "trim(" + side + print(arguments.get(1)) + " from " + print(arguments.get(0)) + ")";
      }
    } else if (name.equals("like")) {
      return "("
          + print(arguments.get(0))
          + " like "
          + print(arguments.get(1))
          + " escape "
          + print(arguments.get(2))
          + ")";
    } else if (name.equals("timestampdiff")) {
      return name
          + "("
          + ((Expr.Literal) arguments.get(0)).text()
          + ","
          + print(arguments.get(1))
          + ","
          + print(arguments.get(2))
          + ")";
    }
    return SYNONYMS.getOrDefault(name, name) + list(arguments);
  }

  private String logic(String name, List<Expr> terms, boolean negated) {
    return terms.stream()
        .map(term -> negated ? negation(term) : condition(term))
        .collect(Collectors.joining(" " + name + " ", "(", ")"));
  }

  private String condition(Expr term) {
    return isPredicate(term) ? print(term) : "(0 <> " + print(term) + ")";
  }

  private String test(String name, Expr value, String not) {
    return "("
        + (name.equals("isnull") ? print(value) : condition(value))
        + " is "
        + not
        + TESTS.get(name)
        + ")";
  }

  /** MySQL pushes NOT into whatever has an opposite. */
  private String negation(Expr value) {
    if (value instanceof Expr.Between || value instanceof Expr.InList) {
      return membership(value, "not ");
    }
    if (value instanceof Expr.Operation call) {
      String opposite = OPPOSITES.get(call.name());
      if (opposite != null) {
        return INFIX.contains(opposite)
            ? operation(opposite, call.arguments())
            : logic(opposite, call.arguments(), true);
      }
      if (TESTS.containsKey(call.name()) && call.arguments().size() == 1) {
        return test(call.name(), call.arguments().get(0), "not ");
      }
    }
    return isPredicate(value) ? "(not(" + print(value) + "))" : "(0 = " + print(value) + ")";
  }

  private String membership(Expr test, String not) {
    if (test instanceof Expr.Between between) {
      return "("
          + print(between.value())
          + " "
          + not
          + "between "
          + print(between.low())
          + " and "
          + print(between.high())
          + ")";
    }
    Expr.InList in = (Expr.InList) test;
    return in.list().size() == 1
        ? operation(not.isEmpty() ? "=" : "<>", List.of(in.value(), in.list().get(0)))
        : "(" + print(in.value()) + " " + not + "in " + list(in.list()) + ")";
  }

  private String choice(Expr.Case choice) {
    StringBuilder text = new StringBuilder("(case ");
    if (choice.operand() != null) {
      text.append(print(choice.operand())).append(' ');
    }
    for (int i = 0; i < choice.conditions().size(); i++) {
      text.append("when ")
          .append(print(choice.conditions().get(i)))
          .append(" then ")
          .append(print(choice.results().get(i)))
          .append(' ');
    }
    if (choice.otherwise() != null) {
      text.append("else ").append(print(choice.otherwise())).append(' ');
    }
    return text.append("end)").toString();
  }

  private static String castType(DataType declared) {
    SqlType type = declared.type();
    if (type.kind().isString()) {
      String set =
          type.collation() == Collation.BINARY
              ? "binary"
              : Objects.requireNonNullElse(declared.characterSet(), "utf8mb4");
      return "char"
          + (type.length() == DataType.UNSTATED_LENGTH ? "" : "(" + type.length() + ")")
          + " charset "
          + set;
    }
    return type.kind() == TypeKind.BIGINT
        ? (type.unsigned() ? "unsigned" : "signed")
        : type.toString();
  }

  private static String literal(Expr.Literal literal) {
    byte[] value = literal.value();
    return switch (literal.kind()) {
      case INTEGER, DECIMAL, DOUBLE -> literal.text();
      case STRING ->
          "_"
              + Objects.requireNonNullElse(literal.characterSet(), "utf8mb4")
              + (Arrays.equals(literal.text().getBytes(UTF_8), value)
                  ? quoted(literal.text())
                  : " " + hexadecimal(value));
      case BITS -> hexadecimal(value);
      case DATE, TIME, TIMESTAMP -> literal.kind() + quoted(literal.text());
      case NULL -> "NULL";
      case TRUE -> "true";
      case FALSE -> "false";
    };
  }

  private static String quoted(String text) {
    return "'"
        + text.replace("\\", "\\\\")
            .replace("'", "\\'")
            .replace("\0", "\\0")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + "'";
  }

  private static String hexadecimal(byte[] value) {
    return value.length == 0 ? "X''" : "0x" + HexFormat.of().formatHex(value);
  }
}
