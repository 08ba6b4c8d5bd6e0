package dev.quarry.expression;

import java.util.List;

/**
 * The errors, warnings and notes of a statement.
 *
 * @param total also counts those that came too late to be kept
 */
public record Conditions(List<Warning> kept, int total) {
  public static final Conditions NONE = new Conditions(List.of(), 0);

  public long count(boolean errorsOnly) {
    return errorsOnly
        ? kept.stream().filter(each -> each.level() == Warning.Level.ERROR).count()
        : total;
  }
}
