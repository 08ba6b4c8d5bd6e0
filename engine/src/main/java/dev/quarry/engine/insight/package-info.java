/** The records of what statements have done, which system tables and metrics show. */
package dev.quarry.engine.insight;
