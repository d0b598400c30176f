package dev.arrowsmith.runtime.spi;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table function has beyond the {@link Signature} of its {@code call}.
 *
 * @param key the {@code @Key} parameter, which is no argument
 */
public record TableSignature(
    Signature call, List<Table> tables, @Nullable Parameter key, Set<Feature> features)
    implements Serializable {

  /** How a method receives a table. */
  public enum Form {
    ROW,
    BATCH,
    ROW_ITERATOR,
    BATCH_ITERATOR,
    ROW_LIST,
    WHOLE_BATCH;

    public boolean isPerGroup() {
      return this != ROW && this != BATCH;
    }

    public boolean isArrow() {
      return this == BATCH || this == BATCH_ITERATOR || this == WHOLE_BATCH;
    }

    public boolean holdsWholeGroup() {
      return this == ROW_LIST || this == WHOLE_BATCH;
    }
  }

  /** A way in which a function differs from a method that emits records. */
  public enum Feature {
    /** It is a class, whose instances last for one group. */
    CLASS,
    TERMINATES,
    ANALYZES,
    EMITS_ARRAYS,
    EMITS_BATCHES,
    /** Its key is a bean, whose properties have no order, and so match the keys by name. */
    KEY_BY_NAME,
    /** The records of its only table arrive as {@code Carried}. */
    TAKES_CARRIED
  }

  /** The table parameter at {@code position} among the call's parameters. */
  public record Table(int position, Form form, boolean perTask) implements Serializable {}

  public static TableSignature of(Signature call, Feature... features) {
    return new TableSignature(
        call.with(Signature.Trait.RETURNS_TABLE), List.of(), null, Set.of(features));
  }

  public TableSignature withTable(int position, Form form, boolean perTask) {
    Stream<Table> added = Stream.of(new Table(position, form, perTask));
    return new TableSignature(
        call.withTable(position), Stream.concat(tables.stream(), added).toList(), key, features);
  }

  public TableSignature withKey(Parameter parameter) {
    return new TableSignature(call, tables, parameter, features);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public boolean takesVectors() {
    return call.has(Signature.Trait.BATCH);
  }

  public boolean carriesColumns() {
    return call.has(Signature.Trait.CARRIES_COLUMNS);
  }

  public Parameter parameterOf(Table table) {
    return call.parameters().get(table.position());
  }

  /** Whether {@code table} arrives with whatever columns it has. */
  public boolean takesAllColumns(Table table) {
    return table.form().isArrow() && parameterOf(table).type().members().isEmpty();
  }

  /** Whether a call must say how its tables are partitioned, unless {@code analyze} does. */
  public boolean needsPartitioning() {
    boolean seesGroups = has(Feature.TERMINATES);
    return tables.size() > 1
        || key != null
        || tables.stream().anyMatch(t -> !t.perTask() && (seesGroups || t.form().isPerGroup()));
  }

  /** The function's own columns as a struct, if they are the same for every call. */
  public Optional<ValueType> staticSchema() {
    boolean emitsRecords = !has(Feature.EMITS_ARRAYS) && !has(Feature.EMITS_BATCHES);
    return Optional.of(call.result()).filter(result -> emitsRecords || !result.members().isEmpty());
  }

  /** A struct of columns as SQL writes a table. */
  public static String describe(ValueType columns) {
    return describe(columns, false);
  }

  /** The same, with a star for any columns that are {@code carried} before them. */
  static String describe(ValueType columns, boolean carried) {
    List<String> items = new ArrayList<>(carried ? List.of("*") : List.of());
    columns.members().forEach(c -> items.add(ValueType.quoted(c.name()) + " " + c.type()));
    return items.isEmpty() ? "TABLE" : "TABLE(" + String.join(", ", items) + ")";
  }
}
