package dev.quarry.engine.system;

import dev.quarry.engine.variables.SystemVariable;
import dev.quarry.parser.token.ReservedWords;
import dev.quarry.types.text.CharacterSet;
import dev.quarry.types.text.Collation;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The tables of {@code information_schema} that list what the server can do. */
final class ServerTables {
  static final Map<String, Consumer<Reading>> FILLERS =
      Map.of(
          "CHARACTER_SETS",
              reading ->
                  Stream.of(CharacterSet.values())
                      .forEach(
                          set ->
                              reading.rows.add(
                                  set.sqlName(),
                                  set.defaultCollation().sqlName(),
                                  description(set),
                                  set.maxBytes())),
          "COLLATIONS",
              reading ->
                  Stream.of(Collation.values())
                      .forEach(collation -> collation(collation, reading.rows)),
          "COLLATION_CHARACTER_SET_APPLICABILITY",
              reading ->
                  Stream.of(Collation.values())
                      .forEach(
                          collation ->
                              reading.rows.add(
                                  collation.sqlName(), collation.characterSet().sqlName())),
          "ENGINES",
              reading ->
                  reading.rows.add(
                      "InnoDB",
                      "DEFAULT",
                      "Quarry's one engine, under the name that clients expect",
                      "YES",
                      "NO",
                      "YES"),
          "KEYWORDS",
              reading ->
                  ReservedWords.all().stream().sorted().forEach(word -> reading.rows.add(word, 1)),
          "PLUGINS", ServerTables::plugins);

  private ServerTables() {}

  private static String description(CharacterSet set) {
    return switch (set) {
      case ASCII -> "US ASCII";
      case BIG5 -> "Big5 Traditional Chinese";
      case BINARY -> "Binary pseudo charset";
      case CP1250 -> "Windows Central European";
      case CP1251 -> "Windows Cyrillic";
      case CP1256 -> "Windows Arabic";
      case CP1257 -> "Windows Baltic";
      case CP850 -> "DOS West European";
      case CP852 -> "DOS Central European";
      case CP866 -> "DOS Russian";
      case CP932 -> "SJIS for Windows Japanese";
      case EUCKR -> "EUC-KR Korean";
      case GB18030 -> "China National Standard GB18030";
      case GB2312 -> "GB2312 Simplified Chinese";
      case GBK -> "GBK Simplified Chinese";
      case GREEK -> "ISO 8859-7 Greek";
      case HEBREW -> "ISO 8859-8 Hebrew";
      case KOI8R -> "KOI8-R Relcom Russian";
      case KOI8U -> "KOI8-U Ukrainian";
      case LATIN1 -> "cp1252 West European";
      case LATIN2 -> "ISO 8859-2 Central European";
      case LATIN5 -> "ISO 8859-9 Turkish";
      case LATIN7 -> "ISO 8859-13 Baltic";
      case MACCE -> "Mac Central European";
      case MACROMAN -> "Mac West European";
      case SJIS -> "Shift-JIS Japanese";
      case UCS2 -> "UCS-2 Unicode";
      case UJIS -> "EUC-JP Japanese";
      case UTF16 -> "UTF-16 Unicode";
      case UTF16LE -> "UTF-16LE Unicode";
      case UTF32 -> "UTF-32 Unicode";
      case UTF8MB3, UTF8MB4 -> "UTF-8 Unicode";
    };
  }

  private static void collation(Collation collation, TextRows rows) {
    CharacterSet set = collation.characterSet();
    rows.add(
        collation.sqlName(),
        set.sqlName(),
        collation.id(),
        collation == set.defaultCollation() ? "Yes" : "",
        "Yes",
        sortLength(collation),
        collation.padSpace() ? "PAD SPACE" : "NO PAD");
  }

  /** How many bytes of sort key MySQL sets aside for a byte of text. */
  private static int sortLength(Collation collation) {
    String name = collation.sqlName();
    if (collation.isBin() || name.contains("_general_")) {
      return 1;
    } else if (name.startsWith("utf") || name.startsWith("ucs")) {
      return name.contains("_0900_") ? 0 : 8;
    }
    return collation == Collation.GB18030_CHINESE_CI || name.contains("_german2_") ? 2 : 1;
  }

  /** Quarry loads no plugins. These are the parts of it that are plugins in MySQL. */
  private static void plugins(Reading reading) {
    String license = reading.view.globalVariables().text(SystemVariable.LICENSE);
    BiConsumer<String, String> add =
        (name, type) ->
            reading.rows.add(
                name, "1.0", "ACTIVE", type, "1.0", null, null, null, null, license, "FORCE");
    add.accept("InnoDB", "STORAGE ENGINE");
    add.accept("caching_sha2_password", "AUTHENTICATION");
  }
}
