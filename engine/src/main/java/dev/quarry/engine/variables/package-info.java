/** System variables: their definitions, their values, and the settings that they amount to. */
package dev.quarry.engine.variables;
