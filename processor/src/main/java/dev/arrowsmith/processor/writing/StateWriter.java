package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.arrowsmith.processor.model.AggregateFunction;
import dev.arrowsmith.processor.model.AggregateState;
import dev.arrowsmith.processor.model.AggregateState.Field;
import dev.arrowsmith.processor.model.Names;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the class in {@code XArrow} that makes, merges and stores an aggregate's instances. */
final class StateWriter {
  private static final ClassName HIDDEN_FIELDS = Api.kernels("HiddenFields");

  private final Output output;
  private final AggregateState state;
  private final ClassName name;
  private final NameAllocator names = new NameAllocator();
  private final Map<List<Object>, String> members = new HashMap<>();

  StateWriter(Output output, AggregateFunction function) {
    this.output = output;
    this.state = function.state().orElseThrow();
    this.name = output.arrow.newNestedName(output.className(function) + "State");
  }

  TypeName stateType() {
    return ParameterizedTypeName.get(Api.kernels("StateType"), output.instance);
  }

  /** An expression for the one instance of the class. */
  CodeBlock instance() {
    return CodeBlock.of("$T.INSTANCE", name);
  }

  /** Reads a field of the variable {@code state}. */
  CodeBlock get(Field field) {
    return field.isHidden()
        ? CodeBlock.of("$T.$N(state)", name, accessorName("get", field))
        : CodeBlock.of("state.$N", field.name());
  }

  private CodeBlock set(Field field, String receiver, CodeBlock value) {
    return field.isHidden()
        ? CodeBlock.of("$T.$N($N, $L)", name, accessorName("set", field), receiver, value)
        : CodeBlock.of("$N.$N = $L", receiver, field.name(), value);
  }

  // public void load(double sum) { state.sum = sum; }
  MethodSpec.Builder loading(String methodName, String receiver) {
    NameAllocator locals = output.locals(List.of(), "state", "other", "cause");
    MethodSpec.Builder method = Syntax.method(methodName, TypeName.VOID);
    for (Field field : state.fields()) {
      String parameter = locals.newName(field.name(), field);
      method
          .addParameter(field.value().java(), parameter)
          .addStatement(set(field, receiver, Syntax.name(parameter)));
    }
    return method;
  }

  private String accessorName(String verb, Field field) {
    return member(verb + Names.capitalized(field.name()), field);
  }

  private String handleName(String verb, Field field) {
    return member((verb + "_" + Names.snakeCase(field.name())).toUpperCase(Locale.ROOT), field);
  }

  // A subclass may repeat a field's name.
  private String member(String wanted, Field field) {
    return members.computeIfAbsent(List.of(wanted, field), key -> names.newName(wanted, key));
  }

  void write() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.STATIC, Modifier.FINAL)
            .superclass(stateType())
            .addField(
                FieldSpec.builder(name, "INSTANCE", Modifier.STATIC, Modifier.FINAL)
                    .initializer("new $T()", name)
                    .build())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addModifiers(Modifier.PRIVATE)
                    .addStatement("super($S)", state.layout())
                    .build())
            .addMethod(
                step("construct", output.instance)
                    .addStatement("return new $T()", output.instance)
                    .build())
            .addMethod(
                step("combine", TypeName.VOID)
                    .addParameter(output.instance, "state")
                    .addParameter(output.instance, "other")
                    .addStatement("state.merge(other)")
                    .build());
    addStorage(type);
    state.fields().stream().filter(Field::isHidden).forEach(field -> addAccessors(type, field));
    output.arrow.type().addType(type.build());
  }

  private static MethodSpec.Builder step(String method, TypeName returns) {
    return Syntax.hook(method, returns).addException(Throwable.class);
  }

  // write: out.writeDouble(state.sum);   read: state.sum = in.readDouble();
  private void addStorage(TypeSpec.Builder type) {
    MethodSpec.Builder write =
        step("write", TypeName.VOID)
            .addParameter(output.instance, "state")
            .addParameter(StateCodecs.OUTPUT, "out");
    MethodSpec.Builder read = step("read", output.instance).addParameter(StateCodecs.INPUT, "in");
    if (state.storage() == AggregateState.Storage.OWN_BYTES) {
      write.addStatement("out.writeBinary(state.toBytes())");
      // Here, a variable cannot hide a package such as "in".
      String fromBytes =
          output.arrow.helper(
              name,
              "fromBytes",
              method ->
                  method
                      .returns(output.instance)
                      .addParameter(byte[].class, "storedBytes")
                      .addException(Throwable.class)
                      .addStatement("return $T.fromBytes(storedBytes)", output.owner));
      read.addStatement("return $N(in.readBinary())", fromBytes);
    } else {
      StateCodecs codecs = new StateCodecs(output.arrow);
      read.addStatement("$T state = construct()", output.instance);
      for (Field field : state.fields()) {
        write.addStatement(codecs.save(field.value(), get(field)));
        read.addStatement(set(field, "state", codecs.load(field.value(), get(field))));
      }
      read.addStatement("return state");
    }
    type.addMethod(write.build()).addMethod(read.build());
  }

  // static double getSum(Object state) { return (double) GET_SUM.invokeExact(state); }
  private void addAccessors(TypeSpec.Builder type, Field field) {
    TypeName java = field.value().saved();
    TypeName passed = java.isPrimitive() ? java : ClassName.OBJECT;
    MethodSpec.Builder getter = accessor(type, "get", field).returns(java);
    if (java.isPrimitive()) {
      getter.addStatement("return ($T) $N.invokeExact(state)", java, handleName("get", field));
    } else {
      getter
          .addAnnotation(Syntax.suppress("unchecked"))
          .addStatement("$T value = $N.invokeExact(state)", passed, handleName("get", field))
          .addStatement("return $L", Syntax.cast(java, Syntax.name("value")));
    }
    MethodSpec.Builder setter =
        accessor(type, "set", field)
            .addParameter(passed, "value")
            .addStatement("$N.invokeExact(state, value)", handleName("set", field));
    for (MethodSpec.Builder method : List.of(getter, setter)) {
      type.addMethod(
          method
              .nextControlFlow("catch ($T impossible)", Throwable.class)
              .addStatement("throw new $T(impossible)", IllegalStateException.class)
              .endControlFlow()
              .build());
    }
  }

  /** Adds the handle, and opens the method that uses it. */
  private MethodSpec.Builder accessor(TypeSpec.Builder type, String verb, Field field) {
    type.addField(
        FieldSpec.builder(
                MethodHandle.class,
                handleName(verb, field),
                Modifier.PRIVATE,
                Modifier.STATIC,
                Modifier.FINAL)
            .initializer(
                "$T.$N($T.class, $L, $S)",
                HIDDEN_FIELDS,
                verb + "ter",
                output.owner,
                field.depth(),
                field.name())
            .build());
    return MethodSpec.methodBuilder(accessorName(verb, field))
        .addModifiers(Modifier.STATIC)
        .addParameter(Object.class, "state")
        .beginControlFlow("try");
  }
}
