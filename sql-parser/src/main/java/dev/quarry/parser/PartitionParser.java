package dev.quarry.parser;

import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.ast.Expr;
import dev.quarry.parser.ast.PartitionClause;
import dev.quarry.parser.ast.TableName;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the clauses about partitions. */
final class PartitionParser {
  private final Parser parser;
  private final Tokens tokens;

  PartitionParser(Parser parser) {
    this.parser = parser;
    tokens = parser.tokens;
  }

  /** The names of {@code PARTITION (a, b)} after a table's, or none. */
  static List<String> selection(Tokens tokens) {
    return tokens.accept("PARTITION") ? tokens.parenthesizedList(tokens::name) : List.of();
  }

  /** Reads from after PARTITION BY. */
  PartitionClause by() {
    String method = tokens.accept("LINEAR") ? "LINEAR_" : "";
    tokens.require(
        tokens.atAny("HASH", "KEY") || (method.isEmpty() && tokens.atAny("RANGE", "LIST")));
    method += tokens.nextWord();
    boolean oldHash = false;
    Expr expression = null;
    List<String> columns = List.of();
    if (method.endsWith("KEY")) {
      if (tokens.accept("ALGORITHM")) {
        tokens.expect('=');
        long algorithm = tokens.integer();
        tokens.require(algorithm == 1 || algorithm == 2);
        oldHash = algorithm == 1;
      }
      columns = tokens.arguments(tokens::name);
    } else if (!method.endsWith("HASH") && tokens.acceptAny("COLUMNS", "FIELDS")) {
      method += "_COLUMNS";
      columns = tokens.parenthesizedList(tokens::name);
    } else {
      tokens.expect('(');
      expression = parser.expressions.arithmetic();
      tokens.expect(')');
    }
    long count = 0;
    if (tokens.accept("PARTITIONS") && (count = tokens.integer()) == 0) {
      throw new SqlException(ErrorCode.NO_PARTITIONS);
    }
    tokens.refuse("subpartitions", "SUBPARTITION");
    List<PartitionClause.Definition> partitions = definitions();
    tokens.require(count == 0 || partitions.isEmpty() || count == partitions.size());
    return new PartitionClause.By(method, oldHash, expression, columns, count, partitions);
  }

  /** Whether a clause follows that must stand alone in its ALTER TABLE. */
  boolean atChange() {
    return tokens.atAny("ADD", "DROP", "TRUNCATE", "REBUILD", "COALESCE", "REORGANIZE")
        && tokens.peek(1).is("PARTITION");
  }

  PartitionClause change() {
    String verb = verb();
    return switch (verb) {
      case "ADD" ->
          tokens.accept("PARTITIONS")
              ? new PartitionClause.Add(tokens.integer(), List.of())
              : new PartitionClause.Add(0, definitions());
      case "DROP" -> new PartitionClause.Drop(tokens.list(tokens::name));
      case "TRUNCATE" -> new PartitionClause.Truncate(namesOrAll());
      case "REBUILD" -> new PartitionClause.Rebuild(namesOrAll());
      case "COALESCE" -> new PartitionClause.Coalesce(tokens.integer());
      default -> reorganize();
    };
  }

  /** Null unless ANALYZE, CHECK or OPTIMIZE PARTITION follows. */
  @Nullable Ddl maintenance(TableName table) {
    return tokens.atAny("ANALYZE", "CHECK", "OPTIMIZE") && tokens.peek(1).is("PARTITION")
        ? new Ddl.Maintain(Ddl.Operation.valueOf(verb()), List.of(table), namesOrAll())
        : null;
  }

  private String verb() {
    String verb = tokens.nextWord();
    tokens.expect("PARTITION");
    tokens.acceptAny("NO_WRITE_TO_BINLOG", "LOCAL");
    return verb;
  }

  private List<String> namesOrAll() {
    return tokens.accept("ALL") ? List.of() : tokens.list(tokens::name);
  }

  private PartitionClause reorganize() {
    if (tokens.atStatementEnd()) {
      return new PartitionClause.Reorganize(List.of(), List.of());
    }
    List<String> names = tokens.list(tokens::name);
    tokens.expect("INTO");
    return new PartitionClause.Reorganize(names, tokens.parenthesizedList(this::definition));
  }

  private List<PartitionClause.Definition> definitions() {
    return tokens.at('(') && tokens.peek(1).is("PARTITION")
        ? tokens.parenthesizedList(this::definition)
        : List.of();
  }

  private PartitionClause.Definition definition() {
    tokens.expect("PARTITION");
    String name = tokens.name();
    PartitionClause.Form form = PartitionClause.Form.NONE;
    List<List<Expr>> values = List.of();
    if (tokens.accept("VALUES", "LESS")) {
      tokens.expect("THAN");
      form = PartitionClause.Form.LESS_THAN;
      values =
          List.of(tokens.at("MAXVALUE") ? List.of(bound()) : tokens.parenthesizedList(this::bound));
    } else if (tokens.accept("VALUES", "IN")) {
      form = PartitionClause.Form.IN;
      values =
          tokens.parenthesizedList(
              tokens.peek(1).isSymbol('(')
                  ? this::row
                  : () -> List.of(parser.expressions.arithmetic()));
    }
    String comment = "";
    long maxRows = 0;
    long minRows = 0;
    while (true) {
      if (option("COMMENT")) {
        comment = tokens.string();
      } else if (option("MAX_ROWS")) {
        maxRows = tokens.integer();
      } else if (option("MIN_ROWS")) {
        minRows = tokens.integer();
      } else if (tokens.accept("STORAGE") || tokens.at("ENGINE")) {
        tokens.require(option("ENGINE"));
        tokens.anyName();
      } else if (option("TABLESPACE")) {
        if (!tokens.anyName().equals("innodb_file_per_table")) {
          throw SqlException.notSupported("TABLESPACE");
        }
      } else {
        break;
      }
    }
    tokens.refuse(tokens.word() + " of a partition", "DATA", "INDEX", "NODEGROUP");
    tokens.refuse("subpartitions", "(");
    return new PartitionClause.Definition(
        name,
        form,
        values,
        comment,
        (maxRows == 0 ? "" : " MAX_ROWS = " + maxRows)
            + (minRows == 0 ? "" : " MIN_ROWS = " + minRows));
  }

  private boolean option(String name) {
    boolean found = tokens.accept(name);
    if (found) {
      tokens.accept('=');
    }
    return found;
  }

  private Expr bound() {
    return tokens.accept("MAXVALUE") ? PartitionClause.MAXVALUE : parser.expressions.arithmetic();
  }

  private List<Expr> row() {
    List<Expr> row = tokens.parenthesizedList(parser.expressions::arithmetic);
    tokens.require(row.size() > 1);
    return row;
  }
}
