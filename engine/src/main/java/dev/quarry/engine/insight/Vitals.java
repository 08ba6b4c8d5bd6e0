package dev.quarry.engine.insight;

/**
 * The state of a database at one moment.
 *
 * @param running the statements that are long enough to be seen
 * @param storedBytes an estimate
 */
public record Vitals(
    long uptimeSeconds,
    long connections,
    long running,
    long queryMemory,
    long columnCopyMemory,
    long storedBytes,
    long logSyncs,
    long deadlocks) {}
