package dev.quarry.engine.ddl.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.quarry.expression.ComparisonOperators;
import dev.quarry.parser.ast.DataType;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.JsonColumn;
import dev.quarry.parser.ast.LiteralKind;
import dev.quarry.types.Lists;
import dev.quarry.types.SqlType;
import dev.quarry.types.TypeKind;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints scalar expressions as MySQL does. The text means the same under every sql_mode. */
public abstract class ExpressionText {
  private static final Set<String> INFIX =
      Set.of(
          "=", "<>", "<", "<=", ">", ">=", "<=>", "+", "-", "*", "/", "%", "&", "|", "^", "<<",
          ">>", "xor", "like");
  private static final Set<String> PREDICATES =
      Set.of(
          """
          = <> < <= > >= <=> and or xor not like regexp_like isnull istrue isfalse member_of json_valid
          json_contains json_contains_path json_overlaps json_schema_valid is_ipv4 is_ipv6 is_ipv4_compat
          is_ipv4_mapped is_uuid
          st_contains st_crosses st_disjoint st_equals st_intersects st_overlaps st_touches st_within
          st_isclosed st_isempty st_issimple st_isvalid mbrcontains mbrcoveredby mbrcovers mbrdisjoint
          mbrequals mbrintersects mbroverlaps mbrtouches mbrwithin
          """
              .split("\\s+"));
  private static final Map<String, String> DUALS = Map.of("and", "or", "or", "and");
  private static final Map<String, String> TESTS =
      Map.of("isnull", "null", "istrue", "true", "isfalse", "false");
  private static final Map<String, String> SYNONYMS =
      Splitter.on(CharMatcher.whitespace())
          .omitEmptyStrings()
          .withKeyValueSeparator('=')
          .split(
              """
          atan2=atan ceil=ceiling character_length=char_length day=dayofmonth json_merge=json_merge_preserve
          lcase=lower mid=substr octet_length=length power=pow schema=database session_user=user sha1=sha
          substring=substr system_user=user ucase=upper
          """);

  abstract String name(Expr.Name name);

  /** What goes before a string that names no character set. */
  abstract String introducer();

  /**
   * A part that is no plain function of one row, such as an aggregate, a subquery or a variable.
   */
  abstract String other(Expr expression);

  /** Whether MySQL takes it for a truth value, where any other is compared with zero. */
  public static boolean isPredicate(Expr expression) {
    return expression instanceof Expr.Between
        || expression instanceof Expr.InList
        || expression instanceof Expr.Exists
        || expression instanceof Expr.Quantified
        || (expression instanceof Expr.Operation call && PREDICATES.contains(call.name()))
        || (expression instanceof Expr.Literal literal
            && (literal.kind() == LiteralKind.TRUE || literal.kind() == LiteralKind.FALSE));
  }

  String print(Expr expression) {
    if (expression instanceof Expr.Literal literal) {
      return literal(literal);
    } else if (expression instanceof Expr.Name name) {
      return name(name);
    } else if (expression instanceof Expr.Operation call) {
      return operation(call.name(), call.arguments());
    } else if (expression instanceof Expr.Between || expression instanceof Expr.InList) {
      return membership(expression, "");
    } else if (expression instanceof Expr.Case choice) {
      return choice(choice);
    } else if (expression instanceof Expr.Cast cast) {
      return cast(cast);
    } else if (expression instanceof Expr.Collate collate) {
      return "("
          + print(collate.value())
          + " collate "
          + Collation.named(collate.collation()).sqlName()
          + ")";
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
    } else if (expression instanceof Expr.Match match) {
      return "(match "
          + joined(List.copyOf(match.columns()))
          + " against ("
          + print(match.query())
          + switch (match.mode()) {
            case NATURAL_LANGUAGE -> "))";
            case BOOLEAN -> " in boolean mode))";
            case QUERY_EXPANSION -> " with query expansion))";
          };
    } else if (expression instanceof Expr.Row row) {
      return list(row.values());
    } else if (expression instanceof Expr.JsonValue json) {
      JsonColumn.AtPath column = json.column();
      String type =
          column.type().collation() == null || column.type().collation().isEmpty()
              ? " returning " + castType(column.type())
              : "";
      return "json_value("
          + print(json.document())
          + ", "
          + print(column.path())
          + type
          + fallbacks(column)
          + ")";
    } else if (expression instanceof Expr.Default word && word.column() != null) {
      return "default(" + print(word.column()) + ")";
    }
    return other(expression);
  }

