package dev.quarry.protocol;

/** A stage in the life of a connection, which answers the client's packets. */
interface Phase {

  /** Returns false, having changed nothing, if it has to wait and the reply forbids that. */
  boolean answer(Payload packet, Reply reply);
}
