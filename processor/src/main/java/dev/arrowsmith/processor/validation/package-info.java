/**
 * Reads the compiler's elements, and gives a model or errors. It may use the model and the
 * diagnostics, and knows nothing of how code is written.
 */
package dev.arrowsmith.processor.validation;
