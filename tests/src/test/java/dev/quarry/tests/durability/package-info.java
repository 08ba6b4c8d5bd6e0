/** What is left after a crash or a fault. */
package dev.quarry.tests.durability;
