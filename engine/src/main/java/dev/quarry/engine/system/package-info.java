/** The tables that describe the database, and the SHOW statements that are queries on them. */
package dev.quarry.engine.system;
