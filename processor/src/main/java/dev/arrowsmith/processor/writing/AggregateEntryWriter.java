package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.AggregateFunction;
import dev.arrowsmith.processor.model.AggregateInput;
import dev.arrowsmith.processor.model.AggregateState;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ParameterModel.VectorParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** Writes the class in {@code XSpark} through which the runtime reaches one aggregate overload. */
final class AggregateEntryWriter {
  private static final ClassName FORM = Api.glue("AggregateForm");

  private final Output output;
  private final AggregateFunction function;
  private final AggregateInput input;
  private final ClassName kernel;
  private final ClassName entry;
  private final TypeSpec.Builder type;

  AggregateEntryWriter(
      Output output, AggregateFunction function, AggregateInput input, ClassName kernel) {
    this.output = output;
    this.function = function;
    this.input = input;
    this.kernel = kernel;
    this.entry =
        output.spark.newNestedName(Names.capitalized(output.memberName(function)) + "Call");
    this.type =
        TypeSpec.classBuilder(entry)
            .addJavadoc(
                "The runtime's way to {@code $L}. Not for direct use.\n", function.sqlName())
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .addMethod(
                Syntax.override("signature", Modifier.PUBLIC, Api.SIGNATURE)
                    .addStatement("return $T.SIGNATURE", kernel)
                    .build());
  }

  ClassName writeMergeable(StateWriter state) {
    boolean primitive =
        state.state().storage() == AggregateState.Storage.PRIMITIVE && !input.takesVectors();
    MethodSpec.Builder add =
        Syntax.override("add", Modifier.PUBLIC, TypeName.VOID)
            .addParameter(output.owner, "state")
            .addParameter(Object[].class, "arguments");
    type.superclass(
            ParameterizedTypeName.get(
                Api.glue(primitive ? "PrimitiveEntry" : "MergeableEntry"), output.owner))
        .addMethod(
            Syntax.override("stateType", Modifier.PUBLIC, state.stateType())
                .addStatement("return $L", state.instance())
                .build())
        .addMethod(
            guarded(
                add,
                CodeBlock.of("state.add($L);\n", arguments(this::boxed)),
                input.takesVectors() ? List.of() : List.of(Syntax.name("arguments"))))
        .addMethod(
            returning(
                Syntax.override("result", Modifier.PUBLIC, ClassName.OBJECT)
                    .addParameter(output.owner, "state"),
                CodeBlock.of("state.result()")));
    if (primitive) {
      new PrimitiveMethods(output, state, type).write();
      type.addMethod(addRow());
    } else {
      type.addMethod(
          Syntax.override("form", Modifier.PUBLIC, FORM)
              .addStatement("return $T.$N", FORM, input.takesVectors() ? "BATCHES" : "OBJECT")
              .build());
    }
    return finish();
  }

  ClassName writeWholeGroup() {
    type.superclass(Api.glue("GroupEntry"))
        .addMethod(
            returning(
                Syntax.override("result", Modifier.PUBLIC, ClassName.OBJECT)
                    .addParameter(Object[].class, "arguments")
                    .addParameter(int.class, "rows"),
                CodeBlock.of(
                    "$T.$N($L)", output.owner, function.javaName(), arguments(this::column))));
    return finish();
  }

  private ClassName finish() {
    if (!input.constants().isEmpty()) {
      type.addField(kernel, "kernel", Modifier.PRIVATE).addMethod(setUp());
    }
    output.spark.type().addType(type.build());
    output.descriptor.add("aggregate", function, entry);
    return entry;
  }

  // Built at first use, so that a task that only merges never pays for it.
  private MethodSpec setUp() {
    List<CodeBlock> arguments = new ArrayList<>(List.of(CodeBlock.of("site()")));
    for (ConstParameter constant : input.constants()) {
      arguments.add(
          output.sparkReads.boxed(
              constant.value(),
              CodeBlock.of("constant($L)", position(constant)),
              constant.argument().nullable(),
              typeOf(constant),
              label(constant)));
    }
    return MethodSpec.methodBuilder("kernel")
        .addModifiers(Modifier.PRIVATE)
        .returns(kernel)
        .beginControlFlow("if (kernel == null)")
        .addStatement("kernel = new $T($L)", kernel, Syntax.commas(arguments))
        .endControlFlow()
        .addStatement("return kernel")
        .build();
  }

