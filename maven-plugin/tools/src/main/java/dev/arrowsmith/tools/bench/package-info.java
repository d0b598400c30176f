/**
 * The tool behind the {@code bench} goal, which times each function beside the same method as a
 * plain UDF. It uses no other tool.
 */
package dev.arrowsmith.tools.bench;
