package dev.arrowsmith.runtime.internal.vector;

import dev.arrowsmith.runtime.FunctionException;
import org.jspecify.annotations.Nullable;

/**
 * How far a kernel got.
 *
 * @param end the first row without a result
 * @param failure what that row threw, if it is why the kernel stopped
 */
public record Progress(int end, @Nullable FunctionException failure) {}
