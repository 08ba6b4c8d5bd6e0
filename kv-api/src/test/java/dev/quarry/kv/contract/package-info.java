/** The tests that every store must pass. */
package dev.quarry.kv.contract;
