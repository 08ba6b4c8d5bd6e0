package dev.quarry.files;

import java.util.List;

/** A file whose columns are known. It holds nothing open. */
public interface FileTable {
  List<FileColumn> columns();

  long rows();

  /** Starts to read the columns at those positions. */
  FileScan scan(List<Integer> positions, Crew crew);
}
