/** Several SQL nodes on one store. */
package dev.quarry.tests.nodes;
