package dev.quarry.parser;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quarry.parser.ast.Ddl;
import dev.quarry.parser.token.TokenKind;
import dev.quarry.parser.token.Tokens;
import dev.quarry.types.error.ErrorCode;
import dev.quarry.types.error.SqlException;
import dev.quarry.types.number.Integers;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses one run of the options of a table, or of those few that a database has. */
final class OptionParser {
  private static final int MAX_SAMPLE_PAGES = 65_535;
  private static final long MAX_ROWS = 0xFFFF_FFFFL;

  private final Tokens tokens;
  private final Map<String, String> storage = new HashMap<>();
  private @Nullable String characterSet;
  private @Nullable String collation;
  private @Nullable Long autoIncrement;
  private @Nullable String comment;
  private @Nullable String unknownEngine;

  OptionParser(Tokens tokens) {
    this.tokens = tokens;
  }

  Ddl.TableOptions options(boolean ofTable) {
    boolean found;
    do {
      found = sharedOption() || (ofTable && tableOption());
    } while (found && !tokens.atStatementEnd());
    return new Ddl.TableOptions(
        characterSet, collation, autoIncrement, comment, unknownEngine, Map.copyOf(storage));
  }

  private boolean sharedOption() {
    boolean saidDefault = tokens.accept("DEFAULT");
    tokens.refuse(
        tokens.word(),
        "TABLESPACE",
        "DATA",
        "INDEX",
        "UNION",
        "READ",
        "SECONDARY_ENGINE",
        "ENGINE_ATTRIBUTE",
        "SECONDARY_ENGINE_ATTRIBUTE",
        "AUTOEXTEND_SIZE",
        "START");
    if (tokens.accept("ENCRYPTION")) {
      if (!value().string().equalsIgnoreCase("N")) {
        throw SqlException.notSupported("ENCRYPTION");
      }
    } else if (TypeParser.acceptCharacterSet(tokens)) {
      String name = value().lowerCaseName();
      if (characterSet != null && CharacterSet.named(characterSet) != CharacterSet.named(name)) {
        throw new SqlException(
            ErrorCode.CONFLICTING_DECLARATIONS,
            "CHARACTER SET " + characterSet,
            "CHARACTER SET " + name);
      }
      characterSet = name;
    } else if (tokens.accept("COLLATE")) {
      String name = value().lowerCaseName();
      if (collation != null && characterSet == null) {
        characterSet = Collation.named(collation).characterSet().sqlName();
      }
      collation = name;
    } else {
      tokens.require(!saidDefault);
      return false;
    }
    return true;
  }

  private boolean tableOption() {
    String name = tokens.word().replace("TABLE_CHECKSUM", "CHECKSUM");
    Runnable rest =
        switch (name) {
          case "AUTO_INCREMENT" -> () -> autoIncrement = unsignedLong();
          case "COMMENT" -> () -> comment = tokens.string();
          case "ENGINE" -> this::engine;
          case "MIN_ROWS", "MAX_ROWS", "AVG_ROW_LENGTH", "KEY_BLOCK_SIZE" ->
              () -> count(name, MAX_ROWS);
          case "CHECKSUM", "DELAY_KEY_WRITE" -> () -> count(name, 1);
          case "PACK_KEYS", "STATS_PERSISTENT", "STATS_AUTO_RECALC" ->
              () -> numberOrDefault(name, 0, 1);
          case "STATS_SAMPLE_PAGES" -> () -> numberOrDefault(name, 1, MAX_SAMPLE_PAGES);
          case "ROW_FORMAT" ->
              () ->
                  storage.put(
                      name,
                      word("DEFAULT", "FIXED", "DYNAMIC", "COMPRESSED", "REDUNDANT", "COMPACT")
                          .replace("DEFAULT", ""));
          case "COMPRESSION", "CONNECTION" -> () -> storage.put(name, tokens.string());
          // MySQL keeps none of these for an InnoDB table.
          case "PASSWORD" -> tokens::string;
          case "INSERT_METHOD" -> () -> word("NO", "FIRST", "LAST");
          case "STORAGE" -> () -> word("DISK", "MEMORY");
          default -> null;
        };
    if (rest == null) {
      return false;
    }
    tokens.advance();
    value();
    rest.run();
    return true;
  }

  /** Skips the equals sign that may stand before an option's value. */
  private Tokens value() {
    tokens.accept('=');
    return tokens;
  }

  private long unsignedLong() {
    tokens.require(tokens.kind() == TokenKind.INTEGER);
    return new BigInteger(new String(tokens.value(), UTF_8))
        .min(Integers.toDecimal(-1, true).toBigInteger())
        .longValue();
  }

  private void engine() {
    String name = tokens.lowerCaseName();
    unknownEngine = StorageEngines.find(name) != null ? null : name;
  }

  private void count(String name, long most) {
    long count = Math.min(tokens.integer(), most);
    storage.put(name, count == 0 ? "" : Long.toString(count));
  }

  private void numberOrDefault(String name, int least, int most) {
    if (tokens.accept("DEFAULT")) {
      storage.put(name, "");
      return;
    }
    long number = tokens.integer();
    tokens.require(number >= least && number <= most);
    storage.put(name, Long.toString(number));
  }

  private String word(String... choices) {
    tokens.require(tokens.atAny(choices));
    return tokens.nextWord();
  }
}
