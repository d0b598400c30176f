package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.arrowsmith.processor.model.ScalarFunction;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.runtime.spi.Signature.Trait;
import java.util.function.UnaryOperator;

/** Writes the entry of a scalar method. */
final class ScalarEntryWriter extends EntryWriter<ScalarFunction> {
  ScalarEntryWriter(Output output, ScalarFunction function) {
    super(new ScalarKernelWriter(output, function));
  }

  @Override
  void addMembers() {
    // super(HealthArrow.BmiKernel.SIGNATURE, Health.class, double.class, double.class);
    CodeBlock owner = CodeBlock.of("$L,$W$T.class", signature(), output.owner);
    type.superclass(Api.glue("MethodEntry"))
        .addMethod(Syntax.constructor(Syntax.commas(owner, Syntax.classes(method.erasedTypes()))));
    // return new HealthArrow.MatchesKernel(site, FromSpark.string(constants[1]));
    addNewKernel(
        Syntax.hook("newKernel", Api.kernels("Kernel")),
        function.has(Trait.SET_UP) && !function.has(Trait.BATCH),
        each -> boxed(each, each.value(), CodeBlock.of("constants[$L]", position(each))));
    function.returned().ifPresent(this::addCall);
  }

  // public double call(double kg, double m) { try { return Health.bmi(kg, m); } catch ... }
  private void addCall(ValueModel returned) {
    MethodSpec.Builder unboxed =
        Syntax.method("call", SparkWrites.storedType(returned, !returned.java().isPrimitive()));
    UnaryOperator<CodeBlock> body = call -> writes.returning(returned, call);
    addUnboxed(unboxed, "kernel", body, "kernel", "value", "cause");
  }
}
