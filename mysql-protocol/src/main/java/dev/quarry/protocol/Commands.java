package dev.quarry.protocol;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Slice;
import io.netty.util.collection.IntObjectHashMap;

/** The command phase: decodes each command and passes it to the handler. */
final class Commands implements Phase {
  private static final int QUIT = 0x01;
  private static final int INIT_DB = 0x02;
  private static final int QUERY = 0x03;
  private static final int FIELD_LIST = 0x04;
  private static final int PING = 0x0E;
  private static final int STMT_PREPARE = 0x16;
  private static final int STMT_EXECUTE = 0x17;
  private static final int STMT_SEND_LONG_DATA = 0x18;
  private static final int STMT_CLOSE = 0x19;
  private static final int STMT_RESET = 0x1A;
  private static final int SET_OPTION = 0x1B;
  private static final int RESET_CONNECTION = 0x1F;

  private static final int MAX_PARAMETERS = 0xFFFF;

  private final WireServer server;
  private final Connection connection;
  private final SessionHandler handler;
  private final boolean sendsAttributes;
  private final IntObjectHashMap<OpenStatement> statements = new IntObjectHashMap<>();
  private int lastStatementId;
  private boolean allowsSeveral;

  Commands(WireServer server, Connection connection, SessionHandler handler, int capabilities) {
    this.server = server;
    this.connection = connection;
    this.handler = handler;
    sendsAttributes = (capabilities & Capabilities.QUERY_ATTRIBUTES) != 0;
    allowsSeveral = (capabilities & Capabilities.MULTI_STATEMENTS) != 0;
  }

  @Override
  public int maxPacketBytes() {
    return server.settings().maxPacketBytes();
  }

  @Override
  public boolean answer(Payload packet, Reply reply) {
    if (packet.nextSequence() != 1 + packet.remaining() / PacketReader.MAX_FRAME_BYTES) {
      connection.end();
      throw new SqlException(ErrorCode.PACKETS_OUT_OF_ORDER);
    }
    int command = packet.readByte();
    switch (command) {
      case QUERY -> {
        if (sendsAttributes) {
          ParameterDecoder.skipAttributes(packet);
        }
        return handler.query(packet.readRest(), allowsSeveral, reply);
      }
      case STMT_EXECUTE -> {
        reply.useBinaryRows();
        return statement(packet, "mysqld_stmt_execute").execute(packet, handler.collation(), reply);
      }
      case STMT_SEND_LONG_DATA -> {
        OpenStatement statement = statements.get((int) packet.readInteger(4));
        if (statement != null) {
          statement.addLongData(packet, maxPacketBytes());
        }
      }
      case STMT_RESET -> {
        statement(packet, "mysqld_stmt_reset").reset();
        reply.ok();
      }
      case STMT_CLOSE -> {
        if (statements.remove((int) packet.readInteger(4)) != null) {
          server.preparedStatementSlots().release();
        }
      }
      case SET_OPTION -> {
        allowsSeveral = packet.readInteger(2) == 0;
        reply.endRows();
      }
      case PING -> reply.ok();
      case QUIT -> connection.end();
      default -> {
        if (!reply.mayBlock()) {
          return false;
        }
        answerOnWorker(command, packet, reply);
      }
    }
    return true;
  }

  private void answerOnWorker(int command, Payload packet, Reply reply) {
    switch (command) {
      case STMT_PREPARE -> prepare(packet.readRest(), reply);
      case FIELD_LIST -> reply.fieldList(handler.columnsOf(packet.readTerminated()));
      case INIT_DB -> {
        handler.useDatabase(packet.readRest().toString());
        reply.ok();
      }
      case RESET_CONNECTION -> {
        closeStatements();
        handler.reset();
        reply.ok();
      }
      default -> throw new SqlException(ErrorCode.UNKNOWN_COMMAND);
    }
  }

  private void prepare(Slice sql, Reply reply) {
    PreparedCommand command = handler.prepare(sql);
    if (command.parameters().count() > MAX_PARAMETERS) {
      throw new SqlException(ErrorCode.TOO_MANY_PLACEHOLDERS);
    }
    if (!server.preparedStatementSlots().tryAcquire()) {
      throw new SqlException(
          ErrorCode.TOO_MANY_PREPARED_STATEMENTS, WireServer.MAX_PREPARED_STATEMENTS);
    }
    statements.put(++lastStatementId, new OpenStatement(command, sendsAttributes));
    reply.prepared(lastStatementId, command);
  }

  private OpenStatement statement(Payload packet, String purpose) {
    long id = packet.readInteger(4);
    OpenStatement statement = statements.get((int) id);
    if (statement == null) {
      throw new SqlException(ErrorCode.UNKNOWN_STATEMENT, id, purpose);
    }
    return statement;
  }

  void closeStatements() {
    server.preparedStatementSlots().release(statements.size());
    statements.clear();
  }
}
