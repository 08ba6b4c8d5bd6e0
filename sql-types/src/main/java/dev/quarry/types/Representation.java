package dev.quarry.types;

/** How a vector holds the values of a type. */
public enum Representation {
  /** In a {@code LongVector}: integers, bits and packed temporal values. */
  LONG,
  /** In a {@code DecimalVector}: scaled longs that widen on need. */
  DECIMAL,
  /** In a {@code DoubleVector}. */
  DOUBLE,
  /** In a {@code BytesVector}: text as UTF-8 whatever its character set, or raw bytes. */
  BYTES
}
