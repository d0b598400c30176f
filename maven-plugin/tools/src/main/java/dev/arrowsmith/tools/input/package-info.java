/**
 * Makes up arguments for a function, or takes them from a user's sample, and spells its call in
 * SQL. The tools that run functions use it.
 */
package dev.arrowsmith.tools.input;
