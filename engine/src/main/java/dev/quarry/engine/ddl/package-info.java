/**
 * Carries out DDL on the catalog with MySQL's checks, and prints definitions back as MySQL does.
 * {@link dev.quarry.engine.ddl.DdlRunner} is the way in.
 */
package dev.quarry.engine.ddl;