  final String joined(List<Expr> values) {
    return values.stream().map(this::print).collect(Collectors.joining(","));
  }

  private String list(List<Expr> values) {
    return "(" + joined(values) + ")";
  }

  private String operation(String name, List<Expr> arguments) {
    int count = arguments.size();
    if (name.equals("and") || name.equals("or")) {
      return logic(name, arguments, false);
    } else if (count == 1 && name.equals("not")) {
      return negation(arguments.get(0));
    } else if (count == 1 && TESTS.containsKey(name)) {
      return test(name, arguments.get(0), "");
    } else if (name.equals(Expr.Cast.TO_ARRAY)) {
      Expr.Cast cast = (Expr.Cast) arguments.get(0);
      return "cast(" + print(cast.value()) + " as " + elementType(cast.type()) + " array)";
    } else if (name.equals(Expr.Cast.CHAR_USING)) {
      Expr.Cast cast = (Expr.Cast) arguments.get(0);
      List<String> codes = Lists.map(((Expr.Operation) cast.value()).arguments(), this::print);
      return "char(" + String.join(",", codes) + " using " + characterSet(cast.type()) + ")";
    } else if (count == 1 && name.equals("negate")) {
      return "-" + list(arguments);
    } else if (count == 2 && name.equals("xor")) {
      return "(" + condition(arguments.get(0)) + " xor " + condition(arguments.get(1)) + ")";
    } else if (count == 2 && (INFIX.contains(name) || name.equals("div"))) {
      return "("
          + print(arguments.get(0))
          + " "
          + name.replace("div", "DIV")
          + " "
          + print(arguments.get(1))
          + ")";
    } else if (count == 2 && name.equals("member_of")) {
      return print(arguments.get(0)) + " member of " + list(arguments.subList(1, 2));
    } else if (count == 2 && name.endsWith("trim")) {
      String side = name.equals("trim") ? "" : name.equals("ltrim") ? "leading " : "trailing ";
      return "trim(" + side + print(arguments.get(1)) + " from " + print(arguments.get(0)) + ")";
    } else if (name.equals("like")) {
      return "("
          + print(arguments.get(0))
          + " like "
          + print(arguments.get(1))
          + " escape "
          + print(arguments.get(2))
          + ")";
    } else if (name.equals("timestampdiff") || name.equals("get_format")) {
      return name
          + "("
          + ((Expr.Literal) arguments.get(0)).text()
          + (count == 2 ? ", " : ",")
          + joined(arguments.subList(1, count))
          + ")";
    }
    String rewritten =
        count == 1
            ? rewritten(name, arguments.get(0))
            : count == 2 ? rewritten(name, arguments.get(0), arguments.get(1)) : null;
    return rewritten != null ? rewritten : SYNONYMS.getOrDefault(name, name) + list(arguments);
  }

  /** The functions that MySQL turns into others. */
  private @Nullable String rewritten(String name, Expr argument) {
    return switch (name) {
      case "bin" -> "conv(" + print(argument) + ",10,2)";
      case "oct" -> "conv(" + print(argument) + ",10,8)";
      case "date", "time" -> "cast(" + print(argument) + " as " + name + ")";
      case "weekofyear" -> "week(" + print(argument) + ",3)";
      case "round", "week", "yearweek" -> name + "(" + print(argument) + ",0)";
      default -> null;
    };
  }

  private @Nullable String rewritten(String name, Expr first, Expr second) {
    return switch (name) {
      case "instr" -> "locate" + list(List.of(second, first));
      case "datediff" -> "(to_days(" + print(first) + ") - to_days(" + print(second) + "))";
      case "from_unixtime" ->
          "date_format(from_unixtime(" + print(first) + ")," + print(second) + ")";
      case "json_length" -> "json_length(json_extract" + list(List.of(first, second)) + ")";
      default -> null;
    };
  }

