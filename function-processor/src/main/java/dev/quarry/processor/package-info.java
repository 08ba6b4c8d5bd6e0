/**
 * Generates, at build time, the vector loop and the registry entry of each scalar function.
 *
 * <p>Uses no other module, and is not needed at run time.
 */
package dev.quarry.processor;
