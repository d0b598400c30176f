/**
 * What all goals share: a user's mistake, folders, and Maven's view of a project. It uses nothing
 * else of the plugin.
 */
package dev.arrowsmith.maven.support;
