/**
 * Runs the code of stored programs: their variables, control flow, cursors and handlers. Each SQL
 * statement and each expression in them goes to the ordinary planner.
 */
@NullMarked
package dev.quarry.engine.program;

import org.jspecify.annotations.NullMarked;
