/**
 * Functions on a library's own class, the {@code Geometry} of JTS. They use only the annotations
 * and JTS.
 */
package dev.arrowsmith.examples.geometry;
