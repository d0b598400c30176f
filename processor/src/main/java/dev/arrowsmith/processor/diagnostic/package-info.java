/**
 * The catalogue of compile errors, and the reporter that holds them until the last round. It uses
 * no other package of the processor.
 */
package dev.arrowsmith.processor.diagnostic;
