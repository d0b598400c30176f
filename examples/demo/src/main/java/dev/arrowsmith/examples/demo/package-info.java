/**
 * The program behind {@code ./demo}, which runs the example functions beside plain UDFs. It uses
 * them through SQL, as any application would.
 */
package dev.arrowsmith.examples.demo;
