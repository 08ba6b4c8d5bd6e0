package dev.quarry.protocol;

import dev.quarry.types.SqlType;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.memory.MemoryBudget;
import dev.quarry.types.text.ByteBuilder;
import dev.quarry.types.text.Collation;
import dev.quarry.types.vector.Parameters;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A prepared statement with what the protocol remembers for it: parameter types, long data and a
 * cursor.
 */
final class OpenStatement {
  /** In an execution's flags: a count of parameters follows even if the statement has none. */
  private static final int HAS_COUNT = 8;

  private static final int WANTS_CURSOR = 1;

  private final int id;
  private final PreparedCommand command;
  private final boolean sendsAttributes;
  private final Parameters parameters;
  private final int[] wireTypes;
  private final Map<Integer, ByteBuilder> longData = new HashMap<>();
  private final MemoryBudget memory;
  private long longDataBytes;
  private @Nullable RowCursor cursor;
  private boolean typesKnown;

  /** Long data gets no answer, so its error waits for the execution. */
  private @Nullable SqlException longDataError;

  OpenStatement(int id, PreparedCommand command, boolean sendsAttributes, MemoryBudget memory) {
    this.id = id;
    this.memory = memory;
    this.command = command;
    this.sendsAttributes = sendsAttributes;
    parameters = command.parameters();
    wireTypes = new int[command.parameters().count()];
  }

  void addLongData(Payload packet, long limit) {
    try {
      int index = (int) packet.readInteger(2);

      if (index >= wireTypes.length) {
        throw new SqlException(ErrorCode.WRONG_ARGUMENTS, "mysqld_stmt_send_long_data");
      } else if (longDataBytes + packet.remaining() > limit) {
        throw new SqlException(ErrorCode.PACKET_TOO_LARGE);
      }
      memory.reserve((long) Payload.MEMORY_PER_BYTE * packet.remaining());
      longDataBytes += packet.remaining();
      longData.computeIfAbsent(index, unused -> new ByteBuilder()).append(packet.readRest());
    } catch (SqlException refusal) {
      longDataError = refusal;
    }
  }

  void reset() {
    forgetLongData();
    closeCursor();
  }

  void close() {
    reset();
    command.close();
  }

  private void forgetLongData() {
    longData.clear();
    if (longDataBytes > 0) {
      memory.release(Payload.MEMORY_PER_BYTE * longDataBytes);
    }
    longDataBytes = 0;
    longDataError = null;
  }

  private void closeCursor() {
    RowCursor open = cursor;
    cursor = null;
    if (open != null) {
      open.close();
    }
  }

  boolean execute(Payload packet, Collation collation, Reply reply) {
    int flags = packet.readByte();
    boolean wantsCursor = (flags & WANTS_CURSOR) != 0 && !command.columns().isEmpty();
    if (wantsCursor && !reply.mayBlock()) {
      return false;
    }
    closeCursor();
    boolean done = true;
    try {
      if (longDataError != null) {
        throw longDataError;
      }
      bind(flags, packet, collation);
      if (wantsCursor) {
        cursor = new RowCursor(memory);
        reply.keepRowsIn(cursor);
      }
      done = command.execute(reply);
      return done;
    } catch (RuntimeException failure) {
      closeCursor();
      throw failure;
    } finally {
      if (done) {
        forgetLongData();
        parameters.forgetIfLarge();
      }
    }
  }

  void fetch(long count, Reply reply) {
    if (cursor == null) {
      throw new SqlException(ErrorCode.NO_OPEN_CURSOR, id);
    }
    if (!reply.fetch(cursor, count)) {
      closeCursor();
    }
  }

  private void bind(int flags, Payload packet, Collation collation) {
    packet.skip(4); // the iteration count, always 1
    long count = wireTypes.length;
    if (sendsAttributes && (count > 0 || (flags & HAS_COUNT) != 0)) {
      count = packet.readLength();
    }
    if (wireTypes.length == 0) {
      return;
    }
    if (count < wireTypes.length) {
      throw new SqlException(ErrorCode.MALFORMED_PACKET);
    }
    int nulls = packet.skip((count + 7) / Byte.SIZE);
    if (packet.readByte() != 0) {
      readTypes(packet, count);
    } else if (!typesKnown) {
      throw new SqlException(ErrorCode.MALFORMED_PACKET);
    }
    for (int i = 0; i < wireTypes.length; i++) {
      ByteBuilder sent = longData.isEmpty() ? null : longData.get(i);
      if (sent != null) {
        ParameterDecoder.setString(wireTypes[i], sent.slice(), collation, parameters, i);
      } else if (packet.bit(nulls, i)) {
        parameters.set(i, SqlType.NULL).appendNull();
      } else {
        ParameterDecoder.read(wireTypes[i], packet, collation, parameters, i);
      }
    }
  }

  /** Query attributes follow the parameters. No function reads them, so they are passed over. */
  private void readTypes(Payload packet, long count) {
    for (int i = 0; i < count; i++) {
      int type = (int) packet.readInteger(2);
      if (i < wireTypes.length) {
        wireTypes[i] = type;
      }
      if (sendsAttributes) {
        packet.readSized();
      }
    }
    typesKnown = true;
  }
}
