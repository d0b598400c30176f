package dev.arrowsmith.processor.validation;

import dev.arrowsmith.InputTable;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.ParameterModel;
import dev.arrowsmith.processor.model.ParameterModel.Argument;
import dev.arrowsmith.processor.model.ParameterModel.TableParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.runtime.spi.TableSignature.Form;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads the {@code @InputTable} parameters of one method, in order. */
final class InputTables {
  private static final String ITERATOR = "java.util.Iterator";

  /** The classes that can receive nothing but a table. */
  static final Set<String> ONLY_TABLES = Set.of(TableOutputs.ROOT, ITERATOR, TableOutputs.CARRIED);

  private final Context context;
  private final Reporter reporter;
  private final List<VariableElement> tables;
  private final Arguments arguments;

  InputTables(Context context, ExecutableElement method, Arguments arguments) {
    this.context = context;
    this.reporter = context.reporter();
    this.tables = Members.parametersWith(InputTable.class, method);
    this.arguments = arguments;
  }

  int count() {
    return tables.size();
  }

  Optional<ParameterModel> read(VariableElement parameter, String name) {
    InputTable options = parameter.getAnnotation(InputTable.class);
    TypeMirror type = context.typeOf(parameter);
    String container = Context.className(type);
    boolean contained = container.equals(ITERATOR) || container.equals("java.util.List");
    TypeMirror item = contained ? TableOutputs.elementOf(type).orElse(type) : type;
    boolean carried = TableOutputs.isCarried(item);
    TypeMirror element = carried ? TableOutputs.valueOf(item) : item;
    Form form = form(container, element, options.whole());
    if (element.getKind() == TypeKind.ERROR) {
      return reporter.fail(parameter, Message.UNRESOLVED_TYPE, element);
    } else if (carried && !TableOutputs.isRow(context, element, TypeMapper.Use.KEPT)) {
      return reporter.fail(parameter, Message.BAD_CARRIED_INPUT, Context.javaType(item));
    } else if (form == null) {
      return reporter.fail(parameter, Message.BAD_TABLE, Context.javaType(type));
    }
    checkOptions(parameter, options, form);
    if (carried && count() > 1) {
      reporter.error(parameter, Message.CARRIED_NEEDS_ONE_TABLE);
    }

    Optional<ValueModel> row = Optional.empty();
    ValueType columns = ValueType.struct(List.of());
    if (TableOutputs.isRow(context, element, TypeMapper.Use.KEPT)) {
      // The rows of a group outlive the memory that a view points into.
      TypeMapper.Use use =
          form == Form.ROW && !carried ? TypeMapper.Use.ARGUMENT : TypeMapper.Use.KEPT;
      row = TableOutputs.row(context, parameter, element, use, Message.BAD_TABLE);
      columns = row.map(ValueModel::sql).orElse(columns);
    } else {
      columns = TableOutputs.columns(context, parameter).orElse(columns);
    }
    Argument argument =
        new Argument(arguments.claimName(parameter), columns, false, false, Optional.empty());
    return Optional.of(
        new TableParameter(
            name, argument, Context.javaType(type), form, options.perTask(), row, carried));
  }

  private @Nullable Form form(String container, TypeMirror element, boolean whole) {
    boolean batches = Context.className(element).equals(TableOutputs.ROOT);
    if (!batches && !TableOutputs.isRow(context, element, TypeMapper.Use.KEPT)) {
      return null;
    }
    return switch (container) {
      case ITERATOR -> batches ? Form.BATCH_ITERATOR : Form.ROW_ITERATOR;
      case "java.util.List" -> batches ? null : Form.ROW_LIST;
      case TableOutputs.ROOT -> whole ? Form.WHOLE_BATCH : Form.BATCH;
      default -> Form.ROW;
    };
  }

  private void checkOptions(VariableElement parameter, InputTable options, Form form) {
    if (tables.indexOf(parameter) >= 2) {
      reporter.error(parameter, Message.TOO_MANY_TABLES);
    } else if (options.whole() && form != Form.WHOLE_BATCH) {
      reporter.error(parameter, InputTable.class, Message.WHOLE_NEEDS_BATCH);
    } else if (count() > 1 && !form.isPerGroup()) {
      reporter.error(parameter, Message.COGROUP_FORM, parameter.getSimpleName());
    } else if (count() > 1 && options.perTask()) {
      reporter.error(parameter, InputTable.class, Message.COGROUP_PER_TASK);
    }
  }
}
