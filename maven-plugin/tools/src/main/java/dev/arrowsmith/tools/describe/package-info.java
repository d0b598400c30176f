/**
 * The tool behind the {@code bundle} goal, which writes the Python wrappers and the list of
 * functions. It uses no other tool, and starts no session.
 */
package dev.arrowsmith.tools.describe;
