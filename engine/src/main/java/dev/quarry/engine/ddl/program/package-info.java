/** Creates, alters and drops routines, triggers and events. {@code engine.program} runs them. */
package dev.quarry.engine.ddl.program;