  // public void addRow(double value, double w) { try { state.add(value, w); } catch ... }
  private MethodSpec addRow() {
    NameAllocator names = Syntax.locals(output.owner, "state", "cause");
    MethodSpec.Builder method = MethodSpec.methodBuilder("addRow").addModifiers(Modifier.PUBLIC);
    List<CodeBlock> shown = new ArrayList<>();
    for (ValueParameter parameter : input.parameters(ValueParameter.class)) {
      String name = names.newName(parameter.javaName(), parameter);
      method.addParameter(
          SparkWrites.storedType(parameter.value(), parameter.argument().nullable()), name);
      shown.add(Syntax.name(name));
    }
    return guarded(
        method,
        CodeBlock.of(
            "state.add($L);\n",
            arguments(p -> output.sparkReads.argument(p, Syntax.name(names.get(p)), typeOf(p)))),
        shown);
  }

  private MethodSpec returning(MethodSpec.Builder method, CodeBlock call) {
    return guarded(method, output.sparkWrites.returning(function.result(), call), List.of());
  }

  /** Ends {@code method} with {@code body}, whose failures may show the given arguments. */
  static MethodSpec guarded(MethodSpec.Builder method, CodeBlock body, List<CodeBlock> shown) {
    return Syntax.guarded(method, body, Syntax.failure(shown));
  }

  private CodeBlock arguments(Function<ValueParameter, CodeBlock> values) {
    return MethodCall.arguments(
        input.parameters(),
        "kernel()",
        parameter -> {
          if (parameter instanceof VectorParameter vector) {
            return CodeBlock.of("($T) $L", vector.vector(), slot(vector));
          }
          return parameter instanceof ValueParameter value
              ? values.apply(value)
              : CodeBlock.of("allocator()");
        });
  }

  private CodeBlock boxed(ValueParameter parameter) {
    ValueModel value = parameter.value();
    CodeBlock read =
        output.sparkReads.boxed(
            value,
            slot(parameter),
            parameter.argument().nullable(),
            typeOf(parameter),
            label(parameter));
    // Unboxed here, so that Java picks this overload of add and no other.
    return value.java().isPrimitive() ? CodeBlock.of("($T) $L", value.java(), read) : read;
  }

  private CodeBlock column(ValueParameter parameter) {
    ListValue list = (ListValue) parameter.value();
    String helper =
        output.spark.helper(
            List.of(AggregateEntryWriter.class, list),
            "collect" + Syntax.label(list),
            method -> writeCollect(method, list));
    return CodeBlock.of(
        "$N($L, rows, $L, $L)", helper, slot(parameter), typeOf(parameter), label(parameter));
  }

  private void writeCollect(MethodSpec.Builder method, ListValue list) {
    method
        .returns(list.java())
        .addParameter(Object.class, "column")
        .addParameter(int.class, "size")
        .addParameter(Object.class, "type")
        .addParameter(String.class, "field");
    Syntax.declareValues(method, list);
    CodeBlock element =
        output.sparkReads.slot(
            list.element(),
            Syntax.name("column"),
            Syntax.name("i"),
            Syntax.name("type"),
            Syntax.name("field"));
    method
        .beginControlFlow("for (int i = 0; i < size; i++)")
        .addStatement(Syntax.storeValue(list, element))
        .endControlFlow()
        .addStatement("return values");
  }

  private CodeBlock slot(SqlParameter column) {
    return CodeBlock.of("arguments[$L]", input.columns().indexOf(column));
  }

  private int position(SqlParameter parameter) {
    return input.parameters(SqlParameter.class).indexOf(parameter);
  }

  private CodeBlock typeOf(SqlParameter parameter) {
    return CodeBlock.of("argumentType($L)", position(parameter));
  }

  private static CodeBlock label(SqlParameter parameter) {
    return CodeBlock.of("$S", parameter.javaName());
  }
}
