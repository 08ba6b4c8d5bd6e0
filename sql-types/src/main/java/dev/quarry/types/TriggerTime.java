package dev.quarry.types;

/** When a trigger fires. */
public enum TriggerTime {
  BEFORE_INSERT,
  AFTER_INSERT,
  BEFORE_UPDATE,
  AFTER_UPDATE,
  BEFORE_DELETE,
  AFTER_DELETE;

  public boolean isBefore() {
    return name().startsWith("BEFORE");
  }

  /** INSERT, UPDATE or DELETE. */
  public String write() {
    return name().substring(name().indexOf('_') + 1);
  }
}
