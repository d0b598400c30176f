package dev.arrowsmith.processor.writing;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.arrowsmith.processor.model.Leaf;
import dev.arrowsmith.processor.model.Names;
import dev.arrowsmith.processor.model.StateValue;
import dev.arrowsmith.processor.model.StateValue.Shape;
import java.util.List;
import java.util.Locale;

/** Writes the code that stores the values of an aggregate's state, and reads them back. */
final class StateCodecs {
  static final ClassName INPUT = Api.kernels("StateInput");
  static final ClassName OUTPUT = Api.kernels("StateOutput");
  private static final CodeBlock NULL = CodeBlock.of("null");

  private final GeneratedClass target;

  StateCodecs(GeneratedClass target) {
    this.target = target;
  }

  /** A statement that writes {@code source} to {@code out}. */
  CodeBlock save(StateValue value, CodeBlock source) {
    if (value instanceof StateValue.Single single && value.java().isPrimitive()) {
      return CodeBlock.of("out.$N($L)", "write" + single.leaf().storedName(), source);
    }
    String helper =
        target.helper(List.of(OUTPUT, value), "save" + label(value), m -> writeSave(m, value));
    return CodeBlock.of("$N(out, $L)", helper, source);
  }

  /** An expression that reads from {@code in}. A container refills {@code initial} if it can. */
  CodeBlock load(StateValue value, CodeBlock initial) {
    if (value instanceof StateValue.Single single && value.java().isPrimitive()) {
      return CodeBlock.of("in.$N()", "read" + single.leaf().storedName());
    }
    String helper =
        target.helper(List.of(INPUT, value), "load" + label(value), m -> writeLoad(m, value));
    return value instanceof StateValue.Container
        ? CodeBlock.of("$N(in, $L)", helper, initial)
        : CodeBlock.of("$N(in)", helper);
  }

  private static String label(StateValue value) {
    if (value instanceof StateValue.Single single) {
      return single.leaf().storedName();
    }
    return Syntax.erased(value.java()) instanceof ClassName named ? named.simpleName() : "Array";
  }

  // if (out.writePresent(value)) { out.writeInt(value.size()); for (var element : value) ... }
  private void writeSave(MethodSpec.Builder method, StateValue value) {
    method
        .addParameter(OUTPUT, "out")
        .addParameter(value.saved(), "value")
        .beginControlFlow("if (out.writePresent(value))");
    if (value instanceof StateValue.Single single && single.leaf() == Leaf.VARIANT) {
      method.addStatement("$T.save(out, value)", Api.VARIANTS);
    } else if (value instanceof StateValue.Single single) {
      method.addStatement("out.$N(value)", "write" + single.leaf().storedName());
    } else if (value instanceof StateValue.Any any) {
      method.addStatement("out.writeAny(value, $S)", any.variable());
    } else if (value instanceof StateValue.Maybe maybe) {
      method.addStatement(save(maybe.content(), maybe.form().toStored()));
    } else if (value instanceof StateValue.Struct struct) {
      struct
          .parts()
          .forEach(p -> method.addStatement(save(p.value(), CodeBlock.of("value.$N()", p.name()))));
    } else if (value instanceof StateValue.Array array) {
      method.addStatement("out.writeInt(value.length)");
      saveElements(method, array.element());
    } else {
      saveContainer(method, (StateValue.Container) value);
    }
    method.endControlFlow();
  }

  private void saveContainer(MethodSpec.Builder method, StateValue.Container container) {
    if (container.shape() != Shape.LIST) {
      method.addStatement("out.writeOrder(value)");
    }
    method.addStatement("out.writeInt(value.size())");
    if (container.shape() == Shape.MAP) {
      method
          .beginControlFlow("for (var entry : value.entrySet())")
          .addStatement(save(container.parts().get(0), CodeBlock.of("entry.getKey()")))
          .addStatement(save(container.parts().get(1), CodeBlock.of("entry.getValue()")))
          .endControlFlow();
    } else {
      saveElements(method, container.parts().get(0));
    }
  }

  private void saveElements(MethodSpec.Builder method, StateValue element) {
    method
        .beginControlFlow("for ($T element : value)", element.saved())
        .addStatement(save(element, Syntax.name("element")))
        .endControlFlow();
  }

  // if (!in.readBoolean()) { return null; } return new Point(in.readDouble(), in.readDouble());
  private void writeLoad(MethodSpec.Builder method, StateValue value) {
    method
        .returns(value.java())
        .addParameter(INPUT, "in")
        .beginControlFlow("if (!in.readBoolean())")
        .addStatement("return null")
        .endControlFlow();
    if (value instanceof StateValue.Single single && single.leaf() == Leaf.VARIANT) {
      method.addStatement("return $T.load(in)", Api.VARIANTS);
    } else if (value instanceof StateValue.Single single) {
      method.addStatement(
          "return in.$N($L)",
          "read" + single.leaf().storedName(),
          single.leaf() == Leaf.ENUM ? CodeBlock.of("$T.class", value.java()) : "");
    } else if (value instanceof StateValue.Any any) {
      CodeBlock read = CodeBlock.of("in.readAny($S)", any.variable());
      method.addStatement("return $L", Syntax.cast(any.java(), read));
    } else if (value instanceof StateValue.Maybe maybe) {
      CodeBlock empty = maybe.form().empty().orElseThrow();
      method
          .addStatement("$T value = $L", maybe.content().java(), load(maybe.content(), NULL))
          .addStatement("return value == null ? $L : $L", empty, maybe.form().fromStored());
    } else if (value instanceof StateValue.Struct struct) {
      method.addStatement(
          "return new $T($L)",
          value.java(),
          Syntax.lines(struct.parts().stream().map(part -> load(part.value(), NULL)).toList()));
    } else if (value instanceof StateValue.Array array) {
      loadArray(method, array);
    } else {
      loadContainer(method, (StateValue.Container) value);
    }
  }

  private void loadArray(MethodSpec.Builder method, StateValue.Array array) {
    Syntax.declareArray(method, (ArrayTypeName) array.java(), "in.readSize()");
    method
        .beginControlFlow("for (int i = 0; i < values.length; i++)")
        .addStatement("values[i] = $L", load(array.element(), NULL))
        .endControlFlow()
        .addStatement("return values");
  }

  private void loadContainer(MethodSpec.Builder method, StateValue.Container container) {
    String shape = Names.capitalized(container.shape().name().toLowerCase(Locale.ROOT));
    boolean isInterface = Syntax.erased(container.java()).equals(ClassName.get("java.util", shape));
    method
        .addParameter(container.java(), "initial")
        .addStatement(
            "$T values = $Lin.$N(initial)",
            container.java(),
            isInterface ? "" : CodeBlock.of("($T) ", container.java()),
            "empty" + shape)
        .beginControlFlow("for (int left = in.readSize(); left > 0; left--)")
        .addStatement(
            "values.$N($L)",
            container.shape() == Shape.MAP ? "put" : "add",
            Syntax.commas(container.parts().stream().map(part -> load(part, NULL)).toList()))
        .endControlFlow()
        .addStatement("return values");
  }
}
