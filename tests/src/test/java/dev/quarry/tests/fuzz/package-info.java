/** Coverage-guided fuzzing of the two parsers that read what clients send. */
package dev.quarry.tests.fuzz;
