package dev.quarry.protocol;

import dev.quarry.protocol.auth.NativePassword;
import dev.quarry.protocol.auth.Sha2Password;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import org.jspecify.annotations.Nullable;

/** The exchange in which a client proves an account's password, at first or to change its user. */
final class Authentication implements Phase {
  private static final int SWITCH_PLUGIN = 0xFE;
  private static final int MORE_DATA = 1;
  private static final byte REQUEST_PUBLIC_KEY = 2;
  private static final int FAST_PATH_SUCCEEDED = 3;
  private static final int SEND_PASSWORD = 4;

  private final Connection connection;
  private final Login login;
  private final byte[] nonce;
  private final Runnable admit;

  /** An unknown user is led the same way as a wrong password, so that neither shows which it is. */
  private final @Nullable Account account;

  private boolean awaitsPassword;

  /**
   * @param admit moves the connection on, once it has logged in
   */
  Authentication(Connection connection, Login login, byte[] nonce, Runnable admit) {
    this.connection = connection;
    this.login = login;
    this.nonce = nonce;
    this.admit = admit;
    account = connection.handler.account(login.user());
  }

  /** Takes the client's first try, which it made with a plugin of its choice. */
  void start(String plugin, byte[] scramble, Reply reply) {
    // Without a password either plugin will do. Any other answer needs the switch: MariaDB's
    // library names a stand-in when threads race to load the plugin, and then expects one.
    if (plugin.equals(plugin())
        || (plugin.equals(NativePassword.PLUGIN)
            && isEmpty(scramble)
            && hasPassword(new byte[0]))) {
      checkScramble(scramble, reply);
    } else {
      askForScramble(reply);
    }
  }

  void askForScramble(Reply reply) {
    reply
        .packet()
        .writeByte(SWITCH_PLUGIN)
        .writeText(plugin())
        .writeByte(0)
        .writeBytes(nonce)
        .writeByte(0)
        .end();
  }

  private String plugin() {
    return isNative() ? NativePassword.PLUGIN : Sha2Password.PLUGIN;
  }

  private boolean isNative() {
    return account != null && account.isNative();
  }

  @Override
  public boolean answer(Payload packet, Reply reply) {
    if (!reply.mayBlock()) {
      return false;
    }
    if (awaitsPassword) {
      checkPassword(packet.readRest().toBytes(), reply);
    } else {
      checkScramble(packet.readRest().toBytes(), reply);
    }
    return true;
  }

  private static boolean isEmpty(byte[] scramble) {
    return scramble.length == 0 || (scramble.length == 1 && scramble[0] == 0);
  }

  private void checkScramble(byte[] scramble, Reply reply) {
    byte[] digest = account == null ? null : account.digest();
    if (isEmpty(scramble)) {
      admitIf(hasPassword(new byte[0]), "NO", reply);
    } else if (isNative()) {
      admitIf(digest != null && NativePassword.proves(scramble, digest, nonce), "YES", reply);
    } else if (digest != null && Sha2Password.proves(scramble, digest, nonce)) {
      reply.packet().writeByte(MORE_DATA).writeByte(FAST_PATH_SUCCEEDED).end();
      admitIf(true, "YES", reply);
    } else {
      reply.packet().writeByte(MORE_DATA).writeByte(SEND_PASSWORD).end();
      awaitsPassword = true;
    }
  }

  private void checkPassword(byte[] message, Reply reply) {
    // MariaDB's client library counts the loopback interface as a secure channel.
    boolean secure = login.tls() != null || connection.peer.isLocal();
    if (message.length == 1 && message[0] == REQUEST_PUBLIC_KEY) {
      reply
          .packet()
          .writeByte(MORE_DATA)
          .writeText(Sha2Password.publicKeyPem(connection.server.keys()))
          .end();
    } else {
      // A message as long as the key, with a zero at its end, may be of either kind.
      admitIf(
          (secure && hasPassword(Sha2Password.inTheClear(message)))
              || (Sha2Password.mayBeEncrypted(message)
                  && hasPassword(Sha2Password.decrypt(message, connection.server.keys(), nonce))),
          "YES",
          reply);
    }
  }

  private boolean hasPassword(byte @Nullable [] password) {
    return account != null && password != null && account.hasPassword(password);
  }

  private void admitIf(boolean proved, String usedPassword, Reply reply) {
    if (account == null || !proved) {
      throw new SqlException(
          ErrorCode.ACCESS_DENIED, login.user(), connection.peer.host(), usedPassword);
    }
    account.logIn(login);
    reply.ok();
    admit.run();
  }
}
