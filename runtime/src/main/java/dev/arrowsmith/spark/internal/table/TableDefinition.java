package dev.arrowsmith.spark.internal.table;

import dev.arrowsmith.Volatility;
import dev.arrowsmith.purity.Volatilities;
import dev.arrowsmith.runtime.spi.TableSignature;
import dev.arrowsmith.spark.internal.catalyst.Errors;
import dev.arrowsmith.spark.internal.function.Entries;
import dev.arrowsmith.spark.spi.TableEntry;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.List;

/** One table function, known by its generated entry class. Only that class's name is serialized. */
public record TableDefinition(Class<? extends TableEntry> entryClass) implements Serializable {
  private static final ClassValue<TableSignature> SIGNATURES =
      new ClassValue<>() {
        @Override
        protected TableSignature computeValue(Class<?> type) {
          return new TableDefinition(type.asSubclass(TableEntry.class)).newEntry().signature();
        }
      };

  public TableSignature signature() {
    return SIGNATURES.get(entryClass);
  }

  public TableEntry newEntry() {
    return Entries.create(entryClass);
  }

  /**
   * Rows are never folded or reused, so all that matters is whether they may differ between runs.
   */
  public boolean isVolatile() {
    Volatility declared = signature().call().volatility();
    return methods().stream()
        .anyMatch(method -> Volatilities.effective(declared, () -> method) == Volatility.VOLATILE);
  }

  public String details() {
    return "Method: " + signature().call().method() + "\nDeterministic: " + !isVolatile();
  }

  private List<Method> methods() {
    try {
      return newEntry().methods();
    } catch (NoSuchMethodException stale) {
      throw Errors.analysis(
          signature().call().method()
              + " has changed since its glue was generated. Rebuild its jar.",
          stale);
    }
  }
}
