package dev.arrowsmith.processor.model;

import dev.arrowsmith.runtime.internal.FunctionKind;

/**
 * What every kind of function declares about itself.
 *
 * @param javaName the method's name, or the class's with a lower-case first letter
 * @param doc the Javadoc as plain text
 * @param isClass whether the annotation is on a class
 * @param needsInstance whether that is so, or it is on an instance method
 */
public record Header(
    FunctionKind kind,
    String sqlName,
    String javaName,
    String doc,
    Options options,
    boolean isClass,
    boolean needsInstance) {}
