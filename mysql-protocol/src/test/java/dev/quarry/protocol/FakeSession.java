package dev.quarry.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import dev.quarry.types.text.Slice;
import dev.quarry.types.vector.BytesVector;
import dev.quarry.types.vector.ColumnChunk;
import dev.quarry.types.vector.Parameters;
import dev.quarry.types.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Answers a few made-up statements. A prepared one returns its parameters as a row. */
class FakeSession implements SessionHandler, Account {
  static final int MAX_PACKET_BYTES = 20 << 20;
  static final String PASSWORD = "a password that is longer than the nonce";

  private static final List<ResultColumn> ONE_STRING =
      List.of(ResultColumn.computed("text", SqlType.varchar(10), true));

  final CountDownLatch started = new CountDownLatch(1);
  final CountDownLatch cancelled = new CountDownLatch(1);
  final CountDownLatch closed = new CountDownLatch(1);
  final AtomicLong rowsWritten = new AtomicLong();
  private String user = "";

  @Override
  public int id() {
    return 1;
  }

  @Override
  public Account account(String name) {
    user = name;
    return name.equals("nobody") ? null : this;
  }

  @Override
  public boolean isNative() {
    return false;
  }

  @Override
  public byte[] digest() {
    byte[] once = Hashing.sha256().hashString(PASSWORD, UTF_8).asBytes();
    return user.equals("cached") ? Hashing.sha256().hashBytes(once).asBytes() : null;
  }

  @Override
  public boolean hasPassword(byte[] password) {
    return new String(password, UTF_8).equals(user.equals("open") ? "" : PASSWORD);
  }

  @Override
  public void logIn(Login login) {}

  @Override
  public boolean query(Slice sql, boolean allowsSeveral, Reply reply) {
    String[] statements = allowsSeveral ? sql.toString().split(";") : new String[] {sql.toString()};
    for (int i = 0; i < statements.length; i++) {
      reply.setMoreResults(i < statements.length - 1);
      if (!run(statements[i], reply)) {
        return false;
      }
    }
    return true;
  }

  private boolean run(String statement, Reply reply) {
    String[] words = statement.split(" ", 2);
    if (!reply.mayBlock() && Set.of("LOAD", "PEEK", "WAIT").contains(words[0])) {
      return false;
    }
    try {
      // The driver opens with a SELECT of variables after a comment.
      switch (words[0].equals("/*") ? "SELECT" : words[0]) {
        case "ECHO" -> {
          return repeat(words[1], 1, reply);
        }
        case "SELECT" -> {
          return words[1].equals("many")
              ? repeat("x".repeat(1000), 100_000, reply)
              : repeat("0", 1, reply);
        }
        case "LOAD" ->
            reply.ok(reply.requestFile("file").transferTo(OutputStream.nullOutputStream()), 0, "");
        case "PEEK" ->
            throw new SqlException(ErrorCode.UNKNOWN_ERROR, reply.requestFile("file").read());
        case "WAIT" -> {
          started.countDown();
          cancelled.await();
          throw new SqlException(ErrorCode.QUERY_INTERRUPTED);
        }
        case "SYNC" -> {
          reply.ok(1, 0, "");
          CompletableFuture<Void> sync = new CompletableFuture<>();
          reply.holdUntil(sync);
          new Thread(
                  words[1].equals("fails")
                      ? () -> sync.completeExceptionally(new IOException())
                      : () -> sync.complete(null))
              .start();
        }
        default -> reply.ok(0, 0, "");
      }
      return true;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean repeat(String text, int count, Reply reply) {
    BytesVector value = new BytesVector();
    value.append(text);
    reply.beginRows(ONE_STRING);
    for (int i = 0; i < count; i++) {
      if (!reply.rows(new ColumnChunk(1, value))) {
        return false;
      }
      rowsWritten.incrementAndGet();
    }
    reply.endRows();
    return true;
  }

  @Override
  public PreparedCommand prepare(Slice sql) {
    int count = (int) sql.toString().chars().filter(character -> character == '?').count();
    Parameters parameters = new Parameters(count);
    return new PreparedCommand() {
      @Override
      public Parameters parameters() {
        return parameters;
      }

      @Override
      public void close() {}

      @Override
      public List<SqlType> parameterTypes() {
        return Collections.nCopies(count, SqlType.varchar(0));
      }

      @Override
      public List<ResultColumn> columns() {
        return Collections.nCopies(count, ONE_STRING.get(0));
      }

      @Override
      public boolean execute(Reply reply) {
        reply.beginRows(
            IntStream.range(0, count)
                .mapToObj(i -> ResultColumn.computed("p" + i, parameters.type(i), true))
                .toList());
        if (!reply.rows(
            new ColumnChunk(
                1, IntStream.range(0, count).mapToObj(parameters::value).toArray(Vector[]::new)))) {
          return false;
        }
        reply.endRows();
        return true;
      }
    };
  }

  @Override
  public void useDatabase(String name) {}

  @Override
  public List<ResultColumn> columnsOf(String table) {
    return ONE_STRING;
  }

  @Override
  public void reset() {}

  @Override
  public boolean inTransaction() {
    return false;
  }

  @Override
  public boolean isAutocommit() {
    return true;
  }

  @Override
  public int warningCount() {
    return 0;
  }

  @Override
  public Collation collation() {
    return Collation.UTF8MB4_0900_AI_CI;
  }

  @Override
  public void cancel() {
    cancelled.countDown();
  }

  @Override
  public void close() {
    closed.countDown();
  }

  @Override
  public CharacterSet resultCharacterSet() {
    return CharacterSet.UTF8MB4;
  }

  @Override
  public long limit(Limit limit) {
    return limit == Limit.PACKET_BYTES ? MAX_PACKET_BYTES : 100;
  }

  @Override
  public String statistics() {
    return "";
  }

  @Override
  public StateChanges takeStateChanges() {
    return null;
  }

  @Override
  public boolean takesBackslashesLiterally() {
    return false;
  }

  @Override
  public boolean labelsTextAsBinary() {
    return false;
  }
}
