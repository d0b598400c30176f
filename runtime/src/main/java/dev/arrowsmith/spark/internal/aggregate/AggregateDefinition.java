package dev.arrowsmith.spark.internal.aggregate;

import dev.arrowsmith.runtime.spi.Signature;
import dev.arrowsmith.spark.spi.AggregateEntry;
import dev.arrowsmith.spark.spi.AggregateForm;
import dev.arrowsmith.spark.spi.MergeableEntry;
import java.io.Serializable;

/** One overload, known by its generated entry class. Only that class's name is serialized. */
public record AggregateDefinition(Class<? extends AggregateEntry> entryClass)
    implements Serializable {
  private static final ClassValue<AggregateEntry> UNOPENED =
      new ClassValue<>() {
        @Override
        protected AggregateEntry computeValue(Class<?> type) {
          return AggregateEntry.of(type);
        }
      };

  /** An entry that all threads share, good only for describing the function. */
  AggregateEntry description() {
    return UNOPENED.get(entryClass);
  }

  Signature signature() {
    return description().signature();
  }

  AggregateForm form() {
    return description().form();
  }

  String details() {
    String runs =
        switch (form()) {
          case PRIMITIVE -> "primitive state, in generated code";
          case OBJECT -> "an object per group";
          case BATCHES -> "an object per group, fed in batches";
          case WHOLE_GROUP -> "on each whole group";
        };
    String state =
        description() instanceof MergeableEntry<?> entry
            ? "\nState: " + entry.stateType().layout()
            : "";
    return "Source: " + signature().method() + "\nRuns: " + runs + state;
  }
}
