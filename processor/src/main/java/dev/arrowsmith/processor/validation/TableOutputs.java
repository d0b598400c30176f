package dev.arrowsmith.processor.validation;

import dev.arrowsmith.SqlType;
import dev.arrowsmith.processor.diagnostic.Message;
import dev.arrowsmith.processor.model.TableFunction.Emission;
import dev.arrowsmith.processor.model.TableFunction.Unit;
import dev.arrowsmith.processor.model.ValueModel;
import dev.arrowsmith.processor.model.ValueModel.RecordValue;
import dev.arrowsmith.runtime.spi.ValueType;
import dev.arrowsmith.runtime.spi.ValueType.Kind;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Finds what a table function's method emits. */
final class TableOutputs {
  static final String ROOT = "org.apache.arrow.vector.VectorSchemaRoot";
  static final String CARRIED = "dev.arrowsmith.runtime.Carried";
  private static final String SINK = "dev.arrowsmith.runtime.BatchSink";
  private static final String CONSUMER = "java.util.function.Consumer";
  private static final List<String> SOURCES =
      List.of("java.util.stream.Stream", "java.util.Iterator", "java.lang.Iterable");

  private TableOutputs() {}

  static boolean isSink(Context context, VariableElement parameter) {
    return List.of(SINK, CONSUMER).contains(Context.className(context.typeOf(parameter)));
  }

  /** Empty if the method emits nothing, or after an error. */
  static Optional<Emission> of(Context context, ExecutableElement method) {
    boolean isVoid = Members.isVoid(method);
    List<? extends VariableElement> parameters = method.getParameters();
    VariableElement sink =
        parameters.stream().filter(p -> isSink(context, p)).findFirst().orElse(null);
    if (sink == null) {
      return isVoid ? Optional.empty() : read(context, method, method, context.returnType(method));
    } else if (!isVoid || !sink.equals(parameters.get(parameters.size() - 1))) {
      return context.reporter().fail(sink, Message.OUTPUT_NOT_LAST, sink.getSimpleName());
    }
    boolean onMethod =
        sink.getAnnotation(SqlType.class) == null && method.getAnnotation(SqlType.class) != null;
    Element annotated = onMethod ? method : sink;
    return Context.className(context.typeOf(sink)).equals(SINK)
        ? declared(context, Unit.BATCHES, annotated, false)
        : read(context, sink, annotated, context.typeOf(sink));
  }

  /** {@code carrier} is what the method at {@code site} returns, or the consumer there. */
  private static Optional<Emission> read(
      Context context, Element site, Element annotated, TypeMirror carrier) {
    Optional<TypeMirror> found =
        site instanceof ExecutableElement
            ? returnedElement(context, carrier)
            : elementOf(carrier).filter(consumed -> !Context.className(consumed).equals(ROOT));
    boolean carried = found.filter(TableOutputs::isCarried).isPresent();
    TypeMirror element = found.map(row -> carried ? valueOf(row) : row).orElse(carrier);
    if (element.getKind() == TypeKind.ERROR) {
      return context.reporter().fail(site, Message.UNRESOLVED_TYPE, element);
    } else if (found.isPresent() && !carried && Context.className(element).equals(ROOT)) {
      return declared(context, Unit.BATCHES, annotated, false);
    } else if (found.isPresent()
        && element instanceof ArrayType array
        && Context.className(array.getComponentType()).equals("java.lang.Object")) {
      return declared(context, Unit.ARRAYS, annotated, carried);
    } else if (found.isPresent()
        && isRow(context, element, TypeMapper.Use.RESULT)
        && !addsNothing(element)) {
      return row(context, annotated, element, TypeMapper.Use.RESULT, Message.BAD_OUTPUT)
          .map(
              row -> new Emission(Unit.RECORDS, Optional.of(row.sql()), Optional.of(row), carried));
    } else if (carried && addsNothing(element)) {
      Annotations.forbid(
          annotated, SqlType.class, "The function adds no columns.", context.reporter());
      Optional<ValueType> none = Optional.of(ValueType.struct(List.of()));
      return Optional.of(new Emission(Unit.RECORDS, none, Optional.empty(), true));
    }
    Message message = carried ? Message.BAD_CARRIED_OUTPUT : Message.BAD_OUTPUT;
    return context.reporter().fail(site, message, Context.javaType(carrier));
  }

