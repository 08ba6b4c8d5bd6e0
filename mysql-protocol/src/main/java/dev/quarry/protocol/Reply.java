package dev.quarry.protocol;

import static java.util.Objects.requireNonNull;

import dev.quarry.types.ResultColumn;
import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.vector.Chunk;
import dev.quarry.types.vector.Vector;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.io.InputStream;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one command. On the event loop it is gathered whole and sent with one write. On a
 * worker, rows go out as they come, and the writer waits for a slow client.
 *
 * <p>Each statement answers with {@link #ok(long, long, String)}, or with {@link #beginRows}, any
 * number of {@link #rows} and {@link #endRows}.
 */
public final class Reply {
  private static final int OK = 0x00;
  private static final int LOCAL_FILE = 0xFB;
  private static final int EOF = 0xFE;
  private static final int ERROR = 0xFF;

  private static final int IN_TRANSACTION = 1;
  private static final int AUTOCOMMIT = 1 << 1;
  private static final int MORE_RESULTS = 1 << 3;
  private static final int CURSOR_EXISTS = 1 << 6;
  private static final int LAST_ROW_SENT = 1 << 7;
  private static final int NO_BACKSLASH_ESCAPES = 1 << 9;
  private static final int OUT_PARAMETERS = 1 << 12;
  private static final int STATE_CHANGED = 1 << 14;

  private static final int BATCH_BYTES = 128 << 10;
  private static final int MAX_GATHERED_BYTES = 256 << 10;
  private static final int MAX_MESSAGE_CHARACTERS = 512;
  private static final int CACHED_DEFINITIONS = 128;

  private final Connection connection;
  private final Channel channel;
  private final SessionHandler handler;
  private final PacketWriter out = new PacketWriter();
  private final IdentityHashMap<List<ResultColumn>, ColumnDefinitions> definitions =
      new IdentityHashMap<>();
  private final BiConsumer<@Nullable Void, @Nullable Throwable> release = this::release;
  private ColumnDefinitions current = ColumnDefinitions.of(List.of(), CharacterSet.BINARY, false);
  private SqlType[] types = {};
  private Vector[] vectors = {};
  private int capabilities;

  private boolean mayBlock;
  private boolean binaryRows;
  private boolean moreResults;
  private boolean outParameters;
  private boolean held;
  private boolean lost;
  private @Nullable ChannelFuture lastWrite;
  private @Nullable Upload upload;
  private @Nullable RowCursor cursor;

  Reply(Connection connection, Channel channel, SessionHandler handler) {
    this.connection = connection;
    this.channel = channel;
    this.handler = handler;
  }

  /** False on the event loop. */
  public boolean mayBlock() {
    return mayBlock;
  }

  /** Says whether another statement's result follows the one that is written next. */
  public void setMoreResults(boolean more) {
    moreResults = more;
  }

  /** Whether the client can read the results of a procedure's queries, before that of its CALL. */
  public boolean takesInnerResults() {
    return has(binaryRows ? Capabilities.PS_MULTI_RESULTS : Capabilities.MULTI_RESULTS)
        || (!binaryRows && has(Capabilities.MULTI_STATEMENTS));
  }

  /** The values of a prepared CALL's OUT parameters, which come before its OK. */
  public void outParameters(List<ResultColumn> columns, Chunk row) {
    moreResults = true;
    outParameters = true;
    beginRows(columns);
    rows(row);
    endRows();
    outParameters = false;
  }

  /** The answer of a statement that returns no rows. */
  public void ok(long affectedRows, long lastInsertId, String info) {
    endUpload();
    StateChanges changes = has(Capabilities.SESSION_TRACK) ? handler.takeStateChanges() : null;
    writeOk(OK, affectedRows, lastInsertId, changes == null ? 0 : STATE_CHANGED);
    if (!info.isEmpty() || changes != null) {
      out.writeSized(info);
    }
    if (changes != null) {
      changes.writeTo(out);
    }
    out.end();
  }

  /** Starts a result. Passing the same list each time spares encoding it again. */
  public void beginRows(List<ResultColumn> columns) {
    ColumnDefinitions known = definitions.get(columns);
    CharacterSet set = handler.resultCharacterSet();
    boolean asBinary = handler.labelsTextAsBinary();
    if (known == null || known.set() != set || known.asBinary() != asBinary) {
      known = ColumnDefinitions.of(columns, set, asBinary);
      if (definitions.size() == CACHED_DEFINITIONS) {
        definitions.clear();
      }
      definitions.put(columns, known);
    }
    current = known;
    types = known.types();
    if (vectors.length < types.length) {
      vectors = new Vector[types.length];
    }
    if (cursor == null) {
      out.begin().writeLength(types.length).end();
      writeDefinitions(known);
    }
  }

  /**
   * Writes the rows of a chunk.
   *
   * @return false if, on the event loop, the result has grown too large to gather. The statement
   *     must then start again on a worker
   */
  public boolean rows(Chunk chunk) {
    for (int i = 0; i < types.length; i++) {
      vectors[i] = chunk.column(i);
    }
    for (int i : current.converted()) {
      vectors[i] = ResultText.convert(vectors[i], current.columns().get(i).type(), current.set());
    }
    for (int row = 0; row < chunk.size(); row++) {
      if (binaryRows) {
        RowEncoder.writeBinary(vectors, types, row, cursor == null ? out : cursor.nextRow());
      } else {
        RowEncoder.writeText(vectors, types, row, out);
      }
      if (out.bytes().length() >= (mayBlock ? BATCH_BYTES : MAX_GATHERED_BYTES)) {
        if (!mayBlock) {
          return false;
        }
        stream();
      }
    }
    return true;
  }

  public void endRows() {
    Arrays.fill(vectors, 0, types.length, null);
    if (cursor != null) {
      cursor.endRows();
      out.begin().writeLength(types.length).end();
      out.writePackets(current.packets());
    }
    writeEnd(cursor == null ? 0 : CURSOR_EXISTS);
  }

  private void writeEnd(int flags) {
    if (has(Capabilities.DEPRECATE_EOF)) {
      writeOk(EOF, 0, 0, flags);
      out.end();
    } else {
      writeEof(flags);
    }
  }

  /** Has the answer hold only the result's columns. */
  void keepRowsIn(RowCursor rows) {
    cursor = rows;
  }

  /**
   * Sends some of a cursor's rows, and returns whether it stays open. As in MySQL, it ends at the
   * first row that is asked for and not there.
   */
  boolean fetch(RowCursor rows, long count) {
    long sent = 0;
    for (; sent < count && rows.hasRows(); sent++) {
      rows.moveRowTo(out);
      if (out.bytes().length() >= BATCH_BYTES) {
        stream();
      }
    }
    writeEnd(sent == count ? CURSOR_EXISTS : LAST_ROW_SENT);
    return sent == count;
  }

  /** Asks the client for a file, as LOAD DATA LOCAL does. Only on a worker. */
  public InputStream requestFile(String name) {
    if (!has(Capabilities.LOCAL_FILES)) {
      throw new SqlException(ErrorCode.LOCAL_FILES_DISABLED);
    }
    Upload file = new Upload(connection, channel);
    connection.receive(file);
    out.begin().writeByte(LOCAL_FILE).writeText(name).end();
    stream();
    upload = file;
    return file;
  }

  /**
   * Keeps the end of the answer back until a commit is durable: on the event loop without waiting,
   * on a worker by waiting. If that fails the outcome is unknown, so the connection is dropped.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // the callback deals with a failure
  public void holdUntil(CompletableFuture<Void> durable) {
    if (durable.isDone() && !durable.isCompletedExceptionally()) {
      return;
    }
    if (!mayBlock) {
      held = true;
      durable.whenComplete(release);
      return;
    }
    try {
      durable.join();
    } catch (CompletionException failure) {
      lost = true;
      throw new SqlException(ErrorCode.STORAGE_ERROR, failure);
    }
  }

  private void release(@Nullable Void unused, @Nullable Throwable failure) {
    lost = failure != null;
    connection.resume();
  }

  boolean isHeld() {
    return held;
  }

  void setCapabilities(int agreed) {
    capabilities = agreed;
  }

  private boolean has(int capability) {
    return (capabilities & capability) != 0;
  }

  void begin(int sequence, boolean onWorker) {
    out.clear();
    out.setSequence(sequence);

    mayBlock = onWorker;
    binaryRows = false;
    moreResults = false;
    outParameters = false;
    held = false;
    cursor = null;
  }

  void useBinaryRows() {
    binaryRows = true;
  }

  /** Opens a packet of the caller's own making. */
  PacketWriter packet() {
    return out.begin();
  }

  void ok() {
    ok(0, 0, "");
  }

  void error(SqlException error) {
    endUpload();
    Arrays.fill(vectors, null);
    String message = requireNonNull(error.getMessage());
    out.begin()
        .writeByte(ERROR)
        .writeInteger(error.number(), 2)
        .writeByte('#')
        .writeText(error.sqlState())
        .bytes()
        .append(
            ResultText.convert(
                message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARACTERS)),
                handler.resultCharacterSet()));
    out.end();
  }

  void prepared(int id, PreparedCommand command) {
    out.begin()
        .writeByte(OK)
        .writeInteger(id, 4)
        .writeInteger(command.columns().size(), 2)
        .writeInteger(command.parameters().count(), 2)
        .writeZeros(3)
        .end();
    if (command.parameters().count() > 0) {
      writeDefinitions(
          ColumnDefinitions.of(
              command.parameterTypes().stream()
                  .map(type -> ResultColumn.computed("?", type, true))
                  .toList(),
              handler.resultCharacterSet(),
              handler.labelsTextAsBinary()));
    }
    if (!command.columns().isEmpty()) {
      writeDefinitions(
          ColumnDefinitions.of(
              command.columns(), handler.resultCharacterSet(), handler.labelsTextAsBinary()));
    }
  }

  void fieldList(List<ResultColumn> columns) {
    for (ResultColumn column : columns) {
      ColumnDefinitions.write(
              column, handler.resultCharacterSet(), handler.labelsTextAsBinary(), out.begin())
          .writeSized("")
          .end();
    }
    endRows();
  }

  private void writeDefinitions(ColumnDefinitions columns) {
    out.writePackets(columns.packets());
    if (!has(Capabilities.DEPRECATE_EOF)) {
      writeEof(0);
    }
  }

  private void writeOk(int header, long affectedRows, long lastInsertId, int flags) {
    out.begin()
        .writeByte(header)
        .writeLength(affectedRows)
        .writeLength(lastInsertId)
        .writeInteger(status() | flags, 2)
        .writeInteger(warnings(), 2);
  }

  private void writeEof(int flags) {
    out.begin().writeByte(EOF).writeInteger(warnings(), 2).writeInteger(status() | flags, 2).end();
  }

  int status() {
    return (handler.inTransaction() ? IN_TRANSACTION : 0)
        | (handler.isAutocommit() ? AUTOCOMMIT : 0)
        | (handler.takesBackslashesLiterally() ? NO_BACKSLASH_ESCAPES : 0)
        | (moreResults ? MORE_RESULTS : 0)
        | (outParameters ? OUT_PARAMETERS : 0);
  }

  private int warnings() {
    return Math.min(0xFFFF, handler.warningCount());
  }

  /** The client listens again only when it has sent the whole file. */
  private void endUpload() {
    if (upload != null) {
      out.setSequence(upload.skipRest());
      upload = null;
    }
  }

  /** Sends from a worker. One batch is on its way while the next is made. */
  private void stream() {
    int length = out.bytes().length();
    // A huge row goes in parts, so that it is not held a second time outside the heap.
    for (int start = 0; start < length; start += MAX_GATHERED_BYTES) {
      awaitLastWrite();
      lastWrite = channel.writeAndFlush(copy(start, Math.min(MAX_GATHERED_BYTES, length - start)));
    }
    out.clear();
  }

  private void awaitLastWrite() {
    if (lastWrite != null
        && !(lastWrite.awaitUninterruptibly(handler.limit(Limit.WRITE_SECONDS), TimeUnit.SECONDS)
            && lastWrite.isSuccess())) {
      out.clear();
      connection.disconnect();
      throw new SqlException(ErrorCode.NET_WRITE_ERROR);
    }
  }

  /** Sends the rest, on the event loop. */
  @SuppressWarnings("FutureReturnValueIgnored") // a failure closes the connection
  void send() {
    if (lost) {
      connection.disconnect();
    } else if (out.bytes().length() > 0) {
      ByteBuf rest = copy(0, out.bytes().length());
      out.clear();
      channel.writeAndFlush(rest, channel.voidPromise());
    }
  }

  private ByteBuf copy(int start, int length) {
    return channel.alloc().ioBuffer(length).writeBytes(out.bytes().data(), start, length);
  }
}
