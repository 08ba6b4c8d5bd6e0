/**
 * CREATE TABLE and ALTER TABLE. Their clauses edit a {@code TableDraft}, which checks the finished
 * definition as MySQL does, and {@code TableRewrite} brings the stored rows and indexes into line
 * with it.
 */
package dev.quarry.engine.ddl.table;
