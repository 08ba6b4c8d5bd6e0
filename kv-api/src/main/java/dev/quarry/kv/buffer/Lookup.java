package dev.quarry.kv.buffer;

/** What a write buffer knows about a key. */
public enum Lookup {
  FOUND,
  DELETED,
  UNWRITTEN
}
