package dev.arrowsmith.processor.model;

import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.ParameterModel.KeyParameter;
import dev.arrowsmith.processor.model.ParameterModel.TableParameter;
import dev.arrowsmith.runtime.spi.Signature.Trait;
import dev.arrowsmith.runtime.spi.TableSignature.Feature;
import dev.arrowsmith.runtime.spi.TableSignature.Form;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An {@code @ArrowUdtf} method or class.
 *
 * @param analyze the parameters of that method, if there is one
 */
public record TableFunction(
    Header header,
    MethodModel method,
    Optional<MethodModel> terminate,
    Emission emission,
    Optional<List<Analyzed>> analyze)
    implements FunctionModel {

  /** What output is made of. */
  public enum Unit {
    RECORDS,
    ARRAYS,
    BATCHES
  }

  /**
   * A function's output.
   *
   * @param schema a struct, or empty if each call decides it
   * @param record empty unless rows are records with components
   * @param carried whether each row comes as a {@code Carried}
   */
  public record Emission(
      Unit unit, Optional<ValueType> schema, Optional<ValueModel> record, boolean carried) {}

  /** A parameter of {@code analyze}: the value, or else the schema or field, of an argument. */
  public record Analyzed(int position, TypeName java, boolean isValue) {}

  @Override
  public ValueType resultType() {
    return emission.schema().orElse(ValueType.struct(List.of()));
  }

  @Override
  public Optional<ValueModel> resultValue() {
    return emission.record();
  }

  @Override
  public boolean has(Trait trait) {
    return (trait == Trait.BATCH && method.takesVectors())
        || (trait == Trait.CARRIES_COLUMNS && emission.carried());
  }

  public boolean has(Feature feature) {
    return switch (feature) {
      case CLASS -> header.isClass();
      case TERMINATES -> terminate.isPresent();
      case ANALYZES -> analyze.isPresent();
      case EMITS_ARRAYS -> emission.unit() == Unit.ARRAYS;
      case EMITS_BATCHES -> emission.unit() == Unit.BATCHES;
      case KEY_BY_NAME -> key().filter(key -> key.value().unconverted().isBean()).isPresent();
      case TAKES_CARRIED -> method.tables().stream().anyMatch(TableParameter::carried);
    };
  }

  @Override
  public List<MethodModel> steps() {
    return Stream.concat(Stream.of(method), terminate.stream()).toList();
  }

  @Override
  public Stream<ValueType.Variable> variables() {
    return steps().stream().flatMap(MethodModel::variables);
  }

  public Optional<KeyParameter> key() {
    return steps().stream()
        .flatMap(step -> step.parameters(KeyParameter.class).stream())
        .findFirst();
  }

  /** Whether generated code reads a row, of the arguments or of a table, for each call. */
  public boolean isPerRow() {
    return !method.takesVectors()
        && method.tables().stream().allMatch(t -> t.form() == Form.ROW && !t.carried());
  }

  /** The tables whose rows arrive as records. */
  public List<TableParameter> tablesOfRecords() {
    return method.tables().stream().filter(table -> table.row().isPresent()).toList();
  }
}
