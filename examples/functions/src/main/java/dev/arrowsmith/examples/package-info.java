/** Functions worth copying, of every kind. They use only what the manual describes. */
package dev.arrowsmith.examples;
