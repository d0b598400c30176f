package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.processor.model.AggregateFunction;
import dev.arrowsmith.processor.model.AggregateState;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ParameterModel.VectorParameter;
import dev.arrowsmith.processor.model.StateValue;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** Writes the entry of an aggregate's {@code add} method, or of a method on a whole group. */
final class AggregateEntryWriter extends EntryWriter<AggregateFunction> {
  private static final ClassName FORM = Api.glue("AggregateForm");

  AggregateEntryWriter(Output output, AggregateFunction function) {
    super(new AggregateKernelWriter(output, function));
  }

  @Override
  void addMembers() {
    addGetter("signature", Api.SIGNATURE, signature());
    function.state().ifPresentOrElse(this::addMergeable, this::addWholeGroup);
    if (!method.constants().isEmpty()) {
      addKernel();
    }
  }

  private void addMergeable(AggregateState stored) {
    StateWriter state = output.state(function);
    boolean primitive =
        stored.storage() == AggregateState.Storage.PRIMITIVE && !method.takesVectors();
    ClassName superclass = Api.glue(primitive ? "PrimitiveEntry" : "MergeableEntry");
    type.superclass(ParameterizedTypeName.get(superclass, output.instance));
    addGetter("stateType", state.stateType(), state.instance());
    addGuarded(
        Syntax.override("add", TypeName.VOID)
            .addParameter(output.instance, "state")
            .addParameter(Object[].class, "arguments"),
        Syntax.statement(callWith(this::value)),
        method.takesVectors() ? List.of() : List.of(Syntax.name("arguments")));
    addResult(
        Syntax.override("result", ClassName.OBJECT).addParameter(output.instance, "state"),
        CodeBlock.of("state.result()"));
    if (primitive) {
      addPrimitiveState(state, stored.fields());
      // public void addRow(double value, double w) { try { state.add(value, w); } catch ... }
      addUnboxed(
          Syntax.method("addRow", TypeName.VOID), "kernel()", Syntax::statement, "state", "cause");
    } else {
      addGetter(
          "form", FORM, CodeBlock.of("$T.$N", FORM, method.takesVectors() ? "BATCHES" : "OBJECT"));
    }
  }

  private void addWholeGroup() {
    type.superclass(Api.glue("GroupEntry"));
    addResult(
        Syntax.override("result", ClassName.OBJECT)
            .addParameter(Object[].class, "arguments")
            .addParameter(int.class, "rows"),
        callWith(column -> reads.column(column, slot(column), typeOf(column))));
  }

  private void addResult(MethodSpec.Builder result, CodeBlock call) {
    addGuarded(result, writes.returning(function.result(), call), List.of());
  }

  // Built at first use, so that a task that only merges never pays for it.
  private void addKernel() {
    CodeBlock created =
        kernel.create(
            CodeBlock.of("site()"),
            each -> boxed(each, each.value(), CodeBlock.of("constant($L)", position(each))));
    type.addField(kernel.name, "kernel", Modifier.PRIVATE)
        .addMethod(
            MethodSpec.methodBuilder("kernel")
                .addModifiers(Modifier.PRIVATE)
                .returns(kernel.name)
                .beginControlFlow("if (kernel == null)")
                .addStatement("kernel = $L", created)
                .endControlFlow()
                .addStatement("return kernel")
                .build());
  }

  /** Adds the methods that move primitive state between Spark and one instance. */
  private void addPrimitiveState(StateWriter state, List<AggregateState.Field> fields) {
    type.addField(output.instance, "state", Modifier.PRIVATE)
        .addField(output.instance, "other", Modifier.PRIVATE)
        .addMethod(
            Syntax.hook("prepare", TypeName.VOID)
                .addStatement("state = stateType().create(site())")
                .addStatement("other = stateType().create(site())")
                .build());
    // return List.of(ValueType.field("sum", ValueType.DOUBLE));
    addGetter(
        "fields",
        ParameterizedTypeName.get(ClassName.get(List.class), Api.VALUE_TYPE.nestedClass("Member")),
        CodeBlock.of(
            "$T.of($L)", List.class, Syntax.lines(fields.stream().map(this::member).toList())));
    type.addMethod(state.loading("load", "state").build());
    addGuarded(
        state.loading("mergeFields", "other"), CodeBlock.of("state.merge(other);\n"), List.of());
    addGetter("loadedResult", ClassName.OBJECT, CodeBlock.of("result(state)"));
    for (int i = 0; i < fields.size(); i++) {
      type.addMethod(
          Syntax.method("field" + i, fields.get(i).value().java())
              .addStatement("return $L", state.get(fields.get(i)))
              .build());
    }
  }

  private CodeBlock member(AggregateState.Field field) {
    ValueType sql = ValueType.of(((StateValue.Single) field.value()).leaf().sql());
    return CodeBlock.of(
        "$T.field($S, $L)", Api.VALUE_TYPE, field.name(), output.signatures.type(sql));
  }

  private CodeBlock callWith(Function<ValueParameter, CodeBlock> values) {
    return kernel.call(
        method,
        "kernel()",
        parameter -> {
          if (parameter instanceof VectorParameter vector) {
            return Syntax.cast(vector.vector(), slot(vector));
          }
          return parameter instanceof ValueParameter value
              ? values.apply(value)
              : CodeBlock.of("allocator()");
        });
  }

  private CodeBlock value(ValueParameter parameter) {
    TypeName java = parameter.value().java();
    CodeBlock read = boxed(parameter, parameter.value(), slot(parameter));
    // Unboxed here, so that Java picks this overload of add and no other.
    return java.isPrimitive() ? Syntax.cast(java, read) : read;
  }

  private CodeBlock slot(SqlParameter column) {
    return CodeBlock.of("arguments[$L]", method.inputs().indexOf(column));
  }
}
