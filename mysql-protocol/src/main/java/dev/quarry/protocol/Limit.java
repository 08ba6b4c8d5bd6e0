package dev.quarry.protocol;

/** The limits that a {@link SessionHandler} sets. They may change while it runs. */
public enum Limit {
  CONNECTIONS,
  /** Of all connections together. */
  PREPARED_STATEMENTS,
  /** The longest command, and the most long data for one execution. */
  PACKET_BYTES,
  LOGIN_SECONDS,
  /** Between commands. */
  IDLE_SECONDS,
  /** For the next bytes of a packet or a file. */
  READ_SECONDS,
  /** For the client to take the next bytes of an answer. */
  WRITE_SECONDS
}