  /** The type argument of a {@code Carried}, or the raw type itself. */
  static TypeMirror valueOf(TypeMirror carried) {
    List<? extends TypeMirror> arguments = ((DeclaredType) carried).getTypeArguments();
    TypeMirror value = arguments.isEmpty() ? carried : arguments.get(0);
    return value instanceof WildcardType any && any.getExtendsBound() != null
        ? any.getExtendsBound()
        : value;
  }

  /** Whether it is a bare {@code ?}, or a record without components. */
  private static boolean addsNothing(TypeMirror value) {
    return value instanceof WildcardType any
        ? any.getSuperBound() == null
        : isRecord(value)
            && ((TypeElement) ((DeclaredType) value).asElement()).getRecordComponents().isEmpty();
  }

  private static Optional<Emission> declared(
      Context context, Unit unit, Element annotated, boolean carried) {
    return Optional.of(new Emission(unit, columns(context, annotated), Optional.empty(), carried));
  }

  /** The columns in the {@code @SqlType} of {@code element}, if it has one. */
  static Optional<ValueType> columns(Context context, Element element) {
    Optional<ValueType> declared = Annotations.sqlType(element, element, context.reporter());
    if (declared.isPresent() && declared.get().kind() != Kind.STRUCT) {
      context.reporter().error(element, SqlType.class, Message.NOT_COLUMNS, declared.get());
      return Optional.empty();
    }
    return declared;
  }

  static boolean isCarried(TypeMirror type) {
    return Context.className(type).equals(CARRIED);
  }

  /** Whether {@code type} is a record or a bean, or has converters, which may lead to one. */
  static boolean isRow(Context context, TypeMirror type, TypeMapper.Use use) {
    return type.getKind() == TypeKind.DECLARED
        && (isRecord(type)
            || new Converters(context).cover(type, use == TypeMapper.Use.RESULT)
            || Beans.of(context, (DeclaredType) type).isPresent());
  }

  /** Maps a type that {@link #isRow}, and reports {@code noStruct} if it has no columns. */
  static Optional<ValueModel> row(
      Context context, Element site, TypeMirror type, TypeMapper.Use use, Message noStruct) {
    return TypeMapper.map(context, site, type, use)
        .flatMap(
            row ->
                row.unconverted() instanceof RecordValue
                    ? Optional.of(row)
                    : context.reporter().fail(site, noStruct, row.java()));
  }

  private static boolean isRecord(TypeMirror type) {
    return type instanceof DeclaredType declared
        && declared.asElement().getKind() == ElementKind.RECORD;
  }

  /** The only type argument of {@code type}, or its bound. */
  static Optional<TypeMirror> elementOf(TypeMirror type) {
    if (!(type instanceof DeclaredType declared) || declared.getTypeArguments().size() != 1) {
      return Optional.empty();
    }
    TypeMirror argument = declared.getTypeArguments().get(0);
    return argument instanceof WildcardType wildcard
        ? Optional.ofNullable(wildcard.getExtendsBound())
            .or(() -> Optional.ofNullable(wildcard.getSuperBound()))
        : Optional.of(argument);
  }

  private static Optional<TypeMirror> returnedElement(Context context, TypeMirror type) {
    if (SOURCES.contains(Context.className(type))) {
      return elementOf(type);
    }
    return type.getKind() == TypeKind.DECLARED
        ? context.types().directSupertypes(type).stream()
            .flatMap(parent -> returnedElement(context, parent).stream())
            .findFirst()
        : Optional.empty();
  }
}
