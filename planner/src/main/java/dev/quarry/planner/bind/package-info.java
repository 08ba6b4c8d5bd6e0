/**
 * Turns a syntax tree into a logical plan: resolves names to column ids, types every expression,
 * and raises MySQL's errors for what is wrong. It optimises nothing; every subquery is an Apply.
 *
 * <p>Queries, expressions and writes hold each other and share one {@link
 * dev.quarry.planner.bind.Binding}, which is the way in. So they are one package:
 *
 * <ul>
 *   <li>Names: an {@code Environment} chains {@code QueryBlock}s, whose columns are {@code Field}s.
 *   <li>Queries: {@code QueryBinder} leads to {@code SetOperations}, {@code FromBinder} and {@code
 *       SelectBinder}.
 *   <li>Expressions: {@code ExpressionBinder} leaves subqueries and windows in {@code Extensions}.
 *   <li>Writes: {@code InsertBinder}, {@code LoadBinder} and {@code ChangeBinder} each end in a
 *       {@code TargetBinder}.
 * </ul>
 */
package dev.quarry.planner.bind;
