package dev.arrowsmith.runtime.internal;

import java.util.List;

/**
 * A function as a descriptor lists it.
 *
 * @param source the user's class
 * @param entryNames the generated entry class of each overload
 * @param docs the Javadoc of each overload
 */
public record DescribedFunction(
    FunctionKind kind, String name, String source, List<String> entryNames, List<String> docs) {}
