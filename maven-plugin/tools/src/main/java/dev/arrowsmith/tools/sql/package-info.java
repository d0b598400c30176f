/**
 * The tool behind the {@code sql} goal, which runs a user's statements over local files. It uses no
 * other tool.
 */
package dev.arrowsmith.tools.sql;
