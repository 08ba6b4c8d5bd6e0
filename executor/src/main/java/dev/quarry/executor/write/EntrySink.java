package dev.quarry.executor.write;

import dev.quarry.types.text.ByteBuilder;

/** Takes the keys and values that rows have in indexes. */
public interface EntrySink {
  /** Returns false if the key is to be unique, and is taken. */
  boolean accept(ByteBuilder key, ByteBuilder value, boolean unique);
}
