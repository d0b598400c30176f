package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.AggregateFunction;
import dev.arrowsmith.processor.model.ParameterModel.AllocatorParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the kernel of an aggregate: a public accumulator for a class, or one for a whole group.
 */
final class AggregateKernelWriter extends KernelWriter<AggregateFunction> {
  AggregateKernelWriter(Output output, AggregateFunction function) {
    super(
        output,
        function,
        function.state().isPresent() ? "Accumulator" : "Kernel",
        "state",
        "kernel",
        "rows",
        "row",
        "kept",
        "readers",
        "cause");
  }

  @Override
  MethodSpec.@Nullable Builder addMembers() {
    if (function.isGeneric()) {
      // It only holds the constants.
      start(
          Api.kernels("AggregateKernel"),
          CodeBlock.of("super(SIGNATURE, site);\n"),
          Syntax.NOTHING);
      return null;
    }
    return function.state().isPresent() ? accumulator() : wholeGroup();
  }

  @Override
  CodeBlock instance(String kernel) {
    return Syntax.name("state");
  }

  // public static final class MeanAccumulator extends Accumulator<Mean> { add(...); result() }
  private MethodSpec.Builder accumulator() {
    start(
        ParameterizedTypeName.get(Api.kernels("Accumulator"), output.instance),
        CodeBlock.of("super(SIGNATURE, $L, site);\n", output.state(function).instance()),
        Syntax.NOTHING);
    MethodSpec.Builder result =
        Syntax.method("result", function.result().java())
            .addJavadoc("The result of the rows so far. More may follow.\n");
    type.addJavadoc("One group of $L, for one thread at a time.\n", output.link(function))
        .addModifiers(Modifier.PUBLIC)
        .addMethod(add())
        .addMethod(guarded(result, CodeBlock.of("return state.result();\n")));
    return factory("An empty group of $L. The caller closes it.");
  }

  // for (int row : kept) { state.add(readers[0].getDouble(row)); }
  private MethodSpec add() {
    MethodSpec.Builder add =
        Syntax.method("add", TypeName.VOID)
            .addJavadoc("Takes in a batch: vectors of one length, which stay open.\n");
    CodeBlock call =
        callWith(p -> output.arrowReads.argument(p, reader(p), p.argument().nullable()));
    String loop =
        method.takesVectors() ? "if (rows > 0)" : "for (int row : keptRows(rows, readers))";
    return guarded(
        takeVectors(add),
        CodeBlock.builder().beginControlFlow(loop).addStatement(call).endControlFlow().build());
  }

  // public static double median(Float8Vector values) { try (var kernel = ...) { ... } }
  private MethodSpec.Builder wholeGroup() {
    start(
        Api.kernels("AggregateKernel"), CodeBlock.of("super(SIGNATURE, site);\n"), Syntax.NOTHING);
    TypeName result = function.result().java();
    MethodSpec.Builder apply = takeVectors(MethodSpec.methodBuilder("apply").returns(result));
    if (!method.takesVectors()) {
      apply.addStatement("int[] kept = keptRows(rows, readers)");
    }
    CodeBlock call = callWith(p -> output.arrowReads.column(p, reader(p)));
    MethodSpec applied = guarded(apply, CodeBlock.of("return $L;\n", call));
    type.addMethod(applied);

    List<CodeBlock> passed = applied.parameters().stream().map(p -> Syntax.name(p.name())).toList();
    MethodSpec.Builder run =
        publicMethod(result, "Runs $L on vectors of one length, which stay open.");
    take(run, method.arguments());
    return takeAllocator(run)
        .beginControlFlow("try ($T kernel = $L)", name, createStandalone())
        .addStatement("return kernel.apply($L)", Syntax.commas(passed))
        .endControlFlow();
  }

  /** Makes {@code taker} take a vector per column, and start by checking them. */
  private MethodSpec.Builder takeVectors(MethodSpec.Builder taker) {
    List<CodeBlock> vectors = take(taker, method.inputs());
    if (vectors.isEmpty()) {
      taker.addParameter(int.class, "rows");
    } else {
      taker.addStatement("int rows = $L.getValueCount()", vectors.get(0));
    }
    CodeBlock open = CodeBlock.of("open($L)", Syntax.commas(Syntax.name("rows"), vectors));
    return takeAllocator(taker)
        .addStatement(
            method.takesVectors()
                ? open
                : CodeBlock.of("$T[] readers = $L", Api.VECTOR_READER, open));
  }

  private MethodSpec.Builder takeAllocator(MethodSpec.Builder taker) {
    return method.parameters(AllocatorParameter.class).isEmpty()
        ? taker
        : taker.addParameter(Api.ALLOCATOR, "allocator");
  }

  private static MethodSpec guarded(MethodSpec.Builder method, CodeBlock body) {
    return Syntax.guarded(method, body, CodeBlock.of("site.failure(cause)"));
  }

  private CodeBlock callWith(Function<ValueParameter, CodeBlock> values) {
    return call(
        method,
        "this",
        parameter -> {
          if (parameter instanceof ValueParameter value) {
            return values.apply(value);
          }
          return parameter instanceof AllocatorParameter
              ? Syntax.name("allocator")
              : local(parameter);
        });
  }

  private CodeBlock reader(ValueParameter parameter) {
    return CodeBlock.of("readers[$L]", method.inputs().indexOf(parameter));
  }
}
