/**
 * Databases for a program's tests: {@link dev.quarry.testkit.QuarryExtension} for JUnit, and {@link
 * dev.quarry.testkit.TestDatabase} for anything else.
 */
package dev.quarry.testkit;
