package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.Conversion;
import dev.arrowsmith.processor.model.FunctionModel;
import dev.arrowsmith.processor.model.Kinds;
import dev.arrowsmith.processor.model.MethodModel;
import dev.arrowsmith.processor.model.ParameterModel;
import dev.arrowsmith.processor.model.ParameterModel.ConstFactory;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.TableParameter;
import dev.arrowsmith.processor.model.ParameterModel.VectorParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes one overload's part of {@code XArrow}: a kernel class, and the public way to it. Every
 * kernel has a {@code SIGNATURE}, and is built from a call site and the constants, which it holds.
 */
abstract class KernelWriter<F extends FunctionModel> {
  final Output output;
  final F function;
  final MethodModel method;
  final ClassName name;
  final TypeSpec.Builder type;

  /** Has a name for each argument. */
  final NameAllocator names;

  /** The arguments get other names than the subclass's own {@code locals}. */
  KernelWriter(Output output, F function, String suffix, String... locals) {
    this.output = output;
    this.function = function;
    this.method = function.method();
    this.name = output.arrow.newNestedName(output.className(function) + suffix);
    this.type = TypeSpec.classBuilder(name).addModifiers(Modifier.STATIC, Modifier.FINAL);
    List<String> taken = new ArrayList<>(List.of("site", "allocator", "SIGNATURE"));
    Collections.addAll(taken, locals);
    this.names = output.locals(method.arguments(), taken.toArray(String[]::new));
  }

  /**
   * Fills {@link #type}, beginning with {@link #start}, and returns the public static method, which
   * a generic function goes without.
   */
  abstract MethodSpec.@Nullable Builder addMembers();

  final void write() {
    MethodSpec.Builder standalone = addMembers();
    if (standalone != null) {
      output.arrow.addOverload(standalone.addModifiers(Modifier.PUBLIC, Modifier.STATIC).build());
    }
    output.arrow.type().addType(type.build());
  }

  /**
   * Adds the signature, the constants' fields and the constructor.
   *
   * @param first and {@code last} are the constructor's statements around those for the constants
   */
  final void start(TypeName superclass, CodeBlock first, CodeBlock last) {
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder().addParameter(Api.CALL_SITE, "site").addCode(first);
    type.superclass(superclass).addField(output.signatures.field(function));
    if (function.takenValues().anyMatch(ValueModel::needsZone)) {
      type.addField(ZoneId.class, Conversion.ZONE, Modifier.PRIVATE, Modifier.FINAL);
      constructor.addStatement("$N = site.zone()", Conversion.ZONE);
    }
    for (ConstParameter constant : method.constants()) {
      TypeName held = constant.factory().map(ConstFactory::type).orElse(constant.value().java());
      type.addField(held, field(constant), Modifier.FINAL);
      constructor
          .addParameter(constant.value().java(), names.get(constant))
          .addStatement("this.$N = $L", field(constant), setUp(constant, names.get(constant)));
    }
    type.addMethod(constructor.addCode(last).build());
  }

  /** No other member of a generated class ends in {@code Constant}. */
  private static String field(ConstParameter constant) {
    return constant.javaName() + "Constant";
  }

  /** What the method gets for the SQL constant in the variable {@code given}. */
  private CodeBlock setUp(ConstParameter constant, String given) {
    if (constant.factory().isEmpty()) {
      return Syntax.name(given);
    }
    ConstFactory factory = constant.factory().get();
    TypeName raw = Syntax.erased(factory.type());
    CodeBlock call;
    if (factory.converted().isPresent()) {
      CodeBlock field = Syntax.text(constant.javaName());
      call = output.arrowReads.convert(factory.converted().get(), Syntax.name(given), field);
    } else if (factory.method().equals(ConstFactory.CONSTRUCTOR)) {
      call = CodeBlock.of(raw.equals(factory.type()) ? "new $T($N)" : "new $T<>($N)", raw, given);
    } else {
      call = Syntax.call(raw, factory.method(), Syntax.name(given));
    }
    CodeBlock built =
        factory.shared()
            ? CodeBlock.of(
                "site.buildShared($T.class, $S, $N, () -> $L)", raw, factory.method(), given, call)
            : CodeBlock.of("site.build(() -> $L)", call);
    return constant.argument().nullable() && !constant.value().java().isPrimitive()
        ? CodeBlock.of("$N == null ? null : $L", given, built)
        : built;
  }

  /** Builds the kernel, from an expression for the call site and one for each constant. */
  final CodeBlock create(CodeBlock site, Function<? super ConstParameter, CodeBlock> constants) {
    return CodeBlock.of(
        "new $T($L)",
        name,
        Syntax.commas(site, method.constants().stream().map(constants).toList()));
  }

  /** Builds the kernel outside Spark, in a method that takes the constants. */
  final CodeBlock createStandalone() {
    return create(CodeBlock.of("$T.standalone($T.SIGNATURE)", Api.CALL_SITE, name), this::local);
  }

  /**
   * The call of one of the user's methods.
   *
   * @param kernel an expression for the kernel, which holds the constants
   * @param others the expression for each parameter that is not a constant
   */
  final CodeBlock call(
      MethodModel called, String kernel, Function<ParameterModel, CodeBlock> others) {
    List<CodeBlock> arguments = new ArrayList<>();
    for (ParameterModel parameter : called.parameters()) {
      arguments.add(
          parameter instanceof ConstParameter constant
              ? CodeBlock.of("$L.$N", kernel, field(constant))
              : others.apply(parameter));
    }
    CodeBlock receiver = called.isStatic() ? CodeBlock.of("$T", output.owner) : instance(kernel);
    return CodeBlock.of("$L.$N($L)", receiver, called.name(), Syntax.commas(arguments));
  }

  /** An expression for the instance of the user's class. */
  CodeBlock instance(String kernel) {
    return CodeBlock.of("$L.instance", kernel);
  }

  /** Starts the public static method. Its Javadoc has a {@code $L} for the link to the function. */
  final MethodSpec.Builder publicMethod(TypeName returns, String javadoc) {
    return MethodSpec.methodBuilder(output.model.memberName(function))
        .addJavadoc(javadoc + "\n", output.link(function))
        .returns(returns);
  }

  /** A public static method that takes the constants and returns the kernel. */
  final MethodSpec.Builder factory(String javadoc) {
    MethodSpec.Builder factory = publicMethod(name, javadoc);
    take(factory, method.constants());
    return factory.addStatement("return $L", createStandalone());
  }

  /**
   * Gives {@code taker} these parameters as callers outside Spark pass them. Returns their names.
   */
  final List<CodeBlock> take(MethodSpec.Builder taker, List<? extends SqlParameter> parameters) {
    parameters.forEach(each -> taker.addParameter(standaloneType(each), names.get(each)));
    return parameters.stream().map(this::local).toList();
  }

  private static TypeName standaloneType(SqlParameter parameter) {
    if (parameter instanceof ConstParameter constant) {
      return constant.value().java();
    } else if (parameter instanceof TableParameter) {
      return Api.BATCH;
    }
    ClassName vector = Kinds.vector(parameter.argument().type().kind());
    if (!parameter.argument().variadic()) {
      return vector;
    }
    return parameter instanceof VectorParameter
        ? ArrayTypeName.of(vector)
        : Kinds.vector(Kind.ARRAY);
  }

  /** The variable for an argument. */
  final CodeBlock local(ParameterModel parameter) {
    return Syntax.name(names.get(parameter));
  }
}
