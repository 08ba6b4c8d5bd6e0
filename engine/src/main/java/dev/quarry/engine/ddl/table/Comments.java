package dev.quarry.engine.ddl.table;

import dev.quarry.expression.EvaluationContext;
import dev.quarry.expression.Warning;
import dev.quarry.types.SqlMode;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;

/** What may have a comment, with MySQL's limit on its characters. */
enum Comments {
  TABLE(2048, ErrorCode.TABLE_COMMENT_TOO_LONG),
  COLUMN(1024, ErrorCode.COLUMN_COMMENT_TOO_LONG),
  INDEX(1024, ErrorCode.INDEX_COMMENT_TOO_LONG),
  PARTITION(1024, ErrorCode.PARTITION_COMMENT_TOO_LONG);

  private final int limit;
  private final ErrorCode whenLonger;

  Comments(int limit, ErrorCode whenLonger) {
    this.limit = limit;
    this.whenLonger = whenLonger;
  }

  /** Outside strict mode, a longer comment is cut with a warning. */
  String checked(String comment, String owner, EvaluationContext evaluation) {
    if (comment.codePointCount(0, comment.length()) <= limit) {
      return comment;
    } else if (SqlMode.isStrict(evaluation.sqlMode())) {
      throw new SqlException(whenLonger, owner, limit);
    }
    evaluation.report(Warning.Level.WARNING, whenLonger, owner, limit);
    return comment.substring(0, comment.offsetByCodePoints(0, limit));
  }
}