  private String logic(String name, List<Expr> terms, boolean negated) {
    return flattened(negated ? requireNonNull(DUALS.get(name)) : name, terms)
        .map(term -> negated ? negation(term) : condition(term))
        .collect(Collectors.joining(" " + name + " ", "(", ")"));
  }

  private static Stream<Expr> flattened(String operator, List<Expr> terms) {
    return terms.stream()
        .flatMap(
            term ->
                term instanceof Expr.Operation call && call.name().equals(operator)
                    ? flattened(operator, call.arguments())
                    : Stream.of(term));
  }

  /** An expression where a truth value is wanted. */
  String condition(Expr term) {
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
      String opposite = ComparisonOperators.opposite(call.name());
      if (opposite != null) {
        return operation(opposite, call.arguments());
      }
      String dual = DUALS.get(call.name());
      if (dual != null) {
        return logic(dual, call.arguments(), true);
      }
      if (call.name().equals("not")) {
        return condition(call.arguments().get(0));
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

  private String cast(Expr.Cast cast) {
    return cast.using()
        ? "convert(" + print(cast.value()) + " using " + characterSet(cast.type()) + ")"
        : "cast(" + print(cast.value()) + " as " + castType(cast.type()) + ")";
  }

  private static String elementType(DataType declared) {
    SqlType type = declared.type();
    if (type.kind().isString()) {
      return (characterSet(declared).equals("binary") ? "binary(" : "char(") + type.length() + ")";
    }
    return castType(declared).replace(",", ", ");
  }

  private static String castType(DataType declared) {
    SqlType type = declared.type();
    if (type.kind().isString()) {
      return "char"
          + (type.length() == DataType.UNSTATED_LENGTH ? "" : "(" + type.length() + ")")
          + " charset "
          + characterSet(declared)
          + (DataType.BINARY_ATTRIBUTE.equals(declared.collation()) ? " binary" : "");
    }
    return type.kind() == TypeKind.BIGINT
        ? (type.unsigned() ? "unsigned" : "signed")
        : type.toString();
  }

  private static String characterSet(DataType declared) {
    return (declared.characterSet() == null
            ? declared.type().collation().characterSet()
            : CharacterSet.named(declared.characterSet()))
        .sqlName();
  }

  /** ON EMPTY and ON ERROR, unless they ask for NULL. */
  final String fallbacks(JsonColumn.AtPath column) {
    return fallback(column.onEmpty(), " on empty") + fallback(column.onError(), " on error");
  }

  private String fallback(JsonColumn.Fallback fallback, String occasion) {
    return fallback.value() != null
        ? " default " + print(fallback.value()) + occasion
        : fallback.error() ? " error" + occasion : "";
  }

  private String literal(Expr.Literal literal) {
    return switch (literal.kind()) {
      case DOUBLE -> literal.text();
      case INTEGER, DECIMAL -> new BigDecimal(literal.text()).toPlainString();
      case STRING -> string(literal);
      case BITS -> hexadecimal(literal.value());
      case DATE, TIME, TIMESTAMP -> literal.kind() + quoted(literal.text());
      case NULL -> "NULL";
      case TRUE -> "true";
      case FALSE -> "false";
    };
  }

  private String string(Expr.Literal literal) {
    String set = literal.characterSet();
    String prefix = set == null ? introducer() : "_" + CharacterSet.named(set).sqlName();
    return Arrays.equals(literal.text().getBytes(UTF_8), literal.value())
        ? prefix + quoted(literal.text())
        : (prefix.isEmpty() ? "_binary" : prefix) + " " + hexadecimal(literal.value());
  }

  private static String quoted(String text) {
    return "'"
        + text.replace("\\", "\\\\")
            .replace("'", "\\'")
            .replace("\0", "\\0")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\032", "\\Z")
        + "'";
  }

  private static String hexadecimal(byte[] value) {
    return value.length == 0 ? "X''" : "0x" + HexFormat.of().formatHex(value);
  }
}
