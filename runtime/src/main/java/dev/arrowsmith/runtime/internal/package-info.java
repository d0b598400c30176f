/**
 * Small helpers of the runtime that know neither Arrow nor Spark: closing, matching names, shared
 * constants, stored state and the form of errors. They may use {@code runtime.spi} and nothing else
 * of ours.
 */
package dev.arrowsmith.runtime.internal;
