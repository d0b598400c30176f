/**
 * Simulates a function that was not proved pure, to see whether a random draw reaches its result.
 * It may use only {@code purity.bytecode}.
 */
package dev.arrowsmith.purity.random;
