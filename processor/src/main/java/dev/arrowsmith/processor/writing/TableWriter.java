package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.TableFunction;
import dev.arrowsmith.processor.model.TableParameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes everything for the table functions of a class. */
final class TableWriter {
  private static final ClassName GLUE = Api.glue("TableGlue");
  private static final ClassName TABLE_ARGUMENT =
      ClassName.get("dev.arrowsmith.spark", "TableArgument");
  private static final ClassName DATASET = Api.COLUMN.peerClass("Dataset");

  private final Output output;
  private final List<List<TableFunction>> overloads;
  private final Set<List<Object>> written = new HashSet<>();

  TableWriter(Output output) {
    this.output = output;
    this.overloads = output.model.overloads(TableFunction.class);
  }

  void write() {
    for (List<TableFunction> group : overloads) {
      List<ClassName> classes = new ArrayList<>();
      for (TableFunction function : group) {
        ClassName kernel = new TableKernelWriter(output, function).write();
        classes.add(new TableEntryWriter(output, function, kernel).write());
      }
      CodeBlock entries = Syntax.classList(classes);
      List<List<SqlParameter>> withoutTables =
          group.stream().filter(f -> f.tables().isEmpty()).map(TableFunction::arguments).toList();
      for (TableFunction function : group) {
        String name = output.memberName(function);
        if (!function.tables().isEmpty()) {
          writeDataFrameMethods(function, entries);
        } else if (written.add(List.of(name))) {
          ColumnMethods.write(
              output,
              name,
              output.link(function.eval().name()),
              withoutTables,
              columns -> CodeBlock.of("$T.generator($L$L)", GLUE, entries, columns));
        }
      }
    }
  }

  private void writeDataFrameMethods(TableFunction function, CodeBlock entries) {
    List<TableParameter.Given> arguments = function.eval().parameters(TableParameter.Given.class);
    int lastTable = arguments.indexOf(function.tables().get(function.tables().size() - 1));
    int required = arguments.size();
    while (required - 1 > lastTable
        && arguments.get(required - 1).sql().argument().defaultSql().isPresent()) {
      required--;
    }
    for (int count = required; count <= arguments.size(); count++) {
      writeDataFrameMethod(function, arguments.subList(0, count), TABLE_ARGUMENT, entries);
      if (function.tables().size() == 1 && mayGoUnpartitioned(function)) {
        TypeName anyRows =
            ParameterizedTypeName.get(DATASET, WildcardTypeName.subtypeOf(Object.class));
        writeDataFrameMethod(function, arguments.subList(0, count), anyRows, entries);
      }
    }
  }

  private static boolean mayGoUnpartitioned(TableFunction function) {
    TableParameter.Table table = function.tables().get(0);
    boolean seesGroups =
        function.terminate().isPresent()
            || (table.form() != TableParameter.Form.ROW
                && table.form() != TableParameter.Form.BATCH);
    return function.analyze().isPresent()
        || (function.key().isEmpty() && (table.perTask() || !seesGroups));
  }

  // public static Dataset<Row> hotReadings(TableArgument readings, Column threshold) { ... }
  private void writeDataFrameMethod(
      TableFunction function,
      List<TableParameter.Given> arguments,
      TypeName table,
      CodeBlock entries) {
    NameAllocator names = Syntax.locals(output.owner);
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(output.memberName(function))
            .addJavadoc(
                "A call of $L. It needs no registration.\n", output.link(function.eval().name()))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(ParameterizedTypeName.get(DATASET, DATASET.peerClass("Row")));
    List<Object> shape = new ArrayList<>(List.of(output.memberName(function)));
    List<CodeBlock> values = new ArrayList<>(List.of(entries));
    for (TableParameter.Given argument : arguments) {
      boolean variadic = argument.sql().argument().variadic();
      TypeName type =
          argument instanceof TableParameter.Table
              ? table
              : variadic ? ArrayTypeName.of(Api.COLUMN) : Api.COLUMN;
      String name = names.newName(argument.sql().javaName());
      method.addParameter(type, name).varargs(variadic);
      shape.add(type);
      values.add(Syntax.name(name));
    }
    if (written.add(shape)) {
      output
          .spark
          .type()
          .addMethod(
              method.addStatement("return $T.call($L)", GLUE, Syntax.commas(values)).build());
    }
  }
}
