package dev.quarry.types.file;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a file holds a table. */
public enum FileFormat {
  CSV,
  TSV,
  JSONL,
  PARQUET;

  /** The format that a file's name implies, with or without {@code .gz}, if any. */
  public static @Nullable FileFormat of(String path) {
    String name = path.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "csv" -> CSV;
      case "tsv", "tab" -> TSV;
      case "jsonl", "ndjson", "json" -> JSONL;
      case "parquet" -> PARQUET;
      default -> null;
    };
  }
}
