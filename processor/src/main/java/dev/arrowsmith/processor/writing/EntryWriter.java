package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.MethodModel;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Modifier;

/** Writes the class in {@code XSpark} through which the runtime reaches one overload. */
abstract class EntryWriter<F extends FunctionModel> {
  final KernelWriter<F> kernel;
  final Output output;
  final F function;
  final MethodModel method;
  final TypeSpec.Builder type;
  final SparkReads reads;
  final SparkWrites writes;
  private final ClassName name;
  private final GeneratedClass helpers;

  EntryWriter(KernelWriter<F> kernel) {
    this.kernel = kernel;
    this.output = kernel.output;
    this.function = kernel.function;
    this.method = function.method();
    this.name = output.spark.newNestedName(output.className(function) + "Call");
    this.type =
        TypeSpec.classBuilder(name)
            .addJavadoc("The runtime's way to $L. Not for direct use.\n", output.link(function))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL);
    // Only an entry knows the types of its variables, so it cannot share the class's helpers.
    this.helpers = function.isGeneric() ? output.spark.within(name, type) : output.spark;
    this.reads = new SparkReads(helpers);
    this.writes = new SparkWrites(helpers);
  }

  /** Gives {@link #type} its superclass and its members. */
  abstract void addMembers();

  /** Writes the kernel and the entry, and lists the entry in the descriptor. Returns its class. */
  final ClassName write() {
    kernel.write();
    addMembers();
    ConversionCode.listing(function).ifPresent(type::addMethod);
    function.variables().map(ValueType.Variable::name).distinct().forEach(this::addVariable);
    output.spark.type().addType((function.isGeneric() ? helpers.finish() : type).build());
    output.descriptor.add(function.header(), name);
    return name;
  }

  // private final AnyValues valuesOfT = variable("T");
  private void addVariable(String variable) {
    type.addField(
        FieldSpec.builder(
                Api.glue("AnyValues"), Syntax.valuesOf(variable), Modifier.PRIVATE, Modifier.FINAL)
            .initializer("variable($S)", variable)
            .build());
  }

  /** Adds an override of a public method that has no parameters. */
  final void addGetter(String getter, TypeName returns, CodeBlock value) {
    type.addMethod(Syntax.override(getter, returns).addStatement("return $L", value).build());
  }

  final CodeBlock signature() {
    return CodeBlock.of("$T.SIGNATURE", kernel.name);
  }

  /** Completes {@code newKernel}. If the entry {@code keeps} the kernel, that is in a field. */
  final void addNewKernel(
      MethodSpec.Builder newKernel, boolean keeps, Function<ConstParameter, CodeBlock> constants) {
    newKernel.addParameter(Api.CALL_SITE, "site").addParameter(Object[].class, "constants");
    CodeBlock created = kernel.create(Syntax.name("site"), constants);
    if (keeps) {
      type.addField(kernel.name, "kernel", Modifier.PRIVATE);
      newKernel.addStatement("kernel = $L", created).addStatement("return kernel");
    } else {
      newKernel.addStatement("return $L", created);
    }
    type.addMethod(newKernel.build());
  }

  /** Converts an argument whose stored value is an {@code Object}. */
  final CodeBlock boxed(SqlParameter parameter, ValueModel value, CodeBlock stored) {
    boolean nullable = parameter.argument().nullable();
    return reads.boxed(value, stored, nullable, typeOf(parameter), parameter.javaName());
  }

  /**
   * Completes a method that Spark's generated code calls with a row's stored values, unboxed.
   *
   * @param holder an expression for the kernel
   * @param body gives the statements around the call of the user's method
   * @param taken the variables that those two use
   */
  final void addUnboxed(
      MethodSpec.Builder unboxed, String holder, UnaryOperator<CodeBlock> body, String... taken) {
    NameAllocator names = output.locals(method.inputs(), taken);
    List<CodeBlock> shown = new ArrayList<>();
    for (ValueParameter value : method.parameters(ValueParameter.class)) {
      TypeName stored = SparkWrites.storedType(value.value(), value.argument().nullable());
      unboxed.addParameter(stored, names.get(value));
      shown.add(Syntax.name(names.get(value)));
    }
    CodeBlock call =
        kernel.call(
            method,
            holder,
            parameter -> {
              ValueParameter value = (ValueParameter) parameter;
              return reads.argument(value, Syntax.name(names.get(value)), typeOf(value));
            });
    addGuarded(unboxed, body.apply(call), shown);
  }

  /** Ends {@code guarded} with {@code body}, whose failures may show the given arguments. */
  final void addGuarded(MethodSpec.Builder guarded, CodeBlock body, List<CodeBlock> shown) {
    CodeBlock failure = CodeBlock.of("failure($L)", Syntax.commas(Syntax.name("cause"), shown));
    type.addMethod(Syntax.guarded(guarded, body, failure));
  }

  final int position(SqlParameter parameter) {
    return method.arguments().indexOf(parameter);
  }

  /** An expression for the Spark type of an argument. */
  final CodeBlock typeOf(SqlParameter parameter) {
    return CodeBlock.of("argumentType($L)", position(parameter));
  }
}
