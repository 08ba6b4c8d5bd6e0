package dev.quarry.parser.token;

import dev.quarry.types.SqlMode;
import dev.quarry.types.text.CharacterSet;
import java.util.Locale;
import java.util.Set;

/**
 * What changes how text is read: some parts of {@code sql_mode}, and whether {@code ?} is allowed.
 *
 * @param lowerCaseNames whether the names and aliases of databases and tables are read in lower
 *     case
 * @param client the character set that the text was sent in, before it was converted to UTF-8
 */
public record ParserOptions(
    boolean ansiQuotes,
    boolean noBackslashEscapes,
    boolean pipesAsConcat,
    boolean highNot,
    boolean realAsFloat,
    boolean ignoreSpace,
    boolean markers,
    boolean lowerCaseNames,
    CharacterSet client) {
  public static final ParserOptions DEFAULT = of(SqlMode.DEFAULT);

  public static ParserOptions of(Set<SqlMode> modes) {
    return new ParserOptions(
        modes.contains(SqlMode.ANSI_QUOTES),
        modes.contains(SqlMode.NO_BACKSLASH_ESCAPES),
        modes.contains(SqlMode.PIPES_AS_CONCAT),
        modes.contains(SqlMode.HIGH_NOT_PRECEDENCE),
        modes.contains(SqlMode.REAL_AS_FLOAT),
        modes.contains(SqlMode.IGNORE_SPACE),
        false,
        false,
        CharacterSet.UTF8MB4);
  }

  /** The same options for a prepared statement. */
  public ParserOptions withMarkers() {
    return new ParserOptions(
        ansiQuotes,
        noBackslashEscapes,
        pipesAsConcat,
        highNot,
        realAsFloat,
        ignoreSpace,
        true,
        lowerCaseNames,
        client);
  }

  public ParserOptions withClient(CharacterSet set) {
    return new ParserOptions(
        ansiQuotes,
        noBackslashEscapes,
        pipesAsConcat,
        highNot,
        realAsFloat,
        ignoreSpace,
        markers,
        lowerCaseNames,
        set);
  }

  public ParserOptions withLowerCaseNames(boolean lowerCase) {
    return new ParserOptions(
        ansiQuotes,
        noBackslashEscapes,
        pipesAsConcat,
        highNot,
        realAsFloat,
        ignoreSpace,
        markers,
        lowerCase,
        client);
  }

  /**
   * The name of a database or a table, or an alias of one, as the catalog and the binder are to see
   * it.
   */
  public String storedName(String written) {
    return lowerCaseNames ? written.toLowerCase(Locale.ROOT) : written;
  }
}
