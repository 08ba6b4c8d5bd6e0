/**
 * A hunter of wrong results. It generates seeded schemas, rows and statements, and compares each
 * answer with the one that the optimisations' absence gives, with the union of the parts where a
 * condition is true, false and NULL, and with MySQL's if one is at hand. It shrinks what it finds.
 */
package dev.quarry.tests.hunt;
