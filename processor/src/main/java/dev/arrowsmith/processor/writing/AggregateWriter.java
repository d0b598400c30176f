package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.AggregateFunction;
import dev.arrowsmith.processor.model.AggregateInput;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes everything for the aggregates of a class. */
final class AggregateWriter {
  private final Output output;
  private final List<List<AggregateFunction>> overloads;

  AggregateWriter(Output output) {
    this.output = output;
    this.overloads = output.model.overloads(AggregateFunction.class);
  }

  void write() {
    for (List<AggregateFunction> group : overloads) {
      List<ClassName> classes = new ArrayList<>();
      List<List<SqlParameter>> parameters = new ArrayList<>();
      for (AggregateFunction function : group) {
        classes.addAll(writeOverloads(function));
        function.inputs().forEach(input -> parameters.add(input.parameters(SqlParameter.class)));
      }
      CodeBlock entries = Syntax.classList(classes);
      Set<String> written = new HashSet<>();
      for (AggregateFunction function : group) {
        String name = output.memberName(function);
        if (written.add(name)) {
          CodeBlock link =
              function.state().isPresent()
                  ? CodeBlock.of("{@link $T}", output.owner)
                  : output.link(function.javaName());
          ColumnMethods.write(
              output,
              name,
              link,
              parameters,
              columns ->
                  CodeBlock.of("$T.call($L$L)", Api.glue("AggregateGlue"), entries, columns));
          writeAdapter(Names.capitalized(name), link, entries);
        }
      }
    }
  }

  /** Returns the entry classes. */
  private List<ClassName> writeOverloads(AggregateFunction function) {
    Optional<StateWriter> state = function.state().map(any -> new StateWriter(output, function));
    state.ifPresent(StateWriter::write);
    List<ClassName> entries = new ArrayList<>();
    for (AggregateInput input : function.inputs()) {
      AggregateKernelWriter kernels = new AggregateKernelWriter(output, function, input);
      ClassName kernel = state.map(kernels::writeAccumulator).orElseGet(kernels::writeWholeGroup);
      AggregateEntryWriter entry = new AggregateEntryWriter(output, function, input, kernel);
      entries.add(state.map(entry::writeMergeable).orElseGet(entry::writeWholeGroup));
    }
    return entries;
  }

  // public static final class WeightedMean extends UdafAdapter { ... }
  private void writeAdapter(String name, CodeBlock link, CodeBlock entries) {
    output
        .spark
        .type()
        .addType(
            TypeSpec.classBuilder(name)
                .addJavadoc("$L for {@code registerJavaUDAF}.\n", link)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(Api.glue("UdafAdapter"))
                .addMethod(Syntax.constructor(entries))
                .build());
  }
}
