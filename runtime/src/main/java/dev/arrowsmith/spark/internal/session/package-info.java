/**
 * Brings functions and rules into a session, and hands each call to the package of its kind. It may
 * use every other internal package, and none of them uses it.
 */
package dev.arrowsmith.spark.internal.session;
