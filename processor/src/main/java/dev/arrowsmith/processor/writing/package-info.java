/**
 * Turns a valid model into kernels, Spark glue and a descriptor, and reports no errors. Of the
 * processor it may use only the model.
 */
package dev.arrowsmith.processor.writing;
