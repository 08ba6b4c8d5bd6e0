/** MySQL's error numbers, and the errors and warnings that carry them. */
package dev.quarry.types.error;
