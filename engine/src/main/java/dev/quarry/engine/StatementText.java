package dev.quarry.engine;

import java.nio.ByteBuffer;

/**
 * What a statement is known by in the plan cache.
 *
 * @param isShape whether the bytes are a text statement's shape, or else a prepared one's text
 */
record StatementText(ByteBuffer bytes, boolean isShape) {
  StatementText(byte[] bytes, boolean isShape) {
    this(ByteBuffer.wrap(bytes), isShape);
  }
}
