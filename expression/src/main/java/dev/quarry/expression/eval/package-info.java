/**
 * The interpreter: evaluates expressions a chunk at a time.
 *
 * <p>An evaluator holds the buffers of one thread. A conditional form evaluates each branch on a
 * view of just the rows that reach it, so excluded rows raise no errors or warnings.
 */
package dev.quarry.expression.eval;
