package dev.quarry.types.vector;

import dev.quarry.types.SqlType;

/** The values of a statement's parameters, each a vector of one row. Reused between executions. */
public final class Parameters {
  private final SqlType[] types;
  private final Vector[] values;

  /** That many NULLs. */
  public Parameters(int count) {
    types = new SqlType[count];
    values = new Vector[count];
    for (int i = 0; i < count; i++) {
      types[i] = SqlType.NULL;
      values[i] = new LongVector();
      values[i].appendNull();
    }
  }

  public int count() {
    return types.length;
  }

  public SqlType type(int index) {
    return types[index];
  }

  public Vector value(int index) {
    return values[index];
  }

  /** Gives a parameter its type, and returns the empty vector to append its value to. */
  public Vector set(int index, SqlType type) {
    SqlType old = types[index];
    if (old.representation() != type.representation()
        || old.workingScale() != type.workingScale()) {
      values[index] = Vector.of(type);
    }
    types[index] = type;
    values[index].clear();
    return values[index];
  }
}
