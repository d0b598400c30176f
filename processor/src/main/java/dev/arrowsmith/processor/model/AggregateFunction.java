package dev.arrowsmith.processor.model;

import java.util.List;
import java.util.Optional;

/**
 * An {@code @ArrowUdaf} class or method.
 *
 * @param state empty for a whole-group method
 * @param inputs one per {@code add} method, or the whole-group method's one
 */
public record AggregateFunction(
    String sqlName,
    String javaName,
    String doc,
    Optional<AggregateState> state,
    List<AggregateInput> inputs,
    ValueModel result)
    implements FunctionModel {}
