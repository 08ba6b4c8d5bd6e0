package dev.quarry.types.text;

import java.util.Arrays;

/**
 * A collation that tells equal letters apart by their accents, and perhaps then by their case. A
 * sort key is that of the letters, then each further level's weights and a weight of zero.
 */
final class LevelCollator implements Collator {
  private final Collator letters;
  private final WeightTable[] levels;

  LevelCollator(Collator letters, WeightTable... levels) {
    this.letters = letters;
    this.levels = levels;
  }

  @Override
  public int compare(
      byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
    int order = letters.compare(left, leftStart, leftEnd, right, rightStart, rightEnd);
    for (int i = 0; order == 0 && i < levels.length; i++) {
      order =
          WeightTable.compare(
              levels[i].new Reader(left, leftStart, leftEnd),
              levels[i].new Reader(right, rightStart, rightEnd),
              WeightTable.NONE);
    }
    return order;
  }

  @Override
  public boolean equal(
      byte[] left, int leftStart, int leftEnd, byte[] right, int rightStart, int rightEnd) {
    return Arrays.equals(left, leftStart, leftEnd, right, rightStart, rightEnd)
        || compare(left, leftStart, leftEnd, right, rightStart, rightEnd) == 0;
  }

  @Override
  public long hash(byte[] text, int start, int end) {
    long hash = letters.hash(text, start, end);
    for (WeightTable level : levels) {
      WeightTable.Reader weights = level.new Reader(text, start, end);
      for (int weight = weights.next(); weight != WeightTable.NONE; weight = weights.next()) {
        hash = WordHash.add(hash, weight);
      }
    }
    return WordHash.finish(hash);
  }

  @Override
  public void appendSortKey(byte[] text, int start, int end, ByteBuilder key) {
    letters.appendSortKey(text, start, end, key);
    for (WeightTable level : levels) {
      level.append(text, start, end, key);
      key.append(0).append(0);
    }
  }

  @Override
  public void appendWeights(byte[] text, int start, int end, ByteBuilder out) {
    letters.appendWeights(text, start, end, out);
    for (WeightTable level : levels) {
      level.append(text, start, end, out.append(0).append(0));
    }
  }

  @Override
  public boolean weighsCharactersAlone() {
    return letters.weighsCharactersAlone();
  }

  @Override
  public void appendKeyStart(byte[] text, int start, int end, ByteBuilder key) {
    letters.appendKeyStart(text, start, end, key);
  }

  @Override
  public boolean hasPlainAscii() {
    return letters.hasPlainAscii();
  }
}
