package dev.arrowsmith.processor.validation;

import com.palantir.javapoet.ClassName;
import dev.arrowsmith.Const;
import dev.arrowsmith.Default;
import dev.arrowsmith.InputTable;
import dev.arrowsmith.Key;
import dev.arrowsmith.Out;
import dev.arrowsmith.SqlType;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.diagnostic.Reporter;
import dev.arrowsmith.processor.model.Header;
import dev.arrowsmith.processor.model.MethodModel;
import dev.arrowsmith.processor.model.ParameterModel;
import dev.arrowsmith.processor.model.ParameterModel.AllocatorParameter;
import dev.arrowsmith.processor.model.ParameterModel.Argument;
import dev.arrowsmith.processor.model.ParameterModel.ConstParameter;
import dev.arrowsmith.processor.model.ParameterModel.KeyParameter;
import dev.arrowsmith.processor.model.ParameterModel.OutParameter;
import dev.arrowsmith.processor.model.ParameterModel.SinkParameter;
import dev.arrowsmith.processor.model.ParameterModel.ValueParameter;
import dev.arrowsmith.processor.model.ParameterModel.VectorParameter;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.ListValue;
import dev.arrowsmith.runtime.internal.FunctionKind;
import dev.arrowsmith.runtime.spi.ValueType;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads one method of any kind of function, and knows which parameters each kind may have. */
final class ParameterReader {
  static final String ALLOCATOR = "org.apache.arrow.memory.BufferAllocator";

  /** A JVM method has 255 slots, a double takes two, and generated methods add a few. */
  private static final int MOST_PARAMETERS = 120;

  private final Context context;
  private final Reporter reporter;
  private final FunctionKind kind;
  private final boolean seesWholeGroup;
  private final ExecutableElement method;
  private final Arguments arguments;
  private final InputTables tables;
  private final boolean seesBatches;
  private Set<String> constantNames = Set.of();

  ParameterReader(Context context, Header header, ExecutableElement method) {
    this.context = context;
    this.reporter = context.reporter();
    this.kind = header.kind();
    this.seesWholeGroup = kind == FunctionKind.AGGREGATE && !header.isClass();
    this.method = method;
    this.arguments = new Arguments(context);
    this.tables = new InputTables(context, method, arguments);
    boolean givesVector =
        !Members.parametersWith(Out.class, method).isEmpty()
            || VectorTypes.isVector(context.returnType(method), context);
    this.seesBatches =
        method.getParameters().stream().anyMatch(this::isVector)
            || (kind == FunctionKind.SCALAR && givesVector);
  }

  /** Whether the method works on Arrow vectors, or is meant to. */
  boolean seesBatches() {
    return seesBatches;
  }

  /** Makes constants of the values with these Java names. */
  void makeConstant(Set<String> names) {
    constantNames = names;
  }

  /** The method, whose parameters are complete only if no error has been reported. */
  MethodModel read() {
    context.requireAccessible(method, method);
    int errors = reporter.count();
    List<? extends VariableElement> declared = method.getParameters();
    if (declared.size() > MOST_PARAMETERS) {
      reporter.error(method, Message.TOO_MANY_PARAMETERS, declared.size(), MOST_PARAMETERS);
    }
    List<ParameterModel> parameters = new ArrayList<>();
    for (VariableElement parameter : declared) {
      if (suitsTheKind(parameter)) {
        read(parameter, parameter.getSimpleName().toString()).ifPresent(parameters::add);
      }
    }
    MethodModel read =
        new MethodModel(
            method.getSimpleName().toString(),
            Members.isStatic(method),
            Members.isVoid(method),
            declared.stream()
                .map(p -> Context.javaType(context.types().erasure(p.asType())))
                .toList(),
            List.copyOf(parameters));
    // A parameter that was refused may well mention a variable.
    if (reporter.count() == errors) {
      TypeParameters.check(context, method, read.variables());
    }
    return read;
  }

  /** Reports the annotations that belong to another kind of function. */
  private boolean suitsTheKind(VariableElement parameter) {
    int errors = reporter.count();
    if (kind == FunctionKind.TABLE) {
      forbid(parameter, Out.class, "Take a last parameter Consumer<R> or BatchSink.");
    } else {
      if (kind == FunctionKind.AGGREGATE) {
        forbid(parameter, Out.class, "An aggregate returns its result.");
      }
      forbid(parameter, InputTable.class, "Use @ArrowUdtf for a table function.");
      forbid(parameter, Key.class, "Use @ArrowUdtf for a table function.");
    }
    return reporter.count() == errors;
  }

  private Optional<ParameterModel> read(VariableElement parameter, String name) {
    String className = Context.className(context.typeOf(parameter));
    Const constant = parameter.getAnnotation(Const.class);
    if (parameter.getAnnotation(Out.class) != null) {
      return out(parameter, name);
    } else if (parameter.getAnnotation(InputTable.class) != null
        || parameter.getAnnotation(Key.class) != null
        || (kind == FunctionKind.TABLE && TableOutputs.isSink(context, parameter))) {
      return tableKeyOrSink(parameter, name);
    } else if (kind == FunctionKind.TABLE && InputTables.ONLY_TABLES.contains(className)) {
      return reporter.fail(parameter, Message.UNMARKED_TABLE, name);
    } else if (className.equals(ALLOCATOR)) {
      return seesBatches || kind == FunctionKind.TABLE
          ? Optional.of(new AllocatorParameter(name))
          : reporter.fail(parameter, Message.ALLOCATOR_IN_ROW_METHOD);
    } else if (kind == FunctionKind.AGGREGATE
        && constant == null
        && (seesWholeGroup || seesBatches)) {
      return column(parameter, name);
    } else if (isVector(parameter)) {
      return vector(parameter, name);
    }
    return constant == null ? value(parameter, name) : constant(parameter, name, constant);
  }

