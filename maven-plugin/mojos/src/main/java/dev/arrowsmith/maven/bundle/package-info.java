/**
 * Merges a project and its libraries into the jar to deploy, checks that jar, and packs the wheel.
 * It reads users' classes as files, and never loads them.
 */
package dev.arrowsmith.maven.bundle;
