package dev.arrowsmith.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.ValueModel.ConvertedValue;
import dev.arrowsmith.runtime.spi.TableSignature.Form;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.Optional;

/** A parameter of a user's method. */
public sealed interface ParameterModel {
  String javaName();

  /** The Java value that generated code makes for it, if any. */
  default Optional<ValueModel> taken() {
    if (this instanceof ValueParameter parameter) {
      return Optional.of(parameter.value());
    } else if (this instanceof KeyParameter key) {
      return Optional.of(key.value());
    } else if (this instanceof ConstParameter constant) {
      Optional<ValueModel> built = constant.factory().flatMap(each -> each.converted());
      return built.or(() -> Optional.of(constant.value()));
    }
    return this instanceof TableParameter table ? table.row() : Optional.empty();
  }

  /**
   * What SQL sees of a parameter.
   *
   * @param type for a variadic parameter, the type of each argument
   */
  record Argument(
      String name,
      ValueType type,
      boolean nullable,
      boolean variadic,
      Optional<String> defaultSql) {}

  /** A parameter that takes a SQL argument. */
  sealed interface SqlParameter extends ParameterModel {
    Argument argument();
  }

  /** Takes a Java value per row. For varargs or a whole group, {@code value} holds them all. */
  record ValueParameter(String javaName, Argument argument, ValueModel value)
      implements SqlParameter {}

  /** Takes an Arrow vector per batch. For varargs, {@code vector} is the element type. */
  record VectorParameter(String javaName, Argument argument, ClassName vector)
      implements SqlParameter {}

  /** Takes a constant {@code value}, or what {@code factory} builds from it. */
  record ConstParameter(
      String javaName, Argument argument, ValueModel value, Optional<ConstFactory> factory)
      implements SqlParameter {}

  /**
   * Takes a table.
   *
   * @param argument has the declared columns as a struct, which is empty for all columns
   * @param row empty for batches
   * @param carried whether each record comes as a {@code Carried}
   */
  record TableParameter(
      String javaName,
      Argument argument,
      TypeName java,
      Form form,
      boolean perTask,
      Optional<ValueModel> row,
      boolean carried)
      implements SqlParameter {}

  /** Takes the key of a table's group. */
  record KeyParameter(String javaName, ValueModel value, boolean nullable)
      implements ParameterModel {}

  /**
   * Takes the {@code Consumer} or {@code BatchSink} that a table function's output is pushed to.
   */
  record SinkParameter(String javaName, TypeName java) implements ParameterModel {}

  /** The vector that a batch function fills. */
  record OutParameter(String javaName, ValueType type, ClassName vector)
      implements ParameterModel {}

  /** Takes the task's allocator. */
  record AllocatorParameter(String javaName) implements ParameterModel {}

  /**
   * Builds a {@code type} from a constant.
   *
   * @param method a static method of the type, or {@link #CONSTRUCTOR}
   * @param converted present if it is called as a converter; {@code method} then only names it
   */
  record ConstFactory(
      TypeName type, String method, boolean shared, Optional<ConvertedValue> converted) {
    public static final String CONSTRUCTOR = "new";
  }
}
