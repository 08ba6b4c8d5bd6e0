package dev.quarry.parser;

/**
 * What changes how text is read: three parts of {@code sql_mode}, and whether {@code ?} is allowed.
 */
public record ParserOptions(
    boolean ansiQuotes, boolean noBackslashEscapes, boolean pipesAsConcat, boolean markers) {
  public static final ParserOptions DEFAULT = new ParserOptions(false, false, false, false);

  /** The same options for a prepared statement. */
  public ParserOptions withMarkers() {
    return new ParserOptions(ansiQuotes, noBackslashEscapes, pipesAsConcat, true);
  }
}
