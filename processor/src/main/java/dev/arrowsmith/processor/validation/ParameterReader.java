package dev.arrowsmith.processor.validation;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.arrowsmith.Const;
import dev.arrowsmith.Default;
import dev.arrowsmith.processor.diagnostic.CommonMessage;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.ParameterModel;
import dev.arrowsmith.processor.model.ParameterModel.AllocatorParameter;
import dev.arrowsmith.processor.model.ParameterModel.Argument;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.SqlParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ParameterModel.VectorParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.runtime.spi.ValueType;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the parameters of one method, in order: values, vectors, constants and the allocator. */
final class ParameterReader {
  /** A JVM method has 255 slots, a double takes two, and generated methods add a few. */
  private static final int MOST_PARAMETERS = 120;

  private final Context context;
  private final Reporter reporter;
  private final Set<String> names = new HashSet<>();
  private boolean afterDefault;

  /** Also checks what concerns {@code method} as a whole. */
  ParameterReader(Context context, ExecutableElement method) {
    this.context = context;
    this.reporter = context.reporter();
    context.requireAccessible(method, method);
    if (!method.getTypeParameters().isEmpty()) {
      reporter.error(method, CommonMessage.GENERIC_FUNCTION, method.getSimpleName());
    }
    if (method.getParameters().size() > MOST_PARAMETERS) {
      reporter.error(
          method,
          CommonMessage.TOO_MANY_PARAMETERS,
          method.getParameters().size(),
          MOST_PARAMETERS);
    }
  }

  static boolean isVarargs(Element element) {
    return element.getEnclosingElement() instanceof ExecutableElement method
        && method.isVarArgs()
        && element.equals(method.getParameters().get(method.getParameters().size() - 1));
  }

  /** What one argument is to a parameter of {@code type}: for varargs, an element. */
  static TypeMirror oneArgument(VariableElement parameter, TypeMirror type) {
    return isVarargs(parameter) ? ((ArrayType) type).getComponentType() : type;
  }

  Optional<ParameterModel> read(VariableElement parameter) {
    String javaName = parameter.getSimpleName().toString();
    TypeMirror type = context.argumentType(parameter);
    if (Context.className(context.typeOf(parameter))
        .equals("org.apache.arrow.memory.BufferAllocator")) {
      return Optional.of(new AllocatorParameter(javaName));
    }
    Optional<SqlParameter> read;
    Const constant = parameter.getAnnotation(Const.class);
    if (VectorTypes.isVector(type, context)) {
      Annotations.forbid(parameter, Const.class, "A constant is a value, not a vector.", reporter);
      read =
          VectorTypes.map(context, parameter, type)
              .map(
                  sql ->
                      new VectorParameter(
                          javaName,
                          argument(parameter, sql, true),
                          ClassName.bestGuess(Context.className(type))));
    } else if (constant != null) {
      read =
          ConstFactories.find(context, parameter, constant)
              .map(
                  source ->
                      new ConstParameter(
                          javaName,
                          valueArgument(parameter, source.constant()),
                          source.constant(),
                          source.factory()));
    } else {
      read =
          TypeMapper.map(context, parameter, context.typeOf(parameter), TypeMapper.Use.ARGUMENT)
              .map(value -> new ValueParameter(javaName, valueArgument(parameter, value), value));
    }
    return read.map(ParameterModel.class::cast);
  }

  /** Records a SQL name, for a parameter that the caller reads itself. */
  String claimName(VariableElement parameter) {
    String name = Annotations.sqlName(parameter, reporter);
    if (!names.add(name.toLowerCase(Locale.ROOT))) {
      reporter.error(parameter, CommonMessage.DUPLICATE_NAME, name);
    }
    return name;
  }

  private Argument valueArgument(VariableElement parameter, ValueModel value) {
    boolean variadic = isVarargs(parameter);
    boolean nullable = context.isNullable(parameter, variadic);
    TypeName type = Context.javaType(context.argumentType(parameter));
    checkNullable(parameter, type, nullable);
    // A type variable cannot be a primitive.
    boolean isGeneric = oneArgument(parameter, parameter.asType()).getKind() == TypeKind.TYPEVAR;
    if (!nullable && !isGeneric && type.isBoxedPrimitive()) {
      reporter.error(
          parameter, CommonMessage.BOXED_NOT_NULLABLE, parameter.getSimpleName(), type.unbox());
    } else if (!nullable && !variadic && context.nulls().isComparedWithNull(parameter)) {
      reporter.error(parameter, CommonMessage.NEVER_NULL, parameter.getSimpleName());
    }
    return argument(parameter, variadic ? value.sql().member(0) : value.sql(), nullable);
  }

  void checkNullable(VariableElement parameter, TypeName type, boolean nullable) {
    if (nullable && type.isPrimitive()) {
      reporter.error(
          parameter, CommonMessage.NULLABLE_PRIMITIVE, type, ((ClassName) type.box()).simpleName());
    }
  }

  /** Checks the name and the default of the next SQL parameter. */
  Argument argument(VariableElement parameter, ValueType type, boolean nullable) {
    boolean variadic = isVarargs(parameter);
    Optional<String> defaultSql = Annotations.find(parameter, Default.class).map(Default::value);
    if (variadic) {
      Annotations.forbid(parameter, Default.class, "Varargs may be left out already.", reporter);
    } else if (defaultSql.isEmpty() && afterDefault) {
      reporter.error(parameter, CommonMessage.DEFAULT_NOT_TRAILING, parameter.getSimpleName());
    } else if (defaultSql.isPresent() && !type.kind().literal.fits(defaultSql.get())) {
      reporter.error(
          parameter,
          Default.class,
          CommonMessage.BAD_DEFAULT,
          defaultSql.get(),
          type,
          type.kind().literal.example());
    }
    afterDefault |= defaultSql.isPresent();
    return new Argument(
        claimName(parameter), type, nullable, variadic, defaultSql.map(String::strip));
  }
}
