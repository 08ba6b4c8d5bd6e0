/**
 * Quarry's JDBC driver, which runs the database inside the program.
 *
 * <table>
 *   <caption>URLs</caption>
 *   <tr><td>{@code jdbc:quarry:mem:NAME}<td>In memory, until it is shut down
 *   <tr><td>{@code jdbc:quarry:file:DIR?database=NAME}<td>In a directory, which is released when its
 *       last connection closes
 * </table>
 *
 * <p>The database NAME is created if it is missing, and selected. Java types and exceptions are
 * those of MySQL Connector/J.
 */
package dev.quarry.jdbc;
