/**
 * A database without a network: sessions, variables, accounts, DDL and the plan cache.
 *
 * <p>May use the executor and all beneath it. Is handed a store, and never names one.
 */
package dev.quarry.engine;
