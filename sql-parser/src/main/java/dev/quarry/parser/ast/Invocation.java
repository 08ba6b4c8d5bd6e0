package dev.quarry.parser.ast;

import dev.quarry.types.file.FileFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that has another run, and does something of its own with it. */
public sealed interface Invocation extends Statement {
  /** SELECT ... INTO user or local variables, or with no variables DO. */
  record SelectInto(Query query, List<Expr> variables) implements Invocation {}

  /** CALL. */
  record Call(TableName procedure, List<Expr> arguments) implements Invocation {}

  /** SELECT ... INTO OUTFILE or DUMPFILE. */
  record Export(Query query, Outfile file) implements Invocation {}

  /** A file to write: in a format, with MySQL's separators, or with neither as a DUMPFILE. */
  record Outfile(String path, @Nullable FileFormat format, Dml.@Nullable FileFormat separators) {}

  /** A query with SQL_CALC_FOUND_ROWS. */
  record CountedSelect(Query query) implements Invocation {}

  /** PREPARE, from a string or a user variable. Names are in lower case, here and below. */
  record Prepare(String name, Expr text) implements Invocation {}

  /** EXECUTE, with the user variables of its USING clause. */
  record Execute(String name, List<String> variables) implements Invocation {}

  /** DEALLOCATE PREPARE. */
  record Deallocate(String name) implements Invocation {}
}
