/** Accounts for the memory that growing structures take. */
package dev.quarry.types.memory;
