package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.ParameterModel.ConstFactory;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import javax.lang.model.element.Modifier;

/** Writes the fields that hold {@code @Const} values, and the code that builds them. */
final class SetUpFields {
  private SetUpFields() {}

  /** The field for a constant. No other member of a generated class ends in {@code Constant}. */
  static String field(ConstParameter parameter) {
    return parameter.javaName() + "Constant";
  }

  /**
   * Adds a field, and to {@code constructor} a parameter for the SQL constant and the code that
   * sets the field from it. The constructor must have a {@code CallSite site}.
   */
  static void add(
      TypeSpec.Builder type,
      MethodSpec.Builder constructor,
      ConstParameter parameter,
      String name) {
    TypeName held = parameter.factory().map(ConstFactory::type).orElse(parameter.value().java());
    type.addField(held, field(parameter), Modifier.FINAL);
    constructor.addParameter(parameter.value().java(), name);
    CodeBlock value = parameter.factory().map(f -> build(f, name)).orElse(Syntax.name(name));
    if (parameter.factory().isPresent()
        && parameter.argument().nullable()
        && !parameter.value().java().isPrimitive()) {
      value = CodeBlock.of("$N == null ? null : $L", name, value);
    }
    constructor.addStatement("this.$N = $L", field(parameter), value);
  }

  private static CodeBlock build(ConstFactory factory, String constant) {
    TypeName raw = Syntax.erased(factory.type());
    CodeBlock call =
        factory.method().equals(ConstFactory.CONSTRUCTOR)
            ? CodeBlock.of(
                raw.equals(factory.type()) ? "new $T($N)" : "new $T<>($N)", raw, constant)
            : CodeBlock.of("$T.$N($N)", raw, factory.method(), constant);
    return factory.shared()
        ? CodeBlock.of(
            "site.buildShared($T.class, $S, $N, () -> $L)", raw, factory.method(), constant, call)
        : CodeBlock.of("site.build(() -> $L)", call);
  }
}