  private Optional<ParameterModel> value(VariableElement parameter, String name) {
    return TypeMapper.map(context, parameter, context.typeOf(parameter), TypeMapper.Use.ARGUMENT)
        .map(value -> value(parameter, name, value));
  }

  private ParameterModel value(VariableElement parameter, String name, ValueModel value) {
    Argument argument = arguments.ofValue(parameter, value);
    if (tables.count() > 0 || constantNames.contains(name)) {
      return new ConstParameter(name, argument, value, Optional.empty());
    } else if (seesBatches) {
      boolean scalar = kind == FunctionKind.SCALAR;
      reporter.error(
          parameter, scalar ? Message.VALUE_IN_BATCH : Message.VALUE_BESIDE_VECTOR, name);
    }
    return new ValueParameter(name, argument, value);
  }

  private Optional<ParameterModel> constant(
      VariableElement parameter, String name, Const settings) {
    return ConstFactories.find(context, parameter, settings)
        .map(
            source -> {
              Argument argument = arguments.ofValue(parameter, source.constant());
              return new ConstParameter(name, argument, source.constant(), source.factory());
            });
  }

  private Optional<ParameterModel> vector(VariableElement parameter, String name) {
    forbid(parameter, Const.class, "A constant is a value, not a vector.");
    TypeMirror type = context.argumentType(parameter);
    Optional<ValueType> sql = VectorTypes.map(context, parameter, parameter, type);
    if (sql.isPresent() && kind == FunctionKind.TABLE && tables.count() > 0) {
      reporter.error(parameter, Message.VECTOR_BESIDE_TABLE, name);
    } else if (sql.isPresent() && kind == FunctionKind.TABLE && Members.isVarargs(parameter)) {
      reporter.error(parameter, Message.VECTOR_VARARGS);
    }
    return sql.map(
        held -> new VectorParameter(name, arguments.of(parameter, held, true), classOf(type)));
  }

  private Optional<ParameterModel> out(VariableElement parameter, String name) {
    TypeMirror type = context.typeOf(parameter);
    if (!VectorTypes.isVector(type, context)) {
      return reporter.fail(parameter, Message.BATCH_SHAPE);
    }
    forbid(parameter, Const.class, "The @Out vector is not an argument.");
    forbid(parameter, Default.class, "The @Out vector is not an argument.");
    Element annotated = parameter.getAnnotation(SqlType.class) == null ? method : parameter;
    return VectorTypes.map(context, parameter, annotated, type)
        .map(sql -> new OutParameter(name, sql, classOf(type)));
  }

  /** A vector, array or list that holds one column of many rows of a group. */
  private Optional<ParameterModel> column(VariableElement parameter, String name) {
    if (Members.isVarargs(parameter)) {
      return reporter.fail(parameter, Message.COLUMN_VARARGS, name);
    } else if (isVector(parameter)) {
      return vector(parameter, name);
    } else if (seesBatches) {
      return reporter.fail(parameter, Message.MIXED_COLUMNS, name);
    }
    TypeMirror type = context.typeOf(parameter);
    TypeMirror element;
    if (type instanceof ArrayType array) {
      element = array.getComponentType();
    } else if (TypeMapper.COLLECTIONS.contains(Context.className(type))
        && !((DeclaredType) type).getTypeArguments().isEmpty()) {
      element = ((DeclaredType) type).getTypeArguments().get(0);
    } else if (type.getKind() == TypeKind.ERROR) {
      return reporter.fail(parameter, Message.UNRESOLVED_TYPE, type);
    } else {
      return reporter.fail(parameter, Message.NOT_A_COLUMN, name);
    }
    return TypeMapper.map(context, parameter, element, TypeMapper.Use.KEPT)
        .map(
            value -> {
              Argument argument = arguments.ofElement(parameter, element, value);
              return new ValueParameter(
                  name, argument, new ListValue(Context.javaType(type), value));
            });
  }

  private Optional<ParameterModel> tableKeyOrSink(VariableElement parameter, String name) {
    forbid(parameter, Const.class, "Only a scalar argument can be a constant.");
    forbid(parameter, Default.class, "Only a scalar argument can have a default.");
    TypeMirror type = context.typeOf(parameter);
    if (parameter.getAnnotation(InputTable.class) != null) {
      forbid(parameter, Key.class, "Take the key in a parameter of its own.");
      return tables.read(parameter, name);
    } else if (parameter.getAnnotation(Key.class) == null) {
      return Optional.of(new SinkParameter(name, Context.javaType(type)));
    }
    boolean nullable = context.isNullable(parameter, false);
    arguments.checkNullable(parameter, Context.javaType(type), nullable);
    return TypeMapper.map(context, parameter, type, TypeMapper.Use.KEPT)
        .map(value -> new KeyParameter(name, value, nullable || value.empty().isPresent()));
  }

  private boolean isVector(VariableElement parameter) {
    return VectorTypes.isVector(context.argumentType(parameter), context);
  }

  private static ClassName classOf(TypeMirror vector) {
    return ClassName.bestGuess(Context.className(vector));
  }

  private void forbid(Element parameter, Class<? extends Annotation> annotation, String fix) {
    Annotations.forbid(parameter, annotation, fix, reporter);
  }
}
