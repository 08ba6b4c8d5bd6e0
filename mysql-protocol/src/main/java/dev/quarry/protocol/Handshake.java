package dev.quarry.protocol;

import static java.util.Objects.requireNonNull;

import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.text.Collation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The connection phase: the greeting, the client's answer, and its proof of a password. */
final class Handshake implements Phase {
  private static final String NATIVE_PLUGIN = "mysql_native_password";
  private static final int PROTOCOL_VERSION = 10;
  private static final int MAX_PACKET_BYTES = 128 << 10;
  private static final int FIRST_NONCE_PART = 8;

  private static final int SWITCH_PLUGIN = 0xFE;
  private static final int MORE_DATA = 1;
  private static final byte REQUEST_PUBLIC_KEY = 2;
  private static final int FAST_PATH_SUCCEEDED = 3;
  private static final int SEND_PASSWORD = 4;

  private final WireServer server;
  private final Connection connection;
  private final SessionHandler handler;
  private final String host;
  private final byte[] nonce = Sha2Password.newNonce();
  private @Nullable Login login;
  private @Nullable Account account;
  private int capabilities;
  private boolean awaitsPassword;

  Handshake(WireServer server, Connection connection, SessionHandler handler, String host) {
    this.server = server;
    this.connection = connection;
    this.handler = handler;
    this.host = host;
  }

  void greet(Reply reply) {
    reply
        .packet()
        .writeByte(PROTOCOL_VERSION)
        .writeText(server.settings().version())
        .writeByte(0)
        .writeInteger(handler.id(), 4)
        .writeBytes(Arrays.copyOf(nonce, FIRST_NONCE_PART))
        .writeByte(0)
        .writeInteger(Capabilities.OFFERED, 2)
        .writeByte(Collation.UTF8MB4_0900_AI_CI.id())
        .writeInteger(reply.status(), 2)
        .writeInteger(Capabilities.OFFERED >>> 16, 2)
        .writeByte(nonce.length + 1)
        .writeZeros(10)
        .writeBytes(Arrays.copyOfRange(nonce, FIRST_NONCE_PART, nonce.length))
        .writeByte(0)
        .writeText(Sha2Password.PLUGIN)
        .writeByte(0)
        .end();
  }

  @Override
  public int maxPacketBytes() {
    return MAX_PACKET_BYTES;
  }

  @Override
  public boolean answer(Payload packet, Reply reply) {
    if (!reply.mayBlock()) {
      return false;
    }
    if (login == null) {
      readResponse(packet, reply);
    } else if (awaitsPassword) {
      checkPassword(packet.readRest().toBytes(), reply);
    } else {
      checkScramble(packet.readRest().toBytes(), reply);
    }
    return true;
  }

  private void readResponse(Payload packet, Reply reply) {
    int fixedBytes = 32;
    if (packet.remaining() <= fixedBytes) {
      throw new SqlException(ErrorCode.HANDSHAKE_ERROR);
    }
    capabilities = (int) packet.readInteger(4) & Capabilities.OFFERED;
    if (!has(Capabilities.PROTOCOL_41)) {
      throw new SqlException(ErrorCode.HANDSHAKE_ERROR);
    }
    packet.skip(4); // the longest packet that the client will send
    Collation collation = Collation.byId(packet.readByte());
    if (collation != null && collation.characterSet().minBytes() > 1) {
      throw new SqlException(
          ErrorCode.WRONG_VALUE_FOR_VARIABLE,
          "character_set_client",
          collation.characterSet().sqlName());
    }
    packet.skip(23);
    String user = packet.readTerminated();
    long length =
        has(Capabilities.PLUGIN_AUTH_LENENC_DATA) ? packet.readLength() : packet.readByte();
    byte[] scramble = packet.readBytes(length).toBytes();
    String database = has(Capabilities.CONNECT_WITH_DB) ? packet.readTerminated() : "";
    String plugin = has(Capabilities.PLUGIN_AUTH) ? packet.readTerminated() : Sha2Password.PLUGIN;
    login =
        new Login(
            user, database.isEmpty() ? null : database, collation, has(Capabilities.FOUND_ROWS));
    account = handler.account(user);
    // Without a password the older plugin will do. Any other answer needs the switch: MariaDB's
    // library names a stand-in when threads race to load the plugin, and then expects one.
    if (plugin.equals(Sha2Password.PLUGIN)
        || (plugin.equals(NATIVE_PLUGIN) && isEmpty(scramble) && hasPassword(new byte[0]))) {
      checkScramble(scramble, reply);
    } else {
      reply
          .packet()
          .writeByte(SWITCH_PLUGIN)
          .writeText(Sha2Password.PLUGIN)
          .writeByte(0)
          .writeBytes(nonce)
          .writeByte(0)
          .end();
    }
  }

  private boolean has(int capability) {
    return (capabilities & capability) != 0;
  }

  private static boolean isEmpty(byte[] scramble) {
    return scramble.length == 0 || (scramble.length == 1 && scramble[0] == 0);
  }

  /** An unknown user is led the same way as a wrong password, so that neither shows which it is. */
  private void checkScramble(byte[] scramble, Reply reply) {
    if (isEmpty(scramble)) {
      admitIf(hasPassword(new byte[0]), "NO", reply);
      return;
    }
    byte[] digest = account == null ? null : account.cachedDigest();
    if (digest != null && Sha2Password.proves(scramble, digest, nonce)) {
      reply.packet().writeByte(MORE_DATA).writeByte(FAST_PATH_SUCCEEDED).end();
      admitIf(true, "YES", reply);
    } else {
      reply.packet().writeByte(MORE_DATA).writeByte(SEND_PASSWORD).end();
      awaitsPassword = true;
    }
  }

  private void checkPassword(byte[] message, Reply reply) {
    if (message.length == 1 && message[0] == REQUEST_PUBLIC_KEY) {
      reply.packet().writeByte(MORE_DATA).writeText(Sha2Password.publicKeyPem(server.keys())).end();
    } else if (host.equals(Peer.LOCAL_HOST) && Sha2Password.isInTheClear(message)) {
      // MariaDB's client library counts the loopback interface as a secure channel.
      admitIf(hasPassword(Arrays.copyOf(message, message.length - 1)), "YES", reply);
    } else {
      admitIf(hasPassword(Sha2Password.decrypt(message, server.keys(), nonce)), "YES", reply);
    }
  }

  private boolean hasPassword(byte @Nullable [] password) {
    return account != null && password != null && account.hasPassword(password);
  }

  private void admitIf(boolean proved, String usedPassword, Reply reply) {
    Login request = requireNonNull(login);
    if (!proved) {
      throw new SqlException(ErrorCode.ACCESS_DENIED, request.user(), host, usedPassword);
    }
    handler.logIn(request);
    reply.setCapabilities(capabilities);
    reply.ok();
    connection.enter(new Commands(server, connection, handler, capabilities));
  }
}
