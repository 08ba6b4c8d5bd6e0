/** Many features, each at three sizes and through each interface. */
package dev.quarry.benchmarks.wide;
