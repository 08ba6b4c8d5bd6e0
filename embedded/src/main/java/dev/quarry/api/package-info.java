/**
 * Quarry inside a program, without JDBC. Start with {@link dev.quarry.api.Quarry}.
 *
 * <p>Failures are {@link java.sql.SQLException}s with MySQL's error numbers. Values have the
 * classes that they have in JDBC, and columns are counted from 0.
 */
package dev.quarry.api;
